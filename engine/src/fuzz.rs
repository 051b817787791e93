//! Seeded generators and mutation for the property tests of the parsers.

use crate::Stream;

/// What has a meaning to some parser, overflows a number, or takes several bytes.
const TOKENS: &[&str] = &[
    " ",
    "\t",
    "\n",
    "\0",
    "\"",
    "'",
    "“",
    "’",
    "\\",
    "#",
    "$",
    "!",
    "`",
    "=",
    ",",
    ";",
    ":",
    ".",
    "..",
    "-",
    "–",
    "+",
    "/",
    "_",
    "[",
    "]",
    "{",
    "}",
    "0",
    "1",
    "7",
    "9",
    "000",
    "0x",
    "255",
    "65536",
    "e",
    "e400",
    "k",
    "h",
    "m",
    "M",
    "nan",
    "inf",
    "18446744073709551616",
    "é",
    "İ",
    "٣",
    "\u{a0}",
    "🂡",
];

/// Checks a property on this many seeded cases.
pub fn check(cases: u32, mut property: impl FnMut(&mut Fuzzer)) {
    let mut fuzzer = Fuzzer(Stream::new(1));
    (0..cases).for_each(|_| property(&mut fuzzer));
}

/// The source of one test's random choices.
pub struct Fuzzer(pub Stream);

impl Fuzzer {
    /// One of `items`.
    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.0.below(items.len() as u32) as usize].clone()
    }

    /// A number from `least` to `most`, about log-uniform, so that every magnitude occurs.
    pub fn number(&mut self, least: u64, most: u64) -> u64 {
        let span = most - least;
        let widths = u64::BITS - span.leading_zeros() + 1;
        let bits = self.0.bits().checked_shr(u64::BITS - self.0.below(widths)).unwrap_or(0);
        least + bits.min(span)
    }

    /// Up to `most` items.
    pub fn list<T>(&mut self, most: u32, mut item: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.0.below(most + 1)).map(|_| item(self)).collect()
    }

    /// A short text of awkward characters, which may be empty.
    pub fn text(&mut self) -> String {
        self.list(5, |fuzzer| fuzzer.pick(TOKENS)).concat()
    }

    /// See [`mutated`].
    pub fn mutated(&mut self, text: &str) -> String {
        mutated(text, &mut self.0)
    }
}

/// `text` after one to three random edits, as from a slip of the hand or a damaged file.
pub fn mutated(text: &str, stream: &mut Stream) -> String {
    let mut letters = Vec::from_iter(text.chars());
    for _ in 0..=stream.below(3) {
        let start = stream.below(letters.len() as u32 + 1) as usize;
        let end = letters.len().min(start + 1 + stream.below(4) as usize);
        let token = TOKENS[stream.below(TOKENS.len() as u32) as usize].chars();
        match stream.below(5) {
            0 => drop(letters.drain(start..end)),
            1 => drop(letters.splice(start..end, token)),
            2 => drop(letters.splice(start..start, token)),
            3 => drop(letters.splice(start..start, letters[start..end].to_vec())),
            _ => letters.truncate(start),
        }
    }
    String::from_iter(letters)
}
