//! A move depends on the view and the seat's stream, and on nothing else.

use std::collections::BTreeSet;

use capone_engine::testing::with_other_secrets;
use capone_engine::{Event, Move, Phase, PlayerCount, Position, Rules, Stream, Target};

use crate::arena::{
    BUILT_IN, HOUSE_LEVERS, LEVERS, OTHER_OPTIONS, Side, Watch, four_players, play,
};

#[test]
fn what_a_seat_cannot_see_changes_no_move_in_any_phase() {
    let other = Rules::with(PlayerCount::THREE, OTHER_OPTIONS).unwrap();
    let (mut stream, mut phases, mut redealt) = (Stream::new(1), BTreeSet::new(), 0);
    let [levers, house] =
        [LEVERS, HOUSE_LEVERS].map(|it| Rules::with(PlayerCount::THREE, it).unwrap());
    for rules in [four_players(), other, levers, house] {
        // A bot may remember, so one copy is shown only the games and another only their twins.
        let mut sides = BUILT_IN.map(|spec| [(); 2].map(|()| Side::new(spec, &rules)));
        for number in 0..3 {
            Side::new("heuristic", &rules).each_decision(&rules, number, |game| {
                let (twin, seed) = (with_other_secrets(game, &mut stream), stream.bits());
                let rival = game.view().seat().next(rules.players());
                redealt += u32::from(game.state().hand(rival) != twin.state().hand(rival));
                phases.insert(game.position().phase());
                for [side, copy] in &mut sides {
                    assert_eq!(side.explain(&game.view(), seed), copy.explain(&twin.view(), seed));
                }
            });
        }
    }
    let all = [Phase::Exchange, Phase::Play, Phase::Bail, Phase::Rehire, Phase::Invest];
    assert_eq!(phases, BTreeSet::from(all));
    assert!(redealt > 200);
}

#[test]
fn wanting_explanations_changes_no_move() {
    let rules = four_players();
    let mut sides = BUILT_IN.map(|spec| Side::new(spec, &rules));
    Side::new("random", &rules).each_decision(&rules, 0, |game| {
        for side in &mut sides {
            assert_eq!(side.choose(&game.view(), 5), side.explain(&game.view(), 5).0);
        }
    });
}

#[test]
fn earlier_games_change_no_move() {
    let rules = four_players();
    for spec in BUILT_IN.into_iter().chain(["heuristic:style=vengeful"]) {
        let mut seasoned = Side::new(spec, &rules);
        (0..3).for_each(|number| _ = seasoned.events(&rules, number));
        assert_eq!(seasoned.events(&rules, 7), Side::new(spec, &rules).events(&rules, 7), "{spec}");
    }
}

#[test]
fn a_change_of_bots_changes_no_shuffle() {
    let rules = four_players();
    let mut sides = BUILT_IN.map(|spec| Side::new(spec, &rules));
    for number in 0..3 {
        let games = sides.each_mut().map(|side| side.events(&rules, number));
        // Every game lasts two years at least.
        let dealt = |events: &[Event]| {
            let dealt = events.iter().filter(|event| matches!(event, Event::Dealt { .. }));
            dealt.take(8).copied().collect::<Vec<_>>()
        };
        for game in &games[1..] {
            assert_ne!(game, &games[0]);
            assert_eq!((dealt(game).len(), dealt(game)), (8, dealt(&games[0])));
        }
    }
}

/// All rivals are alike before the first card of a game, so each must be hit equally often.
#[test]
fn no_bot_picks_its_victim_by_seat_number() {
    let changes = [
        ("setup.hand_size", "1"),
        ("setup.max_exchange", "0"),
        ("setup.max_years", "1"),
        ("actions.reach", "anywhere"),
        ("actions.distraction.cards", "8"),
        ("actions.fbi.cards", "8"),
        ("illegal.cards_per_business", "1"),
        ("legal.businesses", "0"),
    ];
    let rules = Rules::with(PlayerCount::SIX, &changes).unwrap();
    for spec in ["random", "greedy", "heuristic", "mcts:iterations=1"] {
        let (mut side, mut hits) = (Side::new(spec, &rules), [0.0; 6]);
        let mut watch = Watch(|event, position: &Position<'_>| {
            if let Event::Chose {
                mv: Move::Action { target: Target::Member(victim, _), .. }, ..
            } = event
                && position.turns_left() == rules.turns_a_year()
            {
                hits[victim.index()] += 1.0;
            }
        });
        (0..4000).for_each(|number| _ = play(&rules, number, side.players(), &mut watch));
        let even = hits.iter().sum::<f64>() / 5.0;
        assert!(even > 300.0, "{spec}");
        assert!(
            hits[1..].iter().all(|it| (it - even).abs() < 4.0 * even.sqrt()),
            "{spec}: {hits:?}"
        );
    }
}

#[test]
fn the_heuristic_goes_after_a_leader_by_degrees() {
    let share_of_hits = |bonus: &str| {
        let rules = [("setup.seat_bonus", bonus), ("setup.max_years", "1")];
        let rules = Rules::with(PlayerCount::FOUR, &rules).unwrap();
        let (mut side, mut hits) = (Side::new("heuristic", &rules), [0.0; 4]);
        let mut watch = Watch(|event, _: &Position<'_>| {
            if let Event::Hit { victim, .. } = event {
                hits[victim.index()] += 1.0;
            }
        });
        (0..4000).for_each(|number| _ = play(&rules, number, side.players(), &mut watch));
        hits[1] / hits.iter().sum::<f64>()
    };
    let [level, trivial, clear] = ["[]", "[0, 5000]", "[0, 200000]"].map(share_of_hits);
    assert!((trivial - level).abs() < 0.01, "{level} to {trivial}");
    assert!(clear > level + 0.03, "{level} to {clear}");
}
