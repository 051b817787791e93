//! The public position, and the rules of play over it.

mod audit;
mod bank;
mod cards;
mod check;
mod effects;
mod family;
mod holding;
mod house;
mod judge;
mod list;
mod observer;
mod order;
mod sample;
mod stakes;
mod targets;
mod turn;
mod year;

use std::ops::RangeInclusive;

pub use family::Family;
pub use holding::Holding;
pub use observer::Observer;
pub use sample::NextCard;
pub use stakes::Stakes;
pub use targets::Targets;

use crate::order::Order;
use crate::{
    Card, CardCounts, Cast, Ending, Member, Members, Money, NamedFamily, Phase, Rules, Seat, Site,
    Sites,
};

/// Everything on the table: the families, the board, and whose turn it is.
///
/// A turn can have thousands of moves, so they come in stages: a card of the hand, then its
/// [`targets`](Self::targets), then for a site its [`stakes`](Self::stakes).
///
/// ```
/// # use capone_engine::{Deal, Game, PlayerCount, Rules};
/// use capone_engine::{CardKind, Move};
///
/// # let rules = Rules::standard(PlayerCount::FOUR);
/// let mut game = Game::new(&rules, Deal::new(1, rules.players(), 0));
/// # while game.position().phase() != capone_engine::Phase::Play {
/// #     game.play(game.view().legal_moves()[0])?;
/// # }
/// // Once the cards are exchanged: the largest stake with the first business card of the hand.
/// let (position, hand) = (game.position(), game.view().hand());
/// let card = hand.iter().find(|card| matches!(card.kind(), CardKind::Illegal(_))).unwrap();
/// let site = position.targets(card).sites().iter().next().unwrap();
/// game.play(Move::Stake { card, site, stake: position.stakes(site).largest() })?;
/// assert_eq!(game.position().site_value(site).dollars(), 250_000);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
// The tables come last, here and in `State` and `Game`. The compiler then sees that a write to one of
// them cannot change the fields before it, and keeps those in registers.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Position<'r> {
    rules: &'r Rules,
    order: Order,
    pub(crate) held: Sites,
    shielded: Sites,
    /// One bit for each legal business used this year, by its card's index.
    legal_used: u32,
    ending: Option<Ending>,
    pub(crate) phase: Phase,
    pub(crate) year: u8,
    pub(crate) to_move: Seat,
    /// In [`Phase::Play`], who plays the turn after this one. It is looked up a turn early, so that
    /// the next decision need not wait for that.
    next_to_play: Seat,
    /// In [`Phase::Play`] the cards still to be played, and in other phases the seats still to decide.
    /// The present one counts.
    pub(crate) left: u8,
    stock: u8,
    cast: Cast,
    pub(crate) families: [Family; 6],
    pub(crate) board: [Holding; 32],
    /// By seat, what its sites paid at the last income step.
    last_income: [Money; 6],
    shown: CardCounts,
}

impl<'r> Position<'r> {
    #[inline]
    pub(crate) fn new(rules: &'r Rules) -> Self {
        let mut families = [Family::default(); 6];
        for seat in rules.players().seats() {
            families[seat.index()] = Family {
                cash: rules.start_cash(seat),
                level: rules.start_level(seat),
                home: Members::ALL - rules.left_out(seat),
                left_out: rules.left_out(seat),
                bodyguards_home: rules.start_bodyguards(seat),
                ..Family::default()
            };
        }
        Self {
            rules,
            families,
            cast: Cast::default(),
            board: [Holding::EMPTY; 32],
            held: Sites::NONE,
            shielded: Sites::NONE,
            last_income: [Money::ZERO; 6],
            shown: CardCounts::default(),
            legal_used: 0,
            ending: None,
            phase: Phase::Deal,
            year: 0,
            order: rules.clockwise_from(Seat::ALL[0]),
            to_move: Seat::ALL[0],
            next_to_play: Seat::ALL[0],
            left: 0,
            stock: 0,
        }
    }

    /// Before the first deal, puts the named families into their seats.
    #[inline(never)]
    pub(crate) fn seat_cast(&mut self, cast: Cast) {
        self.cast = cast;
        for seat in self.rules.players().seats() {
            let Some(named) = self.named_family(seat) else { continue };
            let family = &mut self.families[seat.index()];
            family.cash += named.cash;
            family.level += named.level;
            family.bodyguards_home += named.bodyguards;
            family.home -= named.without;
            family.left_out |= named.without;
        }
    }

    /// The rules in force.
    #[inline]
    pub fn rules(&self) -> &'r Rules {
        self.rules
    }

    /// The year last dealt, from 1.
    #[inline]
    pub fn year(&self) -> u8 {
        self.year
    }

    /// The part of the year.
    #[inline]
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// Who opens this year; in [`Phase::Deal`], the coming one. Under a start by lot that is
    /// the next seat until [`State::draw_start_player`](crate::State::draw_start_player).
    #[inline]
    pub fn start_player(&self) -> Seat {
        self.order.seat(0)
    }

    /// Whose decision it is.
    #[inline]
    pub fn to_move(&self) -> Seat {
        self.to_move
    }

    /// The result, once the game is over.
    #[inline]
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// A seat's family.
    #[inline]
    pub fn family(&self, seat: Seat) -> &Family {
        &self.families[seat.index()]
    }

    /// The name of a seat's family. It is `plain` unless the lot has put a named family there.
    pub fn family_name(&self, seat: Seat) -> &'static str {
        self.cast.name(seat, self.rules)
    }

    /// Which named family sits where.
    #[doc(hidden)]
    #[inline]
    pub fn cast(&self) -> Cast {
        self.cast
    }

    #[inline]
    fn named_family(&self, seat: Seat) -> Option<&'r NamedFamily> {
        Some(&self.rules.named_families()[self.cast.family(seat)?.index()])
    }

    #[inline]
    fn mover(&self) -> &Family {
        self.family(self.to_move)
    }

    #[inline]
    fn mover_mut(&mut self) -> &mut Family {
        &mut self.families[self.to_move.index()]
    }

    /// What stands on a site.
    #[inline]
    pub fn holding(&self, site: Site) -> Holding {
        self.board[site.index()]
    }

    /// The sites that are not empty.
    #[inline]
    pub fn held_sites(&self) -> Sites {
        self.held
    }

    /// The sites that no rival can aim at until the year's end.
    #[inline]
    pub fn shielded_sites(&self) -> Sites {
        self.shielded
    }

    /// The sum of the pieces on a site.
    #[inline]
    pub fn site_value(&self, site: Site) -> Money {
        let holding = self.holding(site);
        self.rules.pieces_value(holding.members, holding.bodyguards)
    }

    /// The site that a member stands on.
    #[inline(always)]
    pub fn site_of(&self, seat: Seat, member: Member) -> Option<Site> {
        self.family(seat).sites.iter().find(|&site| self.holding(site).members.contains(member))
    }

    /// The cards that have been shown this year.
    #[inline]
    pub fn shown(&self) -> &CardCounts {
        &self.shown
    }

    /// Whether the legal business of this card has been used this year.
    #[inline]
    pub fn is_used(&self, card: Card) -> bool {
        self.legal_used >> card.index() & 1 != 0
    }

    /// How many cards the stock holds.
    #[inline]
    pub fn stock(&self) -> u8 {
        self.stock
    }

    /// How many cards are still to be played this year, the present turn's included.
    #[inline]
    pub fn turns_left(&self) -> u8 {
        match self.phase {
            Phase::Exchange => self.rules.turns_a_year(),
            Phase::Play => self.left,
            _ => 0,
        }
    }

    /// Whether this turn is the year's last, and the rules limit its stake.
    #[inline]
    pub fn last_card_limit_applies(&self) -> bool {
        self.left == 1 && self.phase == Phase::Play && self.rules.last_card_limit()
    }

    /// What a family's sites would pay if the year ended now.
    #[inline]
    pub fn income(&self, seat: Seat) -> Money {
        let family = self.family(seat);
        self.rules.earnings(family.on_sites, family.bodyguards_on_sites)
    }

    /// What a family's sites paid at the last income step; nothing before the first.
    #[inline]
    pub fn last_income(&self, seat: Seat) -> Money {
        self.last_income[seat.index()]
    }

    /// A family's cash plus the price of its investments.
    #[inline]
    pub fn wealth(&self, seat: Seat) -> Money {
        let family = self.family(seat);
        family.cash + self.rules.invest_price() * family.level
    }

    /// What a family would pay for protection now.
    #[inline]
    pub fn protection_due(&self, payer: Seat) -> Money {
        self.rules.action(Card::PROTECTION).map_or(Money::ZERO, |action| self.due(action, payer))
    }

    /// The most cards that the seat to move may exchange.
    #[inline]
    pub fn exchange_limit(&self) -> u8 {
        self.rules.max_exchange().min(self.stock).min(self.mover().cards)
    }

    /// The bail that the seat to move would pay for those of `members` who are in jail.
    #[inline]
    pub fn bail(&self, members: Members) -> Money {
        let blocks = self.mover().jail.iter().zip(1..);
        let blocks = blocks.map(|(&prisoners, block)| (prisoners & members).len() as u8 * block);
        self.rules.bail_per_block() * blocks.sum::<u8>()
    }

    /// The most bodyguards that the seat to move can rehire.
    #[inline]
    pub fn rehire_limit(&self) -> u8 {
        self.mover().cash.buys(self.rules.rehire_price(), self.mover().bodyguards_parked)
    }

    /// The steps by which the seat to move can change its level.
    #[inline]
    pub fn investments(&self) -> RangeInclusive<i8> {
        let family = self.mover();
        let allowed = (self.rules.goal() - family.level).min(self.rules.max_steps());
        let most = family.cash.buys(self.rules.invest_price(), allowed);
        -(family.level as i8)..=most as i8
    }
}
