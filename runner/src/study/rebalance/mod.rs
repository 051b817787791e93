//! `capone rebalance`: a few changes to the rules that make the game fair, and keep it the same game.
//!
//! The `search` looks for a `candidate` among the `levers` and within the `limits`, and leaves a
//! `shortlist`. Its best editions are then played on fresh deals, which the `findings` rest on.

mod candidate;
mod confirmation;
mod design;
mod early_stop;
mod evidence;
mod findings;
mod length;
mod levers;
mod limits;
mod migration;
mod request;
mod rules_file;
mod search;
mod shortlist;
mod summary;

use capone_reports::analysis::CellResult;

use self::design::RebalanceDesign;
use self::findings::RebalanceFindings;
pub(crate) use self::limits::usual_limits;
pub(super) use self::request::Rebalance;
use crate::driver::Driver;
use crate::error::Result;
use crate::experiment::Experiment;
use crate::halt::Halt;
use crate::store::SearchResult;
use crate::study::{Design, Findings, Played};

impl Design for RebalanceDesign {
    fn search(&self, driver: &mut Driver<'_>) -> Result<SearchResult, Halt> {
        let shortlist = search::search(self, driver)?;
        driver.keep_best(shortlist.listed[0].candidate.by_count());
        let found = confirmation::cells(self, &shortlist, driver)?;
        driver.keep_search_findings(&shortlist);
        driver.forget_rounds();
        Ok(found)
    }

    /// From searches by the panel, whose path no plan can foresee.
    fn search_seconds(&self, experiment: &Experiment) -> f64 {
        const FOR_A_SEARCH_GAME: f64 = 0.02;
        const FOR_A_FRESH_GAME: f64 = 0.002;
        const FOR_THE_LEARNERS: f64 = 800.0;
        let for_a_count = self.search_games as f64 * FOR_A_SEARCH_GAME
            + experiment.games as f64 * FOR_A_FRESH_GAME;
        let learning = if self.adaptation.is_some() { FOR_THE_LEARNERS } else { 0.0 };
        for_a_count * experiment.rules.len() as f64 + learning
    }

    fn findings<'a>(&'a self, played: &'a Played<'a>) -> Result<Box<dyn Findings + 'a>> {
        Ok(Box::new(RebalanceFindings::new(self, played)?))
    }

    fn next_look(&self, cursor: u64) -> Option<u64> {
        early_stop::next_look(cursor).filter(|_| self.stops_early())
    }

    fn still_open(&self, cells: &[CellResult<'_>]) -> Vec<bool> {
        early_stop::still_open(cells, self.tolerance)
    }
}
