//! Scoring a card of one's own at each of its targets: the sum of its effects, less its cost.

use capone_engine::{Action, Aim, Card, Fate, Member, Members, Site, Target};

use super::harm::Judge;
use super::own_cards::OwnCardWorth;
use super::units::{USUAL_YIELD, points};
use crate::packed::PackedMove;

/// The chance that a rival who can hit a site picks this one, and has the pieces that it takes.
const CHANCE_OF_ATTACK: f32 = 0.3;

/// While the family has no site, a card for one counts this many times its worth. That is enough to
/// stake early for a rich card, and lets a poor one be the card to wait with.
const WORTH_BEFORE_A_STAKE: f32 = 1.5;

/// The discard, and every member of five rivals.
const MOST_OPTIONS: usize = 41;

/// The scored moves of one card.
pub(super) struct ScoredMoves {
    scored: [(f32, PackedMove); MOST_OPTIONS],
    len: usize,
}

impl ScoredMoves {
    pub(super) fn as_slice(&self) -> &[(f32, PackedMove)] {
        &self.scored[..self.len]
    }
}

impl Judge<'_> {
    /// Scores the discard of a card of one's own, and its use at each target.
    // Kept out of line, so that it costs a game without such cards nothing.
    #[inline(never)]
    pub(super) fn own_options(self, own: &OwnCardWorth) -> ScoredMoves {
        let OwnCardWorth { card, hold, .. } = *own;
        let action = self.position.rules().action(card).expect("it is an action card");
        let affordable = action.cost <= self.position.family(self.position.to_move()).cash();
        let targets = self.position.targets(card);
        let hold = match affordable {
            // A card that the family cannot pay for promises little, and is the one to wait with.
            false => 0.0,
            true if action.aim == Aim::OwnSite && targets.is_empty() => WORTH_BEFORE_A_STAKE * hold,
            true => hold,
        };
        let mut options =
            ScoredMoves { scored: [(-hold - 0.01, PackedMove::discard(card)); _], len: 1 };
        for target in targets.iter() {
            options.scored[options.len] =
                (self.worth_of(action, target) - hold, PackedMove::action(card, target));
            options.len += 1;
        }
        options
    }

    fn worth_of(&self, action: &Action, target: Target) -> f32 {
        let position = self.position;
        let (mut taken, mut spite) = (0.0, 0.0);
        for victim in position.victims(action, target).iter() {
            let due = points(position.due(action, victim));
            let levels = action.demote.min(position.family(victim).level());
            let harm = due
                + points(position.rules().invest_price() * levels)
                + action.send.map_or(0.0, |fate| self.harm_of_sending(target, fate));
            taken += due;
            spite += self.outlook.spite(victim) * harm;
        }
        let to_itself = match (action.aim, target) {
            (Aim::OwnSite, Target::Site(site)) if action.shield => self.worth_of_shield(site),
            (Aim::OwnSite, Target::Site(site)) if action.send.is_some() => -self.site_income(site),
            (Aim::OwnPrisoner | Aim::OwnDead, Target::Member(_, member)) => {
                self.worth_of_return(member)
            }
            _ => 0.0,
        };
        let gain = points(action.gain) - points(action.cost) + taken + to_itself;
        // Spite is tuned for choosing a victim, and overrates harm that must be paid for: all the
        // other rivals gain from that too.
        let rivals = position.rules().players().get() as f32 - 1.0;
        let overrating = (self.policy.usual_spite * rivals).max(1.0);
        spite + if gain < 0.0 { gain * overrating } else { gain }
    }

    /// What a rival loses, this year and later, if the pieces at `target` are sent somewhere.
    fn harm_of_sending(&self, target: Target, fate: Fate) -> f32 {
        let position = self.position;
        let (victim, members, income) = match target {
            Target::Site(site) => {
                let holding = position.holding(site);
                let Some(owner) = holding.owner() else { return 0.0 };
                (owner, holding.members(), self.site_income(site))
            }
            Target::Member(victim, member) => {
                let (family, alone) = (position.family(victim), Members::only(member));
                // A member at home loses this year's earnings only if he could still be staked.
                let earns =
                    family.on_sites().contains(member) || fate != Fate::Home && family.cards() > 0;
                (victim, alone, if earns { self.policy.value(alone) } else { 0.0 })
            }
            _ => return 0.0,
        };
        let later: f32 = members.iter().map(|one| self.later_harm(Members::only(one), fate)).sum();
        match fate {
            Fate::Home => income / f32::from(1 + position.family(victim).cards()),
            Fate::Harbour => self.less_compensation(income + later, victim, members),
            Fate::Away | Fate::Jail => income + later,
        }
    }

    /// What the mover expects to lose on `site` without a shield.
    fn worth_of_shield(&self, site: Site) -> f32 {
        let (position, cards) = (self.position, self.cards);
        if position.shielded_sites().contains(site) {
            return 0.0;
        }
        let own = self.policy.own_cards.iter();
        let threats = [Card::illegal(site.business()), Card::TAKEOVER, Card::OFFER, Card::FBI]
            .map(|card| cards.unseen(card))
            .into_iter()
            .chain(
                own.map(|it| cards.unseen(it.card) * it.site_threat.max(it.member_threat / 2.0)),
            );
        let rival_turns = position.turns_left() - position.family(position.to_move()).cards();
        let in_hands = f32::from(rival_turns)
            * self.policy.per_unseen[usize::from(position.turns_left() % 64)];
        let attacks = CHANCE_OF_ATTACK * in_hands * threats.sum::<f32>();
        let members = position.holding(site).members();
        attacks / (1.0 + attacks)
            * (self.site_income(site) + self.later_harm(members, Fate::Harbour))
    }

    /// What the mover gains if one of its prisoners or of its dead comes home now.
    fn worth_of_return(&self, member: Member) -> f32 {
        let family = self.position.family(self.position.to_move());
        let value = self.policy.value(Members::only(member));
        let this_year = if self.cards.illegal > 0 { USUAL_YIELD * value } else { 0.0 };
        this_year
            + match family.block(member) {
                Some(block) => self.cost_of_jail(value, block),
                None => {
                    USUAL_YIELD
                        * self.policy.mortal_value(Members::only(member))
                        * self.outlook.lifetime
                }
            }
    }
}
