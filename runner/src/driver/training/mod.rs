//! Training a network as a stage of a run, before its cells.
//!
//! A search resumes by running again on stored digests. Training cannot, so it checkpoints the
//! whole learner periodically, and resumes from there to a bit-identical network.

mod workers;

use std::sync::Arc;
use std::time::{Duration, Instant};

use capone_bots::BotSpec;
use capone_bots::learned::{Model, Network};
use capone_engine::Rules;
use capone_training::{Learner, Minibatch, Opponent, Schedule, SelfPlay, TrainingSetup};

use self::workers::Workers;
use crate::driver::Driver;
use crate::error::{Error, Result};
use crate::halt::Halt;
use crate::input::models;
use crate::store::outputs::{self, Output};
use crate::store::{self, LearningPoint, TrainingLog};

/// The state has some megabytes, so it is saved less often than a checkpoint.
const SAVE_EVERY: Duration = Duration::from_secs(15);
/// The bins of the learning curve.
const CURVE_POINTS: u64 = 12;

/// One training of a run.
pub(crate) struct Training<'a> {
    /// What the progress display calls it.
    pub(crate) title: String,
    pub(crate) seed: u64,
    pub(crate) games: u64,
    /// The model that it fine-tunes; without one it trains from scratch.
    pub(crate) start: Option<&'a str>,
    /// One set for each player count.
    pub(crate) rules: Vec<Rules>,
    /// Domain randomisation: the share of its games that is played under random changes to those
    /// rules.
    pub(crate) varied: f64,
    pub(crate) opponents: Vec<&'a BotSpec>,
    /// The model to imitate among each of the first opponents.
    pub(crate) teachers: Vec<&'a str>,
    pub(crate) exploits: bool,
    /// A file that is to hold the network as it stands, whenever the learner is saved.
    pub(crate) published_as: Option<&'a str>,
}

impl Training<'_> {
    /// Trains, or goes on with it, and gives the name of the trained model, which is then loaded.
    pub(crate) fn run(&self, driver: &mut Driver<'_>) -> Result<String, Halt> {
        let registry = &driver.runtime.registry;
        if let Some(name) = driver.begin_training() {
            store::load_model(driver.folder.path(), &name, registry)?;
            return Ok(name);
        }
        let schedule = Schedule::new(self.games, self.start.is_none());
        let teachers = Vec::from_iter(self.teachers.iter().map(|name| loaded(name, driver)));
        let opponents =
            self.opponents.iter().zip(0..).map(|(BotSpec { label, name, seed, params }, place)| {
                let factory = registry.factory(name).map_err(Error::bad_input)?;
                let teacher = teachers.get(place).map(|model: &Arc<Model>| &model.network);
                Ok(Opponent { label, factory, params, seed: *seed, teacher })
            });
        let self_play = SelfPlay::new(TrainingSetup {
            seed: self.seed,
            rules: self.rules.clone(),
            varied: self.varied,
            opponents: opponents.collect::<Result<_>>()?,
            exploits: self.exploits,
            schedule,
        });
        let (mut learner, mut log) = self.learner(driver, schedule)?;
        driver.meter.name_stage(&self.title);
        driver.meter.expect(log.planned);
        driver.meter.skip(log.games);

        let ended = self.train(driver, &self_play, schedule, &mut learner, &mut log);
        if ended.is_err() {
            self.save(driver, &learner, &log)?;
        }
        ended?;
        let model = Model::of(learner.network().clone());
        self.publish(driver, &learner)?;
        store::keep_model(driver.folder, &model)?;
        let name = registry.models().add(model);
        driver.keep_training(TrainingLog { model: Some(name.clone()), ..log })?;
        // The checkpoint now names the trained model, so a state that is left behind does no harm.
        let _ = std::fs::remove_file(driver.folder.path().join(models::TRAINING_STATE));
        Ok(name)
    }

    /// The saved learner of this training, or else a new one.
    fn learner(&self, driver: &Driver<'_>, schedule: Schedule) -> Result<(Learner, TrainingLog)> {
        let path = driver.folder.path().join(models::TRAINING_STATE);
        if path.exists() {
            let (learner, (number, log)): (_, (usize, _)) =
                Learner::from_bytes(&models::read_bytes(&path)?).map_err(|why| {
                    Error::BadInput(format!(
                        "{}: {why}. Delete this file to train again from the beginning",
                        path.display()
                    ))
                })?;
            if number == driver.current_training() {
                return Ok((learner, log));
            }
        }
        let network = match self.start {
            None => Network::random(self.seed),
            Some(name) => loaded(name, driver).network.clone(),
        };
        let planned = schedule.updates() * schedule.games_an_update();
        Ok((Learner::new(network), TrainingLog { planned, ..TrainingLog::default() }))
    }

    /// The training loop. However it ends, the learner and the log are those of a whole update.
    fn train(
        &self,
        driver: &mut Driver<'_>,
        self_play: &SelfPlay<'_>,
        schedule: Schedule,
        learner: &mut Learner,
        log: &mut TrainingLog,
    ) -> Result<(), Halt> {
        let workers = Workers::new(self_play, schedule, &driver.executor.pool);
        loop {
            let note = |minibatches: &[Minibatch]| {
                self.note_update(minibatches, schedule, log);
                log.latest_win_rate()
            };
            workers.train_until(Instant::now() + SAVE_EVERY, learner, driver, note)?;
            if learner.update() >= schedule.updates() {
                return Ok(());
            }
            self.save(driver, learner, log)?;
        }
    }

    /// Counts an update's games. Those in which the learner sat alone go into the learning curve.
    fn note_update(&self, minibatches: &[Minibatch], schedule: Schedule, log: &mut TrainingLog) {
        let (updates, games_an_update) = (schedule.updates(), schedule.games_an_update());
        let bin = log.games / games_an_update * CURVE_POINTS / updates + 1;
        // A point of the curve is named by the games at the end of its bin.
        let trained = (bin * updates).div_ceil(CURVE_POINTS) * games_an_update;
        log.games += games_an_update;
        let curve = &mut log.curve;
        for game in minibatches.iter().flat_map(Minibatch::games_alone) {
            let (players, field) = (game.players, &self.opponents[game.opponent].label);
            let is_its_point = |point: &LearningPoint| {
                (point.trained, point.players, &point.field) == (trained, players, field)
            };
            let place = curve.iter().rposition(is_its_point).unwrap_or_else(|| {
                curve.push(LearningPoint {
                    trained,
                    players,
                    field: field.clone(),
                    games: 0,
                    wins: 0.0,
                });
                curve.len() - 1
            });
            curve[place].games += 1;
            curve[place].wins += f64::from(game.won);
        }
    }

    fn save(&self, driver: &mut Driver<'_>, learner: &Learner, log: &TrainingLog) -> Result<()> {
        // The state has its own copy of the log, since a kill can come between the two files.
        driver
            .folder
            .write(models::TRAINING_STATE, &learner.to_bytes(&(driver.current_training(), log)))?;
        self.publish(driver, learner)?;
        driver.keep_training(log.clone())
    }

    fn publish(&self, driver: &Driver<'_>, learner: &Learner) -> Result<()> {
        let write = |name| {
            let model = Output::bytes(name, learner.network().to_bytes());
            outputs::publish(driver.folder, &[model], driver.runtime)
        };
        self.published_as.map_or(Ok(()), write)
    }
}

fn loaded(model: &str, driver: &Driver<'_>) -> Arc<Model> {
    driver.runtime.registry.models().get(model).expect("a run's models are loaded before it plays")
}
