//! `capone web`, as a browser meets it. `.ci/table` has what needs a real one.

mod access;
#[path = "../../support/browser.rs"]
mod browser;
mod editor;
mod games;
mod kit;
mod limits;
mod playtests;
mod results;
mod secrecy;
mod studies;

use capone_engine::record::Record;

use self::browser::Server;
use crate::support::Scratch;

const FRIENDS: [&str; 3] = ["@Ada", "@Ben", "@Cy"];

/// A server of a scratch folder, at any free port.
fn serve(scratch: &Scratch) -> Server {
    Server::start(&mut scratch.command("web --port 0"))
}

/// Kills a server, and starts it again as a user would.
fn restart(server: Server, scratch: &Scratch) -> Server {
    drop(server);
    Server::start(&mut scratch.command("web"))
}

/// The records file of the game with this host's page.
fn file_of(page: &str) -> String {
    format!("games/{}records.jsonl", page.rsplit_once("games/").unwrap().1)
}

/// That game as it is on disk, checked against the rules.
fn stored(scratch: &Scratch, page: &str) -> Record {
    let record = Record::parse(&scratch.read(&file_of(page))).unwrap();
    record.replay(&mut ()).unwrap();
    record
}
