//! `--vary`: one rule key with the values to try.

use capone_engine::{Change, Item, Key, Kind, Layer, PlayerCount, Value, names};
use serde_json::Value as Json;

use super::document::loose_value;
use super::numbers::range;
use super::rules::Rulebook;
use crate::error::{Error, Result};

/// The most variants that one command takes.
pub(crate) const MOST_VARIANTS: usize = 10_000;

/// What is wrong with one `--vary`.
#[derive(Debug, thiserror::Error)]
enum VaryError {
    /// The engine's refusal of the key or of a value.
    #[error("{0}")]
    Rule(String),
    #[error("`{0}` is varied twice; list all its values in one --vary")]
    Repeated(String),
    #[error("no game of {0} players is played; add it to --players")]
    UnplayedCount(PlayerCount),
    #[error("write KEY=V1,V2 or KEY=FROM..TO:STEP")]
    Bare,
    #[error("it names no value")]
    Empty,
    #[error("that is more than 10,000 variants; take a larger step")]
    TooMany,
    #[error("write a list by seat for each variant, as {0}=[0,1],[0,2,2]")]
    RangeOfLists(&'static Key),
    #[error("write a list of rounds for each variant, as {0}=[1],[1,2]")]
    RangeOfRounds(&'static Key),
    #[error("`{0}` is no end of a range")]
    RangeEnd(String),
    #[error("the step must be a multiple of {unit}, and above 0")]
    Step { unit: u64 },
    #[error("a range goes from the lower end up, as {to}..{from}")]
    Descending { from: u64, to: u64 },
}

impl VaryError {
    fn rule(refusal: impl ToString) -> Self {
        Self::Rule(refusal.to_string())
    }
}

/// One key with its values, in the order given.
#[derive(Clone, Debug)]
pub(crate) struct Axis {
    /// Never empty, and all of one key.
    pub(crate) changes: Vec<Change>,
    /// Whether the key takes a list, but was given single amounts, as `setup.seat_bonus=0..50k`.
    pub(crate) amounts: bool,
    /// Whether no value was given, so that these are all the words of the key.
    bare: bool,
}

impl Axis {
    /// The dotted key, with its `players.N`.
    pub(crate) fn name(&self) -> String {
        self.changes[0].name()
    }
}

/// Drops the values that the user has hardly chosen, and with which their item makes no sense: words
/// of a bare `--vary cards.NAME.KEY`, and the 0 at which a range of amounts begins. It says so in a
/// note for each axis. An item with several axes is left alone, since their values interact.
pub(crate) fn drop_unfit_values(
    axes: &mut [Axis],
    rulebook: &Rulebook,
    counts: &[PlayerCount],
) -> Vec<String> {
    let items: Vec<_> = axes.iter().filter_map(|axis| axis.changes[0].key.item).collect();
    let is_alone = |item: &Item| items.iter().filter(|&other| other == item).count() == 1;
    let fits = |change: &Change| {
        let varied = rulebook.with(Layer { changes: vec![change.clone()] });
        counts.iter().all(|&players| varied.rules(players).is_ok())
    };
    let mut notes = Vec::new();
    for axis in axes.iter_mut() {
        let Some(item) = axis.changes[0].key.item.filter(is_alone) else { continue };
        let (kept, dropped): (Vec<_>, Vec<_>) = axis
            .changes
            .iter()
            .cloned()
            .partition(|it| !(axis.bare || it.value.to_json() == 0) || fits(it));
        if !kept.is_empty() && !dropped.is_empty() {
            let words =
                Vec::from_iter(dropped.iter().map(|change| change.value.to_string())).join(", ");
            notes.push(format!(
                "--vary {}: left out {words}, with which the {} makes no sense",
                axis.name(),
                item.kind.noun()
            ));
            axis.changes = kept;
        }
    }
    notes
}

/// Reads each `KEY=V1,V2` or `KEY=FROM..TO:STEP`, for a run at these player counts.
pub(crate) fn read_all(flags: &[String], counts: &[PlayerCount]) -> Result<Vec<Axis>> {
    let mut axes: Vec<Axis> = Vec::new();
    for flag in flags {
        let place = format!("--vary {}", names::excerpt(flag));
        let fail = |what: VaryError| Error::BadInput(format!("{place}: {what}"));
        let axis = read(flag, &place).map_err(fail)?;
        if axes.iter().any(|other| other.name() == axis.name()) {
            return Err(fail(VaryError::Repeated(axis.name())));
        } else if let Some(players) =
            axis.changes[0].players.filter(|players| !counts.contains(players))
        {
            return Err(fail(VaryError::UnplayedCount(players)));
        }
        axes.push(axis);
    }
    Ok(axes)
}

fn read(flag: &str, place: &str) -> Result<Axis, VaryError> {
    let (name, values) = flag.split_once('=').unwrap_or((flag, ""));
    let (players, key) = Change::find(name).map_err(VaryError::rule)?;
    let mut given = Vec::new();
    match key.kind {
        Kind::Flag | Kind::Switch if values.is_empty() => {
            given.extend([false, true].map(Json::from))
        }
        Kind::Word(words) if values.is_empty() => {
            given.extend(words.iter().copied().map(Json::from))
        }
        _ if values.trim().is_empty() => return Err(VaryError::Bare),
        Kind::Rounds if !values.contains('[') && values.contains("..") => {
            return Err(VaryError::RangeOfRounds(key));
        }
        Kind::CountsBySeat { .. } if values.contains("..") => {
            return Err(VaryError::RangeOfLists(key));
        }
        _ => {}
    }
    for item in items(values) {
        given.extend(expand_range(key, item)?.unwrap_or_else(|| vec![loose_value(item)]));
        if given.len() > MOST_VARIANTS {
            return Err(VaryError::TooMany);
        }
    }
    let mut changes: Vec<Change> = Vec::new();
    for value in &given {
        let value = key.read(value).map_err(VaryError::rule)?;
        if changes.iter().all(|known| known.value != value) {
            changes.push(Change { players, key, value, place: place.to_owned() });
        }
    }
    if changes.is_empty() {
        return Err(VaryError::Empty);
    }
    Ok(Axis {
        changes,
        bare: values.is_empty(),
        amounts: matches!(key.kind, Kind::MoneyList { .. }) && !values.contains('['),
    })
}

/// Splits at the commas that are outside brackets and quotes.
fn items(values: &str) -> impl Iterator<Item = &str> {
    let (mut depth, mut quoted) = (0, false);
    let separates = move |c: char| {
        match c {
            '"' | '\'' => quoted = !quoted,
            '[' => depth += 1,
            ']' => depth -= 1,
            _ => {}
        }
        c == ',' && depth == 0 && !quoted
    };
    values.split(separates).map(str::trim).filter(|item| !item.is_empty())
}

/// The values of `FROM..TO:STEP`, if the item is a range of numbers.
fn expand_range(key: &Key, item: &str) -> Result<Option<Vec<Json>>, VaryError> {
    let (ends, step) = item.split_once(':').map_or((item, None), |(ends, step)| (ends, Some(step)));
    let unit = match key.kind {
        Kind::Count { .. } => 1,
        Kind::Money { .. } | Kind::MoneyList { .. } if !item.starts_with('[') => 1000,
        _ => return Ok(None),
    };
    let Some((from, to)) = range(ends) else { return Ok(None) };
    let number = |text: &str| match key.read(&loose_value(text)).map_err(VaryError::rule)? {
        Value::MoneyList(amounts) if amounts.len() == 1 => Ok(amounts[0].dollars()),
        value => value.to_json().as_u64().ok_or_else(|| VaryError::RangeEnd(text.to_owned())),
    };
    let (from, to) = (number(from)?, number(to)?);
    let step = step.map_or(Some(unit), |step| names::count(step.trim_matches([' ', '$', '%'])));
    match step.filter(|step| *step > 0 && step % unit == 0) {
        None => Err(VaryError::Step { unit }),
        Some(_) if from > to => Err(VaryError::Descending { from, to }),
        Some(step) => Ok(Some((from..=to).step_by(step as usize).map(Json::from).collect())),
    }
}

/// The Cartesian product of some axes of these lengths, as indexes. The last axis changes fastest.
pub(crate) fn grid(lengths: impl IntoIterator<Item = usize>) -> Vec<Vec<usize>> {
    lengths.into_iter().fold(vec![Vec::new()], |points, length| {
        points
            .iter()
            .flat_map(|point| (0..length).map(move |place| [&point[..], &[place]].concat()))
            .collect()
    })
}
