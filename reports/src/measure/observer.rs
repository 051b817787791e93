//! The observer that counts, during a game, what the metrics need.

use std::cmp::Reverse;

use capone_engine::{
    Card, Event, Fate, Hand, Income, Member, Move, Observer, Position, Seat, Seats,
};

use crate::cell::Detail;

/// Wealth is recorded for this many years.
pub const YEARS_FOLLOWED: usize = 20;

/// What can happen to a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CardEvent {
    /// It came in the deal.
    Dealt,
    /// It came in an exchange.
    Drawn,
    /// It was given up in an exchange.
    Exchanged,
    /// It was played for its effect.
    Used,
    /// It was played without its effect.
    Discarded,
}

impl CardEvent {
    /// All of them, with their names.
    pub const ALL: [(Self, &str); 5] = [
        (Self::Dealt, "dealt"),
        (Self::Drawn, "drawn"),
        (Self::Exchanged, "exchanged"),
        (Self::Used, "used"),
        (Self::Discarded, "discarded"),
    ];
}

/// A count for each card, by its index.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ByCard([u16; 32]);

impl ByCard {
    #[inline(always)]
    pub(super) fn of(&self, card: Card) -> u16 {
        self.0[card.index()]
    }

    /// The count of all cards together.
    pub(super) fn total(&self) -> i64 {
        self.0.iter().map(|&count| i64::from(count)).sum()
    }

    /// Counts each card of `hand`, up to `most` copies. The loop is auto-vectorised.
    #[inline(always)]
    fn count(&mut self, hand: Hand, most: u8) {
        let copies = hand.counts();
        for (count, &copies) in self.0.iter_mut().zip(copies.as_array()) {
            *count += u16::from(copies.min(most));
        }
    }
}

/// Counts over one game. Money is in thousands.
#[derive(Clone, Debug, Default)]
pub struct MetricsObserver {
    /// Whether it counts the cards that are dealt and exchanged.
    counts_cards: bool,
    pub(super) opened: [i64; 6],
    pub(super) first_leaders: Seats,
    pub(super) first_trailers: Seats,
    leaders: Seats,
    pub(super) lead_changes: i64,
    pub(super) stakes: i64,
    pub(super) staked: i64,
    pub(super) takeovers: i64,
    pub(super) first_round_stakes: i64,
    pub(super) killings: i64,
    /// The families whose Don was killed in year 1.
    pub(super) early_don_losses: Seats,
    pub(super) stranded: Seats,
    pub(super) from_sites: i64,
    pub(super) from_legal: i64,
    pub(super) from_protection: i64,
    /// Whether the card last played was protection, since a card of one's own can take money too.
    protection_played: bool,
    pub(super) from_sales: i64,
    pub(super) bail: i64,
    pub(super) rehired: i64,
    pub(super) levels_sold: i64,
    /// The number of cards, by [`CardEvent`].
    pub(super) cards: [ByCard; 5],
    /// The number of dealt hands that held a card, by seat.
    pub(super) hands_with: [ByCard; 6],
    /// Wealth at each year's end, indexed by year and then by seat.
    pub(super) wealth: [[u32; 6]; YEARS_FOLLOWED],
}

impl Observer for MetricsObserver {
    const INLINED: bool = true;

    #[inline(always)]
    fn see(&mut self, event: Event, position: &Position<'_>) {
        match event {
            Event::YearBegan => self.opened[position.start_player().index()] += 1,
            Event::Dealt { seat, hand } if self.counts_cards => {
                self.count(CardEvent::Dealt, hand);
                self.hands_with[seat.index()].count(hand, 1);
            }
            Event::Exchanged { gave, drew, .. } if self.counts_cards => {
                self.count(CardEvent::Exchanged, gave);
                self.count(CardEvent::Drawn, drew);
            }
            Event::Chose { seat, mv } => self.chose(seat, mv, position),
            Event::Hit { victim, members, fate: Fate::Harbour, .. } => {
                self.killings += members.len() as i64;
                if position.year() == 1 && members.contains(Member::Don) {
                    self.early_don_losses |= Seats::only(victim);
                }
            }
            Event::Paid { amount, source, .. } => {
                *match source {
                    Income::Sites => &mut self.from_sites,
                    Income::Legal => &mut self.from_legal,
                    Income::Protection(_) if self.protection_played => &mut self.from_protection,
                    Income::Sale => &mut self.from_sales,
                    Income::Protection(_)
                    | Income::Card
                    | Income::OrderBonus
                    | Income::Grant
                    | Income::HouseRule(_) => {
                        return;
                    }
                } += i64::from(amount.thousands());
            }
            Event::YearEnded => self.year_ended(position),
            _ => {}
        }
    }
}

impl MetricsObserver {
    /// An observer for one game of a cell with this detail.
    #[inline]
    pub fn new(detail: Detail) -> Self {
        Self { counts_cards: detail >= Detail::Everything, ..Self::default() }
    }

    #[inline(always)]
    fn count(&mut self, event: CardEvent, hand: Hand) {
        self.cards[event as usize].count(hand, u8::MAX);
    }

    #[inline(always)]
    fn chose(&mut self, seat: Seat, mv: Move, position: &Position<'_>) {
        if let Some(card) = mv.card() {
            let event =
                if matches!(mv, Move::Discard(_)) { CardEvent::Discarded } else { CardEvent::Used };
            self.cards[event as usize].0[card.index()] += 1;
        }
        match mv {
            Move::Stake { site, stake, .. } => {
                self.stakes += 1;
                self.first_round_stakes +=
                    i64::from(position.family(seat).cards() == position.rules().hand_size());
                self.staked += i64::from(position.rules().stake_value(stake).thousands());
                self.takeovers += i64::from(position.holding(site).is_held_against(seat));
            }
            Move::Action { card, .. } => self.protection_played = card == Card::PROTECTION,
            Move::Bail(members) => self.bail += i64::from(position.bail(members).thousands()),
            Move::Rehire(count) => self.rehired += i64::from(count),
            Move::Invest(steps) => self.levels_sold -= i64::from(steps.min(0)),
            _ => {}
        }
    }

    #[inline(always)]
    fn year_ended(&mut self, position: &Position<'_>) {
        let (all, mut wealth) = (position.rules().players().all(), [0; 6]);
        // A loop, because the compiler does not inline an array's `map` into the game loop.
        for seat in Seat::ALL {
            wealth[seat.index()] = position.wealth(seat).thousands();
        }
        let leaders = all.highest(|seat| wealth[seat.index()]);
        if position.year() == 1 {
            (self.first_leaders, self.first_trailers) =
                (leaders, all.highest(|seat| Reverse(wealth[seat.index()])));
        } else {
            self.lead_changes += i64::from((leaders & self.leaders).is_empty());
        }
        self.leaders = leaders;
        if let Some(year) = self.wealth.get_mut(usize::from(position.year()) - 1) {
            *year = wealth;
        }
        for seat in (all - self.stranded).iter() {
            if !can_stake(position, seat) {
                self.stranded |= Seats::only(seat);
            }
        }
    }
}

/// Whether a family has enough at home to stake on an empty site of the cheapest business.
#[inline(always)]
fn can_stake(position: &Position<'_>, seat: Seat) -> bool {
    let (rules, family) = (position.rules(), position.family(seat));
    let strongest =
        rules.pieces_value(rules.strongest_party(family.home()), family.bodyguards_home());
    rules.lowest_card_value().is_some_and(|cheapest| strongest >= cheapest)
}
