//! A running program that answers one line with one line, and can never block its caller.
//!
//! Each pipe has a thread, since no portable call waits on a pipe with a time limit.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::group::Group;

const LONGEST_LINE: usize = 64 << 10;
/// The most that a program may write to standard error over one message.
const FLOOD: usize = 1 << 20;
const LAST_BYTES: usize = 2000;
const LAST_LINES: usize = 12;
/// How often a wait looks at the cancel flag.
const GLANCE: Duration = Duration::from_millis(20);
/// How long a program has to leave once its input is closed, or to be seen leaving.
const GRACE: Duration = Duration::from_millis(500);

/// Why there is no answer.
#[derive(Debug, thiserror::Error)]
pub(super) enum Silence {
    #[error("it was asked to stop")]
    Cancelled,
    #[error("it ended ({0})")]
    Ended(ExitStatus),
    #[error("it closed its standard output")]
    Closed,
    #[error(
        "it gave no answer within its time limit of {0:?} (does it flush each line? A bot file \
         can raise `time_limit`)"
    )]
    TooSlow(Duration),
    #[error("it sent a line of more than {} KiB", LONGEST_LINE >> 10)]
    EndlessLine,
    #[error("it flooded standard error with more than {} MiB over one message", FLOOD >> 20)]
    Flood,
    #[error("it answers without reading its standard input")]
    Deaf,
}

/// The end of what the program wrote to standard error.
#[derive(Default)]
struct Remarks {
    last: VecDeque<u8>,
    since_last_answer: usize,
}

pub(super) struct Process {
    group: Group,
    /// Dropping it closes the program's input.
    questions: Option<SyncSender<Vec<u8>>>,
    answers: Receiver<Vec<u8>>,
    remarks: Arc<Mutex<Remarks>>,
    listener: JoinHandle<()>,
}

impl Process {
    pub(super) fn start(mut command: Command) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut group = Group::spawn(&mut command)?;
        let child = &mut group.child;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (Some(mut input), Some(output), Some(errors)) = pipes else {
            unreachable!("all three are piped")
        };
        let (questions, to_write) = mpsc::sync_channel::<Vec<u8>>(1);
        let (read, answers) = mpsc::sync_channel(1);
        let remarks = Arc::default();
        let heard = Arc::clone(&remarks);
        // The threads end when their pipes close.
        background(move || drop(to_write.iter().try_for_each(|line| input.write_all(&line))))?;
        background(move || read_lines(output, &read))?;
        let listener = background(move || listen(errors, &heard))?;
        Ok(Self { group, questions: Some(questions), answers, remarks, listener })
    }

    /// Sends one line, and waits for one.
    pub(super) fn ask(
        &mut self,
        line: Vec<u8>,
        limit: Duration,
        is_cancelled: impl Fn() -> bool,
    ) -> Result<Vec<u8>, Silence> {
        // A broken pipe is left to show as the program's end, which says more.
        if let Some(Err(mpsc::TrySendError::Full(_))) =
            self.questions.as_ref().map(|questions| questions.try_send(line))
        {
            return Err(Silence::Deaf);
        }
        let mut waited = Duration::ZERO;
        loop {
            if is_cancelled() {
                return Err(Silence::Cancelled);
            }
            let began = Instant::now();
            let answer = self.answers.recv_timeout(GLANCE.min(limit));
            if lock(&self.remarks).since_last_answer > FLOOD {
                return Err(Silence::Flood);
            }
            match answer {
                Ok(line) if line.len() > LONGEST_LINE => return Err(Silence::EndlessLine),
                Ok(line) => {
                    lock(&self.remarks).since_last_answer = 0;
                    return Ok(line);
                }
                // Its output stays open after its end if a child of its own holds it.
                Err(RecvTimeoutError::Timeout) if self.status().is_none() => {}
                Err(_) => return Err(self.farewell(is_cancelled)),
            }
            // Time in which the whole run was suspended is not the program's.
            waited += began.elapsed().min(5 * GLANCE);
            if waited >= limit {
                return Err(Silence::TooSlow(limit));
            }
        }
    }

    fn status(&mut self) -> Option<ExitStatus> {
        self.group.child.try_wait().ok().flatten()
    }

    /// Why the program has gone. A scheduler signals all of a job's processes, in any order, so
    /// the run's own signal is given time to arrive.
    fn farewell(&mut self, is_cancelled: impl Fn() -> bool) -> Silence {
        if wait_until(GRACE, is_cancelled) {
            return Silence::Cancelled;
        }
        self.status().map_or(Silence::Closed, Silence::Ended)
    }

    /// Closes the program's input, and gives it a moment to leave by itself.
    pub(super) fn dismiss(mut self) {
        self.questions = None;
        wait_until(GRACE, || self.status().is_some());
    }

    /// Kills the program, and returns its last lines on standard error, safe to print.
    pub(super) fn last_words(self) -> Vec<String> {
        let Self { group, remarks, listener, .. } = self;
        drop(group);
        wait_until(GRACE, || listener.is_finished());
        let text = String::from_utf8_lossy(lock(&remarks).last.make_contiguous()).into_owned();
        let lines: Vec<_> = text.lines().filter(|line| !line.trim().is_empty()).collect();
        lines[lines.len().saturating_sub(LAST_LINES)..].iter().map(|line| printable(line)).collect()
    }
}

/// A program's text without the characters that would command a terminal.
pub(super) fn printable(text: &str) -> String {
    text.trim_end().replace(char::is_control, " ")
}

fn background(work: impl FnOnce() + Send + 'static) -> io::Result<JoinHandle<()>> {
    thread::Builder::new().name("outside bot".into()).stack_size(128 << 10).spawn(work)
}

fn lock(remarks: &Mutex<Remarks>) -> MutexGuard<'_, Remarks> {
    remarks.lock().unwrap_or_else(PoisonError::into_inner)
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

fn listen(mut errors: impl Read, remarks: &Mutex<Remarks>) {
    let mut block = [0; 8192];
    loop {
        match errors.read(&mut block) {
            Ok(read @ 1..) => {
                let mut remarks = lock(remarks);
                remarks.since_last_answer = remarks.since_last_answer.saturating_add(read);
                remarks.last.extend(&block[..read]);
                let excess = remarks.last.len().saturating_sub(LAST_BYTES);
                remarks.last.drain(..excess);
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            _ => return,
        }
    }
}
