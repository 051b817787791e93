//! `capone run` for a program: the same games, with the results in memory and no files.

use std::path::PathBuf;

use capone_bots::Registry;
use capone_engine::{PlayerCount, Seat};
use capone_reports::analysis::CellResult;
use capone_reports::cell::Cell;
use capone_reports::measure::{Measure, metrics};
use capone_reports::stats::ALPHA;

use crate::error::{Error, Result};
use crate::executor::{Executor, Halt, Plan};
use crate::input::numbers::{self, PlayerCounts};
use crate::runtime::{Progress, Runtime};
use crate::store::{self, CellProgress};
use crate::study::flags::{GameFlags, RuleFlags};
use crate::study::run::Plain;
use crate::study::{Planner, Study};

/// Games of one line-up at one player count. They are the games that `capone run` plays.
///
/// ```
/// use capone::engine::PlayerCount;
/// use capone::{Registry, Simulation};
///
/// let results = Simulation::new(PlayerCount::FOUR, 400)
///     .bot("random:label=investor")
///     .bot("random:all_moves=true")
///     .set("invest.goal=6")
///     .run(&Registry::default())?;
/// let rate = results.bot_win_rate("investor").expect("it played");
/// assert!(rate.low > 0.25);
/// # Ok::<(), capone::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Simulation {
    flags: GameFlags,
    bots: Vec<String>,
    threads: Option<usize>,
}

impl Simulation {
    /// So many games, rounded up to whole deals, with the defaults of `capone run`.
    pub fn new(players: PlayerCount, games: u64) -> Self {
        let players = PlayerCounts(vec![players]);
        let flags = GameFlags { players, games: Some(games), seed: 1, rules: RuleFlags::default() };
        Self { flags, bots: Vec::new(), threads: None }
    }

    /// As `--bot`: seats one more bot, and the last fills the table.
    pub fn bot(mut self, spec: &str) -> Self {
        self.bots.push(spec.to_owned());
        self
    }

    /// As `--seed`.
    pub fn seed(mut self, seed: u64) -> Self {
        self.flags.seed = seed;
        self
    }

    /// As `--rules`.
    pub fn rules(mut self, file: impl Into<PathBuf>) -> Self {
        self.flags.rules.rules.push(file.into());
        self
    }

    /// As `--set`, with `KEY=VALUE`.
    pub fn set(mut self, change: &str) -> Self {
        self.flags.rules.set.push(change.to_owned());
        self
    }

    /// As `--threads`.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = Some(threads);
        self
    }

    /// Plays the games with the bots of `registry`.
    pub fn run(&self, registry: &Registry) -> Result<Results> {
        let refuse = |what, why| Error::BadInput(format!("{what}: {why}"));
        if let Some(games) = self.flags.games {
            numbers::games(&games.to_string()).map_err(|why| refuse("games", why))?;
        }
        if let Some(threads) = self.threads {
            numbers::threads(&threads.to_string()).map_err(|why| refuse("threads", why))?;
        }
        let runtime = &Runtime::new(registry.clone()).on_progress(|progress| {
            if let Progress::Warning(warning) = progress {
                eprintln!("warning: {warning}");
            }
        });
        let study = Plain { bot: self.bots.clone() };
        let planned = Planner::new(Plain::NAME, &self.flags, runtime).and_then(|it| study.plan(it));
        // This call has always given `BadInput` for a bad bot or rule, and callers match on it.
        let experiment = planned.map_err(Error::bad_input)?;
        experiment.check_denials(&runtime.registry)?;
        let plan = Plan::new(&experiment, store::lineups(&experiment, None), &runtime.registry)?;
        let mut progress = CellProgress::new(0, 1);
        let played =
            Executor::new(self.threads)?.play(&plan, experiment.steps(), &[true], 0, |output| {
                output.inspect(|output| progress.add(output));
                Ok(())
            });
        match played {
            Err(Halt::BotFailure(failure)) => Err(Error::failed(failure)),
            Err(Halt::Error(error)) => Err(error),
            Ok(()) | Err(Halt::Stopped) => {
                Ok(Results { cells: experiment.cells.clone(), progress })
            }
        }
    }
}

/// What a [`Simulation`] came to.
#[derive(Clone, Debug)]
pub struct Results {
    cells: Vec<Cell>,
    progress: CellProgress,
}

/// A win rate from 0 to 1, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WinRate {
    /// The rate.
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

impl Results {
    fn played(&self) -> CellResult<'_> {
        self.progress.played(&self.cells, &(0..self.progress.cursor))[0]
    }

    fn rate(&self, measure: Measure) -> Option<WinRate> {
        self.played().estimate(measure, ALPHA).map(|it| WinRate {
            value: it.value,
            low: it.low,
            high: it.high,
        })
    }

    /// The games played.
    pub fn games(&self) -> u64 {
        self.played().games()
    }

    /// The games that nobody won.
    pub fn unfinished(&self) -> u64 {
        self.games() - self.played().finished()
    }

    /// The mean years of the finished games, if there are any.
    pub fn mean_years(&self) -> Option<f64> {
        self.played().value(Measure::Metric(&metrics::YEARS))
    }

    /// How often a seat won, if the table has that seat.
    pub fn seat_win_rate(&self, seat: Seat) -> Option<WinRate> {
        self.rate(Measure::SeatWins(seat))
    }

    /// How often the bot with this label won, for each seat that it held.
    pub fn bot_win_rate(&self, label: &str) -> Option<WinRate> {
        let side = self.played().cell.sides.iter().position(|side| side == label)?;
        self.rate(Measure::SideWins(side as u8))
    }
}
