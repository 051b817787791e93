//! What is known about one rule key.

use std::fmt;

use super::{KEYS, Value, own_keys};
use crate::{PlayerCount, TieBreak, UnknownName, names};

/// Where a standard value comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// The German short rules.
    Sheet,
    /// A review or translation, by its numbers in the documentation's list of sources.
    Published(&'static str),
    /// Nobody that we could find says; it is our guess at the printed game.
    Assumed,
    /// A lever for designers or a limit of the simulator; the default plays the printed game.
    Ours,
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sheet => f.write_str("sheet"),
            Self::Published(by) => write!(f, "published {by}"),
            Self::Assumed => f.write_str("assumed"),
            Self::Ours => f.write_str("ours"),
        }
    }
}

/// The values that a key takes. Amounts are in dollars.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "`Display` puts each into words")]
pub enum Kind {
    Money { least: u32 },
    Count { least: u8, most: u8 },
    Flag,
    Word(&'static [&'static str]),
    MoneyList { fewest: usize, most: usize },
    Businesses,
    Members,
    MembersBySeat,
    CountsBySeat { most: u8 },
    TieBreaks,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Money { least } => {
                let least = crate::grouped(least.into(), ',');
                write!(f, "whole thousands of dollars from {least} to 10,000,000")
            }
            Self::Count { least, most } => write!(f, "a whole number from {least} to {most}"),
            Self::Flag => f.write_str("true or false"),
            Self::Word(words) => write!(f, "one of {}", words.join(", ")),
            Self::MoneyList { fewest, most } => {
                write!(f, "a list of {fewest} to {most} amounts in whole thousands of dollars")
            }
            Self::Businesses => f.write_str("a list of illegal businesses"),
            Self::Members => f.write_str("a list of members"),
            Self::MembersBySeat => {
                f.write_str("a list of members for each of up to 6 seats, as [[], [\"novice\"]]")
            }
            Self::CountsBySeat { most } => {
                write!(f, "a list of up to 6 whole numbers from 0 to {most}")
            }
            Self::TieBreaks => write!(f, "a list of any of {}", TieBreak::NAMES.join(", ")),
        }
    }
}

/// One rule key.
#[derive(Debug, PartialEq, Eq)]
pub struct Key {
    /// Its dotted name.
    pub name: &'static str,
    /// The values that it takes.
    pub kind: Kind,
    /// Where its standard value comes from.
    pub source: Source,
    /// What it means.
    pub help: &'static str,
    /// The card of one's own that it belongs to.
    pub card: Option<&'static str>,
    /// Whether it goes beyond the printed game's keys. Such a key is stored, sent to outside bots
    /// and signed only where it is in force, so that it leaves all other games as they are.
    pub optional: bool,
    /// Whether it changes how many cards the deck has.
    pub(super) sizes_deck: bool,
    /// How many of its last words are optional in the same sense.
    optional_words: usize,
    standard: &'static str,
    exception: Option<(u8, &'static str)>,
    /// Keys of one group take their alternatives together.
    group: &'static str,
    alternatives: &'static [&'static str],
}

impl Key {
    pub(super) const fn new(
        name: &'static str,
        kind: Kind,
        standard: &'static str,
        source: Source,
        help: &'static str,
    ) -> Self {
        Self {
            name,
            kind,
            source,
            help,
            card: None,
            optional: false,
            sizes_deck: false,
            optional_words: 0,
            standard,
            exception: None,
            group: name,
            alternatives: &[],
        }
    }

    /// A lever beyond the printed game.
    pub(super) const fn lever(
        name: &'static str,
        kind: Kind,
        standard: &'static str,
        help: &'static str,
    ) -> Self {
        Self { optional: true, ..Self::new(name, kind, standard, Source::Ours, help) }
    }

    pub(super) const fn sizing_the_deck(self) -> Self {
        Self { sizes_deck: true, ..self }
    }

    pub(super) const fn with_optional_words(self, optional_words: usize) -> Self {
        Self { optional_words, ..self }
    }

    /// This one of the [`CARD_KEYS`](super::CARD_KEYS) for one card, under its full name.
    pub(super) const fn of_card(&self, card: &'static str, name: &'static str) -> Self {
        Self { name, card: Some(card), group: name, ..*self }
    }

    /// The words that a `--vary` without values tries. An optional word is asked for by name.
    pub fn usual_words(&self) -> &'static [&'static str] {
        match self.kind {
            Kind::Word(words) => &words[..words.len() - self.optional_words],
            _ => &[],
        }
    }

    /// Whether `value` plays a game that the keys of the printed game alone cannot describe.
    pub fn is_lever_in_force(&self, value: &Value) -> bool {
        match value {
            _ if self.optional => self.card.is_some() || *value != self.plain_standard(),
            Value::Word(word) => !self.usual_words().contains(word),
            _ => false,
        }
    }

    pub(super) const fn except(self, players: u8, standard: &'static str) -> Self {
        Self { exception: Some((players, standard)), ..self }
    }

    pub(super) const fn trying(self, alternatives: &'static [&'static str]) -> Self {
        Self { alternatives, ..self }
    }

    pub(super) const fn trying_with(
        self,
        group: &'static str,
        alternatives: &'static [&'static str],
    ) -> Self {
        Self { group, alternatives, ..self }
    }

    /// The key that `typed` names.
    pub fn find(typed: &str) -> Result<&'static Self, UnknownName> {
        if let Some(rest) = names::fold(typed).strip_prefix(own_keys::SECTION) {
            return own_keys::find(rest);
        }
        let exact = KEYS.iter().find(|key| key.name == typed);
        exact.map_or_else(|| names::find("rule key", typed, KEYS), Ok)
    }

    fn declared(&self, text: &str) -> Value {
        self.read(&text.into()).expect("a test reads every declared value")
    }

    /// Its standard value, except at the player count of [`Self::exception`].
    pub fn plain_standard(&self) -> Value {
        self.declared(self.standard)
    }

    /// The player count that has a standard value of its own, and that value.
    pub fn exception(&self) -> Option<(PlayerCount, Value)> {
        let (players, text) = self.exception?;
        Some((players.try_into().ok()?, self.declared(text)))
    }

    /// Its standard value at a player count.
    pub fn standard(&self, players: PlayerCount) -> Value {
        let exception = self.exception().filter(|(count, _)| *count == players);
        exception.map_or_else(|| self.plain_standard(), |(_, value)| value)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

/// Another plausible reading of the printed game.
#[derive(Clone, Debug)]
pub struct Assumption {
    /// The key, or the group of keys, that it is about.
    pub topic: &'static str,
    /// The values that it tries.
    pub changes: Vec<(&'static Key, Value)>,
}

/// Every alternative to an uncertain standard value.
pub fn assumptions() -> Vec<Assumption> {
    let groups = KEYS.chunk_by(|a, b| a.group == b.group);
    let each_alternative = |keys: &'static [Key]| {
        (0..keys[0].alternatives.len()).map(move |which| Assumption {
            topic: keys[0].group,
            changes: keys.iter().map(|key| (key, key.declared(key.alternatives[which]))).collect(),
        })
    };
    groups.flat_map(each_alternative).collect()
}
