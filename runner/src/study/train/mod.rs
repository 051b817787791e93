//! `capone train`: a player that learns the game, under any rules, by self-play.

mod design;
mod findings;
mod summary;

use capone_bots::BotSpec;
use capone_engine::{PlayerCount, UnknownName};

use capone_reports::cell::Cell;

use self::design::TrainDesign;
use self::findings::TrainFindings;
use crate::driver::Driver;
use crate::driver::training::Training;
use crate::error::{Error, Result};
use crate::experiment::Experiment;
use crate::halt::Halt;
use crate::input::bots::free_label;
use crate::input::{models, numbers};
use crate::store::SearchResult;
use crate::study::common::adaptation::league;
use crate::study::{Budget, Design, Planner, Study};
use crate::study::{Findings, Played};

const MEASUREMENT: Budget = Budget { seconds: 40, most_games: 20_000 };

/// Train a player that learns the game by self-play, under any rules
#[derive(clap::Args, Debug)]
#[command(
    after_help = "--games is for the measurement on fresh deals that follows the training.\n\n\
    Example: capone train --rules mine.toml --out trained\n\
    Then:    capone balance --rules mine.toml --bot trained/bot.toml"
)]
pub(crate) struct Train {
    /// Start from the network of this learned bot, or from "scratch"
    #[arg(long, value_name = "SPEC", default_value = "learned")]
    from: String,
    /// Train against this bot, besides itself; repeatable [default: the four styles and greedy]
    #[arg(long, value_name = "SPEC")]
    against: Vec<String>,
    /// Imitate this learned bot at the tables of an --against: the first teacher is for the first of those,
    /// and so on; repeatable
    #[arg(long, value_name = "SPEC", conflicts_with = "exploit")]
    teacher: Vec<String>,
    /// Train only to beat a table of this bot, which shows how far it can be exploited
    #[arg(long, value_name = "SPEC", conflicts_with = "against")]
    exploit: Option<String>,
    /// Learn from this many games [default: about five minutes' worth on two cores]
    #[arg(long, value_name = "N", value_parser = numbers::games, allow_negative_numbers = true)]
    train_games: Option<u64>,
    /// Play this share of the training games, from 0 to 1, under random changes to the rules
    #[arg(long, value_name = "SHARE", default_value = "0", value_parser = share, allow_negative_numbers = true)]
    random_rules: f64,
}

fn share(text: &str) -> Result<f64, &'static str> {
    let share = text.trim().parse().ok().filter(|share| (0.0..=1.0).contains(share));
    share.ok_or("it takes a share from 0 to 1, as 0.5")
}

impl Study for Train {
    const NAME: &str = "train";
    const CAN_SHARD: bool = false;
    type Design = TrainDesign;

    fn plan(&self, mut planner: Planner<'_>) -> Result<Experiment> {
        let from_scratch = self.from.trim().eq_ignore_ascii_case("scratch");
        let start = if from_scratch { None } else { Some(self.start(&mut planner)?) };
        let opponents = match (&self.exploit, &self.against[..]) {
            (Some(spec), _) => vec![planner.bot("--exploit", spec)?],
            (None, []) => league::enlist(&mut planner)?,
            (None, specs) => {
                specs.iter().map(|spec| planner.bot("--against", spec)).collect::<Result<_>>()?
            }
        };
        let (teachers, exploits) = (self.teachers(&mut planner)?, self.exploit.is_some());
        let mut design = TrainDesign {
            start,
            opponents,
            teachers,
            exploits,
            train_games: 0,
            varied: self.random_rules,
        };

        // The trained bot does not exist yet, but costs what any network does.
        let named = planner.bots.len();
        let stand_in = planner.built_in("learned")?;
        let affordable = || league::default_games(&planner, &stand_in, &design.opponents);
        design.train_games = self.train_games.map_or_else(affordable, Ok)?;
        let measurement = planner.step_nanos(&design.cells(&planner.counts, &stand_in))?;
        planner.bots.truncate(named);
        Ok(planner.experiment(design, MEASUREMENT.games(measurement)))
    }
}

impl Train {
    /// Adds the bots of `--teacher`, each of which must play by a network.
    fn teachers(&self, planner: &mut Planner<'_>) -> Result<Vec<String>> {
        let refuse =
            |why: String| Err(Error::BadInput(format!("--teacher: {why}")).about("--teacher"));
        if self.teacher.len() > self.against.len() {
            return refuse(
                "there are more of them than of --against; name the opponent that each is for"
                    .into(),
            );
        } else if !self.teacher.is_empty() && self.random_rules == 1.0 {
            return refuse(
                "no game under random rules has a teacher, and `--random-rules 1` leaves no others"
                    .into(),
            );
        }
        let labels = self.teacher.iter().map(|spec| planner.bot("--teacher", spec));
        let labels = labels.collect::<Result<Vec<_>>>()?;
        let registry = &planner.runtime.registry;
        match planner
            .bots
            .iter()
            .find(|bot| labels.contains(&bot.label) && registry.model_of(bot).is_none())
        {
            Some(bot) => refuse(format!(
                "`{}` has no network to imitate; name a bot that `capone train` made",
                bot.label
            )),
            None => Ok(labels),
        }
    }

    /// Adds the bot of `--from`, which must play by a network.
    fn start(&self, planner: &mut Planner<'_>) -> Result<String> {
        let (from, runtime) = (self.from.trim(), planner.runtime);
        let is_word = from.chars().all(char::is_alphanumeric) && !runtime.path(from).exists();
        if is_word && runtime.registry.factory(from).is_err() {
            let unknown = UnknownName::new("start", from, ["scratch", "learned"]);
            return Err(Error::BadInput(format!("--from: {unknown}")).about("--from"));
        }
        let label = planner.bot("--from", from)?;
        if runtime.registry.model_of(&planner.bots[0]).is_some() {
            return Ok(label);
        }
        let message = format!(
            "--from {}: that bot has no network to start from; name `learned`, a bot.toml or \
             model.safetensors that `capone train` wrote, or `scratch`",
            self.from
        );
        Err(Error::BadInput(message).about("--from"))
    }
}

impl TrainDesign {
    /// The trained bot alone among each of its opponents and, unless it exploits, among its start.
    fn cells(&self, counts: &[PlayerCount], trained: &str) -> Vec<Cell> {
        let mut fields: Vec<&String> = Vec::new();
        for field in self.start.iter().filter(|_| !self.exploits).chain(&self.opponents) {
            if !fields.contains(&field) {
                fields.push(field);
            }
        }
        let at = |&players| fields.iter().map(move |field| Cell::alone(players, trained, field));
        counts.iter().flat_map(at).collect()
    }
}

impl Design for TrainDesign {
    fn search(&self, driver: &mut Driver<'_>) -> Result<SearchResult, Halt> {
        let (experiment, registry) = (driver.experiment, &driver.runtime.registry);
        let counts = experiment.player_counts();
        let model_of = |label: &String| registry.model_of(experiment.bot(label)?);
        let training = Training {
            title: "training".to_owned(),
            seed: experiment.seed,
            games: self.train_games,
            start: self.start.as_ref().and_then(model_of),
            rules: counts
                .iter()
                .map(|&it| experiment.rules(it, &Default::default()))
                .collect::<Result<_>>()?,
            varied: self.varied,
            opponents: self.opponents.iter().filter_map(|label| experiment.bot(label)).collect(),
            teachers: self.teachers.iter().filter_map(model_of).collect(),
            exploits: self.exploits,
            published_as: Some(models::TRAINED),
        };
        let model = training.run(driver)?;
        let label = free_label("trained", &experiment.bots);
        let trained: BotSpec = league::bot(registry, &model, &label)?;
        let cells = self.cells(&counts, &label);
        Ok(SearchResult { bots: [&experiment.bots[..], &[trained]].concat(), cells })
    }

    fn findings<'a>(&'a self, played: &'a Played<'a>) -> Result<Box<dyn Findings + 'a>> {
        Ok(Box::new(TrainFindings::new(self, played)))
    }
}
