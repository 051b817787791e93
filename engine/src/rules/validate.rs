//! What no single key can show: whether the settings make a game together.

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

    fn refuse(&self, keys: &[&str], what: String) -> Result<(), RulesError> {
        let keys = self.settings.keys().filter(|key| keys.contains(&key.name));
        Err(RulesError::about(keys, format!("with {} players {what}", self.players)))
    }

    fn validate_prices(&self) -> Result<(), RulesError> {
        let (refund, price) = (self.invest_refund(), self.invest_price());
        if refund <= price {
            return Ok(());
        }
        let what = format!(
            "`invest.refund` ({refund}) is above `invest.price` ({price}); lower the refund to the \
             price or less"
        );
        self.refuse(&["invest.price", "invest.refund"], what)
    }

    fn validate_deck(&self) -> Result<(), RulesError> {
        let (cards, needed, each) = (self.deck.total(), self.turns_a_year(), self.hand_size());
        if cards >= needed.into() {
            return Ok(());
        }
        let what = format!(
            "the deck has {cards} cards, but the deal needs {needed} ({each} each); lower \
             `setup.hand_size`, or add cards"
        );
        let sizes_deck = |key: &&Key| key.sizes_deck || key.name == "setup.hand_size";
        let keys: Vec<&str> = self.settings.keys().filter(sizes_deck).map(|key| key.name).collect();
        self.refuse(&keys, what)
    }

    fn validate_end(&self) -> Result<(), RulesError> {
        let (after, most) = (self.after_years().unwrap_or_default(), self.max_years());
        if after <= most {
            return Ok(());
        }
        let what = format!(
            "`end.after_years` ({after}) is above `setup.max_years` ({most}), when a game is given \
             up; raise `setup.max_years` to {after} or more"
        );
        self.refuse(&["setup.max_years", "end.after_years"], what)
    }

    fn validate_family(&self, seat: Seat) -> Result<(), RulesError> {
        let (bodyguards, level) = (self.start_bodyguards(seat), self.start_level(seat));
        if self.left_out(seat) == Members::ALL {
            let what = format!(
                "the family of seat {seat} has no members; `family.without` and \
                 `setup.seat_without` together must leave it at least one"
            );
            self.refuse(&["family.without", "setup.seat_without"], what)
        } else if bodyguards > MOST_BODYGUARDS {
            let what = format!(
                "seat {seat} has {bodyguards} bodyguards; `bodyguards.count` and \
                 `setup.seat_bodyguards` together may be at most {MOST_BODYGUARDS}"
            );
            self.refuse(&["setup.seat_bodyguards", "bodyguards.count"], what)
        } else if level >= self.goal() {
            let what = format!(
                "seat {seat} starts at level {level}, and `invest.goal` is {}; keep \
                 `setup.seat_level` below the goal",
                self.goal()
            );
            self.refuse(&["setup.seat_level", "invest.goal"], what)
        } else {
            Ok(())
        }
    }
}
