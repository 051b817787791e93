//! Staged actions and their observation, under random rules.

use std::mem::discriminant;

use capone_engine::staged::{ACTIONS, Draft, StagedAction, observe, observe_view};
use capone_engine::testing::{random_rules_with_levers, with_other_secrets};
use capone_engine::{Deal, Game, Move, Stream, View};

use crate::hashing::QuickSet;

/// Visits the first decisions of games under random rules, played by random actions.
fn each_decision(games: u64, mut visit: impl FnMut(&Game<'_>, &mut Stream)) {
    let mut stream = Stream::new(16);
    for number in 0..games {
        let rules = random_rules_with_levers(&mut stream);
        let mut game = Game::new(&rules, Deal::new(1, rules.players(), number));
        for _ in 0..150 {
            if game.ending().is_none() {
                visit(&game, &mut stream);
                game.play(random_move(&game.view(), &mut stream, |_| {})).unwrap();
            }
        }
    }
}

fn random_move(view: &View<'_>, stream: &mut Stream, mut visit: impl FnMut(&Draft)) -> Move {
    let mut draft = Draft::default();
    loop {
        visit(&draft);
        let allowed: Vec<_> = draft.mask(view).iter().collect();
        if let Some(mv) = draft.take(view, allowed[stream.below(allowed.len() as u32) as usize]) {
            return mv;
        }
    }
}

/// Follows every allowed action from `draft`, which `taken` has led to.
fn unfold(view: &View<'_>, draft: Draft, taken: &mut Vec<StagedAction>, moves: &mut Vec<Move>) {
    let mask = draft.mask(view);
    assert!(mask.iter().next().is_some(), "{taken:?} leads nowhere");
    for action in mask.iter() {
        let mut next = draft;
        taken.push(action);
        match next.take(view, action) {
            Some(mv) => {
                assert_eq!(Draft::actions_of(view, mv), *taken);
                moves.push(mv);
            }
            None => unfold(view, next, taken, moves),
        }
        taken.pop();
    }
}

#[test]
fn each_legal_move_is_exactly_one_sequence_of_actions() {
    let mut kinds = QuickSet::default();
    each_decision(120, |game, _| {
        let (view, mut reached) = (game.view(), Vec::new());
        unfold(&view, Draft::default(), &mut Vec::new(), &mut reached);
        // Giving up either of two equal cards is the same move.
        let first_copies = |mv| match mv {
            Move::Exchange(picks) => {
                Move::Exchange(view.hand().pick(view.hand().split(picks).0.iter()).unwrap())
            }
            _ => mv,
        };
        let legal: QuickSet<Move> = view.legal_moves().into_iter().map(first_copies).collect();
        assert_eq!(reached.len(), legal.len());
        kinds.extend(reached.iter().map(|&mv| match mv {
            Move::Action { target, .. } => (discriminant(&mv), Some(discriminant(&target))),
            _ => (discriminant(&mv), None),
        }));
        assert_eq!(reached.into_iter().collect::<QuickSet<_>>(), legal);
    });
    assert_eq!(kinds.len(), 7 + 4, "every kind of move and of target came up");
}

#[test]
fn the_list_of_actions_has_no_gap_and_no_name_twice() {
    let all: Vec<_> = (0..).map_while(StagedAction::from_index).collect();
    assert!(all.iter().map(|action| action.index()).eq(0..ACTIONS));
    assert_eq!(all.iter().map(ToString::to_string).collect::<QuickSet<_>>().len(), ACTIONS);
}

#[test]
fn an_observation_shows_each_action_taken_and_nothing_hidden() {
    each_decision(60, |game, stream| {
        let (other, seat) = (with_other_secrets(game, stream), game.view().seat());
        let mut before = None;
        random_move(&game.view(), stream, |draft| {
            let (mut seen, mut same) = (Vec::new(), Vec::new());
            observe(game, seat, draft, &mut seen);
            observe(&other, seat, draft, &mut same);
            assert!(seen.iter().all(|feature| (0.0..1e8).contains(feature)));
            assert_eq!(seen, same);
            assert_eq!(draft.mask(&game.view()), draft.mask(&other.view()));
            assert_ne!(before.replace(seen.clone()), Some(seen));
        });
    });
}

#[test]
fn a_view_alone_gives_the_same_observation_as_its_game() {
    each_decision(60, |game, stream| {
        random_move(&game.view(), stream, |draft| {
            let (mut of_game, mut of_view) = (Vec::new(), Vec::new());
            observe(game, game.view().seat(), draft, &mut of_game);
            observe_view(&game.view(), draft, &mut of_view);
            assert_eq!(of_game, of_view);
        });
    });
}
