//! Specs and `never=` lists read back what was printed, and mutated text never makes them panic.

use std::collections::BTreeSet;

use capone_bots::{BotSpec, Parameter, Registry};
use capone_engine::fuzz::mutated;
use capone_engine::{Mechanism, Stream};
use serde_json::Value as Json;

use crate::arena::{STYLES, four_players};

fn pick<T: Copy>(all: &[T], stream: &mut Stream) -> T {
    all[stream.below(all.len() as u32) as usize]
}

fn plain(value: &Json) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// A spec that spells out every parameter of a settled bot.
fn printed(BotSpec { label, name, seed, params }: &BotSpec) -> String {
    let params: String = params.iter().map(|(key, it)| format!(",{key}={}", plain(it))).collect();
    format!("{name}:label={label},seed={seed}{params}")
}

/// A value that a parameter takes, if it has more than one.
fn random_value(parameter: &Parameter, stream: &mut Stream) -> Option<Json> {
    if let Some(range) = parameter.number_range() {
        return Some((range.start() + stream.unit() * (range.end() - range.start())).into());
    }
    match (parameter.name(), parameter.default_value()) {
        ("style", _) => Some(pick(&STYLES, stream).into()),
        ("guide", _) => Some(pick(&["heuristic", "learned"], stream).into()),
        ("iterations", _) => Some((1 + stream.below(100_000_000)).into()),
        ("model" | "revision", _) => None,
        (_, Some(Json::Bool(_))) => Some((stream.below(2) == 0).into()),
        _ => panic!("no values are known for `{parameter}`"),
    }
}

#[test]
fn a_spec_keeps_its_values_and_reads_back_once_it_is_settled() {
    let (registry, stream) = (Registry::default(), &mut Stream::new(1));
    let (mut taken, mut refused) = (0, 0);
    for factory in registry.factories().cycle().take(500) {
        let (parameters, seed) = (factory.parameters(), stream.bits());
        let mut given: Vec<_> = parameters
            .iter()
            .filter_map(|it| Some((it.name(), random_value(it, stream)?)))
            .collect();
        stream.shuffle(&mut given);
        given.truncate(stream.below(given.len() as u32 + 1) as usize);
        let pairs: String =
            given.iter().map(|(key, it)| format!(", {key} = {}", plain(it))).collect();
        let spec = format!("{}:label=it,seed={seed}{pairs}", factory.name());

        let bot = registry.parse(&spec).unwrap();
        assert_eq!((&*bot.label, &*bot.name, bot.seed), ("it", factory.name(), seed));
        for (key, value) in &given {
            assert!(bot.params.iter().any(|settled| settled == (key, value)), "{key} in {spec}");
        }
        assert_eq!(registry.parse(&printed(&bot)), Ok(bot));

        for _ in 0..4 {
            match registry.parse(&mutated(&spec, stream)) {
                // Whatever is taken must make a bot.
                Ok(bot) => {
                    registry.factory(&bot.name).unwrap().create(&bot.params).unwrap();
                    taken += 1;
                }
                Err(_) => refused += 1,
            }
        }
    }
    assert!(taken > 100 && refused > 100, "{taken} were taken and {refused} refused");
}

#[test]
fn a_never_list_keeps_its_names_and_has_one_spelling() {
    let (registry, stream, rules) = (Registry::default(), &mut Stream::new(2), [four_players()]);
    let read = |list: &str| registry.parse(&format!("greedy:label=it,never={list}"));
    let cards = ["distraction", "fbi", "protection", "takeover", "offer", "raid", "cards.bail"];
    let mut names = [Mechanism::NAMES, &cards].concat();
    let (mut taken, mut refused) = (0, 0);
    for _ in 0..500 {
        stream.shuffle(&mut names);
        let count = 1 + stream.below(names.len() as u32) as usize;
        let chosen = &mut names[..count];
        let bot = read(&chosen.join("+")).unwrap();
        let list = bot.params.text("never");
        assert_eq!(BTreeSet::from_iter(list.split('+')), chosen.iter().copied().collect());
        assert_eq!(read(list).as_ref(), Ok(&bot));
        stream.shuffle(chosen);
        assert_eq!(read(&chosen.join(" + ").to_uppercase()).as_ref(), Ok(&bot));

        match read(&mutated(list, stream)) {
            Ok(other) => {
                assert_eq!(read(other.params.text("never")).as_ref(), Ok(&other));
                taken += u32::from(registry.check_denial(&other, &rules).is_ok());
            }
            Err(_) => refused += 1,
        }
    }
    assert!(taken > 0 && refused > 10, "{taken} were taken and {refused} refused");
}
