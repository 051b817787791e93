//! A change is praised only as far as the games show, and against the printed game.

use super::finding;
use crate::support::Scratch;

/// The list in one section of a brief.
fn rules_in(brief: &str, section: &str) -> Vec<String> {
    let Some((_, rest)) = brief.split_once(&format!("<section id=\"{section}\">")) else {
        return Vec::new();
    };
    let items = rest.split("</section>").next().unwrap().split("<li>").skip(1);
    items.map(|item| item.split("</li>").next().unwrap().to_owned()).collect()
}

/// Seven changes, and one value that the simulator only assumes.
const DRAFT: &str = "setup.start_cash = 150_000\nsetup.max_exchange = 3\ninvest.goal = 9\n\
    illegal.takeover_margin = 10_000\nactions.offer.cards = 1\nactions.fbi.sentence = 2\n\
    [cards.tip]\ncount = 2\ngain = 20_000\n[cards.bribe]\ncount = 1\ngain = 30_000\n";

#[test]
fn a_change_that_helps_some_players_and_hurts_others_is_said_to() {
    let scratch = Scratch::new();
    let styles = "--bot heuristic:style=balanced --bot heuristic:style=cautious";
    let found = scratch.report(&format!(
        "sweep --players 5 {styles} --vary setup.start_player=leader --games 60k --out run"
    ));
    assert!(finding(&found, "fairer everywhere").contains("with 5 players among cautious players"));
    scratch.ok("report --brief run").prints(
        "makes the game fairer with 5 players, but not among every kind of player. Games with 3, 4 \
         and 6 players were never tried.",
    );
    assert!(scratch.read("run/brief.html").contains("with 5 players among cautious players"));
}

#[test]
fn a_player_count_that_a_change_makes_less_fair_is_named() {
    let scratch = Scratch::new();
    scratch.write(
        "mixed.toml",
        "players.5.setup.start_player = \"leader\"\nplayers.3.setup.seat_bonus = [0, 10_000]\n",
    );
    scratch.ok("sweep --players 3,5 --bot heuristic --variant mixed.toml --games 20k --out run");
    scratch.ok("report --brief run").prints("fairer with 5 players, but not with 3 players.");
}

#[test]
fn the_brief_of_a_search_has_the_whole_edition_against_the_printed_game() {
    let scratch = Scratch::new();
    scratch.write("mine.toml", DRAFT);
    let search = "rebalance --printable --learn 0 --rules mine.toml --players 5 --bot heuristic --max-changes 1";
    let found = scratch.report(&format!(
        "{search} --vary setup.start_player=leader --search-games 3000 --games 12k --out run"
    ));
    assert!(
        found["headline"]
            .as_str()
            .unwrap()
            .contains("Games with 3, 4 and 6 players were never tried.")
    );
    assert_eq!(found["verdict"]["outcome"], "fairer");
    scratch.ok("report --brief run");
    let brief = scratch.read("run/brief.html");
    let changes = rules_in(&brief, "change");
    assert_eq!((changes.len(), rules_in(&brief, "draft").len()), (8, 0), "{changes:?}");
    assert!(["“Tip”", "“Bribe”"].iter().all(|card| changes.concat().contains(card)));
    assert!(brief.contains("The printed game falls short"));

    // The figure for "before" is the printed game's, with the value that the designer supplied.
    scratch.ok("balance --players 5 --bot heuristic --set actions.fbi.sentence=2 --games 3000 --out printed");
    let deviation = |file: &str, variant: &str| {
        let rows = scratch.rows(file);
        rows.iter().find(|row| row.text("variant") == variant).unwrap().number("deviation").abs()
    };
    let before = deviation("run/balance.csv", "printed");
    assert!((before - deviation("printed/balance.csv", "base")).abs() < 0.03);
    assert!(brief.contains(&format!("the least fair seat is {:.1} wins", 100.0 * before)));
}

#[test]
fn a_brief_never_offers_an_edition_that_its_search_does_not_recommend() {
    let scratch = Scratch::new();
    scratch.write("mine.toml", DRAFT);
    let search = "rebalance --printable --learn 0 --players 5 --bot heuristic --max-changes 1 \
                  --vary setup.start_player=leader --search-games 3000 --games 60";
    let brief = |flags: &str, out: &str| {
        let verdict = &scratch.report(&format!("{search} {flags} --out {out}"))["verdict"];
        assert_eq!(
            (&verdict["outcome"], &verdict["recommended"]),
            (&"unproven".into(), &false.into())
        );
        scratch.ok(&format!("report --brief {out}"));
        scratch.read(&format!("{out}/brief.html"))
    };
    let of_printed_rules = brief("", "printed");
    assert!(of_printed_rules.contains("<h1>A change of rules on trial</h1>"));
    assert!(of_printed_rules.contains("<h2>The change that was tried</h2>"));
    // From a draft, the brief is about the draft's own seven changes, without the search's.
    assert_eq!(rules_in(&brief("--rules mine.toml", "draft"), "change").len(), 7);
}

#[test]
fn a_brief_owns_that_a_style_which_the_search_did_not_use_fares_worse() {
    let scratch = Scratch::new();
    let summary = scratch.output(
        "rebalance --players 5 --bot heuristic --vary setup.start_player=leader \
         --search-games 2000 --games 12k --out run",
    );
    let exception = "but not among every kind of player.";
    assert!(summary.starts_with("Recommended") && summary.contains(exception), "{summary}");
    scratch.ok("report --brief run").prints(exception);
    assert!(scratch.read("run/brief.html").contains("with 5 players among cautious players"));
}

#[test]
fn any_other_brief_of_a_draft_calls_it_one_and_lists_all_its_rules() {
    let scratch = Scratch::new();
    scratch.write("mine.toml", DRAFT);
    scratch.ok("balance --rules mine.toml --players 5 --bot heuristic --games 2000 --out run");
    scratch.ok("report --brief run");
    let brief = scratch.read("run/brief.html");
    assert_eq!(rules_in(&brief, "draft").len(), 7);
    assert!(brief.contains("draft falls short"));
    // Of all that, only the sentence for the FBI card replaces a guess.
    let supplied = brief.split_once("They replace some guesses. ").unwrap().1.split("</li>").next();
    assert_eq!(supplied, Some("A prisoner starts in block 2 (it was 3)."));
}

#[test]
fn of_variants_that_are_no_contest_a_brief_takes_the_one_that_ends_most_often() {
    let scratch = Scratch::new();
    scratch
        .ok("sweep --players 4 --bot heuristic --vary setup.max_years=2,4 --games 200 --out run");
    scratch.ok("report --brief run").prints("many games never end");
    assert_eq!(scratch.verdict("run")["fairest"], "setup.max_years=4");
    let change = rules_in(&scratch.read("run/brief.html"), "change");
    assert!(change.len() == 1 && change[0].contains("4 years"), "{change:?}");
}

#[test]
fn a_search_from_a_draft_that_is_no_contest_says_so_and_owns_that_the_printed_game_is_fairer() {
    let scratch = Scratch::new();
    let draft = "--set end.after_years=1 --set end.tie_breaks=[] --set invest.price=900k";
    let text = scratch.output(&format!(
        "rebalance --printable --learn 0 --players 4 --bot learned {draft} --vary end.tie_breaks=[cash] \
         --search-games 100 --games 1200 --out run"
    ));
    assert!(text.contains("But the printed game is fairer"), "{text}");
    assert_eq!(scratch.verdict("run")["outcome"], "now_a_contest");
    // The row of 4 players has no figure at all for the draft.
    assert_eq!(text.matches("no contest →").count(), 4, "{text}");
}

#[test]
fn no_place_in_the_order_is_called_the_best_where_most_games_never_end() {
    let found = Scratch::new()
        .report("diagnose --players 4 --bot heuristic --set setup.max_years=3 --games 400");
    finding(&found, "With 4 players too few games have a winner and a loser to tell.");
}
