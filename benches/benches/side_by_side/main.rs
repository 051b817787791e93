//! The real `capone run` beside OpenSpiel: `cargo bench --bench side_by_side`.
//!
//! The two sides take short turns, so a slow spell of the machine falls on both. Every figure is
//! the median of the rounds.

#[path = "../common/mod.rs"]
mod common;
mod programs;

use std::path::PathBuf;
use std::process::ExitCode;

use capone_engine::{PlayerCount, grouped};
use clap::Parser;

use common::SelfPlay;
use programs::{Capone, OpenSpiel, Run, Sample};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// Prints capone's speed beside OpenSpiel's. It needs `pip install open_spiel`.
#[derive(Parser)]
struct Options {
    /// A Python that has OpenSpiel.
    #[arg(long, env = "PYTHON", default_value = "python3")]
    python: PathBuf,
    /// A binary to time, in place of a release build of this checkout.
    #[arg(long)]
    capone: Option<PathBuf>,
    /// How often each short run is timed.
    #[arg(long, default_value_t = 21, value_parser = clap::value_parser!(u8).range(1..))]
    rounds: u8,
    /// About how many CPU seconds one timing takes.
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    seconds: u8,
    /// The games of the longer run whose memory is measured; the shorter has a tenth.
    #[arg(long, default_value_t = 10_000_000)]
    memory_games: u64,
    /// Passed by `cargo bench`, and not by `cargo test --all-targets`.
    #[arg(long, hide = true)]
    bench: bool,
}

fn median<T>(samples: &[T], figure: impl Fn(&T) -> f64) -> f64 {
    let mut figures: Vec<f64> = samples.iter().map(figure).collect();
    figures.sort_by(f64::total_cmp);
    (figures[(figures.len() - 1) / 2] + figures[figures.len() / 2]) / 2.0
}

fn row(what: &str, figure: f64, against: f64) {
    let text = |figure: f64| match figure {
        1000.0.. => grouped(figure.round() as u64, ','),
        _ => format!("{figure:.2}"),
    };
    println!("| {what} | {} | {} | {:.2} |", text(figure), text(against), figure / against);
}

/// The search iterations in a run, counted by playing its games again.
fn iterations(run: Run, timed: Sample) -> Result<f64> {
    let work = SelfPlay::new(run.bot, PlayerCount::FOUR).count(run.games);
    if (work.decisions as f64 - timed.decisions).abs() > 0.5 {
        return Err("the binary plays other games than this checkout does".into());
    }
    Ok(work.iterations as f64)
}

fn memory(capone: &Capone, options: &Options) -> Result<()> {
    let peak = |games| {
        let run = Run { bot: "random", games, threads: 2, per_game: false };
        let samples = (0..options.rounds.min(3)).map(|_| capone.time(run));
        samples.collect::<Result<Vec<_>>>().map(|all| median(&all, |one| one.peak_megabytes))
    };
    let (long, short) = (options.memory_games, options.memory_games / 10);
    let what =
        format!("{} games against {}, peak memory in MB", grouped(long, ','), grouped(short, ','));
    row(&what, peak(long)?, peak(short)?);
    Ok(())
}

fn one_core(capone: &Capone, options: &Options) -> Result<()> {
    let seconds = f64::from(options.seconds);
    let heuristic = capone.run_of("heuristic", seconds)?;
    let runs = [
        capone.run_of("mcts", 3.0 * seconds)?,
        Run { per_game: true, ..heuristic },
        heuristic,
        capone.run_of("random", seconds)?,
    ];
    let iterations = iterations(runs[0], capone.time(runs[0])?)?;
    let (mut ours, mut theirs) = (runs.map(|_| Vec::new()), Vec::new());
    for _ in 0..options.rounds {
        for (samples, run) in ours.iter_mut().zip(runs) {
            samples.push(capone.time(run)?);
        }
        theirs.push(OpenSpiel::time(&options.python, seconds)?);
    }
    let [mcts, per_game, heuristic, random] = &ours;
    for (bot, samples) in [("random", random), ("heuristic", heuristic)] {
        row(
            &format!("`{bot}` against OpenSpiel's random play, decisions per CPU s"),
            median(samples, |sample| sample.decisions / sample.cpu_seconds),
            median(&theirs, |rates| rates.decisions),
        );
    }
    row(
        "`mcts` against OpenSpiel's ISMCTS, iterations per CPU s",
        median(mcts, |sample| iterations / sample.cpu_seconds),
        median(&theirs, |rates| rates.simulations),
    );
    let cpu = |sample: &Sample| sample.cpu_seconds;
    let what = "`heuristic` with `--per-game` against without, CPU s";
    row(what, median(per_game, cpu), median(heuristic, cpu));
    Ok(())
}

fn two_cores(capone: &Capone, run: Run, rounds: u8) -> Result<()> {
    let rate = |run: Run| capone.time(run).map(|sample| run.games as f64 / sample.wall_seconds);
    let mut rates = Vec::new();
    for _ in 0..rounds {
        // Two processes share nothing, so they show what the machine's second core is worth.
        let [first, second] = std::thread::scope(|scope| {
            let timings = [(); 2].map(|()| scope.spawn(|| rate(run)));
            timings.map(|timing| timing.join().expect("a timing does not panic"))
        });
        rates.push([first? + second?, rate(Run { threads: 2, ..run })?, rate(run)?]);
    }
    let [processes, threads, alone] = [0, 1, 2].map(|way| median(&rates, |round| round[way]));
    row(&format!("`{}` on 2 threads against 1, games per s", run.bot), threads, alone);
    row("the same with 2 separate processes", processes, alone);
    Ok(())
}

fn compare(options: &Options) -> Result<()> {
    let version = OpenSpiel::time(&options.python, 0.01)?.version;
    let capone = options.capone.clone().map_or_else(Capone::build, |path| Ok(Capone(path)))?;
    println!("OpenSpiel {version}, oh_hell; capone run, 4 players; {} rounds\n", options.rounds);
    println!("| what | median | against | ratio |\n| --- | --: | --: | --: |");
    // Memory comes first: a child's peak starts from that of this process, which is still small.
    memory(&capone, options)?;
    one_core(&capone, options)?;
    let seconds = f64::from(options.seconds);
    for bot in ["random", "heuristic"] {
        two_cores(&capone, capone.run_of(bot, seconds)?, options.rounds)?;
    }
    // It takes hundreds of games to hide one thread's last, so this search is short and its runs long.
    let search = capone.run_of("mcts:iterations=200", 12.0 * seconds)?;
    two_cores(&capone, search, options.rounds.div_ceil(5))
}

fn main() -> ExitCode {
    if !std::env::args().any(|word| word == "--bench") {
        return ExitCode::SUCCESS;
    }
    match compare(&Options::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
