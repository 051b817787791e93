//! The options that a user passes on to sbatch, some of which would break a submission.

use std::env;

use capone_engine::names::excerpt;

use crate::error::{Error, Result};

/// The variable that does the same as `--wait`.
pub(super) const WAIT_VARIABLE: &str = "SBATCH_WAIT";

/// The `--sbatch` options, sorted by what becomes of them.
#[derive(Default)]
pub(super) struct UserOptions {
    pub(super) passed_on: Vec<String>,
    /// The `%4` of `--array=%4`, which limits the tasks that run at once; or nothing.
    pub(super) throttle: String,
    /// `--wait`. Passed on, it would put off submitting the merge until the tasks have ended.
    pub(super) waits: bool,
    /// `--hold`. It is for the first job only, so that releasing the tasks is enough.
    pub(super) holds: bool,
}

impl UserOptions {
    pub(super) fn read(given: &[String]) -> Result<Self> {
        let waits = env::var(WAIT_VARIABLE).is_ok_and(|value| is_on(&value));
        let mut options = Self { waits, ..Self::default() };
        for option in given.iter().flat_map(|option| one_by_one(option)) {
            let refuse =
                |why| Err(Error::bad_input(format!("--sbatch={}: {why}", excerpt(&option))));
            let (name, value) = option.split_once('=').unwrap_or((&option, ""));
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
            } else if option == "--wait" || option == "-W" {
                options.waits = true;
            } else if is("--hold") || option == "-H" {
                options.holds = true;
            } else {
                options.passed_on.push(option.clone());
            }
        }
        Ok(options)
    }
}

/// Short options that were written as one word, such as `-vW`, each on its own.
fn one_by_one(word: &str) -> Vec<String> {
    let Some(letters) = word.strip_prefix('-') else { return vec![word.to_owned()] };
    // After any other letter comes that option's value.
    let rest = letters.trim_start_matches(['H', 'O', 'Q', 's', 'v', 'W']);
    let switches = letters[..letters.len() - rest.len()].chars().map(|letter| format!("-{letter}"));
    switches.chain((!rest.is_empty() || letters.is_empty()).then(|| format!("-{rest}"))).collect()
}

/// Whether sbatch reads this value of a variable as a switch that is on.
fn is_on(value: &str) -> bool {
    value.is_empty()
        || value.eq_ignore_ascii_case("yes")
        || value.parse().is_ok_and(|number: i64| number != 0)
}
