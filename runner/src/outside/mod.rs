//! Bots that are outside programs, which speak JSON lines on standard input and output.

mod bot;
mod group;
mod legal;
mod process;
mod program;
mod protocol;
mod words;

use std::path::{self, Path};
use std::time::Duration;

use capone_bots::{Bot, BotError, Factory, Parameter, Params};

use crate::input::duration;
use bot::OutsideBot;
use program::Program;

/// Whether a bot is an outside program.
pub(crate) fn is_outside(bot: &capone_bots::BotSpec) -> bool {
    bot.name == OutsideFactory.name()
}

/// The kind of bot behind `exec:COMMAND`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OutsideFactory;

impl Factory for OutsideFactory {
    fn name(&self) -> &str {
        "exec"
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
        time_limit(params)?;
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
        Ok(Box::new(OutsideBot::new(program(params)?, time_limit(params)?)))
    }

    fn nanos_per_decision(&self, _: &Params) -> u64 {
        1_000_000
    }

    fn signature(&self, params: &Params) -> Result<Option<String>, BotError> {
        program(params)?.hash().map(Some).map_err(BotError::new)
    }
}

fn program(params: &Params) -> Result<Program, BotError> {
    let folder = Path::new(params.text("folder"));
    Program::find(params.text("command"), params.text("files"), folder).map_err(BotError::new)
}

fn time_limit(params: &Params) -> Result<Duration, BotError> {
    duration::parse(params.text("time_limit"))
        .map_err(|why| BotError::new(format!("`time_limit`: {why}")))
}
