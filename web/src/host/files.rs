//! The pages of the results.
//!
//! They have a key of their own. A page can read its own address, and so an edited one must not find the
//! host's key there.

use std::path::{Component, Path as FilePath, PathBuf};
use std::sync::Arc;

use axum::extract::{Path, State};
use axum::response::Response;
use capone_reports::markup::link_to;

use crate::app::{App, blocking};
use crate::library::{self, Stored};
use crate::page;
use crate::refusal::{Refusal, Result};

const DOOR: &str = "files";

pub(super) const REPORT: &str = "report.html";
pub(super) const BRIEF: &str = "brief.html";

/// The address of one of a result's pages, from one of the host's.
pub(super) fn link(app: &App, stored: &Stored, page: &str) -> String {
    format!("../../files/{}/{}", app.secret.key(DOOR), link_to(&stored.folder.join(page)))
}

/// The address of its main page.
pub(super) fn report_link(app: &App, stored: &Stored) -> String {
    link(app, stored, if stored.kind == "batch" { "index.html" } else { REPORT })
}

/// The results in the folder that a request names, if that lies in the served one and is not hidden.
pub(super) fn find(app: &App, folder: &FilePath) -> Result<Stored> {
    let is_plain =
        |part| matches!(part, Component::Normal(name) if !name.to_string_lossy().starts_with('.'));
    let is_allowed = folder.components().all(is_plain) && app.inside(folder).is_some();
    is_allowed.then(|| app.library.result(folder)).flatten().ok_or(Refusal::NotFound)
}

pub(super) async fn serve(
    State(app): State<Arc<App>>,
    Path((key, file)): Path<(String, PathBuf)>,
) -> Result<Response> {
    app.secret.check(DOOR, &key)?;
    blocking(move || {
        let folder = file.parent().filter(|_| file.extension().is_some_and(|it| it == "html"));
        let stored = find(&app, folder.ok_or(Refusal::NotFound)?)?;
        // An unfinished run has no page yet, or one that its later games have outdated.
        let is_unfinished =
            matches!(stored.state, library::State::Running | library::State::Stopped);
        match file.ends_with(REPORT) && (is_unfinished || !app.folder.join(&file).exists()) {
            true => app.library.page(&stored.folder).map(page::sandboxed),
            false => app.read_file(&file).map(page::sandboxed),
        }
    })
    .await
}
