//! What is known about one rule key.

use std::fmt;

use super::item::Item;
use crate::TieBreak;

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
    Rounds,
    Only,
    Switch,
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
                write!(f, "a list of up to 6 whole numbers from 0 to {most}, as [0, 2]")
            }
            Self::TieBreaks => write!(f, "a list of any of {}", TieBreak::NAMES.join(", ")),
            Self::Rounds => f.write_str("a list of rounds from 1 to 8, as [1, 2]"),
            Self::Only => f.write_str("anyone, richest, poorest, or the name of a family"),
            Self::Switch => f.write_str("a section with its keys, or false to leave it out"),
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
    /// The card, house rule or family that it belongs to.
    pub item: Option<Item>,
    /// Whether it goes beyond the printed game's keys. Such a key is stored, sent to outside bots
    /// and signed only where it is in force, so that it leaves all other games as they are.
    pub optional: bool,
    /// Whether it changes how many cards the deck has.
    pub(super) sizes_deck: bool,
    /// How many of its last words are optional in the same sense.
    optional_words: usize,
    /// It is empty if the key is [required](Self::required).
    pub(super) standard: &'static str,
    /// A player count with a standard value of its own.
    pub(super) exception: Option<(u8, &'static str)>,
    /// Keys of one group take their alternatives together.
    pub(super) group: &'static str,
    /// The other plausible values, which `sweep --assumptions` tries.
    pub(super) alternatives: &'static [&'static str],
    /// See [`Self::probed_at`] and [`Self::probed_under`].
    pub(super) probes: &'static [&'static str],
    pub(super) probe_context: &'static [(&'static str, &'static str)],
}

impl Key {
    /// A key of the printed game. Its declaration gives it a name and a help.
    pub(super) const fn new(kind: Kind, standard: &'static str, source: Source) -> Self {
        Self {
            name: "",
            kind,
            source,
            help: "",
            item: None,
            optional: false,
            sizes_deck: false,
            optional_words: 0,
            standard,
            exception: None,
            group: "",
            alternatives: &[],
            probes: &[],
            probe_context: &[],
        }
    }

    /// A lever beyond the printed game. It also needs [`Self::probed_at`].
    pub(super) const fn lever(kind: Kind, standard: &'static str) -> Self {
        Self { optional: true, ..Self::new(kind, standard, Source::Ours) }
    }

    /// A key of an item that has no standard value, so that the designer must give one.
    pub(super) const fn required(kind: Kind) -> Self {
        Self::lever(kind, "")
    }

    /// The help of several keys alike, which then need no comment.
    pub(super) const fn meaning(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    pub(super) const fn named(self, name: &'static str, comment: &'static str) -> Self {
        let help = if comment.is_empty() { self.help } else { comment.trim_ascii() };
        assert!(!help.is_empty(), "a key needs a comment, which is its help");
        let group = if self.group.is_empty() { name } else { self.group };
        Self { name, help, group, ..self }
    }

    /// The values at which a few games are played for the lever's signature. Stored runs hold that
    /// signature, so these never change once they are released.
    pub(super) const fn probed_at(self, probes: &'static [&'static str]) -> Self {
        Self { probes, ..self }
    }

    /// Other changes that those games need for the lever to matter.
    pub(super) const fn probed_under(
        self,
        probe_context: &'static [(&'static str, &'static str)],
    ) -> Self {
        Self { probe_context, ..self }
    }

    pub(super) const fn sizing_the_deck(self) -> Self {
        Self { sizes_deck: true, ..self }
    }

    pub(super) const fn with_optional_words(self, optional_words: usize) -> Self {
        Self { optional_words, ..self }
    }

    /// This key for one item, under its full name.
    pub(super) const fn of_item(&self, item: Item, name: &'static str) -> Self {
        Self { name, item: Some(item), group: name, ..*self }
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

    /// The words that need no lever. Any other has a behaviour signature of its own.
    pub fn usual_words(&self) -> &'static [&'static str] {
        match self.kind {
            Kind::Word(words) => &words[..words.len() - self.optional_words],
            _ => &[],
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}
