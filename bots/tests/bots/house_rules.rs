//! The bots play to the house rules, and to heirs.

use capone_engine::{Event, Move, PlayerCount, Position, Rules};

use crate::arena::{Side, Watch, fair_shares, fair_shares_of, four_players, play};

const EARLY_BIRD: &str = "house.a.when=stake house.a.rounds=1 house.a.percent=120";

fn rules(players: PlayerCount, changes: &str) -> Rules {
    let changes = changes.split_whitespace().map(|it| it.split_once('=').unwrap());
    Rules::with(players, &Vec::from_iter(changes)).unwrap()
}

/// Of the cards for which `counts` says anything, the share for which it says yes.
fn share_of_cards(
    spec: &str,
    rules: &Rules,
    games: u64,
    counts: impl Fn(Move, &Position<'_>) -> Option<bool>,
) -> f64 {
    let (mut side, mut answers) = (Side::new(spec, rules), Vec::new());
    let mut watch = Watch(|event, position: &Position<'_>| match event {
        Event::Chose { mv, .. } if mv.card().is_some() => answers.extend(counts(mv, position)),
        _ => {}
    });
    (0..games).for_each(|number| _ = play(rules, number, side.players(), &mut watch));
    answers.iter().filter(|&&yes| yes).count() as f64 / answers.len() as f64
}

fn first_cards_staked(spec: &str, rules: &Rules, games: u64) -> f64 {
    share_of_cards(spec, rules, games, |mv, position| {
        (position.round() == 1).then_some(matches!(mv, Move::Stake { .. }))
    })
}

#[test]
fn a_large_bonus_for_the_first_card_ends_the_waiting() {
    for players in PlayerCount::ALL {
        let [without, with] =
            ["", EARLY_BIRD].map(|it| first_cards_staked("heuristic", &rules(players, it), 300));
        println!("{players} players: {without:.3} and {with:.3}");
        assert!(without < 0.2 && with > 0.6, "{players} players: {without} and {with}");
    }
    let search = first_cards_staked("mcts:iterations=40", &rules(PlayerCount::FOUR, EARLY_BIRD), 8);
    assert!(search > 0.5, "{search}");
}

#[test]
fn no_bot_outbids_at_a_price_that_it_cannot_earn_back() {
    let table = "setup.start_cash=5M invest.max_steps=2 end.after_years=2";
    let fine = format!("{table} house.a.when=outbid house.a.cost=2M");
    for (spec, games) in [("greedy", 60), ("heuristic", 60), ("mcts:iterations=40", 8)] {
        let [free, dear] = [table, &fine].map(|changes| {
            share_of_cards(spec, &rules(PlayerCount::FOUR, changes), games, |mv, position| {
                let Move::Stake { site, .. } = mv else { return None };
                Some(position.holding(site).owner().is_some_and(|it| it != position.to_move()))
            })
        });
        assert!(dear < free / 3.0, "{spec}: {free} and {dear}");
    }
}

/// The rivals are the same bot, prepared for the printed game.
#[test]
fn knowing_a_house_rule_wins_games() {
    for (changes, least) in [
        (EARLY_BIRD, 1.3),
        ("house.a.when=loss house.a.percent=200", 1.2),
        ("house.a.when=stake house.a.gain=30k", 1.05),
        ("house.a.when=round_end house.a.percent=50", 1.08),
    ] {
        let rules = rules(PlayerCount::FOUR, changes);
        let (hero, field) =
            (Side::new("heuristic", &rules), Side::new("heuristic", &four_players()));
        let ratio = fair_shares_of(hero, field, &rules, 8000, least);
        assert!(ratio > least, "{changes}: {ratio}");
    }
}

/// `greedy` stakes all that it can at once, which an early bonus makes a good plan.
#[test]
fn the_heuristic_keeps_up_with_rivals_who_rush_for_a_bonus() {
    for percent in [30, 60, 120] {
        let rules = rules(PlayerCount::FOUR, &format!("{EARLY_BIRD} house.a.percent={percent}"));
        let ratio = fair_shares("heuristic", "greedy", &rules, 4000, 1.15);
        assert!(ratio > 1.15, "{percent}%: {ratio}");
    }
}

#[test]
fn knowing_of_heirs_wins_games() {
    let unaware = Rules::standard(PlayerCount::SIX);
    let rules = rules(PlayerCount::SIX, "family.heirs=don,mama,right_hand,collector,lawyer");
    let (hero, field) = (Side::new("heuristic", &rules), Side::new("heuristic", &unaware));
    let ratio = fair_shares_of(hero, field, &rules, 24_000, 1.03);
    assert!(ratio > 1.03, "{ratio}");
}
