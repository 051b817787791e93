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
        for signal in [SIGINT, SIGTERM].into_iter().chain(other_stop_signals()) {
            let _ = flag::register_usize(signal, Arc::clone(&number), signal as usize);
            let _ = flag::register(signal, Arc::clone(&cancelled));
        }
        (Self(number), runtime.clone().cancel_handle(cancelled.into()))
    }

    /// The number of the signal that has arrived, if one has.
    pub(super) fn received(&self) -> Option<u8> {
        Some(self.0.load(Ordering::SeqCst) as u8).filter(|&signal| signal != 0)
    }
}

/// Makes a limit on file size show as a failed write, like a full disk, and not kill the process.
pub(super) fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
}

/// What a closing terminal or a scheduler sends, unless our parent chose to have it ignored, as
/// `nohup` does.
#[cfg(unix)]
fn other_stop_signals() -> impl Iterator<Item = i32> {
    use signal_hook::consts::{SIGHUP, SIGUSR1, SIGUSR2, SIGXCPU};

    [SIGHUP, SIGUSR1, SIGUSR2, SIGXCPU].into_iter().filter(|&signal| !is_ignored(signal))
}

#[cfg(not(unix))]
fn other_stop_signals() -> impl Iterator<Item = i32> {
    std::iter::empty()
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "no safe call reads how a signal is handled")]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: `sigaction` is a C struct, for which all zeros are a valid value. Given no new action,
    // the call changes nothing and only writes the present one into `action`.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
