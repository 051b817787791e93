//! The tally: all that is kept of a cell's games. It holds only integers, so merging tallies is
//! exact in any order.

mod moments;
mod pool;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use moments::Moments;
pub use pool::{Places, TableTally};

use crate::measure::{FamilyName, Measure, NamedCard, Score};

/// The sufficient statistics of some deals of one cell. The default has no deals, and merges with
/// any tally.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    /// The deals played.
    pub deals: u64,
    /// The histogram of the finished games' lengths in years.
    pub lengths: BTreeMap<u8, u64>,
    /// In a tournament's pool, the wins at each table, by the table's index in the schedule. Games
    /// with forfeits are kept apart; see [`TableTally::key`].
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub tables: BTreeMap<u32, TableTally>,
    /// By side, the appearances that it has forfeited.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub forfeits: BTreeMap<u8, u64>,
    #[serde(with = "by_name")]
    measures: NamedSums,
}

type NamedSums = (Arc<[String]>, Vec<Moments>);

impl Tally {
    /// Adds one deal. `scores` has an entry for each of `names`; `baseline` has the baseline cell's
    /// scores on the same deal, or is empty.
    pub fn add(&mut self, names: &Arc<[String]>, scores: &[Score], baseline: &[Score]) {
        self.add_all(names, &[(scores, baseline)]);
    }

    /// Like [`Self::add`] for up to 30,000 deals, which is faster: each sum stays in a register.
    pub fn add_all(&mut self, names: &Arc<[String]>, deals: &[(&[Score], &[Score])]) {
        let Some((_, first_baseline)) = deals.first() else { return };
        if self.deals == 0 {
            self.measures = (Arc::clone(names), vec![Moments::default(); names.len()]);
        }
        self.deals += deals.len() as u64;
        for (at, sums) in self.measures.1.iter_mut().enumerate() {
            sums.add_all(deals.iter().map(|(scores, _)| scores[at]));
            if at < first_baseline.len() {
                sums.pair_all(deals.iter().map(|(scores, baseline)| (scores[at], baseline[at])));
            }
        }
    }

    /// Adds other deals of the same cell. A measure that either side lacks is dropped, since it
    /// would cover only some of the deals.
    pub fn merge(&mut self, other: &Self) {
        if self.deals == 0 {
            self.measures.clone_from(&other.measures);
        } else if self.measures.0 == other.measures.0 {
            self.measures
                .1
                .iter_mut()
                .zip(&other.measures.1)
                .for_each(|(sums, more)| sums.merge(more));
        } else if other.deals > 0 {
            let both = self.measures().filter_map(|(name, mut sums)| {
                sums.merge(&other.named(name)?);
                Some((name.to_owned(), sums))
            });
            let (names, sums): (Vec<_>, _) = both.unzip();
            self.measures = (names.into(), sums);
        }
        self.add_counts(other);
        for (&place, table) in &other.tables {
            self.tables.entry(place).or_default().merge(table);
        }
    }

    /// This pool's tally together with that of an earlier pool, whose sides are the first of this
    /// one's. The two had different schedules, so their tables stay apart.
    #[must_use]
    pub fn with_earlier_pool(&self, earlier: &Self) -> Self {
        if self.deals == 0 {
            return earlier.clone();
        }
        let mut whole = self.clone();
        // A newcomer's wins have no earlier sums, and need none: it held no seat then.
        for (name, sums) in self.measures.0.iter().zip(&mut whole.measures.1) {
            sums.merge(&earlier.named(name).unwrap_or_default());
        }
        whole.add_counts(earlier);
        let tables = earlier.tables.values().chain(self.tables.values());
        Self { tables: (0..).zip(tables.cloned()).collect(), ..whole }
    }

    fn add_counts(&mut self, other: &Self) {
        self.deals += other.deals;
        for (&years, games) in &other.lengths {
            *self.lengths.entry(years).or_default() += games;
        }
        for (&side, appearances) in &other.forfeits {
            *self.forfeits.entry(side).or_default() += appearances;
        }
    }

    /// The appearances that a side has forfeited.
    pub fn forfeits_of(&self, side: usize) -> u64 {
        self.forfeits.get(&(side as u8)).copied().unwrap_or_default()
    }

    /// Every measure, by name.
    fn measures(&self) -> impl Iterator<Item = (&str, Moments)> {
        self.measures.0.iter().map(String::as_str).zip(self.measures.1.iter().copied())
    }

    /// The sums of the measure with this name, if it was taken.
    fn named(&self, name: &str) -> Option<Moments> {
        self.measures().find(|(known, _)| *known == name).map(|(_, sums)| sums)
    }

    /// The cards of one's own that were measured.
    pub fn own_cards(&self) -> impl Iterator<Item = NamedCard> {
        NamedCard::own_among(&self.measures.0)
    }

    /// The families that were measured; none, unless the rules have named ones.
    pub fn families(&self) -> impl Iterator<Item = FamilyName> {
        FamilyName::among(&self.measures.0)
    }

    /// The sums of a measure; zeros if it was not taken.
    pub fn of(&self, measure: Measure) -> Moments {
        self.named(&measure.to_string()).unwrap_or_default()
    }
}

/// Stores the measures as an ordered map from name to sums, so that a later release can add some.
mod by_name {
    use indexmap::IndexMap;
    use serde::{Deserialize, Deserializer, Serializer};

    use super::{Moments, NamedSums};

    pub(super) fn serialize<S: Serializer>(named: &NamedSums, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(named.0.iter().zip(&named.1))
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<NamedSums, D::Error> {
        let map = IndexMap::<String, Moments>::deserialize(from)?;
        let (names, sums): (Vec<_>, _) = map.into_iter().unzip();
        Ok((names.into(), sums))
    }
}
