//! What a bot is denied: reading the list, and telling which moves it forbids.

use std::collections::BTreeSet;
use std::fmt;

use capone_engine::{Card, CardKind, Mechanism, Move, Position, Rules, UnknownName, names};

/// The value of `never`.
#[derive(Debug, Default)]
pub(crate) struct Denial {
    /// By [`Mechanism::index`].
    mechanisms: [bool; Mechanism::ALL.len()],
    /// Action cards go by name, since the rules decide which card a designer's name stands for.
    cards: BTreeSet<String>,
}

/// Why some text is no value of `never`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum DenialError {
    #[error("`never` takes names that are joined by +, as in never=bail+fbi")]
    EmptyName,
    #[error(
        "`{0}` is the card of a business; `never` takes an action card, or one of: {names}",
        names = Mechanism::NAMES.join(", ")
    )]
    Business(String),
    #[error("`never` names `{0}` twice; keep one")]
    Twice(String),
    #[error("the deck has no `{0}` under these rules, so `never` would deny nothing; leave it out")]
    NotInDeck(String),
    #[error(transparent)]
    Unknown(#[from] UnknownName),
}

impl Denial {
    /// Reads names that are joined by `+`. Any name that is no mechanism is taken for a card, which
    /// [`Self::check`] looks for once the rules are known.
    pub(crate) fn read(text: &str) -> Result<Self, DenialError> {
        let mut denial = Self::default();
        for name in text.split('+').map(names::fold) {
            let card = name.strip_prefix("cards.").unwrap_or(&name);
            let is_new = if let Ok(mechanism) = name.parse::<Mechanism>() {
                !std::mem::replace(&mut denial.mechanisms[mechanism.index()], true)
            } else if card.is_empty() {
                return Err(DenialError::EmptyName);
            } else if card.parse::<Card>().is_ok_and(|card| !card.is_action()) {
                return Err(DenialError::Business(card.to_owned()));
            } else {
                denial.cards.insert(card.to_owned())
            };
            if !is_new {
                return Err(DenialError::Twice(names::excerpt(name)));
            }
        }
        Ok(denial)
    }

    /// Refuses a card that none of these rule sets has in its deck.
    pub(crate) fn check(&self, rule_sets: &[Rules]) -> Result<(), DenialError> {
        let in_deck = |rules: &Rules| {
            let actions = rules.cards().filter(|card| card.is_action());
            Vec::from_iter(actions.map(|card| rules.card_name(card)))
        };
        let in_play: BTreeSet<&str> = rule_sets.iter().flat_map(in_deck).collect();
        let Some(lacking) = self.cards.iter().find(|name| !in_play.contains(name.as_str())) else {
            return Ok(());
        };
        if rule_sets.iter().any(|rules| rules.card_named(lacking).is_ok()) {
            return Err(DenialError::NotInDeck(lacking.clone()));
        }
        let known = Mechanism::NAMES.iter().copied().chain(in_play);
        Err(UnknownName::new("mechanism or action card", lacking, known).into())
    }

    pub(super) fn denies(&self, mechanism: Mechanism) -> bool {
        self.mechanisms[mechanism.index()]
    }

    /// Whether every use of this card is forbidden.
    pub(super) fn is_dead(&self, rules: &Rules, card: Card) -> bool {
        match card.kind() {
            CardKind::Illegal(_) => false,
            CardKind::Legal => self.denies(Mechanism::Legal),
            CardKind::Takeover if self.denies(Mechanism::Outbid) => true,
            _ => self.cards.contains(rules.card_name(card)),
        }
    }

    /// Whether the seat to move may make this move, as far as the denial goes.
    pub(super) fn allows(&self, position: &Position<'_>, mv: Move) -> bool {
        let uses_dead_card = !matches!(mv, Move::Discard(_))
            && mv.card().is_some_and(|card| self.is_dead(position.rules(), card));
        !uses_dead_card && Mechanism::of(position, mv).is_none_or(|used| !self.denies(used))
    }
}

/// The one spelling that a run stores, so that `FBI+bail` and `bail+fbi` are the same bot.
impl fmt::Display for Denial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mechanisms = Mechanism::ALL.into_iter().filter(|&mechanism| self.denies(mechanism));
        let cards = self.cards.iter().map(|name| Mechanism::name_for_card(name));
        let names = mechanisms.map(|mechanism| mechanism.to_string()).chain(cards);
        f.write_str(&Vec::from_iter(names).join("+"))
    }
}
