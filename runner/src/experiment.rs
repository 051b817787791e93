//! An experiment: everything that decides a run's results, and nothing else.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use capone_bots::{BotSpec, Params, Registry};
use capone_engine::{PlayerCount, Rules, Settings};
use capone_executor::{Lineups, Plan};
use capone_reports::cell::Cell;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json, json};

use crate::error::{Error, Result};

/// Two runs of equal experiments write the same tables.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Experiment {
    #[serde(with = "as_text")]
    pub(crate) seed: u64,
    /// The games that each cell is to have.
    pub(crate) games: u64,
    pub(crate) shard: Option<Shard>,
    /// If it only trains one of the whole's learners, and plays no cell: that one's index.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) learner: Option<usize>,
    pub(crate) per_game: bool,
    pub(crate) records: bool,
    pub(crate) design: StoredDesign,
    pub(crate) bots: Vec<BotSpec>,
    /// The value of every key in the base variant, by player count.
    pub(crate) rules: BTreeMap<String, Map<String, Json>>,
    /// Empty for a study that must first search for the cells that it will measure.
    pub(crate) cells: Vec<Cell>,
}

impl Experiment {
    /// The steps that this run plays: all of them, or the range that belongs to its shard.
    pub(crate) fn steps(&self) -> Range<u64> {
        let Shard { part, of } = self.shard.unwrap_or(Shard { part: 1, of: 1 });
        let cut =
            |part: u32| (u128::from(self.games) * u128::from(part) / u128::from(of.max(1))) as u64;
        cut(part.saturating_sub(1))..cut(part)
    }

    pub(crate) fn player_counts(&self) -> Vec<PlayerCount> {
        PlayerCount::ALL
            .into_iter()
            .filter(|count| self.rules.contains_key(&count.to_string()))
            .collect()
    }

    /// The base variant's rules at a player count, with `changes` on top.
    pub(crate) fn settings(
        &self,
        players: PlayerCount,
        changes: &Map<String, Json>,
    ) -> Result<Settings> {
        let mut values = self.rules.get(&players.to_string()).cloned().unwrap_or_default();
        values.extend(changes.clone());
        Settings::from_json(players, &values).map_err(Error::bad_input)
    }

    /// The user's rules at each player count.
    pub(crate) fn own_rules(&self) -> Result<Vec<Settings>> {
        self.player_counts().into_iter().map(|it| self.settings(it, &Map::new())).collect()
    }

    /// [`Self::settings`], checked and compiled.
    pub(crate) fn rules(&self, players: PlayerCount, changes: &Map<String, Json>) -> Result<Rules> {
        Rules::new(self.settings(players, changes)?).map_err(Error::bad_input)
    }

    /// Makes some cells ready to play, with this experiment's seed and rules.
    pub(crate) fn plan<'a>(
        &self,
        lineups: Lineups<'a>,
        registry: &'a Registry,
    ) -> Result<Plan<'a>> {
        let bot_of = |bot: &BotSpec| {
            let factory = registry.factory(&bot.name).map_err(Error::bad_input)?;
            Ok((with_defaults(bot, registry), factory))
        };
        Plan::new(self.seed, lineups, bot_of, |cell| self.rules(cell.name.players, &cell.changes))
    }

    /// Whether a bot's fault costs it only that game.
    pub(crate) fn has_forfeits(&self) -> bool {
        self.cells.iter().any(|cell| cell.forfeits)
    }

    /// The bot with this label.
    pub(crate) fn bot(&self, label: &str) -> Option<&BotSpec> {
        self.bots.iter().find(|bot| bot.label == label)
    }

    /// Refuses a bot whose `never` names a card that no variant has at any player count.
    pub(crate) fn check_denials(&self, registry: &Registry) -> Result<()> {
        if self.bots.iter().all(|bot| registry.denial_of(bot).is_none()) {
            return Ok(());
        }
        let base = self.player_counts().into_iter().map(|players| self.rules(players, &Map::new()));
        let has_other_cards = |cell: &&Cell| cell.changes.keys().any(|key| key.contains("cards"));
        let variants = self.cells.iter().filter(has_other_cards);
        let variants = variants.map(|cell| self.rules(cell.name.players, &cell.changes));
        let rule_sets = base.chain(variants).collect::<Result<Vec<_>>>()?;
        let checked = self.bots.iter().try_for_each(|bot| registry.check_denial(bot, &rule_sets));
        checked.map_err(Error::bad_input)
    }

    /// This experiment with every rule key and bot parameter that today's code knows.
    ///
    /// A run of an earlier release lacks those that were added since. Its stored experiment must
    /// stay as it is, because the checkpoint holds a hash of it.
    pub(crate) fn with_defaults(&self, registry: &Registry) -> Cow<'_, Self> {
        let bots: Vec<_> = self.bots.iter().map(|bot| with_defaults(bot, registry)).collect();
        let mut rules = self.rules.clone();
        for players in self.player_counts() {
            let values = rules.entry(players.to_string()).or_default();
            for (key, standard) in Settings::standard(players).to_json() {
                values.entry(key).or_insert(standard);
            }
        }
        match bots == self.bots && rules == self.rules {
            true => Cow::Borrowed(self),
            false => Cow::Owned(Self { bots, rules, ..self.clone() }),
        }
    }

    /// The first thing in which another experiment differs, in words.
    pub(crate) fn difference(&self, other: &Self, registry: &Registry) -> Option<&'static str> {
        let (ours, theirs) = (self.with_defaults(registry), other.with_defaults(registry));
        let same = [
            ("command", self.design.kind == other.design.kind),
            ("seed", self.seed == other.seed),
            ("player counts", self.player_counts() == other.player_counts()),
            ("rules", ours.rules == theirs.rules),
            ("bots", ours.bots == theirs.bots),
            ("--on-fault", self.has_forfeits() == other.has_forfeits()),
            ("options", self.design == other.design && self.cells == other.cells),
            ("--games", self.games == other.games),
            (
                "--per-game or --records",
                (self.per_game, self.records) == (other.per_game, other.records),
            ),
            ("--shard", (self.shard, self.learner) == (other.shard, other.learner)),
        ];
        same.into_iter().find(|(_, same)| !same).map(|(what, _)| what)
    }
}

/// A stored bot with the parameters that its kind has gained since, each at its default.
///
/// The exception is `revision`: a bot that was stored without one played as revision 1.
pub(crate) fn with_defaults(bot: &BotSpec, registry: &Registry) -> BotSpec {
    let Ok(factory) = registry.factory(&bot.name) else { return bot.clone() };
    let (declared, mut values) = (factory.parameters(), json!(bot.params));
    for parameter in declared.iter().filter(|parameter| !bot.params.has(parameter.name())) {
        match (parameter.name(), parameter.default_value()) {
            ("revision", _) => values["revision"] = 1.into(),
            (name, Some(default)) => values[name] = default.clone(),
            (_, None) => {}
        }
    }
    let mut params = Params::deserialize(values).expect("parameters are a map");
    if declared.iter().any(|parameter| !params.has(parameter.name())) {
        // It fills in defaults that depend on other values. If it refuses, so will the bot's start.
        let _ = factory.complete(&mut params);
    }
    BotSpec { params, ..bot.clone() }
}

/// The kind of a study and its own options, as `run.json` holds them. Only that study knows what
/// the options mean.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredDesign {
    /// The name of the command, as `balance`.
    pub(crate) kind: String,
    #[serde(flatten)]
    pub(crate) options: Json,
}

impl StoredDesign {
    /// The revision of the study's search with which the run began.
    pub(crate) fn search_revision(&self) -> u64 {
        self.options["revision"].as_u64().unwrap_or(1)
    }

    /// Revision 1 is left out, so that stored runs still equal new ones.
    pub(crate) fn set_search_revision(&mut self, revision: u64) {
        if revision > 1 {
            self.options["revision"] = revision.into();
        }
    }
}

/// One of several equal parts of a run, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Shard {
    pub(crate) part: u32,
    pub(crate) of: u32,
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.part, self.of)
    }
}

/// A seed is stored as text, since many JSON readers lose the low digits of a large number.
mod as_text {
    use serde::{Deserialize, Deserializer, Serializer};

    pub(super) fn serialize<S: Serializer>(seed: &u64, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(seed)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<u64, D::Error> {
        String::deserialize(from)?.parse().map_err(serde::de::Error::custom)
    }
}
