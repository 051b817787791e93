//! `capone balance`: is the game fair at each player count, however it is played?

mod design;
mod findings;
mod request;
mod summary;

use self::design::BalanceDesign;
use self::findings::BalanceFindings;
pub(super) use self::request::Balance;
use crate::driver::Driver;
use crate::error::Result;
use crate::halt::Halt;
use crate::store::SearchResult;
use crate::study::common::adaptation;
use crate::study::{Design, Findings, Played};

impl Design for BalanceDesign {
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
        Ok(Box::new(BalanceFindings::new(self, played)))
    }
}
