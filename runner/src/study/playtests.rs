//! `capone playtests`: do a designer's real games look like the simulated ones?

use std::path::{Path, PathBuf};

use capone_reports::analysis::minutes;
use capone_reports::analysis::playtests::{self, Playtest};
use capone_reports::analysis::{CellResult, games};
use capone_reports::cell::Cell;
use capone_reports::length::Pace;
use capone_reports::report::{NextStep, Report};
use capone_reports::words;
use serde::{Deserialize, Serialize};

use super::balance::STYLES;
use super::flags::PaceFlag;
use super::next_step;
use super::{Budget, Design, Planner, Study};
use crate::error::{Error, Result};
use crate::experiment::Experiment;
use crate::input::sheet;
use crate::shell::path_word;
use crate::store::Run;

/// Any sheet is far less precise than so many simulated games.
const BUDGET: Budget = Budget { most_games: 20_000, ..Budget::USUAL };

/// Hold a sheet of real games against simulated ones, and measure the pace of their table
#[derive(clap::Args, Debug)]
#[command(
    after_help = "The player counts are those of the sheet; --players keeps some of them.\n\n\
                        Example: capone playtests playtests.csv --rules mine.toml"
)]
pub(crate) struct Playtests {
    /// A CSV file with one game a row: players, and any of winner (a seat), years and minutes.
    /// Other columns are notes. It may have 10,000 games and 1 MiB
    sheet: PathBuf,
    /// Compare with a table of this bot; repeatable [default: the four styles of heuristic, and
    /// learned]
    #[arg(long, value_name = "SPEC")]
    bot: Vec<String>,
    #[command(flatten)]
    pace: PaceFlag,
}

impl Study for Playtests {
    const NAME: &str = "playtests";
    const CAN_SHARD: bool = true;
    type Design = PlaytestsDesign;

    fn plan(&self, mut planner: Planner<'_>) -> Result<Experiment> {
        let games = self.games(&planner)?;
        planner.counts.retain(|&players| games.iter().any(|game| game.players == players));
        let labels = planner.distinct_bots(&self.bot, &[&STYLES[..], &["learned"]].concat())?;
        let tables = |&players| labels.iter().map(move |label| Cell::lineup(players, &[label]));
        let cells = planner.counts.iter().flat_map(tables).collect();
        let design = PlaytestsDesign { playtests: games, seconds_per_turn: self.pace.pace() };
        planner.finish(design, cells, BUDGET)
    }
}

impl Playtests {
    /// The sheet's games with one of the player counts that are to be played.
    fn games(&self, planner: &Planner<'_>) -> Result<Vec<Playtest>> {
        let runtime = planner.runtime;
        let sheet = sheet::read(&runtime.path(&self.sheet)).map_err(|it| it.about("<SHEET>"))?;
        sheet.warnings.iter().for_each(|warning| runtime.warn(warning));
        let (games, others): (Vec<_>, Vec<_>) =
            sheet.games.into_iter().partition(|game| planner.counts.contains(&game.players));
        if games.is_empty() {
            let message =
                "--players: the sheet has no game with so many players; leave the flag out";
            return Err(Error::bad_input(message).about("--players"));
        }
        if !others.is_empty() {
            let others = words::counted(others.len() as u64, "game");
            runtime.warn(format!("--players leaves out {others} of the sheet"));
        }
        Ok(games)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PlaytestsDesign {
    /// The games themselves, so that the run needs the sheet no more.
    playtests: Vec<Playtest>,
    seconds_per_turn: Pace,
}

impl Design for PlaytestsDesign {
    fn describe(&self, run: &Run, cells: &[CellResult<'_>], report: &mut Report) {
        let measured = playtests::describe(report, &self.playtests, cells, self.seconds_per_turn);
        games::add_tables(report, cells);
        minutes::add_columns(report, cells, self.seconds_per_turn);
        minutes::add_overview(report, cells, self.seconds_per_turn);
        report.next = Some(what_next(run, measured.unwrap_or(self.seconds_per_turn)));
    }
}

/// Rules that a search found are ready for their brief. Any others have that search before them.
fn what_next(run: &Run, pace: Pace) -> NextStep {
    let seconds = pace.seconds().clamp(*Pace::SECONDS.start(), *Pace::SECONDS.end()).to_string();
    let pace_flag = if pace.is_default() { &[][..] } else { &["--seconds-per-turn", &seconds] };
    match searched_folder(run) {
        Some(folder) => {
            let words = [&["report", "--brief", &folder], pace_flag].concat();
            next_step::suggest("print the page for a publisher", &words, run, &[])
        }
        None => {
            let words = [&["rebalance", "--printable"], pace_flag].concat();
            let purpose = "search for fairer rules that a rulebook could carry";
            next_step::suggest(purpose, &words, run, &["--rules", "--set"])
        }
    }
}

/// The folder of the `rebalance` run whose `rules.toml` is all that this run changes.
fn searched_folder(run: &Run) -> Option<String> {
    let file = match run.manifest.given_flags(&["--rules", "--set"])[..] {
        ["--rules", file] => file,
        [flag] => flag.strip_prefix("--rules=")?,
        _ => return None,
    };
    let folder = Path::new(file).parent().filter(|_| Path::new(file).ends_with("rules.toml"))?;
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    Run::is_in(folder).then(|| path_word(folder))
}
