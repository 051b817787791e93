//! One training game: playing it, judging each of the learner's moves, and the gradient from that.
//!
//! The only reward is the win. A move's advantage is how much the mover's chance, as the critic sees
//! it, rose over the moves that followed (generalised advantage estimation).

use capone_engine::{Deal, Game, Move, Rules, Seat, Seats, Stream};

use crate::learned::deliberation::{Chooser, Decision, Deliberation, Loss, RuleTables};
use crate::learned::features::{Habits, Observation, Secrets};
use crate::learned::network::{Backward, CriticPass, Matrices, Network};
use crate::{Bot, BotError, Context};

/// The λ of the returns that judge a move, for each move of any seat. Nearer to 1, luck swamps them;
/// further from it, the critic's errors do.
const POLICY_LAMBDA: f32 = 0.86;
/// The λ of the returns that the critic learns from.
const CRITIC_LAMBDA: f32 = 0.92;
/// The states of one game are much alike, so this share teaches the critic nearly as much as all.
const CRITIC_SHARE: f64 = 0.25;
/// The share of its moves at which the learner also tries to guess a card of another seat's.
const GUESS_SHARE: f64 = 0.3;
/// The weight of such a guess in the loss, beside advantages of size 1.
const GUESS_WEIGHT: f32 = 0.7;
/// The cost in the loss of each active unit of the trunk. It makes play faster, and 0.004 would make
/// it weaker too.
const ACTIVITY_COST: f32 = 0.0015;
/// A move is learned from with a chance of its advantage times this, but at least [`LEAST_KEPT`].
const KEPT_PER_ADVANTAGE: f32 = 0.8;
const LEAST_KEPT: f32 = 0.15;

/// Who sits in a seat of a training game.
pub(super) enum Occupant<'a> {
    /// The network that is being trained.
    Learner,
    /// An earlier state of it, which does not learn.
    PastSelf(&'a Network),
    /// Any other bot.
    Opponent(&'a mut dyn Bot, Context<'a>),
}

/// What a training game is played with, beside its seats.
#[derive(Clone, Copy)]
pub(super) struct GameSetup<'a> {
    pub(super) rules: &'a Rules,
    pub(super) tables: &'a RuleTables,
    pub(super) network: &'a Network,
    pub(super) deal: Deal,
}

/// What turns a game into a gradient, at one update of the training.
#[derive(Clone, Copy)]
pub(super) struct LossSettings<'a> {
    pub(super) backward: &'a Backward,
    /// The size of a usual advantage, by which all are divided.
    pub(super) advantage_scale: f32,
    pub(super) entropy_bonus: f32,
}

/// The sum of some games' gradients.
#[derive(Clone)]
pub(super) struct Gradient {
    pub(super) matrices: Matrices,
    /// The learner's moves in those games.
    pub(super) moves: f64,
    /// The sum of their squared advantages.
    pub(super) squared_advantage: f64,
}

impl Gradient {
    pub(super) fn zero() -> Self {
        Self { matrices: Matrices::zeros(), moves: 0.0, squared_advantage: 0.0 }
    }
}

/// One of the learner's moves.
struct LearnersMove {
    seat: Seat,
    /// The number of the move among all seats' moves.
    number: u32,
    decision: Decision,
    /// By seat, the critic's chances just before the move.
    chances: [f32; 6],
}

/// A state on which the critic is to learn.
struct CriticSample {
    played: usize,
    seen: Observation,
    secrets: Secrets,
    pass: CriticPass,
}

/// The memory of one game. It is used again for the next.
pub(super) struct Episode {
    habits: Habits,
    deliberation: Deliberation,
    /// For the past selves, whose stages need not be kept.
    scratch: Deliberation,
    played: Vec<LearnersMove>,
    samples: Vec<CriticSample>,
    /// The moves of all seats so far.
    moves: u32,
    /// By seat, its share of the win.
    pub(super) outcome: [f32; 6],
    /// Whether it was broken off before its end.
    pub(super) stalled: bool,
}

impl Episode {
    pub(super) fn new() -> Self {
        Self {
            habits: Habits::default(),
            deliberation: Deliberation::new(),
            scratch: Deliberation::new(),
            played: Vec::new(),
            samples: Vec::new(),
            moves: 0,
            outcome: [0.0; 6],
            stalled: false,
        }
    }

    /// Plays a game to its end, or until it has lasted so long that it has clearly stalled. Nobody
    /// wins a stalled game. After an error, it names the seat at fault.
    pub(super) fn play(
        &mut self,
        game_setup: GameSetup<'_>,
        occupants: &mut [Occupant<'_>],
        stream: &mut Stream,
    ) -> Result<(), (Seat, BotError)> {
        let GameSetup { rules, tables, deal, .. } = game_setup;
        (self.habits, self.moves) = (Habits::default(), 0);
        self.deliberation.clear();
        self.played.clear();
        self.samples.clear();
        let mut learners = Seats::NONE;
        for (seat, occupant) in rules.players().seats().zip(&mut *occupants) {
            match occupant {
                Occupant::Learner => learners |= Seats::only(seat),
                Occupant::PastSelf(_) => {}
                Occupant::Opponent(bot, context) => {
                    bot.start_game(rules, seat, context).map_err(|error| (seat, error))?;
                }
            }
        }
        // Six times the years in which a family that loses nothing earns the goal.
        let patience = (6.0 * tables.scales.goal).clamp(15.0, 60.0) as u8;
        let mut game = Game::new(rules, deal);
        while game.ending().is_none() && game.position().year() <= patience {
            let seat = game.position().to_move();
            let mv = match &mut occupants[seat.index()] {
                Occupant::Learner => self.learners_move(game_setup, &game, learners, stream),
                Occupant::PastSelf(network) => self.past_selfs_move(network, tables, &game, stream),
                Occupant::Opponent(bot, context) => {
                    bot.choose(&game.view(), context).map_err(|error| (seat, error))?
                }
            };
            game.play(mv).map_err(|why| (seat, BotError::illegal(mv, why)))?;
            self.moves += 1;
        }
        self.stalled = game.ending().is_none();
        for (seat, occupant) in rules.players().seats().zip(occupants) {
            if let (Occupant::Opponent(bot, context), false) = (occupant, self.stalled) {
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
        let chooser = Chooser { network, tables, temperature: 1.0 };
        self.scratch.clear();
        self.scratch.decide(chooser, &known, stream).mv
    }

    /// Chooses a move, and keeps what is needed to learn from it.
    fn learners_move(
        &mut self,
        GameSetup { rules, tables, network, .. }: GameSetup<'_>,
        game: &Game<'_>,
        learners: Seats,
        stream: &mut Stream,
    ) -> Move {
        let (known, seat) =
            (tables.appraise(&game.view(), &mut self.habits), game.position().to_move());
        let chooser = Chooser { network, tables, temperature: 1.0 };
        let mut decision = self.deliberation.decide(chooser, &known, stream);
        if decision.was_forced() {
            return decision.mv;
        }

        let seen = match self.deliberation.seen(&decision) {
            Some(seen) => seen,
            None => &Observation::new(&known),
        };
        let secrets = Secrets::new(&known, |seat| game.state().hand(seat), learners);
        let (pass, mut chances) = (network.judge(seen, &secrets), [0.0; 6]);
        for (other, chance) in rules.players().round_from(seat).zip(pass.chances) {
            chances[other.index()] = chance;
        }
        if stream.unit() < CRITIC_SHARE {
            self.samples.push(CriticSample {
                played: self.played.len(),
                seen: seen.clone(),
                secrets,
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
                self.deliberation.add_guess(chooser, (&known, &mut decision), holder, card);
            }
        }
        let mv = decision.mv;
        self.played.push(LearnersMove { seat, number: self.moves, decision, chances });
        mv
    }

    /// Adds the gradient of the game that was played last.
    pub(super) fn learn(
        &self,
        rules: &Rules,
        LossSettings { backward, advantage_scale, entropy_bonus }: LossSettings<'_>,
        stream: &mut Stream,
        gradient: &mut Gradient,
    ) {
        // The λ-returns, by seat, worked out from the game's end backwards.
        let (mut for_policy, mut for_critic) = (self.outcome, self.outcome);
        let (mut next_chances, mut next_number) = (self.outcome, self.moves);
        let mut samples = self.samples.iter().rev().peekable();
        for (index, played) in self.played.iter().enumerate().rev() {
            let blended = |returns: [f32; 6], lambda: f32| {
                let kept = (played.number..next_number).fold(1.0, |kept, _| kept * lambda);
                std::array::from_fn(|at| kept * returns[at] + (1.0 - kept) * next_chances[at])
            };
            for_policy = blended(for_policy, POLICY_LAMBDA);
            for_critic = blended(for_critic, CRITIC_LAMBDA);
            (next_chances, next_number) = (played.chances, played.number);

            let advantage = for_policy[played.seat.index()] - played.chances[played.seat.index()];
            gradient.moves += 1.0;
            gradient.squared_advantage += f64::from(advantage * advantage);
            // A move of little advantage teaches little. It is learned from only now and then, and
            // counts for that much more, which keeps the gradient unbiased.
            let advantage = advantage / advantage_scale;
            let kept = (advantage.abs() * KEPT_PER_ADVANTAGE).clamp(LEAST_KEPT, 1.0);
            if stream.unit() < kept.into() {
                let (advantage, entropy_bonus) = (advantage / kept, entropy_bonus / kept);
                let loss = Loss {
                    advantage,
                    entropy_bonus,
                    guess_weight: GUESS_WEIGHT,
                    activity_cost: ACTIVITY_COST,
                };
                self.deliberation.learn(backward, &played.decision, loss, &mut gradient.matrices);
            }

            if let Some(sample) = samples.next_if(|sample| sample.played == index) {
                let mut target = [0.0; 6];
                for (target, seat) in target.iter_mut().zip(rules.players().round_from(played.seat))
                {
                    *target = for_critic[seat.index()];
                }
                let state = (&sample.seen, &sample.secrets);
                backward.critic(&sample.pass, state, &target, &mut gradient.matrices);
            }
        }
    }
}
