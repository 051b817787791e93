//! A history in sentences: what moved, and which nights are not as the others.

use capone_reports::words;
use jiff::ToSpan;
use serde::{Deserialize, Serialize};

use super::movements;
use super::nights::{Night, NightlyJob};
use super::series::{self, Series};

/// All that a history has to say.
#[derive(Serialize, Deserialize)]
pub(crate) struct HistoryFindings {
    pub(crate) headline: String,
    /// The shifts and drifts, the latest first.
    pub(crate) findings: Vec<String>,
    /// Changes of the set-up, and nights that are missing, partial, failed or older.
    pub(crate) notes: Vec<String>,
}

impl HistoryFindings {
    pub(super) fn new(nights: &[Night], all: &[Series<'_>]) -> Self {
        let findings = movements::in_words(all, nights);
        let span = words::counted(nights.len() as u64, "night");
        let figures = words::counted(all.len() as u64, "figure");
        let headline = match all.iter().filter(|series| !series.movements.is_empty()).count() as u64
        {
            0 if all.iter().all(|series| series.tested < 2) => format!(
                "Over {span}, no figure was measured twice on different games, so nothing can be \
                 compared yet. Each night needs 20 deals or more, and a seed of its own, such as `date`."
            ),
            0 => format!(
                "Over {span}, none of {figures} is shown to have moved. A change smaller than its noise would not show."
            ),
            moved => format!(
                "Over {span}, {} of {figures} moved by more than noise.",
                words::count(moved)
            ),
        };
        Self { headline, findings, notes: [missing_dates(nights), remarks(nights)].concat() }
    }
}

/// The days without a night, if most nights follow each other by a day.
fn missing_dates(nights: &[Night]) -> Vec<String> {
    let dates: Vec<_> = nights.iter().filter_map(|night| night.date).collect();
    let days_between = |two: &[jiff::civil::Date]| (two[1] - two[0]).get_days();
    let daily = dates.windows(2).filter(|two| days_between(two) <= 1).count();
    let gaps = dates.windows(2).filter(|two| days_between(two) > 1 && 2 * daily >= dates.len() - 1);
    let gap = |two: &[jiff::civil::Date]| match (two[0] + 1.day(), two[1] - 1.day()) {
        (first, last) if first == last => format!("{first} is missing."),
        (first, last) => format!("{first} to {last} are missing."),
    };
    gaps.map(gap).collect()
}

/// For each night, what is wrong with it or has changed since the night before.
fn remarks(nights: &[Night]) -> Vec<String> {
    let (mut notes, mut latest) = (Vec::new(), Vec::<&NightlyJob>::new());
    let mut last_batch: Option<&Night> = None;
    for night in nights {
        notes.extend(night.fault.iter().map(|fault| format!("{} is {fault}", night.name)));
        let about =
            |job: &NightlyJob, what: &str| format!("{}, job `{}`: {what}.", night.name, job.name);
        for job in &night.jobs {
            notes.extend(job.remark.iter().map(|remark| about(job, remark.trim_end_matches('.'))));
        }
        for job in night.jobs.iter().filter(|job| job.setup.is_some()) {
            let earlier =
                latest.iter().position(|it| it.name == job.name).map(|at| latest.swap_remove(at));
            let changed = earlier.map(|earlier| series::changes(earlier, job)).unwrap_or_default();
            if !changed.is_empty() {
                let effect = match (changed.contains(&"pool"), changed.contains(&"anchor")) {
                    (true, _) => {
                        ". Ratings and the other figures of mixed tables are compared only between nights with the same pool"
                    }
                    (_, true) => ". Ratings are compared only between nights with the same anchor",
                    _ => "",
                };
                notes.push(about(job, &format!("its {} changed{effect}", words::list(changed))));
            }
            latest.push(job);
        }
        if night.is_batch && night.fault.is_none() {
            let earlier = last_batch.replace(night).into_iter().flat_map(|it| &it.jobs);
            let gone = earlier.filter(|it| night.jobs.iter().all(|job| job.name != it.name));
            notes.extend(gone.map(|job| about(job, "missing: the batch no longer has it")));
        }
    }
    let jobs = nights
        .iter()
        .flat_map(|night| night.jobs.iter().map(move |job| (&job.version, &night.name)));
    let older =
        jobs.filter(|(version, _)| !["", env!("CARGO_PKG_VERSION")].contains(&version.as_str()));
    for (version, mut played) in words::groups(older, |it| it.0) {
        played.dedup();
        let names = words::some(played.iter().map(|it| it.1), 5);
        notes.push(format!("Another release, capone {version}, played {names}."));
    }
    notes
}
