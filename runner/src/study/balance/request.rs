//! The flags of `capone balance`, and how they become its cells.

use super::design::BalanceDesign;
use crate::error::Result;
use crate::experiment::Experiment;
use crate::study::common::adaptation::{self, LearnFlags};
use crate::study::common::mixed::MixedFlag;
use crate::study::common::panel::{self, detailed};
use crate::study::flags::{PaceFlag, RequireFair, ToleranceFlag};
use crate::study::{Budget, Planner, Study};

/// Under a minute on two cores, in which `learned` settles a gap of 2 points at each player count.
const BUDGET: Budget = Budget { seconds: 160, ..Budget::USUAL };

/// Judge whether every seat has the same chance, among several kinds of player
#[derive(clap::Args, Debug)]
#[command(after_help = "Example: capone balance --rules mine.toml --require fair")]
pub(crate) struct Balance {
    /// Fill a table with this bot; repeatable [default: the panel, which is learned and the four styles
    /// of heuristic: balanced (plays to win), cautious (stakes high), aggressive (outbids) and
    /// vengeful (hits back)]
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
    #[command(flatten)]
    require: RequireFair,
}

impl Study for Balance {
    const NAME: &str = "balance";
    const CAN_SHARD: bool = true;
    type Design = BalanceDesign;

    fn plan(&self, mut planner: Planner<'_>) -> Result<Experiment> {
        let judges = panel::judges(&mut planner, &self.bot)?;
        let mixed = self.mixed.plan(&judges)?;
        let adaptation = self.learn.plan(&mut planner)?;
        let labels = adaptation::with_learners(&mixed.lineups(&judges), adaptation.as_ref());
        let skill_players = panel::skill_players(&mut planner)?;
        let mut cells = Vec::new();
        for players in planner.counts.clone() {
            cells.extend(labels.iter().map(|label| detailed(mixed.cell(players, label))));
            cells.extend(panel::skill_cells(players, &skill_players));
        }
        cells.extend(panel::auditions(&mut planner, &cells, &judges)?);
        adaptation::finish(&planner, cells, BUDGET, adaptation, |adaptation| BalanceDesign {
            tolerance: self.tolerance.tolerance,
            require_fair: self.require.is_given(),
            adaptation,
            seconds_per_turn: self.pace.pace(),
        })
    }
}
