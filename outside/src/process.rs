//! A child process with a line-based request-response protocol, which can never block its caller.
//!
//! Each pipe has a thread, since no portable call reads a pipe with a timeout.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use capone_bots::FaultKind;

use crate::group::Group;
use crate::omitted::Omitted;

const LONGEST_LINE: usize = 64 << 10;
/// The most that a program may write to standard error over one message.
const MOST_ERROR_BYTES: usize = 1 << 20;
/// How much of standard error is shown after a fault.
const LAST_BYTES: usize = 2000;
const LAST_LINES: usize = 30;
/// How often a wait polls the cancel flag.
const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// The grace period in which a program may exit, once its input or its output has closed.
const GRACE: Duration = Duration::from_millis(500);

/// How long an answer may take, and the key of a bot file that sets this.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TimeLimit {
    pub(crate) duration: Duration,
    pub(crate) key: &'static str,
}

/// Why there is no answer.
#[derive(Debug, thiserror::Error)]
pub(crate) enum NoAnswer {
    #[error("it was asked to stop")]
    Cancelled,
    #[error("it ended ({0})")]
    Ended(ExitStatus),
    #[error("it closed its standard output")]
    Closed,
    #[error(
        "it gave no answer within its time limit of {:?} (does it flush each line? A bot file \
         can raise `{}`)", .0.duration, .0.key
    )]
    TooSlow(TimeLimit),
    #[error("it sent a line of more than {} KiB", LONGEST_LINE >> 10)]
    EndlessLine,
    #[error("it flooded standard error with more than {} MiB over one message", MOST_ERROR_BYTES >> 20)]
    Flood,
    #[error("it answers without reading its standard input")]
    NotReading,
}

impl NoAnswer {
    pub(crate) fn kind(&self) -> FaultKind {
        match self {
            Self::Cancelled | Self::Ended(_) | Self::Closed => FaultKind::Crash,
            Self::TooSlow(_) => FaultKind::Timeout,
            Self::EndlessLine | Self::Flood | Self::NotReading => FaultKind::BadAnswer,
        }
    }
}

/// The tail of the program's standard error.
#[derive(Default)]
struct ErrorOutput {
    last: VecDeque<u8>,
    since_last_answer: usize,
}

pub(crate) struct Process {
    /// The parts of `choose` that it has asked to have left out. Another bot that reuses the process
    /// sends no second `hello`, so they are kept here.
    pub(crate) omitted: Omitted,
    group: Group,
    /// Dropping it closes the program's input.
    requests: Option<SyncSender<Vec<u8>>>,
    answers: Receiver<Vec<u8>>,
    error_output: Arc<Mutex<ErrorOutput>>,
    error_reader: JoinHandle<()>,
}

impl Process {
    pub(crate) fn start(mut command: Command) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut group = Group::spawn(command)?;
        let (Some(mut input), Some(output), Some(errors)) = group.take_pipes() else {
            unreachable!("all three are piped")
        };
        let (requests, to_write) = mpsc::sync_channel::<Vec<u8>>(1);
        let (read, answers) = mpsc::sync_channel(1);
        let error_output = Arc::default();
        let shared = Arc::clone(&error_output);
        // The threads end when their pipes close.
        background(move || drop(to_write.iter().try_for_each(|line| input.write_all(&line))))?;
        background(move || read_lines(output, &read))?;
        let error_reader = background(move || read_errors(errors, &shared))?;
        let (omitted, requests) = (Omitted::default(), Some(requests));
        Ok(Self { omitted, group, requests, answers, error_output, error_reader })
    }

    /// Sends one line, and waits for one.
    pub(crate) fn ask(
        &mut self,
        line: Vec<u8>,
        limit: TimeLimit,
        is_cancelled: impl Fn() -> bool,
    ) -> Result<Vec<u8>, NoAnswer> {
        // A broken pipe is ignored here: the program's exit status, found below, explains more.
        if let Some(Err(mpsc::TrySendError::Full(_))) =
            self.requests.as_ref().map(|requests| requests.try_send(line))
        {
            return Err(NoAnswer::NotReading);
        }
        let mut waited = Duration::ZERO;
        loop {
            if is_cancelled() {
                return Err(NoAnswer::Cancelled);
            }
            let began = Instant::now();
            let answer = self.answers.recv_timeout(POLL_INTERVAL.min(limit.duration));
            if lock(&self.error_output).since_last_answer > MOST_ERROR_BYTES {
                return Err(NoAnswer::Flood);
            }
            match answer {
                Ok(line) if line.len() > LONGEST_LINE => return Err(NoAnswer::EndlessLine),
                Ok(line) => {
                    lock(&self.error_output).since_last_answer = 0;
                    return Ok(line);
                }
                // Its output stays open after its end if a child of its own holds it.
                Err(RecvTimeoutError::Timeout) if self.group.status().is_none() => {}
                Err(_) => return Err(self.why_gone(is_cancelled)),
            }
            // A long gap means that the whole run was suspended, which must not count.
            waited += began.elapsed().min(5 * POLL_INTERVAL);
            if waited >= limit.duration {
                return Err(NoAnswer::TooSlow(limit));
            }
        }
    }

    /// Why the program has gone. A scheduler signals all of a job's processes, in any order, so
    /// the run's own signal is given time to arrive.
    fn why_gone(&mut self, is_cancelled: impl Fn() -> bool) -> NoAnswer {
        if wait_until(GRACE, is_cancelled) {
            return NoAnswer::Cancelled;
        }
        self.group.status().map_or(NoAnswer::Closed, NoAnswer::Ended)
    }

    /// Graceful shutdown: closes the programs' inputs, waits out the grace period, and kills the
    /// rest.
    pub(crate) fn dismiss(processes: impl IntoIterator<Item = Self>) {
        let mut processes = Vec::from_iter(processes);
        processes.iter_mut().for_each(|process| process.requests = None);
        wait_until(GRACE, || processes.iter_mut().all(|process| process.group.status().is_some()));
    }

    /// Kills the program, and returns its last lines on standard error, safe to print.
    pub(crate) fn last_output(self) -> Vec<String> {
        let Self { group, error_output, error_reader, .. } = self;
        drop(group);
        wait_until(GRACE, || error_reader.is_finished());
        let text = String::from_utf8_lossy(lock(&error_output).last.make_contiguous()).into_owned();
        let lines: Vec<_> = text.lines().filter(|line| !line.trim().is_empty()).collect();
        lines[lines.len().saturating_sub(LAST_LINES)..].iter().map(|line| printable(line)).collect()
    }
}

/// A program's text without control characters, which a terminal would obey.
pub(crate) fn printable(text: &str) -> String {
    text.trim_end().replace(char::is_control, " ")
}

fn background(work: impl FnOnce() + Send + 'static) -> io::Result<JoinHandle<()>> {
    thread::Builder::new().name("outside bot".into()).stack_size(128 << 10).spawn(work)
}

/// Locks a mutex and ignores poisoning, for data that stays valid after a panic.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn wait_until(limit: Duration, mut holds: impl FnMut() -> bool) -> bool {
    let began = Instant::now();
    while !holds() {
        if began.elapsed() > limit {
            return false;
        }
        thread::sleep(Duration::from_millis(2));
    }
    true
}

fn read_lines(output: impl Read, lines: &SyncSender<Vec<u8>>) {
    let mut output = BufReader::new(output);
    loop {
        let mut line = Vec::new();
        let read = output.by_ref().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut line);
        if !matches!(read, Ok(1..)) || lines.send(line).is_err() {
            return;
        }
    }
}

fn read_errors(mut errors: impl Read, error_output: &Mutex<ErrorOutput>) {
    let mut block = [0; 8192];
    loop {
        match errors.read(&mut block) {
            Ok(read @ 1..) => {
                let mut error_output = lock(error_output);
                error_output.since_last_answer =
                    error_output.since_last_answer.saturating_add(read);
                error_output.last.extend(&block[..read]);
                let excess = error_output.last.len().saturating_sub(LAST_BYTES);
                error_output.last.drain(..excess);
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            _ => return,
        }
    }
}
