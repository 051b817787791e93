//! What a search may change unless `--vary` says otherwise.
//!
//! Values that the printed game is only assumed to have are left alone: a rulebook cannot change what
//! nobody could look up.

use capone_engine::{ItemKind, PlayerCount, Settings};
use serde_json::{Value as Json, json};

use super::{BY_SEAT, GOAL, Lever, SEAT_BONUS};
use crate::error::Result;
use crate::input::vary;

/// The start cash that each seat may get, as a `--vary` flag.
pub(super) const ANY_SEAT_BONUS: &str = "setup.seat_bonus=0..500k";

/// Where start cash by seat is allowed, no start player is drawn by lot.
const START_PLAYERS: &str = "setup.start_player=rotate,fixed,leader,trailer";

const RULES: [&str; 18] = [
    "setup.turn_order",
    "setup.order_bonus=[],[20k],[50k],[20k,10k],[30k,20k,10k],[60k,40k,20k]",
    "setup.start_cash=0,100k,200k",
    "setup.hand_size=4,5,6",
    "family.heirs=[],[don],[don,mama]",
    "bodyguards.count=4,8,12",
    "illegal.last_card_limit",
    "illegal.sites_per_business=2,3",
    "illegal.takeover_margin=5k,20k",
    "illegal.max_members=2,3,8",
    "invest.max_steps=3,4,5,30",
    "end.after_years=0,4,5",
    "end.tie_breaks=[cash,family],[family,cash],[income,cash],[members,cash],[first]",
    "catch_up.grant=0,20k,50k",
    "catch_up.tax=0,20k,50k",
    "actions.offer.victims",
    "actions.offer.cards=0,1,2,3",
    "actions.distraction.cards=1,3",
];

/// House rules that pay for moving early, or soften a late blow. The last place in a year's order is
/// the best, since nobody can answer its stake.
fn house_rules() -> [(&'static str, Vec<Json>); 3] {
    // A bonus for every early card rewards the beginner's plan, to stake at once. One with a gap does not.
    let rounds: [&[u8]; 5] = [&[1], &[2], &[1, 2], &[1, 3], &[2, 3]];
    let early_bird = rounds.into_iter().flat_map(|rounds| {
        [80, 100, 120, 150]
            .map(|percent| json!({ "when": "stake", "rounds": rounds, "percent": percent }))
    });
    let share = |when, percent: u8| json!({ "when": when, "percent": percent });
    [
        ("house.early_bird", early_bird.collect()),
        ("house.rent", [20, 40].map(|percent| share("round_end", percent)).into()),
        ("house.blood_money", [20, 50].map(|percent| share("loss", percent)).into()),
    ]
}

/// The default levers for the user's `own` rules. Where start cash by seat is allowed, that and the
/// start player come first, and the others are spare.
pub(super) fn levers(
    own: &[Settings],
    is_printable: bool,
    length_matters: bool,
) -> Result<Vec<Lever>> {
    let (cash, start_players) = match is_printable {
        true => (format!("{SEAT_BONUS}=[]"), format!("{START_PLAYERS},random")),
        false => (ANY_SEAT_BONUS.to_owned(), START_PLAYERS.to_owned()),
    };
    let flags = [cash, start_players, goals(&own[0], is_printable, length_matters)];
    let first_choices = if length_matters { 3 } else { 2 };
    let flags = (flags.into_iter().chain(RULES.map(String::from)))
        .chain(BY_SEAT[1..].iter().map(|key| format!("{key}=[]")));
    let axes = vary::read_all(&Vec::from_iter(flags), &PlayerCount::ALL)?;

    let is_users = |key: &str| {
        let mut names = own.iter().flat_map(|it| it.names_of(ItemKind::HouseRule));
        names.any(|name| key.strip_prefix("house.") == Some(name))
    };
    let house = house_rules().into_iter().filter(|(key, _)| !is_users(key)).map(|(key, values)| {
        Lever { players: None, key: key.to_owned(), values, by_seat: false, is_spare: false }
    });
    let all = axes.iter().map(Lever::of).chain(house).enumerate();
    let ranked =
        |(place, lever)| Lever { is_spare: !is_printable && place >= first_choices, ..lever };
    Ok(all.map(ranked).collect())
}

/// Goals around the user's own, as a `--vary` flag. A wanted length needs more of them.
fn goals(own: &Settings, is_printable: bool, length_matters: bool) -> String {
    if length_matters && !is_printable {
        return format!("{GOAL}=1..30");
    }
    let goal = own.to_json()[GOAL].as_u64().unwrap_or_default();
    let least = if length_matters { 4 } else { 8 };
    let tenths = (least..=20).chain([22, 24, 26]);
    let goals = tenths.map(|tenths| (goal * tenths).div_ceil(10).min(30).to_string());
    format!("{GOAL}={}", Vec::from_iter(goals).join(","))
}
