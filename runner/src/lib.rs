//! A self-play and tournament simulator for the board game Capone.

#[doc(hidden)]
pub mod outside;
