//! Named families: what they start with, the lot, their powers, and their place in a record.

use std::collections::BTreeMap;

use capone_engine::record::Record;
use capone_engine::testing::with_random_levers;
use capone_engine::{Change, Deal, Game, Layer, Members, PlayerCount, Rules, Settings, Stream};
use serde_json::json;

use crate::random::recorded;
use crate::script::{k, members, rules};

const ROSSI: &str = "families.rossi.cash=20k families.rossi.level=2 families.rossi.bodyguards=4 \
                     families.rossi.without=novice";

fn cast(rules: &Rules, number: u64) -> Vec<&'static str> {
    let game = Game::new(rules, Deal::new(1, rules.players(), number));
    rules.players().seats().map(|seat| game.position().family_name(seat)).collect()
}

#[test]
fn a_familys_values_are_added_to_those_of_its_seat_and_its_power_follows_it() {
    let seats =
        "setup.seat_bonus=1k,2k,3k setup.seat_level=1,1,1 setup.seat_without=[[don],[don],[don]]";
    let power = "house.a.when=deal house.a.only=rossi house.a.gain=400k";
    let rules = rules(3, &format!("{ROSSI} {seats} {power}"));
    for number in 0..10 {
        let position = *Game::new(&rules, Deal::new(1, rules.players(), number)).position();
        for seat in rules.players().seats() {
            let family = position.family(seat);
            let extra_cash = family.cash() - k(100 + u32::from(seat.number()));
            let lacking = Members::ALL - family.home();
            let expected = match position.family_name(seat) {
                "rossi" => (k(420), 3, 12, members("don novice")),
                _ => (k(0), 1, 8, members("don")),
            };
            assert_eq!((extra_cash, family.level(), family.bodyguards(), lacking), expected);
        }
    }
}

#[test]
fn the_lot_draws_each_family_equally_often_into_each_seat() {
    let five = "families.a=true families.b=true families.c=true families.d=true families.e=true";
    for (changes, expected) in [(five, 400.0), ("families.a=true families.b=true", 2000.0 / 3.0)] {
        let (rules, mut counts) = (rules(3, changes), BTreeMap::<_, f64>::new());
        for number in 0..2000 {
            let mut cast = cast(&rules, number);
            cast.iter()
                .zip(1..)
                .for_each(|(&name, seat)| *counts.entry((name, seat)).or_default() += 1.0);
            cast.sort_unstable();
            assert!(cast.is_sorted_by(|a, b| a < b), "{cast:?}");
        }
        assert!(counts.values().all(|count| (count - expected).abs() < 80.0), "{counts:?}");
    }
}

#[test]
fn the_lot_changes_no_shuffle_and_no_start_player() {
    let table = "setup.start_player=random setup.max_years=3";
    let [plain, named] = ["", "families.a=true families.b=true"].map(|families| {
        let rules = rules(4, &format!("{table} {families}"));
        recorded(&rules, Deal::new(1, rules.players(), 3), &mut Stream::new(3), |_| {})
    });
    assert_eq!(plain.years, named.years);
    assert!(json!(plain).get("families").is_none());
    assert_eq!(named.families.iter().filter(|name| *name == "plain").count(), 2);
}

#[test]
fn a_record_replays_with_its_own_families_and_no_others() {
    let rules = rules(4, &format!("{ROSSI} families.neri=true"));
    let record = recorded(&rules, Deal::new(1, rules.players(), 0), &mut Stream::new(0), |_| {});
    assert_eq!(record.families, cast(&rules, 0));
    let with = |families: &[&str]| {
        let mut json = json!(record);
        json["families"] = json!(families);
        let record: Record = serde_json::from_value(json).unwrap();
        record.replay(&mut ()).map(drop).map_err(|error| error.to_string())
    };
    assert_eq!(with(&cast(&rules, 0)), Ok(()));
    for (families, expected) in [
        (&[][..], "each seat"),
        (&["rossi", "rossi", "neri", "plain"], "`rossi` more often"),
        (&["rosi", "neri", "plain", "plain"], "did you mean `rossi`"),
    ] {
        assert!(with(families).is_err_and(|error| error.contains(expected)), "{families:?}");
    }
}

#[test]
fn a_family_that_cannot_play_is_refused_with_what_would_be_right() {
    let all_but_the_don = "mama,right_hand,collector,lawyer,accountant,secretary,novice";
    for (changes, expected) in [
        (&[("families.a.level", "10")][..], "lower `families.a.level` to 9"),
        (&[("families.a.level", "7"), ("setup.seat_level", "0,3")], "in seat 2"),
        (&[("families.a.bodyguards", "8")], "lower `families.a.bodyguards` to 7"),
        (&[("families.a.without", all_but_the_don), ("family.without", "don")], "no members"),
        (&[("families.plain.cash", "5k")], "choose another name"),
        (&[("families.richest", "true")], "choose another name"),
    ] {
        let error = Rules::with(PlayerCount::FOUR, changes).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
    let nine = Vec::from_iter((1..=9).map(|number| format!("families.f{number}")));
    let nine = Vec::from_iter(nine.iter().map(|key| (key.as_str(), "true")));
    assert!(Rules::with(PlayerCount::FOUR, &nine).unwrap_err().to_string().contains("at most 8"));
}

#[test]
fn the_differences_lead_from_any_settings_to_any_other() {
    let stream = &mut Stream::new(2);
    let standard = Rules::standard(PlayerCount::FOUR);
    for _ in 0..100 {
        let [one, other] = [(); 2].map(|()| with_random_levers(&standard, stream));
        let changes = other.settings().differences(one.settings());
        let changes = changes.iter().map(|(key, value)| Change::read(key, value, "test"));
        let layer = Layer { changes: changes.collect::<Result<_, _>>().unwrap() };
        let reached = one.settings().clone().with(&layer);
        assert!(other.settings().differences(&reached).is_empty());
        assert_eq!(
            Settings::from_json(PlayerCount::FOUR, &other.settings().to_json()).unwrap(),
            *other.settings()
        );
    }
}
