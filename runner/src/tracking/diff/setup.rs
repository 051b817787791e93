//! What differs in how two runs were set up.

use capone_bots::Registry;
use capone_engine::KEYS;
use capone_engine::names::text_of;
use capone_reports::words;
use serde::Serialize;
use serde_json::{Map, Value as Json, json};

use crate::experiment::Experiment;
use crate::store::Run;

/// One thing that differs. A side that lacks it has null.
#[derive(Serialize)]
pub(crate) struct SetupChange {
    pub(crate) what: String,
    pub(crate) old: Json,
    pub(crate) new: Json,
}

pub(super) fn changes(old: &Run, new: &Run, registry: &Registry) -> Vec<SetupChange> {
    let mut changes = differences(&facts(old), &facts(new), "");
    // A key that one release did not have yet is no change, as long as it is at its default.
    let [earlier, later] = [old, new].map(|run| run.experiment().with_defaults(registry));
    changes.extend(rules(&earlier, &later));
    let (old_bots, new_bots) = (&earlier.bots, &later.bots);
    for bot in new_bots {
        if let Some(before) = old_bots.iter().find(|before| before.label == bot.label) {
            let is_same_kind = before.name == bot.name;
            let [before, after] = [(old, before), (new, bot)].map(|(run, bot)| {
                // Bots of two kinds differ in every parameter, which would only bury the news.
                if !is_same_kind {
                    return object(json!({"kind": bot.name}));
                }
                let signature = run.manifest.signatures.bots.get(&bot.label);
                let mut facts = json!({"kind": bot.name, "seed": bot.seed, "signature": signature});
                bot.params.iter().for_each(|(name, value)| facts[name] = value.clone());
                object(facts)
            });
            changes.extend(differences(&before, &after, &format!("bot `{}`: ", bot.label)));
        }
    }
    changes
}

fn facts(run: &Run) -> Map<String, Json> {
    let experiment = run.experiment();
    let mut facts = object(json!({
        "version": run.manifest.version,
        "engine signature": run.manifest.signatures.engine,
        "command": experiment.design.kind,
        "seed": experiment.seed.to_string(),
        "games": experiment.games,
        "shard": experiment.shard.map(|shard| shard.to_string()),
        "players": words::list(experiment.player_counts()),
        "bots": words::list(experiment.bots.iter().map(|bot| &bot.label)),
    }));
    let options = object(json!(experiment.design)).into_iter();
    // A long option, such as a sweep's grid, is left out: its change shows as unpaired cells.
    let is_short = |(name, value): &(String, Json)| name != "kind" && text_of(value).len() <= 60;
    facts.extend(options.filter(is_short).map(|(name, value)| (format!("option {name}"), value)));
    facts
}

/// Each rule change once, with its player counts unless it holds at all that both runs have.
fn rules(old: &Experiment, new: &Experiment) -> Vec<SetupChange> {
    let (old, new) = (&old.rules, &new.rules);
    let both: Vec<_> = new.keys().filter(|players| old.contains_key(*players)).collect();
    let at_each = both.iter().flat_map(|&players| {
        let (old, new) = (&old[players], &new[players]);
        differences(&with_levers_of(new, old), &with_levers_of(old, new), "rule ")
            .into_iter()
            .map(move |it| (players, it))
    });
    let groups = words::groups(at_each, |(_, it)| format!("{} {} {}", it.what, it.old, it.new));
    let merged = groups.into_iter().map(|(_, mut group)| {
        let counts = words::list(group.iter().map(|(players, _)| players));
        let everywhere = group.len() == both.len();
        let change = group.swap_remove(0).1;
        match everywhere {
            true => change,
            false => {
                SetupChange { what: format!("{} with {counts} players", change.what), ..change }
            }
        }
    });
    merged.collect()
}

/// `rules`, with the standard value of each lever that only `other` has in force, and so stores.
fn with_levers_of(other: &Map<String, Json>, rules: &Map<String, Json>) -> Map<String, Json> {
    let mut rules = rules.clone();
    for key in KEYS.iter().filter(|key| key.optional && other.contains_key(key.name)) {
        rules.entry(key.name).or_insert_with(|| key.plain_standard().to_json());
    }
    rules
}

fn differences(old: &Map<String, Json>, new: &Map<String, Json>, prefix: &str) -> Vec<SetupChange> {
    let names = new.keys().chain(old.keys().filter(|name| !new.contains_key(*name)));
    let change = |name: &String| {
        let [old, new] = [old, new].map(|side| side.get(name).cloned().unwrap_or_default());
        (old != new).then(|| SetupChange { what: format!("{prefix}{name}"), old, new })
    };
    names.filter_map(change).collect()
}

fn object(json: Json) -> Map<String, Json> {
    if let Json::Object(map) = json { map } else { Map::new() }
}
