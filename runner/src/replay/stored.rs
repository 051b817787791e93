//! Playing a game of a stored run again, from its seed.

use std::cell::RefCell;

use capone_engine::{Event, Observer, Position};
use capone_reports::story::Weighed;
use capone_reports::words;

use super::{Choice, FoundGame, weighed};
use crate::error::{Error, Result};
use crate::executor::{self, Lineups, Plan};
use crate::runtime::{Progress, Runtime};
use crate::shell::command_line;
use crate::store::{RECORDS, Run};

pub(super) fn find(
    run: &Run,
    choice: &Choice,
    explain: bool,
    runtime: &Runtime,
) -> Result<FoundGame> {
    let (lineups, experiment, place) =
        (run.lineups(), run.experiment(), run.dir.display().to_string());
    if run.is_searching() {
        return Err(Error::BadInput(format!(
            "{place} stopped during its search, whose games are not kept; `capone resume` finishes it"
        )));
    }
    let mut fitting = lineups.cells.iter().filter(|cell| choice.fits(&cell.name));
    let Some(cell) = fitting.next() else {
        let names: Vec<_> = lineups.cells.iter().map(|cell| &cell.name).collect();
        return Err(choice.no_cell(&run.dir, &names));
    };
    let steps = experiment.steps();
    let games = cell.games_in(&(0..steps.start))..cell.games_in(&(0..steps.end));
    let game = choice.game.unwrap_or(games.start);
    if !games.contains(&game) {
        let has = match games.end.checked_sub(1).filter(|_| !games.is_empty()) {
            Some(last) => format!("games {} to {last}", games.start),
            None => "no game".to_owned(),
        };
        return Err(Error::BadInput(format!("--game {game}: {place} has {has} in that cell")));
    }
    run.check_signatures(&runtime.registry).map_err(|error| {
        let records = run.dir.join(RECORDS);
        let command = command_line(["replay", &records.to_string_lossy()]);
        let advice = records.exists().then(|| format!("\nIts records need no bots: {command}"));
        Error::BadInput(format!("{error}{}", advice.unwrap_or_default()))
    })?;
    if let others @ 1.. = fitting.count() as u64 {
        runtime.tell(Progress::Note(&format!(
            "this is the first of {}; --players, --variant and --lineup choose another",
            words::counted(others + 1, "cell")
        )));
    }

    let plan = Plan::new(
        experiment,
        Lineups { cells: std::slice::from_ref(cell), ..lineups },
        &runtime.registry,
    )?;
    let pending = RefCell::new(Vec::new());
    let sink = |alternative| pending.borrow_mut().extend(weighed(alternative));
    let mut notes = Notes { pending: &pending, weighed: Vec::new() };
    let (record, played) = executor::replay(&plan, 0, game, explain.then_some(&sink), &mut notes);
    if explain && notes.weighed.iter().all(Vec::is_empty) {
        runtime.warn("--explain: none of this game's bots weighs its moves");
    }
    Ok(FoundGame {
        record,
        place,
        weighed: notes.weighed,
        failure: played.err().map(Error::failed),
    })
}

/// Files what a bot has explained under the decision that follows.
struct Notes<'a> {
    pending: &'a RefCell<Vec<Weighed>>,
    weighed: Vec<Vec<Weighed>>,
}

impl Observer for Notes<'_> {
    fn see(&mut self, event: Event, _: &Position<'_>) {
        if let Event::Chose { .. } = event {
            self.weighed.push(self.pending.take());
        }
    }
}
