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
    "255",
    "65536",
    "e",
    "e400",
    "k",
    "h",
    "m",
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

    /// `text` after a few random insertions, deletions and replacements.
    pub fn mutated(&mut self, text: &str) -> String {
        let mut letters = Vec::from_iter(text.chars());
        for _ in 0..=self.0.below(3) {
            let start = self.0.below(letters.len() as u32 + 1) as usize;
            let end = letters.len().min(start + self.0.below(3) as usize);
            let inserted = if self.0.below(4) == 0 { "" } else { self.pick(TOKENS) };
            letters.splice(start..end, inserted.chars());
        }
        String::from_iter(letters)
    }
}
