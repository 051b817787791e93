//! What a run keeps of a failure, so that every later report can show it.

use std::path::Path;

use capone_executor::BotFailure;

use crate::halt::Halt;
use crate::runtime::Runtime;
use crate::shell::{command_line, path_word};
use crate::store::outputs::{self, Output};
use crate::store::{FAILED_GAME, Failure, Folder, Run};

/// How to go on from a failure in a run with an outside bot, which may be what has to be mended.
pub(super) const AFTER_AN_OUTSIDE_BOT: &str = "`capone resume` tries again with the bots just as \
    they were. A bot whose program or bot file you mend is another bot, and needs a new run: give \
    a new `--out`, or delete this run's folder first.";

/// The failure for which play ended early, unless it was only asked to stop.
pub(super) fn of(halt: Halt, folder: &Folder, run: &Run, runtime: &Runtime) -> Option<Failure> {
    let message = match halt {
        Halt::Stopped => return None,
        // A signal to the whole process group can reach an outside bot before it reaches us.
        Halt::BotFailure(_) if runtime.cancel.is_cancelled() => return None,
        Halt::BotFailure(failure) => return Some(of_bot(&failure, folder, run, runtime)),
        Halt::Error(error) => error.to_string(),
    };
    Some(Failure { message, replay: Vec::new() })
}

fn of_bot(failure: &BotFailure, folder: &Folder, run: &Run, runtime: &Runtime) -> Failure {
    let BotFailure { cell, game, record, .. } = failure;
    let mut message = failure.to_string();
    if let Some(record) = record.as_ref().filter(|record| !record.years.is_empty()) {
        let line = serde_json::to_string(record).expect("a record is plain data") + "\n";
        // A full disk must not hide what the bot did.
        if outputs::publish(folder, &[Output::bytes(FAILED_GAME, line)], runtime).is_ok() {
            message += &format!("\nIts moves up to the failure are in {FAILED_GAME}.");
        }
    }
    if run.is_searching() {
        let stage = run.first_stage();
        message += &format!("\nThe game belongs to the {stage}, and a resume plays it again.");
        return Failure { message, replay: Vec::new() };
    }
    let (players, game) = (cell.players.to_string(), game.to_string());
    let mut replay = vec!["--players", &players, "--game", &game];
    let names = run.lineups().cells.iter().map(|it| &it.name);
    let peers = names.filter(|other| other.players == cell.players);
    if peers.clone().any(|other| other.variant != cell.variant) {
        replay.extend(["--variant", &cell.variant]);
    }
    if peers.clone().any(|other| other.lineup != cell.lineup) {
        replay.extend(["--lineup", &cell.lineup]);
    }
    Failure { message, replay: replay.into_iter().map(str::to_owned).collect() }
}

/// A failure of the run in `dir`, with the command that shows its game.
pub(super) fn in_words(Failure { message, replay }: &Failure, dir: &Path) -> String {
    if replay.is_empty() {
        return message.clone();
    }
    let command = ["replay".to_owned(), path_word(dir)];
    format!("{message}\nTo see the game: {}", command_line(command.iter().chain(replay)))
}
