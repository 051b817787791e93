//! The studies that wait in line. Each is a stored run from the moment that it is asked for, so a killed
//! server loses only their order.

use std::collections::{HashMap, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use capone_bots::Cancel;

use crate::library::{Library, Progress};
use crate::limits;
use crate::refusal::{Refusal, Result};
use crate::sync::lock;

/// What is asked of a run, beyond finishing it.
#[derive(Clone, Default)]
pub(crate) struct Wish {
    /// The games to extend it to.
    pub(crate) games: Option<u64>,
    /// A brief, with its title if it has one.
    pub(crate) brief: Option<Option<String>>,
}

#[derive(Clone)]
struct Job {
    run: PathBuf,
    wish: Wish,
    cancel: Cancel,
    progress: Option<Progress>,
}

/// Where a run stands in the line.
pub(crate) enum Place {
    Running(Option<Progress>),
    /// Behind so many others.
    Waiting(usize),
}

#[derive(Default)]
struct Jobs {
    /// The first is running.
    line: VecDeque<Job>,
    /// Why a run's last turn ended in a failure.
    failures: HashMap<PathBuf, String>,
    worker: Option<JoinHandle<()>>,
}

/// One study runs at a time, since each can use every core.
pub(crate) struct Line {
    library: Arc<dyn Library>,
    jobs: Arc<Mutex<Jobs>>,
}

impl Line {
    pub(crate) fn new(library: Arc<dyn Library>) -> Self {
        Self { library, jobs: Arc::default() }
    }

    pub(crate) fn check_room(&self) -> Result<()> {
        if lock(&self.jobs).line.len() < limits::WAITING_STUDIES {
            return Ok(());
        }
        Err(Refusal::Full(format!(
            "{} studies are in line, which is the limit.",
            limits::WAITING_STUDIES
        )))
    }

    /// Puts a run at the end of the line, unless it is in it.
    pub(crate) fn join(&self, run: &Path, wish: Wish) -> Result<()> {
        self.check_room()?;
        let mut jobs = lock(&self.jobs);
        jobs.failures.remove(run);
        if let Some(job) =
            jobs.line.iter_mut().find(|job| job.run == run && !job.cancel.is_cancelled())
        {
            job.wish.brief = wish.brief.or(job.wish.brief.take());
            return Ok(());
        }
        jobs.line.push_back(Job {
            run: run.to_owned(),
            wish,
            cancel: Cancel::default(),
            progress: None,
        });
        if jobs.line.len() == 1 {
            let (library, shared) = (Arc::clone(&self.library), Arc::clone(&self.jobs));
            jobs.worker = Some(thread::spawn(move || work_off(&library, &shared)));
        }
        Ok(())
    }

    /// Stops a run, or takes it out of the line. What it has played is kept.
    pub(crate) fn stop(&self, run: &Path) {
        let line = &mut lock(&self.jobs).line;
        line.iter().filter(|job| job.run == run).for_each(|job| job.cancel.cancel());
        let mut is_running = true;
        line.retain(|job| std::mem::take(&mut is_running) || job.run != run);
    }

    /// Stops all, and waits until the running one is stored.
    pub(crate) fn close(&self) {
        let mut jobs = lock(&self.jobs);
        jobs.line.truncate(1);
        jobs.line.iter().for_each(|job| job.cancel.cancel());
        let worker = jobs.worker.take();
        drop(jobs);
        let _ = worker.map(JoinHandle::join);
    }

    pub(crate) fn place_of(&self, run: &Path) -> Option<Place> {
        let line = &lock(&self.jobs).line;
        Some(match line.iter().position(|job| job.run == run)? {
            0 => Place::Running(line[0].progress.clone()),
            ahead => Place::Waiting(ahead),
        })
    }

    pub(crate) fn failure_of(&self, run: &Path) -> Option<String> {
        lock(&self.jobs).failures.get(run).cloned()
    }
}

/// Does the first job until there is none.
fn work_off(library: &Arc<dyn Library>, shared: &Arc<Mutex<Jobs>>) {
    loop {
        // A thread for each job, since the library lowers its priority, and a panic must not hold up the line.
        let done = thread::scope(|scope| scope.spawn(|| carry_out(&**library, shared)).join());
        let mut jobs = lock(shared);
        let job = jobs.line.pop_front().expect("only this thread takes the first job out");
        if let Err(why) = done
            .unwrap_or_else(|_| Err(Refusal::failed("capone has a fault; the terminal has more")))
        {
            jobs.failures.insert(job.run, why.to_string());
        }
        if jobs.line.is_empty() {
            return;
        }
    }
}

fn carry_out(library: &dyn Library, shared: &Arc<Mutex<Jobs>>) -> Result<()> {
    let (Job { run, wish, cancel, .. }, told) = (lock(shared).line[0].clone(), Arc::clone(shared));
    library.resume(
        &run,
        wish.games,
        &cancel,
        Box::new(move |progress| lock(&told).line[0].progress = Some(progress)),
    )?;
    // It may have been asked for while the games were played.
    let brief = lock(shared).line[0].wish.brief.clone().filter(|_| !cancel.is_cancelled());
    brief.map_or(Ok(()), |title| library.brief(&run, title.as_deref()))
}
