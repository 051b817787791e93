//! The flags of `capone sweep`, and how they become its cells.

use std::collections::HashSet;
use std::path::PathBuf;

use capone_reports::cell::{Cell, CellName, Detail};
use capone_reports::words;

use super::design::SweepDesign;
use super::variants::{self, Variant};
use crate::error::{Error, Result};
use crate::experiment::Experiment;
use crate::input::vary::{self, MOST_VARIANTS};
use crate::study::common::adaptation::{self, LearnFlags};
use crate::study::common::mixed::MixedFlag;
use crate::study::common::panel::{self, detailed};
use crate::study::flags::{PaceFlag, ToleranceFlag};
use crate::study::{Budget, Planner, Study};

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
            let notes = vary::drop_unfit_values(&mut axes, &planner.rulebook, &planner.counts);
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
