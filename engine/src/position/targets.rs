//! The middle stage of a turn: what a card can be aimed at.

use super::Position;
use crate::bits::Ranked;
use crate::stream::Dice;
use crate::{Card, CardKind, Member, Members, Seat, Site, Sites, Stream, Target};

/// Everything that one card can be aimed at. If there is nothing, it can only be discarded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Targets {
    kind: Aim,
    bits: u64,
}

/// What one bit of a [`Targets`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Aim {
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
        let implied = |usable: bool| Targets { kind: Aim::Implied, bits: usable.into() };
        let sites = |sites: Sites| Targets { kind: Aim::Site, bits: sites.0.into() };
        match card.kind() {
            CardKind::Illegal(business) => sites(self.within_means(self.rules.sites_of(business))),
            CardKind::Legal => implied(self.can_open(card)),
            CardKind::Takeover => sites(self.within_means(self.rival_sites())),
            CardKind::Offer if self.rules.offer_clears_site() => sites(self.rival_sites()),
            CardKind::Protection if self.rules.all_pay_protection() => implied(true),
            CardKind::Protection => self.rivals(Aim::Payer, |seat| 1 << seat.index()),
            CardKind::Distraction | CardKind::Fbi | CardKind::Offer => self
                .rivals(Aim::Member, |seat| {
                    u64::from(self.within_reach(seat).0) << (8 * seat.index())
                }),
        }
    }

    /// The sites that rivals of the seat to move hold.
    #[inline]
    pub fn rival_sites(&self) -> Sites {
        self.held - self.mover().sites
    }

    /// Whether the seat to move can use this card of a legal business.
    #[inline(always)]
    pub(super) fn can_open(&self, card: Card) -> bool {
        (self.mover().level > 0) & (self.mover().bodyguards_home > 0) & !self.is_used(card)
    }

    /// The members of a family whom a rival's action card can hit.
    #[inline]
    pub fn within_reach(&self, seat: Seat) -> Members {
        let family = self.family(seat);
        if self.rules.reach_anywhere() { family.on_sites | family.home } else { family.on_sites }
    }

    #[inline(always)]
    fn within_means(&self, sites: Sites) -> Sites {
        let bit = |site: Site, empty: bool| u32::from(!empty) << site.index();
        Sites(if self.last_card_limit_applies() {
            sites.iter().map(|site| bit(site, self.stakes(site).is_empty())).sum()
        } else {
            sites.iter().map(|site| bit(site, self.unlimited_stakes(site).is_empty())).sum()
        })
    }

    #[inline]
    fn rivals(&self, kind: Aim, bits: impl Fn(Seat) -> u64) -> Targets {
        let all: u64 = self.rules.players().seats().map(&bits).sum();
        Targets { kind, bits: all - bits(self.to_move) }
    }
}

impl Targets {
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
        if self.kind == Aim::Site { Sites(self.bits as u32) } else { Sites::NONE }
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
            Aim::Site => Target::Site(Site::at(bit)),
            Aim::Member => Target::Member(Seat::at(bit / 8), Member::at(bit % 8)),
            Aim::Payer => Target::Payer(Seat::at(bit)),
            Aim::Implied => Target::Implied,
        }
    }
}
