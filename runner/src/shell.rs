//! Command lines that messages and stored runs show, quoted so that they can be pasted.

use std::fmt::Display;
use std::path::Path;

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

/// A path as an argument. One that starts with `-` would be taken for a flag.
pub(crate) fn path_word(path: &Path) -> String {
    let text = path.to_string_lossy();
    if text.starts_with('-') { format!("./{text}") } else { text.into_owned() }
}

/// The command line that goes on with the run or batch in a folder.
pub(crate) fn resume_command(dir: &Path) -> String {
    command_line(["resume", &path_word(dir)])
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use capone_engine::fuzz::{self, Fuzzer};

    #[test]
    fn a_shell_splits_a_command_line_into_the_words_that_it_was_made_from() {
        fuzz::check(5000, |fuzzer| {
            let words = fuzzer.list(4, Fuzzer::text);
            let line = command_line(&words);
            assert_eq!(shell_words::split(&line).unwrap()[1..], words, "{line}");
        });
    }
}
