//! Playing a record again, and checking all of it against the rules.

use super::{FORMAT, Record, SeatMove, Standing, WrittenMove, Year, standings};
use crate::{
    Card, CardCounts, Dealer, Event, Game, Hand, Observer, Position, Rules, Seat, Settings,
    StartPlayer,
};

/// Where and why a record is not a game of Capone.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct RecordError(String);

fn ensure(holds: bool, otherwise: impl FnOnce() -> String) -> Result<(), RecordError> {
    if holds { Ok(()) } else { Err(RecordError(otherwise())) }
}

impl Record {
    /// Reads one line of a records file.
    pub fn parse(line: &str) -> Result<Self, RecordError> {
        let unreadable = |error| RecordError(format!("not a game record: {error}"));
        let json: serde_json::Value = serde_json::from_str(line).map_err(unreadable)?;
        let format = json["format"].as_u64().ok_or_else(|| {
            RecordError(format!(
                "not a game record: it needs a `format` that is a whole number, as {FORMAT}"
            ))
        })?;
        ensure(format <= FORMAT.into(), || {
            format!(
                "the record has format {format}, and this capone reads up to {FORMAT}; upgrade it"
            )
        })?;
        ensure(format > 0, || {
            "not a game record: there is no format 0; `format` starts at 1".into()
        })?;
        serde_json::from_value(json).map_err(unreadable)
    }

    /// The rules that the game was played by.
    pub fn compile_rules(&self) -> Result<Rules, RecordError> {
        let rules = Settings::from_json(self.players, &self.rules).and_then(Rules::new);
        rules.map_err(|error| RecordError(error.to_string()))
    }

    /// Plays the game again and reports its events to `observer`. It checks cards, moves, standings and winners.
    pub fn replay(&self, observer: &mut impl Observer) -> Result<(), RecordError> {
        let rules = self.compile_rules()?;
        ensure(self.bots.len() == self.players.get(), || {
            "`bots` must name one for each seat".into()
        })?;
        ensure(!self.years.is_empty(), || "the record has no year".into())?;
        let cards = self.years.iter().zip(1..).map(|(year, number)| {
            start_of(year, number, &rules)
                .and_then(|start| Ok((start, cards_in_order(year, &rules)?)))
                .map_err(|error| RecordError(format!("year {number}: {error}")))
        });
        let dealer = RecordedDealer { years: cards.collect::<Result<_, _>>()?, stock: Vec::new() };
        let observer = &mut Forwarder { observer, years: self.years.len(), standings: Vec::new() };
        let mut game = Game::observed(&rules, dealer, observer);
        for (year, number) in self.years.iter().zip(1usize..) {
            for (SeatMove { seat, mv }, count) in year.moves.iter().zip(1..) {
                let fail =
                    |what: String| RecordError(format!("year {number}, move {count}: {what}"));
                let view = game.view();
                if usize::from(view.position().year()) != number || game.ending().is_some() {
                    return Err(fail("that year is already over".into()));
                } else if *seat != view.seat() {
                    return Err(fail(format!(
                        "it is the turn of seat {}, not {seat}",
                        view.seat()
                    )));
                }
                let mv = mv.to_move(view.hand(), &rules).map_err(fail)?;
                game.play_observed(mv, observer).map_err(|why| fail(why.explain(&rules)))?;
            }
            let reached = std::mem::take(&mut observer.standings);
            let cut_short = self.abandoned && number == self.years.len();
            ensure(cut_short || !reached.is_empty(), || format!("year {number} lacks moves"))?;
            ensure(reached == year.standings, || {
                format!("year {number}: the standings are not those that the moves lead to")
            })?;
        }
        let winners = game.ending().map(|ending| ending.winners);
        ensure(winners.is_some() || self.abandoned, || {
            "the record stops before the game ends".into()
        })?;
        ensure(winners.unwrap_or_default() == self.winners, || {
            "the winners are not those that the moves lead to".into()
        })
    }
}

/// Who won the lot for a year. Without a lot the rules find the start player, and this is seat 1.
fn start_of(year: &Year, number: usize, rules: &Rules) -> Result<Seat, RecordError> {
    let by_lot = rules.start_player() == StartPlayer::Random;
    ensure(year.start.is_some() == by_lot, || {
        "a year has `start` if, and only if, `setup.start_player` is random".into()
    })?;
    let start = year.start.unwrap_or(Seat::ALL[0]);
    ensure(rules.players().all().contains(start), || format!("there is no seat {start}"))?;
    ensure(number > 1 || start == Seat::ALL[0], || "seat 1 must open the first year".into())?;
    Ok(start)
}

/// A year's cards as they left the deck: the hands, then the draws.
fn cards_in_order(year: &Year, rules: &Rules) -> Result<Vec<Card>, RecordError> {
    let (players, size) = (rules.players(), rules.hand_size());
    let whole = year.hands.iter().all(|hand| hand.len() == usize::from(size));
    ensure(whole && year.hands.len() == players.get(), || {
        format!("there must be {players} hands of {size} cards")
    })?;
    let mut names: Vec<_> = year.hands.iter().flatten().collect();
    for SeatMove { seat, mv } in &year.moves {
        if let WrittenMove::Exchange { give, draw } = mv {
            let draw = draw.as_deref().unwrap_or_default();
            ensure(draw.len() == give.len(), || {
                format!("seat {seat} must draw as many as it gives")
            })?;
            names.extend(draw);
        }
    }
    let cards = names.into_iter().map(|name| name.card(rules)).collect::<Result<Vec<_>, _>>();
    let cards = cards.map_err(|error| RecordError(error.to_string()))?;
    let counts: CardCounts = cards.iter().copied().collect();
    match counts.without(rules.deck()).cards().next() {
        Some(card) => Err(RecordError(format!(
            "more {} cards appear than the deck has",
            rules.card_name(card)
        ))),
        None => Ok(cards),
    }
}

/// Deals the cards of a record.
struct RecordedDealer {
    /// Each year's start player and cards.
    years: Vec<(Seat, Vec<Card>)>,
    stock: Vec<Card>,
}

impl Dealer for RecordedDealer {
    fn shuffle(&mut self, rules: &Rules, year: u8) {
        // A record that stops early has no cards for the year that the game goes on to deal.
        let cards =
            self.years.get(usize::from(year) - 1).map_or(rules.pile.cards(), |year| &year.1);
        self.stock = cards.iter().rev().copied().collect();
    }

    fn draw_hand(&mut self, count: u8) -> Hand {
        let draw = |_| self.stock.pop().expect("every draw of the record was counted");
        (0..count).map(draw).collect()
    }

    fn draw_start_player(&mut self, _: &Rules, year: u8) -> Seat {
        self.years.get(usize::from(year) - 1).map_or(Seat::ALL[0], |year| year.0)
    }
}

/// Forwards events to `observer`, except those of a year that is dealt after the record stops. It
/// also keeps the latest standings.
struct Forwarder<O> {
    observer: O,
    years: usize,
    standings: Vec<Standing>,
}

impl<O: Observer> Observer for Forwarder<O> {
    fn see(&mut self, event: Event, position: &Position<'_>) {
        if event == Event::YearEnded {
            self.standings = standings(position);
        }
        if usize::from(position.year()) <= self.years {
            self.observer.see(event, position);
        }
    }
}
