//! `capone rules`, and the example rules files.

use crate::support::Scratch;
use serde_json::{Value as Json, json};

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/rules");

fn shown(scratch: &Scratch, flags: &str) -> Json {
    let json: Json =
        serde_json::from_str(&scratch.output(&format!("rules show --json {flags}"))).unwrap();
    json["players"].clone()
}

#[test]
fn show_gives_each_standard_value_with_its_source() {
    let text = Scratch::new().output("rules show");
    for row in [
        "setup.start_cash $100,000 published 1",
        "setup.hand_size 5 with 3, 4 and 5 players sheet setup.hand_size 4 with 6 players sheet",
        "setup.max_years 50 ours",
        "actions.reach board assumed",
        "17 values marked `assumed`",
    ] {
        assert!(text.contains(row), "`{row}` in {text}");
    }
}

#[test]
fn show_names_the_layer_that_set_a_value() {
    let scratch = Scratch::new();
    scratch.write(
        "a.toml",
        "invest.goal = 12\nactions.reach = \"anywhere\"\nplayers.6.invest.goal = 8",
    );
    scratch.write("b.toml", "\n[players.3.invest]\ngoal = 14");
    let flags = "--rules a.toml --rules b.toml --set players.4.invest.goal=9";
    let text = scratch.output(&format!("rules show {flags}"));
    for row in [
        "14 with 3 players set by b.toml:3",
        "9 with 4 players set by --set players.4.invest.goal=9",
        "12 with 5 players set by a.toml:1",
        "8 with 6 players set by a.toml:3",
        "16 values marked `assumed`",
    ] {
        assert!(text.contains(row), "`{row}` in {text}");
    }
    let expected = json!({"value": 14, "standard": 10, "source": "sheet", "set_by": "b.toml:3"});
    assert_eq!(shown(&scratch, flags)["3"]["invest.goal"], expected);
}

#[test]
fn init_writes_every_key_commented_out_and_never_overwrites() {
    let scratch = Scratch::new();
    scratch.ok("rules init");
    assert_eq!(shown(&scratch, "--rules rules.toml"), shown(&scratch, ""));

    scratch.write("all.toml", scratch.read("rules.toml").replace("\n# ", "\n"));
    assert_eq!(scratch.exits(0, "rules check all.toml").stderr, "");
    for keys in shown(&scratch, "--rules all.toml").as_object().unwrap().values() {
        for (key, entry) in keys.as_object().unwrap() {
            assert!(entry["value"] == entry["standard"] && entry["set_by"].is_string(), "{key}");
        }
    }

    scratch.write("mine.toml", "precious");
    scratch.refuses("rules init mine.toml", &["mine.toml exists"]);
    assert_eq!(scratch.read("mine.toml"), "precious");
    scratch.refuses("rules init no/such/folder.toml", &["cannot make"]);
}

#[test]
fn check_lists_changes_and_warns_of_an_erased_exception() {
    let scratch = Scratch::new();
    scratch.write("mine.toml", "[invest]\nprice = \"80k\"\n[setup]\nhand_size = 5");
    let ended = scratch.exits(0, "rules check mine.toml");
    assert!(ended.stdout.contains("mine.toml: valid for 3, 4, 5 and 6 players, with 2 values"));
    assert!(ended.stdout.contains("invest.price: $80,000 (standard: $100,000)"));
    assert!(ended.stderr.contains("warning: mine.toml:4"));
    assert_eq!(scratch.exits(0, "rules check mine.toml --players 3-5").stderr, "");
}

#[test]
fn check_names_the_fault_of_every_file() {
    let scratch = Scratch::new();
    scratch.write("typo.toml", "[invest]\ngaol = 3");
    scratch.write("short.toml", "setup.hand_size = 8\nillegal.cards_per_business = 3");
    let faults = ["typo.toml:2", "`invest.goal`", "short.toml:1", "6 players", "gone.toml"];
    scratch.refuses("rules check typo.toml short.toml gone.toml", &faults);
    scratch.ok("rules check short.toml --players 3-5");
    scratch.refuses("rules check", &["FILE"]);
    scratch.refuses("rules check --set invest.refund=1M", &["invest.price"]);
}

#[test]
fn the_examples_are_valid_and_do_what_they_say() {
    let scratch = Scratch::new();
    let mut played = std::collections::BTreeMap::new();
    for file in std::fs::read_dir(EXAMPLES).unwrap().map(Result::unwrap) {
        let name = file.file_name().into_string().unwrap();
        scratch.write(&name, std::fs::read(file.path()).unwrap());
        assert_eq!(scratch.exits(0, &format!("rules check {name}")).stderr, "");
        let flags = format!("--records --rules {name} --out {name}.out");
        scratch.ok(&format!("run --bot random --players 4 --games 200 {flags}"));
        let years = scratch.rows(&format!("{name}.out/summary.csv"))[0].number("mean_years");
        let records = scratch.read(&format!("{name}.out/records.jsonl"));
        let standings = records.matches("\"alive\"").count() as f64;
        played.insert(
            name,
            (years, records.matches("\"alive\":[\"don\"").count() as f64 / standings),
        );
    }
    let [(_, harsh_dons), (years, dons), (short_years, _)] =
        ["harsh.toml", "house-rule.toml", "short-game.toml"].map(|name| played[name]);
    assert!(short_years + 1.0 < years && harsh_dons + 0.05 < dons, "{played:?}");
    let house = &shown(&scratch, "--rules house-rule.toml")["4"];
    assert_eq!(
        ["legal.businesses", "legal.cards_per_business"].map(|key| &house[key]["value"]),
        [4, 2]
    );
}
