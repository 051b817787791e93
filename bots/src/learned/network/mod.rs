//! The neural network of the learned player: a policy that scores options, and a critic.

mod critic;
mod layer;
mod layout;
mod passes;
mod policy;
mod reading;
mod softmax;
mod units;

pub(crate) use critic::CriticPass;
pub(crate) use layer::{Matrices, Shape};
pub(crate) use layout::LAYERS;
pub(crate) use passes::Backward;
pub use passes::Network;
pub(crate) use policy::TrunkDelta;
pub(crate) use reading::{Reading, Weighing};
pub(crate) use units::weighted_sum;
