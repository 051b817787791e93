//! Standard output and standard error, without the panic that `println!` has for a closed pipe.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, Write};

use crate::error::{Error, Result};

/// Writes results to standard output. A reader that has seen enough is no failure.
pub(crate) fn print(text: impl Display) -> Result<()> {
    let mut out = io::stdout().lock();
    match write!(out, "{text}").and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::failed(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Writes a line to standard error. If that fails there is nowhere left to say so.
pub(crate) fn tell(line: impl Display) {
    let _ = writeln!(io::stderr(), "{}", shortened(&line.to_string()));
}

/// Leaves out the middle of a message that a huge value has blown up. Its start says where the
/// fault is, and its end what would be right.
pub(crate) fn shortened(message: &str) -> Cow<'_, str> {
    const LONGEST: usize = 8000;
    const KEPT: usize = 400;
    let starts = || message.char_indices().map(|(at, _)| at);
    match (starts().nth(KEPT), starts().nth_back(KEPT)) {
        (Some(head), Some(tail)) if message.len() > LONGEST => {
            format!("{} […] {}", &message[..head], &message[tail..]).into()
        }
        _ => message.into(),
    }
}

/// Writes a line of progress after the time, for a log.
pub(crate) fn log(line: impl Display) {
    tell(format_args!("{} {line}", jiff::ZonedDateTime::now().strftime("%Y-%m-%d %H:%M:%S")));
}

pub(crate) fn warn(message: impl Display) {
    tell(format_args!("warning: {message}"));
}
