//! capone beside itself: long runs against short ones, the network against the heuristic, and
//! threads against processes.

use capone_engine::grouped;

use crate::programs::{Job, Result, run_of};
use crate::rows::{Bench, row};

/// The final measurement is kept tiny, so that the time is that of training.
const TRAIN: &str = "train --players 4 --games 8 --train-games {games}";

/// The first seconds of a training of the default length.
const TRAIN_START: &str = "train --players 4 --time-limit 8s";

/// Enough games that a training's start hardly shows.
const TRAINING_GAMES: u64 = 12_800;

pub fn memory(bench: &Bench, games: u64) -> Result<()> {
    for (name, command, long) in
        [("run", run_of("random"), games), ("train", TRAIN.into(), games / 40)]
    {
        let peak = |games| bench.capone.time(&Job { threads: 2, ..Job::new(&command, games) });
        let [many, few] = [long, long / 10].map(|games| grouped(games, ','));
        row(&format!("`{name}` of {many} games against {few}, peak memory in MB"), 1, || {
            Ok((peak(long)?.peak_megabytes, peak(long / 10)?.peak_megabytes))
        })?;
    }
    Ok(())
}

pub fn network(bench: &Bench) -> Result<()> {
    let (learned, heuristic) =
        (bench.short(&run_of("learned"))?, bench.short(&run_of("heuristic"))?);
    let decisions = |job| bench.capone.time(job)?.decisions_a_second();
    row("`learned` against `heuristic`, decisions a CPU second", bench.rounds, || {
        Ok((decisions(&learned)?, decisions(&heuristic)?))
    })?;
    let games =
        |job: &Job| bench.capone.time(job).map(|sample| job.games as f64 / sample.cpu_seconds);
    row("`train` against `learned` at play, games a CPU second", bench.rounds.div_ceil(3), || {
        Ok((games(&Job::new(TRAIN, TRAINING_GAMES))?, games(&learned)?))
    })
}

/// Two processes share nothing, so they show all that the machine's second core can give.
pub fn threads(bench: &Bench) -> Result<()> {
    // It takes hundreds of games to hide one thread's last, so this search is short and its runs long.
    let search = bench.capone.sized(&run_of("mcts:iterations=200"), 8.0 * bench.seconds)?;
    let jobs = [
        ("`random`", bench.short(&run_of("random"))?, bench.rounds),
        ("`heuristic`", bench.short(&run_of("heuristic"))?, bench.rounds),
        ("`mcts:iterations=200`", search, bench.rounds.div_ceil(4)),
        ("a short `train`", Job::new(TRAIN, TRAINING_GAMES), bench.rounds),
    ];
    let rate =
        |job: &Job| bench.capone.time(job).map(|sample| job.games as f64 / sample.wall_seconds);
    for (name, job, rounds) in jobs {
        threads_row(name, &job, rounds, rate)?;
    }
    // A longer training has larger updates, so its threads wait for each other less often.
    threads_row("the start of a default `train`", &Job::new(TRAIN_START, 0), bench.rounds, |job| {
        let sample = bench.capone.time(job)?;
        Ok(sample.training_games()? / sample.wall_seconds)
    })
}

/// Compares `job` in two processes with twice its games on two threads, by `rate` in games a second.
fn threads_row(
    name: &str,
    job: &Job,
    rounds: u8,
    rate: impl Fn(&Job) -> Result<f64> + Sync,
) -> Result<()> {
    row(&format!("{name}: two threads against two processes, games a second"), rounds, || {
        let [first, second] = std::thread::scope(|scope| {
            let timings = [(); 2].map(|()| scope.spawn(|| rate(job)));
            timings.map(|timing| timing.join().expect("a timing does not panic"))
        });
        Ok((rate(&Job { threads: 2, games: 2 * job.games, ..job.clone() })?, first? + second?))
    })
}
