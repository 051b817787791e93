//! Playing one chunk: from deals through games to tallies and streamed bytes.

use capone_bots::Cancel;
use capone_engine::record::Recorder;
use capone_reports::cell::Detail;
use capone_reports::measure::{
    CourseObserver, FinishedGame, Measure, MetricsObserver, Score, SuspenseObserver,
};
use capone_reports::tally::Tally;

use crate::chunk::Chunk;
use crate::error::BotFailure;
use crate::fitter::Fitter;
use crate::instances::{Instances, ScheduledGame};
use crate::plan::Plan;
use crate::results::{ChunkResult, DealResult, tally_steps};

/// Cache blocking: the steps that one cell plays in a row, while its tables and sums are hot.
const STEPS_A_BLOCK: usize = 8;

pub(crate) struct Worker<'a> {
    pub(crate) plan: &'a Plan<'a>,
    pub(crate) active: &'a [bool],
    pub(crate) cancel: &'a Cancel,
    pub(crate) instances: &'a mut Instances,
}

impl Worker<'_> {
    /// Plays a chunk. If a bot fails, the result holds the whole steps before that game.
    pub(crate) fn play(&mut self, chunk: &Chunk) -> (ChunkResult, Option<Box<BotFailure>>) {
        let cells = &self.plan.cells()[chunk.cells.clone()];
        let active = self.active;
        self.fitter().share_the_work(chunk, active);
        let mut output = ChunkResult { end: chunk.steps.start, ..ChunkResult::default() };
        let has_all_cells = cells.len() == self.plan.cells().len();
        if has_all_cells {
            output.tallies = vec![Tally::default(); cells.len()];
        }
        // Streamed files list the games step by step.
        let streams = cells.iter().any(|planned| planned.rows.is_some() || planned.recorded);
        let length = if streams || !has_all_cells { 1 } else { STEPS_A_BLOCK };
        let mut block = vec![vec![DealResult::default(); cells.len()]; length];
        let mut watch = MetricsObserver::default();
        for first in chunk.steps.clone().step_by(length) {
            let whole = (output.rows.len(), output.records.len());
            let mut steps = first..chunk.steps.end.min(first + length as u64);
            let mut failure = None;
            for (index, planned) in cells.iter().enumerate() {
                let (each, active) =
                    (planned.cell.steps_a_deal(), self.active[chunk.cells.start + index]);
                for (step, results) in steps.clone().zip(&mut block) {
                    let result = &mut results[index];
                    result.played = active && (each == 1 || step % each == 0);
                    let deal = if each == 1 { step } else { step / each };
                    if result.played
                        && let Err(failed) = self.deal(
                            chunk.cells.start + index,
                            deal,
                            result,
                            &mut watch,
                            &mut output,
                        )
                    {
                        // The other cells stop short of this step. One of them may fail still earlier.
                        (steps.end, failure) = (step, Some(failed));
                        break;
                    }
                }
            }
            let block = &block[..(steps.end - first) as usize];
            for (planned, result) in block.iter().flat_map(|results| cells.iter().zip(results)) {
                output.games += u64::from(result.played) * planned.cell.games_a_deal();
            }
            if has_all_cells {
                tally_steps(&mut output.tallies, self.plan, block);
            } else if let ([results], true) = (block, first == chunk.steps.start) {
                // No cell begins a deal at any later step of such a chunk.
                output.deals.clone_from(results);
            }
            output.end = steps.end;
            if failure.is_some() {
                output.rows.truncate(whole.0);
                output.records.truncate(whole.1);
                return (output, failure);
            }
        }
        (output, None)
    }

    fn fitter(&mut self) -> Fitter<'_> {
        Fitter { plan: self.plan, cancel: self.cancel, instances: self.instances }
    }

    /// Plays one deal in every rotation that the cell asks for.
    fn deal(
        &mut self,
        cell: usize,
        number: u64,
        result: &mut DealResult,
        watch: &mut MetricsObserver,
        output: &mut ChunkResult,
    ) -> Result<(), Box<BotFailure>> {
        let (plan, cancel, planned) = (self.plan, self.cancel, &self.plan.cells()[cell]);
        let players = planned.rules.players();
        let placement = plan.placement(planned, number);
        result.scores.clear();
        result.scores.resize(planned.measures.len(), Score::default());
        result.lengths.clear();
        (result.table, result.wins) = (placement.table, [0; 6]);
        let (each, oddsmaker) =
            (planned.cell.games_a_deal(), self.fitter().oddsmaker(planned, number)?);
        for rotation in 0..each {
            let (places, sides) = placement.rotated(rotation);
            let (game, sides) = (number * each + rotation, &sides[..players.get()]);
            let scheduled = ScheduledGame {
                plan,
                planned,
                game,
                deal: placement.deal,
                sides,
                cancel,
                explanations: None,
            };
            let watched = planned.cell.detail > Detail::Results;
            if watched {
                *watch = MetricsObserver::new(planned.cell.detail);
            }
            let mut course = (planned.cell.detail >= Detail::Course).then(CourseObserver::default);
            let mut followed = oddsmaker.map(|it| SuspenseObserver::new(it, players, sides));
            let played = if planned.recorded || planned.has_outside_bot {
                let mut recorder = Recorder(scheduled.blank_record());
                let watchers =
                    (watched.then_some(&mut *watch), (course.as_mut(), followed.as_mut()));
                let observers = &mut (&mut recorder, watchers);
                let played = self.instances.play(scheduled, observers).map_err(|mut failure| {
                    failure.record = Some(recorder.0.clone());
                    failure
                })?;
                if planned.recorded {
                    serde_json::to_writer(&mut output.records, &recorder.0)
                        .expect("a record is plain data");
                    output.records.push(b'\n');
                }
                if planned.has_outside_bot && rotation == 0 {
                    output.outside_games.push((cell, recorder.0));
                }
                played
            } else if course.is_some() || followed.is_some() {
                self.instances
                    .play(scheduled, &mut (&mut *watch, (course.as_mut(), followed.as_mut())))?
            } else if watched {
                self.instances.play(scheduled, watch)?
            } else {
                self.instances.play(scheduled, &mut ())?
            };
            let facts = FinishedGame::new(&played.end, played.decisions, sides, watch);
            let facts = facts.with(course.as_ref(), followed.as_ref().map(|it| &it.suspense));
            Measure::add_game(&planned.measures, &facts, &mut result.scores);
            result.lengths.extend((!facts.winners.is_empty()).then_some(played.end.year()));
            for seat in facts.winners.iter() {
                result.wins[usize::from(places[seat.index()])] += facts.wins(seat);
            }
            if let Some(rows) = &planned.rows {
                rows.write(&mut output.rows, game, number, &facts);
            }
        }
        Ok(())
    }
}
