//! Which members can join those who already stand on a site.

use std::sync::OnceLock;

use crate::{Member, Members};

/// A site's members, reduced to what decides who may join them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Company {
    /// No member.
    Nobody,
    /// One member who is neither the Don nor the Mama.
    One,
    /// Several such members.
    Several,
    /// The Mama alone.
    Mama,
    /// The Don, or the Mama with a member.
    Full,
    /// Not a real company: it selects the parties of the year's last card, which are single members.
    LastCard,
}

/// The most parties that one home allows: the Don alone, the Mama alone or with one of six, and any of the 64 sets of those six.
const MOST_PARTIES: usize = 72;

#[derive(Clone, Copy)]
struct PartyList {
    len: u8,
    sets: [Members; MOST_PARTIES],
}

impl Company {
    pub(crate) const ALL: [Self; 6] =
        [Self::Nobody, Self::One, Self::Several, Self::Mama, Self::Full, Self::LastCard];

    #[inline]
    pub(crate) fn of(present: Members) -> Self {
        COMPANIES[usize::from(present.0)]
    }

    /// The members who may each join this company alone.
    #[inline(always)]
    pub(crate) fn singles(self) -> Members {
        const SINGLES: [Members; 6] = {
            let mut singles = [Members::NONE; 6];
            let mut entry = 0;
            while entry < 6 * 8 {
                if Company::ALL[entry / 8].admits(Members(1 << (entry % 8))) {
                    singles[entry / 8].0 |= 1 << (entry % 8);
                }
                entry += 1;
            }
            singles
        };
        SINGLES[self as usize]
    }

    const fn classify(present: Members) -> Self {
        let mama = present.contains(Member::Mama);
        match present.len() {
            0 => Self::Nobody,
            _ if present.contains(Member::Don) => Self::Full,
            1 if mama => Self::Mama,
            _ if mama => Self::Full,
            1 => Self::One,
            _ => Self::Several,
        }
    }

    const fn admits(self, party: Members) -> bool {
        let (don, mama) = (party.contains(Member::Don), party.contains(Member::Mama));
        match self {
            Self::Nobody => party.may_share_a_site(),
            Self::One => !don && (!mama || party.len() == 1),
            Self::Several => !don && !mama,
            Self::Mama => !don && party.len() <= 1,
            Self::Full => party.is_empty(),
            Self::LastCard => party.len() == 1,
        }
    }
}

static COMPANIES: [Company; 256] = {
    let mut table = [Company::Nobody; 256];
    let mut present = 0;
    while present < table.len() {
        table[present] = Company::classify(Members(present as u8));
        present += 1;
    }
    table
};

/// The parties by company and by the members at home.
#[derive(Clone)]
pub(crate) struct PartyTable([[PartyList; 256]; 6]);

impl PartyTable {
    /// The parties of at most so many members.
    pub(crate) fn up_to(most_members: u8) -> &'static Self {
        /// By the limit, from 1. No party has more than six members, so a higher one changes nothing.
        static LIMITED: [OnceLock<Box<PartyTable>>; 5] = [const { OnceLock::new() }; 5];
        let Some(table) = LIMITED.get(usize::from(most_members) - 1) else { return &PARTIES };
        table.get_or_init(|| {
            let mut table = Box::new(PARTIES.clone());
            for list in table.0.as_flattened_mut() {
                let all = list.sets.into_iter().take(list.len.into());
                list.len = 0;
                for party in all.filter(|party| party.len() <= most_members.into()) {
                    list.sets[usize::from(list.len)] = party;
                    list.len += 1;
                }
            }
            table
        })
    }

    /// Every set of members from `home` that may join `company`, the empty one included.
    #[inline(always)]
    pub(crate) fn of(&self, company: Company, home: Members) -> &[Members] {
        let parties = &self.0[company as usize][usize::from(home.0)];
        &parties.sets[..parties.len.into()]
    }
}

static PARTIES: PartyTable = {
    let mut table = [[PartyList { len: 0, sets: [Members::NONE; MOST_PARTIES] }; 256]; 6];
    let mut entry = 0;
    while entry < 6 * 256 {
        let (company, home) = (Company::ALL[entry / 256], entry as u8);
        let parties = &mut table[entry / 256][entry % 256];
        let mut party = 0u8;
        loop {
            if company.admits(Members(party)) {
                parties.sets[parties.len as usize] = Members(party);
                parties.len += 1;
            }
            if party == home {
                break;
            }
            party = party.wrapping_sub(home) & home;
        }
        entry += 1;
    }
    PartyTable(table)
};
