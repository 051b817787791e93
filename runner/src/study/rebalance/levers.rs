//! What a search may change, and how large a change is.

use capone_engine::{Key, PlayerCount, Settings};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

use crate::error::Result;
use crate::input::vary::{self, Axis};

pub(super) const SEAT_BONUS: &str = "setup.seat_bonus";

/// The default lever for who opens a year.
const START_PLAYERS: &str = "setup.start_player=rotate,fixed,leader,trailer";

/// Rule values by dotted key, where they differ from the user's rules.
pub(super) type Changes = Map<String, Json>;

/// One key, and the values that it may take.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Lever {
    /// The one player count that it is for, if it is not for all.
    players: Option<PlayerCount>,
    pub(super) key: String,
    pub(super) values: Vec<Json>,
    /// Whether the values are amounts of which each seat may get any.
    pub(super) by_seat: bool,
}

impl Lever {
    /// The levers of `--vary`, or else the default ones.
    pub(super) fn read_all(
        flags: &[String],
        counts: &[PlayerCount],
        length_matters: bool,
    ) -> Result<Vec<Self>> {
        let bonus = format!("{SEAT_BONUS}=0..500k");
        let mut defaults = vec![bonus.clone(), START_PLAYERS.to_owned()];
        defaults.extend(length_matters.then(|| "invest.goal=1..30".to_owned()));
        let is_bare_bonus = |flag: &str| capone_engine::names::fold(flag) == SEAT_BONUS;
        let given: Vec<String> =
            flags.iter().map(|it| if is_bare_bonus(it) { &bonus } else { it }.clone()).collect();
        let axes = vary::read_all(if flags.is_empty() { &defaults } else { &given }, counts)?;
        Ok(axes.iter().map(Self::new).collect())
    }

    pub(super) fn new(axis: &Axis) -> Self {
        let first = &axis.changes[0];
        let by_seat = axis.amounts && first.key.name == SEAT_BONUS;
        let values = axis.changes.iter().map(|change| change.value.to_json());
        let values = values.map(|value| if by_seat { value[0].clone() } else { value }).collect();
        Self { players: first.players, key: first.key.to_string(), values, by_seat }
    }

    /// The levers that apply at a player count. One given for that count alone replaces a general
    /// one for the same key.
    pub(super) fn at(all: &[Self], players: PlayerCount) -> impl Iterator<Item = &Self> {
        let overruled = move |lever: &Self| {
            all.iter().any(|it| it.key == lever.key && it.players == Some(players))
        };
        all.iter()
            .filter(move |lever| lever.players.map_or(!overruled(lever), |only| only == players))
    }

    /// The allowed amount that is nearest to `wanted`.
    pub(super) fn nearest(&self, wanted: f64) -> u64 {
        let distance = |amount: &u64| (*amount as f64 - wanted).abs();
        let amounts = self.values.iter().filter_map(Json::as_u64);
        amounts.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or_default()
    }
}

/// Each seat's bonus in dollars.
pub(super) fn bonuses(value: &Json, players: PlayerCount) -> Vec<f64> {
    (0..players.get()).map(|seat| value[seat].as_f64().unwrap_or_default()).collect()
}

/// The size of a change, which the search keeps small: 1 for each key, plus how far a number moves.
/// A bonus counts by the levels that it would buy, and any other number by twice its relative
/// change.
pub(super) fn size(changes: &Changes, base: &Settings) -> f64 {
    let (before, players) = (base.to_json(), base.players());
    let old_number = |key: &str| base.get(Key::find(key).ok()?).to_json().as_f64();
    let distance = |key: &str, value: &Json| match (value.as_f64(), old_number(key)) {
        (Some(new), Some(old)) => 2.0 * (new - old).abs() / new.max(old).max(1.0),
        _ if key == SEAT_BONUS => {
            let gaps = bonuses(value, players).into_iter().zip(bonuses(&before[key], players));
            gaps.map(|(new, old)| (new - old).abs()).fold(0.0, f64::max)
                / before["invest.price"].as_f64().unwrap_or(1.0)
        }
        _ => 0.0,
    };
    changes.iter().map(|(key, value)| 1.0 + distance(key, value)).sum()
}
