//! Which of two candidates is the better, and when one is good enough.

use std::cmp::Ordering;

use crate::study::rebalance::candidate::Candidate;
use crate::study::rebalance::design::RebalanceDesign;
use crate::study::rebalance::evidence::{Assessment, Burden, Mean, Standing};

/// The share of the tolerance that the search aims for. The rest is room for the noise of the trial, and
/// for the interval on fresh deals.
pub(super) const AIM: f64 = 0.5;
/// The default fresh deals can confirm that a seat is fair if it is within this share of the tolerance.
const CONFIRMABLE: f64 = 0.7;

// What the faults of a candidate cost, as a distance of the worst seat from an even share.
const COST_OF_A_CHANGE: f64 = 0.0015;
const COST_OF_ITS_SIZE: f64 = 0.0002;
/// For missing a limit by its whole value.
const COST_OF_A_BREACH: f64 = 0.5;
/// Missing the wanted length by this many years counts as much as missing fairness by the tolerance.
const YEARS_PER_TOLERANCE: f64 = 0.25;
/// While a candidate has room for another change, a missed limit or length counts only this much. The way
/// to a fair edition can lead through a short game, which a higher goal then lengthens again.
const MENDABLE_PENALTY_WEIGHT: f64 = 0.125;
/// Its least fair player counts count only this much, as far as exceptions are left to mend them.
const MENDABLE_COUNT_WEIGHT: f64 = 0.8;
/// A finalist's least fair player count counts this much. The mean of all has the rest, since the worst of
/// several noisy figures is partly luck.
const WORST_COUNT_WEIGHT: f64 = 0.6;

/// A difference of so many standard errors is not chance, by a one-sided test at 5%.
const BEYOND_CHANCE: f64 = 1.645;

/// Whether the first worst seat is further off than the second, beyond chance.
pub(super) fn is_surely_worse(one: Mean, other: Mean) -> bool {
    one.0 - other.0 > BEYOND_CHANCE * libm::hypot(one.1, other.1)
}

/// The lower, the better. Limits come before fairness, and a length is never bought with fairness.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) struct Demerit {
    pub(super) is_flawed: bool,
    pub(super) is_less_fair: bool,
    pub(super) cost: f64,
}

impl Demerit {
    pub(super) fn order(&self, other: &Self) -> Ordering {
        self.partial_cmp(other).unwrap_or(Ordering::Equal)
    }
}

impl RebalanceDesign {
    /// How far it is from keeping the limits and from being a contest; 0 if it does both.
    pub(super) fn flaws(&self, assessment: &Assessment) -> f64 {
        let breaches =
            assessment.breaches(&self.limits, Burden::Search).into_iter().map(|it| it.size);
        let no_contests = assessment.counts.iter().map(|it| 10.0 * it.beyond_a_contest());
        breaches.chain(no_contests).sum::<f64>() / assessment.counts.len() as f64
    }

    /// The cost that guides a race. `has_room` says whether a further change could mend a fault.
    pub(super) fn cost(
        &self,
        candidate: &Candidate,
        assessment: &Assessment,
        has_room: bool,
    ) -> f64 {
        let mut counts = Vec::from_iter(assessment.counts.iter().map(Standing::unfairness));
        counts.sort_by(|a, b| b.total_cmp(a));
        let mendable = self.printable.filter(|_| counts.len() > 1).map_or(0, |it| it.exceptions);
        counts.iter_mut().take(mendable).for_each(|it| *it *= MENDABLE_COUNT_WEIGHT);
        // Well inside the tolerance a smaller change is better than a fairer one.
        let squares = counts.iter().map(|it| it.max(AIM * AIM * self.tolerance)).map(|it| it * it);
        let unfairness =
            (squares.map(|it| it * it).sum::<f64>() / counts.len() as f64).sqrt().sqrt();
        let weight = if has_room { MENDABLE_PENALTY_WEIGHT } else { 1.0 };
        unfairness
            + weight * self.penalty(assessment)
            + COST_OF_A_CHANGE * candidate.len() as f64
            + COST_OF_ITS_SIZE * candidate.size
    }

    fn penalty(&self, assessment: &Assessment) -> f64 {
        // Few games measure a length well, so it must not drown in the noise of the seats.
        let cost_of_a_year = self.tolerance.max(assessment.worst_seat().1) / YEARS_PER_TOLERANCE;
        COST_OF_A_BREACH * self.flaws(assessment)
            + cost_of_a_year * assessment.years_missed(self.wanted_length())
    }

    /// The rank of a candidate at the end of a race.
    pub(super) fn demerit(&self, candidate: &Candidate, assessment: &Assessment) -> Demerit {
        Demerit {
            is_flawed: self.flaws(assessment) > 0.0,
            is_less_fair: assessment.counts.iter().any(|it| self.is_less_fair(it)),
            cost: self.cost(candidate, assessment, false),
        }
    }

    /// The rank of a finalist. It goes by the worst seats themselves, and a limit that could not be checked
    /// counts as broken.
    pub(super) fn final_demerit(&self, assessment: &Assessment) -> Demerit {
        let by_count = assessment.counts.iter().map(|it| it.worst_seat().0);
        let mean = by_count.sum::<f64>() / assessment.counts.len() as f64;
        // A printable edition is as fair as its worst player count. Otherwise each count stands by itself.
        let worst = match self.printable {
            Some(_) => mean + WORST_COUNT_WEIGHT * (assessment.worst_seat().0 - mean),
            None => mean,
        };
        Demerit {
            is_flawed: !assessment.is_a_contest()
                || !assessment.breaches(&self.limits, Burden::Search).is_empty(),
            is_less_fair: assessment.counts.iter().any(|it| self.is_less_fair(it)),
            cost: worst + self.penalty(assessment),
        }
    }

    fn is_less_fair(&self, standing: &Standing) -> bool {
        let (after, before) = (standing.worst_seat(), standing.worst_seat_before());
        !standing.is_unchanged
            && after.0 > self.tolerance
            && before.is_some_and(|before| is_surely_worse(after, before))
    }

    /// How far off a seat may be. Start cash can be set finely, so where the search has that lever, any
    /// other change must leave the fresh deals the room to confirm it.
    pub(super) fn furthest_seat(&self) -> f64 {
        self.tolerance * if self.levers.iter().any(|it| it.by_seat) { CONFIRMABLE } else { 1.0 }
    }

    pub(super) fn has_fair_seats(&self, assessment: &Assessment) -> bool {
        assessment.counts.iter().all(|it| self.is_fair(it))
    }

    /// Whether every seat is surely near enough, or well inside the tolerance in a full trial.
    pub(super) fn is_fair(&self, standing: &Standing) -> bool {
        // Rules that are within the tolerance as they stand need no change to get further inside it.
        let aim = if standing.is_unchanged { CONFIRMABLE } else { AIM };
        let Mean(worst, error) = standing.worst_seat();
        worst + 2.0 * error <= self.furthest_seat()
            || standing.games() >= self.search_games && worst <= aim * self.tolerance
    }

    /// Whether it has all that is asked for, apart from fair seats.
    pub(super) fn is_sound(&self, assessment: &Assessment) -> bool {
        self.penalty(assessment) == 0.0
    }

    pub(super) fn is_on_target(&self, assessment: &Assessment) -> bool {
        self.is_sound(assessment) && self.has_fair_seats(assessment)
    }
}
