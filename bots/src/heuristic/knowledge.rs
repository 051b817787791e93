//! What the seat to move knows beyond the public position.

use capone_engine::{CardCounts, Feuds, Hand, View};

/// What the seat to move knows beyond the position.
#[derive(Clone, Copy)]
pub(crate) struct Knowledge<'a> {
    pub(super) hand: Hand,
    /// The cards that it exchanged, and those that it discarded face down.
    pub(super) laid_aside: &'a CardCounts,
    pub(super) feuds: &'a Feuds,
    /// Random bits, which blur its view of the standings and break ties.
    pub(super) random_bits: u64,
}

impl<'a> Knowledge<'a> {
    /// The knowledge of a seat that forgets the cards which it laid aside, as in a rollout.
    #[inline(always)]
    pub(crate) fn of(hand: Hand, feuds: &'a Feuds, random_bits: u64) -> Self {
        Self { hand, laid_aside: &CardCounts::NONE, feuds, random_bits }
    }

    /// All that the seat of `view` knows.
    #[inline(always)]
    pub(crate) fn whole(view: &View<'a>, random_bits: u64) -> Self {
        Self { laid_aside: view.laid_aside(), ..Self::of(view.hand(), view.feuds(), random_bits) }
    }
}
