//! The features of each family, and those of the table with the mover's hand.

use capone_engine::{Business, Card, Phase, Seat};
use fearless_simd::Level;

use super::appraisal::Appraisal;
use super::levers;
use super::numbers::{concatenate, flag, larger, one_hot, padded, softsign};
use super::race::{extra_years, tie_break_lead};
use super::rule_features::RULE_FEATURES;
use super::scales::{CardPurpose, PURPOSES};
use crate::vectors::vectorised;

/// The size of one family's feature vector.
pub const FAMILY_FEATURES: usize = 64;
/// The size of the feature vector of the table and the mover's hand.
pub const TABLE_FEATURES: usize = 64;

/// Where the [`levers`] begin among the features of a family, and of the table.
pub(crate) const FAMILY_LEVERS: usize = FAMILY_FEATURES - levers::OF_FAMILY;
pub(crate) const TABLE_LEVERS: usize = 47;

/// One seat's view as feature vectors. It shows nothing that is hidden from that seat.
#[derive(Clone, Debug, PartialEq)]
#[repr(C, align(64))]
pub struct Observation {
    families: [[f32; FAMILY_FEATURES]; 6],
    table: [f32; TABLE_FEATURES],
    rules: [f32; RULE_FEATURES],
    players: usize,
}

/// The means and maxima over the table that the families are measured against.
struct TableStatistics {
    mean_secured: f32,
    mean_alive: f32,
    /// The highest prospect, and the second highest.
    top_prospects: [f32; 2],
    top_secured: f32,
    /// By seat, how many turns from now it next moves.
    waits: [u8; 6],
}

impl Observation {
    /// All zeros, for [`Self::observe`] to fill.
    pub const BLANK: Self =
        Self { players: 0, families: [[0.0; _]; 6], table: [0.0; _], rules: [0.0; _] };

    /// What the seat to move observes.
    pub fn new(known: &Appraisal<'_>) -> Self {
        let mut observation = Self::BLANK;
        vectorised!(Level::new(), _simd => observation.observe(known));
        observation
    }

    /// Like [`Self::new`], in place.
    #[inline(always)]
    pub fn observe(&mut self, known: &Appraisal<'_>) {
        let (players, statistics) = (known.position.rules().players(), TableStatistics::new(known));
        (self.players, self.rules) = (players.get(), known.scales.rule_features);
        self.table = table(known, &statistics);
        for (features, seat) in self.families.iter_mut().zip(players.round_from(known.seat())) {
            family(known, &statistics, seat, features);
        }
        if known.scales.has_levers {
            self.add_levers(known);
        }
        // Clipping comes afterwards and all at once, which takes only a few vector instructions.
        for features in &mut self.families[..self.players] {
            *features = padded(*features);
        }
    }

    fn add_levers(&mut self, known: &Appraisal<'_>) {
        let (by_seat, players) = (levers::of_families(known), known.position.rules().players());
        for (features, seat) in self.families.iter_mut().zip(players.round_from(known.seat())) {
            features[FAMILY_LEVERS..].copy_from_slice(&by_seat[seat.index()]);
        }
        self.table[TABLE_LEVERS..][..levers::OF_TABLE].copy_from_slice(&levers::of_table(known));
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

impl TableStatistics {
    #[inline(always)]
    fn new(known: &Appraisal<'_>) -> Self {
        let (position, players) = (known.position, known.position.rules().players());
        let (mut secured, mut alive, mut top_secured) = (0.0, 0.0, 0.0f32);
        let [mut first, mut second] = [0.0f32; 2];
        for seat in players.seats() {
            let standing = known.standing(seat);
            secured += standing.secured;
            alive += known.scales.lasting(position.family(seat));
            top_secured = larger(top_secured, standing.secured);
            second = larger(second, -larger(-first, -standing.prospect));
            first = larger(first, standing.prospect);
        }
        // Every seat that still has a turn moves within two rounds from now.
        let coming = known.habits.seat_by_turn(position).get(known.turns_played() + 1..);
        let (coming, mut waits) = (coming.unwrap_or_default(), [0; 6]);
        for wait in (0..2 * players.get()).rev() {
            if let Some(seat) = coming.get(wait) {
                waits[seat.index()] = wait as u8 + 1;
            }
        }
        let per_seat = 1.0 / players.get() as f32;
        Self {
            mean_secured: secured * per_seat,
            mean_alive: alive * per_seat,
            top_prospects: [first, second],
            top_secured,
            waits,
        }
    }
}

#[inline(always)]
fn family(
    known: &Appraisal<'_>,
    statistics: &TableStatistics,
    seat: Seat,
    features: &mut [f32; FAMILY_FEATURES],
) {
    let (scales, position, mover) = (known.scales, known.position, known.seat());
    let (rules, family, standing) = (position.rules(), position.family(seat), known.standing(seat));
    let per_seat = 1.0 / rules.players().get() as f32;
    let [first, second] = statistics.top_prospects;
    let best_other = if standing.prospect == first { second } else { first };
    let alive = scales.lasting(family);
    let race = [
        2.0 * (standing.secured - statistics.mean_secured),
        2.0 * softsign(2.0 * (standing.prospect - best_other)),
        2.0 * softsign(standing.secured - scales.goal),
        2.0 * softsign(2.0 * (standing.prospect - scales.goal)),
        flag(standing.secured >= scales.goal),
        flag(standing.prospect >= scales.goal),
        flag(standing.secured == statistics.top_secured),
        2.0 * softsign(2.0 * scales.amount(family.cash())),
        10.0 * scales.amount(rules.legal_income(family.level())),
        3.0 * (alive - statistics.mean_alive),
        2.0 * alive - 1.0,
        tie_break_lead(known, seat),
        extra_years(known, seat),
    ];

    let (mut largest_site, mut exposed, mut within_movers_reach) = (0.0f32, 0.0, 0.0f32);
    let mut shielded = 0.0;
    for site in family.sites().iter() {
        let value = known.site_value(site);
        if position.shielded_sites().contains(site) {
            shielded += value;
            continue;
        }
        let cards = known.unseen[Card::illegal(site.business())] + known.unseen[Card::TAKEOVER];
        largest_site = larger(largest_site, value);
        exposed += value * softsign(known.threat_to(seat, value) * f32::from(cards));
        let reached = (seat != mover) & known.can_outbid(mover, known.hand, site, value);
        within_movers_reach = larger(within_movers_reach, value * flag(reached));
    }
    let pieces = [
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
    ];

    let timing = [
        flag(seat == mover),
        f32::from(standing.free_turns) / 4.0,
        flag(standing.free_turns == 0),
        flag(standing.free_turns == 1),
        f32::from(statistics.waits[seat.index()]) * per_seat,
        flag(seat == position.start_player()),
        flag(known.habits.turns_after[seat.index()] < known.habits.turns_after[mover.index()]),
    ];
    let place_from_the_end: [f32; 6] = one_hot(known.habits.turns_after[seat.index()].into());

    let (now, ever) =
        (&known.habits.this_year[seat.index()], &known.habits.all_years[seat.index()]);
    let per_year = 1.0 / larger(ever.exchanges, 1.0);
    let harm_done = Seat::ALL.map(|victim| known.feuds.harm(victim, seat)).into_iter().sum();
    let last_victims =
        Seat::ALL.map(|victim| u8::from(known.feuds.last_hit_by(victim) == Some(seat)));
    let conduct = [
        now.exchanges * (2.0 * now.exchanged - 1.0),
        now.exchanges * flag(now.exchanged == 0.0),
        now.exchanges * flag(now.exchanged == 1.0),
        now.discards / 2.0,
        now.stakes / 2.0,
        now.actions,
        2.0 * known.habits.passed_up[seat.index()] * flag(family.cards() > 0),
        2.0 * ever.exchanged * per_year - 1.0,
        3.0 * ever.discards / larger(ever.turns, 3.0),
        2.0 * ever.early_stakes * per_year,
        3.0 * scales.amount(harm_done) * per_year,
        2.0 * softsign(2.0 * scales.amount(known.feuds.harm(mover, seat))),
        2.0 * softsign(2.0 * scales.amount(known.feuds.harm(seat, mover))),
        flag(known.feuds.last_hit_by(seat) == Some(mover)),
        flag(known.feuds.last_hit_by(mover) == Some(seat)),
        f32::from(last_victims.iter().sum::<u8>()) / 2.0,
    ];
    concatenate(
        features,
        &[&race, &pieces, &timing, &place_from_the_end, &conduct, &[0.0; levers::OF_FAMILY]],
    );
}

#[inline(always)]
fn table(known: &Appraisal<'_>, statistics: &TableStatistics) -> [f32; TABLE_FEATURES] {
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
        2.0 * softsign(statistics.top_secured - scales.goal),
        2.0 * softsign(2.0 * (statistics.top_prospects[0] - scales.goal)),
        flag(statistics.top_secured >= scales.goal),
        2.0 * statistics.mean_alive - 1.0,
    ]);

    let (mut held_by_purpose, mut distinct, mut unrivalled) = ([0.0; PURPOSES], 0, 0);
    for &(card, purpose) in &scales.actions {
        held_by_purpose[purpose as usize] += f32::from(known.held[card]);
    }
    for card in Business::ALL.map(Card::illegal) {
        distinct += u8::from(known.held[card] > 0);
        unrivalled += u8::from((known.held[card] > 0) & (known.unseen[card] <= 1));
    }
    let (home, stakes) =
        (known.own_family().home(), known.business_cards.min(known.own().free_turns));
    let cards: [f32; 11] = padded([
        flag(known.business_cards >= 1),
        flag(known.business_cards >= 2),
        flag(known.business_cards >= 3),
        flag(known.business_cards >= 4),
        flag(distinct < known.business_cards),
        f32::from(unrivalled) / 2.0,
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
