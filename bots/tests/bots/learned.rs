//! The shipped network plays legally under any rules, reads them, and is strong.

use capone_bots::Worth;
use capone_engine::testing::random_rules_with_levers;
use capone_engine::{Event, Move, PlayerCount, Position, Rules, Stream};

use crate::arena::{STYLES, Side, Watch, fair_shares, four_players, play};

#[test]
fn it_moves_legally_under_random_rules_and_among_strangers() {
    let mut stream = Stream::new(5);
    for number in 0..150 {
        let rules = random_rules_with_levers(&mut stream);
        let searches = number % 10 == 0;
        let spec =
            if searches { "mcts:guide=learned,iterations=8" } else { "learned:temperature=3" };
        let (mut side, mut others) =
            (Side::new(spec, &rules), Side::new("random:all_moves=true", &rules));
        play(
            &rules,
            0,
            side.players().take(if searches { 1 } else { 2 }).chain(others.players()),
            &mut (),
        );
    }
}

#[test]
fn its_explanation_has_the_chosen_move_and_chances_that_add_up_to_at_most_one() {
    let (rules, mut totals) = (four_players(), Vec::new());
    let mut side = Side::new("learned", &rules);
    Side::new("heuristic", &rules).each_decision(&rules, 0, |game| {
        let (mv, alternatives) = side.explain(&game.view(), 1);
        assert_eq!(alternatives.iter().filter(|it| it.mv == mv).count(), 1);
        let chance = |alternative: &capone_bots::Alternative| {
            assert_eq!(game.view().check(alternative.mv), Ok(()));
            let Worth::Chance(chance) = alternative.worth else { panic!("no chance") };
            chance
        };
        totals.push(alternatives.iter().map(chance).sum::<f64>());
    });
    assert!(totals.iter().all(|&total| total < 1.001), "{totals:?}");
    assert!(totals.iter().sum::<f64>() > 0.9 * totals.len() as f64, "{totals:?}");
}

#[test]
fn at_temperature_zero_chance_has_no_part_in_its_moves() {
    let rules = four_players();
    let [mut cold, mut hot] =
        ["learned:temperature=0", "learned:temperature=5"].map(|it| Side::new(it, &rules));
    let (mut cold_differs, mut hot_differs) = (0, 0);
    Side::new("heuristic", &rules).each_decision(&rules, 0, |game| {
        cold_differs += u32::from(cold.choose(&game.view(), 1) != cold.choose(&game.view(), 2));
        hot_differs += u32::from(hot.choose(&game.view(), 1) != hot.choose(&game.view(), 2));
    });
    // Two options can have the very same features, and then the same score.
    assert!(cold_differs <= 5 && hot_differs > 25, "{cold_differs}, {hot_differs}");
}

/// Of the cards of one's own that it plays, the share that it uses and does not discard.
fn share_used(card: &[(&str, &str)]) -> f64 {
    let rules = Rules::with(PlayerCount::FOUR, card).unwrap();
    let (own, mut counts) = (rules.card_named("own").unwrap(), [0.0; 2]);
    let mut side = Side::new("learned", &rules);
    let mut watch = Watch(|event, _: &Position<'_>| match event {
        Event::Chose { mv: Move::Action { card, .. }, .. } if card == own => counts[0] += 1.0,
        Event::Chose { mv: Move::Discard(card), .. } if card == own => counts[1] += 1.0,
        _ => {}
    });
    (0..100).for_each(|number| _ = play(&rules, number, side.players(), &mut watch));
    counts[0] / (counts[0] + counts[1])
}

#[test]
fn it_values_a_card_that_it_never_met_by_its_effects_and_its_cost() {
    let gift = share_used(&[("cards.own.count", "4"), ("cards.own.gain", "55000")]);
    let swindle = share_used(&[
        ("cards.own.count", "4"),
        ("cards.own.gain", "2000"),
        ("cards.own.cost", "40000"),
    ]);
    assert!(gift > 0.9 && swindle < 0.1, "{gift}, {swindle}");
}

#[test]
fn it_beats_every_style_and_the_simple_bots_at_every_player_count() {
    for rules in PlayerCount::ALL.map(Rules::standard) {
        let players = rules.players();
        for style in STYLES {
            let shares =
                fair_shares("learned", &format!("heuristic:style={style}"), &rules, 1_500, 1.15);
            assert!(shares > 1.15, "{shares} among {style} with {players} players");
        }
        for field in ["greedy", "random"] {
            let shares = fair_shares("learned", field, &rules, 200, 1.7);
            assert!(shares > 1.7, "{shares} among {field} with {players} players");
        }
        let shares = fair_shares("heuristic", "learned", &rules, 400, 0.9);
        assert!(shares < 0.9, "heuristic has {shares} with {players} players");
    }
}
