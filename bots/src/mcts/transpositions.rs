//! A transposition table, by which the rollouts of one search share their work.
//!
//! Rivals cannot tell one face-down discard from another, nor which cards a seat exchanged. So many
//! rollouts reach the same position, and what a seat chooses there is worked out only once. The table
//! saves time and does not change a result.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;

/// A line of play from the root of a search, as a hash of the moves that decide the position.
#[derive(Clone, Copy, Default)]
pub(super) struct Line(u64);

impl Line {
    /// The root of the search after this one's. Nothing that was stored for an earlier one matches it.
    pub(super) fn next_root(self) -> Self {
        Self(self.0 + 1)
    }

    /// This line, followed by a move, or by as much of it as the table sees.
    #[inline(always)]
    pub(super) fn then(self, mv: impl Hash) -> Self {
        Self(self.key(mv).0)
    }

    /// The key of something that depends on this line and on `private`, such as the mover's hand.
    #[inline(always)]
    pub(super) fn key(self, private: impl Hash) -> Key {
        Key(FixedState::default().hash_one((self.0, private)))
    }
}

/// A hash of 64 bits, so that two keys of one search are as good as never confused.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Key(u64);

/// Each key has one of `PLACES` places, and replaces whatever is there.
pub(super) struct Transpositions<T, const PLACES: usize>(Box<[Option<(Key, T)>]>);

impl<T: Copy, const PLACES: usize> Transpositions<T, PLACES> {
    pub(super) fn new() -> Self {
        Self(vec![None; PLACES].into())
    }

    #[inline(always)]
    pub(super) fn get(&self, key: Key) -> Option<T> {
        self.0[key.0 as usize % PLACES].filter(|(stored, _)| *stored == key).map(|(_, found)| found)
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, key: Key, found: T) {
        self.0[key.0 as usize % PLACES] = Some((key, found));
    }

    /// What is stored for `key`, or else what `work_out` gives.
    #[inline(always)]
    pub(super) fn get_or_insert_with(&mut self, key: Key, work_out: impl FnOnce() -> T) -> T {
        if let Some(found) = self.get(key) {
            return found;
        }
        let found = work_out();
        self.insert(key, found);
        found
    }
}
