//! Text files in the encodings that editors save.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use capone_engine::names::normalised;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use crate::error::{Error, Result};

const LARGEST: u64 = 1 << 20;

/// Reads a rules, bot or batch file.
pub(crate) fn read(path: &Path) -> Result<String> {
    let bytes = read_bounded(path, LARGEST)?;
    if bytes.len() as u64 > LARGEST {
        let why = "it is over 1 MiB, the limit for a rules, bot or batch file and for a sheet";
        return Err(Error::unreadable(path, why));
    }
    Ok(decode(&bytes))
}

/// The bytes of a file. One that has more than `limit` is truncated just beyond that.
pub(crate) fn read_bounded(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|cause| Error::unreadable(path, cause))
}

/// The [`normalised`] text of a whole file. A byte-order mark overrules the detector.
pub(crate) fn decode(bytes: &[u8]) -> String {
    normalised(&encoding(bytes, true).decode(bytes).0)
}

/// Detects the encoding of a file from its start, or from the whole.
pub(crate) fn encoding(bytes: &[u8], is_whole: bool) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, is_whole);
    // The domain is the detector's prior. One letter is little evidence, and any Western European
    // domain settles such a file for Windows-1252.
    detector.guess(Some(b"de"), Utf8Detection::Allow)
}

#[cfg(test)]
mod tests {
    use encoding_rs::WINDOWS_1252;

    use super::*;

    #[test]
    fn a_short_file_with_one_special_character_reads_alike_in_each_encoding() {
        let words =
            "ä Jürgen Öl ß Spaß € 5€ “bot” „bot“ Joe’s 90\u{a0}min \u{a0} café Ø £5 naïve – …";
        let files = ["label = \"@\"\n", "label=@", "# @\ngoal = 3\n", "players;notes\r\n4;@\r\n"];
        for text in words.split(' ').flat_map(|word| files.map(|file| file.replace('@', word))) {
            let marked = format!("\u{feff}{text}");
            let utf16 = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect();
            let encoded: [Vec<u8>; _] = [
                text.clone().into(),
                marked.clone().into(),
                utf16(u16::to_le_bytes),
                utf16(u16::to_be_bytes),
                WINDOWS_1252.encode(&text).0.into(),
            ];
            for bytes in encoded {
                assert_eq!(decode(&bytes), text.replace('\u{a0}', " ").replace('\r', ""));
            }
        }
    }
}
