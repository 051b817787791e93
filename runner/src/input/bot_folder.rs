//! A folder that stands for all the bots in it, such as the entries of a competition.

use std::fs;
use std::path::{Path, PathBuf};

use capone_bots::Registry;

use super::paths;
use crate::error::{Error, Result};

/// What a program has beside it, and is neither a bot file nor an entry.
const PROJECT_FILES: [&str; 3] = ["__pycache__", "cargo.toml", "pyproject.toml"];

/// Specs, with each folder's bot files in its place.
#[derive(Default)]
pub(crate) struct Expanded {
    pub(crate) specs: Vec<String>,
    /// One for each thing in a folder that looks like an entry, and is left out.
    pub(crate) warnings: Vec<String>,
}

/// A folder has each bot file in it, and that of each folder in it, in the order of their names.
pub(crate) fn expand(registry: &Registry, base: &Path, specs: &[String]) -> Result<Expanded> {
    let mut all = Expanded::default();
    for spec in specs {
        let (typed, folder) = (spec.trim(), paths::resolve(base, spec.trim()));
        // The bot of a run that trained or tuned one is named by its file.
        let is_folder = !typed.is_empty() && folder.is_dir() && !folder.join("run.json").exists();
        if is_folder && registry.factory(typed).is_err() {
            all.add_folder(Path::new(typed), &folder)?;
        } else {
            all.specs.push(spec.clone());
        }
    }
    Ok(all)
}

impl Expanded {
    fn add_folder(&mut self, typed: &Path, folder: &Path) -> Result<()> {
        let (names, before) = (names_in(folder)?, self.specs.len());
        // A folder that one of these names has a program's code, and is no entry.
        let files = names.iter().filter(|name| is_bot_file(name));
        let texts: String =
            files.filter_map(|name| fs::read_to_string(folder.join(name)).ok()).collect();
        for name in &names {
            let (path, shown) = (folder.join(name), typed.join(name));
            let is_unclaimed = !texts.contains(&*name.to_string_lossy());
            let inner = if path.is_dir() { own_bot_file(&path)? } else { None };
            let inner = inner.filter(|file| is_unclaimed || file.ends_with("bot.toml"));
            if let Some(file) =
                inner.map(|it| shown.join(it)).or(is_bot_file(name).then(|| shown.clone()))
            {
                self.specs.push(file.to_string_lossy().into_owned());
            } else if path.is_dir() && is_unclaimed {
                self.warnings
                    .push(format!("{} is left out, since it has no bot.toml", shown.display()));
            } else if name.to_string_lossy().to_lowercase().ends_with(".toml.txt") {
                self.warnings
                    .push(format!("{} is left out; a bot file ends in .toml", shown.display()));
            }
        }
        if self.specs.len() > before {
            return Ok(());
        }
        Err(Error::BadInput(format!(
            "the folder {} has no bot file; such a file ends in .toml, and names a program as in \
             `command = \"python3 my_bot.py\"`",
            typed.display()
        )))
    }
}

/// The name of an entry's `bot.toml`, or else of its only bot file.
fn own_bot_file(folder: &Path) -> Result<Option<PathBuf>> {
    let mut files = names_in(folder)?;
    files.retain(|name| is_bot_file(name));
    let is_only = files.len() == 1;
    Ok(files.into_iter().find(|name| is_only || name == Path::new("bot.toml")))
}

fn is_bot_file(name: &Path) -> bool {
    name.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
}

/// In order, and without hidden ones.
fn names_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut names = Vec::new();
    for entry in folder.read_dir().map_err(|cause| Error::unreadable(folder, cause))? {
        let name = entry.map_err(|cause| Error::unreadable(folder, cause))?.file_name();
        let lower = name.to_string_lossy().to_lowercase();
        if !lower.starts_with('.') && !PROJECT_FILES.contains(&lower.as_str()) {
            names.push(PathBuf::from(name));
        }
    }
    names.sort();
    Ok(names)
}
