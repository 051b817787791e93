//! Weights compiled for one set of rules, and the way in to scoring.

use std::array::from_fn;

use capone_engine::{
    Card, CardKind, Hand, Member, Members, Money, Move, Phase, Position, Rules, Seat, View,
};

use super::Weights;
use super::exchange::Keeping;
use super::parties::Parties;
use super::stakes::FORBIDDEN;
use super::turn::{Cards, Turn};

/// The share of its pieces' value that a family is taken to earn in a year.
pub(super) const USUAL_YIELD: f32 = 0.8;

/// Money as the scores count it: in thousands.
#[inline(always)]
pub(crate) fn points(money: Money) -> f32 {
    // Signed integers convert in one instruction. Amounts too large for one wrap harmlessly.
    money.thousands() as i32 as f32
}

/// A way to play under one set of rules.
pub(crate) struct Policy {
    pub(super) weights: Weights,
    /// What a whole family earns in a year, if all of it is staked.
    pub(super) unit: f32,
    /// The wealth that reaches the goal.
    pub(super) goal: f32,
    /// One over a family's usual yearly earnings.
    pub(super) years_per_point: f32,
    /// One over the lead that `envy_width` stands for.
    pub(super) per_lead: f32,
    /// The worth of harm to a rival who is level with the table.
    pub(super) usual_spite: f32,
    /// By set of members.
    pub(super) value: [f32; 256],
    /// By set of members, the most valuable one.
    pub(super) heads: [Option<(Member, f32)>; 256],
    /// By set of members, whether they may share a site.
    pub(super) shares: [bool; 256],
    /// By whether another stake can follow and by the spare bodyguards, how many go along.
    pub(super) escorts: [[u8; 16]; 2],
    /// One over a bodyguard's value.
    pub(super) per_guard: f32,
    /// The legal businesses' cards in an average hand.
    pub(super) legal_cards: f32,
    /// By the members at home.
    pub(super) parties: Box<[Parties; 256]>,
    /// By the cards that a rival can still use.
    pub(super) menace: [f32; 16],
    /// By the turns that follow this one, what a card that is kept counts.
    pub(super) holding: [f32; 8],
    /// By the turns left in the year, one over the cards that are unseen.
    pub(super) per_unseen: [f32; 64],
    pub(super) keeping: Keeping,
}

/// What the seat to move knows beyond the position.
#[derive(Clone, Copy)]
pub(crate) struct Knowledge<'a> {
    pub(super) hand: Hand,
    /// The cards that it exchanged, and those that it discarded face down.
    pub(super) laid_aside: [Hand; 2],
    /// Where grudges are looked up, if it bears any.
    pub(super) memory: Option<&'a View<'a>>,
}

impl Knowledge<'_> {
    /// That of a seat that remembers nothing.
    #[inline(always)]
    pub(crate) fn of(hand: Hand) -> Self {
        Self { hand, laid_aside: [Hand::EMPTY; 2], memory: None }
    }
}

impl Policy {
    pub(crate) fn new(rules: &Rules, weights: Weights) -> Self {
        let unit = points(rules.earnings(Members::ALL, rules.bodyguards()));
        let set = |bits: usize| Members::from_bits(bits as u8);
        let value = from_fn(|bits| points(rules.members_value(set(bits))));
        let legal = rules.deck().cards().filter(|card| card.kind() == CardKind::Legal).count();
        let hidden = rules.deck().total() - usize::from(rules.turns_a_year());
        let rivals = rules.players().get() as f32 - 1.0;
        let power = |count: usize, exponent: f32| match count {
            0 => 0.0,
            _ => libm::powf(count as f32, exponent),
        };
        Self {
            weights,
            unit,
            goal: points(rules.invest_price() * rules.goal()),
            years_per_point: 1.0 / (USUAL_YIELD * unit),
            per_lead: 1.0 / (weights.envy_width * unit),
            usual_spite: weights.spite / rivals + weights.envy / 2.0,
            parties: Parties::table(&value, &weights),
            value,
            heads: from_fn(|bits| {
                let head = set(bits).iter().max_by_key(|&member| rules.member_value(member));
                head.map(|member| (member, points(rules.member_value(member))))
            }),
            shares: from_fn(|bits| set(bits).may_share_a_site()),
            escorts: [1.0, weights.escort]
                .map(|share| from_fn(|spare| (share * spare as f32 + 0.5) as u8)),
            per_guard: 1.0 / points(rules.bodyguard_value()),
            legal_cards: (legal * usize::from(rules.hand_size())) as f32
                / rules.deck().total() as f32,
            menace: from_fn(|cards| power(cards, weights.hoarding)),
            holding: from_fn(|turns| power(turns, weights.hold_curve) * unit),
            per_unseen: from_fn(|turns| 1.0 / (hidden + turns).max(1) as f32),
            keeping: Keeping::new(rules, &weights, unit),
        }
    }

    /// All that the seat of `view` knows.
    #[inline(always)]
    pub(crate) fn knowledge<'a>(&self, view: &'a View<'a>) -> Knowledge<'a> {
        Knowledge {
            hand: view.hand(),
            laid_aside: [view.exchanged(), view.discarded()],
            memory: (self.weights.grudge > 0.0).then_some(view),
        }
    }

    /// The best move. `lots` are random bits, which break ties.
    #[inline]
    pub(crate) fn choose(&self, position: &Position<'_>, knows: &Knowledge<'_>, lots: u64) -> Move {
        match position.phase() {
            Phase::Play => self.best_turn(position, knows, lots),
            Phase::Exchange => Move::Exchange(self.exchange(position, knows.hand)),
            Phase::Bail => Move::Bail(self.bail(position)),
            Phase::Rehire => Move::Rehire(self.rehire(position)),
            // A level costs the same in any year, and cash is open to protection.
            _ => Move::Invest(*position.investments().end()),
        }
    }

    /// Hands `visit` each move that it weighs, with its score. [`Self::choose`] takes a highest one.
    pub(crate) fn each_scored(
        &self,
        position: &Position<'_>,
        knows: &Knowledge<'_>,
        mut visit: impl FnMut(Move, f32),
    ) {
        match position.phase() {
            Phase::Play => {
                let cards = Cards::of(position, knows);
                let turn = Turn::new(self, position, knows, &cards);
                turn.each_option(cards.held, |score, sketch| {
                    if score > FORBIDDEN / 2.0 {
                        visit(turn.complete(sketch), score);
                    }
                });
            }
            Phase::Exchange => self.each_exchange(position, knows.hand, visit),
            Phase::Bail => self.each_bail(position, visit),
            Phase::Rehire => self.each_rehire(position, visit),
            _ => {}
        }
    }

    /// What a whole family earns in a year, which is the scale of the scores.
    #[inline(always)]
    pub(crate) fn unit(&self) -> f32 {
        self.unit
    }

    /// The value of some members.
    #[inline(always)]
    pub(crate) fn value(&self, members: Members) -> f32 {
        self.value[usize::from(members.bits())]
    }

    /// The years that it expects to follow one that the richest family ends with `wealth`.
    #[inline(always)]
    pub(super) fn years_after(&self, position: &Position<'_>, wealth: f32) -> f32 {
        let guess = (self.goal - wealth) * self.years_per_point + self.weights.horizon;
        // Beyond a few years a piece is likely to be lost anyway.
        let most = f32::from((position.rules().max_years() - position.year()).min(3));
        let guess = if guess > 0.0 { guess } else { 0.0 };
        if guess < most { guess } else { most }
    }
}

/// The seat that plays the year's last card.
#[inline(always)]
pub(super) fn closes_the_year(position: &Position<'_>, seat: Seat) -> bool {
    seat.next(position.rules().players()) == position.start_player()
}

/// The cards whose bit is set in `set`.
#[inline(always)]
pub(crate) fn cards_in(mut set: u32) -> impl Iterator<Item = Card> {
    std::iter::from_fn(move || {
        let card = *Card::ALL.get(set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(card)
    })
}
