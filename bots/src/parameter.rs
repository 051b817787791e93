//! A bot's parameters: how they are declared, and their values.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;

use capone_engine::{UnknownName, names};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

/// One parameter of a kind of bot.
#[derive(Clone, Debug)]
pub struct Parameter {
    name: &'static str,
    help: &'static str,
    kind: Domain,
    default: Option<Json>,
}

#[derive(Clone, Debug)]
enum Domain {
    Whole(RangeInclusive<u64>),
    Number(RangeInclusive<f64>),
    Flag,
    Word(&'static [&'static str]),
    Text,
    /// Text that names a network: a model file, or the name of one that is loaded.
    Model,
    /// The one revision of a bot that this build plays, and a release that plays the earlier ones.
    Revision {
        current: u64,
        earlier_in: &'static str,
    },
}

/// A value that does not fit its parameter.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ParameterError {
    #[error("`{name}` takes {values}, not `{given}`")]
    Unfit { name: &'static str, values: String, given: String },
    #[error(transparent)]
    UnknownWord(#[from] UnknownName),
    #[error(
        "revision {revision} is no longer built in; leave out `revision` to play with revision \
         {current}, or use capone {release}, which has both"
    )]
    Retired { revision: u64, current: u64, release: &'static str },
}

impl Parameter {
    /// A whole number.
    pub fn whole(
        name: &'static str,
        default: u64,
        range: RangeInclusive<u64>,
        help: &'static str,
    ) -> Self {
        Self { name, help, kind: Domain::Whole(range), default: Some(default.into()) }
    }

    /// Any number in a range. `capone tune` searches over parameters of this kind.
    pub fn number(
        name: &'static str,
        default: f64,
        range: RangeInclusive<f64>,
        help: &'static str,
    ) -> Self {
        Self { name, help, kind: Domain::Number(range), default: Some(default.into()) }
    }

    /// True or false.
    pub fn flag(name: &'static str, default: bool, help: &'static str) -> Self {
        Self { name, help, kind: Domain::Flag, default: Some(default.into()) }
    }

    /// One of some words, the first by default.
    pub fn word(name: &'static str, words: &'static [&'static str], help: &'static str) -> Self {
        Self {
            name,
            help,
            kind: Domain::Word(words),
            default: words.first().map(|&word| word.into()),
        }
    }

    /// Any text.
    pub fn text(name: &'static str, default: &str, help: &'static str) -> Self {
        Self { name, help, kind: Domain::Text, default: Some(default.into()) }
    }

    /// The parameter `model`, whose default its factory fills in.
    pub(crate) fn model(help: &'static str) -> Self {
        Self { name: "model", help, kind: Domain::Model, default: None }
    }

    /// The parameter `revision` of a bot whose earlier revisions only the release `earlier_in` plays.
    pub(crate) fn revision(current: u64, earlier_in: &'static str) -> Self {
        Self {
            name: "revision",
            help: "Its way of playing, as stored runs and bot files name it.",
            kind: Domain::Revision { current, earlier_in },
            default: Some(current.into()),
        }
    }

    pub(crate) fn is_model(&self) -> bool {
        matches!(self.kind, Domain::Model)
    }

    /// Leaves the default to [`Factory::complete`](crate::Factory::complete).
    #[must_use]
    pub fn without_default(self) -> Self {
        Self { default: None, ..self }
    }

    #[doc(hidden)]
    pub fn name(&self) -> &'static str {
        self.name
    }

    #[doc(hidden)]
    pub fn help(&self) -> &'static str {
        self.help
    }

    #[doc(hidden)]
    pub fn default_value(&self) -> Option<&Json> {
        self.default.as_ref()
    }

    /// The range of a [`Self::number`].
    #[doc(hidden)]
    pub fn number_range(&self) -> Option<RangeInclusive<f64>> {
        if let Domain::Number(range) = &self.kind { Some(range.clone()) } else { None }
    }

    /// The values that it takes, in words.
    #[doc(hidden)]
    pub fn values(&self) -> String {
        match &self.kind {
            Domain::Whole(range) => {
                format!("a whole number from {} to {}", range.start(), range.end())
            }
            Domain::Number(range) => format!("a number from {} to {}", range.start(), range.end()),
            Domain::Flag => "true or false".into(),
            Domain::Word(words) => format!("one of {}", words.join(", ")),
            Domain::Text => "text".into(),
            Domain::Model => "a model file".into(),
            Domain::Revision { current, .. } => format!("only {current}"),
        }
    }

    pub(crate) fn read(&self, given: &Json) -> Result<Json, ParameterError> {
        let text = names::text_of(given);
        let value = match &self.kind {
            Domain::Whole(range) => {
                names::count(&text).filter(|n| range.contains(n)).map(Json::from)
            }
            Domain::Number(range) => {
                let number = text.trim().replace('_', "").parse().ok();
                number.filter(|n| range.contains(n)).map(Json::from)
            }
            Domain::Flag => names::fold(&text).parse::<bool>().ok().map(Json::from),
            Domain::Word(words) => Some(Json::from(*names::find(self.name, &text, *words)?)),
            Domain::Text | Domain::Model => {
                (!given.is_array() && !given.is_object()).then(|| text.as_str().into())
            }
            &Domain::Revision { current, earlier_in: release } => match names::count(&text) {
                Some(revision) if (1..current).contains(&revision) => {
                    return Err(ParameterError::Retired { revision, current, release });
                }
                revision => revision.filter(|&it| it == current).map(Json::from),
            },
        };
        value.ok_or_else(|| ParameterError::Unfit {
            name: self.name,
            values: self.values(),
            given: names::excerpt(text),
        })
    }
}

impl fmt::Display for Parameter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// The checked values of a bot's parameters.
///
/// Each getter panics unless the factory declared a parameter of that name and kind, and it has a
/// value.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Params(pub(crate) BTreeMap<String, Json>);

impl Params {
    fn get<'a, T>(&'a self, name: &str, read: impl Fn(&'a Json) -> Option<T>) -> T {
        let value = self.0.get(name).and_then(read);
        value.unwrap_or_else(|| panic!("the bot has no parameter `{name}` of that kind"))
    }

    /// The value of a [`Parameter::whole`].
    pub fn whole(&self, name: &str) -> u64 {
        self.get(name, Json::as_u64)
    }

    /// The value of a [`Parameter::number`].
    pub fn number(&self, name: &str) -> f64 {
        self.get(name, Json::as_f64)
    }

    /// The value of a [`Parameter::flag`].
    pub fn flag(&self, name: &str) -> bool {
        self.get(name, Json::as_bool)
    }

    /// The value of a [`Parameter::word`] or a [`Parameter::text`].
    pub fn text(&self, name: &str) -> &str {
        self.get(name, Json::as_str)
    }

    /// Whether a parameter has a value yet.
    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// Gives a [`Parameter::number`] a value.
    pub fn set_number(&mut self, name: &str, value: f64) {
        self.0.insert(name.to_owned(), value.into());
    }

    /// Gives a [`Parameter::word`] or a [`Parameter::text`] a value.
    pub fn set_text(&mut self, name: &str, value: &str) {
        self.0.insert(name.to_owned(), value.into());
    }

    #[doc(hidden)]
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Json)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }
}
