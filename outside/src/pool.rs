//! The pool of idle processes of one thread.
//!
//! A process holds one seat at a time, so a program can need one for each seat. In a tournament of
//! many programs that would be dozens on every thread, so there the least recently used process is
//! evicted whenever another needs its place.

use std::cell::RefCell;
use std::sync::{Arc, Mutex, Weak};

use crate::process::Process;
use crate::watch::WatchedProgram;

/// Up to this many programs, which is what `compare` takes, keep all their processes.
const FEW_PROGRAMS: usize = 3;

#[derive(Default)]
pub(crate) struct Pool {
    /// Those that have played on this thread.
    programs: Vec<Arc<WatchedProgram>>,
    /// Each with its program's place in `programs`. The first has waited longest.
    idle: Vec<(usize, Process)>,
    /// The seats of the present game that need a process from here.
    seated: usize,
}

impl Pool {
    /// This thread's pool. It lasts for as long as a bot holds on to it.
    pub(crate) fn of_this_thread() -> Arc<Mutex<Self>> {
        thread_local!(static POOL: RefCell<Weak<Mutex<Pool>>> = RefCell::default());
        POOL.with_borrow_mut(|known| {
            let pool = known.upgrade().unwrap_or_default();
            *known = Arc::downgrade(&pool);
            pool
        })
    }

    fn place_of(&mut self, program: &Arc<WatchedProgram>) -> usize {
        self.programs.iter().position(|known| Arc::ptr_eq(known, program)).unwrap_or_else(|| {
            self.programs.push(Arc::clone(program));
            self.programs.len() - 1
        })
    }

    /// Counts one more seat as taken, and hands out an idle process of the program if there is one.
    pub(crate) fn take_seat(&mut self, program: &Arc<WatchedProgram>) -> Option<Process> {
        self.seated += 1;
        let wanted = self.place_of(program);
        let found = self.idle.iter().rposition(|&(program, _)| program == wanted)?;
        Some(self.idle.remove(found).1)
    }

    pub(crate) fn leave_seat(&mut self, program: &Arc<WatchedProgram>, process: Option<Process>) {
        self.seated -= 1;
        let place = self.place_of(program);
        self.idle.extend(process.map(|process| (place, process)));
    }

    /// Before a process is started: evicts idle ones, so that no more live than a table has seats.
    pub(crate) fn make_room(&mut self, seats: usize) {
        if self.programs.len() > FEW_PROGRAMS {
            let excess = self.idle.len().saturating_sub(seats.saturating_sub(self.seated));
            Process::dismiss(self.idle.drain(..excess).map(|(_, process)| process));
        }
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        Process::dismiss(self.idle.drain(..).map(|(_, process)| process));
    }
}
