//! A card together with the name under which its measures are stored.

use std::fmt;

use capone_engine::{Card, ItemKind, Rules};

/// A card and its name. A card of one's own gets its name from the rules, and another variant may
/// give its place to another card, so results know a card by its name alone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NamedCard {
    pub(super) card: Card,
    /// The designer's name, if it is not a printed card.
    own_name: Option<&'static str>,
}

impl NamedCard {
    /// Every printed card.
    pub fn printed() -> impl Iterator<Item = Self> {
        Card::ALL.into_iter().map(Self::from)
    }

    /// The cards that `rules` add.
    pub fn own(rules: &Rules) -> impl Iterator<Item = Self> {
        Self::in_order(rules.settings().names_of(ItemKind::Card))
    }

    /// The cards of one's own among the names of some stored measures, in their order.
    pub fn own_among(measures: &[String]) -> impl Iterator<Item = Self> {
        Self::in_order(measures.iter().filter_map(|measure| {
            let name = measure.strip_prefix("card_")?.strip_suffix("_dealt")?;
            // A printed card's name is refused here.
            Some(ItemKind::Card.named(name).ok()?.name)
        }))
    }

    fn in_order(names: impl Iterator<Item = &'static str>) -> impl Iterator<Item = Self> {
        Card::OWN.into_iter().zip(names).map(|(card, name)| Self { card, own_name: Some(name) })
    }
}

impl From<Card> for NamedCard {
    fn from(card: Card) -> Self {
        Self { card, own_name: None }
    }
}

impl fmt::Display for NamedCard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.own_name {
            Some(name) => f.write_str(name),
            None => self.card.fmt(f),
        }
    }
}
