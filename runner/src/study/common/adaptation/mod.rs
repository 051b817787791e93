//! `--learn`: a study's rules are also judged by learned players who have first adapted to them.

mod findings;
pub(in crate::study) mod league;

use capone_bots::BotSpec;
use capone_engine::{Rules, Stream};
use capone_reports::cell::{Cell, CellName};
use capone_reports::words;
use serde::{Deserialize, Serialize};

pub(in crate::study) use self::findings::Opinions;
use crate::driver::Driver;
use crate::driver::training::Training;
use crate::error::{Error, Result};
use crate::experiment::Experiment;
use crate::halt::Halt;
use crate::input::{bots, numbers};
use crate::store::SearchResult;
use crate::study::planner::{Budget, Planner};

/// The most that `--learn` takes.
pub(in crate::study) const MOST_LEARNERS: u32 = 20;
/// Each training takes minutes, so more than this is a mistake.
const MOST_TRAININGS: usize = 200;

/// Networks play more slowly than the styles, and the training takes minutes anyway.
const MEASUREMENT: Budget = Budget { seconds: 400, ..Budget::USUAL };

#[derive(clap::Args, Debug)]
pub(in crate::study) struct LearnFlags {
    /// Also judge each set of rules by N learned players who first adapt to it, which takes about
    /// five minutes for each on two cores [default without N: 1]
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "1",
        allow_negative_numbers = true, value_parser = clap::value_parser!(u32).range(0..=i64::from(MOST_LEARNERS)))]
    learn: Option<u32>,
    /// Let each of them learn from this many games [default: about five minutes' worth on two cores]
    #[arg(long, value_name = "N", value_parser = numbers::games, allow_negative_numbers = true)]
    train_games: Option<u64>,
}

/// What `--learn` asks for, as a run stores it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::study) struct Adaptation {
    /// The labels of the learners. The experiment has each with the network that it starts from.
    pub(in crate::study) learners: Vec<String>,
    /// The labels of the bots that they train against.
    league: Vec<String>,
    train_games: u64,
    /// The cells that are measured after the training, unless a search finds them.
    cells: Vec<Cell>,
}

impl LearnFlags {
    /// Adds the learners and their league to the study's bots, if `--learn` asks for any.
    pub(in crate::study) fn plan(&self, planner: &mut Planner<'_>) -> Result<Option<Adaptation>> {
        self.plan_with_defaults(0, None, planner)
    }

    /// The same for a study with other defaults for the number of learners, and for their games.
    pub(in crate::study) fn plan_with_defaults(
        &self,
        usual_count: u32,
        usual_games: Option<u64>,
        planner: &mut Planner<'_>,
    ) -> Result<Option<Adaptation>> {
        let count = self.learn.unwrap_or(usual_count);
        if count == 0 && self.train_games.is_some() {
            let message = "--train-games: nobody is trained; add --learn, or leave this out";
            return Err(Error::bad_input(message).about("--train-games"));
        } else if count == 0 {
            return Ok(None);
        }
        let mut learners = Vec::new();
        for number in 1..=count {
            let label = bots::free_label(&format!("adapted {number}"), &planner.bots);
            let start = planner.runtime.registry.resolve("learned", &[], &label);
            planner.bots.push(start.map_err(Error::failed)?);
            learners.push(label);
        }
        let league = league::enlist(planner)?;
        let affordable = || league::default_games(planner, &learners[0], &league);
        let train_games = self.train_games.or(usual_games).map_or_else(affordable, Ok)?;
        Ok(Some(Adaptation { learners, league, train_games, cells: Vec::new() }))
    }
}

/// The labels of a study's tables: those of `bots`, and then the learners'.
pub(in crate::study) fn with_learners(
    bots: &[String],
    adaptation: Option<&Adaptation>,
) -> Vec<String> {
    bots.iter().chain(adaptation.into_iter().flat_map(|it| &it.learners)).cloned().collect()
}

/// Like [`Planner::finish`]. With learners the cells wait in the design until those are trained.
pub(in crate::study) fn finish<D: Serialize>(
    planner: &Planner<'_>,
    cells: Vec<Cell>,
    budget: Budget,
    adaptation: Option<Adaptation>,
    design: impl FnOnce(Option<Adaptation>) -> D,
) -> Result<Experiment> {
    let Some(adaptation) = adaptation else {
        return planner.finish(design(None), cells, budget);
    };
    let trainings = adaptation.learners.len() * words::groups(&cells, |it| &it.name.variant).len();
    if trainings > MOST_TRAININGS {
        let message = format!(
            "--learn: each learner adapts to each variant, which makes {trainings} trainings, and at \
             most {MOST_TRAININGS} are allowed; try fewer variants, or `--bot learned` in its place"
        );
        return Err(Error::BadInput(message).about("--learn"));
    }
    let games = MEASUREMENT.games(planner.step_nanos(&cells)?);
    Ok(planner.experiment(design(Some(Adaptation { cells, ..adaptation })), games))
}

/// The search of a study whose cells were planned: all that it does is train.
pub(in crate::study) fn search(
    adaptation: Option<&Adaptation>,
    driver: &mut Driver<'_>,
) -> Result<SearchResult, Halt> {
    let adaptation = adaptation.ok_or_else(|| Error::bad_input("the run has no cells"))?;
    adaptation.train_for(adaptation.cells.clone(), driver)
}

/// How many trainings that search has.
pub(in crate::study) fn count_trainings(adaptation: Option<&Adaptation>) -> usize {
    adaptation.map_or(0, |it| it.lessons(&it.cells).len())
}

/// Does just the one of them with this index.
pub(in crate::study) fn train_one(
    adaptation: Option<&Adaptation>,
    index: usize,
    driver: &mut Driver<'_>,
) -> Result<(), Halt> {
    let adaptation = adaptation.filter(|_| index < count_trainings(adaptation));
    let adaptation = adaptation.ok_or_else(|| Error::bad_input("the run has no such learner"))?;
    adaptation
        .teach(&adaptation.lessons(&adaptation.cells), index, &adaptation.cells, driver)
        .map(drop)
}

/// One learner's training for one variant.
struct Lesson {
    variant: String,
    /// The learner's label.
    learner: String,
    /// The indices of its cells, which have the rules at each player count.
    tables: Vec<usize>,
}

impl Adaptation {
    /// Adapts the shipped network to some rules, and gives the name of its model. Learners of different
    /// `place`s train from different seeds.
    pub(in crate::study) fn train(
        &self,
        place: usize,
        rules: Vec<Rules>,
        title: String,
        driver: &mut Driver<'_>,
    ) -> Result<String, Halt> {
        let (experiment, registry) = (driver.experiment, &driver.runtime.registry);
        let training = Training {
            title,
            seed: Stream::new(experiment.seed).bits().wrapping_add(place as u64),
            games: self.train_games,
            start: experiment.bot(&self.learners[0]).and_then(|bot| registry.model_of(bot)),
            rules,
            varied: 0.0,
            opponents: self.league.iter().filter_map(|label| experiment.bot(label)).collect(),
            teachers: Vec::new(),
            exploits: false,
            published_as: None,
        };
        training.run(driver)
    }

    /// Adapts each learner to each variant among `cells`, and seats it at that variant's tables.
    ///
    /// A learner has the same seed under every variant, so that its tables differ by the rules and
    /// as little as may be by the luck of the training.
    pub(in crate::study) fn train_for(
        &self,
        mut cells: Vec<Cell>,
        driver: &mut Driver<'_>,
    ) -> Result<SearchResult, Halt> {
        let (experiment, registry) = (driver.experiment, &driver.runtime.registry);
        let mut bots = experiment.bots.clone();
        bots.retain(|bot| !self.learners.contains(&bot.label));
        let lessons = self.lessons(&cells);
        for (index, Lesson { variant, learner, tables }) in lessons.iter().enumerate() {
            let model = self.teach(&lessons, index, &cells, driver)?;
            // The line-up keeps the learner's plain label. Each network needs a label of its own.
            let label = if variant == CellName::BASE {
                learner.clone()
            } else {
                format!("{learner} ({variant})")
            };
            let adapted: BotSpec = league::bot(registry, &model, &bots::free_label(&label, &bots))?;
            tables.iter().for_each(|&cell| cells[cell].sides = vec![adapted.label.clone()]);
            bots.push(adapted);
        }
        Ok(SearchResult { bots, cells })
    }

    fn lessons(&self, cells: &[Cell]) -> Vec<Lesson> {
        let own = (0..cells.len()).filter(|&cell| self.learners.contains(&cells[cell].name.lineup));
        let key =
            |&cell: &usize| (cells[cell].name.variant.clone(), cells[cell].name.lineup.clone());
        let groups = words::groups(own, key).into_iter();
        groups.map(|((variant, learner), tables)| Lesson { variant, learner, tables }).collect()
    }

    /// Trains for the lesson with this index, and gives the name of the model.
    fn teach(
        &self,
        lessons: &[Lesson],
        index: usize,
        cells: &[Cell],
        driver: &mut Driver<'_>,
    ) -> Result<String, Halt> {
        let Lesson { learner, tables, .. } = &lessons[index];
        let place = self.learners.iter().position(|label| label == learner).unwrap_or_default();
        let tables = tables.iter().map(|&cell| &cells[cell]);
        let rules = tables.map(|cell| driver.experiment.rules(cell.name.players, &cell.changes));
        let title = format!("adapting {}/{}", index + 1, lessons.len());
        self.train(place, rules.collect::<Result<_>>()?, title, driver)
    }
}
