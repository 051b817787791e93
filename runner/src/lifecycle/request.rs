//! A request: what the user asked for, from command-line words or from keywords.

use capone_engine::names;
use clap::error::{ContextKind, ContextValue};
use clap::parser::ValueSource;
use clap::{ArgMatches, FromArgMatches, Id};
use serde_json::Value as Json;

use super::keywords;
use crate::error::{Error, Result};
use crate::experiment::Experiment;
use crate::input::numbers;
use crate::runtime::Runtime;
use crate::store::{Argument, Manifest, Signatures, StoredRequest};
use crate::study::flags::SharedFlags;
use crate::study::{KINDS, Planner, StudyKind};

/// A study that is asked for: the command's name, and its flags. [`run`](crate::run) carries it out.
///
/// The flags are those of `capone COMMAND --help`. They are parsed at once, but files and bots are
/// read only when the request is run.
///
/// ```
/// use capone::{Error, Request};
///
/// let typed = Request::from_words(["balance", "--players", "4", "--games", "20k"])?;
/// let built = Request::from_keywords("balance", [("players", "4"), ("games", "20k")])?;
/// assert_eq!(typed.words(), built.words());
///
/// let wrong = Request::from_keywords("balance", [("players", "7")]);
/// assert!(matches!(wrong, Err(Error::BadArgument { name, .. }) if name == "players"));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Request {
    pub(crate) kind: &'static StudyKind,
    pub(crate) shared: SharedFlags,
    matches: ArgMatches,
    words: Vec<String>,
}

impl Request {
    /// From a command line without the program's name, such as `["run", "--games", "5k"]`.
    pub fn from_words(words: impl IntoIterator<Item = impl Into<String>>) -> Result<Self> {
        let words: Vec<String> = words.into_iter().map(Into::into).collect();
        let kind = Self::kind(words.first().map_or("", String::as_str))?;
        let matches = kind.command().try_get_matches_from(&words).map_err(flag_error)?;
        Self::from_matches(kind, matches, words)
    }

    /// From a command's name and its long flags as keywords, as a batch job gives them.
    ///
    /// A keyword has `_` or `-` between its words. Its value is what would follow the flag, a list
    /// for a flag that repeats, or `true` for one that takes no value. A single rule can be a
    /// keyword of its own, as `set.invest.goal` or `vary.invest.goal`.
    pub fn from_keywords(
        command: &str,
        keywords: impl IntoIterator<Item = (impl Into<String>, impl Into<Json>)>,
    ) -> Result<Self> {
        let keywords = keywords.into_iter().map(|(key, value)| (key.into(), value.into()));
        Self::from_words(keywords::to_words(&Self::kind(command)?.command(), keywords)?)
    }

    /// The request as a command line, without the program's name.
    pub fn words(&self) -> &[String] {
        &self.words
    }

    pub(crate) fn from_matches(
        kind: &'static StudyKind,
        matches: ArgMatches,
        words: Vec<String>,
    ) -> Result<Self> {
        let shared = SharedFlags::from_arg_matches(&matches).map_err(flag_error)?;
        Ok(Self { kind, shared, matches, words })
    }

    /// The kind of study with this name, in any letter case.
    pub(crate) fn kind(name: &str) -> Result<&'static StudyKind> {
        let name = names::find("job command", name, KINDS.iter().map(|kind| kind.name));
        let name = name.map_err(Error::bad_input)?;
        Ok(KINDS.iter().find(|kind| kind.name == name).expect("the name came from this list"))
    }

    /// With `--seed random`: takes the seed that was drawn when `begun` asked the same, so that the
    /// same words go on with that run.
    pub(crate) fn continuing(mut self, begun: impl FnOnce() -> Option<Manifest>) -> Self {
        let was_random =
            |it: &Manifest| it.request.values("seed").into_iter().any(numbers::is_random_seed);
        let seed = &mut self.shared.games.seed;
        if seed.is_random
            && let Some(begun) = begun().filter(was_random)
        {
            seed.number = begun.experiment.seed;
        }
        self
    }

    /// Reads and checks all input, and says which games are to be played.
    pub(crate) fn experiment(&self, runtime: &Runtime) -> Result<Experiment> {
        let Self { kind, shared, matches, .. } = self;
        let mut planner = Planner::new(kind.name, &shared.games, runtime)?;
        let is_given = |name: &&str| matches.value_source(name) == Some(ValueSource::CommandLine);
        planner.given = matches.ids().map(Id::as_str).filter(is_given).collect();
        let planned = (kind.plan)(matches, planner)?;
        planned.check_denials(&runtime.registry)?;
        let mut experiment = Experiment {
            shard: matches.try_get_one("shard").ok().flatten().copied(),
            per_game: planned.per_game || shared.per_game,
            records: shared.records,
            ..planned
        };
        experiment.design.set_search_revision(kind.search_revision);
        if experiment.shard.is_some() && shared.games.seed.is_random {
            let message = "--seed random: each shard would draw a seed of its own, and they could not \
                           be merged; give them all one number, or split a batch with --slurm --shards";
            return Err(Error::bad_input(message).about("--seed"));
        } else if experiment.shard.is_some() && experiment.has_forfeits() {
            let message = "--shard: a run with --on-fault forfeit cannot be split, since whether a bot \
                           is started depends on all its games before; use --threads";
            return Err(Error::bad_input(message).about("--shard"));
        } else if experiment.shard.is_some() && experiment.cells.is_empty() {
            let message = "--shard: a run with --learn cannot be split, since every shard would train \
                           the same players; as a job of `capone batch --slurm --shards N` it can";
            return Err(Error::bad_input(message).about("--shard"));
        }
        Ok(experiment)
    }

    /// The experiment, with all else that its run will store about it. It writes nothing.
    pub(crate) fn plan(&self, runtime: &Runtime) -> Result<Manifest> {
        let (Self { kind, shared, words, .. }, experiment) = (self, self.experiment(runtime)?);
        let signatures = Signatures::new(&experiment, &runtime.registry)?;
        let design = (kind.read_design)(&experiment.design.options).map_err(Error::failed)?;
        let mut request = self.stored();
        let is_new = |chosen: &Argument| request.arguments.iter().all(|it| it.flag != chosen.flag);
        let chosen = design.chosen_flag(&experiment).filter(is_new);
        request.arguments.extend(chosen);
        Ok(Manifest::new(experiment, words, request, shared.dialect.dialect(), signatures))
    }

    /// The arguments that were given, as opposed to those that have their default.
    fn stored(&self) -> StoredRequest {
        let (command, matches) = (self.kind.command(), &self.matches);
        let mut given = Vec::new();
        for argument in command.get_arguments() {
            let id = argument.get_id().as_str();
            if matches.value_source(id) == Some(ValueSource::CommandLine) {
                let places = matches.indices_of(id).into_iter().flatten();
                given.extend(places.zip(matches.get_raw(id).into_iter().flatten()).map(
                    |(place, value)| {
                        let value = argument
                            .get_action()
                            .takes_values()
                            .then(|| value.to_string_lossy().into());
                        (place, Argument { flag: argument.get_long().map(str::to_owned), value })
                    },
                ));
            }
        }
        given.sort_by_key(|&(place, _)| place);
        StoredRequest {
            study: self.kind.name.to_owned(),
            arguments: given.into_iter().map(|it| it.1).collect(),
        }
    }
}

fn flag_error(error: clap::Error) -> Error {
    // What follows the first paragraph is advice for a terminal.
    let message = error.to_string();
    let first = message.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
    let bad_input = Error::BadInput(first.split_whitespace().collect::<Vec<_>>().join(" "));
    match error.get(ContextKind::InvalidArg) {
        // It names a flag together with its value, as `--games <N>`.
        Some(ContextValue::String(flag)) => bad_input.about(flag.split(' ').next().unwrap_or(flag)),
        _ => bad_input,
    }
}
