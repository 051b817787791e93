//! The network as the search's guide: it proposes the moves, guesses the hidden hands, plays the
//! rollouts for every seat, and its critic evaluates the leaves.

use std::any::Any;
use std::sync::Arc;

use capone_engine::{Move, Phase, PlayerCount, PublicMove, Seat, State, Stream, View};

use super::guide::{Candidate, Guide};
use super::transpositions::{Line, Transpositions};
use crate::learned::features::{Appraisal, Habits, Observation, Perspective, Privileged};
use crate::learned::{Actor, Guesses, Model, Precedent, RuleTables, Sampler};
use crate::{Context, Worth};

/// The temperature at which moves are proposed. Above 1, the search gets more than the favourites.
const PROPOSAL_TEMPERATURE: f32 = 1.5;
/// The most moves that are searched. The priors are good, so iterations are better spent on few.
const MOST_MOVES: usize = 8;
/// Moves with a lower prior probability are not searched.
const LEAST_PRIOR: f32 = 0.01;
/// The temperature at which rollouts, and the moves that are not searched, are chosen.
const ROLLOUT_TEMPERATURE: f32 = 0.3;

/// The critic's opinion of the position after a year's last card.
#[derive(Clone, Copy)]
struct Leaf {
    /// The searching seat's chance of winning.
    chance: f32,
    may_end_this_year: bool,
}

impl Leaf {
    fn new(actor: Actor<'_>, known: &Appraisal<'_>, state: &State<'_>, seat: Seat) -> Self {
        let (position, rules) = (state.position(), state.position().rules());
        let privileged = Privileged::new(known, |seat| state.hand(seat), rules.players().all());
        let chances = actor.network.critic(&Observation::new(known), &privileged).chances;
        let can_reach_goal = |seat| known.standing(seat).secured >= actor.tables.scales.goal;
        Self {
            chance: chances[known.distance_to(seat)],
            may_end_this_year: position.year() == rules.last_year()
                || rules.players().seats().any(can_reach_goal),
        }
    }
}

/// The guide of one seat.
pub(super) struct NetworkGuide {
    model: Arc<Model>,
    infers: bool,
    habits: Habits,
    sampler: Sampler,
    guesses: Guesses,
    /// Common random numbers: every rollout of the last redeal starts from this stream.
    rollout_stream: Stream,
    /// The redeals of a search share it, since a move depends on no hand but the mover's.
    root: Line,
    /// By line and by the mover's hand.
    precedents: Transpositions<Precedent, 4096>,
    /// By line. The hands are empty by then.
    leaves: Transpositions<Leaf, 512>,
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
            root: Line::default(),
            precedents: Transpositions::new(),
            leaves: Transpositions::new(),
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
        self.root = self.root.next_root();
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
        let (mut mv, mut line, mut critics_chance) = (first, self.root, None);
        loop {
            line = line.then(state.position().seen_of(mv));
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
            let appraise = || {
                let mut unseen = rules.deck().without(position.shown()).without(&hand.counts());
                if position.to_move() == seat {
                    unseen = unseen.without(view.laid_aside());
                }
                tables.appraisal(Perspective {
                    position,
                    hand,
                    unseen,
                    feuds: &feuds,
                    habits: &habits,
                })
            };
            let key = line.key(hand);
            if position.phase() != Phase::Play && critics_chance.is_none() {
                let leaf = self
                    .leaves
                    .get_or_insert_with(key, || Leaf::new(actor, &appraise(), &state, seat));
                if !leaf.may_end_this_year {
                    return leaf.chance;
                }
                critics_chance = Some(leaf.chance);
            }
            let followed = self.precedents.get(key).and_then(|it| it.follow(&mut stream));
            mv = followed.unwrap_or_else(|| {
                self.sampler.clear();
                let decision = self.sampler.decide(actor, &appraise(), &mut stream);
                if let Some(precedent) = Precedent::of(&self.sampler, &decision) {
                    self.precedents.insert(key, precedent);
                }
                decision.mv
            });
        }
    }
}
