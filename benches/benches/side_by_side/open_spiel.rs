//! capone beside OpenSpiel's fastest card game with hidden hands.

use std::path::Path;
use std::process::{Command, Stdio};

use capone_engine::PlayerCount;
use serde_json::Value as Json;

use crate::common::SelfPlay;
use crate::programs::{Result, run_of};
use crate::rows::{Bench, row};

/// OpenSpiel's version, and its work per CPU second.
fn rates(python: &Path, seconds: f64) -> Result<Json> {
    let script = include_str!("open_spiel_rates.py");
    let mut command = Command::new(python);
    command.args(["-c", script, &seconds.to_string()]).stderr(Stdio::inherit());
    let rates = command.output().ok().and_then(|out| serde_json::from_slice(&out.stdout).ok());
    let advice = "run `pip install open_spiel`, or name another Python with --python";
    Ok(rates.ok_or_else(|| format!("{} cannot time OpenSpiel; {advice}", python.display()))?)
}

pub fn version(python: &Path) -> Result<String> {
    Ok(rates(python, 0.01)?["version"].as_str().ok_or("OpenSpiel gave no version")?.to_owned())
}

pub fn compare(bench: &Bench, python: &Path) -> Result<()> {
    let theirs = |work: &str| -> Result<f64> {
        Ok(rates(python, bench.seconds)?[work].as_f64().ok_or("OpenSpiel gave no rate")?)
    };
    for bot in ["random", "heuristic"] {
        let job = bench.short(&run_of(bot))?;
        let what = format!("`{bot}` against OpenSpiel's random play, decisions a CPU second");
        row(&what, bench.rounds, || {
            Ok((bench.capone.time(&job)?.decisions_a_second()?, theirs("decisions")?))
        })?;
    }

    // A search's iterations are counted by playing its games again.
    let job = bench.capone.sized(&run_of("mcts"), 3.0 * bench.seconds)?;
    let work = SelfPlay::new("mcts", PlayerCount::FOUR).count(job.games);
    row(
        "`mcts` against OpenSpiel's ISMCTS, iterations a CPU second",
        bench.rounds.div_ceil(2),
        || {
            let sample = bench.capone.time(&job)?;
            if (work.decisions as f64 - sample.decisions()?).abs() > 0.5 {
                return Err("the binary plays other games than this checkout does".into());
            }
            Ok((work.iterations as f64 / sample.cpu_seconds, theirs("simulations")?))
        },
    )
}
