//! Submitting a script with sbatch.

use std::fmt;
use std::io::Write;
use std::process::{Command, Stdio};

use super::options::WAIT_VARIABLE;
use crate::error::{Error, Result};

/// A submitted job. It is written as sbatch prints it: `NUMBER`, or `NUMBER;CLUSTER` if the user
/// chose a cluster.
pub(super) struct JobId {
    pub(super) number: String,
    cluster: Option<String>,
}

impl JobId {
    pub(super) fn parse(line: &str) -> Option<Self> {
        let mut parts = line.trim().split(';').map(str::to_owned);
        let number = parts.next().filter(|number| number.parse::<u64>().is_ok())?;
        Some(Self { number, cluster: parts.next() })
    }

    /// The option that directs a Slurm command to this job's cluster.
    pub(super) fn cluster_option(&self) -> Option<String> {
        self.cluster.as_ref().map(|cluster| format!("--clusters={cluster}"))
    }
}

impl fmt::Display for JobId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.number)?;
        self.cluster.iter().try_for_each(|cluster| write!(f, ";{cluster}"))
    }
}

/// A script with its options. They go on sbatch's command line, where no quoting can go wrong and
/// no `SBATCH_` variable overrules them.
pub(super) struct Script {
    pub(super) options: Vec<String>,
    pub(super) body: String,
}

impl Script {
    /// Submits it, to the same cluster as the job that it `follows`: no job can wait for one on
    /// another.
    pub(super) fn submit(&self, follows: Option<&JobId>) -> Result<JobId> {
        let run = || {
            let mut command = Command::new("sbatch");
            command.arg("--parsable").args(&self.options);
            command.args(follows.and_then(JobId::cluster_option));
            // One would make an array of the merge, and the other put off submitting it.
            command.env_remove("SBATCH_ARRAY_INX").env_remove(WAIT_VARIABLE);
            let mut sbatch = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
            // If it stops reading it has failed, and says why itself.
            let _ =
                sbatch.stdin.take().map(|mut input| input.write_all(self.to_string().as_bytes()));
            sbatch.wait_with_output()
        };
        let output = run().map_err(|cause| Error::Failed(format!("cannot run sbatch: {cause}")))?;
        // A site's wrapper may print more before the job's number.
        let printed = String::from_utf8_lossy(&output.stdout);
        match printed.trim().lines().last().and_then(JobId::parse) {
            _ if !output.status.success() => {
                Err(Error::Failed(format!("sbatch refused the job ({})", output.status)))
            }
            Some(id) => Ok(id),
            None => {
                Err(Error::Failed(format!("sbatch printed no job number: `{}`", printed.trim())))
            }
        }
    }
}

impl fmt::Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let options = shell_words::join(&self.options).replace(char::is_control, " ");
        write!(f, "#!/bin/sh\n# sbatch {options}\n{}\n", self.body)
    }
}

pub(super) fn check_installed() -> Result<()> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    if !std::env::split_paths(&path).any(|folder| folder.join("sbatch").is_file()) {
        return Err(Error::bad_input(
            "--slurm: there is no sbatch on PATH; submit from a cluster's login node, or see the \
             scripts with --dry-run",
        ));
    }
    Ok(())
}
