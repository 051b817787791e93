//! Keeping the tables quick while games are simulated.

use std::thread;

use crate::runtime::Runtime;

/// How readily some work gives way.
#[derive(Clone, Copy)]
pub(super) enum Priority {
    /// To the tables.
    Look = 5,
    /// To a quick look too.
    Study = 15,
}

impl Priority {
    /// The threads that such work gets. Only Linux lets one thread of a process be nicer than another, so
    /// elsewhere a core is left free.
    pub(super) fn threads() -> usize {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        if cfg!(target_os = "linux") { cores } else { (cores - 1).max(1) }
    }

    /// Does some work on this thread, which stays nice for good, as do the threads that it starts.
    pub(super) fn run<T>(self, runtime: &Runtime, work: impl FnOnce(&Runtime) -> T) -> T {
        #[cfg(target_os = "linux")]
        // If that is refused, the tables are merely slower.
        let _ = rustix::process::nice(self as i32);
        work(&runtime.limited(Some(Self::threads()), None))
    }
}
