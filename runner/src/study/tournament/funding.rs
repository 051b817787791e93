//! How a tournament spends its games when `--games` is not given: on the ratings first, and on the
//! matchups with what is left.

use std::num::NonZeroU32;

use capone_reports::cell::Cell;

use crate::error::Result;
use crate::study::{Budget, Planner};

/// More than usual, since the matchups of a small pool take nearly all of it.
const BUDGET: Budget = Budget { seconds: 150, ..Budget::USUAL };

/// The deals of the mixed tables for each bot of the pool: the fewest that rate it, whatever they
/// cost, and as many as rate it well.
const LEAST_DEALS_A_BOT: u64 = 4;
const AMPLE_DEALS_A_BOT: u64 = 20;

/// A matchup with fewer games than this shows nothing.
const LEAST_MATCHUP_GAMES: u64 = 30;

/// The games of the mixed tables, and how many of those pass for each game of a matchup.
#[derive(Clone, Copy)]
pub(super) struct Funding {
    pub(super) games: u64,
    /// `None` if no matchups are played.
    pub(super) matchup_stride: Option<NonZeroU32>,
}

impl Funding {
    /// The funding of these cells, none of which has a stride yet.
    pub(super) fn by_cost(cells: &[Cell], planner: &Planner<'_>) -> Result<Self> {
        let (matchups, pools): (Vec<_>, Vec<_>) =
            cells.iter().cloned().partition(|it| it.auxiliary);
        let (pool_nanos, matchup_nanos) =
            (planner.step_nanos(&pools)?, planner.step_nanos(&matchups)?);
        let for_ratings = Budget { seconds: BUDGET.seconds / 2, ..BUDGET }.games(pool_nanos);
        let wanted = for_ratings.clamp(least_games(planner), games_for(AMPLE_DEALS_A_BOT, planner));
        let games = BUDGET.games(pool_nanos + matchup_nanos).max(wanted);
        let left = (BUDGET.seconds * 1_000_000_000).saturating_sub(games * pool_nanos);
        let matchup_games = (left / matchup_nanos.max(1)).min(games);
        let stride = (matchup_games >= LEAST_MATCHUP_GAMES).then(|| games.div_ceil(matchup_games));
        Ok(Self { games, matchup_stride: stride.and_then(|it| NonZeroU32::new(it as u32)) })
    }

    /// Gives the matchups among `cells` their stride, or leaves them out.
    pub(super) fn apply(self, cells: &mut Vec<Cell>) {
        cells.retain(|cell| !cell.auxiliary || self.matchup_stride.is_some());
        let stride = self.matchup_stride.filter(|stride| stride.get() > 1);
        cells.iter_mut().filter(|cell| cell.auxiliary).for_each(|cell| cell.stride = stride);
    }
}

/// The fewest games of the mixed tables that rate every bot.
pub(super) fn least_games(planner: &Planner<'_>) -> u64 {
    games_for(LEAST_DEALS_A_BOT, planner)
}

fn games_for(deals_a_bot: u64, planner: &Planner<'_>) -> u64 {
    let most_players = planner.counts.iter().map(|it| it.get()).max().unwrap_or_default();
    deals_a_bot * (planner.bots.len() * most_players) as u64
}
