//! Scoring a turn. A score is what a move brings now, less what its card and pieces promised for
//! later, so the best move is the one that gains least from waiting.

use capone_engine::{Business, Card, CardCounts, Hand, Member, Move, Position, Seat, Site, Target};

use super::outlook::Outlook;
use super::policy::{Knowledge, Policy, cards_in, points};
use super::stakes::Staking;
use crate::best::Best;

const fn bit(card: Card) -> u32 {
    1 << card.index()
}

/// Sets of cards, one bit for each.
pub(crate) const ILLEGAL: u32 = (1 << Business::ALL.len()) - 1;
const LEGAL: u32 = bit(Card::DISTRACTION) - 1 - ILLEGAL;
const SEIZING: u32 = bit(Card::DISTRACTION) | bit(Card::FBI);

/// All that the scores need to know of a hand.
pub(crate) struct Cards {
    /// One bit for each card in the hand.
    pub(crate) held: u32,
    /// How many are for illegal businesses.
    pub(crate) illegal: u8,
    /// How many are for legal businesses.
    pub(crate) legal: u8,
    pub(crate) unseen: CardCounts,
}

impl Cards {
    #[inline(always)]
    pub(super) fn of(position: &Position<'_>, knows: &Knowledge<'_>) -> Self {
        let mut cards = Self::none(position);
        for card in knows.hand.iter() {
            cards.held |= bit(card);
            cards.illegal += u8::from(bit(card) & ILLEGAL != 0);
            cards.legal += u8::from(bit(card) & LEGAL != 0);
            cards.unseen[card] -= 1;
        }
        for card in knows.laid_aside.into_iter().flat_map(Hand::iter) {
            cards.unseen[card] -= 1;
        }
        cards
    }

    /// Those of an empty hand.
    #[inline(always)]
    pub(crate) fn none(position: &Position<'_>) -> Self {
        let unseen = position.rules().deck().without(position.shown());
        Self { held: 0, illegal: 0, legal: 0, unseen }
    }
}

/// A move short of its stake, which only the chosen one needs worked out. It is one word, so that
/// picking the best takes no branch.
#[derive(Clone, Copy)]
pub(crate) struct Sketch(u32);

impl Sketch {
    const DISCARD: u32 = 0;
    const LEGAL: u32 = 1;
    const STAKE: u32 = 2;
    const CLEAR: u32 = 3;
    const SEIZE: u32 = 4;
    const COLLECT: u32 = 5;
    const COLLECT_ALL: u32 = 6;

    #[inline(always)]
    fn new(kind: u32, card: Card, place: usize, member: usize) -> Self {
        Self(kind | (card.index() << 8 | place << 16 | member << 24) as u32)
    }

    #[inline(always)]
    pub(super) fn discard(card: Card) -> Self {
        Self::new(Self::DISCARD, card, 0, 0)
    }

    #[inline(always)]
    pub(super) fn stake(card: Card, site: Site) -> Self {
        Self::new(Self::STAKE, card, site.index(), 0)
    }

    pub(super) fn is_discard(self) -> bool {
        self.0 & 0xff == Self::DISCARD
    }

    #[inline(always)]
    pub(crate) fn card(self) -> Card {
        Card::ALL[usize::from(self.0.to_le_bytes()[1])]
    }
}

/// One seat's turn, with what all its moves share worked out.
pub(crate) struct Turn<'a> {
    pub(super) policy: &'a Policy,
    pub(super) position: &'a Position<'a>,
    pub(super) cards: &'a Cards,
    pub(super) outlook: Outlook<'a>,
    pub(super) staking: Staking<'a>,
    /// What a `hold_` weight of 1 is worth.
    holding: f32,
}

impl Policy {
    #[inline(never)]
    pub(super) fn best_turn(
        &self,
        position: &Position<'_>,
        knows: &Knowledge<'_>,
        lots: u64,
    ) -> Move {
        let cards = Cards::of(position, knows);
        let turn = Turn::new(self, position, knows, &cards);
        let mut best = Best::new(Sketch(0), lots);
        turn.each_option(
            cards.held,
            #[inline(always)]
            |score, sketch| best.offer(score, sketch),
        );
        turn.complete(best.get())
    }
}

impl<'a> Turn<'a> {
    #[inline(always)]
    pub(crate) fn new(
        policy: &'a Policy,
        position: &'a Position<'a>,
        knows: &Knowledge<'a>,
        cards: &'a Cards,
    ) -> Self {
        let outlook = Outlook::new(policy, position, knows.memory);
        let staking = Staking::new(policy, position, cards, &outlook);
        let later_turns = position.family(position.to_move()).cards() - 1;
        let holding = policy.holding[usize::from(later_turns % 8)];
        Self { policy, position, cards, outlook, staking, holding }
    }

    /// Scores the uses of each card in the set `cards`, and its discard where that can be best.
    #[inline(always)]
    pub(crate) fn each_option(&self, cards: u32, mut visit: impl FnMut(f32, Sketch)) {
        for card in cards_in(cards & ILLEGAL) {
            self.each_business_option(card, &mut visit);
        }
        for card in cards_in(cards & LEGAL) {
            let kind = u32::from(!self.position.targets(card).is_empty()) * Sketch::LEGAL;
            visit(self.policy.weights.legal_haste * self.holding, Sketch::new(kind, card, 0, 0));
        }
        for card in cards_in(cards & !(ILLEGAL | LEGAL)) {
            self.each_action(card, &mut visit);
        }
    }

    /// The move that a sketch stands for.
    #[inline(always)]
    pub(crate) fn complete(&self, sketch: Sketch) -> Move {
        let [kind, _, place, member] = sketch.0.to_le_bytes().map(usize::from);
        let card = sketch.card();
        let target = match kind as u32 {
            Sketch::STAKE => {
                let site = Site::ALL[place];
                return Move::Stake { card, site, stake: self.best_stake(card, site) };
            }
            Sketch::DISCARD => return Move::Discard(card),
            Sketch::LEGAL => return Move::Legal(card),
            Sketch::CLEAR => Target::Site(Site::ALL[place]),
            Sketch::SEIZE => Target::Member(Seat::ALL[place], Member::ALL[member]),
            Sketch::COLLECT => Target::Payer(Seat::ALL[place]),
            _ => Target::Implied,
        };
        Move::Action { card, target }
    }

    #[inline(always)]
    fn each_action(&self, card: Card, visit: &mut impl FnMut(f32, Sketch)) {
        let (position, weights) = (self.position, &self.policy.weights);
        let rules = position.rules();
        let lasting = 1.0 + weights.killing * self.outlook.future;
        let hold = self.holding
            * match card {
                Card::DISTRACTION => self.policy.usual_spite * weights.hold_distraction,
                Card::FBI => self.policy.usual_spite * weights.hold_fbi,
                Card::PROTECTION => weights.hold_protection,
                Card::TAKEOVER => self.policy.usual_spite * weights.hold_takeover * lasting,
                _ => self.policy.usual_spite * weights.hold_offer * lasting,
            };
        // Any use that does some good is a little better than none.
        visit(-hold - 0.01, Sketch::discard(card));
        let mut visit = |gain: f32, sketch| visit(gain - hold, sketch);
        if card == Card::TAKEOVER {
            self.each_takeover(&mut visit);
        } else if card == Card::PROTECTION {
            self.each_protection(&mut visit);
        } else if bit(card) & SEIZING == 0 && rules.offer_clears_site() {
            for site in position.rival_sites().iter() {
                visit(self.ruin(site, true), Sketch::new(Sketch::CLEAR, card, site.index(), 0));
            }
        } else {
            for rival in rules.players().rivals_of(position.to_move()) {
                self.seizure(card, rival, &mut visit);
            }
        }
    }

    /// What it is worth to drive a rival off `site`.
    #[inline(always)]
    pub(super) fn ruin(&self, site: Site, deadly: bool) -> f32 {
        let holding = self.position.holding(site);
        let Some(owner) = holding.owner() else { return 0.0 };
        let income =
            points(self.position.rules().earnings(holding.members(), holding.bodyguards()));
        let harm = if deadly {
            let years = self.policy.weights.killing * self.outlook.future;
            income + years * self.policy.value(holding.members())
        } else {
            // Pieces that are sent home earn after all, if their family has a turn to stake them.
            income / f32::from(1 + self.position.family(owner).cards())
        };
        self.outlook.spite(owner) * harm
    }

    /// Scores `card` against the member of `rival` whose loss hurts most.
    #[inline(always)]
    fn seizure(&self, card: Card, rival: Seat, visit: &mut impl FnMut(f32, Sketch)) {
        let (policy, rules) = (self.policy, self.position.rules());
        let family = self.position.family(rival);
        // A member at home loses this year's earnings only if he could still be staked.
        let working = match family.cards() {
            0 => family.on_sites(),
            _ => self.position.within_reach(rival),
        };
        let pool = if working.is_empty() { self.position.within_reach(rival) } else { working };
        let Some((member, value)) = policy.heads[usize::from(pool.bits())] else { return };
        let later = match card {
            Card::DISTRACTION => 0.0,
            Card::FBI => {
                let blocks = rules.sentence() - 1;
                let bail = points(rules.bail_per_block() * blocks);
                bail.min(value * f32::from(blocks)).min(value * self.outlook.future)
            }
            _ => value * policy.weights.killing * self.outlook.future,
        };
        let harm = later + if working.is_empty() { 0.0 } else { value };
        let sketch = Sketch::new(Sketch::SEIZE, card, rival.index(), member.index());
        visit(self.outlook.spite(rival) * harm, sketch);
    }

    #[inline(always)]
    fn each_protection(&self, visit: &mut impl FnMut(f32, Sketch)) {
        let (position, card) = (self.position, Card::PROTECTION);
        let rivals = position.rules().players().rivals_of(position.to_move());
        let gain =
            |payer| points(position.protection_due(payer)) * (1.0 + self.outlook.spite(payer));
        if position.rules().all_pay_protection() {
            visit(rivals.map(gain).sum(), Sketch::new(Sketch::COLLECT_ALL, card, 0, 0));
        } else {
            for payer in rivals {
                visit(gain(payer), Sketch::new(Sketch::COLLECT, card, payer.index(), 0));
            }
        }
    }
}
