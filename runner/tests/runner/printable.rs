//! `capone rebalance --printable`, and `--minutes`, through the real binary.

use crate::support::Scratch;

/// Short games among random bots.
const SHORT: &str = "--bot random --set invest.goal=4 --set setup.hand_size=2";

/// A head start for seat 2.
const TILTED: &str = "--set setup.seat_bonus=[0,120k]";

fn changes(scratch: &Scratch, folder: &str) -> Vec<String> {
    let rows = scratch.rows(&format!("{folder}/candidates.csv"));
    rows.iter().map(|row| row.text("changes").to_owned()).collect()
}

#[test]
fn it_undoes_a_planted_advantage_with_one_edition_for_all_player_counts() {
    let scratch = Scratch::new();
    let summary = scratch.output(&format!(
        "rebalance --printable --learn 0 --players 3,4 {SHORT} {TILTED} --vary setup.seat_bonus=[] \
         --vary setup.discard_face_up --vary catch_up.grant=5k,10k --max-changes 2 --tolerance 12 \
         --search-games 1600 --games 2500 --require fair --out out"
    ));
    for part in [
        "Recommended: the edition in rules.toml, with 1 change.",
        "The rulebook would say: All families start with the same cash.",
        "With it an average game lasts",
        // On average over the player counts they rise by less than a tenth.
        "More members are killed with 3 players (",
        "A tie-break decides",
        "capone report --brief out",
        "capone playtests playtests.csv --rules out",
    ] {
        assert!(summary.contains(part), "no `{part}` in {summary}");
    }
    assert_eq!(changes(&scratch, "out")[0], "setup.seat_bonus=[]");

    // The edition holds for five players too, and keeps the user's other rules.
    let shown = scratch.ok("rules show --rules out/rules.toml --json").stdout;
    let shown: serde_json::Value = serde_json::from_str(&shown).unwrap();
    let value = |key: &str| shown["players"]["5"][key]["value"].to_string();
    assert_eq!([value("setup.seat_bonus"), value("invest.goal")], ["[]", "4"]);
    assert!(!scratch.read("out/rules.toml").contains("[players."));
}

#[test]
fn the_five_best_are_listed_in_order_within_the_limit_on_changes() {
    let scratch = Scratch::new();
    let summary = scratch.ok(&format!(
        "rebalance --printable --learn 0 --players 3 {SHORT} {TILTED} --max-changes 1 --search-games 640 \
         --games 50 --out out --json"
    ));
    let file = scratch.read("out/candidates.csv");
    assert_eq!(
        file.lines().next().unwrap(),
        "rank,changes,sentence,worst_deviation,ci_low,ci_high,worst_players,worst_lineup,mean_years,tiebreak_share,kind,recommended"
    );
    assert_eq!(scratch.counts("out/candidates.csv", "rank"), [1, 2, 3, 4, 5]);
    let rows = scratch.rows("out/candidates.csv");
    assert!(rows.is_sorted_by_key(|row| row.number("worst_deviation")), "{file}");
    for row in &rows {
        // A house rule is one change, and has several keys.
        let changes = row.text("changes").split(' ');
        let changes = changes.filter(|it| !it.starts_with("house.") || it.contains(".when="));
        assert_eq!(changes.count(), 1, "{file}");
        assert!(!row.text("sentence").contains(['_', '=']), "{file}");
        assert!(
            (row.number("ci_low")..row.number("ci_high")).contains(&row.number("worst_deviation"))
        );
    }
    let json: serde_json::Value = serde_json::from_str(&summary.stdout).unwrap();
    assert_eq!(json["tables"]["candidates"][0].as_object().unwrap().len(), 12);
}

/// If nobody can buy a level and ties are not broken, all share every win, which is perfectly fair.
#[test]
fn a_game_without_skill_a_lottery_and_an_endless_game_are_no_editions() {
    let scratch = Scratch::new();
    let search = "rebalance --printable --learn 0 --players 3 --bot greedy --set setup.seat_bonus=[0,300k] \
                  --set setup.max_years=15 --search-games 400 --games 50";
    let shared =
        "--set end.tie_breaks=[] --set end.after_years=6 --vary invest.price=10M --years 1..12";
    let lottery = "--set end.tie_breaks=[members] --vary end.after_years=1";
    for (name, levers) in
        [("shared", shared), ("lottery", lottery), ("endless", "--vary invest.price=10M")]
    {
        let summary = scratch.output(&format!("{search} {levers} --out {name}"));
        assert!(summary.contains("Change nothing: no edition that was tried"), "{summary}");
        assert!(summary.contains("treat the seats differently"), "{summary}");
        assert_eq!(changes(&scratch, name), [""]);
    }
}

/// Here the worst seat is exactly 15.75 points off, which can round either way.
#[test]
fn the_worst_seat_has_one_figure_throughout_a_summary() {
    let summary = Scratch::new().verbose(&format!(
        "rebalance --printable --learn 0 --players 4 {SHORT} {TILTED} --vary setup.seat_bonus=[] \
         --max-changes 1 --search-games 200 --games 400 --seed 4"
    ));
    let figure =
        summary.split_once("random players seat 2 +").unwrap().1.split(' ').next().unwrap();
    for part in [format!("4 {figure} → "), format!("the worst seat goes from {figure} to")] {
        assert!(summary.contains(&part), "no `{part}` in {summary}");
    }
}

#[test]
fn an_edition_is_not_recommended_on_too_few_fresh_games() {
    let report = Scratch::new().report(&format!(
        "rebalance --printable --learn 0 --players 3 {SHORT} {TILTED} --vary setup.seat_bonus=[] \
         --search-games 1000 --games 10"
    ));
    assert_eq!(report["verdict"]["outcome"], "unproven");
    assert_eq!(report["verdict"]["recommended"], false);
    assert!(report["headline"].as_str().unwrap().starts_with("Not confirmed"));
    let next = report["next"].as_str().unwrap();
    assert!(next.starts_with("capone resume ") && next.ends_with(" --games 40"), "{next}");
}

#[test]
fn by_default_the_styles_and_learned_judge_and_with_learn_an_adapted_player_too() {
    let scratch = Scratch::new();
    scratch.ok(
        "rebalance --printable --players 3 --set invest.goal=3 --vary setup.start_player=leader \
                --mixed --learn --train-games 16 --search-games 12 --games 6 --out out",
    );
    let rows = scratch.rows("out/balance.csv");
    let after = rows.iter().filter(|row| row.text("variant") == "rebalanced");
    let lineups: Vec<&str> = after.map(|row| row.text("lineup")).collect();
    assert_eq!(lineups[3..], ["heuristic:style=vengeful", "learned", "mixed", "adapted 1"]);
    assert_eq!(scratch.json("out/run.json")["design"]["slow"][0], "learned");
}

#[test]
fn both_searches_reach_the_wanted_minutes_at_the_given_pace() {
    let scratch = Scratch::new();
    // As they stand, these games take about 10 minutes.
    let search = format!(
        "rebalance --players 3 {SHORT} --minutes 19..23 --seconds-per-turn 30 --tolerance 10 \
         --search-games 640 --games 400"
    );
    for (name, flags) in [("each", ""), ("edition", "--printable --learn 0 --max-changes 1")] {
        let summary = scratch.output(&format!("{search} {flags} --out {name}"));
        assert!(summary.contains("19 to 23 minutes"), "{summary}");
        assert_eq!(scratch.verdict(name)["has_wanted_length"], true);
        let rows = scratch.rows(&format!("{name}/summary.csv"));
        let minutes = [0, 1].map(|row| rows[row].number("mean_turns") * 30.0 / 60.0);
        assert!(minutes[0] < 15.0 && (19.0..=23.0).contains(&minutes[1]), "{name}: {minutes:?}");
    }
}

#[test]
fn what_no_rulebook_could_carry_is_refused() {
    let scratch = Scratch::new();
    for (flags, expected) in [
        ("--printable --vary setup.seat_bonus", "no table by seat"),
        ("--printable --vary setup.seat_bonus=0..50k", "no table by seat"),
        ("--printable --vary setup.seat_level=[0,1]", "no table by seat"),
        (
            "--printable --exceptions 0 --vary players.6.invest.goal=8,9",
            "same rules at every player count",
        ),
        ("--printable --vary catch_up.tax=7k,13k", "multiples of $5,000"),
        ("--printable --max-changes 0", "1..=8"),
        ("--max-changes 2", "--printable"),
        ("--minutes 75..45", "as 45..75"),
        ("--minutes 45..75 --years 3..4", "--years"),
    ] {
        scratch.refuses(&format!("rebalance {flags}"), &[expected]);
    }
    let ranged = format!(
        "rebalance --printable --learn 0 --players 3 {SHORT} --vary catch_up.tax=1k..100k --search-games 8 --games 1"
    );
    scratch.ok(&ranged).says("only the multiples of $10,000 are tried");
}

#[test]
fn the_example_edition_mends_the_worst_table_of_the_standard_game() {
    let scratch = Scratch::new();
    scratch.write("edition.toml", include_str!("../../../examples/rules/fair-edition.toml"));
    scratch.ok(
        "sweep --variant edition.toml --players 6 --bot heuristic:style=vengeful --games 6k --out out",
    );
    let ranking = scratch.rows("out/ranking.csv");
    assert_eq!(ranking[0].text("variant"), "edition");
    let [after, before] = [0, 1].map(|rank| ranking[rank].number("worst_deviation"));
    assert!(after < 0.03 && before > 0.10, "from {before} to {after}");
}
