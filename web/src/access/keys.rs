//! The folder's secret, and the keys that links carry.
//!
//! A key is a MAC of what it opens, so no key is stored, and none tells anything about another.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::Path;

use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

use crate::refusal::{Refusal, Result};

const KEY_BYTES: usize = 16;

/// What the host's key opens.
pub(crate) const HOST: &str = "host";

/// The secret from which all of a folder's keys follow.
pub(crate) struct Secret([u8; 32]);

impl Secret {
    /// Reads the secret's file, or makes one that only its owner can read.
    pub(crate) fn open(file: &Path) -> Result<Self> {
        let unusable = |why: &dyn std::fmt::Display| {
            Refusal::BadInput(format!(
                "cannot use {}: {why}. Without that file a new secret is made, and earlier links stop working",
                file.display()
            ))
        };
        let mut secret = [0; 32];
        match fs::read_to_string(file) {
            Ok(text) => hex::decode_to_slice(text.trim(), &mut secret)
                .map_err(|_| unusable(&"it is damaged"))?,
            Err(cause) if cause.kind() == ErrorKind::NotFound => {
                secret = random();
                let write = || {
                    let mut new = tempfile::NamedTempFile::new_in(file.parent().unwrap_or(file))?;
                    new.write_all(hex::encode(secret).as_bytes())?;
                    new.as_file().sync_all()?;
                    new.persist(file).map_err(|failure| failure.error)
                };
                write().map_err(|cause| unusable(&cause))?;
            }
            Err(cause) => return Err(unusable(&cause)),
        }
        Ok(Self(secret))
    }

    fn mac(&self, door: &str) -> Hmac<Sha256> {
        Hmac::<Sha256>::new_from_slice(&self.0).expect("any length will do").chain_update(door)
    }

    /// The key that opens `door`.
    pub(crate) fn key(&self, door: &str) -> String {
        hex::encode(&self.mac(door).finalize().into_bytes()[..KEY_BYTES])
    }

    /// Refuses any other key, in a time that does not show how nearly it fitted.
    pub(crate) fn check(&self, door: &str, key: &str) -> Result<()> {
        let mut given = [0; KEY_BYTES];
        let fits = hex::decode_to_slice(key, &mut given).is_ok()
            && self.mac(door).verify_truncated_left(&given).is_ok();
        fits.then_some(()).ok_or(WRONG_LINK)
    }
}

/// The answer to a link that opens nothing.
pub(crate) const WRONG_LINK: Refusal = Refusal::Forbidden(
    "This link opens nothing. Check that you have all of it. The host's own link is the first line that \
     `capone web` printed.",
);

/// Bytes from the system's secure source.
pub(crate) fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the system has a source of randomness");
    bytes
}

/// A word that nobody can guess.
pub(crate) fn nonce() -> String {
    hex::encode(random::<KEY_BYTES>())
}
