//! The search for an edition.
//!
//! The `bench` plays candidates before a `jury`, and `merit` says which is better. On those build the
//! `race` between `neighbours`, the `exceptions` for one player count, which may `steer` its start cash,
//! the `finals`, in which each edition has a `learner` or more, and the `choice` among the finalists.
//!
//! With N for `--search-games`, the stages are:
//!
//! 1. **Changes for all player counts**, with `--printable`: a best-first search, with one round more than
//!    `--max-changes`. A round starts from the three best editions not yet started from, and races all that
//!    have one change more, one less, or another value. One whose length is wrong also races with the goal
//!    that should mend it.
//! 2. **Finals**, on new deals, for the user's rules and the best six editions, or three where players
//!    relearn. A table plays 2N games, and a slow one N. Two learners of the same rules can differ by 4
//!    points on a seat. So a player count goes by the mean of all learners who have practised its rules,
//!    and whichever finalist leads gets more, up to `--learn`.
//! 3. **Changes for one player count.** Up to three times, or twice where players relearn, the search goes
//!    on from the best finalist that it has not gone on from. The same race picks the exceptions, at the
//!    least fair count first, and start cash is steered by its measured effect. If the finalist was surely
//!    less fair among its learners than among the other judges, or too long, the changes for all first get
//!    another round. The result joins the finals, and again without any exception that did no good there.
//! 4. **The choice.** An edition gives way to one with fewer changes unless at some player count it is
//!    fairer, by a one-sided test at 5% in which the learners' spread counts as chance. Each change of the
//!    best is left out in turn. Among editions that reach the tolerance, the smallest wins: each changed key
//!    counts 1, a cash bonus 1 more for each level that it would buy, and any other number 1 more for
//!    moving by half.
//! 5. **Fresh deals**, with new learners. Without `--printable` each table is looked at after 30,000 games,
//!    and then whenever they have doubled. It stops if its verdict would stand with intervals a quarter
//!    wider, which makes an error at one look at least ten times as rare.
//!
//! | heat of a race | editions | games at a quick table | at a slow one | with learners: editions, games |
//! | --- | --- | --- | --- | --- |
//! | 1 | all | N/100 | | all |
//! | 2 | 60 | N/16 | | 32, N/30 |
//! | 3 | 16 | N/5 | N/30 | 10, N/8 |
//! | 4 | 6 | N/2 | N/8 | 4, N/3 |
//!
//! A table is slow if its bots cost over four times as much as the cheapest. The heats rank by the
//! fourth-power mean of every table's worst seat, shrunk for chance, which is steadier than the single
//! worst. The finals rank by the worst seats themselves: with `--printable`, 0.6 times the worst player
//! count's and 0.4 times the mean of all. Missing a limit by a tenth counts as 5 points, and missing the
//! wanted length by a quarter of a year as much as the tolerance. Both count only an eighth as much while
//! a further change could mend them.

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
