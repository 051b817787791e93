//! Choosing a move stage by stage, and keeping what the backward pass needs of it.

use std::ops::Range;

use capone_engine::{Card, Move, Rules, Seat, Stream, View};
use fearless_simd::Level;

use super::network::{Backward, Matrices, Network, Reading, TrunkDelta, Weighing};
use super::options::{Draft, MOST_OPTIONS, MOST_STAGES, Next, Parties, Topic, guessable_cards};
use crate::learned::features::{Appraisal, Habits, Observation, Perspective, Scales};
use crate::vectors::vectorised;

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

    /// Brings `habits` up to `view`, and works out what its seat knows.
    pub(crate) fn appraise<'a>(&'a self, view: &View<'a>, habits: &'a mut Habits) -> Appraisal<'a> {
        habits.follow(&self.scales, view);
        let habits = &*habits;
        vectorised!(Level::new(), _simd => Appraisal::new(&self.scales, Perspective::of(view, habits)))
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
    options: Range<usize>,
    /// Its index in the weighing.
    chosen: usize,
}

/// One move that was chosen, as a part of its [`Deliberation`].
pub(crate) struct Decision {
    pub(crate) mv: Move,
    /// Its index among the readings. There is none if no stage left a choice.
    reading: Option<usize>,
    stages: Range<usize>,
    /// In training, the stage at which it guessed a rival's card.
    guess: Option<usize>,
}

impl Decision {
    /// Whether no stage left a choice.
    pub(crate) fn was_forced(&self) -> bool {
        self.reading.is_none()
    }
}

/// The weights of the terms that [`Deliberation::learn`] adds up.
#[derive(Clone, Copy)]
pub(crate) struct Loss {
    pub(crate) advantage: f32,
    pub(crate) entropy_bonus: f32,
    pub(crate) guess_weight: f32,
    pub(crate) activity_cost: f32,
}

/// The stages and options that were weighed since the last [`Self::clear`].
pub(crate) struct Deliberation {
    /// Those from `readings_in_use` on are left over, and are written over.
    readings: Vec<Reading>,
    readings_in_use: usize,
    stages: Vec<WeighedStage>,
    weighing: Weighing,
}

impl Deliberation {
    /// It has room for any one move, so that play allocates nothing.
    pub(crate) fn new() -> Self {
        Self {
            // One for a move, and one for the guesses or the alternatives beside it.
            readings: vec![Reading::BLANK; 2],
            readings_in_use: 0,
            stages: Vec::with_capacity(MOST_STAGES),
            // The longest path is a card, a party and its bodyguards.
            weighing: Weighing::with_capacity(2 * MOST_OPTIONS),
        }
    }

    pub(crate) fn clear(&mut self) {
        self.readings_in_use = 0;
        self.stages.clear();
        self.weighing.truncate(0);
    }

    /// Has the network read what the mover knows, and gives the index of the reading.
    fn read(&mut self, chooser: Chooser<'_>, known: &Appraisal<'_>) -> usize {
        let index = self.readings_in_use;
        if index == self.readings.len() {
            self.readings.push(Reading::BLANK);
        }
        chooser.network.read(known, &mut self.readings[index]);
        self.readings_in_use += 1;
        index
    }

    /// Draws a move for the seat that knows `known`.
    pub(crate) fn decide(
        &mut self,
        chooser: Chooser<'_>,
        known: &Appraisal<'_>,
        stream: &mut Stream,
    ) -> Decision {
        let (mut draft, mut reading, first_stage) = (Draft::first(known), None, self.stages.len());
        loop {
            let first = self.weighing.options.len();
            draft.list(known, &chooser.tables.parties, &mut self.weighing.options);
            let mut next = self.weighing.options[first].next;
            if self.weighing.options.len() == first + 1 {
                self.weighing.truncate(first);
            } else {
                let reading = *reading.get_or_insert_with(|| self.read(chooser, known));
                self.weigh(chooser, reading, draft.topic());
                let chosen = first + draw(&self.weighing.chances[first..], 1.0, stream);
                next = self.weighing.options[chosen].next;
                self.stages.push(WeighedStage {
                    topic: draft.topic(),
                    options: first..self.weighing.options.len(),
                    chosen,
                });
            }
            match next {
                Next::Draft(following) => draft = following,
                Next::Move(mv) => {
                    return Decision {
                        mv,
                        reading,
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
        known: &Appraisal<'_>,
        least: f32,
        visit: &mut dyn FnMut(Move, f32),
    ) {
        let reading = self.read(chooser, known);
        let first = Next::Draft(Draft::first(known));
        self.follow(chooser, (known, reading), (first, 1.0), least, visit);
        self.readings_in_use -= 1;
    }

    /// Hands `visit` each rival with each card that it may hold, and the chance that a card taken
    /// blindly from its hand is that one.
    pub(crate) fn each_guess(
        &mut self,
        chooser: Chooser<'_>,
        known: &Appraisal<'_>,
        mut visit: impl FnMut(Seat, Card, f32),
    ) {
        let (first, reading) = (self.weighing.options.len(), self.read(chooser, known));
        for rival in known.position.rules().players().rivals_of(known.seat()) {
            self.list_and_weigh(chooser, (known, reading), Draft::Guess(rival));
            let guesses = guessable_cards(known).zip(&self.weighing.chances[first..]);
            guesses.for_each(|(card, &chance)| visit(rival, card, chance));
            self.weighing.truncate(first);
        }
        self.readings_in_use -= 1;
    }

    /// Adds to the latest decision a guess at the hand of `rival`, which in truth holds `card`. Only a
    /// turn gets one, since a summary tells nothing of the rivals' hands.
    pub(crate) fn add_guess(
        &mut self,
        chooser: Chooser<'_>,
        (known, decision): (&Appraisal<'_>, &mut Decision),
        rival: Seat,
        card: Card,
    ) {
        let whole = |&reading: &usize| self.readings[reading].seen().is_some();
        let Some(reading) = decision.reading.filter(whole) else { return };
        let first = self.weighing.options.len();
        self.list_and_weigh(chooser, (known, reading), Draft::Guess(rival));
        let chosen = first
            + guessable_cards(known).position(|it| it == card).expect("a rival's card is unseen");
        decision.guess = Some(self.stages.len());
        self.stages.push(WeighedStage {
            topic: Topic::Guess,
            options: first..self.weighing.options.len(),
            chosen,
        });
    }

    fn list_and_weigh(
        &mut self,
        chooser: Chooser<'_>,
        (known, reading): (&Appraisal<'_>, usize),
        draft: Draft,
    ) {
        draft.list(known, &chooser.tables.parties, &mut self.weighing.options);
        self.weigh(chooser, reading, draft.topic());
    }

    fn follow(
        &mut self,
        chooser: Chooser<'_>,
        (known, reading): (&Appraisal<'_>, usize),
        (next, chance): (Next, f32),
        least: f32,
        visit: &mut dyn FnMut(Move, f32),
    ) {
        let draft = match next {
            Next::Move(mv) => return visit(mv, chance),
            Next::Draft(draft) => draft,
        };
        let first = self.weighing.options.len();
        self.list_and_weigh(chooser, (known, reading), draft);
        for option in first..self.weighing.options.len() {
            let branch =
                (self.weighing.options[option].next, chance * self.weighing.chances[option]);
            if branch.1 >= least {
                self.follow(chooser, (known, reading), branch, least, visit);
            }
        }
        self.weighing.truncate(first);
    }

    fn weigh(&mut self, chooser: Chooser<'_>, reading: usize, topic: Topic) {
        chooser.network.weigh(
            &mut self.readings[reading],
            topic,
            chooser.temperature,
            &mut self.weighing,
        );
    }

    /// Adds to `gradient` that of a loss for one decision, which was made at temperature 1:
    /// −`advantage` × log chance − `entropy_bonus` × entropy, summed over its stages,
    /// −`guess_weight` × the log chance that it gave a rival's true card, and `activity_cost` × the sum
    /// of the trunk's units.
    pub(crate) fn learn(
        &self,
        backward: &Backward,
        decision: &Decision,
        Loss { advantage, entropy_bonus, guess_weight, activity_cost }: Loss,
        gradient: &mut Matrices,
    ) {
        let Some(reading) = decision.reading.map(|index| &self.readings[index]) else { return };
        let mut delta = TrunkDelta::new(activity_cost);
        let moving = decision.stages.clone().map(|stage| (stage, advantage, entropy_bonus));
        let guessing = decision.guess.map(|stage| (stage, guess_weight, 0.0));
        for (stage, advantage, entropy_bonus) in moving.chain(guessing) {
            let WeighedStage { topic, ref options, chosen } = self.stages[stage];
            let (scores, chances) = (&self.weighing.scores, &self.weighing.chances);
            // A log chance differs from its score by a constant, which cancels in the gradient.
            let mean_score: f32 = options.clone().map(|at| scores[at] * chances[at]).sum();
            let score_delta = |at: usize| {
                let surprise = f32::from(at == chosen) - chances[at];
                -advantage * surprise - entropy_bonus * chances[at] * (mean_score - scores[at])
            };
            // The gradients of a softmax add up to 0, and must go on doing so without the negligible
            // ones, or all scores would drift together. So the likeliest option makes up the balance.
            let likeliest = options.clone().max_by(|&a, &b| chances[a].total_cmp(&chances[b]));
            let likeliest = likeliest.expect("a stage has options");
            let others = options.clone().filter(|&at| at != likeliest);
            let others =
                others.map(|at| (at, score_delta(at))).filter(|it| it.1.abs() >= NEGLIGIBLE);
            let balance: f32 = others.clone().map(|(_, delta)| -delta).sum();
            let deltas = others.chain([(likeliest, balance)]);
            backward.stage((reading, topic), (&self.weighing, deltas), &mut delta, gradient);
        }
        backward.trunk(reading, &delta, gradient);
    }

    /// What the network observed for a decision. That is nothing outside a year's turns, or for a
    /// forced move.
    pub(crate) fn seen(&self, decision: &Decision) -> Option<&Observation> {
        self.readings[decision.reading?].seen()
    }

    /// The sum of the trunk's units for a decision.
    #[cfg(test)]
    pub(crate) fn activity(&self, decision: &Decision) -> f32 {
        decision.reading.map_or(0.0, |index| self.readings[index].activity())
    }

    /// The entropy of a decision, summed over the stages that it went through, in nats.
    #[cfg(test)]
    pub(crate) fn entropy(&self, decision: &Decision) -> f32 {
        let stages = self.stages[decision.stages.clone()].iter();
        let chances = stages.flat_map(|stage| &self.weighing.chances[stage.options.clone()]);
        chances.filter(|&&chance| chance > 0.0).map(|&chance| -chance * libm::logf(chance)).sum()
    }

    /// The chance that the decision had of coming out as it did.
    pub(crate) fn chance(&self, decision: &Decision) -> f32 {
        let stages = self.stages[decision.stages.clone()].iter();
        stages.map(|stage| self.weighing.chances[stage.chosen]).product()
    }
}

/// An index, drawn in proportion to its weight. The weights add up to `total`.
pub(crate) fn draw(weights: &[f32], total: f32, stream: &mut Stream) -> usize {
    let mut left = stream.unit() as f32 * total;
    let reached = weights.iter().position(|weight| {
        left -= weight;
        left < 0.0
    });
    // Rounding can leave a little over after the last.
    reached.or_else(|| weights.iter().rposition(|&weight| weight > 0.0)).unwrap_or(0)
}
