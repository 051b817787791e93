//! The real games by the clock: their minutes, and the pace that follows from them.

use super::check::{Check, Subject};
use crate::input::sheet::{Playtest, with_players};
use capone_reports::analysis::CellResult;
use capone_reports::length::Pace;
use capone_reports::measure::{Measure, Score, metrics};
use capone_reports::stats::{self, ALPHA, Estimate};
use capone_reports::tally::Moments;

/// Fewer timed games say too little about how much their times vary.
const FEWEST_TIMED: u64 = 5;

/// The total time of some games, divided by a total such as their turns.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Timing {
    sums: Moments,
    /// The games that were timed.
    pub(super) games: u64,
}

impl Timing {
    /// The seconds a turn, over the timed games at the player counts of `tables`. A game whose
    /// years were not noted is taken to have the mean turns of its simulated table.
    pub(super) fn pace(games: &[Playtest], tables: &[CellResult<'_>]) -> Self {
        Self::pooled([(games, tables)].into_iter())
    }

    /// That pace over several sets of games, each with the tables of its own rules.
    pub(super) fn pooled<'a>(
        parts: impl Iterator<Item = (&'a [Playtest], &'a [CellResult<'a>])>,
    ) -> Self {
        let mut timing = Self::default();
        let tables = parts.flat_map(|(games, tables)| tables.iter().map(move |it| (games, it)));
        for (games, played) in tables {
            let usual_turns = played.value(Measure::Metric(&metrics::TURNS));
            let Some((usual_turns, turns_a_year)) = usual_turns.zip(played.turns_a_year()) else {
                continue;
            };
            for game in with_players(games, played.players()) {
                let turns = game.years.map_or(usual_turns, |years| f64::from(years) * turns_a_year);
                timing.add(game, game.turns.map_or(turns, f64::from));
            }
        }
        timing
    }

    fn add(&mut self, game: &Playtest, divisor: f64) {
        // The sums hold whole numbers, so both are counted in hundredths.
        let Some(seconds) = game.seconds else { return };
        self.sums.add(Score { x: i64::from(seconds) * 100, y: (divisor * 100.0).round() as i64 });
        self.games += 1;
    }

    /// The ratio, if any game was timed.
    pub(super) fn value(&self) -> Option<f64> {
        self.sums.ratio()
    }

    /// The ratio with Student's interval, if enough games were timed.
    ///
    /// A few games often miss the rare slow evening, and then look too alike. So one imaginary game
    /// that is a third off is added to their spread.
    pub(super) fn estimate(&self) -> Option<Estimate> {
        let (ratio, variance) = (self.value()?, self.sums.variance()?);
        let imagined = ratio / 3.0 / self.games as f64;
        let error = libm::hypot(stats::standard_error(variance, self.games), imagined);
        let estimate = Estimate::around(ratio, stats::quantile(ALPHA, self.games) * error);
        (self.games >= FEWEST_TIMED).then(|| estimate.map(|value| value.max(0.0)))
    }
}

/// The checks of the minutes and of the pace at one table, against the pace that is assumed.
pub(super) fn minutes_and_pace<'a>(
    games: &[Playtest],
    played: CellResult<'a>,
    assumed: Pace,
) -> impl Iterator<Item = Check<'a>> + use<'a> {
    let mut minutes = Timing::default();
    let whole = with_players(games, played.players()).filter(|game| game.turns.is_none());
    whole.for_each(|game| minutes.add(game, 60.0));
    let figures = [
        (Subject::Minutes, minutes, assumed.mean_minutes(&played).map(|mean| mean.value)),
        (Subject::Pace, Timing::pace(games, &[played]), Some(assumed.seconds())),
    ];
    figures.into_iter().filter_map(move |(subject, timing, simulated)| {
        let (playtests, observed) = (timing.games, timing.value()?);
        let range = timing.estimate().map(|it| (it.low, it.high));
        Some(Check { played, subject, playtests, observed, simulated, range })
    })
}
