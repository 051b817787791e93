//! An outside program on disk: finding it, and hashing its files.

use std::env;
use std::fs::{self, DirEntry, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::Command;

use sha2::{Digest, Sha256};

use crate::words::{self, UnclosedQuote};

/// A first argument with one of these extensions is a script, which must exist.
const SCRIPT_EXTENSIONS: [&str; 11] =
    ["py", "js", "mjs", "ts", "rb", "pl", "lua", "jl", "php", "sh", "jar"];

/// Why a command gives no program.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ProgramError {
    #[error(transparent)]
    Quote(#[from] UnclosedQuote),
    #[error("the command is empty; write it as \"exec:python3 my_bot.py\"")]
    Empty,
    #[error(
        "`{0}` cannot be run by itself; put its interpreter first, as in \"exec:python3 {0}\", or \
         make it executable"
    )]
    NotExecutable(String),
    #[error("there is no program `{0}` on PATH; for the file of that name write `./{0}`")]
    OnlyInFolder(String),
    #[error("there is no program `{name}` {place}; a path with spaces needs quotes around it")]
    NoProgram { name: String, place: String },
    #[error("there is no `{name}` in {folder}")]
    NoFile { name: String, folder: PathBuf },
    #[error("cannot read {path}: {cause}")]
    Unreadable { path: PathBuf, cause: io::Error },
}

/// A command whose program exists.
#[derive(Clone, Debug)]
pub(crate) struct Program {
    executable: PathBuf,
    arguments: Vec<String>,
    folder: PathBuf,
    /// The files and folders that decide how it plays.
    files: Vec<PathBuf>,
}

impl Program {
    /// Looks for the program of `command` and for `more_files`, as seen from `folder`.
    pub(crate) fn find(
        command: &str,
        more_files: &str,
        folder: &Path,
    ) -> Result<Self, ProgramError> {
        let words = words::split(command)?;
        let (name, arguments) = words.split_first().ok_or(ProgramError::Empty)?;
        let is_path = name.contains(std::path::is_separator);
        let places = if is_path { vec![PathBuf::new()] } else { search_path() };
        let executable =
            (places.iter().flat_map(|place| with_extensions(folder.join(place).join(name))))
                .find(|path| is_executable(path))
                .ok_or_else(|| not_found(name, is_path, folder))?;

        let script =
            arguments.first().filter(|word| !word.starts_with('-') && is_script(Path::new(word)));
        let more_files = words::split(more_files)?;
        if let Some(name) = script.into_iter().chain(&more_files).find(|n| !folder.join(n).exists())
        {
            return Err(ProgramError::NoFile { name: name.clone(), folder: folder.to_owned() });
        }

        let named = arguments.iter().map(|word| folder.join(word)).filter(|path| path.is_file());
        let mut files: Vec<_> = named.chain(more_files.iter().map(|n| folder.join(n))).collect();
        // A program on PATH that is given files is taken for an interpreter. Hashing it would
        // stop a resume after every system update, and a merge across machines.
        if is_path || files.is_empty() {
            files.insert(0, executable.clone());
        }
        Ok(Self { executable, arguments: arguments.to_vec(), folder: folder.to_owned(), files })
    }

    /// The command that starts it.
    pub(crate) fn command(&self) -> Command {
        let mut command = Command::new(&self.executable);
        command.args(&self.arguments).current_dir(&self.folder);
        command
    }

    /// Its files, and those in its folders.
    pub(crate) fn all_files(&self) -> io::Result<Vec<PathBuf>> {
        let (mut files, mut pending) = (Vec::new(), self.files.clone());
        while let Some(path) = pending.pop() {
            if path.is_dir() {
                pending.extend(entries(&path)?.iter().map(DirEntry::path));
            } else if path.is_file() {
                files.push(path);
            }
        }
        Ok(files)
    }

    /// Whether one of its files is surely code, and so nothing that the program itself writes.
    pub(crate) fn is_code(&self, path: &Path) -> bool {
        let first_argument = self.arguments.first().map(|word| self.folder.join(word));
        let is_interpreted = path == self.files[0] && Some(path) == first_argument.as_deref();
        path == self.executable || is_interpreted || is_script(path)
    }

    /// A hash of the contents of its files, which does not depend on where they lie.
    pub(crate) fn hash(&self) -> Result<String, ProgramError> {
        let mut hash = Sha256::new();
        for path in &self.files {
            hash_path(path, &mut hash)
                .map_err(|cause| ProgramError::Unreadable { path: path.clone(), cause })?;
        }
        Ok(hash.finalize()[..16].iter().map(|byte| format!("{byte:02x}")).collect())
    }
}

/// What a folder holds that belongs to the program, in the order of the names.
fn entries(folder: &Path) -> io::Result<Vec<DirEntry>> {
    let mut entries = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        // Caches change as the program runs, and a symbolic link to a folder could form a cycle.
        let is_cache = name.starts_with('.') || name == "__pycache__";
        if !is_cache && (entry.path().is_file() || entry.file_type()?.is_dir()) {
            entries.push(entry);
        }
    }
    entries.sort_by_key(DirEntry::file_name);
    Ok(entries)
}

fn hash_path(path: &Path, hash: &mut Sha256) -> io::Result<()> {
    if path.is_dir() {
        for entry in entries(path)? {
            hash.update(entry.file_name().to_string_lossy().as_bytes());
            hash_path(&entry.path(), hash)?;
        }
    } else if path.is_file() {
        let file = File::open(path)?;
        hash.update(file.metadata()?.len().to_le_bytes());
        hash_contents(file, hash)?;
    }
    Ok(())
}

pub(crate) fn hash_contents(mut file: impl Read, hash: &mut Sha256) -> io::Result<()> {
    let mut block = vec![0; 1 << 16];
    while let read @ 1.. = file.read(&mut block)? {
        hash.update(&block[..read]);
    }
    Ok(())
}

fn is_script(path: &Path) -> bool {
    path.extension().is_some_and(|ending| SCRIPT_EXTENSIONS.iter().any(|script| ending == *script))
}

fn not_found(name: &str, is_path: bool, folder: &Path) -> ProgramError {
    let (here, name) = (folder.join(name), name.to_owned());
    if here.is_file() && !is_executable(&here) {
        ProgramError::NotExecutable(name)
    } else if here.is_file() {
        ProgramError::OnlyInFolder(name)
    } else {
        let place = if is_path { format!("in {}", folder.display()) } else { "on PATH".into() };
        ProgramError::NoProgram { name, place }
    }
}

fn search_path() -> Vec<PathBuf> {
    env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect()
}

/// The files that the system would try for `path`: on Windows, with each executable extension.
fn with_extensions(path: PathBuf) -> Vec<PathBuf> {
    let endings: &[&str] = if cfg!(windows) { &[".exe", ".cmd", ".bat", ""] } else { &[""] };
    let with_ending = |ending: &&str| {
        let mut name = path.clone().into_os_string();
        name.push(ending);
        PathBuf::from(name)
    };
    endings.iter().map(with_ending).collect()
}

#[cfg(unix)]
fn is_executable(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    path.metadata().is_ok_and(|about| about.is_file() && about.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
fn is_executable(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    path.is_file() && ["exe", "com", "cmd", "bat"].iter().any(|e| ending.eq_ignore_ascii_case(e))
}
