//! The value of a rule key, and reading one as people write it.

use std::fmt;

use serde_json::Value as Json;

use super::amount::dollars;
use super::{Key, Kind};
use crate::{Business, Money, grouped, names};

/// A value that fits its key.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the variants are those of `Kind`")]
pub enum Value {
    Money(Money),
    Count(u8),
    Flag(bool),
    Word(&'static str),
    MoneyList(Vec<Money>),
    Businesses(Vec<Business>),
}

impl Value {
    /// The value as records and stored runs hold it. Its text is TOML too.
    pub fn to_json(&self) -> Json {
        match self {
            Self::Money(amount) => amount.dollars().into(),
            Self::Count(count) => (*count).into(),
            Self::Flag(flag) => (*flag).into(),
            Self::Word(word) => (*word).into(),
            Self::MoneyList(amounts) => amounts.iter().map(|amount| amount.dollars()).collect(),
            Self::Businesses(all) => all.iter().map(|business| business.name()).collect(),
        }
    }

    /// The value as a rules file has it.
    pub fn to_toml(&self) -> String {
        let amount = |amount: &Money| grouped(amount.dollars(), '_');
        match self {
            Self::Money(one) => amount(one),
            Self::MoneyList(all) => {
                format!("[{}]", all.iter().map(amount).collect::<Vec<_>>().join(", "))
            }
            _ => self.to_json().to_string().replace(',', ", "),
        }
    }
}

/// The value as `--set` takes it, without quotes or spaces.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.to_json().to_string().replace('"', ""))
    }
}

impl Key {
    /// Reads a value for this key, or says what is wrong and what would be right.
    pub fn read(&self, given: &Json) -> Result<Value, String> {
        let unfit = || format!("`{}` takes {}, not {given}", self.name, self.kind);
        let named = |error: String| format!("`{}`: {error}", self.name);
        match self.kind {
            Kind::Money { least } => self.read_money(given, least).map(Value::Money),
            Kind::Count { least, most } => {
                let number = given.as_f64().or_else(|| given.as_str()?.trim().parse().ok());
                let fits = |n: &f64| n.fract() == 0.0 && (least.into()..=most.into()).contains(n);
                number.filter(fits).map(|n| Value::Count(n as u8)).ok_or_else(unfit)
            }
            Kind::Flag => {
                let flag = given.as_bool().or_else(|| names::fold(given.as_str()?).parse().ok());
                flag.map(Value::Flag).ok_or_else(unfit)
            }
            Kind::Word(words) => {
                let word = names::find("value", given.as_str().ok_or_else(unfit)?, words);
                word.map(|word| Value::Word(word)).map_err(|error| named(error.to_string()))
            }
            Kind::MoneyList { fewest, most } => {
                let entries = entries(given);
                if !(fewest..=most).contains(&entries.len()) {
                    return Err(format!("`{self}` takes {}, not {}", self.kind, entries.len()));
                }
                let amounts = entries.iter().map(|entry| self.read_money(entry, 0));
                amounts.collect::<Result<_, _>>().map(Value::MoneyList)
            }
            Kind::Businesses => {
                let read = |entry: &Json| {
                    let business = entry.as_str().ok_or_else(unfit)?.parse::<Business>();
                    business.map_err(|error| named(error.to_string()))
                };
                let mut all = entries(given).iter().map(read).collect::<Result<Vec<_>, _>>()?;
                all.sort();
                all.dedup();
                Ok(Value::Businesses(all))
            }
        }
    }

    fn read_money(&self, given: &Json, least: u32) -> Result<Money, String> {
        let amount = given.as_f64().or_else(|| dollars(given.as_str()?));
        let fits = |n: &f64| n % 1000.0 == 0.0 && (least.into()..=1e7).contains(n);
        if let Some(amount) = amount.filter(fits) {
            return Ok(Money::from_thousands((amount / 1000.0) as u32));
        }
        let advice = match amount {
            Some(amount) if amount > 0.0 && amount < 1000.0 => {
                "; write a hundred thousand as 100000, 100_000 or \"100k\", since a bare 100.000 is \
                 the number 100 and in a list 100,000 is two values"
            }
            Some(_) => "",
            None => "; write an amount as 100000, \"100k\" or \"$100,000\"",
        };
        Err(format!("`{self}` takes {}, not {given}{advice}", Kind::Money { least }))
    }
}

/// The entries of a list, which on a command line may lack its quotes or brackets.
fn entries(given: &Json) -> Vec<Json> {
    match given {
        Json::Array(entries) => entries.clone(),
        Json::String(text) => {
            let text = text.trim();
            let inner = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
            let entries = inner.unwrap_or(text).trim().split_terminator(',');
            entries.map(|entry| entry.trim().trim_matches(['"', '\'']).into()).collect()
        }
        one => vec![one.clone()],
    }
}
