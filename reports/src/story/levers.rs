//! The levers beyond the printed game, in a player's words.

use capone_engine::{Ending, Position, Seat, TieBreak, TurnOrder};

use super::names::Names;
use crate::{nouns, words};

/// Who plays which family, if any has a name: `The lot puts the Rossi family in seat 1, …`.
pub(super) fn cast(position: &Position<'_>) -> Option<String> {
    let rules = position.rules();
    let seats = rules.players().seats();
    let each =
        seats.map(|seat| format!("{} in seat {seat}", nouns::family(position.family_name(seat))));
    (!rules.named_families().is_empty()).then(|| format!("The lot puts {}.", words::list(each)))
}

/// This year's order of play, unless it is the printed game's.
pub(super) fn order(position: &Position<'_>, names: &Names) -> Option<String> {
    let rounds = match position.rules().turn_order() {
        TurnOrder::Clockwise => return None,
        TurnOrder::Snake => ", and every second round of cards goes backwards",
        TurnOrder::Shifting => ", and each round of cards begins one place later",
        _ => "",
    };
    Some(format!("The order is {}{rounds}.", names.list(position.order())))
}

/// How a seat has won a tie-break, to follow `wins`.
pub(super) fn won_by(tie_break: TieBreak, seat: Seat, position: &Position<'_>) -> String {
    let family = position.family(seat);
    match tie_break {
        TieBreak::Cash => format!("with the most cash, {}", family.cash()),
        TieBreak::Family => {
            format!("with living members worth {}", position.rules().members_value(family.alive()))
        }
        TieBreak::Members => format!("with the most living members, {}", family.alive().len()),
        TieBreak::Bodyguards => format!("with the most bodyguards, {}", family.bodyguards()),
        TieBreak::Income => {
            format!("with this year's highest income from sites, {}", position.last_income(seat))
        }
        other => format!("as the {other} of them in this year's order"),
    }
}

/// Names the tie-breaks that were tried in vain, in a sentence without its full stop.
pub(super) fn undecided(ending: Ending, position: &Position<'_>) -> Option<String> {
    let tried =
        position.rules().tie_breaks().iter().take_while(|&&it| Some(it) != ending.decided_by);
    let noun = |tie_break: &TieBreak| match tie_break {
        TieBreak::Family => "members",
        TieBreak::Members => "head counts",
        other => other.name(),
    };
    match Vec::from_iter(tried.map(noun))[..] {
        [] => None,
        [one @ ("cash" | "income")] => Some(format!("{one} does not decide")),
        [one] => Some(format!("{one} do not decide")),
        ref several => Some(format!("neither {} decide", several.join(" nor "))),
    }
}
