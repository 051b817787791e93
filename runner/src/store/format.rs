//! Reading the JSON files in which runs and batches describe themselves.

use std::path::Path;

use serde::de::DeserializeOwned;

use crate::error::{Error, Result};

/// The version of those files' format.
pub(crate) const FORMAT: u64 = 1;

pub(crate) fn damaged(path: &Path, how: impl std::fmt::Display) -> Error {
    Error::BadInput(format!(
        "{} is damaged: {how}. Nothing was changed; restore it from a copy, or start the run again \
         in another folder",
        path.display()
    ))
}

/// Reads a stored file, unless a newer release wrote it.
pub(crate) fn read_versioned<T: DeserializeOwned>(path: &Path) -> Result<T> {
    #[derive(serde::Deserialize)]
    struct Versioned {
        format: u64,
    }
    let bytes = std::fs::read(path).map_err(|cause| Error::unreadable(path, cause))?;
    // An editor that only looked at the file may have put a byte-order mark in front.
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    let Versioned { format } = serde_json::from_slice(bytes).map_err(|how| damaged(path, how))?;
    if format > FORMAT {
        return Err(Error::BadInput(format!(
            "{} has format {format}, which is newer than this capone's {FORMAT}; upgrade capone",
            path.display()
        )));
    }
    serde_json::from_slice(bytes).map_err(|how| damaged(path, how))
}
