//! Drawing a random turn stage by stage (card, target, stake), without listing the moves.

use std::ops::Deref;

use super::{Position, Stakes};
use crate::stream::Dice;
use crate::{Business, Card, CardKind, Hand, Move, Rules, Site, Stream, Target};

/// The card of a sampled turn. It depends only on the seat's hand and stream, so it can be drawn a
/// turn ahead, which overlaps that work with the present turn's mispredicted branches.
#[derive(Clone, Copy, Debug)]
pub struct NextCard {
    /// Its index plus one, and 0 for an empty hand.
    code: u8,
    /// Which site of its business to try first, if it has one.
    first: u8,
    /// The random bits that are left for the target and the stake.
    dice: Dice,
}

impl NextCard {
    /// The card of `hand` that the next draw of `stream` chooses.
    #[inline(always)]
    pub fn of(rules: &Rules, hand: Hand, stream: &Stream) -> Self {
        let mut dice = stream.peek();
        let code = hand.code_at(dice.below(hand.len()));
        Self { code, first: dice.below(rules.sites_per_business().into()) as u8, dice }
    }

    /// The hand must not have been empty.
    #[inline(always)]
    pub(crate) fn card(self) -> Card {
        Card::at(self.code - 1)
    }
}

impl<'r> Position<'r> {
    /// A card of `hand`, one of its targets and one of the stakes there, each drawn uniformly.
    /// The card is discarded only if it has no use.
    ///
    /// # Panics
    /// If the hand is empty.
    #[inline(always)]
    pub fn sample_turn(&self, hand: Hand, stream: &mut Stream) -> Move {
        assert!(!hand.is_empty(), "a turn needs a card");
        sample(
            self,
            NextCard::of(self.rules, hand, stream),
            stream,
            #[inline(always)]
            |_, mv| mv,
        )
    }

    /// Makes the move that [`Self::sample_turn`] would draw, under rules that have no house rule. The
    /// caller updates the hand.
    #[inline(always)]
    pub(crate) fn play_sampled_turn(&mut self, next: NextCard, stream: &mut Stream) {
        debug_assert!(!self.rules.has_house_rules());
        sample(
            &mut *self,
            next,
            stream,
            #[inline(always)]
            |position, mv| position.play_card(mv, &mut ()),
        );
        self.end_turn(&mut ());
    }

    /// Another site of `business` that allows a stake, after `first` allowed none. It steps round the
    /// sites in a random direction, which is uniform because a business has at most three.
    #[inline(always)]
    fn other_open_site(
        &self,
        business: Business,
        first: u8,
        dice: &mut Dice,
    ) -> Option<(Site, Stakes<'r>)> {
        let upwards = dice.below(2) == 0;
        match self.rules.sites_per_business() {
            1 => None,
            2 => self.if_open(Site::of(business, 1 - first)),
            _ => {
                let step = if upwards { 1 } else { 2 };
                let site = |steps: u8| Site::of(business, (first + steps * step) % 3);
                match self.if_open(site(1)) {
                    None => self.if_open(site(2)),
                    open => open,
                }
            }
        }
    }

    #[inline(always)]
    fn if_open(&self, site: Site) -> Option<(Site, Stakes<'r>)> {
        let stakes = self.plain_stakes(site);
        (!stakes.is_empty()).then_some((site, stakes))
    }
}

/// Draws a use of `next`, and hands the position and the move to `then`. That is inlined once for each
/// kind of move, so a caller that makes the move need not branch on its kind again.
#[inline(always)]
fn sample<'r, P: Deref<Target = Position<'r>>, T>(
    position: P,
    next: NextCard,
    stream: &mut Stream,
    then: impl Fn(P, Move) -> T,
) -> T {
    let (card, NextCard { first, mut dice, .. }) = (next.card(), next);
    stream.bits();
    let stakes = match card.kind() {
        CardKind::Illegal(business) if position.stakes_are_plain() => {
            let site = Site::of(business, first);
            match position.plain_stakes(site) {
                stakes if stakes.is_empty() => position.other_open_site(business, first, &mut dice),
                stakes => Some((site, stakes)),
            }
        }
        CardKind::Legal if position.can_open(card) => return then(position, Move::Legal(card)),
        CardKind::Legal => None,
        kind => match (kind, position.targets(card).draw(&mut dice)) {
            (_, None) => None,
            (CardKind::Illegal(_) | CardKind::Takeover, Some(Target::Site(site))) => {
                Some((site, position.stakes(site)))
            }
            (_, Some(target)) => return then(position, Move::Action { card, target }),
        },
    };
    match stakes {
        Some((site, stakes)) => {
            then(position, Move::Stake { card, site, stake: stakes.draw(dice, stream) })
        }
        None => then(position, Move::Discard(card)),
    }
}
