//! The features of each family, and those of the table with the mover's hand.

use super::appraisal::Appraisal;
use super::numbers::{concatenate, flag, one_hot, padded, squashed};
use super::rule_features::RULE_FEATURES;
use super::scales::{CardPurpose, PURPOSES};
use crate::{Card, Phase, Seat, TieBreak};

/// The numbers that describe one family.
pub const FAMILY_FEATURES: usize = 64;
/// The numbers that describe the table and the mover's hand.
pub const TABLE_FEATURES: usize = 64;

/// One seat's view as numbers. It shows nothing that is hidden from that seat.
#[derive(Clone, Debug, PartialEq)]
pub struct Observation {
    players: usize,
    families: [[f32; FAMILY_FEATURES]; 6],
    table: [f32; TABLE_FEATURES],
    rules: [f32; RULE_FEATURES],
}

/// What the families are measured against.
struct Yardsticks {
    mean_secured: f32,
    mean_alive: f32,
    /// The highest prospect, and the second highest.
    top_prospects: [f32; 2],
    top_secured: f32,
    /// By seat, how many turns from now it next moves.
    waits: [u8; 6],
    /// By seat, how many turns of the year follow its last one.
    turns_after: [u8; 6],
}

impl Observation {
    /// What the seat to move observes.
    #[inline]
    pub fn new(known: &Appraisal<'_>) -> Self {
        let (players, yardsticks) = (known.position.rules().players(), Yardsticks::new(known));
        let mut observation = Self {
            players: players.get(),
            families: [[0.0; _]; 6],
            table: table(known, &yardsticks),
            rules: known.scales.rule_features,
        };
        for (features, seat) in
            observation.families.iter_mut().zip(players.round_from(known.seat()))
        {
            family(known, &yardsticks, seat, features);
        }
        observation
    }

    /// The families, from the mover's own clockwise.
    #[inline(always)]
    pub fn families(&self) -> &[[f32; FAMILY_FEATURES]] {
        &self.families[..self.players]
    }

    /// The time of the year and of the game, the mover's hand, and the unseen cards.
    #[inline(always)]
    pub fn table(&self) -> &[f32; TABLE_FEATURES] {
        &self.table
    }

    /// How the rules differ from the standard ones.
    #[inline(always)]
    pub fn rules(&self) -> &[f32; RULE_FEATURES] {
        &self.rules
    }
}

impl Yardsticks {
    #[inline]
    fn new(known: &Appraisal<'_>) -> Self {
        let (position, players) = (known.position, known.position.rules().players());
        let (mut secured, mut alive, mut top_secured) = (0.0, 0.0, 0.0f32);
        let [mut first, mut second] = [0.0f32; 2];
        for seat in players.seats() {
            let standing = known.standing(seat);
            secured += standing.secured;
            alive += known.scales.value(position.family(seat).alive());
            top_secured = top_secured.max(standing.secured);
            second = second.max(first.min(standing.prospect));
            first = first.max(standing.prospect);
        }
        // Every seat moves within two rounds from now, and within the year's last round.
        let order = known.habits.turn_order(position);
        let (mut waits, mut turns_after) = ([0; 6], [0; 6]);
        let coming = order.iter().skip(known.turns_played() + 1).take(2 * players.get());
        coming.enumerate().rev().for_each(|(wait, seat)| waits[seat.index()] = wait as u8 + 1);
        let last_round = order.iter().rev().take(players.get());
        last_round.zip(0..).for_each(|(seat, after)| turns_after[seat.index()] = after);
        let per_seat = 1.0 / players.get() as f32;
        Self {
            mean_secured: secured * per_seat,
            mean_alive: alive * per_seat,
            top_prospects: [first, second],
            top_secured,
            waits,
            turns_after,
        }
    }
}

#[inline]
fn family(
    known: &Appraisal<'_>,
    yardsticks: &Yardsticks,
    seat: Seat,
    features: &mut [f32; FAMILY_FEATURES],
) {
    let (scales, position, mover) = (known.scales, known.position, known.seat());
    let (rules, family, standing) = (position.rules(), position.family(seat), known.standing(seat));
    let per_seat = 1.0 / rules.players().get() as f32;
    let [first, second] = yardsticks.top_prospects;
    let best_other = if standing.prospect == first { second } else { first };
    let alive = scales.value(family.alive());
    let race: [f32; 13] = padded([
        2.0 * (standing.secured - yardsticks.mean_secured),
        2.0 * squashed(2.0 * (standing.prospect - best_other)),
        2.0 * squashed(standing.secured - scales.goal),
        2.0 * squashed(2.0 * (standing.prospect - scales.goal)),
        flag(standing.secured >= scales.goal),
        flag(standing.prospect >= scales.goal),
        flag(standing.secured == yardsticks.top_secured),
        2.0 * squashed(2.0 * scales.amount(family.cash())),
        10.0 * scales.amount(rules.legal_income(family.level())),
        3.0 * (alive - yardsticks.mean_alive),
        2.0 * alive - 1.0,
        tie_break_lead(known, seat),
        // The years that the limit on steps adds to the way to the goal.
        f32::from((rules.goal() - family.level()).saturating_sub(1) / rules.max_steps()).min(3.0),
    ]);

    let (mut largest_site, mut exposed, mut within_movers_reach) = (0.0f32, 0.0, 0.0f32);
    let mut shielded = 0.0;
    for site in family.sites().iter() {
        let value = known.site_value(site);
        if position.shielded_sites().contains(site) {
            shielded += value;
            continue;
        }
        let cards = known.unseen[Card::illegal(site.business())] + known.unseen[Card::TAKEOVER];
        largest_site = largest_site.max(value);
        exposed += value * squashed(known.threat_to(seat, value) * f32::from(cards));
        let reached = seat != mover && known.can_outbid(mover, known.hand, site, value);
        within_movers_reach = within_movers_reach.max(value * flag(reached));
    }
    let pieces: [f32; 14] = padded([
        2.0 * scales.amount(position.income(seat)),
        2.0 * (standing.prospect - standing.secured),
        2.0 * (scales.value(family.home()) - scales.stakeable(family.home(), standing.free_turns)),
        2.0 * standing.strength,
        10.0 * scales.guard_value * f32::from(family.bodyguards_home()),
        10.0 * scales.guard_value * f32::from(family.bodyguards()) - 1.0,
        10.0 * scales.guard_value * f32::from(family.bodyguards_parked()),
        4.0 * scales.value(family.prisoners()),
        2.0 * largest_site,
        4.0 * scales.head(family.on_sites()),
        family.sites().len() as f32 / 2.0,
        4.0 * exposed,
        2.0 * within_movers_reach,
        2.0 * shielded,
    ]);

    let timing = [
        flag(seat == mover),
        f32::from(standing.free_turns) / 4.0,
        flag(standing.free_turns == 0),
        flag(standing.free_turns == 1),
        f32::from(yardsticks.waits[seat.index()]) * per_seat,
        flag(seat == position.start_player()),
        flag(yardsticks.turns_after[seat.index()] < yardsticks.turns_after[mover.index()]),
    ];
    let place_from_the_end: [f32; 6] = one_hot(yardsticks.turns_after[seat.index()].into());

    let (now, ever) =
        (&known.habits.this_year[seat.index()], &known.habits.all_years[seat.index()]);
    let per_year = 1.0 / ever.exchanges.max(1.0);
    let harm_done = rules.players().seats().map(|victim| known.feuds.harm(victim, seat)).sum();
    let conduct: [f32; 16] = padded([
        now.exchanges * (2.0 * now.exchanged - 1.0),
        now.exchanges * flag(now.exchanged == 0.0),
        now.exchanges * flag(now.exchanged == 1.0),
        now.discards / 2.0,
        now.stakes / 2.0,
        now.actions,
        2.0 * known.habits.passed_up[seat.index()] * flag(family.cards() > 0),
        2.0 * ever.exchanged * per_year - 1.0,
        3.0 * ever.discards / ever.turns.max(3.0),
        2.0 * ever.early_stakes * per_year,
        3.0 * scales.amount(harm_done) * per_year,
        2.0 * squashed(2.0 * scales.amount(known.feuds.harm(mover, seat))),
        2.0 * squashed(2.0 * scales.amount(known.feuds.harm(seat, mover))),
        flag(known.feuds.last_hit_by(seat) == Some(mover)),
        flag(known.feuds.last_hit_by(mover) == Some(seat)),
        rules.players().seats().filter(|&it| known.feuds.last_hit_by(it) == Some(seat)).count()
            as f32
            / 2.0,
    ]);
    concatenate(features, &[&race, &pieces, &timing, &place_from_the_end, &conduct]);
}

/// How far a family is ahead of its best rival in the first tie-break. Cash needs no such feature,
/// since wealth tells it.
#[inline]
fn tie_break_lead(known: &Appraisal<'_>, seat: Seat) -> f32 {
    let (position, rules) = (known.position, known.position.rules());
    let Some(&tie_break) = rules.tie_breaks().first().filter(|&&it| it != TieBreak::Cash) else {
        return 0.0;
    };
    let year_is_open = matches!(position.phase(), Phase::Exchange | Phase::Play);
    let score = |seat| match tie_break {
        TieBreak::Income if year_is_open => position.income(seat).thousands(),
        _ => position.tie_break_score(tie_break, seat),
    };
    let best_rival = rules.players().rivals_of(seat).map(score).max().unwrap_or_default();
    let lead = score(seat) as f32 - best_rival as f32;
    let in_thousands = matches!(tie_break, TieBreak::Family | TieBreak::Income);
    2.0 * squashed(if in_thousands { lead / 30.0 } else { lead })
}

#[inline]
fn table(known: &Appraisal<'_>, yardsticks: &Yardsticks) -> [f32; TABLE_FEATURES] {
    let (scales, position, hand) = (known.scales, known.position, known.hand);
    let (rules, phase) = (position.rules(), position.phase());
    let phases: [f32; 5] = one_hot(phase.index() - Phase::Exchange.index());
    let players: [f32; 4] = one_hot(rules.players().get() - 3);
    let cards_left: [f32; 5] = one_hot(hand.len().wrapping_sub(1));
    let years_left = rules.last_year() - position.year();
    let time: [f32; 10] = padded([
        flag(position.year() == 1),
        f32::from(position.year().min(20)) / 8.0,
        flag(years_left == 0),
        (1.0 - f32::from(years_left) / 4.0).max(0.0),
        f32::from(position.turns_left()) / 16.0,
        flag(position.last_card_limit_applies()),
        2.0 * squashed(yardsticks.top_secured - scales.goal),
        2.0 * squashed(2.0 * (yardsticks.top_prospects[0] - scales.goal)),
        flag(yardsticks.top_secured >= scales.goal),
        2.0 * yardsticks.mean_alive - 1.0,
    ]);

    let (mut held_by_purpose, mut distinct, mut unrivalled) = ([0.0; PURPOSES], 0, 0.0);
    for &(card, purpose) in &scales.actions {
        held_by_purpose[purpose as usize] +=
            hand.iter().filter(|&held| held == card).count() as f32;
    }
    for card in hand.distinct().filter(|card| card.index() < crate::Business::ALL.len()) {
        distinct += 1;
        unrivalled += flag(known.unseen[card] <= 1);
    }
    let (home, stakes) =
        (known.own_family().home(), known.business_cards.min(known.own().free_turns));
    let cards: [f32; 11] = padded([
        flag(known.business_cards >= 1),
        flag(known.business_cards >= 2),
        flag(known.business_cards >= 3),
        flag(known.business_cards >= 4),
        flag(distinct < known.business_cards),
        unrivalled / 2.0,
        f32::from(known.legal_cards) / 2.0,
        10.0 * known.legal_income() * f32::from(known.legal_cards),
        flag(hand.contains(Card::TAKEOVER)),
        2.0 * scales.stakeable(home, stakes),
        2.0 * (scales.value(home) - scales.stakeable(home, stakes)),
    ]);
    let takeovers = f32::from(known.unseen[Card::TAKEOVER]);
    let unseen: [f32; 8] = padded([
        known.unseen_by_purpose[CardPurpose::Clearing as usize] / 2.0,
        flag(known.unseen_by_purpose[CardPurpose::Clearing as usize] == 0.0),
        takeovers,
        2.0 * takeovers * known.in_rivals_hands,
        2.0 * known.rivals_clearing,
        known.unseen_by_purpose[CardPurpose::Seizing as usize] * known.in_rivals_hands,
        2.0 * known.unseen_by_purpose[CardPurpose::Robbing as usize] * known.in_rivals_hands,
        2.0 * known.in_rivals_hands,
    ]);
    let mut features = [0.0; TABLE_FEATURES];
    concatenate(
        &mut features,
        &[&phases, &players, &cards_left, &time, &cards, &held_by_purpose, &unseen],
    );
    features
}
