//! Playing the games of one update of training, in minibatches that any thread can take.

use std::sync::OnceLock;

use capone_bots::learned::features::OPPONENT_CODE;
use capone_bots::learned::{Network, RuleTables};
use capone_bots::{Bot, BotError, Cancel, Context, Factory, Params, Prepared};
use capone_engine::{Deal, Rules, Stage, Stream};

use crate::episode::{Episode, GameSetup, Gradient, LossSettings, Participant};
use crate::league::{self, League, LeagueMember};
use crate::learner::Learner;
use crate::minibatch::{GameAlone, Minibatch};
use crate::schedule::{GAMES_A_MINIBATCH, Schedule};
use crate::variety;

/// What a learner is trained on.
pub struct TrainingSetup<'a> {
    /// The same seed and setup give the same network.
    pub seed: u64,
    /// The rules, one set for each player count.
    pub rules: Vec<Rules>,
    /// The share of the games that is played under random changes to those rules.
    pub varied: f64,
    /// The bots that it meets beside itself and its past selves.
    pub opponents: Vec<Opponent<'a>>,
    /// Whether it always sits alone among the opponents, to become their best response.
    pub exploits: bool,
    /// The schedule.
    pub schedule: Schedule,
}

/// A bot that a learner meets.
#[derive(Clone, Copy)]
pub struct Opponent<'a> {
    /// Its name in messages.
    pub label: &'a str,
    /// Its kind.
    pub factory: &'a dyn Factory,
    /// Its parameters.
    pub params: &'a Params,
    /// The salt of its random stream.
    pub seed: u64,
    /// A network that the learner imitates wherever this bot has most of the seats, under unchanged rules.
    pub teacher: Option<&'a Network>,
}

impl Opponent<'_> {
    /// Some random numbers that follow from its kind and its parameters. By them the critic knows whom the learner is up
    /// against, which takes noise out of the advantages.
    fn code(&self) -> [f32; OPPONENT_CODE] {
        let spec = format!("{}{}", self.factory.name(), serde_json::json!(self.params));
        let seed = spec.bytes().fold(0, |seed, byte| Stream::new(seed ^ u64::from(byte)).bits());
        let mut stream = Stream::new(seed);
        std::array::from_fn(|_| 4.0 * stream.unit() as f32 - 2.0)
    }
}

/// A bot that failed in a training game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the bot `{label}` failed in a training game: {cause}")]
pub struct OpponentFailure {
    /// The bot's label.
    pub label: String,
    /// What went wrong.
    pub cause: BotError,
}

/// One set of rules, with all that the players work out for it.
struct PreparedRules {
    rules: Rules,
    tables: RuleTables,
    /// By opponent. It is prepared when it first plays.
    prepared: Vec<OnceLock<Result<Prepared, BotError>>>,
}

/// A thread's own buffers and instances of the opponents, kept from minibatch to minibatch.
pub struct Workspace {
    /// With help, one game is played while the one before it is learned from.
    episodes: [Episode; 2],
    instances: Instances,
}

/// By seat and by opponent.
type Instances = [Vec<Option<Box<dyn Bot>>>; 6];

/// A setup that is ready to be played.
pub struct SelfPlay<'a> {
    setup: TrainingSetup<'a>,
    rule_sets: Vec<PreparedRules>,
    /// By opponent.
    codes: Vec<[f32; OPPONENT_CODE]>,
}

impl PreparedRules {
    fn new(rules: Rules, opponents: usize) -> Self {
        let prepared = (0..opponents).map(|_| OnceLock::new()).collect();
        Self { tables: RuleTables::new(&rules), rules, prepared }
    }
}

impl<'a> SelfPlay<'a> {
    /// Works out the tables of the setup's rules.
    pub fn new(setup: TrainingSetup<'a>) -> Self {
        let rule_set = |rules: &Rules| PreparedRules::new(rules.clone(), setup.opponents.len());
        let codes = setup.opponents.iter().map(Opponent::code).collect();
        Self { rule_sets: setup.rules.iter().map(rule_set).collect(), codes, setup }
    }

    /// A workspace for one thread.
    pub fn workspace(&self) -> Workspace {
        let empty = |_| self.setup.opponents.iter().map(|_| None).collect();
        Workspace {
            episodes: [Episode::new(), Episode::new()],
            instances: std::array::from_fn(empty),
        }
    }

    /// Plays one minibatch of the learner's next update. It depends on neither the workspace nor the thread.
    ///
    /// Once `has_help` says that a thread of the current rayon pool is idle, that one learns from each
    /// game while this one plays the next. This one may then take other jobs of the pool, so none of them
    /// may need the same workspace.
    pub fn play(
        &self,
        learner: &Learner,
        minibatch: u64,
        workspace: &mut Workspace,
        cancel: &Cancel,
        has_help: &dyn Fn() -> bool,
    ) -> Result<Minibatch, OpponentFailure> {
        let TrainingSetup { seed, varied, opponents, exploits, schedule, .. } = &self.setup;
        let number = learner.update * schedule.minibatches_an_update() + minibatch;
        let base = &self.rule_sets[number as usize % self.rule_sets.len()];
        let players = base.rules.players();
        let deal =
            |game| Deal::staged(*seed, Stage::Training, players, number * GAMES_A_MINIBATCH + game);
        let stream = &mut deal(0).seating();
        let changed = (stream.unit() < *varied)
            .then(|| PreparedRules::new(variety::vary(&base.rules, stream), opponents.len()));
        let rule_set = changed.as_ref().unwrap_or(base);
        let past_selves = learner.past_selves.len();
        let league = League { opponents: opponents.len(), past_selves, exploits: *exploits };
        let settings = LossSettings {
            backward: &learner.backward,
            advantage_scale: libm::sqrtf(learner.advantage_variance),
            entropy_bonus: schedule.entropy_bonus(learner.update),
            teacher: None,
        };

        let (rules, tables, network) = (&rule_set.rules, &rule_set.tables, &learner.network);
        let Workspace { episodes: [next, latest], instances } = workspace;
        let (mut next, mut latest) = (next, latest);
        let mut play = |game: u64, episode: &mut Episode, stream: &mut Stream| {
            let table = league.draw(players, stream);
            let codes = std::array::from_fn(|seat| match table.get(seat) {
                Some(&LeagueMember::Opponent(index)) => self.codes[index],
                _ => [0.0; _],
            });
            let game_setup = GameSetup { rules, tables, network, deal: deal(game), codes };
            let buffers = (episode, &mut *instances);
            self.play_game(game_setup, (rule_set, learner), &table, buffers, cancel, stream)?;
            Ok(table)
        };

        let mut played = Minibatch { gradient: Gradient::zero(), games_alone: Vec::new() };
        let mut table = play(0, latest, stream)?;
        for game in 1..=GAMES_A_MINIBATCH {
            played.games_alone.extend(GameAlone::of(players, &table, latest.outcome));
            // A teacher need not know the random rules.
            let taught = league::majority(&table).filter(|_| changed.is_none());
            let settings =
                LossSettings { teacher: taught.and_then(|it| opponents[it].teacher), ..settings };
            let draws = latest.draws_for_learning(stream);
            let mut learn = || latest.learn(rules, settings, &draws, &mut played.gradient);
            if game == GAMES_A_MINIBATCH {
                learn();
            } else if has_help() {
                table = rayon::join(|| play(game, next, stream), learn).0?;
                (next, latest) = (latest, next);
            } else {
                // One episode is kinder to the cache than two.
                learn();
                table = play(game, latest, stream)?;
            }
        }
        Ok(played)
    }

    fn play_game(
        &self,
        game_setup: GameSetup<'_>,
        (rule_set, learner): (&PreparedRules, &Learner),
        table: &[LeagueMember],
        (episode, instances): (&mut Episode, &mut Instances),
        cancel: &Cancel,
        stream: &mut Stream,
    ) -> Result<(), OpponentFailure> {
        let failure = |member: LeagueMember, cause: BotError| {
            let label = match member {
                LeagueMember::Opponent(index) => self.setup.opponents[index].label.to_owned(),
                _ => "the learner".to_owned(),
            };
            OpponentFailure { label, cause }
        };
        let mut participants = Vec::with_capacity(table.len());
        let seats = rule_set.rules.players().seats().zip(&mut *instances);
        for (&member, (seat, instances)) in table.iter().zip(seats) {
            participants.push(match member {
                LeagueMember::Learner => Participant::Learner,
                LeagueMember::PastSelf(index) => Participant::PastSelf(&learner.past_selves[index]),
                LeagueMember::Opponent(index) => {
                    let Opponent { factory, params, seed, .. } = self.setup.opponents[index];
                    let prepare = || factory.prepare(params, &rule_set.rules, cancel);
                    let prepared = rule_set.prepared[index].get_or_init(prepare).as_ref();
                    let prepared = prepared.map_err(|cause| failure(member, cause.clone()))?;
                    let bot = match &mut instances[index] {
                        Some(bot) => bot,
                        none => none.insert(
                            factory.create(params).map_err(|cause| failure(member, cause))?,
                        ),
                    };
                    let context = Context::new(game_setup.deal.seat(seat, seed), prepared, cancel);
                    Participant::Opponent(bot.as_mut(), context)
                }
            });
        }
        let played = episode.play(game_setup, &mut participants, stream);
        if played.is_err() || episode.truncated {
            // A bot whose game was truncated is in no state to begin another.
            instances.iter_mut().flatten().for_each(|instance| *instance = None);
        }
        played.map_err(|(seat, cause)| failure(table[seat.index()], cause))
    }
}
