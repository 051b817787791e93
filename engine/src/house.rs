//! House rules: when something happens to a family, the bank pays it or charges it.

use crate::names::named_enum;
use crate::{FamilyId, Money};

named_enum! {
    /// What sets a house rule off.
    ///
    /// | | happens to | its value |
    /// | --- | --- | --- |
    /// | `stake` | the mover, for any stake | that of the pieces staked |
    /// | `outbid` | the mover, for a stake on a rival's site | the same |
    /// | `discard` | the mover | none |
    /// | `loss` | a family of which a move sends members to the harbour | that of those members |
    /// | `round_end` | every family | what its sites would pay now |
    /// | `deal` | every family | none |
    Trigger, "trigger", 6:
    Stake = "stake",
    Outbid = "outbid",
    Discard = "discard",
    Loss = "loss",
    RoundEnd = "round_end",
    Deal = "deal",
}

impl Trigger {
    /// Whether it has a value, of which a rule can pay a share.
    pub const fn has_value(self) -> bool {
        !matches!(self, Self::Discard | Self::Deal)
    }
}

/// Some rounds of a year. Round k is everybody's k-th card.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rounds(u8);

impl Rounds {
    /// The last round that any rules can have.
    pub const LAST: u8 = 8;

    /// Whether there is none.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether this round, from 1, is among them.
    #[inline]
    pub fn contains(self, round: u8) -> bool {
        self.0 >> (round - 1) & 1 != 0
    }

    /// The rounds in order.
    pub fn iter(self) -> impl Iterator<Item = u8> {
        (1..=Self::LAST).filter(move |&round| self.contains(round))
    }
}

impl FromIterator<u8> for Rounds {
    fn from_iter<I: IntoIterator<Item = u8>>(rounds: I) -> Self {
        Self(rounds.into_iter().fold(0, |bits, round| bits | 1 << (round - 1)))
    }
}

/// The families for which a house rule holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Only {
    /// All.
    Anyone,
    /// Those of [`Rank::Richest`].
    Richest,
    /// Those of [`Rank::Poorest`].
    Poorest,
    /// One named family.
    Family(FamilyId),
}

impl Only {
    /// What `only` takes beside the name of a family.
    pub const WORDS: [&str; 3] = ["anyone", "richest", "poorest"];
}

/// Where a family stands by wealth. All who are tied share a rank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rank {
    /// Neither of the others. All families have this rank while they are equally rich.
    #[default]
    Between,
    /// No family is richer, and some are poorer.
    Richest,
    /// No family is poorer, and some are richer.
    Poorest,
}

/// All that decides which house rules hold for a family.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Status {
    /// Which named family it is, unless it is a plain one.
    pub family: Option<FamilyId>,
    /// Where it stands by wealth.
    pub rank: Rank,
}

impl Status {
    /// Every status where so many families have names, in the order of [`Self::index`].
    pub fn all(named_families: usize) -> impl Iterator<Item = Self> {
        let families = [None].into_iter().chain(FamilyId::all().take(named_families).map(Some));
        families.flat_map(|family| {
            [Rank::Between, Rank::Richest, Rank::Poorest].map(|rank| Self { family, rank })
        })
    }

    /// Its place in [`Self::all`], for tables.
    #[inline]
    pub fn index(self) -> usize {
        3 * self.family.map_or(0, |family| family.index() + 1) + self.rank as usize
    }
}

/// One of the house rules of some rules, by its place among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HouseRuleId(pub(crate) u8);

impl HouseRuleId {
    /// How many house rules one set of rules can have.
    pub const COUNT: usize = 8;

    /// Its place in [`Rules::house_rules`](crate::Rules::house_rules).
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A house rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HouseRule {
    /// The designer's name for it.
    pub name: &'static str,
    /// What sets it off.
    pub when: Trigger,
    /// The rounds in which it holds; all, if there is none.
    pub rounds: Rounds,
    /// The families for which it holds.
    pub only: Only,
    /// What the bank pays.
    pub gain: Money,
    /// The share of the trigger's value that the bank pays on top.
    pub percent: u8,
    /// What the family then pays the bank, as far as its cash goes.
    pub cost: Money,
}

impl HouseRule {
    /// Whether it holds in this round, from 1.
    #[inline]
    pub fn holds_in(&self, round: u8) -> bool {
        self.rounds.is_empty() || self.rounds.contains(round)
    }

    #[inline]
    pub(crate) fn holds_for(&self, status: Status) -> bool {
        match self.only {
            Only::Anyone => true,
            Only::Richest => status.rank == Rank::Richest,
            Only::Poorest => status.rank == Rank::Poorest,
            Only::Family(family) => status.family == Some(family),
        }
    }

    /// What the bank pays if the trigger has this value.
    #[inline]
    pub(crate) fn payment(&self, value: Money) -> Money {
        self.gain + Money::from_thousands(value.thousands() * u32::from(self.percent) / 100)
    }
}
