//! A game in the words that a player would use: as text, and as a page to step through.

mod chart;
pub mod choice;
mod commentary;
mod levers;
mod losses;
mod names;
mod narrator;
mod page;
mod passage;
pub mod phrase;
pub mod sight;
mod storyboard;
mod text;

pub use commentary::{Commentary, chances_by_step, steps_of_moves};
pub use names::Names;
pub use narrator::{Narrator, Reasons};
pub use page::page;
pub use passage::{Passage, told};
pub use phrase::{ValueMeaning, Weighed};
pub use storyboard::{Scene, Storyboard};
pub use text::{introduction, rules_passage, text};
