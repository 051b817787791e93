//! What every built-in bot promises, and how strong each is.

mod arena;
mod denial;
mod golden;
mod golden_rules;
mod honesty;
mod house_rules;
mod ladder;
mod learned;
mod levers;
mod model_files;
mod own_cards;
mod parameters;
mod parsers;
mod random;
mod search;
mod soundness;
mod styles;
mod year_end;
