//! Timing a `capone` binary in a process of its own.

use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

use serde_json::Value as Json;
use tempfile::TempDir;
use wait4::Wait4;

use crate::common::SEED;

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// A command line to time.
#[derive(Clone)]
pub struct Job {
    /// Words with spaces between them. `{games}` stands for the number of games.
    pub command: String,
    pub games: u64,
    pub threads: u32,
}

impl Job {
    /// A job on one thread.
    pub fn new(command: &str, games: u64) -> Self {
        Self { command: command.to_owned(), games, threads: 1 }
    }
}

/// What a whole process took, its start and its files included.
pub struct Sample {
    pub cpu_seconds: f64,
    pub wall_seconds: f64,
    pub peak_megabytes: f64,
    scratch: TempDir,
}

impl Sample {
    /// The numbers in one column of a table that the run wrote.
    pub fn column(&self, table: &str, name: &str) -> Result<Vec<f64>> {
        let mut rows = csv::Reader::from_path(self.scratch.path().join("run").join(table))?;
        let place = rows.headers()?.iter().position(|header| header == name);
        let place = place.ok_or_else(|| format!("{table} has no column `{name}`"))?;
        rows.records().map(|row| Ok(row?[place].parse()?)).collect()
    }

    /// The decisions in the finished games of a run of one table. `summary.csv` counts no others.
    pub fn decisions(&self) -> Result<f64> {
        let summary = |name| self.column("summary.csv", name).map(|column| column[0]);
        Ok((summary("games")? - summary("unfinished")?) * summary("mean_decisions")?)
    }

    /// The games that the training of a `train` run has learned from so far.
    pub fn training_games(&self) -> Result<f64> {
        let checkpoint = std::fs::read(self.scratch.path().join("run/checkpoint.json"))?;
        let checkpoint: Json = serde_json::from_slice(&checkpoint)?;
        let games = checkpoint["body"]["trainings"][0]["games"].as_f64();
        Ok(games.ok_or("the checkpoint has no training")?)
    }

    pub fn decisions_a_second(&self) -> Result<f64> {
        Ok(self.decisions()? / self.cpu_seconds)
    }
}

/// A `capone` binary.
pub struct Capone(pub PathBuf);

impl Capone {
    pub fn time(&self, job: &Job) -> Result<Sample> {
        let scratch = tempfile::tempdir()?;
        let mut command = Command::new(&self.0);
        command.args(job.command.replace("{games}", &job.games.to_string()).split(' '));
        command.args([format!("--seed={SEED}"), format!("--threads={}", job.threads)]);
        command.args(["--quiet", "--out"]).arg(scratch.path().join("run"));
        // A run that its time limit stops would say so between the rows.
        let messages = scratch.path().join("stderr");
        command.stderr(std::fs::File::create(&messages)?);
        let began = Instant::now();
        let ended = command.spawn()?.wait4()?;
        let wall_seconds = began.elapsed().as_secs_f64();
        if !ended.status.success() {
            let messages = std::fs::read_to_string(messages)?;
            return Err(format!("{command:?} failed: {}\n{messages}", ended.status).into());
        }
        Ok(Sample {
            cpu_seconds: (ended.rusage.utime + ended.rusage.stime).as_secs_f64(),
            wall_seconds,
            peak_megabytes: ended.rusage.maxrss as f64 / 1e6,
            scratch,
        })
    }

    /// `command` on one thread, with as many games as take about this long.
    pub fn sized(&self, command: &str, seconds: f64) -> Result<Job> {
        let mut job = Job::new(command, 2);
        let start = self.time(&job)?.cpu_seconds;
        loop {
            job.games *= 4;
            let playing = self.time(&job)?.cpu_seconds - start;
            if playing > seconds / 8.0 {
                // An even number, so that two threads can share the games.
                let pairs = (job.games as f64 * seconds / playing / 2.0).ceil() as u64;
                return Ok(Job::new(command, 2 * pairs));
            }
        }
    }
}

/// The command for a table of four of one bot.
pub fn run_of(bot: &str) -> String {
    format!("run --players 4 --bot {bot} --games {{games}}")
}
