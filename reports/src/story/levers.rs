//! The levers beyond the printed game, in a player's words.

use capone_engine::{Action, Aim, Ending, Fate, Money, Position, Seat, TieBreak, TurnOrder};

use crate::words;

/// What an action card does: `pay $20,000; the members on a rival's site go to jail`.
pub fn effects(action: &Action) -> String {
    let victim = match action.aim {
        Aim::AllRivals => "every rival",
        Aim::RichestRival => "the richest rival",
        Aim::RivalMember => "the family of a rival's member",
        Aim::RivalSite => "the owner of a rival site",
        _ => "one rival",
    };
    let pieces = match action.aim {
        Aim::RivalMember => "a rival's member goes",
        Aim::RivalSite => "the members on a rival's site go",
        Aim::OwnSite => "all on one of your sites go",
        Aim::OwnPrisoner => "one of your prisoners goes",
        _ => "one of your dead goes",
    };
    let place = |fate| match fate {
        Fate::Home => "home",
        Fate::Away => "away for the year",
        Fate::Jail => "to jail",
        Fate::Harbour => "to the harbour",
    };
    let some = |amount: Money| (amount > Money::ZERO).then_some(amount);
    let per_site =
        some(action.take_per_site).map(|each| format!("{each} for each site that it holds"));
    let taken =
        words::list(some(action.take).map(|flat| flat.to_string()).into_iter().chain(per_site));
    let levels = words::counted(action.demote.into(), "level");
    let effects = [
        some(action.cost).map(|cost| format!("you pay {cost}")),
        action.collects().then(|| format!("{victim} pays you {taken}")),
        (action.demote > 0).then(|| format!("{victim} loses {levels}")),
        action.send.map(|fate| format!("{pieces} {}", place(fate))),
        action.shield.then(|| "one of your sites is safe for the year".to_owned()),
        some(action.gain).map(|gain| format!("you gain {gain}")),
    ];
    Vec::from_iter(effects.into_iter().flatten()).join("; ")
}

/// This year's order of play, unless it is the printed game's.
pub(super) fn order(position: &Position<'_>) -> Option<String> {
    let rounds = match position.rules().turn_order() {
        TurnOrder::Clockwise => return None,
        TurnOrder::Snake => ", and every second round of cards goes backwards",
        TurnOrder::Shifting => ", and each round of cards begins one place later",
        _ => "",
    };
    Some(format!("The order is seats {}{rounds}.", words::list(position.order())))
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
