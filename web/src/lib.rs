//! The server of `capone web`: a table at which people play Capone in a browser, and the designer's workbench.
//!
//! The server holds the game, and draws every page. A browser gets only what its seat may see, and its
//! script knows no rule. All that the command line can do too is asked of a [`Library`].
//!
//! This crate serves the `capone` crate alone. No promise of stability covers its interface.
#![doc(hidden)]

mod access;
mod app;
mod host;
mod library;
pub mod limits;
mod page;
mod refusal;
mod room;
mod seat;
mod server;
mod sync;
mod work;

pub use access::address::PublicUrl;
pub use library::{Edits, Library, Progress, RulesText, State, Stored};
pub use refusal::Refusal;
pub use room::GAMES;
pub use server::{Options, STATE, Server};
