//! What a client needs to take its own users' input as the command line would: the studies' keywords,
//! and readers for rules, bots and records. No promise of stability covers it.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use capone_bots::{BotSpec, Registry};
use capone_engine::record::Record;
use capone_engine::{Change, Layer, PlayerCount, Rules};

use serde_json::{Map, Value as Json};

use crate::error::{Error, Result};
use crate::input::rules::Rulebook;
use crate::input::{bots, numbers};
use crate::lifecycle::keywords;
use crate::replay;
use crate::runtime::Runtime;
use crate::study::KINDS;
pub use capone_outside::policy::Policies;
pub use capone_outside::{Asked, Follower, MessageError};

/// A keyword of a study's request.
pub struct Keyword {
    /// Its name, with `_` between words.
    pub name: String,
    /// Whether the command line takes it without a flag.
    pub is_positional: bool,
    /// What `--help` says of it, with its default.
    pub help: String,
}

/// Each study's name, what it does, and its keywords.
pub fn studies() -> impl Iterator<Item = (&'static str, String, Vec<Keyword>)> {
    KINDS.iter().map(|kind| {
        let command = kind.command();
        let keyword = |(argument, name): (&clap::Arg, String)| {
            let mut help = argument.get_help().map(ToString::to_string).unwrap_or_default();
            if let [default] = argument.get_default_values() {
                help += &format!(" [default: {}]", default.to_string_lossy());
            }
            Keyword { name, is_positional: argument.is_positional(), help }
        };
        let keywords = keywords::arguments(&command).zip(keywords::names(&command)).map(keyword);
        let about = command.get_about().map(ToString::to_string).unwrap_or_default();
        (kind.name, about, keywords.collect())
    })
}

/// The standard rules changed by rules files and then by dotted keys, with any warnings about them.
pub fn read_rules(
    players: PlayerCount,
    files: &[PathBuf],
    changes: &Map<String, Json>,
) -> Result<(Rules, Vec<String>)> {
    let changes = changes.iter().map(|(key, value)| Change::read(key, value, "rules"));
    let changes = changes.collect::<Result<_, _>>().map_err(Error::bad_input)?;
    let book = Rulebook::read(files, &[])?.with(Layer { changes });
    Ok((book.rules(players)?, book.warnings(&[players])))
}

/// The built-in bot that a spec or a bot file names. Messages call the place of the spec `argument`.
pub fn read_bot(registry: &Registry, argument: &str, spec: &str) -> Result<BotSpec> {
    let with_outside = registry.clone().with(capone_outside::OutsideFactory::default());
    let bot = bots::read(&with_outside, Path::new(""), argument, spec)?;
    if capone_outside::is_outside(&bot) {
        return Err(Error::BadInput(format!(
            "{argument} {spec}: an outside bot plays only in studies, such as `compare`"
        )));
    }
    Ok(bot)
}

/// A number of games, as `--games` takes it.
pub fn read_games(text: &str) -> Result<u64> {
    numbers::games(text).map_err(|why| Error::BadInput(format!("games={text}: {why}")))
}

/// The runtime under these values of `--threads` and `--time-limit`.
pub fn limited(runtime: &Runtime, threads: Option<&str>, time: Option<&str>) -> Result<Runtime> {
    let wrong = |keyword: &str, why: &dyn Display| Error::BadInput(format!("{keyword}: {why}"));
    let threads =
        threads.map(numbers::threads).transpose().map_err(|why| wrong("threads", &why))?;
    let time = time
        .map(capone_outside::duration::parse)
        .transpose()
        .map_err(|why| wrong("time_limit", &why))?;
    Ok(runtime.limited(threads, time))
}

/// Each record of a records file, with its place for messages.
pub fn records(path: &Path) -> Result<impl Iterator<Item = Result<(String, Record)>> + use<>> {
    replay::each_record(path)
}
