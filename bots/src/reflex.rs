//! A faster game loop for a table of one kind of stateless bot, when there is no observer.
//!
//! The bot is inlined into a loop for each phase. That saves the dynamic call, the legality check and
//! most branches on the kind of move. The games are exactly those of the ordinary loop.

use std::any::TypeId;

use capone_engine::{Game, Move, NextCard, Phase, Rules, Stream, TurnOrder, View};
use fearless_simd::{Level, Simd};

use crate::vectors::vectorised;
use crate::{BotError, Context};

/// A built-in bot that remembers nothing and is quick about it. Only debug builds check its moves
/// here, so the tests must show that it makes legal ones under any rules.
pub(crate) trait Reflex: 'static {
    /// Whether it reads more of its view than the position and the hand.
    const LOOKS_BACK: bool;

    /// The bot's settings, from what its factory prepared.
    fn of<'a>(context: &Context<'a>) -> Result<&'a Self, BotError>;

    /// Its move, as [`Bot::choose`](crate::Bot::choose) would give it.
    fn react(&self, simd: impl Simd, view: &View<'_>, stream: &mut Stream) -> Move;

    /// Like [`Self::react`], for a turn. `next` is the card that its stream would choose at random.
    #[inline(always)]
    fn take_turn(
        &self,
        simd: impl Simd,
        view: &View<'_>,
        _next: NextCard,
        stream: &mut Stream,
    ) -> Move {
        self.react(simd, view, stream)
    }
}

/// The contexts of a table, by seat.
pub(crate) type Contexts<'a> = [Option<Context<'a>>; 6];

/// Plays out a game for one kind of [`Reflex`]. No other crate can make one, so no other crate's
/// bot gets hold of the game.
#[derive(Clone, Copy)]
pub struct Shortcut {
    kind: TypeId,
    /// Gives the number of decisions.
    pub(crate) play_out: fn(&mut Game<'_>, &mut Contexts<'_>) -> Result<u32, BotError>,
}

impl Shortcut {
    pub(crate) fn of<R: Reflex>() -> Self {
        Self { kind: TypeId::of::<R>(), play_out: play_out::<R> }
    }

    /// Whether the fast loop can play these rules. It draws a seat's card during the turn before,
    /// which is too early if one seat plays twice in a row.
    pub(crate) fn suits(rules: &Rules) -> bool {
        rules.turn_order() != TurnOrder::Snake
    }
}

impl PartialEq for Shortcut {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind
    }
}

/// By seat. The seats beyond the table repeat the first, so that none needs a check.
type Seated<'a, R> = [(&'a R, Stream); 6];

fn play_out<R: Reflex>(game: &mut Game<'_>, contexts: &mut Contexts<'_>) -> Result<u32, BotError> {
    let first = contexts[0].as_mut().expect("every seat has a player");
    let first = (R::of(first)?, first.stream().clone());
    let mut seats: Seated<'_, R> = std::array::from_fn(|_| first.clone());
    for (seat, context) in seats.iter_mut().zip(contexts.iter_mut().flatten()).skip(1) {
        *seat = (R::of(context)?, context.stream().clone());
    }
    vectorised!(Level::new(), simd => Ok(play_years(simd, game, &mut seats)))
}

#[inline(always)]
fn play_years<R: Reflex>(simd: impl Simd, game: &mut Game<'_>, seats: &mut Seated<'_, R>) -> u32 {
    let mut decisions = 0;
    while game.ending().is_none() {
        decisions += play_phase(simd, Phase::Exchange, game, seats);
        decisions += play_turns(simd, game, seats);
        decisions += play_phase(simd, Phase::Bail, game, seats);
        decisions += play_phase(simd, Phase::Rehire, game, seats);
        decisions += play_phase(simd, Phase::Invest, game, seats);
    }
    decisions
}

#[inline(always)]
fn play_phase<R: Reflex>(
    simd: impl Simd,
    phase: Phase,
    game: &mut Game<'_>,
    seats: &mut Seated<'_, R>,
) -> u32 {
    let mut decisions = 0;
    while game.position().phase() == phase {
        let (bot, stream) = &mut seats[game.position().to_move().index()];
        make::<R>(game, bot.react(simd, &game.view(), stream));
        decisions += 1;
    }
    decisions
}

/// [`Phase::Play`], with each seat's card drawn during the turn before. For a bot that ignores the
/// card, the compiler leaves that out.
#[inline(always)]
fn play_turns<R: Reflex>(simd: impl Simd, game: &mut Game<'_>, seats: &mut Seated<'_, R>) -> u32 {
    let (rules, turns) = (game.position().rules(), game.position().turns_left());
    let mut seat = game.position().to_move();
    let mut card = NextCard::of(rules, game.state().hand(seat), &seats[seat.index()].1);
    while game.position().phase() == Phase::Play {
        let next = game.position().seat_with_turns_left(game.position().turns_left() - 1);
        let next_card = NextCard::of(rules, game.state().hand(next), &seats[next.index()].1);
        let (bot, stream) = &mut seats[seat.index()];
        make::<R>(game, bot.take_turn(simd, &game.view(), card, stream));
        (seat, card) = (next, next_card);
    }
    turns.into()
}

#[inline(always)]
fn make<R: Reflex>(game: &mut Game<'_>, mv: Move) {
    if R::LOOKS_BACK { game.play_trusted::<true>(mv) } else { game.play_trusted::<false>(mv) }
}
