//! The two programs that are timed, each in a process of its own.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::Value as Json;
use wait4::Wait4;

use crate::Result;
use crate::common::SEED;

/// One `capone run` with 4 players.
#[derive(Clone, Copy)]
pub struct Run {
    pub bot: &'static str,
    pub games: u64,
    pub threads: u32,
    pub per_game: bool,
}

/// What a whole process took, its start and its files included.
#[derive(Clone, Copy)]
pub struct Sample {
    /// Those of the finished games, since `summary.csv` counts no others.
    pub decisions: f64,
    pub cpu_seconds: f64,
    pub wall_seconds: f64,
    pub peak_megabytes: f64,
}

/// The `capone` binary.
pub struct Capone(pub PathBuf);

impl Capone {
    /// Builds it as a user would.
    pub fn build() -> Result<Self> {
        let built = Command::new(env!("CARGO"))
            .args(["build", "--release", "--package", "capone", "--message-format", "json"])
            .stderr(Stdio::inherit())
            .output()?;
        let messages = serde_json::Deserializer::from_slice(&built.stdout).into_iter::<Json>();
        let binary =
            messages.flatten().find_map(|line| line["executable"].as_str().map(Into::into));
        Ok(Self(binary.ok_or("cargo built no capone binary")?))
    }

    pub fn time(&self, run: Run) -> Result<Sample> {
        let scratch = tempfile::tempdir()?;
        let out = scratch.path().join("run");
        let mut command = Command::new(&self.0);
        command.args(["run", "--quiet", "--players", "4", "--bot", run.bot, "--out"]).arg(&out);
        command.args([format!("--games={}", run.games), format!("--threads={}", run.threads)]);
        command.arg(format!("--seed={SEED}")).args(run.per_game.then_some("--per-game"));
        let began = Instant::now();
        let ended = command.spawn()?.wait4()?;
        let wall_seconds = began.elapsed().as_secs_f64();
        if !ended.status.success() {
            return Err(format!("{command:?} failed: {}", ended.status).into());
        }
        let finished = summary(&out, "games")? - summary(&out, "unfinished")?;
        Ok(Sample {
            decisions: finished * summary(&out, "mean_decisions")?,
            cpu_seconds: (ended.rusage.utime + ended.rusage.stime).as_secs_f64(),
            wall_seconds,
            peak_megabytes: ended.rusage.maxrss as f64 / 1e6,
        })
    }

    /// A run on one thread with as many games as take about this long.
    pub fn run_of(&self, bot: &'static str, seconds: f64) -> Result<Run> {
        let mut run = Run { bot, games: 2, threads: 1, per_game: false };
        let start = self.time(run)?.cpu_seconds;
        loop {
            run.games *= 4;
            let playing = self.time(run)?.cpu_seconds - start;
            if playing > seconds / 8.0 {
                // An even number, so that two threads can share the games.
                let pairs = (run.games as f64 * seconds / playing / 2.0).ceil() as u64;
                return Ok(Run { games: 2 * pairs, ..run });
            }
        }
    }
}

fn summary(run: &Path, column: &str) -> Result<f64> {
    let mut table = csv::Reader::from_path(run.join("summary.csv"))?;
    let place = table.headers()?.iter().position(|name| name == column);
    let row = table.records().next().ok_or("summary.csv has no row")??;
    Ok(row[place.ok_or("summary.csv lacks a column")?].parse()?)
}

/// OpenSpiel's work per CPU second.
pub struct OpenSpiel {
    pub version: String,
    pub decisions: f64,
    pub simulations: f64,
}

impl OpenSpiel {
    pub fn time(python: &Path, seconds: f64) -> Result<Self> {
        let script = include_str!("open_spiel_rates.py");
        let mut command = Command::new(python);
        command.args(["-c", script, &seconds.to_string()]).stderr(Stdio::inherit());
        let rates = command.output().ok().and_then(|out| serde_json::from_slice(&out.stdout).ok());
        let read = |rates: Json| {
            Some(Self {
                version: rates["version"].as_str()?.to_owned(),
                decisions: rates["decisions"].as_f64()?,
                simulations: rates["simulations"].as_f64()?,
            })
        };
        let advice = "run `pip install open_spiel`, or name another Python with --python";
        Ok(rates
            .and_then(read)
            .ok_or_else(|| format!("{} cannot time OpenSpiel; {advice}", python.display()))?)
    }
}
