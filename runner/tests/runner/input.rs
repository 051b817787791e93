//! What people type and save: read alike where it means the same, refused clearly where it is wrong.

use crate::support::Scratch;
use serde_json::{Value, json};

/// `run.json` of a one-game run with these flags.
fn resolved(scratch: &Scratch, flags: &str) -> Value {
    let _ = std::fs::remove_dir_all(scratch.path("out"));
    scratch.ok(&format!("run --games 1 --out out {flags}"));
    scratch.json("out/run.json")
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn rules_files_read_the_same_however_they_were_saved() {
    let clean = "# Größe\n[setup]\nstart_cash = 150000\nstart_player = \"trailer\"\ndiscard_face_up = true\n\
                 [illegal]\nclosed = [\"night_club\"]\n[players.4.invest]\ngoal = 7\n";
    let scratch = Scratch::new();
    scratch.write("rules.toml", clean);
    let expected = resolved(&scratch, "--rules rules.toml")["rules"].clone();
    assert_eq!(
        [
            &expected["4"]["invest.goal"],
            &expected["5"]["invest.goal"],
            &expected["3"]["setup.start_cash"]
        ],
        [7, 10, 150_000]
    );
    let mut forms: Vec<Vec<u8>> = vec![
        format!("\u{feff}{clean}").into(),
        clean.replace('\n', "\r\n").into(),
        utf16(&format!("\u{feff}{clean}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{clean}"), u16::to_be_bytes),
        utf16(clean, u16::to_le_bytes),
        clean.chars().map(|c| c as u8).collect(),
        clean.to_uppercase().into(),
        clean.replace('_', "-").into(),
        clean.replace("\"trailer\"", "Trailer").replace("[\"night_club\"]", "[night_club]").into(),
        clean.replace("\"trailer\"", "“trailer”").into(),
        format!("format = 1\n{clean}[actions.fbi]\n[players.3]\n").into(),
    ];
    let amounts = [
        "150_000",
        "\"150k\"",
        "\"$150,000\"",
        "\"150.000 $\"",
        "150k",
        "150,000",
        "1.5e5",
        "\"0.15M\"",
    ];
    forms.extend(amounts.map(|amount| clean.replace("150000", amount).into()));
    for form in forms {
        scratch.write("rules.toml", &form);
        assert_eq!(
            resolved(&scratch, "--rules rules.toml")["rules"],
            expected,
            "{}",
            String::from_utf8_lossy(&form)
        );
    }
}

#[test]
fn later_layers_win_and_a_key_for_one_player_count_wins_within_its_layer() {
    let scratch = Scratch::new();
    scratch.write("a.toml", "players.4.invest.goal = 5\ninvest.goal = 6\nsetup.max_years = 20");
    scratch.write("b.toml", "players.5.invest.goal = 7\nsetup.max_years = 30");
    let goals = |flags| {
        let rules = &resolved(&scratch, flags)["rules"];
        ["3", "4", "5", "6"].map(|players| rules[players]["invest.goal"].as_u64().unwrap())
    };
    assert_eq!(goals("--rules a.toml --rules b.toml"), [6, 5, 7, 6]);
    assert_eq!(goals("--rules b.toml --rules a.toml"), [6, 5, 6, 6]);
    assert_eq!(
        goals("--set players.6.invest.goal=3 --set Invest.Goal=4 --rules a.toml"),
        [4, 4, 4, 3]
    );
    let warned = scratch.exits(0, "run --games 1 --set setup.hand_size=5").stderr;
    assert!(warned.contains("warning") && warned.contains("players.6.setup.hand_size"), "{warned}");
    assert_eq!(scratch.exits(0, "run --games 1 --set setup.hand_size=5 --players 3-5").stderr, "");
}

#[test]
fn numbers_are_read_in_every_promised_form() {
    let scratch = Scratch::new();
    for (typed, games) in [
        ("100000", 100_000),
        ("100_000", 100_000),
        ("100k", 100_000),
        ("1.5M", 1_500_000),
        ("1e6", 1_000_000),
    ] {
        scratch.ok(&format!("run --games {typed} --time-limit 1ms --out {typed}"));
        assert_eq!(scratch.json(&format!("{typed}/run.json"))["games"], games);
    }
    for (typed, counts) in
        [("4", "4"), ("5,3", "3 5"), ("3-5", "3 4 5"), ("4..6", "4 5 6"), ("3,5-6", "3 5 6")]
    {
        let run = resolved(&scratch, &format!("--players {typed}"));
        assert_eq!(
            run["rules"].as_object().unwrap().keys().cloned().collect::<Vec<_>>().join(" "),
            counts
        );
    }
    assert_eq!(resolved(&scratch, "--seed 18446744073709551615")["seed"], u64::MAX.to_string());
    let today: u64 = resolved(&scratch, "--seed date")["seed"].as_str().unwrap().parse().unwrap();
    assert!((20_200_101..30_000_000).contains(&today) && (1..=12).contains(&(today / 100 % 100)));
    let rules = &resolved(
        &scratch,
        "--set 'setup.seat_bonus=[0, 5k]' --set illegal.closed=bar,bank",
    )["rules"]["3"];
    assert_eq!(
        (&rules["setup.seat_bonus"], &rules["illegal.closed"]),
        (&json!([0, 5000]), &json!(["bank", "bar"]))
    );
}

#[test]
fn a_bot_file_holds_the_same_as_a_spec() {
    let scratch = Scratch::new();
    let expected = resolved(
        &scratch,
        "--bot heuristic:style=cautious,seed=18446744073709551615,label=shy",
    )["bots"]
        .clone();
    for file in [
        "name = \"heuristic\"\nstyle = \"cautious\"\nseed = 18446744073709551615\nlabel = \"shy\"",
        "\u{feff}Bot = \"Heuristic:STYLE=Cautious\"\r\nSeed = \"18446744073709551615\"\r\nLABEL = shy",
    ] {
        scratch.write("my bots/shy.TOML", file);
        assert_eq!(resolved(&scratch, "--bot 'my bots/shy.TOML'")["bots"], expected);
    }
    scratch.write("plain.toml", "name = \"greedy\"");
    assert_eq!(
        resolved(&scratch, "--bot plain.toml --bot plain.toml")["cells"][0]["lineup"],
        "plain.toml"
    );
}

#[test]
fn a_spec_is_told_from_a_file() {
    let scratch = Scratch::new();
    assert_eq!(resolved(&scratch, "--bot greedy:label=old.toml")["bots"][0]["label"], "old.toml");
    scratch.write("mine.py", "");
    scratch.refuses("run --bot mine.py", &["exec:COMMAND"]);
}

#[test]
fn bad_flags_are_refused_with_what_would_be_right() {
    let scratch = Scratch::new();
    for (words, expected) in [
        ("run --players 2", &["--players", "3 to 6"][..]),
        ("run --players 6-3", &["--players", "3-6"]),
        ("run --games 0", &["--games", "100k"]),
        ("run --games -5", &["--games", "100k"]),
        ("run --games 1.5", &["--games", "whole"]),
        ("run --games 100.000", &["--games", "100_000"]),
        ("run --games 1000000000001", &["--games", "10^12"]),
        ("run --games 1e400", &["--games"]),
        ("run --seed 18446744073709551616", &["--seed", "date"]),
        ("run --threads 0", &["--threads"]),
        ("run --csv-dialect exel", &["--csv-dialect", "did you mean `excel`"]),
        ("run --shard 0/2", &["--shard", "K/N"]),
        ("run --gmaes 5", &["--games"]),
        ("run --bot heuristik", &["--bot heuristik", "did you mean `heuristic`"]),
        ("run --bot mcts:iteration=5", &["did you mean `iterations`"]),
        ("run --bot mcts:iterations=0", &["iterations", "from 1"]),
        ("run --bot mcts:iterations", &["key=value"]),
        ("run --bot mcts:iterations=5,iterations=6", &["twice"]),
        ("run --bot heuristic:style=angry", &["angry", "vengeful"]),
        ("run --bot random:label=", &["label"]),
        ("run --bot random:label=x --bot greedy:label=x", &["two different bots", "`x`"]),
        ("run --bot random --bot random --bot random --bot greedy", &["4 bots", "table of 3"]),
        ("run --bot missing.toml", &["missing.toml"]),
        ("run --rules missing.toml", &["missing.toml"]),
        ("run --rules .", &["cannot read"]),
        ("run --set invest.goal", &["--set invest.goal", "KEY=VALUE"]),
        ("run --set invest.gaol=5", &["did you mean `invest.goal`"]),
        ("run --set hand_size=5", &["did you mean `setup.hand_size`"]),
        ("run --set invest.goal=31", &["invest.goal", "1 to 30"]),
        ("run --set invest.goal=nan", &["invest.goal", "1 to 30"]),
        ("run --set invest.price=100.000", &["100000", "hundred thousand"]),
        ("run --set invest.price=1500", &["thousands"]),
        ("run --set invest.price=40k", &["--set invest.price=40k", "invest.refund"]),
        ("run --set players.7.invest.goal=5", &["players.3"]),
        ("run --set setup.start_player=rotat", &["did you mean `rotate`"]),
        (
            "run --set setup.hand_size=8 --set illegal.cards_per_business=1",
            &["--set setup.hand_size=8", "deck"],
        ),
        ("balance --tolerance 0", &["--tolerance"]),
        ("balance --require unfair", &["--require", "fair"]),
        ("balance --bot greedy --bot greedy", &["twice"]),
        ("tournament --bot greedy", &["2 to 32"]),
        ("compare greedy random --require better", &["a_better"]),
        ("compare greedy random --shard 1/2", &["--shard"]),
        ("sweep", &["--vary"]),
        ("sweep --vary invest.price=100,000", &["hundred thousand", "two values"]),
        ("sweep --vary invest.goal=9..3", &["3..9"]),
        ("sweep --vary invest.goal=3..9:0", &["step"]),
        ("sweep --vary invest.goal=3 --vary invest.goal=4", &["twice"]),
        ("sweep --vary players.6.invest.goal=3 --players 4", &["--players"]),
        ("sweep --vary invest.price=0..10M --vary invest.goal=1..30", &["invest.price"]),
        ("sweep --vary setup.start_cash=0..1M --vary invest.goal=1..30", &["10,000"]),
        (
            "sweep --vary invest.price=40k,100k --vary invest.goal=5,6",
            &["invest.price=40000 invest.goal=5", "refund"],
        ),
        ("rebalance --years 6..4", &["--years"]),
        ("rebalance --search-games -5", &["--search-games", "100k"]),
        ("run --time-limit -5", &["--time-limit", "6h"]),
        ("resume nowhere --games -5", &["--games", "100k"]),
        ("resume nowhere", &["nowhere"]),
    ] {
        scratch.refuses(words, expected);
    }
}

#[test]
fn bad_files_are_refused_by_file_and_line() {
    let scratch = Scratch::new();
    for (flag, text, expected) in [
        ("--rules", "[invest]\n\ngaol = 5", &["bad.toml:3", "did you mean `invest.goal`"][..]),
        ("--rules", "[invset]", &["bad.toml:1", "invset"]),
        ("--rules", "\ninvest.price = 100.000", &["bad.toml:2", "hundred thousand"]),
        ("--rules", "invest.goal = 5\nInvest.Goal = 6", &["bad.toml:2", "line 1"]),
        ("--rules", "invest.goal = 5\ninvest.goal = 6", &["bad.toml:2", "duplicate"]),
        ("--rules", "invest.goal 5", &["bad.toml:1", "key = value"]),
        ("--rules", "invest.goal =", &["bad.toml:1", "has no value"]),
        ("--rules", "invest.goal = {}", &["bad.toml:1", "1 to 30"]),
        ("--rules", "[[invest]]\ngoal = 5", &["bad.toml:1"]),
        ("--rules", "\n\ninvest.refund = \"200k\"", &["bad.toml:3", "invest.price"]),
        ("--rules", "illegal.closed = [\"cassino\"]", &["bad.toml:1", "did you mean `casino`"]),
        ("--rules", "setup.seat_bonus = [0, 0, 0, 0, 0, 0, 0]", &["bad.toml:1", "6 amounts"]),
        ("--rules", "format = 2", &["bad.toml:1", "newer"]),
        ("--rules", "\u{1}\u{2}\u{3}", &["bad.toml:1"]),
        ("--rules", &format!("a = {}", "[".repeat(100_000)), &["bad.toml:1"]),
        ("--rules", &"#".repeat((1 << 20) + 1), &["bad.toml", "1 MiB"]),
        ("--bot", "name = \"mcts\"\niterations = 5.000", &["bad.toml:2", "without a point"]),
        ("--bot", "name = \"random\"\nseed = 12.000", &["bad.toml:2", "without a point"]),
        ("--bot", r#"command = "python3 C:\my\bot.py""#, &["bad.toml:1", "single quotes"]),
        ("--bot", r#"command = "python3 C:\bots\new.py""#, &["bad.toml:1", "single quotes"]),
        ("--bot", "iterations = 5", &["bad.toml:1", "name"]),
        ("--bot", "name = \"mcts\"\n\niteratons = 5", &["bad.toml:3", "did you mean `iterations`"]),
        ("--bot", "\nname = \"mtcs\"", &["bad.toml:2", "did you mean `mcts`"]),
    ] {
        scratch.write("bad.toml", text);
        scratch.refuses(&format!("run {flag} bad.toml"), expected);
    }
}

#[test]
fn every_command_has_a_help_with_its_purpose_and_an_example() {
    let scratch = Scratch::new();
    let overview = scratch.output("--help");
    let commands = "run balance sweep rebalance tournament compare tune replay play report bots \
                    batch resume merge diff completions diagnose playtests train history web";
    for command in commands.split(' ') {
        let help = scratch.output(&format!("{command} --help"));
        let (purpose, _) = help.split_once(" Usage:").expect(command);
        assert!(overview.contains(&format!("{command} {purpose}")), "{help}");
        assert!(help.contains(&format!("Example: capone {command} ")), "{help}");
    }
}

#[test]
fn a_random_seed_is_new_for_each_run_and_stays_with_it() {
    let scratch = Scratch::new();
    let seed = |dir: &str| scratch.json(&format!("{dir}/run.json"))["seed"].to_string();
    let run = "run --bot greedy --games 200";
    for out in ["one", "two", "one"] {
        scratch.ok(&format!("{run} --seed Random --out {out}"));
    }
    assert_ne!(seed("one"), seed("two"));
    scratch.ok(&format!("{run} --seed {} --out again", seed("one")));
    assert_eq!(scratch.read("one/summary.csv"), scratch.read("again/summary.csv"));
    scratch.refuses(&format!("{run} --seed random --out again"), &["differs in seed"]);
    scratch.refuses(&format!("{run} --seed random --shard 1/2"), &["each shard"]);

    let job = "[[job]]\nname = 'a'\ncommand = 'run'\nbot = 'greedy'\nseed = 'random'";
    let seeds = [200, 400].map(|games| {
        scratch.write("night.toml", format!("{job}\ngames = {games}"));
        scratch.ok("batch night.toml --out night");
        seed("night/a")
    });
    assert_eq!(seeds[0], seeds[1]);
}

#[test]
fn a_number_or_a_word_is_read_as_meant_or_refused() {
    let scratch = Scratch::new();
    for (typed, games) in [("2,50k", 2500), ("20 000", 20_000)] {
        scratch.ok(&format!("run --games '{typed}' --time-limit 1ms --out {games}"));
        assert_eq!(scratch.json(&format!("{games}/run.json"))["games"], games);
    }
    for label in ["2.50", "2026_01", "1e3", "Joe’s bot", "Joe's bot"] {
        scratch.write("bot.toml", format!("name = greedy\nlabel = {label}\nseed = 0x1_0"));
        let bot = &resolved(&scratch, "--bot bot.toml")["bots"][0];
        assert_eq!((&bot["label"], &bot["seed"]), (&json!(label), &json!(16)));
    }
    scratch.write("bot.toml", "name = greedy\nlabel = Joe’s bot#2");
    scratch.refuses("run --bot bot.toml", &["bot.toml:2", "comment", "quotes"]);
    scratch.write("rules.toml", "[setup]\nseat_bonus = [0 0 7000]");
    scratch.refuses("run --rules rules.toml", &["rules.toml:2", "0 0 7000", "commas"]);
    scratch.refuses("run --set 'setup.seat_bonus=[0 0 7000]'", &["--set", "commas"]);
}

#[test]
fn a_huge_value_is_not_echoed_in_full() {
    let scratch = Scratch::new();
    let is_short = |words: &str, place: &str| {
        let message = scratch.exits(2, words).stderr;
        assert!(message.len() < 1000 && message.contains(place), "{}: {place}", message.len());
    };
    let job = "[[job]]\nname = a\ncommand = run\n";
    for (command, lines) in [
        ("run --rules", &["invest.goal = X", "invest.price = X", "actions.reach = X", "X = 1"][..]),
        ("run --rules", &["illegal.closed = [X]", "format = X", "X", "[X]", "a = \"X"]),
        ("run --bot", &["name = X", "command = X", "name = mcts\niterations = X"]),
        ("batch", &["[[job]]\nname = X", "JOB games = X", "JOB bot = X", "JOB rules = X"]),
    ] {
        for line in lines {
            scratch.write("big.toml", line.replace("JOB ", job).replace('X', &"x".repeat(900_000)));
            is_short(&format!("{command} big.toml"), "big.toml:");
        }
    }
    for flag in ["--games ", "--time-limit ", "--bot ", "--set invest.goal=", "--vary invest.goal="]
    {
        is_short(&format!("sweep {flag}{}", "x".repeat(20_000)), "xxx");
    }
}

#[test]
fn large_records_are_warned_of_beforehand() {
    let scratch = Scratch::new();
    let run = "run --players 4 --records --time-limit 1ms";
    scratch.run(&format!("{run} --games 1M --out large")).says("would take roughly 12 GB");
    let small = scratch.run(&format!("{run} --games 10k --out small"));
    assert!(!small.stderr.contains("GB"), "{}", small.stderr);
}
