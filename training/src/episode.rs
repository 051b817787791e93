//! One episode: playing a training game, estimating each move's advantage, and the gradient from that.
//!
//! The only reward is the win. A move's advantage is how much the mover's chance, as the critic sees
//! it, rose over the moves that followed (generalised advantage estimation).

use capone_bots::learned::features::{Habits, OPPONENT_CODE, Observation, Privileged};
use capone_bots::learned::network::{CriticPass, Matrices, Network};
use capone_bots::learned::{Actor, Decision, RuleTables, Sampler};
use capone_bots::{Bot, BotError, Context};
use capone_engine::{Deal, Game, Move, Rules, Seat, Seats, Stream};

use crate::backward::Backward;
use crate::loss::Loss;

/// The λ of the advantage estimates, applied once for each move of any seat. It trades the variance of
/// the outcome against the bias of the critic.
const POLICY_LAMBDA: f32 = 0.86;
/// The λ of the critic's TD(λ) targets.
const CRITIC_LAMBDA: f32 = 0.92;
/// The share of the states that the critic trains on. Those of one game are strongly correlated, so
/// this teaches it nearly as much as all.
const CRITIC_SHARE: f64 = 0.25;
/// The share of the learner's moves that get the auxiliary task: guessing a card of another seat's.
const GUESS_SHARE: f64 = 0.3;
/// The weight of that task in the loss, beside normalised advantages.
const GUESS_WEIGHT: f32 = 0.7;
/// The weight of imitating a teacher. It never falls: one opponent's tables give so little of the
/// gradient that a way of playing which suits only them is soon forgotten.
const IMITATION_WEIGHT: f32 = 1.0;
/// The L1 penalty on the trunk's activations. It makes play faster, and 0.004 would make it weaker too.
const L1_PENALTY: f32 = 0.0015;
/// A move is backpropagated with a probability of its absolute advantage times this,
/// but at least [`LEAST_KEPT`].
const KEPT_PER_ADVANTAGE: f32 = 0.8;
const LEAST_KEPT: f32 = 0.15;

/// Who sits in a seat of a training game.
pub(crate) enum Participant<'a> {
    /// The network that is being trained.
    Learner,
    /// An earlier state of it, which does not learn.
    PastSelf(&'a Network),
    /// Any other bot.
    Opponent(&'a mut dyn Bot, Context<'a>),
}

/// What a training game is played with, beside its seats.
#[derive(Clone, Copy)]
pub(crate) struct GameSetup<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) tables: &'a RuleTables,
    pub(crate) network: &'a Network,
    pub(crate) deal: Deal,
    /// By seat, the code by which the critic knows who sits there.
    pub(crate) codes: [[f32; OPPONENT_CODE]; 6],
}

/// What turns a game into a gradient, at one update of the training.
#[derive(Clone, Copy)]
pub(crate) struct LossSettings<'a> {
    pub(crate) backward: &'a Backward,
    /// The running root mean square of the advantages, which normalises them.
    pub(crate) advantage_scale: f32,
    pub(crate) entropy_bonus: f32,
    /// The network to imitate in this game.
    pub(crate) teacher: Option<&'a Network>,
}

/// The sum of some games' gradients.
#[derive(Clone)]
pub(crate) struct Gradient {
    pub(crate) matrices: Matrices,
    /// The learner's moves in those games.
    pub(crate) moves: f64,
    /// The sum of their squared advantages.
    pub(crate) squared_advantage: f64,
}

impl Gradient {
    pub(crate) fn zero() -> Self {
        Self { matrices: Matrices::zeros(), moves: 0.0, squared_advantage: 0.0 }
    }
}

/// One of the learner's moves.
struct Transition {
    seat: Seat,
    /// The number of the move among all seats' moves.
    number: u32,
    decision: Decision,
    /// By seat, the critic's chances just before the move.
    chances: [f32; 6],
}

/// A state on which the critic is to learn.
struct CriticSample {
    /// The index of its transition.
    transition: usize,
    observation: Observation,
    privileged: Privileged,
    pass: CriticPass,
}

/// The trajectory of one game. Its buffers are reused for the next.
pub(crate) struct Episode {
    habits: Habits,
    sampler: Sampler,
    /// For the past selves, whose stages need not be kept.
    scratch: Sampler,
    transitions: Vec<Transition>,
    samples: Vec<CriticSample>,
    /// The moves of all seats so far.
    moves: u32,
    /// By seat, its share of the win.
    pub(crate) outcome: [f32; 6],
    /// Whether it was truncated before its end.
    pub(crate) truncated: bool,
}

impl Episode {
    pub(crate) fn new() -> Self {
        Self {
            habits: Habits::default(),
            sampler: Sampler::default(),
            scratch: Sampler::default(),
            transitions: Vec::new(),
            samples: Vec::new(),
            moves: 0,
            outcome: [0.0; 6],
            truncated: false,
        }
    }

    /// Plays a game to its end, or until it has lasted so long that it has clearly stalled. Nobody
    /// wins such a truncated game. After an error, it names the seat at fault.
    pub(crate) fn play(
        &mut self,
        game_setup: GameSetup<'_>,
        participants: &mut [Participant<'_>],
        stream: &mut Stream,
    ) -> Result<(), (Seat, BotError)> {
        let GameSetup { rules, tables, deal, .. } = game_setup;
        (self.habits, self.moves) = (Habits::default(), 0);
        self.sampler.clear();
        self.transitions.clear();
        self.samples.clear();
        let mut learners = Seats::NONE;
        for (seat, participant) in rules.players().seats().zip(&mut *participants) {
            match participant {
                Participant::Learner => learners |= Seats::only(seat),
                Participant::PastSelf(_) => {}
                Participant::Opponent(bot, context) => {
                    bot.start_game(rules, seat, context).map_err(|error| (seat, error))?;
                }
            }
        }
        // Six times the years in which a family that loses nothing earns the goal, unless the rules ask
        // for more.
        let asked_for = rules.after_years().unwrap_or(rules.goal().div_ceil(rules.max_steps()) + 5);
        let horizon = (6.0 * tables.scales.goal).max(asked_for.into()).clamp(15.0, 60.0) as u8;
        let mut game = Game::new(rules, deal);
        while game.ending().is_none() && game.position().year() <= horizon {
            let seat = game.position().to_move();
            let mv = match &mut participants[seat.index()] {
                Participant::Learner => self.learners_move(game_setup, &game, learners, stream),
                Participant::PastSelf(network) => {
                    self.past_selfs_move(network, tables, &game, stream)
                }
                Participant::Opponent(bot, context) => {
                    bot.choose(&game.view(), context).map_err(|error| (seat, error))?
                }
            };
            game.play(mv).map_err(|why| (seat, BotError::illegal(mv, why)))?;
            self.moves += 1;
        }
        self.truncated = game.ending().is_none();
        for (seat, participant) in rules.players().seats().zip(participants) {
            if let (Participant::Opponent(bot, context), false) = (participant, self.truncated) {
                bot.end_game(game.position(), context).map_err(|error| (seat, error))?;
            }
        }
        let winners = game.ending().map_or(Seats::NONE, |ending| ending.winners);
        self.outcome =
            Seat::ALL.map(|seat| f32::from(winners.contains(seat)) / winners.len().max(1) as f32);
        Ok(())
    }

    fn past_selfs_move(
        &mut self,
        network: &Network,
        tables: &RuleTables,
        game: &Game<'_>,
        stream: &mut Stream,
    ) -> Move {
        let known = tables.appraise(&game.view(), &mut self.habits);
        let actor = Actor { network, tables, temperature: 1.0 };
        self.scratch.clear();
        self.scratch.decide(actor, &known, stream).mv
    }

    /// Samples a move, and records its transition.
    fn learners_move(
        &mut self,
        GameSetup { rules, tables, network, codes, .. }: GameSetup<'_>,
        game: &Game<'_>,
        learners: Seats,
        stream: &mut Stream,
    ) -> Move {
        let (known, seat) =
            (tables.appraise(&game.view(), &mut self.habits), game.position().to_move());
        let actor = Actor { network, tables, temperature: 1.0 };
        let mut decision = self.sampler.decide(actor, &known, stream);
        if decision.was_forced() {
            return decision.mv;
        }

        let observation = match self.sampler.observation(&decision) {
            Some(observation) => observation,
            None => &Observation::new(&known),
        };
        let mut privileged = Privileged::new(&known, |seat| game.state().hand(seat), learners);
        for (distance, other) in rules.players().round_from(seat).enumerate() {
            privileged.identify(distance, codes[other.index()]);
        }
        let (pass, mut chances) = (network.critic(observation, &privileged), [0.0; 6]);
        for (other, chance) in rules.players().round_from(seat).zip(pass.chances) {
            chances[other.index()] = chance;
        }
        if stream.unit() < CRITIC_SHARE {
            self.samples.push(CriticSample {
                transition: self.transitions.len(),
                observation: observation.clone(),
                privileged,
                pass,
            });
        }

        if stream.unit() < GUESS_SHARE {
            let holder = Seat::ALL[stream.below(rules.players().get() as u32) as usize];
            let hand = game.state().hand(holder);
            if holder != seat
                && !hand.is_empty()
                && let Some(card) = hand.get(stream.below(hand.len() as u32) as usize)
            {
                self.sampler.add_guess(actor, (&known, &mut decision), holder, card);
            }
        }
        let mv = decision.mv;
        self.transitions.push(Transition { seat, number: self.moves, decision, chances });
        mv
    }

    /// The uniform numbers by which [`Self::learn`] samples the learner's moves.
    pub(crate) fn draws_for_learning(&self, stream: &mut Stream) -> Vec<f64> {
        self.transitions.iter().map(|_| stream.unit()).collect()
    }

    /// Accumulates the gradient of the game that was played last.
    pub(crate) fn learn(
        &self,
        rules: &Rules,
        LossSettings { backward, advantage_scale, entropy_bonus, teacher }: LossSettings<'_>,
        draws: &[f64],
        gradient: &mut Gradient,
    ) {
        // The λ-returns, by seat, worked out from the game's end backwards.
        let (mut policy_return, mut critic_return) = (self.outcome, self.outcome);
        let (mut next_chances, mut next_number) = (self.outcome, self.moves);
        let mut samples = self.samples.iter().rev().peekable();
        for ((index, transition), &draw) in self.transitions.iter().enumerate().rev().zip(draws) {
            let lambda_return = |returns: [f32; 6], lambda: f32| {
                let kept = (transition.number..next_number).fold(1.0, |kept, _| kept * lambda);
                std::array::from_fn(|at| kept * returns[at] + (1.0 - kept) * next_chances[at])
            };
            policy_return = lambda_return(policy_return, POLICY_LAMBDA);
            critic_return = lambda_return(critic_return, CRITIC_LAMBDA);
            (next_chances, next_number) = (transition.chances, transition.number);

            let advantage = policy_return[transition.seat.index()]
                - transition.chances[transition.seat.index()];
            gradient.moves += 1.0;
            gradient.squared_advantage += f64::from(advantage * advantage);
            // Importance sampling: a move of small advantage is seldom backpropagated, and is weighted
            // by the inverse of that probability, which keeps the gradient unbiased.
            let advantage = advantage / advantage_scale;
            let kept = (advantage.abs() * KEPT_PER_ADVANTAGE).clamp(LEAST_KEPT, 1.0);
            if draw < kept.into() {
                let (advantage, entropy_bonus) = (advantage / kept, entropy_bonus / kept);
                let loss = Loss {
                    advantage,
                    entropy_bonus,
                    guess_weight: GUESS_WEIGHT,
                    l1_penalty: L1_PENALTY,
                    imitation: teacher.map(|teacher| (teacher, IMITATION_WEIGHT / kept)),
                };
                let decision = (&self.sampler, &transition.decision);
                loss.backpropagate(backward, decision, &mut gradient.matrices);
            }

            if let Some(sample) = samples.next_if(|sample| sample.transition == index) {
                let mut target = [0.0; 6];
                for (target, seat) in
                    target.iter_mut().zip(rules.players().round_from(transition.seat))
                {
                    *target = critic_return[seat.index()];
                }
                let state = (&sample.observation, &sample.privileged);
                backward.critic(&sample.pass, state, &target, &mut gradient.matrices);
            }
        }
    }
}
