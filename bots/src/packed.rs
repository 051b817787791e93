//! A turn's move in one word, so that picking the best of several takes no branch.

use capone_engine::{Card, Member, Move, Seat, Site, Stake, Target};

/// A move packed into a word. A stake's bodyguards are left out, since they are worked out only for
/// the move that is chosen.
// From the low byte up: the kind, the card, a site or a seat, and a party or a member.
#[derive(Clone, Copy)]
pub(crate) struct PackedMove(u32);

const DISCARD: u8 = 0;
const LEGAL: u8 = 1;
const STAKE: u8 = 2;
const CLEAR: u8 = 3;
const SEIZE: u8 = 4;
const COLLECT: u8 = 5;
const COLLECT_ALL: u8 = 6;

impl PackedMove {
    #[inline(always)]
    fn new(kind: u8, card: Card, place: usize, who: usize) -> Self {
        Self(u32::from(kind) | (card.index() << 8 | place << 16 | who << 24) as u32)
    }

    #[inline(always)]
    pub(crate) fn discard(card: Card) -> Self {
        Self::new(DISCARD, card, 0, 0)
    }

    /// The use of a legal business's card if it is `usable`, or else its discard.
    #[inline(always)]
    pub(crate) fn legal(card: Card, usable: bool) -> Self {
        Self::new(if usable { LEGAL } else { DISCARD }, card, 0, 0)
    }

    #[inline(always)]
    pub(crate) fn stake(card: Card, site: Site, party: usize) -> Self {
        Self::new(STAKE, card, site.index(), party)
    }

    #[inline(always)]
    pub(crate) fn action(card: Card, target: Target) -> Self {
        match target {
            Target::Site(site) => Self::new(CLEAR, card, site.index(), 0),
            Target::Member(seat, member) => Self::new(SEIZE, card, seat.index(), member.index()),
            Target::Payer(seat) => Self::new(COLLECT, card, seat.index(), 0),
            _ => Self::new(COLLECT_ALL, card, 0, 0),
        }
    }

    pub(crate) fn is_discard(self) -> bool {
        self.0.to_le_bytes()[0] == DISCARD
    }

    #[inline(always)]
    pub(crate) fn card(self) -> Card {
        Card::from_index(usize::from(self.0.to_le_bytes()[1] % 32)).expect("there are 32 cards")
    }

    /// The party of a stake.
    #[inline(always)]
    pub(crate) fn party(self) -> usize {
        self.0.to_le_bytes()[3].into()
    }

    /// The move, given the stake that it would make on a site.
    #[inline(always)]
    pub(crate) fn complete(self, stake: impl FnOnce(Site) -> Stake) -> Move {
        let [kind, _, place, who] = self.0.to_le_bytes();
        let (card, place, who) = (self.card(), usize::from(place), usize::from(who));
        let target = match kind {
            STAKE => {
                let site = Site::ALL[place];
                return Move::Stake { card, site, stake: stake(site) };
            }
            DISCARD => return Move::Discard(card),
            LEGAL => return Move::Legal(card),
            CLEAR => Target::Site(Site::ALL[place]),
            SEIZE => Target::Member(Seat::ALL[place], Member::ALL[who]),
            COLLECT => Target::Payer(Seat::ALL[place]),
            _ => Target::Implied,
        };
        Move::Action { card, target }
    }
}
