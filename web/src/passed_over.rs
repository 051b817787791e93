//! What a search of the served folder leaves out.

use std::ffi::OsStr;

use crate::room::GAMES;

/// Whether a file or folder of this name is hidden, holds the table's games, or is a build's.
pub fn is_passed_over(name: &OsStr) -> bool {
    let name = name.to_string_lossy();
    name.starts_with('.') || [GAMES, "target", "node_modules"].contains(&&*name)
}
