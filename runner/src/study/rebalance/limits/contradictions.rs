//! Limits that no rules at all can meet together, which shows without playing a game.

use capone_reports::length::WantedLength;
use capone_reports::measure::metrics;

use super::limit::{Bound, Limit, RACE, Relation, TURNS, YEARS};

/// The first contradiction, in words.
pub(super) fn first(limits: &[Limit], wanted: Option<WantedLength>) -> Option<String> {
    let mut pairs = limits.iter().flat_map(|one| limits.iter().map(move |other| (one, other)));
    let among_limits = pairs
        .find(|(one, other)| leave_no_room(one, other) || claim_the_same_games(one, other))
        .map(|(one, other)| format!("`{one}` contradicts `{other}`; change or drop one of them"));
    among_limits.or_else(|| {
        let limit = limits.iter().find(|limit| wanted.is_some_and(|it| excludes(limit, it)))?;
        Some(format!("`{limit}` contradicts the wanted length of {}; change one of them", wanted?))
    })
}

/// Whether `floor` lies above `ceiling`.
fn leave_no_room(floor: &Limit, ceiling: &Limit) -> bool {
    let is_above = match (floor.bound, ceiling.bound) {
        (Bound::Value(low), Bound::Value(high)) | (Bound::Times(low), Bound::Times(high)) => {
            low > high
        }
        _ => false,
    };
    is_above
        && floor.metric == ceiling.metric
        && (floor.relation, ceiling.relation) == (Relation::AtLeast, Relation::AtMost)
}

/// No game is both won outright and decided by a tie-break.
fn claim_the_same_games(race: &Limit, ties: &Limit) -> bool {
    let floor = |limit: &Limit| match (limit.relation, limit.bound) {
        (Relation::AtLeast, Bound::Value(share)) => share,
        _ => 0.0,
    };
    race.metric == RACE && ties.metric.is(&metrics::TIEBREAKS) && floor(race) + floor(ties) > 1.0
}

/// Whether a limit allows no part of the wanted length.
fn excludes(limit: &Limit, wanted: WantedLength) -> bool {
    let Bound::Value(bound) = limit.bound else { return false };
    let length = match wanted.pace {
        None if limit.metric == YEARS => bound,
        Some(pace) if limit.metric == TURNS => pace.minutes(bound),
        _ => return false,
    };
    [wanted.least, wanted.most].iter().all(|&end| limit.relation.excess(end, length) > 0.0)
}
