//! A forfeit must help no rival. Under Luce's model the others' chances against each other do not
//! depend on who else sits there, so the strengths are fitted without the forfeited places. Only then
//! is each bot that has forfeited lowered, until it explains those games as losses.

use super::model::{PRIOR_WINS, places, prior_gradient, probabilities, wins};
use crate::measure::{Measure, WIN};
use crate::tally::{TableTally, Tally};

/// How many of one bot's appearances it has forfeited.
#[derive(Clone, Debug)]
pub(super) struct Forfeits {
    pub(super) games: f64,
    appearances: f64,
    wins: f64,
    games_a_deal: f64,
}

impl Forfeits {
    pub(super) fn of(side: usize, tally: &Tally) -> Self {
        let sums = tally.of(Measure::SideWins(side as u8));
        Self {
            games: tally.forfeits_of(side) as f64,
            appearances: sums.y() as f64 / WIN as f64,
            wins: sums.x() as f64 / WIN as f64,
            games_a_deal: tally.tables.values().next().map_or(0, |table| table.sides.len()) as f64,
        }
    }

    pub(super) fn are_most(&self) -> bool {
        2.0 * self.games > self.appearances
    }

    /// What they add to the variance of its log-strength: that of the log of the share that it played to
    /// the end. To be safe, the games of one deal count as a single trial. If they are most of its games,
    /// it is the whole variance, as of a Poisson count of wins.
    pub(super) fn variance(&self) -> f64 {
        let played_out = self.appearances - self.games;
        let of_share =
            self.games_a_deal * self.games / (self.appearances * (played_out + 1.0)).max(1.0);
        let of_wins = 1.0 / (self.wins + PRIOR_WINS);
        if self.are_most() { of_wins + of_share.min(of_wins) } else { of_share }
    }
}

/// The log-strength at which a bot is expected to win as often as it did, in all its games, if the
/// others have these `strengths`.
pub(super) fn with_forfeits_as_losses(side: usize, strengths: &[f64], tally: &Tally) -> f64 {
    let is_own = |&(_, seated): &(usize, usize)| seated == side;
    let contest = |table: &TableTally| {
        let has_forfeited = places(table).filter(is_own).any(|it| table.forfeited.contains(it.0));
        if has_forfeited { table.clone() } else { table.without_stand_ins() }
    };
    let its_tables = tally.tables.values().filter(|table| table.sides.contains(&(side as u8)));
    let tables = Vec::from_iter(its_tables.map(contest));
    let mut strengths = strengths.to_vec();
    let mut surplus_at = |strength: f64| {
        strengths[side] = strength;
        let mut surplus = prior_gradient(strength);
        for table in &tables {
            let (probabilities, wins) = (probabilities(&strengths, table), wins(table));
            for (place, _) in places(table).filter(is_own) {
                surplus += if table.forfeited.contains(place) { 0.0 } else { wins[place] };
                surplus -= wins.iter().sum::<f64>() * probabilities[place];
            }
        }
        surplus
    };
    // The surplus of wins falls as the strength rises, so bisection finds its zero.
    let (mut low, mut high) = (-50.0, 50.0);
    for _ in 0..50 {
        let middle = (low + high) / 2.0;
        *(if surplus_at(middle) > 0.0 { &mut low } else { &mut high }) = middle;
    }
    low
}
