//! How true and how sharp a table's chances were, in games that their oddsmaker had not seen.

use std::fmt;

use crate::measure::{CHANCE_BINS, Measure, WHOLE, metrics};
use crate::tally::Tally;
use crate::words;

/// The largest mean gap between chance and outcome at which the chances are used.
pub const MOST_GAP: f64 = 0.03;
/// By how much their log loss may exceed the baseline's. Where wealth says all, a fit of more features
/// is a little worse by luck.
const MOST_EXCESS_LOSS: f64 = 0.03;
/// With fewer followed games than this, the outcomes cannot show whether the chances are true.
const FEWEST_GAMES: u64 = 50;
/// With fewer than this, luck or a small fit may be all that is wrong with them.
const ENOUGH_GAMES: u64 = 2_000;

/// The families and turns at which the chance lay in one range.
#[derive(Clone, Copy, Debug)]
pub struct Bin {
    /// The ends of the range.
    pub range: (f64, f64),
    /// How many they were. Each tested turn counts once for each family.
    pub positions: u64,
    /// Their mean chance.
    pub mean_chance: f64,
    /// How often they won.
    pub win_rate: f64,
}

/// The test of one table's chances.
#[derive(Clone, Debug)]
pub struct Calibration {
    /// The finished games whose chances were followed.
    pub games: u64,
    /// The bins that are not empty.
    pub bins: Vec<Bin>,
    /// The mean log loss of the chances.
    pub log_loss: Option<f64>,
    /// That of a logit on wealth alone.
    pub wealth_log_loss: Option<f64>,
}

/// Why a table's chances are not good enough to rest a metric on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Doubt {
    /// The run is from before chances were followed.
    NotFollowed,
    /// Many games have no winner, or most of the table shares the win.
    NoContest,
    /// Too few games were followed to test them.
    TooFewGames,
    /// They miss the outcomes by too much, though perhaps only for want of games.
    Unconfirmed,
    /// They miss the outcomes by too much.
    Untrue,
    /// Wealth alone foretells the winner better.
    Blunt,
}

impl Calibration {
    /// The test that a tally holds.
    pub fn of(tally: &Tally) -> Self {
        let games = tally.of(Measure::Metric(&metrics::COMEBACKS)).y() as u64;
        let bin = |bin: u8| {
            let wins = tally.of(Measure::BinWins(bin));
            let end = |bins: u8| f64::from(bins) / f64::from(CHANCE_BINS);
            Some(Bin {
                range: (end(bin), end(bin + 1)),
                positions: (wins.y() / i128::from(WHOLE)) as u64,
                win_rate: wins.ratio()?,
                mean_chance: tally.of(Measure::BinChance(bin)).ratio()?,
            })
        };
        Self {
            games,
            bins: (0..CHANCE_BINS).filter(|_| games > 0).filter_map(bin).collect(),
            log_loss: tally.of(Measure::LogLoss).ratio(),
            wealth_log_loss: tally.of(Measure::WealthLogLoss).ratio(),
        }
    }

    /// The expected calibration error: the gap between mean chance and win rate, averaged over the
    /// bins by their positions.
    pub fn mean_gap(&self) -> Option<f64> {
        let positions: u64 = self.bins.iter().map(|bin| bin.positions).sum();
        let gap = |bin: &Bin| bin.positions as f64 * (bin.mean_chance - bin.win_rate).abs();
        (positions > 0).then(|| self.bins.iter().map(gap).sum::<f64>() / positions as f64)
    }

    /// What speaks against the chances, if anything.
    pub(super) fn doubt(&self) -> Option<Doubt> {
        let figures = self.mean_gap().zip(self.log_loss.zip(self.wealth_log_loss));
        let Some((gap, (loss, baseline))) = figures.filter(|_| self.games >= FEWEST_GAMES) else {
            return Some(Doubt::TooFewGames);
        };
        let is_blunt = loss > baseline + MOST_EXCESS_LOSS;
        let fault =
            (gap > MOST_GAP).then_some(Doubt::Untrue).or(is_blunt.then_some(Doubt::Blunt))?;
        Some(if self.games < ENOUGH_GAMES { Doubt::Unconfirmed } else { fault })
    }
}

/// The reason, as a clause.
impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotFollowed => {
                f.write_str("the release that began this run did not follow the chances")
            }
            Self::NoContest => f.write_str("too many games are unfinished or tied"),
            Self::TooFewGames => {
                f.write_str("the games are too few to test the chances; `--games 2k` should do")
            }
            Self::Unconfirmed => f.write_str(
                "the games so far do not confirm the chances; `--games 10k` should settle that",
            ),
            Self::Untrue => {
                write!(
                    f,
                    "the chances miss the outcomes by more than {}",
                    words::tolerance(MOST_GAP)
                )
            }
            Self::Blunt => {
                f.write_str("the chances foretell the winner less well than wealth alone")
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn doubt(games: u64, win_rates: [f64; 2], log_loss: f64) -> Option<Doubt> {
        let bin = |positions, mean_chance, win_rate| Bin {
            range: (0.0, 1.0),
            positions,
            mean_chance,
            win_rate,
        };
        let bins = vec![bin(900, 0.2, win_rates[0]), bin(100, 0.7, win_rates[1])];
        Calibration { games, bins, log_loss: Some(log_loss), wealth_log_loss: Some(1.1) }.doubt()
    }

    #[test]
    fn chances_count_only_if_they_are_tested_true_and_sharp() {
        assert_eq!(doubt(5_000, [0.21, 0.61], 1.0), None);
        assert_eq!(doubt(5_000, [0.22, 0.52], 1.0), Some(Doubt::Untrue));
        assert_eq!(doubt(500, [0.22, 0.52], 1.0), Some(Doubt::Unconfirmed));
        assert_eq!(doubt(5_000, [0.2, 0.7], 1.2), Some(Doubt::Blunt));
        assert_eq!(doubt(20, [0.2, 0.7], 1.0), Some(Doubt::TooFewGames));
    }
}
