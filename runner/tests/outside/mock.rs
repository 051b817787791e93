//! The mock bot: this test program, run again as `outside mock FAULT`.
//!
//! Each mock holds a lock on a file in the folder `alive` while it lives.

use std::fs::{self, File};
use std::io::{BufRead, Write, stderr, stdin, stdout};
use std::process::{self, Command};
use std::time::Duration;
use std::{env, thread};

use serde_json::{Value as Json, json};

/// A fault strikes in about one game of this many, always the same ones, and only while the
/// folder has no file `mended`.
const GAMES_TO_A_FAULT: u64 = 16;

pub fn run(fault: &str) {
    let _alive = sign_in();
    match fault {
        "child" => sleep(),
        "silent" => return,
        "sleepy" => thread::sleep(Duration::from_secs(1)),
        "counts" => append("crowd", &format!("{}\n", alive())),
        // The child inherits all three pipes, and so keeps them open.
        #[expect(clippy::zombie_processes, reason = "it is left for capone to kill")]
        _ if env::args().any(|word| word == "with-child") => {
            let child =
                Command::new(env::current_exe().unwrap()).args(["mock", "child"]).spawn().unwrap();
            while !fs::exists(format!("alive/{}", child.id())).unwrap() {
                thread::sleep(Duration::from_millis(2));
            }
        }
        _ => {}
    }
    // Like a module that a script imports, this file is read once and named by no command.
    let strategy = fs::read_to_string("strategy").unwrap_or_default();
    let (mut seed, mut doomed, mut games) = (0, false, 0);
    for line in stdin().lock().lines() {
        let message: Json = serde_json::from_str(&line.unwrap()).unwrap();
        let answer = match message["type"].as_str().unwrap() {
            "hello" if fault == "omits" => json!({"protocol": 1, "omit": ["moves", "harm"]}),
            "hello" if fault == "omits-wrongly" => json!({"protocol": 1, "omit": ["hand"]}),
            "hello" => json!({"protocol": if fault == "newer" { 2 } else { 1 }}),
            "start_game" => {
                seed = message["seed"].as_u64().unwrap();
                // One generator for all games, seeded once, makes a game depend on those before it.
                games += u64::from(fault == "erratic");
                seed = seed.wrapping_add(if fault == "erratic" { games } else { 0 });
                doomed = seed % GAMES_TO_A_FAULT == 0 && !fs::exists("mended").unwrap();
                json!({})
            }
            "choose" => {
                let mut answer = choose(&message["legal"], seed as usize);
                if strategy == "idle" {
                    answer = message["legal"]["moves"][0].clone();
                }
                if fault == "reasons" {
                    answer["reasons"] = reasons(&answer, &message);
                }
                if doomed {
                    misbehave(fault, &answer, &message["view"]);
                }
                answer
            }
            _ => json!({}),
        };
        if matches!(fault, "diary" | "omits") {
            append("diary", &format!("{message}\n"));
        }
        if fault == "pauses" && message["type"] == "start_game" {
            games += 1;
            if games == 4 && !fs::exists("unpaused").unwrap() {
                fs::write("paused", "").unwrap();
                while fs::exists("paused").unwrap() {
                    thread::sleep(Duration::from_millis(2));
                }
            }
        }
        if fault == "windows" {
            eprintln!("{}", "thinking ".repeat(1000));
            print!("\u{feff}{answer}\r\n");
        } else {
            println!("{answer}");
        }
    }
    if fault == "lingers" {
        sleep();
    }
}

fn choose(legal: &Json, seed: usize) -> Json {
    let openings = legal["stakes"].as_array().unwrap();
    let Some(opening) = openings.get(seed % openings.len().max(1)) else {
        return legal["moves"].as_array().unwrap().last().unwrap().clone();
    };
    let party = &legal["parties"][opening["parties"][0].as_u64().unwrap() as usize];
    json!({"move": "stake", "card": opening["card"], "site": opening["site"],
           "members": party["members"], "bodyguards": opening["most_bodyguards"]})
}

fn reasons(answer: &Json, message: &Json) -> Json {
    let with = |mv: &Json, field: &str, value: f64| {
        let mut reason = mv.clone();
        reason[field] = json!(value);
        reason
    };
    let other = &message["legal"]["moves"][0];
    let asked = format!("<b>asked</b>: {}\x1b", message["explain"]);
    json!([asked, with(answer, "score", 12.5), with(other, "chance", 0.25), {"move": "pass"}])
}

fn misbehave(fault: &str, answer: &Json, view: &Json) {
    eprintln!("my last \x1b[2Jwords");
    match fault {
        "crashes" => process::exit(7),
        "hangs" => {
            fs::write("hanging", "").unwrap();
            sleep();
        }
        "illegal" => println!("{}", json!({"move": "invest", "steps": 1})),
        "no-move" => println!("{}", json!({"move": "pass"})),
        "garbage" => stdout().write_all(b"debug: \xff\xfe here\n").unwrap(),
        // A second answer to the last decision of the game, which no later move would expose.
        "twice" if view["phase"] == "invest" => println!("{answer}"),
        "endless" => while stdout().write_all(&[b'x'; 4096]).is_ok() {},
        "floods" => while stderr().write_all(b"my last \x1b[2Jwords\n").is_ok() {},
        _ => {}
    }
}

fn append(file: &str, text: &str) {
    let mut file = File::options().create(true).append(true).open(file).unwrap();
    file.write_all(text.as_bytes()).unwrap();
}

/// The mocks that live now, this one included.
fn alive() -> usize {
    let files = fs::read_dir("alive").unwrap().map(|entry| File::open(entry.unwrap().path()));
    files.filter(|file| file.as_ref().unwrap().try_lock_shared().is_err()).count()
}

fn sign_in() -> File {
    fs::create_dir_all("alive").unwrap();
    // It gets its name only once it is locked.
    let draft = format!("draft-{}", process::id());
    let file = File::create(&draft).unwrap();
    file.lock().unwrap();
    fs::rename(draft, format!("alive/{}", process::id())).unwrap();
    file
}

/// Longer than any test waits, but not for ever, in case one fails.
fn sleep() {
    thread::sleep(Duration::from_secs(300));
    process::exit(1);
}
