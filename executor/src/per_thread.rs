//! Thread-local state that each worker keeps from one task to the next.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crossbeam_utils::CachePadded;
use rayon::ThreadPool;

/// One value for each thread of a pool.
///
/// The values change in every game. To avoid false sharing, each is padded to a cache line, and is
/// allocated by the thread that uses it.
pub struct PerThread<T>(Vec<CachePadded<Mutex<T>>>);

impl<T: Send> PerThread<T> {
    /// Has each thread of `pool` make its own value.
    pub fn new(pool: &ThreadPool, make: impl Fn() -> T + Sync) -> Self {
        Self(pool.broadcast(|_| CachePadded::new(Mutex::new(make()))))
    }

    /// The value of the calling thread, which must be one of the pool's.
    pub fn mine(&self) -> MutexGuard<'_, T> {
        let thread = rayon::current_thread_index().expect("a worker thread calls this");
        self.0[thread].lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Every thread's value, for use between tasks.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut().map(|value| value.get_mut().unwrap_or_else(PoisonError::into_inner))
    }
}
