//! Text files in the encodings that editors save.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{UTF_8, WINDOWS_1252};

use crate::error::{Error, Result};

const LARGEST: u64 = 1 << 20;

/// Reads a rules, bot or batch file, or a playtest sheet.
pub(crate) fn read(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(LARGEST + 1).read_to_end(&mut bytes));
    if read.map_err(|cause| Error::unreadable(path, cause))? as u64 > LARGEST {
        let why = "it is over 1 MiB, the limit for a rules, bot or batch file and for a sheet";
        return Err(Error::unreadable(path, why));
    }
    Ok(decode(&bytes))
}

/// The text of UTF-8, UTF-16 or Windows-1252 bytes, with plain line ends and spaces, and without
/// the invisible characters that come with pasted text.
pub(crate) fn decode(bytes: &[u8]) -> String {
    // The library follows a byte-order mark. Windows-1252 has none, so it must be named.
    let unmarked = if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
    let text = unmarked.decode(bytes).0.replace(['\0', '\x1a', '\u{feff}', '\u{200b}'], "");
    text.replace("\r\n", "\n").replace('\r', "\n").replace(['\u{a0}', '\u{202f}'], " ")
}
