//! `capone train`, `--learn` and model files, through the real binary.

use std::fs;

use serde_json::json;

use crate::support::Scratch;

const TINY: &str = "--players 3 --against greedy --train-games 300 --games 12";

#[test]
fn a_short_training_beats_its_start_and_writes_a_bot_that_plays() {
    let scratch = Scratch::new();
    let from_scratch = "train --from scratch --players 4 --against greedy --games 400";
    scratch.ok(&format!("{from_scratch} --train-games 1 --out start"));
    let summary = scratch.output(&format!("{from_scratch} --train-games 6000 --out trained"));
    assert!(summary.starts_with("Training helped."), "{summary}");
    assert_eq!(
        ["start", "trained"].map(|run| scratch.verdict(run)["training"].take()),
        ["not_shown", "helped"]
    );
    let [start, trained] =
        ["start", "trained"].map(|run| scratch.rows(&format!("{run}/train.csv")).remove(0));
    assert_eq!(trained.text("field"), "greedy");
    assert!(trained.number("ci_low") > start.number("ci_high"));

    let curve = scratch.rows("trained/learning_curve.csv");
    assert!(curve[curve.len() - 1].number("ci_low") > curve[0].number("ci_high"));
    assert!(scratch.read("trained/report.html").contains("thousands of training games"));

    scratch.ok(
        "run --players 4 --games 400 --bot trained/bot.toml --bot start/model.safetensors --out r",
    );
    assert!(scratch.rows("r/bot_win_rates.csv")[0].number("ci_low") > 0.25);
}

#[test]
fn the_seed_decides_the_model_and_threads_and_stops_do_not() {
    let scratch = Scratch::new();
    let train = "train --players 3,4 --train-games 1500 --random-rules 0.3 --games 12";
    scratch.ok(&format!("{train} --threads 1 --out whole"));
    scratch.ok(&format!("{train} --seed 2 --out other"));

    scratch
        .ok(&format!("{train} --threads 3 --time-limit 1ms --out stopped"))
        .prints("during its training");
    assert!(scratch.read("stopped/bot.toml").contains("not yet confirmed"));
    scratch.refuses("replay stopped", &["during its training"]);
    scratch.ok("run --players 3 --games 3 --bot stopped/bot.toml --out best_so_far");
    scratch.ok("resume stopped --time-limit 0.5s");
    scratch.ok("resume stopped --threads 2");

    let model = |run: &str| fs::read(scratch.path(&format!("{run}/model.safetensors"))).unwrap();
    assert!(model("whole") == model("stopped"));
    assert!(model("whole") != model("other"));
    scratch.assert_same_results("whole", "stopped");
    assert!(!scratch.has("stopped/training.safetensors"));
}

#[test]
fn an_exploiter_meets_one_bot_alone() {
    let scratch = Scratch::new();
    scratch
        .ok("train --exploit greedy --players 3 --train-games 640 --games 30 --out t")
        .prints("lower bound");
    assert_eq!(scratch.counts("t/learning_curve.csv", "games").iter().sum::<u64>(), 640);
    let fields: Vec<_> =
        scratch.rows("t/train.csv").iter().map(|row| row.text("field").to_owned()).collect();
    assert_eq!(fields, ["greedy"]);
}

#[test]
fn a_failed_exploit_claims_nothing_about_the_bot() {
    let train = "train --from scratch --exploit heuristic --players 3 --train-games 1 --games 12";
    let summary = Scratch::new().output(train);
    assert!(summary.contains("wins no game") && summary.contains("show no exploit"), "{summary}");
}

#[test]
fn a_lost_or_damaged_model_file_is_restored_from_the_runs_own_copy() {
    let scratch = Scratch::new();
    scratch.ok(&format!("train {TINY} --out t"));
    let file = scratch.path("t/model.safetensors");
    let model = fs::read(&file).unwrap();
    for command in ["resume t", "report t"] {
        fs::remove_file(&file).unwrap();
        scratch.ok(command);
        assert!(fs::read(&file).unwrap() == model, "{command}");
    }
    fs::write(&file, &model[..100]).unwrap();
    // A file with other bytes may be the user's, so the run's own is restored beside it.
    scratch.ok("report t").says("model.measured.safetensors");
    assert!(fs::read(&file).unwrap() == model[..100]);
    assert!(fs::read(scratch.path("t/model.measured.safetensors")).unwrap() == model);

    for name in scratch.names("t").iter().filter(|name| name.ends_with(".safetensors")) {
        fs::remove_file(scratch.path(&format!("t/{name}"))).unwrap();
    }
    scratch.ok("report t").says("cannot be restored");
}

#[test]
fn a_trained_bot_in_the_wrong_place_is_answered_with_what_to_write() {
    let scratch = Scratch::new();
    scratch.ok(&format!("train {TINY} --out trained"));
    scratch.write("guided.toml", "name = 'mcts'\nguide = 'trained/bot.toml'\n");
    for (spec, advice) in [
        ("trained/bot.toml:temperature=0", "model.safetensors,temperature=0`"),
        ("trained/model.safetensors:temperature=0", "`learned:model=trained/model.safetensors,"),
        ("trained/model.safetensors,temperature=0", "`learned:model=trained/model.safetensors,"),
        ("guided.toml:iterations=9", "takes no parameters"),
        ("learned:model=trained/bot.toml", "is a bot file"),
        ("mcts:guide=learned,model=trained", "is a folder"),
        ("mcts:guide=trained/bot.toml", "guide=learned,model="),
        ("guided.toml", "guide=learned,model="),
        ("trained:temperature=0", "add /bot.toml"),
    ] {
        scratch.refuses(&format!("run --bot {spec}"), &[advice]);
    }
    scratch.ok(
        "run --players 3 --games 1 --bot learned:model=trained/model.safetensors,temperature=0",
    );
    assert!(!scratch.run("train --from trained").says("add /bot.toml").stderr.contains("you mean"));
    scratch.refuses("train --from scrach", &["did you mean `scratch`"]);
    for command in ["train", "tune", "rebalance", "compare greedy random"] {
        scratch.refuses(&format!("{command} --shard 1/2"), &["--shard", "cannot be split"]);
    }
}

#[test]
fn a_search_guided_by_a_network_explains_its_exchanges_and_plays_the_same() {
    let scratch = Scratch::new();
    let bot = "mcts:guide=learned,iterations=4,never=outbid";
    scratch.ok(&format!("run --players 3 --games 1 --bot {bot} --out r"));
    let (plain, explained) = (scratch.output("replay r"), scratch.output("replay r --explain"));
    let first_search = explained.find("wins an estimated").unwrap();
    assert!(explained[..first_search].contains("% likely"), "{explained}");
    let mut words = explained.split(' ');
    assert!(plain.split(' ').all(|word| words.any(|it| it == word)), "{plain}\n{explained}");
}

#[test]
fn a_summary_claims_no_impossible_share_and_no_training_that_did_not_happen() {
    let scratch = Scratch::new();
    let sure_wins = "train --exploit random --players 3 --train-games 64 --games 12 --out t";
    // A ± would reach past the three fair shares that there are.
    scratch.ok(sure_wins).prints(" to 3.00)");
    let stopped = scratch.report("balance --players 3 --learn --time-limit 1ms --out b");
    assert_eq!(
        (&stopped["verdict"], &stopped["findings"]),
        (&json!([]), &json!([stopped["headline"]])),
        "{stopped}"
    );
}

#[test]
fn a_run_goes_on_merges_and_replays_after_its_model_file_has_gone() {
    let scratch = Scratch::new();
    scratch.ok(&format!("train {TINY} --out t"));
    let run = "run --players 3 --bot learned:model=t/model.safetensors --bot greedy --per-game";
    scratch.ok(&format!("{run} --games 12 --out whole"));
    scratch.ok(&format!("{run} --games 6 --out extended"));
    scratch.ok(&format!("{run} --games 6 --shard 1/2 --out a"));
    scratch.ok(&format!("{run} --games 6 --shard 2/2 --out b"));
    scratch.write(
        "night.toml",
        "[[job]]\nname = 'j'\ncommand = 'run'\nbot = 't/bot.toml'\nplayers = 3\ngames = 3\n",
    );
    scratch.ok("batch night.toml --time-limit 1ms --out night");
    fs::remove_dir_all(scratch.path("t")).unwrap();

    scratch.ok("merge a b --out merged");
    for run in ["extended", "merged"] {
        scratch.ok(&format!("resume {run} --games 12"));
        scratch.assert_same_results("whole", run);
    }
    scratch.ok("resume night");
    assert_eq!(scratch.counts("night/j/summary.csv", "games"), [3]);
    scratch.ok("replay whole --explain").prints("% likely");

    let copy = scratch.names("whole").into_iter().find(|name| name.starts_with("model-")).unwrap();
    fs::remove_file(scratch.path(&format!("whole/{copy}"))).unwrap();
    scratch.run("resume whole --games 24").exits(2).says(&copy);
    scratch.ok("report whole");
}

#[test]
fn a_bad_model_or_start_is_refused_by_name() {
    let scratch = Scratch::new();
    scratch.write("cut.safetensors", b"\x40\0\0\0\0\0\0\0{");
    scratch.write("bot.toml", "name = 'learned'\nmodel = 'cut.safetensors'\n");
    scratch.refuses("run --bot learned:model=cut.safetensors", &["cut.safetensors", "cut short"]);
    scratch.refuses("run --bot bot.toml", &["bot.toml", "2", "cut short"]);
    scratch.refuses("run --bot learned:model=nowhere", &["nowhere"]);
    scratch.refuses("run --bot mcts:model=cut.safetensors", &["guide=learned"]);
    scratch.write("run/bot.toml", "name = 'greedy'");
    scratch.refuses("run --bot run", &["add /bot.toml"]);
    scratch.refuses("train --from greedy", &["--from greedy", "scratch"]);
    scratch.refuses("train --random-rules 2", &["from 0 to 1"]);
    scratch.refuses("balance --learn --shard 1/2", &["--shard", "--learn"]);
    scratch.refuses("sweep --learn 20 --vary invest.goal=5..20", &["--learn", "trainings"]);
}

#[test]
fn each_learner_adapts_to_each_variant() {
    let scratch = Scratch::new();
    let sweep = "sweep --players 3 --vary invest.goal=4 --games 30 --learn 2 --train-games 64";
    scratch.ok(&format!("{sweep} --verbose --out s")).prints("differ most").prints("may be chance");
    let rows = scratch.rows("s/balance.csv");
    let cells: Vec<_> =
        rows.iter().map(|row| format!("{} {}", row.text("variant"), row.text("lineup"))).collect();
    assert_eq!(
        cells[10..],
        ["base adapted 1", "invest.goal=4 adapted 1", "base adapted 2", "invest.goal=4 adapted 2"]
    );
    // The shipped network that they start from, and four that differ from it and from each other.
    assert_eq!(scratch.names("s").iter().filter(|name| name.starts_with("model-")).count(), 5);
    scratch.ok("resume s --games 60");
    scratch.ok(&format!("{} --out longer", sweep.replace("--games 30", "--games 60")));
    scratch.assert_same_results("s", "longer");
}

#[test]
fn a_summary_says_first_that_the_learners_disagree_or_else_that_they_exist() {
    let scratch = Scratch::new();
    scratch.ok("balance --players 3 --games 30 --verbose --out plain").prints("`--learn`");

    // Greedy gives the last seat of a one-year game other chances than a player who plans.
    let rules = "--players 3 --set end.after_years=1 --bot greedy --games 3000";
    scratch.write(
        "night.toml",
        "[[job]]\nname = 'j'\ncommand = 'rebalance'\nlearn = true\ntrain_games = 64\nplayers = 3\n\
         games = 30\nsearch_games = 30\n",
    );
    scratch.ok("batch night.toml --out night");
    assert!(scratch.read("night/j/balance.csv").contains("rebalanced,3,adapted 1"));
    let summary =
        scratch.ok(&format!("balance {rules} --learn --train-games 64 --json --out b")).stdout;
    let summary: serde_json::Value = serde_json::from_str(&summary).unwrap();
    assert!(summary["findings"][1].as_str().unwrap().contains("disagree"), "{summary}");
}

#[test]
fn a_teacher_makes_a_new_learner_strong_sooner() {
    let scratch = Scratch::new();
    let train =
        "train --from scratch --players 4 --against heuristic --train-games 6000 --games 1200";
    let [alone, taught] = [("alone", ""), ("taught", "--teacher learned")].map(|(run, flag)| {
        scratch.ok(&format!("{train} {flag} --out {run}"));
        scratch.rows(&format!("{run}/train.csv"))[0].clone()
    });
    assert!(taught.number("ci_low") > alone.number("ci_high"), "{alone:?} {taught:?}");
    scratch.refuses(&format!("{train} --teacher greedy"), &["--teacher", "no network"]);
    scratch.refuses(&format!("{train} --teacher learned --teacher learned"), &["more of them"]);
    scratch.refuses("train --teacher learned", &["--against"]);
    scratch.refuses("train --teacher learned --exploit greedy", &["cannot be used with"]);
    scratch.refuses(&format!("{train} --teacher learned --random-rules 1"), &["leaves no others"]);
    scratch.write("alone/training.safetensors", "");
    scratch.refuses("run --bot alone/training.safetensors", &["a training", "model.safetensors"]);
}
