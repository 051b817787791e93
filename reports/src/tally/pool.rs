//! The wins at one table of a tournament's schedule.

use serde::{Deserialize, Serialize};

use super::moments::add;

/// Some places at a table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Places(u8);

impl Places {
    /// These and one more.
    #[must_use]
    pub fn with(self, place: u8) -> Self {
        Self(self.0 | 1 << place)
    }

    /// Whether a place is among them.
    pub fn contains(self, place: usize) -> bool {
        self.0 >> place & 1 == 1
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.0 == 0
    }
}

/// Sums over the deals of one table. A place is a position in the table's line-up, before any
/// rotation. Wins are in sixtieths.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TableTally {
    /// The side in each place.
    pub sides: Vec<u8>,
    /// The places that a stand-in took over in these games.
    #[serde(default, skip_serializing_if = "Places::is_empty")]
    pub forfeited: Places,
    /// The wins of each place, whoever played it to the end.
    pub wins: [i128; 6],
    /// The cross-products of the places' wins, summed over deals. The ratings' covariance needs
    /// them.
    pub products: [[i128; 6]; 6],
}

impl TableTally {
    /// The key in a tally of those games at a table of the schedule in which these places were
    /// forfeited.
    pub fn key(table: usize, forfeited: Places) -> u32 {
        u32::from(forfeited.0) << 16 | table as u32
    }

    /// The contest among the places that were not forfeited: without the stand-ins and their wins.
    #[must_use]
    pub fn without_stand_ins(&self) -> Self {
        let kept = (0..self.sides.len()).filter(|&place| !self.forfeited.contains(place));
        let kept = Vec::from_iter(kept);
        let pick =
            |row: &[i128; 6]| std::array::from_fn(|at| kept.get(at).map_or(0, |&it| row[it]));
        Self {
            sides: kept.iter().map(|&place| self.sides[place]).collect(),
            forfeited: Places::default(),
            wins: pick(&self.wins),
            products: std::array::from_fn(|at| {
                kept.get(at).map_or([0; 6], |&place| pick(&self.products[place]))
            }),
        }
    }

    /// Adds one deal, with the wins of each place over all its rotations.
    pub fn add(&mut self, wins: [i64; 6]) {
        let wins = wins.map(i128::from);
        add(&mut self.wins, wins);
        for (row, one) in self.products.iter_mut().zip(wins) {
            add(row, wins.map(|other| one * other));
        }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.sides.clone_from(&other.sides);
        self.forfeited = other.forfeited;
        add(&mut self.wins, other.wins);
        self.products.iter_mut().zip(other.products).for_each(|(row, more)| add(row, more));
    }
}
