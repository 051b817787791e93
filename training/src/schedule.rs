//! The size of a training's updates, and how its learning rate and entropy bonus change over them.

/// The games of one minibatch. They share a set of rules and one buffer for their gradient.
pub(crate) const GAMES_A_MINIBATCH: u64 = 8;

/// The updates of the learning rate's linear warm-up.
const WARM_UP: f32 = 20.0;
/// The share of the training for which the rate is held. It then decays linearly to 0.
const HOLD: f32 = 0.3;
/// The weight of the entropy bonus at the first update and at the last, beside normalised advantages.
const ENTROPY_BONUS: (f32, f32) = (0.05, 0.02);

/// The peak learning rate from scratch, and from a trained network.
const PEAK_RATES: (f32, f32) = (0.005, 0.002);
/// From a trained network, a training of more updates than this has a lower rate. The noise of so many
/// would wear away what the network knows.
const SHORT_TRAINING: f32 = 1_000.0;

/// The schedule of one training.
#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    updates: u64,
    minibatches_an_update: u64,
    peak_rate: f32,
}

impl Schedule {
    /// The schedule for about so many games, which are rounded up to whole updates.
    pub fn new(games: u64, from_scratch: bool) -> Self {
        // A longer training takes larger updates as well as more of them. A multiple of four gives
        // each player count the same share of an update.
        let minibatches_an_update = 4 * (games.isqrt() / 112).clamp(2, 16);
        let updates = games.div_ceil(minibatches_an_update * GAMES_A_MINIBATCH);
        let peak_rate = match from_scratch {
            true => PEAK_RATES.0,
            false => PEAK_RATES.1 * libm::cbrtf(SHORT_TRAINING / updates as f32).min(1.0),
        };
        Self { updates, minibatches_an_update, peak_rate }
    }

    /// The updates of the whole training.
    pub fn updates(self) -> u64 {
        self.updates
    }

    /// The minibatches whose gradients make one update.
    pub fn minibatches_an_update(self) -> u64 {
        self.minibatches_an_update
    }

    /// The games of those minibatches.
    pub fn games_an_update(self) -> u64 {
        self.minibatches_an_update * GAMES_A_MINIBATCH
    }

    pub(crate) fn learning_rate(self, update: u64) -> f32 {
        let warm_up = ((update + 1) as f32 / WARM_UP).min(1.0);
        warm_up * (self.remaining(update) / (1.0 - HOLD)).min(1.0) * self.peak_rate
    }

    pub(crate) fn entropy_bonus(self, update: u64) -> f32 {
        let (first, last) = ENTROPY_BONUS;
        last + (first - last) * self.remaining(update)
    }

    /// The share of the training that is still to come.
    fn remaining(self, update: u64) -> f32 {
        1.0 - update as f32 / self.updates as f32
    }
}
