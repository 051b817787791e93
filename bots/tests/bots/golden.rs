//! Games that must not change by accident. `INSTA_UPDATE=always cargo test -p capone-bots` rewrites
//! the snapshots after a change that is meant.

use std::fmt::Write;

use capone_bots::Registry;
use capone_engine::{Event, Hand, Move, PlayerCount, Position, Rules, Target};

use crate::arena::{BUILT_IN, LEVERS, OTHER_OPTIONS, Side, Watch, four_players, play};

fn cards(hand: Hand) -> String {
    hand.iter().map(|card| format!(" {card}")).collect()
}

fn words(mv: Move) -> Option<String> {
    let names = |members: capone_engine::Members| -> String {
        members.iter().map(|member| format!(" {member}")).collect()
    };
    Some(match mv {
        Move::Discard(card) => format!("discards {card}"),
        Move::Legal(card) | Move::Action { card, target: Target::Implied } => {
            format!("plays {card}")
        }
        Move::Stake { card, site, stake } => {
            format!("plays {card} on {site}:{} +{}", names(stake.members), stake.bodyguards)
        }
        Move::Action { card, target: Target::Site(site) } => format!("plays {card} on {site}"),
        Move::Action { card, target: Target::Payer(seat) } => {
            format!("plays {card} on seat {seat}")
        }
        Move::Action { card, target: Target::Member(seat, member) } => {
            format!("plays {card} on seat {seat}'s {member}")
        }
        Move::Bail(members) => format!("bails {}:{}", members.len(), names(members)),
        Move::Rehire(count) => format!("rehires {count}"),
        Move::Invest(steps) => format!("invests {steps}"),
        _ => return None,
    })
}

/// A game among one bot's copies, a line for each move.
pub fn story(side: &mut Side, rules: &Rules, number: u64) -> String {
    let mut story = String::new();
    let mut watch = Watch(|event, position: &Position<'_>| {
        let line = match event {
            Event::YearBegan => Some(format!("year {}", position.year())),
            Event::Dealt { seat, hand } => Some(format!("  {seat} holds{}", cards(hand))),
            Event::Exchanged { seat, gave, drew } if !gave.is_empty() => {
                Some(format!("  {seat} gives{} for{}", cards(gave), cards(drew)))
            }
            Event::Chose { seat, mv } => words(mv).map(|words| format!("  {seat} {words}")),
            Event::YearEnded => {
                let wealth =
                    rules.players().seats().map(|seat| format!(" {}", position.wealth(seat)));
                Some(format!("  wealth{}", wealth.collect::<String>()))
            }
            _ => None,
        };
        line.iter().for_each(|line| writeln!(story, "{line}").unwrap());
    });
    let ending = play(rules, number, side.players(), &mut watch).end.ending().unwrap();
    let winners: String = ending.winners.iter().map(|seat| format!(" {seat}")).collect();
    format!("{story}{}, won by{winners}", ending.outcome)
}

#[test]
fn a_game_of_each_bot_is_as_it_was() {
    let rules = four_players();
    for spec in BUILT_IN {
        let name = match spec.split(':').next().unwrap() {
            "mcts" if spec.contains("guide") => "guided",
            name => name,
        };
        insta::assert_snapshot!(name, story(&mut Side::new(spec, &rules), &rules, 0));
    }
}

/// The signatures are taken under the printed game's keys, so this guards the play under levers.
#[test]
fn a_game_of_each_bot_under_levers_is_as_it_was() {
    let rules = Rules::with(PlayerCount::THREE, LEVERS).unwrap();
    let games = ["random", "greedy", "heuristic"]
        .map(|spec| format!("{spec}\n{}\n", story(&mut Side::new(spec, &rules), &rules, 0)));
    insta::assert_snapshot!("levers", games.concat());
    // The search also keeps cash for a card that has a cost.
    let with_cost = [LEVERS, &[("cards.raid.cost", "30k")]].concat();
    let rules = Rules::with(PlayerCount::THREE, &with_cost).unwrap();
    let mut search = Side::new("mcts:iterations=40", &rules);
    insta::assert_snapshot!("levers_mcts", story(&mut search, &rules, 0));
}

/// A stored run is continued only by a bot with the same signature, so any change of play needs a
/// new one. A refactoring that passes this test has changed no game.
#[test]
fn each_signature_is_the_hash_of_its_bots_games() {
    let styles = ["", "style=cautious", "style=aggressive", "style=vengeful"];
    let probes: [(&str, &[&str], u64); 4] = [
        ("random", &["", "all_moves=true"], 25),
        ("greedy", &[""], 50),
        ("heuristic", &styles, 25),
        ("mcts", &["iterations=120"], 1),
    ];
    let registry = Registry::default();
    let mut all = PlayerCount::ALL.map(Rules::standard).to_vec();
    all.push(Rules::with(PlayerCount::THREE, OTHER_OPTIONS).unwrap());
    let mut stale = Vec::new();
    for (name, settings, games) in probes {
        // FNV-1a, since the standard library's hashes may change between releases.
        let mut hash = 0xcbf2_9ce4_8422_2325u64;
        for (rules, setting) in all.iter().flat_map(|it| settings.iter().map(move |s| (it, s))) {
            let mut side = Side::new(&format!("{name}:{setting}"), rules);
            for byte in (0..games).flat_map(|number| story(&mut side, rules, number).into_bytes()) {
                hash = (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
            }
        }
        let spec = format!("{name}:{}", settings[0]);
        let params = registry.parse(&spec).unwrap().params;
        let signature = registry.factory(name).unwrap().signature(&params).unwrap();
        if signature != Some(format!("{hash:016x}")) {
            stale.push(format!("{spec}: {hash:016x}"));
        }
    }
    assert!(stale.is_empty(), "these bots play differently, and need new signatures: {stale:?}");
}
