//! The random bot's promises.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use capone_engine::{Move, Phase, Target};

use crate::arena::{Side, four_players};

/// Fails unless `drawn` has `kinds` different values, each about equally often.
fn assert_uniform<T: Eq + Hash>(drawn: impl Iterator<Item = T>, kinds: usize) {
    let mut counts = HashMap::new();
    drawn.for_each(|one| *counts.entry(one).or_insert(0.0) += 1.0);
    assert_eq!(counts.len(), kinds);
    let even = counts.values().sum::<f64>() / kinds as f64;
    let chi_square: f64 = counts.values().map(|count| (count - even).powi(2) / even).sum();
    assert!(chi_square < kinds as f64 + 6.0 * (2.0 * kinds as f64).sqrt() + 6.0, "{chi_square}");
}

#[test]
fn it_is_uniform_over_cards_then_targets_then_stakes() {
    let rules = four_players();
    let (mut side, mut stakes_checked) = (Side::new("random", &rules), 0);
    Side::new("random", &rules).each_decision(&rules, 0, |game| {
        let (view, position) = (game.view(), game.position());
        if position.year() > 2 {
            return;
        }
        let moves: Vec<Move> = (0..20_000).map(|seed| side.choose(&view, seed)).collect();
        if position.phase() != Phase::Play {
            let buying = |mv: &Move| !matches!(mv, Move::Invest(..0));
            return assert_uniform(
                moves.iter(),
                view.legal_moves().into_iter().filter(buying).count(),
            );
        }
        for card in view.hand().distinct() {
            let uses = moves.iter().filter(|mv| mv.card() == Some(card));
            let copies = view.hand().iter().filter(|&it| it == card).count();
            let share = uses.clone().count() as f64 / moves.len() as f64;
            assert!((share - copies as f64 / view.hand().len() as f64).abs() < 0.02);
            let target = |mv: &Move| match *mv {
                Move::Stake { site, .. } => Target::Site(site),
                Move::Action { target, .. } => target,
                _ => Target::Implied,
            };
            assert_uniform(uses.clone().map(target), position.targets(card).len().max(1));
            if let Some(&Move::Stake { site, .. }) = uses.clone().next() {
                let (there, kinds) = (
                    uses.filter(|mv| target(mv) == Target::Site(site)),
                    position.stakes(site).iter().count(),
                );
                if there.clone().count() > 20 * kinds {
                    assert_uniform(there, kinds);
                    stakes_checked += 1;
                }
            }
        }
    });
    assert!(stakes_checked > 10);
}

#[test]
fn it_never_sells_and_discards_only_what_has_no_use() {
    let rules = four_players();
    let (mut side, mut discards) = (Side::new("random", &rules), 0);
    for number in 0..100 {
        Side::new("random", &rules).each_decision(&rules, number, |game| {
            match side.choose(&game.view(), number) {
                Move::Invest(steps) => assert!(steps >= 0),
                Move::Discard(card) => {
                    assert!(game.position().targets(card).is_empty());
                    discards += 1;
                }
                _ => {}
            }
        });
    }
    assert!(discards > 100);
}

#[test]
fn with_all_moves_it_reaches_every_legal_move() {
    let rules = four_players();
    let (mut side, mut phases) = (Side::new("random:all_moves=true", &rules), HashSet::new());
    for number in 0..3 {
        Side::new("random", &rules).each_decision(&rules, number, |game| {
            let mut missing: HashSet<Move> = game.view().legal_moves().into_iter().collect();
            let mut seeds = 0..5_000_000;
            while !missing.is_empty() {
                let seed = seeds.next().unwrap_or_else(|| panic!("never chose {missing:?}"));
                missing.remove(&side.choose(&game.view(), seed));
            }
            phases.insert(game.position().phase());
        });
    }
    assert_eq!(phases.len(), 5);
}
