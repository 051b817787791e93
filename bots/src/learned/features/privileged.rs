//! The critic's privileged features: what everybody's hand means for each family. The policy never
//! sees them.

use capone_engine::{Card, CardKind, Hand, Seat, Seats};

use super::appraisal::Appraisal;
use super::numbers::{flag, padded, softsign};
use super::scales::{CardPurpose, PURPOSES};

/// The size of one family's privileged feature vector.
pub const PRIVILEGED_FEATURES: usize = 32;

/// The size of the code by which the critic tells a training's opponents apart. It ends the vector.
pub const OPPONENT_CODE: usize = 4;

/// The features that need all hands.
#[derive(Clone, Debug)]
pub struct Privileged([[f32; PRIVILEGED_FEATURES]; 6]);

/// What one hand holds. Amounts are in a whole family's yearly earnings.
#[derive(Clone, Copy, Default)]
struct Holder {
    hand: Hand,
    /// One bit for each illegal business that it has a card of.
    businesses: u32,
    /// The stakes that its cards and turns allow.
    stakes: u8,
    legal_income: f32,
    by_purpose: [f32; PURPOSES],
    /// Its wealth at the year's end, if it stakes all it can and loses nothing.
    prospect: f32,
}

impl Privileged {
    /// `learners` are the seats that the learner itself plays.
    #[inline]
    pub fn new(known: &Appraisal<'_>, hand_of: impl Fn(Seat) -> Hand, learners: Seats) -> Self {
        let (position, players) = (known.position, known.position.rules().players());
        let mut holders = [Holder::default(); 6];
        for seat in players.seats() {
            holders[seat.index()] = Holder::new(known, seat, hand_of(seat));
        }
        // By seat: the most that it can outbid, and all of its own that a rival can.
        let (mut prey, mut doomed) = ([0.0f32; 6], [0.0; 6]);
        // By seat, the largest value that it has or can yet put on one site.
        let mut largest = [0.0f32; 6];
        for owner in players.seats() {
            for site in (position.family(owner).sites() - position.shielded_sites()).iter() {
                let (value, mut outbid) = (known.site_value(site), false);
                for rival in players.rivals_of(owner) {
                    let can = known.can_outbid(rival, holders[rival.index()].hand, site, value);
                    prey[rival.index()] = prey[rival.index()].max(value * flag(can));
                    outbid |= can;
                }
                doomed[owner.index()] += value * flag(outbid);
                largest[owner.index()] = largest[owner.index()].max(value);
            }
        }
        let mut features = [[0.0; PRIVILEGED_FEATURES]; 6];
        for (features, seat) in features.iter_mut().zip(players.round_from(known.seat())) {
            let (at, holder, standing) =
                (seat.index(), &holders[seat.index()], known.standing(seat));
            let (mut against, mut against_later) = ([0.0; PURPOSES], 0.0);
            let (mut best_other, mut largest_other, mut their_businesses) = (0.0f32, 0.0f32, 0);
            let mut takeover_against = false;
            for rival in players.rivals_of(seat) {
                let other = &holders[rival.index()];
                against.iter_mut().zip(other.by_purpose).for_each(|(sum, count)| *sum += count);
                let moves_later = position.family(rival).cards() >= position.family(seat).cards();
                against_later +=
                    other.by_purpose[CardPurpose::Clearing as usize] * flag(moves_later);
                best_other = best_other.max(other.prospect - doomed[rival.index()]);
                largest_other = largest_other.max(largest[rival.index()]);
                their_businesses |= other.businesses;
                takeover_against |= other.hand.contains(Card::TAKEOVER);
            }
            let clearing = holder.by_purpose[CardPurpose::Clearing as usize];
            let cleared = against[CardPurpose::Clearing as usize];
            let expected = holder.prospect - doomed[at];
            *features = padded([
                flag(learners.contains(seat)),
                flag(holder.stakes >= 1),
                flag(holder.stakes >= 2),
                flag(holder.stakes >= 3),
                2.0 * (holder.prospect - standing.secured),
                2.0 * (standing.prospect - holder.prospect),
                10.0 * holder.legal_income,
                (holder.businesses & !their_businesses).count_ones() as f32 / 2.0,
                (holder.businesses & their_businesses).count_ones() as f32 / 2.0,
                flag(holder.hand.contains(Card::TAKEOVER)),
                flag(takeover_against),
                clearing,
                holder.by_purpose[CardPurpose::Seizing as usize],
                holder.by_purpose[CardPurpose::Robbing as usize],
                holder.by_purpose[CardPurpose::Helping as usize],
                cleared,
                against_later,
                against[CardPurpose::Seizing as usize] / 2.0,
                against[CardPurpose::Robbing as usize],
                2.0 * prey[at],
                3.0 * doomed[at],
                2.0 * largest[at] * flag(cleared > 0.0),
                2.0 * largest_other * flag(clearing > 0.0),
                2.0 * softsign(2.0 * (expected - best_other)),
                2.0 * softsign(8.0 * (expected - best_other)),
                2.0 * softsign(4.0 * (expected - known.scales.goal)),
                flag(expected >= known.scales.goal),
                flag(expected >= known.scales.goal && expected > best_other),
            ]);
        }
        Self(features)
    }

    /// Tells who sits `distance` seats clockwise from the mover. The learner's own code is all zeros.
    #[inline]
    pub fn identify(&mut self, distance: usize, code: [f32; OPPONENT_CODE]) {
        self.0[distance][PRIVILEGED_FEATURES - OPPONENT_CODE..].copy_from_slice(&code);
    }

    /// The features of the family that sits `distance` seats clockwise from the mover.
    #[inline(always)]
    pub fn at_distance(&self, distance: usize) -> &[f32; PRIVILEGED_FEATURES] {
        &self.0[distance]
    }
}

impl Holder {
    #[inline]
    fn new(known: &Appraisal<'_>, seat: Seat, hand: Hand) -> Self {
        let (scales, family, standing) =
            (known.scales, known.position.family(seat), known.standing(seat));
        let (mut holder, mut legal_cards) = (Self { hand, ..Self::default() }, 0u8);
        for card in hand.iter() {
            match card.kind() {
                CardKind::Illegal(business) => {
                    holder.businesses |= 1 << business.index();
                    holder.stakes += 1;
                }
                CardKind::Legal => legal_cards += 1,
                _ => {
                    let action = scales.actions.iter().find(|(action, _)| *action == card);
                    action
                        .into_iter()
                        .for_each(|&(_, purpose)| holder.by_purpose[purpose as usize] += 1.0);
                }
            }
        }
        holder.stakes = holder.stakes.min(standing.free_turns);
        let income = scales.amount(known.position.rules().legal_income(family.level()));
        holder.legal_income = income * f32::from(legal_cards.min(family.bodyguards_home()));
        let wages =
            scales.guard_wage * f32::from(family.bodyguards_home()) * flag(holder.stakes > 0);
        let to_come = scales.stakeable(family.home(), holder.stakes) + wages + holder.legal_income;
        Self { prospect: standing.secured + to_come, ..holder }
    }
}
