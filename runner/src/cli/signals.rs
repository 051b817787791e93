//! Signals, which the command line turns into a cancellation.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::runtime::Runtime;

/// Remembers which signal has asked the process to stop.
pub(super) struct Signals(Arc<AtomicUsize>);

impl Signals {
    /// From now on a signal does not kill the process, but cancels the returned runtime.
    pub(super) fn listen(runtime: &Runtime) -> (Self, Runtime) {
        let (number, cancelled) = (Arc::default(), Arc::<AtomicBool>::default());
        // Where a handler cannot be set the signal kills the run, and its last checkpoint holds.
        for signal in [SIGINT, SIGTERM] {
            let _ = flag::register_usize(signal, Arc::clone(&number), signal as usize);
            let _ = flag::register(signal, Arc::clone(&cancelled));
        }
        // A limit on file size then shows as a failed write, like a full disk.
        #[cfg(unix)]
        let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
        (Self(number), runtime.clone().cancel_handle(cancelled.into()))
    }

    /// The number of the signal that has arrived, if one has.
    pub(super) fn received(&self) -> Option<u8> {
        Some(self.0.load(Ordering::SeqCst) as u8).filter(|&signal| signal != 0)
    }
}
