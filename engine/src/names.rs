//! Reading names and numbers as people type them.

pub(crate) mod number;

use std::fmt::Display;

pub use number::count;

/// Text with plain line ends and spaces, and without the invisible characters of pasted text.
pub fn normalised(text: &str) -> String {
    let text = text.replace(['\0', '\x1a', '\u{feff}', '\u{200b}'], "");
    text.replace("\r\n", "\n").replace('\r', "\n").replace(['\u{a0}', '\u{202f}'], " ")
}

/// A value as it would be typed after a flag.
pub fn text_of(value: &serde_json::Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// A name that is none of the known ones. The message suggests what was probably meant.
///
/// ```
/// use capone_engine::Member;
///
/// let error = "lawer".parse::<Member>().unwrap_err();
/// assert_eq!(error.to_string(), "unknown member `lawer`; did you mean `lawyer`?");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct UnknownName(String);

impl UnknownName {
    #[doc(hidden)]
    pub fn new(what: &str, typed: &str, known: impl IntoIterator<Item = impl Display>) -> Self {
        const WORTH_LISTING: usize = 12;
        let known: Vec<String> = known.into_iter().map(|name| name.to_string()).collect();
        let typed = &excerpt(typed);
        let advice = match nearest(&fold(typed), &known) {
            Some(name) => format!("; did you mean `{name}`?"),
            None if (1..=WORTH_LISTING).contains(&known.len()) => {
                format!("; use one of: {}", known.join(", "))
            }
            None => String::new(),
        };
        Self(format!("unknown {what} `{typed}`{advice}"))
    }
}

/// What the user typed, cut short if it would swamp a message.
pub fn excerpt(typed: impl Display) -> String {
    const LONGEST: usize = 120;
    let typed = typed.to_string();
    match typed.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}…", &typed[..end]),
        None => typed,
    }
}

/// A name in its one spelling: lower case, with `_` for `-`.
pub fn fold(typed: &str) -> String {
    typed.trim().to_lowercase().replace('-', "_")
}

/// The most characters in the name of a card, house rule or family.
pub(crate) const LONGEST_NAME: usize = 40;

/// Whether a designer may give this name to a card, house rule or family.
pub(crate) fn is_designers_name(name: &str) -> bool {
    let allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_';
    (1..=LONGEST_NAME).contains(&name.len()) && name.chars().all(allowed)
}

/// The one of `known` that `typed` names, in any letter case and with `-` for `_`.
pub fn find<T: Display>(
    what: &str,
    typed: &str,
    known: impl IntoIterator<Item = T> + Clone,
) -> Result<T, UnknownName> {
    let folded = fold(typed);
    let found = known.clone().into_iter().find(|item| fold(&item.to_string()) == folded);
    found.ok_or_else(|| UnknownName::new(what, typed, known))
}

/// The one of `known` that `typed` may be a misspelling of.
pub fn similar<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    nearest(typed, &Vec::from_iter(known.into_iter().map(str::to_owned))).cloned()
}

fn nearest<'a>(typed: &str, known: &'a [String]) -> Option<&'a String> {
    let last = |name: &str| name.rsplit('.').next().unwrap_or_default().to_owned();
    let likeness = |name: &String| {
        let name = fold(name);
        let whole = strsim::normalized_damerau_levenshtein(typed, &name);
        // A dotted key is often typed without its section, or under the wrong one.
        let tail = strsim::normalized_damerau_levenshtein(&last(typed), &last(&name));
        let begun = if typed.len() >= 3 && name.starts_with(typed) { 0.7 } else { 0.0 };
        whole.max(tail * 0.9 + whole * 0.1).max(begun)
    };
    let scored = known.iter().rev().map(|name| (likeness(name), name));
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|best| best.0 >= 0.6).map(|best| best.1)
}

/// A type whose values are parsed from their names.
pub(crate) trait Named: std::str::FromStr<Err = UnknownName> {}

/// Gives a type with `Display` and `ALL` its parsing, its `Debug` and its form in records.
macro_rules! named {
    ($type:ident, $what:literal) => {
        impl std::str::FromStr for $type {
            type Err = crate::UnknownName;
            fn from_str(typed: &str) -> Result<Self, Self::Err> {
                crate::names::find($what, typed, Self::ALL)
            }
        }

        impl crate::names::Named for $type {}

        impl std::fmt::Debug for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(self, f)
            }
        }

        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                to.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                String::deserialize(from)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use named;

/// Declares an enum whose variants have names, with `ALL`, `index` and `name`.
macro_rules! named_enum {
    ($(#[$doc:meta])* $type:ident, $what:literal, $count:literal:
     $($variant:ident = $name:literal),+ $(,)?) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $type {
            $(#[doc = concat!("`", $name, "`")] $variant),+
        }

        impl $type {
            /// All of them, in order.
            pub const ALL: [Self; $count] = [$(Self::$variant),+];

            #[doc(hidden)]
            pub const NAMES: &[&str] = &[$($name),+];

            /// Its place in [`Self::ALL`].
            #[inline]
            pub const fn index(self) -> usize {
                self as usize
            }

            /// The one in this place of [`Self::ALL`]. Unlike a look into that, it compiles to nothing.
            #[doc(hidden)]
            #[inline(always)]
            pub const fn from_index(index: usize) -> Option<Self> {
                match index {
                    $(_ if index == Self::$variant as usize => Some(Self::$variant),)+
                    _ => None,
                }
            }

            /// Its name in files and on the command line.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name),+
                }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        crate::names::named!($type, $what);
    };
}
pub(crate) use named_enum;
