//! What every built-in bot promises, and how strong each is.

mod arena;
mod golden;
mod golden_rules;
mod honesty;
mod ladder;
mod levers;
mod parameters;
mod random;
mod search;
mod soundness;
mod styles;
