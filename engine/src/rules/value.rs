//! The value of a rule key, and reading one as people write it.

use std::fmt;
use std::str::FromStr;

use serde_json::{Value as Json, json};

use super::amount::dollars;
use super::{Key, Kind};
use crate::{Business, Member, Members, Money, Seat, TieBreak, UnknownName, grouped, names};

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
    Members(Members),
    MembersBySeat(Vec<Members>),
    CountsBySeat(Vec<u8>),
    TieBreaks(Vec<TieBreak>),
}

/// Declares a method for each variant that gives what it holds. A key's kind fixes the variant of
/// its value, so another one is a mistake in this crate.
macro_rules! contents {
    ($($method:ident: $variant:ident($held:ident) => $result:expr, $type:ty;)+) => {
        $(pub(super) fn $method(&self) -> $type {
            let Self::$variant($held) = self else { unreachable!("{self} is of another kind") };
            $result
        })+
    };
}

impl Value {
    contents! {
        money: Money(amount) => *amount, Money;
        count: Count(count) => *count, u8;
        flag: Flag(flag) => *flag, bool;
        amounts: MoneyList(all) => all, &[Money];
        members: Members(all) => *all, Members;
        members_by_seat: MembersBySeat(all) => all, &[Members];
        counts: CountsBySeat(all) => all, &[u8];
        tie_breaks: TieBreaks(all) => all, &[TieBreak];
    }

    /// The variant of an enum that this word names.
    pub(super) fn word<T: FromStr<Err = UnknownName>>(&self) -> T {
        self.to_string().parse().expect("the key's words are the enum's names")
    }

    /// The value as records and stored runs hold it. Its text is TOML too.
    pub fn to_json(&self) -> Json {
        match self {
            Self::Money(amount) => amount.dollars().into(),
            Self::Count(count) => (*count).into(),
            Self::Flag(flag) => (*flag).into(),
            Self::Word(word) => (*word).into(),
            Self::MoneyList(amounts) => amounts.iter().map(|amount| amount.dollars()).collect(),
            Self::Businesses(all) => all.iter().map(|business| business.name()).collect(),
            Self::Members(all) => json!(all),
            Self::MembersBySeat(all) => json!(all),
            Self::CountsBySeat(all) => json!(all),
            Self::TieBreaks(all) => json!(all),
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
                read_count(given, least, most).map(Value::Count).ok_or_else(unfit)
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
                let mut all: Vec<Business> = self.read_names(given)?;
                all.sort();
                Ok(Value::Businesses(all))
            }
            Kind::Members => Ok(Value::Members(self.read_members(given)?)),
            Kind::TieBreaks => self.read_names(given).map(Value::TieBreaks),
            Kind::MembersBySeat => {
                // Without the inner brackets, `don, mama` could be one seat's or two seats'.
                let is_list = |entry: &Json| {
                    entry.is_array() || entry.as_str().is_some_and(|text| text.starts_with('['))
                };
                let seats = entries(given);
                if seats.len() > Seat::ALL.len() || !seats.iter().all(is_list) {
                    return Err(unfit());
                }
                let seats = seats.iter().map(|seat| self.read_members(seat));
                seats.collect::<Result<_, _>>().map(Value::MembersBySeat)
            }
            Kind::CountsBySeat { most } => {
                let counts: Option<Vec<u8>> =
                    entries(given).iter().map(|entry| read_count(entry, 0, most)).collect();
                let fitting = counts.filter(|counts| counts.len() <= Seat::ALL.len());
                fitting.map(Value::CountsBySeat).ok_or_else(unfit)
            }
        }
    }

    /// The names in a list, in their order, each only the first time that it comes.
    fn read_names<T>(&self, given: &Json) -> Result<Vec<T>, String>
    where
        T: FromStr<Err = UnknownName> + PartialEq,
    {
        let mut all = Vec::new();
        for entry in entries(given) {
            let name = entry.as_str();
            let name = name.ok_or_else(|| format!("`{self}` takes {}, not {given}", self.kind))?;
            let one = name.parse().map_err(|error| format!("`{self}`: {error}"))?;
            if !all.contains(&one) {
                all.push(one);
            }
        }
        Ok(all)
    }

    fn read_members(&self, given: &Json) -> Result<Members, String> {
        self.read_names::<Member>(given).map(Members::from_iter)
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

fn read_count(given: &Json, least: u8, most: u8) -> Option<u8> {
    let number = given.as_f64().or_else(|| given.as_str()?.trim().parse().ok());
    let fits = |n: &f64| n.fract() == 0.0 && (least.into()..=most.into()).contains(n);
    number.filter(fits).map(|n| n as u8)
}

/// The entries of a list, which on a command line may lack its quotes or brackets.
fn entries(given: &Json) -> Vec<Json> {
    match given {
        Json::Array(entries) => entries.clone(),
        Json::String(text) => {
            let text = text.trim();
            let inner = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
            let mut depth = 0;
            let separates = move |c: char| {
                depth += i32::from(c == '[') - i32::from(c == ']');
                c == ',' && depth == 0
            };
            let entries = inner.unwrap_or(text).trim().split_terminator(separates);
            entries.map(|entry| entry.trim().trim_matches(['"', '\'']).into()).collect()
        }
        one => vec![one.clone()],
    }
}
