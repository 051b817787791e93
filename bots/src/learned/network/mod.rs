//! The neural network of the learned player: a policy that scores options, and a critic.
//!
//! This is the forward pass. `capone-training` has the backward pass, for which the layers and their
//! activations are public.

mod activations;
mod critic;
mod forward;
pub mod layout;
pub mod linear;
pub mod ops;
mod policy;
mod softmax;

pub use activations::{PolicyPass, ScoredOptions};
pub use critic::CriticPass;
pub use forward::Network;
pub use layout::LAYERS;
pub use linear::{Matrices, Shape};
pub use policy::{Query, Trunk, layers_of};
