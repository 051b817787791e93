//! Playing one chunk: from deals through games to tallies and streamed bytes.

use capone_bots::Cancel;
use capone_engine::record::Recorder;
use capone_reports::cell::Detail;
use capone_reports::measure::{FinishedGame, MetricsObserver, Score};
use capone_reports::tally::Tally;

use super::chunk::Chunk;
use super::instances::{BotFailure, Instances, ScheduledGame};
use super::plan::{Plan, PlannedCell};
use super::results::{ChunkResult, DealResult, tally_step};

pub(super) struct Worker<'a> {
    pub(super) plan: &'a Plan<'a>,
    pub(super) active: &'a [bool],
    pub(super) cancel: &'a Cancel,
    pub(super) instances: &'a mut Instances,
}

impl Worker<'_> {
    /// Plays a chunk. If a bot fails, the result holds the whole steps before that game.
    pub(super) fn play(&mut self, chunk: &Chunk) -> (ChunkResult, Option<Box<BotFailure>>) {
        let cells = &self.plan.cells()[chunk.cells.clone()];
        let mut output = ChunkResult { end: chunk.steps.start, ..ChunkResult::default() };
        let has_all_cells = cells.len() == self.plan.cells().len();
        if has_all_cells {
            output.tallies = vec![Tally::default(); cells.len()];
        }
        let mut results = vec![DealResult::default(); cells.len()];
        let mut watch = MetricsObserver::default();
        for step in chunk.steps.clone() {
            let whole = (output.rows.len(), output.records.len());
            for ((planned, result), &active) in
                cells.iter().zip(&mut results).zip(&self.active[chunk.cells.clone()])
            {
                let each = planned.cell.games_a_deal();
                result.played = active && (each == 1 || step % each == 0);
                let deal = if each == 1 { step } else { step / each };
                if result.played
                    && let Err(failure) = self.deal(planned, deal, result, &mut watch, &mut output)
                {
                    output.rows.truncate(whole.0);
                    output.records.truncate(whole.1);
                    return (output, Some(failure));
                }
            }
            let played = cells.iter().zip(&results).filter(|(_, result)| result.played);
            let games: u64 = played.map(|(planned, _)| planned.cell.games_a_deal()).sum();
            if has_all_cells {
                tally_step(&mut output.tallies, self.plan, &results);
            } else if step == chunk.steps.start {
                // No cell begins a deal at any later step of such a chunk.
                output.deals.clone_from(&results);
            }
            output.games += games;
            output.end = step + 1;
        }
        (output, None)
    }

    /// Plays one deal in every rotation that the cell asks for.
    fn deal(
        &mut self,
        planned: &PlannedCell<'_>,
        number: u64,
        result: &mut DealResult,
        watch: &mut MetricsObserver,
        output: &mut ChunkResult,
    ) -> Result<(), Box<BotFailure>> {
        let (plan, cancel, players) = (self.plan, self.cancel, planned.rules.players());
        let sitting = plan.sitting(planned, number);
        result.scores.clear();
        result.scores.resize(planned.measures.len(), Score::default());
        result.lengths.clear();
        (result.table, result.wins) = (sitting.table, [0; 6]);
        let each = planned.cell.games_a_deal();
        for rotation in 0..each {
            let (places, sides) = sitting.rotated(rotation);
            let (game, sides) = (number * each + rotation, &sides[..players.get()]);
            let scheduled = ScheduledGame {
                plan,
                planned,
                game,
                deal: sitting.deal,
                sides,
                cancel,
                explanations: None,
            };
            let watched = planned.cell.detail > Detail::Results;
            if watched {
                *watch = MetricsObserver::default();
            }
            let played = if planned.recorded || planned.has_outside_bot {
                let mut recorder = Recorder(scheduled.blank_record());
                let observers = &mut (&mut recorder, watched.then_some(&mut *watch));
                let played = self.instances.play(scheduled, observers).map_err(|mut failure| {
                    failure.record = Some(recorder.0.clone());
                    failure
                })?;
                if planned.recorded {
                    serde_json::to_writer(&mut output.records, &recorder.0)
                        .expect("a record is plain data");
                    output.records.push(b'\n');
                }
                played
            } else if watched {
                self.instances.play(scheduled, watch)?
            } else {
                self.instances.play(scheduled, &mut ())?
            };
            let facts = FinishedGame::new(&played.end, played.decisions, sides, watch);
            for (sum, measure) in result.scores.iter_mut().zip(&planned.measures) {
                let Score { x, y } = measure.score(&facts);
                *sum = Score { x: sum.x + x, y: sum.y + y };
            }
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
