//! Atomic, durable writes, also on network file systems, which lack some of the calls that a local
//! disk has.

use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::Path;
use std::thread;
use std::time::Duration;

use crate::error::{Error, Result};

/// Replaces a file atomically: writes a temporary file, syncs it, and renames it.
pub(crate) fn write_atomically(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    let folder = path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let hidden = format!(".{}", path.file_name().unwrap_or_default().to_string_lossy());
    let write = || {
        // The name is fixed, so that the next write replaces what a killed process left behind.
        let mut name = tempfile::Builder::new();
        let name = name.prefix(&hidden).suffix(".unfinished").rand_bytes(0);
        let (file, unfinished) = name.make_in(folder, |path| File::create(path))?.into_parts();
        let mut file = BufWriter::new(file);
        fill(&mut file)?;
        sync(&file.into_inner()?)?;
        rename(&unfinished, path)?;
        // The rename is durable only once the folder is synced too. Not every system can do this.
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
        io::Result::Ok(())
    };
    write().map_err(|cause| Error::unwritable(path, cause))
}

/// Syncs a file (`fsync`), if its file system supports that.
pub(super) fn sync(file: &File) -> io::Result<()> {
    file.sync_all().or_else(|cause| if is_unsupported(&cause) { Ok(()) } else { Err(cause) })
}

/// Whether an error says that the file system lacks a call, and not that the call went wrong.
pub(super) fn is_unsupported(error: &io::Error) -> bool {
    #[cfg(unix)]
    let codes = [libc::ENOLCK, libc::ENOTSUP, libc::EOPNOTSUPP];
    // ERROR_INVALID_FUNCTION and ERROR_NOT_SUPPORTED.
    #[cfg(not(unix))]
    let codes = [1, 50];
    matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
        || error.raw_os_error().is_some_and(|code| codes.contains(&code))
}

/// Renames a file. A virus scanner or an indexer may hold a new file for a moment, so a failure is
/// retried with backoff for about two seconds.
pub(crate) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    with_retries(|| std::fs::rename(from, to))
}

fn with_retries(mut attempt: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    for millis in [10, 30, 100, 300, 600, 1000] {
        match attempt() {
            Err(cause)
                if !matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::IsADirectory) =>
            {
                thread::sleep(Duration::from_millis(millis));
            }
            result => return result,
        }
    }
    attempt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rename_that_is_refused_twice_succeeds_and_a_hopeless_one_fails_at_once() {
        let mut answers =
            vec![Ok(()), Err(ErrorKind::ResourceBusy), Err(ErrorKind::PermissionDenied)];
        assert!(with_retries(|| Ok(answers.pop().unwrap()?)).is_ok() && answers.is_empty());
        let mut answers = vec![Ok(()), Err(ErrorKind::NotFound)];
        assert!(with_retries(|| Ok(answers.pop().unwrap()?)).is_err());
    }

    #[test]
    #[cfg(unix)]
    fn a_missing_call_is_told_from_a_failed_one() {
        let lacks = |code| is_unsupported(&io::Error::from_raw_os_error(code));
        assert!([libc::ENOLCK, libc::EINVAL, libc::ENOTSUP, libc::ENOSYS].into_iter().all(lacks));
        assert!(![libc::EIO, libc::ENOSPC, libc::EDQUOT].into_iter().any(lacks));
    }

    /// A pipe answers a sync with EINVAL, as some network file systems do.
    #[test]
    #[cfg(target_os = "linux")]
    fn a_file_that_cannot_be_synced_is_no_failure() {
        let file = File::from(std::os::fd::OwnedFd::from(io::pipe().unwrap().1));
        assert!(file.sync_all().is_err() && sync(&file).is_ok());
    }
}
