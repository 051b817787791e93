//! The numbers that flags take.

use capone_engine::{PlayerCount, names};
use capone_reports::length::Pace;

use super::paths;
use crate::experiment::Shard;

/// A larger number of games is surely a typing error.
pub(crate) const MOST_GAMES: u64 = 1_000_000_000_000;

/// The player counts to run, in rising order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PlayerCounts(pub(crate) Vec<PlayerCount>);

/// The kind of number that some text should have been. Each message says how to write one.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum NumberError {
    #[error("Capone is for 3 to 6 players; write 4, 3,5 or 3-6")]
    Players,
    #[error("one game has one player count: 3, 4, 5 or 6")]
    OneCount,
    #[error("write a whole number from 1 to 10^12, as 100000, 100_000, 100k, 1.5M or 1e6")]
    Games,
    #[error("write a whole number from 0 to {}, `date` or `random`", u64::MAX)]
    Seed,
    #[error("write a whole number from 1 to 1024")]
    Threads,
    #[error("write percentage points above 0 and up to 100, as 1, 0.5 or 1pp")]
    Tolerance,
    #[error("write the seconds of one turn, from 1 to 600, as 45 or 37.5")]
    Pace,
    #[error("write K/N with K from 1 to N, as 2/8")]
    Shard,
}

/// The two ends of `3..6`, `3..=6` or `3-6`.
pub(crate) fn range(text: &str) -> Option<(&str, &str)> {
    let ends = ["..=", "..", "-", "–"].iter().find_map(|mark| text.split_once(mark));
    ends.map(|(from, to)| (from.trim(), to.trim())).filter(|(from, _)| !from.is_empty())
}

pub(crate) fn players(text: &str) -> Result<PlayerCounts, NumberError> {
    let one = |text: &str| u8::try_from(names::count(text)?).ok()?.try_into().ok();
    let mut counts = Vec::new();
    for part in text.split(',') {
        let (from, to) = range(part).unwrap_or((part, part));
        let ends: Option<(PlayerCount, PlayerCount)> = one(from).zip(one(to));
        let (from, to) = ends.filter(|(from, to)| from <= to).ok_or(NumberError::Players)?;
        counts.extend(PlayerCount::ALL.into_iter().filter(|count| (from..=to).contains(count)));
    }
    counts.sort();
    counts.dedup();
    Ok(PlayerCounts(counts))
}

/// `--players` for a command that has one table.
pub(crate) fn one_count(text: &str) -> Result<PlayerCount, NumberError> {
    match players(text).map(|counts| counts.0).as_deref() {
        Ok(&[count]) => Ok(count),
        _ => Err(NumberError::OneCount),
    }
}

pub(crate) fn games(text: &str) -> Result<u64, NumberError> {
    names::count(text).filter(|games| (1..=MOST_GAMES).contains(games)).ok_or(NumberError::Games)
}

/// What `--seed` gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Seed {
    pub(crate) number: u64,
    /// Whether the system drew it, so that the same words give another seed each time.
    pub(crate) is_random: bool,
}

/// Whether the value of `--seed` asks the system for one.
pub(crate) fn is_random_seed(text: &str) -> bool {
    text.trim().eq_ignore_ascii_case("random")
}

pub(crate) fn seed(text: &str) -> Result<Seed, NumberError> {
    let is_random = is_random_seed(text);
    let number = if is_random {
        getrandom::u64().expect("the system has a source of randomness")
    } else if text.trim().eq_ignore_ascii_case("date") {
        let today = paths::today();
        today.year() as u64 * 10_000 + today.month() as u64 * 100 + today.day() as u64
    } else {
        names::count(text).ok_or(NumberError::Seed)?
    };
    Ok(Seed { number, is_random })
}

pub(crate) fn threads(text: &str) -> Result<usize, NumberError> {
    let count = names::count(text).filter(|count| (1..=1024).contains(count));
    count.map(|count| count as usize).ok_or(NumberError::Threads)
}

/// Reads percentage points, and returns them as a fraction: `1pp` is 0.01.
pub(crate) fn tolerance(text: &str) -> Result<f64, NumberError> {
    let text = text.trim().to_lowercase();
    let points =
        text.trim_end_matches("pp").trim_end_matches('%').trim().replace(',', ".").parse::<f64>();
    let points = points.ok().filter(|points| *points > 0.0 && *points <= 100.0);
    points.map(|points| points / 100.0).ok_or(NumberError::Tolerance)
}

/// Reads the seconds of a turn: `45`, `37.5`, `37,5` or `45s`.
pub(crate) fn pace(text: &str) -> Result<Pace, NumberError> {
    let seconds = capone_outside::duration::parse(&text.replace(',', "."))
        .ok()
        .map(|time| time.as_secs_f64());
    let seconds = seconds.filter(|seconds| Pace::SECONDS.contains(seconds));
    seconds.map(Pace::from_seconds).ok_or(NumberError::Pace)
}

pub(crate) fn shard(text: &str) -> Result<Shard, NumberError> {
    let number = |text: &str| u32::try_from(names::count(text)?).ok();
    let parts = text.split_once('/').and_then(|(part, of)| number(part).zip(number(of)));
    let parts = parts.filter(|&(part, of)| (1..=of).contains(&part));
    parts.map(|(part, of)| Shard { part, of }).ok_or(NumberError::Shard)
}
