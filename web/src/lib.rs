//! The server of `capone web`: a table at which people play Capone in a browser, and the designer's workbench.
//!
//! The server holds the game, and draws every page. A browser gets only what its seat may see, and its
//! script knows no rule. All that the command line can do too is asked of a [`Library`].
//!
//! - `server` has the port and the guard that every request passes, and `access` the addresses and keys.
//! - `host` and `seat` are what the host's link and a seat's link reach.
//! - `room` has the games, and saves each change before it shows it. A bot is made anew for each move,
//!   and follows the game again, so nothing but the record must survive a restart.
//! - `work` has the line of studies, and the quick look. The server keeps nothing of a form: each change
//!   sends all of it, and the answer has the parts to draw again.
//!
//! A *frame* is the table at one step of the story, as one link may see it. A browser asks for them in
//! turn, and the request for the next waits until there is one. Such long polling passes proxies and
//! tunnels that hold back server-sent events.
//!
//! This crate serves the `capone` crate alone. No promise of stability covers its interface.
#![doc(hidden)]

mod access;
mod app;
mod host;
mod library;
pub mod limits;
mod page;
mod passed_over;
mod refusal;
mod room;
mod seat;
mod server;
mod sync;
mod work;

pub use access::address::PublicUrl;
pub use library::{Edits, Library, Progress, RulesText, State, Stored};
pub use passed_over::is_passed_over;
pub use refusal::Refusal;
pub use room::GAMES;
pub use server::{Options, STATE, Server};
