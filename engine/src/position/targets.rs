//! The middle stage of a turn: what a card can be aimed at.

use super::Position;
use crate::bits::Ranked;
use crate::stream::Dice;
use crate::{
    Action, Aim, Card, CardKind, Member, Members, Seat, Seats, Site, Sites, Stream, Target,
};

/// Everything that one card can be aimed at. If there is nothing, it can only be discarded.
///
/// ```
/// # use capone_engine::{Deal, Game, PlayerCount, Rules};
/// use capone_engine::Card;
///
/// # let rules = Rules::standard(PlayerCount::FOUR);
/// let game = Game::new(&rules, Deal::new(1, rules.players(), 0));
/// assert_eq!(game.position().targets("bank".parse()?).len(), 2);
/// // The board is empty, so an offer has nothing to hit.
/// assert!(game.position().targets(Card::OFFER).is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Targets {
    kind: TargetKind,
    bits: u64,
}

/// What one bit of a [`Targets`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum TargetKind {
    Site,
    /// Eight bits for each seat.
    Member,
    Payer,
    Implied,
}

impl Position<'_> {
    /// What the seat to move can aim `card` at. Each site among them has at least one legal stake,
    /// if the card is one that stakes.
    #[inline(always)]
    pub fn targets(&self, card: Card) -> Targets {
        match card.kind() {
            CardKind::Illegal(business) => {
                Targets::of_sites(self.within_means(self.rules.sites_of(business)))
            }
            CardKind::Legal => Targets::implied(self.can_open(card)),
            CardKind::Takeover => Targets::of_sites(self.within_means(self.rival_sites())),
            _ => match self.rules.action(card) {
                Some(action) if action.cost <= self.mover().cash => self.aims(action),
                _ => Targets::implied(false),
            },
        }
    }

    /// The targets of an action card that the seat can pay for.
    #[inline(always)]
    fn aims(&self, action: &Action) -> Targets {
        let (seat, family) = (self.to_move, self.mover());
        let rivals = self.rules.players().all() - Seats::only(seat);
        let payers = |seats: Seats| Targets { kind: TargetKind::Payer, bits: seats.0.into() };
        let members = |bits| Targets { kind: TargetKind::Member, bits };
        let of = |seat: Seat, members: Members| u64::from(members.0) << (8 * seat.index());
        match action.aim {
            Aim::None | Aim::AllRivals => Targets::implied(true),
            Aim::Rival => payers(rivals),
            Aim::RichestRival => payers(rivals.highest(|rival| self.wealth(rival))),
            Aim::RivalMember => {
                let exposed = |seat| of(seat, self.exposed(seat));
                let all: u64 = self.rules.players().seats().map(exposed).sum();
                let shielded = self.shielded.iter().map(|site| self.holding(site));
                let shielded: u64 = shielded.map(|on| of(Seat::at(on.owner), on.members)).sum();
                members((all - shielded) & !of(seat, Members::ALL))
            }
            Aim::RivalSite => Targets::of_sites(self.rival_sites()),
            Aim::OwnSite => Targets::of_sites(family.sites),
            Aim::OwnPrisoner => members(of(seat, family.prisoners())),
            Aim::OwnDead => members(of(seat, family.harbour)),
        }
    }

    /// The sites that rivals of the seat to move hold, and that have no shield.
    #[inline]
    pub fn rival_sites(&self) -> Sites {
        self.held - self.mover().sites - self.shielded
    }

    /// Whether the seat to move can use this card of a legal business.
    #[doc(hidden)]
    #[inline(always)]
    pub fn can_open(&self, card: Card) -> bool {
        (self.mover().level > 0) & (self.mover().bodyguards_home > 0) & !self.is_used(card)
    }

    /// The members of a family whom a rival's action card can hit.
    #[inline]
    pub fn within_reach(&self, seat: Seat) -> Members {
        let shielded = (self.shielded & self.family(seat).sites).iter();
        shielded.fold(self.exposed(seat), |rest, site| rest - self.holding(site).members)
    }

    /// The members who would be within reach if no site had a shield.
    #[inline(always)]
    fn exposed(&self, seat: Seat) -> Members {
        let family = self.family(seat);
        if self.rules.reach_anywhere() { family.on_sites | family.home } else { family.on_sites }
    }

    /// Those of `sites` on which the seat to move has a legal stake.
    #[inline(always)]
    fn within_means(&self, sites: Sites) -> Sites {
        let bit = |site: Site, empty: bool| u32::from(!empty) << site.index();
        Sites(if !self.stakes_are_plain() {
            sites.iter().map(|site| bit(site, self.stakes(site).is_empty())).sum()
        } else {
            sites.iter().map(|site| bit(site, self.plain_stakes(site).is_empty())).sum()
        })
    }
}

impl Targets {
    #[inline(always)]
    fn implied(usable: bool) -> Self {
        Self { kind: TargetKind::Implied, bits: usable.into() }
    }

    #[inline(always)]
    fn of_sites(sites: Sites) -> Self {
        Self { kind: TargetKind::Site, bits: sites.0.into() }
    }

    /// Whether the card has no use.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.bits == 0
    }

    /// How many targets there are.
    #[inline]
    pub fn len(self) -> usize {
        self.bits.count_ones() as usize
    }

    /// The targets that are sites.
    #[inline]
    pub fn sites(self) -> Sites {
        if self.kind == TargetKind::Site { Sites(self.bits as u32) } else { Sites::NONE }
    }

    /// The targets, in a fixed order.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Target> + Clone {
        std::iter::from_fn(move || {
            (!self.is_empty()).then(|| {
                let first = self.at(self.bits.trailing_zeros() as u8);
                self.bits &= self.bits - 1;
                first
            })
        })
    }

    /// A target drawn uniformly, if there is one.
    #[inline]
    pub fn sample(self, stream: &mut Stream) -> Option<Target> {
        self.draw(&mut stream.dice())
    }

    #[inline(always)]
    pub(super) fn draw(self, dice: &mut Dice) -> Option<Target> {
        let ranked = Ranked::new(self.bits);
        (!self.is_empty()).then(|| self.at(ranked.nth(dice.below(ranked.len()))))
    }

    #[inline(always)]
    fn at(self, bit: u8) -> Target {
        match self.kind {
            TargetKind::Site => Target::Site(Site::at(bit)),
            TargetKind::Member => Target::Member(Seat::at(bit / 8), Member::at(bit % 8)),
            TargetKind::Payer => Target::Payer(Seat::at(bit)),
            TargetKind::Implied => Target::Implied,
        }
    }
}
