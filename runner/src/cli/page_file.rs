//! A page that a command writes by itself, outside any run.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::console;
use crate::error::{Error, Result};
use crate::shell::quoted;
use crate::store::{digest, write_atomically};

/// Writes a page whose path has passed [`check`], and says so.
pub(super) fn write(path: &Path, page: &str) -> Result<()> {
    write_atomically(path, |file| write!(file, "{page}{}", seal(page.as_bytes())))?;
    console::print(format_args!("Wrote {}\n", quoted(path.display())))
}

/// The end of a page, by which a later command can tell that nobody has edited it.
fn seal(page: &[u8]) -> String {
    format!("\n<!-- {} -->\n", digest(page))
}

/// Whether a file is a page just as capone wrote it.
fn is_sealed(path: &Path) -> bool {
    /// No game makes a larger page.
    const MOST_BYTES: u64 = 1 << 28;
    let mut bytes = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes));
    let (page, end) = bytes.split_at(bytes.len().saturating_sub(seal(&[]).len()));
    end == seal(page).as_bytes()
}

/// A page may replace an earlier one that has not been edited, and nothing else.
pub(super) fn check(flag: &str, kind: &str, path: &Path) -> Result<()> {
    let refuse =
        |why: &str| Err(Error::BadInput(format!("{flag} {}: {why}", quoted(path.display()))));
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    if path.exists() && !(path.is_file() && is_sealed(path)) {
        refuse(&format!(
            "it exists and is no {kind}, or has been edited, so it is not overwritten; name a new file"
        ))
    } else if folder.is_some_and(|folder| !folder.is_dir()) {
        refuse("its folder does not exist")
    } else {
        Ok(())
    }
}
