//! The commands, one module each.

mod balance;
mod batch;
mod bots;
mod compare;
mod diff;
mod merge;
mod play;
mod rebalance;
mod replay;
mod report;
mod resume;
mod rules;
pub(crate) mod run;
mod study;
mod sweep;
mod tournament;
mod tune;

use capone_bots::Registry;
use clap::{CommandFactory, Subcommand};
use serde::{Deserialize, Serialize};

use crate::cli::flags::{JobFlags, Splittable};
use crate::error::{Exit, Result};
use crate::experiment::Experiment;
use crate::{console, job};
use study::Study;

#[derive(Subcommand, Debug)]
pub(crate) enum Command {
    #[command(flatten)]
    Job(Job),
    Replay(replay::Args),
    Play(play::Args),
    Report(report::Args),
    Rules(rules::Args),
    Bots(bots::Args),
    Batch(batch::Args),
    Resume(resume::Args),
    Merge(merge::Args),
    Diff(diff::Args),
    /// Print a script that completes capone's commands in a shell
    #[command(after_help = "Example: capone completions bash > capone.bash")]
    Completions {
        /// The shell to complete in
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

/// The commands that play an experiment into a folder.
#[derive(Subcommand, Debug)]
pub(crate) enum Job {
    Run(Splittable<run::Args>),
    Balance(Splittable<balance::Args>),
    Sweep(Splittable<sweep::Args>),
    Rebalance(rebalance::Args),
    Tournament(Splittable<tournament::Args>),
    Compare(compare::Args),
    Tune(tune::Args),
}

/// A job's own settings, as a run stores them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Design {
    Run(run::Design),
    Balance(balance::Design),
    Sweep(sweep::Design),
    Rebalance(rebalance::Design),
    Tournament(tournament::Design),
    Compare(compare::Design),
    Tune(tune::Design),
}

impl Command {
    /// `words` is the command line without the program's name.
    pub(crate) fn execute(self, words: &[String], registry: &Registry) -> Result<Exit> {
        match self {
            Self::Job(job) => {
                let finished = job::start(job.plan(registry)?, job.flags(), words, registry)?;
                finished.announce(&job.flags().running.summary)
            }
            Self::Replay(args) => args.execute(registry),
            Self::Play(args) => args.execute(registry),
            Self::Report(args) => args.execute(),
            Self::Rules(args) => args.execute(),
            Self::Bots(args) => args.execute(registry),
            Self::Batch(args) => args.execute(registry),
            Self::Resume(args) => args.execute(registry),
            Self::Merge(args) => args.execute(),
            Self::Diff(args) => args.execute(),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(
                    shell,
                    &mut crate::cli::Cli::command(),
                    "capone",
                    &mut script,
                );
                console::print(String::from_utf8_lossy(&script)).map(|()| Exit::Done)
            }
        }
    }
}

impl Job {
    pub(crate) fn flags(&self) -> &JobFlags {
        match self {
            Self::Run(split) => &split.args.job,
            Self::Balance(split) => &split.args.job,
            Self::Sweep(split) => &split.args.job,
            Self::Rebalance(args) => &args.job,
            Self::Tournament(split) => &split.args.job,
            Self::Compare(args) => &args.job,
            Self::Tune(args) => &args.job,
        }
    }

    /// Reads and checks all input. It plays no game and writes nothing.
    pub(crate) fn plan(&self, registry: &Registry) -> Result<Experiment> {
        let (experiment, shard) = match self {
            Self::Run(split) => (split.args.plan(registry)?, split.shard),
            Self::Balance(split) => (split.args.plan(registry)?, split.shard),
            Self::Sweep(split) => (split.args.plan(registry)?, split.shard),
            Self::Rebalance(args) => (args.plan(registry)?, None),
            Self::Tournament(split) => (split.args.plan(registry)?, split.shard),
            Self::Compare(args) => (args.plan(registry)?, None),
            Self::Tune(args) => (args.plan(registry)?, None),
        };
        let flags = self.flags();
        Ok(Experiment {
            shard,
            per_game: experiment.per_game || flags.per_game,
            records: flags.records,
            ..experiment
        })
    }
}

impl Design {
    /// The command's name.
    pub(crate) fn kind(&self) -> &'static str {
        self.parts().0
    }

    pub(crate) fn study(&self) -> &dyn Study {
        self.parts().1
    }

    fn parts(&self) -> (&'static str, &dyn Study) {
        match self {
            Self::Run(design) => ("run", design),
            Self::Balance(design) => ("balance", design),
            Self::Sweep(design) => ("sweep", design),
            Self::Rebalance(design) => ("rebalance", design),
            Self::Tournament(design) => ("tournament", design),
            Self::Compare(design) => ("compare", design),
            Self::Tune(design) => ("tune", design),
        }
    }
}
