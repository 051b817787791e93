//! `capone playtests`: do a designer's real games look like the simulated ones? docs/statistics.md
//! has the methods.

mod charts;
mod check;
mod comparison;
mod design;
mod findings;
mod fit;
mod folder;
mod fun;
mod likeness;
mod overview;
mod pace;
mod power;
mod request;
mod resemblance;
mod sentences;
mod summary;
#[cfg(test)]
mod tests;
mod timing;

use self::design::PlaytestsDesign;
use self::findings::PlaytestsFindings;
pub(super) use self::request::Playtests;
use crate::driver::Driver;
use crate::error::Result;
use crate::halt::Halt;
use crate::store::SearchResult;
use crate::study::common::adaptation;
use crate::study::{Design, Findings, Played};

impl Design for PlaytestsDesign {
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
        Ok(Box::new(PlaytestsFindings::new(self, played)))
    }
}
