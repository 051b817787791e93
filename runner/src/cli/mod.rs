//! The command line: from arguments to a command, and from its end to an exit status.

pub(crate) mod flags;

use std::ffi::OsString;

use capone_bots::Registry;
use clap::Parser;

use crate::commands::Command;
use crate::console;
use crate::error::Exit;

/// Play the board game Capone millions of times, to balance its rules and to compare bots
#[derive(Parser, Debug)]
#[command(name = "capone", version, max_term_width = 100, after_help = AFTER_HELP)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
}

const AFTER_HELP: &str = "\
Start with \"capone run\". \"capone COMMAND --help\" has each command's flags.

A cell is one rule set, player count and line-up.
A SPEC is a bot that \"capone bots\" lists, as mcts:iterations=500; a FILE.toml; or \"exec:COMMAND\".

Exit status: 0 done, 1 failed while running, 2 bad input, 3 a requested check did not hold,
128 + the signal when interrupted.";

/// Runs a command line, whose first word is the program's name, and returns its exit status.
pub(crate) fn run(registry: &Registry, arguments: Vec<OsString>) -> u8 {
    let words: Vec<String> =
        arguments.iter().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    let exit = match Cli::try_parse_from(arguments) {
        Ok(cli) => cli.command.execute(&words, registry).unwrap_or_else(|error| {
            console::tell(format_args!("error: {error}"));
            error.exit()
        }),
        Err(help_or_error) => {
            // A closed pipe leaves nobody to tell.
            let _ = help_or_error.print();
            if help_or_error.use_stderr() { Exit::BadInput } else { Exit::Done }
        }
    };
    exit.status()
}
