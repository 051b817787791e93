//! A self-play and tournament simulator for the board game Capone.
//!
//! - [`run`] carries out any study that the command line offers. It takes a [`Request`] and a
//!   [`Runtime`], stores the run in a folder, and returns a [`StudyReport`].
//! - [`Simulation`] plays one line-up with the results in memory and no files.
//! - [`cli`] is the whole `capone` command line.
//!
//! To use a bot of your own in any of them, implement [`Bot`] and [`Factory`] and add the factory
//! to a [`Registry`]. `examples/custom_bot.rs` shows how.

mod batch;
mod bot_check;
mod browser;
mod cli;
mod driver;
mod error;
mod experiment;
mod halt;
mod input;
mod library;
mod lifecycle;
mod replay;
mod runtime;
mod shell;
mod store;
mod study;
mod tracking;

use std::ffi::OsString;
use std::process::ExitCode;

pub use capone_bots as bots;
pub use capone_bots::{Bot, BotError, Cancel, Context, Factory, Params, Registry};
pub use capone_engine as engine;
pub use error::Error;
#[doc(hidden)]
pub use library::inputs;
pub use library::{Request, Results, Simulation, StudyReport, WinRate, load, resume, run};
pub use runtime::{Progress, Runtime};

/// Runs the `capone` command line with the bots of `registry`. `arguments` starts with the
/// program's name, as [`std::env::args_os`] does.
///
/// A command that plays a run handles SIGINT and SIGTERM from then on, for the whole process. A
/// program that needs its signals for itself calls [`run`] instead.
///
/// ```
/// let status = capone::cli(capone::Registry::default(), ["capone", "bots", "greedy"]);
/// assert_eq!(status, std::process::ExitCode::SUCCESS);
/// ```
pub fn cli(
    registry: Registry,
    arguments: impl IntoIterator<Item = impl Into<OsString>>,
) -> ExitCode {
    cli::run(Runtime::new(registry), arguments.into_iter().map(Into::into).collect()).into()
}

/// Like [`cli`] inside an interpreter, where the words of `program` are what starts capone again.
#[doc(hidden)]
pub fn cli_in_interpreter(program: Vec<OsString>, arguments: Vec<OsString>) -> u8 {
    let mut runtime = Runtime::new(Registry::default());
    runtime.program = program;
    cli::run(runtime, arguments)
}
