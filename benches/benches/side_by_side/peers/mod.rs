//! capone beside other engines for card games with hidden hands: OpenSpiel and Colver.

use std::path::Path;
use std::process::{Command, Stdio};

use capone_engine::PlayerCount;
use serde::de::DeserializeOwned;

use crate::common::SelfPlay;
use crate::programs::{Result, run_of};
use crate::rows::{Bench, row};

/// Teaching examples of three and six cards, over in two to eight decisions. They get a row of their
/// own, so that the others compare whole games.
const TOY_GAMES: [&str; 2] = ["kuhn_poker", "leduc_poker"];

/// How many of the fastest games in a first trial are timed again, since that trial is short.
const FINALISTS: usize = 3;

/// An engine that a Python script in this folder times.
pub struct Peer<'a> {
    python: &'a Path,
    /// Its name on PyPI.
    package: &'static str,
}

impl<'a> Peer<'a> {
    pub fn open_spiel(python: &'a Path) -> Self {
        Self { python, package: "open_spiel" }
    }

    pub fn colver(python: &'a Path) -> Self {
        Self { python, package: "colver" }
    }

    pub fn version(&self) -> Result<String> {
        self.ask(&["version"])
    }

    /// Runs the script, and reads its answer.
    fn ask<T: DeserializeOwned>(&self, words: &[&str]) -> Result<T> {
        let Self { python, package } = self;
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/side_by_side/peers");
        let mut command = Command::new(python);
        // `-B` keeps compiled scripts out of the checkout.
        command.arg("-B").arg(folder.join(format!("{package}_rates.py"))).args(words);
        let output = command.stderr(Stdio::inherit()).output();
        let answer = output.ok().and_then(|output| serde_json::from_slice(&output.stdout).ok());
        let advice = format!("run `pip install {package}`, or name another Python with --python");
        Ok(answer.ok_or_else(|| format!("{} cannot time {package}; {advice}", python.display()))?)
    }

    /// Work per CPU second, over about `seconds`.
    fn rate(&self, work: &[&str], seconds: f64) -> Result<f64> {
        self.ask(&[work, &[&seconds.to_string()]].concat())
    }
}

/// The one of OpenSpiel's `games` in which its random play makes the most decisions a second.
fn fastest(open_spiel: &Peer<'_>, games: Vec<String>, seconds: f64) -> Result<String> {
    let fastest_first = |games: Vec<String>, seconds| -> Result<Vec<String>> {
        let time = |game: String| Ok((open_spiel.rate(&["decisions", &game], seconds)?, game));
        let mut rates = games.into_iter().map(time).collect::<Result<Vec<_>>>()?;
        rates.sort_by(|a, b| b.0.total_cmp(&a.0));
        Ok(rates.into_iter().map(|(_, game)| game).collect())
    };
    let mut finalists = fastest_first(games, seconds / 2.0)?;
    finalists.truncate(FINALISTS);
    let winner = fastest_first(finalists, 3.0 * seconds)?.into_iter().next();
    Ok(winner.ok_or("OpenSpiel has no such game")?)
}

pub fn compare(bench: &Bench, python: &Path) -> Result<()> {
    let (open_spiel, colver) = (Peer::open_spiel(python), Peer::colver(python));
    let games: Vec<String> = open_spiel.ask(&["games"])?;
    let (toys, whole) = games.into_iter().partition(|game| TOY_GAMES.contains(&game.as_str()));
    let game = fastest(&open_spiel, whole, bench.seconds)?;
    let toy = fastest(&open_spiel, toys, bench.seconds)?;

    let decisions = |bot: &str, against: &str, peer: &Peer<'_>, work: &[&str]| {
        let job = bench.short(&run_of(bot))?;
        let what = format!("`{bot}` against random play in {against}, decisions a CPU second");
        row(&what, bench.rounds, || {
            Ok((bench.capone.time(&job)?.decisions_a_second()?, peer.rate(work, bench.seconds)?))
        })
    };
    for (bot, game) in [("random", &game), ("heuristic", &game), ("random", &toy)] {
        decisions(bot, &format!("OpenSpiel's `{game}`"), &open_spiel, &["decisions", game])?;
    }
    decisions("random", "Colver's Belote", &colver, &["decisions"])?;
    searches(bench, &open_spiel)
}

fn searches(bench: &Bench, open_spiel: &Peer<'_>) -> Result<()> {
    // A search's iterations are counted by playing its games again.
    let job = bench.capone.sized(&run_of("mcts"), 3.0 * bench.seconds)?;
    let work = SelfPlay::new("mcts", PlayerCount::FOUR).count(job.games);
    let what = "`mcts` against OpenSpiel's ISMCTS in `oh_hell`, iterations a CPU second";
    row(what, bench.rounds.div_ceil(2), || {
        let sample = bench.capone.time(&job)?;
        if (work.decisions as f64 - sample.decisions()?).abs() > 0.5 {
            return Err("the binary plays other games than this checkout does".into());
        }
        let theirs = open_spiel.rate(&["simulations"], bench.seconds)?;
        Ok((work.iterations as f64 / sample.cpu_seconds, theirs))
    })
}
