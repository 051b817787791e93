//! Who opens a year, and in which order the others follow.

use crate::bits::EACH_BYTE;
use crate::names::named_enum;
use crate::{PlayerCount, Seat, Seats};

named_enum! {
    /// The values of `setup.start_player`: who opens each year after the first.
    ///
    /// ```
    /// use capone_engine::{PlayerCount, Rules, StartPlayer};
    ///
    /// let rules = Rules::with(PlayerCount::FOUR, &[("setup.start_player", "random")])?;
    /// assert_eq!(rules.start_player(), StartPlayer::Random);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[non_exhaustive]
    StartPlayer, "start player", 5:
    Rotate = "rotate",
    Fixed = "fixed",
    Leader = "leader",
    Trailer = "trailer",
    Random = "random",
}

named_enum! {
    /// The values of `setup.turn_order`: how the other seats follow the start player.
    ///
    /// ```
    /// use capone_engine::{PlayerCount, Rules, TurnOrder};
    ///
    /// assert_eq!(Rules::standard(PlayerCount::FOUR).turn_order(), TurnOrder::Clockwise);
    /// ```
    #[non_exhaustive]
    TurnOrder, "turn order", 6:
    Clockwise = "clockwise",
    Alternating = "alternating",
    RichestFirst = "richest_first",
    PoorestFirst = "poorest_first",
    Snake = "snake",
    Shifting = "shifting",
}

impl TurnOrder {
    /// Which place in the year's order plays a card. Turns and places count from 0.
    pub(crate) fn place_of_turn(self, turn: u8, players: PlayerCount) -> u8 {
        let players = u8::from(players);
        let (round, step) = (turn / players, turn % players);
        match self {
            Self::Snake if round % 2 == 1 => players - 1 - step,
            Self::Shifting => (round + step) % players,
            _ => step,
        }
    }
}

/// The seats of one year, from the start player on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Order {
    /// The places beyond the table hold the start player, to whom a finished round returns.
    seats: [Seat; 8],
    /// A byte for each place, in which only the bit of its seat is set.
    seat_bits: u64,
}

impl Order {
    pub(crate) fn new(start: Seat, others: impl IntoIterator<Item = Seat>) -> Self {
        let mut order = Self { seats: [start; 8], seat_bits: Seats::only(start).bits().into() };
        for (place, seat) in (1..).zip(others) {
            order.seats[place] = seat;
            order.seat_bits |= u64::from(Seats::only(seat).bits()) << (8 * place);
        }
        order
    }

    /// The seat in a place, from 0.
    #[inline(always)]
    pub(crate) fn seat(&self, place: u8) -> Seat {
        self.seats[usize::from(place % 8)]
    }

    /// The first place, `from` or later, whose seat is one of `wanted`. It tests all places at
    /// once, which spares the processor an unpredictable branch at each.
    #[inline(always)]
    pub(crate) fn first_place_of(&self, wanted: Seats, from: u8) -> Option<u8> {
        let found = (self.seat_bits & (EACH_BYTE * u64::from(wanted.bits()))) >> (8 * from);
        (found != 0).then(|| from + found.trailing_zeros() as u8 / 8)
    }
}
