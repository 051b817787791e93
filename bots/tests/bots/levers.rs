//! The bots read the levers: they value new cards, and know the order, the end and the tie-breaks.

use capone_bots::Worth;
use capone_engine::{Card, Event, Move, Phase, PlayerCount, Position, Rules, Seat};

use crate::arena::{Side, Watch, fair_shares_of, play};

fn rules(changes: &str) -> Rules {
    let changes: Vec<_> =
        changes.split_whitespace().map(|it| it.split_once('=').unwrap()).collect();
    Rules::with(PlayerCount::FOUR, &changes).unwrap()
}

/// Of the times that the first card of one's own was dealt or drawn, the share in which it was used.
fn share_used(spec: &str, rules: &Rules, games: u64) -> f64 {
    let (mut side, mut held, mut used) = (Side::new(spec, rules), 0, 0);
    let mut watch = Watch(|event, _: &Position<'_>| match event {
        Event::Dealt { hand, .. } | Event::Exchanged { drew: hand, .. } => {
            held += hand.iter().filter(|&card| card == Card::OWN[0]).count();
        }
        Event::Chose { mv: Move::Action { card, .. }, .. } => {
            used += usize::from(card == Card::OWN[0])
        }
        _ => {}
    });
    (0..games).for_each(|number| _ = play(rules, number, side.players(), &mut watch));
    println!("{spec} used it {used} of {held} times under {rules:?}");
    assert!(held > 30);
    used as f64 / held as f64
}

#[test]
fn a_good_card_is_used_and_a_bad_one_is_not() {
    let good = rules("cards.it.count=4 cards.it.gain=60k");
    let bad = rules("cards.it.count=4 cards.it.gain=1k cards.it.cost=45k");
    for (spec, games) in [("greedy", 100), ("heuristic", 100), ("mcts:iterations=40", 8)] {
        assert!(share_used(spec, &good, games) > 0.7, "{spec}");
        assert!(share_used(spec, &bad, games) < 0.1, "{spec}");
    }
}

#[test]
fn each_effect_is_worth_a_small_cost_and_not_a_large_one() {
    for effect in [
        "aim=all_rivals take=20k",
        "aim=rival take_per_site=30k",
        "aim=richest_rival demote=1",
        "aim=rival_member send=harbour",
        "aim=rival_site send=jail",
        // A shield alone does not repay the early stake that it needs, as `own_cards` shows.
        "aim=own_site shield=true gain=60k",
        "aim=own_dead send=home",
        "aim=own_prisoner send=home",
    ] {
        let used = |cost: &str| {
            let fields = effect.split(' ').chain(["count=3", cost]);
            let card: String = fields.map(|field| format!("cards.it.{field} ")).collect();
            // The cash to pay either cost, and prisoners to free: nobody exchanges the FBI, and it
            // has a target even while the board is empty.
            let table = "setup.start_cash=5M invest.max_steps=2 setup.max_exchange=0 \
                         actions.fbi.cards=8 actions.reach=anywhere actions.fbi.bail_per_block=10M";
            share_used("heuristic", &rules(&(card + table)), 60)
        };
        let (cheap, dear) = (used("cost=1k"), used("cost=900k"));
        assert!(cheap > 0.15 && dear < 0.01, "{effect}: {cheap} and {dear}");
    }
}

#[test]
fn the_heuristic_rehires_in_the_last_year_only_if_bodyguards_break_the_tie() {
    let rehired = |tie_breaks: &str| {
        let rules = rules(&format!("end.after_years=2 end.tie_breaks={tie_breaks}"));
        let (mut side, mut by_year) = (Side::new("heuristic", &rules), [0u32; 2]);
        let mut watch = Watch(|event, position: &Position<'_>| {
            if let Event::Chose { mv: Move::Rehire(count), seat } = event {
                by_year[usize::from(position.year()) - 1] += u32::from(count);
                assert!(position.year() == 1 || keeps_its_levels(position, seat, count));
            }
        });
        (0..100).for_each(|number| _ = play(&rules, number, side.players(), &mut watch));
        by_year
    };
    let ([early, last], [_, for_the_tie]) =
        (rehired("cash,bodyguards"), rehired("bodyguards,cash"));
    assert!(early > 100 && last == 0 && for_the_tie > 100, "{early}, {last}, {for_the_tie}");
}

fn keeps_its_levels(position: &Position<'_>, seat: Seat, rehired: u8) -> bool {
    let (rules, family) = (position.rules(), position.family(seat));
    let levels =
        |cash: capone_engine::Money| cash.buys(rules.invest_price(), rules.goal() - family.level());
    levels(family.cash() - rules.rehire_price() * rehired) == levels(family.cash())
}

/// The rivals are the same bot, prepared for the printed tie-breaks.
#[test]
fn knowing_the_tie_break_wins_games() {
    for (tie_break, least) in [("bodyguards", 1.02), ("family", 1.02), ("members", 1.02)] {
        let table = "invest.max_steps=2 invest.goal=6";
        let (unaware, rules) =
            (rules(table), rules(&format!("{table} end.tie_breaks={tie_break}")));
        let (hero, field) = (Side::new("heuristic", &rules), Side::new("heuristic", &unaware));
        let ratio = fair_shares_of(hero, field, &rules, 12_000, least);
        println!("{tie_break}: {ratio:.3}");
        assert!(ratio > least, "{tie_break}: {ratio}");
    }
}

/// Whoever plays the year's last card cannot stake freely with it, so it stakes a turn sooner.
#[test]
fn the_heuristic_knows_who_plays_the_last_card() {
    for order in ["clockwise", "alternating", "snake", "shifting", "poorest_first"] {
        let rules = rules(&format!("setup.turn_order={order} setup.hand_size=4"));
        let (mut side, mut last_cards, mut stakes) =
            (Side::new("heuristic", &rules), [0.0; 2], [0.0; 2]);
        let mut watch = Watch(|event, position: &Position<'_>| {
            if let Event::Chose { seat, mv } = event
                && mv.card().is_some()
                && position.family(seat).cards() == 2
            {
                let closes = usize::from(position.turns().next_back() == Some(seat));
                last_cards[closes] += 1.0;
                if let Move::Stake { stake, .. } = mv {
                    stakes[closes] += f64::from(rules.stake_value(stake).thousands());
                }
            }
        });
        (0..100).for_each(|number| _ = play(&rules, number, side.players(), &mut watch));
        let [others, closer] = [0, 1].map(|at| stakes[at] / last_cards[at]);
        assert!(closer > 1.15 * others, "{order}: {closer} against {others}");
    }
}

#[test]
fn the_search_sees_that_a_level_which_it_misses_cannot_be_made_up() {
    let rules = rules("end.after_years=3 invest.max_steps=1");
    let (mut search, mut gains) = (Side::new("mcts:iterations=20", &rules), Vec::new());
    for number in 0..5 {
        Side::new("heuristic", &rules).each_decision(&rules, number, |game| {
            let position = game.position();
            if position.phase() == Phase::Invest
                && position.year() == 2
                && *position.investments().end() == 1
            {
                let (chosen, alternatives) = search.explain(&game.view(), 1);
                let chance = |steps| match alternatives
                    .iter()
                    .find(|it| it.mv == Move::Invest(steps))
                    .map(|it| it.worth)
                {
                    Some(Worth::Searched { win_chance, .. }) => win_chance,
                    _ => panic!("{steps} was not searched"),
                };
                assert_eq!(chosen, Move::Invest(1));
                gains.push(chance(1) - chance(0));
            }
        });
    }
    let mean = gains.iter().sum::<f64>() / gains.len() as f64;
    assert!(gains.len() > 5 && mean > 0.1, "{gains:?}");
}
