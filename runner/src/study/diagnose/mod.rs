//! `capone diagnose`: why is the game unfair, and which of its parts matter? It asks what causes the
//! seat advantage, which place in the order wins, what happens in each round of cards, and what each
//! mechanism is worth.

mod case;
mod causes;
mod charts;
mod design;
mod findings;
mod inquiry;
mod layout;
mod mechanisms;
mod positions;
mod request;
mod rounds;
mod summary;
mod suspect;
mod variants;
mod worth;

use capone_reports::cell::Detail;

use self::design::{DiagnoseDesign, TrainingFirst};
use self::findings::DiagnoseFindings;
use self::layout::denied_label;
pub(super) use self::request::Diagnose;
use crate::driver::Driver;
use crate::error::{Error, Result};
use crate::halt::Halt;
use crate::store::SearchResult;
use crate::study::{Design, Findings, Played};

impl Design for DiagnoseDesign {
    /// Adapts each learner once, to the user's rules. Adapting it again to the rules without each
    /// suspect would take ten times as long, and mix the luck of each training into every cause.
    fn search(&self, driver: &mut Driver<'_>) -> Result<SearchResult, Halt> {
        let TrainingFirst { adaptation, cells } =
            self.training.as_ref().ok_or_else(|| Error::bad_input("the run has no cells"))?;
        let under_own_rules = cells.iter().filter(|cell| cell.detail == Detail::Course);
        let mut bots = adaptation.train_for(under_own_rules.cloned().collect(), driver)?.bots;
        // The denied copies of a learner were planned with the network that it started from.
        let learners = bots.iter().filter(|bot| adaptation.learners.contains(&bot.label));
        for learner in Vec::from_iter(learners.cloned()) {
            for copy in &mut bots {
                let what = self.roles.denials.get(&copy.label);
                let what = what.filter(|what| copy.label == denied_label(&learner.label, what));
                let registry = &driver.runtime.registry;
                if let Some(adapted) =
                    what.and_then(|it| registry.denied(&learner, it, &copy.label))
                {
                    *copy = adapted;
                }
            }
        }
        Ok(SearchResult { bots, cells: cells.clone() })
    }

    fn findings<'a>(&'a self, played: &'a Played<'a>) -> Result<Box<dyn Findings + 'a>> {
        Ok(Box::new(DiagnoseFindings::new(self, played)?))
    }
}
