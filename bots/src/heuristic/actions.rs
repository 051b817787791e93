//! Scoring the printed action cards.

use capone_engine::{Card, Fate, Members, Seat, Target};
use fearless_simd::Simd;

use super::turn::Turn;
use super::units::points;
use crate::packed::PackedMove;

impl<S: Simd> Turn<'_, S> {
    /// Scores the discard of `card`, and its best use against each rival or site.
    #[inline(always)]
    pub(super) fn each_action(&self, card: Card, visit: &mut impl FnMut(f32, PackedMove)) {
        let (position, weights) = (self.position, &self.policy.weights);
        let rules = position.rules();
        let lasting = 1.0 + self.policy.usual_killing * self.outlook.lifetime;
        let hold = self.policy.unit
            * match card {
                Card::DISTRACTION => self.policy.usual_spite * weights.hold_distraction,
                Card::FBI => self.policy.usual_spite * weights.hold_fbi,
                Card::PROTECTION => self.policy.protection_scale * weights.hold_protection,
                Card::TAKEOVER => self.policy.usual_spite * weights.hold_takeover * lasting,
                _ => self.policy.usual_spite * weights.hold_offer * lasting,
            };
        // Any use that does some good is a little better than none.
        visit(-hold - 0.01, PackedMove::discard(card));
        let mut visit = |gain: f32, packed| visit(gain - hold, packed);
        if card == Card::TAKEOVER {
            self.each_takeover(&mut visit);
        } else if card == Card::PROTECTION {
            self.each_protection(&mut visit);
        } else if card == Card::OFFER && rules.offer_clears_site() {
            for site in position.rival_sites().iter() {
                visit(
                    self.judge().worth_of_clearing(site, true),
                    PackedMove::action(card, Target::Site(site)),
                );
            }
        } else {
            for rival in rules.players().rivals_of(position.to_move()) {
                self.seizure(card, rival, &mut visit);
            }
        }
    }

    /// Scores `card` against the member of `rival` whose loss hurts most.
    #[inline(always)]
    fn seizure(&self, card: Card, rival: Seat, visit: &mut impl FnMut(f32, PackedMove)) {
        let (family, within_reach) =
            (self.position.family(rival), self.position.within_reach(rival));
        // A member at home loses this year's earnings only if he could still be staked.
        let working =
            if family.cards() == 0 { family.on_sites() & within_reach } else { within_reach };
        let pool = if working.is_empty() { within_reach } else { working };
        let Some((member, value)) = self.policy.best_member[usize::from(pool.bits())] else {
            return;
        };
        let fate = self.position.rules().action(card).and_then(|action| action.send);
        let (judge, alone) = (self.judge(), Members::only(member));
        let later = fate.map_or(0.0, |fate| judge.later_harm(alone, fate));
        let mut harm = later + if working.is_empty() { 0.0 } else { value };
        if fate == Some(Fate::Harbour) {
            harm = judge.less_compensation(harm, rival, alone);
        }
        let packed = PackedMove::action(card, Target::Member(rival, member));
        visit(self.outlook.spite(rival) * harm, packed);
    }

    #[inline(always)]
    fn each_protection(&self, visit: &mut impl FnMut(f32, PackedMove)) {
        let (position, card) = (self.position, Card::PROTECTION);
        let rivals = position.rules().players().rivals_of(position.to_move());
        let gain =
            |payer| points(position.protection_due(payer)) * (1.0 + self.outlook.spite(payer));
        if position.rules().all_pay_protection() {
            visit(rivals.map(gain).sum(), PackedMove::action(card, Target::Implied));
        } else {
            for payer in rivals {
                visit(gain(payer), PackedMove::action(card, Target::Payer(payer)));
            }
        }
    }
}
