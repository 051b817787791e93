//! The parts of `choose` that a program has said it does not read.

use capone_engine::names;
use serde_json::Value as Json;

use crate::answer::AnswerError;

/// The names of the parts that can be left out. Together they are nearly all of a message.
const PARTS: [&str; 6] = ["legal", "unseen", "families", "sites", "moves", "harm"];

/// Some of the [`PARTS`].
#[derive(Clone, Debug, Default)]
pub(crate) struct Omitted(Vec<&'static str>);

impl Omitted {
    /// Reads the `omit` of an answer to `hello`.
    pub(crate) fn read(omit: &Json) -> Result<Self, AnswerError> {
        let part = |name: &Json| {
            names::find("part of a message", &names::text_of(name), PARTS)
                .map_err(AnswerError::UnknownPart)
        };
        match omit {
            Json::Null => Ok(Self::default()),
            Json::Array(names) => names.iter().map(part).collect::<Result<_, _>>().map(Self),
            _ => Err(AnswerError::OmitIsNoList),
        }
    }

    /// The part with this name, unless it is left out.
    pub(crate) fn unless<T>(&self, name: &str, part: impl FnOnce() -> T) -> Option<T> {
        debug_assert!(PARTS.contains(&name));
        (!self.0.contains(&name)).then(part)
    }
}
