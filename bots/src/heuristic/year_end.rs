//! Bail and rehiring: pay for a piece only if it will earn its price before the game ends.

use capone_engine::{Member, Members, Move, Position};

use super::policy::Policy;
use super::units::points;

impl Policy {
    /// The years still to be played. None follow if a family can reach the goal now, and then all
    /// cash is kept for the tie-break.
    fn years_left(&self, position: &Position<'_>) -> f32 {
        let rules = position.rules();
        let most = rules.players().seats().map(|seat| position.wealth(seat)).max();
        let most = points(most.unwrap_or_default());
        let finishes = |seat| {
            points(position.wealth(seat)) >= self.goal
                && position.family(seat).level() + rules.max_steps() >= rules.goal()
        };
        if rules.players().seats().any(finishes) || position.year() == rules.last_year() {
            return 0.0;
        }
        self.years_after(position, most).max(1.0)
    }

    fn freedom(&self, position: &Position<'_>, member: Member, years: f32) -> f32 {
        let block = position.family(position.to_move()).block(member).unwrap_or_default();
        let alone = Members::only(member);
        self.weights.bail * self.value(alone) * years.min(block.into())
            - points(position.bail(alone))
    }

    pub(super) fn bail(&self, position: &Position<'_>) -> Members {
        let mut best = (Members::NONE, 0.0);
        self.each_bail(position, |mv, score| {
            if let (Move::Bail(members), true) = (mv, score > best.1) {
                best = (members, score);
            }
        });
        best.0
    }

    pub(super) fn each_bail(&self, position: &Position<'_>, mut visit: impl FnMut(Move, f32)) {
        let (family, years) = (position.family(position.to_move()), self.years_left(position));
        for members in family.prisoners().subsets() {
            if position.bail(members) <= family.cash() {
                let gains = members.iter().map(|member| self.freedom(position, member, years));
                visit(Move::Bail(members), gains.fold(0.0, |sum, gain| sum + gain));
            }
        }
    }

    /// What rehiring the first few bodyguards gains each, and what the others do.
    fn rehiring(&self, position: &Position<'_>) -> (u8, f32, f32) {
        let (rules, family) = (position.rules(), position.family(position.to_move()));
        let years = self.weights.rehire * self.years_left(position);
        // A bodyguard who earns nothing still helps to outbid.
        let usual = points(rules.bodyguard_earnings()).max(points(rules.bodyguard_value()) / 2.0);
        // Legal businesses need a bodyguard or two at home.
        let level = position.wealth(position.to_move()).buys(rules.invest_price(), rules.goal());
        let legal = self.legal_cards * points(rules.legal_income(level)) / 2.0;
        let price = points(rules.rehire_price());
        let first = 2u8.saturating_sub(family.bodyguards_home());
        (first, (usual + legal) * years - price, usual * years - price)
    }

    /// In the last year, if bodyguards break a tie: how many it can rehire and still buy every level.
    fn rehires_for_tie_break(&self, position: &Position<'_>) -> Option<u8> {
        if !self.bodyguards_break_ties || self.years_left(position) > 0.0 {
            return None;
        }
        let levels = position.rules().invest_price() * position.investments().end().unsigned_abs();
        let spare = position.family(position.to_move()).cash() - levels;
        Some(spare.buys(position.rules().rehire_price(), position.rehire_limit()))
    }

    pub(super) fn rehire(&self, position: &Position<'_>) -> u8 {
        if let Some(count) = self.rehires_for_tie_break(position) {
            return count;
        }
        match self.rehiring(position) {
            (_, _, others) if others >= 0.0 => position.rehire_limit(),
            (first, gain, _) if gain >= 0.0 => first.min(position.rehire_limit()),
            _ => 0,
        }
    }

    pub(super) fn each_rehire(&self, position: &Position<'_>, mut visit: impl FnMut(Move, f32)) {
        if let Some(best) = self.rehires_for_tie_break(position) {
            let score = |count: u8| -self.guard_value * f32::from(count.abs_diff(best));
            return (0..=position.rehire_limit()).for_each(|it| visit(Move::Rehire(it), score(it)));
        }
        let (first, gain, others) = self.rehiring(position);
        for count in 0..=position.rehire_limit() {
            let few = count.min(first);
            visit(Move::Rehire(count), gain * f32::from(few) + others * f32::from(count - few));
        }
    }
}
