//! Who wins, and who opens the next year.

use capone_engine::{Illegal, Move, Outcome, Phase};

use crate::script::Script;

fn ending(game: &mut Script) -> Option<(Outcome, Vec<u8>)> {
    let ending = game.end_year().game.ending()?;
    Some((ending.outcome, ending.winners.iter().map(u8::from).collect()))
}

fn openers(game: &mut Script) -> [u8; 4] {
    [(); 4].map(|()| {
        let opener = game.position().to_move().number();
        game.end_year();
        opener
    })
}

#[test]
fn the_only_family_at_the_goal_wins_however_poor() {
    let mut game = Script::new("invest.goal=1 setup.seat_bonus=5M", "");
    game.play(2, "invest 1");
    assert_eq!(game.game.ending(), None, "the round is finished first");
    assert_eq!(ending(&mut game), Some((Outcome::Outright, vec![2])));
    assert_eq!(game.game.view().legal_moves(), []);
    assert_eq!(game.game.play(Move::Invest(0)), Err(Illegal::WrongPhase(Phase::Over)));
}

#[test]
fn living_members_break_a_tie_in_cash() {
    // Seat 1 loses more members, and seat 2 more value.
    let mut game = Script::new("invest.goal=1", "bar / bar / offer offer");
    game.play(1, "bar bar_1 novice secretary").play(2, "bar bar_2 mama");
    game.play(3, "offer bar_1").play(3, "offer bar_2").play(1, "invest 1").play(2, "invest 1");
    assert_eq!(ending(&mut game), Some((Outcome::Family, vec![1])));
}

#[test]
fn cash_counts_before_members() {
    let mut game = Script::new("invest.goal=1 setup.seat_bonus=1000", "bar / offer");
    game.play(1, "bar bar_1 don").play(2, "offer bar_1").play(1, "invest 1").play(2, "invest 1");
    assert_eq!(ending(&mut game), Some((Outcome::Cash, vec![1])));
}

#[test]
fn prisoners_count_and_bodyguards_do_not() {
    let mut game = Script::new("invest.goal=1", "bar / fbi / offer");
    game.play(1, "bar bar_1 don 8").play(2, "fbi 1 don").play(3, "offer bar_1");
    game.play(1, "invest 1").play(3, "invest 1");
    assert_eq!(ending(&mut game), Some((Outcome::Shared, vec![1, 3])));
}

#[test]
fn nobody_wins_an_unfinished_game() {
    let mut game = Script::new("setup.max_years=2 invest.goal=1", "");
    assert_eq!(ending(&mut game), None);
    assert_eq!(ending(&mut game.clone()), Some((Outcome::Unfinished, vec![])));
    assert_eq!(ending(game.play(3, "invest 1")), Some((Outcome::Outright, vec![3])));
}

#[test]
fn the_start_player_follows_its_key() {
    for (rule, bonus, expected) in [
        ("rotate", "0,0,5000", [1, 2, 3, 4]),
        ("fixed", "0,0,5000", [1, 1, 1, 1]),
        ("leader", "0,0,5000", [1, 3, 3, 3]),
        ("trailer", "5000,5000,5000", [1, 4, 4, 4]),
        // Among equals, the first after last year's start player.
        ("leader", "5000,0,5000", [1, 3, 1, 3]),
        ("trailer", "0,5000,5000", [1, 4, 1, 4]),
        ("leader", "0", [1, 2, 3, 4]),
    ] {
        let changes = format!("setup.start_player={rule} setup.seat_bonus={bonus}");
        assert_eq!(openers(&mut Script::of(4, &changes, "")), expected, "{changes}");
    }
}

#[test]
fn the_leader_counts_levels_at_their_price() {
    let mut game = Script::new("setup.start_player=leader setup.seat_bonus=0,0,1000", "");
    assert_eq!(game.play(3, "invest 1").end_year().position().start_player().number(), 3);
}
