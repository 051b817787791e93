//! The eight members of a family.

use crate::bits::bit_set;
use crate::names::named_enum;

named_enum! {
    /// A member of a family. Bodyguards are not members.
    ///
    /// ```
    /// use capone_engine::{Member, PlayerCount, Rules};
    ///
    /// let rules = Rules::standard(PlayerCount::FOUR);
    /// assert_eq!(rules.member_value(Member::Don).dollars(), 100_000);
    /// ```
    Member, "member", 8:
    Don = "don",
    Mama = "mama",
    RightHand = "right_hand",
    Collector = "collector",
    Lawyer = "lawyer",
    Accountant = "accountant",
    Secretary = "secretary",
    Novice = "novice",
}

impl Member {
    #[inline]
    pub(crate) const fn at(index: u8) -> Self {
        Self::from_index(index as usize % 8).expect("a family has eight members")
    }
}

bit_set! {
    /// Some members of one family.
    ///
    /// ```
    /// use capone_engine::{Member, Members};
    ///
    /// let pair = Members::only(Member::Mama) | Members::only(Member::Novice);
    /// assert!(pair.may_share_a_site());
    /// assert!(!(pair | Members::only(Member::Lawyer)).may_share_a_site());
    /// ```
    Members of Member in u8
}

impl Members {
    /// The whole family.
    pub const ALL: Self = Self(u8::MAX);

    /// The set whose [`bits`](Self::bits) these are.
    #[inline]
    pub const fn from_bits(bits: u8) -> Self {
        Self(bits)
    }

    /// Whether these may stand on one site: the Don with no other member, the Mama with one at most.
    #[inline]
    pub const fn may_share_a_site(self) -> bool {
        let (don, mama) = (self.contains(Member::Don), self.contains(Member::Mama));
        !(don & (self.len() > 1) | mama & (self.len() > 2))
    }

    /// Every subset, from the empty set up to this one.
    #[inline]
    pub fn subsets(self) -> impl Iterator<Item = Self> + Clone {
        std::iter::successors(Some(Self::NONE), move |set| {
            (*set != self).then(|| Self(set.0.wrapping_sub(self.0) & self.0))
        })
    }
}
