//! Whether every seat has the same chance. Named families are judged in the same way, so what is said
//! here of a seat holds for any [`Contender`].

use std::collections::{HashMap, HashSet};
use std::fmt;

use capone_engine::Seat;
use serde::Serialize;

use super::audition;
use super::contender::Contender;
use super::games_charts::unfinished_warning;
use super::no_contest::NoContest;
use super::result::CellResult;
use crate::chart::{BARS, Figure, Mark, Reference, Scale};
use crate::report::Overview;
use crate::stats::{ALPHA, Estimate, games_for_margin, normal_quantile};
use crate::table::ResultTable;
use crate::words;

/// Whether a cell is fair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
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

/// Why a table has no verdict.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Doubt {
    /// It has played nothing.
    NoGames,
    /// Its bot failed its [audition].
    CannotPlay,
    /// Its games pick no winner.
    NoContest(NoContest),
    /// It needs so many games.
    TooFewGames(u64),
    /// More games would hardly help. It holds the [`Contender::NOUN`].
    NearTolerance(&'static str),
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NoGames => f.write_str("no game was played"),
            Self::CannotPlay => {
                f.write_str("this bot cannot play these rules; `--learn` lets it adapt")
            }
            Self::NoContest(why) => f.write_str(&NoContest::reason([why]).unwrap_or_default()),
            Self::TooFewGames(games) => {
                write!(f, "the games are too few; {} should do", words::games_flag(games))
            }
            Self::NearTolerance(noun) => {
                write!(f, "a {noun} is too near the tolerance to tell with these games")
            }
        }
    }
}

/// The side on which a seat is surely outside the tolerance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Bias {
    /// It wins too often.
    Favoured,
    /// It wins too seldom.
    Hurt,
}

impl Bias {
    /// Both.
    pub const ALL: [Self; 2] = [Self::Favoured, Self::Hurt];

    fn of(deviation: Estimate, tolerance: f64) -> Option<Self> {
        let side = if deviation.value > 0.0 { Self::Favoured } else { Self::Hurt };
        (deviation.abs().low > tolerance).then_some(side)
    }
}

/// The fairness of one cell.
#[derive(Clone, Debug)]
pub struct Judgement<'a, T = Seat> {
    /// The cell.
    pub played: CellResult<'a>,
    /// Each seat's share of the finished games, minus 1 / players.
    pub deviations: Vec<(T, Estimate)>,
    /// The verdict on those deviations.
    pub verdict: Fairness,
    /// Why, if the verdict is undecided.
    pub doubt: Option<Doubt>,
    /// The seats that make it unfair. No sentence calls any other seat favoured or hurt.
    pub biased: Vec<(T, Bias)>,
    /// The games that would give each seat's share to within half the tolerance.
    pub games_needed: u64,
}

impl<'a, T: Contender> Judgement<'a, T> {
    fn new(
        played: CellResult<'a>,
        deviations: Vec<(T, Estimate)>,
        games_needed: u64,
        tolerance: f64,
    ) -> Self {
        let mut biased = Vec::from_iter(
            deviations.iter().filter_map(|&(who, it)| Some((who, Bias::of(it, tolerance)?))),
        );
        let fair = deviations.iter().filter(|(_, it)| it.is_within(tolerance)).count();
        let undecided = |doubt| (Fairness::Undecided, Some(doubt));
        let (verdict, doubt) = if played.games() == 0 {
            undecided(Doubt::NoGames)
        } else if played.is_outplayed {
            undecided(Doubt::CannotPlay)
        } else if let Some(why) = played.no_contest() {
            undecided(Doubt::NoContest(why))
        } else if !biased.is_empty() {
            (Fairness::Unfair, None)
        } else if fair == T::all(&played).len() {
            (Fairness::Fair, None)
        } else if played.games() < games_needed {
            undecided(Doubt::TooFewGames(games_needed))
        } else {
            undecided(Doubt::NearTolerance(T::NOUN))
        };
        biased.retain(|_| verdict == Fairness::Unfair);
        Self { played, deviations, verdict, doubt, biased, games_needed }
    }

    /// The verdict on each seat's mean over some tables of one player count, which `pooled` adds up. They
    /// may have played the same deals, so the mean's interval is as wide as one table's.
    pub fn mean(tables: &[&Self], pooled: CellResult<'a>, tolerance: f64) -> Self {
        let by_seat = words::groups(tables.iter().flat_map(|it| &it.deviations), |it| it.0.label());
        let means = by_seat.into_iter().filter_map(|(_, all)| {
            Some((all[0].0, Estimate::mean(&Vec::from_iter(all.iter().map(|it| it.1)))?))
        });
        let games_needed = tables.iter().map(|it| it.games_needed).max().unwrap_or_default();
        Self::new(pooled, means.collect(), games_needed, tolerance)
    }

    /// The seat that is furthest from fair.
    pub fn worst(&self) -> Option<(T, Estimate)> {
        self.deviations
            .iter()
            .rev()
            .copied()
            .max_by(|a, b| a.1.value.abs().total_cmp(&b.1.value.abs()))
    }

    /// How far one seat is from fair, if it has played.
    pub fn deviation_of(&self, who: T) -> Option<f64> {
        self.deviations.iter().find(|it| it.0 == who).map(|it| it.1.value)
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

    /// The verdict for a column of a table.
    pub fn verdict_in_words(&self) -> &'static str {
        if self.played.is_outplayed { "cannot play" } else { self.verdict.in_words() }
    }

    /// The worst seat with the verdict, or with the reason why the games are no contest.
    pub fn worst_and_verdict(&self) -> String {
        match self.played.no_contest() {
            Some(_) => self.played.marked(self.worst_in_words()),
            None => format!("{} ({})", self.worst_in_words(), self.verdict_in_words()),
        }
    }

    /// The worst seat in a few words: `seat 3 -5.9`.
    pub fn worst_in_words(&self) -> String {
        self.worst()
            .map_or("-".into(), |(who, it)| format!("{} {}", who.label(), words::points(it.value)))
    }
}

/// The estimate of the largest of several values with simultaneous confidence intervals.
pub fn largest(estimates: impl IntoIterator<Item = Estimate>) -> Option<Estimate> {
    estimates.into_iter().reduce(|a, b| Estimate {
        value: a.value.max(b.value),
        low: a.low.max(b.low),
        high: a.high.max(b.high),
    })
}

/// How far the worst seat of these tables is from fair; `None` if one of them is no contest.
pub fn worst<'a, T: Contender + 'a>(
    tables: impl IntoIterator<Item = &'a Judgement<'a, T>>,
) -> Option<Estimate> {
    largest(tables.into_iter().map(Judgement::contested_distance).collect::<Option<Vec<_>>>()?)
}

/// The seat with the strongest such bias at any of these tables, with its table and its deviation.
pub fn most_biased<'j, 'a, T: Contender>(
    tables: impl IntoIterator<Item = &'j Judgement<'a, T>>,
    bias: Bias,
) -> Option<(&'j Judgement<'a, T>, T, f64)> {
    let biased = tables.into_iter().flat_map(|table| {
        let those = table.deviations.iter().filter(move |it| table.biased.contains(&(it.0, bias)));
        those.map(move |&(who, deviation)| (table, who, deviation.value))
    });
    biased.max_by(|a, b| a.2.abs().total_cmp(&b.2.abs()))
}

/// The judgements that sentences rest on: those of the [competent](audition::competent) bots.
pub fn competent<'a, T: Contender>(judgements: &[Judgement<'a, T>]) -> Vec<Judgement<'a, T>> {
    let cells: Vec<_> = judgements.iter().map(|it| it.played).collect();
    let kept: HashSet<_> = audition::competent(&cells).iter().map(CellResult::name).collect();
    judgements.iter().filter(|it| kept.contains(it.played.name())).cloned().collect()
}

/// Judges the seats of each cell. Bonferroni's correction makes the intervals of one variant
/// simultaneous, over all its seats, player counts and line-ups.
pub fn judge<'a>(cells: &[CellResult<'a>], tolerance: f64) -> Vec<Judgement<'a>> {
    judge_each(cells, tolerance)
}

/// [`judge`] for any kind of contender.
pub(super) fn judge_each<'a, T: Contender>(
    cells: &[CellResult<'a>],
    tolerance: f64,
) -> Vec<Judgement<'a, T>> {
    let mut intervals: HashMap<&str, usize> = HashMap::new();
    for played in cells {
        *intervals.entry(&played.name().variant).or_default() += T::all(played).len();
    }
    // One `--games` must serve all player counts, so the largest variance counts for all.
    let variance = cells.iter().map(variance_of_one_game::<T>).fold(0.0, f64::max);
    let judge_one = |&played: &CellResult<'a>| {
        let (players, alpha) =
            (played.players(), ALPHA / intervals[played.name().variant.as_str()] as f64);
        let deviation = |who: T| {
            let share = played.estimate(who.share(), alpha)?;
            Some((who, share.map(|share| share - 1.0 / players.get() as f64)))
        };
        let deviations = Vec::from_iter(T::all(&played).into_iter().filter_map(deviation));
        let margin_of_one_game = normal_quantile(alpha) * variance.sqrt();
        let games_needed = games_for_margin(1, margin_of_one_game, tolerance / 2.0);
        Judgement::new(played, deviations, games_needed, tolerance)
    };
    cells.iter().map(judge_one).collect()
}

/// The variance of a fair contender's share after one game. It is larger where there are more families
/// than seats, since each then misses some games.
fn variance_of_one_game<T: Contender>(played: &CellResult<'_>) -> f64 {
    let even = 1.0 / played.players().get() as f64;
    let games_an_appearance = (T::all(played).len() as f64 * even).max(1.0);
    even * (1.0 - even) * games_an_appearance
}

/// One reason for all the cells that are no contest, if any is none.
pub fn no_contest_reason<'a>(cells: impl Iterator<Item = CellResult<'a>>) -> Option<String> {
    NoContest::reason(cells.filter_map(|played| played.no_contest()))
}

/// The table `balance`.
pub fn table(judgements: &[Judgement<'_>]) -> ResultTable {
    let about = "The seat whose share of the finished games is furthest from an even share. It is \
                 95% sure that all seats of a variant lie within their ranges at once.";
    ResultTable::of("balance", about, judgements)
        .cell(|it| it.played.name())
        .column("games", |it| it.played.games())
        .column("verdict", |it| it.verdict.name())
        .column("worst_seat", |it| it.worst().map(|(seat, _)| seat))
        .rate_with_interval("deviation", |it| it.worst().map(|(_, deviation)| deviation))
        .column("reason", |it| it.doubt.map(|doubt| doubt.to_string()))
        .table()
}

/// A row for each table, with its verdict and how far each of `contenders` is from an even share.
pub fn overview<T: Contender>(
    title: &str,
    tables: &[Judgement<'_, T>],
    contenders: &[T],
) -> Overview {
    let header = ["players", "among", "verdict"].map(String::from).into_iter();
    let mut overview = Overview::new(title, header.chain(contenders.iter().map(|it| it.label())));
    for table in tables {
        let mut row = vec![
            table.played.players().to_string(),
            table.played.kind_of_player(),
            table.played.marked(table.verdict_in_words().into()),
        ];
        let deviations = contenders.iter().map(|&who| table.deviation_of(who));
        row.extend(deviations.map(|it| it.map_or(String::new(), words::points)));
        overview.rows.push(row);
    }
    overview
}

/// The caption of a chart of worst seats.
pub const WORST_SEAT: &str = "How far the worst seat's chance of winning is from an even share. A point is one win in a hundred games.";

/// A chart of how far some worst seats are from fair, against the band of the tolerance.
pub fn gap_chart(
    title: &str,
    gaps: impl IntoIterator<Item = Mark<String>>,
    tolerance: f64,
) -> Figure {
    let marks = gaps.into_iter().map(|mark| mark.against(Reference::up_to(tolerance)));
    Figure::new(title, WORST_SEAT).saying([BARS, &words::tolerance_band(tolerance)]).forests(
        marks,
        Scale::Gap,
        "points from an even share",
    )
}

/// The worst seat at each of the tables of one set of rules.
pub fn chart(judgements: &[Judgement<'_>], tolerance: f64) -> Figure {
    let gaps = judgements.iter().filter_map(|it| {
        let mark = Mark::new(format!("{} players", it.played.players()), it.distance()?);
        Some(mark.in_series(it.played.kind_of_player()))
    });
    gap_chart("The least fair seat", gaps, tolerance)
        .saying(unfinished_warning(judgements.iter().map(|it| &it.played)))
}

/// Says what fair means, and how precise the figures are.
pub fn note(judgements: &[Judgement<'_>], tolerance: f64) -> String {
    let margins = judgements.iter().flat_map(|it| &it.deviations).map(|(_, it)| it.margin());
    let precision = margins.max_by(f64::total_cmp).map_or(String::new(), |widest| {
        format!(
            " Chance may have moved a seat's figure by up to {} points; four times the `--games` \
             halves that.",
            words::margin(widest)
        )
    });
    format!(
        "Fair means that every seat's chance of winning is within {} of an even share. A point is \
         one win in a hundred games.{precision}",
        words::tolerance(tolerance)
    )
}
