//! How much of a seat advantage goes with each suspect.
//!
//! The advantage is the distance of the worst seat from an even share. The worst of several noisy
//! seats looks worse than it is, and it may be another seat once a rule changes. So every bound here
//! comes from simultaneous confidence intervals for the seats of a table.

use super::case::Case;
use super::suspect::Suspect;
use capone_reports::analysis::CellResult;
use capone_reports::analysis::fairness::{self, Fairness, Judgement};
use capone_reports::measure::Measure;
use capone_reports::stats::{ALPHA, Difference, Estimate};

/// A suspect that surely moves the advantage by less than this share of it is cleared.
const NEGLIGIBLE_SHARE: f64 = 0.1;

/// One case's seat advantage, with and without each suspect.
#[derive(Clone)]
pub(super) struct Inquiry<'a> {
    pub(super) case: Case<'a>,
    pub(super) base: Judgement<'a>,
    pub(super) trials: Vec<Trial<'a>>,
}

/// The games without one suspect.
#[derive(Clone)]
pub(super) struct Trial<'a> {
    pub(super) suspect: &'a Suspect,
    pub(super) judgement: Judgement<'a>,
    /// The share of the advantage that goes with the suspect; below 0 if the advantage grows.
    /// `None` unless there surely is an advantage, and nearly all games were finished.
    pub(super) removed: Option<Estimate>,
}

/// What the games show of a suspect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Influence {
    /// The advantage is surely smaller without it.
    Cause,
    /// The advantage is surely larger without it.
    Counterweight,
    /// The advantage is surely about the same without it.
    Cleared,
    Unclear,
}

impl<'a> Inquiry<'a> {
    pub(super) fn new(case: Case<'a>, tolerance: f64) -> Self {
        let judge = |played: CellResult<'a>| fairness::judge(&[played], tolerance).remove(0);
        let base = judge(case.base);
        let trial = |&(suspect, played): &(&'a Suspect, CellResult<'a>)| {
            let judgement = judge(played);
            Trial { suspect, removed: share_removed(&base, &judgement), judgement }
        };
        Self { trials: case.variants.iter().map(trial).collect(), case, base }
    }

    pub(super) fn is_unfair(&self) -> bool {
        self.base.verdict == Fairness::Unfair
    }

    /// The least that the advantage can be.
    pub(super) fn sure_advantage(&self) -> f64 {
        self.base.contested_distance().map_or(0.0, |distance| distance.low)
    }

    /// Whether the advantage is surely smaller without this suspect.
    pub(super) fn has_cause(&self, suspect: &Suspect) -> bool {
        self.influence_of(suspect) == Some(Influence::Cause)
    }

    /// Whether it surely is not.
    pub(super) fn refutes(&self, suspect: &Suspect) -> bool {
        matches!(self.influence_of(suspect), Some(Influence::Cleared | Influence::Counterweight))
    }

    fn influence_of(&self, suspect: &Suspect) -> Option<Influence> {
        self.trials.iter().find(|trial| trial.suspect == suspect).map(Trial::influence)
    }

    /// The suspects with this influence and the share that each removes, the strongest first.
    pub(super) fn with(&self, influence: Influence) -> Vec<(&'a Suspect, Estimate)> {
        let trials = self.trials.iter().filter(|trial| trial.influence() == influence);
        let mut found: Vec<_> = trials.filter_map(|it| Some((it.suspect, it.removed?))).collect();
        found.sort_by(|a, b| b.1.value.abs().total_cmp(&a.1.value.abs()));
        // Undoing all changes at once says less than naming the one that did it.
        found.sort_by_key(|(suspect, _)| **suspect == Suspect::AllChanges);
        found
    }
}

impl Trial<'_> {
    pub(super) fn influence(&self) -> Influence {
        match self.removed {
            Some(share) if share.is_within(NEGLIGIBLE_SHARE) => Influence::Cleared,
            Some(share) if share.low > 0.0 => Influence::Cause,
            Some(share) if share.high < 0.0 => Influence::Counterweight,
            _ => Influence::Unclear,
        }
    }
}

fn share_removed(base: &Judgement<'_>, variant: &Judgement<'_>) -> Option<Estimate> {
    // Shared wins are no fault in a trial: they are how the tie-break is switched off.
    let (before, after) = (base.contested_distance()?, variant.distance()?);
    if before.low <= 0.0 || variant.played.many_unfinished().is_some() {
        return None;
    }
    // The worst seat cannot move further than the seat that moves most. On the same deals that is a
    // much tighter bound for a suspect that changes few games.
    let reach = largest_shift(&base.played, &variant.played)?.high / before.low;
    Some(Estimate {
        value: 1.0 - after.value / before.value,
        low: (1.0 - after.high / before.low).max(-reach),
        high: (1.0 - after.low / before.high).min(reach),
    })
}

/// The largest change in any seat's share of the wins, from the differences deal by deal.
fn largest_shift(base: &CellResult<'_>, variant: &CellResult<'_>) -> Option<Estimate> {
    let alpha = ALPHA / base.players().get() as f64;
    let shifts = base.players().seats().map(Measure::SeatShare).filter_map(|share| {
        let (after, before) = (variant.tally.of(share), base.tally.of(share));
        Some(Difference::paired(&after, &before, variant.tally.deals)?.estimate(alpha).abs())
    });
    fairness::largest(shifts)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use capone_engine::{PlayerCount, Stream};

    use super::*;
    use capone_reports::cell::Cell;
    use capone_reports::measure::{Score, WIN};
    use capone_reports::tally::Tally;

    /// The share removed in one made-up trial. The seats' true chances are given in percent.
    fn trial(chances: [[u32; 4]; 2], stream: &mut Stream) -> Option<Estimate> {
        const GAMES: u64 = 2000;
        let shares = PlayerCount::FOUR.seats().map(Measure::SeatShare);
        let names: Arc<[String]> = shares.map(|share| share.to_string()).collect();
        let mut tallies = [Tally::default(), Tally::default()];
        for _ in 0..GAMES {
            let [before, after] = chances.map(|chances| {
                let drawn = stream.below(100);
                let winner = (0..4).find(|&seat| drawn < chances[..=seat].iter().sum());
                [0, 1, 2, 3].map(|seat| Score { x: WIN * i64::from(winner == Some(seat)), y: WIN })
            });
            tallies[0].add(&names, &before, &[]);
            tallies[1].add(&names, &after, &before);
        }
        tallies.iter_mut().for_each(|tally| tally.lengths = [(4, GAMES)].into());
        let cells = [(); 2].map(|()| Cell::lineup(PlayerCount::FOUR, &["bot"]));
        let played = CellResult::all(&cells, &tallies, &(0..GAMES));
        let [base, variant] = [0, 1].map(|at| fairness::judge(&[played[at]], 0.01).remove(0));
        share_removed(&base, &variant)
    }

    #[test]
    fn the_bounds_hold_whichever_seat_is_worst_and_however_many_are_close() {
        let mut stream = Stream::new(15);
        for (chances, truth) in [
            // Nothing changes, with all four seats equally far out.
            ([[33, 17, 33, 17], [33, 17, 33, 17]], 0.0),
            // The advantage only moves to another seat.
            ([[34, 22, 22, 22], [22, 22, 22, 34]], 0.0),
            ([[37, 21, 21, 21], [31, 23, 23, 23]], 0.5),
            // All of it goes, though the worst of four fair seats never looks fair.
            ([[34, 22, 22, 22], [25, 25, 25, 25]], 1.0),
        ] {
            let trials = Vec::from_iter((0..200).map(|_| trial(chances, &mut stream).unwrap()));
            let covers = trials.iter().filter(|it| (it.low..=it.high).contains(&truth)).count();
            let causes = trials.iter().filter(|it| it.low > 0.0).count();
            assert!(covers >= 183, "{chances:?}: {covers} of 200 hold the truth");
            assert!(if truth > 0.0 { causes > 100 } else { causes <= 2 }, "{chances:?}: {causes}");
        }
    }
}
