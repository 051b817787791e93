//! What the search asks of the heuristic beyond its choice: how it would judge cards that a rival
//! may hold, and which other stakes come close to its own.

use capone_engine::{Card, Feuds, Hand, Move, Position};

use super::cards::Cards;
use super::families::Families;
use super::knowledge::Knowledge;
use super::policy::Policy;
use super::staking::{FORBIDDEN, is_allowed};
use super::turn::Turn;
use crate::vectors::vectorised;

/// The heuristic's view of every card in one turn.
pub(crate) struct Opinion {
    /// By card, the score of its best move.
    pub(crate) best: [f32; 32],
    /// By card, the score of its discard.
    pub(crate) discard: [f32; 32],
    /// The best move of the card that was asked about.
    pub(crate) use_of_shown: Option<Move>,
}

impl Policy {
    /// Judges every card for a hand that has so many cards of illegal businesses.
    pub(crate) fn opinion(
        &self,
        position: &Position<'_>,
        feuds: &Feuds,
        illegal: u8,
        shown: Option<Card>,
    ) -> Opinion {
        let cards = Cards::any(position, illegal);
        let (mut best, mut discard, mut of_shown) = ([FORBIDDEN; 32], [FORBIDDEN; 32], None);
        let knows = Knowledge::of(Hand::EMPTY, feuds, 0);
        let house = self.house_terms(position);
        let use_of_shown = vectorised!(self.level, simd => {
            let families = &mut Families::unread(position);
            let turn = Turn::new(simd, self, position, &knows, (&cards, families), house.as_ref());
            turn.each_option(cards.held, |score, packed| {
                let card = packed.card();
                if packed.is_discard() {
                    discard[card.index()] = score;
                }
                if score > best[card.index()] {
                    best[card.index()] = score;
                    of_shown = if shown == Some(card) { Some(packed) } else { of_shown };
                }
            });
            of_shown.map(|packed| turn.complete(packed))
        });
        Opinion { best, discard, use_of_shown }
    }

    /// Scores other stakes on the sites that [`Self::each_scored`] weighs: every party, with the
    /// fewest bodyguards, its escort, and all of them.
    pub(crate) fn each_variation(
        &self,
        position: &Position<'_>,
        knows: &Knowledge<'_>,
        mut visit: impl FnMut(Move, f32),
    ) {
        if position.last_card_limit_applies() {
            return;
        }
        vectorised!(self.level, simd => {
            let (cards, house) = (Cards::of(simd, position, knows), self.house_terms(position));
            let families = &mut Families::unread(position);
            let turn = Turn::new(simd, self, position, knows, (&cards, families), house.as_ref());
            turn.each_option(cards.held, #[inline(always)] |score, packed| {
                if is_allowed(score)
                    && let Move::Stake { card, site, .. } = turn.complete(packed)
                {
                    turn.each_stake(card, site, |stake, shortfall| {
                        visit(Move::Stake { card, site, stake }, score - shortfall);
                    });
                }
            });
        });
    }
}
