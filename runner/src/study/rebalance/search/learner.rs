//! The players who relearn the game under the finalists.
//!
//! Two learners of the same rules can differ by several points on a seat, so the search goes by the mean of
//! all who have practised the rules at a player count, whichever finalist they were trained for.

use capone_bots::BotSpec;
use capone_engine::PlayerCount;

use super::bench::Bench;
use super::jury::Learner;
use crate::halt::Halt;
use crate::input::bots;
use crate::study::common::adaptation::{MOST_LEARNERS, league};
use crate::study::rebalance::candidate::Candidate;

impl Bench<'_, '_> {
    /// Has a new learner adapt to an edition, if the run has learners.
    pub(super) fn train_learner(&mut self, edition: &Candidate, name: &str) -> Result<(), Halt> {
        let Some(adaptation) = &self.design.adaptation else { return Ok(()) };
        let (experiment, registry) = (self.driver.experiment, &self.driver.runtime.registry);
        let counts = experiment.player_counts().into_iter();
        let rules =
            counts.map(|it| experiment.rules(it, edition.at(it))).collect::<Result<_, _>>()?;
        // The seeds below this one are those of the learners who confirm the result.
        let place = MOST_LEARNERS as usize + self.learners.len();
        let model = adaptation.train(place, rules, format!("relearning {name}"), self.driver)?;
        let label = format!("learner {} of the search", self.learners.len() + 1);
        let bot = league::bot(registry, &model, &bots::free_label(&label, &experiment.bots))?;
        self.learners.push(Learner { bot, edition: edition.clone() });
        Ok(())
    }

    /// The learners who have practised the rules that an edition has at a player count.
    pub(super) fn learners_of(&self, edition: &Candidate, players: PlayerCount) -> Vec<&BotSpec> {
        let learners = self.learners.iter();
        let practised = learners.filter(|it| it.edition.at(players) == edition.at(players));
        practised.map(|it| &it.bot).collect()
    }

    /// Whether at some player count an edition has fewer learners than will confirm the result.
    pub(super) fn lacks_learners(&self, edition: &Candidate) -> bool {
        let mut counts = self.driver.experiment.player_counts().into_iter();
        counts.any(|it| self.learners_of(edition, it).len() < self.design.learners().len())
    }
}
