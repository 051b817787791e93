//! The model files that a user names in a bot's `model` parameter.

use std::path::Path;

use capone_bots::learned::{MOST_MODEL_BYTES, Model};
use capone_bots::{BotSpec, Registry};

use super::{paths, text};
use crate::error::{Error, Result};

/// How the name of a model file ends.
pub(crate) const EXTENSION: &str = ".safetensors";

/// The file of the network that `capone train` made, which its `bot.toml` names.
pub(crate) const TRAINED: &str = "model.safetensors";

/// The file in which a training keeps its network, its optimiser and its past selves until it is over.
pub(crate) const TRAINING_STATE: &str = "training.safetensors";

/// The name of the file in which a run keeps the model of this name.
pub(crate) fn stored_name(model: &str) -> String {
    format!("model-{model}{EXTENSION}")
}

/// Reads a model file, but never more of it than a model may have.
pub(crate) fn read(path: &Path) -> Result<Model> {
    let bytes = read_bytes(path)?;
    Model::read(&bytes).map_err(|why| Error::BadInput(format!("{}: {why}", path.display())))
}

/// The bytes of a file in the models' format. One that is too large is cut just beyond the limit.
pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    text::read_bounded(path, MOST_MODEL_BYTES)
}

/// Loads the model that a bot names, if any, and puts the model's own name in place of the path,
/// which starts from `folder`. A name that a stored run has there is accepted too.
pub(super) fn settle(bot: &mut BotSpec, folder: &Path, registry: &Registry) -> Result<()> {
    let Some(given) = registry.model_of(bot) else { return Ok(()) };
    if registry.models().get(given).is_some() {
        return Ok(());
    }
    let stored = folder.join(stored_name(given));
    let path = if stored.is_file() { stored } else { paths::resolve(folder, given) };
    let model = read(&path).map_err(|error| {
        let (what, meant) = match Path::new(given) {
            file if path.is_file() && given.to_lowercase().ends_with(".toml") => {
                ("a bot file", file.with_file_name(TRAINED))
            }
            file if path.is_file() && file.ends_with(TRAINING_STATE) => {
                ("the state of a training", file.with_file_name(TRAINED))
            }
            dir if path.is_dir() => ("a folder", dir.join(TRAINED)),
            _ => return error,
        };
        Error::BadInput(format!(
            "{given} is {what}, and `model` takes a model file, as in `model={}`",
            meant.display()
        ))
    })?;
    bot.params.set_text("model", &registry.models().add(model));
    Ok(())
}
