//! Scoring a turn. A score is what a move brings now, less what its card and pieces promised for
//! later, so the best move is the one that gains least from waiting.

use capone_engine::{Card, Move, Position, Seat, Target};
use fearless_simd::Simd;

use super::cards::{ACTIONS, Cards, ILLEGAL, LEGAL, OWN, bit, cards_in};
use super::harm::Judge;
use super::outlook::Outlook;
use super::policy::{Knowledge, Policy};
use super::scale::points;
use super::sketch::Sketch;
use super::stakes::Staking;
use crate::best::Best;

/// One seat's turn, with what all its moves share worked out.
pub(super) struct Turn<'a, S: Simd> {
    pub(super) simd: S,
    pub(super) policy: &'a Policy,
    pub(super) position: &'a Position<'a>,
    pub(super) cards: &'a Cards,
    pub(super) outlook: Outlook<'a>,
    pub(super) staking: Option<Staking<'a, S>>,
}

impl Policy {
    #[inline(always)]
    pub(super) fn best_turn(
        &self,
        simd: impl Simd,
        position: &Position<'_>,
        knows: &Knowledge<'_>,
    ) -> Move {
        let cards = Cards::of(simd, position, knows);
        let turn = Turn::new(simd, self, position, knows, &cards);
        let mut best = Best::new(Sketch::discard(Card::OFFER), knows.lots);
        turn.each_option(
            cards.held,
            #[inline(always)]
            |score, sketch| best.offer(score, sketch),
        );
        turn.complete(best.get())
    }
}

impl<'a, S: Simd> Turn<'a, S> {
    #[inline(always)]
    pub(super) fn new(
        simd: S,
        policy: &'a Policy,
        position: &'a Position<'a>,
        knows: &Knowledge<'a>,
        cards: &'a Cards,
    ) -> Self {
        let outlook = Outlook::new(policy, position, knows);
        let staking = Staking::new(simd, policy, position, cards, &outlook);
        Self { simd, policy, position, cards, outlook, staking }
    }

    /// Scores the uses of each card in the set `cards`, and its discard where that can be best.
    #[inline(always)]
    pub(super) fn each_option(&self, cards: u32, mut visit: impl FnMut(f32, Sketch)) {
        for card in cards_in(cards & ILLEGAL) {
            self.each_business_option(card, &mut visit);
        }
        let family = self.position.family(self.position.to_move());
        for card in cards_in(cards & LEGAL) {
            let usable = (family.level() > 0) & (family.bodyguards_home() > 0);
            let sketch = Sketch::legal(card, usable & !self.position.is_used(card));
            visit(self.policy.weights.legal_haste * self.policy.unit, sketch);
        }
        for card in cards_in(cards & ACTIONS) {
            self.each_action(card, &mut visit);
        }
        if cards & OWN != 0 {
            self.each_own_card(cards, &mut visit);
        }
    }

    #[inline(always)]
    pub(super) fn judge(&self) -> Judge<'a> {
        let Self { policy, position, cards, outlook, .. } = *self;
        Judge { policy, position, cards, outlook }
    }

    #[inline(always)]
    fn each_own_card(&self, cards: u32, visit: &mut impl FnMut(f32, Sketch)) {
        for own in self.policy.own_cards.iter().filter(|own| cards & bit(own.card) != 0) {
            self.judge()
                .own_options(own)
                .as_slice()
                .iter()
                .for_each(|&(score, sketch)| visit(score, sketch));
        }
    }

    /// The move that a sketch stands for.
    #[inline(always)]
    pub(super) fn complete(&self, sketch: Sketch) -> Move {
        sketch.complete(
            #[inline(always)]
            |site, party| {
                let staking = self.staking.as_ref().expect("only staking sketches a stake");
                staking.stake(self.position, site, party)
            },
        )
    }

    #[inline(always)]
    fn each_action(&self, card: Card, visit: &mut impl FnMut(f32, Sketch)) {
        let (position, weights) = (self.position, &self.policy.weights);
        let rules = position.rules();
        let lasting = 1.0 + weights.killing * self.outlook.lifetime;
        let hold = self.policy.unit
            * match card {
                Card::DISTRACTION => self.policy.usual_spite * weights.hold_distraction,
                Card::FBI => self.policy.usual_spite * weights.hold_fbi,
                Card::PROTECTION => self.policy.racket * weights.hold_protection,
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
        } else if card == Card::OFFER && rules.offer_clears_site() {
            for site in position.rival_sites().iter() {
                visit(self.judge().ruin(site, true), Sketch::action(card, Target::Site(site)));
            }
        } else {
            for rival in rules.players().rivals_of(position.to_move()) {
                self.seizure(card, rival, &mut visit);
            }
        }
    }

    /// Scores `card` against the member of `rival` whose loss hurts most.
    #[inline(always)]
    fn seizure(&self, card: Card, rival: Seat, visit: &mut impl FnMut(f32, Sketch)) {
        let (family, within_reach) =
            (self.position.family(rival), self.position.within_reach(rival));
        // A member at home loses this year's earnings only if he could still be staked.
        let working =
            if family.cards() == 0 { family.on_sites() & within_reach } else { within_reach };
        let pool = if working.is_empty() { within_reach } else { working };
        let Some((member, value)) = self.policy.heads[usize::from(pool.bits())] else { return };
        let fate = self.position.rules().action(card).and_then(|action| action.send);
        let later = fate.map_or(0.0, |fate| self.judge().later_harm(value, fate));
        let harm = later + if working.is_empty() { 0.0 } else { value };
        let sketch = Sketch::action(card, Target::Member(rival, member));
        visit(self.outlook.spite(rival) * harm, sketch);
    }

    #[inline(always)]
    fn each_protection(&self, visit: &mut impl FnMut(f32, Sketch)) {
        let (position, card) = (self.position, Card::PROTECTION);
        let rivals = position.rules().players().rivals_of(position.to_move());
        let gain =
            |payer| points(position.protection_due(payer)) * (1.0 + self.outlook.spite(payer));
        if position.rules().all_pay_protection() {
            visit(rivals.map(gain).sum(), Sketch::action(card, Target::Implied));
        } else {
            for payer in rivals {
                visit(gain(payer), Sketch::action(card, Target::Payer(payer)));
            }
        }
    }
}
