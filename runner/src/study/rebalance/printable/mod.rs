//! `rebalance --printable`: one edition, with the same few changes at every player count.
//!
//! `levers` says what may change, `race` searches, `evidence` sums up the games of one edition,
//! `guards` says whether it is still the same game, and `confirmation` and `shortlist` report.

mod confirmation;
mod evidence;
mod guards;
mod levers;
mod race;
mod shortlist;

use capone_reports::cell::Cell;

pub(super) use self::confirmation::Confirmation;
pub(super) use self::levers::read as read_levers;
pub(super) use self::race::search;
use super::design::{Printable, RebalanceDesign};
use crate::error::Result;
use crate::study::common::panel;
use crate::study::{Budget, Planner};

/// A table that costs more than this many times the cheapest is too slow to screen with.
const SLOW: u64 = 4;

// The search and the confirmation together take about six minutes on two cores.
const SEARCH: Budget = Budget { seconds: 1_500, most_games: 30_000 };
const CONFIRMATION: Budget = Budget { seconds: 150, most_games: 30_000 };

/// Completes a design for `--printable`, and returns the default games of the confirmation.
pub(super) fn plan(
    design: &mut RebalanceDesign,
    max_changes: usize,
    search_games: Option<u64>,
    planner: &mut Planner<'_>,
) -> Result<u64> {
    let skill = panel::skill_players(planner)?;
    let step_nanos = |lineups: &[String]| {
        planner.step_nanos(&Vec::<Cell>::from_iter(design.tables(&planner.counts, lineups)))
    };
    let costs = design.searched.chunks(1).map(step_nanos).collect::<Result<Vec<u64>>>()?;
    let cheapest = costs.iter().copied().min().unwrap_or_default();
    let costs = design.searched.iter().zip(costs);
    let mut slow: Vec<String> =
        costs.filter(|(_, cost)| *cost > SLOW * cheapest).map(|(it, _)| it.clone()).collect();

    let slow_nanos = step_nanos(&slow)?;
    let quick_nanos = step_nanos(&design.searched)? - slow_nanos;
    let search = Budget { most_games: SEARCH.most_games.min(design.enough_games()), ..SEARCH };
    let affordable = search.games(race::nanos_per_search_game(quick_nanos, slow_nanos));
    let games = CONFIRMATION.games(2 * step_nanos(&design.shown)?);
    // Where `--bot` has left the learned player out, it still has a test of skill.
    let learned = planner.built_in("learned")?;
    slow.extend(Some(learned).filter(|it| !design.searched.contains(it)));
    design.search_games = search_games.unwrap_or(affordable);
    design.printable = Some(Printable { max_changes, slow, skill });
    Ok(games)
}
