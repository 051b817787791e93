//! Unfinished batches of earlier days. With `{date}` in its folder's name, a batch starts afresh
//! each night, so nothing else would ever mention them again.

use std::path::PathBuf;

use capone_reports::words;
use jiff::civil::Date;

use super::stored::Batch;
use crate::shell::{quoted, resume_command};
use crate::store::holds_batch;

const DAYS_SEARCHED: usize = 366;
/// Reading a batch takes a moment, and older ones have been mentioned often enough.
const BATCHES_READ: usize = 7;

/// A sentence about those of the latest batches that are unfinished, if any is.
pub(super) fn reminder(today: Date, folder_on: impl Fn(Date) -> PathBuf) -> Option<String> {
    let days = std::iter::successors(today.yesterday().ok(), |day| day.yesterday().ok());
    let folders = days.take(DAYS_SEARCHED).map(&folder_on);
    let batches =
        folders.filter(|dir| *dir != folder_on(today) && holds_batch(dir)).take(BATCHES_READ);
    let has_work_left = |batch: Batch| !batch.jobs.iter().all(|job| batch.has_finished(job));
    let unfinished: Vec<_> =
        batches.filter(|dir| Batch::load(dir).is_ok_and(has_work_left)).collect();
    let (latest, older) = unfinished.split_first()?;
    let mut text = format!(
        "The earlier batch {} is not complete; `{}` finishes it.",
        quoted(latest.display()),
        resume_command(latest)
    );
    if !older.is_empty() {
        let older = words::list(older.iter().map(|dir| quoted(dir.display())));
        text += &format!(" Also unfinished: {older}.");
    }
    Some(text)
}
