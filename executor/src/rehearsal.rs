//! Playing many games side by side, so that a batched policy is asked about all of them at once.
//!
//! A rehearsal only finds the moves. The worker then plays each game again from its script, in the
//! usual order and with the usual observers, which takes a fraction of the policy's time.

use std::collections::VecDeque;

use capone_bots::batched::{self, BatchedPolicy};
use capone_bots::table::{Failure, Played, Player};
use capone_bots::{Bot, BotError, Context, Prepared};
use capone_engine::staged::{self, Draft, Mask, Rows};
use capone_engine::{Game, Move, Observer, Seat, View};

use crate::error::BotFailure;
use crate::instances::{Instances, Seated, catch_panic, play_seated};
use crate::scheduled::ScheduledGame;

/// The most games in play at once, and so the most rows of one call.
const MOST_IN_PLAY: usize = 1024;

/// The moves of one rehearsed game, by seat.
pub(crate) struct Script(Vec<Part>);

/// A bot that repeats what one seat did in the rehearsal.
#[derive(Default)]
struct Part {
    moves: VecDeque<Move>,
    /// What followed its last move, if it failed.
    failure: Option<BotError>,
}

impl Bot for Part {
    fn choose(&mut self, _: &View<'_>, _: &mut Context<'_>) -> Result<Move, BotError> {
        let failure = || self.failure.take().expect("a script ends with the game, or in a failure");
        self.moves.pop_front().ok_or_else(failure)
    }
}

impl Script {
    /// Plays the game again, and fails where the rehearsal did.
    pub(crate) fn play<'a>(
        mut self,
        game: &ScheduledGame<'a>,
        observer: &mut impl Observer,
    ) -> Result<Played<'a>, Box<BotFailure>> {
        let prepared = &Prepared::default();
        play_seated(game, self.0.iter_mut().map(|bot| Player { bot, prepared, salt: 0 }), observer)
    }

    pub(crate) fn ends_in_failure(&self) -> bool {
        self.0.iter().any(|part| part.failure.is_some())
    }
}

/// A game's script, unless it failed at another time than a move.
pub(crate) type Rehearsed = Result<Script, Box<BotFailure>>;

/// Rehearses these games, and gives their scripts in the same order. The list ends with the first
/// game that fails.
pub(crate) fn rehearse<'a>(
    games: impl Iterator<Item = ScheduledGame<'a>>,
    instances: &mut Instances,
) -> VecDeque<Rehearsed> {
    let mut stage =
        Stage { instances, waiting: Vec::new(), scripts: Vec::new(), has_failed: false };
    let mut games = games.fuse();
    loop {
        while !stage.has_failed
            && stage.waiting.iter().map(VecDeque::len).sum::<usize>() < MOST_IN_PLAY
            && let Some(game) = games.next()
        {
            stage.begin(game);
        }
        let longest = stage.waiting.iter_mut().max_by_key(|queue| queue.len());
        let Some(queue) = longest.filter(|queue| !queue.is_empty()) else { break };
        // A compiler such as JAX's starts anew for each size of batch, so there are only a few.
        let batch = Vec::from_iter(queue.drain(..1 << queue.len().ilog2()));
        stage.ask(batch);
    }
    stage.scripts.into_iter().map(|script| script.expect("no game is left waiting")).collect()
}

struct Stage<'a, 'i> {
    instances: &'i mut Instances,
    /// By the index of a policy among the plan's bots, the games that await its action.
    waiting: Vec<VecDeque<InPlay<'a>>>,
    /// One for each game that has begun, up to the first that has failed.
    scripts: Vec<Option<Rehearsed>>,
    has_failed: bool,
}

/// A game in play. It is boxed, since it moves through a queue for every action.
type InPlay<'a> = Box<Rehearsal<'a>>;

/// An instance of an ordinary bot, in its seat.
type Rival<'a> = (Box<dyn Bot>, Context<'a>);

struct Rehearsal<'a> {
    /// Its place in [`Stage::scripts`].
    place: usize,
    scheduled: ScheduledGame<'a>,
    game: Game<'a>,
    /// By seat, its instance. The seat of a policy has none.
    bots: Vec<Option<Rival<'a>>>,
    draft: Draft,
    mask: Mask,
    script: Script,
}

impl<'a> Stage<'a, '_> {
    fn begin(&mut self, scheduled: ScheduledGame<'a>) {
        let (place, table) = (self.scripts.len(), scheduled.table);
        self.scripts.push(None);
        self.waiting.resize_with(scheduled.plan.bots.len(), VecDeque::new);
        let seats = table.rules.players().seats();
        let seat_bot = |seat: Seat| {
            self.seat(&scheduled, seat).map_err(|why| scheduled.failure_to_seat(seat, why))
        };
        match seats.clone().map(seat_bot).collect() {
            Ok(bots) => self.play_on(Box::new(Rehearsal {
                place,
                scheduled,
                game: Game::new(table.rules, table.deal),
                bots,
                draft: Draft::default(),
                mask: Mask::NONE,
                script: Script(seats.map(|_| Part::default()).collect()),
            })),
            Err(failure) => self.end_at(place, Err(failure)),
        }
    }

    fn seat(
        &mut self,
        game: &ScheduledGame<'a>,
        seat: Seat,
    ) -> Result<Option<Rival<'a>>, BotError> {
        let (wanted, table) = (game.planned.side(game.sides()[seat.index()]), game.table);
        if game.plan.batched(wanted.index).is_some() {
            return Ok(None);
        }
        let Seated { mut bot, prepared, salt } = self.instances.take(game, wanted)?;
        let mut context = Context::new(table.deal.seat(seat, salt), prepared, table.cancel);
        catch_panic(|| bot.start_game(table.rules, seat, &mut context)).flatten()?;
        Ok(Some((bot, context)))
    }

    /// Lets the other bots move, until the game awaits a policy or is over.
    fn play_on(&mut self, mut it: InPlay<'a>) {
        if self.has_dropped(&it) {
            return;
        }
        while it.game.ending().is_none() {
            let view = it.game.view();
            let moved = match &mut it.bots[view.seat().index()] {
                _ if it.scheduled.table.cancel.is_cancelled() => Err(BotError::cancelled()),
                Some((bot, context)) => catch_panic(|| bot.choose(&view, context)).flatten(),
                None => {
                    it.mask = it.draft.mask(&view);
                    return self.waiting[it.mover()].push_back(it);
                }
            };
            if let Err(why) = moved.and_then(|mv| it.play(mv)) {
                return self.fail(it, why);
            }
        }
        self.finish(*it);
    }

    fn finish(&mut self, Rehearsal { place, scheduled, game, bots, script, .. }: Rehearsal<'a>) {
        for ((seated, &side), seat) in bots.into_iter().zip(scheduled.sides()).zip(Seat::ALL) {
            let Some((mut bot, mut context)) = seated else { continue };
            let end = game.position();
            if let Err(cause) = catch_panic(|| bot.end_game(end, &mut context)).flatten() {
                let failure = scheduled.failure(Failure { seat, year: end.year(), cause });
                return self.end_at(place, Err(failure));
            }
            self.instances.put_back(scheduled.planned.side(side), bot);
        }
        self.scripts[place] = Some(Ok(script));
    }

    /// Asks a policy for an action in each of these games, and plays them on.
    fn ask(&mut self, mut batch: Vec<InPlay<'a>>) {
        let policy = batch[0].scheduled.plan.batched(batch[0].mover()).expect("they await one");
        let actions = match act(policy, &batch) {
            Ok(actions) => actions,
            Err(why) => {
                batch.sort_by_key(|it| it.place);
                let (culprit, why) = find_culprit(policy, &batch, why);
                batch.truncate(culprit + 1);
                self.fail(batch.pop().expect("the culprit is the last"), why);
                return batch.into_iter().for_each(|it| self.play_on(it));
            }
        };
        for (mut it, index) in batch.into_iter().zip(actions) {
            let taken = batched::allowed(&it.mask, index).and_then(|action| {
                let whole = it.draft.take(&it.game.view(), action);
                whole.map_or(Ok(()), |mv| it.play(mv))
            });
            match taken {
                Ok(()) => self.play_on(it),
                Err(_) if self.has_dropped(&it) => {}
                Err(why) => self.fail(it, why),
            }
        }
    }

    /// Whether an earlier game has failed.
    fn has_dropped(&self, it: &Rehearsal<'_>) -> bool {
        it.place >= self.scripts.len()
    }

    /// Ends the rehearsal with this game, in which the seat to move has failed.
    fn fail(&mut self, mut it: InPlay<'a>, why: BotError) {
        it.script.0[it.game.position().to_move().index()].failure = Some(why);
        self.end_at(it.place, Ok(it.script));
    }

    /// Drops the games after one that has failed. Those before it play on, so that the run keeps them.
    fn end_at(&mut self, place: usize, last: Rehearsed) {
        self.has_failed = true;
        self.scripts.truncate(place);
        self.scripts.push(Some(last));
        self.waiting.iter_mut().for_each(|queue| queue.retain(|it| it.place < place));
    }
}

impl Rehearsal<'_> {
    /// The index, among the plan's bots, of the one that is to move.
    fn mover(&self) -> usize {
        let side = self.scheduled.sides()[self.game.position().to_move().index()];
        self.scheduled.planned.side(side).index
    }

    fn play(&mut self, mv: Move) -> Result<(), BotError> {
        let seat = self.game.position().to_move();
        self.game.play(mv).map_err(|why| BotError::illegal(mv, why))?;
        self.script.0[seat.index()].moves.push_back(mv);
        Ok(())
    }
}

fn act(policy: &dyn BatchedPolicy, batch: &[InPlay<'_>]) -> Result<Vec<i64>, BotError> {
    let mut rows = Rows::with_capacity(batch.len());
    for it in batch {
        let seat = it.game.position().to_move();
        rows.push(&it.mask, |row| staged::observe(&it.game, seat, &it.draft, row));
    }
    policy.act(rows)
}

/// Finds by bisection the first game of a batch on whose row the policy fails. If no half fails by
/// itself, the first game takes the blame.
fn find_culprit(
    policy: &dyn BatchedPolicy,
    batch: &[InPlay<'_>],
    why: BotError,
) -> (usize, BotError) {
    if batch.len() == 1 || why.is_cancelled() {
        return (0, why);
    }
    let (first, second) = batch.split_at(batch.len() / 2);
    for (start, half) in [(0, first), (first.len(), second)] {
        if let Err(why) = act(policy, half) {
            let (culprit, why) = find_culprit(policy, half, why);
            return (start + culprit, why);
        }
    }
    let games = batch.len();
    (
        0,
        BotError::new(format!(
            "{why}\n  That call was about {games} games, and this is the first."
        )),
    )
}
