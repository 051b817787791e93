//! The command line: from arguments to a command, and from its end to an exit status. Everything
//! that knows the terminal or signals is in here, and only `lib.rs` imports it.

mod batch;
mod bots;
mod console;
mod diff;
mod exit;
mod history;
mod merge;
mod meter;
mod page_file;
mod play;
mod replay;
mod report;
mod resume;
mod rules;
mod signals;
mod status;
mod web;

use std::ffi::OsString;

use clap::error::{ContextKind, ErrorKind};
use clap::{ArgMatches, Command, FromArgMatches, Subcommand};

use crate::error::{Error, Result};
use crate::library::{self, Request};
use crate::runtime::Runtime;
use crate::study::{KINDS, StudyKind};
use exit::Exit;
use signals::Signals;

const ABOUT: &str =
    "Play the board game Capone millions of times, to balance its rules and to compare bots";

const AFTER_HELP: &str = "\
Start with \"capone balance\". \"capone COMMAND --help\" has each command's flags.

A line-up is the bots at a table; a set-up is one rule set, player count and line-up.
A SPEC is a bot that \"capone bots\" lists, as mcts:iterations=500; a FILE.toml; or \"exec:COMMAND\".

Exit status: 0 done, 1 failed while running, 2 bad input, 3 a requested check did not hold,
128 + the signal when interrupted.";

/// The commands that are not studies.
#[derive(Subcommand, Debug)]
enum Tool {
    Replay(replay::Args),
    Play(play::Args),
    Web(web::Args),
    Report(report::Args),
    Rules(rules::Args),
    Bots(bots::Args),
    Batch(batch::Args),
    Status(status::Args),
    Resume(resume::Args),
    Merge(merge::Args),
    Diff(diff::Args),
    History(history::Args),
    /// Print a script that completes capone's commands in a shell
    #[command(after_help = "Example: capone completions bash > capone.bash")]
    Completions {
        /// The shell to complete in
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

fn definition() -> Command {
    let studies = Command::new("capone").subcommands(KINDS.iter().map(StudyKind::command));
    Tool::augment_subcommands(studies)
        .about(ABOUT)
        .after_help(AFTER_HELP)
        .version(env!("CARGO_PKG_VERSION"))
        .max_term_width(100)
        .subcommand_required(true)
        .arg_required_else_help(true)
}

/// Runs a command line, whose first word is the program's name, and returns its exit status.
pub(crate) fn run(runtime: Runtime, arguments: Vec<OsString>) -> u8 {
    signals::survive_file_size_limit();
    let runtime = &runtime.on_progress(meter::sink());
    let words: Vec<String> =
        arguments.iter().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    let exit = match definition().try_get_matches_from(arguments) {
        Ok(matches) => execute(&matches, words, runtime).unwrap_or_else(|error| {
            console::tell(format_args!("error: {error}"));
            if let Error::Failed(_) = error { Exit::Failed } else { Exit::BadInput }
        }),
        Err(error) if asks_to_split_in_vain(&error, &words) => {
            // clap would suggest a flag that is merely spelled alike.
            console::tell(format_args!(
                "error: --shard: `capone {}` cannot be split, since each of its steps depends on \
                 the results before it; use --threads, or --time-limit and `capone resume`",
                words[0]
            ));
            Exit::BadInput
        }
        Err(help_or_error) => {
            // clap prints in colour, so we print only an error that has to be shortened.
            let text = help_or_error.to_string();
            if help_or_error.use_stderr() && console::shortened(&text) != text {
                console::tell(text.trim_end());
            } else {
                // A closed pipe leaves nobody to tell.
                let _ = help_or_error.print();
            }
            if help_or_error.use_stderr() { Exit::BadInput } else { Exit::Done }
        }
    };
    exit.status()
}

/// Whether the error is that `--shard` was given to a study that cannot be split.
fn asks_to_split_in_vain(error: &clap::Error, words: &[String]) -> bool {
    error.kind() == ErrorKind::UnknownArgument
        && error.get(ContextKind::InvalidArg).is_some_and(|flag| flag.to_string() == "--shard")
        && KINDS.iter().any(|kind| kind.name == words[0] && !kind.can_shard)
}

fn execute(matches: &ArgMatches, words: Vec<String>, runtime: &Runtime) -> Result<Exit> {
    let study = KINDS.iter().find_map(|kind| Some((kind, matches.subcommand_matches(kind.name)?)));
    if let Some((kind, flags)) = study {
        let request = Request::from_matches(kind, flags.clone(), words)?;
        let (signals, runtime) = Signals::listen(runtime);
        let report = library::run(&request, &runtime)?;
        return exit::after_play(&report, &request.shared.running.summary, &signals);
    }
    match Tool::from_arg_matches(matches).map_err(Error::bad_input)? {
        Tool::Replay(args) => args.execute(runtime),
        Tool::Play(args) => args.execute(runtime),
        Tool::Web(args) => args.execute(runtime),
        Tool::Report(args) => args.execute(runtime),
        Tool::Rules(args) => args.execute(),
        Tool::Bots(args) => args.execute(runtime),
        Tool::Batch(args) => args.execute(runtime),
        Tool::Status(args) => args.execute(runtime),
        Tool::Resume(args) => args.execute(runtime),
        Tool::Merge(args) => args.execute(runtime),
        Tool::Diff(args) => args.execute(runtime),
        Tool::History(args) => args.execute(runtime),
        Tool::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut definition(), "capone", &mut script);
            console::print(String::from_utf8_lossy(&script)).map(|()| Exit::Done)
        }
    }
}
