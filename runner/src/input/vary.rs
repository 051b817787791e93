//! `--vary`: one rule key with the values to try.

use capone_engine::{Change, Key, Kind, Layer, PlayerCount, Value, names};
use serde_json::Value as Json;

use super::document::loose_value;
use super::numbers::range;
use super::rules::Rulebook;
use crate::error::{Error, Result};

/// The most variants that one command takes.
pub(crate) const MOST_VARIANTS: usize = 10_000;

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

/// Drops the words of a bare `--vary cards.NAME.KEY` with which that card makes no sense, and says
/// so in a note for each axis. A card with several axes is left alone, since their values interact.
pub(crate) fn drop_unfit_words(
    axes: &mut [Axis],
    rulebook: &Rulebook,
    counts: &[PlayerCount],
) -> Vec<String> {
    let cards: Vec<_> = axes.iter().filter_map(|axis| axis.changes[0].key.card).collect();
    let is_alone = |card| cards.iter().filter(|&&other| other == card).count() == 1;
    let fits = |change: &Change| {
        let varied = rulebook.with(Layer { changes: vec![change.clone()] });
        counts.iter().all(|&players| varied.rules(players).is_ok())
    };
    let mut notes = Vec::new();
    for axis in axes.iter_mut().filter(|it| it.bare && it.changes[0].key.card.is_some_and(is_alone))
    {
        let (kept, dropped): (Vec<_>, Vec<_>) = axis.changes.iter().cloned().partition(fits);
        if !kept.is_empty() && !dropped.is_empty() {
            let words =
                Vec::from_iter(dropped.iter().map(|change| change.value.to_string())).join(", ");
            notes.push(format!(
                "--vary {}: left out {words}, with which the card makes no sense",
                axis.name()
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
        let fail = |what: String| Error::BadInput(format!("{place}: {what}"));
        let axis = read(flag, &place).map_err(fail)?;
        if axes.iter().any(|other| other.name() == axis.name()) {
            return Err(fail(format!(
                "`{}` is varied twice; list all its values in one --vary",
                axis.name()
            )));
        } else if let Some(players) =
            axis.changes[0].players.filter(|players| !counts.contains(players))
        {
            return Err(fail(format!(
                "no game of {players} players is played; add it to --players"
            )));
        }
        axes.push(axis);
    }
    Ok(axes)
}

fn read(flag: &str, place: &str) -> Result<Axis, String> {
    let (name, values) = flag.split_once('=').unwrap_or((flag, ""));
    let (players, key) = Change::find(name).map_err(|error| error.to_string())?;
    let mut given = Vec::new();
    match key.kind {
        Kind::Flag if values.is_empty() => given.extend([false, true].map(Json::from)),
        Kind::Word(_) if values.is_empty() => {
            given.extend(key.usual_words().iter().map(|&word| Json::from(word)))
        }
        _ if values.trim().is_empty() => return Err("write KEY=V1,V2 or KEY=FROM..TO:STEP".into()),
        Kind::CountsBySeat { .. } if values.contains("..") => {
            return Err(format!("write a list by seat for each variant, as {key}=[0,1],[0,2,2]"));
        }
        _ => {}
    }
    for item in items(values) {
        given.extend(expand_range(key, item)?.unwrap_or_else(|| vec![loose_value(item)]));
        if given.len() > MOST_VARIANTS {
            return Err("that is more than 10,000 variants; take a larger step".into());
        }
    }
    let mut changes: Vec<Change> = Vec::new();
    for value in &given {
        let value = key.read(value).map_err(|error| error.to_string())?;
        if changes.iter().all(|known| known.value != value) {
            changes.push(Change { players, key, value, place: place.to_owned() });
        }
    }
    if changes.is_empty() {
        return Err("it names no value".into());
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
fn expand_range(key: &Key, item: &str) -> Result<Option<Vec<Json>>, String> {
    let (ends, step) = item.split_once(':').map_or((item, None), |(ends, step)| (ends, Some(step)));
    let unit = match key.kind {
        Kind::Count { .. } => 1,
        Kind::Money { .. } | Kind::MoneyList { .. } if !item.starts_with('[') => 1000,
        _ => return Ok(None),
    };
    let Some((from, to)) = range(ends) else { return Ok(None) };
    let number = |text: &str| match key.read(&loose_value(text)).map_err(|it| it.to_string())? {
        Value::MoneyList(amounts) if amounts.len() == 1 => Ok(amounts[0].dollars()),
        value => value.to_json().as_u64().ok_or_else(|| format!("`{text}` is no end of a range")),
    };
    let (from, to) = (number(from)?, number(to)?);
    let step = step.map_or(Some(unit), |step| names::count(step.trim_matches([' ', '$'])));
    match step.filter(|step| *step > 0 && step % unit == 0) {
        None => Err(format!("the step must be a multiple of {unit}, and above 0")),
        Some(_) if from > to => Err(format!("a range goes from the lower end up, as {to}..{from}")),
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
