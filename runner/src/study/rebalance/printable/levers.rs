//! What an edition may change: rules that are the same for every player count and seat, in round
//! amounts.

use capone_engine::{Key, Settings, Value};

use crate::error::{Error, Result};
use crate::input::vary::{self, Axis};
use crate::study::Planner;
use crate::study::rebalance::levers::Lever;

/// The default levers, but for the goal. Values that the printed game is only assumed to have are
/// left alone: a rulebook cannot change what nobody could look up.
const DEFAULT_LEVERS: [&str; 16] = [
    "setup.start_player=rotate,leader,trailer,random",
    "setup.turn_order",
    "setup.order_bonus=[],[20k],[50k]",
    "setup.start_cash=0,100k,200k",
    "setup.hand_size=4,5",
    "illegal.last_card_limit",
    "illegal.sites_per_business=2,3",
    "illegal.takeover_margin=5k,20k",
    "invest.max_steps=3,4,30",
    "end.after_years=0,4,5",
    "end.tie_breaks=[cash,family],[family,cash],[income,cash]",
    "catch_up.grant=0,20k,50k",
    "catch_up.tax=0,20k,50k",
    "actions.offer.victims",
    "actions.offer.cards=0,1,2",
    "actions.distraction.cards=1,3",
];

/// The keys that hold a table by seat. An edition never sets one, and may drop the user's.
pub(super) const BY_SEAT: [&str; 4] =
    ["setup.seat_bonus", "setup.seat_level", "setup.seat_bodyguards", "setup.seat_without"];

/// Round amounts are multiples of these dollars. A range gets the first that leaves it few values.
const GRAINS: [u64; 7] = [5_000, 10_000, 25_000, 50_000, 100_000, 250_000, 1_000_000];
const MOST_AMOUNTS: usize = 12;

/// Each value costs games in every round of the search.
const MOST_VALUES: usize = 200;

/// The levers of `--vary`, or else the default ones.
pub(in crate::study::rebalance) fn read(
    flags: &[String],
    length_matters: bool,
    planner: &Planner<'_>,
) -> Result<Vec<Lever>> {
    if flags.is_empty() {
        let own = planner.rulebook.settings(planner.counts[0]);
        let fixed = DEFAULT_LEVERS.map(String::from).into_iter();
        let flags = fixed.chain([goals(&own, length_matters)]);
        let flags: Vec<String> = flags.chain(BY_SEAT.map(|key| format!("{key}=[]"))).collect();
        return Ok(vary::read_all(&flags, &planner.counts)?.iter().map(Lever::new).collect());
    }
    // Without a value this key is no error in other searches, so it gets the refusal that fits here.
    if let Some(key) = flags.iter().find_map(|flag| Key::find(flag).ok().filter(|it| by_seat(it))) {
        return Err(refusal(key.name, NO_TABLE_BY_SEAT));
    }
    let mut axes = vary::read_all(flags, &planner.counts)?;
    for axis in &mut axes {
        check(axis)?;
        keep_round_amounts(axis, planner)?;
    }
    match axes.iter().map(|axis| axis.changes.len()).sum() {
        0..=MOST_VALUES => Ok(axes.iter().map(Lever::new).collect()),
        values => Err(Error::BadInput(format!(
            "--vary: that is {values} values, and --printable searches at most {MOST_VALUES}; take \
             fewer, or larger steps"
        ))),
    }
}

/// Goals around the user's own, as a `--vary` flag. A wanted length needs finer steps, and more.
fn goals(own: &Settings, length_matters: bool) -> String {
    let goal = own.to_json()["invest.goal"].as_u64().unwrap_or_default();
    let tenths: &[u64] = match length_matters {
        true => &[4, 5, 6, 7, 8, 9, 11, 12, 13, 14, 16, 18, 20, 25],
        false => &[8, 12, 14, 16],
    };
    let goals = tenths.iter().map(|tenths| (goal * tenths).div_ceil(10).min(30).to_string());
    format!("invest.goal={}", Vec::from_iter(goals).join(","))
}

const NO_TABLE_BY_SEAT: &str = "has no table by seat";

fn by_seat(key: &Key) -> bool {
    BY_SEAT.contains(&key.name)
}

fn refusal(name: &str, why: &str) -> Error {
    Error::BadInput(format!(
        "--vary {name}: a printable edition {why}; vary something else, or leave out --printable"
    ))
}

fn check(axis: &Axis) -> Result<()> {
    let is_table = |value: &Value| value.to_json().as_array().is_some_and(|it| !it.is_empty());
    if axis.changes[0].players.is_some() {
        Err(refusal(&axis.name(), "has the same rules at every player count"))
    } else if axis.changes.iter().any(|it| by_seat(it.key) && is_table(&it.value)) {
        Err(refusal(&axis.name(), NO_TABLE_BY_SEAT))
    } else {
        Ok(())
    }
}

/// Leaves out the amounts that are not round, and warns of it.
fn keep_round_amounts(axis: &mut Axis, planner: &Planner<'_>) -> Result<()> {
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
        planner.runtime.warn(format!(
            "--vary {name}: a printable edition has round amounts, so only the multiples of \
             ${dollars} are tried"
        ));
    }
    Ok(())
}
