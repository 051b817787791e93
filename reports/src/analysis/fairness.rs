//! Whether every seat has the same chance.

use std::collections::HashMap;

use capone_engine::Seat;

use super::result::{CellResult, interval};
use crate::column::tables;
use crate::measure::{Measure, Unit};
use crate::report::{Overview, Report};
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
    /// Neither, or too many games are unfinished.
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

    /// The reason for `balance.csv`. Its bytes must stay the same from release to release, so it
    /// has `--games 1100k` where a sentence has `--games 1.1M`.
    fn reason_in_csv(&self) -> Option<String> {
        let in_csv = format!("`--games {}`", words::whole_round_games(self.games_needed));
        Some(self.reason.as_ref()?.replace(&words::games_flag(self.games_needed), &in_csv))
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
        } else if let Some(share) = played.many_unfinished() {
            undecided(unfinished_in_words(&[share]))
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

fn unfinished_in_words(shares: &[f64]) -> String {
    format!("{} of the games are unfinished", words::percent_range(shares.iter().copied()))
}

/// One reason for all the cells that have many unfinished games, if any has.
pub fn unfinished_reason<'a>(cells: impl Iterator<Item = CellResult<'a>>) -> Option<String> {
    let shares: Vec<f64> = cells.filter_map(|played| played.many_unfinished()).collect();
    (!shares.is_empty()).then(|| unfinished_in_words(&shares))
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

/// Says which seats gain or lose at each player count, and whether the line-ups agree.
pub fn describe(report: &mut Report, judgements: &[Judgement<'_>]) {
    let most = judgements.iter().map(|it| it.played.players().get()).max().unwrap_or_default();
    let seats = Seat::ALL[..most].iter().map(|seat| format!("seat {seat}"));
    let header = ["players", "bot", "verdict"].map(String::from).into_iter().chain(seats);
    let mut overview = Overview::new(
        "How many more (+) or fewer (-) games in 100 each seat wins than an even share",
        header,
    );
    for it in judgements {
        let mut row = vec![
            it.played.players().to_string(),
            it.played.name().lineup.clone(),
            it.played.marked(it.verdict.in_words().into()),
        ];
        row.extend((0..most).map(|seat| {
            it.deviations.get(seat).map_or(String::new(), |it| words::points(it.1.value))
        }));
        overview.rows.push(row);
    }
    report.overviews.push(overview);
    let counts = words::groups(judgements, |it| it.played.players());
    for (players, all) in &counts {
        let sentences = [verdicts(all)].into_iter().chain(extremes(all)).chain(agreement(all));
        report
            .findings
            .push(format!("With {players} players {}", Vec::from_iter(sentences).join(" ")));
    }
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

/// The verdicts at one player count, and why some are open.
fn verdicts(all: &[&Judgement<'_>]) -> String {
    let styles = |those: &[&&Judgement<'_>]| {
        words::styles(those.iter().map(|it| it.played.name().lineup.as_str()))
    };
    let groups = words::groups(all, |it| it.verdict);
    let everywhere = if all.len() > 1 {
        format!(" under {}", words::all(all.len(), "style"))
    } else {
        String::new()
    };
    let text = match &groups[..] {
        [(Fairness::Undecided, _)] => "it is not settled whether the game is fair".to_owned(),
        [(verdict, _)] => format!("the game is {}{everywhere}", verdict.in_words()),
        _ => {
            let parts = groups.iter().map(|(verdict, those)| match verdict {
                Fairness::Undecided => format!("it is not settled among {}", styles(those)),
                _ => format!("the game is {} among {}", verdict.in_words(), styles(those)),
            });
            parts.collect::<Vec<_>>().join("; ")
        }
    };
    let unfinished = unfinished_reason(all.iter().map(|it| it.played));
    let finished = all.iter().filter(|it| it.played.many_unfinished().is_none());
    let reasons = unfinished.iter().chain(finished.filter_map(|it| it.reason.as_ref()));
    match words::list(words::groups(reasons, |reason| *reason).iter().map(|it| it.0)) {
        reasons if reasons.is_empty() => format!("{text}."),
        reasons => format!("{text} ({reasons})."),
    }
}

/// Whether a deviation is surely a gain (`sign` 1) or surely a loss (`sign` -1).
fn is_surely(deviation: &Estimate, sign: f64) -> bool {
    deviation.low * sign > 0.0 && deviation.high * sign > 0.0
}

/// The largest sure gain and the largest sure loss of any seat under any style.
fn extremes(all: &[&Judgement<'_>]) -> impl Iterator<Item = String> {
    [(1.0, "gains"), (-1.0, "loses")].into_iter().filter_map(move |(sign, verb)| {
        let seats = all.iter().flat_map(|it| it.deviations.iter().map(move |seat| (it, seat)));
        let sure = seats.filter(|(_, (_, deviation))| is_surely(deviation, sign));
        let (judgement, (seat, deviation)) =
            sure.max_by(|a, b| (a.1.1.value * sign).total_cmp(&(b.1.1.value * sign)))?;
        let points =
            judgement.played.marked(format!("{:.1} points", deviation.value.abs() * 100.0));
        Some(match all.len() {
            1 => format!("Seat {seat} {verb} {points}."),
            _ => {
                let style = words::style(&judgement.played.name().lineup);
                format!("Seat {seat} {verb} as much as {points}, among {style}.")
            }
        })
    })
}

/// The seats about which the styles surely agree, and those about which they surely disagree.
fn agreement(all: &[&Judgement<'_>]) -> Vec<String> {
    let styles_with = |seat: Seat, sign: f64| {
        let deviations = all.iter().filter_map(|it| it.deviations.get(seat.index()));
        deviations.filter(|(_, deviation)| is_surely(deviation, sign)).count()
    };
    let seats = |holds: &dyn Fn(Seat) -> bool| match Vec::from_iter(
        Seat::ALL.into_iter().filter(|&seat| holds(seat)),
    )[..]
    {
        [] => None,
        [seat] => Some(format!("seat {seat}")),
        ref seats => Some(format!("seats {}", words::list(seats))),
    };
    let agreed = [(1.0, "favours"), (-1.0, "hurts")].map(|(sign, verb)| {
        let seats = seats(&|seat| all.len() > 1 && styles_with(seat, sign) == all.len())?;
        Some(format!("{verb} {seats}"))
    });
    let agreed = agreed.into_iter().flatten().reduce(|gain, loss| format!("{gain}, and {loss}"));
    let disputed = seats(&|seat| styles_with(seat, 1.0) > 0 && styles_with(seat, -1.0) > 0);
    let sentences = [
        agreed.map(|effects| format!("Every style {effects}.")),
        // Not "the styles", since the one that disagrees may be a learner.
        disputed.map(|seats| {
            format!("The bots disagree about {seats}, favoured among some and hurt among others.")
        }),
    ];
    sentences.into_iter().flatten().collect()
}
