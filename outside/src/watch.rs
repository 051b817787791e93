//! Noticing that an outside bot is edited while it plays, so that no run mixes two versions of it.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use sha2::{Digest, Sha256};

use crate::process::lock;
use crate::program::{Program, hash_contents};

/// A bot with more files than this is looked at after every second game, and so on.
const FILES_A_GAME: usize = 50;

/// A program, with its files as they were when the run began. All its bots share it.
pub(crate) struct WatchedProgram {
    pub(crate) program: Program,
    watch: Mutex<FileWatch>,
}

impl WatchedProgram {
    pub(crate) fn new(program: Program) -> io::Result<Self> {
        Ok(Self { watch: FileWatch::new(&program)?.into(), program })
    }

    /// Called after each game. Returns a file that has been edited, if there is one.
    pub(crate) fn edited_file(&self) -> Option<PathBuf> {
        lock(&self.watch).edited_file()
    }
}

struct FileWatch {
    files: Vec<WatchedFile>,
    games: usize,
}

struct WatchedFile {
    path: PathBuf,
    /// If not, it may be something that the bot writes, such as a log.
    is_code: bool,
    stamp: Stamp,
    digest: Vec<u8>,
}

/// A file's size and modification time. Its contents are hashed again only if these differ.
#[derive(Clone, Copy, PartialEq)]
struct Stamp {
    length: u64,
    modified: SystemTime,
}

impl Stamp {
    fn of(path: &Path) -> io::Result<Self> {
        let about = path.metadata()?;
        Ok(Self { length: about.len(), modified: about.modified()? })
    }
}

enum Change {
    None,
    Appended,
    Rewritten,
}

impl WatchedFile {
    fn change(&mut self) -> io::Result<Change> {
        let stamp = Stamp::of(&self.path)?;
        if stamp != self.stamp {
            if digest(&self.path, self.stamp.length)? != self.digest {
                return Ok(Change::Rewritten);
            } else if stamp.length > self.stamp.length {
                return Ok(Change::Appended);
            }
            self.stamp = stamp;
        }
        Ok(Change::None)
    }
}

impl FileWatch {
    fn new(program: &Program) -> io::Result<Self> {
        let watched = |path: PathBuf| {
            let stamp = Stamp::of(&path)?;
            let (is_code, digest) = (program.is_code(&path), digest(&path, stamp.length)?);
            Ok(WatchedFile { path, is_code, stamp, digest })
        };
        let files = program.all_files()?.into_iter().map(watched).collect::<io::Result<_>>()?;
        Ok(Self { files, games: 0 })
    }

    /// A file that is not code counts as the bot's own output, and is watched no longer, if it
    /// changes during the very first game or only grows at its end.
    fn edited_file(&mut self) -> Option<PathBuf> {
        let (game, mut edited) = (self.games, None);
        self.games += 1;
        if game.is_multiple_of(self.files.len() / FILES_A_GAME + 1) {
            self.files.retain_mut(|file| match file.change() {
                Ok(Change::None) => true,
                Ok(Change::Appended) if !file.is_code => false,
                _ if game == 0 && !file.is_code => false,
                // Such as running out of open files, which is no edit.
                Err(error) if error.kind() != io::ErrorKind::NotFound => true,
                _ => {
                    edited = Some(file.path.clone());
                    true
                }
            });
        }
        edited
    }
}

/// The hash of a file's first `length` bytes.
fn digest(path: &Path, length: u64) -> io::Result<Vec<u8>> {
    let mut hash = Sha256::new();
    hash_contents(File::open(path)?.take(length), &mut hash)?;
    Ok(hash.finalize().to_vec())
}
