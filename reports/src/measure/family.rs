//! A family by the name under which its measures are stored.

use std::fmt;

use capone_engine::{ItemKind, NamedFamily, Rules};
use serde::Serialize;

/// What the name of the measure of a family's wins begins with.
pub(super) const WINS_OF: &str = "wins_of_family_";

/// The name of a named family, or `plain` for all the others at a table together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct FamilyName(pub &'static str);

impl FamilyName {
    /// The families without a name.
    pub const PLAIN: Self = Self(NamedFamily::PLAIN);

    /// The families that can play under `rules`; none, unless some have names.
    pub fn all(rules: &Rules) -> impl Iterator<Item = Self> {
        let named = rules.named_families();
        let has_plain = (1..rules.players().get()).contains(&named.len());
        named.iter().map(|it| Self(it.name)).chain(has_plain.then_some(Self::PLAIN))
    }

    /// The families among the names of some stored measures, in their order.
    pub fn among(measures: &[String]) -> impl Iterator<Item = Self> {
        measures.iter().filter_map(|measure| match measure.strip_prefix(WINS_OF)? {
            NamedFamily::PLAIN => Some(Self::PLAIN),
            name => Some(Self(ItemKind::Family.named(name).ok()?.name)),
        })
    }
}

impl fmt::Display for FamilyName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}
