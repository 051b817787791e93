//! Playing one chunk: from deals through games to tallies and streamed bytes.

use std::collections::VecDeque;

use capone_bots::Cancel;
use capone_bots::table::Played;
use capone_engine::record::Recorder;
use capone_engine::{Observer, Seats};
use capone_reports::cell::Detail;
use capone_reports::measure::{CourseObserver, FinishedGame, MetricsObserver, SuspenseObserver};
use capone_reports::tally::Tally;

use crate::chunk::Chunk;
use crate::conduct::Slot;
use crate::error::BotFailure;
use crate::fitter::Fitter;
use crate::forfeit;
use crate::instances::Instances;
use crate::plan::Plan;
use crate::rehearsal::{Rehearsed, rehearse};
use crate::results::{ChunkResult, DealResult, tally_steps};
use crate::scheduled::{ScheduledDeal, ScheduledGame};

/// Cache blocking: the steps that one cell plays in a row, while its tables and sums are hot.
const STEPS_A_BLOCK: usize = 8;

/// The most games of outside bots that a chunk offers as samples. Recording one takes longer than a
/// quick policy takes to play it.
const MOST_SAMPLES: usize = 32;

pub(crate) struct Worker<'a> {
    plan: &'a Plan<'a>,
    active: &'a [bool],
    cancel: &'a Cancel,
    instances: &'a mut Instances,
    /// Those of the chunk's rehearsed games that are still to be played, in order.
    scripts: VecDeque<Rehearsed>,
}

impl<'a> Worker<'a> {
    pub(crate) fn new(
        plan: &'a Plan<'a>,
        active: &'a [bool],
        cancel: &'a Cancel,
        instances: &'a mut Instances,
    ) -> Self {
        Self { plan, active, cancel, instances, scripts: VecDeque::new() }
    }

    /// Plays a chunk. If a bot fails, the result holds the whole steps before that game.
    pub(crate) fn play(&mut self, chunk: &Chunk) -> (ChunkResult, Option<Box<BotFailure>>) {
        let cells = &self.plan.cells()[chunk.cells.clone()];
        let active = self.active;
        self.fitter().share_the_work(chunk, active);
        self.rehearse(chunk);
        let next = Slot { step: chunk.steps.start, cell: chunk.cells.end };
        let mut output = ChunkResult { end: chunk.steps.start, next, ..ChunkResult::default() };
        let has_all_cells = cells.len() == self.plan.cells().len();
        if has_all_cells {
            output.tallies = vec![Tally::default(); cells.len()];
        }
        // Streamed files and scripts list the games step by step.
        let is_ordered = cells.iter().any(|it| it.rows.is_some() || it.recorded || it.is_rehearsed);
        let length = if is_ordered || !has_all_cells { 1 } else { STEPS_A_BLOCK };
        let mut block = vec![vec![DealResult::default(); cells.len()]; length];
        let mut watch = MetricsObserver::default();
        for first in chunk.steps.clone().step_by(length) {
            let whole = (output.rows.len(), output.records.len());
            let mut steps = first..chunk.steps.end.min(first + length as u64);
            let mut failure = None;
            for (index, planned) in cells.iter().enumerate() {
                let cell = chunk.cells.start + index;
                for (step, results) in steps.clone().zip(&mut block) {
                    let deal = planned.deal_at(step).filter(|_| active[cell]);
                    let result = &mut results[index];
                    result.played = deal.is_some();
                    if let Some(deal) = deal
                        && let Err(failed) = self.deal(cell, deal, result, &mut watch, &mut output)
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

    /// Finds the moves of all games of the chunk that are to be rehearsed.
    fn rehearse(&mut self, chunk: &Chunk) {
        let Self { plan, active, cancel, .. } = *self;
        let cells = chunk.cells.clone().filter(|&cell| active[cell]).map(|it| &plan.cells()[it]);
        let cells = Vec::from_iter(cells.filter(|planned| planned.is_rehearsed));
        if cells.is_empty() {
            return;
        }
        let deals = chunk.steps.clone().flat_map(|step| {
            cells.iter().filter_map(move |it| Some(ScheduledDeal::new(plan, it, it.deal_at(step)?)))
        });
        self.scripts = rehearse(deals.flat_map(|deal| deal.games(cancel)), self.instances);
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
        let planned = &self.plan.cells()[cell];
        let (players, detail) = (planned.rules.players(), planned.cell.detail);
        let deal = ScheduledDeal::new(self.plan, planned, number);
        result.begin(planned, deal.table);
        let oddsmaker = self.fitter().oddsmaker(planned, number)?;
        for game in deal.games(self.cancel) {
            let watched = detail > Detail::Results;
            if watched {
                *watch = MetricsObserver::new(detail);
            }
            let mut course = (detail >= Detail::Course).then(CourseObserver::default);
            let mut followed = oddsmaker.map(|it| SuspenseObserver::new(it, players, game.sides()));
            let mut forfeited = Seats::NONE;
            let played;
            if planned.recorded || planned.has_outside_bot || planned.cell.forfeits {
                let watchers =
                    (watched.then_some(&mut *watch), (course.as_mut(), followed.as_mut()));
                (played, forfeited) = self.play_with_care(cell, &game, watchers, output)?;
            } else if course.is_some() || followed.is_some() {
                let watchers = &mut (&mut *watch, (course.as_mut(), followed.as_mut()));
                played = self.instances.play(&game, watchers)?;
            } else if watched {
                played = self.instances.play(&game, watch)?;
            } else {
                played = self.instances.play(&game, &mut ())?;
            }
            let facts = FinishedGame::new(&played.end, played.decisions, game.sides(), watch);
            let mut facts = facts.with(course.as_ref(), followed.as_ref().map(|it| &it.suspense));
            facts.forfeited = forfeited;
            result.add(&game, &facts);
            if let Some(rows) = &planned.rows {
                rows.write(&mut output.rows, game.number, number, &facts);
            }
        }
        Ok(())
    }

    /// Plays a game that is recorded or rehearsed, or whose bots may fail. It gives the seats that were
    /// forfeited too.
    fn play_with_care(
        &mut self,
        cell: usize,
        game: &ScheduledGame<'a>,
        watchers: impl Observer,
        output: &mut ChunkResult,
    ) -> Result<(Played<'a>, Seats), Box<BotFailure>> {
        let planned = game.planned;
        let script = planned.is_rehearsed.then(|| self.scripts.pop_front());
        let script = script.map(|it| it.expect("no game is played after a failure")).transpose()?;
        let is_sample = planned.has_outside_bot
            && game.number.is_multiple_of(planned.cell.games_a_deal())
            && output.outside_games.len() < MOST_SAMPLES;
        let may_fail = script.as_ref().map_or(planned.has_outside_bot, |it| it.ends_in_failure());
        let mut recorder =
            (planned.recorded || is_sample || may_fail).then(|| Recorder(game.blank_record()));
        let observers = &mut (recorder.as_mut(), watchers);
        let played = match script {
            Some(script) => script.play(game, observers).map(|played| (played, Seats::NONE)),
            None if planned.cell.forfeits => {
                forfeit::play(game, self.instances, observers, &mut output.appearances)
            }
            None => self.instances.play(game, observers).map(|played| (played, Seats::NONE)),
        };
        let Some(Recorder(mut record)) = recorder else { return played };
        let (played, forfeited) = match played {
            Ok(played) => played,
            Err(failure) => return Err(Box::new(BotFailure { record: Some(record), ..*failure })),
        };
        game.mark_stand_ins(forfeited, &mut record);
        if planned.recorded {
            serde_json::to_writer(&mut output.records, &record).expect("a record is plain data");
            output.records.push(b'\n');
        }
        if is_sample && forfeited.is_empty() {
            output.outside_games.push((cell, record));
        }
        Ok((played, forfeited))
    }
}
