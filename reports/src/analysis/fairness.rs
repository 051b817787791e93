//! Whether every seat has the same chance.

use std::collections::HashMap;

use capone_engine::Seat;

use super::result::{CellResult, interval};
use crate::column::tables;
use crate::measure::{Measure, Unit};
use crate::report::{Overview, Report};
use crate::stats::{ALPHA, Estimate};
use crate::table::{Field, ResultTable};
use crate::words;

/// With more unfinished games than this, the finished ones may not speak for the game.
pub const MOST_UNFINISHED: f64 = 0.01;

/// Whether a cell is fair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fairness {
    /// Every seat's interval lies within the tolerance.
    Fair,
    /// Some seat's interval lies wholly outside it.
    Unfair,
    /// Neither, or too many games are unfinished.
    Undecided,
}

impl Fairness {
    /// Its name in tables.
    pub fn name(self) -> &'static str {
        ["fair", "unfair", "undecided"][self as usize]
    }
}

/// The fairness of one cell.
#[derive(Clone, Debug)]
pub struct Judgement<'a> {
    /// The cell.
    pub played: CellResult<'a>,
    /// Each seat's share of the finished games, less the fair one.
    pub deviations: Vec<(Seat, Estimate)>,
    /// What they come to.
    pub verdict: Fairness,
    /// Why, if the verdict is undecided.
    pub reason: Option<String>,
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

    /// That seat in a few words: `seat 3 -5.9`.
    pub fn worst_in_words(&self) -> String {
        self.worst()
            .map_or("-".into(), |(seat, it)| format!("seat {seat} {}", words::points(it.value)))
    }
}

/// Judges each cell. The intervals of one variant hold together, over all its seats, player counts
/// and line-ups.
pub fn judge<'a>(cells: &[CellResult<'a>], tolerance: f64) -> Vec<Judgement<'a>> {
    let mut seats: HashMap<&str, usize> = HashMap::new();
    for played in cells {
        *seats.entry(&played.name().variant).or_default() += played.players().get();
    }
    let judge_one = |&played: &CellResult<'a>| {
        let (players, alpha) =
            (played.players(), ALPHA / seats[played.name().variant.as_str()] as f64);
        let deviation = |seat| {
            let share = played.estimate(Measure::SeatShare(seat), alpha)?;
            Some((seat, share.map(|share| share - 1.0 / players.get() as f64)))
        };
        let deviations: Vec<(Seat, Estimate)> = players.seats().filter_map(deviation).collect();
        let unfinished = (played.games() - played.finished()) as f64 / played.games() as f64;
        let undecided = |reason: String| (Fairness::Undecided, Some(reason));
        let (verdict, reason) = if played.games() == 0 {
            undecided("no game was played".into())
        } else if unfinished > MOST_UNFINISHED {
            undecided(format!("{} of the games are unfinished", words::percent(unfinished)))
        } else if deviations.iter().any(|(_, it)| it.low > tolerance || it.high < -tolerance) {
            (Fairness::Unfair, None)
        } else if deviations.iter().all(|(_, it)| it.low >= -tolerance && it.high <= tolerance) {
            (Fairness::Fair, None)
        } else {
            undecided("a seat is too near the tolerance to tell with these games".into())
        };
        Judgement { played, deviations, verdict, reason }
    };
    cells.iter().map(judge_one).collect()
}

/// Adds `balance`, and a note on the tolerance and the precision.
pub fn add_table(report: &mut Report, judgements: &[Judgement<'_>], tolerance: f64) {
    let mut table = ResultTable::new(
        tables::BALANCE,
        "The seat furthest from the fair share of the finished games. The intervals of one variant \
         hold together with 95%, over all seats, player counts and line-ups.",
        "games,verdict,worst_seat,deviation,ci_low,ci_high,reason",
    );
    for it in judgements {
        let seat = it.worst().map(|(seat, _)| Field::Count(seat.number().into()));
        let fields = [it.played.games().into(), it.verdict.name().into(), seat.into()].into_iter();
        let deviation = interval(it.worst().map(|(_, deviation)| deviation), Unit::Rate);
        table.push(it.played.name(), fields.chain(deviation).chain([it.reason.as_deref().into()]));
    }
    report.tables.push(table);
    report.tolerance = Some(tolerance);
    let margins = judgements.iter().flat_map(|it| &it.deviations).map(|(_, it)| it.margin());
    let precision = margins.max_by(f64::total_cmp).map_or(String::new(), |widest| {
        format!(
            " The joint intervals are ±{} points or better; four times the `--games` halves that.",
            words::margin(widest)
        )
    });
    report.notes.push(format!(
        "Fair means every seat within {} of its share.{precision}",
        words::tolerance(tolerance)
    ));
}

/// Says which seats gain or lose at each player count, and whether the line-ups agree.
pub fn describe(report: &mut Report, judgements: &[Judgement<'_>]) {
    let most = judgements.iter().map(|it| it.played.players().get()).max().unwrap_or_default();
    let seats = Seat::ALL[..most].iter().map(|seat| format!("seat {seat}"));
    let header = ["players", "bot", "verdict"].map(String::from).into_iter().chain(seats);
    let mut overview = Overview::new("Each seat's win rate less the fair share, in points", header);
    for it in judgements {
        let mut row = vec![
            it.played.players().to_string(),
            it.played.name().lineup.clone(),
            it.verdict.name().into(),
        ];
        row.extend((0..most).map(|seat| {
            it.deviations.get(seat).map_or(String::new(), |it| words::points(it.1.value))
        }));
        overview.rows.push(row);
    }
    report.overviews.push(overview);
    let counts = words::groups(judgements, |it| it.played.players());
    report.findings.extend(
        counts.iter().map(|(players, all)| format!("With {players} players {}", sentences(all))),
    );
    let overall = words::groups(&counts, |(_, all)| overall(all));
    let parts = overall.iter().map(|(verdict, counts)| {
        format!("{verdict} with {} players", words::list(counts.iter().map(|it| it.0)))
    });
    report.headline = format!("The game is {}.", parts.collect::<Vec<_>>().join("; "));
}

fn overall(all: &[&Judgement<'_>]) -> &'static str {
    let with = |verdict| all.iter().filter(|it| it.verdict == verdict).count();
    match with(Fairness::Unfair) {
        0 if with(Fairness::Fair) == all.len() => "fair",
        0 => "not shown to be fair or unfair",
        unfair if unfair == all.len() => "unfair",
        _ => "unfair under some styles",
    }
}

fn sentences(all: &[&Judgement<'_>]) -> String {
    let verdicts = words::groups(all, |it| it.verdict);
    let mut text = match &verdicts[..] {
        [(verdict, _)] if all.len() == 1 => format!("the game is {}.", verdict.name()),
        [(verdict, _)] => format!("the game is {} under all {} styles.", verdict.name(), all.len()),
        _ => {
            let parts = verdicts.iter().map(|(verdict, those)| {
                format!(
                    "{} among {}",
                    verdict.name(),
                    words::list(those.iter().map(|it| words::style(&it.played.name().lineup)))
                )
            });
            format!("the verdict depends on the style: {}.", parts.collect::<Vec<_>>().join("; "))
        }
    };
    let reasons = words::groups(all.iter().filter_map(|it| it.reason.as_ref()), |reason| *reason);
    if !reasons.is_empty() {
        text +=
            &format!(" A verdict is open because {}.", words::list(reasons.iter().map(|it| it.0)));
    }
    let [gainers, losers] = [1.0, -1.0].map(|sign| beyond_noise(all, sign));
    let both: Vec<Seat> = gainers
        .iter()
        .map(|it| it.0)
        .filter(|seat| losers.iter().any(|it| it.0 == *seat))
        .collect();
    for (seats, verb) in [(&gainers, "gain"), (&losers, "lose")] {
        let clear: Vec<_> = seats.iter().filter(|(seat, _)| !both.contains(seat)).collect();
        if let Some(most) = clear.iter().map(|it| it.1).max_by(f64::total_cmp) {
            let (noun, ending) = if clear.len() == 1 { ("Seat", "s") } else { ("Seats", "") };
            let seats = words::list(clear.iter().map(|it| it.0));
            text += &format!(" {noun} {seats} {verb}{ending} up to {:.1} points.", most * 100.0);
        }
    }
    if !both.is_empty() {
        let noun = if both.len() == 1 { "seat" } else { "seats" };
        text += &format!(
            " The styles disagree about {noun} {}, favoured by some and hurt by others.",
            words::list(both)
        );
    } else if all.len() > 1 && !(gainers.is_empty() && losers.is_empty()) {
        text += " The styles agree: none points the other way for any seat.";
    }
    text
}

/// The seats that some line-up puts on this side of fair beyond noise, with the largest such gap.
fn beyond_noise(all: &[&Judgement<'_>], sign: f64) -> Vec<(Seat, f64)> {
    let clear = |seat: Seat| {
        let deviations = all.iter().filter_map(|it| it.deviations.get(seat.index()));
        let gaps = deviations.filter(|(_, it)| it.low * sign > 0.0 && it.high * sign > 0.0);
        Some((seat, gaps.map(|(_, it)| it.value * sign).max_by(f64::total_cmp)?))
    };
    Seat::ALL.into_iter().filter_map(clear).collect()
}

pub use Fairness as Verdict;
