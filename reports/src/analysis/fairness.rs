//! Whether every seat has the same chance.

use std::collections::{HashMap, HashSet};

use capone_engine::Seat;

use super::audition;
use super::no_contest::NoContest;
use super::result::{CellResult, interval};
use crate::column::tables;
use crate::measure::{Measure, Unit};
use crate::report::Report;
use crate::stats::{ALPHA, Estimate, games_for_margin, normal_quantile};
use crate::table::{Field, ResultTable};
use crate::words;

/// Whether a cell is fair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fairness {
    /// Every seat's interval lies within the tolerance.
    Fair,
    /// Some seat's interval lies wholly outside it.
    Unfair,
    /// Neither; or the games are no contest, or their bot cannot play the rules.
    Undecided,
}

impl Fairness {
    /// Its name in tables.
    pub fn name(self) -> &'static str {
        ["fair", "unfair", "undecided"][self as usize]
    }

    /// The verdict for a person to read.
    pub fn in_words(self) -> &'static str {
        ["fair", "unfair", "not settled"][self as usize]
    }
}

/// The fairness of one cell.
#[derive(Clone, Debug)]
pub struct Judgement<'a> {
    /// The cell.
    pub played: CellResult<'a>,
    /// Each seat's share of the finished games, minus 1 / players.
    pub deviations: Vec<(Seat, Estimate)>,
    /// The verdict on those deviations.
    pub verdict: Fairness,
    /// Why, if the verdict is undecided.
    pub reason: Option<String>,
    /// The games that would give each seat's share to within half the tolerance.
    pub games_needed: u64,
}

impl Judgement<'_> {
    /// The seat that is furthest from fair.
    pub fn worst(&self) -> Option<(Seat, Estimate)> {
        self.deviations
            .iter()
            .rev()
            .copied()
            .max_by(|a, b| a.1.value.abs().total_cmp(&b.1.value.abs()))
    }

    /// How far the worst seat is from fair, as an absolute value. Its interval holds whichever seat
    /// is truly the worst.
    pub fn distance(&self) -> Option<Estimate> {
        largest(self.deviations.iter().map(|(_, deviation)| deviation.abs()))
    }

    /// The same, unless the games are no contest, in which all seats fare alike whatever the rules.
    pub fn contested_distance(&self) -> Option<Estimate> {
        self.distance().filter(|_| self.played.no_contest().is_none())
    }

    /// The reason for `balance.csv`. Its bytes must stay the same from release to release, so it
    /// has `--games 1100k` where a sentence has `--games 1.1M`.
    fn reason_in_csv(&self) -> Option<String> {
        let in_csv = format!("`--games {}`", words::whole_round_games(self.games_needed));
        Some(self.reason.as_ref()?.replace(&words::games_flag(self.games_needed), &in_csv))
    }

    /// The verdict for a column of a table.
    pub fn verdict_in_words(&self) -> &'static str {
        if self.played.is_outplayed { "cannot play" } else { self.verdict.in_words() }
    }

    /// The worst seat in a few words: `seat 3 -5.9`.
    pub fn worst_in_words(&self) -> String {
        self.worst()
            .map_or("-".into(), |(seat, it)| format!("seat {seat} {}", words::points(it.value)))
    }
}

/// The estimate of the largest of several values whose intervals hold together.
pub fn largest(estimates: impl IntoIterator<Item = Estimate>) -> Option<Estimate> {
    estimates.into_iter().reduce(|a, b| Estimate {
        value: a.value.max(b.value),
        low: a.low.max(b.low),
        high: a.high.max(b.high),
    })
}

/// How far the worst seat of these tables is from fair; `None` if one of them is no contest.
pub fn worst<'a>(tables: impl IntoIterator<Item = &'a Judgement<'a>>) -> Option<Estimate> {
    largest(tables.into_iter().map(Judgement::contested_distance).collect::<Option<Vec<_>>>()?)
}

/// The judgements that sentences rest on: those of the [competent](audition::competent) bots.
pub fn competent<'a>(judgements: &[Judgement<'a>]) -> Vec<Judgement<'a>> {
    let cells: Vec<_> = judgements.iter().map(|it| it.played).collect();
    let kept: HashSet<_> = audition::competent(&cells).iter().map(CellResult::name).collect();
    judgements.iter().filter(|it| kept.contains(it.played.name())).cloned().collect()
}

/// Judges each cell. Bonferroni's correction makes the intervals of one variant hold together, over
/// all its seats, player counts and line-ups.
pub fn judge<'a>(cells: &[CellResult<'a>], tolerance: f64) -> Vec<Judgement<'a>> {
    let mut seats: HashMap<&str, usize> = HashMap::new();
    for played in cells {
        *seats.entry(&played.name().variant).or_default() += played.players().get();
    }
    // The fewest players need the most games, and one `--games` must serve all player counts.
    let largest_share = cells.iter().map(|it| 1.0 / it.players().get() as f64).fold(0.0, f64::max);
    let judge_one = |&played: &CellResult<'a>| {
        let (players, alpha) =
            (played.players(), ALPHA / seats[played.name().variant.as_str()] as f64);
        let deviation = |seat| {
            let share = played.estimate(Measure::SeatShare(seat), alpha)?;
            Some((seat, share.map(|share| share - 1.0 / players.get() as f64)))
        };
        let deviations: Vec<(Seat, Estimate)> = players.seats().filter_map(deviation).collect();
        let margin_of_one_game =
            normal_quantile(alpha) * (largest_share * (1.0 - largest_share)).sqrt();
        let games_needed = games_for_margin(1, margin_of_one_game, tolerance / 2.0);
        let undecided = |reason: String| (Fairness::Undecided, Some(reason));
        let (verdict, reason) = if played.games() == 0 {
            undecided("no game was played".into())
        } else if played.is_outplayed {
            undecided(audition::REASON.into())
        } else if let Some(reason) = NoContest::reason(played.no_contest()) {
            undecided(reason)
        } else if deviations.iter().any(|(_, it)| it.abs().low > tolerance) {
            (Fairness::Unfair, None)
        } else if deviations.iter().all(|(_, it)| it.is_within(tolerance)) {
            (Fairness::Fair, None)
        } else if played.games() < games_needed {
            undecided(format!(
                "the games are too few; {} should do",
                words::games_flag(games_needed)
            ))
        } else {
            undecided("a seat is too near the tolerance to tell with these games".into())
        };
        Judgement { played, deviations, verdict, reason, games_needed }
    };
    cells.iter().map(judge_one).collect()
}

/// One reason for all the cells that are no contest, if any is none.
pub fn no_contest_reason<'a>(cells: impl Iterator<Item = CellResult<'a>>) -> Option<String> {
    NoContest::reason(cells.filter_map(|played| played.no_contest()))
}

/// Adds `balance`, and a note on the tolerance and the precision.
pub fn add_table(report: &mut Report, judgements: &[Judgement<'_>], tolerance: f64) {
    let mut table = ResultTable::new(
        tables::BALANCE,
        "The seat whose share of the finished games is furthest from an even share. It is 95% sure \
         that all seats of a variant lie within their ranges at once.",
        "games,verdict,worst_seat,deviation,ci_low,ci_high,reason",
    );
    for it in judgements {
        let seat = it.worst().map(|(seat, _)| Field::Count(seat.number().into()));
        let fields = [it.played.games().into(), it.verdict.name().into(), seat.into()].into_iter();
        let deviation = interval(it.worst().map(|(_, deviation)| deviation), Unit::Rate);
        let reason = it.reason_in_csv().map(Field::Text);
        table.push(it.played.name(), fields.chain(deviation).chain([reason.into()]));
    }
    report.tables.push(table);
    report.tolerance = Some(tolerance);
    let margins = judgements.iter().flat_map(|it| &it.deviations).map(|(_, it)| it.margin());
    let precision = margins.max_by(f64::total_cmp).map_or(String::new(), |widest| {
        format!(
            " Chance may have moved a seat's figure by up to {} points; four times the `--games` \
             halves that.",
            words::margin(widest)
        )
    });
    report.notes.push(format!(
        "Fair means that every seat's chance of winning is within {} of an even share. A point is \
         one win in a hundred games.{precision}",
        words::tolerance(tolerance)
    ));
}
