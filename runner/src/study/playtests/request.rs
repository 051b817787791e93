//! The flags of `capone playtests`, and how a sheet becomes its cells.

use std::path::{Path, PathBuf};

use capone_engine::{PlayerCount, Settings};
use capone_reports::cell::Cell;
use capone_reports::words;
use serde_json::{Map, Value as Json};

use super::design::{Named, PlaytestsDesign};
use super::folder;
use super::likeness::Likener;
use crate::error::{Error, Result};
use crate::experiment::Experiment;
use crate::input::rules::Rulebook;
use crate::input::sheet::{self, Naming, Sheet, Version};
use crate::replay::stand_ins;
use crate::runtime::Runtime;
use crate::shell::path_word;
use crate::study::common::adaptation::{self, LearnFlags};
use crate::study::common::panel;
use crate::study::flags::PaceFlag;
use crate::study::{Budget, Planner, Study};

/// Any sheet is far less precise than so many simulated games.
const BUDGET: Budget = Budget { most_games: 20_000, ..Budget::USUAL };

/// Hold real games against simulated ones, and measure the pace of their table
#[derive(clap::Args, Debug)]
#[command(
    after_help = "The player counts are those of the sheet; --players keeps some of them.\n\n\
                        Example: capone playtests games\nExample: capone playtests playtests.csv --rules mine.toml"
)]
pub(crate) struct Playtests {
    /// A folder of games that people played with `capone web` or `capone play`; or a .csv, .xlsx or .ods file with one game a row: players, and any of winner (a seat), years
    /// and minutes. A column rules names each game's rules file, and others are notes. It may have
    /// 10,000 games, and 1 MiB as CSV or 32 MiB as an unpacked workbook
    sheet: PathBuf,
    /// Read the column with this heading as players, winner, years, minutes, rules or fun, as
    /// minutes=Time; with no heading, read no such column; repeatable
    #[arg(long, value_name = "NAME=HEADER", value_parser = Naming::parse)]
    column: Vec<Naming>,
    /// Read this tab of a workbook [default: the one that has games]
    #[arg(long, value_name = "NAME")]
    tab: Option<String>,
    /// Compare with a table of this bot; repeatable [default: the panel, which is learned and the
    /// four styles of heuristic]
    #[arg(long, value_name = "SPEC")]
    bot: Vec<String>,
    #[command(flatten)]
    learn: LearnFlags,
    #[command(flatten)]
    pace: PaceFlag,
}

impl Study for Playtests {
    const NAME: &str = "playtests";
    const CAN_SHARD: bool = true;
    type Design = PlaytestsDesign;

    fn plan(&self, mut planner: Planner<'_>) -> Result<Experiment> {
        let has_own_rules = planner.rulebook.layers.iter().any(|layer| !layer.changes.is_empty());
        let judges = panel::judges(&mut planner, &self.bot)?;
        let versions = self.versions(&planner, has_own_rules)?;
        if has_own_rules && versions.iter().all(|version| version.changes.is_some()) {
            planner
                .runtime
                .warn("--rules and --set apply to no game, since every one names its own rules");
            planner.rulebook = Rulebook::default();
        }
        planner.counts.retain(|&players| versions.iter().any(|it| it.has(players)));
        let adaptation = self.learn.plan(&mut planner)?;
        let labels = adaptation::with_learners(&judges, adaptation.as_ref());
        let mut cells = Vec::new();
        let mut design = PlaytestsDesign {
            playtests: Vec::new(),
            versions: Vec::new(),
            adaptation: None,
            seconds_per_turn: self.pace.pace(),
        };
        for version in versions {
            let counts =
                Vec::from_iter(planner.counts.iter().copied().filter(|&it| version.has(it)));
            let own = version.changes.clone().map(|layer| Rulebook { layers: vec![layer] });
            let warnings = own.iter().flat_map(|own| own.warnings(&counts));
            warnings.for_each(|it| planner.runtime.warn(format!("{}: {it}", version.name)));
            for players in counts {
                let changes = match &own {
                    Some(own) => changes(&planner.rulebook.settings(players), own, players)?,
                    None => Map::new(),
                };
                let tables = labels.iter().map(|label| Cell::lineup(players, &[label]));
                cells.extend(tables.map(|table| table.varied(&version.name, changes.clone())));
            }
            let Version { name, file, games: playtests, .. } = version;
            let file = file.map(|file| path_word(&self.rules_file(&file, planner.runtime)));
            match own {
                Some(_) => design.versions.push(Named { name, file, playtests }),
                None => design.playtests = playtests,
            }
        }
        cells.sort_by_key(|cell| cell.name.players);
        cells.extend(panel::auditions(&mut planner, &cells, &judges)?);
        adaptation::finish(&planner, cells, BUDGET, adaptation, |adaptation| PlaytestsDesign {
            adaptation,
            ..design
        })
    }
}

impl Playtests {
    /// The people's moves are held against the panel's, the two simple bots', and those of any quick `--bot`.
    fn read_folder(&self, folder: &Path, planner: &Planner<'_>) -> Result<Sheet> {
        if !self.column.is_empty() || self.tab.is_some() {
            return Err(Error::bad_input(
                "a folder of games has no columns or tabs; leave out --column and --tab",
            ));
        }
        let (runtime, registry) = (planner.runtime, &planner.runtime.registry);
        let mut bots = Vec::from_iter(
            planner.bots.iter().filter(|it| stand_ins::can_stand_in(it, registry)).cloned(),
        );
        for spec in panel::PANEL.into_iter().chain(["greedy", "random"]) {
            let bot = registry.parse(spec).map_err(Error::failed)?;
            let is_new = bots.iter().all(|it| {
                it.label != bot.label && (&it.name, &it.params) != (&bot.name, &bot.params)
            });
            bots.extend(is_new.then_some(bot));
        }
        folder::read(folder, &Likener { bots, runtime })
    }

    /// The path of a version's rules file, which is given from the folder of the games.
    fn rules_file(&self, file: &str, runtime: &Runtime) -> PathBuf {
        match (runtime.path(&self.sheet).is_dir(), file.strip_prefix("../")) {
            (true, Some(beside)) if self.sheet.file_name().is_some() => {
                self.sheet.with_file_name(beside)
            }
            (true, _) => self.sheet.join(file),
            (false, _) => self.sheet.with_file_name(file),
        }
    }

    /// The sheet's games with one of the player counts that are to be played, by their rules.
    fn versions(&self, planner: &Planner<'_>, has_own_rules: bool) -> Result<Vec<Version>> {
        let runtime = planner.runtime;
        Naming::check_all(&self.column)
            .map_err(|why| Error::BadInput(format!("--column: {why}")).about("--column"))?;
        let options =
            sheet::Options { columns: &self.column, tab: self.tab.as_deref(), has_own_rules };
        let path = runtime.path(&self.sheet);
        let sheet = match path.is_dir() {
            true => self.read_folder(&path, planner),
            false => sheet::read(&path, options),
        };
        let sheet = sheet.map_err(|it| it.about("<SHEET>"))?;
        sheet.warnings.iter().for_each(|warning| runtime.warn(warning));
        let (mut versions, mut others) = (sheet.versions, 0);
        for Version { games, .. } in &mut versions {
            others += games.extract_if(.., |game| !planner.counts.contains(&game.players)).count();
        }
        versions.retain(|version| !version.games.is_empty());
        if versions.is_empty() {
            let message =
                "--players: the sheet has no game with so many players; leave the flag out";
            return Err(Error::bad_input(message).about("--players"));
        }
        if others > 0 {
            let others = words::counted(others as u64, "game");
            runtime.warn(format!("--players leaves out {others} of the sheet"));
        }
        Ok(versions)
    }
}

/// What turns the command's rules into those of a version, which may lack some of their cards.
fn changes(base: &Settings, own: &Rulebook, players: PlayerCount) -> Result<Map<String, Json>> {
    let rules = own.rules(players).map_err(|error| error.about("<SHEET>"))?;
    Ok(rules.settings().differences(base))
}
