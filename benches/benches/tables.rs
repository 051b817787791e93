//! How soon a move reaches the other players of `capone web`, with many tables open:
//! `cargo bench --bench tables`.
//!
//! Each table has three people and the strongest bot. The people are threads that press the page's buttons,
//! far faster than real ones, and they share the processor with the server.

#[path = "common/binary.rs"]
mod binary;
#[path = "../../runner/tests/support/browser.rs"]
mod browser;

use std::collections::HashMap;
use std::process::Command;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use capone_engine::Stream;
use clap::Parser;
use wait4::Wait4;

use self::browser::{Form, Frame, Link, Server};

#[derive(Parser)]
struct Options {
    /// The tables that are open.
    #[arg(long, default_value_t = 50)]
    tables: u64,
    /// About how long a person thinks.
    #[arg(long, default_value_t = 2.0)]
    think_seconds: f64,
    /// Also have the workbench search for an edition, on every core.
    #[arg(long)]
    study: bool,
    /// How long to measure.
    #[arg(long, default_value_t = 90)]
    seconds: u64,
    /// Passed by `cargo bench`, and not by `cargo test --all-targets`.
    #[arg(long, hide = true)]
    bench: bool,
}

/// What the people of all tables note together.
#[derive(Default)]
struct Notes {
    /// By table and step of the story, when a person sent that move.
    sent: Mutex<HashMap<(u64, u64), Instant>>,
    /// For each move and each other person, how long it took to arrive.
    delays: Mutex<Vec<Duration>>,
    is_over: AtomicBool,
}

/// Follows a game step by step as the page's script does, and moves when asked.
fn play(link: &Link, table: u64, options: &Options, notes: &Notes, stream: &mut Stream) {
    let (mut frame, mut own) = (link.frame(""), None);
    while !notes.is_over.load(Ordering::Relaxed) && !frame.is_the_end() {
        let step = frame.0["next"].as_u64().expect("a frame names the next");
        if frame.asks() {
            let action = link.any_move(Frame(frame.0.clone()), stream);
            thread::sleep(Duration::from_secs_f64(options.think_seconds * (0.5 + stream.unit())));
            notes.sent.lock().unwrap().insert((table, step), Instant::now());
            assert_eq!(link.act(&action).status, 200);
            own = Some(step);
        }
        let seen = frame.0["revision"].as_u64().map(|it| format!("&seen={it}")).unwrap_or_default();
        let answer = link.get(&format!("frame?step={step}{seen}"));
        if answer.status == 200 {
            frame = Frame(serde_json::from_str(&answer.body).expect("a frame is JSON"));
            let sent = notes.sent.lock().unwrap().get(&(table, step)).copied();
            if let Some(sent) = sent.filter(|_| own != Some(step) && frame.0["next"] == step + 1) {
                notes.delays.lock().unwrap().push(sent.elapsed());
            }
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    let options = &Options::parse();
    if !options.bench {
        return Ok(());
    }
    let (capone, folder) = (binary::build()?, tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?);
    let mut server =
        Server::start(Command::new(capone).args(["web", "--port=0"]).arg(folder.path()));
    if options.study {
        let question = Form::of(&server.get("questions").body).with("question", &["edition"]);
        assert_eq!(server.submit("ask", &question).status, 303);
    }
    let notes = &Notes::default();
    thread::scope(|scope| {
        for table in 0..options.tables {
            let (_, links) = server.new_game(&["@Ada", "@Ben", "@Cy", "Master"], &[("lot", "on")]);
            for (link, seat) in links.into_iter().zip(0..) {
                scope.spawn(move || {
                    play(&link, table, options, notes, &mut Stream::new(table * 3 + seat))
                });
            }
        }
        thread::sleep(Duration::from_secs(options.seconds));
        notes.is_over.store(true, Ordering::Relaxed);
    });
    server.process.kill()?;
    let usage = server.process.wait4()?.rusage;

    let mut delays = notes.delays.lock().unwrap();
    delays.sort_unstable();
    let at = |share: f64| delays[((delays.len() - 1) as f64 * share) as usize].as_secs_f64() * 1e3;
    println!("{} tables, {} moves seen by another person", options.tables, delays.len());
    println!(
        "milliseconds from the click: median {:.0}, 99th percentile {:.0}, most {:.0}",
        at(0.5),
        at(0.99),
        at(1.0)
    );
    let cpu = (usage.utime + usage.stime).as_secs_f64();
    println!("the server: {:.0} MB at its peak, {cpu:.0} CPU seconds", usage.maxrss as f64 / 1e6);
    Ok(())
}
