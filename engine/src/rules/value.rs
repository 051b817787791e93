//! The value of a rule key.

use std::fmt;
use std::str::FromStr;

use serde_json::{Value as Json, json};

use crate::{Business, Members, Money, TieBreak, UnknownName, grouped};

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
