//! The house rules under some settings.

use super::error::{HouseFault, ItemFault};
use super::settings::ItemSettings;
use super::{ItemKind, RulesError, Settings, Value};
use crate::{FamilyId, HouseRule, Money, Only, Trigger, UnknownName};

/// The house rules, in the alphabetical order in which they apply, or why one makes no sense.
pub(super) fn read(set: &Settings) -> Result<Vec<HouseRule>, RulesError> {
    let read = |own| rule(own, set).map_err(|fault| set.refusal_of(own, ItemFault::House(fault)));
    set.each(ItemKind::HouseRule).map(read).collect()
}

fn rule(own: &ItemSettings, set: &Settings) -> Result<HouseRule, HouseFault> {
    if *own.value("when") == Value::Unset {
        return Err(HouseFault::NoTrigger);
    }
    let rule = HouseRule {
        name: own.item.name,
        when: own.value("when").get(),
        rounds: own.value("rounds").get(),
        only: only(&own.value("only").get::<String>(), set)?,
        gain: own.value("gain").get(),
        percent: own.value("percent").get(),
        cost: own.value("cost").get(),
    };
    match rule {
        HouseRule { when, percent: 1.., .. } if !when.has_value() => Err(HouseFault::NoValue(when)),
        HouseRule { when: Trigger::Deal, rounds, .. } if !rounds.is_empty() => {
            Err(HouseFault::RoundsOfTheDeal)
        }
        HouseRule { percent: 0, gain: Money::ZERO, cost: Money::ZERO, .. } => {
            Err(HouseFault::NoEffect)
        }
        HouseRule { percent: 0, gain, cost, .. } if gain == cost => Err(HouseFault::Cancels(gain)),
        _ => Ok(rule),
    }
}

fn only(name: &str, set: &Settings) -> Result<Only, HouseFault> {
    let families = || set.names_of(ItemKind::Family);
    match name {
        "anyone" => Ok(Only::Anyone),
        "richest" => Ok(Only::Richest),
        "poorest" => Ok(Only::Poorest),
        _ => match FamilyId::all().zip(families()).find(|&(_, family)| family == name) {
            Some((family, _)) => Ok(Only::Family(family)),
            None => {
                let unknown =
                    UnknownName::new("family", name, Only::WORDS.into_iter().chain(families()));
                Err(HouseFault::UnknownFamily(unknown, name.to_owned()))
            }
        },
    }
}
