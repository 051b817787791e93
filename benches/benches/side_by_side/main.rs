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
    /// How often everything is timed; `mcts` in every fifth round.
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

/// The timings of one bot.
struct Series {
    run: Run,
    alone: Vec<Sample>,
    two_threads: Vec<Sample>,
    /// Two processes at once share nothing, so they show what the machine's second core is worth.
    two_processes: Vec<[Sample; 2]>,
}

impl Series {
    fn new(run: Run) -> Self {
        Self { run, alone: Vec::new(), two_threads: Vec::new(), two_processes: Vec::new() }
    }

    fn add_round(&mut self, capone: &Capone) -> Result<()> {
        self.two_threads.push(capone.time(Run { threads: 2, ..self.run })?);
        self.alone.push(capone.time(self.run)?);
        let [first, second] = std::thread::scope(|scope| {
            let timings = [(); 2].map(|()| scope.spawn(|| capone.time(self.run)));
            timings.map(|timing| timing.join().expect("a timing does not panic"))
        });
        self.two_processes.push([first?, second?]);
        Ok(())
    }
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
fn iterations(search: &Series) -> Result<f64> {
    let work = SelfPlay::new(search.run.bot, PlayerCount::FOUR).count(search.run.games);
    if (work.decisions as f64 - search.alone[0].decisions).abs() > 0.5 {
        return Err("the binary plays other games than this checkout does".into());
    }
    Ok(work.iterations as f64)
}

fn compare(options: Options) -> Result<()> {
    let seconds = f64::from(options.seconds);
    let version = OpenSpiel::time(&options.python, 0.01)?.version;
    let capone = options.capone.map_or_else(Capone::build, |path| Ok(Capone(path)))?;

    // Memory comes first: a child's peak starts from that of this process, which is still small.
    eprintln!("measuring memory");
    let peak = |games| {
        let run = Run { bot: "random", games, threads: 2, per_game: false };
        let samples = (0..options.rounds.min(3)).map(|_| capone.time(run));
        samples.collect::<Result<Vec<_>>>().map(|all| median(&all, |one| one.peak_megabytes))
    };
    let (long, short) = (options.memory_games, options.memory_games / 10);
    let (long_peak, short_peak) = (peak(long)?, peak(short)?);

    let mut random = Series::new(capone.run_of("random", seconds)?);
    let mut heuristic = Series::new(capone.run_of("heuristic", seconds)?);
    // Its games are so few that one thread's last game would count for much in a short run. So its
    // runs are longer, and rarer.
    let mut mcts = Series::new(capone.run_of("mcts", 20.0 * seconds)?);
    let (mut theirs, mut per_game) = (Vec::new(), Vec::new());
    for round in 1..=options.rounds {
        eprintln!("round {round} of {}", options.rounds);
        theirs.push(OpenSpiel::time(&options.python, seconds)?);
        random.add_round(&capone)?;
        heuristic.add_round(&capone)?;
        per_game.push(capone.time(Run { per_game: true, ..heuristic.run })?);
        if round % 5 == 1 {
            mcts.add_round(&capone)?;
        }
    }
    let iterations = iterations(&mcts)?;

    println!("OpenSpiel {version}, oh_hell; capone run, 4 players; {} rounds\n", options.rounds);
    println!("| what | median | against | ratio |\n| --- | --: | --: | --: |");
    for series in [&random, &heuristic] {
        row(
            &format!("`{}` against OpenSpiel's random play, decisions per CPU s", series.run.bot),
            median(&series.alone, |sample| sample.decisions / sample.cpu_seconds),
            median(&theirs, |rates| rates.decisions),
        );
    }
    row(
        "`mcts` against OpenSpiel's ISMCTS, iterations per CPU s",
        median(&mcts.alone, |sample| iterations / sample.cpu_seconds),
        median(&theirs, |rates| rates.simulations),
    );
    for Series { run, alone, two_threads, two_processes } in [&random, &heuristic, &mcts] {
        let rate = |sample: &Sample| run.games as f64 / sample.wall_seconds;
        let what = format!("`{}` on 2 threads against 1, games per s", run.bot);
        row(&what, median(two_threads, rate), median(alone, rate));
        let together = median(two_processes, |pair| pair.iter().map(rate).sum());
        row("the same with 2 separate processes", together, median(alone, rate));
    }
    let (long, short) = (grouped(long, ','), grouped(short, ','));
    row(&format!("{long} games against {short}, peak memory in MB"), long_peak, short_peak);
    let cpu = |sample: &Sample| sample.cpu_seconds;
    let what = "`heuristic` with `--per-game` against without, CPU s";
    row(what, median(&per_game, cpu), median(&heuristic.alone, cpu));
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
