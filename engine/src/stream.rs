//! Random streams, each derived from a deal and a purpose.

use rand::Rng;
use rand_pcg::Pcg64Mcg;
use serde::{Deserialize, Serialize};

use crate::{PlayerCount, Seat};

/// A reproducible source of random numbers.
///
/// ```
/// use capone_engine::Stream;
///
/// let (mut one, mut same) = (Stream::new(7), Stream::new(7));
/// assert_eq!(one.below(6), same.below(6));
/// ```
// It keeps `rand` out of the public interface, so that an upgrade breaks nobody's bot.
#[derive(Clone, Debug)]
pub struct Stream {
    generator: Pcg64Mcg,
    /// Drawn ahead, so that a choice need not wait for the generator's multiplications.
    next: u64,
}

impl Stream {
    /// The stream of a seed.
    #[inline]
    pub fn new(seed: u64) -> Self {
        let state = u128::from(mix(seed, 0)) << 64 | u128::from(mix(seed, 1));
        let mut generator = Pcg64Mcg::new(state);
        Self { next: generator.next_u64(), generator }
    }

    /// 64 random bits.
    #[inline(always)]
    pub fn bits(&mut self) -> u64 {
        std::mem::replace(&mut self.next, self.generator.next_u64())
    }

    /// A uniform whole number in `0..count`.
    ///
    /// # Panics
    /// If `count` is 0.
    #[inline(always)]
    pub fn below(&mut self, count: u32) -> u32 {
        assert!(count > 0, "there is nothing to choose from");
        // Lemire's method. It is exact, and the division is as good as never reached.
        loop {
            let wide = u64::from(self.bits() as u32) * u64::from(count);
            if wide as u32 >= count || wide as u32 >= count.wrapping_neg() % count {
                return (wide >> 32) as u32;
            }
        }
    }

    /// 64 random bits, to be split into a few small choices.
    #[inline(always)]
    pub(crate) fn dice(&mut self) -> Dice {
        Dice(self.bits())
    }

    /// What [`Self::dice`] will give next.
    #[inline(always)]
    pub(crate) fn peek(&self) -> Dice {
        Dice(self.next)
    }

    /// A uniform number in `0.0..1.0`.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// One of a table's seats, each equally often.
    pub(crate) fn seat(&mut self, players: PlayerCount) -> Seat {
        Seat::at(self.below(players.get() as u32) as u8)
    }

    /// Puts `items` in a uniformly random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}

/// Random bits, read as a fraction from which choices are taken digit by digit.
///
/// Choices with `n` outcomes in all are uniform to one part in 2^64 / `n`. Callers keep `n` below
/// 2^31, which leaves less bias than the longest run could show.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Dice(u64);

impl Dice {
    /// A whole number in `0..count`, or 0 if that is empty.
    #[inline(always)]
    pub(crate) fn below(&mut self, count: usize) -> usize {
        let wide = u128::from(self.0) * count as u128;
        self.0 = wide as u64;
        (wide >> 64) as usize
    }
}

/// SplitMix64's output function, taken over a key and one more word.
#[inline]
const fn mix(key: u64, word: u64) -> u64 {
    let mut bits = key.wrapping_add(word.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// Gives each part of a command its own deals, so that what a search picked is never measured on
/// the deals that made it look good.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// The deals of an ordinary run.
    Main,
    /// Fresh deals for what a search picked.
    Confirmation,
    /// Self-play with which a bot prepares.
    Preparation,
    /// One round of a search.
    Search(u32),
    /// The games that a network learns from.
    Training,
}

/// All the chance in one game: each year's shuffle, and a stream for each seat.
///
/// ```
/// use capone_engine::{Deal, Game, PlayerCount, Rules};
///
/// let rules = Rules::standard(PlayerCount::FOUR);
/// let first_hand = |number| Game::new(&rules, Deal::new(1, rules.players(), number)).view().hand();
/// assert_eq!(first_hand(0), first_hand(0));
/// assert_ne!(first_hand(0), first_hand(1));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deal(u64);

#[derive(Clone, Copy)]
enum Purpose {
    Shuffle,
    Seat,
    Seating,
    StartPlayer,
    Families,
}

impl Deal {
    /// The deal with this number, from 0, in a run with this seed.
    pub fn new(seed: u64, players: PlayerCount, number: u64) -> Self {
        Self::staged(seed, Stage::Main, players, number)
    }

    #[doc(hidden)]
    #[inline]
    pub fn staged(seed: u64, stage: Stage, players: PlayerCount, number: u64) -> Self {
        let stage = match stage {
            Stage::Main => 0,
            Stage::Confirmation => 1,
            Stage::Preparation => 2,
            Stage::Training => 3,
            Stage::Search(round) => 1 << 32 | u64::from(round),
        };
        Self([0, stage, players.get() as u64, number].into_iter().fold(seed, mix))
    }

    #[inline]
    fn stream(self, purpose: Purpose, which: u64, salt: u64) -> Stream {
        Stream::new(mix(mix(self.0, (purpose as u64) << 32 | which), salt))
    }

    #[inline]
    pub(crate) fn shuffle(self, year: u8) -> Stream {
        self.stream(Purpose::Shuffle, year.into(), 0)
    }

    /// The stream that draws a year's start player by lot.
    pub(crate) fn start_lot(self, year: u8) -> Stream {
        self.stream(Purpose::StartPlayer, year.into(), 0)
    }

    /// The stream that draws the named families by lot.
    pub(crate) fn family_lot(self) -> Stream {
        self.stream(Purpose::Families, 0, 0)
    }

    /// The stream of whoever sits in `seat`. `salt` is the bot's `seed` parameter.
    #[inline]
    pub fn seat(self, seat: Seat, salt: u64) -> Stream {
        self.stream(Purpose::Seat, seat.index() as u64, salt)
    }

    /// The stream that orders a mixed table.
    #[doc(hidden)]
    pub fn seating(self) -> Stream {
        self.stream(Purpose::Seating, 0, 0)
    }
}
