//! `capone sweep`: variants of the rules on the same deals as the baseline.

mod assumptions;
mod by_family;
mod charts;
mod design;
mod findings;
mod main_chart;
mod movements;
mod ranking;
mod request;
mod shifts;
mod summary;
mod tables;
mod variants;

use self::design::SweepDesign;
use self::findings::SweepFindings;
pub(super) use self::request::Sweep;
use crate::driver::Driver;
use crate::error::Result;
use crate::halt::Halt;
use crate::store::SearchResult;
use crate::study::common::adaptation;
use crate::study::{Design, Findings, Played};

impl Design for SweepDesign {
    fn search(&self, driver: &mut Driver<'_>) -> Result<SearchResult, Halt> {
        adaptation::search(self.adaptation.as_ref(), driver)
    }

    fn learners(&self) -> usize {
        adaptation::count_trainings(self.adaptation.as_ref())
    }

    fn train_one(&self, learner: usize, driver: &mut Driver<'_>) -> Result<(), Halt> {
        adaptation::train_one(self.adaptation.as_ref(), learner, driver)
    }

    fn findings<'a>(&'a self, played: &'a Played<'a>) -> Result<Box<dyn Findings + 'a>> {
        Ok(Box::new(SweepFindings::new(self, played)?))
    }
}
