//! Running the real binary in the background, with a limit on every wait.
#![allow(dead_code, reason = "each test program uses a part")]

#[path = "../common/mod.rs"]
mod common;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{Read, Seek};
use std::ops::Deref;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use common::Desk;
#[allow(unused_imports, reason = "each test program uses a part")]
pub use common::{Ended, Row};

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

/// A [`Desk`] whose commands can run in the background.
pub struct Scratch(Desk);

impl Deref for Scratch {
    type Target = Desk;
    fn deref(&self) -> &Desk {
        &self.0
    }
}

impl Scratch {
    pub fn new() -> Self {
        Self(Desk::new())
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
            let mut text = String::new();
            file.rewind().and_then(|()| file.read_to_string(&mut text)).unwrap();
            text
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
        let words = self.stdout.split_whitespace().collect::<Vec<_>>().join(" ");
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
