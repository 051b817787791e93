//! Holding a standing against a limit.

use std::fmt;

use capone_engine::PlayerCount;
use serde::{Deserialize, Serialize};

use super::digest::Mean;
use super::standing::Standing;
use crate::study::rebalance::limits::{Bound, Limit};

/// The share of a bound by which the search stays inside it at most, so that it holds on other deals too.
const SAFETY_MARGIN: f64 = 0.02;

/// What must be shown before a limit counts as kept or as broken.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Burden {
    /// Many games must show that it is kept. Few games, which can show nothing, need only leave that open.
    Search,
    /// The games must show that it is broken, since the search has already shown it kept.
    Confirmation,
    /// Nothing: the figures count as they were measured.
    None,
}

/// A limit that an edition breaks at one player count.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Breach {
    pub(crate) limit: Limit,
    players: PlayerCount,
    /// The metric under the edition, unless it could not be measured.
    value: Option<f64>,
    /// What the limit comes to at this player count.
    bound: f64,
    /// How far the two are apart, as a share of the larger; 0 without a value.
    pub(crate) size: f64,
}

impl Breach {
    pub(super) fn of(limit: Limit, standing: &Standing, burden: Burden) -> Option<Self> {
        let players = standing.players;
        if !limit.applies_at(players) {
            return None;
        }
        let unmeasured = Self { limit, players, value: None, bound: 0.0, size: 0.0 };
        let [after, before] = standing.metric(limit.metric);
        let Mean(bound, bound_error) = match limit.bound {
            Bound::Value(value) => Mean(value, 0.0),
            Bound::Times(_) if before.is_none() && standing.was_a_contest() => {
                return Some(unmeasured);
            }
            Bound::Times(factor) => {
                standing.yardstick(limit.metric).map(|own| Mean(factor * own.0, factor * own.1))?
            }
        };
        let Some(Mean(value, error)) = after else { return Some(unmeasured) };
        let is_exact = standing.is_unchanged && matches!(limit.bound, Bound::Times(_));
        let chance = if is_exact { 0.0 } else { 2.0 * libm::hypot(error, bound_error) };
        let leeway = match burden {
            Burden::Search => chance - 2.0 * chance.min(SAFETY_MARGIN * bound.abs()),
            Burden::Confirmation => chance,
            Burden::None => 0.0,
        };
        let excess = limit.relation.excess(value, bound) - leeway;
        let size = excess / value.abs().max(bound.abs());
        (excess > 0.0).then_some(Self { limit, players, value: Some(value), bound, size })
    }
}

/// A clause: `with 6 players it has 9.10 killings in a game, where … asks for at least 13.30`.
impl fmt::Display for Breach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { limit: limit @ Limit { metric, relation, .. }, players, .. } = self;
        let Some(value) = self.value else {
            return write!(f, "with {players} players the games are too few to check `{limit}`");
        };
        let [value, bound] = [value, self.bound].map(|it| metric.in_words(it));
        write!(
            f,
            "with {players} players it misses `{limit}` ({}: {value}, where it should be {} {bound})",
            metric.label(),
            relation.in_words()
        )
    }
}
