//! The wins at one table of a tournament's schedule.

use serde::{Deserialize, Serialize};

use super::moments::add;

/// Sums over the deals of one table. A place is a position in the table's line-up, before any
/// rotation. Wins are in sixtieths.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TableTally {
    /// The side in each place.
    pub sides: Vec<u8>,
    /// The wins of each place.
    pub wins: [i128; 6],
    /// The cross-products of the places' wins, summed over deals. The ratings' covariance needs
    /// them.
    pub products: [[i128; 6]; 6],
}

impl TableTally {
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
        add(&mut self.wins, other.wins);
        self.products.iter_mut().zip(other.products).for_each(|(row, more)| add(row, more));
    }
}
