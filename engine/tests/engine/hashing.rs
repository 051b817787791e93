//! A set for the tests that look up millions of moves, where SipHash would take most of the time.

use std::hash::{BuildHasherDefault, Hasher};

pub type QuickSet<T> = std::collections::HashSet<T, BuildHasherDefault<Multiplicative>>;

#[derive(Default)]
pub struct Multiplicative(u64);

impl Hasher for Multiplicative {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_usize(byte.into()));
    }

    fn write_usize(&mut self, word: usize) {
        self.0 = (self.0 ^ word as u64).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    /// A product's high bits are its best, and the table indexes by the low ones.
    fn finish(&self) -> u64 {
        self.0.rotate_left(26)
    }
}
