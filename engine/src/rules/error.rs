//! Why some rules cannot be used.

use super::Key;

/// A rule key or value that cannot be used. The message says what would be right.
///
/// ```
/// use capone_engine::{PlayerCount, Rules};
///
/// let error = Rules::with(PlayerCount::FOUR, &[("invest.gaol", "8")]).unwrap_err();
/// assert!(error.to_string().contains("did you mean `invest.goal`?"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct RulesError {
    message: String,
    keys: Vec<&'static Key>,
}

impl RulesError {
    pub(super) fn about(keys: impl IntoIterator<Item = &'static Key>, message: String) -> Self {
        Self { message, keys: keys.into_iter().collect() }
    }

    /// The keys that do not go together, so that a caller can say where they were set.
    #[doc(hidden)]
    pub fn keys(&self) -> &[&'static Key] {
        &self.keys
    }
}
