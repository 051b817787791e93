//! The figures of one run that a history follows.

use capone_reports::analysis::CellResult;
use capone_reports::cell::{CellName, Seating};
use capone_reports::measure::{Measure, Unit, metrics};

use capone_reports::role::Role;
use capone_reports::stats::{ALPHA, Estimate, normal_quantile};
use serde_json::json;

use crate::store::digest;
use crate::study::RatedPool;
use crate::tracking::opponents::Pool;

/// One figure of one run.
pub(super) struct Reading {
    pub(super) cell: CellName,
    /// As `history.csv` names it.
    pub(super) figure: String,
    /// The label of the bot whose win rate or rating it is.
    pub(super) bot: Option<String>,
    /// A digest of the pool and the anchor, if the figure depends on them. Only readings on the same
    /// scale can be compared.
    pub(super) scale: Option<String>,
    pub(super) unit: Unit,
    pub(super) estimate: Estimate,
    /// The square of its standard error.
    pub(super) variance: f64,
    pub(super) deals: f64,
}

impl Reading {
    pub(super) fn is_rating(&self) -> bool {
        self.bot.is_some() && self.unit == Unit::Plain
    }
}

/// A digest of who meets in a cell, if it is a tournament's mixed tables.
pub(super) fn pool_digest(result: &CellResult<'_>) -> Option<String> {
    Pool::of(result.cell).map(|pool| digest(json!(pool).to_string()))
}

/// A cell's win rates, its length and its unfinished games. Where bots differ, their win rates
/// stand in for those of the seats.
pub(super) fn of_cell(result: &CellResult<'_>) -> Vec<Reading> {
    let sides = result.cell.sides.iter().zip(0..);
    let of_bots =
        sides.map(|(label, side)| (Measure::SideWins(side), format!("win_rate of {label}")));
    let of_seats = result
        .players()
        .seats()
        .map(|seat| (Measure::SeatWins(seat), format!("win_rate of seat {seat}")));
    // A bot that sits alone among copies of itself would otherwise give two figures one name.
    let is_alone = matches!(&result.cell.sides[..], [hero, field] if hero == field);
    let mut measures: Vec<(Measure, String)> = match result.cell.seating {
        Seating::Alike | Seating::Mixed => of_seats.collect(),
        _ if is_alone || !result.role.is_main() => of_bots.take(1).collect(),
        _ => of_bots.collect(),
    };
    if result.role.is_main() {
        let metrics = [&metrics::YEARS, &metrics::UNFINISHED].map(Measure::Metric);
        measures.extend(metrics.map(|measure| (measure, measure.to_string())));
    }
    let scale = pool_digest(result);
    let read = |(measure, figure): (Measure, String)| {
        let (sums, unit) = (result.tally.of(measure), measure.unit());
        Some(Reading {
            cell: result.name().clone(),
            figure,
            bot: match measure {
                Measure::SideWins(side) => Some(result.cell.sides[usize::from(side)].clone()),
                _ => None,
            },
            scale: scale.clone(),
            unit,
            estimate: result.estimate(measure, ALPHA)?,
            variance: sums.variance()? * unit.scale() * unit.scale(),
            deals: sums.effective_deals(),
        })
    };
    measures.into_iter().filter_map(read).collect()
}

/// A tournament's ratings. One that is only a bound, or is the anchor's, measures nothing.
/// `anchor` is a digest of the bot whose rating is 0; without one, 0 is the mean of the pool.
///
/// Even with an anchor a rating depends on the pool: a bot that does badly against one rival falls
/// when copies of that rival join.
pub(super) fn ratings(
    rated: &RatedPool,
    cells: &[CellResult<'_>],
    anchor: Option<&str>,
) -> Vec<Reading> {
    let read = |&(ref name, ref bot, estimate): &(CellName, String, Estimate)| {
        let pool = cells.iter().find(|it| it.role == Role::Pool && it.name() == name)?;
        let error = estimate.margin() / normal_quantile(ALPHA);

        (error > 0.0).then_some(Reading {
            cell: pool.name().clone(),
            figure: format!("rating of {bot}"),
            bot: Some(bot.to_owned()),
            scale: Some(pool_digest(pool)? + anchor.unwrap_or_default()),
            unit: Unit::Plain,
            estimate,
            variance: error * error,
            deals: pool.tally.deals as f64,
        })
    };
    rated.ratings.iter().filter_map(read).collect()
}
