//! A card as records and the protocol name it.

use serde::{Deserialize, Serialize};

use crate::{Card, Rules, UnknownName};

/// The name of a card. Only the rules can tell which card of one's own a name stands for.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct CardName(std::borrow::Cow<'static, str>);

impl CardName {
    /// The name that `card` has under `rules`.
    pub fn new(card: Card, rules: &Rules) -> Self {
        Self(rules.card_name(card).into())
    }

    /// The names of several cards.
    pub fn each(cards: impl IntoIterator<Item = Card>, rules: &Rules) -> Vec<Self> {
        cards.into_iter().map(|card| Self::new(card, rules)).collect()
    }

    /// The name as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The card that has this name under `rules`.
    pub fn card(&self, rules: &Rules) -> Result<Card, UnknownName> {
        rules.card_named(&self.0)
    }
}
