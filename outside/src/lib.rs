//! Bots that are outside programs, which speak JSON lines on standard input and output, and
//! the policies that a Python program lends.
//!
//! This crate serves the `capone` crate alone. No promise of stability covers its interface.

mod answer;
mod bot;
pub mod duration;
mod follower;
mod group;
mod legal;
mod limits;
mod omitted;
pub mod policy;
mod pool;
mod process;
mod program;
mod protocol;
mod reasons;
mod watch;
mod words;

use std::collections::HashMap;
use std::path::{self, Path};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use capone_bots::{Bot, BotError, Factory, Parameter, Params};

use bot::{Options, OutsideBot};
pub use follower::{Asked, Follower, MessageError};
use process::{TimeLimit, lock};
use program::Program;
pub use reasons::Remarks;
use watch::WatchedProgram;

const NAME: &str = "exec";

/// Loading an interpreter and its libraries can take longer than any move.
const USUAL_START_LIMIT: Duration = Duration::from_secs(30);

/// Whether a bot is an outside program or a policy, and so need not play a game the same way twice.
pub fn is_outside(bot: &capone_bots::BotSpec) -> bool {
    bot.name == NAME || policy::is_policy(bot)
}

/// The kind of bot behind `exec:COMMAND`.
#[derive(Default)]
pub struct OutsideFactory {
    /// Each program as it was when it was last signed, by its command, folder and files. A run is
    /// signed just before it plays, so this is the version that the run stores.
    programs: Mutex<HashMap<[String; 3], Arc<WatchedProgram>>>,
    remarks: Remarks,
}

impl OutsideFactory {
    /// A factory whose bots add to `remarks` when they are asked to explain.
    pub fn remarking(remarks: Remarks) -> Self {
        Self { remarks, ..Self::default() }
    }

    /// Takes the program's files as they are now for the version that must not change.
    fn watch(&self, params: &Params) -> Result<Arc<WatchedProgram>, BotError> {
        let watched = WatchedProgram::new(program(params)?)
            .map_err(|why| BotError::new(format!("cannot read its files: {why}")))?;
        let watched = Arc::new(watched);
        lock(&self.programs).insert(program_key(params), Arc::clone(&watched));
        Ok(watched)
    }
}

impl Factory for OutsideFactory {
    fn name(&self) -> &str {
        NAME
    }

    fn about(&self) -> &str {
        "A program in any language that speaks JSON lines: \"exec:python3 my_bot.py\", or a bot \
         file with these parameters."
    }

    fn parameters(&self) -> Vec<Parameter> {
        vec![
            Parameter::text("command", "", "The program and its arguments. No shell reads them.")
                .without_default(),
            Parameter::text(
                "folder",
                ".",
                "Where it runs; by default here, or beside its bot file.",
            ),
            Parameter::text("time_limit", "10s", "How long it may take over one move."),
            Parameter::text(
                "start_limit",
                "",
                "How long it may take to start; by default 30s, or `time_limit` if that is longer.",
            )
            .without_default(),
            Parameter::flag(
                "keep_alive",
                false,
                "Keep its processes for the whole run, however many other programs play.",
            )
            .without_default(),
            Parameter::flag(
                "restart",
                false,
                "Start a new process for each game, so that it remembers no deal.",
            )
            .without_default(),
            Parameter::text(
                "files",
                "",
                "Its files and folders that the command does not name, so that an edit is noticed.",
            ),
        ]
    }

    fn complete(&self, params: &mut Params) -> Result<(), BotError> {
        if !params.has("command") {
            return Err(BotError::new(
                "an outside bot needs a command: \"exec:python3 my_bot.py\"",
            ));
        }
        options(params)?;
        // A stored run may be resumed from anywhere.
        let typed = params.text("folder");
        let folder = path::absolute(Path::new(".").join(typed)).ok().filter(|path| path.is_dir());
        let folder = folder.map(|path| path.components().collect::<path::PathBuf>());
        let folder = folder.and_then(|path| path.into_os_string().into_string().ok());
        let folder = folder.ok_or_else(|| BotError::new(format!("`{typed}` is not a folder")))?;
        params.set_text("folder", &folder);
        program(params).map(drop)
    }

    fn create(&self, params: &Params) -> Result<Box<dyn Bot>, BotError> {
        let signed = lock(&self.programs).get(&program_key(params)).cloned();
        let program = signed.map_or_else(|| self.watch(params), Ok)?;
        Ok(Box::new(OutsideBot::new(program, options(params)?, self.remarks.clone())))
    }

    fn nanos_per_decision(&self, _: &Params) -> u64 {
        1_000_000
    }

    fn is_outside(&self) -> bool {
        true
    }

    fn signature(&self, params: &Params) -> Result<Option<String>, BotError> {
        self.watch(params)?.program.hash().map(Some).map_err(BotError::new)
    }
}

fn program(params: &Params) -> Result<Program, BotError> {
    let folder = Path::new(params.text("folder"));
    Program::find(params.text("command"), params.text("files"), folder).map_err(BotError::new)
}

fn program_key(params: &Params) -> [String; 3] {
    ["command", "folder", "files"].map(|key| params.text(key).to_owned())
}

fn options(params: &Params) -> Result<Options, BotError> {
    let limit = |key: &'static str| match duration::parse(params.text(key)) {
        Ok(duration) => Ok(TimeLimit { duration, key }),
        Err(why) => Err(BotError::new(format!("`{key}`: {why}"))),
    };
    let time_limit = limit("time_limit")?;
    let start_limit = if params.has("start_limit") {
        limit("start_limit")?
    } else {
        TimeLimit { duration: time_limit.duration.max(USUAL_START_LIMIT), key: "start_limit" }
    };
    let [keep_alive, restart] =
        ["keep_alive", "restart"].map(|key| params.has(key) && params.flag(key));
    if keep_alive && restart {
        return Err(BotError::new("`keep_alive` and `restart` contradict each other; keep one"));
    }
    Ok(Options { time_limit, start_limit, keep_alive, restart })
}
