//! Finding the first games of one player: in records, or by playing those of a run again.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use capone_bots::BotSpec;
use capone_engine::PlayerCount;
use capone_engine::record::Record;
use capone_executor::{Lineups, Replayer};
use capone_reports::analysis::CellResult;
use capone_reports::cell::CellName;
use capone_reports::words;

use super::{Choice, each_record, evidence, stored};
use crate::driver::samples;
use crate::error::{Error, Result};
use crate::runtime::Runtime;
use crate::shell::quoted;
use crate::store::{RECORDS, Run};

/// The label of a person in a record.
pub(crate) const PERSON: &str = "person";

/// Which games are wanted. They are all of one variant: that of the first that fits.
pub(crate) struct Wanted<'a> {
    /// Without it, it must be plain whose games are meant.
    pub(crate) label: Option<&'a str>,
    pub(crate) counts: &'a [PlayerCount],
    pub(crate) choice: Choice,
    pub(crate) games: usize,
}

/// At least one game, each of which has been checked against its rules.
pub(crate) struct GamesOf {
    /// Whose games they are.
    pub(crate) label: String,
    pub(crate) records: Vec<Record>,
    /// The bots of their run, if they come from one.
    pub(crate) bots: Vec<BotSpec>,
}

impl Wanted<'_> {
    /// The games in a run's folder, a records file or a folder of such files.
    pub(crate) fn find(&self, path: &Path, runtime: &Runtime) -> Result<GamesOf> {
        let files = if path.is_dir() { record_files(path)? } else { vec![path.to_owned()] };
        if !Run::is_in(path) && !files.is_empty() {
            return self.in_files(path, &files);
        }
        let run = Run::load(path)?;
        stored::check_has_games(&run)?;
        let (label, cells) = self.in_run(&run)?;
        let records = match run.experiment().records
            && cells[0].role.is_main()
            && path.join(RECORDS).exists()
        {
            true => {
                Wanted { label: Some(&label), choice: self.choice.clone(), ..*self }
                    .in_files(path, &[path.join(RECORDS)])?
                    .records
            }
            false => self.played_again(&run, &label, &cells, runtime)?,
        };
        // A bot whose network has gone is replaced like any other that cannot stand in.
        let _ = run.load_models(&runtime.registry);
        Ok(GamesOf { label, records, bots: run.lineups().bots.to_vec() })
    }

    fn fits(&self, cell: &CellName) -> bool {
        self.counts.contains(&cell.players) && self.choice.fits(cell)
    }

    /// The label that is meant among those of the games that fit.
    fn label_among(&self, path: &Path, labels: &BTreeSet<String>) -> Result<String> {
        let only = labels.first().filter(|_| labels.len() == 1);
        let found = match self.label {
            Some(label) => {
                labels.get(label).or_else(|| labels.iter().find(|it| is_called(it, label)))
            }
            None => only.or(labels.get(PERSON)),
        };
        found.cloned().ok_or_else(|| {
            let (path, known) = (path.display(), words::some(labels.iter().map(quoted), 12));
            let message = match self.label {
                Some(label) => format!(
                    "--bot {}: {path} has no game of such a player; it has {known}",
                    quoted(label)
                ),
                None => {
                    format!("{path} has games of {known}; say with --bot whose moves to review")
                }
            };
            Error::BadInput(message).about("--bot")
        })
    }

    fn no_game<'c>(&self, path: &Path, cells: impl IntoIterator<Item = &'c CellName>) -> Error {
        let cells = Vec::from_iter(cells);
        let players = (self.counts.len() < PlayerCount::ALL.len()).then_some(self.counts[0]);
        match cells.is_empty() {
            true => Error::BadInput(format!("{} holds no game", path.display())),
            false => Choice { players, ..self.choice.clone() }.no_cell(path, &cells),
        }
    }

    fn in_files(&self, path: &Path, files: &[PathBuf]) -> Result<GamesOf> {
        let (mut records, mut labels, mut others) =
            (Vec::<Record>::new(), BTreeSet::new(), Vec::new());
        'files: for file in files {
            for read in each_record(file)? {
                let (place, record) = read?;
                let cell = cell_of(&record);
                if !self.fits(&cell) {
                    others.extend((!others.contains(&cell)).then_some(cell));
                    continue;
                }
                labels.extend(record.bots.iter().cloned());
                let is_seated = |label: &str| record.bots.iter().any(|it| is_called(it, label));
                if self.label.is_none_or(is_seated)
                    && records.first().is_none_or(|it| it.variant == record.variant)
                {
                    record
                        .replay(&mut ())
                        .map_err(|error| Error::BadInput(format!("{place}: {error}")))?;
                    records.push(record);
                }
                if records.len() == self.games {
                    break 'files;
                }
            }
        }
        if labels.is_empty() {
            return Err(self.no_game(path, &others));
        }
        let label = self.label_among(path, &labels)?;
        records.retain(|record| record.bots.contains(&label));
        Ok(GamesOf { label, records, bots: Vec::new() })
    }

    /// The label that is meant, and the cells that seat it: the main ones, if any does.
    fn in_run<'r>(&self, run: &'r Run) -> Result<(String, Vec<CellResult<'r>>)> {
        let played = Vec::from_iter(run.played().into_iter().filter(|it| it.games() > 0));
        let mut cells = Vec::from_iter(played.iter().copied().filter(|it| self.fits(it.name())));
        if cells.is_empty() {
            return Err(self.no_game(&run.dir, played.iter().map(CellResult::name)));
        }
        let named = cells.iter().filter(|it| it.role.is_main() || self.label.is_some());
        let label =
            self.label_among(&run.dir, &named.flat_map(|it| it.cell.sides.clone()).collect())?;
        cells.retain(|it| it.cell.sides.contains(&label));
        let has_main = cells.iter().any(|it| it.role.is_main());
        cells.retain(|it| it.role.is_main() == has_main);
        let variant = &cells[0].name().variant;
        cells.retain(|it| it.name().variant == *variant);
        cells.truncate(self.games);
        Ok((label, cells))
    }

    /// The first games of each cell in turn.
    fn played_again(
        &self,
        run: &Run,
        label: &str,
        cells: &[CellResult<'_>],
        runtime: &Runtime,
    ) -> Result<Vec<Record>> {
        stored::check_signatures(run, runtime)?;
        samples::check(run, runtime)?;
        let (mut games_by_cell, mut plans) = (Vec::new(), Vec::new());
        for played in cells {
            let lineups = Lineups { cells: std::slice::from_ref(played.cell), ..run.lineups() };
            let plan = run.experiment().plan(lineups, &runtime.registry)?;
            let first = played.cell.games_in(&(0..run.experiment().steps().start));
            let is_started =
                |&game: &u64| !run.dismissed_in(played.cell, game).iter().any(|it| it == label);
            let games = (first..first + played.games()).take_while(is_started);
            let games = games.filter(|&game| plan.seats(game, label));
            games_by_cell.push(Vec::from_iter(games.take(self.games)));
            plans.push(plan);
        }
        let in_turn = (0..self.games).flat_map(|place| {
            let by_cell = games_by_cell.iter().enumerate();
            by_cell.filter_map(move |(cell, games)| Some((*games.get(place)?, cell)))
        });
        let mut replayer = Replayer::stopped_by(&runtime.cancel);
        let mut records = Vec::new();
        for (game, cell) in in_turn.take(self.games) {
            plans[cell].dismissed = run.dismissed_in(cells[cell].cell, game);
            let plan = &plans[cell];
            let mut play = || match replayer.play(plan, game, None, &mut ()) {
                (record, Ok(_)) => Ok(record),
                (_, Err(failure)) => Err(Error::failed(failure)),
            };
            let record = play()?;
            if plan.cells()[0].has_outside_bot {
                let by_its_row = evidence::agrees_with_row(run, &cell_of(&record), &record);
                if !by_its_row.map_or_else(|| play().map(|again| again == record), Ok)? {
                    return Err(stored::not_deterministic(run, game));
                }
            }
            records.push(record);
        }
        match records.is_empty() {
            true => Err(Error::BadInput(format!(
                "{} has no game of {} yet",
                run.dir.display(),
                quoted(label)
            ))),
            false => Ok(records),
        }
    }
}

/// Whether a user who types `typed` can mean this label. Summaries call a style by its name alone.
fn is_called(label: &str, typed: &str) -> bool {
    label == typed || label == typed.trim() || words::kind(label) == typed.trim()
}

/// The table at which a game was played.
pub(crate) fn cell_of(record: &Record) -> CellName {
    CellName {
        variant: record.variant.clone(),
        players: record.players,
        lineup: record.lineup.clone(),
    }
}

/// The `.jsonl` files of a folder by name, and the records of the games that `capone play` left in it.
fn record_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).map_err(|cause| Error::unreadable(folder, cause))?;
    let of_play =
        |path: &PathBuf| Some(path.join(RECORDS)).filter(|it| it.is_file() && !Run::is_in(path));
    let mut files =
        Vec::from_iter(entries.flatten().map(|it| it.path()).map(|it| of_play(&it).unwrap_or(it)));
    files.retain(|file| file.extension().is_some_and(|it| it.eq_ignore_ascii_case("jsonl")));
    files.sort();
    Ok(files)
}
