//! What `run` finds: the bot that wins most or, at a table of one bot, the widest gap between seats.

use capone_engine::{Seat, Settings};
use capone_reports::analysis::CellResult;
use capone_reports::measure::Measure;
use capone_reports::stats::{ALPHA, Estimate};

pub(super) struct RunFindings<'a> {
    /// One for each player count.
    pub(super) cells: &'a [CellResult<'a>],
    pub(super) rules: Vec<Settings>,
    pub(super) answer: Answer<'a>,
}

pub(super) enum Answer<'a> {
    /// Several bots played. There is an entry for each player count at which a game was won.
    Bots(Vec<BestBots<'a>>),
    /// At this table the best seat surely wins more than the worst, by the widest gap of all.
    UnequalSeats { played: &'a CellResult<'a>, best: (Seat, Estimate), worst: (Seat, Estimate) },
    /// No two seats are shown to differ. It holds the win rates of all seats.
    NoSeatGap(Vec<Estimate>),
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
            false => widest_seat_gap(cells),
        };
        Self { cells, rules, answer }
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

fn widest_seat_gap<'a>(cells: &'a [CellResult<'a>]) -> Answer<'a> {
    let alpha = ALPHA / cells.iter().map(|played| played.players().get()).sum::<usize>() as f64;
    let rates = |played: &'a CellResult<'a>| {
        let seats = played.players().seats();
        seats.filter_map(move |seat| Some((seat, played.estimate(Measure::SeatWins(seat), alpha)?)))
    };
    let tables = cells.iter().filter(|played| played.finished() > 0);
    let sure_gaps = tables.clone().filter_map(|played| {
        let best = rates(played).max_by(|a, b| a.1.value.total_cmp(&b.1.value))?;
        let worst = rates(played).min_by(|a, b| a.1.value.total_cmp(&b.1.value))?;
        (best.1.low > worst.1.high).then_some((best.1.value - worst.1.value, played, best, worst))
    });
    match sure_gaps.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((_, played, best, worst)) => Answer::UnequalSeats { played, best, worst },
        None => Answer::NoSeatGap(tables.flat_map(rates).map(|(_, rate)| rate).collect()),
    }
}
