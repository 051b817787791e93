//! What is measured in a game. Every measure is a ratio estimator: the quotient of two integer
//! sums.

mod card;
mod course;
mod course_observer;
mod family;
mod game;
pub mod metrics;
mod observer;
mod score;
mod suspense;

use std::fmt;

use capone_engine::Seat;

pub use card::NamedCard;
pub use course::{CourseMeasure, Year};
pub use course_observer::{CourseObserver, TurnKind};
pub use family::FamilyName;
pub use game::FinishedGame;
pub use observer::{CardEvent, MetricsObserver, YEARS_FOLLOWED};
pub use score::{Score, Unit, WIN};
pub use suspense::{CHANCE_BINS, Suspense, SuspenseObserver, WHOLE};

use crate::cell::{Cell, Detail};

/// The families over which a mean wealth is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WealthGroup {
    /// All families.
    Everyone,
    /// The families that go on to win.
    Winners,
    /// The families that do not.
    Others,
}

impl WealthGroup {
    /// All of them.
    pub const ALL: [Self; 3] = [Self::Everyone, Self::Winners, Self::Others];
}

/// One ratio that is tallied. Stored runs know it by its `Display` text, which must never change.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measure {
    /// One of the [`metrics`].
    Metric(&'static metrics::Metric),
    /// A seat's wins divided by all games.
    SeatWins(Seat),
    /// A seat's wins divided by the finished games.
    SeatShare(Seat),
    /// A side's wins divided by its appearances (one seat in one game).
    SideWins(u8),
    /// A family's wins divided by its appearances.
    FamilyWins(FamilyName),
    /// A family's wins divided by its appearances in the finished games.
    FamilyShare(FamilyName),
    /// The number of years in a game in which this seat moved first.
    Opened(Seat),
    /// How often something happened to a card in a game.
    Card(NamedCard, CardEvent),
    /// Among the dealt hands that held this card, the share whose seat won the game.
    CardWins(NamedCard),
    /// Mean wealth at the end of a year; years count from 1.
    Wealth(u8, WealthGroup),
    /// A measure of a place in the order, a round of cards or a mechanism.
    Course(CourseMeasure),
    /// The mean of the chances that lay in this one of the [`CHANCE_BINS`], over the tested turns and all seats.
    BinChance(u8),
    /// How often the families with those chances won.
    BinWins(u8),
    /// The mean log loss of the chances.
    LogLoss,
    /// That of a logit on wealth alone.
    WealthLogLoss,
}

impl Measure {
    /// The wins of the bot that sits alone in a [`Cell::alone`].
    pub const HERO: Self = Self::SideWins(0);

    /// The measures that a cell tallies. More detail only appends measures, so a cell can be paired
    /// index by index with a baseline of another detail.
    pub fn all(cell: &Cell) -> Vec<Self> {
        let seats = cell.name.players.seats();
        let metrics =
            |detail| metrics::of_games().filter(move |it| it.detail == detail).map(Self::Metric);
        let mut all: Vec<Self> = metrics(Detail::Results).collect();
        all.extend(seats.clone().map(Self::SeatWins).chain(seats.clone().map(Self::SeatShare)));
        all.extend((0..cell.sides.len() as u8).map(Self::SideWins));
        if cell.detail >= Detail::Metrics {
            all.extend(seats.map(Self::Opened).chain(metrics(Detail::Metrics)));
        }
        if cell.follows_chances {
            all.extend(metrics::OF_CHANCES.map(Self::Metric));
            all.extend((0..CHANCE_BINS).flat_map(|bin| [Self::BinChance(bin), Self::BinWins(bin)]));
            all.extend([Self::LogLoss, Self::WealthLogLoss]);
        }
        if cell.detail >= Detail::Everything {
            all.extend(NamedCard::printed().flat_map(Self::of_card));
            for year in 1..=YEARS_FOLLOWED as u8 {
                all.extend(WealthGroup::ALL.map(|group| Self::Wealth(year, group)));
            }
        }
        if cell.detail >= Detail::Course {
            all.extend(CourseMeasure::all(cell.name.players).into_iter().map(Self::Course));
        }
        all
    }

    /// [`Self::all`], and at the end the measures of the cell's families and cards of one's own. Those
    /// are never paired with a baseline, which may have others.
    pub fn all_with(
        cell: &Cell,
        own_cards: impl Iterator<Item = NamedCard>,
        families: impl Iterator<Item = FamilyName>,
    ) -> Vec<Self> {
        let mut all = Self::all(cell);
        if cell.detail >= Detail::Everything {
            all.extend(own_cards.flat_map(Self::of_card));
        }
        all.extend(families.flat_map(|it| [Self::FamilyWins(it), Self::FamilyShare(it)]));
        all
    }

    fn of_card(card: NamedCard) -> impl Iterator<Item = Self> {
        let events = CardEvent::ALL.map(|(event, _)| Self::Card(card, event));
        events.into_iter().chain([Self::CardWins(card)])
    }

    /// Whether it is a metric that rests on the chances.
    pub fn rests_on_chances(self) -> bool {
        matches!(self, Self::Metric(metric) if metrics::OF_CHANCES.contains(&metric))
    }

    /// By how much its standard error is multiplied; see [`metrics::Metric::widening`].
    pub fn widening(self) -> f64 {
        if let Self::Metric(metric) = self { metric.widening } else { 1.0 }
    }

    /// Its unit.
    pub fn unit(self) -> Unit {
        match self {
            Self::Metric(metric) => metric.unit,
            Self::SeatWins(_)
            | Self::SeatShare(_)
            | Self::SideWins(_)
            | Self::FamilyWins(_)
            | Self::FamilyShare(_)
            | Self::CardWins(_)
            | Self::BinChance(_)
            | Self::BinWins(_) => Unit::Rate,
            Self::Opened(_) | Self::Card(..) | Self::LogLoss | Self::WealthLogLoss => Unit::Plain,
            Self::Wealth(..) => Unit::Dollars,
            Self::Course(measure) => measure.unit(),
        }
    }

    /// Adds one game to the `sums` of `measures`, which are those of [`Self::all_with`].
    ///
    /// A card's events are contiguous there, and so are a year's groups of wealth, a bin's two
    /// measures and the log losses. Each such run is scored at once, which is quicker.
    #[inline]
    pub fn add_game(measures: &[Self], game: &FinishedGame<'_>, sums: &mut [Score]) {
        let (observed, wins) = (game.observed, |seat| game.wins(seat));
        let mut at = 0;
        while let Some(&measure) = measures.get(at) {
            let sums = &mut sums[at..];
            at += match measure {
                Self::Metric(metric) => add_to(sums, [(metric.score)(game)]),
                Self::SeatWins(seat) => add_to(sums, [Score { x: wins(seat), y: WIN }]),
                Self::SeatShare(seat) => add_to(sums, [game.if_finished(wins(seat), WIN)]),
                Self::SideWins(side) => {
                    let holds = |seat: Seat| (game.sides[seat.index()] == side).into();
                    add_to(sums, [game.weighted(|seat| game.own_wins(seat), holds, WIN)])
                }
                Self::FamilyWins(family) => add_to(sums, [game.family_wins(family)]),
                Self::FamilyShare(family) => {
                    let Score { x, y } = game.family_wins(family);
                    add_to(sums, [game.if_finished(x, y)])
                }
                Self::Opened(seat) => {
                    add_to(sums, [Score { x: observed.opened[seat.index()], y: 1 }])
                }
                Self::Card(NamedCard { card, .. }, _) => add_to(sums, game.card_events(card)),
                Self::CardWins(NamedCard { card, .. }) => add_to(sums, [game.card_wins(card)]),
                Self::Wealth(year, _) => add_to(sums, game.wealth_by_group(year)),
                Self::Course(measure) => add_to(sums, [measure.score(game)]),
                Self::BinChance(bin) | Self::BinWins(bin) => {
                    add_to(sums, game.by_chances(|it, winners| it.calibration(bin, winners)))
                }
                Self::LogLoss | Self::WealthLogLoss => {
                    add_to(sums, game.by_chances(Suspense::log_losses))
                }
            };
        }
    }
}

/// Adds `scores` to the first of `sums`, and says how many those are.
#[inline(always)]
fn add_to<const N: usize>(sums: &mut [Score], scores: [Score; N]) -> usize {
    for (sum, Score { x, y }) in sums[..N].iter_mut().zip(scores) {
        *sum = Score { x: sum.x + x, y: sum.y + y };
    }
    N
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Metric(metric) => f.write_str(metric.name),
            Self::SeatWins(seat) => write!(f, "seat_{seat}_win_rate"),
            Self::SeatShare(seat) => write!(f, "seat_{seat}_finished_win_rate"),
            Self::SideWins(side) => write!(f, "side_{}_win_rate", side + 1),
            Self::FamilyWins(name) => write!(f, "{}{name}", family::WINS_OF),
            Self::FamilyShare(name) => write!(f, "finished_wins_of_family_{name}"),
            Self::Opened(seat) => write!(f, "seat_{seat}_years_opened"),
            Self::Card(card, event) => {
                write!(f, "card_{card}_{}", CardEvent::ALL[event as usize].1)
            }
            Self::CardWins(card) => write!(f, "card_{card}_win_rate"),
            Self::Wealth(year, WealthGroup::Everyone) => write!(f, "year_{year}_wealth"),
            Self::Wealth(year, WealthGroup::Winners) => write!(f, "year_{year}_winner_wealth"),
            Self::Wealth(year, WealthGroup::Others) => write!(f, "year_{year}_others_wealth"),
            Self::Course(measure) => measure.fmt(f),
            Self::BinChance(bin) => write!(f, "bin_{}_mean_chance", bin + 1),
            Self::BinWins(bin) => write!(f, "bin_{}_win_rate", bin + 1),
            Self::LogLoss => f.write_str("log_loss"),
            Self::WealthLogLoss => f.write_str("wealth_log_loss"),
        }
    }
}
