//! The person at the terminal, who sits at the table like any bot and so gets only a view.

use std::cell::RefCell;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use capone_bots::{Bot, BotError, BotSpec, Cancel, Context, Prepared, Registry};
use capone_engine::record::{MoveTime, Mover, Recorder, Sitting};
use capone_engine::{Event, Move, Observer, Phase, Position, Rules, Seat, Stream, View};
use capone_reports::export::terminal;
use capone_reports::story::{Names, Narrator, Passage, phrase};

use super::menus;
use super::prompt::{Leave, Prompt};
use crate::cli::console;
use crate::error::{Error, Result};
use crate::replay::weighed;
use crate::store::{Folder, RECORDS};

/// A bot instance, with what it has prepared for the rules.
pub(super) struct Seated {
    pub(super) bot: Box<dyn Bot>,
    pub(super) prepared: Prepared,
    pub(super) salt: u64,
}

impl Seated {
    pub(super) fn new(spec: &BotSpec, rules: &Rules, registry: &Registry) -> Result<Self> {
        let fail = |cause| Error::Failed(format!("the bot `{}` cannot start: {cause}", spec.label));
        registry.check_denial(spec, std::slice::from_ref(rules)).map_err(Error::bad_input)?;
        let factory = registry.factory(&spec.name).map_err(Error::bad_input)?;
        let prepared = factory.prepare(&spec.params, rules, &Cancel::default()).map_err(fail)?;
        Ok(Self { bot: factory.create(&spec.params).map_err(fail)?, prepared, salt: spec.seed })
    }

    /// Calls the bot outside any table. It gets the same chance each time, so a hint is repeatable.
    fn ask<T>(&mut self, call: impl FnOnce(&mut dyn Bot, Context<'_>) -> T) -> T {
        call(
            self.bot.as_mut(),
            Context::new(Stream::new(self.salt), &self.prepared, &Cancel::default()),
        )
    }
}

/// What has happened: in words for the person, and in full for the record.
pub(super) struct Chronicle {
    pub(super) narrator: Narrator,
    pub(super) recorder: Recorder,
    pub(super) folder: Folder,
    pub(super) began: Instant,
    /// Who makes the next move, if it is the person's turn.
    pub(super) next_mover: Option<Mover>,
}

impl Chronicle {
    fn sitting(&mut self) -> &mut Sitting {
        self.recorder.0.sitting.as_mut().expect("a person sits at this table")
    }
}

/// The chronicle has two owners: the game adds events to it, and the person's seat prints them.
#[derive(Clone)]
pub(super) struct Shared(pub(super) Arc<Mutex<Chronicle>>);

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Chronicle> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Notes that the person has left before the end.
    pub(super) fn call_off(&self) {
        self.lock().sitting().called_off = true;
    }

    /// Prints what is new, and saves the game, so that even a closed terminal loses nothing.
    pub(super) fn catch_up(&self) -> Result<()> {
        let mut chronicle = self.lock();
        if !chronicle.recorder.0.years.is_empty() {
            let line =
                serde_json::to_string(&chronicle.recorder.0).expect("a record is plain data");
            chronicle.folder.write(RECORDS, (line + "\n").as_bytes())?;
        }
        console::print(chronicle.narrator.take().iter().map(Passage::to_string).collect::<String>())
    }
}

impl Observer for Shared {
    fn see(&mut self, event: Event, position: &Position<'_>) {
        let chronicle = &mut *self.lock();
        (&mut chronicle.narrator, &mut chronicle.recorder).see(event, position);
        if let Event::Chose { .. } = event {
            let by = chronicle.next_mover.take().unwrap_or(Mover::Bot);
            let at_ms = chronicle.began.elapsed().as_millis() as u64;
            chronicle.sitting().times.push(MoveTime { by, at_ms });
        }
    }
}

pub(super) struct Person {
    chronicle: Shared,
    adviser: Seated,
}

impl Person {
    pub(super) fn new(chronicle: Shared, adviser: Seated) -> Self {
        Self { chronicle, adviser }
    }

    /// The move that the adviser would make with the same view, and the text of the hint.
    fn hint(&mut self, view: &View<'_>) -> Result<(Move, String), BotError> {
        self.chronicle.lock().sitting().hints += 1;
        let all = RefCell::new(Vec::new());
        let sink = |alternative| all.borrow_mut().extend(weighed(alternative));
        let mv = self
            .adviser
            .ask(|bot, context| bot.choose(view, &mut context.explaining(Some(&sink))))?;
        view.check(mv).map_err(BotError::new)?;
        let deed = phrase::own_deed(view, mv, &Names::default());
        let mut text = terminal::wrapped(&format!("Hint: {deed}. Type \"ok\" to do that."), "");
        let lines = phrase::alternatives(view.position(), view.hand(), mv, &all.take());
        text.extend(lines.iter().map(|line| terminal::wrapped(line, "  ")));
        Ok((mv, text))
    }
}

impl Bot for Person {
    fn start_game(
        &mut self,
        rules: &Rules,
        seat: Seat,
        _: &mut Context<'_>,
    ) -> Result<(), BotError> {
        self.adviser.ask(|bot, mut context| bot.start_game(rules, seat, &mut context))
    }

    fn choose(&mut self, view: &View<'_>, _: &mut Context<'_>) -> Result<Move, BotError> {
        self.chronicle.catch_up().map_err(BotError::new)?;
        if view.position().phase() == Phase::Invest {
            // A view shows only this year's moves, so the adviser must see each year's end to know
            // the rivals' habits. If it fails, that shows when a hint is asked for.
            let _ = self.adviser.ask(|bot, mut context| bot.choose(view, &mut context));
        }
        if let [only] = view.legal_moves()[..] {
            self.chronicle.lock().next_mover = Some(Mover::Forced);
            return Ok(only);
        }
        let (asked, mut hint) = (Instant::now(), || self.hint(view));
        let answer = menus::decide(view, &mut Prompt::new(view, &mut hint));
        let took_ms = asked.elapsed().as_millis() as u64;
        self.chronicle.lock().next_mover = Some(Mover::Person { took_ms });
        match answer {
            Ok(mv) | Err(Leave::Hinted(mv)) => Ok(mv),
            Err(Leave::Failed(error)) => Err(BotError::new(error)),
            Err(Leave::Quit | Leave::Back) => Err(BotError::cancelled()),
        }
    }
}
