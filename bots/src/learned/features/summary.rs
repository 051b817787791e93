//! What a learner sees before and after a year's turns. The board is empty then, so a few numbers tell
//! all that the exchange, bail, rehiring and investing depend on.

use capone_engine::Phase;

use super::appraisal::Appraisal;
use super::levers::horizon;
use super::numbers::{concatenate, flag, padded, softsign};
use super::race::{extra_years, tie_break_lead};
use super::rule_features::RULE_FEATURES;

/// The size of a [`summary`].
pub const SUMMARY_FEATURES: usize = 16 + RULE_FEATURES;

/// How the mover stands against the goal and its rivals, then the rules, and how long the game may
/// last.
#[inline(always)]
pub fn summary(known: &Appraisal<'_>) -> [f32; SUMMARY_FEATURES] {
    let standing = match known.position.phase() {
        Phase::Exchange => before_turns(known),
        _ => after_turns(known),
    };
    let mut features = [0.0; SUMMARY_FEATURES];
    concatenate(&mut features, &[&standing, &known.scales.rule_features]);
    // The rules leave their last two places free.
    features[SUMMARY_FEATURES - 2..].copy_from_slice(&horizon(known));
    features
}

/// For the exchange: the race, the mover's place in the order, and what it has to stake.
#[inline(always)]
fn before_turns(known: &Appraisal<'_>) -> [f32; 16] {
    let (scales, position, seat) = (known.scales, known.position, known.seat());
    let (rules, family) = (position.rules(), known.own_family());
    let (own, best_rival) = (known.own().prospect, known.best_rival_prospect);
    let (mut rivals_alive, mut early_stakes) = (0.0, 0.0);
    for rival in rules.players().rivals_of(seat) {
        rivals_alive += scales.lasting(position.family(rival));
        early_stakes += known.habits.all_years[rival.index()].early_stakes;
    }
    let per_rival = 1.0 / (rules.players().get() - 1) as f32;
    let turns_after = known.habits.turns_after[seat.index()];
    padded([
        rules.players().get() as f32 / 2.0 - 2.25,
        flag(position.year() == 1),
        flag(own.max(best_rival) >= scales.goal || position.year() == rules.last_year()),
        2.0 * softsign(2.0 * (own - scales.goal)),
        2.0 * softsign(2.0 * (best_rival - scales.goal)),
        2.0 * softsign(2.0 * (own - best_rival)),
        flag(turns_after == 0),
        flag(turns_after == 1),
        f32::from(turns_after) * per_rival,
        2.0 * scales.stakeable(family.home(), 1),
        4.0 * (scales.stakeable(family.home(), 2) - scales.stakeable(family.home(), 1)),
        4.0 * (scales.value(family.home()) - scales.stakeable(family.home(), 2)),
        10.0 * scales.guard_value * f32::from(family.bodyguards_home()) - 1.0,
        2.0 * softsign(2.0 * scales.amount(family.cash())),
        2.0 * rivals_alive * per_rival - 1.0,
        2.0 * early_stakes * per_rival / f32::from(position.year()),
    ])
}

/// For the year's end: whether the game is about to end, and what the mover can spare.
#[inline(always)]
fn after_turns(known: &Appraisal<'_>) -> [f32; 16] {
    let (scales, position, seat) = (known.scales, known.position, known.seat());
    let (rules, family) = (position.rules(), known.own_family());
    let (own, best_rival) = (known.own().secured, known.best_rival_prospect);
    let rivals = rules.players().rivals_of(seat);
    let rivals_alive: f32 = rivals.map(|rival| scales.lasting(position.family(rival))).sum();
    let years_left = rules.last_year() - position.year();
    padded([
        rules.players().get() as f32 / 2.0 - 2.25,
        2.0 * softsign(own - scales.goal),
        2.0 * softsign(best_rival - scales.goal),
        2.0 * softsign(2.0 * (best_rival.max(own) + 0.6 - scales.goal)),
        flag(own >= scales.goal),
        flag(best_rival >= scales.goal),
        flag(own.max(best_rival) >= scales.goal || years_left == 0),
        2.0 * softsign(2.0 * (own - best_rival)),
        flag(own >= best_rival),
        (1.0 - f32::from(years_left) / 4.0).max(0.0),
        2.0 * scales.lasting(family) - 1.0,
        2.0 * rivals_alive / (rules.players().get() - 1) as f32 - 1.0,
        10.0 * scales.guard_value * f32::from(family.bodyguards_home()) - 1.0,
        2.0 * softsign(2.0 * scales.amount(family.cash())),
        tie_break_lead(known, seat),
        extra_years(known, seat),
    ])
}
