//! `capone compare`: two bots in the same seat on the same deals, until the answer is known.

use capone_reports::analysis::duel::{self, Duel, DuelVerdict};
use capone_reports::analysis::{CellResult, games};
use capone_reports::cell::Cell;
use capone_reports::report::Report;
use serde::{Deserialize, Serialize};

use super::flags::{self, ToleranceFlag};
use super::{Budget, Design, Planner, Study};
use crate::error::Result;
use crate::experiment::Experiment;
use crate::store::Run;

/// Decide which of two bots is better, stopping as soon as that is known
#[derive(clap::Args, Debug)]
#[command(after_help = "Example: capone compare new.toml heuristic --players 4 --require a_better")]
pub(crate) struct Compare {
    /// The first bot, as --bot takes it
    a: String,
    /// The second bot
    b: String,
    /// Fill the other seats with this bot
    #[arg(long, value_name = "SPEC", default_value = "heuristic")]
    field: String,
    #[command(flatten)]
    tolerance: ToleranceFlag,
    /// Exit with 3 unless every verdict is this: a_better, b_better, equal, or not_worse (A is no
    /// more than the tolerance behind B)
    #[arg(long, value_name = "VERDICT", value_parser = verdict)]
    require: Option<DuelVerdict>,
}

fn verdict(text: &str) -> Result<DuelVerdict, String> {
    flags::word(
        "verdict",
        text,
        &[DuelVerdict::ABetter, DuelVerdict::BBetter, DuelVerdict::Equal, DuelVerdict::NotWorse],
        DuelVerdict::name,
    )
}

impl Study for Compare {
    const NAME: &str = "compare";
    const CAN_SHARD: bool = false;
    type Design = CompareDesign;

    fn plan(&self, mut planner: Planner<'_>) -> Result<Experiment> {
        let (a, b) = (planner.bot("<A>", &self.a)?, planner.bot("<B>", &self.b)?);
        let field = planner.bot("--field", &self.field)?;
        let mut cells = Vec::new();
        for &players in &planner.counts {
            let baseline = Some(cells.len());
            cells.extend([
                Cell::alone(players, &a, &field),
                Cell { baseline, ..Cell::alone(players, &b, &field) },
            ]);
        }
        let design = CompareDesign { tolerance: self.tolerance.tolerance, require: self.require };
        // A comparison usually stops long before `--games`, so that limit can be higher than usual.
        planner.finish(design, cells, Budget { most_games: 1_000_000, ..Budget::USUAL })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct CompareDesign {
    tolerance: f64,
    require: Option<DuelVerdict>,
}

impl CompareDesign {
    fn duels<'a>(&self, cells: &[CellResult<'a>]) -> Vec<Duel<'a>> {
        match self.require {
            Some(DuelVerdict::NotWorse) => duel::gate(cells, self.tolerance),
            _ => duel::judge(cells, self.tolerance),
        }
    }
}

impl Design for CompareDesign {
    fn describe(&self, _: &Run, cells: &[CellResult<'_>], report: &mut Report) {
        let duels = self.duels(cells);
        duel::add(report, &duels, self.tolerance);
        report.tables.push(games::summary(cells));
        report.findings.extend(games::unfinished(cells));
        report.tolerance = Some(self.tolerance);
        report.check = self.require.map(|wanted| duels.iter().all(|duel| duel.verdict == wanted));
        // Two bots that never win are alike at any strength, so such a pass would show nothing.
        if self.require == Some(DuelVerdict::NotWorse) && duels.iter().any(Duel::is_outclassed) {
            report.check = Some(false);
            report
                .findings
                .push("The check fails, since this field cannot tell the two apart.".into());
        }
    }

    /// The looks are about a tenth apart, and fall where every player count has whole deals.
    fn next_look(&self, cursor: u64) -> Option<u64> {
        const WHOLE_DEALS: u64 = 60;
        let mut looks = std::iter::successors(Some(WHOLE_DEALS), |look| {
            Some((look + look / 10).next_multiple_of(WHOLE_DEALS))
        });
        looks.find(|&look| look > cursor)
    }

    fn still_open(&self, cells: &[CellResult<'_>]) -> Vec<bool> {
        let duels = self.duels(cells);
        // Once the gate has failed at one player count, the others cannot save it.
        let has_failed = duels.iter().any(|duel| duel.verdict == DuelVerdict::Worse);
        duels
            .iter()
            .flat_map(|duel| [duel.verdict == DuelVerdict::Undecided && !has_failed; 2])
            .collect()
    }
}
