//! One decision's search, with any guide.
//!
//! Only the final choice counts at the root, so it spends its iterations by sequential halving: all
//! moves still in the running are tried on the same redeals, and after each round the worse half is
//! dropped. These common random numbers take the luck of the cards out of every comparison.

use std::any::Any;

use capone_engine::{Move, Rules, Seat, Stream, View};

use super::guide::{Candidate, Guide, MOST_CANDIDATES};
use crate::{Bot, BotError, Context, Worth};

/// The root has this many moves, times the square root of the iterations.
const BREADTH: f32 = 1.5;

/// A candidate with what the search has found of it.
#[derive(Clone, Copy)]
struct RootMove {
    candidate: Candidate,
    /// Its rank by prior, which breaks ties.
    rank: usize,
    /// The rollouts that began with it.
    visits: u32,
    /// The sum of their values.
    total: f64,
}

impl RootMove {
    fn mean(&self) -> f64 {
        self.total / f64::from(self.visits.max(1))
    }

    /// The mean value, plus a progressive bias towards the prior.
    fn score(&self, prior_weight: f32) -> f64 {
        let bonus = f64::from(prior_weight * self.candidate.prior);
        self.mean() + bonus / f64::from(self.visits.max(1))
    }
}

/// The searching bot, with all the memory that it will ever need.
pub(super) struct Search<G> {
    guide: G,
    iterations: u32,
    candidates: Vec<Candidate>,
    /// The best so far first.
    root: Vec<RootMove>,
}

impl<G: Guide> Bot for Search<G> {
    fn start_game(&mut self, _: &Rules, _: Seat, _: &mut Context<'_>) -> Result<(), BotError> {
        self.guide.start_game();
        Ok(())
    }

    fn catch_up(&mut self, memory: &dyn Any) {
        self.guide.catch_up(memory);
    }

    fn choose(&mut self, view: &View<'_>, context: &mut Context<'_>) -> Result<Move, BotError> {
        let shared = context.prepared().ok_or_else(BotError::unprepared)?;
        self.list_root_moves(shared, view, context.stream());
        if self.root.len() == 1 {
            if context.wants_explanation() {
                self.guide.explain_unsearched(shared, view, context);
            }
            return Ok(self.root[0].candidate.mv);
        }
        self.guide.infer(shared, view, context.stream());
        if view.position().turns_left() <= 1 {
            // No hidden card can change the rest of the year, so one try tells all.
            self.play_round(shared, view, self.root.len(), 1, context)?;
            self.sort(self.root.len(), 0.0);
        } else {
            let (mut running, mut budget) = (self.root.len(), self.iterations as usize);
            while running > 1 && budget >= running {
                let rounds = running.next_power_of_two().ilog2() as usize;
                let redeals = (budget / rounds / running).max(1);
                self.play_round(shared, view, running, redeals, context)?;
                self.sort(running, self.guide.prior_weight(view.rules().players()));
                budget -= redeals * running;
                running = running.div_ceil(2);
            }
        }
        for searched in &self.root {
            let worth = Worth::Searched { win_chance: searched.mean(), visits: searched.visits };
            context.explain(searched.candidate.mv, worth);
        }
        Ok(self.root[0].candidate.mv)
    }
}

impl<G: Guide> Search<G> {
    pub(super) fn new(guide: G, iterations: u32) -> Self {
        let (candidates, root) =
            (Vec::with_capacity(MOST_CANDIDATES), Vec::with_capacity(MOST_CANDIDATES));
        Self { guide, iterations, candidates, root }
    }

    /// The more iterations, the more moves.
    fn list_root_moves(&mut self, shared: &G::Shared, view: &View<'_>, stream: &mut Stream) {
        let width = (BREADTH * libm::sqrtf(self.iterations as f32)) as usize + 1;
        self.candidates.clear();
        self.guide.candidates(
            shared,
            view,
            width.min(MOST_CANDIDATES),
            stream,
            &mut self.candidates,
        );
        let untried = |(rank, &candidate)| RootMove { candidate, rank, visits: 0, total: 0.0 };
        self.root.clear();
        self.root.extend(self.candidates.iter().enumerate().map(untried));
    }

    /// Tries the first `running` moves on the same fresh redeals.
    fn play_round(
        &mut self,
        shared: &G::Shared,
        view: &View<'_>,
        running: usize,
        redeals: usize,
        context: &mut Context<'_>,
    ) -> Result<(), BotError> {
        for _ in 0..redeals {
            if context.is_cancelled() {
                return Err(BotError::cancelled());
            }
            let state = self.guide.redeal(view, running, context.stream());
            for RootMove { candidate, visits, total, .. } in &mut self.root[..running] {
                *total += f64::from(self.guide.evaluate(shared, view, &state, candidate.mv));
                *visits += 1;
            }
        }
        Ok(())
    }

    fn sort(&mut self, running: usize, prior_weight: f32) {
        self.root[..running].sort_unstable_by(|a, b| {
            b.score(prior_weight).total_cmp(&a.score(prior_weight)).then(a.rank.cmp(&b.rank))
        });
    }
}
