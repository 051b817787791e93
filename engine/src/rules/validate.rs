//! What no single key can show: whether the settings make a game together.

use super::error::{Conflict, Fault};
use super::{ItemKind, Key, Rules, RulesError, Settings, cards, house_rules};
use crate::{HouseRule, Members, NamedFamily, Seat, TieBreak};

/// The most bodyguards that one family can have.
const MOST_BODYGUARDS: u8 = 15;

impl Settings {
    /// Checks the items each by itself, and gives the house rules.
    pub(crate) fn validate_items(&self) -> Result<Vec<HouseRule>, RulesError> {
        for kind in ItemKind::ALL {
            if let Some(extra) = self.each(kind).nth(kind.most()) {
                let fault = Fault::TooMany { count: self.each(kind).count(), extra: extra.item };
                return Err(RulesError::about(
                    extra.keys.iter().chain([extra.item.switch()]),
                    fault,
                ));
            }
        }
        cards::validate(self)?;
        house_rules::read(self)
    }
}

impl Rules {
    /// Checks the settings as a whole, and compiles them.
    #[doc(hidden)]
    pub fn new(settings: Settings) -> Result<Self, RulesError> {
        let house_rules = settings.validate_items()?;
        let rules = Self::compile(settings, house_rules);
        rules.validate_prices()?;
        rules.validate_deck()?;
        rules.validate_end()?;
        rules.players.seats().try_for_each(|seat| rules.validate_family(seat))?;
        for family in rules.named_families() {
            rules.players.seats().try_for_each(|seat| rules.validate_named_family(family, seat))?;
        }
        Ok(rules)
    }

    /// What is allowed in these rules, but is probably not meant.
    #[doc(hidden)]
    pub fn warnings(&self) -> Vec<String> {
        let (goal, steps, years) = (self.goal(), self.max_steps(), self.max_years());
        let highest = self.players.seats().map(|seat| self.start_level(seat)).max();
        let of_family = self.named_families().iter().map(|family| family.level).max();
        let highest = highest.unwrap_or_default() + of_family.unwrap_or_default();
        let reach = u32::from(highest) + u32::from(steps) * u32::from(years);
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
        let rounds = self.hand_size();
        let never_applies = |rule: &&HouseRule| (1..=rounds).all(|round| !rule.holds_in(round));
        let idle = self.house_rules().iter().filter(never_applies).map(|rule| {
            format!(
                "with {} players the house rule `{name}` never applies, since a year has only \
                 {rounds} rounds; add an earlier one to `house.{name}.rounds`",
                self.players,
                name = rule.name
            )
        });
        endless.into_iter().chain(unreached).chain(idle).collect()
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

    /// The lot can put a family into any seat, so it must fit each.
    fn validate_named_family(&self, family: &NamedFamily, seat: Seat) -> Result<(), RulesError> {
        let (name, goal, most) = (family.name, self.goal(), MOST_BODYGUARDS);
        let own = |field: &str| format!("families.{name}.{field}");
        let bodyguards = self.start_bodyguards(seat) + family.bodyguards;
        let level = self.start_level(seat) + family.level;
        if self.left_out(seat) | family.without == Members::ALL {
            let keys = [&own("without"), "family.without", "setup.seat_without"];
            self.refuse(&keys, Conflict::NamedWithoutMembers { name, seat })
        } else if bodyguards > most {
            let keys = [&own("bodyguards"), "bodyguards.count", "setup.seat_bodyguards"];
            let allowed = most - self.start_bodyguards(seat);
            self.refuse(
                &keys,
                Conflict::NamedWithTooManyBodyguards { name, seat, bodyguards, most, allowed },
            )
        } else if level >= goal {
            let keys = [&own("level"), "setup.seat_level", "invest.goal"];
            let allowed = goal - 1 - self.start_level(seat);
            self.refuse(&keys, Conflict::NamedStartsAtGoal { name, seat, level, goal, allowed })
        } else {
            Ok(())
        }
    }
}
