//! The things that a designer adds to the rules under a name: cards, house rules and families.

use std::fmt;

use crate::{Card, FamilyId, HouseRuleId};

/// What an [`Item`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ItemKind {
    /// A card of one's own.
    Card,
    /// A house rule.
    HouseRule,
    /// A named family.
    Family,
}

impl ItemKind {
    /// All of them, in the order in which users see their keys.
    pub const ALL: [Self; 3] = [Self::Card, Self::HouseRule, Self::Family];

    /// The first word of its keys.
    pub const fn section(self) -> &'static str {
        ["cards", "house", "families"][self as usize]
    }

    /// What a sentence calls one.
    pub const fn noun(self) -> &'static str {
        ["card", "house rule", "family"][self as usize]
    }

    /// What a sentence calls several.
    pub(super) const fn plural(self) -> &'static str {
        ["kinds of card of their own", "house rules", "named families"][self as usize]
    }

    /// How many of them one set of rules can have.
    pub(super) const fn most(self) -> usize {
        [Card::OWN.len(), HouseRuleId::COUNT, FamilyId::COUNT][self as usize]
    }
}

/// A card, house rule or family that a designer has added. Its keys begin with its section and its
/// name, as `cards.raid.cost` does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Item {
    /// What it is.
    pub kind: ItemKind,
    /// The designer's name for it.
    pub name: &'static str,
}

/// ``the house rule `early_bird` ``.
impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {} `{}`", self.kind.noun(), self.name)
    }
}
