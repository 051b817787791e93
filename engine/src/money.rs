//! Amounts of money.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul, Sub, SubAssign};

/// An amount of dollars. The game knows only whole thousands.
///
/// ```
/// use capone_engine::Money;
///
/// let cash = Money::from_thousands(40) * 3;
/// assert_eq!((cash.dollars(), cash.to_string().as_str()), (120_000, "$120,000"));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Money(u32);

impl Money {
    /// No money.
    pub const ZERO: Self = Self(0);

    /// So many thousand dollars.
    #[inline]
    pub const fn from_thousands(thousands: u32) -> Self {
        Self(thousands)
    }

    /// The amount in thousands of dollars.
    #[inline]
    pub const fn thousands(self) -> u32 {
        self.0
    }

    /// The amount in dollars.
    #[inline]
    pub const fn dollars(self) -> u64 {
        self.0 as u64 * 1000
    }

    /// What is left after paying `other`, or nothing.
    #[inline]
    pub const fn saturating_sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }

    /// How many things at `price` this buys, up to `most`.
    #[inline]
    pub fn buys(self, price: Self, most: u8) -> u8 {
        self.0.checked_div(price.0).map_or(most, |count| count.min(most.into()) as u8)
    }
}

impl Add for Money {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Money {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Mul<u8> for Money {
    type Output = Self;
    #[inline]
    fn mul(self, times: u8) -> Self {
        Self(self.0 * u32::from(times))
    }
}

impl AddAssign for Money {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Money {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Sum for Money {
    #[inline]
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        amounts.fold(Self::ZERO, Add::add)
    }
}

/// Writes a count with its digits in threes: `1,250,000`.
pub fn grouped(count: u64, separator: char) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{}{separator}{:03}", grouped(count / 1000, separator), count % 1000),
    }
}

impl fmt::Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("${}", grouped(self.dollars(), ',')))
    }
}

impl fmt::Debug for Money {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
