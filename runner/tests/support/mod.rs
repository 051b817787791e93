//! The test harness: running the real binary in a scratch folder, and reading what it wrote.
#![allow(dead_code, reason = "each test program uses a part")]

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use sha2::{Digest, Sha256};

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(600);

/// A scratch folder, which is the working directory of every command.
pub struct Scratch(tempfile::TempDir);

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

impl Scratch {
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

    pub fn has(&self, name: &str) -> bool {
        self.path(name).exists()
    }

    /// Copies a folder from anywhere to `name`.
    pub fn copy(&self, from: &Path, name: &str) {
        for (file, bytes) in files_under(from) {
            self.write(&format!("{name}/{file}"), bytes);
        }
    }

    /// Changes the body of a run's checkpoint, and gives it the right checksum.
    pub fn edit_checkpoint(&self, dir: &str, edit: impl FnOnce(&mut serde_json::Value)) {
        let file = format!("{dir}/checkpoint.json");
        let mut sealed = self.json(&file);
        edit(&mut sealed["body"]);
        sealed["checksum"] = digest(sealed["body"].to_string()).into();
        self.write(&file, sealed.to_string());
    }

    /// Makes a stored run one that was begun without `--per-game` and `--records`.
    pub fn drop_streamed_files(&self, dir: &str) {
        let mut run = self.json(&format!("{dir}/run.json"));
        for (key, file) in [("per_game", "games.csv"), ("records", "records.jsonl")] {
            if run[key] == true {
                run[key] = false.into();
                fs::remove_file(self.path(dir).join(file)).unwrap();
            }
        }
        self.write(&format!("{dir}/run.json"), run.to_string());
    }

    pub fn start(&self, arguments: &str) -> Running {
        Running::start(&mut self.command(arguments))
    }

    #[track_caller]
    pub fn run(&self, arguments: &str) -> Ended {
        self.start(arguments).wait()
    }

    #[track_caller]
    pub fn ok(&self, arguments: &str) -> Ended {
        self.run(arguments).exits(0)
    }

    /// Runs a command that must end with this status.
    #[track_caller]
    pub fn exits(&self, status: i32, words: &str) -> Ended {
        let ended = self.run(words);
        assert_eq!(ended.status, Some(status), "capone {words}\n{}{}", ended.stdout, ended.stderr);
        ended
    }

    /// Runs a command that must succeed, and returns its output with all white space as single spaces.
    #[track_caller]
    pub fn output(&self, words: &str) -> String {
        one_line(&self.exits(0, words).stdout)
    }

    /// As [`Self::output`], with `--verbose`.
    #[track_caller]
    pub fn verbose(&self, words: &str) -> String {
        self.output(&format!("{words} --verbose"))
    }

    /// Runs a command that must succeed, and returns what it prints with `--json`.
    #[track_caller]
    pub fn report(&self, words: &str) -> serde_json::Value {
        serde_json::from_str(&self.ok(&format!("{words} --json")).stdout).unwrap()
    }

    /// The verdict, as data, of the run in a folder.
    #[track_caller]
    pub fn verdict(&self, dir: &str) -> serde_json::Value {
        self.report(&format!("report {dir}"))["verdict"].take()
    }

    /// Runs a command that must be refused as bad input, with these words in its message.
    #[track_caller]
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

    /// Every file under a folder.
    pub fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        files_under(&self.path(folder))
    }

    /// The whole numbers in one column of a CSV file.
    pub fn counts(&self, file: &str, column: &str) -> Vec<u64> {
        self.rows(file).iter().map(|row| row.number(column) as u64).collect()
    }

    /// Asserts that two runs have the same CSV files and records, byte for byte.
    #[track_caller]
    pub fn assert_same_results(&self, one: &str, other: &str) {
        let (ours, theirs) = (self.results(one), self.results(other));
        assert!(!ours.is_empty(), "{one} has no results");
        assert_eq!(Vec::from_iter(ours.keys()), Vec::from_iter(theirs.keys()));
        for (name, bytes) in &ours {
            assert!(*bytes == theirs[name], "{name} differs between {one} and {other}");
        }
    }
}

/// A text with all its white space as single spaces.
pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The short hash that stored runs use.
pub fn digest(text: String) -> String {
    Sha256::digest(text).iter().take(8).map(|byte| format!("{byte:02x}")).collect()
}

fn files_under(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let (name, path) = (entry.file_name().into_string().unwrap(), entry.path());
        if path.is_dir() {
            let inner = files_under(&path).into_iter();
            files.extend(inner.map(|(file, bytes)| (format!("{name}/{file}"), bytes)));
        } else {
            files.insert(name, fs::read(path).unwrap());
        }
    }
    files
}

/// A process that is killed if its test fails.
pub struct Running {
    pub child: Child,
    output: [File; 2],
}

impl Running {
    pub fn start(command: &mut Command) -> Self {
        let output = [(); 2].map(|()| tempfile::tempfile().unwrap());
        command.stdin(Stdio::null());
        command.stdout(output[0].try_clone().unwrap()).stderr(output[1].try_clone().unwrap());
        Self { child: command.spawn().unwrap(), output }
    }

    pub fn has_ended(&mut self) -> bool {
        self.child.try_wait().unwrap().is_some()
    }

    #[cfg(unix)]
    pub fn signal(&self, signal: rustix::process::Signal) {
        rustix::process::kill_process(rustix::process::Pid::from_child(&self.child), signal)
            .unwrap();
    }

    #[track_caller]
    pub fn wait(mut self) -> Ended {
        eventually("the program ends", || self.has_ended());
        let [stdout, stderr] = self.output.each_mut().map(|file| {
            let mut bytes = Vec::new();
            file.rewind().and_then(|()| file.read_to_end(&mut bytes)).unwrap();
            String::from_utf8_lossy(&bytes).into_owned()
        });
        assert!(!stderr.contains("panicked"), "{stderr}");
        Ended { status: self.child.wait().unwrap().code(), stdout, stderr }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Ended {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.status, Some(code), "\n{}{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that standard error has this text.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no `{text}` in:\n{}", self.stderr);
        self
    }

    /// Asserts that standard output has this text, wherever its lines are broken.
    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        let words = one_line(&self.stdout);
        assert!(words.contains(text), "no `{text}` in:\n{}", self.stdout);
        self
    }
}

/// Waits until something holds.
#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < PATIENCE, "it never happened that {what}");
        thread::sleep(Duration::from_millis(2));
    }
}
