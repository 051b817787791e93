//! What one seat knows of a whole game, and the games that agree with it.

use std::sync::Arc;

use super::game::OwnedGame;
use super::stacked::StackedYear;
use crate::record::{MoveError, RecordError};
use crate::{
    Card, CardCounts, Cast, Hand, Move, Picks, PublicMove, Rules, Seat, Stream, UnknownName,
};

/// Why no game fits a description.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message says what its variant means")]
pub enum Impossible {
    #[error("there is no seat {0}")]
    NoSuchSeat(Seat),
    #[error("seat {0} moves out of turn")]
    OutOfTurn(Seat),
    #[error(transparent)]
    Move(MoveError),
    #[error("the moves do not lead to the present year")]
    OtherYear,
    #[error("the cards do not fit the deck and the size of a hand")]
    Cards,
    #[error(transparent)]
    Record(#[from] RecordError),
    #[error("`seed` must be a whole number, written as text")]
    Seed,
    #[error(transparent)]
    UnknownCard(#[from] UnknownName),
    #[error("the stock is not what the deck has left")]
    Stock,
}

/// One year as the whole table has seen it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PublicYear {
    /// Who opened it.
    pub start: Seat,
    /// Who made each move, and what showed of it.
    pub moves: Vec<(Seat, PublicMove)>,
}

/// All that a seat knows: the public course of the game, and its own cards of the present year.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Known {
    /// Whose knowledge it is.
    pub seat: Seat,
    /// Which named family sits where.
    pub cast: Cast,
    /// Up to the present one.
    pub years: Vec<PublicYear>,
    /// The cards that it holds.
    pub hand: Hand,
    /// The cards that it gave up in this year's exchange.
    pub exchanged: Hand,
    /// The cards that it has discarded face down this year.
    pub discarded: Hand,
}

impl Known {
    /// A game that agrees with all of this. Every card that the seat does not know is drawn
    /// uniformly from those that it could be, and later years get new shuffles.
    ///
    /// The game is played from its start with those cards, so it has a record like any other, and a
    /// description that breaks the rules is found out.
    pub fn redeal(&self, rules: &Arc<Rules>, seed: u64) -> Result<OwnedGame, Impossible> {
        let (mut stream, mut moves) = (Stream::new(seed), Vec::new());
        let stacked = self.years.iter().zip(1..).map(|(year, number)| {
            let own = (number == self.years.len()).then_some(self);
            stack(year, own, rules, &mut stream, &mut moves)
        });
        let stacked = stacked.collect::<Result<_, _>>()?;
        // With `seed` itself, a search that counts its seeds up would meet the real game's future.
        let mut game = OwnedGame::stacked(Arc::clone(rules), self.cast, stacked, stream.bits(), 0);
        for (seat, mv) in moves {
            if seat != game.get().position().to_move() {
                return Err(Impossible::OutOfTurn(seat));
            }
            game.play(mv).map_err(|why| Impossible::Move(MoveError::illegal(why, rules)))?;
        }
        match usize::from(game.get().position().year()) == self.years.len() {
            true => Ok(game),
            false => Err(Impossible::OtherYear),
        }
    }
}

/// Makes up the cards of one year, and adds its moves to `moves`. `own` has the cards that are known
/// beyond the public ones.
fn stack(
    year: &PublicYear,
    own: Option<&Known>,
    rules: &Rules,
    stream: &mut Stream,
    moves: &mut Vec<(Seat, Move)>,
) -> Result<StackedYear, Impossible> {
    if !rules.players().all().contains(year.start) {
        return Err(Impossible::NoSuchSeat(year.start));
    }
    let own_cards = own.iter().flat_map(|own| [own.hand, own.exchanged, own.discarded]);
    let shown = year.moves.iter().filter_map(|(_, mv)| match mv {
        PublicMove::Open(mv) => mv.card(),
        _ => None,
    });
    let seen: CardCounts = shown.chain(own_cards.flat_map(Hand::iter)).collect();
    if seen.without(rules.deck()).total() > 0 {
        return Err(Impossible::Cards);
    }
    let mut unseen: Vec<Card> = rules.deck().without(&seen).cards().collect();
    stream.shuffle(&mut unseen);

    // Where each seat's hidden cards come from, in the order in which it needs them.
    let mut own_hidden =
        (own.iter().flat_map(|own| [own.exchanged, own.discarded, own.hand])).flat_map(Hand::iter);
    let mut hidden = |seat: Seat| {
        let is_own = own.is_some_and(|own| own.seat == seat);
        if is_own { own_hidden.next() } else { unseen.pop() }.ok_or(Impossible::Cards)
    };

    // By seat: the cards that it gave up, and its hand after the exchange with the played cards first.
    let (mut given, mut held): ([Vec<Card>; 6], [Vec<Card>; 6]) = Default::default();
    let mut exchangers = Vec::new();
    let size = usize::from(rules.hand_size());
    for &(seat, public) in &year.moves {
        let mv = match public {
            PublicMove::Exchanged(count) if usize::from(count) > size => {
                return Err(Impossible::Cards);
            }
            PublicMove::Exchanged(count) => {
                given[seat.index()] = (0..count).map(|_| hidden(seat)).collect::<Result<_, _>>()?;
                exchangers.push(seat.index());
                Move::Exchange((0..count.into()).fold(Picks::NONE, Picks::with))
            }
            PublicMove::FaceDown => Move::Discard(hidden(seat)?),
            PublicMove::Open(mv) => mv,
        };
        held[seat.index()].extend(mv.card());
        moves.push((seat, mv));
    }

    let mut cards = Vec::with_capacity(rules.deck().total());
    for seat in rules.players().seats() {
        let (given, held) = (&given[seat.index()], &mut held[seat.index()]);
        while held.len() < size {
            held.push(hidden(seat)?);
        }
        cards.extend(given);
        cards.extend(held.drain(..size - given.len()));
    }
    // What is left of each hand was drawn in the exchange.
    exchangers.iter().for_each(|&seat| cards.append(&mut held[seat]));
    cards.extend(unseen);
    match cards.len() == rules.deck().total() {
        true => Ok(StackedYear { start: year.start, cards }),
        false => Err(Impossible::Cards),
    }
}
