//! Bail and rehiring: pay for a piece only if it will earn its price before the game ends.

use capone_engine::{Member, Members, Move, Position};

use super::policy::{Policy, points};

impl Policy {
    /// The years still to be played. None follow if a family can reach the goal now, and then all
    /// cash is kept for the tie-break.
    fn years_left(&self, position: &Position<'_>) -> f32 {
        let rules = position.rules();
        let most = rules.players().seats().map(|seat| position.wealth(seat)).max();
        let most = points(most.unwrap_or_default());
        if most >= self.goal || position.year() == rules.max_years() {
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

    pub(super) fn rehire(&self, position: &Position<'_>) -> u8 {
        match self.rehiring(position) {
            (_, _, others) if others >= 0.0 => position.rehire_limit(),
            (first, gain, _) if gain >= 0.0 => first.min(position.rehire_limit()),
            _ => 0,
        }
    }

    pub(super) fn each_rehire(&self, position: &Position<'_>, mut visit: impl FnMut(Move, f32)) {
        let (first, gain, others) = self.rehiring(position);
        for count in 0..=position.rehire_limit() {
            let few = count.min(first);
            visit(Move::Rehire(count), gain * f32::from(few) + others * f32::from(count - few));
        }
    }
}
