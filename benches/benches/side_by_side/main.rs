//! The real `capone` beside its peers and beside itself:
//! `cargo bench --bench side_by_side`.
//!
//! The two sides of a row take short turns, so a slow spell of the machine falls on both.

#[path = "../common/binary.rs"]
mod binary;
#[path = "../common/mod.rs"]
mod common;
mod itself;
mod peers;
mod programs;
mod rows;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, ValueEnum};

use peers::Peer;
use programs::{Capone, Result};
use rows::Bench;

/// Prints capone's speed as ratios. The part `peers` needs `pip install open_spiel colver`.
#[derive(Parser)]
struct Options {
    /// The parts to run; by default all.
    parts: Vec<Part>,
    /// A Python that has OpenSpiel and Colver.
    #[arg(long, env = "PYTHON", default_value = "python3")]
    python: PathBuf,
    /// A binary to time, in place of a release build of this checkout.
    #[arg(long)]
    capone: Option<PathBuf>,
    /// How often each short run is timed.
    #[arg(long, default_value_t = 11, value_parser = clap::value_parser!(u8).range(1..))]
    rounds: u8,
    /// About how many CPU seconds one short run takes.
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    seconds: u8,
    /// The games of the longer run whose memory is measured; the shorter has a tenth.
    #[arg(long, default_value_t = 10_000_000)]
    memory_games: u64,
    /// Passed by `cargo bench`, and not by `cargo test --all-targets`.
    #[arg(long, hide = true)]
    bench: bool,
}

/// Memory comes first: a child's peak starts from that of this process, which is then still small.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Memory,
    Peers,
    Network,
    Threads,
}

fn compare(options: Options) -> Result<()> {
    let wanted = |part: &&Part| options.parts.is_empty() || options.parts.contains(part);
    let parts: Vec<_> = Part::value_variants().iter().filter(wanted).collect();
    if parts.contains(&&Part::Peers) {
        let open_spiel = Peer::open_spiel(&options.python).version()?;
        let colver = Peer::colver(&options.python).version()?;
        println!("OpenSpiel {open_spiel}, Colver {colver}\n");
    }
    let capone = Capone(options.capone.map_or_else(binary::build, Ok)?);
    let bench = Bench { capone, rounds: options.rounds, seconds: options.seconds.into() };
    println!("| what | figure | against | ratio |\n| --- | --: | --: | --: |");
    for part in parts {
        match part {
            Part::Memory => itself::memory(&bench, options.memory_games)?,
            Part::Peers => peers::compare(&bench, &options.python)?,
            Part::Network => itself::network(&bench)?,
            Part::Threads => itself::threads(&bench)?,
        }
    }
    Ok(())
}

fn main() -> ExitCode {
    if !std::env::args().any(|word| word == "--bench") {
        return ExitCode::SUCCESS;
    }
    match compare(Options::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
