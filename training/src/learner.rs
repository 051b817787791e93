//! The state of training: the network, the optimiser and the past selves.

use capone_bots::learned::network::Network;

use crate::backward::Backward;
use crate::minibatch::Minibatch;
use crate::optimiser::Optimiser;
use crate::schedule::Schedule;

/// How many snapshots of the learner the league keeps, evenly spread over the training.
pub(crate) const PAST_SELVES: u64 = 8;

/// Training made the weights grow without bound. The learner is left as it was before that update.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("training diverged at update {0}: the network's numbers are no longer finite")]
pub struct Diverged(pub u64);

/// A network in training.
pub struct Learner {
    pub(crate) network: Network,
    pub(crate) backward: Backward,
    pub(crate) optimiser: Optimiser,
    pub(crate) past_selves: Vec<Network>,
    /// The updates that it has made.
    pub(crate) update: u64,
    /// The exponential moving average of the squared advantages.
    pub(crate) advantage_variance: f32,
}

impl Learner {
    /// A learner that starts from `network`.
    pub fn new(network: Network) -> Self {
        Self {
            backward: Backward::new(&network),
            network,
            optimiser: Optimiser::new(),
            past_selves: Vec::new(),
            update: 0,
            advantage_variance: 0.01,
        }
    }

    /// The network as it stands.
    pub fn network(&self) -> &Network {
        &self.network
    }

    /// The updates that it has made.
    pub fn update(&self) -> u64 {
        self.update
    }

    /// Makes one update, on the threads of the current rayon pool. The minibatches are added in
    /// their order, so that threads never show.
    pub fn learn(&mut self, minibatches: &[Minibatch], schedule: Schedule) -> Result<(), Diverged> {
        let gradients = || minibatches.iter().map(|minibatch| &minibatch.gradient);
        let matrices: Vec<_> = gradients().map(|gradient| &gradient.matrices).collect();
        let (mut weights, mut optimiser) = (self.network.weights.clone(), self.optimiser.clone());
        optimiser.update(&mut weights, &matrices, schedule.learning_rate(self.update));
        // A count is vectorised, unlike a search that stops early. The other threads are waiting.
        if weights.all().iter().filter(|weight| !weight.is_finite()).count() > 0 {
            return Err(Diverged(self.update + 1));
        }
        if self.update.is_multiple_of(schedule.updates().div_ceil(PAST_SELVES)) {
            self.past_selves.push(self.network.clone());
        }
        (self.network.weights, self.optimiser) = (weights, optimiser);
        self.backward.follow(&self.network.weights);
        let moves: f64 = gradients().map(|gradient| gradient.moves).sum();
        let squares: f64 = gradients().map(|gradient| gradient.squared_advantage).sum();
        let variance = (squares / moves.max(1.0)) as f32;
        self.advantage_variance += 0.1 * (variance.max(1e-4) - self.advantage_variance);
        self.update += 1;
        Ok(())
    }
}
