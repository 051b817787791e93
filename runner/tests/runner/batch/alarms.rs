//! `on_failure`.

use crate::support::Scratch;

/// The name of the bot would do harm in a shell's text.
const NIGHT: &str = r#"
on_failure = 'printf "%s|%s|%s|%s\n" "$CAPONE_EVENT" "$CAPONE_JOB" "$CAPONE_COMMAND" "$CAPONE_JOB_DIR" >>alarms; printf %s "$CAPONE_MESSAGE" >"$CAPONE_JOB.txt"; echo noise'
players = 3
games = 1200

[[job]]
name = "broken"
command = "run"
bot = "broken.toml"

[[job]]
name = "fine"
command = "compare"
a = "greedy"
b = "random"
field = "random"
require = "a_better"

[[job]]
name = "gate"
command = "compare"
a = "random"
b = "greedy"
field = "random"
require = "a_better"
"#;

#[test]
fn the_command_runs_once_for_each_failure_with_the_facts_in_its_environment() {
    let scratch = Scratch::new();
    scratch.write("jobs/night.toml", NIGHT);
    scratch.write(
        "jobs/broken.toml",
        "command = \"false\"\nlabel = \"$(touch hacked); `touch hacked`\"",
    );
    let ended = scratch.run("batch jobs/night.toml --out night --json").exits(1).says("noise");
    assert!(serde_json::from_str::<serde_json::Value>(&ended.stdout).is_ok(), "{}", ended.stdout);
    let night = scratch.path("night").canonicalize().unwrap();
    let broken = format!("failed|broken|run|{}/broken\n", night.display());
    let both = format!("{broken}check_failed|gate|compare|{}/gate\n", night.display());
    assert_eq!(scratch.read("jobs/alarms"), both);
    assert!(
        scratch.read("jobs/broken.txt").contains("$(touch hacked)") && !scratch.has("jobs/hacked")
    );
    scratch.ok("status night").prints("broken: failed").prints("gate: complete, check failed");

    // Only the job that is played again can raise another alarm.
    scratch.run("resume night").exits(1);
    assert_eq!(scratch.read("jobs/alarms"), both + &broken);
}

#[test]
fn a_command_that_fails_is_a_warning_and_one_in_the_wrong_place_is_refused() {
    let scratch = Scratch::new();
    let gate = NIGHT.rsplit("[[job]]").next().unwrap();
    scratch.write("a.toml", format!("on_failure = \"exit 7\"\nplayers = 3\n[[job]]{gate}"));
    scratch
        .run("batch a.toml --out night")
        .exits(3)
        .says("`on_failure` for the job `gate`: it failed");
    scratch.write("b.toml", format!("[[job]]{gate}on_failure = \"true\""));
    scratch.refuses("batch b.toml", &["goes on top"]);
    scratch.write("c.toml", format!("on_failure = [\"true\"]\n[[job]]{gate}"));
    scratch.refuses("batch c.toml", &["is a command"]);
}
