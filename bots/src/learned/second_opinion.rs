//! What another network would do at a decision that has been sampled already.

use super::network::{Network, PolicyPass, ScoredOptions};
use super::options::{Head, StageOption};

/// A network's opinion on the stages of one decision. It reuses the features of the first.
pub struct SecondOpinion<'a> {
    network: &'a Network,
    pass: PolicyPass,
    scored: ScoredOptions,
}

impl<'a> SecondOpinion<'a> {
    /// `first` is the forward pass of the network that made the decision.
    pub fn new(network: &'a Network, first: &PolicyPass) -> Self {
        let mut pass = first.clone();
        network.rerun_trunk(&mut pass);
        Self { network, pass, scored: ScoredOptions::with_capacity(16) }
    }

    /// The probability of each of a stage's options, at temperature 1.
    pub fn probabilities(&mut self, head: Head, options: &[StageOption]) -> &[f32] {
        self.scored.truncate(0);
        self.scored.options.replace(options);
        self.network.run_head(&mut self.pass, head, 1.0, &mut self.scored);
        &self.scored.probabilities
    }
}
