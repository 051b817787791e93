//! The pulse: a small hidden file in which a run says, every second, how far it has come. It lets
//! anybody tell a run that is playing from one that was killed, without the folder's lock.

use std::fs;
use std::path::Path;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::folder::Folder;

const FILE: &str = ".pulse.json";
const DRAFT: &str = ".pulse.json.unfinished";

/// The last that was heard of the process that plays a run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Pulse {
    /// In seconds since 1970.
    at: i64,
    pub(crate) host: String,
    pub(crate) threads: usize,
    /// What is being done, as `balance` or `adapting 1/3`. The figures below are that stage's.
    pub(crate) stage: String,
    pub(crate) done: u64,
    pub(crate) total: u64,
    /// At the pace so far; none before the first game has ended.
    pub(crate) seconds_left: Option<f64>,
    /// During a training: the learner's latest win rate.
    pub(crate) win_rate: Option<f64>,
}

impl Pulse {
    /// That of a process that has played nothing yet.
    pub(crate) fn first() -> Self {
        let (at, host) = (Timestamp::now().as_second(), this_host());
        Self {
            at,
            host,
            threads: 1,
            stage: String::new(),
            done: 0,
            total: 0,
            seconds_left: None,
            win_rate: None,
        }
    }

    /// A folder has none once its process has ended in an orderly way.
    pub(crate) fn read(dir: &Path) -> Option<Self> {
        serde_json::from_slice(&fs::read(dir.join(FILE)).ok()?).ok()
    }

    /// No result depends on the pulse, so it is not synced, and a failure to write it is ignored.
    pub(crate) fn write(&mut self, folder: &Folder) {
        self.at = Timestamp::now().as_second();
        let (dir, text) = (folder.path(), serde_json::to_vec(self).expect("it is plain data"));
        if folder.check_in_place().is_ok() {
            let _ = fs::write(dir.join(DRAFT), text)
                .and_then(|()| fs::rename(dir.join(DRAFT), dir.join(FILE)));
        }
    }

    pub(crate) fn remove(folder: &Folder) {
        if folder.check_in_place().is_ok() {
            for file in [FILE, DRAFT] {
                let _ = fs::remove_file(folder.path().join(file));
            }
        }
    }

    pub(crate) fn time(&self) -> Timestamp {
        Timestamp::from_second(self.at).unwrap_or_default()
    }

    pub(crate) fn seconds_ago(&self) -> u64 {
        Timestamp::now().as_second().saturating_sub(self.at).max(0) as u64
    }

    pub(crate) fn is_of_this_host(&self) -> bool {
        self.host == this_host()
    }
}

pub(super) fn this_host() -> String {
    gethostname::gethostname().to_string_lossy().into_owned()
}
