//! What `run` finds: the bot that wins most or, at a table of one bot, the widest gap between seats.

use capone_engine::{Seat, Settings};
use capone_reports::analysis::{CellResult, Contender};
use capone_reports::measure::{FamilyName, Measure};
use capone_reports::stats::{ALPHA, Estimate};

pub(super) struct RunFindings<'a> {
    /// One for each player count.
    pub(super) cells: &'a [CellResult<'a>],
    pub(super) rules: Vec<Settings>,
    pub(super) answer: Answer<'a>,
    pub(super) families: Gaps<'a, FamilyName>,
}

pub(super) enum Answer<'a> {
    /// Several bots played. There is an entry for each player count at which a game was won.
    Bots(Vec<BestBots<'a>>),
    /// One bot played.
    Seats(Gaps<'a, Seat>),
}

/// Whether the seats differ, or the named families.
pub(super) enum Gaps<'a, T> {
    /// The widest of the gaps that are sure.
    Widest(Gap<'a, T>),
    /// No two are shown to differ. It holds the win rates of all.
    NoneShown(Vec<Estimate>),
}

/// At one table, the best surely wins more than the worst.
pub(super) struct Gap<'a, T> {
    pub(super) played: &'a CellResult<'a>,
    pub(super) best: (T, Estimate),
    pub(super) worst: (T, Estimate),
}

/// The bot that wins most at one table, followed by all that are not shown to win less.
pub(super) struct BestBots<'a> {
    pub(super) played: &'a CellResult<'a>,
    pub(super) fair_share: f64,
    pub(super) bots: Vec<(&'a str, Estimate)>,
}

impl<'a> RunFindings<'a> {
    pub(super) fn new(cells: &'a [CellResult<'a>], rules: Vec<Settings>) -> Self {
        let answer = match cells.iter().any(|played| played.cell.sides.len() > 1) {
            true => Answer::Bots(cells.iter().filter_map(best_bots).collect()),
            false => Answer::Seats(gaps(cells, Measure::SeatWins)),
        };
        Self { cells, rules, answer, families: gaps(cells, Measure::FamilyWins) }
    }
}

fn best_bots<'a>(played: &'a CellResult<'a>) -> Option<BestBots<'a>> {
    let alpha = ALPHA / played.cell.sides.len() as f64;
    let rates = played.cell.sides.iter().zip(0..).map(|(label, side)| {
        Some((label.as_str(), played.estimate(Measure::SideWins(side), alpha)?))
    });
    let mut bots = rates.collect::<Option<Vec<_>>>()?;
    bots.sort_by(|a, b| b.1.value.total_cmp(&a.1.value));
    let (_, best) = bots[0];
    bots.retain(|(_, rate)| rate.high >= best.low);
    Some(BestBots { played, fair_share: played.fair_share().filter(|&fair| fair > 0.0)?, bots })
}

fn gaps<'a, T: Contender>(cells: &'a [CellResult<'a>], wins: fn(T) -> Measure) -> Gaps<'a, T> {
    let alpha = ALPHA / cells.iter().map(|played| T::all(played).len()).sum::<usize>() as f64;
    let rates = |played: &'a CellResult<'a>| {
        let all = T::all(played).into_iter();
        all.filter_map(move |who| Some((who, played.estimate(wins(who), alpha)?)))
    };
    let tables = cells.iter().filter(|played| played.finished() > 0);
    let sure_gaps = tables.clone().filter_map(|played| {
        let best = rates(played).max_by(|a, b| a.1.value.total_cmp(&b.1.value))?;
        let worst = rates(played).min_by(|a, b| a.1.value.total_cmp(&b.1.value))?;
        (best.1.low > worst.1.high).then_some(Gap { played, best, worst })
    });
    let width = |gap: &Gap<'a, T>| gap.best.1.value - gap.worst.1.value;
    match sure_gaps.max_by(|a, b| width(a).total_cmp(&width(b))) {
        Some(widest) => Gaps::Widest(widest),
        None => Gaps::NoneShown(tables.flat_map(rates).map(|(_, rate)| rate).collect()),
    }
}
