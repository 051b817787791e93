//! Behaviour signatures: they tell whether this build would play the games that another did.

use std::collections::{BTreeMap, BTreeSet};

use capone_bots::table::{Player, Table};
use capone_bots::{BotError, BotSpec, Cancel, Registry};
use capone_engine::{Deal, ItemKind, Key, PlayerCount, Position, Rules, lever_probes};
use capone_executor::{catch_panic, seating, stand_in};
use serde::{Deserialize, Serialize};

use super::digest::digest;
use crate::error::{Error, Result};
use crate::experiment::{Experiment, with_defaults};

/// Every option away from its standard value, so that a change to any of them shows.
const OTHER_RULES: &[(&str, &str)] = &[
    ("setup.start_player", "trailer"),
    ("setup.discard_face_up", "true"),
    ("setup.max_years", "12"),
    ("bodyguards.earn", "false"),
    ("illegal.sites_per_business", "1"),
    ("illegal.last_card_limit", "false"),
    ("legal.cards_per_business", "2"),
    ("invest.goal", "4"),
    ("actions.reach", "anywhere"),
    ("actions.protection.payers", "one"),
    ("actions.protection.flat", "20000"),
    ("actions.takeover.victims", "home"),
    ("actions.offer.victims", "member"),
];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Signatures {
    /// Covers the rules of play, the shuffles and the seating.
    pub(crate) engine: String,
    /// By label.
    pub(crate) bots: BTreeMap<String, String>,
    /// One for each lever that is in force, so that a change to a lever stops only the runs that use it.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) levers: BTreeMap<String, String>,
    /// That of the method of training, if the run trains. It matters only until the training is over, so
    /// it is no part of [`Self::difference`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) training: Option<String>,
}

impl Signatures {
    /// This build's signatures for the bots and the rules of an experiment.
    pub(crate) fn new(experiment: &Experiment, registry: &Registry) -> Result<Self> {
        let levers = levers_in_force(experiment);
        // A search or a training plans its cells later, so its options can hold such cards too.
        let options = experiment.design.options.to_string();
        let has_own_cards =
            levers.contains(ItemKind::Card.section()) || options.contains("\"cards.");
        let of = |bot: &BotSpec| {
            let signature = bot_signature(&with_defaults(bot, registry), has_own_cards, registry);
            let signature =
                signature.map_err(|error| Error::BadInput(format!("bot `{}`: {error}", bot.label)));
            Ok((bot.label.clone(), signature?))
        };
        let engine = engine_signature().map_err(Error::failed)?;
        let signed =
            |lever: &str| Ok((lever.to_owned(), lever_signature(lever).map_err(Error::failed)?));
        let stand_in = experiment.has_forfeits().then(stand_in);
        Ok(Self {
            engine,
            training: options
                .contains("\"train_games\"")
                .then(|| capone_training::SIGNATURE.to_owned()),
            bots: stand_in.iter().chain(&experiment.bots).map(of).collect::<Result<_>>()?,
            levers: levers.into_iter().map(signed).collect::<Result<_>>()?,
        })
    }

    /// What plays differently under `other`, in words.
    pub(crate) fn difference(&self, other: &Self) -> Option<String> {
        if self.engine != other.engine {
            return Some("the engine".to_owned());
        }
        let differs = |(lever, ours): &(&String, &String)| {
            other.levers.get(*lever).is_some_and(|it| it != *ours)
        };
        if let Some((lever, _)) = self.levers.iter().find(differs) {
            return Some(format!("the rule `{lever}`"));
        }
        let changed = self.bots.iter().find(|&(label, ours)| other.bots.get(label) != Some(ours));
        changed.map(|(label, _)| format!("the bot `{label}`"))
    }
}

fn engine_signature() -> Result<String, BotError> {
    let registry = Registry::default();
    let bot = registry.parse("random").map_err(BotError::new)?;
    let mut transcript = String::new();
    for players in PlayerCount::ALL {
        for changes in [&[], OTHER_RULES] {
            let rules = Rules::with(players, changes).map_err(BotError::new)?;
            transcript += &probe(&bot, &registry, &rules, 12, standings)?;
        }
        let order = seating::order(Deal::new(1, players, 0), players);
        transcript += &format!("{order:?}{:?}", seating::schedule(7, players));
    }
    Ok(digest(transcript))
}

/// The levers that the base variant or any cell has in force. All items of a kind count as one.
fn levers_in_force(experiment: &Experiment) -> BTreeSet<&'static str> {
    let variants =
        experiment.rules.values().chain(experiment.cells.iter().map(|cell| &cell.changes));
    let in_force = variants.flatten().filter_map(|(name, value)| {
        let key = Key::find(name).ok()?;
        key.is_lever_in_force(&key.read(value).ok()?).then(|| lever_probes::lever_of(key))
    });
    in_force.collect()
}

fn lever_signature(lever: &str) -> Result<String, BotError> {
    let registry = Registry::default();
    let bot = registry.parse("random").map_err(BotError::new)?;
    let with_winners = |end: &Position<'_>| {
        let winners = end.ending().map(|ending| (ending.winners.bits(), ending.outcome.name()));
        format!("{} {winners:?}", standings(end))
    };
    let mut transcript = String::new();
    for changes in lever_probes::of(lever) {
        let rules = Rules::with(PlayerCount::FOUR, &changes).map_err(BotError::new)?;
        transcript += &probe(&bot, &registry, &rules, 12, with_winners)?;
    }
    Ok(digest(transcript))
}

fn bot_signature(
    bot: &BotSpec,
    has_own_cards: bool,
    registry: &Registry,
) -> Result<String, BotError> {
    let factory = registry.factory(&bot.name).map_err(BotError::new)?;
    let with_cards = factory.own_cards_signature(&bot.params).filter(|_| has_own_cards);
    match factory.signature(&bot.params)? {
        Some(signature) => Ok(signature + with_cards.unwrap_or_default()),
        None => {
            let rules = Rules::standard(PlayerCount::FOUR);
            let transcript = catch_panic(|| probe(bot, registry, &rules, 3, standings)).flatten();
            // A bot that cannot get through its games fails again in the run, which says more.
            Ok(digest(transcript.unwrap_or_default()))
        }
    }
}

/// A transcript of how some fixed self-play games of one bot end.
fn probe(
    bot: &BotSpec,
    registry: &Registry,
    rules: &Rules,
    games: u64,
    describe: fn(&Position<'_>) -> String,
) -> Result<String, BotError> {
    let (factory, cancel) =
        (registry.factory(&bot.name).map_err(BotError::new)?, &Cancel::default());
    let prepared = &factory.prepare(&bot.params, rules, cancel)?;
    let seats = rules.players().seats();
    let mut copies =
        seats.clone().map(|_| factory.create(&bot.params)).collect::<Result<Vec<_>, _>>()?;
    let mut transcript = String::new();
    for game in 0..games {
        let table =
            Table { rules, deal: Deal::new(1, rules.players(), game), cancel, explanations: None };
        let players =
            copies.iter_mut().map(|copy| Player { bot: copy.as_mut(), prepared, salt: bot.seed });
        let played = table.play(players, &mut ()).map_err(|failure| failure.cause)?;
        transcript += &format!("{} {}", played.decisions, describe(&played.end));
    }
    Ok(transcript)
}

fn standings(end: &Position<'_>) -> String {
    let families = end.rules().players().seats().map(|seat| end.family(seat));
    let standings =
        families.map(|it| (it.cash().thousands(), it.level(), it.alive().bits(), it.bodyguards()));
    format!("{:?}", standings.collect::<Vec<_>>())
}

#[cfg(test)]
mod tests {
    use capone_engine::KEYS;

    use super::*;

    #[test]
    fn every_lever_has_a_signature_of_its_own() {
        let levers = KEYS.iter().filter(|key| key.optional).map(|key| key.name);
        let levers: Vec<_> = levers
            .chain(ItemKind::ALL.map(ItemKind::section))
            .chain(["setup.start_player", "no lever"])
            .collect();
        let signatures: BTreeSet<_> =
            levers.iter().map(|it| lever_signature(it).unwrap()).collect();
        assert_eq!(signatures.len(), levers.len());
    }
}
