//! `capone sweep`: variants of the rules on the same deals as the baseline.

mod variants;

use std::collections::HashSet;
use std::path::PathBuf;

use capone_reports::analysis::minutes;
use capone_reports::analysis::shifts::Shift;
use capone_reports::analysis::{
    CellResult, assumptions, audition, fairness, figures, games, main_cells, ranking, shifts, sweep,
};
use capone_reports::cell::{Cell, Detail};
use capone_reports::length::Pace;
use capone_reports::report::{Grid, Report};
use capone_reports::table::CellName;
use capone_reports::words;
use serde::{Deserialize, Serialize};

use super::adaptation::{self, Adaptation, LearnFlags};
use super::balance::detailed;
use super::flags::{PaceFlag, ToleranceFlag};
use super::mixed::MixedFlag;
use super::{Budget, Design, Planner, Study, next_step, panel};
use crate::driver::Driver;
use crate::error::{Error, Result};
use crate::executor::Halt;
use crate::experiment::Experiment;
use crate::input::vary::{self, MOST_VARIANTS};
use crate::store::{Run, SearchResult};
use variants::Variant;

/// About a minute on two cores.
const BUDGET: Budget = Budget { seconds: 200, ..Budget::USUAL };

/// The panel and its tests of skill are eleven tables for each variant and player count. With more
/// variants than this, their tallies alone would take gigabytes.
const MOST_FOR_THE_PANEL: usize = 1_000;

/// Measure what rule changes do, on the same deals as the unchanged rules
#[derive(clap::Args, Debug)]
#[command(
    after_help = "Example: capone sweep --vary invest.goal=8..14:2 --vary setup.start_player=rotate,trailer"
)]
pub(crate) struct Sweep {
    /// Try values of a rule, as KEY=V1,V2 or KEY=FROM..TO:STEP; several make a grid
    #[arg(long, value_name = "KEY=VALUES")]
    vary: Vec<String>,
    /// Try a rules file on top of your rules; repeatable
    #[arg(long, value_name = "FILE")]
    variant: Vec<PathBuf>,
    /// Try the other readings of each uncertain standard value that you have not set
    #[arg(long)]
    assumptions: bool,
    /// Fill a table with this bot; repeatable [default: the panel, which is the four styles of
    /// heuristic, and learned]
    #[arg(long, value_name = "SPEC")]
    bot: Vec<String>,
    #[command(flatten)]
    mixed: MixedFlag,
    #[command(flatten)]
    learn: LearnFlags,
    #[command(flatten)]
    tolerance: ToleranceFlag,
    #[command(flatten)]
    pace: PaceFlag,
}

impl Study for Sweep {
    const NAME: &str = "sweep";
    const CAN_SHARD: bool = true;
    type Design = SweepDesign;

    fn plan(&self, mut planner: Planner<'_>) -> Result<Experiment> {
        let judges = panel::judges(&mut planner, &self.bot)?;
        let mixed = self.mixed.plan(&judges)?;
        let (variants, design) = self.variants(&planner)?;
        let is_large = variants.len() > MOST_FOR_THE_PANEL;
        if is_large && self.bot.is_empty() {
            let why = format!(
                "--vary: that is {} variants, and the panel judges at most 1,000; screen them with \
                 `--bot heuristic`, and give the best few to the panel",
                words::count(variants.len() as u64)
            );
            return Err(Error::BadInput(why).about("--vary"));
        }
        let adaptation = self.learn.plan(&mut planner)?;
        let labels = adaptation::with_learners(&mixed.lineups(&judges), adaptation.as_ref());
        // Verdicts on the assumptions need the whole budget, so they too go without tests of skill.
        let skill_players = match self.assumptions || is_large {
            true => Vec::new(),
            false => panel::skill_players(&mut planner)?,
        };
        let mut cells = Vec::new();
        for players in planner.counts.clone() {
            let base = planner.rulebook.settings(players);
            let changes = |variant: &Variant| {
                let rules = planner.rulebook.with(variant.layer.clone()).rules(players);
                let rules = rules.map_err(|error| {
                    Error::BadInput(format!("variant {}: {error}", variant.name))
                })?;
                Ok(rules.settings().differences(&base))
            };
            let changes = variants.iter().map(changes).collect::<Result<Vec<_>>>()?;
            let mut tables: Vec<Cell> =
                labels.iter().map(|label| detailed(mixed.cell(players, label))).collect();
            tables.extend(panel::skill_cells(players, &skill_players));
            for table in tables {
                let (baseline, detail) = (Some(cells.len()), table.detail.min(Detail::Metrics));
                let varied = variants
                    .iter()
                    .zip(&changes)
                    .map(|(it, changes)| table.varied(&it.name, changes.clone()));
                cells.push(table.clone());
                cells.extend(varied.map(|cell| Cell { baseline, detail, ..cell }));
            }
        }
        cells.extend(panel::auditions(&mut planner, &cells, &judges)?);
        adaptation::finish(&planner, cells, BUDGET, adaptation, |adaptation| SweepDesign {
            adaptation,
            ..design
        })
    }
}

impl Sweep {
    fn variants(&self, planner: &Planner<'_>) -> Result<(Vec<Variant>, SweepDesign)> {
        let grid = vary::read_all(&self.vary, &planner.counts).and_then(|mut axes| {
            let notes = vary::drop_unfit_words(&mut axes, &planner.rulebook, &planner.counts);
            notes.iter().for_each(|note| planner.runtime.warn(note));
            variants::of_grid(&axes)
        });
        let (mut variants, grid) = grid.map_err(|error| error.about("--vary"))?;
        for variant in variants::of_files(&self.variant, planner.runtime)? {
            variant
                .layer
                .erased_exceptions(&planner.counts)
                .iter()
                .for_each(|it| planner.runtime.warn(it));
            variants.push(variant);
        }
        let mut design = SweepDesign {
            tolerance: self.tolerance.tolerance,
            grid,
            assumptions: Vec::new(),
            adaptation: None,
            seconds_per_turn: self.pace.pace(),
        };
        if self.assumptions {
            for (variant, topic) in variants::of_assumptions(&planner.rulebook, &planner.counts) {
                design.assumptions.push((variant.name.clone(), topic.to_owned()));
                variants.push(variant);
            }
        }
        // One name is one variant, however often it was asked for.
        let mut names = HashSet::from([CellName::BASE.to_owned()]);
        variants.retain(|variant| names.insert(variant.name.clone()));
        match variants.len() {
            0 if self.assumptions => {
                Err(Error::bad_input("--assumptions: your rules set every uncertain value"))
            }
            0 => Err(Error::bad_input(
                "say what to try: --vary KEY=V1,V2, --variant FILE or --assumptions",
            )),
            count if count > MOST_VARIANTS => Err(variants::too_many()),
            _ => Ok((variants, design)),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SweepDesign {
    tolerance: f64,
    grid: Grid,
    /// The variants that try an assumption, each with what it is about.
    assumptions: Vec<(String, String)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    adaptation: Option<Adaptation>,
    #[serde(default, skip_serializing_if = "Pace::is_default")]
    seconds_per_turn: Pace,
}

impl Design for SweepDesign {
    fn search(&self, driver: &mut Driver<'_>) -> Result<SearchResult, Halt> {
        adaptation::search(self.adaptation.as_ref(), driver)
    }

    fn describe(&self, run: &Run, cells: &[CellResult<'_>], report: &mut Report) {
        let main = main_cells(cells);
        let mut shifts = shifts::add_table(report, cells);
        shifts.retain(Shift::is_competent);
        let judgements = fairness::judge(&main, self.tolerance);
        fairness::add_table(report, &judgements, self.tolerance);
        games::add_tables(report, &main);
        figures::add_tables(report, cells);
        let judgements = fairness::competent(&judgements);
        sweep::add_overview(report, &judgements);
        minutes::add_columns(report, &main, self.seconds_per_turn);
        minutes::add_overview(report, &main, self.seconds_per_turn);
        let is_assumption =
            |name: &CellName| self.assumptions.iter().any(|(variant, _)| *variant == name.variant);
        let chosen: Vec<_> =
            shifts.iter().filter(|shift| !is_assumption(shift.played.name())).copied().collect();
        if !chosen.is_empty() || self.assumptions.is_empty() {
            let mut offered = judgements.clone();
            offered.retain(|it| !is_assumption(it.played.name()));
            ranking::add(report, &offered);
            sweep::describe(report, &chosen, &offered, self.tolerance);
        }
        if !self.assumptions.is_empty() {
            assumptions::add(report, &judgements, &shifts, &self.assumptions, self.tolerance);
        }
        report
            .findings
            .extend(games::unfinished(&main).into_iter().chain(games::shared_wins(&main)));
        audition::describe(report, cells);
        report.next = next_step::learn_first(run, cells, self.adaptation.is_some());
        adaptation::describe(self.adaptation.as_ref(), &judgements, self.tolerance, report);
        report.grid = self.grid.clone();
    }
}
