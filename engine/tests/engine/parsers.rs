//! Each parser reads back what was printed, and mutated text never makes it panic.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use capone_engine::fuzz::mutated;
use capone_engine::record::{Record, WrittenMove};
use capone_engine::testing::random_rules_with_levers;
use capone_engine::{
    Aim, Business, Card, Change, Fate, Key, Mechanism, Member, Money, Outcome, Phase, PlayerCount,
    Site, StartPlayer, Stream, TieBreak, TurnOrder, Value, grouped, names,
};

use crate::random::{each_decision, each_setup, pick, random_move, recorded};

/// Counts what a parser makes of mutated text. Unless it both takes and refuses some, the text has
/// not reached far into it.
#[derive(Default)]
struct Verdicts {
    taken: u32,
    refused: u32,
}

impl Verdicts {
    fn count<T>(&mut self, read: Option<T>) -> Option<T> {
        self.taken += u32::from(read.is_some());
        self.refused += u32::from(read.is_none());
        read
    }

    #[track_caller]
    fn assert_mixed(&self) {
        let Self { taken, refused } = *self;
        assert!(taken >= 10 && refused >= 100, "{taken} were taken and {refused} refused");
    }
}

#[test]
fn a_count_reads_back_however_it_is_grouped() {
    let (stream, mut verdicts) = (&mut Stream::new(1), Verdicts::default());
    for _ in 0..2000 {
        let count = stream.bits() >> stream.below(64);
        let mut spellings = [',', '_', ' ', '\'', '\u{a0}'].map(|by| grouped(count, by)).to_vec();
        spellings.extend([count.to_string(), format!("{count:#x}")]);
        for text in &spellings {
            assert_eq!(names::count(text), Some(count), "{text}");
            verdicts.count(names::count(&mutated(text, stream)));
        }
    }
    verdicts.assert_mixed();
}

#[test]
fn an_amount_reads_back_in_each_spelling() {
    let (stream, mut verdicts) = (&mut Stream::new(2), Verdicts::default());
    let key = Key::find("setup.start_cash").unwrap();
    for _ in 0..1000 {
        let thousands = stream.below(10_001) >> stream.below(12);
        let amount = Money::from_thousands(thousands);
        for text in [
            amount.to_string(),
            format!("{amount}.00"),
            format!("{} $", grouped(amount.dollars(), '.')),
            format!("USD {}", amount.dollars()),
            format!("{thousands}k"),
            format!("{}.{:03}M", thousands / 1000, thousands % 1000),
        ] {
            assert_eq!(key.read(&text.as_str().into()), Ok(Value::Money(amount)), "{text}");
            let read = verdicts.count(key.read(&mutated(&text, stream).into()).ok());
            let most = Money::from_thousands(10_000);
            assert!(read.is_none_or(|read| matches!(read, Value::Money(it) if it <= most)));
        }
    }
    verdicts.assert_mixed();
}

#[test]
fn every_value_of_a_rule_reads_back() {
    let (stream, mut verdicts) = (&mut Stream::new(11), Verdicts::default());
    for _ in 0..50 {
        for (key, value) in random_rules_with_levers(stream).settings().iter() {
            for written in [value.to_json(), value.to_string().into(), value.to_toml().into()] {
                // TOML puts quotes round a word, which its parser takes off again.
                let written =
                    written.as_str().map_or(written.clone(), |t| t.trim_matches('"').into());
                assert_eq!(key.read(&written).as_ref(), Ok(value), "{key} = {written}");
            }
            let text = mutated(&value.to_string(), stream);
            if let Some(read) = verdicts.count(key.read(&text.as_str().into()).ok()) {
                assert_eq!(key.read(&read.to_json()), Ok(read), "{key} = {text}");
            }
        }
    }
    verdicts.assert_mixed();
}

#[test]
fn every_rule_key_reads_back_with_its_player_count() {
    let (stream, mut verdicts) = (&mut Stream::new(3), Verdicts::default());
    for _ in 0..50 {
        for (key, value) in random_rules_with_levers(stream).settings().iter() {
            assert_eq!(Key::find(key.name), Ok(key));
            let players = (stream.below(2) == 0).then(|| pick(&PlayerCount::ALL, stream));
            let name = Change { players, key, value: value.clone(), place: String::new() }.name();
            assert_eq!(Change::find(&name), Ok((players, key)));
            // A refusal looks for the nearest name, which is slow.
            if stream.below(6) == 0 {
                verdicts.count(Change::find(&mutated(&name, stream)).ok());
            }
        }
    }
    verdicts.assert_mixed();
}

#[test]
fn every_name_reads_back_in_any_case_and_with_hyphens() {
    fn check<T>(all: &[T], stream: &mut Stream, verdicts: &mut Verdicts)
    where
        T: FromStr<Err: Debug> + Display + Debug + PartialEq,
    {
        for item in all.iter().cycle().take(5 * all.len()) {
            let restyle = |letter: char| match (letter, stream.below(3)) {
                ('_', 0) => '-',
                (_, 0) => letter.to_ascii_uppercase(),
                _ => letter,
            };
            let typed: String = item.to_string().chars().map(restyle).collect();
            assert_eq!(&typed.parse::<T>().unwrap(), item);
            let text = mutated(&typed, stream);
            if let Some(read) = verdicts.count(text.parse::<T>().ok()) {
                assert_eq!(read.to_string(), names::fold(&text));
            }
        }
    }
    let (stream, verdicts) = (&mut Stream::new(4), &mut Verdicts::default());
    check(&Aim::ALL, stream, verdicts);
    check(&Business::ALL, stream, verdicts);
    check(&Card::ALL, stream, verdicts);
    check(&Fate::ALL, stream, verdicts);
    check(&Mechanism::ALL, stream, verdicts);
    check(&Member::ALL, stream, verdicts);
    check(&Outcome::ALL, stream, verdicts);
    check(&Phase::ALL, stream, verdicts);
    check(&Site::ALL, stream, verdicts);
    check(&StartPlayer::ALL, stream, verdicts);
    check(&TieBreak::ALL, stream, verdicts);
    check(&TurnOrder::ALL, stream, verdicts);
    verdicts.assert_mixed();
}

#[test]
fn a_written_move_reads_back_as_the_same_move() {
    let mut verdicts = Verdicts::default();
    each_decision(14, 40, |game, stream| {
        let view = game.view();
        let read =
            |text: &str| serde_json::from_str::<WrittenMove>(text).ok()?.to_legal_move(&view).ok();
        let mv = random_move(&view, stream);
        let written = WrittenMove::new(mv, view.hand(), view.rules());
        let text = serde_json::to_string(&written).unwrap();
        // Of two equal cards, an exchange that is read gives up the first.
        if !WrittenMove::repeats(mv, view.hand()) {
            assert_eq!(read(&text), Some(mv), "{text}");
        }
        if let Some(other) = verdicts.count(read(&mutated(&text, stream))) {
            game.clone().play(other).unwrap();
        }
    });
    verdicts.assert_mixed();
}

/// `records.rs` has the round trip, and damage that leaves the JSON valid.
#[test]
fn a_mutated_line_of_records_is_refused_or_replays() {
    let mut verdicts = Verdicts::default();
    each_setup(15, 8, |rules, deal, stream| {
        let mut record = recorded(rules, deal, stream, |_| {});
        if record.years.len() > 1 {
            record.years.truncate(1);
            (record.abandoned, record.winners) = (true, Default::default());
        }
        let line = serde_json::to_string(&record).unwrap();
        assert_eq!(Record::parse(&line), Ok(record));
        for _ in 0..200 {
            let read = Record::parse(&mutated(&line, stream));
            verdicts.count(read.and_then(|record| record.replay(&mut ())).ok());
        }
    });
    assert!(verdicts.taken > 0 && verdicts.refused > 1000);
}
