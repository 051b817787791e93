//! Progress on standard error: a bar in a terminal, an occasional line elsewhere.

use std::io::IsTerminal;
use std::time::{Duration, Instant};

use capone_reports::words;
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use crate::console;

const FIRST_LINE: Duration = Duration::from_secs(5);
const LONGEST_SILENCE: Duration = Duration::from_secs(600);

pub(super) struct Meter {
    /// Hidden where there is no terminal; it does the counting all the same.
    bar: ProgressBar,
    /// The time after the start at which the next line is due.
    next_line: Option<Duration>,
    started: Instant,
    /// The games that this process has played.
    played: u64,
}

impl Meter {
    pub(super) fn new(quiet: bool) -> Self {
        let terminal = std::io::stderr().is_terminal();
        let bar = if terminal && !quiet { ProgressBar::new(0) } else { ProgressBar::hidden() };
        let template = "{prefix} [{bar:28}] {percent:>3}% {wide_msg}";
        bar.set_style(
            ProgressStyle::with_template(template).expect("it is valid").progress_chars("=> "),
        );
        Self {
            bar,
            next_line: (!terminal && !quiet).then_some(FIRST_LINE),
            started: Instant::now(),
            played: 0,
        }
    }

    /// Says what is being done.
    pub(super) fn label(&self, label: String) {
        self.bar.set_prefix(label);
    }

    /// Begins a stretch of `total` games, some of which an earlier process has played.
    pub(super) fn begin(&self, done: u64, total: u64) {
        self.bar.set_length(total);
        self.bar.set_position(done);
    }

    /// Counts games that need no playing.
    pub(super) fn skip(&self, games: u64) {
        self.bar.inc(games);
    }

    pub(super) fn advance(&mut self, games: u64) {
        self.played += games;
        self.bar.inc(games);
        let elapsed = self.started.elapsed();
        if !self.bar.is_hidden() {
            self.bar.set_message(self.state(elapsed));
        } else if self.next_line.is_some_and(|due| elapsed >= due) {
            console::log(format_args!("{}: {}", self.bar.prefix(), self.state(elapsed)));
            // A long run's log stays short.
            self.next_line = Some(elapsed + elapsed.min(LONGEST_SILENCE));
        }
    }

    fn state(&self, elapsed: Duration) -> String {
        let done = self.bar.position();
        let total = self.bar.length().unwrap_or_default().max(done);
        let state = format!("{} of {} games", words::count(done), words::count(total));
        let rate = self.played as f64 / elapsed.as_secs_f64();
        let Ok(left) = Duration::try_from_secs_f64((total - done) as f64 / rate) else {
            return state;
        };
        let rate = if rate < 10.0 { format!("{rate:.1}") } else { words::count(rate as u64) };
        format!("{state}, {rate} a second, {} left", HumanDuration(left))
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
