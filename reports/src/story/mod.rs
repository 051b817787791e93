//! A game in the words that a player would use: as text, and as a page to step through.

mod chart;
mod commentary;
mod levers;
mod losses;
mod narrator;
mod page;
mod passage;
pub mod phrase;
mod scene;
pub mod sight;
mod text;

pub use commentary::{Commentary, chances_by_step, steps_of_moves};
pub use narrator::{Narrator, Reasons};
pub use page::page;
pub use passage::Passage;
pub use phrase::{ValueMeaning, Weighed};
pub use text::{introduction, rules_passage, text};
