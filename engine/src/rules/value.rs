//! The value of a rule key.

use std::any::type_name;
use std::fmt;

use serde_json::{Value as Json, json};

use crate::names::Named;
use crate::{Business, Members, Money, Rounds, TieBreak, grouped};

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
    Rounds(Rounds),
    Only(String),
    /// The value of a required key that was not given, or of a house rule or family that the rules
    /// lack.
    Unset,
}

/// A type in which play uses the values of some keys.
pub(super) trait FromValue: Sized {
    /// `None` if the value is of another kind.
    fn from_value(value: &Value) -> Option<Self>;
}

/// Implements [`FromValue`] for the type that each variant holds.
macro_rules! from_variants {
    ($($variant:ident: $type:ty,)+) => {
        $(impl FromValue for $type {
            fn from_value(value: &Value) -> Option<Self> {
                if let Value::$variant(held) = value { Some(held.clone()) } else { None }
            }
        })+
    };
}

from_variants! {
    Money: Money,
    Count: u8,
    Flag: bool,
    MoneyList: Vec<Money>,
    Businesses: Vec<Business>,
    Members: Members,
    MembersBySeat: Vec<Members>,
    CountsBySeat: Vec<u8>,
    TieBreaks: Vec<TieBreak>,
    Rounds: Rounds,
    Only: String,
}

/// A count of which 0 means "none" or "never".
impl FromValue for Option<u8> {
    fn from_value(value: &Value) -> Option<Self> {
        u8::from_value(value).map(|count| (count > 0).then_some(count))
    }
}

/// The variant of an enum that a word names.
impl<T: Named> FromValue for T {
    fn from_value(value: &Value) -> Option<Self> {
        if let Value::Word(word) = value { word.parse().ok() } else { None }
    }
}

impl Value {
    /// What it holds. A key's kind fixes that type, so asking for another is a mistake in this crate.
    pub(super) fn get<T: FromValue>(&self) -> T {
        T::from_value(self).unwrap_or_else(|| panic!("{self} is no {}", type_name::<T>()))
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
            Self::Rounds(all) => all.iter().collect(),
            Self::Only(name) => name.as_str().into(),
            Self::Unset => Json::Null,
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
