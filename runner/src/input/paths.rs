//! Paths as people write them: `~` for the home folder, and `{date}` in the name of an output.

use std::env;
use std::path::{Path, PathBuf};

use jiff::civil::Date;

/// Tilde expansion. No shell does it in a file, after `--out=`, or on Windows.
pub(crate) fn expand_home(path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}

/// Where a path that a user gave leads, if relative paths start from `base`.
pub(crate) fn resolve(base: &Path, given: impl AsRef<Path>) -> PathBuf {
    base.join(expand_home(given.as_ref()))
}

/// The name of an output folder, which may hold `{date}` in any letter case.
pub(crate) struct OutPattern<'a>(pub(crate) &'a Path);

impl OutPattern<'_> {
    /// The folder for one day.
    pub(crate) fn on(&self, date: Date) -> PathBuf {
        let Some(text) = self.0.to_str() else { return self.0.to_owned() };
        let dates = braces(text).filter(|braced| is_date(braced));
        dates.fold(text.to_owned(), |path, braced| path.replace(braced, &date.to_string())).into()
    }

    /// Warns of braces that do not hold `date`. A nightly run would then have one folder for all
    /// nights, and play only in the first.
    pub(crate) fn warning(&self) -> Option<String> {
        let text = self.0.to_string_lossy();
        let unknown = braces(&text).find(|braced| !is_date(braced))?;
        Some(format!(
            "`{unknown}` stays as it is in the folder's name `{text}`, so every day has the same \
             folder; only `{{date}}` is replaced"
        ))
    }
}

pub(crate) fn today() -> Date {
    jiff::ZonedDateTime::now().date()
}

/// Each `{…}` of a text, with its braces.
fn braces(text: &str) -> impl Iterator<Item = &str> {
    let closed = text.split_inclusive('}').filter(|piece| piece.ends_with('}'));
    closed.filter_map(|piece| Some(&piece[piece.rfind('{')?..]))
}

fn is_date(braced: &str) -> bool {
    braced.trim_matches(['{', '}', ' ']).eq_ignore_ascii_case("date")
}
