//! Playing a record again, and checking all of it against the rules.

use super::{
    DealError, FORMAT, MoveError, Record, RecordError, SeatMove, Sitting, Standing, WrittenMove,
    Year, standings,
};
use crate::{
    Card, CardCounts, Cast, Dealer, Event, Game, Hand, Move, Observer, Position, Rules, Seat,
    Settings, StartPlayer, View,
};

fn ensure<E>(holds: bool, otherwise: E) -> Result<(), E> {
    if holds { Ok(()) } else { Err(otherwise) }
}

impl Record {
    /// Reads one line of a records file.
    pub fn parse(line: &str) -> Result<Self, RecordError> {
        let unreadable = |error: serde_json::Error| RecordError::Unreadable(error.to_string());
        let json: serde_json::Value = serde_json::from_str(line).map_err(unreadable)?;
        let format = json["format"].as_u64().ok_or(RecordError::NoFormat)?;
        ensure(format <= FORMAT.into(), RecordError::LaterFormat(format))?;
        ensure(format > 0, RecordError::FormatZero)?;
        serde_json::from_value(json).map_err(unreadable)
    }

    /// The rules that the game was played by.
    pub fn compile_rules(&self) -> Result<Rules, RecordError> {
        Ok(Settings::from_json(self.players, &self.rules).and_then(Rules::new)?)
    }

    /// Plays the game again and reports its events to `observer`. It checks cards, moves, standings and winners.
    pub fn replay(&self, observer: &mut impl Observer) -> Result<(), RecordError> {
        self.retrace(observer, |_, _| ())
    }

    /// Like [`Self::replay`], and hands `visit` each move with what its maker could see. The move may
    /// still turn out to be illegal.
    #[doc(hidden)]
    pub fn retrace(
        &self,
        observer: &mut impl Observer,
        mut visit: impl FnMut(&View<'_>, Move),
    ) -> Result<(), RecordError> {
        let rules = self.compile_rules()?;
        ensure(self.bots.len() == self.players.get(), RecordError::Bots)?;
        let fits = |it: &Sitting| it.fits(self.players.get(), self.moves().count());
        ensure(self.sitting.as_ref().is_none_or(fits), RecordError::Sitting)?;
        ensure(!self.years.is_empty(), RecordError::NoYear)?;
        let cards = self.years.iter().zip(1..).map(|(written, year)| {
            start_of(written, year, &rules)
                .and_then(|start| Ok((start, cards_in_order(written, &rules)?)))
                .map_err(|error| RecordError::Deal { year, error })
        });
        let cast = Cast::from_names(&self.families, &rules)?;
        let dealer =
            RecordedDealer { cast, years: cards.collect::<Result<_, _>>()?, stock: Vec::new() };
        let observer = &mut Forwarder { observer, years: self.years.len(), standings: Vec::new() };
        let mut game = Game::observed(&rules, dealer, observer);
        for (written, year) in self.years.iter().zip(1usize..) {
            for (&SeatMove { seat, ref mv }, number) in written.moves.iter().zip(1..) {
                let (view, fail) = (game.view(), |error| RecordError::Move { year, number, error });
                if usize::from(view.position().year()) != year || game.ending().is_some() {
                    return Err(RecordError::YearOver { year, number });
                } else if seat != view.seat() {
                    return Err(RecordError::OutOfTurn { year, number, due: view.seat(), seat });
                }
                let mv = mv.to_move(view.hand(), &rules).map_err(fail)?;
                visit(&view, mv);
                let played = game.play_observed(mv, observer);
                played.map_err(|why| fail(MoveError::illegal(why, &rules)))?;
            }
            let reached = std::mem::take(&mut observer.standings);
            let cut_short = self.abandoned && year == self.years.len();
            ensure(cut_short || !reached.is_empty(), RecordError::LacksMoves(year))?;
            ensure(reached == written.standings, RecordError::Standings(year))?;
        }
        let winners = game.ending().map(|ending| ending.winners);
        ensure(winners.is_some() || self.abandoned, RecordError::StopsEarly)?;
        ensure(winners.unwrap_or_default() == self.winners, RecordError::Winners)
    }
}

/// Who won the lot for a year. Without a lot the rules find the start player, and this is seat 1.
fn start_of(year: &Year, number: usize, rules: &Rules) -> Result<Seat, DealError> {
    let by_lot = rules.start_player() == StartPlayer::Random;
    ensure(year.start.is_some() == by_lot, DealError::Start)?;
    let start = year.start.unwrap_or(Seat::ALL[0]);
    ensure(rules.players().all().contains(start), DealError::NoSuchSeat(start))?;
    ensure(number > 1 || start == Seat::ALL[0], DealError::FirstStart)?;
    Ok(start)
}

/// A year's cards as they left the deck: the hands, then the draws.
fn cards_in_order(year: &Year, rules: &Rules) -> Result<Vec<Card>, DealError> {
    let (players, size) = (rules.players(), rules.hand_size());
    let whole = year.hands.iter().all(|hand| hand.len() == usize::from(size));
    ensure(whole && year.hands.len() == players.get(), DealError::Hands { players, size })?;
    let mut names: Vec<_> = year.hands.iter().flatten().collect();
    for SeatMove { seat, mv } in &year.moves {
        if let WrittenMove::Exchange { give, draw } = mv {
            let draw = draw.as_deref().unwrap_or_default();
            ensure(draw.len() == give.len(), DealError::Draws(*seat))?;
            names.extend(draw);
        }
    }
    let cards = names.into_iter().map(|name| name.card(rules)).collect::<Result<Vec<_>, _>>()?;
    let counts: CardCounts = cards.iter().copied().collect();
    match counts.without(rules.deck()).cards().next() {
        Some(card) => Err(DealError::TooMany(rules.card_name(card))),
        None => Ok(cards),
    }
}

/// Deals the cards of a record.
struct RecordedDealer {
    cast: Cast,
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

    fn draw_cast(&self, _: &Rules) -> Cast {
        self.cast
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
