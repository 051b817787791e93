//! `capone play`.

mod menus;
mod person;
mod prompt;

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use capone_bots::table::{Player, Table};
use capone_bots::{BotSpec, Cancel, Prepared};
use capone_engine::record::{Record, Recorder, Sitter, Sitting};
use capone_engine::{Deal, PlayerCount, Seat};
use capone_reports::story::{self, Narrator, Passage};
use capone_reports::words;

use crate::cli::console;
use crate::cli::exit::Exit;
use crate::error::{Error, Result};
use crate::input::{bots, numbers};
use crate::replay::PERSON;
use crate::runtime::Runtime;
use crate::shell::{command_line, path_word};
use crate::store::{Folder, RECORDS};
use crate::study::flags::RuleFlags;
use person::{Chronicle, Person, Seated, Shared};

/// The strongest built-in bot.
const ADVISER: &str = "mcts:guide=learned";

/// Play a game yourself against bots
#[derive(clap::Args, Debug)]
#[command(after_help = "Example: capone play --players 5 --seat 3 --bot mcts --seed date")]
pub(crate) struct Args {
    /// Play with this many families, yours included
    #[arg(long, value_name = "COUNT", default_value = "4", value_parser = numbers::one_count)]
    players: PlayerCount,
    /// Take this seat; seat 1 opens the first year
    #[arg(long, value_name = "N", default_value = "1", value_parser = seat, allow_negative_numbers = true)]
    seat: Seat,
    /// Seat a rival; repeatable, and the last fills the table [default: heuristic]
    #[arg(long, value_name = "SPEC")]
    bot: Vec<String>,
    /// Take hints from this bot
    #[arg(long, value_name = "SPEC", default_value = ADVISER)]
    hint: String,
    /// Derive the cards from this number; "date" is today's as YYYYMMDD, and "random" a new one each time
    #[arg(long, value_name = "N", default_value = "1", value_parser = numbers::seed, allow_negative_numbers = true)]
    seed: numbers::Seed,
    /// Save the game's record in this folder [default: a new one under results/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleFlags,
}

fn seat(text: &str) -> Result<Seat, &'static str> {
    text.trim().parse::<u8>().unwrap_or_default().try_into()
}

impl Args {
    pub(super) fn execute(self, runtime: &Runtime) -> Result<Exit> {
        let Runtime { registry, base, .. } = runtime;
        let book = self.rules.read(runtime)?;
        let rules = book.rules(self.players)?;
        let rivals = self.rivals(runtime)?;
        let out = self.out.as_deref().map(|out| runtime.path(runtime.dated(out)));
        out.as_deref().map_or(Ok(()), Folder::check_vacant)?;
        book.warnings(&[self.players]).into_iter().for_each(console::warn);
        let seated = |spec| Seated::new(spec, &rules, registry);
        let mut seats = rivals.iter().map(seated).collect::<Result<Vec<_>>>()?;
        let adviser = bots::read(registry, base, "--hint", &self.hint)?;
        let adviser = Seated::new(&adviser, &rules, registry)?;
        let folder = out.as_deref().map_or_else(|| Folder::fresh(base, "play"), Folder::lock)?;
        let file = folder.path().join(RECORDS);

        let mut labels: Vec<String> = rivals.iter().map(|bot| bot.label.clone()).collect();
        labels.insert(self.seat.index(), PERSON.to_owned());
        let lineup =
            words::groups(&labels, |label| *label).into_iter().map(|group| group.0.as_str());
        let record = Record::blank(
            &rules,
            self.seed.number,
            Vec::from_iter(lineup).join(" + "),
            labels.clone(),
        );
        let record = Record { sitting: Some(self.sitting(&labels)), ..record };
        let saving = format!(
            "You are in seat {}. The game is saved as you go, in {}.",
            self.seat,
            file.display()
        );
        let introduction = story::introduction(&record).map_err(Error::failed)?;
        let remarks = [saving, prompt::HELP.to_owned()].map(Passage::Remark);
        console::print(String::from_iter(
            introduction.iter().chain(&remarks).map(Passage::to_string),
        ))?;

        let narrator = Narrator::new(&labels, Some(self.seat));
        let chronicle = Chronicle {
            narrator,
            recorder: Recorder(record),
            folder,
            began: Instant::now(),
            next_mover: None,
        };
        let mut chronicle = Shared(Arc::new(Mutex::new(chronicle)));
        let person = Box::new(Person::new(chronicle.clone(), adviser));
        seats.insert(
            self.seat.index(),
            Seated { bot: person, prepared: Prepared::default(), salt: 0 },
        );
        let players = seats.iter_mut().map(|it| Player {
            bot: it.bot.as_mut(),
            prepared: &it.prepared,
            salt: it.salt,
        });
        let (deal, cancel) = (Deal::new(self.seed.number, self.players, 0), &Cancel::default());
        let played =
            Table { rules: &rules, deal, cancel, explanations: None }.play(players, &mut chronicle);

        if played.is_err() {
            chronicle.call_off();
        }
        chronicle.catch_up()?;
        if let Some(failure) = played.as_ref().err().filter(|failure| !failure.cause.is_cancelled())
        {
            return Err(Error::Failed(format!(
                "`{}` failed in {failure}",
                labels[failure.seat.index()]
            )));
        }
        console::print(format_args!(
            "\n{} saved. To see it with every hand open:\n  {}\n",
            if played.is_ok() { "The game is" } else { "You left the game. It is" },
            command_line(["replay", &path_word(&file), "--html"])
        ))?;
        Ok(Exit::Done)
    }

    /// What the record says of the person, before any move.
    fn sitting(&self, labels: &[String]) -> Sitting {
        let sitter = |(seat, label): (Seat, &String)| {
            let person = seat == self.seat;
            Sitter { name: None, person, bot: (!person).then(|| label.clone()), fun: None }
        };
        let seats = self.players.seats().zip(labels).map(sitter).collect();
        Sitting {
            help_allowed: true,
            ..Sitting::new(format!("{:.3}", jiff::Timestamp::now()), seats)
        }
    }

    /// The bots of the other seats, in order.
    fn rivals(&self, runtime: &Runtime) -> Result<Vec<BotSpec>> {
        let (players, seats) = (self.players, self.players.get() - 1);
        if self.seat.index() > seats {
            let seat = self.seat;
            return Err(Error::BadInput(format!(
                "--seat {seat}: the seats of this table are 1 to {players}"
            )));
        } else if self.bot.len() > seats {
            return Err(Error::BadInput(format!(
                "--bot: {} bots and you do not fit at a table of {players}; name fewer, or raise --players",
                self.bot.len()
            )));
        }
        let (mut rivals, mut known) = (Vec::new(), Vec::new());
        for seat in 0..seats {
            let spec = self.bot.get(seat).or(self.bot.last()).map_or("heuristic", String::as_str);
            let bot = bots::read(&runtime.registry, &runtime.base, "--bot", spec)?;
            bots::enlist(&mut known, bot.clone())?;
            rivals.push(bot);
        }
        Ok(rivals)
    }
}
