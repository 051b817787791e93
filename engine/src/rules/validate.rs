//! What no single key can show: whether the settings make a game together.

use super::error::{Conflict, Fault};
use super::{Key, Rules, RulesError, Settings, cards};
use crate::{Members, Seat, TieBreak};

/// The most bodyguards that one family can have.
const MOST_BODYGUARDS: u8 = 15;

impl Rules {
    /// Checks the settings as a whole, and compiles them.
    #[doc(hidden)]
    pub fn new(settings: Settings) -> Result<Self, RulesError> {
        cards::validate(&settings)?;
        let rules = Self::compile(settings);
        rules.validate_prices()?;
        rules.validate_deck()?;
        rules.validate_end()?;
        rules.players.seats().try_for_each(|seat| rules.validate_family(seat))?;
        Ok(rules)
    }

    /// What is allowed in these rules, but is probably not meant.
    #[doc(hidden)]
    pub fn warnings(&self) -> Vec<String> {
        let (goal, steps, years) = (self.goal(), self.max_steps(), self.max_years());
        let highest = self.players.seats().map(|seat| self.start_level(seat)).max();
        let reach = u32::from(highest.unwrap_or_default()) + u32::from(steps) * u32::from(years);
        let endless = (self.after_years().is_none() && reach < goal.into()).then(|| {
            format!(
                "no game can be won: at {steps} a year (`invest.max_steps`), no family reaches level \
                 {goal} within `setup.max_years` ({years}); raise one of them, or set `end.after_years`"
            )
        });
        let unreached = self.tie_breaks().windows(2).find_map(|pair| match *pair {
            [place @ (TieBreak::First | TieBreak::Last), next] => Some(format!(
                "in `end.tie_breaks`, `{next}` is never tried, because `{place}` always leaves one \
                 winner; put `{place}` at the end"
            )),
            _ => None,
        });
        endless.into_iter().chain(unreached).collect()
    }

    fn refuse(&self, keys: &[&str], conflict: Conflict) -> Result<(), RulesError> {
        let keys = self.settings.keys().filter(|key| keys.contains(&key.name));
        Err(RulesError::about(keys, Fault::Conflict(self.players, conflict)))
    }

    fn validate_prices(&self) -> Result<(), RulesError> {
        let (refund, price) = (self.invest_refund(), self.invest_price());
        if refund <= price {
            return Ok(());
        }
        self.refuse(
            &["invest.price", "invest.refund"],
            Conflict::RefundAbovePrice { refund, price },
        )
    }

    fn validate_deck(&self) -> Result<(), RulesError> {
        let (cards, needed, each) = (self.deck.total(), self.turns_a_year(), self.hand_size());
        if cards >= needed.into() {
            return Ok(());
        }
        let sizes_deck = |key: &&Key| key.sizes_deck || key.name == "setup.hand_size";
        let keys: Vec<&str> = self.settings.keys().filter(sizes_deck).map(|key| key.name).collect();
        self.refuse(&keys, Conflict::ShortDeck { cards, needed, each })
    }

    fn validate_end(&self) -> Result<(), RulesError> {
        let (after, most) = (self.after_years().unwrap_or_default(), self.max_years());
        if after <= most {
            return Ok(());
        }
        self.refuse(&["setup.max_years", "end.after_years"], Conflict::EndTooLate { after, most })
    }

    fn validate_family(&self, seat: Seat) -> Result<(), RulesError> {
        let (bodyguards, level) = (self.start_bodyguards(seat), self.start_level(seat));
        if self.left_out(seat) == Members::ALL {
            self.refuse(&["family.without", "setup.seat_without"], Conflict::NoMembers(seat))
        } else if bodyguards > MOST_BODYGUARDS {
            let conflict = Conflict::TooManyBodyguards { seat, bodyguards, most: MOST_BODYGUARDS };
            self.refuse(&["setup.seat_bodyguards", "bodyguards.count"], conflict)
        } else if level >= self.goal() {
            let conflict = Conflict::StartsAtGoal { seat, level, goal: self.goal() };
            self.refuse(&["setup.seat_level", "invest.goal"], conflict)
        } else {
            Ok(())
        }
    }
}
