//! A family with advantages and handicaps of its own.

use crate::{Members, Money};

/// One of the named families of some rules, by its place among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FamilyId(u8);

impl FamilyId {
    /// How many named families one set of rules can have.
    pub const COUNT: usize = 8;

    /// All of them, in order.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Self::COUNT as u8).map(Self)
    }

    /// Its place in [`Rules::named_families`](crate::Rules::named_families).
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A named family. Its values are added to what its seat starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NamedFamily {
    /// The designer's name for it.
    pub name: &'static str,
    /// Extra start cash.
    pub cash: Money,
    /// Extra levels.
    pub level: u8,
    /// Extra bodyguards.
    pub bodyguards: u8,
    /// Further members that it does not have.
    pub without: Members,
}

impl NamedFamily {
    /// What a family is called that has no name.
    pub const PLAIN: &str = "plain";
}
