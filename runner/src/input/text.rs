//! Text files in the encodings that editors save.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::error::{Error, Result};

const LARGEST: u64 = 1 << 20;

/// Reads a rules, bot or batch file.
pub(crate) fn read(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(LARGEST + 1).read_to_end(&mut bytes));
    if read.map_err(|cause| Error::unreadable(path, cause))? as u64 > LARGEST {
        return Err(Error::unreadable(
            path,
            "it is over 1 MiB, which no rules, bot or batch file is",
        ));
    }
    Ok(decode(&bytes))
}

/// The text, with plain line ends and spaces.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let guess: &Encoding = match bytes {
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    // A byte-order mark overrules the guess.
    let text = guess.decode(bytes).0;
    let text = text.trim_end_matches(['\0', '\x1a']).replace("\r\n", "\n").replace('\r', "\n");
    text.replace(['\u{a0}', '\u{202f}'], " ").replace(['\u{feff}', '\u{200b}'], "")
}
