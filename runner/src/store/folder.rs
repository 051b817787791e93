//! A folder that this process alone may write, and writing a file so that no crash can tear it.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};

const LOCK: &str = ".lock";
const UNFINISHED: &str = ".unfinished";

/// A locked folder. The system lifts the lock when the process ends, however it ends.
#[derive(Debug)]
pub(crate) struct Folder {
    path: PathBuf,
    _lock: File,
}

impl Folder {
    /// Locks a folder, and makes it if need be.
    pub(crate) fn lock(path: &Path) -> Result<Self> {
        let refuse = |why: &dyn std::fmt::Display| {
            Error::BadInput(format!("cannot use {}: {why}", path.display()))
        };
        fs::create_dir_all(path).map_err(|cause| refuse(&cause))?;
        let lock = File::options().create(true).append(true).open(path.join(LOCK));
        let lock = lock.map_err(|cause| refuse(&cause))?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => {
                Err(refuse(&"another capone process is working in it"))
            }
            // Some network file systems have no locks; refusing them would shut out whole clusters.
            Err(TryLockError::Error(cause)) if cause.kind() != io::ErrorKind::Unsupported => {
                Err(refuse(&cause))
            }
            _ => Ok(Self { path: path.to_owned(), _lock: lock }),
        }
    }

    /// Makes and locks a new folder under `results/` in `base`.
    pub(crate) fn fresh(base: &Path, kind: &str) -> Result<Self> {
        let name = format!("{kind}-{}", jiff::ZonedDateTime::now().strftime("%Y%m%d-%H%M%S"));
        let parent = &base.join("results");
        let refuse = |cause| {
            Error::BadInput(format!(
                "cannot make a folder under results/: {cause}; choose one with --out"
            ))
        };
        fs::create_dir_all(parent).map_err(refuse)?;
        let mut path = parent.join(&name);
        for number in 2.. {
            match fs::create_dir(&path) {
                Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => {
                    path = parent.join(format!("{name}-{number}"))
                }
                made => {
                    made.map_err(refuse)?;
                    break;
                }
            }
        }
        Self::lock(&path)
    }

    /// Whether a path is missing, or a folder with nothing but what a killed start leaves.
    pub(crate) fn is_vacant(path: &Path) -> bool {
        let ours = |name: &str| name == LOCK || name.starts_with('.') && name.ends_with(UNFINISHED);
        fs::read_dir(path).map_or(!path.exists(), |entries| {
            entries.flatten().all(|entry| ours(&entry.file_name().to_string_lossy()))
        })
    }

    /// Refuses an `--out` that is not vacant.
    pub(crate) fn check_vacant(out: &Path) -> Result<()> {
        if Self::is_vacant(out) {
            return Ok(());
        }
        Err(Error::BadInput(format!(
            "--out {}: it is not an empty folder, and nothing is ever overwritten; choose a new one",
            out.display()
        )))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        write_atomically(&self.path.join(name), |file| file.write_all(bytes))
    }
}

/// Replaces a file as a whole or not at all, and has it on the disk before returning.
pub(crate) fn write_atomically(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let unfinished = path.with_file_name(format!(".{name}{UNFINISHED}"));
    let write = || {
        let mut file = BufWriter::new(File::create(&unfinished)?);
        fill(&mut file)?;
        file.into_inner()?.sync_all()?;
        fs::rename(&unfinished, path)?;
        // The new name lasts only once the folder is on the disk too. Not every system can do this.
        let _ = path.parent().map(|parent| File::open(parent).and_then(|folder| folder.sync_all()));
        io::Result::Ok(())
    };
    write().map_err(|cause| {
        let _ = fs::remove_file(&unfinished);
        Error::unwritable(path, cause)
    })
}
