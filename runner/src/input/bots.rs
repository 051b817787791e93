//! The bots that a user names: by spec, by file, or as an outside program.

use std::path::Path;

use capone_bots::{BotSpec, Factory, Registry, SpecError};
use capone_engine::names::excerpt;
use capone_engine::names::text_of;
use serde_json::Value as Json;

use super::document::{Document, check_whole};
use super::{models, paths};
use crate::error::{Error, Result};

const OUTSIDE: &str = "exec";
const POLICY: &str = "policy";

/// Resolves one `SPEC` to a bot with all its parameters. Its paths start from `base`, and
/// messages name `flag` as the place where the user gave it.
pub(crate) fn read(registry: &Registry, base: &Path, flag: &str, spec: &str) -> Result<BotSpec> {
    if let Some(label) = spec.strip_prefix("policy:").filter(|_| registry.factory(POLICY).is_ok()) {
        return registry
            .resolve(POLICY, &[(POLICY.into(), label.into())], label)
            .map_err(Error::bad_input);
    }
    let spec = spec.trim();
    let settled = match command_of(spec) {
        Some(command) => {
            let folder = ("folder".into(), base.to_string_lossy().into());
            registry.resolve(OUTSIDE, &[("command".into(), command.into()), folder], spec)
        }
        None if is_file(registry, spec, ".toml") => {
            return read_file(registry, &paths::resolve(base, spec), spec);
        }
        None if is_file(registry, spec, models::EXTENSION) => {
            registry.resolve("learned", &[("model".into(), spec.into())], spec)
        }
        None => registry.parse(spec),
    };
    let refuse = |why: String| Error::BadInput(format!("{flag} {}: {why}", excerpt(spec)));
    let mut bot = settled.map_err(|error| {
        refuse(mistaken_path(registry, base, spec).unwrap_or_else(|| with_advice(&error)))
    })?;
    models::settle(&mut bot, base, registry)
        .map(|()| bot)
        .map_err(|error| refuse(error.to_string()))
}

/// What to write instead, if a spec that names no bot begins with a path.
fn mistaken_path(registry: &Registry, base: &Path, spec: &str) -> Option<String> {
    if registry.factory(spec.split(':').next()?).is_ok() {
        return None;
    }
    // A Windows path has a colon of its own, so each colon or comma may be where the parameters begin.
    let splits = spec.match_indices([':', ',']).map(|(at, _)| (&spec[..at], &spec[at + 1..]));
    splits.chain([(spec, "")]).find_map(|(file, parameters)| {
        let path = paths::resolve(base, file);
        let as_spec = |model: &Path| {
            let spec = format!("learned:model={},{parameters}", model.display());
            format!("write `{}`", spec.trim_end_matches(','))
        };
        if is_file(registry, file, models::EXTENSION) {
            Some(format!("to give a model file parameters, {}", as_spec(Path::new(file))))
        } else if is_file(registry, file, ".toml") {
            let mut advice = "a bot file takes no parameters after its name; add them to a copy \
                              of it in the same folder, one to a line"
                .to_owned();
            if path.ends_with("bot.toml") && path.with_file_name(models::TRAINED).is_file() {
                let model = Path::new(file).with_file_name(models::TRAINED);
                advice += &format!(", or {}", as_spec(&model));
            }
            Some(advice)
        } else if path.join("bot.toml").is_file() {
            Some("it is the folder of a run; to name its bot, add /bot.toml".to_owned())
        } else if path.is_dir() && !file.is_empty() {
            Some(
                "it is a folder, which only `tournament` and `bots check` take; name a bot file"
                    .to_owned(),
            )
        } else {
            let advice = "unknown bot; a bot file ends in .toml, and a program is given as \
                          \"exec:COMMAND\"";
            path.is_file().then(|| advice.to_owned())
        }
    })
}

/// A spec's fault in words. `guide` is easily taken for the place to name a trained bot.
fn with_advice(error: &SpecError) -> String {
    match &error.key {
        Some(key) if key.eq_ignore_ascii_case("guide") => format!(
            "{error}\nA trained network guides `mcts` as in `mcts:guide=learned,model=trained/{}`",
            models::TRAINED
        ),
        _ => error.to_string(),
    }
}

/// Whether a spec names a file with this extension, and not a bot whose label ends like one.
fn is_file(registry: &Registry, spec: &str, extension: &str) -> bool {
    let has_parameters =
        spec.split_once(':').is_some_and(|(name, _)| registry.factory(name).is_ok());
    !has_parameters && spec.to_lowercase().ends_with(extension)
}

/// The command of an `exec:` spec.
fn command_of(spec: &str) -> Option<&str> {
    let (name, command) = spec.split_once(':')?;
    name.trim().eq_ignore_ascii_case(OUTSIDE).then_some(command.trim())
}

/// Reads a bot file. `label` is used if the file gives none.
fn read_file(registry: &Registry, path: &Path, label: &str) -> Result<BotSpec> {
    let document = Document::read(path)?;
    let (kinds, rest): (Vec<_>, Vec<_>) =
        document.entries.iter().partition(|entry| matches!(entry.key.as_str(), "name" | "bot"));
    let mut given: Vec<(String, Json)> =
        rest.iter().map(|it| (it.key.clone(), it.value.clone())).collect();
    let (spec, line) = match kinds[..] {
        [kind] => (text_of(&kind.value), kind.line),
        [] if rest.iter().any(|entry| entry.key == "command") => (OUTSIDE.to_owned(), 1),
        [] => {
            return Err(document.error(
                1,
                "a bot file names its bot, as in `name = \"mcts\"`, or has a `command`",
            ));
        }
        [_, second, ..] => {
            return Err(document.error(second.line, "`name` and `bot` mean the same; keep one"));
        }
    };
    let (name, inline) = match command_of(&spec) {
        Some(command) => (OUTSIDE, vec![("command".into(), command.into())]),
        None => Registry::split(&spec).map_err(|error| document.error(line, error))?,
    };
    given.extend(inline);
    if name.eq_ignore_ascii_case(OUTSIDE) {
        // Its paths start from the bot file's folder, not from where capone was started.
        let place = given.iter().position(|(key, _)| key == "folder");
        let folder =
            place.map(|place| paths::resolve(document.folder(), text_of(&given.remove(place).1)));
        let folder = folder.unwrap_or_else(|| document.folder().to_owned());
        given.push(("folder".into(), folder.to_string_lossy().into()));
    }
    let declared = registry.factory(name).map(Factory::parameters).unwrap_or_default();
    for parameter in declared.iter().chain(&Registry::common_parameters()) {
        let entry = rest.iter().find(|entry| entry.key == parameter.name());
        if let Some(entry) = entry.filter(|_| parameter.default_value().is_some_and(Json::is_u64)) {
            check_whole(entry).map_err(|what| document.error(entry.line, what))?;
        }
    }
    let line_of =
        |key: Option<&str>| rest.iter().find(|it| Some(&*it.key) == key).map_or(line, |it| it.line);
    let resolved = registry.resolve(name, &given, label);
    let mut bot = resolved
        .map_err(|error| document.error(line_of(error.key.as_deref()), with_advice(&error)))?;
    let loaded = models::settle(&mut bot, document.folder(), registry);
    loaded.map(|()| bot).map_err(|error| document.error(line_of(Some("model")), error))
}

/// Adds a bot to those of a run, unless it is there already.
pub(crate) fn enlist(bots: &mut Vec<BotSpec>, bot: BotSpec) -> Result<()> {
    match bots.iter().find(|known| known.label == bot.label) {
        None => bots.push(bot),
        Some(known) if *known == bot => {}
        Some(_) => {
            return Err(Error::BadInput(format!(
                "two different bots have the label `{}`; give one of them another with `label=`",
                bot.label
            )));
        }
    }
    Ok(())
}

/// `label`, numbered if one of the user's bots has it.
pub(crate) fn free_label(label: &str, taken: &[BotSpec]) -> String {
    let mut labels =
        [label.to_owned()].into_iter().chain((2..).map(|it| format!("{label} ({it})")));
    labels
        .find(|label| taken.iter().all(|bot| bot.label != *label))
        .expect("there is no end to them")
}

/// Reads each of these specs. A second bot of one label is an error that names the first.
pub(crate) fn read_each(
    registry: &Registry,
    base: &Path,
    flag: &str,
    specs: &[String],
) -> Vec<Result<BotSpec>> {
    let mut labelled: Vec<(String, &String)> = Vec::new();
    let read_one = |spec| {
        let bot = read(registry, base, flag, String::as_str(spec))?;
        if let Some((label, first)) = labelled.iter().find(|it| it.0 == bot.label && it.1 != spec) {
            let why = format!(
                "{spec}: the label `{label}` is that of {first}; give one of them another `label`"
            );
            return Err(Error::BadInput(why));
        }
        labelled.push((bot.label.clone(), spec));
        Ok(bot)
    };
    specs.iter().map(read_one).collect()
}
