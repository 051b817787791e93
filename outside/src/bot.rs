//! The proxy bot, which forwards each decision to a program and validates every answer.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use capone_bots::{Bot, BotError, Context, FaultKind};
use capone_engine::{Move, Position, Rules, Seat, View};
use serde_json::Value as Json;

use crate::answer::{self, AnswerError};
use crate::limits;
use crate::omitted::Omitted;
use crate::pool::Pool;
use crate::process::{NoAnswer, Process, TimeLimit, lock, printable};
use crate::protocol::{Message, VERSION};
use crate::reasons::{self, Remarks};
use crate::watch::WatchedProgram;

/// What a bot file says about running its program.
pub(crate) struct Options {
    pub(crate) time_limit: TimeLimit,
    pub(crate) start_limit: TimeLimit,
    /// Whether the bot keeps its process between games, in place of lending it to the pool.
    pub(crate) keep_alive: bool,
    /// Whether its process ends with each game.
    pub(crate) restart: bool,
}

pub(crate) struct OutsideBot {
    program: Arc<WatchedProgram>,
    options: Options,
    remarks: Remarks,
    pool: Arc<Mutex<Pool>>,
    /// Whether the pool counts it as seated.
    is_seated: bool,
    /// It is killed after any fault, so that no late answer is ever read.
    process: Option<Process>,
    /// The seat and the seed of a game of which the program has not been told yet. It is told at the
    /// first decision. By then the lot has seated the named families, and every seat has taken what
    /// it can use from the pool, so the pool ends no process that this game needs.
    unsent_start: Option<(Seat, u32)>,
    /// See [`Bot::startup_time`].
    startup_time: Duration,
}

impl OutsideBot {
    pub(crate) fn new(program: Arc<WatchedProgram>, options: Options, remarks: Remarks) -> Self {
        let pool = Pool::of_this_thread();
        Self {
            program,
            options,
            remarks,
            pool,
            is_seated: false,
            process: None,
            unsent_start: None,
            startup_time: Duration::ZERO,
        }
    }

    /// Tells the program of the game, unless that has been done.
    fn ensure_started(
        &mut self,
        position: &Position<'_>,
        context: &Context<'_>,
    ) -> Result<(), BotError> {
        let Some((seat, seed)) = self.unsent_start.take() else { return Ok(()) };
        if self.process.is_none() {
            self.start_process(position.rules(), context)?;
        }
        self.tell(&Message::start_game(position, seat, seed), context)
    }

    fn start_process(&mut self, rules: &Rules, context: &Context<'_>) -> Result<(), BotError> {
        lock(&self.pool).make_room(rules.players().get());
        limits::raise_open_file_limit();
        let process = Process::start(self.program.program.command());
        self.process = Some(process.map_err(|why| limits::why_not_started(&why))?);
        let omitted = self.ask(&Message::Hello { protocol: VERSION }, context, |answer| {
            if answer["protocol"] == VERSION {
                return Omitted::read(&answer["omit"]);
            }
            Err(AnswerError::Protocol { expected: VERSION })
        })?;
        self.process()?.omitted = omitted;
        Ok(())
    }

    fn process(&mut self) -> Result<&mut Process, BotError> {
        self.process.as_mut().ok_or_else(in_no_game)
    }

    fn leave_seat(&mut self) {
        if std::mem::take(&mut self.is_seated) {
            lock(&self.pool).leave_seat(&self.program, self.process.take());
        }
    }

    /// Sends a message that needs no decision. Its answer proves that the two sides are in step.
    fn tell(&mut self, message: &Message, context: &Context<'_>) -> Result<(), BotError> {
        self.ask(message, context, |answer| {
            if answer.is_object() && answer.get("move").is_none() {
                return Ok(());
            }
            Err(AnswerError::OutOfStep)
        })
    }

    fn ask<T>(
        &mut self,
        message: &Message,
        context: &Context<'_>,
        read: impl FnOnce(&Json) -> Result<T, AnswerError>,
    ) -> Result<T, BotError> {
        let mut process = self.process.take().ok_or_else(in_no_game)?;
        let limit = match message {
            Message::Hello { .. } => self.options.start_limit,
            _ => self.options.time_limit,
        };
        let (kind, cause) = match process.ask(message.line(), limit, || context.is_cancelled()) {
            Ok(line) => match answer::parse(&line).and_then(|answer| read(&answer)) {
                Ok(value) => {
                    self.process = Some(process);
                    return Ok(value);
                }
                Err(why) => {
                    let (line, what) = (excerpt(&line), excerpt(why.to_string().as_bytes()));
                    (why.kind(), format!("it answered `{line}`: {what}"))
                }
            },
            Err(NoAnswer::Cancelled) => return Err(BotError::cancelled()),
            Err(no_answer) => (no_answer.kind(), no_answer.to_string()),
        };
        let output = match process.last_output().join("\n    ") {
            lines if lines.is_empty() => "It wrote nothing to standard error.".to_owned(),
            lines => format!("Its last lines on standard error:\n    {lines}"),
        };
        Err(BotError::of_kind(kind, format!("{}, {cause}\n  {output}", message.occasion())))
    }
}

impl Bot for OutsideBot {
    fn start_game(
        &mut self,
        _: &Rules,
        seat: Seat,
        context: &mut Context<'_>,
    ) -> Result<(), BotError> {
        if !self.options.keep_alive {
            self.process = lock(&self.pool).take_seat(&self.program);
            self.is_seated = true;
        }
        if self.options.restart {
            // Another bot of the same program may have left it in the pool.
            Process::dismiss(self.process.take());
        }
        // Every language can seed from 32 bits, and they are too few to work back to the deal.
        let seed = (context.stream().bits() >> 32) as u32;
        self.unsent_start = Some((seat, seed));
        Ok(())
    }

    fn choose(&mut self, view: &View<'_>, context: &mut Context<'_>) -> Result<Move, BotError> {
        let began = Instant::now();
        self.ensure_started(view.position(), context)?;
        self.startup_time = began.elapsed();
        let remarks = context.wants_explanation().then(|| self.remarks.clone());
        let message = Message::choose(view, &self.process()?.omitted, remarks.is_some());
        self.ask(&message, context, |answer| {
            let mv = answer::legal_move(answer, view)?;
            if let Some(remarks) = &remarks {
                reasons::pass_on(&answer["reasons"], view, context, remarks);
            }
            Ok(mv)
        })
    }

    fn startup_time(&self) -> Duration {
        self.startup_time
    }

    fn end_game(&mut self, end: &Position<'_>, context: &mut Context<'_>) -> Result<(), BotError> {
        self.ensure_started(end, context)?;
        self.tell(&Message::end_game(end), context)?;
        if self.options.restart {
            Process::dismiss(self.process.take());
        }
        self.leave_seat();
        let Some(path) = self.program.edited_file() else { return Ok(()) };
        Err(BotError::of_kind(
            FaultKind::Edited,
            format!(
                "{} was edited during the run, and two versions of a bot must not share one result. \
             Undo the edit to go on with this run, or start a new one",
                path.display()
            ),
        ))
    }
}

impl Drop for OutsideBot {
    fn drop(&mut self) {
        // A process in the middle of a game is of no use to another bot.
        Process::dismiss(self.process.take());
        self.leave_seat();
    }
}

fn in_no_game() -> BotError {
    BotError::new("it is in no game")
}

fn excerpt(line: &[u8]) -> String {
    const LONGEST: usize = 300;
    let start = printable(&String::from_utf8_lossy(&line[..line.len().min(LONGEST)]));
    if line.len() > LONGEST { start + "…" } else { start }
}
