//! `capone compare`: two bots in the same seat on the same deals, until the answer is known.

mod findings;
mod summary;
#[cfg(test)]
mod tests;

use capone_reports::analysis::CellResult;
use capone_reports::cell::Cell;
use serde::{Deserialize, Serialize};

use self::findings::{CompareFindings, DuelVerdict};
use crate::error::Result;
use crate::experiment::Experiment;
use crate::study::flags::{self, ToleranceFlag};
use crate::study::{Budget, Design, Findings, Planner, Played, Study};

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

impl Design for CompareDesign {
    fn findings<'a>(&'a self, played: &'a Played<'a>) -> Result<Box<dyn Findings + 'a>> {
        Ok(Box::new(CompareFindings::new(&played.cells, self.tolerance, self.require)))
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
        let findings = CompareFindings::new(cells, self.tolerance, self.require);
        let is_open = |verdict| verdict == DuelVerdict::Undecided && !findings.has_gate_failed();
        findings.duels.iter().flat_map(|duel| [is_open(duel.verdict); 2]).collect()
    }
}
