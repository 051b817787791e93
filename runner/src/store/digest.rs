//! The content hash by which stored things are recognised.

use std::io::{self, BufWriter, Write};

use sha2::{Digest, Sha256};

/// SHA-256 truncated to 64 bits, which is plenty against accidental collisions.
pub(crate) fn digest(bytes: impl AsRef<[u8]>) -> String {
    truncated_hex(Sha256::new_with_prefix(bytes))
}

/// Passes on what `fill` writes, and returns its [`digest`].
pub(super) fn digest_while_writing(
    to: impl Write,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<String> {
    let mut hashing = BufWriter::new(HashingWriter { to, hash: Sha256::new() });
    fill(&mut hashing)?;
    Ok(truncated_hex(hashing.into_inner().map_err(io::Error::from)?.hash))
}

fn truncated_hex(hash: Sha256) -> String {
    hash.finalize().iter().take(8).map(|byte| format!("{byte:02x}")).collect()
}

struct HashingWriter<W> {
    to: W,
    hash: Sha256,
}

impl<W: Write> Write for HashingWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.to.write(bytes).inspect(|&count| self.hash.update(&bytes[..count]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.to.flush()
    }
}
