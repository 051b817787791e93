//! `capone balance`, `sweep` and `rebalance`, through the real binary.

use crate::support::{Row, Scratch};
use serde_json::Value;

/// Short games among random bots.
const SHORT: &str = "--players 3 --bot random --set invest.goal=4 --set setup.hand_size=2";

fn find<'a>(rows: &'a [Row], wanted: &[(&str, &str)]) -> &'a Row {
    let found =
        rows.iter().find(|row| wanted.iter().all(|(column, value)| row.text(column) == *value));
    found.unwrap_or_else(|| panic!("no row with {wanted:?}"))
}

#[test]
fn a_variant_that_looks_much_less_fair_is_called_so_before_that_is_proven() {
    let scratch = Scratch::new();
    let said = scratch.output("sweep --vary invest.goal=7 --players 4 --games 2k --out run");
    assert!(said.contains("may be less fair than the base game"), "{said}");
    assert!(scratch.output("report run --brief").contains("brief.html"));
    assert!(scratch.read("run/brief.html").contains("may make the game less fair"));
}

#[test]
fn balance_judges_each_style_and_names_the_seat() {
    let scratch = Scratch::new();
    scratch.exits(3, "balance --games 50 --require fair --out few");
    let verdicts = scratch.rows("few/balance.csv");
    assert_eq!(verdicts.len(), 20);
    assert_eq!(verdicts[3].text("lineup"), "heuristic:style=vengeful");

    let tilted = scratch.exits(
        3,
        &format!(
            "balance {SHORT} --set setup.seat_bonus=[0,200k] --games 2k --require fair --out tilted"
        ),
    );
    let row = &scratch.rows("tilted/balance.csv")[0];
    assert_eq!((row.text("verdict"), row.text("worst_seat")), ("unfair", "2"));
    assert!(
        row.number("ci_low") > 0.01 && tilted.stdout.contains("Seat 2 gains"),
        "{}",
        tilted.stdout
    );

    assert!(
        scratch
            .verbose(&format!("balance {SHORT} --games 2k --tolerance 9pp --require fair"))
            .contains("9 points")
    );
    scratch.ok("balance --players 3 --bot random --set setup.max_years=4 --games 500 --out cut");
    let row = &scratch.rows("cut/balance.csv")[0];
    assert!(row.text("verdict") == "undecided" && row.text("reason").contains("unfinished"));
}

#[test]
fn metrics_and_cards_are_what_the_records_add_up_to() {
    let scratch = Scratch::new();
    scratch.ok("balance --players 4 --bot random:all_moves=true --set invest.goal=4 --games 300 --records --out out");
    let games: Vec<Value> = scratch
        .read("out/records.jsonl")
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let list = |value: &Value| value.as_array().unwrap().clone();
    let number = |value: &Value| value.as_f64().unwrap();
    let years: Vec<Value> = games.iter().flat_map(|game| list(&game["years"])).collect();
    let moves: Vec<Value> = years.iter().flat_map(|year| list(&year["moves"])).collect();
    let of_kind = |kind: &'static str| moves.iter().filter(move |mv| mv["move"] == kind);
    let ends =
        || games.iter().flat_map(|game| list(&list(&game["years"]).last().unwrap()["standings"]));
    let wealth = |year: &Value| -> Vec<f64> {
        list(&year["standings"])
            .iter()
            .map(|it| number(&it["cash"]) + 1e5 * number(&it["level"]))
            .collect()
    };
    let leaders = |year: &Value| -> Vec<usize> {
        let wealth = wealth(year);
        (0..4).filter(|&seat| wealth.iter().all(|&other| other <= wealth[seat])).collect()
    };
    let win = |game: &Value, seat: usize| {
        let winners = list(&game["winners"]);
        f64::from(winners.contains(&(seat + 1).into())) / winners.len() as f64
    };
    let early_leader = games.iter().map(|game| {
        let leaders = leaders(&game["years"][0]);
        leaders.iter().map(|&seat| win(game, seat)).sum::<f64>() / leaders.len() as f64
    });
    let lead_changes = games.iter().map(|game| {
        let leaders: Vec<_> = list(&game["years"]).iter().map(leaders).collect();
        leaders.windows(2).filter(|pair| pair[0].iter().all(|seat| !pair[1].contains(seat))).count()
            as f64
    });
    let margins = games.iter().map(|game| {
        let mut wealth = wealth(list(&game["years"]).last().unwrap());
        wealth.remove(number(&game["winners"][0]) as usize - 1)
            - wealth.into_iter().fold(0.0, f64::max)
    });
    let sold: f64 = of_kind("invest").map(|mv| -number(&mv["steps"]).min(0.0)).sum();
    let metrics = scratch.rows("out/metrics.csv");
    let metric = |name: &str| find(&metrics, &[("metric", name)]).number("value");
    for (name, expected) in [
        ("mean_years", years.len() as f64 / 300.0),
        ("turns_per_player", years.len() as f64 * 5.0 / 300.0),
        (
            "seat_2_years_opened",
            years.iter().filter(|year| year["moves"][0]["seat"] == 2).count() as f64 / 300.0,
        ),
        ("winner_margin", margins.sum::<f64>() / 300.0),
        ("early_leader_win_rate", early_leader.sum::<f64>() / 300.0),
        ("lead_changes", lead_changes.sum::<f64>() / 300.0),
        (
            "members_lost",
            ends().map(|it| 8.0 - list(&it["alive"]).len() as f64).sum::<f64>() / 300.0,
        ),
        ("dons_lost", ends().filter(|it| it["alive"][0] != "don").count() as f64 / 300.0),
        (
            "bodyguards_rehired",
            of_kind("rehire").map(|mv| number(&mv["bodyguards"])).sum::<f64>() / 1200.0,
        ),
        ("investments_sold", sold / 1200.0),
        ("income_sales", sold * 50_000.0 / 1200.0),
    ] {
        assert!(
            expected != 0.0 && (metric(name) - expected).abs() < 1e-6,
            "{name}: {} against {expected}",
            metric(name)
        );
    }
    // All money is accounted for; protection only changes hands.
    let bought: f64 = of_kind("invest").map(|mv| number(&mv["steps"]).max(0.0)).sum();
    let earned = 1e5 + metric("income_sites") + metric("income_legal") + metric("income_sales");
    let spent = metric("bail_paid") + 5000.0 * metric("bodyguards_rehired") + 1e5 * bought / 1200.0;
    assert!(
        (earned - spent - ends().map(|it| number(&it["cash"])).sum::<f64>() / 1200.0).abs() < 0.01
    );
    assert!(
        ["bail_paid", "takeovers", "income_protection", "mean_stake"]
            .iter()
            .all(|name| metric(name) > 0.0)
    );

    let cards = scratch.rows("out/cards.csv");
    assert_eq!(cards.len(), 23);
    for card in &cards {
        let name = Value::from(card.text("card"));
        let hands = games.iter().flat_map(|game| {
            let hands = list(&game["years"])
                .into_iter()
                .flat_map(|year| list(&year["hands"]).into_iter().enumerate());
            hands.filter(|(_, hand)| list(hand).contains(&name)).map(|(seat, _)| win(game, seat))
        });
        let hands: Vec<f64> = hands.collect();
        assert!(
            (card.number("win_rate") - hands.iter().sum::<f64>() / hands.len() as f64).abs() < 1e-7
        );
        assert_eq!(
            card.number("discarded"),
            of_kind("discard").filter(|mv| mv["card"] == name).count() as f64
        );
        let left = card.number("exchanged") + card.number("used") + card.number("discarded");
        assert_eq!(card.number("dealt") + card.number("drawn"), left);
    }
}

#[test]
fn metrics_show_a_stronger_bot_and_families_with_nothing_left() {
    let scratch = Scratch::new();
    scratch.ok("balance --players 4 --bot greedy --games 400 --out usual");
    scratch.ok("balance --players 4 --bot greedy --games 100 --set actions.offer.cards=8 --set bodyguards.count=0 --out harsh");
    let [usual, harsh] = ["usual", "harsh"].map(|dir| scratch.rows(&format!("{dir}/metrics.csv")));
    assert!(find(&usual, &[("metric", "skill_gain")]).number("ci_low") > 0.1);
    let stranded = [("metric", "families_stranded")];
    assert!(find(&harsh, &stranded).number("ci_low") > find(&usual, &stranded).number("ci_high"));
}

#[test]
fn a_sweep_pairs_each_variant_with_the_baseline() {
    let scratch = Scratch::new();
    scratch.write("rich.toml", "setup.start_cash = \"300k\"");
    scratch.ok("sweep --players 4 --bot random --games 400 --vary invest.goal=6..10:4 --vary setup.start_player=rotate,fixed --variant rich.toml --out out");
    scratch.ok("run --players 4 --bot random --games 400 --rules rich.toml --out rich");
    let rows = scratch.rows("out/sweep.csv");
    let variants: Vec<String> =
        scratch.rows("out/balance.csv").iter().map(|row| row.text("variant").to_owned()).collect();
    assert_eq!(variants.len(), 6);
    let years = |variant: &str| find(&rows, &[("variant", variant), ("metric", "mean_years")]);
    let (base, rich) = (years("base"), years("rich"));
    assert_eq!(rich.text("value"), scratch.rows("rich/summary.csv")[0].text("mean_years"));
    assert!(
        (rich.number("difference") - (rich.number("value") - base.number("value"))).abs() < 1e-7
    );
    assert!(
        rich.text("significant") == "true"
            && rich.number("diff_high") < 0.0
            && base.text("difference").is_empty()
    );
    assert!(years("invest.goal=6 setup.start_player=fixed").number("p_adjusted") < 1e-6);
    let unchanged =
        rows.iter().filter(|row| row.text("variant") == "invest.goal=10 setup.start_player=rotate");
    // These games are too few for the metrics that rest on chances.
    let unchanged = unchanged.filter(|row| !row.text("value").is_empty());
    assert!(unchanged.clone().count() > 30);
    for row in unchanged {
        assert_eq!(
            ["difference", "p_adjusted", "significant"].map(|it| row.text(it)),
            ["0", "1", "false"]
        );
        assert!(row.number("diff_high") > 0.0);
    }
}

#[test]
fn assumptions_are_tried_unless_the_user_has_set_them() {
    let scratch = Scratch::new();
    let summary = scratch.output(&format!(
        "sweep --assumptions {SHORT} --set invest.goal=8 --set setup.seat_bonus=[0,200k] --games 600 --out all"
    ));
    assert_eq!(scratch.rows("all/assumptions.csv").len(), 13);
    assert!(
        summary.contains("unfair, and stays so under all 13") && summary.contains("Look up `"),
        "{summary}"
    );
    scratch.ok("sweep --assumptions --bot random --players 3 --games 5 --set actions.reach=board --set illegal.card_value.bar=10k --out some");
    let mut cells = scratch.json("some/run.json")["cells"].as_array().unwrap().clone();
    cells.retain(|cell| cell["auxiliary"] != true);
    assert_eq!(cells.len(), 13);
    assert!(cells.iter().all(|cell| cell["changes"]["actions.reach"].is_null()
        && cell["changes"]["illegal.card_value.bar"].is_null()));
    assert!(cells.iter().any(|cell| cell["changes"]["illegal.card_value.bank"] == 5000));
}

#[test]
fn rebalance_undoes_a_head_start_and_keeps_the_users_rules() {
    let scratch = Scratch::new();
    let tilted = format!(
        "{SHORT} --set setup.seat_bonus=[0,150k] --set players.5.setup.hand_size=6 --tolerance 4"
    );
    scratch.ok(&format!("rebalance {tilted} --games 24k --require fair --out out"));
    let verdicts = scratch.rows("out/balance.csv");
    let verdict =
        |variant| find(&verdicts, &[("variant", variant), ("lineup", "random")]).text("verdict");
    assert_eq!((verdict("base"), verdict("rebalanced"), verdicts.len()), ("unfair", "fair", 15));
    let checked = scratch.exits(0, "balance --rules out/rules.toml --players 3 --bot random --games 20k --seed 7 --tolerance 4 --require fair");
    assert_eq!(checked.stderr, "");
    scratch.ok("run --rules out/rules.toml --games 1 --out again");
    let rules = &scratch.json("again/run.json")["rules"];
    assert_eq!(
        [
            &rules["3"]["invest.goal"],
            &rules["5"]["setup.hand_size"],
            &rules["6"]["setup.hand_size"]
        ],
        [4, 6, 2]
    );
    assert_eq!(rules["4"]["setup.seat_bonus"][1], 150_000);
}

#[test]
fn rebalance_leaves_fair_rules_alone_and_reaches_a_length() {
    let scratch = Scratch::new();
    let quick = format!("{SHORT} --tolerance 8 --games 1500");
    assert!(scratch.output(&format!("rebalance {quick} --out same")).starts_with("Change nothing"));
    assert!(!scratch.read("same/rules.toml").contains("found by"));
    scratch.ok(&format!("rebalance {quick} --years 6..7 --out longer"));
    let summary = scratch.rows("longer/summary.csv");
    let years =
        find(&summary, &[("variant", "rebalanced"), ("lineup", "random")]).number("mean_years");
    assert!((6.0..=7.0).contains(&years), "{years}");
}

#[test]
fn rebalance_stops_measuring_a_table_whose_verdict_is_beyond_doubt() {
    let scratch = Scratch::new();
    let summary = scratch.verbose(&format!(
        "rebalance {SHORT} --set setup.seat_bonus=[0,300k] --vary setup.seat_bonus=[] --tolerance 30 \
         --set invest.goal=2 --set setup.hand_size=1 --search-games 200 --games 1M --out out"
    ));
    assert!(summary.contains("A table stopped playing"), "{summary}");
    assert_eq!(scratch.counts("out/balance.csv", "games"), [30_000; 15]);
    assert!(scratch.rows("out/balance.csv").iter().all(|row| row.text("verdict") != "undecided"));
}

#[test]
fn rebalance_says_when_the_target_is_out_of_reach() {
    let scratch = Scratch::new();
    let words = format!(
        "rebalance {SHORT} --set setup.seat_bonus=[0,300k] --vary setup.start_player --tolerance 5 --games 500"
    );
    let summary = scratch.verbose(&format!("{words} --out out"));
    assert!(
        summary.contains("was not reached with 3 players") && summary.contains("seat 2 is at +"),
        "{summary}"
    );
    scratch.ok("rules check out/rules.toml");
    scratch.exits(3, &format!("{words} --require fair"));
}
