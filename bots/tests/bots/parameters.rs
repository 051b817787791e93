//! No parameter is dead.

use capone_bots::Registry;
use serde_json::Value as Json;

use crate::arena::{STYLES, Side, four_players};

fn differ(spec: &str, other: &str) -> bool {
    let rules = four_players();
    let (mut side, mut other) = (Side::new(spec, &rules), Side::new(other, &rules));
    (0..100).any(|number| side.events(&rules, number) != other.events(&rules, number))
}

#[test]
fn every_parameter_changes_some_game() {
    let registry = Registry::default();
    for factory in registry.factories() {
        let name = factory.name();
        let cheap = if name == "mcts" { "iterations=20," } else { "" };
        let base = format!("{name}:{cheap}");
        assert!(differ(&base, &format!("{base}seed=1")), "{name} ignores its seed");
        let defaults = registry.parse(name).unwrap().params;
        for (key, default) in defaults.iter() {
            let declared = factory.parameters().into_iter().find(|it| it.name() == key).unwrap();
            let others = match (key, default, declared.number_range()) {
                ("style", ..) => {
                    STYLES[1..].iter().map(|style| format!("{base}style={style}")).collect()
                }
                ("iterations", ..) => vec![format!("{name}:iterations=30")],
                // It has only one value.
                ("revision", ..) => Vec::new(),
                ("guide", ..) => vec![format!("{base}guide=learned")],
                // Other models come from training, whose tests play them.
                ("model", ..) => Vec::new(),
                (_, Json::Bool(flag), _) => vec![format!("{base}{key}={}", !flag)],
                (_, _, Some(range)) => {
                    let (least, most) = range.into_inner();
                    let low = defaults.number(key) < (least + most) / 2.0;
                    vec![format!("{base}{key}={}", if low { most } else { least })]
                }
                _ => panic!("no other value is known for {name}:{key}"),
            };
            for other in others {
                assert!(differ(&base, &other), "{other} changes nothing");
            }
        }
    }
}

#[test]
fn a_weight_that_is_given_beats_the_style() {
    let grudge = |spec| Registry::default().parse(spec).unwrap().params.number("grudge");
    assert_eq!(grudge("heuristic"), 0.0);
    assert!(grudge("heuristic:style=vengeful") > 1.0);
    assert_eq!(grudge("heuristic:style=vengeful,grudge=0.5"), 0.5);
}

#[test]
fn the_heuristic_plays_legally_with_its_weights_at_their_limits() {
    let (rules, registry) = (four_players(), Registry::default());
    let weights = registry.factory("heuristic").unwrap().parameters();
    let mut stream = capone_engine::Stream::new(1);
    for number in 0..60 {
        let limits = weights.iter().filter_map(|weight| {
            let (least, most) = weight.number_range()?.into_inner();
            Some(format!("{weight}={}", if stream.below(2) == 0 { least } else { most }))
        });
        let spec = format!("heuristic:{}", limits.collect::<Vec<_>>().join(","));
        crate::arena::play(&rules, number, Side::new(&spec, &rules).players(), &mut ());
    }
}
