//! The network as the search's guide: it proposes the moves, guesses the hidden hands, plays the
//! rollouts for every seat, and its critic evaluates the leaves.

use std::any::Any;
use std::sync::Arc;

use capone_engine::{Move, Phase, PlayerCount, PublicMove, State, Stream, View};

use super::guide::{Candidate, Guide};
use crate::learned::features::{Appraisal, Habits, Observation, Perspective, Privileged};
use crate::learned::{Actor, Guesses, Model, RuleTables, Sampler};
use crate::{Context, Worth};

/// The temperature at which moves are proposed. Above 1, the search gets more than the favourites.
const PROPOSAL_TEMPERATURE: f32 = 1.5;
/// The most moves that are searched. The priors are good, so iterations are better spent on few.
const MOST_MOVES: usize = 8;
/// Moves with a lower prior probability are not searched.
const LEAST_PRIOR: f32 = 0.01;
/// The temperature at which rollouts, and the moves that are not searched, are chosen.
const ROLLOUT_TEMPERATURE: f32 = 0.3;

/// The guide of one seat.
pub(super) struct NetworkGuide {
    model: Arc<Model>,
    infers: bool,
    habits: Habits,
    sampler: Sampler,
    guesses: Guesses,
    /// Common random numbers: every rollout of the last redeal starts from this stream.
    rollout_stream: Stream,
}

impl NetworkGuide {
    pub(super) fn new(model: Arc<Model>, infers: bool) -> Self {
        Self {
            model,
            infers,
            habits: Habits::default(),
            sampler: Sampler::default(),
            guesses: Guesses::UNIFORM,
            rollout_stream: Stream::new(0),
        }
    }
}

impl Guide for NetworkGuide {
    type Shared = RuleTables;

    /// The priors are log-probabilities.
    fn prior_weight(&self, _: PlayerCount) -> f32 {
        0.3
    }

    fn start_game(&mut self) {
        self.habits = Habits::default();
    }

    fn catch_up(&mut self, memory: &dyn Any) {
        self.habits = *memory.downcast_ref().unwrap_or(&self.habits);
    }

    /// Only turns get several candidates. In the other phases the rollouts' variance swamps the differences.
    fn candidates(
        &mut self,
        tables: &RuleTables,
        view: &View<'_>,
        width: usize,
        stream: &mut Stream,
        list: &mut Vec<Candidate>,
    ) {
        let known = tables.appraise(view, &mut self.habits);
        let actor =
            Actor { network: &self.model.network, tables, temperature: PROPOSAL_TEMPERATURE };
        self.sampler.clear();
        if view.position().phase() == Phase::Play {
            let offer = &mut |mv, chance| {
                let tie_breaker = stream.bits() as u32;
                Candidate { mv, prior: libm::logf(chance), tie_breaker }
                    .enter(list, width.min(MOST_MOVES));
            };
            self.sampler.each_likely_move(actor, &known, LEAST_PRIOR, offer);
        }
        if list.is_empty() {
            let sharp = Actor { temperature: ROLLOUT_TEMPERATURE, ..actor };
            let mv = self.sampler.decide(sharp, &known, stream).mv;
            list.push(Candidate { mv, prior: 0.0, tie_breaker: 0 });
        }
    }

    /// Turns are left out: a bot that is denied a stake makes the best other move that it explains.
    fn explain_unsearched(&mut self, tables: &RuleTables, view: &View<'_>, context: &Context<'_>) {
        if view.position().phase() == Phase::Play {
            return;
        }
        let mut habits = self.habits;
        let known = tables.appraise(view, &mut habits);
        let actor =
            Actor { network: &self.model.network, tables, temperature: ROLLOUT_TEMPERATURE };
        let explain = &mut |mv, chance: f32| context.explain(mv, Worth::Chance(chance.into()));
        self.sampler.clear();
        self.sampler.each_likely_move(actor, &known, context.least_chance_to_explain(), explain);
    }

    fn infer(&mut self, tables: &RuleTables, view: &View<'_>, _: &mut Stream) {
        if !self.infers {
            return;
        }
        let known = tables.appraise(view, &mut self.habits);
        let actor = Actor { network: &self.model.network, tables, temperature: 1.0 };
        self.guesses.infer(&mut self.sampler, actor, &known);
    }

    fn redeal<'g>(&mut self, view: &View<'g>, _: usize, stream: &mut Stream) -> State<'g> {
        let (hands, _) = self.guesses.deal(view, stream);
        self.rollout_stream = Stream::new(stream.bits());
        view.suppose(|rival| hands[rival.index()])
    }

    /// Plays to the year's last card and asks the critic. If the game may end with this year, the
    /// rest of the year is played too, to see whether it does.
    fn evaluate(
        &mut self,
        tables: &RuleTables,
        view: &View<'_>,
        state: &State<'_>,
        first: Move,
    ) -> f32 {
        let (mut state, mut stream) = (*state, self.rollout_stream.clone());
        let (mut feuds, mut habits) = (*view.feuds(), self.habits);
        let (rules, seat) = (view.rules(), view.seat());
        let actor =
            Actor { network: &self.model.network, tables, temperature: ROLLOUT_TEMPERATURE };
        let (mut mv, mut critics_chance) = (first, None);
        loop {
            habits.note(&tables.scales, state.position(), PublicMove::Open(mv));
            state.play_trusted_before(&mut feuds, mv, || unreachable!("the exchange is over"));
            let position = state.position();
            if let Some(ending) = position.ending() {
                return f32::from(ending.winners.contains(seat))
                    / ending.winners.len().max(1) as f32;
            } else if position.phase() == Phase::Deal {
                return critics_chance.expect("the critic is asked before a year ends");
            }
            let hand = state.hand(position.to_move());
            let mut unseen = rules.deck().without(position.shown()).without(&hand.iter().collect());
            if position.to_move() == seat {
                unseen = unseen.without(view.laid_aside());
            }
            let perspective =
                Perspective { position, hand, unseen, feuds: &feuds, habits: &habits };
            let known = Appraisal::new(&tables.scales, perspective);
            if position.phase() != Phase::Play && critics_chance.is_none() {
                let observation = Observation::new(&known);
                let privileged =
                    Privileged::new(&known, |seat| state.hand(seat), rules.players().all());
                let chance = actor.network.critic(&observation, &privileged).chances
                    [known.distance_to(seat)];
                let can_reach_goal = |seat| known.standing(seat).secured >= tables.scales.goal;
                if position.year() < rules.last_year()
                    && !rules.players().seats().any(can_reach_goal)
                {
                    return chance;
                }
                critics_chance = Some(chance);
            }
            self.sampler.clear();
            mv = self.sampler.decide(actor, &known, &mut stream).mv;
        }
    }
}
