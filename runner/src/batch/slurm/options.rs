//! The options that a user passes on to sbatch, some of which would break a submission.

use capone_engine::names::excerpt;

use crate::error::{Error, Result};

/// The `--sbatch` options, sorted by what becomes of them.
#[derive(Default)]
pub(super) struct UserOptions {
    pub(super) passed_on: Vec<String>,
    /// The `%4` of `--array=%4`, which limits the tasks that run at once; or nothing.
    pub(super) throttle: String,
}

impl UserOptions {
    pub(super) fn read(given: &[String]) -> Result<Self> {
        let mut options = Self::default();
        for option in given {
            let refuse =
                |why| Err(Error::bad_input(format!("--sbatch={}: {why}", excerpt(option))));
            let (name, value) = option.split_once('=').unwrap_or((option, ""));
            // sbatch takes any beginning of a long option that fits no other, as `--arr`.
            let is = |long: &str| name.len() >= "--ar".len() && long.starts_with(name);
            if let Some(indices) = option.strip_prefix("-a").or(is("--array").then_some(value)) {
                if indices.strip_prefix('%').is_none_or(|most| most.parse::<u32>().is_err()) {
                    return refuse(
                        "capone numbers the array's tasks itself; set their number with --shards, \
                         or let at most 4 run at once with --sbatch=--array=%4",
                    );
                }
                options.throttle = indices.to_owned();
            } else if is("--wrap") || is("--test-only") {
                return refuse("capone's scripts would not run; to see them, use --dry-run");
            } else if is("--quiet") || option == "-Q" {
                // It would hide the job's number. Nothing that sbatch prints is shown anyway.
            } else {
                options.passed_on.push(option.clone());
            }
        }
        Ok(options)
    }
}
