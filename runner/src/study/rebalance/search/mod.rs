//! The search for an edition. docs/statistics.md describes its stages.
//!
//! The `bench` plays candidates before a `jury`, and `merit` says which is better. On those build the
//! `race` between `neighbours`, the `exceptions` for one player count, which may `steer` its start cash,
//! the `finals`, in which players relearn, and the `choice` among the finalists.

mod bench;
mod choice;
mod exceptions;
mod finals;
mod jury;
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

pub(super) fn search(design: &RebalanceDesign, driver: &mut Driver<'_>) -> Result<Shortlist, Halt> {
    let panel = Jury::of_judges(design, &driver.experiment.player_counts());
    let mut bench = Bench::new(design, driver);
    let mut finals = Finals::open(&panel, &mut bench)?;

    if let Some(printable) = design.printable {
        let levers = Vec::from_iter(Lever::at(&design.levers, None));
        let scope = Scope { players: None, levers: &levers };
        // One round for each change, and one more to adjust them.
        let best =
            bench.explore(&Candidate::default(), scope, &panel, printable.max_changes + 1)?;
        let places = if design.adaptation.is_some() { FINALISTS_THAT_RELEARN } else { FINALISTS };
        let better_than_own = best.into_iter().take_while(|it| !it.is_empty());
        for candidate in race::unlike(better_than_own, places, design.adaptation.is_some()) {
            finals.enter(candidate, &mut bench)?;
        }
    }
    for _ in 0..REVISIONS {
        let Some(revised) = finals.revise_the_best(&mut bench)? else { break };
        finals.enter(revised, &mut bench)?;
    }
    choice::shortlist(finals, &mut bench)
}
