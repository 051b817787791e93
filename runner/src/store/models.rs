//! A run's own copies of the networks that its bots play by, so that it resumes and replays after the
//! originals have gone. That includes the shipped network, which a later release may replace.

use std::path::Path;

use capone_bots::learned::Model;
use capone_bots::{BotSpec, Registry};

use super::folder::Folder;
use super::outputs::Output;
use crate::error::{Error, Result};
use crate::input::models::{TRAINED, read, stored_name};

/// Writes a model into a folder, unless it is there already.
pub(crate) fn keep_model(folder: &Folder, model: &Model) -> Result<()> {
    let name = stored_name(&model.name);
    match read(&folder.path().join(&name)) {
        Ok(kept) if kept.name == model.name => Ok(()),
        _ => folder.write(&name, &model.file),
    }
}

/// Writes the model of each of these bots that has one into a folder. They must be loaded.
pub(crate) fn keep_models(folder: &Folder, bots: &[BotSpec], registry: &Registry) -> Result<()> {
    let models = bots.iter().filter_map(|bot| registry.models().get(registry.model_of(bot)?));
    models.into_iter().try_for_each(|model| keep_model(folder, &model))
}

/// The file of a run's trained model, from the run's own copy.
pub(crate) fn trained_model(folder: &Folder, model: &str) -> Result<Output<'static>> {
    let kept = read(&folder.path().join(stored_name(model)))?;
    Ok(Output::bytes(TRAINED, kept.file))
}

/// Loads the models of these bots from the folder that keeps them.
pub(crate) fn load_models(dir: &Path, bots: &[BotSpec], registry: &Registry) -> Result<()> {
    let mut names = bots.iter().filter_map(|bot| registry.model_of(bot));
    names.try_for_each(|name| load_model(dir, name, registry))
}

/// Loads one model from the folder that keeps it, unless it is loaded already.
pub(crate) fn load_model(dir: &Path, name: &str, registry: &Registry) -> Result<()> {
    if registry.models().get(name).is_some() {
        return Ok(());
    }
    let path = dir.join(stored_name(name));
    let advise = |what: String| {
        Error::BadInput(format!(
            "{what}\nThe run's games depend on that network. Copy the model file that it was made \
             from to this place, or start a new run; `capone report` still opens what is stored"
        ))
    };
    let model = read(&path).map_err(|error| advise(error.to_string()))?;
    if model.name != name {
        return Err(advise(format!(
            "{}: it holds another network than its name says",
            path.display()
        )));
    }
    registry.models().add(model);
    Ok(())
}
