//! Which results two runs have in common, and the chance that noise explains each difference.

use std::collections::HashMap;

use capone_reports::analysis::statistic::Statistic;
use capone_reports::analysis::{CellResult, main_cells};
use capone_reports::cell::{Cell, CellName, Seating};
use capone_reports::measure::{CardEvent, Measure, Unit};
use capone_reports::role::Role;
use capone_reports::stats::{self, ALPHA, Difference};
use capone_reports::tally::{Moments, Tally};
use capone_reports::words;
use serde::Serialize;

use crate::lifecycle::RunSummary;
use crate::store::Run;
use crate::tracking::opponents::{self, Pool};

/// With fewer deals than this, the variance of a result cannot be estimated well enough to test it.
const FEWEST_DEALS: u64 = 20;

/// One result in both runs.
#[derive(Serialize)]
pub(crate) struct Comparison {
    #[serde(flatten)]
    pub(crate) cell: CellName,
    pub(crate) metric: String,
    /// The metric's name in plain words.
    #[serde(skip)]
    pub(crate) label: String,
    /// The bot that does better when this result rises, unless its opponents have changed.
    #[serde(skip)]
    helps: Option<String>,
    /// The bot that does worse when it rises: the field of a matchup.
    #[serde(skip)]
    hurts: Option<String>,
    /// The share of unfinished games in the old and the new run, where they are many.
    #[serde(skip)]
    pub(crate) unfinished: [Option<f64>; 2],
    #[serde(skip)]
    pub(crate) unit: Unit,
    pub(crate) old: f64,
    pub(crate) new: f64,
    /// Half the width of the difference's 95% interval, without a correction for multiple tests.
    pub(crate) margin: f64,
    #[serde(skip)]
    pub(crate) p_value: f64,
    pub(crate) p_adjusted: f64,
    pub(crate) moved: bool,
}

impl Comparison {
    /// Whether it is a result of the bot with this label.
    pub(super) fn concerns(&self, bot: &str) -> bool {
        [&self.helps, &self.hurts].iter().any(|label| label.as_deref() == Some(bot))
    }

    /// Whether it moved by more than noise, to the cost of the bot with this label.
    pub(crate) fn is_loss_for(&self, bot: &str) -> bool {
        let loser = if self.new < self.old { &self.helps } else { &self.hurts };
        self.moved && loser.as_deref() == Some(bot)
    }

    pub(super) fn judge(&mut self, p_adjusted: f64) {
        (self.p_adjusted, self.moved) = (p_adjusted, p_adjusted < ALPHA);
    }
}

/// The results of the cells that both runs have, and notes on the rest.
pub(super) fn compare(old: &RunSummary, new: &RunSummary) -> (Vec<Comparison>, Vec<String>) {
    let (old_cells, new_cells) = (cells_of(old), cells_of(new));
    let (old, new) = (&old.run, &new.run);
    let mut pairs = paired(&old_cells, &new_cells);
    pairs.retain(|&(before, after)| searches_agree((old, before), (new, after)));
    let (alike, other_pools): (Vec<_>, Vec<_>) =
        pairs.iter().copied().partition(|(old, new)| Pool::of(old.cell) == Pool::of(new.cell));
    let results: Vec<_> = alike.iter().map(|&(old, new)| in_cell(old, new)).collect();

    let mut notes = Vec::new();
    if !other_pools.is_empty() {
        notes.push(
            "Not compared, since the pools differ: the mixed tables, where every figure depends on \
             who else plays."
                .to_owned(),
        );
    }
    for (run, cells) in [(old, &old_cells), (new, &new_cells)] {
        let dir = run.dir.display();
        if !run.is_done() {
            notes.push(format!("{dir} is partial; the games that it has are compared."));
        }
        if let left @ 1.. = (cells.len() - pairs.len()) as u64 {
            let cells = words::counted(left, "set-up");
            notes.push(format!("Not compared, since only {dir} has them: {cells}."));
        }
    }
    if let few @ 1.. = results.iter().filter(|cell| cell.is_empty()).count() as u64 {
        let cells = words::counted(few, "set-up");
        notes.push(format!("Not compared, for want of {FEWEST_DEALS} deals: {cells}."));
    }
    let differ = results.iter().flatten().any(|result| result.old != result.new);
    if differ && old.experiment().seed == new.experiment().seed {
        notes.push(
            "Both runs have the same seed, so they play the same deals. `capone sweep` and `capone \
             compare` make use of that, and can show smaller changes than this."
                .to_owned(),
        );
    }
    (results.into_iter().flatten().collect(), notes)
}

/// The cells that a run played, and the matchups that it took over from an earlier tournament.
fn cells_of<'a>(summary: &'a RunSummary) -> Vec<CellResult<'a>> {
    let matchup = |(cell, tally): &'a (Cell, Tally)| CellResult {
        cell,
        tally,
        role: Role::Matchup,
        planned: 0,
        is_outplayed: false,
    };
    let own = summary.run.played().into_iter().filter(|it| it.role != Role::Audition);
    own.chain(summary.pool.inherited_matchups.iter().map(matchup)).collect()
}

/// Cells pair by name. Where each run has one line-up, such as a bot and its successor, they pair
/// whatever it is called. Auxiliary cells always go by their names, and pair only with their like.
fn paired<'a>(
    old: &'a [CellResult<'a>],
    new: &'a [CellResult<'a>],
) -> Vec<(&'a CellResult<'a>, &'a CellResult<'a>)> {
    let has_one = |cells: &[CellResult<'_>]| {
        main_cells(cells).windows(2).all(|two| two[0].name().lineup == two[1].name().lineup)
    };
    let by_lineup = !has_one(old) || !has_one(new);
    let key = |played: &'a CellResult<'a>| {
        let CellName { variant, players, lineup } = played.name();
        let auxiliary = !played.role.is_main();
        (variant, players, auxiliary, (by_lineup || auxiliary).then_some(lineup))
    };
    let mut old: HashMap<_, _> = old.iter().rev().map(|played| (key(played), played)).collect();
    new.iter().filter_map(|played| Some((old.remove(&key(played))?, played))).collect()
}

/// Whether two cells hold the same findings of a search. Two searches find different bots and rules
/// by chance, and give them the same names; comparing those would say nothing about a change.
fn searches_agree(old: (&Run, &CellResult<'_>), new: (&Run, &CellResult<'_>)) -> bool {
    let found = |(run, played): (&Run, &CellResult<'_>)| {
        let is_found = |bot: &&_| !run.experiment().bots.contains(bot);
        let bots = run.lineups().bots.iter().filter(|bot| played.cell.sides.contains(&bot.label));
        let changes = run.checkpoint.found.as_ref().map(|_| played.cell.changes.clone());
        (bots.filter(is_found).cloned().collect::<Vec<_>>(), changes.unwrap_or_default())
    };
    found(old) == found(new)
}

/// The results of one cell in both runs. A matchup and a test of skill have only one each.
fn in_cell(old: &CellResult<'_>, new: &CellResult<'_>) -> Vec<Comparison> {
    let is_skill = new.role == Role::Skill;
    let is_matchup = new.role == Role::Matchup;
    let compare = |measure: Measure| {
        let statistic = if is_skill { Statistic::SkillGain } else { Statistic::Tallied(measure) };
        let (old_statistic, bot) = match measure {
            _ if is_skill => (statistic, None),
            Measure::SideWins(_) if new.cell.seating == Seating::Alike => return None,
            Measure::SideWins(side) => {
                let old_side = Measure::SideWins(same_side(old, new, side)?);
                (Statistic::Tallied(old_side), Some(&new.cell.sides[usize::from(side)]))
            }
            // These repeat other figures, and would only blunt the test.
            Measure::SeatShare(_) | Measure::Opened(_) | Measure::Wealth(..) => return None,
            Measure::FamilyShare(_) => return None,
            Measure::Card(_, CardEvent::Dealt | CardEvent::Drawn) => return None,
            Measure::Course(_) => return None,
            // These test the chances, and say nothing of the game.
            Measure::BinChance(_) | Measure::BinWins(_) => return None,
            Measure::LogLoss | Measure::WealthLogLoss => return None,
            _ => (statistic, None),
        };
        let (before, after) = (old.tally.of(old_statistic.measure()), new.tally.of(measure));
        let (error, deals) = noise((&before, old.tally.deals), (&after, new.tally.deals))?;
        let (old_value, new_value) =
            (old_statistic.estimate(old)?.value, statistic.estimate(new)?.value);
        // The gain by skill is a share of the finished games, and fewer of them make it noisier.
        let finished = if is_skill { old.finished_share().min(new.finished_share()) } else { 1.0 };
        let error = error * measure.widening() * measure.unit().scale() / finished;
        let has_same_opponents = match (old_statistic.measure(), measure) {
            (Measure::SideWins(old_side), Measure::SideWins(side)) => {
                opponents::of_side(old.cell, old_side) == opponents::of_side(new.cell, side)
            }
            _ => false,
        };
        Some(Comparison {
            cell: new.name().clone(),
            metric: bot.map_or_else(|| statistic.name(), |bot| format!("win_rate of {bot}")),
            label: bot.map_or_else(|| statistic.label(), |bot| format!("win rate of {bot}")),
            helps: bot.filter(|_| has_same_opponents).cloned(),
            hurts: is_matchup.then(|| new.cell.sides[1].clone()),
            unfinished: [old, new].map(CellResult::many_unfinished),
            unit: measure.unit(),
            old: old_value,
            new: new_value,
            margin: error * stats::quantile(ALPHA, deals),
            p_value: stats::p_value((new_value - old_value) / error, deals),
            p_adjusted: 1.0,
            moved: false,
        })
    };
    let measures = match new.role.is_main() {
        true => Measure::all_with(new.cell, new.tally.own_cards(), new.tally.families()),
        false => vec![Measure::HERO],
    };
    measures.into_iter().filter_map(compare).collect()
}

/// The side of the old cell with the same label, or else the one that this side has replaced.
fn same_side(old: &CellResult<'_>, new: &CellResult<'_>, side: u8) -> Option<u8> {
    let (old, new, place) = (old.cell, new.cell, usize::from(side));
    if old.seating == Seating::Alike {
        return None;
    }
    let replaced = old.sides.get(place).is_some_and(|label| !new.sides.contains(label));
    let by_label = old.sides.iter().position(|label| *label == new.sides[place]);
    match old.sides.get(place) == Some(&new.sides[place]) {
        true => Some(side),
        false => {
            by_label.map(|at| at as u8).or((replaced && old.seating == new.seating).then_some(side))
        }
    }
}

/// The standard error of the difference of two ratios, and the deals on which it rests.
///
/// A short run may have seen none of a rare event, and so show no spread. The error is therefore
/// never taken below what the spread of both runs together implies.
fn noise(old: (&Moments, u64), new: (&Moments, u64)) -> Option<(f64, u64)> {
    let (old_deals, new_deals) = (old.0.effective_deals(), new.0.effective_deals());
    let fewest = Some(old_deals.min(new_deals).round() as u64).filter(|&it| it >= FEWEST_DEALS)?;
    let spread = old.0.variance()? * old_deals.powi(2) + new.0.variance()? * new_deals.powi(2);
    let pooled = (spread / (old_deals * new_deals)).sqrt();
    Some((Difference::independent(new, old)?.error.max(pooled), fewest))
}

#[cfg(test)]
mod tests {
    use capone_engine::Stream;
    use capone_reports::measure::Score;

    use super::*;

    /// The share of pairs of samples in which the difference counts at the 5% level.
    fn alarms(chances: [f64; 2], deals: [u64; 2]) -> f64 {
        let mut stream = Stream::new(6);
        let alarm = |_: &u32| {
            let [old, new] = [0, 1].map(|side| {
                let mut sums = Moments::default();
                let score = |_| Score { x: (stream.unit() < chances[side]).into(), y: 1 };
                (0..deals[side]).map(score).for_each(|score| sums.add(score));
                sums
            });
            let (error, deals) = noise((&old, deals[0]), (&new, deals[1])).unwrap();
            stats::p_value((new.ratio().unwrap() - old.ratio().unwrap()) / error, deals) < ALPHA
        };
        (0..2000).filter(alarm).count() as f64 / 2000.0
    }

    #[test]
    fn false_alarms_are_near_five_percent() {
        let share = alarms([0.25; 2], [500; 2]);
        assert!((0.035..0.065).contains(&share), "{share}");
    }

    #[test]
    fn a_rare_event_that_a_short_run_misses_is_no_alarm() {
        let share = alarms([0.025; 2], [100, 3000]);
        assert!(share < 0.05, "{share}");
    }

    #[test]
    fn a_difference_of_four_standard_errors_is_seen() {
        assert!(alarms([0.25, 0.37], [500; 2]) > 0.95);
    }
}
