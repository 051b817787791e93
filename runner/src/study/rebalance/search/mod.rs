//! The search for an edition. docs/statistics.md describes its stages.
//!
//! The `bench` plays candidates before a `jury`, and `merit` says which is better. On those build the
//! `race` between `neighbours`, the `exceptions` for one player count, which may `steer` its start cash,
//! the `finals`, in which each edition has a `learner` or more, and the `choice` among the finalists.

mod bench;
mod choice;
mod exceptions;
mod finals;
mod jury;
mod learner;
mod merit;
mod neighbours;
mod race;
mod steer;

use self::bench::Bench;
use self::finals::Finals;
use self::jury::Jury;
use self::neighbours::Scope;
pub(super) use self::race::nanos_per_search_game;
use super::candidate::Candidate;
use super::design::RebalanceDesign;
use super::levers::Lever;
use super::shortlist::Shortlist;
use crate::driver::Driver;
use crate::halt::Halt;

/// The editions for all player counts that enter the finals: few if each needs a training.
const FINALISTS: usize = 6;
const FINALISTS_THAT_RELEARN: usize = 3;
/// The most times that the search goes on from a finalist.
const REVISIONS: usize = 3;
const REVISIONS_THAT_RELEARN: usize = 2;

pub(super) fn search(design: &RebalanceDesign, driver: &mut Driver<'_>) -> Result<Shortlist, Halt> {
    let panel = Jury::of_judges(design, &driver.experiment.player_counts());
    let mut bench = Bench::new(design, driver);
    let mut finals = Finals::open(&panel, &mut bench)?;
    let relearns = design.adaptation.is_some();

    if let Some(printable) = design.printable {
        let levers = Vec::from_iter(Lever::at(&design.levers, None));
        let scope = Scope { players: None, levers: &levers };
        // One round for each change, and one more to adjust them.
        let best =
            bench.explore(&Candidate::default(), scope, &panel, printable.max_changes + 1)?;
        let places = if relearns { FINALISTS_THAT_RELEARN } else { FINALISTS };
        let better_than_own = best.into_iter().take_while(|it| !it.is_empty());
        for candidate in race::unlike(better_than_own, places, relearns) {
            finals.enter(candidate, &mut bench)?;
        }
    }
    finals.test_the_leaders(&mut bench)?;
    for _ in 0..if relearns { REVISIONS_THAT_RELEARN } else { REVISIONS } {
        let Some(revised) = finals.revise_the_best(&mut bench)? else { break };
        finals.enter(revised.clone(), &mut bench)?;
        // The worst seat of a single learner looks worse than the mean's, so it would never lead.
        finals.complete_jury(&revised, &mut bench)?;
        if let Some(proven) = finals.with_proven_exceptions(&revised, design) {
            finals.enter(proven, &mut bench)?;
        }
        finals.test_the_leaders(&mut bench)?;
    }
    choice::shortlist(finals, &mut bench)
}
