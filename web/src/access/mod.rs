//! Who gets in: the addresses that the server answers to, and the keys in its links.

pub(crate) mod address;
pub(crate) mod keys;
