//! Choosing a move stage by stage, and keeping what the backward pass needs of it.

use std::ops::Range;

use capone_engine::observation::{Appraisal, Observation, Scales};
use capone_engine::{Card, Move, Rules, Seat, Stream};

use super::network::{Backward, Matrices, Network, Query, Scored, Trunk, TrunkDelta};
use super::options::{
    Draft, MOST_OPTIONS, MOST_STAGES, Next, Parties, StageOption, Topic, guessable_cards,
};

/// Options whose score has a smaller gradient than this are left out of the backward pass. Most
/// options of a trained policy have next to no chance, and would cost time for nothing.
const NEGLIGIBLE: f32 = 3e-4;

/// The tables that the learned player works out once for a set of rules.
pub(crate) struct RuleTables {
    pub(crate) scales: Scales,
    parties: Parties,
}

impl RuleTables {
    pub(crate) fn new(rules: &Rules) -> Self {
        Self { scales: Scales::new(rules), parties: Parties::new(rules) }
    }
}

/// A network, and how it is to choose.
#[derive(Clone, Copy)]
pub(crate) struct Chooser<'a> {
    pub(crate) network: &'a Network,
    pub(crate) tables: &'a RuleTables,
    /// Divides the scores. At 0 it always takes the best option.
    pub(crate) temperature: f32,
}

/// A stage at which there was more than one option.
struct WeighedStage {
    topic: Topic,
    query: Query,
    options: Range<usize>,
    /// Counted within `options`.
    chosen: usize,
}

/// One move that was chosen, as a part of its [`Deliberation`].
pub(crate) struct Decision {
    pub(crate) mv: Move,
    /// There is none if no stage left a choice.
    trunk: Option<Trunk>,
    stages: Range<usize>,
    /// In training, the stage at which it guessed a rival's card.
    guess: Option<usize>,
}

/// The weights of the terms that [`Deliberation::learn`] adds up.
#[derive(Clone, Copy)]
pub(crate) struct Loss {
    pub(crate) advantage: f32,
    pub(crate) entropy_bonus: f32,
    pub(crate) guess_weight: f32,
}

/// The stages and options that were weighed since the last [`Self::clear`].
pub(crate) struct Deliberation {
    stages: Vec<WeighedStage>,
    options: Vec<StageOption>,
    /// By option.
    scored: Vec<Scored>,
    /// By option, the chance of its being taken.
    chances: Vec<f32>,
}

impl Deliberation {
    /// It has room for any one move, so that play allocates nothing.
    pub(crate) fn new() -> Self {
        // The longest path is a card, a party and its bodyguards.
        let room = 2 * MOST_OPTIONS;
        Self {
            stages: Vec::with_capacity(MOST_STAGES),
            options: Vec::with_capacity(room),
            scored: Vec::with_capacity(room),
            chances: Vec::with_capacity(room),
        }
    }

    pub(crate) fn clear(&mut self) {
        self.stages.clear();
        self.truncate(0);
    }

    fn truncate(&mut self, options: usize) {
        self.options.truncate(options);
        self.scored.truncate(options);
        self.chances.truncate(options);
    }

    /// Draws a move for the seat that knows `known` and observes `seen`.
    pub(crate) fn decide(
        &mut self,
        chooser: Chooser<'_>,
        known: &Appraisal<'_>,
        seen: &Observation,
        stream: &mut Stream,
    ) -> Decision {
        let (mut draft, mut trunk, first_stage) = (Draft::first(known), None, self.stages.len());
        loop {
            let first = self.options.len();
            draft.list(known, &chooser.tables.parties, &mut self.options);
            let mut next = self.options[first].next;
            if self.options.len() == first + 1 {
                self.truncate(first);
            } else {
                let trunk = trunk.get_or_insert_with(|| chooser.network.trunk(seen));
                let topic = draft.topic();
                let query = match self.stages[first_stage..].last() {
                    Some(previous) if previous.topic == topic => previous.query,
                    _ => chooser.network.query(trunk, topic),
                };
                self.weigh(chooser, trunk, (topic, &query));
                let chosen = draw(&self.chances[first..], stream);
                next = self.options[first + chosen].next;
                self.stages.push(WeighedStage {
                    topic,
                    query,
                    options: first..self.options.len(),
                    chosen,
                });
            }
            match next {
                Next::Draft(following) => draft = following,
                Next::Move(mv) => {
                    return Decision {
                        mv,
                        trunk,
                        stages: first_stage..self.stages.len(),
                        guess: None,
                    };
                }
            }
        }
    }

    /// Hands `visit` each move that [`Self::decide`] would draw with a chance of at least `least`,
    /// and that chance.
    pub(crate) fn each_likely_move(
        &mut self,
        chooser: Chooser<'_>,
        (known, seen): (&Appraisal<'_>, &Observation),
        least: f32,
        visit: &mut dyn FnMut(Move, f32),
    ) {
        let trunk = chooser.network.trunk(seen);
        let first = Next::Draft(Draft::first(known));
        self.follow(chooser, (known, &trunk), (first, 1.0), least, visit);
    }

    /// Hands `visit` each rival with each card that it may hold, and the chance that a card taken
    /// blindly from its hand is that one.
    pub(crate) fn each_guess(
        &mut self,
        chooser: Chooser<'_>,
        (known, seen): (&Appraisal<'_>, &Observation),
        mut visit: impl FnMut(Seat, Card, f32),
    ) {
        let (first, trunk) = (self.options.len(), chooser.network.trunk(seen));
        for rival in known.position.rules().players().rivals_of(known.seat()) {
            self.list_and_weigh(chooser, (known, &trunk), Draft::Guess(rival));
            let guesses = guessable_cards(known).zip(&self.chances[first..]);
            guesses.for_each(|(card, &chance)| visit(rival, card, chance));
            self.truncate(first);
        }
    }

    /// Adds to the latest decision a guess at the hand of `rival`, which in truth holds `card`.
    pub(crate) fn add_guess(
        &mut self,
        chooser: Chooser<'_>,
        (known, decision): (&Appraisal<'_>, &mut Decision),
        rival: Seat,
        card: Card,
    ) {
        let Some(trunk) = &decision.trunk else { return };
        let first = self.options.len();
        let query = self.list_and_weigh(chooser, (known, trunk), Draft::Guess(rival));
        let chosen =
            guessable_cards(known).position(|it| it == card).expect("a rival's card is unseen");
        decision.guess = Some(self.stages.len());
        self.stages.push(WeighedStage {
            topic: Topic::Guess,
            query,
            options: first..self.options.len(),
            chosen,
        });
    }

    fn list_and_weigh(
        &mut self,
        chooser: Chooser<'_>,
        (known, trunk): (&Appraisal<'_>, &Trunk),
        draft: Draft,
    ) -> Query {
        draft.list(known, &chooser.tables.parties, &mut self.options);
        let query = chooser.network.query(trunk, draft.topic());
        self.weigh(chooser, trunk, (draft.topic(), &query));
        query
    }

    fn follow(
        &mut self,
        chooser: Chooser<'_>,
        (known, trunk): (&Appraisal<'_>, &Trunk),
        (next, chance): (Next, f32),
        least: f32,
        visit: &mut dyn FnMut(Move, f32),
    ) {
        let draft = match next {
            Next::Move(mv) => return visit(mv, chance),
            Next::Draft(draft) => draft,
        };
        let first = self.options.len();
        self.list_and_weigh(chooser, (known, trunk), draft);
        for option in first..self.options.len() {
            let branch = (self.options[option].next, chance * self.chances[option]);
            if branch.1 >= least {
                self.follow(chooser, (known, trunk), branch, least, visit);
            }
        }
        self.truncate(first);
    }

    /// Gives the options that were listed last their scores and, by a softmax, their chances.
    fn weigh(&mut self, chooser: Chooser<'_>, trunk: &Trunk, query: (Topic, &Query)) {
        let first = self.scored.len();
        chooser.network.score(trunk, query, &self.options[first..], &mut self.scored);
        let scores = self.scored[first..].iter().map(|scored| scored.score);
        let best = scores.clone().fold(f32::MIN, f32::max);
        let sharpness = 1.0 / chooser.temperature.max(1e-6);
        self.chances.extend(scores.map(|score| odds((score - best) * sharpness)));
        let total: f32 = self.chances[first..].iter().sum();
        self.chances[first..].iter_mut().for_each(|chance| *chance /= total);
    }

    /// Adds to `gradient` that of a loss for one decision, which was made at temperature 1:
    /// −`advantage` × log chance − `entropy_bonus` × entropy, summed over its stages, and
    /// −`guess_weight` × the log chance that it gave a rival's true card.
    pub(crate) fn learn(
        &self,
        backward: &Backward,
        (decision, seen): (&Decision, &Observation),
        Loss { advantage, entropy_bonus, guess_weight }: Loss,
        gradient: &mut Matrices,
    ) {
        let Some(trunk) = &decision.trunk else { return };
        let mut delta = TrunkDelta::default();
        let moving = decision.stages.clone().map(|stage| (stage, advantage, entropy_bonus));
        let guessing = decision.guess.map(|stage| (stage, guess_weight, 0.0));
        for (stage, advantage, entropy_bonus) in moving.chain(guessing) {
            let stage = &self.stages[stage];
            let range = stage.options.clone();
            let (options, scored) = (&self.options[range.clone()], &self.scored[range.clone()]);
            let chances = &self.chances[range];
            // A log chance differs from its score by a constant, which cancels in the gradient.
            let mean_score: f32 = scored.iter().zip(chances).map(|(it, p)| it.score * p).sum();
            let score_delta = |at: usize| {
                let surprise = f32::from(at == stage.chosen) - chances[at];
                -advantage * surprise
                    - entropy_bonus * chances[at] * (mean_score - scored[at].score)
            };
            // The gradients of a softmax add up to 0, and must go on doing so without the negligible
            // ones, or all scores would drift together. So the likeliest option makes up the balance.
            let likeliest = (0..chances.len()).max_by(|&a, &b| chances[a].total_cmp(&chances[b]));
            let likeliest = likeliest.expect("a stage has options");
            let others = (0..chances.len()).filter(|&at| at != likeliest);
            let others =
                others.map(|at| (at, score_delta(at))).filter(|it| it.1.abs() >= NEGLIGIBLE);
            let balance: f32 = others.clone().map(|(_, delta)| -delta).sum();
            let deltas = others.chain([(likeliest, balance)]);
            let deltas = deltas.map(|(at, delta)| (&options[at], &scored[at], delta));
            backward.stage(trunk, (stage.topic, &stage.query), deltas, &mut delta, gradient);
        }
        backward.trunk(trunk, seen, &delta, gradient);
    }

    /// The entropy of a decision, summed over the stages that it went through, in nats.
    #[cfg(test)]
    pub(crate) fn entropy(&self, decision: &Decision) -> f32 {
        let stages = self.stages[decision.stages.clone()].iter();
        let chances = stages.flat_map(|stage| &self.chances[stage.options.clone()]);
        chances.filter(|&&chance| chance > 0.0).map(|&chance| -chance * libm::logf(chance)).sum()
    }

    /// The chance that the decision had of coming out as it did.
    pub(crate) fn chance(&self, decision: &Decision) -> f32 {
        let stages = self.stages[decision.stages.clone()].iter();
        stages.map(|stage| self.chances[stage.options.start + stage.chosen]).product()
    }
}

/// The exponential of a score's distance below the best. Far below it, that is taken to be 0, which
/// saves most of the exponentials. So is what is not a number, which only a ruined network gives.
#[inline]
fn odds(distance: f32) -> f32 {
    if distance > -12.0 { libm::expf(distance) } else { 0.0 }
}

/// An index, drawn in proportion to its weight.
pub(crate) fn draw(weights: &[f32], stream: &mut Stream) -> usize {
    let mut left = stream.unit() as f32 * weights.iter().sum::<f32>();
    let reached = weights.iter().position(|weight| {
        left -= weight;
        left < 0.0
    });
    // Rounding can leave a little over after the last.
    reached.or_else(|| weights.iter().rposition(|&weight| weight > 0.0)).unwrap_or(0)
}
