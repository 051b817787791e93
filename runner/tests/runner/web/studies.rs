//! The questions: each is an ordinary run, which waits in line.

use super::browser::{Answer, Browser, Form, Server, attributes};
use super::{restart, serve};
use crate::support::{Scratch, eventually};

/// The smallest that the form can ask for.
const SMALL: [(&str, &str); 3] = [("players", "3"), ("size", "rough"), ("judge", "greedy")];

fn form(server: &Server, choices: &[(&str, &str)]) -> Form {
    choices.iter().fold(Form::of(&server.get("questions").body), |form, (name, value)| {
        form.with(name, &[value])
    })
}

/// Asks a question, and gives the address of its study's page.
fn ask(server: &Server, question: &str, choices: &[(&str, &str)]) -> String {
    let asked = server.submit("ask", &form(server, choices).with("question", &[question]));
    assert_eq!(asked.status, 303, "{:.300}", asked.body.rsplit("role=\"alert\"").next().unwrap());
    asked.header("location").to_owned()
}

fn order(server: &Server, page: &str, what: &str) -> Answer {
    server.submit(page, &Form(Vec::new()).with("do", &[what]))
}

fn await_state(server: &Server, page: &str, state: &str) -> Answer {
    eventually(state, || server.get(page).part("study", "h2").contains(&format!(">{state}<")));
    server.get(page)
}

fn folder_of(page: &str) -> String {
    page.split_once('=').unwrap().1.replace("%2F", "/")
}

#[test]
fn each_question_gives_the_bytes_of_the_command_line_that_it_shows() {
    let scratch = Scratch::new();
    scratch.write("my rules.toml", "invest.goal = 6");
    let server = serve(&scratch);
    for question in ["change", "fair", "why"] {
        let offered = server.submit("questions", &form(&server, &SMALL));
        let offer = offered.part(&format!("ask-{question}"), "code");
        assert!(offer.contains("Takes a few seconds"), "{offer}");
        let page = ask(&server, question, &SMALL);
        await_state(&server, &page, "complete");
        scratch.ok(&format!(
            "{} --out {question}",
            offer.rsplit_once("capone ").unwrap().1.replace("&quot;", "\"")
        ));
        scratch.assert_same_results(&folder_of(&page), question);
    }
}

#[test]
fn a_brief_takes_the_games_of_the_same_question_and_changed_rules_get_a_new_run() {
    let scratch = Scratch::new();
    scratch.write("mine.toml", "invest.goal = 6");
    let server = serve(&scratch);
    let page = ask(&server, "change", &SMALL);
    await_state(&server, &page, "complete");
    assert_eq!(ask(&server, "brief", &[&SMALL[..], &[("title", "-x <b>")]].concat()), page);
    let link = attributes(
        &await_state(&server, &page, "complete").body,
        "<a class=\"button main\" id=\"brief\"",
        "href",
    )
    .remove(0);
    let brief = Browser::new().get(&link.replace("../..", server.root()));
    assert!(
        brief.body.contains("-x &lt;b&gt;")
            && brief.header("content-security-policy").starts_with("sandbox")
    );
    order(&server, &page, "more");
    let longer = await_state(&server, &page, "complete");
    assert_eq!(scratch.counts(&format!("{}/summary.csv", folder_of(&page)), "games"), [8_000; 2]);
    let shown = longer.part("command", "code").rsplit_once("capone ").unwrap().1;
    scratch.ok(&format!("{shown} --out typed"));
    scratch.assert_same_results(&folder_of(&page), "typed");
    scratch.write("mine.toml", "invest.goal = 7");
    assert_ne!(ask(&server, "change", &SMALL), page);
}

#[test]
fn the_next_question_keeps_the_size_and_a_damaged_run_does_not_block_it() {
    let scratch = Scratch::new();
    let server = serve(&scratch);
    let page = ask(&server, "fair", &SMALL);
    await_state(&server, &page, "complete");
    assert_eq!(ask(&server, "fair", &[]), page);
    let checkpoint = format!("{}/checkpoint.json", folder_of(&page));
    scratch.write(&checkpoint, "{");
    await_state(&server, &ask(&server, "fair", &[]), "complete");
    assert_eq!(scratch.read(&checkpoint), "{");
}

#[test]
fn a_sheet_of_the_folder_is_read_and_no_other() {
    let scratch = Scratch::new();
    scratch.write("-club.csv", "players,winner,years\n3,1,4\n3,2,5\n");
    scratch.write("below/other.csv", "players,winner,years\n3,1,4\n");
    let server = serve(&scratch);
    let page = ask(&server, "playtests", &[&SMALL[..], &[("sheet", "-club.csv")]].concat());
    await_state(&server, &page, "complete");
    let other = form(&server, &[("sheet", "below/other.csv"), ("question", "playtests")]);
    assert_eq!(server.submit("ask", &other).status, 400);
}

#[test]
fn an_editions_limits_become_its_flags() {
    let scratch = Scratch::new();
    let server = serve(&scratch);
    let offer = |fields: &[(&str, &str)]| {
        server.submit("questions", &form(&server, fields)).part("ask-edition", "div").to_owned()
    };
    let given = offer(&[
        ("killings", "90 %"),
        ("tiebreak_share", "52,5"),
        ("minutes", "45 – 75"),
        ("changes", "2"),
    ]);
    let flags = "--printable --keep 'killings&gt;=0.9x' --keep 'tiebreak_share&lt;=52.5%' --minutes 45..75 --max-changes 2<";
    assert!(given.replace("&quot;", "'").contains(flags) && given.contains(" minutes."), "{given}");
    for wrong in [("killings", "1 --bot exec:x"), ("minutes", "60"), ("changes", "99")] {
        assert!(!offer(&[wrong]).contains("<button"), "{wrong:?}");
    }
}

#[test]
fn studies_wait_in_line_are_stopped_and_go_on_here_or_in_a_terminal() {
    let scratch = Scratch::new();
    let server = serve(&scratch);
    let long = ask(&server, "fair", &[]);
    let [second, third] = ["fair", "why"].map(|question| ask(&server, question, &SMALL));
    assert!(await_state(&server, &third, "waiting").body.contains("waits for 2 other questions"));
    eventually("it shows its progress", || server.get(&long).body.contains("The rest takes"));
    // A table goes on meanwhile.
    assert!(server.new_game(&["Learned", "@Ada", "Greedy"], &[]).1[0].await_turn().asks());

    order(&server, &third, "stop");
    order(&server, &long, "stop");
    await_state(&server, &second, "complete");
    assert!(
        await_state(&server, &long, "stopped")
            .body
            .contains(&format!("capone resume {}", folder_of(&long)))
    );
    await_state(&server, &third, "stopped");
    scratch.ok(&format!("resume {}", folder_of(&third)));
    await_state(&server, &third, "complete");

    let played = |server: &Server| server.get(&long).part("verdict", "p").to_owned();
    let before = played(&server);
    order(&server, &long, "resume");
    eventually("it has a new checkpoint", || {
        !server.get("results").body.contains(before.trim_start_matches('>'))
    });
    let waiting = ask(&server, "why", &[("players", "4"), SMALL[1], SMALL[2]]);
    let server = restart(server, &scratch);
    assert_ne!(played(&server), before);
    await_state(&server, &waiting, "stopped");
    order(&server, &waiting, "resume");
    await_state(&server, &waiting, "complete");
}

#[test]
#[cfg(unix)]
fn only_built_in_bots_and_the_folders_bot_files_are_started() {
    let scratch = Scratch::new();
    scratch.write("quick.toml", "name = \"greedy\"");
    scratch.write("mine.toml", "invest.goal = 6");
    scratch.write("noted.toml", "name = \"exec\"\ncommand = \"touch started\"");
    scratch.exits(1, "run --bot 'exec:touch foreign' --games 1 --out foreign-run");
    scratch.exits(1, "run --bot noted.toml --games 1 --out own-run");
    ["foreign", "started"]
        .iter()
        .for_each(|file| std::fs::remove_file(scratch.path(file)).unwrap());
    let server = serve(&scratch);
    for judge in [
        "exec:touch foreign",
        "mcts:iterations=9999999",
        "quick.toml",
        "file:mine",
        "file:../quick",
    ] {
        assert_eq!(
            server
                .submit("ask", &form(&server, &[("judge", judge)]).with("question", &["fair"]))
                .status,
            400,
            "{judge}"
        );
    }
    assert_eq!(order(&server, "study?folder=foreign-run", "resume").status, 403);
    // Nor can the form of the rules turn a bot file into anything else.
    assert_eq!(server.get("edit?rules=noted").status, 400);
    assert!(!scratch.has("foreign") && !scratch.has("started") && !scratch.has("results"));

    assert_eq!(order(&server, "study?folder=own-run", "resume").status, 303);
    eventually("the bot file's program is started", || scratch.has("started"));
    let page = ask(&server, "fair", &[SMALL[0], SMALL[1], ("judge", "file:quick")]);
    assert!(await_state(&server, &page, "complete").body.contains("--bot quick.toml"));
}
