//! Running the real binary in a scratch folder, and reading what it wrote.
#![allow(dead_code, reason = "each test binary uses only a part")]

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::{Command, Stdio};

/// A scratch folder, which is the working directory of every command.
pub struct Desk(tempfile::TempDir);

/// How a command ended.
#[derive(Debug)]
pub struct Ended {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// A row of a CSV file, by column.
#[derive(Clone, Debug, PartialEq)]
pub struct Row(pub BTreeMap<String, String>);

impl Row {
    pub fn text(&self, column: &str) -> &str {
        &self.0[column]
    }

    pub fn number(&self, column: &str) -> f64 {
        self.text(column).parse().unwrap_or_else(|_| panic!("no number in {column} of {self:?}"))
    }
}

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn json(&self, name: &str) -> serde_json::Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    pub fn rows(&self, name: &str) -> Vec<Row> {
        let text = self.read(name);
        let rows = csv::Reader::from_reader(text.as_bytes()).into_deserialize();
        rows.map(|row| Row(row.unwrap())).collect()
    }

    /// The names in a folder, sorted.
    pub fn names(&self, dir: &str) -> Vec<String> {
        let entries = std::fs::read_dir(self.path(dir)).unwrap();
        let mut names: Vec<_> =
            entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// The files of a run that must not depend on how it was done, by name.
    pub fn results(&self, dir: &str) -> BTreeMap<String, String> {
        let names =
            self.names(dir).into_iter().filter(|it| it.ends_with(".csv") || it.ends_with(".jsonl"));
        names.map(|name| (name.clone(), self.read(&format!("{dir}/{name}")))).collect()
    }

    /// `capone` with these words, split as a shell would.
    pub fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_capone"));
        command
            .args(shell_words::split(words).unwrap())
            .current_dir(self.0.path())
            .stdin(Stdio::null());
        command
    }

    /// Runs a command, which may fail but not panic.
    pub fn run(&self, words: &str) -> Ended {
        let output = self.command(words).output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let ended = Ended {
            status: output.status.code(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        };
        assert!(!ended.stderr.contains("panicked"), "capone {words}: {}", ended.stderr);
        ended
    }

    /// Runs a command that must end with this status.
    pub fn exits(&self, status: i32, words: &str) -> Ended {
        let ended = self.run(words);
        assert_eq!(ended.status, Some(status), "capone {words}\n{}{}", ended.stdout, ended.stderr);
        ended
    }

    /// Runs a command that must succeed, and returns its output with all white space as single spaces.
    pub fn ok(&self, words: &str) -> String {
        self.exits(0, words).stdout.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// Runs a command that must be refused as bad input, with these words in its message.
    pub fn refuses(&self, words: &str, expected: &[&str]) {
        let before = self.names("");
        let ended = self.exits(2, words);
        for part in expected {
            assert!(
                ended.stderr.contains(part),
                "capone {words}: no `{part}` in: {}",
                ended.stderr
            );
        }
        assert_eq!(self.names(""), before, "capone {words} wrote something");
    }
}
