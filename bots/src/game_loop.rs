//! The game loop: it asks the bots at a table for their moves, and reports events to an observer.

use capone_engine::{Event, Game, Move, Observer, Phase, Position, Rules, Seat, Stream};
use fearless_simd::{Level, Simd};

use crate::heuristic::{Families, Knowledge, Policy};
use crate::reflex::Reflex;
use crate::vectors::{vectorised, widely_vectorised};
use crate::{Bot, BotError, Cancel, Context, Prepared, greedy, random};

/// Who makes a seat's moves.
enum Mover<'a> {
    Random,
    Greedy,
    Heuristic(&'a Policy),
    /// Any bot. It is asked through [`Bot::choose`], and its moves are checked.
    Checked(&'a mut dyn Bot),
}

/// A seat during a game.
struct Occupant<'a> {
    mover: Mover<'a>,
    context: Context<'a>,
}

/// The seats of a game. Those beyond the table hold a `random` that never moves, so that no turn has
/// to ask whether its seat is taken.
pub(crate) struct Occupants<'a>([Occupant<'a>; 6]);

/// What takes the events for an [`AnyObserver`].
type See<'a> = &'a mut dyn FnMut(Event, &Position<'_>);

/// Lets all observers that are not [`Observer::INLINED`] share one copy of the loop, which is slow to
/// compile.
struct AnyObserver<'a>(See<'a>);

impl Observer for AnyObserver<'_> {
    #[inline(always)]
    fn see(&mut self, event: Event, position: &Position<'_>) {
        self.0(event, position);
    }
}

impl<'a> Occupants<'a> {
    /// Seats that nobody has taken yet.
    #[inline(always)]
    pub(crate) fn vacant(nothing: &'a Prepared, cancel: &'a Cancel) -> Self {
        let vacant = || Occupant {
            mover: Mover::Random,
            context: Context::new(Stream::new(0), nothing, cancel),
        };
        Self([vacant(), vacant(), vacant(), vacant(), vacant(), vacant()])
    }

    /// Seats a bot.
    #[inline(always)]
    pub(crate) fn start_game(
        &mut self,
        rules: &Rules,
        seat: Seat,
        bot: &'a mut dyn Bot,
        context: Context<'a>,
    ) -> Result<(), BotError> {
        let Occupant { mover, context: kept } = &mut self.0[seat.index()];
        *kept = context;
        // Only `Bot::choose` explains its moves, stops in the middle of a game, and knows house rules.
        let needs_choose =
            kept.wants_explanation() || kept.is_cancelled() || rules.has_house_rules();
        *mover = match bot.reflex().filter(|_| !needs_choose) {
            Some(Reflex::Random) => Mover::Random,
            Some(Reflex::Greedy) => Mover::Greedy,
            Some(Reflex::Heuristic) => Mover::Heuristic(Policy::of(kept)?),
            None => {
                bot.start_game(rules, seat, kept)?;
                Mover::Checked(bot)
            }
        };
        Ok(())
    }

    /// Shows a seat's bot the last position.
    #[inline(always)]
    pub(crate) fn end_game(&mut self, seat: Seat, end: &Position<'_>) -> Result<(), BotError> {
        match &mut self.0[seat.index()] {
            Occupant { mover: Mover::Checked(bot), context } => bot.end_game(end, context),
            _ => Ok(()),
        }
    }

    /// Each seat's stream, if all of them are `random`.
    #[inline(always)]
    pub(crate) fn streams_if_all_random(&mut self) -> Option<[Stream; 6]> {
        let all_random = self.0.iter().all(|occupant| matches!(occupant.mover, Mover::Random));
        all_random.then(|| self.0.each_mut().map(|occupant| occupant.context.stream().clone()))
    }

    /// Deals and plays a game, and gives the number of decisions. After an error, the seat at fault
    /// is still to move.
    #[inline(always)]
    pub(crate) fn play_out<O: Observer>(
        &mut self,
        game: &mut Game<'_>,
        observer: &mut O,
    ) -> Result<u32, BotError> {
        if O::BLIND {
            self.play_any_table(game, &mut ())
        } else if O::INLINED {
            self.play_any_table(game, observer)
        } else {
            self.play_watched(game, &mut |event, position| observer.see(event, position))
        }
    }

    #[inline(never)]
    fn play_watched(&mut self, game: &mut Game<'_>, see: See<'_>) -> Result<u32, BotError> {
        vectorised!(Level::new(), simd => self.play_years(simd, game, &mut AnyObserver(see)))
    }

    #[inline(never)]
    fn play_any_table(
        &mut self,
        game: &mut Game<'_>,
        observer: &mut impl Observer,
    ) -> Result<u32, BotError> {
        widely_vectorised!(Level::new(), simd => self.play_years(simd, game, observer))
    }

    #[inline(always)]
    fn play_years(
        &mut self,
        simd: impl Simd,
        game: &mut Game<'_>,
        observer: &mut impl Observer,
    ) -> Result<u32, BotError> {
        let mut decisions = 0;
        while game.ending().is_none() {
            game.deal(observer);
            // Each phase has its own inlined loop, which knows the kind of its moves.
            decisions += self.play_phase(simd, Phase::Exchange, game, observer)?;
            decisions += self.play_phase(simd, Phase::Play, game, observer)?;
            decisions += self.play_phase(simd, Phase::Bail, game, observer)?;
            decisions += self.play_phase(simd, Phase::Rehire, game, observer)?;
            decisions += self.play_phase(simd, Phase::Invest, game, observer)?;
        }
        Ok(decisions)
    }

    #[inline(always)]
    fn play_phase(
        &mut self,
        simd: impl Simd,
        phase: Phase,
        game: &mut Game<'_>,
        observer: &mut impl Observer,
    ) -> Result<u32, BotError> {
        let (mut decisions, mut families) = (0, Families::unread(game.position()));
        while game.position().phase() == phase {
            let (occupant, view) = (&mut self.0[game.position().to_move().index()], game.view());
            decisions += 1;
            let mv = match (&occupant.mover, occupant.context.stream()) {
                (Mover::Heuristic(policy), stream) => {
                    let knows = Knowledge::whole(&view, stream.bits());
                    policy.choose_in(simd, phase, &mut families, view.position(), &knows)
                }
                (Mover::Greedy, stream) => greedy::choose(phase, &view, stream),
                (Mover::Random | Mover::Checked(_), _) => {
                    occupant.play_any_move(game, observer)?;
                    families = Families::unread(game.position());
                    continue;
                }
            };
            families.note(mv, game.position());
            game.play_quickly(mv, observer);
        }
        Ok(decisions)
    }
}

impl Occupant<'_> {
    /// Makes a move of any phase. It is out of line, so that the loops of the phases stay small.
    #[inline(never)]
    fn play_any_move(
        &mut self,
        game: &mut Game<'_>,
        observer: &mut impl Observer,
    ) -> Result<(), BotError> {
        let mv = self.choose(game)?;
        game.play_trusted(mv, observer);
        Ok(())
    }

    fn choose(&mut self, game: &Game<'_>) -> Result<Move, BotError> {
        let (view, context) = (game.view(), &mut self.context);
        let Mover::Checked(bot) = &mut self.mover else {
            let position = view.position();
            return Ok(random::choose(position.phase(), position, view.hand(), context.stream()));
        };
        if context.is_cancelled() {
            return Err(BotError::cancelled());
        }
        let mv = bot.choose(&view, context)?;
        view.check(mv).map_err(|why| BotError::illegal(mv, why))?;
        Ok(mv)
    }
}
