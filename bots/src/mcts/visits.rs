//! The statistics of a move or a node.

/// How many iterations tried a move or reached a node, and the sum of their results.
#[derive(Clone, Copy, Default)]
pub(super) struct Visits {
    pub(super) count: u32,
    total: f64,
}

impl Visits {
    #[inline]
    pub(super) fn add(&mut self, worth: f32) {
        self.count += 1;
        self.total += f64::from(worth);
    }

    pub(super) fn mean(&self) -> f64 {
        self.total / f64::from(self.count.max(1))
    }
}
