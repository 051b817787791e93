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

/// One word of a command line, in double quotes if a shell needs them.
pub(crate) fn quoted(word: impl Display) -> String {
    let word = word.to_string();
    let plain =
        |c: char| c.is_alphanumeric() || "_-./:=,+@".contains(c) || cfg!(windows) && c == '\\';
    if !word.is_empty() && word.chars().all(plain) {
        word
    } else if cfg!(unix) && word.contains(['"', '$', '`', '\\', '!']) {
        shell_words::quote(&word).into_owned()
    } else {
        format!("\"{}\"", word.replace('"', "\\\""))
    }
}

/// A `capone` command line that can be pasted into a shell.
pub(crate) fn command_line(words: impl IntoIterator<Item = impl Display>) -> String {
    words.into_iter().fold("capone".to_owned(), |line, word| format!("{line} {}", quoted(word)))
}
