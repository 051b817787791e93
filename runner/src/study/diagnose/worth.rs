//! What a mechanism is worth to a player, and the verdict on it.

use capone_reports::analysis::CellResult;
use capone_reports::measure::Measure;
use capone_reports::stats::{Difference, Estimate, standard_error};

/// A player who must do without an essential mechanism surely loses more than this share of its wins.
pub(super) const ESSENTIAL: f64 = 0.25;
/// A smaller gain or loss than this share of a player's wins counts as none.
pub(super) const NOTABLE: f64 = 0.05;

/// The verdict on a mechanism.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Verdict {
    Essential,
    Matters,
    Idle,
    Harmful,
    Undecided,
}

impl Verdict {
    /// Judges the share of its wins that a player loses without the mechanism.
    fn of(loss: Estimate) -> Self {
        if loss.low > ESSENTIAL {
            Self::Essential
        } else if loss.low > 0.0 && loss.value >= NOTABLE {
            Self::Matters
        } else if loss.high < 0.0 && loss.value <= -NOTABLE {
            Self::Harmful
        } else if loss.is_within(NOTABLE) {
            Self::Idle
        } else {
            Self::Undecided
        }
    }

    pub(super) fn name(self) -> &'static str {
        ["essential", "matters", "idle", "harmful", "undecided"][self as usize]
    }
}

/// The share of its wins that a player loses by being denied a mechanism.
#[derive(Clone, Copy, Debug)]
pub(super) struct Worth {
    /// Below 0 if it wins more without.
    pub(super) loss: Estimate,
    pub(super) verdict: Verdict,
}

impl Worth {
    /// From cells in which one denied player sits among others of its kind. Several cells are of
    /// different player counts, whose deals are independent, and count equally.
    ///
    /// The denied player takes every seat of each deal, so undenied it would win exactly the fair
    /// share. A deal in which the denial never binds therefore adds no noise at all.
    pub(super) fn of(cells: &[CellResult<'_>], alpha: f64) -> Option<Self> {
        let (mut loss, mut variance) = (0.0, 0.0);
        for played in cells {
            let fair_share = played.fair_share().filter(|&share| share > 0.0)?;
            let wins = played.tally.of(Measure::HERO);
            let error = standard_error(wins.variance()?, played.games()) / fair_share;
            loss += 1.0 - wins.ratio()? / fair_share;
            variance += error * error;
        }
        let (count, deals) = (cells.len() as f64, cells.iter().map(|it| it.tally.deals).min()?);
        let loss = Difference::new(loss / count, variance.sqrt() / count, deals).estimate(alpha);
        let has_unfinished = cells.iter().any(|played| played.many_unfinished().is_some());
        let verdict = if has_unfinished { Verdict::Undecided } else { Verdict::of(loss) };
        // Nobody can lose more than all its wins.
        Some(Self { loss: loss.map(|share| share.min(1.0)), verdict })
    }

    /// This worth over several tables, unless it shows nothing where one of them does. A mechanism
    /// that matters at one player count must not be called idle for the sake of the others.
    pub(super) fn or_strongest(self, tables: impl Iterator<Item = Self>) -> Self {
        let shows = |it: &Self| !matches!(it.verdict, Verdict::Idle | Verdict::Undecided);
        let strongest =
            tables.filter(shows).max_by(|a, b| a.loss.value.abs().total_cmp(&b.loss.value.abs()));
        strongest.filter(|_| !shows(&self)).unwrap_or(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mechanism_that_matters_at_one_table_is_not_idle_over_all() {
        let worth = |loss| {
            let loss = Estimate::around(loss, 0.01);
            Worth { loss, verdict: Verdict::of(loss) }
        };
        let over = |all, tables: [f64; 3]| worth(all).or_strongest(tables.map(worth).into_iter());
        assert_eq!(over(0.03, [0.0, 0.09, 0.0]).verdict, Verdict::Matters);
        assert_eq!(over(0.01, [0.0, 0.03, 0.0]).verdict, Verdict::Idle);
        assert_eq!(over(0.2, [0.1, 0.4, 0.1]).loss.value, 0.2);
    }

    #[test]
    fn a_verdict_claims_only_what_its_interval_shows() {
        for (value, margin, verdict) in [
            (0.40, 0.10, Verdict::Essential),
            (0.40, 0.20, Verdict::Matters),
            (0.40, 0.50, Verdict::Undecided),
            (0.06, 0.03, Verdict::Matters),
            (0.04, 0.03, Verdict::Undecided),
            (0.02, 0.01, Verdict::Idle),
            (-0.01, 0.03, Verdict::Idle),
            (0.00, 0.08, Verdict::Undecided),
            (-0.10, 0.20, Verdict::Undecided),
            (-0.10, 0.05, Verdict::Harmful),
        ] {
            assert_eq!(Verdict::of(Estimate::around(value, margin)), verdict, "{value} ±{margin}");
        }
    }
}
