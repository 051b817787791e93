//! Building the `capone` binary.

use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value as Json;

/// Builds this checkout as a user would.
pub fn build() -> Result<PathBuf, Box<dyn std::error::Error + Send + Sync>> {
    let built = Command::new(env!("CARGO"))
        .args(["build", "--release", "--package", "capone", "--message-format", "json"])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .env_remove("CARGO_TARGET_DIR")
        .stderr(Stdio::inherit())
        .output()?;
    let messages = serde_json::Deserializer::from_slice(&built.stdout).into_iter::<Json>();
    let binary = messages.flatten().find_map(|line| line["executable"].as_str().map(Into::into));
    Ok(binary.ok_or("cargo built no capone binary")?)
}
