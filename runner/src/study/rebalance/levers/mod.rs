//! Levers: the rules that a search may change, each with the values that it may try.

mod defaults;
mod printable;
mod read;

use capone_engine::PlayerCount;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

pub(super) use self::read::LeverFlags;
use crate::input::vary::Axis;

pub(super) const GOAL: &str = "invest.goal";
pub(super) const SEAT_BONUS: &str = "setup.seat_bonus";

/// The keys that hold a table by seat. A printable edition never sets one, and may drop the user's.
pub(super) const BY_SEAT: [&str; 4] =
    [SEAT_BONUS, "setup.seat_level", "setup.seat_bodyguards", "setup.seat_without"];

/// One key, and the values that it may take.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Lever {
    /// The one player count that it is for, if it is not for all.
    pub(super) players: Option<PlayerCount>,
    pub(super) key: String,
    /// Where the key names a whole house rule, each value is a map of that rule's own keys.
    pub(super) values: Vec<Json>,
    /// Whether the values are amounts of which each seat may get any.
    pub(super) by_seat: bool,
    /// Whether it is tried only if the other levers do not reach the target.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) is_spare: bool,
}

impl Lever {
    fn of(axis: &Axis) -> Self {
        let first = &axis.changes[0];
        let by_seat = axis.amounts && first.key.name == SEAT_BONUS;
        let values = axis.changes.iter().map(|change| change.value.to_json());
        let values = values.map(|value| if by_seat { value[0].clone() } else { value }).collect();
        let (players, key) = (first.players, first.key.to_string());
        Self { players, key, values, by_seat, is_spare: false }
    }

    /// The levers for a change at one player count or, without one, at all of them. A lever that is
    /// given for that count alone replaces a general one for the same key.
    pub(super) fn at(all: &[Self], players: Option<PlayerCount>) -> impl Iterator<Item = &Self> {
        let is_replaced = move |general: &Self| {
            all.iter().any(|it| it.key == general.key && it.players == players)
        };
        all.iter()
            .filter(move |it| it.players == players || it.players.is_none() && !is_replaced(it))
    }

    /// The allowed amount that is nearest to `wanted`.
    pub(super) fn nearest(&self, wanted: f64) -> u64 {
        let distance = |amount: &u64| (*amount as f64 - wanted).abs();
        let amounts = self.values.iter().filter_map(Json::as_u64);
        amounts.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or_default()
    }

    /// The values to try next. Of very many it is an even selection, and those beside the present one.
    pub(super) fn values_to_try(&self, present: Option<&Json>) -> impl Iterator<Item = &Json> {
        const MOST_AT_ONCE: usize = 32;
        let step = self.values.len().div_ceil(MOST_AT_ONCE);
        let present = self.values.iter().position(|value| Some(value) == present);
        let is_beside = move |place: usize| {
            let distance = present.map(|present| present.abs_diff(place));
            distance.is_some_and(|it| it < step && it.is_multiple_of(step.div_ceil(4)))
        };
        let places = (0..self.values.len()).filter(move |&it| it % step == 0 || is_beside(it));
        places.map(|place| &self.values[place])
    }
}

/// Each seat's bonus in dollars.
pub(super) fn bonuses(value: &Json, players: PlayerCount) -> Vec<f64> {
    (0..players.get()).map(|seat| value[seat].as_f64().unwrap_or_default()).collect()
}
