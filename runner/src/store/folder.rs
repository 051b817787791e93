//! A folder that this process alone may write.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use same_file::Handle;

use super::disk::{is_unsupported, write_atomically};
use crate::error::{Error, Result};

const LOCK: &str = ".lock";

/// What desktops and file systems put into a folder by themselves, beside hidden files.
const LITTER: [&str; 8] = [
    "thumbs.db",
    "ehthumbs.db",
    "desktop.ini",
    "icon\r",
    "lost+found",
    "@eadir",
    "$recycle.bin",
    "system volume information",
];

/// A folder under an advisory lock. The system releases it when the process ends, however it ends.
#[derive(Debug)]
pub(crate) struct Folder {
    path: PathBuf,
    /// Its device and inode, which survive a rename.
    identity: Handle,
    _lock: File,
}

impl Folder {
    /// Locks a folder, and makes it if need be.
    pub(crate) fn lock(path: &Path) -> Result<Self> {
        let refuse = |why: &dyn std::fmt::Display| {
            Error::BadInput(format!("cannot use {}: {why}", path.display()))
        };
        fs::create_dir_all(path).map_err(|cause| refuse(&cause))?;
        let identity = Handle::from_path(path).map_err(|cause| refuse(&cause))?;
        // Windows cannot lock a file that is open only for appending.
        let lock = File::options()
            .create(true)
            .truncate(false)
            .read(true)
            .write(true)
            .open(path.join(LOCK));
        let lock = lock.map_err(|cause| refuse(&cause))?;
        // `is_locked` holds a lock for an instant, which must not turn anybody away.
        let mut locked = lock.try_lock();
        for _ in 0..5 {
            if let Err(TryLockError::WouldBlock) = locked {
                thread::sleep(Duration::from_millis(20));
                locked = lock.try_lock();
            }
        }
        match locked {
            Err(TryLockError::WouldBlock) => {
                Err(refuse(&"another capone process is working in it"))
            }
            // Some network file systems have no locks; refusing them would shut out whole clusters.
            Err(TryLockError::Error(cause)) if !is_unsupported(&cause) => Err(refuse(&cause)),
            _ => Ok(Self { path: path.to_owned(), identity, _lock: lock }),
        }
    }

    /// Whether some process is working in a folder; none if its file system has no locks.
    pub(crate) fn is_locked(path: &Path) -> Option<bool> {
        match File::open(path.join(LOCK)).map(|lock| lock.try_lock_shared()) {
            Ok(Err(TryLockError::WouldBlock)) => Some(true),
            Ok(Err(TryLockError::Error(_))) => None,
            _ => Some(false),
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

    /// Whether a path is missing, or a folder with nothing but hidden files and a desktop's litter.
    pub(crate) fn is_vacant(path: &Path) -> bool {
        let is_litter =
            |name: &str| name.starts_with('.') || LITTER.contains(&&*name.to_lowercase());
        fs::read_dir(path).map_or(!path.exists(), |entries| {
            entries.flatten().all(|entry| is_litter(&entry.file_name().to_string_lossy()))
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

    /// Fails if the folder has been moved or deleted. Its old name may by now be another run's.
    pub(crate) fn check_in_place(&self) -> Result<()> {
        if Handle::from_path(&self.path).is_ok_and(|now| now == self.identity) {
            return Ok(());
        }
        Err(Error::Failed(format!(
            "{} was moved or deleted while capone worked in it, so nothing more is written under \
             that name. A moved folder holds its last checkpoint; go on by `capone resume` with \
             its new name",
            self.path.display()
        )))
    }

    pub(crate) fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        self.write_with(name, |file| file.write_all(bytes))
    }

    /// Atomically replaces a file of this folder by what `fill` writes.
    pub(crate) fn write_with(
        &self,
        name: &str,
        fill: impl FnOnce(&mut dyn io::Write) -> io::Result<()>,
    ) -> Result<()> {
        self.check_in_place()?;
        write_atomically(&self.path.join(name), fill)
    }
}
