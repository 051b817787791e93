//! The sets of members that are worth telling apart as a stake.

use capone_engine::{Member, Members, Rules};

/// For each set of members at home, the parties that the network chooses among.
pub(crate) struct PartyTable(Vec<Vec<Members>>);

impl PartyTable {
    pub(crate) fn new(rules: &Rules) -> Self {
        Self((0..=u8::MAX).map(|home| worth_weighing(rules, Members::from_bits(home))).collect())
    }

    #[inline(always)]
    pub(super) fn at_home(&self, home: Members) -> &[Members] {
        &self.0[usize::from(home.bits())]
    }
}

/// Nobody, the Don, the Mama alone or with the cheapest or the dearest of the crew, and any number of
/// the crew from the cheapest up or from the dearest down. Bodyguards give the finer steps.
fn worth_weighing(rules: &Rules, home: Members) -> Vec<Members> {
    let (don, mama) = (home & Members::only(Member::Don), home & Members::only(Member::Mama));
    let mut crew: Vec<Member> = (home - don - mama).iter().collect();
    crew.sort_by_key(|&member| rules.member_value(member));
    let mut parties = vec![Members::NONE, don, mama];
    parties.extend(
        [crew.first(), crew.last()].into_iter().flatten().map(|&it| mama | Members::only(it)),
    );
    for size in 1..=crew.len() {
        let (cheapest, dearest) = (&crew[..size], &crew[crew.len() - size..]);
        parties.extend([cheapest, dearest].map(|part| Members::from_iter(part.iter().copied())));
    }
    parties.retain(|party| party.len() <= rules.max_members().into());
    let likeness = |party: &Members| {
        (rules.members_value(*party), party.len(), (*party & (don | mama)).bits())
    };
    parties.sort_by_key(likeness);
    parties.dedup_by_key(|party| likeness(party));
    parties
}
