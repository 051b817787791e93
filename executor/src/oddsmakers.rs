//! A cell's oddsmakers, which the worker threads fit when they first need them, and then share.

use std::sync::{Mutex, MutexGuard, PoisonError};

use capone_reports::chances::Oddsmaker;

use crate::epoch::Epoch;

/// An oddsmaker with its epoch, once one is fitted.
pub(crate) type Slot = Option<(Epoch, Oddsmaker)>;

/// The oddsmakers of the latest epochs. Threads work on neighbouring steps, so a few are enough.
#[derive(Default)]
pub(crate) struct Oddsmakers([Mutex<Slot>; 4]);

impl Oddsmakers {
    /// The slot that an epoch takes. It waits while another thread is fitting there.
    pub(crate) fn slot(&self, epoch: Epoch) -> MutexGuard<'_, Slot> {
        self.lock_of(epoch).lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The same, unless that would mean waiting.
    pub(crate) fn free_slot(&self, epoch: Epoch) -> Option<MutexGuard<'_, Slot>> {
        self.lock_of(epoch).try_lock().ok()
    }

    fn lock_of(&self, epoch: Epoch) -> &Mutex<Slot> {
        &self.0[epoch.number as usize % self.0.len()]
    }
}
