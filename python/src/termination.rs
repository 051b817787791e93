//! SIGTERM. By default it ends Python at once, and a study would be left without its tables. So while
//! studies run, on any thread, the signal stops them, and ends the process once the last has been stored.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Once};

use pyo3::prelude::*;
use signal_hook::consts::SIGTERM;
use signal_hook::{flag, low_level};

static STUDIES: AtomicUsize = AtomicUsize::new(0);
/// While it is set, the signal has its default effect.
static IS_IDLE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));
static HAS_ARRIVED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Puts off SIGTERM for as long as it lives. It is made and dropped under the GIL.
pub(crate) struct Reprieve(());

impl Reprieve {
    /// None if the program handles or ignores the signal itself.
    pub(crate) fn new(py: Python<'_>) -> PyResult<Option<Self>> {
        static HANDLED: Once = Once::new();
        let signal = py.import("signal")?;
        if !signal.call_method1("getsignal", (SIGTERM,))?.eq(signal.getattr("SIG_DFL")?)? {
            return Ok(None);
        }
        // Where a handler cannot be set the signal kills the study, and its last checkpoint holds.
        HANDLED.call_once(|| {
            let _ = flag::register_conditional_default(SIGTERM, Arc::clone(&IS_IDLE))
                .and_then(|_| flag::register(SIGTERM, Arc::clone(&HAS_ARRIVED)));
        });
        STUDIES.fetch_add(1, SeqCst);
        IS_IDLE.store(false, SeqCst);
        Ok(Some(Self(())))
    }

    pub(crate) fn is_over(&self) -> bool {
        HAS_ARRIVED.load(SeqCst)
    }
}

impl Drop for Reprieve {
    fn drop(&mut self) {
        if STUDIES.fetch_sub(1, SeqCst) == 1 {
            IS_IDLE.store(true, SeqCst);
            if self.is_over() {
                let _ = low_level::emulate_default_handler(SIGTERM);
            }
        }
    }
}

/// For a forked process, in which its parent's studies do not run.
#[pyfunction]
pub(crate) fn forget_studies() {
    STUDIES.store(0, SeqCst);
    IS_IDLE.store(true, SeqCst);
}
