//! Whether the game is over, and who has won.

use super::Position;
use crate::{Ending, Outcome, Seat, Seats, TieBreak};

impl Position<'_> {
    /// How a family stands in a tie-break; the highest wins. Amounts are in thousands.
    #[doc(hidden)]
    #[inline]
    pub fn tie_break_score(&self, tie_break: TieBreak, seat: Seat) -> u32 {
        let family = self.family(seat);
        match tie_break {
            TieBreak::Cash => family.cash.thousands(),
            TieBreak::Family => self.rules.members_value(family.alive()).thousands(),
            TieBreak::Members => family.alive().len() as u32,
            TieBreak::Bodyguards => family.bodyguards().into(),
            TieBreak::Income => self.last_income(seat).thousands(),
            TieBreak::First => (self.rules.players().get() - self.place_of(seat)) as u32,
            TieBreak::Last => self.place_of(seat) as u32,
        }
    }

    /// The result, if the year that has just been played ends the game.
    #[inline]
    pub(super) fn judge(&self) -> Option<Ending> {
        let highest = self.families.iter().map(|family| family.level).max();
        if highest == Some(self.rules.goal()) || self.rules.after_years() == Some(self.year) {
            return Some(self.decide());
        }
        let unfinished =
            Ending { outcome: Outcome::Unfinished, winners: Seats::NONE, decided_by: None };
        (self.year == self.rules.max_years()).then_some(unfinished)
    }

    /// The families at the highest level contend, and each tie-break in turn narrows them down.
    fn decide(&self) -> Ending {
        let mut winners = self.rules.players().all().highest(|seat| self.family(seat).level);
        if winners.len() == 1 {
            return Ending { outcome: Outcome::Outright, winners, decided_by: None };
        }
        for &tie_break in self.rules.tie_breaks() {
            winners = winners.highest(|seat| self.tie_break_score(tie_break, seat));
            if winners.len() == 1 {
                let outcome =
                    if tie_break == TieBreak::Cash { Outcome::Cash } else { Outcome::Family };
                return Ending { outcome, winners, decided_by: Some(tie_break) };
            }
        }
        Ending { outcome: Outcome::Shared, winners, decided_by: None }
    }
}
