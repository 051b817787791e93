//! The macros by which [`super::keys`] declares each rule key once.
//!
//! ```text
//! /// What the bank pays each of the poorest families.
//! "catch_up.grant": Key::lever(FROM_ZERO, "0").probed_at(&["30k"]) => grant: Money;
//! ```
//!
//! The comment is the key's help for users. After the name comes the rest of its [`Key`](super::Key),
//! and after `=>` its reader: here `Rules::grant`, which is a plain load of a field. A key that only
//! goes into the tables of `compile.rs` needs no reader. A reader's type is one of these:
//!
//! | type | gives |
//! | --- | --- |
//! | `u8`, `bool`, `Money`, `Members`, or an exported enum of `named_enum!` | the value |
//! | `[Money]`, and the like | the list, as a slice |
//! | `Option<u8>` | the count, unless it is 0 |
//! | `bool = "word"` | whether the value is that word |

/// A slice of keys, each with its name and its help.
macro_rules! key_list {
    ($($(#[doc = $help:literal])* $name:literal: $key:expr;)+) => {
        &[$($key.named($name, concat!($($help),*))),+]
    };
}

/// Declares `KEYS`, the struct `KeyFields` with a field for each reader, and the macro `key_readers`,
/// which gives `Rules` those readers.
macro_rules! rule_keys {
    ($(
        $(#[doc = $help:literal])*
        $name:literal: $key:expr
        $(=> $field:ident: $type:tt $(<$item:ty>)? $(= $word:literal)?)?;
    )+) => {
        /// All rule keys, in the order in which users see them.
        pub static KEYS: &[Key] = key_list! { $($(#[doc = $help])* $name: $key;)+ };

        /// The values of the keys that have a reader, in the types that play uses.
        #[derive(Clone)]
        pub(super) struct KeyFields {
            $($(pub(super) $field: field!(type $type $(<$item>)?),)?)+
        }

        impl KeyFields {
            /// `value_of` gives the value of the key with a name.
            pub(super) fn new<'a>(value_of: impl Fn(&str) -> &'a Value) -> Self {
                Self { $($($field: field!(value value_of($name) $(, $word)?),)?)+ }
            }
        }

        macro_rules! key_readers {
            () => {
                mod readers {
                    use crate::*;

                    impl Rules {
                        $(crate::rules::declare::reader! {
                            concat!("`", $name, "`:", $($help),*)
                            $(=> $field: $type $(<$item>)? $(= $word)?)?
                        })+
                    }
                }
            };
        }
        pub(super) use key_readers;
    };
}

/// The type and the value of a field of `KeyFields`.
macro_rules! field {
    (type [$item:ty]) => { Vec<$item> };
    (type $type:ty) => { $type };
    (value $value:expr) => { $value.get() };
    (value $value:expr, $word:literal) => { *$value == Value::Word($word) };
}

/// The method of `Rules` that reads one field of `KeyFields`, if the key has one.
macro_rules! reader {
    ($doc:expr) => {};
    ($doc:expr => $field:ident: [$item:ty]) => {
        #[doc = $doc]
        #[inline]
        pub fn $field(&self) -> &[$item] {
            &self.keys.$field
        }
    };
    ($doc:expr => $field:ident: $type:ty $(= $word:literal)?) => {
        #[doc = $doc]
        $(#[doc = concat!("\nThis is whether it is `", $word, "`.")])?
        #[inline]
        pub fn $field(&self) -> $type {
            self.keys.$field
        }
    };
}

pub(super) use {field, key_list, reader, rule_keys};
