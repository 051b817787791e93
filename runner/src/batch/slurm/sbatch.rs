//! Calling Slurm's commands.

use std::fmt;
use std::io::Write;
use std::process::{Command, Stdio};

use crate::error::{Error, Result};

/// A script with its options. They go on sbatch's command line, where no quoting can go wrong and
/// no `SBATCH_` variable overrules them.
pub(super) struct Script {
    pub(super) options: Vec<String>,
    pub(super) body: String,
}

impl Script {
    /// Returns the job's number.
    pub(super) fn submit(&self) -> Result<String> {
        let run = || {
            let mut command = Command::new("sbatch");
            command.arg("--parsable").args(&self.options);
            let mut sbatch = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
            // If it stops reading it has failed, and says why itself.
            let _ =
                sbatch.stdin.take().map(|mut input| input.write_all(self.to_string().as_bytes()));
            sbatch.wait_with_output()
        };
        let output = run().map_err(|cause| Error::Failed(format!("cannot run sbatch: {cause}")))?;
        // It prints `NUMBER` or `NUMBER;CLUSTER`, and a site's wrapper may print more before that.
        let printed = String::from_utf8_lossy(&output.stdout);
        let id = printed.trim().lines().last().and_then(|line| line.split(';').next());
        match id.filter(|id| id.parse::<u64>().is_ok()) {
            _ if !output.status.success() => {
                Err(Error::Failed(format!("sbatch refused the job ({})", output.status)))
            }
            Some(id) => Ok(id.to_owned()),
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

/// Refuses if there is no sbatch, or if jobs of this name are still to run.
pub(super) fn check(name: &str) -> Result<()> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    if !std::env::split_paths(&path).any(|folder| folder.join("sbatch").is_file()) {
        return Err(Error::bad_input(
            "--slurm: there is no sbatch on PATH; submit from a cluster's login node, or see the \
             scripts with --dry-run",
        ));
    }
    let mut squeue = Command::new("squeue");
    squeue.args(["--noheader", "--format=%i", "--states=pending,configuring,running,suspended"]);
    // Without an answer the folders' locks still keep two tasks apart.
    let queued =
        squeue.arg(format!("--name={name}")).output().ok().filter(|it| it.status.success());
    if queued.is_some_and(|listed| !listed.stdout.trim_ascii().is_empty()) {
        return Err(Error::BadInput(format!(
            "this batch is still in Slurm's queue; wait for it, or end it by `scancel --name {name}`"
        )));
    }
    Ok(())
}
