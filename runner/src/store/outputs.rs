//! The files that capone writes for people, who may then edit them. An edit is never overwritten.
//!
//! A hidden ledger in each folder holds a digest of what capone last wrote under each name.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use super::digest::digest_while_writing;
use super::disk::rename;
use super::folder::Folder;
use crate::error::{Error, Result};
use crate::runtime::{Progress, Runtime};

const LEDGER: &str = ".written.json";

type Fill<'a> = Box<dyn Fn(&mut dyn Write) -> io::Result<()> + 'a>;

/// One file, with a way to write its contents. A large table is never held in memory as text.
pub(crate) struct Output<'a> {
    name: String,
    fill: Fill<'a>,
}

impl<'a> Output<'a> {
    pub(crate) fn new(name: &str, fill: impl Fn(&mut dyn Write) -> io::Result<()> + 'a) -> Self {
        Self { name: name.to_owned(), fill: Box::new(fill) }
    }

    pub(crate) fn bytes(name: &str, bytes: impl AsRef<[u8]> + 'a) -> Self {
        Self::new(name, move |file| file.write_all(bytes.as_ref()))
    }

    fn digest(&self, folder: &Folder) -> Result<String> {
        digest_while_writing(io::sink(), &self.fill)
            .map_err(|cause| Error::unwritable(&folder.path().join(&self.name), cause))
    }
}

/// Writes these files. Where the user has edited one, it stays, and capone's own goes beside it.
pub(crate) fn publish(folder: &Folder, outputs: &[Output<'_>], runtime: &Runtime) -> Result<()> {
    let mut ledger = Ledger::load(folder);
    let mut writes = Vec::new();
    for output in outputs {
        let digest = output.digest(folder)?;
        if let Some(name) = ledger.place_for(&output.name, &digest, runtime)? {
            // A process that is killed midway leaves either the old file or the new one.
            ledger.digests.entry(name.clone()).or_default().push(digest.clone());
            writes.push((name, digest, output));
        }
    }
    ledger.save()?;
    for (name, digest, output) in writes {
        folder.write_with(&name, &output.fill)?;
        ledger.digests.insert(name, vec![digest]);
    }
    ledger.save()
}

/// Whether the user has edited the file of this output, so that [`publish`] puts it under its
/// [`measured_name`].
pub(crate) fn is_edited(folder: &Folder, output: &Output<'_>) -> Result<bool> {
    Ok(Ledger::load(folder).author(&output.name, Some(&output.digest(folder)?)) == Author::User)
}

/// The name of capone's own file beside one that the user has edited.
pub(crate) fn measured_name(name: &str) -> String {
    marked(name, "measured")
}

/// Deletes a file that no longer applies, unless the user has edited it.
pub(crate) fn withdraw(folder: &Folder, name: &str) {
    Ledger::load(folder).withdraw(name);
}

/// Gives a folder without a ledger one, in which those files count as capone's own that are just
/// as `outputs` would write them.
pub(crate) fn adopt(folder: &Folder, outputs: &[Output<'_>]) -> Result<()> {
    let mut ledger = Ledger::load(folder);
    for output in outputs {
        let digest = output.digest(folder)?;
        if ledger.digest_on_disk(&output.name).as_ref() == Some(&digest) {
            ledger.digests.insert(output.name.clone(), vec![digest]);
        }
    }
    ledger.save()
}

/// Whether a folder has a record of what capone wrote there. One that was copied without its
/// hidden files has none, and nor has one of release 0.2.0.
pub(crate) fn has_ledger(folder: &Folder) -> bool {
    folder.path().join(LEDGER).exists()
}

/// Whose file lies under a name.
#[derive(PartialEq)]
enum Author {
    /// There is no file, or it is as capone wrote it.
    Capone,
    User,
    /// It is older than the ledger.
    Unknown,
}

struct Ledger<'a> {
    folder: &'a Folder,
    /// By name, what capone may have written there. A file that is older than the ledger has none.
    digests: BTreeMap<String, Vec<String>>,
}

impl<'a> Ledger<'a> {
    fn load(folder: &'a Folder) -> Self {
        let stored = fs::read(folder.path().join(LEDGER)).ok();
        let digests = stored.and_then(|bytes| serde_json::from_slice(&bytes).ok());
        let present = || {
            let entries = fs::read_dir(folder.path()).into_iter().flatten().flatten();
            entries.map(|it| (it.file_name().to_string_lossy().into_owned(), Vec::new())).collect()
        };
        Self { folder, digests: digests.unwrap_or_else(present) }
    }

    fn save(&self) -> Result<()> {
        self.folder.write(LEDGER, &serde_json::to_vec(&self.digests).expect("it is plain data"))
    }

    fn digest_on_disk(&self, name: &str) -> Option<String> {
        let path = Some(self.folder.path().join(name)).filter(|path| path.is_file())?;
        let read = |to: &mut dyn Write| io::copy(&mut File::open(&path)?, to).map(drop);
        // A file that cannot be read is not shown to be capone's.
        Some(digest_while_writing(io::sink(), read).unwrap_or_default())
    }

    /// `wanted` is the digest of what is to be written. A file that already holds that loses nothing.
    fn author(&self, name: &str, wanted: Option<&String>) -> Author {
        let Some(found) = self.digest_on_disk(name) else { return Author::Capone };
        match self.digests.get(name) {
            _ if Some(&found) == wanted => Author::Capone,
            Some(written) if written.contains(&found) => Author::Capone,
            // Rules and bot files are made to be edited, and commands use them by their names.
            Some(written) if written.is_empty() && !name.ends_with(".toml") => Author::Unknown,
            _ => Author::User,
        }
    }

    fn withdraw(&self, name: &str) {
        if self.author(name, None) == Author::Capone {
            let _ = fs::remove_file(self.folder.path().join(name));
        }
    }

    /// The name under which an output can be written without loss, if there is one.
    fn place_for(&self, name: &str, digest: &String, runtime: &Runtime) -> Result<Option<String>> {
        let (dir, measured) = (self.folder.path(), measured_name(name));
        match self.author(name, Some(digest)) {
            Author::Capone => self.withdraw(&measured),
            Author::Unknown => self.set_aside(name, runtime)?,
            Author::User => {
                let is_free = self.author(&measured, Some(digest)) == Author::Capone;
                let (path, beside) = (dir.join(name), dir.join(&measured));
                let rest = match is_free {
                    true => format!(", which is in {}", beside.display()),
                    false => format!("; move it or {} away to get that", beside.display()),
                };
                runtime.warn(format!(
                    "{} has been edited, and is left as it is. It differs from what the run \
                     measured{rest}",
                    path.display()
                ));
                return Ok(is_free.then_some(measured));
            }
        }
        Ok(Some(name.to_owned()))
    }

    /// Keeps a file under another name, since it may or may not have been edited.
    fn set_aside(&self, name: &str, runtime: &Runtime) -> Result<()> {
        let marks =
            ["earlier".to_owned()].into_iter().chain((2..).map(|it| format!("earlier-{it}")));
        let mut paths = marks.map(|mark| self.folder.path().join(marked(name, &mark)));
        let aside = paths.find(|path| !path.exists()).expect("there is no end to them");
        rename(&self.folder.path().join(name), &aside)
            .map_err(|cause| Error::unwritable(&aside, cause))?;
        runtime.tell(Progress::Note(&format!(
            "it is not known whether the earlier {name} was edited, so it is kept as {}",
            aside.display()
        )));
        Ok(())
    }
}

/// `rules.measured.toml` for `rules.toml`.
fn marked(name: &str, mark: &str) -> String {
    let extension = Path::new(name).extension().unwrap_or_default().to_string_lossy();
    Path::new(name).with_extension(format!("{mark}.{extension}")).to_string_lossy().into_owned()
}
