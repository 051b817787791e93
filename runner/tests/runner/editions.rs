//! Limits, exceptions, relearning and the choice of editions in `capone rebalance`.

use crate::support::{Row, Scratch};

/// Short games among random bots, in which seat 2 has a head start.
const TILTED: &str = "--bot random --set invest.goal=4 --set setup.hand_size=2 \
                      --set setup.seat_bonus=[0,120k] --tolerance 5";
const SIZES: &str = "--search-games 2000 --games 3000";

fn mean_years(scratch: &Scratch, folder: &str, players: &str) -> f64 {
    let is_it = |it: &&Row| it.text("variant") == "rebalanced" && it.text("players") == players;
    scratch.rows(&format!("{folder}/summary.csv")).iter().find(is_it).unwrap().number("mean_years")
}

fn first_changes(scratch: &Scratch, folder: &str) -> String {
    scratch.rows(&format!("{folder}/candidates.csv"))[0].text("changes").to_owned()
}

/// Without the head start the games last longer.
#[test]
fn a_limit_comes_before_fairness_in_both_kinds_of_search_and_is_named() {
    let scratch = Scratch::new();
    for (name, kind) in [("plain", ""), ("printable", "--printable --learn 0")] {
        let search =
            format!("rebalance {kind} --players 3 {TILTED} {SIZES} --vary setup.seat_bonus=[]");
        let summary = scratch.output(&format!("{search} --keep 'mean_years<=1x' --out {name}"));
        assert!(summary.starts_with("Change nothing"), "{summary}");
        for part in ["A limit is in the way", "misses `mean_years<=1x`", "the same cash"] {
            assert!(summary.contains(part), "no `{part}` in {summary}");
        }
        assert!(scratch.read(&format!("{name}/rules.toml")).contains("seat_bonus"));
        assert_eq!(scratch.report(&search)["verdict"]["recommended"], true);
    }
}

/// A goal that takes three times as long drowns the head start, and makes another game.
#[test]
fn by_default_an_edition_keeps_the_length() {
    let scratch = Scratch::new();
    let search = format!(
        "rebalance --printable --learn 0 --players 3 {TILTED} {SIZES} --vary invest.goal=12"
    );
    assert!(scratch.output(&search).contains("<=1.25x`"));
    scratch.ok(&format!("{search} --keep none --out free"));
    assert_eq!(first_changes(&scratch, "free"), "invest.goal=12");
}

#[test]
fn a_limit_can_ask_for_a_change_and_one_out_of_reach_is_named_with_the_nearest_edition() {
    let scratch = Scratch::new();
    let search = format!(
        "rebalance --printable --learn 0 --players 3 --bot random --set invest.goal=4 \
         --set setup.hand_size=2 --tolerance 10 {SIZES} --vary invest.goal=5,8 --keep none"
    );
    let met = scratch.report(&format!("{search} --keep 'mean_years>=1.6x' --out met"));
    assert_eq!(met["verdict"]["outcome"], "meets_limits");
    assert_eq!(first_changes(&scratch, "met"), "invest.goal=8");
    let years = format!("{:.2} instead of", mean_years(&scratch, "met", "3"));
    let summary = scratch.output("report met");
    for part in ["What you asked to change", &years, "No player has practised it", "other styles"] {
        assert!(summary.contains(part), "no `{part}` in {summary}");
    }
    assert_eq!(scratch.rows("met/candidates.csv")[0].text("recommended"), "true");

    let far = format!("{search} --keep 'mean_years>=5x' --require fair --out far");
    scratch.exits(3, &far).prints("No edition that was tried meets all limits. The nearest is");
    assert_eq!(scratch.verdict("far")["broken_limits"][0], "mean_years>=5x");
    assert_eq!(first_changes(&scratch, "far"), "invest.goal=8");
    assert!(scratch.read("far/rules.toml").starts_with("# Not recommended"));
    scratch.ok("report --brief far");
    assert!(!scratch.read("far/brief.html").contains("mean_years"));
    let rows = scratch.rows("far/candidates.csv");
    assert!(rows.iter().all(|it| it.text("recommended") == "false" && it.text("kind").is_empty()));
}

#[test]
fn a_limit_that_cannot_be_checked_is_not_taken_as_kept() {
    let summary = Scratch::new().output(&format!(
        "rebalance --players 3 {TILTED} --vary setup.seat_bonus=[] --search-games 60 --games 60 \
         --keep 'hopeless_share<=1x'"
    ));
    assert!(summary.contains("too few to check `hopeless_share<=1x`"), "{summary}");
    assert!(!summary.contains("Recommended"), "{summary}");
}

#[test]
fn an_edition_that_leaves_one_player_count_less_fair_is_not_taken() {
    let scratch = Scratch::new();
    // With 3 players the bonus undoes a head start. With 4 it is one.
    let search = format!(
        "rebalance --printable --learn 0 --players 3,4 --bot random --set invest.goal=4 \
         --set setup.hand_size=2 --set players.3.setup.seat_bonus=[0,200k,200k] --tolerance 4 \
         --set setup.start_player=fixed --vary setup.order_bonus=[50k] --keep none {SIZES}"
    );
    assert!(scratch.output(&format!("{search} --exceptions 0")).starts_with("Change nothing"));
    scratch.ok(&format!("{search} --out run"));
    assert_eq!(first_changes(&scratch, "run"), "players.3.setup.order_bonus=[50000]");
    assert!(scratch.read("run/rules.toml").contains("[players.3]\nsetup.seat_bonus"));
}

#[test]
fn an_exception_mends_what_no_change_for_all_can() {
    let scratch = Scratch::new();
    let search = "rebalance --printable --learn 0 --players 3-5 --bot random --set invest.goal=3 \
                  --set setup.hand_size=2 --set players.4.invest.price=50k --years 6..8 --tolerance 20 \
                  --vary invest.goal=4..16 --max-changes 1 --search-games 400 --games 400";
    scratch.ok(&format!("{search} --exceptions 0 --out without"));
    assert_eq!(scratch.verdict("without")["has_wanted_length"], false);
    let summary = scratch.output(&format!("{search} --out with"));
    assert!(summary.contains("With 4 players, the game ends when"), "{summary}");
    for players in ["3", "4", "5"] {
        assert!((6.0..8.0).contains(&mean_years(&scratch, "with", players)));
    }
    // The file gives the very rules that were measured.
    scratch.ok("run --rules with/rules.toml --players 3-5 --games 1 --bot random --out again");
    let (stored, cells) = (scratch.json("again/run.json"), scratch.json("with/checkpoint.json"));
    let cells = cells["body"]["found"]["cells"].as_array().unwrap().iter();
    for cell in cells.filter(|it| it["variant"] == "rebalanced") {
        let rules = &stored["rules"][cell["players"].to_string()];
        assert_eq!(rules["invest.goal"], cell["changes"]["invest.goal"]);
    }
}

#[test]
fn a_fixed_key_or_section_is_left_alone_at_all_player_counts_or_at_one() {
    let scratch = Scratch::new();
    let search = format!("rebalance --printable --learn 0 --players 3,4 {TILTED} --max-changes 1");
    scratch.ok(&format!(
        "{search} --fix Setup.Seat-Bonus --fix house --search-games 4 --games 4 --out fixed"
    ));
    let levers = scratch.json("fixed/run.json")["design"]["levers"].to_string();
    assert!(levers.contains("setup.seat_level") && levers.contains("family.heirs"));
    assert!(!levers.contains("seat_bonus") && !levers.contains("house."), "{levers}");

    let at_one = "--vary setup.seat_bonus=[] --fix players.3.setup.seat_bonus";
    scratch.ok(&format!(
        "{search} {at_one} --set players.3.setup.seat_bonus=[0,5k] {SIZES} --out one"
    ));
    assert_eq!(first_changes(&scratch, "one"), "players.4.setup.seat_bonus=[]");
}

/// Hand-written players stake with their first card only if that pays well, which shortens the game.
#[test]
fn the_search_tries_house_rules_and_fits_the_goal_to_them() {
    let scratch = Scratch::new();
    let fixed = "--fix setup --fix illegal --fix actions --fix end --fix catch_up --fix family \
                 --fix bodyguards --fix invest.max_steps --fix house.rent --fix house.blood_money";
    scratch.ok(&format!(
        "rebalance --printable --learn 0 --players 4 --bot heuristic --max-changes 2 {fixed} \
         --keep 'first_round_stake_share>=50%' --keep 'skill_gain>=0' --tolerance 20 \
         --search-games 100 --games 200 --out run"
    ));
    let changes = first_changes(&scratch, "run");
    assert!(
        changes.contains("house.early_bird.rounds=[1") && changes.contains("invest.goal="),
        "{changes}"
    );
    assert_eq!(scratch.verdict("run")["outcome"], "meets_limits");
}

/// Random players gain little from moving last, and players who have practised gain much.
#[test]
fn rules_that_fail_among_a_learner_send_the_search_on_and_new_learners_confirm_the_result() {
    // The edition gets three learners, and three new ones confirm it and the user's rules. In the search
    // those rules get one, or three if the wider tolerance keeps them in the running.
    assert_learners_send_the_search_on(7, 10);
    assert_learners_send_the_search_on(10, 12);
}

fn assert_learners_send_the_search_on(tolerance: u8, learners: usize) {
    let scratch = Scratch::new();
    let search = format!(
        "rebalance --printable --players 4 --bot random --set setup.start_player=fixed \
         --set invest.goal=6 --vary setup.start_player=leader --tolerance {tolerance} \
         --search-games 1000 --games 400"
    );
    assert!(scratch.output(&format!("{search} --learn 0")).starts_with("Change nothing"));
    scratch.ok(&format!("{search} --train-games 16 --out run"));
    assert_eq!(first_changes(&scratch, "run"), "setup.start_player=leader");
    assert_eq!(scratch.rows("run/candidates.csv")[0].text("worst_lineup"), "adapted");

    let rows = scratch.rows("run/balance.csv");
    let after = rows.iter().filter(|row| row.text("variant") == "rebalanced");
    let lineups = after.map(|row| row.text("lineup")).filter(|it| !it.starts_with("heuristic"));
    let lineups = Vec::from_iter(lineups);
    assert_eq!(lineups, ["random", "adapted 1", "adapted 2", "adapted 3"]);
    let checkpoint = scratch.json("run/checkpoint.json");
    let models = checkpoint["body"]["trainings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["model"].to_string());
    assert_eq!(std::collections::HashSet::<_>::from_iter(models).len(), learners);
}

#[test]
fn each_edition_of_the_choice_has_its_row_its_file_and_its_brief() {
    let scratch = Scratch::new();
    let summary = scratch.output(&format!(
        "rebalance --printable --learn 0 --players 3 --bot random --set invest.goal=4 \
         --set setup.hand_size=2 --set setup.seat_bonus=[0,250k] --set setup.seat_level=[0,0,1] \
         --vary setup.seat_bonus=[] --vary setup.seat_level=[] --keep none --tolerance 5 {SIZES} --out run"
    ));
    let rows = scratch.rows("run/candidates.csv");
    let of = |kind| rows.iter().find(|it| it.text("kind") == kind).unwrap();
    assert_eq!(of("fairest").text("changes").matches('=').count(), 2);
    assert_eq!(of("simplest").text("changes"), "setup.seat_bonus=[]");
    assert_eq!(rows.iter().filter(|it| it.text("recommended") == "true").count(), 1);
    assert_eq!(scratch.read("run/fairest.toml"), scratch.read("run/rules.toml"));
    for file in ["fairest.toml", "closest.toml", "simplest.toml"] {
        assert!(summary.contains(file), "{summary}");
        scratch.ok(&format!("rules check run/{file}"));
    }
    assert!(scratch.read("run/report.html").contains("against what is lost"));

    // The draft's higher level for seat 3 is still a change to the printed game.
    let has_level = |flags: &str| {
        scratch.ok(&format!("report run --brief {flags}"));
        scratch.read("run/brief.html").contains("level 1 ")
    };
    assert_eq!([has_level("--edition Simplest"), has_level("")], [true, false]);
    scratch.refuses("report run --brief --edition best", &["fairest, closest, simplest"]);

    let edited = scratch.read("run/simplest.toml") + "# Mine.\n";
    scratch.write("run/simplest.toml", &edited);
    scratch.ok("report run").prints("simplest.measured.toml");
    assert_eq!(scratch.read("run/simplest.toml"), edited);
}

#[test]
fn bad_limits_and_fixed_keys_are_refused_before_play() {
    let scratch = Scratch::new();
    for (flags, expected) in [
        ("--keep killings", "quotes"),
        ("--keep 'fun>=3'", "unknown metric `fun`"),
        ("--keep 'killings>=12' --keep 'Killings<=10'", "contradicts `killings<=10`"),
        ("--keep 'killings>=1.2x' --keep 'killings<=0.9x'", "contradicts"),
        ("--keep 'outright_share>=60%' --keep 'tiebreak_share>=60%'", "contradicts"),
        ("--keep 'mean_years>=7' --years 4..6", "wanted length of 4 to 6 years"),
        ("--keep 'mean_turns<=40' --minutes 45..75", "wanted length"),
        ("--fix invest.gaol", "did you mean `invest.goal`"),
        ("--fix invest.goal=10", "--set"),
        ("--fix invest.goal --vary invest.goal=8,12", "drop one of the two"),
        ("--exceptions 1", "--printable"),
        ("--printable --exceptions 9", "0..=8"),
        ("--printable --learn 0 --train-games 1k", "nobody is trained"),
    ] {
        scratch.refuses(&format!("rebalance {flags}"), &[expected]);
    }
}
