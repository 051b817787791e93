//! The tests of a playtest sheet, on sheets that are drawn from a known way of playing.

use std::sync::Arc;

use capone_engine::{PlayerCount, Seat, Stream};
use capone_reports::analysis::CellResult;
use capone_reports::cell::Cell;
use capone_reports::length::Pace;
use capone_reports::measure::{Measure, Score, WIN, metrics};
use capone_reports::tally::Tally;

use super::check::{Subject, Verdict};
use super::fit::Fit;
use super::power::games_for_a_seat;
use super::timing::Timing;
use crate::input::sheet::Playtest;

const FOUR: PlayerCount = PlayerCount::FOUR;
const TURNS_A_YEAR: i64 = 20;

/// A way of playing with four players: the chances of each seat, and of 1, 2, 3, … years.
#[derive(Clone, Copy)]
struct Truth {
    seats: [f64; 4],
    years: [f64; 8],
}

const USUAL: Truth = Truth {
    seats: [0.27, 0.2, 0.22, 0.31],
    years: [0.0, 0.01, 0.42, 0.41, 0.11, 0.03, 0.015, 0.005],
};
const A_YEAR_LONGER: Truth =
    Truth { years: [0.0, 0.0, 0.01, 0.42, 0.41, 0.11, 0.03, 0.02], ..USUAL };

fn draw(chances: &[f64], stream: &mut Stream) -> usize {
    let mut left = stream.unit();
    let is_drawn = |chance: &f64| {
        left -= chance;
        left < 0.0
    };
    chances.iter().position(is_drawn).unwrap_or(chances.len() - 1)
}

impl Truth {
    /// One game, at a pace that is 50 seconds on average and skewed towards slow evenings.
    fn game(&self, stream: &mut Stream) -> Playtest {
        let years = draw(&self.years, stream) + 1;
        let pace = 35.0 + 60.0 * stream.unit() * stream.unit();
        Playtest {
            winners: vec![Seat::ALL[draw(&self.seats, stream)]],
            years: Some(years as u8),
            seconds: Some((pace * years as f64 * TURNS_A_YEAR as f64) as u32),
            ..Playtest::of(FOUR)
        }
    }

    fn sheet(&self, games: u64, stream: &mut Stream) -> Vec<Playtest> {
        (0..games).map(|_| self.game(stream)).collect()
    }

    /// The tally of so many simulated games.
    fn tally(&self, games: u64, stream: &mut Stream) -> Tally {
        let lengths = [&metrics::YEARS, &metrics::TURNS].map(Measure::Metric);
        let measures = lengths.into_iter().chain(FOUR.seats().map(Measure::SeatShare));
        let names: Arc<[String]> = measures.map(|measure| measure.to_string()).collect();
        let mut tally = Tally::default();
        for game in self.sheet(games, stream) {
            let years = game.years.unwrap();
            let lengths = [1, TURNS_A_YEAR].map(|each| Score { x: i64::from(years) * each, y: 1 });
            let win = |seat| Score { x: WIN * i64::from(game.winners[0] == seat), y: WIN };
            tally.add(
                &names,
                &Vec::from_iter(lengths.into_iter().chain(FOUR.seats().map(win))),
                &[],
            );
            *tally.lengths.entry(years).or_default() += 1;
        }
        tally
    }
}

/// Asks a question about a sheet's fits to bots `a` and `b`, or to `a` alone.
fn ask<T>(sheet: &[Playtest], tallies: &[Tally], question: impl Fn(&[Fit<'_>]) -> T) -> T {
    let cells = ["a", "b"].map(|label| Cell::lineup(FOUR, &[label]));
    question(&Fit::ranked(sheet, &CellResult::all(&cells, tallies, &(0..0)), Pace::default()))
}

/// The share of seeded sheets for which something holds. It is printed for the documentation.
fn share(what: &str, sheets: u64, mut holds: impl FnMut(&mut Stream) -> bool) -> f64 {
    let share = (1..=sheets).filter(|&seed| holds(&mut Stream::new(seed))).count() as f64;
    println!("{what}: {:.1}%", share / sheets as f64 * 100.0);
    share / sheets as f64
}

fn differs(fits: &[Fit<'_>]) -> bool {
    fits[0].verdict() == Some(Verdict::Differs)
}

#[test]
fn a_table_that_plays_as_the_bot_seldom_differs() {
    let tallies = [USUAL.tally(20_000, &mut Stream::new(0))];
    for games in [1, 3, 12, 100] {
        let alarms = share(&format!("false alarms with {games} games"), 2000, |stream| {
            ask(&USUAL.sheet(games, stream), &tallies, differs)
        });
        assert!(alarms <= 0.055 && (games < 12 || alarms >= 0.01), "{games} games: {alarms}");
    }
}

#[test]
fn a_short_simulation_raises_no_more_false_alarms() {
    let alarms = share("false alarms with 400 games against 200", 1000, |stream| {
        ask(&USUAL.sheet(400, stream), &[USUAL.tally(200, stream)], differs)
    });
    assert!(alarms <= 0.065, "{alarms}");
    let stream = &mut Stream::new(0);
    let (sheet, tallies) = (A_YEAR_LONGER.sheet(50, stream), [USUAL.tally(20, stream)]);
    assert_eq!(ask(&sheet, &tallies, |fits| fits[0].verdict()), Some(Verdict::Undecided));
}

#[test]
fn a_dozen_games_show_a_year_but_not_a_seat() {
    let tallies = [USUAL.tally(20_000, &mut Stream::new(0))];
    let power = |what, truth: Truth| {
        share(what, 1000, |stream| ask(&truth.sheet(12, stream), &tallies, differs))
    };
    assert!(power("a year longer, in 12 games", A_YEAR_LONGER) > 0.8);
    assert!(
        power("10 points, in 12 games", Truth { seats: [0.37, 0.17, 0.19, 0.27], ..USUAL }) < 0.15
    );
}

#[test]
fn the_advised_games_show_a_seat_four_times_in_five() {
    let stream = &mut Stream::new(0);
    let tallies = [Truth { seats: [0.25; 4], ..USUAL }.tally(100_000, stream)];
    let tilted = Truth { seats: [0.35, 0.65 / 3.0, 0.65 / 3.0, 0.65 / 3.0], ..USUAL };
    let games = games_for_a_seat(&USUAL.sheet(12, stream), FOUR, 0.1).unwrap();
    let power = share(&format!("10 points, in {games} games"), 1000, |stream| {
        ask(&tilted.sheet(games, stream), &tallies, |fits| {
            fits[0].verdict_on(Subject::is_seat) == Some(Verdict::Differs)
        })
    });
    assert!((0.77..0.9).contains(&power), "{games} games: {power}");
}

#[test]
fn the_true_style_ranks_first_and_a_wrong_one_is_seldom_called_clear() {
    let stream = &mut Stream::new(0);
    let like_it = Truth { seats: [0.22, 0.25, 0.27, 0.26], ..USUAL };
    let clear_win_of = |label: &'static str| {
        move |fits: &[Fit<'_>]| fits[0].lineup == label && fits[0].surely_beats(&fits[1], 1)
    };
    let tallies = [like_it.tally(20_000, stream), USUAL.tally(20_000, stream)];
    for games in [12, 100] {
        let wrong = share(&format!("a wrong style is clear in {games} games"), 1000, |stream| {
            ask(&USUAL.sheet(games, stream), &tallies, clear_win_of("a"))
        });
        assert!(wrong <= 0.05, "{games} games: {wrong}");
    }
    let tallies = [USUAL.tally(20_000, stream), A_YEAR_LONGER.tally(20_000, stream)];
    let right = share("the longer style is clear in 12 games", 1000, |stream| {
        ask(&A_YEAR_LONGER.sheet(12, stream), &tallies, clear_win_of("b"))
    });
    assert!(right > 0.7, "{right}");
}

#[test]
fn the_interval_of_the_pace_covers_the_truth() {
    let tallies = [USUAL.tally(20_000, &mut Stream::new(0))];
    for (games, has_years) in [(5, true), (12, true), (12, false)] {
        let what = format!("the pace is covered with {games} games, years noted: {has_years}");
        let coverage = share(&what, 2000, |stream| {
            let mut sheet = USUAL.sheet(games, stream);
            sheet.iter_mut().for_each(|game| game.years = game.years.filter(|_| has_years));
            let pace =
                ask(&sheet, &tallies, |fits| Timing::pace(&sheet, &fits[0].tables).estimate());
            pace.is_some_and(|pace| (pace.low..=pace.high).contains(&50.0))
        });
        assert!((0.925..0.98).contains(&coverage), "{what}: {coverage}");
    }
}
