//! The form of the rules, and the quick look.

use std::path::Path;

use capone_engine::{KEYS, Source};

use super::browser::{Answer, Form, Server, attributes};
use super::serve;
use crate::support::{Scratch, eventually};

fn open(server: &Server, name: &str) -> Form {
    Form::of(&server.get(&format!("edit?rules={name}")).body)
}

fn press(server: &Server, form: Form, command: &str) -> Form {
    Form::of(&server.submit("preview", &form.with("do", &[command])).body)
}

fn save(server: &Server, form: Form) -> Answer {
    server.submit("edit", &form.with("do", &["save"]))
}

#[test]
fn the_form_has_every_key_and_marks_the_assumed_ones() {
    let scratch = Scratch::new();
    let page = serve(&scratch).get("edit");
    let form = Form::of(&page.body);
    assert!(KEYS.iter().all(|key| form.0.iter().any(|it| it.0 == format!("rules/{key}"))));
    let assumed = KEYS.iter().filter(|key| key.source == Source::Assumed).count();
    assert_eq!(page.body.matches(">assumed</span>").count(), assumed);
    assert!(!page.body.contains(">changed</span>"));
}

#[test]
fn saving_an_untouched_form_changes_no_byte_and_a_copy_through_the_form_has_the_same_rules() {
    let scratch = Scratch::new();
    scratch.copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples/rules"), "");
    scratch.ok("rules init template.toml");
    scratch.write("lists.toml", "setup = { seat_without = [[], [don, novice]], seat_level = [0, 2], seat_bonus = [0, 5k] }\r\n\
        illegal.closed = [bar]\r\nend.tie_breaks = []\r\n[players.6.cards.a__1]\r\ngain = 1k\r\n[cards.a__1]\r\ngain = 2k\r\n[families.x]\r\n");
    let (before, server) = (scratch.files(""), serve(&scratch));
    for file in before.keys() {
        let name = file.trim_end_matches(".toml");
        assert_eq!(save(&server, open(&server, name)).status, 303, "{name}");
        assert!(scratch.read(file).as_bytes() == before[file], "{name}");

        let from_nothing = open(&server, name).with("file", &["standard"]).with("opened", &["{}"]);
        assert_eq!(
            save(&server, from_nothing.with("name", &[&format!("{name}-copy")])).status,
            303,
            "{name}"
        );
        let [own, copied] = [name, &format!("{name}-copy")]
            .map(|it| scratch.output(&format!("rules check {it}.toml")));
        assert_eq!(own.split_once(':').unwrap().1, copied.split_once(':').unwrap().1);
    }
}

#[test]
fn a_renamed_item_keeps_its_place_its_comments_and_its_house_rule() {
    let scratch = Scratch::new();
    let rules = |card: &str, cost: &str, family: &str| {
        format!(
            "[cards.{card}] # new\ncount = 2 # or 3?\ngain = 5_000\n{cost}[players.6.cards.{card}]\ncount = 3\n\
             [families.{family}]\n[house.tip]\nwhen = \"deal\"\nonly = \"{family}\"\ngain = 1k\n"
        )
    };
    scratch.write("mine.toml", rules("raid", "cost = 1k\n", "rossi"));
    let server = serve(&scratch);
    let form = open(&server, "mine").with("0/name", &["Tony’s raid"]).with("0/cost", &["0"]);
    assert_eq!(save(&server, form.with("1/name", &["Corleone"])).status, 303);
    assert_eq!(scratch.read("mine.toml"), rules("tonys_raid", "", "corleone"));
}

#[test]
fn a_list_takes_amounts_as_the_form_writes_them() {
    let scratch = Scratch::new();
    let server = serve(&scratch);
    for typed in ["$0, $10,000, $20,000", "$0,$10,000,$20,000", "0,10k,20k", "0, 10,000, 20k"] {
        save(&server, open(&server, "standard").with("rules/setup.seat_bonus", &[typed]));
        assert!(scratch.read("my-rules.toml").contains("[0, 10_000, 20_000]"), "{typed}");
        std::fs::remove_file(scratch.path("my-rules.toml")).unwrap();
    }
}

#[test]
fn a_found_edition_and_a_file_that_was_spoilt_meanwhile_are_saved_only_as_copies() {
    let scratch = Scratch::new();
    scratch.ok("run --games 10 --out found");
    let server = serve(&scratch);
    for (name, now) in [("found/rules", "invest.goal = 8"), ("mine", "oops =")] {
        let file = format!("{name}.toml");
        scratch.write(&file, "invest.goal = 8");
        let form = || open(&server, name).with("rules/invest.price", &["50k"]);
        let (in_place, copy) = (form().with("name", &[name]), form().with("name", &["copy"]));
        scratch.write(&file, now);
        let refused = save(&server, in_place);
        assert!(refused.status == 400 && refused.body.contains("value=\"50k\""), "{name}");
        assert_eq!((save(&server, copy).status, scratch.read(&file)), (303, now.to_owned()));
        scratch.ok("rules check copy.toml").prints("invest.goal: 8").prints("invest.price: ");
        std::fs::remove_file(scratch.path("copy.toml")).unwrap();
    }
}

#[test]
fn items_and_values_for_one_player_count_are_added_and_removed() {
    let scratch = Scratch::new();
    let server = serve(&scratch);
    let commands =
        ["add/cards", "add/families", "add/house", "split/rules/invest.goal/6", "split/1/count/3"];
    let form = commands
        .iter()
        .fold(open(&server, "standard"), |form, command| press(&server, form, command));
    let form = form
        .with("name", &["Mine"])
        .with("1/name", &["Big Raid"])
        .with("1/count/3", &["1"])
        .with("2/name", &["Rossi"]);
    let form = form
        .with("3/name", &["tip"])
        .with("3/only", &["rossi"])
        .with("3/rounds", &["", "1", "2"])
        .with("rules/invest.goal/6", &["8"]);
    let shown = server.submit("preview", &form);
    assert!(shown.part("text/1", "p").contains("Choose a rival. That rival pays you $20,000"));
    assert!(
        shown
            .part("text/3", "p")
            .contains("whenever the Rossi family makes a stake with its first or second card")
    );
    assert!(!scratch.has("Mine.toml") && save(&server, form).status == 303);
    assert_eq!(
        scratch.read("Mine.toml"),
        "[cards.big_raid]\ncount = 2\naim = \"rival\"\ntake = 20_000\n\n\
         [house.tip]\nwhen = \"stake\"\nrounds = [1, 2]\nonly = \"rossi\"\ngain = 10_000\n\n[families.rossi]\n\n\
         [players.3.cards.big_raid]\ncount = 1\n\n[players.6.invest]\ngoal = 8\n"
    );

    let commands = ["drop/0", "drop/1", "drop/2", "join/rules/invest.goal/6"];
    let form =
        commands.iter().fold(open(&server, "Mine"), |form, command| press(&server, form, command));
    assert_eq!(save(&server, form).status, 303);
    scratch.ok("rules check Mine.toml").prints("with 0 values changed");
}

#[test]
fn a_mistake_stands_beside_its_field_in_the_forms_words_and_nothing_is_saved() {
    let scratch = Scratch::new();
    scratch.write("taken.toml", "# Mine.");
    let server = serve(&scratch);
    let form = press(&server, open(&server, "standard"), "add/cards");
    for (field, typed, words) in [
        ("rules/invest.price", "12.5", "“Price of a level” takes whole thousands"),
        ("rules/invest.refund", "200k", "is above “Price of a level”"),
        ("1/shield", "true", "a shield needs the aim own site"),
        ("1/name", "Bank", "Cards of each illegal business"),
        ("1/name", " ", "Give it a name"),
    ] {
        let refused = save(&server, form.clone().with(field, &[typed]));
        assert!(
            refused.status == 400 && refused.part(&format!("remark/{field}"), "p").contains(words),
            "{field}: {}",
            refused.part("status", "div")
        );
        assert!(Form::of(&refused.body).0.contains(&(field.to_owned(), typed.to_owned())));
    }
    for name in ["taken", "standard", "../out", ".hidden", ""] {
        assert_eq!(save(&server, form.clone().with("name", &[name])).status, 400, "{name}");
    }
    assert_eq!(
        (scratch.names(""), scratch.read("taken.toml")),
        (vec![".capone-web".into(), "taken.toml".into()], "# Mine.".into())
    );
}

#[test]
fn saving_keeps_comments_and_what_was_changed_elsewhere() {
    let scratch = Scratch::new();
    scratch.write("mine.toml", "# Why.\n[invest]\ngoal = 8 # Short.\nprice = $90,000\n");
    let server = serve(&scratch);
    let form = open(&server, "mine").with("rules/invest.goal", &["7"]);
    scratch.write("mine.toml", "# Why.\r\n[invest]\r\ngoal = 8 # Short.\r\nprice = $80,000 # New.\r\n[cards.gift]\r\ngain = 5k\r\n");
    assert_eq!(save(&server, form).status, 303);
    assert_eq!(
        scratch.read("mine.toml"),
        "# Why.\r\n[invest]\r\ngoal = 7 # Short.\r\nprice = $80,000 # New.\r\n[cards.gift]\r\ngain = 5k\r\n"
    );

    let form = open(&server, "mine").with("rules/invest.goal", &["6"]);
    scratch.write("mine.toml", "invest.goal = 12");
    let refused = save(&server, form);
    assert!(refused.part("remark/rules/invest.goal", "p").contains("has meanwhile been set to 12"));
    assert_eq!(scratch.read("mine.toml"), "invest.goal = 12");
    assert_eq!(save(&server, Form::of(&refused.body)).status, 303);
    assert_eq!(scratch.read("mine.toml"), "invest.goal = 6");
}

/// The quick look at the form with this value, once it rests on 2,000 games or more.
fn look(server: &Server, field: &str, typed: &str) -> String {
    look_at(server, &open(server, "standard").with(field, &[typed]))
}

fn look_at(server: &Server, form: &Form) -> String {
    let page = server.submit("preview", form);
    let (address, mut shown) =
        (attributes(&page.body, "<div id=\"glance\"", "data-poll").remove(0), String::new());
    eventually("the look has come far", || {
        shown = server.get(&address).body;
        attributes(&shown, "<table", "data-games")
            .pop()
            .is_some_and(|games| games.parse::<u64>().unwrap() >= 2_000)
    });
    shown
}

#[test]
fn the_quick_look_claims_only_what_the_games_show() {
    let scratch = Scratch::new();
    let server = serve(&scratch);
    let row = |shown: &str, label: &str| {
        shown.split_once(label).unwrap().1.split("</tr>").next().unwrap().to_owned()
    };
    let head_start = look(&server, "rules/setup.seat_level", "0, 3");
    assert!(
        row(&head_start, "Seat 2").contains("▲ higher")
            && row(&head_start, "Seat 4").contains("▼ lower")
    );
    let family = press(&server, open(&server, "standard"), "add/families");
    let rich = look_at(&server, &family.with("1/name", &["Rossi"]).with("1/cash", &["300k"]));
    assert!(row(&rich, "Rossi").contains("▲ higher"));
    // Hardly any game lasts that long.
    let idle = look(&server, "rules/setup.max_years", "49");
    assert!(idle.matches("<tr>").count() == 10 && !idle.contains(['▲', '▼']), "{idle}");
    let endless = look(&server, "rules/setup.max_years", "3");
    assert!(
        endless.contains("are unfinished")
            && !endless.contains("Seat 1")
            && !endless.contains(['▲', '▼'])
    );
    assert_eq!(scratch.names(""), [".capone-web"]);
}
