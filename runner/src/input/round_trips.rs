//! Property tests for the values of flags: what is printed parses to the same value, and mutated
//! text is either refused or within the flag's limits.

use capone_engine::testing::random_rules_with_levers;
use capone_engine::{Change, KEYS, Kind, PlayerCount};
use capone_reports::length::Pace;
use capone_reports::words;

use super::numbers::{self, MOST_GAMES, PlayerCounts};
use super::vary;
use crate::experiment::Shard;
use capone_engine::fuzz::{self, Fuzzer};

const RANGE_MARKS: [&str; 5] = ["..", "..=", "-", "–", " .. "];

/// A whole number in one of the notations that the manual lists.
fn printed(number: u64, fuzzer: &mut Fuzzer) -> String {
    let grouped = words::count(number);
    let millions = format!("{}.{:06}", number / 1_000_000, number % 1_000_000);
    fuzzer.pick(&[
        number.to_string(),
        grouped.replace(',', "_"),
        grouped.replace(',', " "),
        grouped,
        format!("{millions}M"),
        format!("{millions}e6"),
    ])
}

#[test]
fn game_counts() {
    fuzz::check(5000, |fuzzer| {
        let games = fuzzer.number(1, MOST_GAMES);
        let text = printed(games, fuzzer);
        assert_eq!(numbers::games(&text), Ok(games), "{text}");
        if let Ok(games) = numbers::games(&fuzzer.mutated(&text)) {
            assert!((1..=MOST_GAMES).contains(&games));
        }
    });
}

#[test]
fn seeds() {
    fuzz::check(5000, |fuzzer| {
        let seed = fuzzer.number(0, u64::MAX);
        for text in [printed(seed, fuzzer), format!("{seed:#x}")] {
            assert_eq!(numbers::seed(&text).map(|it| it.number), Ok(seed), "{text}");
            let _ = numbers::seed(&fuzzer.mutated(&text));
        }
    });
}

#[test]
fn player_counts() {
    fuzz::check(2000, |fuzzer| {
        let ranges = [(); 3].map(|()| [(); 2].map(|()| fuzzer.pick(&PlayerCount::ALL)));
        let ranges = ranges.map(|[one, other]| one.min(other)..=one.max(other));
        let ranges = &ranges[..fuzzer.pick(&[1, 2, 3])];
        let parts = ranges.iter().map(|range| match range.start() == range.end() {
            true => range.start().to_string(),
            false => format!("{}{}{}", range.start(), fuzzer.pick(&RANGE_MARKS), range.end()),
        });
        let text = Vec::from_iter(parts).join(",");
        let is_named = |count: &PlayerCount| ranges.iter().any(|range| range.contains(count));
        let counts = Vec::from_iter(PlayerCount::ALL.into_iter().filter(is_named));
        assert_eq!(numbers::one_count(&text).ok(), (counts.len() == 1).then_some(counts[0]));
        assert_eq!(numbers::players(&text), Ok(PlayerCounts(counts)), "{text}");
        if let Ok(PlayerCounts(counts)) = numbers::players(&fuzzer.mutated(&text)) {
            assert!(!counts.is_empty() && counts.is_sorted_by(|a, b| a < b));
        }
    });
}

#[test]
fn shards() {
    fuzz::check(5000, |fuzzer| {
        let of = fuzzer.number(1, u32::MAX.into());
        let shard = Shard { part: fuzzer.number(1, of) as u32, of: of as u32 };
        assert_eq!(numbers::shard(&shard.to_string()), Ok(shard));
        if let Ok(Shard { part, of }) = numbers::shard(&fuzzer.mutated(&shard.to_string())) {
            assert!((1..=of).contains(&part));
        }
    });
}

#[test]
fn tolerances_and_paces() {
    fuzz::check(2000, |fuzzer| {
        let quarters = fuzzer.number(4, 400) as f64 / 4.0;
        let number = quarters.to_string().replace('.', fuzzer.pick(&[".", ","]));
        let points = format!("{number}{}", fuzzer.pick(&["", "pp", " %"]));
        let seconds = format!("{number}{}", fuzzer.pick(&["", "s"]));
        assert_eq!(numbers::tolerance(&points), Ok(quarters / 100.0), "{points}");
        assert_eq!(numbers::pace(&seconds).map(Pace::seconds), Ok(quarters), "{seconds}");
        if let Ok(tolerance) = numbers::tolerance(&fuzzer.mutated(&points)) {
            assert!(tolerance > 0.0 && tolerance <= 1.0);
        }
        if let Ok(pace) = numbers::pace(&fuzzer.mutated(&seconds)) {
            assert!(Pace::SECONDS.contains(&pace.seconds()));
        }
    });
}

#[test]
fn ranges() {
    fuzz::check(2000, |fuzzer| {
        let [from, to] = [(); 2].map(|()| (fuzzer.number(0, 40_000) as f64 / 4.0).to_string());
        let text = format!("{from}{}{to}", fuzzer.pick(&RANGE_MARKS));
        assert_eq!(numbers::range(&text), Some((&*from, &*to)));
        numbers::range(&fuzzer.mutated(&text));
    });
}

/// The changes of one `--vary`, after checking that a mutation of it is handled too.
fn varied(flag: &str, fuzzer: &mut Fuzzer) -> Vec<Change> {
    let read = |flag: &str| vary::read_all(&[flag.to_owned()], &PlayerCount::ALL);
    if let Ok(axes) = read(&fuzzer.mutated(flag)) {
        assert!((1..=vary::MOST_VARIANTS).contains(&axes[0].changes.len()));
    }
    read(flag).unwrap_or_else(|error| panic!("{error}")).remove(0).changes
}

#[test]
fn the_values_of_every_key_in_a_vary() {
    fuzz::check(60, |fuzzer| {
        let rules = [(); 2].map(|()| random_rules_with_levers(&mut fuzzer.0));
        for key in rules[0].settings().keys() {
            let with_key = rules.iter().map(|it| it.settings()).filter(|it| it.has(key));
            let mut values = Vec::from_iter(with_key.map(|it| it.get(key).clone()));
            let as_json = values.iter().map(|value| value.to_json().to_string());
            let as_shown = values.iter().map(ToString::to_string);
            let text = fuzzer.pick(&[Vec::from_iter(as_json), Vec::from_iter(as_shown)]).join(",");
            let changes = varied(&format!("{key}={text}"), fuzzer);
            values.dedup();
            assert!(changes.iter().map(|change| &change.value).eq(&values), "{key}={text}");
        }
    });
}

#[test]
fn the_ranges_of_a_vary() {
    fuzz::check(20, |fuzzer| {
        for key in KEYS.iter() {
            let (least, most, unit) = match key.kind {
                Kind::Count { least, most } => (least.into(), most.into(), 1),
                Kind::Money { least } => (u64::from(least) / 1000, 200, 1000),
                _ => continue,
            };
            let (from, step) = (fuzzer.number(least, most), fuzzer.number(1, 20) * unit);
            let (from, to) = (from * unit, fuzzer.number(from, most) * unit);
            let flag = format!("{key}={from}{}{to}:{step}", fuzzer.pick(&RANGE_MARKS));
            let values = varied(&flag, fuzzer).into_iter().map(|it| it.value.to_json());
            assert!(values.eq((from..=to).step_by(step as usize)), "{flag}");
        }
    });
}
