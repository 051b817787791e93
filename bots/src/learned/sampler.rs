//! Sampling a move from the policy stage by stage, and keeping the activations for a backward pass.

use std::ops::Range;

use capone_engine::{Card, Move, Rules, Seat, Stream, View};
use fearless_simd::Level;

use super::network::{Network, PolicyPass, ScoredOptions};
use super::options::{
    Head, MOST_OPTIONS, MOST_STAGES, Next, PartialMove, PartyTable, guessable_cards,
};
use crate::learned::features::{Appraisal, Habits, Observation, Perspective, Scales};
use crate::vectors::vectorised;

/// The tables that the learned player works out once for a set of rules.
pub struct RuleTables {
    pub scales: Scales,
    parties: PartyTable,
}

impl RuleTables {
    pub fn new(rules: &Rules) -> Self {
        Self { scales: Scales::new(rules), parties: PartyTable::new(rules) }
    }

    /// Brings `habits` up to `view`, and works out what its seat knows.
    pub fn appraise<'a>(&'a self, view: &View<'a>, habits: &'a mut Habits) -> Appraisal<'a> {
        habits.follow(&self.scales, view);
        self.appraisal(Perspective::of(view, habits))
    }

    /// Works out what follows from a perspective.
    pub(crate) fn appraisal<'a>(&'a self, perspective: Perspective<'a>) -> Appraisal<'a> {
        vectorised!(Level::new(), _simd => Appraisal::new(&self.scales, perspective))
    }
}

/// A network as it acts under one set of rules.
#[derive(Clone, Copy)]
pub struct Actor<'a> {
    pub network: &'a Network,
    pub tables: &'a RuleTables,
    /// The softmax temperature. At 0 the policy is greedy.
    pub temperature: f32,
}

/// A stage at which there was more than one option.
pub struct SampledStage {
    pub head: Head,
    /// Indices into [`Sampler::scored`].
    pub options: Range<usize>,
    /// The one of those that was sampled; for a guess, the true card.
    pub chosen: usize,
}

/// One move that was chosen, as a part of its [`Sampler`].
pub struct Decision {
    pub mv: Move,
    /// The index of its forward pass. There is none if no stage left a choice.
    pass: Option<usize>,
    stages: Range<usize>,
    /// In training, the stage at which it guessed a rival's card.
    guess: Option<usize>,
}

impl Decision {
    /// Whether no stage left a choice.
    #[inline]
    pub fn was_forced(&self) -> bool {
        self.pass.is_none()
    }
}

/// Samples moves, and records their forward passes until the next [`Self::clear`].
pub struct Sampler {
    /// Those from `passes_in_use` on are stale, and are overwritten.
    passes: Vec<PolicyPass>,
    passes_in_use: usize,
    stages: Vec<SampledStage>,
    scored: ScoredOptions,
}

impl Default for Sampler {
    /// It has room for any one move, so that play allocates nothing.
    fn default() -> Self {
        Self {
            // One for a move, and one for the guesses or the alternatives beside it.
            passes: vec![PolicyPass::BLANK; 2],
            passes_in_use: 0,
            stages: Vec::with_capacity(MOST_STAGES),
            // The longest path is a card, a party and its bodyguards.
            scored: ScoredOptions::with_capacity(2 * MOST_OPTIONS),
        }
    }
}

impl Sampler {
    /// Forgets all decisions, and keeps the buffers.
    #[inline]
    pub fn clear(&mut self) {
        self.passes_in_use = 0;
        self.stages.clear();
        self.scored.truncate(0);
    }

    /// Runs the trunk's forward pass, and returns its index.
    fn run_trunk(&mut self, actor: Actor<'_>, known: &Appraisal<'_>) -> usize {
        let index = self.passes_in_use;
        if index == self.passes.len() {
            self.passes.push(PolicyPass::BLANK);
        }
        actor.network.run_trunk(known, &mut self.passes[index]);
        self.passes_in_use += 1;
        index
    }

    /// Samples a move for the seat that knows `known`.
    pub fn decide(
        &mut self,
        actor: Actor<'_>,
        known: &Appraisal<'_>,
        stream: &mut Stream,
    ) -> Decision {
        let (mut partial, mut pass, first_stage) =
            (PartialMove::first(known), None, self.stages.len());
        loop {
            let first = self.scored.options.len();
            partial.list(known, &actor.tables.parties, &mut self.scored.options);
            let mut next = self.scored.options[first].next;
            if self.scored.options.len() == first + 1 {
                self.scored.truncate(first);
            } else {
                let pass = *pass.get_or_insert_with(|| self.run_trunk(actor, known));
                self.run_head(actor, pass, partial.head());
                let chosen = first + sample_index(&self.scored.probabilities[first..], 1.0, stream);
                next = self.scored.options[chosen].next;
                self.stages.push(SampledStage {
                    head: partial.head(),
                    options: first..self.scored.options.len(),
                    chosen,
                });
            }
            match next {
                Next::Partial(following) => partial = following,
                Next::Move(mv) => {
                    return Decision {
                        mv,
                        pass,
                        stages: first_stage..self.stages.len(),
                        guess: None,
                    };
                }
            }
        }
    }

    /// Hands `visit` each move that [`Self::decide`] would sample with a probability of at least
    /// `least`, and that probability.
    pub(crate) fn each_likely_move(
        &mut self,
        actor: Actor<'_>,
        known: &Appraisal<'_>,
        least: f32,
        visit: &mut dyn FnMut(Move, f32),
    ) {
        let pass = self.run_trunk(actor, known);
        let first = Next::Partial(PartialMove::first(known));
        self.enumerate(actor, (known, pass), (first, 1.0), least, visit);
        self.passes_in_use -= 1;
    }

    /// Hands `visit` each rival with each card that it may hold, and the probability that a card
    /// drawn at random from its hand is that one.
    pub fn each_guess(
        &mut self,
        actor: Actor<'_>,
        known: &Appraisal<'_>,
        mut visit: impl FnMut(Seat, Card, f32),
    ) {
        let (first, pass) = (self.scored.options.len(), self.run_trunk(actor, known));
        for rival in known.position.rules().players().rivals_of(known.seat()) {
            self.list_and_score(actor, (known, pass), PartialMove::Guess(rival));
            let guesses = guessable_cards(known).zip(&self.scored.probabilities[first..]);
            guesses.for_each(|(card, &probability)| visit(rival, card, probability));
            self.scored.truncate(first);
        }
        self.passes_in_use -= 1;
    }

    /// Adds the auxiliary task to the latest decision: a guess at the hand of `rival`, with `card` as its
    /// label. Only a turn gets one, since a summary tells nothing of the rivals' hands.
    pub fn add_guess(
        &mut self,
        actor: Actor<'_>,
        (known, decision): (&Appraisal<'_>, &mut Decision),
        rival: Seat,
        card: Card,
    ) {
        let is_observed = |&pass: &usize| self.passes[pass].observation().is_some();
        let Some(pass) = decision.pass.filter(is_observed) else { return };
        let first = self.scored.options.len();
        self.list_and_score(actor, (known, pass), PartialMove::Guess(rival));
        let chosen = first
            + guessable_cards(known).position(|it| it == card).expect("a rival's card is unseen");
        decision.guess = Some(self.stages.len());
        self.stages.push(SampledStage {
            head: Head::Guess,
            options: first..self.scored.options.len(),
            chosen,
        });
    }

    fn list_and_score(
        &mut self,
        actor: Actor<'_>,
        (known, pass): (&Appraisal<'_>, usize),
        partial: PartialMove,
    ) {
        partial.list(known, &actor.tables.parties, &mut self.scored.options);
        self.run_head(actor, pass, partial.head());
    }

    /// Enumerates the moves below `next` depth first, and prunes those less likely than `least`.
    fn enumerate(
        &mut self,
        actor: Actor<'_>,
        (known, pass): (&Appraisal<'_>, usize),
        (next, probability): (Next, f32),
        least: f32,
        visit: &mut dyn FnMut(Move, f32),
    ) {
        let partial = match next {
            Next::Move(mv) => return visit(mv, probability),
            Next::Partial(partial) => partial,
        };
        let first = self.scored.options.len();
        self.list_and_score(actor, (known, pass), partial);
        for option in first..self.scored.options.len() {
            let branch =
                (self.scored.options[option].next, probability * self.scored.probabilities[option]);
            if branch.1 >= least {
                self.enumerate(actor, (known, pass), branch, least, visit);
            }
        }
        self.scored.truncate(first);
    }

    fn run_head(&mut self, actor: Actor<'_>, pass: usize, head: Head) {
        actor.network.run_head(&mut self.passes[pass], head, actor.temperature, &mut self.scored);
    }

    /// The forward pass of a decision. A forced move has none.
    #[inline]
    pub fn pass(&self, decision: &Decision) -> Option<&PolicyPass> {
        decision.pass.map(|index| &self.passes[index])
    }

    /// The stages of a decision at which there was a choice.
    #[inline]
    pub fn stages(&self, decision: &Decision) -> &[SampledStage] {
        &self.stages[decision.stages.clone()]
    }

    /// The stage that [`Self::add_guess`] added to a decision.
    #[inline]
    pub fn guess(&self, decision: &Decision) -> Option<&SampledStage> {
        decision.guess.map(|index| &self.stages[index])
    }

    /// The options of all stages.
    #[inline]
    pub fn scored(&self) -> &ScoredOptions {
        &self.scored
    }

    /// What the network observed for a decision. That is nothing outside a year's turns, or for a
    /// forced move.
    #[inline]
    pub fn observation(&self, decision: &Decision) -> Option<&Observation> {
        self.pass(decision)?.observation()
    }

    /// The probability that the policy gave the decision's move.
    pub fn probability(&self, decision: &Decision) -> f32 {
        self.stages(decision).iter().map(|stage| self.scored.probabilities[stage.chosen]).product()
    }
}

/// Samples an index from a categorical distribution. The weights add up to `total`.
pub(super) fn sample_index(weights: &[f32], total: f32, stream: &mut Stream) -> usize {
    let mut left = stream.unit() as f32 * total;
    let reached = weights.iter().position(|weight| {
        left -= weight;
        left < 0.0
    });
    // Rounding can leave a little over after the last.
    reached.or_else(|| weights.iter().rposition(|&weight| weight > 0.0)).unwrap_or(0)
}
