//! What the search reports, and when it stops.

use capone_bots::{Cancel, Registry, Worth};
use capone_engine::{Deal, Game, Phase};

use crate::arena::{Side, four_players};

#[test]
fn it_explains_every_searched_move_with_its_visits() {
    let rules = four_players();
    let (mut search, mut searched, mut forced) =
        (Side::new("mcts:iterations=200", &rules), Vec::new(), 0);
    for number in 0..2 {
        Side::new("random", &rules).each_decision(&rules, number, |game| {
            let (view, position) = (game.view(), game.position());
            let (mv, alternatives) = search.explain(&view, 1);
            if alternatives.is_empty() {
                forced += 1;
                return;
            }
            assert!(view.legal_moves().len() > 1);
            let (mut total, mut most, mut chosen) = (0, 0, 0);
            for alternative in &alternatives {
                let Worth::Searched { win_chance, visits } = alternative.worth else { panic!() };
                assert!((0.0..=1.0).contains(&win_chance) && visits > 0, "{alternative:?}");
                assert_eq!(view.check(alternative.mv), Ok(()));
                (total, most) = (total + visits, most.max(visits));
                chosen += visits * u32::from(alternative.mv == mv);
            }
            assert_eq!(chosen, most);
            match position.turns_left() {
                0 | 1 => assert_eq!(total as usize, alternatives.len()),
                _ => assert!((195..=200).contains(&total), "{total}"),
            }
            searched.push(position.phase());
        });
    }
    assert!(forced > 0);
    for phase in [Phase::Exchange, Phase::Play, Phase::Bail, Phase::Rehire, Phase::Invest] {
        assert!(searched.contains(&phase), "{phase}");
    }
}

#[test]
fn a_spec_means_revision_2_and_revision_1_is_refused_with_the_step_to_take() {
    let registry = Registry::default();
    for spec in ["mcts", "mcts:revision=2", "mcts:guide=learned"] {
        assert_eq!(registry.parse(spec).unwrap().params.whole("revision"), 2);
    }
    let refusal = |spec| registry.parse(spec).unwrap_err().to_string();
    assert_eq!(refusal("mcts:revision=3"), "`revision` takes only 2, not `3`");
    for spec in ["mcts:revision=1", "mcts:guide=learned,revision=1"] {
        let refusal = refusal(spec);
        assert!(refusal.contains("leave out `revision`") && refusal.contains("capone 0.2.0"));
    }
}

#[test]
fn a_search_that_would_take_minutes_stops_when_it_is_cancelled() {
    let rules = four_players();
    let game = Game::new(&rules, Deal::new(1, rules.players(), 0));
    let (mut search, cancel) = (Side::new("mcts:iterations=100M", &rules), Cancel::default());
    let ended = std::thread::scope(|scope| {
        scope.spawn(|| {
            std::thread::sleep(std::time::Duration::from_millis(50));
            cancel.cancel();
        });
        search.try_choosing(&game.view(), 1, &cancel, None)
    });
    assert!(ended.unwrap_err().is_cancelled());

    let registry = Registry::default();
    let params = registry.parse("mcts").unwrap().params;
    let prepared = registry.factory("mcts").unwrap().prepare(&params, &rules, &cancel);
    assert!(prepared.unwrap_err().is_cancelled());
}
