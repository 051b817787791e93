//! The levers beyond the printed game, through every command that a designer uses.

use crate::support::Scratch;
use serde_json::json;

const RAID: &str =
    "[cards.raid]\ncount = 3\naim = \"rival_site\"\nsend = \"jail\"\ncost = \"20k\"\n";

/// One of each kind of effect and lever.
const ALL_SORTS: &str = r#"
setup.start_player = "random"
setup.turn_order = "snake"
setup.order_bonus = [0, "5k"]
setup.seat_without = [[], ["novice"]]
end = { after_years = 3, tie_breaks = ["last"] }
catch_up = { grant = "10k", tax = "10k" }
invest.max_steps = 1
cards.wall = { count = 6, aim = "own_site", shield = true, cost = "1k" }
cards.tax_audit = { count = 6, aim = "richest_rival", demote = 1, take = "5k", gain = "2k" }
cards.miracle = { count = 6, aim = "own_dead", send = "home" }
"#;

fn scratch() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("raid.toml", RAID);
    scratch.write("all.toml", ALL_SORTS);
    scratch
}

#[test]
fn a_card_is_shown_and_checked_like_any_other_key() {
    let scratch = scratch();
    let flags =
        "--rules raid.toml --set players.6.cards.raid.count=1 --set players.3.cards.tip.gain=9k";
    let text = scratch.output(&format!("rules show {flags}"));
    for row in [
        "cards.raid.count 3 with 3, 4 and 5 players set by raid.toml:2",
        "cards.raid.cost $20,000 set by raid.toml:5",
        "cards.tip.count 0 with 4, 5 and 6 players",
        "end.tie_breaks cash, family ours",
    ] {
        assert!(text.contains(row), "`{row}` in {text}");
    }
    let checked = scratch.output("rules check all.toml");
    for line in ["cards.wall.shield: true (a new card)", "novice in seat 2 (standard: none)"] {
        assert!(checked.contains(line), "`{line}` in {checked}");
    }
    // The card that `rules init` offers is valid as it stands.
    scratch.ok("rules init");
    let template = scratch.read("rules.toml");
    let card: Vec<&str> =
        template.lines().filter_map(|line| line.strip_prefix("##     ")).collect();
    scratch.write("copied.toml", card.join("\n"));
    assert!(scratch.output("rules check copied.toml").contains("cards.raid.send: jail"));
}

#[test]
fn rules_that_make_no_game_are_refused_with_their_lines() {
    let scratch = scratch();
    let family = "family.without = [\"don\", \"mama\", \"right_hand\", \"collector\", \"lawyer\",\n\
                  \"accountant\", \"secretary\", \"novice\"]";
    for (text, expected) in [
        ("[cards.gift]\ncount = 2\ntake = \"5k\"", ["bad.toml:3", "`gift`", "need a rival"]),
        ("\n[cards.gift]\ncost = \"5k\"", ["bad.toml:3", "`gift`", "has no effect"]),
        ("\n[cards.gift]", ["bad.toml:2", "`cards.gift`", "give the card an effect"]),
        ("[cards.offer]\ngain = \"5k\"", ["bad.toml:2", "printed card", "another name"]),
        (family, ["bad.toml:1", "no members", "at least one"]),
        ("invest.goal = 3\nsetup.seat_level = [0, 3]", ["bad.toml:2", "seat 2", "below the goal"]),
        (
            "illegal.cards_per_business = 1\nlegal.businesses = 0\ncards.gift.count = 1\ncards.gift.gain = \"1k\"",
            ["bad.toml:3", "the deck has 19 cards", "add cards"],
        ),
    ] {
        scratch.write("bad.toml", text);
        scratch.refuses("run --players 4 --rules bad.toml --out never", &expected);
    }
    scratch.refuses(
        "sweep --rules raid.toml --vary cards.raid.aim=none --out never",
        &["--vary cards.raid.aim", "`raid`"],
    );
    assert!(!scratch.path("never").exists());
}

#[test]
fn a_card_has_its_row_in_cards_csv_whatever_its_place_in_the_deck() {
    let scratch = scratch();
    let flags = "--players 4 --bot heuristic --games 200 --rules raid.toml";
    scratch.ok(&format!("balance {flags} --set cards.a_gift.gain=60k --out both"));
    let cards = scratch.rows("both/cards.csv");
    let row = |name: &str| cards.iter().find(|row| row.text("card") == name).expect(name);
    let (gift, raid) = (row("a_gift"), row("raid"));
    assert!((2.5..3.5).contains(&(raid.number("dealt") / gift.number("dealt"))));
    assert!(gift.number("used") > 0.9 * (gift.number("dealt") + gift.number("drawn")));
    let page = scratch.read("both/report.html");
    assert!(page.contains("cards.raid.send") && page.contains("a_gift") && !page.contains("own#"));
    let before = scratch.read("both/cards.csv");
    scratch.ok("report both");
    assert_eq!(scratch.read("both/cards.csv"), before);
}

#[test]
fn levers_vary_and_a_bare_key_has_all_its_words() {
    let scratch = scratch();
    let variants = |name: &str, flags: &str| {
        scratch.ok(&format!("sweep --players 3 --bot random --games 20 {flags} --out {name}"));
        let rows = scratch.rows(&format!("{name}/summary.csv"));
        rows.iter().map(|row| row.text("variant").to_owned()).skip(1).collect::<Vec<_>>()
    };
    let bare = variants("bare", "--vary setup.start_player");
    assert!(bare.len() == 5 && bare[4].contains("random"), "{bare:?}");
    assert_eq!(variants("order", "--vary setup.turn_order").len(), 6);
    assert_eq!(variants("count", "--rules raid.toml --vary cards.raid.count=0..4:2").len(), 3);
    assert_eq!(variants("sense", "--rules raid.toml --vary cards.raid.send").len(), 4);
    assert_eq!(variants("lists", "--vary setup.seat_without=[[don]],[[],[don,mama]]").len(), 2);
    let signed = &scratch.json("order/run.json")["signatures"]["levers"];
    assert!(signed.as_object().unwrap().keys().eq(["setup.turn_order"]), "{signed}");
    assert!(
        scratch.json("bare/run.json")["signatures"]["levers"]["setup.start_player"].is_string()
    );
    variants("printed", "--vary setup.start_player=rotate,fixed,leader,trailer");
    assert_eq!(scratch.json("printed/run.json")["signatures"].get("levers"), None);
}

#[test]
fn rebalance_draws_no_start_player_by_lot_unless_it_is_asked_to() {
    let scratch = scratch();
    scratch.ok("rebalance --players 3 --bot random --search-games 20 --games 20 --out run");
    let stored = scratch.json("run/run.json").to_string();
    let lever = r#""key":"setup.start_player","values":["rotate","fixed","leader","trailer"]"#;
    assert!(stored.contains(lever), "{stored}");
}

#[test]
fn rebalance_searches_a_lever_and_keeps_the_cards_that_it_was_given() {
    let scratch = scratch();
    let flags = "--rules raid.toml --set players.6.cards.tip.gain=9k --set invest.goal=4";
    scratch.ok(&format!(
        "rebalance --players 3 --bot greedy {flags} --vary catch_up.grant=0,50k --search-games 100 --games 100 --out r"
    ));
    let cards = |flags: &str| {
        let lines = scratch.output(&format!("rules check {flags}"));
        let (keys, _) = lines.split_once("A rulebook would say").unwrap();
        keys.split("- ")
            .filter(|it| it.starts_with("cards."))
            .map(|it| it.trim().to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(cards("r/rules.toml"), cards(flags));
    assert_eq!(cards(flags).len(), 6);
}

#[test]
fn a_run_is_stored_told_and_resumed_under_every_sort_of_lever() {
    let scratch = scratch();
    let flags = "run --players 4 --bot random --rules all.toml --records --per-game";
    scratch.ok(&format!("{flags} --games 20 --out whole"));
    scratch.ok(&format!("{flags} --games 10 --out part"));
    scratch.ok("resume part --games 20");
    assert_eq!(scratch.read("part/records.jsonl"), scratch.read("whole/records.jsonl"));

    let games = scratch.rows("whole/games.csv");
    assert!(scratch.read("whole/games.csv").lines().next().unwrap().ends_with(",win_6,decided_by"));
    for game in &games {
        assert_eq!(
            game.text("decided_by"),
            if game.text("outcome") == "family" { "last" } else { "" }
        );
    }
    let told: String =
        (0..20).map(|game| scratch.output(&format!("replay whole --game {game}"))).collect();
    for words in [
        "every second round of cards goes backwards",
        "$5,000 for that place in the order",
        "as the poorest",
        "as the richest",
        "plays the wall card on",
        "It costs $1,000. No rival can aim at it",
        "plays the tax audit card against seat",
        "drops to level",
        "gains $2,000",
        "in the harbour. The",
        "after the last year with the highest level",
        "as the last of them in this year's order",
    ] {
        assert!(told.contains(words), "`{words}`");
    }
    assert!(!told.contains("own#"));

    let mut manifest = scratch.json("part/run.json");
    manifest["signatures"]["levers"]["catch_up.tax"] = json!("0000000000000000");
    scratch.write("part/run.json", manifest.to_string());
    scratch.refuses("resume part --games 30", &["the rule `catch_up.tax` has changed"]);
}

#[test]
fn each_card_of_ones_own_has_a_sentence_and_a_place_in_the_chart() {
    let scratch = scratch();
    let cards = "--set cards.gift.gain=300k --set cards.dud.gain=1k --set cards.dud.cost=200k \
                 --set cards.spare.gain=1k --set cards.spare.count=0";
    let summary = scratch.output(&format!(
        "balance --players 4 --bot heuristic --games 300 --rules raid.toml {cards} --out out"
    ));
    let rows = scratch.rows("out/cards.csv");
    let row = |name: &str| rows.iter().find(|row| row.text("card") == name).expect(name);
    let share = |name, column| {
        100.0 * row(name).number(column) / (row(name).number("dealt") + row(name).number("drawn"))
    };
    let finding = |name: &str| {
        let (_, rest) = summary.split_once(&format!("Your card `{name}` ")).expect(name);
        rest.split(" - ").next().unwrap()
    };
    let gift = finding("gift");
    assert!(gift.starts_with(&format!("is used {:.1}% of", share("gift", "used"))), "{gift}");
    let wins = 100.0 * row("gift").number("win_rate");
    assert!(gift.contains(&format!("wins {wins:.1}% with 4 players (above the fair")), "{gift}");
    let dud = finding("dud");
    assert!(row("dud").number("exchanged") > 0.9 * row("dud").number("dealt"));
    assert!(dud.starts_with("is mostly exchanged"), "{dud}");
    assert!(dud.contains("do not show whether"), "{dud}");
    assert!(finding("raid").contains(&format!("{:.1}%", share("raid", "used"))));
    assert!(finding("spare").starts_with("never came into a hand"));

    let page = scratch.read("out/report.html");
    let figure = page.split("<figure").find(|it| it.contains("What each card is worth")).unwrap();
    let chart = figure.split_once("<svg").unwrap().1.split("</figure>").next().unwrap();
    assert!(["gift", "dud", "raid"].iter().all(|name| chart.contains(name)), "{chart}");
}

#[test]
fn the_headings_name_the_tie_breaks_in_force() {
    let scratch = scratch();
    for (tie_breaks, headings) in [
        ("[cash,family]", "outright on cash on family shared"),
        ("[income,last]", "outright on income or coming last shared"),
        ("[members,cash]", "outright on cash on members shared"),
        ("[cash]", "outright on cash shared"),
    ] {
        let flags = format!("--players 3 --bot random --games 5 --set end.tie_breaks={tie_breaks}");
        let summary = scratch.verbose(&format!("run {flags}"));
        assert!(summary.contains(headings), "{summary}");
    }
}

#[test]
fn rebalance_names_the_rule_that_caps_the_length() {
    let scratch = scratch();
    let words = "rebalance --players 3 --bot random --set end.after_years=2 --search-games 20 \
                 --games 20 --vary setup.start_player";
    let cap = "`end.after_years` caps the length at 2 years";
    assert!(scratch.output(&format!("{words} --years 5..6")).contains(cap));
    assert!(!scratch.output(&format!("{words} --years 1..3")).contains(cap));
}
