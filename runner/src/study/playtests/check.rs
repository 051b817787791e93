//! One figure of the real games, compared with the same figure of one simulated table.

use capone_engine::Seat;

use crate::input::sheet::{Playtest, with_players};
use capone_reports::analysis::CellResult;
use capone_reports::measure::{Measure, metrics};
use capone_reports::stats::{ALPHA, Distribution};
use capone_reports::table::Field;
use capone_reports::words;

/// With fewer finished games a simulated table says too little for a comparison.
pub(super) const FEWEST_SIMULATED: u64 = 100;

/// What is compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Subject {
    /// A seat's share of the wins.
    Seat(Seat),
    /// The mean length in years.
    Years,
    /// The mean length in minutes.
    Minutes,
    /// The seconds of a turn.
    Pace,
}

impl Subject {
    /// Its name in the column `figure`.
    pub(super) fn name(self) -> String {
        match self {
            Self::Seat(seat) => Measure::SeatWins(seat).to_string(),
            Self::Years => metrics::YEARS.name.to_owned(),
            Self::Minutes => "mean_minutes".to_owned(),
            Self::Pace => "seconds_per_turn".to_owned(),
        }
    }

    /// One of its values, as a sentence or an overview shows it.
    pub(super) fn in_words(self, value: f64) -> String {
        match self {
            Self::Seat(_) => format!("{:.0}%", value * 100.0),
            Self::Years => format!("{value:.1}"),
            Self::Minutes | Self::Pace => format!("{value:.0}"),
        }
    }

    /// The kind of field that holds its values.
    pub(super) fn field(self) -> fn(f64) -> Field {
        if self.is_seat() { Field::Rate } else { Field::Number }
    }

    /// Whether it is a seat's share of the wins.
    pub(super) fn is_seat(self) -> bool {
        matches!(self, Self::Seat(_))
    }

    /// Whether it shows how the game was played, as the clock does not.
    pub(super) fn is_of_play(self) -> bool {
        matches!(self, Self::Seat(_) | Self::Years)
    }
}

/// Whether chance alone explains the gap between the real and the simulated figure. Of several
/// verdicts, the greatest stands for them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Verdict {
    /// It does. That is no proof that the two are equal.
    Fits,
    /// The real or the simulated games are too few for a test, or the times too uneven.
    Undecided,
    /// It does not.
    Differs,
}

impl Verdict {
    pub(super) fn name(self) -> &'static str {
        ["fits", "undecided", "differs"][self as usize]
    }
}

/// One comparison, which is one row of `playtests.csv`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Check<'a> {
    /// The simulated table.
    pub(super) played: CellResult<'a>,
    /// What is compared.
    pub(super) subject: Subject,
    /// The real games in which it was noted.
    pub(super) playtests: u64,
    /// Its value in those games.
    pub(super) observed: f64,
    /// Its value in the simulation.
    pub(super) simulated: Option<f64>,
    /// For seats and years: where `observed` would fall if the people played as the bots do. For
    /// the minutes and the pace, which bots do not have: where the people's true value lies.
    pub(super) range: Option<(f64, f64)>,
}

impl Check<'_> {
    /// The figure differs if the range lacks the observed or the simulated value.
    pub(super) fn verdict(&self) -> Verdict {
        let Some(((low, high), simulated)) = self.range.zip(self.simulated) else {
            return Verdict::Undecided;
        };
        let compared = match self.subject {
            Subject::Seat(_) | Subject::Years => self.observed,
            Subject::Minutes | Subject::Pace => simulated,
        };
        // Shares of a win, such as thirds, do not add up exactly.
        if !(low - 1e-9..=high + 1e-9).contains(&compared) {
            Verdict::Differs
        } else if !self.subject.is_of_play() && is_too_wide(low, high) {
            Verdict::Undecided
        } else {
            Verdict::Fits
        }
    }
}

/// Whether the interval of a time is so wide that nearly any assumption would fit it.
pub(super) fn is_too_wide(low: f64, high: f64) -> bool {
    high > 4.0 * low
}

/// The significance level of each single check. The seats get half of [`ALPHA`] and the years the
/// other half, and Bonferroni's correction spreads each half over its checks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Levels {
    pub(super) seat: f64,
    pub(super) years: f64,
}

impl Levels {
    pub(super) fn of(games: &[Playtest]) -> Self {
        let (mut seats, mut lengths) = (0, 0);
        for (players, games) in words::groups(games, |game| game.players) {
            seats += players.get() * usize::from(games.iter().any(|it| !it.winners.is_empty()));
            lengths += usize::from(games.iter().any(|it| it.years.is_some()));
        }
        let part = if seats > 0 && lengths > 0 { ALPHA / 2.0 } else { ALPHA };
        Self { seat: part / seats.max(1) as f64, years: part / lengths.max(1) as f64 }
    }
}

/// The checks of each seat and of the years at one table, as far as the games have noted them.
pub(super) fn seats_and_years<'a>(
    games: &[Playtest],
    played: CellResult<'a>,
    levels: Levels,
) -> Vec<Check<'a>> {
    let games = with_players(games, played.players());
    let mut checks = Vec::new();
    for seat in played.players().seats() {
        let wins: Vec<f64> = games.clone().filter_map(|game| game.win_of(seat)).collect();
        let one_game = played.value(Measure::SeatShare(seat)).map(Distribution::bernoulli);
        checks.extend(exact(played, Subject::Seat(seat), &wins, one_game, levels.seat));
    }
    let years: Vec<f64> = games.filter_map(|game| game.years.map(f64::from)).collect();
    checks.extend(exact(played, Subject::Years, &years, years_of_a_game(&played), levels.years));
    checks
}

/// The years of one finished game at a table, if it has finished any.
pub(super) fn years_of_a_game(played: &CellResult<'_>) -> Option<Distribution> {
    let finished = played.finished() as f64;
    let share = |years| played.tally.lengths.get(&years).map_or(0.0, |&it| it as f64 / finished);
    (finished > 0.0).then(|| Distribution::new((0..=u8::MAX).map(share).collect()))
}

/// Compares the total of `values` with that of as many simulated games, each a draw from `one_game`.
fn exact<'a>(
    played: CellResult<'a>,
    subject: Subject,
    values: &[f64],
    one_game: Option<Distribution>,
    alpha: f64,
) -> Option<Check<'a>> {
    if values.is_empty() {
        return None;
    }
    let (playtests, count) = (values.len() as u64, values.len() as f64);
    let simulated = one_game.as_ref().map(Distribution::mean);
    let range = one_game.filter(|_| is_usable(&played)).map(|one_game| {
        let (low, high) = one_game.total_of(playtests).central_range(alpha);
        let (centre, stretch) =
            (one_game.mean() * count, added_variance(&played, playtests).sqrt());
        let greatest = if subject.is_seat() { count } else { f64::INFINITY };
        let end = |total: u64| (centre + (total as f64 - centre) * stretch).round();
        (end(low).max(0.0) / count, end(high).min(greatest) / count)
    });
    let observed = values.iter().sum::<f64>() / count;
    Some(Check { played, subject, playtests, observed, simulated, range })
}

/// Whether a table stands for its way of playing: its bot can play the rules, and enough of its games
/// are finished.
pub(super) fn is_usable(played: &CellResult<'_>) -> bool {
    played.finished() >= FEWEST_SIMULATED
        && played.many_unfinished().is_none()
        && !played.is_outplayed
}

/// The factor by which the luck of the simulation itself raises the variance of a comparison with
/// so many real games. It is near 1 unless `--games` is small or the sheet is long.
pub(super) fn added_variance(played: &CellResult<'_>, playtests: u64) -> f64 {
    1.0 + playtests as f64 / played.finished().max(1) as f64
}
