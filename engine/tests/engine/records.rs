//! Records: their form, their replay, and their refusal once they are tampered with.

use capone_engine::record::{Record, Recorder, WrittenMove};
use capone_engine::{Deal, Seats, Stream};
use serde_json::{Value as Json, json};

use crate::random::{each_setup, pick, recorded};
use crate::script::rules;

fn sample() -> Record {
    let rules = rules(3, "invest.goal=9");
    recorded(&rules, Deal::new(1, rules.players(), 0), &mut Stream::new(1), |_| {})
}

fn replay(json: &Json) -> Result<(), String> {
    let record = Record::parse(&json.to_string());
    record.and_then(|record| record.replay(&mut ())).map_err(|error| error.to_string())
}

#[test]
fn every_record_replays_to_the_same_game() {
    each_setup(10, 150, |rules, deal, stream| {
        let record = recorded(rules, deal, stream, |_| {});
        let read = Record::parse(&serde_json::to_string(&record).unwrap()).unwrap();
        assert!(read == record && read.compile_rules().unwrap() == *rules);
        let mut again = Recorder(Record::blank(rules, 1, "random".into(), record.bots.clone()));
        read.replay(&mut again).unwrap();
        // Copies of a card are equal, so only the order within an exchange may differ.
        let sorted = |mut record: Record| {
            for made in record.years.iter_mut().flat_map(|year| &mut year.moves) {
                if let WrittenMove::Exchange { give, .. } = &mut made.mv {
                    give.sort();
                }
            }
            record
        };
        assert!(sorted(again.0) == sorted(record));
    });
}

#[test]
fn a_record_has_the_documented_fields() {
    let fields = |json: &Json| Vec::from_iter(json.as_object().unwrap().keys().cloned()).join(" ");
    let json = json!(sample());
    assert_eq!(
        fields(&json),
        "format variant players lineup seed game deal rules bots years winners"
    );
    assert_eq!((&json["seed"], &json["rules"]), (&json!("1"), &json!({"invest.goal": 9})));
    assert_eq!(fields(&json["years"][0]), "hands moves standings");
    assert_eq!(fields(&json["years"][0]["standings"][0]), "cash level alive bodyguards");

    let mut forms = std::collections::BTreeSet::new();
    each_setup(11, 40, |rules, deal, stream| {
        for made in recorded(rules, deal, stream, |_| {}).years.iter().flat_map(|year| &year.moves)
        {
            let json = json!(made);
            forms.insert(fields(&json).replace("seat move", json["move"].as_str().unwrap()));
        }
    });
    let documented = [
        "action card",
        "action card site",
        "action card victim",
        "action card victim member",
        "bail members",
        "discard card",
        "exchange give draw",
        "invest steps",
        "legal card",
        "rehire bodyguards",
        "stake card site members bodyguards",
    ];
    assert_eq!(Vec::from_iter(forms), documented);
}

#[test]
fn a_tampered_record_is_refused_with_the_reason() {
    let clean = json!(sample());
    assert_eq!(replay(&clean), Ok(()));
    let years = clean["years"].as_array().unwrap();
    for (pointer, value, reason) in [
        ("/format", json!(2), "upgrade"),
        ("/format", json!(0), "no format 0"),
        ("/format", json!(null), "a whole number"),
        ("/format", json!("1"), "a whole number"),
        ("/players", json!(7), "3 to 6"),
        ("/players", json!(4), "one for each seat"),
        ("/rules", json!({"invest.gaol": 6}), "invest.goal"),
        ("/rules", json!({"invest.goal": 30}), "stops before"),
        ("/winners", json!([1, 2, 3]), "winners"),
        ("/years", json!([]), "no year"),
        ("/years", json!(years[..1]), "stops before"),
        ("/years", json!([&years[..], &years[..1]].concat()), "already over"),
        ("/years/0/hands/0", json!(["fbi"]), "hands of 5"),
        ("/years/0/hands/0", json!(["fbi", "fbi", "bar", "bank", "casino"]), "than the deck has"),
        ("/years/0/hands/0/0", json!("joker"), "unknown card"),
        ("/years/0/moves", json!([]), "lacks moves"),
        ("/years/0/moves/0/seat", json!(2), "year 1, move 1: it is the turn of seat 1"),
        ("/years/0/moves/0/draw", json!(vec!["bar"; 9]), "as many"),
        ("/years/0/moves/3", json!({"seat": 1, "move": "invest", "steps": 1}), "move 4"),
        ("/years/0/standings/1/cash", json!(1), "standings"),
    ] {
        let mut json = clean.clone();
        *json.pointer_mut(pointer).unwrap() = value;
        let error = replay(&json).expect_err(pointer);
        assert!(error.contains(reason), "{pointer}: {error}");
    }
}

/// The pointer of every value within `json`.
fn pointers(json: &Json, at: String, all: &mut Vec<String>) {
    for (place, item) in json.as_array().into_iter().flatten().enumerate() {
        pointers(item, format!("{at}/{place}"), all);
    }
    for (name, item) in json.as_object().into_iter().flatten() {
        pointers(item, format!("{at}/{name}"), all);
    }
    all.push(at);
}

#[test]
fn no_damage_to_a_record_panics() {
    let (clean, mut all) = (json!(sample()), Vec::new());
    pointers(&clean, String::new(), &mut all);
    let all: Vec<&str> = all.iter().map(String::as_str).collect();
    let odd = json!([null, 0, 6, 255, -128, 1e99, u64::MAX, "", "legal_12", "bar_3", [], {}]);
    let odd: Vec<&Json> = odd.as_array().unwrap().iter().collect();
    let (stream, mut refused) = (&mut Stream::new(12), 0);
    for round in 0..1500 {
        let (mut json, place) = (clean.clone(), pick(&all, stream));
        // A value from a like place passes the parser, and so reaches the replay.
        let shape = |pointer: &str| pointer.replace(|c: char| c.is_ascii_digit(), "");
        let value = if round % 3 == 0 {
            pick(&odd, stream)
        } else {
            let wanted = shape(place);
            let like = std::iter::repeat_with(|| pick(&all, stream)).find(|p| shape(p) == wanted);
            clean.pointer(like.unwrap()).unwrap()
        };
        *json.pointer_mut(place).unwrap() = value.clone();
        refused += u32::from(replay(&json).is_err());
    }
    assert!(refused > 750, "{refused}");
    let line = clean.to_string();
    assert!((0..line.len()).step_by(97).all(|end| Record::parse(&line[..end]).is_err()));
}

#[test]
fn an_abandoned_record_replays_from_wherever_it_stops() {
    let whole = sample();
    let moves = whole.years[1].moves.len();
    for kept in 0..=moves {
        let mut record = Record { abandoned: true, winners: Seats::NONE, ..whole.clone() };
        record.years.truncate(2);
        record.years[1].moves.truncate(kept);
        if kept < moves {
            record.years[1].standings.clear();
        }
        assert_eq!(record.replay(&mut ()), Ok(()));
        assert!(Record { abandoned: false, ..record }.replay(&mut ()).is_err());
    }
}
