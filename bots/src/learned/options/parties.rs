//! The sets of members that are worth telling apart as a stake.

use capone_engine::{Member, Members, Rules};

/// For each set of members at home, the parties that the network chooses among.
pub(crate) struct Parties(Vec<Vec<Members>>);

impl Parties {
    /// Of parties that are worth the same and allow the same company, only the one whose best member
    /// is worth least is kept: it risks least to an action card, and leaves the Mama the best partner.
    pub(crate) fn new(rules: &Rules) -> Self {
        let likeness = |party: Members| {
            let has = |member| party.contains(member);
            (rules.members_value(party), has(Member::Don), has(Member::Mama), party.len() == 1)
        };
        let head = |party: Members| party.iter().map(|member| rules.member_value(member)).max();
        let mut all: Vec<_> = Members::ALL.subsets().filter(|it| it.may_share_a_site()).collect();
        all.sort_by_cached_key(|&party| (likeness(party), head(party)));
        let at_home = |home: Members| {
            let mut parties = all.clone();
            parties.retain(|&party| (party - home).is_empty());
            parties.dedup_by_key(|party| likeness(*party));
            parties
        };
        Self((0..=u8::MAX).map(Members::from_bits).map(at_home).collect())
    }

    #[inline]
    pub(super) fn at_home(&self, home: Members) -> &[Members] {
        &self.0[usize::from(home.bits())]
    }
}
