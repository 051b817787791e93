//! Progress on standard error: a bar in a terminal, an occasional line elsewhere.

use std::io::IsTerminal;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use capone_reports::words;
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use super::console;
use crate::runtime::Progress;

const FIRST_LINE: Duration = Duration::from_secs(5);
const LONGEST_SILENCE: Duration = Duration::from_secs(600);

/// The command line's progress sink.
pub(super) fn sink() -> impl Fn(Progress<'_>) + Send + Sync {
    let display = Mutex::new(None);
    move |progress| {
        let mut display = display.lock().unwrap_or_else(PoisonError::into_inner);
        match progress {
            Progress::Games { stage, done, total, played } => {
                display.get_or_insert_with(Display::new).show(stage, done, total, played);
            }
            Progress::Ended => {
                display.take().and_then(|it| it.bar).iter().for_each(ProgressBar::finish_and_clear)
            }
            Progress::Job { name, number, jobs } => {
                console::log(format_args!("job {number} of {jobs}: {name}"))
            }
            Progress::Forecast(forecast) => console::log(forecast),
            Progress::Note(note) => console::tell(format_args!("note: {note}")),
            Progress::Warning(warning) => console::warn(warning),
            Progress::Error(error) => console::tell(format_args!("error: {error}")),
        }
    }
}

/// The progress display of one run.
struct Display {
    /// Only in a terminal.
    bar: Option<ProgressBar>,
    /// Without a terminal: how long after the start the next line is due.
    next_line: Duration,
    started: Instant,
}

impl Display {
    fn new() -> Self {
        let style = ProgressStyle::with_template("{prefix} [{bar:28}] {percent:>3}% {wide_msg}");
        let style = style.expect("it is valid").progress_chars("=> ");
        let bar = std::io::stderr().is_terminal().then(|| ProgressBar::new(0).with_style(style));
        Self { bar, next_line: FIRST_LINE, started: Instant::now() }
    }

    fn show(&mut self, stage: &str, done: u64, total: u64, played: u64) {
        let elapsed = self.started.elapsed();
        let state = || state(done, total, played as f64 / elapsed.as_secs_f64());
        if let Some(bar) = &self.bar {
            bar.set_prefix(stage.to_owned());
            bar.set_length(total);
            bar.set_position(done);
            bar.set_message(state());
        } else if elapsed >= self.next_line {
            console::log(format_args!("{stage}: {}", state()));
            // The gaps double, so that a long run's log stays short.
            self.next_line = elapsed + elapsed.min(LONGEST_SILENCE);
        }
    }
}

/// The progress in words, at `rate` games a second.
fn state(done: u64, total: u64, rate: f64) -> String {
    let state = format!("{} of {} games", words::count(done), words::count(total));
    let Ok(left) = Duration::try_from_secs_f64((total - done) as f64 / rate) else {
        return state;
    };
    let rate = if rate < 10.0 { format!("{rate:.1}") } else { words::count(rate as u64) };
    format!("{state}, {rate} a second, {} left", HumanDuration(left))
}
