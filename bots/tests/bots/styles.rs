//! The styles differ in ways that a player would notice, and all play well.

use capone_engine::{Event, Fate, Move, PlayerCount, Position, Rules};

use crate::arena::{STYLES, Side, Watch, fair_shares, four_players, play};

/// What a table of one style does.
#[derive(Debug)]
struct Habits {
    /// Of its stakes, those on a rival's site.
    takeovers: f64,
    /// The members who die in a game's first two years.
    deaths: f64,
    /// The mean stake in those years, in thousands.
    stake: f64,
    /// Of the hits by a family that has been hit, those on whoever did it last.
    revenge: f64,
}

fn habits(style: &str) -> Habits {
    const GAMES: u64 = 300;
    let spec = format!("heuristic:style={style}");
    let [mut stakes, mut staked, mut takeovers, mut deaths, mut hits, mut revenges] = [0.0; 6];
    let mut last_hit_by = [None; 6];
    let mut watch = Watch(|event, position: &Position<'_>| match event {
        Event::YearBegan if position.year() == 1 => last_hit_by = [None; 6],
        Event::Chose { seat, mv: Move::Stake { site, stake, .. } } if position.year() <= 2 => {
            stakes += 1.0;
            staked += f64::from(position.rules().stake_value(stake).thousands());
            takeovers += f64::from(position.holding(site).is_held_against(seat));
        }
        Event::Hit { by, victim, members, fate, .. } if position.year() <= 2 => {
            deaths += if fate == Fate::Harbour { members.len() as f64 } else { 0.0 };
            hits += f64::from(last_hit_by[by.index()].is_some());
            revenges += f64::from(last_hit_by[by.index()] == Some(victim));
            last_hit_by[victim.index()] = Some(by);
        }
        _ => {}
    });
    let rules = four_players();
    let mut side = Side::new(&spec, &rules);
    (0..GAMES).for_each(|number| _ = play(&rules, number, side.players(), &mut watch));
    Habits {
        takeovers: takeovers / stakes,
        deaths: deaths / GAMES as f64,
        stake: staked / stakes,
        revenge: revenges / hits,
    }
}

#[test]
fn the_styles_differ_in_takeovers_deaths_stakes_and_revenge() {
    let all = STYLES.map(habits);
    let [balanced, cautious, aggressive, vengeful] = &all;
    println!("{all:#?}");
    assert!(cautious.takeovers < 0.8 * balanced.takeovers);
    assert!(aggressive.takeovers > 1.2 * balanced.takeovers);
    assert!(cautious.deaths < 0.9 * balanced.deaths);
    assert!(aggressive.deaths > 1.1 * balanced.deaths);
    assert!(cautious.stake > 1.05 * balanced.stake);
    assert!(aggressive.stake < 0.95 * balanced.stake);
    assert!(vengeful.revenge > 1.3 * balanced.revenge);
}

#[test]
fn every_style_beats_greedy() {
    for style in STYLES {
        for rules in PlayerCount::ALL.map(Rules::standard) {
            let ratio =
                fair_shares(&format!("heuristic:style={style}"), "greedy", &rules, 1000, 1.3);
            assert!(ratio > 1.3, "{style} has {ratio:.2} fair shares under {rules:?}");
        }
    }
}
