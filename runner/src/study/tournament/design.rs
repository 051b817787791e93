//! The options of a tournament as it stores them, with the results of the pool that it adds to.

use std::collections::HashMap;

use capone_reports::analysis::CellResult;
use capone_reports::cell::{Cell, Seating};
use capone_reports::role::Role;
use capone_reports::tally::Tally;
use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct TournamentDesign {
    /// The label of the bot whose rating is 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) anchor: Option<String>,
    /// The folder of `--add-to`, as it was typed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) added_to: Option<String>,
    /// A copy of that tournament's results, so that this run never needs its folder again.
    #[serde(default, skip_serializing_if = "Vec::is_empty", with = "as_json_text")]
    pub(super) earlier: Vec<(Cell, Tally)>,
}

impl TournamentDesign {
    /// The run's results together with the earlier ones: at each player count one pool, and then
    /// every matchup in the order of the pool's bots.
    pub(super) fn whole(&self, own: &[CellResult<'_>]) -> Vec<(Cell, Tally)> {
        let mut whole = Vec::new();
        for pool in own.iter().filter(|result| result.role == Role::Pool) {
            let earlier =
                self.earlier.iter().filter(|(cell, _)| cell.name.players == pool.players());
            let (earlier_pools, earlier_matchups): (Vec<_>, Vec<_>) =
                earlier.partition(|(cell, _)| cell.seating == Seating::Pool);
            let tally =
                earlier_pools.first().map(|(_, earlier)| pool.tally.with_earlier_pool(earlier));
            whole.push((pool.cell.clone(), tally.unwrap_or_else(|| pool.tally.clone())));

            let own =
                own.iter().filter(|it| it.role == Role::Matchup && it.players() == pool.players());
            let mut matchups: Vec<_> = own.map(|it| (it.cell.clone(), it.tally.clone())).collect();
            // Without the newcomers' matchups, the earlier ones would rank only a part of the pool.
            if !matchups.is_empty() {
                matchups.extend(earlier_matchups.into_iter().cloned());
            }
            let index: HashMap<_, _> = pool.cell.sides.iter().zip(0..).collect();
            matchups
                .sort_by_key(|(cell, _)| [0, 1].map(|side| index.get(&cell.sides[side]).copied()));
            whole.extend(matchups);
        }
        whole
    }
}

/// Tallies are stored as one line of text. As indented JSON they would bury the rest of `run.json`.
mod as_json_text {
    use serde::de::{DeserializeOwned, Error as _};
    use serde::ser::Error as _;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub(super) fn serialize<S: Serializer>(
        value: &impl Serialize,
        to: S,
    ) -> Result<S::Ok, S::Error> {
        to.serialize_str(&serde_json::to_string(value).map_err(S::Error::custom)?)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>, T: DeserializeOwned>(
        from: D,
    ) -> Result<T, D::Error> {
        serde_json::from_str(&String::deserialize(from)?).map_err(D::Error::custom)
    }
}
