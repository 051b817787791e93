//! The host's choices for a new game, and the game that follows from them.

use std::sync::Arc;

use capone_bots::Registry;
use capone_engine::owned::OwnedGame;
use capone_engine::record::{Record, Sitter, Sitting};
use capone_engine::{PlayerCount, Rules, Seat, Stream};
use capone_reports::cell::CellName;
use capone_reports::words;
use jiff::Timestamp;

use super::game::Game;
use super::roster::Rival;
use crate::access::keys;
use crate::limits;
use crate::refusal::{Refusal, Result};

/// What a game's record calls the standard rules. It calls any others by their file.
pub(crate) const STANDARD: &str = CellName::STANDARD;

/// Who takes a seat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Taker {
    /// A person with this name, which may be empty.
    Person(String),
    Bot(&'static Rival),
}

/// The choices for a new game.
#[derive(Clone, Debug)]
pub(crate) struct Setup {
    /// [`STANDARD`], or the name of a rules file.
    pub(crate) rules: String,
    pub(crate) seats: Vec<Taker>,
    pub(crate) draws_seats: bool,
    pub(crate) one_screen: bool,
    pub(crate) help_allowed: bool,
}

impl Default for Setup {
    fn default() -> Self {
        let bots = ["Balanced", "Cautious", "Aggressive"].into_iter().filter_map(Rival::named);
        let seats =
            [Taker::Person(String::new())].into_iter().chain(bots.map(Taker::Bot)).collect();
        Self {
            rules: STANDARD.to_owned(),
            seats,
            draws_seats: true,
            one_screen: false,
            help_allowed: false,
        }
    }
}

impl Setup {
    /// The choices that would give the same company the same rules again.
    pub(crate) fn like(game: &Game) -> Self {
        let sitting = game.sitting();
        let taker = |seat: Seat| match game.bot_in(seat) {
            Some(rival) if !sitting.seats[seat.index()].person => Taker::Bot(rival),
            _ => Taker::Person(
                Some(game.name(seat))
                    .filter(|it| *it != unnamed(seat.number().into()))
                    .unwrap_or_default(),
            ),
        };
        let mut seats = Vec::from_iter(game.record().players.seats().map(taker));
        seats.sort_by_key(|taker| matches!(taker, Taker::Bot(_)));
        Self {
            rules: game.record().variant.clone(),
            seats,
            draws_seats: true,
            one_screen: sitting.one_screen,
            help_allowed: sitting.help_allowed,
        }
    }

    pub(crate) fn players(&self) -> Result<PlayerCount> {
        let count = PlayerCount::ALL.into_iter().find(|count| count.get() == self.seats.len());
        count.ok_or_else(|| Refusal::bad_input("A game needs 3 to 6 players."))
    }

    /// Deals the first cards, from a seed that nobody can guess.
    pub(crate) fn begin(&self, rules: Rules, registry: &Registry) -> Result<Game> {
        let mut seats = self.seats.clone();
        if self.draws_seats {
            Stream::new(u64::from_le_bytes(keys::random())).shuffle(&mut seats);
        }
        let sitters =
            Vec::from_iter(seats.iter().zip(1..).map(|(taker, seat)| sitter(taker, seat, &seats)));
        check_names(&sitters, registry)?;
        // A person's label is their name, so that `capone review --bot NAME` finds their games.
        let labels = sitters.iter().filter_map(|it| it.bot.clone().or(it.name.clone()));
        let kinds = sitters.iter().map(|it| it.bot.as_deref().unwrap_or("person"));
        let lineup =
            Vec::from_iter(words::groups(kinds, |kind| *kind).iter().map(|it| it.0)).join(" + ");
        let seed = u64::from_le_bytes(keys::random());
        let blank = Record::blank(&rules, seed, lineup, labels.collect());
        let sitting = Sitting {
            one_screen: self.one_screen,
            help_allowed: self.help_allowed,
            ..Sitting::new(format!("{:.3}", Timestamp::now()), sitters)
        };
        let heading = Record { variant: self.rules.clone(), sitting: Some(sitting), ..blank };
        Ok(Game::begin(heading, OwnedGame::new(Arc::new(rules), seed, 0)))
    }
}

fn unnamed(seat: usize) -> String {
    format!("Player {seat}")
}

/// Whoever takes the seat with this number, under a name that no bot at the table shares.
fn sitter(taker: &Taker, seat: usize, all: &[Taker]) -> Sitter {
    let (name, bot) = match taker {
        Taker::Person(name) if name.is_empty() => (unnamed(seat), None),
        Taker::Person(name) => (name.clone(), None),
        Taker::Bot(rival) if all.iter().filter(|it| *it == taker).count() > 1 => {
            (format!("{} bot {seat}", rival.name), Some(rival.spec))
        }
        Taker::Bot(rival) => (format!("{} bot", rival.name), Some(rival.spec)),
    };
    Sitter { name: Some(name), person: bot.is_none(), bot: bot.map(str::to_owned), fun: None }
}

fn check_names(sitters: &[Sitter], registry: &Registry) -> Result<()> {
    if sitters.iter().all(|it| !it.person) {
        return Err(Refusal::bad_input("At least one seat must be a person's."));
    }
    let names = sitters.iter().filter_map(|it| it.name.as_deref());
    for (name, is_person) in names.clone().zip(sitters.iter().map(|it| it.person)) {
        let why = if name.chars().count() > limits::NAME_LENGTH {
            format!("A name may have at most {} characters.", limits::NAME_LENGTH)
        } else if name != words::printable(name) {
            "A name may have no control characters.".to_owned()
        } else if names.clone().filter(|it| it.to_lowercase() == name.to_lowercase()).count() > 1 {
            format!("Two players are called {name}. Give each a name of their own.")
        } else if name.eq_ignore_ascii_case("you") {
            "“You” is what the table calls whoever is reading. Choose another name.".to_owned()
        } else if is_person
            && (registry.parse(name).is_ok()
                || name.strip_suffix(" bot").and_then(Rival::named).is_some())
        {
            format!("{name} is what a bot is called. Choose another name.")
        } else {
            continue;
        };
        return Err(Refusal::BadInput(why));
    }
    Ok(())
}
