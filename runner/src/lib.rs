//! A self-play and tournament simulator for the board game Capone.
//!
//! To run a bot of your own, implement [`Bot`] and [`Factory`] and add the factory to a
//! [`Registry`]. [`cli`] then gives you the whole `capone` command line with that bot in it, and
//! [`Simulation`] plays games from inside your program. `examples/custom_bot.rs` does both.

mod cli;
mod commands;
mod console;
mod error;
mod executor;
mod experiment;
mod input;
mod job;
mod outside;
mod planner;
mod signature;
mod simulation;
mod store;

use std::ffi::OsString;
use std::process::ExitCode;

pub use capone_bots as bots;
pub use capone_bots::{Bot, BotError, Context, Factory, Params, Registry};
pub use capone_engine as engine;
pub use error::Error;
pub use simulation::{Results, Simulation, WinRate};

/// Runs the `capone` command line with the bots of `registry`. `arguments` starts with the
/// program's name, as [`std::env::args_os`] does.
///
/// A command that plays a run handles SIGINT and SIGTERM from then on, for the whole process.
/// `batch` changes the process's working directory while it reads its file.
pub fn cli(
    registry: Registry,
    arguments: impl IntoIterator<Item = impl Into<OsString>>,
) -> ExitCode {
    cli::run(&with_outside_bots(registry), arguments.into_iter().map(Into::into).collect()).into()
}

fn with_outside_bots(registry: Registry) -> Registry {
    registry.with(outside::OutsideFactory)
}
