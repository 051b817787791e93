//! From tallies to tables and sentences. Each module adds one topic to a report.

pub mod assumptions;
pub mod duel;
pub mod fairness;
pub mod figures;
pub mod games;
pub mod matchups;
pub mod ratings;
pub mod sweep;

use capone_engine::PlayerCount;

use crate::cell::{Cell, Seating};
use crate::measure::{Measure, Unit, metrics};
use crate::stats::{self, Estimate};
use crate::table::{CellName, Field};
use crate::tally::{Tally, WIN};

/// A cell with what its games came to.
#[derive(Clone, Copy, Debug)]
pub struct Played<'a> {
    /// The cell.
    pub cell: &'a Cell,
    /// Its sums.
    pub tally: &'a Tally,
    /// The games that it is to have.
    pub planned: u64,
}

impl<'a> Played<'a> {
    /// The cell's name.
    pub fn name(&self) -> &'a CellName {
        &self.cell.name
    }

    /// The cell's player count.
    pub fn players(&self) -> PlayerCount {
        self.cell.name.players
    }

    /// The games played, finished or not.
    pub fn games(&self) -> u64 {
        self.tally.deals * self.cell.games_a_deal()
    }

    /// The games that somebody won.
    pub fn finished(&self) -> u64 {
        self.tally.lengths.values().sum()
    }

    /// A measure's figure, in dollars if it is money.
    pub fn value(&self, measure: Measure) -> Option<f64> {
        self.tally.of(measure).ratio().map(|ratio| ratio * measure.unit().scale())
    }

    /// What each seat would win if all were alike.
    pub fn fair_share(&self) -> Option<f64> {
        let unfinished = self.value(Measure::Metric(&metrics::UNFINISHED))?;
        Some((1.0 - unfinished) / self.players().get() as f64)
    }

    /// The wins and the appearances of a measure that counts wins.
    pub fn wins(&self, measure: Measure) -> (f64, u64) {
        let sums = self.tally.of(measure);
        (sums.x() as f64 / WIN as f64, (sums.y() / i128::from(WIN)) as u64)
    }

    /// A measure's figure with an interval that misses with the chance `alpha`.
    pub fn estimate(&self, measure: Measure, alpha: f64) -> Option<Estimate> {
        let (sums, deals) = (self.tally.of(measure), self.tally.deals);
        let alike = self.cell.seating == Seating::Alike;
        match (measure, measure.unit()) {
            (Measure::SeatWins(_) | Measure::SeatShare(_), _) if alike => {
                Some(stats::wilson(sums.ratio()?, self.wins(measure).1 as f64, alpha))
            }
            (_, Unit::Rate) => stats::clustered_rate(&sums, deals, alpha),
            (_, unit) => {
                let mean = stats::mean(&sums, deals, alpha)?;
                let signed =
                    matches!(measure, Measure::Metric(it) if it.name == metrics::MARGIN.name);
                Some(mean.map(|it| if signed { it } else { it.max(0.0) } * unit.scale()))
            }
        }
    }
}

/// The cells that the main tables are about.
pub fn main_cells<'a>(cells: &[Played<'a>]) -> Vec<Played<'a>> {
    cells.iter().filter(|played| !played.cell.auxiliary).copied().collect()
}

/// The three fields of a figure and its interval.
pub fn interval(estimate: Option<Estimate>, unit: Unit) -> [Field; 3] {
    let field = if unit == Unit::Rate { Field::Rate } else { Field::Number };
    estimate.map_or([const { Field::Empty }; 3], |it| [it.value, it.low, it.high].map(field))
}
