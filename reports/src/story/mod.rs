//! A game in the words that a player would use: as text, and as a page to step through.

mod levers;
mod narrator;
mod page;
mod passage;
pub mod phrase;
mod scene;
pub mod sight;
mod text;

pub use narrator::{Narrator, Reasons};
pub use page::page;
pub use passage::Passage;
pub use phrase::{ValueMeaning, Weighed};
pub use text::{introduction, rules_passage, text};
