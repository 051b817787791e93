//! The flags that commands share. One flag means one thing everywhere.

use std::path::PathBuf;
use std::time::Duration;

use capone_engine::names;
use capone_outside::duration;
use capone_reports::export::csv::Dialect;
use capone_reports::length::Pace;
use clap::Args;

use crate::error::Result;
use crate::experiment::Shard;
use crate::input::numbers::{self, PlayerCounts, Seed};
use crate::input::rules::Rulebook;
use crate::runtime::Runtime;

#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Rules")]
pub(crate) struct RuleFlags {
    /// Change the standard rules by a rules file; repeatable, and the last wins
    #[arg(long, value_name = "FILE")]
    pub(crate) rules: Vec<PathBuf>,
    /// Change one rule, after any files, as invest.goal=12; repeatable
    #[arg(long, value_name = "KEY=VALUE")]
    pub(crate) set: Vec<String>,
}

impl RuleFlags {
    /// Reads the files, and then the single changes.
    pub(crate) fn read(&self, runtime: &Runtime) -> Result<Rulebook> {
        let files: Vec<PathBuf> = self.rules.iter().map(|file| runtime.path(file)).collect();
        let mut book = Rulebook::read(&files, &[])?;
        book.layers.extend(Rulebook::read(&[], &self.set).map_err(|it| it.about("--set"))?.layers);
        Ok(book)
    }
}

#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Games")]
pub(crate) struct GameFlags {
    /// Play these player counts: 4, 3,5 or 3-6
    #[arg(long, value_name = "COUNTS", default_value = "3-6", value_parser = numbers::players)]
    pub(crate) players: PlayerCounts,
    /// Play this many games for each rule set, player count and line-up, as 5000, 100k or
    /// 1.5M [default: by the cost of the bots]
    #[arg(long, value_name = "N", value_parser = numbers::games, allow_negative_numbers = true)]
    pub(crate) games: Option<u64>,
    /// Derive all chance from this number; "date" is today's as YYYYMMDD, and "random" one that
    /// nobody can guess, which the run stores
    #[arg(long, value_name = "N", default_value = "1", value_parser = numbers::seed, allow_negative_numbers = true)]
    pub(crate) seed: Seed,
    #[command(flatten)]
    pub(crate) rules: RuleFlags,
}

#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Output")]
pub(crate) struct SummaryFlags {
    /// Print the summary as JSON
    #[arg(long)]
    pub(crate) json: bool,
    /// Print every finding, table and note, and not only what fits one screen
    #[arg(long)]
    pub(crate) verbose: bool,
    /// Print no progress and no summary
    #[arg(long)]
    pub(crate) quiet: bool,
}

/// How a run is done. None of it changes a result.
#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Running")]
pub(crate) struct RunningFlags {
    /// Use this many threads [default: all that the process may use]
    #[arg(long, value_name = "N", value_parser = numbers::threads, allow_negative_numbers = true)]
    pub(crate) threads: Option<usize>,
    /// Stop after this long, as 90s or 6h, and leave a partial run to resume
    #[arg(long, value_name = "TIME", value_parser = duration::parse, allow_negative_numbers = true)]
    pub(crate) time_limit: Option<Duration>,
    #[command(flatten)]
    pub(crate) summary: SummaryFlags,
}

impl RunningFlags {
    /// The runtime under these flags. The time limit starts now.
    pub(crate) fn apply(&self, runtime: &Runtime) -> Runtime {
        runtime.limited(self.threads, self.time_limit).quiet(self.summary.quiet)
    }
}

/// What every study takes.
#[derive(Args, Clone, Debug)]
pub(crate) struct SharedFlags {
    #[command(flatten)]
    pub(crate) games: GameFlags,
    /// Write the files into this folder [default: a new one under results/]
    #[arg(long, value_name = "DIR", help_heading = "Output")]
    pub(crate) out: Option<PathBuf>,
    /// Also write games.csv, one row for each game
    #[arg(long, help_heading = "Output")]
    pub(crate) per_game: bool,
    /// Also write records.jsonl, every move of each game
    #[arg(long, help_heading = "Output")]
    pub(crate) records: bool,
    #[command(flatten)]
    pub(crate) dialect: DialectFlag,
    #[command(flatten)]
    pub(crate) running: RunningFlags,
}

#[derive(Args, Clone, Copy, Debug)]
pub(crate) struct DialectFlag {
    /// Write CSV as plain, excel or excel-de [default: plain]
    #[arg(long, value_name = "DIALECT", value_parser = dialect, help_heading = "Output")]
    csv_dialect: Option<Dialect>,
}

impl DialectFlag {
    pub(crate) fn dialect(self) -> Dialect {
        self.csv_dialect.unwrap_or_default()
    }
}

/// What a study takes if its run can be split.
#[derive(Args, Debug)]
pub(crate) struct ShardFlag {
    /// Play only part K of N, for "capone merge" to join
    #[arg(long, value_name = "K/N", value_parser = numbers::shard, help_heading = "Running")]
    pub(crate) shard: Option<Shard>,
}

#[derive(Args, Clone, Copy, Debug)]
pub(crate) struct ToleranceFlag {
    /// Count a gap of up to this many percentage points as none, as 1 or 0.5pp
    #[arg(long, value_name = "P", default_value = "1", value_parser = numbers::tolerance, allow_negative_numbers = true)]
    pub(crate) tolerance: f64,
}

#[derive(Args, Clone, Copy, Debug)]
pub(crate) struct PaceFlag {
    /// Assume that a turn (one card played or discarded) takes this many seconds, to give lengths
    /// in minutes [default: 45]
    #[arg(long, value_name = "N", value_parser = numbers::pace, allow_negative_numbers = true)]
    seconds_per_turn: Option<Pace>,
}

impl PaceFlag {
    /// The pace that was given, or else the usual assumption.
    pub(crate) fn pace(self) -> Pace {
        self.seconds_per_turn.unwrap_or_default()
    }
}

#[derive(Args, Clone, Debug)]
pub(crate) struct RequireFair {
    /// Exit with 3 unless every verdict is this
    #[arg(long, value_name = "VERDICT", value_parser = ["fair"], ignore_case = true)]
    require: Option<String>,
}

impl RequireFair {
    pub(crate) fn is_given(&self) -> bool {
        self.require.is_some()
    }
}

pub(crate) fn dialect(text: &str) -> Result<Dialect, String> {
    word("dialect", text, &Dialect::ALL, Dialect::name)
}

/// The one of `all` whose name was typed, in any letter case and with `-` for `_`.
pub(crate) fn word<T: Copy>(
    what: &str,
    text: &str,
    all: &[T],
    name: fn(T) -> &'static str,
) -> Result<T, String> {
    let found = all.iter().copied().find(|&one| names::fold(name(one)) == names::fold(text));
    found.ok_or_else(|| {
        capone_engine::UnknownName::new(what, text, all.iter().copied().map(name)).to_string()
    })
}
