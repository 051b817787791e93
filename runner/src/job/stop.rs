//! The reasons to stop a run before its end: a signal, or the time limit.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};

/// The number of the signal that arrived. Signals have their usual effect until it is first read.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(|| {
    let arrived = Arc::default();
    // Without a handler a signal kills the run, and the last checkpoint still holds.
    for signal in [SIGINT, SIGTERM] {
        let _ = signal_hook::flag::register_usize(signal, Arc::clone(&arrived), signal as usize);
    }
    // A limit on file size then shows as a failed write, like a full disk.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(
        signal_hook::consts::SIGXFSZ,
        Arc::new(std::sync::atomic::AtomicBool::new(false)),
    );
    arrived
});

/// The signal that has asked this process to stop, if one has. The first call starts listening.
pub(crate) fn signal() -> Option<u8> {
    Some(SIGNAL.load(Ordering::Relaxed) as u8).filter(|&signal| signal != 0)
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stop {
    deadline: Option<Instant>,
}

impl Stop {
    /// Starts the clock, and listens for signals from now on.
    pub(crate) fn new(time_limit: Option<Duration>) -> Self {
        signal();
        Self { deadline: time_limit.and_then(|limit| Instant::now().checked_add(limit)) }
    }

    /// The time that is left, if there is a limit.
    pub(crate) fn left(self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    pub(crate) fn is_due(self) -> bool {
        signal().is_some() || self.left() == Some(Duration::ZERO)
    }
}
