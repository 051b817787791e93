//! What is measured of a game. Every measure is a ratio of two integers.

pub mod metrics;
mod watch;

use std::fmt;

use capone_engine::{Card, Family, Outcome, Position, Seat, Seats};

pub use watch::{CardEvent, Watch, YEARS_FOLLOWED};

use crate::cell::{Cell, Detail};
use crate::tally::{Score, WIN};

/// What a measure counts in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// A fraction from 0 to 1.
    Rate,
    /// Things.
    Plain,
    /// Tallied in thousands, shown in dollars.
    Dollars,
}

impl Unit {
    /// What a tallied ratio is multiplied by to be shown.
    pub fn scale(self) -> f64 {
        if self == Self::Dollars { 1000.0 } else { 1.0 }
    }
}

/// One game, played to its end.
#[derive(Clone, Copy)]
pub struct Facts<'a> {
    /// Its last position.
    pub end: &'a Position<'a>,
    /// How it was decided.
    pub outcome: Outcome,
    /// Who won.
    pub winners: Seats,
    /// The moves made.
    pub decisions: u32,
    /// The side in each seat.
    pub sides: &'a [u8],
    /// What was seen inside it; only [`Detail::Results`] does without.
    pub watch: &'a Watch,
    /// Each seat's share of the win, in sixtieths.
    wins: [u8; 6],
}

impl<'a> Facts<'a> {
    /// # Panics
    /// If the game is not over.
    #[inline]
    pub fn new(end: &'a Position<'a>, decisions: u32, sides: &'a [u8], watch: &'a Watch) -> Self {
        let ending = end.ending().expect("the game is over");
        let share = WIN as u8 / ending.winners.len().max(1) as u8;
        let wins = Seat::ALL.map(|seat| share * u8::from(ending.winners.contains(seat)));
        Self {
            end,
            outcome: ending.outcome,
            winners: ending.winners,
            decisions,
            sides,
            watch,
            wins,
        }
    }

    /// A seat's share of the win, in sixtieths.
    #[inline]
    pub fn wins(&self, seat: Seat) -> i64 {
        self.wins[seat.index()].into()
    }

    /// The cards played or discarded.
    pub fn turns(&self) -> i64 {
        i64::from(self.end.year()) * i64::from(self.end.rules().turns_a_year())
    }

    fn players(&self) -> i64 {
        self.sides.len() as i64
    }

    fn seats(&self) -> impl Iterator<Item = Seat> {
        self.end.rules().players().seats()
    }

    fn families(&self) -> impl Iterator<Item = &Family> {
        self.seats().map(|seat| self.end.family(seat))
    }

    #[inline]
    fn if_finished(&self, x: i64, y: i64) -> Score {
        if self.outcome == Outcome::Unfinished { Score::default() } else { Score { x, y } }
    }

    /// The mean of `value` over the seats, each counted `weight` times.
    #[inline]
    fn weighted(
        &self,
        value: impl Fn(Seat) -> i64,
        weight: impl Fn(Seat) -> i64,
        unit: i64,
    ) -> Score {
        let (x, y) = self
            .seats()
            .fold((0, 0), |(x, y), seat| (x + value(seat) * weight(seat), y + weight(seat)));
        Score { x, y: y * unit }
    }
}

/// Whose wealth is followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whose {
    /// Every family's.
    Everyone,
    /// That of the families who go on to win.
    Winners,
    /// That of the rest.
    Others,
}

impl Whose {
    /// All of them.
    pub const ALL: [Self; 3] = [Self::Everyone, Self::Winners, Self::Others];
}

/// One thing that is tallied. Its text is its name in stored runs.
#[derive(Clone, Copy, Debug)]
pub enum Measure {
    /// A figure about whole games.
    Metric(&'static metrics::Metric),
    /// A seat's wins over all games.
    SeatWins(Seat),
    /// A seat's wins over the finished games.
    SeatShare(Seat),
    /// A side's wins over its appearances.
    SideWins(u8),
    /// The years that a seat opened in a game.
    Opened(Seat),
    /// How often something happened to a card in a game.
    Card(Card, CardEvent),
    /// The wins of the seats that were dealt a card, over those hands.
    CardWins(Card),
    /// Wealth at the end of a year, from 1.
    Wealth(u8, Whose),
}

impl Measure {
    /// The wins of the bot that sits alone in a [`Cell::alone`].
    pub const HERO: Self = Self::SideWins(0);

    /// What a cell tallies. More detail only adds at the end, so that cells of different detail pair.
    pub fn all(cell: &Cell) -> Vec<Self> {
        let seats = cell.name.players.seats();
        let metrics =
            |detail| metrics::all().filter(move |it| it.detail == detail).map(Self::Metric);
        let mut all: Vec<Self> = metrics(Detail::Results).collect();
        all.extend(seats.clone().map(Self::SeatWins).chain(seats.clone().map(Self::SeatShare)));
        all.extend((0..cell.sides.len() as u8).map(Self::SideWins));
        if cell.detail >= Detail::Metrics {
            all.extend(seats.map(Self::Opened).chain(metrics(Detail::Metrics)));
        }
        if cell.detail >= Detail::Everything {
            for card in Card::ALL {
                all.extend(CardEvent::ALL.map(|(event, _)| Self::Card(card, event)));
                all.push(Self::CardWins(card));
            }
            for year in 1..=YEARS_FOLLOWED as u8 {
                all.extend(Whose::ALL.map(|whose| Self::Wealth(year, whose)));
            }
        }
        all
    }

    /// What it counts in.
    pub fn unit(self) -> Unit {
        match self {
            Self::Metric(metric) => metric.unit,
            Self::SeatWins(_) | Self::SeatShare(_) | Self::SideWins(_) | Self::CardWins(_) => {
                Unit::Rate
            }
            Self::Opened(_) | Self::Card(..) => Unit::Plain,
            Self::Wealth(..) => Unit::Dollars,
        }
    }

    /// What one game adds to it.
    #[inline]
    pub fn score(self, game: &Facts<'_>) -> Score {
        let (watch, wins) = (game.watch, |seat| game.wins(seat));
        match self {
            Self::Metric(metric) => (metric.score)(game),
            Self::SeatWins(seat) => Score { x: wins(seat), y: WIN },
            Self::SeatShare(seat) => game.if_finished(wins(seat), WIN),
            Self::SideWins(side) => {
                game.weighted(wins, |seat| (game.sides[seat.index()] == side).into(), WIN)
            }
            Self::Opened(seat) => Score { x: watch.opened[seat.index()], y: 1 },
            Self::Card(card, event) => {
                Score { x: watch.cards[event as usize][card.index()].into(), y: 1 }
            }
            Self::CardWins(card) => {
                game.weighted(wins, |seat| watch.hands_with[card.index()][seat.index()].into(), WIN)
            }
            Self::Wealth(year, _) if year > game.end.year() => Score::default(),
            Self::Wealth(year, whose) => {
                let counts = |seat| {
                    whose == Whose::Everyone || (whose == Whose::Winners) == (wins(seat) > 0)
                };
                let wealth = |seat: Seat| watch.wealth[usize::from(year) - 1][seat.index()].into();
                game.weighted(wealth, |seat| counts(seat).into(), 1)
            }
        }
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Metric(metric) => f.write_str(metric.name),
            Self::SeatWins(seat) => write!(f, "seat_{seat}_win_rate"),
            Self::SeatShare(seat) => write!(f, "seat_{seat}_finished_win_rate"),
            Self::SideWins(side) => write!(f, "side_{}_win_rate", side + 1),
            Self::Opened(seat) => write!(f, "seat_{seat}_years_opened"),
            Self::Card(card, event) => {
                write!(f, "card_{card}_{}", CardEvent::ALL[event as usize].1)
            }
            Self::CardWins(card) => write!(f, "card_{card}_win_rate"),
            Self::Wealth(year, Whose::Everyone) => write!(f, "year_{year}_wealth"),
            Self::Wealth(year, Whose::Winners) => write!(f, "year_{year}_winner_wealth"),
            Self::Wealth(year, Whose::Others) => write!(f, "year_{year}_others_wealth"),
        }
    }
}
