//! What one move cost its victims.

use capone_engine::{Event, Fate, Income, Money, Position, Seat, Seats};

use super::names::Names;
use crate::chances::Chances;
use crate::words;

/// The losses of all victims of one move together.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Losses {
    victims: Seats,
    cash: Money,
    investments: Money,
    /// What their pieces would have earned on their sites this year.
    income: Money,
    /// The value of the dead who have no heir.
    members: Money,
}

impl Losses {
    /// Adds what an event of the move takes from anybody.
    pub(super) fn note(&mut self, event: Event, position: &Position<'_>) {
        let rules = position.rules();
        let victim = match event {
            Event::Hit { victim, site, members, bodyguards, fate, .. } => {
                if site.is_some() {
                    self.income += rules.earnings(members, bodyguards);
                }
                if fate == Fate::Harbour {
                    self.members += rules.members_value(members - rules.heirs());
                }
                victim
            }
            Event::Paid { amount, source: Income::Protection(payer), .. }
                if amount > Money::ZERO =>
            {
                self.cash += amount;
                payer
            }
            Event::Demoted { victim, levels: levels @ 1.., .. } => {
                self.investments += rules.invest_price() * levels;
                victim
            }
            _ => return,
        };
        self.victims |= Seats::only(victim);
    }

    /// A caption, if anybody lost anything. `chances` are those before and after the move.
    pub(super) fn in_words(&self, chances: Option<&[Chances]>, names: &Names) -> Option<String> {
        let parts = [
            (self.cash, format!("{} in cash", self.cash)),
            (self.investments, format!("{} of investments", self.investments)),
            (self.income, format!("{} of this year's income", self.income)),
            (self.members, format!("members worth {}", self.members)),
        ];
        let losses = words::list(parts.into_iter().filter(|it| it.0 > Money::ZERO).map(|it| it.1));
        let chance_of = |victim: Seat| {
            let [before, after] = chances? else { return None };
            let [before, after] =
                [before, after].map(|it| words::whole_percent(it[victim.index()].into()));
            Some(format!(" Its chance {}.", words::goes(before, after)))
        };
        match Vec::from_iter(self.victims.iter())[..] {
            _ if losses.is_empty() => None,
            [victim] => Some(format!(
                "It costs {} {losses}.{}",
                names.called(victim),
                chance_of(victim).unwrap_or_default()
            )),
            _ => Some(format!("It costs {} together {losses}.", names.list(self.victims.iter()))),
        }
    }
}
