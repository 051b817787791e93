//! The few sets of members that are worth staking, of the dozens that a home allows.

use std::array::from_fn;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use capone_engine::{Member, Members, Rules};

use super::Weights;

/// Three cards can stake any family: one for the Don, one for the Mama with a member, and one for
/// all the others. Under a limit on a stake's members it takes more, but looking further ahead wins
/// no more games.
pub(super) const CARDS_FOR_ALL: usize = 3;

/// Eight parties from one home, one in each SIMD lane. The first is
/// always the empty party, for a stake of bodyguards alone.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct Parties {
    pub(super) value: [f32; 8],
    /// The value of its members who have no heir.
    pub(super) mortal_value: [f32; 8],
    /// The value of each party's best member.
    pub(super) top_value: [f32; 8],
    /// By the cards left to stake with, what the members who stay home still promise.
    pub(super) promise: [[f32; 8]; CARDS_FOR_ALL + 1],
    pub(super) members: [Members; 8],
}

/// The tables by the members at home.
pub(super) struct Homes {
    pub(super) parties: [Parties; 256],
    /// See [`stakeable`].
    pub(super) stakeable: [[f32; CARDS_FOR_ALL + 1]; 256],
}

impl Homes {
    /// The tables, given the value of every set of members.
    ///
    /// They are most of a policy's memory, and a sweep has a policy for each of thousands of
    /// rule sets. So recent tables are memoised, and policies with equal inputs share them.
    pub(super) fn of(rules: &Rules, value: &[f32; 256], weights: &Weights) -> Arc<Self> {
        const MOST_REMEMBERED: usize = 64;
        type Tables = BTreeMap<Vec<u32>, Arc<Homes>>;
        static TABLES: Mutex<Tables> = Mutex::new(BTreeMap::new());

        let Weights { don_patience, mama_patience, crew_patience, ambush, .. } = *weights;
        let inputs =
            value.iter().copied().chain([don_patience, mama_patience, crew_patience, ambush]);
        let levers = [rules.max_members(), rules.heirs().bits()].map(u32::from);
        let key: Vec<u32> = inputs.map(f32::to_bits).chain(levers).collect();
        let tables = || TABLES.lock().unwrap_or_else(PoisonError::into_inner);
        let known = tables().get(&key).cloned();
        known.unwrap_or_else(|| {
            let (table, mut tables) = (Self::compute(rules, value, weights), tables());
            if tables.len() == MOST_REMEMBERED {
                tables.clear();
            }
            Arc::clone(tables.entry(key).or_insert(table))
        })
    }

    /// Every rule and weight that is read here must be part of the key in [`Self::of`].
    fn compute(rules: &Rules, value: &[f32; 256], weights: &Weights) -> Arc<Self> {
        let of = |members: Members| value[usize::from(members.bits())];
        let patient = from_fn(|bits| {
            let patience = |member| match member {
                Member::Don => weights.don_patience,
                Member::Mama => weights.mama_patience,
                _ => weights.crew_patience,
            };
            let members = Members::from_bits(bits as u8).iter();
            members.map(|member| of(Members::only(member)) * patience(member)).sum()
        });
        let most_members = usize::from(rules.max_members());
        let [stakeable, promised] = [value, &patient].map(|worth| stakeable(worth, most_members));
        let row = |bits: usize| {
            let home = Members::from_bits(bits as u8);
            let members = worth_staking(home, most_members, of);
            let promise = |cards: usize, party: Members| {
                let rest = usize::from((home - party).bits());
                promised[rest][cards] + weights.ambush * stakeable[rest][cards.min(1)]
            };
            let top_value =
                |party: Members| party.iter().map(Members::only).map(of).fold(0.0, f32::max);
            Parties {
                value: members.map(of),
                mortal_value: members.map(|party| of(party - rules.heirs())),
                top_value: members.map(top_value),
                promise: from_fn(|cards| members.map(|party| promise(cards, party))),
                members,
            }
        };
        Arc::new(Self { parties: from_fn(row), stakeable })
    }
}

/// By home and by number of cards, the most `worth` that those cards can put on sites.
fn stakeable(worth: &[f32; 256], most_members: usize) -> [[f32; CARDS_FOR_ALL + 1]; 256] {
    let mut table = [[0.0f32; CARDS_FOR_ALL + 1]; 256];
    let is_party = |party: &Members| party.may_share_a_site() && party.len() <= most_members;
    for cards in 1..=CARDS_FOR_ALL {
        for bits in 0..table.len() {
            let home = Members::from_bits(bits as u8);
            let with = |party: Members| {
                let rest = usize::from((home - party).bits());
                worth[usize::from(party.bits())] + table[rest][cards - 1]
            };
            let parties = home.subsets().filter(is_party);
            table[bits][cards] = parties.map(with).fold(0.0, f32::max);
        }
    }
    table
}

fn worth_staking(
    home: Members,
    most_members: usize,
    value: impl Fn(Members) -> f32,
) -> [Members; 8] {
    let (don, mama) = (home & Members::only(Member::Don), home & Members::only(Member::Mama));
    let crew = home - don - mama;
    let by_value = |a: &Members, b: &Members| value(*a).total_cmp(&value(*b));
    let cheapest =
        |party: Members| party.iter().map(Members::only).min_by(by_value).unwrap_or_default();
    let best = crew.iter().map(Members::only).max_by(by_value).unwrap_or_default();
    let least = cheapest(crew);
    let halves = crew.subsets().filter(|&part| 2.0 * value(part) >= value(crew));
    let half = halves.min_by(by_value).unwrap_or_default();
    // A party that is too large loses its cheapest members.
    let within_limit = |mut party: Members| {
        while party.len() > most_members {
            party -= cheapest(party);
        }
        party
    };
    [Members::NONE, least, half, crew - best, crew, mama | least, mama | best, don]
        .map(within_limit)
}
