//! capone beside its release 0.1.0, on the same commands.

use crate::programs::{Capone, Job, Result, run_of};
use crate::rows::{Bench, row};

pub fn commands(bench: &Bench, first_release: &Capone) -> Result<()> {
    let commands = [
        ("`random`", run_of("random")),
        ("`heuristic`", run_of("heuristic")),
        (
            "`run --bot greedy --bot heuristic`",
            "run --bot greedy --bot heuristic --games {games}".into(),
        ),
        ("`balance`", "balance --games {games}".into()),
        ("`sweep`", "sweep --vary invest.goal=8..14:2 --games {games}".into()),
    ];
    for (name, command) in commands {
        // Longer than a short run, since a command's start and its page take a tenth of a second.
        let job = bench.capone.sized(&command, 3.0 * bench.seconds)?;
        row(&format!("{name}: release 0.1.0 against this one, CPU seconds"), bench.rounds, || {
            Ok((first_release.time(&job)?.cpu_seconds, bench.capone.time(&job)?.cpu_seconds))
        })?;
    }
    Ok(())
}

/// The default search, once, since it takes a minute. Both must end with every seat fair.
pub fn rebalance(bench: &Bench, first_release: &Capone) -> Result<()> {
    let job = Job::new("rebalance --players 4 --require fair", 0);
    row(
        "`rebalance` until 4 seats are fair: release 0.1.0 against this one, CPU seconds",
        1,
        || Ok((first_release.time(&job)?.cpu_seconds, bench.capone.time(&job)?.cpu_seconds)),
    )
}
