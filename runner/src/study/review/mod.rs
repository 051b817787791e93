//! `capone review`: where does a bot or a person lose its chance of winning?

mod design;
mod findings;
mod habits;
mod judging;
mod request;
mod summary;
mod tables;
mod trials;
mod verdicts;

use self::design::ReviewDesign;
use self::findings::ReviewFindings;
pub(super) use self::request::Review;
use crate::driver::Driver;
use crate::error::Result;
use crate::halt::Halt;
use crate::store::SearchResult;
use crate::study::{Design, Findings, Played};

impl Design for ReviewDesign {
    /// All its work is done here, a game at a time. It finds no cell to play afterwards.
    fn search(&self, driver: &mut Driver<'_>) -> Result<SearchResult, Halt> {
        let (experiment, registry) = (driver.experiment, &driver.runtime.registry);
        driver.meter.name_stage("reviewing");
        driver.each_task(self.records.len(), |number, cancel| {
            judging::review_game(self, number, experiment, registry, cancel)
        })?;
        Ok(SearchResult { bots: experiment.bots.clone(), cells: Vec::new() })
    }

    fn findings<'a>(&'a self, played: &'a Played<'a>) -> Result<Box<dyn Findings + 'a>> {
        Ok(Box::new(ReviewFindings::new(self, played.run)?))
    }
}
