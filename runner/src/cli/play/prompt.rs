//! Asking the person one question, until the answer fits.

use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal};
use std::ops::RangeInclusive;

use capone_bots::BotError;
use capone_engine::{Move, View};
use capone_reports::export::terminal;
use capone_reports::story::{self, sight};
use capone_reports::words::capitalised;

use crate::cli::console;
use crate::error::Error;

pub(super) const HELP: &str = "Answer with numbers. At any question you can also type h for a \
                               hint, t to see the table, r for the changed rules, b to go back to \
                               the start of the move, or q to quit.";

/// How the person leaves a question without answering it.
pub(super) enum Leave {
    Back,
    /// The person takes the hint.
    Hinted(Move),
    Quit,
    Failed(Error),
}

pub(super) type Answer<T> = Result<T, Leave>;
/// Gives a suggested move, and the text that explains it.
type Hint<'a> = &'a mut dyn FnMut() -> Result<(Move, String), BotError>;

/// The questions of one decision.
pub(super) struct Prompt<'a> {
    view: &'a View<'a>,
    hint: Hint<'a>,
    hinted: Option<Move>,
}

impl<'a> Prompt<'a> {
    pub(super) fn new(view: &'a View<'a>, hint: Hint<'a>) -> Self {
        Self { view, hint, hinted: None }
    }

    fn print(&self, text: impl Display) -> Answer<()> {
        console::print(text).map_err(Leave::Failed)
    }

    pub(super) fn say(&self, sentence: impl Display) -> Answer<()> {
        self.print(terminal::wrapped(&capitalised(&sentence.to_string()), ""))
    }

    pub(super) fn show_table(&self) -> Answer<()> {
        self.print(format_args!("\n{}", sight::table(self.view.position(), self.view.seat())))
    }

    fn list(&self, heading: &str, options: &[String]) -> Answer<()> {
        self.print(format_args!("\n{}", terminal::wrapped(heading, "")))?;
        let line =
            |(option, number): (&String, u8)| terminal::wrapped(option, &format!("{number:>3}  "));
        self.print(options.iter().zip(1..).map(line).collect::<String>())
    }

    /// Asks for one of the options, and returns its index.
    pub(super) fn one_of(&mut self, heading: &str, options: &[String]) -> Answer<usize> {
        self.list(heading, options)?;
        Ok(self.number("Your choice", 1..=options.len() as i32)? as usize - 1)
    }

    /// Asks for any number of the options, until `accept` takes their indexes.
    pub(super) fn some_of<T>(
        &mut self,
        heading: &str,
        options: &[String],
        accept: impl Fn(&[usize]) -> Result<T, String>,
    ) -> Answer<T> {
        self.list(heading, options)?;
        self.ask("Their numbers, or 0 for none", |answer| {
            let place = |word: &str| {
                word.parse::<usize>().ok()?.checked_sub(1).filter(|&at| at < options.len())
            };
            let words = answer.split([' ', ',']).filter(|word| !word.is_empty() && answer != "0");
            let places = words.map(place).collect::<Option<Vec<_>>>();
            let wrong =
                || format!("type numbers from 1 to {} with spaces between, or 0", options.len());
            accept(&places.filter(|places| !places.is_empty() || answer == "0").ok_or_else(wrong)?)
        })
    }

    pub(super) fn number(&mut self, question: &str, range: RangeInclusive<i32>) -> Answer<i32> {
        let span = format!("{} to {}", range.start(), range.end());
        self.ask(&format!("{question}, {span}"), |answer| {
            let number = answer.parse().ok().filter(|number| range.contains(number));
            number.ok_or_else(|| format!("type a number from {span}"))
        })
    }

    fn ask<T>(&mut self, question: &str, read: impl Fn(&str) -> Result<T, String>) -> Answer<T> {
        loop {
            self.print(format_args!("{question} > "))?;
            let mut line = Vec::new();
            let ended = !matches!(io::stdin().lock().read_until(b'\n', &mut line), Ok(1..));
            // Only a terminal echoes the end of the line.
            if ended || !io::stdin().is_terminal() {
                self.print("\n")?;
            }
            match String::from_utf8_lossy(&line).trim().to_lowercase().as_str() {
                _ if ended => return Err(Leave::Quit),
                "q" | "quit" | "exit" => return Err(Leave::Quit),
                "b" | "back" => return Err(Leave::Back),
                "t" | "table" => self.show_table()?,
                "r" | "rules" => self.print(story::rules_passage(self.view.rules()))?,
                "?" | "help" => self.say(HELP)?,
                "h" | "hint" => match (self.hint)() {
                    Ok((mv, text)) => {
                        self.hinted = Some(mv);
                        self.print(text)?;
                    }
                    Err(why) => self.say(format_args!("there is no hint: {why}."))?,
                },
                "ok" => match self.hinted {
                    Some(mv) => return Err(Leave::Hinted(mv)),
                    None => self.say("\"ok\" takes a hint; type h to get one.")?,
                },
                answer => match read(answer) {
                    Ok(value) => return Ok(value),
                    Err(why) => self.say(format_args!("{why}. (? for help)"))?,
                },
            }
        }
    }
}
