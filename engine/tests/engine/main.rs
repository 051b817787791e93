//! The engine against the written rules: scripted games, then properties of random ones.

mod actions;
mod endings;
mod examples;
mod hashing;
mod house_rules;
mod house_rules_at_random;
mod keys;
mod layers;
mod levers;
mod moves;
mod named_families;
mod own_cards;
mod owned;
mod parsers;
mod properties;
mod random;
mod records;
mod reference;
mod script;
mod staged;
mod stakes;
mod year;
