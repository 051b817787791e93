//! `capone run` for a program: the same games, with the results in memory and no files.

use std::path::PathBuf;

use std::ops::ControlFlow;

use capone_bots::Registry;
use capone_engine::{PlayerCount, Seat};
use capone_executor::Executor;
use capone_reports::analysis::CellResult;
use capone_reports::cell::Cell;
use capone_reports::measure::{Measure, metrics};
use capone_reports::stats::ALPHA;

use crate::error::{Error, Result};
use crate::halt::Halt;
use crate::lifecycle::Request;
use crate::runtime::{Progress, Runtime};
use crate::store::{self, CellProgress};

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
    /// The flags of `capone run`, each with its value.
    keywords: Vec<(&'static str, String)>,
}

impl Simulation {
    /// So many games, rounded up to whole deals, with the defaults of `capone run`.
    pub fn new(players: PlayerCount, games: u64) -> Self {
        Self { keywords: vec![("players", players.to_string()), ("games", games.to_string())] }
    }

    fn with(mut self, flag: &'static str, value: impl ToString) -> Self {
        self.keywords.push((flag, value.to_string()));
        self
    }

    /// Gives a flag that cannot be repeated.
    fn with_only(mut self, flag: &'static str, value: impl ToString) -> Self {
        self.keywords.retain(|(given, _)| *given != flag);
        self.with(flag, value)
    }

    /// As `--bot`: seats one more bot, and the last fills the table.
    pub fn bot(self, spec: &str) -> Self {
        self.with("bot", spec)
    }

    /// As `--seed`.
    pub fn seed(self, seed: u64) -> Self {
        self.with_only("seed", seed)
    }

    /// As `--rules`.
    pub fn rules(self, file: impl Into<PathBuf>) -> Self {
        self.with("rules", file.into().display())
    }

    /// As `--set`, with `KEY=VALUE`.
    pub fn set(self, change: &str) -> Self {
        self.with("set", change)
    }

    /// As `--threads`.
    pub fn threads(self, threads: usize) -> Self {
        self.with_only("threads", threads)
    }

    /// Plays the games with the bots of `registry`.
    pub fn run(&self, registry: &Registry) -> Result<Results> {
        let runtime = &Runtime::new(registry.clone()).on_progress(|progress| {
            if let Progress::Warning(warning) = progress {
                eprintln!("warning: {warning}");
            }
        });
        // There is no argument of a request to blame here, so all bad input is `BadInput`.
        let request =
            Request::from_keywords("run", self.keywords.clone()).map_err(Error::bad_input)?;
        let experiment = request.experiment(runtime).map_err(Error::bad_input)?;
        let plan = experiment.plan(store::lineups(&experiment, None), &runtime.registry)?;
        let mut progress = CellProgress::new(0, 1);
        let played = Executor::new(request.shared.running.threads)?.play(
            &plan,
            experiment.steps(),
            &[true],
            0,
            |output| {
                output.inspect(|output| progress.add(output));
                Ok(ControlFlow::Continue(()))
            },
        );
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
