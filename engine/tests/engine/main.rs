//! The engine against the written rules: scripted games, then properties of random ones.

mod actions;
mod endings;
mod examples;
mod hashing;
mod keys;
mod layers;
mod levers;
mod moves;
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
