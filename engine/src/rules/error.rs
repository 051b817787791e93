//! Why a rule key, a value or a whole set of rules cannot be used.

use super::{Item, ItemKind, Key, Kind};
use crate::names::LONGEST_NAME;
use crate::{Aim, Fate, Money, PlayerCount, Seat, Trigger, UnknownName};

/// A rule key or value that cannot be used. The message says what would be right.
///
/// ```
/// use capone_engine::{PlayerCount, Rules};
///
/// let error = Rules::with(PlayerCount::FOUR, &[("invest.gaol", "8")]).unwrap_err();
/// assert!(error.to_string().contains("did you mean `invest.goal`?"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{fault}")]
pub struct RulesError {
    fault: Box<Fault>,
    keys: Vec<&'static Key>,
}

impl RulesError {
    pub(super) fn about(keys: impl IntoIterator<Item = &'static Key>, fault: Fault) -> Self {
        Self { fault: Box::new(fault), keys: keys.into_iter().collect() }
    }

    /// The keys that do not go together, so that a caller can say where they were set.
    #[doc(hidden)]
    pub fn keys(&self) -> &[&'static Key] {
        &self.keys
    }
}

/// What a [`RulesError`] says. `place` is where the user wrote a key.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Fault {
    #[error("{place}: {error}")]
    Key { place: String, error: KeyError },
    #[error("{place}: {error}")]
    Value { place: String, error: ValueError },
    #[error(
        "the rules have {count} {}, and at most {} fit; take out `{}` or another",
        .extra.kind.plural(), .extra.kind.most(), .extra.name
    )]
    TooMany { count: usize, extra: Item },
    #[error("{item} {fault}{}", or_did_you_mean(.item.kind, .similar.as_deref()))]
    Item { item: Item, fault: ItemFault, similar: Option<String> },
    #[error("with {0} players {1}")]
    Conflict(PlayerCount, Conflict),
}

fn or_did_you_mean(kind: ItemKind, name: Option<&str>) -> String {
    name.map(|name| format!("; or did you mean the {} `{name}`?", kind.noun())).unwrap_or_default()
}

/// A name that is no rule key.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message says what its variant means")]
pub enum KeyError {
    #[error("{0} (`capone rules show` lists the keys)")]
    Unknown(UnknownName),
    #[error(
        "unknown rule key `{typed}`; did you mean `{meant}`? (`capone rules show` lists the keys)"
    )]
    WrongSection { typed: String, meant: String },
    #[error("`{0}` is no key; give each {1} a section of its own, as `[{0}.NAME]`", .kind.section(), .kind.noun())]
    NoItemName { kind: ItemKind },
    #[error("`{0}`: a key for one player count starts with players.3, .4, .5 or .6")]
    PlayerCount(String),
    #[error(
        "`cards.{0}` sets none of a card's keys; give the card an effect, as in \
         `cards.raid.gain = 20_000`"
    )]
    NoCardKey(String),
    #[error(
        "`{name}` cannot name a {}; use 1 to {LONGEST_NAME} lower-case letters from a to z, digits and `_`",
        .kind.noun()
    )]
    ItemName { kind: ItemKind, name: String },
    #[error(
        "`{0}` cannot name a family, since anyone, richest, poorest and plain have a meaning of \
         their own; choose another name"
    )]
    ReservedName(String),
    #[error(
        "`{name}` is a printed card, whose copies `{count_key}` sets; give a card of your own another \
         name"
    )]
    PrintedCard { name: String, count_key: String },
    #[error(transparent)]
    UnknownItemKey(UnknownName),
}

/// A value that does not fit its key. `given` is an excerpt of what the user wrote.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message says what its variant means")]
pub enum ValueError {
    #[error("`{key}` takes {wanted}, not {given}")]
    Unfit { key: &'static str, wanted: Kind, given: String },
    #[error("`{key}` takes {wanted}, not {given}; {advice}")]
    Amount { key: &'static str, wanted: Kind, given: String, advice: &'static str },
    #[error("`{key}` takes {wanted}, not {entries}")]
    Length { key: &'static str, wanted: Kind, entries: usize },
    #[error(
        "`{section}.{}` is no key; {}", .item.name, name_it(.item.kind, *.meant),
        section = .item.kind.section()
    )]
    Nameless { item: Item, meant: Option<&'static str> },
    #[error("`{key}`: {error}")]
    Name { key: &'static str, error: UnknownName },
}

fn name_it(kind: ItemKind, meant: Option<&str>) -> String {
    match meant {
        Some(key) => format!("did you mean `{key}`?"),
        None => format!(
            "give each {} a section with its name, as `[{}.NAME]`",
            kind.noun(),
            kind.section()
        ),
    }
}

/// What makes no sense in one item. The message follows the item's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum ItemFault {
    #[error(transparent)]
    Card(CardFault),
    #[error(transparent)]
    House(HouseFault),
}

impl ItemFault {
    /// Whether this one of the item's keys is at fault.
    pub(super) fn involves(&self, field: &str) -> bool {
        match self {
            Self::Card(fault) => fault.involves(field),
            Self::House(fault) => fault.involves(field),
        }
    }
}

/// Keys of a house rule that make no sense together.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum HouseFault {
    #[error("has no `when`; say what sets it off, with one of: {}", Trigger::NAMES.join(", "))]
    NoTrigger,
    #[error("has no effect; give it a `gain`, `percent` or `cost` above 0")]
    NoEffect,
    #[error("has no effect, since its `gain` and its `cost` are both {0}; keep one of them")]
    Cancels(Money),
    #[error(
        "has a `percent`, but a {0} has no value to take a share of; give it a `gain`, or set `when` \
         to stake, outbid, loss or round_end"
    )]
    NoValue(Trigger),
    #[error("has `rounds`, but the deal comes before the first round; leave `rounds` out")]
    RoundsOfTheDeal,
    #[error("has an {0} (the section `[families.{1}]` would declare it)")]
    UnknownFamily(UnknownName, String),
}

impl HouseFault {
    fn involves(&self, field: &str) -> bool {
        let fields: &[&str] = match self {
            Self::NoTrigger | Self::NoEffect => return true,
            Self::Cancels(_) => &["gain", "cost"],
            Self::NoValue(_) => &["when", "percent"],
            Self::RoundsOfTheDeal => &["when", "rounds"],
            Self::UnknownFamily(..) => &["only"],
        };
        fields.contains(&field)
    }
}

/// An aim and effects of a card of one's own that make no sense together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum CardFault {
    #[error(
        "has `take`, `take_per_site` or `demote`, which need a rival as the victim, but its `aim` is \
         {0}; use all_rivals, rival, richest_rival, rival_member or rival_site"
    )]
    NoVictim(Aim),
    #[error("has a `shield`, but its `aim` is {0}; a shield needs the aim own_site")]
    ShieldElsewhere(Aim),
    #[error("has both `shield` and `send`, but an emptied site has no shield; keep one")]
    ShieldAndSend,
    #[error(
        "has `send`, but its `aim` is {0}, which picks nobody to send; use rival_member, rival_site, \
         own_site, own_prisoner or own_dead"
    )]
    NobodyToSend(Aim),
    #[error("has the `aim` own_site, so its `send` can only be home, not {0}")]
    OwnSiteNotHome(Fate),
    #[error("has the `aim` {0}, so its `send` must be home")]
    MustSendHome(Aim),
    #[error("has no effect; give it `take`, `take_per_site`, `demote`, `send`, `shield` or `gain`")]
    NoEffect,
    #[error(
        "has the `aim` {0}, but does nothing to a rival; add `take`, `take_per_site` or `demote`, or \
         leave the aim out"
    )]
    Harmless(Aim),
}

impl CardFault {
    fn involves(self, field: &str) -> bool {
        let fields: &[&str] = match self {
            Self::NoVictim(_) => &["aim", "take", "take_per_site", "demote"],
            Self::ShieldElsewhere(_) => &["aim", "shield"],
            Self::ShieldAndSend => &["send", "shield"],
            Self::NobodyToSend(_) | Self::OwnSiteNotHome(_) | Self::MustSendHome(_) => {
                &["aim", "send"]
            }
            Self::NoEffect => return true,
            Self::Harmless(_) => &["aim", "gain"],
        };
        fields.contains(&field)
    }
}

/// Values that each fit their key, and make no game together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Conflict {
    #[error(
        "`invest.refund` ({refund}) is above `invest.price` ({price}); lower the refund to the price or \
         less"
    )]
    RefundAbovePrice { refund: Money, price: Money },
    #[error(
        "the deck has {cards} cards, but the deal needs {needed} ({each} each); lower \
         `setup.hand_size`, or add cards"
    )]
    ShortDeck { cards: usize, needed: u8, each: u8 },
    #[error(
        "`end.after_years` ({after}) is above `setup.max_years` ({most}), when a game is given up; \
         raise `setup.max_years` to {after} or more"
    )]
    EndTooLate { after: u8, most: u8 },
    #[error(
        "the family of seat {0} has no members; `family.without` and `setup.seat_without` together \
         must leave it at least one"
    )]
    NoMembers(Seat),
    #[error(
        "seat {seat} has {bodyguards} bodyguards; `bodyguards.count` and `setup.seat_bodyguards` \
         together may be at most {most}"
    )]
    TooManyBodyguards { seat: Seat, bodyguards: u8, most: u8 },
    #[error(
        "seat {seat} starts at level {level}, and `invest.goal` is {goal}; keep `setup.seat_level` \
         below the goal"
    )]
    StartsAtGoal { seat: Seat, level: u8, goal: u8 },
    #[error(
        "the family `{name}` has no members in seat {seat}; take one out of `families.{name}.without`"
    )]
    NamedWithoutMembers { name: &'static str, seat: Seat },
    #[error(
        "the family `{name}` has {bodyguards} bodyguards in seat {seat}, and {most} are the most; \
         lower `families.{name}.bodyguards` to {allowed} or less"
    )]
    NamedWithTooManyBodyguards {
        name: &'static str,
        seat: Seat,
        bodyguards: u8,
        most: u8,
        allowed: u8,
    },
    #[error(
        "the family `{name}` starts at level {level} in seat {seat}, and `invest.goal` is {goal}; \
         lower `families.{name}.level` to {allowed} or less"
    )]
    NamedStartsAtGoal { name: &'static str, seat: Seat, level: u8, goal: u8, allowed: u8 },
}
