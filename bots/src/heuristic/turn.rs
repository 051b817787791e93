//! What all moves of one turn share, worked out once.

use capone_engine::{Card, Move, Position};
use fearless_simd::Simd;

use super::cards::Cards;
use super::families::Families;
use super::harm::Judge;
use super::house::HouseTerms;
use super::knowledge::Knowledge;
use super::outlook::Outlook;
use super::policy::Policy;
use super::staking::{Staking, sufficient};
use crate::card_sets::bit;
use crate::packed::PackedMove;

/// One seat's turn, with what all its moves share worked out.
pub(super) struct Turn<'a, S: Simd> {
    pub(super) simd: S,
    pub(super) policy: &'a Policy,
    pub(super) position: &'a Position<'a>,
    pub(super) cards: &'a Cards,
    pub(super) outlook: Outlook<'a>,
    pub(super) staking: Option<Staking<'a, S>>,
    /// `None` without house rules. A caller that knows so has all their code compiled away.
    pub(super) house: Option<&'a HouseTerms>,
}

impl<'a, S: Simd> Turn<'a, S> {
    #[inline(always)]
    pub(super) fn new(
        simd: S,
        policy: &'a Policy,
        position: &'a Position<'a>,
        knows: &Knowledge<'a>,
        figures: (&'a Cards, &'a mut Families),
        house: Option<&'a HouseTerms>,
    ) -> Self {
        let mut turn = Self::without_risks(simd, policy, position, knows, figures, house);
        turn.weigh_risks();
        turn
    }

    /// A turn whose stakes cannot be scored until [`Self::weigh_risks`].
    #[inline(always)]
    pub(super) fn without_risks(
        simd: S,
        policy: &'a Policy,
        position: &'a Position<'a>,
        knows: &Knowledge<'a>,
        (cards, families): (&'a Cards, &'a mut Families),
        house: Option<&'a HouseTerms>,
    ) -> Self {
        let totals = families.read(policy, position);
        let outlook = Outlook::new(policy, position, knows, (families, totals));
        let staking =
            Staking::new(simd, policy, position, cards, &outlook, totals.own_turns, house);
        Self { simd, policy, position, cards, outlook, staking, house }
    }

    #[inline(always)]
    pub(super) fn weigh_risks(&mut self) {
        if let Some(staking) = &mut self.staking {
            staking.weigh_risks(self.policy, self.position, self.cards, &self.outlook, self.house);
        }
    }

    /// Whether a discard or a legal business would beat every stake even if it ran no risk. That holds
    /// in most early turns, and spares weighing the risks.
    #[inline(always)]
    pub(super) fn is_too_early_to_stake(&self) -> bool {
        let (position, cards, bounds) = (self.position, self.cards, &self.policy.bounds);
        let (Some(staking), None) = (&self.staking, self.house) else { return false };
        let meets_only_empty_sites = (bounds.sites_of(cards.held) & position.held_sites())
            .is_empty()
            & (cards.held & bit(Card::TAKEOVER) == 0)
            & !position.last_card_limit_applies();
        meets_only_empty_sites & !staking.could_score(bounds.to_beat(staking.waste, cards.legal))
    }

    #[inline(always)]
    pub(super) fn judge(&self) -> Judge<'a> {
        let Self { policy, position, cards, outlook, house, .. } = *self;
        Judge { policy, position, cards, outlook, house }
    }

    /// The move that a packed one stands for.
    #[inline(always)]
    pub(super) fn complete(&self, packed: PackedMove) -> Move {
        packed.complete(
            #[inline(always)]
            |site| {
                let staking = self.staking.as_ref().expect("no stake is scored without it");
                sufficient(self.position, site, staking.escorted(packed.party()))
            },
        )
    }
}
