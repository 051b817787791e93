//! What every request works with.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use tokio::sync::Mutex;

use crate::access::address::Address;
use crate::access::keys::Secret;
use crate::library::Library;
use crate::refusal::{Refusal, Result};
use crate::room::Room;
use crate::work::line::Line;
use crate::work::look::Looks;

/// The state of the server.
pub(crate) struct App {
    /// The served folder, with no link in its path.
    pub(crate) folder: PathBuf,
    pub(crate) address: Address,
    pub(crate) secret: Secret,
    pub(crate) library: Arc<dyn Library>,
    pub(crate) room: Room,
    pub(crate) line: Line,
    pub(crate) looks: Looks,
    /// Held while a rules file is read, changed and written.
    pub(crate) saving: std::sync::Mutex<()>,
    /// The players, the judge and the size of the latest question, which the next begins with.
    pub(crate) last_asked: std::sync::Mutex<Vec<(String, String)>>,
    /// Held while a replay or a review is made. One at a time leaves the tables a core.
    pub(crate) analysing: Arc<Mutex<()>>,
}

impl App {
    /// Where a path from the served folder leads, unless it is missing or a link leads out of that folder.
    pub(crate) fn inside(&self, path: &Path) -> Option<PathBuf> {
        self.folder.join(path).canonicalize().ok().filter(|it| it.starts_with(&self.folder))
    }

    /// The bytes of a file [inside](Self::inside) the served folder.
    pub(crate) fn read_file(&self, file: &Path) -> Result<Vec<u8>> {
        let path = self.inside(file).filter(|it| it.is_file());
        path.and_then(|path| std::fs::read(path).ok()).ok_or(Refusal::NotFound)
    }
}

/// Does work that computes or touches the disk on a thread of its own, so that no other request waits.
pub(crate) async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    tokio::task::spawn_blocking(work).await.unwrap_or_else(|panic| Err(Refusal::failed(panic)))
}
