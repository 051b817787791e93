//! `capone balance`: is the game fair at each player count, however it is played?

use capone_reports::analysis::fairness::{self, Fairness, Judgement};
use capone_reports::analysis::{CellResult, audition, figures, games, main_cells, minutes, seats};
use capone_reports::cell::{Cell, Detail};
use capone_reports::length::Pace;
use capone_reports::report::{NextStep, Report};
use capone_reports::words;
use serde::{Deserialize, Serialize};

use super::adaptation::{self, Adaptation, LearnFlags};
use super::flags::{PaceFlag, RequireFair, ToleranceFlag};
use super::mixed::MixedFlag;
use super::next_step::{self, SAME_GAME};
use super::{Budget, Design, Planner, Study, panel};
use crate::driver::Driver;
use crate::error::Result;
use crate::executor::Halt;
use crate::experiment::Experiment;
use crate::shell::path_word;
use crate::store::{Run, SearchResult};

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

/// The same table with every metric.
pub(super) fn detailed(table: Cell) -> Cell {
    Cell { detail: Detail::Everything, ..table }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct BalanceDesign {
    tolerance: f64,
    require_fair: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    adaptation: Option<Adaptation>,
    #[serde(default, skip_serializing_if = "Pace::is_default")]
    seconds_per_turn: Pace,
}

impl Design for BalanceDesign {
    fn search(&self, driver: &mut Driver<'_>) -> Result<SearchResult, Halt> {
        adaptation::search(self.adaptation.as_ref(), driver)
    }

    fn describe(&self, run: &Run, cells: &[CellResult<'_>], report: &mut Report) {
        let main = main_cells(cells);
        let judgements = fairness::judge(&main, self.tolerance);
        fairness::add_table(report, &judgements, self.tolerance);
        seats::describe(report, &judgements);
        report.findings.extend(games::shared_wins(&main));
        games::add_tables(report, &main);
        figures::add_tables(report, cells);
        audition::describe(report, cells);
        figures::describe(report, cells);
        minutes::add_columns(report, &main, self.seconds_per_turn);
        minutes::add_overview(report, &main, self.seconds_per_turn);
        let judgements = fairness::competent(&judgements);
        let learn = next_step::learn_first(run, cells, self.adaptation.is_some());
        report.next = learn.or_else(|| Some(what_next(run, &judgements)));
        adaptation::describe(self.adaptation.as_ref(), &judgements, self.tolerance, report);
        report.check =
            self.require_fair.then(|| judgements.iter().all(|it| it.verdict == Fairness::Fair));
    }
}

/// An unfair game needs a diagnosis, an open verdict more games, and a fair game can be shown.
fn what_next(run: &Run, judgements: &[Judgement<'_>]) -> NextStep {
    let folder = path_word(&run.dir);
    let needed = judgements.iter().map(|it| it.games_needed).max().unwrap_or_default();
    let is_contest = judgements.iter().all(|it| it.played.no_contest().is_none());
    let is_unfair = judgements.iter().any(|it| it.verdict == Fairness::Unfair);
    if judgements.iter().all(|it| it.verdict == Fairness::Fair) {
        next_step::suggest("print a page that says so", &["report", "--brief", &folder], run, &[])
    } else if is_unfair {
        next_step::suggest("find out why it is unfair", &["diagnose"], run, &SAME_GAME)
    } else if run.experiment().games < needed && is_contest {
        let words = ["resume", &folder, "--games", &words::round_games(needed)];
        next_step::suggest("play enough games for a verdict", &words, run, &[])
    } else {
        next_step::suggest("see what decides these games", &["diagnose"], run, &SAME_GAME)
    }
}
