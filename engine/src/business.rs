//! The illegal businesses and their sites.

use std::fmt;

use crate::bits::bit_set;
use crate::names::{named, named_enum};

named_enum! {
    /// An illegal business.
    ///
    /// ```
    /// use capone_engine::Business;
    ///
    /// assert_eq!("Night-Club".parse(), Ok(Business::NightClub));
    /// assert_eq!(Business::NightClub.name(), "night_club");
    /// ```
    Business, "business", 10:
    WeaponsShop = "weapons_shop",
    Bank = "bank",
    Jeweller = "jeweller",
    Casino = "casino",
    PrintShop = "print_shop",
    NightClub = "night_club",
    LoanOffice = "loan_office",
    Pawnshop = "pawnshop",
    Bar = "bar",
    CurrencyExchange = "currency_exchange",
}

/// One site of an illegal business, such as `casino_2`.
///
/// ```
/// use capone_engine::{Business, Site};
///
/// let site: Site = "casino_2".parse()?;
/// assert_eq!((site.business(), site.number()), (Business::Casino, 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Site(u8);

impl Site {
    const MOST_PER_BUSINESS: u8 = 3;

    /// Every site that any rules can have. [`Rules::sites`](crate::Rules::sites) gives those in play.
    pub const ALL: [Self; 30] = {
        let mut all = [Self(0); 30];
        let mut index = 0;
        while index < all.len() {
            all[index] = Self(index as u8);
            index += 1;
        }
        all
    };

    #[inline]
    pub(crate) const fn at(index: u8) -> Self {
        Self(index)
    }

    #[inline]
    pub(crate) const fn of(business: Business, offset: u8) -> Self {
        Self(business as u8 * Self::MOST_PER_BUSINESS + offset)
    }

    /// Its place in [`Self::ALL`].
    #[inline]
    pub const fn index(self) -> usize {
        // The index is always below 32. Saying so lets the compiler drop the bounds check of a table.
        self.0 as usize % 32
    }

    /// The business that it belongs to.
    #[inline]
    pub const fn business(self) -> Business {
        Business::ALL[(self.0 / Self::MOST_PER_BUSINESS) as usize]
    }

    /// Its number within the business, from 1.
    #[inline]
    pub const fn number(self) -> u8 {
        self.0 % Self::MOST_PER_BUSINESS + 1
    }
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}_{}", self.business(), self.number())
    }
}

named!(Site, "site");

bit_set! {
    /// A set of sites.
    ///
    /// ```
    /// use capone_engine::{Business, PlayerCount, Rules, Sites};
    ///
    /// let rules = Rules::standard(PlayerCount::FOUR);
    /// let others: Sites = rules.sites() - rules.sites_of(Business::Bank);
    /// assert_eq!(others.len(), 18);
    /// ```
    Sites of Site in u32
}
