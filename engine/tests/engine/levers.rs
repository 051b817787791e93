//! A worked example for each lever of the order, the end, catching up and unequal families.

use capone_engine::record::Record;
use capone_engine::{
    Card, Deal, Game, Illegal, Move, Outcome, Phase, Rules, Seat, Settings, Stream, TieBreak,
};
use serde_json::json;

use crate::random::recorded;
use crate::script::{Script, members, players, rules, seat};

#[test]
fn alternating_goes_anticlockwise_in_even_years() {
    let mut game = Script::of(4, "setup.turn_order=alternating setup.hand_size=2", "");
    assert_eq!(game.order(Phase::Invest), [1, 2, 3, 4]);
    assert_eq!(game.order(Phase::Exchange), [2, 1, 4, 3]);
    assert_eq!(game.order(Phase::Play), [2, 1, 4, 3, 2, 1, 4, 3]);
    assert_eq!(game.order(Phase::Invest), [2, 1, 4, 3]);
    assert_eq!(game.order(Phase::Exchange), [3, 4, 1, 2]);
}

#[test]
fn the_others_follow_by_wealth_and_equals_clockwise() {
    // A level counts at its price, so seat 4 is the richest.
    let table = "setup.seat_bonus=5k,0,5k,0,0 setup.seat_level=0,0,0,1";
    for (rule, first_year, second_year) in [
        ("richest_first", [1, 4, 3, 2, 5], [2, 4, 3, 1, 5]),
        ("poorest_first", [1, 2, 5, 3, 4], [2, 5, 3, 1, 4]),
    ] {
        let mut game = Script::of(5, &format!("{table} setup.turn_order={rule}"), "");
        assert_eq!(game.order(Phase::Exchange), first_year, "{rule}");
        assert_eq!(game.end_year().order(Phase::Exchange), second_year, "{rule}");
    }
}

#[test]
fn the_order_is_fixed_before_its_bonus_and_holds_for_bail_and_rehiring() {
    let changes = "setup.turn_order=richest_first setup.seat_bonus=0,0,1k setup.order_bonus=0,0,9k";
    let mut game = Script::new(changes, "fbi offer / bar bank / bar bank fbi offer");
    assert_eq!(game.cash(), [100, 109, 101]);
    game.play(3, "bar bar_1 don 1").play(2, "bar bar_2 don 1").play(1, "fbi 3 don");
    game.play(3, "fbi 2 don").play(1, "offer bar_1").play(3, "offer bar_2");
    assert_eq!(game.order(Phase::Bail), [3, 2]);
    assert_eq!(game.order(Phase::Rehire), [3, 2]);
    assert_eq!(game.order(Phase::Invest), [1, 3, 2]);
}

#[test]
fn snake_and_shifting_change_only_the_rounds_of_cards() {
    for (rule, turns) in [
        ("snake", [2, 3, 1, 1, 3, 2, 2, 3, 1, 1, 3, 2]),
        ("shifting", [2, 3, 1, 3, 1, 2, 1, 2, 3, 2, 3, 1]),
    ] {
        let mut game = Script::new(&format!("setup.turn_order={rule} setup.hand_size=4"), "");
        let position = *game.end_year().position();
        assert!(position.turns().map(Seat::number).eq(turns), "{rule}");
        assert_eq!(position.last_to_play().number(), turns[11]);
        assert_eq!(game.order(Phase::Exchange), [2, 3, 1]);
        assert_eq!(game.order(Phase::Play), turns);
        assert_eq!(game.order(Phase::Invest), [2, 3, 1]);
    }
}

#[test]
fn the_limit_on_the_last_card_falls_on_whoever_plays_it() {
    let mut game = Script::new("setup.turn_order=snake setup.hand_size=2", "bar bar");
    assert_eq!(game.play(1, "bar bar_1 don").refused(1, "bar bar_2 mama"), Illegal::LastCard);
}

#[test]
fn the_order_bonus_is_paid_at_each_deal() {
    let mut game = Script::new("setup.order_bonus=0,5k,10k,99k", "");
    assert_eq!(game.cash(), [100, 105, 110]);
    assert_eq!(game.end_year().cash(), [110, 105, 115]);
}

fn by_lot(number: u64) -> Record {
    let rules = rules(4, "setup.start_player=random setup.max_years=3");
    recorded(&rules, Deal::new(1, rules.players(), number), &mut Stream::new(number), |_| {})
}

#[test]
fn the_lot_is_fair_and_changes_no_shuffle() {
    let (rotating, mut pairs) = (rules(4, "setup.max_years=3"), [[0; 4]; 4]);
    for number in 0..800 {
        let years = by_lot(number).years;
        let starts: Vec<Seat> = years.iter().map(|year| year.start.unwrap()).collect();
        assert!(years.iter().map(|year| year.moves[0].seat).eq(starts.iter().copied()));
        assert_eq!(starts[0], seat(1));
        pairs[starts[1].index()][starts[2].index()] += 1;
        let deal = Deal::new(1, rotating.players(), number);
        let others = recorded(&rotating, deal, &mut Stream::new(0), |_| {}).years;
        assert!(years.iter().zip(&others).all(|(a, b)| a.hands == b.hands && b.start.is_none()));
    }
    assert!(pairs.iter().flatten().all(|times| (25..=75).contains(times)), "{pairs:?}");
}

#[test]
fn a_record_must_say_who_won_each_lot() {
    let clean = by_lot(0);
    assert_eq!(clean.replay(&mut ()), Ok(()));
    let other = clean.years[1].start.map(|start| start.next(players(4)));
    for (year, start, reason) in [
        (1, None, "has `start` if"),
        (1, Some(seat(5)), "no seat 5"),
        (1, other, "it is the turn of"),
        (0, Some(seat(2)), "seat 1 must open"),
    ] {
        let mut record = clean.clone();
        record.years[year].start = start;
        let error = record.replay(&mut ()).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn a_search_draws_the_lot_itself() {
    for (rule, expected) in [("random", vec![1, 2, 3]), ("rotate", vec![2])] {
        let rules = rules(3, &format!("setup.start_player={rule}"));
        let mut state = *Game::new(&rules, Deal::new(1, rules.players(), 0)).state();
        while state.position().phase() != Phase::Deal {
            let mut first = None;
            let hand = state.hand(state.position().to_move());
            state.position().each_move(hand, |mv| first = first.or(Some(mv)));
            state.play(first.unwrap(), || Card::OFFER).unwrap();
        }
        let opener = |seed| {
            let mut next = state;
            next.draw_start_player(&mut Stream::new(seed));
            next.deal(|| Card::OFFER);
            next.position().to_move().number()
        };
        let openers: std::collections::BTreeSet<u8> = (0..30).map(opener).collect();
        assert_eq!(Vec::from_iter(openers), expected);
    }
}

fn ending(game: &mut Script) -> (Outcome, Vec<u8>, Option<TieBreak>) {
    let ending = game.end_year().game.ending().expect("the game is over");
    (ending.outcome, ending.winners.iter().map(u8::from).collect(), ending.decided_by)
}

#[test]
fn after_the_last_year_the_highest_level_wins() {
    let mut game = Script::new("end.after_years=2 setup.max_years=2 setup.seat_bonus=5M", "");
    assert_eq!(game.end_year().game.ending(), None);
    assert_eq!(ending(&mut game.clone()), (Outcome::Cash, vec![1], Some(TieBreak::Cash)));
    assert_eq!(ending(game.play(3, "invest 1")), (Outcome::Outright, vec![3], None));
    let mut early = Script::new("end.after_years=5 invest.goal=1", "");
    assert_eq!(ending(early.play(2, "invest 1")), (Outcome::Outright, vec![2], None));
}

#[test]
fn each_tie_break_picks_its_own_winner() {
    // Seat 2 has the most valuable family and seat 3 the largest. Seat 5 earns, and seat 1 has cash.
    let table = "end.after_years=1 setup.seat_bonus=500k setup.seat_bodyguards=0,0,0,1 \
        setup.seat_without=[[don,mama],[novice,lawyer],[don],[don,mama],[don,mama],[don,mama]]";
    for (tie_break, winner) in TieBreak::ALL.into_iter().zip([1, 2, 3, 4, 5, 1, 6]) {
        let mut game = Script::of(6, &format!("{table} end.tie_breaks={tie_break}"), "////bar");
        let outcome = if tie_break == TieBreak::Cash { Outcome::Cash } else { Outcome::Family };
        let expected = (outcome, vec![winner], Some(tie_break));
        assert_eq!(ending(game.play(5, "bar bar_1 novice")), expected);
    }
}

#[test]
fn tie_breaks_narrow_the_contenders_in_turn() {
    let table = "end.after_years=1 setup.seat_bonus=0,5k,5k";
    let decided = |list| ending(&mut Script::of(4, &format!("{table} end.tie_breaks={list}"), ""));
    assert_eq!(decided("[cash,last]"), (Outcome::Family, vec![3], Some(TieBreak::Last)));
    assert_eq!(decided("[last,cash]"), (Outcome::Family, vec![4], Some(TieBreak::Last)));
    assert_eq!(decided("[members,cash]"), (Outcome::Shared, vec![2, 3], None));
    assert_eq!(decided("[]"), (Outcome::Shared, vec![1, 2, 3, 4], None));
}

#[test]
fn max_steps_limits_buying_but_not_selling() {
    let mut game = Script::new("invest.max_steps=2 setup.start_cash=1M setup.seat_level=0,5", "");
    assert_eq!(game.refused(1, "invest 3"), Illegal::TooManyLevels(2));
    game.play(1, "invest 2").play(2, "invest -5");
    assert_eq!(game.game.view().legal_moves().last(), Some(&Move::Invest(2)));
}

#[test]
fn the_poorest_get_the_grant_and_the_richest_pay_the_tax() {
    let levers = "catch_up.grant=30k catch_up.tax=20k";
    let mut game = Script::of(4, levers, "bar / bar");
    assert_eq!(game.clone().until_phase(Phase::Invest).cash(), [100; 4], "all are equal");
    game.play(1, "bar bar_1 don").play(2, "bar bar_2 novice");
    assert_eq!(game.until_phase(Phase::Invest).cash(), [180, 120, 130, 130]);
    // Wealth counts levels, and the tax takes no more than the cash.
    let mut game = Script::new(&format!("{levers} setup.start_cash=5k setup.seat_level=1,1"), "");
    assert_eq!(game.until_phase(Phase::Invest).cash(), [0, 0, 35]);
}

#[test]
fn families_can_start_unequal() {
    let changes = "family.without=don setup.seat_without=[[],[novice]] setup.seat_bodyguards=0,0,7 \
                   setup.seat_level=2";
    let mut game = Script::new(changes, "legal_1 / bar");
    assert_eq!([1, 2, 3].map(|at| game.family(at).alive().len()), [7, 6, 7]);
    assert_eq!([1, 2, 3].map(|at| game.family(at).bodyguards()), [8, 8, 15]);
    assert_eq!(game.family(2).left_out(), members("don novice"));
    assert!(game.family(2).harbour().is_empty());
    assert_eq!(game.play(1, "legal_1").cash(), [110, 100, 100]);
    assert_eq!(game.refused(2, "bar bar_1 novice"), Illegal::NotAtHome);
}

#[test]
fn levers_that_make_no_game_are_refused_with_their_keys() {
    let seven = "don,mama,right_hand,collector,lawyer,accountant,secretary";
    for (changes, advice) in [
        (
            [("family.without", seven), ("setup.seat_without", "[[],[novice]]")],
            "seat 2 has no members",
        ),
        ([("setup.seat_level", "0,0,4"), ("invest.goal", "4")], "seat 3 starts at level 4"),
        ([("setup.seat_bodyguards", "6"), ("bodyguards.count", "10")], "seat 1 has 16 bodyguards"),
        ([("end.after_years", "9"), ("setup.max_years", "8")], "raise `setup.max_years` to 9"),
    ] {
        let error = Rules::with(players(3), &changes).unwrap_err();
        assert!(error.to_string().contains(advice), "{error}");
        let named = |name| error.keys().iter().any(|key| key.name == name);
        assert!(changes.iter().all(|&(name, _)| named(name)) && error.keys().len() == 2, "{error}");
    }
    let flat = Rules::with(players(3), &[("setup.seat_without", "don,mama")]).unwrap_err();
    assert!(flat.to_string().contains(r#"as [[], ["novice"]]"#), "{flat}");
    // Like `setup.seat_bonus`, a list may be written for a larger table.
    assert_eq!(rules(3, "setup.seat_level=0,0,0,20").start_level(seat(3)), 0);
}

#[test]
fn a_lever_is_stored_only_where_it_is_in_force() {
    let standard = Settings::standard(players(4));
    assert_eq!((standard.to_json().len(), standard.levers().count()), (53, 0));
    let set = rules(4, "catch_up.tax=5k catch_up.grant=0 setup.start_player=random");
    let in_force: Vec<_> = set.settings().levers().map(|(key, _)| key.name).collect();
    assert_eq!(in_force, ["setup.start_player", "catch_up.tax"]);
    let stored = set.settings().to_json();
    assert_eq!((stored.len(), &stored["catch_up.tax"]), (54, &json!(5000)));
    assert_eq!(Settings::from_json(players(4), &stored).as_ref(), Ok(set.settings()));
}

#[test]
fn levers_that_can_have_no_effect_get_a_warning() {
    let warnings = |changes| rules(4, changes).warnings().concat();
    assert!(warnings("invest.max_steps=1 setup.max_years=9").contains("no game can be won"));
    assert!(warnings("end.tie_breaks=last,cash").contains("`cash` is never tried"));
    for meant in [
        "",
        "invest.max_steps=1 setup.max_years=10",
        "invest.max_steps=1 setup.max_years=9 end.after_years=9",
        "end.tie_breaks=cash,last",
    ] {
        assert_eq!(warnings(meant), "", "{meant}");
    }
}
