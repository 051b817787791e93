//! Checkpointing a learner, so that training resumes to the very same network.

use capone_bots::learned::model::{self, ModelError};
use capone_bots::learned::network::Network;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::backward::Backward;
use crate::learner::{Learner, PAST_SELVES};
use crate::optimiser::Optimiser;

/// What the file holds beside the matrices.
#[derive(Serialize, Deserialize)]
struct Counters<T> {
    update: u64,
    past_selves: u64,
    /// As its bits, which no reader can round.
    advantage_variance: u32,
    notes: T,
}

/// The prefixes of the tensors' names: the network, the momentum, and each past self.
fn prefixes(past_selves: u64) -> Vec<String> {
    let past = (0..past_selves.min(PAST_SELVES)).map(|number| format!("past_{number}."));
    ["network.".to_owned(), "momentum.".to_owned()].into_iter().chain(past).collect()
}

impl Learner {
    /// The learner as a safetensors file, with the caller's `notes` in its header.
    pub fn to_bytes(&self, notes: &impl Serialize) -> Vec<u8> {
        let counters = Counters {
            update: self.update,
            past_selves: self.past_selves.len() as u64,
            advantage_variance: self.advantage_variance.to_bits(),
            notes,
        };
        let past = self.past_selves.iter().map(|network| &network.weights);
        let matrices = [&self.network.weights, &self.optimiser.momentum].into_iter().chain(past);
        let sets: Vec<_> = prefixes(counters.past_selves).into_iter().zip(matrices).collect();
        model::write(&sets, counters)
    }

    /// Reads what [`Self::to_bytes`] wrote.
    pub fn from_bytes<T: DeserializeOwned>(bytes: &[u8]) -> Result<(Self, T), ModelError> {
        let (counters, sets) = model::read(bytes, |it: &Counters<T>| prefixes(it.past_selves))?;
        let mut sets = sets.into_iter();
        let mut next = || sets.next().expect("there is a set for each prefix");
        let (network, momentum) = (Network::new(next()), next());
        let learner = Self {
            backward: Backward::new(&network),
            network,
            optimiser: Optimiser { momentum },
            past_selves: sets.map(Network::new).collect(),
            update: counters.update,
            advantage_variance: f32::from_bits(counters.advantage_variance),
        };
        Ok((learner, counters.notes))
    }
}
