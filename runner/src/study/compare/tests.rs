//! Comparisons of bots whose true gap is known.

use std::sync::Arc;

use capone_engine::{PlayerCount, Stream};
use capone_reports::cell::Cell;
use capone_reports::measure::{Measure, Score, WIN};
use capone_reports::planted::results;
use capone_reports::tally::Tally;

use super::findings::{CompareFindings, DuelVerdict};

/// Runs the gate as `compare` does, on bots of which A wins `gap` more often than B's 30%.
/// Returns the verdict and the deals that it took.
fn run_gate(gap: f64, tolerance: f64, seed: u64) -> (DuelVerdict, u64) {
    let mut cells = ["a", "b"].map(|hero| Cell::alone(PlayerCount::THREE, hero, "field"));
    cells[1].baseline = Some(0);
    let names: Arc<[String]> = [Measure::HERO.to_string()].into();
    let (mut tallies, stream) = ([Tally::default(), Tally::default()], &mut Stream::new(seed));
    let mut look = 20;
    loop {
        let [a, b] = [0.3 + gap, 0.3].map(|rate| Score {
            x: WIN * (0..3).filter(|_| stream.unit() < rate).count() as i64,
            y: 3 * WIN,
        });
        tallies[0].add(&names, &[a], &[]);
        tallies[1].add(&names, &[b], &[a]);
        if tallies[0].deals == look {
            tallies.iter_mut().for_each(|tally| tally.lengths = [(3, 3 * look)].into());
            let verdict = CompareFindings::new(
                &results(&cells, &tallies),
                tolerance,
                Some(DuelVerdict::NotWorse),
            )
            .duels[0]
                .verdict;
            if verdict != DuelVerdict::Undecided || look > 3000 {
                return (verdict, look);
            }
            look = (look + look / 10).next_multiple_of(20);
        }
    }
}

#[test]
fn the_gate_rarely_passes_a_bot_that_is_worse_by_just_over_the_tolerance() {
    let passes = (0..400).filter(|&seed| run_gate(-0.051, 0.05, seed).0 == DuelVerdict::NotWorse);
    let passes = passes.count();
    println!("{passes} of 400 passed");
    assert!(passes <= 20, "{passes} in 400");
}

#[test]
fn the_gate_passes_equal_and_better_bots_and_stops_early_on_a_wide_gap() {
    for seed in 0..20 {
        let [better, equal, worse] = [0.2, 0.0, -0.25].map(|gap| run_gate(gap, 0.05, seed));
        assert_eq!([better.0, equal.0], [DuelVerdict::NotWorse; 2]);
        assert_eq!(worse.0, DuelVerdict::Worse);
        assert!(better.1 <= 120 && worse.1 <= 120, "{better:?} {worse:?}");
    }
}

/// The verdict and the games that `compare` suggests after 600 games in which only A wins `ahead` deals, and only B `behind`.
fn advice(ahead: u64, behind: u64) -> (DuelVerdict, Option<u64>) {
    let mut cells = ["a", "b"].map(|hero| Cell::alone(PlayerCount::THREE, hero, "field"));
    cells[1].baseline = Some(0);
    let names: Arc<[String]> = [Measure::HERO.to_string()].into();
    let mut tallies = [Tally::default(), Tally::default()];
    for deal in 0..200 {
        let [a, b] = [deal < ahead, (ahead..ahead + behind).contains(&deal)]
            .map(|has_won| Score { x: WIN * i64::from(has_won), y: 3 * WIN });
        tallies[0].add(&names, &[a], &[]);
        tallies[1].add(&names, &[b], &[a]);
    }
    tallies.iter_mut().for_each(|tally| tally.lengths = [(3, 600)].into());
    let cells = results(&cells, &tallies);
    let duel = CompareFindings::new(&cells, 0.01, None).duels[0];
    (duel.verdict, duel.games_to_decide(0.01))
}

#[test]
fn an_undecided_comparison_suggests_games_by_its_gap_and_at_most_ten_times_its_own() {
    assert_eq!(advice(80, 80), (DuelVerdict::Undecided, Some(6000)));
    assert!(matches!(advice(98, 62), (DuelVerdict::Undecided, Some(2901..=3000))));
    assert_eq!(advice(150, 10).0, DuelVerdict::ABetter);
}
