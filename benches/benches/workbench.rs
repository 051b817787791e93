//! How soon the workbench of `capone web` shows a quick look, and a thousand runs:
//! `cargo bench --bench workbench`.

#[path = "common/binary.rs"]
mod binary;
#[path = "../../runner/tests/support/browser.rs"]
mod browser;

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{fs, thread};

use self::browser::{Form, Server, attributes};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// The runs that are listed: copies of these, in equal numbers.
const RUNS: [&str; 4] =
    ["run", "balance", "tournament --bot greedy --bot heuristic", "sweep --vary invest.goal=8"];
const LISTED: usize = 1_000;

fn main() -> Result<()> {
    // `cargo test --all-targets` does not pass it.
    if !std::env::args().any(|word| word == "--bench") {
        return Ok(());
    }
    let (capone, folder) = (binary::build()?, tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?);
    let serve =
        || Server::start(Command::new(&capone).args(["web", "--port=0"]).arg(folder.path()));
    quick_look(&serve());
    make_runs(&capone, folder.path())?;
    for occasion in ["never read before", "after a restart"] {
        listing(&serve(), occasion);
    }
    Ok(())
}

fn quick_look(server: &Server) {
    let form = Form::of(&server.get("edit").body).with("do", &["add/cards"]);
    let began = Instant::now();
    let (mut shown, mut games) = (server.submit("preview", &form).body, None);
    while let Some(address) = attributes(&shown, "<div id=\"glance\"", "data-poll").pop() {
        thread::sleep(Duration::from_millis(20));
        shown = server.get(&address).body;
        if let Some(more) =
            attributes(&shown, "<table", "data-games").pop().filter(|it| Some(it) != games.as_ref())
        {
            println!(
                "a quick look at a new card: {more} games after {:.1} s",
                began.elapsed().as_secs_f64()
            );
            games = Some(more);
        }
    }
}

fn make_runs(capone: &Path, folder: &Path) -> Result<()> {
    let originals = tempfile::tempdir()?;
    for (number, words) in RUNS.iter().enumerate() {
        let original = originals.path().join(number.to_string());
        Command::new(capone)
            .args(words.split(' '))
            .args(["--games=200", "--quiet", "--out"])
            .arg(&original)
            .status()?;
        for copy in 0..LISTED / RUNS.len() {
            let copy = folder.join(format!("results/{number}-{copy}"));
            fs::create_dir_all(&copy)?;
            for file in ["run.json", "checkpoint.json"] {
                fs::copy(original.join(file), copy.join(file))?;
            }
        }
    }
    Ok(())
}

fn listing(server: &Server, occasion: &str) {
    let complete = || server.get("results").body.matches(">complete<").count();
    let began = Instant::now();
    let (first, listed_after) = (complete(), began.elapsed().as_secs_f64());
    while first < LISTED && complete() < LISTED {}
    let all_after = began.elapsed().as_secs_f64();
    println!(
        "{LISTED} runs, {occasion}: listed after {listed_after:.2} s with {first} verdicts, and with all after {all_after:.2} s"
    );
    // The server is killed next, and must have saved what it has read.
    thread::sleep(Duration::from_secs(1));
}
