//! Standard output and standard error, without the panic that `println!` has for a closed pipe.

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
    let _ = writeln!(io::stderr(), "{line}");
}

/// Writes a line of progress after the time, for a log.
pub(crate) fn log(line: impl Display) {
    tell(format_args!("{} {line}", jiff::ZonedDateTime::now().strftime("%Y-%m-%d %H:%M:%S")));
}

pub(crate) fn warn(message: impl Display) {
    tell(format_args!("warning: {message}"));
}
