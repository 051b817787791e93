//! The kit to print, from the command line and in the browser.

use super::serve;
use crate::support::Scratch;

const RULES: &str = r#"
setup.start_cash = "90k"
[cards.gift]
count = 2
gain = "10k"
[players.6.cards.gift]
count = 3
[families.rossi]
cash = "30k"
bodyguards = 2
without = ["novice"]
[house.tip]
when = "deal"
only = "rossi"
gain = "5k"
"#;

#[test]
fn the_kit_has_the_changes_each_copy_of_a_card_and_each_familys_totals() {
    let scratch = Scratch::new();
    scratch.write("mine.toml", RULES);
    scratch.ok("rules print mine.toml").prints("Wrote kit.html");
    let kit = scratch.read("kit.html");
    assert!(kit.contains("<li>Each family starts with $90,000 (it was $100,000).</li>"));
    assert_eq!(
        [">Take $10,000 from the bank.<", "<small>With 6 players</small>"]
            .map(|it| kit.matches(it).count()),
        [3, 1]
    );
    let sheet =
        kit.split_once("<h2>The Rossi family").unwrap().1.split_once("</section>").unwrap().0;
    assert!(
        [">$120,000<", ">10<", "pays the Rossi family $5,000", "Secretary"]
            .iter()
            .all(|it| sheet.contains(it))
            && !sheet.contains("Novice")
    );
    assert!(kit.starts_with(&serve(&scratch).get("kit?rules=mine").body));
}

#[test]
fn the_kit_has_the_copies_of_a_printed_card_that_the_box_lacks() {
    let scratch = Scratch::new();
    scratch.write("mine.toml", "actions.fbi.cards = 4");
    scratch.ok("rules print mine.toml");
    assert_eq!(scratch.read("kit.html").matches("<h3>FBI</h3>").count(), 3);
}

#[test]
fn playtests_reads_the_form_when_it_is_typed_up() {
    let scratch = Scratch::new();
    scratch.write("mine.toml", RULES);
    scratch.ok("rules print mine.toml --out mine.html");
    let kit = scratch.read("mine.html");
    let mut rows = kit.split_once("Playtest form").unwrap().1.split("<tr>").skip(1);
    let mut cells = |tag: &str| {
        let row = rows.next().unwrap();
        Vec::from_iter(
            row.split(&format!("<{tag}>"))
                .skip(1)
                .map(|it| it.split('<').next().unwrap().to_owned()),
        )
    };
    let (header, mut row) = (cells("th"), cells("td"));
    let mut written = ["4", "1+3", "3", "80", "4", "close"].into_iter();
    row.iter_mut()
        .filter(|it| it.is_empty())
        .for_each(|cell| *cell = written.next().unwrap().to_owned());
    scratch.write("form.csv", format!("{}\n{}\n", header.join(","), row.join(",")));
    let ended = scratch.ok("playtests form.csv --bot greedy --games 200 --out read");
    assert!(ended.stderr.is_empty(), "{}", ended.stderr);
    assert_eq!(scratch.verdict("read")["fun"]["mine"], 4.0);
    let figures =
        Vec::from_iter(scratch.rows("read/playtests.csv").iter().map(|it| it.number("observed")));
    assert_eq!(figures[..6], [0.5, 0.0, 0.5, 0.0, 3.0, 80.0]);
}

#[test]
fn a_kit_replaces_only_an_unedited_one() {
    let scratch = Scratch::new();
    scratch.write("mine.toml", RULES);
    scratch.write("wrong.toml", "invest.refund = 200k");
    scratch.refuses("rules print wrong.toml", &["wrong.toml:1"]);
    scratch
        .refuses("rules print mine.toml --out mine.toml", &["--out mine.toml", "not overwritten"]);
    (0..2).for_each(|_| drop(scratch.ok("rules print mine.toml")));
    scratch.write("kit.html", scratch.read("kit.html").replace("Gift", "Present"));
    scratch.refuses("rules print mine.toml", &["has been edited"]);
}
