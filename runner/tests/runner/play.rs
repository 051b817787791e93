//! `capone play`, with typed lines from a file.

use std::fs::File;

use crate::support::Scratch;
use capone::engine::Stream;
use serde_json::{Value as Json, json};

/// Only casinos in the deck, so that the menus do not depend on the shuffle.
const CASINOS: &str = "--players 3 --bot greedy --set setup.hand_size=2 --set legal.businesses=0 \
    --set illegal.closed=weapons_shop,bank,jeweller,print_shop,night_club,loan_office,pawnshop,bar,currency_exchange \
    --set illegal.cards_per_business=8 --set actions.distraction.cards=0 --set actions.fbi.cards=0 \
    --set actions.protection.cards=0 --set actions.takeover.cards=0 --set actions.offer.cards=0";

/// What the person reads, and the record, which replays. Its times are left out, since they differ from one run to the next.
fn play(flags: &str, typed: impl AsRef<[u8]>) -> (String, Json) {
    let scratch = Scratch::new();
    scratch.write("typed", typed);
    let mut command = scratch.command(&format!("play --out game {flags}"));
    let output = command.stdin(File::open(scratch.path("typed")).unwrap()).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    scratch.ok("replay game");
    let read = String::from_utf8(output.stdout).unwrap();
    let mut record = scratch.json("game/records.jsonl");
    record.as_object_mut().unwrap().remove("sitting").expect("it is timed");
    (crate::support::one_line(&read), record)
}

#[test]
fn a_stake_is_put_together_in_stages() {
    let (read, record) = play(CASINOS, "2\n1\n2\n2 8\n3\nq\n");
    let moves = &record["years"][0]["moves"];
    assert_eq!(moves[0]["give"], json!(["casino"]));
    let stake = json!({"seat": 1, "move": "stake", "card": "casino", "site": "casino_2",
        "members": ["mama", "novice"], "bodyguards": 3});
    assert_eq!(moves[3], stake);
    assert!(
        read.contains("You stake the Mama, the novice and 3 bodyguards ($95,000) on casino 2.")
    );
}

#[test]
fn the_changed_rules_are_sentences_and_a_move_shows_what_it_pays() {
    let house = "--set house.early_bird.when=stake --set house.early_bird.percent=50 \
                 --set house.fine.when=discard --set house.fine.cost=7k --set families.rossi.cash=5k";
    let (read, record) = play(&format!("{CASINOS} {house}"), "2\nr\n1\n2\n2 8\n3\nq\n");
    assert_eq!(read.matches("The Rossi family starts with an extra $5,000.").count(), 2);
    for expected in ["discard it, and pay $7,000", " at once", "$47,000"] {
        assert!(read.contains(expected), "`{expected}` in {read}");
    }
    assert!(!read.contains("early_bird") && !read.contains("setup."), "{read}");
    assert_eq!(record["families"].as_array().unwrap().len(), 3);
}

#[test]
fn a_typo_asks_again_and_says_why() {
    let typed = b"x\n\n3\n\xff\nok\n2\n0\n1\n1\n1 2\nb\n1\n2\n2, 8\n9\n-1\n3\nq\n";
    let (read, record) = play(CASINOS, typed);
    assert_eq!(record, play(CASINOS, "2\n1\n2\n2 8\n3\nq\n").1);
    for advice in ["from 1 to 2 with spaces", "type h", "Don shares a site with no", "from 0 to 8"]
    {
        assert!(read.contains(advice), "{advice}");
    }
}

#[test]
fn quitting_or_the_end_of_input_leaves_an_abandoned_record() {
    for typed in ["", "QUIT\n", "0\n1\n"] {
        let (read, record) = play("--bot greedy", typed);
        assert!(read.contains("You left the game"));
        assert_eq!((&record["abandoned"], &record["winners"]), (&json!(true), &json!([])));
    }
}

#[test]
fn a_whole_game_can_be_played_on_hints() {
    let flags = "--players 3 --seat 2 --bot random --bot greedy --set invest.goal=3";
    let (read, record) = play(flags, "h\nok\n".repeat(60));
    assert_eq!(record["bots"], json!(["random", "person", "greedy"]));
    assert!(record.get("abandoned").is_none() && read.contains("Hint: "));
    let winner = &record["winners"][0];
    assert!(read.contains(&if winner == 2 {
        "You win".into()
    } else {
        format!("Seat {winner} wins")
    }));
}

#[test]
fn any_typing_gets_through_a_game_and_shows_no_hidden_card() {
    let answers = ["0", "1", "1", "2", "2", "3", "4", "7", "1 3", "3 4 5", "-1", "b", "t", "?"];
    let others = "--set actions.reach=anywhere --set actions.fbi.cards=8 --set actions.protection.payers=one";
    let levers = "--set setup.turn_order=shifting --set cards.raid.count=8 --set cards.raid.aim=rival_site \
                  --set cards.raid.send=jail --set cards.raid.cost=1k";
    for (seed, rules) in [(1, ""), (2, others), (3, "--set bodyguards.count=0"), (4, levers)] {
        let mut stream = Stream::new(seed);
        let typed = (0..3000).map(|_| answers[stream.below(answers.len() as u32) as usize]);
        let flags = format!(
            "--seat 4 --seed {seed} --bot random:all_moves=true --set setup.max_years=4 {rules}"
        );
        let (read, record) = play(&flags, Vec::from_iter(typed).join("\n"));
        assert!(record.get("abandoned").is_none() && read.contains("discards a card face down"));
        for (verb, allowed) in [(" discards ", "a card face down"), (" gets ", "the ")] {
            assert!(read.split(verb).skip(1).all(|rest| rest.starts_with(allowed)), "{verb}");
        }
        let explained = "raid: Pay the bank $1,000. Choose a site that a rival holds. The members";
        assert_eq!(read.contains(explained), rules == levers);
        assert!(read.split(" exchanges ").skip(1).all(|rest| rest.starts_with(char::is_numeric)));
        assert_eq!(read.matches("The draw is").count(), read.matches("You exchange").count());
    }
}

#[test]
fn bad_input_is_refused_before_the_deal() {
    let scratch = Scratch::new();
    scratch.write("full/notes.txt", "mine");
    scratch.refuses("play --out full", &["nothing is ever overwritten"]);
    scratch.refuses("play --seat 5", &["1 to 4"]);
    scratch.refuses("play --seat 0", &["1 to 6"]);
    scratch.refuses("play --players 3-6", &["one player count"]);
    scratch.refuses("play --players 3 --bot random --bot greedy --bot mcts", &["do not fit"]);
    scratch.refuses("play --bot gredy", &["greedy"]);
    scratch.refuses("play --hint gredy", &["--hint", "greedy"]);
    scratch.refuses("play --set invest.goal=0", &["invest.goal"]);
}

#[test]
fn hints_come_from_the_bot_that_is_asked_for_and_no_rejected_move_looks_better() {
    let (flags, typed) = ("--players 3 --bot greedy --set invest.goal=5", "h\nok\n".repeat(60));
    let (read, record) = play(flags, &typed);
    assert_eq!(record, play(&format!("{flags} --hint mcts:guide=learned"), &typed).1);
    assert_ne!(record, play(&format!("{flags} --hint greedy"), &typed).1);

    let (searched, _) = play(&format!("{flags} --hint mcts:iterations=60"), &typed);
    assert!(searched.contains("or (not shown to be better in "));
    for hint in read.split("Hint: ").chain(searched.split("Hint: ")) {
        let estimates = hint.split("wins an estimated ").skip(1);
        let estimates: Vec<f64> =
            estimates.map(|it| it.split('%').next().unwrap().parse().unwrap()).collect();
        assert!(estimates.iter().all(|&other| other <= estimates[0]), "{hint}");
    }
}
