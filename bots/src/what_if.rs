//! What would have happened after another move: redeals of the hidden cards, and playing on from them.
//!
//! All of it starts from a seat's view, so it cannot use hindsight.

use std::cell::RefCell;
use std::sync::Arc;

use capone_engine::{Dealer, Game, Hand, Move, Phase, Pile, Position, Rules, Seat, Stream, View};

use crate::learned::features::Habits;
use crate::learned::{Actor, Guesses, Model, RuleTables, Sampler};
use crate::table::Player;
use crate::{Alternative, BotError, Cancel, Context, Worth};

/// The temperature at which the network proposes moves. Above 1, it names more than its favourites.
const PROPOSAL_TEMPERATURE: f32 = 2.0;
const LEAST_PROBABILITY: f32 = 0.01;

/// One guess at all that a seat cannot see, with the luck of the play that follows.
#[derive(Clone)]
pub struct Redeal {
    hands: [Hand; 6],
    dealer: Redealer,
    /// The seed of the bots' streams.
    luck: u64,
}

/// Deals what is left of this year's cards, and then new years.
#[derive(Clone)]
struct Redealer {
    stock: Pile,
    stream: Stream,
}

impl Dealer for Redealer {
    fn shuffle(&mut self, rules: &Rules, _: u8) {
        self.stock = Pile::new(rules.deck());
    }

    fn draw_hand(&mut self, count: u8) -> Hand {
        self.stock.draw_hand(count, &mut self.stream)
    }

    fn draw_start_player(&mut self, rules: &Rules, _: u8) -> Seat {
        Seat::ALL[self.stream.below(rules.players().get() as u32) as usize]
    }
}

/// Follows one game with a network, which reads from the play what the hidden hands may hold.
pub struct Analyst<'a> {
    model: Arc<Model>,
    tables: RuleTables,
    habits: Habits,
    sampler: Sampler,
    guesses: Guesses,
    cancel: &'a Cancel,
}

impl<'a> Analyst<'a> {
    /// An analyst before a game's first move.
    pub fn new(model: Arc<Model>, rules: &Rules, cancel: &'a Cancel) -> Self {
        let (tables, habits) = (RuleTables::new(rules), Habits::default());
        Self {
            model,
            tables,
            habits,
            sampler: Sampler::default(),
            guesses: Guesses::UNIFORM,
            cancel,
        }
    }

    /// Takes the view before the next move. It must get every one, and the other methods are about the
    /// latest.
    pub fn follow(&mut self, view: &View<'_>) {
        let known = self.tables.appraise(view, &mut self.habits);
        let actor = Actor { network: &self.model.network, tables: &self.tables, temperature: 1.0 };
        self.guesses = Guesses::UNIFORM;
        if view.position().phase() == Phase::Play {
            self.guesses.infer(&mut self.sampler, actor, &known);
        }
    }

    /// The moves that the network would consider, the likeliest first.
    pub fn likely_moves(&mut self, view: &View<'_>) -> Vec<Move> {
        let known = self.tables.appraise(view, &mut self.habits);
        let actor = Actor {
            network: &self.model.network,
            tables: &self.tables,
            temperature: PROPOSAL_TEMPERATURE,
        };
        let mut moves = Vec::new();
        self.sampler.each_likely_move(actor, &known, LEAST_PROBABILITY, &mut |mv, chance| {
            moves.push((mv, chance.into()))
        });
        best_first(moves)
    }

    /// The move that a bot would make in this seat, and then the others that it weighs, the best first.
    pub fn opinion_of(
        &self,
        player: &mut Player<'_>,
        view: &View<'_>,
        stream: Stream,
    ) -> Result<Vec<Move>, BotError> {
        let weighed = RefCell::new(Vec::new());
        let sink = |Alternative { mv, worth }| {
            let rank = match worth {
                Worth::Score(rank) | Worth::Chance(rank) => rank,
                Worth::Searched { visits, .. } => visits.into(),
            };
            weighed.borrow_mut().push((mv, rank));
        };
        let context =
            &mut Context::new(stream, player.prepared, self.cancel).explaining(Some(&sink));
        player.bot.start_game(view.rules(), view.seat(), context)?;
        player.bot.catch_up(&self.habits);
        let chosen = player.bot.choose(view, context)?;
        Ok([vec![chosen], best_first(weighed.take())].concat())
    }

    /// Draws the rivals' hands and the stock.
    pub fn redeal(&self, view: &View<'_>, stream: &mut Stream) -> Redeal {
        let (hands, rest) = self.guesses.deal(view, stream);
        let dealer = Redealer { stock: Pile::new(&rest), stream: Stream::new(stream.bits()) };
        Redeal { hands, dealer, luck: stream.bits() }
    }

    /// Makes the move `first` in a redeal, and has `players`, who are by seat, play on. It gives the
    /// position at the next deal that follows some turns, or at the game's end.
    pub fn play_on<'g>(
        &self,
        view: &View<'g>,
        first: Move,
        redeal: &Redeal,
        players: &mut [Player<'_>],
    ) -> Result<Position<'g>, BotError> {
        if self.cancel.is_cancelled() {
            return Err(BotError::cancelled());
        }
        let (rules, position) = (view.rules(), view.position());
        let mut contexts = Vec::with_capacity(players.len());
        for (seat, player) in rules.players().seats().zip(&mut *players) {
            let stream = Stream::new(redeal.luck.wrapping_add(seat.index() as u64));
            let mut context = Context::new(stream, player.prepared, self.cancel);
            player.bot.start_game(rules, seat, &mut context)?;
            player.bot.catch_up(&self.habits);
            contexts.push(context);
        }
        // What bail and bodyguards are good for shows only in the next year's turns.
        let is_years_end = !matches!(position.phase(), Phase::Exchange | Phase::Play);
        let last_year = position.year() + u8::from(is_years_end);
        let mut game =
            Game::supposed(view, |rival| redeal.hands[rival.index()], redeal.dealer.clone());
        let mut mv = first;
        loop {
            game.play(mv).map_err(|why| BotError::illegal(mv, why))?;
            if game.ending().is_some() || game.position().year() > last_year {
                return Ok(*game.position());
            }
            let seat = game.position().to_move().index();
            mv = players[seat].bot.choose(&game.view(), &mut contexts[seat])?;
        }
    }
}

fn best_first(mut moves: Vec<(Move, f64)>) -> Vec<Move> {
    moves.sort_by(|a, b| b.1.total_cmp(&a.1));
    moves.into_iter().map(|(mv, _)| mv).collect()
}
