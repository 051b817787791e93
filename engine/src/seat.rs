//! Seats at the table, and how many there are.

use std::fmt;
use std::hint::select_unpredictable;

use serde::{Deserialize, Serialize};

use crate::bits::bit_set;

/// A seat at the table. People count seats from 1, clockwise; seat 1 opens year 1.
///
/// ```
/// use capone_engine::{PlayerCount, Seat};
///
/// let third = Seat::try_from(3)?;
/// assert_eq!((third.index(), third.next(PlayerCount::THREE).number()), (2, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "u8", try_from = "u8")]
pub struct Seat(SeatIndex);

/// An enum and not a number, so that the compiler can drop the bounds check of a table by seat.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum SeatIndex {
    First,
    Second,
    Third,
    Fourth,
    Fifth,
    Sixth,
}

impl fmt::Debug for SeatIndex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (*self as u8).fmt(f)
    }
}

impl Seat {
    /// The seats of the largest table.
    pub const ALL: [Self; 6] =
        [Self::at(0), Self::at(1), Self::at(2), Self::at(3), Self::at(4), Self::at(5)];

    #[inline]
    pub(crate) const fn at(index: u8) -> Self {
        Self(match index {
            0 => SeatIndex::First,
            1 => SeatIndex::Second,
            2 => SeatIndex::Third,
            3 => SeatIndex::Fourth,
            4 => SeatIndex::Fifth,
            _ => SeatIndex::Sixth,
        })
    }

    /// Its place in [`Self::ALL`], from 0.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The number that people know it by, from 1.
    #[inline]
    pub const fn number(self) -> u8 {
        self.0 as u8 + 1
    }

    /// The next seat clockwise.
    #[inline]
    pub const fn next(self, players: PlayerCount) -> Self {
        Self::at(if self.number() < players.0 as u8 { self.number() } else { 0 })
    }

    /// The next seat anticlockwise.
    #[inline]
    pub const fn previous(self, players: PlayerCount) -> Self {
        Self::at(if self.index() == 0 { players.0 as u8 } else { self.0 as u8 } - 1)
    }
}

impl From<Seat> for u8 {
    fn from(seat: Seat) -> u8 {
        seat.number()
    }
}

impl TryFrom<u8> for Seat {
    type Error = &'static str;
    fn try_from(number: u8) -> Result<Self, Self::Error> {
        match number {
            1..=6 => Ok(Self::at(number - 1)),
            _ => Err("seats are numbered from 1 to 6"),
        }
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

bit_set! {
    /// A set of seats.
    ///
    /// ```
    /// use capone_engine::{PlayerCount, Seat, Seats};
    ///
    /// let rivals = PlayerCount::THREE.all() - Seats::only(Seat::ALL[1]);
    /// assert!(rivals.iter().map(Seat::number).eq([1, 3]));
    /// ```
    Seats of Seat in u8
}

impl Seats {
    /// Those of these seats for which `measure` is highest.
    #[inline(always)]
    pub fn highest<T: Ord + Copy>(self, measure: impl Fn(Seat) -> T) -> Self {
        let (mut seats, mut most) = (Self::NONE, None);
        for seat in self.iter() {
            // No branch on the comparisons: the processor could not predict them.
            let own = Some(measure(seat));
            seats = select_unpredictable(own > most, Self::NONE, seats);
            seats |= select_unpredictable(own >= most, Self::only(seat), Self::NONE);
            most = most.max(own);
        }
        seats
    }
}

/// How many families play: 3 to 6.
///
/// ```
/// use capone_engine::PlayerCount;
///
/// assert_eq!(PlayerCount::try_from(5)?.seats().count(), 5);
/// assert!(PlayerCount::try_from(2).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "u8", try_from = "u8")]
pub struct PlayerCount(Count);

/// An enum tells the compiler the range, so that it unrolls a loop over the seats and checks no bounds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Count {
    Three = 3,
    Four,
    Five,
    Six,
}

impl fmt::Debug for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (*self as u8).fmt(f)
    }
}

impl PlayerCount {
    /// Three players.
    pub const THREE: Self = Self(Count::Three);
    /// Four players.
    pub const FOUR: Self = Self(Count::Four);
    /// Five players.
    pub const FIVE: Self = Self(Count::Five);
    /// Six players.
    pub const SIX: Self = Self(Count::Six);
    /// Every count, smallest first.
    pub const ALL: [Self; 4] = [Self::THREE, Self::FOUR, Self::FIVE, Self::SIX];

    /// The count as a number.
    #[inline]
    pub const fn get(self) -> usize {
        self.0 as usize
    }

    /// The seats in use, in order.
    #[inline]
    pub fn seats(self) -> impl Iterator<Item = Seat> + Clone {
        (0..self.0 as u8).map(Seat::at)
    }

    /// The seats in use, as a set.
    #[inline]
    pub const fn all(self) -> Seats {
        Seats((1 << self.0 as u8) - 1)
    }

    /// Every seat once, clockwise from `first`.
    #[inline]
    pub fn round_from(self, first: Seat) -> impl Iterator<Item = Seat> + Clone {
        self.clockwise(first, 0)
    }

    /// Every other seat, clockwise from `seat`.
    #[inline]
    pub fn rivals_of(self, seat: Seat) -> impl Iterator<Item = Seat> + Clone {
        self.clockwise(seat, 1)
    }

    /// A round from `first`, without its first `skipped` seats.
    #[inline(always)]
    fn clockwise(self, first: Seat, skipped: u8) -> impl Iterator<Item = Seat> + Clone {
        let (first, count) = (first.0 as u8, self.0 as u8);
        (first + skipped..first + count)
            .map(move |at| Seat::at(if at < count { at } else { at - count }))
    }
}

impl From<PlayerCount> for u8 {
    #[inline]
    fn from(players: PlayerCount) -> u8 {
        players.0 as u8
    }
}

impl TryFrom<u8> for PlayerCount {
    type Error = &'static str;
    fn try_from(count: u8) -> Result<Self, Self::Error> {
        match count {
            3..=6 => Ok(Self::ALL[usize::from(count - 3)]),
            _ => Err("Capone is for 3 to 6 players"),
        }
    }
}

impl fmt::Display for PlayerCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}
