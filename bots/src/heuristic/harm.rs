//! What a hit on a site or a member costs its victim.

use capone_engine::{Fate, Members, Position, Seat, Site};

use super::cards::Cards;
use super::house::HouseTerms;
use super::outlook::Outlook;
use super::policy::Policy;
use super::units::{USUAL_YIELD, points};

/// All that the seat to move judges the effects of its cards by.
#[derive(Clone, Copy)]
pub(super) struct Judge<'a> {
    pub(super) policy: &'a Policy,
    pub(super) position: &'a Position<'a>,
    pub(super) cards: &'a Cards,
    pub(super) outlook: Outlook<'a>,
    pub(super) house: Option<&'a HouseTerms>,
}

impl Judge<'_> {
    /// What it is worth to drive a rival off `site`.
    #[inline(always)]
    pub(super) fn worth_of_clearing(&self, site: Site, deadly: bool) -> f32 {
        let holding = self.position.holding(site);
        let Some(owner) = holding.owner() else { return 0.0 };
        let income = self.site_income(site);
        let harm = if deadly {
            let years = self.policy.weights.killing * self.outlook.lifetime;
            self.less_compensation(
                income + years * self.policy.mortal_value(holding.members()),
                owner,
                holding.members(),
            )
        } else {
            // Pieces that are sent home earn after all, if their family has a turn to stake them.
            income / f32::from(1 + self.position.family(owner).cards())
        };
        self.outlook.spite(owner) * harm
    }

    /// What the pieces on `site` earn if they stay.
    #[inline(always)]
    pub(super) fn site_income(&self, site: Site) -> f32 {
        let holding = self.position.holding(site);
        points(self.position.rules().earnings(holding.members(), holding.bodyguards()))
    }

    /// What a family loses after this year if these members are sent somewhere.
    #[inline(always)]
    pub(super) fn later_harm(&self, members: Members, fate: Fate) -> f32 {
        let policy = self.policy;
        match fate {
            Fate::Home | Fate::Away => 0.0,
            Fate::Jail => {
                self.cost_of_jail(policy.value(members), self.position.rules().sentence())
            }
            Fate::Harbour => {
                policy.mortal_value(members) * policy.weights.killing * self.outlook.lifetime
            }
        }
    }

    /// The `harm` of killing these members, less the share of all that they would have earned
    /// which the house rules pay their family for them.
    #[inline(always)]
    pub(super) fn less_compensation(&self, harm: f32, victim: Seat, members: Members) -> f32 {
        match self.house {
            Some(house) if !members.is_empty() => {
                let value = self.policy.value(members);
                let at_stake =
                    value + self.policy.mortal_value(members) * USUAL_YIELD * self.outlook.lifetime;
                harm * (1.0 - house.losses[victim.index()].at(value) / at_stake)
            }
            _ => harm,
        }
    }

    /// What a prisoner who is now in `block` costs after this year: his bail, or his lost earnings.
    #[inline(always)]
    pub(super) fn cost_of_jail(&self, value: f32, block: u8) -> f32 {
        let blocks = block - 1;
        let bail = points(self.position.rules().bail_per_block() * blocks);
        bail.min(value * f32::from(blocks)).min(value * self.outlook.future)
    }
}
