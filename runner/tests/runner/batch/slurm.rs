//! What is submitted, seen by a mock `sbatch`, whose scripts the tests then run as Slurm would.
//! `.ci/slurm` does the same with a real Slurm.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use super::{TWO_JOBS, with_two_jobs};
use crate::support::{Ended, Running, Scratch, eventually};

/// Its characters would all mean something to a shell.
const OUT: &str = "it's $HOME; `x` 100%";

/// Keeps job N's options in `N.options` and its script in `N.sh`, with a shell's built-ins alone.
/// If it is asked to wait, the job has failed.
const SBATCH: &str = r#"#!/bin/sh
[ -e refuse ] && exit 1
id=1
while [ -e $id.sh ]; do id=$((id + 1)); done
printf '%s\n' "$@" >$id.options
while IFS= read -r line; do printf '%s\n' "$line"; done >$id.sh
echo "$id;cluster"
for option; do case $option in --wait | -W | -[a-zH-Q]W) exit 1 ;; esac; done
[ -z "$SBATCH_WAIT" ]
"#;

/// It lists job 1 while the file `busy` exists. With the file `hidden` it does so only when it is
/// asked in the one right way. With the file `down` it has no answer. With the file `state` it lists
/// job 1 in that state, if it is asked for all states. It notes each question in `asked`.
const SQUEUE: &str = r#"#!/bin/sh
echo "$*" >>asked
if read -r state <state; then
    case "$*" in *"%i %T --states=all --jobs"*) echo "1_1 COMPLETED" && echo "1_2 $state" ;; esac
    exit 0
fi 2>&-
[ -e busy ] && echo 1
[ -e down ] && echo "Unable to contact slurm controller" >&2 && exit 1
case "$*" in
*--all*--jobs=1,2\ --clusters=cluster)
    echo "CLUSTER: cluster"
    [ -e hidden ] && [ -z "$SQUEUE_PARTITION" ] && echo "1_[1-2]" ;;
*--jobs*) echo "slurm_load_jobs error: Invalid job id specified" >&2; exit 1 ;;
esac
exit 0
"#;

fn cluster() -> Scratch {
    let scratch = with_two_jobs();
    for (name, script) in [("bin/sbatch", SBATCH), ("bin/squeue", SQUEUE)] {
        scratch.write(name, script);
        fs::set_permissions(scratch.path(name), Permissions::from_mode(0o755)).unwrap();
    }
    scratch
}

/// The mocks are all that is on `PATH`, so no real cluster is ever reached.
fn submission(scratch: &Scratch, flags: &str) -> Command {
    let mut command = scratch.command(&format!("batch jobs/two.toml --slurm {flags}"));
    command.args(["--out", OUT]).env("PATH", scratch.path("bin"));
    command
}

fn submit(scratch: &Scratch, flags: &str) -> Ended {
    Running::start(&mut submission(scratch, flags)).wait()
}

fn has_option(scratch: &Scratch, job: u32, option: &str) -> bool {
    scratch.read(&format!("{job}.options")).lines().any(|line| line == option)
}

fn run_script(scratch: &Scratch, job: u32, task: u32) -> Ended {
    let mut shell = Command::new("/bin/sh");
    shell.arg(scratch.path(&format!("{job}.sh"))).env("SLURM_ARRAY_TASK_ID", task.to_string());
    Running::start(shell.current_dir(scratch.path("bin"))).wait()
}

fn assert_as_local(scratch: &Scratch) {
    scratch.ok("batch jobs/two.toml --out local");
    for job in ["plain", "short games"] {
        scratch.assert_same_results(&format!("{OUT}/{job}"), &format!("local/{job}"));
    }
}

#[test]
fn submitting_again_runs_only_what_is_missing() {
    let scratch = cluster();
    let asked = "--partition night --time 4:00:00 --cpus-per-task 8 --sbatch --account=games";
    submit(&scratch, &format!("--shards 3 {asked}")).exits(0).prints("6 tasks as array 1");
    for option in ["--partition=night", "--time=4:00:00", "--account=games", "--requeue"] {
        assert!(has_option(&scratch, 1, option) && has_option(&scratch, 2, option), "{option}");
    }
    assert!(has_option(&scratch, 1, "--array=1-6") && has_option(&scratch, 1, "--cpus-per-task=8"));
    assert!(has_option(&scratch, 2, "--dependency=afterany:1"));

    // Task 5 is lost, and task 6 is requeued after it has finished.
    for task in [6, 1, 2, 3, 4, 6] {
        run_script(&scratch, 1, task).exits(0);
    }
    run_script(&scratch, 2, 0).exits(1).says("`short games`: shard 2/3 did not finish");
    assert_eq!(scratch.json(&format!("{OUT}/plain/run.json"))["status"], "complete");

    // A job that has begun keeps its shards.
    submit(&scratch, "--shards 5").exits(0).prints("1 task as array 3");
    run_script(&scratch, 3, 1).exits(0);
    run_script(&scratch, 4, 0).exits(0);
    assert_as_local(&scratch);

    submit(&scratch, "--shards 3").exits(0).prints("2 of 2 jobs complete");
    assert!(!scratch.has("5.sh"));
}

#[test]
fn resume_finishes_a_submitted_batch_without_slurm() {
    let scratch = cluster();
    submit(&scratch, "--shards 4").exits(0);
    run_script(&scratch, 1, 2).exits(0);
    Running::start(scratch.command("resume").arg(OUT)).wait().exits(0);
    assert_as_local(&scratch);
}

#[test]
fn a_dry_run_prints_the_scripts_and_a_job_that_cannot_shard_is_one_task() {
    let scratch = cluster();
    let compare = "[[job]]\nname = \"duel\"\ncommand = \"compare\"\na = \"random\"\nb = \"greedy\"";
    scratch.write("jobs/two.toml", format!("{TWO_JOBS}{compare}"));
    let printed =
        submit(&scratch, "--shards 2 --dry-run").exits(0).prints("5) set -- --task duel ;;");
    assert!(!scratch.has(OUT) && !scratch.has("1.sh"));
    submit(&scratch, "--shards 2").exits(0);
    let submitted = scratch.read("1.sh") + &scratch.read("2.sh");
    assert_eq!(printed.stdout.replace("ARRAY_ID", "1"), submitted);
}

#[test]
fn what_slurm_cannot_take_is_reported() {
    let scratch = cluster();
    scratch.write("busy", "");
    submit(&scratch, "").exits(2).says("still in Slurm's queue");
    fs::rename(scratch.path("bin/sbatch"), scratch.path("sbatch")).unwrap();
    submit(&scratch, "").exits(2).says("no sbatch on PATH");
    scratch.refuses("batch jobs/two.toml --shards 2", &["--slurm"]);
    assert!(!scratch.has(OUT));

    fs::rename(scratch.path("sbatch"), scratch.path("bin/sbatch")).unwrap();
    fs::rename(scratch.path("busy"), scratch.path("refuse")).unwrap();
    submit(&scratch, "").exits(1).says("sbatch refused");
}

#[test]
fn a_queued_batch_is_found_by_its_job_numbers() {
    let scratch = cluster();
    submit(&scratch, "--sbatch=--job-name=mine --sbatch=--clusters=cluster,other").exits(0);
    assert_eq!(scratch.read("2.options").lines().last(), Some("--clusters=cluster"));
    let before = scratch.files(OUT);

    scratch.write("hidden", "");
    std::os::unix::fs::symlink(OUT, scratch.path("link")).unwrap();
    let mut again = scratch.command("batch jobs/two.toml --slurm --out link");
    again.env("PATH", scratch.path("bin")).env("SQUEUE_PARTITION", "other");
    Running::start(&mut again).wait().exits(2).says("`scancel --clusters=cluster 1 2`");

    fs::rename(scratch.path("hidden"), scratch.path("down")).unwrap();
    submit(&scratch, "").exits(1).says("Unable to contact").says("submitted.txt");
    assert!(!scratch.has("3.sh") && scratch.files(OUT) == before);

    fs::remove_file(scratch.path("down")).unwrap();
    submit(&scratch, "").exits(0).prints("array 3");
    // Slurm has forgotten jobs 3 and 4.
    submit(&scratch, "").exits(0).prints("array 5");
}

#[test]
fn no_option_of_the_users_breaks_the_submission() {
    let scratch = cluster();
    for option in ["--array=1-3", "--arr=1-3%2", "-a1", "--array"] {
        submit(&scratch, &format!("--sbatch={option}")).exits(2).says("--array=%4");
    }
    submit(&scratch, "--sbatch=--test-only").exits(2).says("--dry-run");
    assert!(!scratch.has(OUT) && !scratch.has("1.sh"));

    let options = "--sbatch=--dependency=afterok:77 --sbatch=--quiet --sbatch=--array=%1";
    submit(&scratch, options).exits(0);
    // Of an option that is given twice, sbatch takes the last.
    let last = |job: u32, name: &str| {
        let options = scratch.read(&format!("{job}.options"));
        options.lines().rfind(|line| line.starts_with(name)).map(str::to_owned)
    };
    assert_eq!(last(1, "--dependency").unwrap(), "--dependency=afterok:77");
    assert_eq!(last(2, "--dependency").unwrap(), "--dependency=afterany:1");
    assert_eq!(last(1, "--array").unwrap(), "--array=1-2%1");
    assert_eq!([last(2, "--array"), last(1, "--quiet"), last(2, "--quiet")], [None, None, None]);
}

#[test]
fn a_batch_is_submitted_again_only_once_its_jobs_have_ended() {
    let scratch = cluster();
    submit(&scratch, "").exits(0);
    let open = "PENDING CONFIGURING RUNNING SUSPENDED STOPPED COMPLETING SIGNALING STAGE_OUT \
                RESIZING REQUEUED REQUEUE_HOLD REQUEUE_FED RESV_DEL_HOLD SPECIAL_EXIT ANY_NEW_STATE";
    for state in open.split(' ') {
        scratch.write("state", format!("{state}\n"));
        submit(&scratch, "").exits(2).says("still in Slurm's queue");
    }
    assert!(!scratch.has("3.sh"));
    for state in ["COMPLETED", "CANCELLED", "FAILED", "TIMEOUT", "NODE_FAIL", "OUT_OF_MEMORY"] {
        scratch.write("state", format!("{state}\n"));
        submit(&scratch, "").exits(0).prints("Submitted");
    }
}

#[test]
fn however_waiting_is_asked_for_the_merge_is_submitted_and_a_lost_task_is_named() {
    for (flags, variable) in
        [("--sbatch=--wait", "0"), ("--sbatch=-W", "0"), ("--sbatch=-QW", "0"), ("", "1")]
    {
        let scratch = cluster();
        let mut command = submission(&scratch, &format!("--shards 2 {flags}"));
        scratch.write("state", "RUNNING\n");
        let mut waiting = Running::start(command.env("SBATCH_WAIT", variable));
        let list = format!("{OUT}/slurm/submitted.txt");
        eventually("the merge is noted", || {
            scratch.has(&list) && scratch.read(&list).contains('2')
        });
        assert!(has_option(&scratch, 2, "--dependency=afterany:1"));

        // Task 4 is lost, and so is the merge.
        for task in 1..=3 {
            run_script(&scratch, 1, task).exits(0);
        }
        assert!(!waiting.has_ended());
        fs::remove_file(scratch.path("state")).unwrap();
        let ended = waiting.wait().exits(1).says("`short games`: shard 2/2 did not finish");
        ended.prints("1 of 2 jobs complete");
    }
}

#[test]
fn waiting_outlasts_a_silent_controller_and_ends_with_the_batchs_summary() {
    let scratch = cluster();
    scratch.write("down", "");
    let mut waiting = Running::start(&mut submission(&scratch, "--sbatch=--wait --json"));
    let questions = || scratch.read("asked").matches("--jobs").count();
    eventually("squeue is asked again", || scratch.has("asked") && questions() >= 2);
    for (job, task) in [(1, 1), (1, 2), (2, 0)] {
        run_script(&scratch, job, task).exits(0);
    }
    assert!(!waiting.has_ended());
    fs::remove_file(scratch.path("down")).unwrap();
    let summary: serde_json::Value = serde_json::from_str(&waiting.wait().exits(0).stdout).unwrap();
    assert_eq!(summary["status"], "complete");
    assert_as_local(&scratch);
}

#[test]
fn releasing_held_tasks_lets_the_merge_run_too() {
    let scratch = cluster();
    submit(&scratch, "--sbatch=-HOa%2 --sbatch=-JWHQ").exits(0);
    for option in ["--hold", "-O", "--array=1-2%2", "-JWHQ"] {
        assert!(has_option(&scratch, 1, option), "{option}");
    }
    assert!(has_option(&scratch, 2, "-O") && !has_option(&scratch, 2, "--hold"));
}

const LEARNING: &str = r#"
on_failure = 'echo "$CAPONE_MESSAGE" >>alarms'
players = 3
games = 30
bot = "greedy"
per-game = true
learn = 2
train-games = 128
set.invest.goal = 2

[[job]]
name = "adapted"
command = "balance"
"#;

#[test]
fn each_learner_is_a_task_and_the_shards_follow_them() {
    let scratch = cluster();
    scratch.write("jobs/two.toml", LEARNING);
    submit(&scratch, "--shards 3").exits(0).prints("2 tasks as array 1, then 3 tasks as array 2");
    assert!(has_option(&scratch, 2, "--dependency=afterany:1"));
    assert!(has_option(&scratch, 3, "--dependency=afterany:1:2"));

    // The first learner's task is lost. No shard may train it in its stead.
    run_script(&scratch, 1, 2).exits(0);
    run_script(&scratch, 2, 1).exits(1).says("learner 1 is not trained yet");
    for _ in 0..2 {
        run_script(&scratch, 3, 0).exits(1).says("learner 1 did not finish");
    }
    assert_eq!(scratch.read("jobs/alarms").lines().count(), 1);

    submit(&scratch, "").exits(0).prints("1 task as array 4, then 3 tasks as array 5");
    for (job, task) in [(4, 1), (5, 3), (5, 1), (5, 2), (6, 0)] {
        run_script(&scratch, job, task).exits(0);
    }
    scratch.ok("batch jobs/two.toml --out local --threads 2");
    scratch.assert_same_results(&format!("{OUT}/adapted"), "local/adapted");
    assert_eq!(scratch.names(&format!("{OUT}/adapted")), scratch.names("local/adapted"));

    // The merged run has its own copies of the networks.
    fs::remove_dir_all(scratch.path(&format!("{OUT}/slurm"))).unwrap();
    fs::rename(scratch.path(OUT), scratch.path("moved")).unwrap();
    for batch in ["moved", "local"] {
        scratch.ok(&format!("resume {batch} --games 40"));
    }
    scratch.assert_same_results("moved/adapted", "local/adapted");
}

#[test]
fn learners_that_slurm_has_begun_are_finished_here_and_need_no_shards() {
    let scratch = cluster();
    scratch.write("jobs/two.toml", LEARNING);
    submit(&scratch, "").exits(0).prints("2 tasks as array 1, then 1 task as array 2");
    run_script(&scratch, 1, 2).exits(0);
    fs::rename(scratch.path(OUT), scratch.path("begun")).unwrap();
    scratch.ok("resume begun");
    scratch.ok("batch jobs/two.toml --out local");
    scratch.assert_same_results("begun/adapted", "local/adapted");
}
