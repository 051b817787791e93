//! The bot that passes each decision on to a program, and trusts none of its answers.

use std::time::Duration;

use capone_bots::{Bot, BotError, Context};
use capone_engine::record::WrittenMove;
use capone_engine::{Move, Position, Rules, Seat, View};
use serde::Deserialize;
use serde_json::Value as Json;

use super::process::{Process, Silence, printable};
use super::program::Program;
use super::protocol::{Message, VERSION};

/// An interpreter's start can take longer than any of its moves.
const LEAST_TIME_TO_START: Duration = Duration::from_secs(10);

pub(super) struct OutsideBot {
    program: Program,
    time_limit: Duration,
    /// Started for the first game, and killed after any fault, so no late answer is ever read.
    process: Option<Process>,
}

impl OutsideBot {
    pub(super) fn new(program: Program, time_limit: Duration) -> Self {
        Self { program, time_limit, process: None }
    }

    fn start(&mut self, context: &Context<'_>) -> Result<(), BotError> {
        let process = Process::start(self.program.command());
        self.process =
            Some(process.map_err(|why| BotError::new(format!("it could not be started: {why}")))?);
        self.ask(&Message::Hello { protocol: VERSION }, context, |answer| {
            if answer["protocol"] == VERSION {
                return Ok(());
            }
            Err(format!("the answer to `hello` must be {{\"protocol\": {VERSION}}}"))
        })
    }

    /// Sends a message that needs no decision. Its answer proves that the two sides are in step.
    fn tell(&mut self, message: &Message, context: &Context<'_>) -> Result<(), BotError> {
        self.ask(message, context, |answer| {
            if answer.is_object() && answer.get("move").is_none() {
                return Ok(());
            }
            Err("this message takes the answer {}; send exactly one line for each".to_owned())
        })
    }

    fn ask<T>(
        &mut self,
        message: &Message,
        context: &Context<'_>,
        read: impl FnOnce(&Json) -> Result<T, String>,
    ) -> Result<T, BotError> {
        let mut process = self.process.take().ok_or_else(|| BotError::new("it is in no game"))?;
        let limit = match message {
            Message::Hello { .. } => self.time_limit.max(LEAST_TIME_TO_START),
            _ => self.time_limit,
        };
        let cause = match process.ask(message.line(), limit, || context.is_cancelled()) {
            Ok(line) => match parse(&line).and_then(|answer| read(&answer)) {
                Ok(value) => {
                    self.process = Some(process);
                    return Ok(value);
                }
                Err(why) => {
                    format!("it answered `{}`: {}", excerpt(&line), excerpt(why.as_bytes()))
                }
            },
            Err(Silence::Cancelled) => return Err(BotError::cancelled()),
            Err(silence) => silence.to_string(),
        };
        let words = match process.last_words().join("\n    ") {
            words if words.is_empty() => "It wrote nothing to standard error.".to_owned(),
            words => format!("Its last words on standard error:\n    {words}"),
        };
        Err(BotError::new(format!("{}, {cause}\n  {words}", message.occasion())))
    }
}

impl Bot for OutsideBot {
    fn start_game(
        &mut self,
        rules: &Rules,
        seat: Seat,
        context: &mut Context<'_>,
    ) -> Result<(), BotError> {
        if self.process.is_none() {
            self.start(context)?;
        }
        // Every language can seed from 32 bits, and they are too few to work back to the deal.
        let seed = (context.stream().bits() >> 32) as u32;
        self.tell(&Message::start_game(rules, seat, seed), context)
    }

    fn choose(&mut self, view: &View<'_>, context: &mut Context<'_>) -> Result<Move, BotError> {
        self.ask(&Message::choose(view), context, |answer| {
            let written = WrittenMove::deserialize(answer)
                .map_err(|why| format!("that is no move ({why})"))?;
            let check = |mv| view.check(mv).map(|()| mv).map_err(|why| why.explain(view.rules()));
            let checked = written.to_move(view.hand(), view.rules()).and_then(check);
            checked.map_err(|why| format!("that move is illegal: {why}"))
        })
    }

    fn end_game(&mut self, end: &Position<'_>, context: &mut Context<'_>) -> Result<(), BotError> {
        self.tell(&Message::end_game(end), context)
    }
}

impl Drop for OutsideBot {
    fn drop(&mut self) {
        if let Some(process) = self.process.take() {
            process.dismiss();
        }
    }
}

fn parse(line: &[u8]) -> Result<Json, String> {
    // Some Windows runtimes start their output with a byte-order mark.
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    serde_json::from_slice(line)
        .map_err(|_| "that is not one line of JSON; print all else to standard error".to_owned())
}

fn excerpt(line: &[u8]) -> String {
    const LONGEST: usize = 300;
    let start = printable(&String::from_utf8_lossy(&line[..line.len().min(LONGEST)]));
    if line.len() > LONGEST { start + "…" } else { start }
}
