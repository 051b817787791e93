//! How `--printable` narrows the levers of `--vary`: to round amounts, with no table by seat.

use capone_engine::{Key, Value};

use super::BY_SEAT;
use crate::error::{Error, Result};
use crate::input::vary::Axis;
use crate::runtime::Runtime;

/// Round amounts are multiples of these dollars. A range gets the first that leaves it few values.
const GRAINS: [u64; 7] = [5_000, 10_000, 25_000, 50_000, 100_000, 250_000, 1_000_000];
const MOST_AMOUNTS: usize = 12;

/// Each value costs games in every round of the search.
const MOST_VALUES: usize = 200;

/// Refuses what no rulebook could carry, and drops the amounts that are not round.
pub(super) fn narrow(axes: &mut [Axis], exceptions: usize, runtime: &Runtime) -> Result<()> {
    for axis in axes.iter_mut() {
        check(axis, exceptions)?;
        keep_round_amounts(axis, runtime)?;
    }
    match axes.iter().map(|axis| axis.changes.len()).sum() {
        0..=MOST_VALUES => Ok(()),
        values => Err(Error::BadInput(format!(
            "--vary: that is {values} values, and --printable searches at most {MOST_VALUES}; take \
             fewer, or larger steps"
        ))),
    }
}

fn by_seat(key: &Key) -> bool {
    BY_SEAT.contains(&key.name)
}

fn refusal(name: &str, why: &str) -> Error {
    Error::BadInput(format!(
        "--vary {name}: a printable edition {why}; vary something else, or leave out --printable"
    ))
}

fn check(axis: &Axis, exceptions: usize) -> Result<()> {
    let is_table = |value: &Value| value.to_json().as_array().is_some_and(|it| !it.is_empty());
    if axis.changes[0].players.is_some() && exceptions == 0 {
        Err(refusal(&axis.name(), "with no --exceptions has the same rules at every player count"))
    } else if axis.changes.iter().any(|it| by_seat(it.key) && is_table(&it.value)) {
        Err(refusal(&axis.name(), "has no table by seat"))
    } else {
        Ok(())
    }
}

/// Leaves out the amounts that are not round, and warns of it.
fn keep_round_amounts(axis: &mut Axis, runtime: &Runtime) -> Result<()> {
    let is_round = |value: &Value, grain: u64| match value {
        Value::Money(amount) => amount.dollars() % grain == 0,
        Value::MoneyList(all) => all.iter().all(|amount| amount.dollars() % grain == 0),
        _ => true,
    };
    let count = |grain| axis.changes.iter().filter(|it| is_round(&it.value, grain)).count();
    let is_few = |&grain: &u64| (1..=MOST_AMOUNTS).contains(&count(grain));
    let grain = GRAINS.into_iter().find(is_few).unwrap_or(GRAINS[0]);
    let (name, given, dollars) =
        (axis.name(), axis.changes.len(), capone_engine::grouped(grain, ','));
    axis.changes.retain(|it| is_round(&it.value, grain));
    if axis.changes.is_empty() {
        return Err(refusal(&name, &format!("has round amounts, in multiples of ${dollars}")));
    } else if axis.changes.len() < given {
        runtime.warn(format!(
            "--vary {name}: a printable edition has round amounts, so only the multiples of \
             ${dollars} are tried"
        ));
    }
    Ok(())
}
