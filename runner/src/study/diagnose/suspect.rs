//! The parts of the rules that may cause a seat advantage.

use std::fmt;

use capone_reports::nouns;
use serde::{Deserialize, Serialize};

/// A part of the rules that a diagnosis switches off.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Suspect {
    /// The rule for who opens each year, which a lot replaces.
    Order,
    /// The limit on the year's last card.
    LastCardLimit,
    /// The tie-breaks, which a shared win replaces.
    TieBreak,
    /// The cards of the legal businesses.
    LegalCards,
    /// The action card with this name.
    Card(String),
    /// The house rule with this name.
    HouseRule(String),
    /// All named families, with the house rules that are their powers.
    NamedFamilies,
    /// The user's change to this key.
    Change(String),
    /// All the user's changes together.
    AllChanges,
}

/// Its name in a sentence, to follow a word such as "without".
impl fmt::Display for Suspect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Order => f.write_str("the order of play"),
            Self::LastCardLimit => f.write_str("the last-card limit"),
            Self::TieBreak => f.write_str("the tie-break"),
            Self::LegalCards => f.write_str("the legal businesses"),
            Self::Card(name) => f.write_str(&card_in_words(name)),
            Self::HouseRule(name) => write!(f, "the house rule {}", nouns::title(name)),
            Self::NamedFamilies => f.write_str("the named families"),
            Self::Change(key) => write!(f, "your change to {key}"),
            Self::AllChanges => f.write_str("your changes as a whole"),
        }
    }
}

pub(super) fn card_in_words(name: &str) -> String {
    format!("the {} card", if name == "fbi" { "FBI" } else { name })
}
