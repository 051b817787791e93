//! Finding a game of a stored run. Usually it is played again from its seed.

use std::cell::RefCell;

use capone_engine::{Event, Observer, Position};
use capone_executor::{Lineups, Replayer};
use capone_outside::{OutsideFactory, Remarks};
use capone_reports::cell::Cell;
use capone_reports::story::{Reasons, Weighed};
use capone_reports::words;

use super::{Choice, FoundGame, evidence, weighed};
use crate::error::{Error, Result};
use crate::runtime::{Progress, Runtime};
use crate::shell::{command_line, path_word};
use crate::store::{RECORDS, Run};

pub(super) fn find(
    run: &Run,
    choice: &Choice,
    explain: bool,
    runtime: &Runtime,
) -> Result<FoundGame> {
    let (lineups, experiment, place) =
        (run.lineups(), run.experiment(), run.dir.display().to_string());
    check_has_games(run)?;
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
        return Err(Error::BadInput(format!(
            "--game {game}: {place} has {has} of that rule set, player count and line-up"
        )));
    }
    if let others @ 1.. = fitting.count() as u64 {
        runtime.tell(Progress::Note(&format!(
            "this is the first of {}; --players, --variant and --lineup choose another",
            words::counted(others + 1, "set-up")
        )));
    }

    tell_of_forfeits(run, cell, game, runtime);

    // An outside bot need not play the same game twice, so what was written down comes first.
    let stored = run.has_outside_bot().then(|| evidence::record(run, &cell.name, game)).flatten();
    let again = || play_again(run, cell, game, explain, runtime);
    match stored {
        Some(stored) if !explain => Ok(stored),
        Some(stored) => match again()? {
            found if found.record == stored.record => Ok(found),
            _ => {
                runtime.warn(
                    "--explain: a bot played differently this time, so the game is told from its \
                     record, without reasons",
                );
                Ok(stored)
            }
        },
        None if run.has_outside_bot() => {
            let found = again()?;
            let is_same = match evidence::agrees_with_row(run, &cell.name, &found.record) {
                _ if found.failure.is_some() => return Ok(found),
                Some(agrees) => agrees,
                None => {
                    runtime.tell(Progress::Note(
                        "this run kept no record of the game, so it is played again; it is the \
                         same game only if the outside bot is deterministic",
                    ));
                    again()?.record == found.record
                }
            };
            is_same.then_some(found).ok_or_else(|| not_deterministic(run, game))
        }
        None => again(),
    }
}

/// A record names a forfeited seat by its stand-in, and does not say from when on that played.
fn tell_of_forfeits(run: &Run, cell: &Cell, game: u64, runtime: &Runtime) {
    for label in &cell.sides {
        let faults =
            run.checkpoint.progress.conduct.of(label).into_iter().flat_map(|it| &it.listed);
        for fault in faults.filter(|it| it.cell == cell.name && it.game == game) {
            runtime.tell(Progress::Note(&format!(
                "`{label}` made its own moves until it forfeited, in {}",
                fault.message
            )));
        }
    }
}

/// Refuses a run that has not got past its search.
pub(super) fn check_has_games(run: &Run) -> Result<()> {
    let place = run.dir.display();
    if run.is_searching() {
        return Err(Error::BadInput(format!(
            "{place} stopped during its {}, whose games are not kept; `capone resume` finishes it",
            run.first_stage()
        )));
    } else if run.lineups().cells.is_empty() {
        return Err(Error::BadInput(format!(
            "{place} has no games of its own; name the run or the records that it was made from, by `{}`",
            run.manifest.command
        )));
    }
    Ok(())
}

/// Refuses a run whose games this build would play differently.
pub(super) fn check_signatures(run: &Run, runtime: &Runtime) -> Result<()> {
    run.check_signatures(&runtime.registry).map_err(|error| {
        let records = run.dir.join(RECORDS);
        let command = command_line(["replay", &path_word(&records)]);
        let advice = records.exists().then(|| format!("\nIts records need no bots: {command}"));
        Error::BadInput(format!("{error}{}", advice.unwrap_or_default()))
    })
}

pub(super) fn not_deterministic(run: &Run, game: u64) -> Error {
    let advice = match run.has_program() {
        true => {
            "Seed the bot's random numbers from the `seed` of `start_game`, or keep every \
                 move of a run with --records"
        }
        false => "Keep every move of a run with `records=True`",
    };
    Error::Failed(format!(
        "game {game} of {} came out differently when it was played again, so an outside bot is not \
         deterministic, and this game cannot be had again. {advice}",
        run.dir.display()
    ))
}

fn play_again(
    run: &Run,
    cell: &Cell,
    game: u64,
    explain: bool,
    runtime: &Runtime,
) -> Result<FoundGame> {
    check_signatures(run, runtime)?;
    let lineups = Lineups { cells: std::slice::from_ref(cell), ..run.lineups() };
    let remarks = Remarks::default();
    let registry = runtime.registry.clone().with(OutsideFactory::remarking(remarks.clone()));
    let mut plan = run.experiment().plan(lineups, &registry)?;
    plan.dismissed = run.dismissed_in(cell, game);
    let pending = RefCell::new(Vec::new());
    let sink = |alternative| pending.borrow_mut().extend(weighed(alternative));
    let mut notes = Notes { pending: &pending, remarks, reasons: Reasons::default() };
    let (record, played) =
        Replayer::default().play(&plan, game, explain.then_some(&sink), &mut notes);
    if explain && notes.reasons.is_empty() {
        runtime.warn("--explain: none of this game's bots weighs its moves");
    }
    let place = run.dir.display().to_string();
    Ok(FoundGame {
        record,
        place,
        reasons: notes.reasons,
        bots: lineups.bots.to_vec(),
        failure: played.err().map(Error::failed),
    })
}

/// Attaches what a bot has just explained to the move that it then makes.
struct Notes<'a> {
    pending: &'a RefCell<Vec<Weighed>>,
    remarks: Remarks,
    reasons: Reasons,
}

impl Observer for Notes<'_> {
    fn see(&mut self, event: Event, _: &Position<'_>) {
        if let Event::Chose { .. } = event {
            self.reasons.weighed.push(self.pending.take());
            self.reasons.remarks.push(self.remarks.take());
        }
    }
}
