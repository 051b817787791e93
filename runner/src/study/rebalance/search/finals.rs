//! The finals: the best candidates play on deals of their own, among players who have relearned the game
//! under each. Where one fails there, the search goes on with what its learner knows.

use capone_reports::words;

use super::bench::{Bench, Deals};
use super::jury::{Jury, Table};
use super::merit::{Demerit, is_surely_worse};
use super::neighbours::Scope;
use crate::halt::Halt;
use crate::input::bots;
use crate::study::common::adaptation::{MOST_LEARNERS, league};
use crate::study::rebalance::candidate::Candidate;
use crate::study::rebalance::evidence::{Assessment, Part};
use crate::study::rebalance::levers::Lever;

pub(super) struct Finalist {
    pub(super) candidate: Candidate,
    /// The judges, and the learner who has adapted to it.
    pub(super) jury: Jury,
    pub(super) assessment: Assessment,
    pub(super) demerit: Demerit,
    /// Whether the search has gone on from it.
    is_revised: bool,
}

pub(super) struct Finals<'p> {
    pub(super) judges: &'p Jury,
    /// The best first. The user's rules are always among them.
    pub(super) finalists: Vec<Finalist>,
}

impl<'p> Finals<'p> {
    /// Opens the finals with the user's rules, which all candidates are measured against.
    pub(super) fn open(judges: &'p Jury, bench: &mut Bench<'_, '_>) -> Result<Self, Halt> {
        let mut finals = Self { judges, finalists: Vec::new() };
        bench.keep_best(&Candidate::default());
        finals.enter(Candidate::default(), bench)?;
        Ok(finals)
    }

    pub(super) fn has(&self, candidate: &Candidate) -> bool {
        self.finalists.iter().any(|it| it.candidate == *candidate)
    }

    /// Has a candidate played, unless it is a finalist already.
    pub(super) fn enter(
        &mut self,
        candidate: Candidate,
        bench: &mut Bench<'_, '_>,
    ) -> Result<(), Halt> {
        if self.has(&candidate) {
            return Ok(());
        }
        let name = match self.finalists.len() {
            0 => "your rules".to_owned(),
            number => format!("finalist {number}"),
        };
        let jury = self.jury_for(&candidate, &name, bench)?;
        if candidate.is_empty() {
            bench.own_learner = jury.learner.as_ref().map(|it| it.label.clone());
        }
        bench.driver.meter.name_stage(format!("measuring {name}"));
        let (full, few) = (bench.design.search_games, bench.games(6));
        let games = |table: &Table| match table.part {
            Part::Unpractised => few,
            _ if table.is_slow => full,
            _ => 2 * full,
        };
        bench.play(Deals::Finals, std::slice::from_ref(&candidate), &jury, games)?;
        let assessment = bench.assess(Deals::Finals, &candidate, &jury);
        let demerit = bench.design.final_demerit(&assessment);
        self.finalists.push(Finalist { candidate, jury, assessment, demerit, is_revised: false });
        self.finalists.sort_by(|a, b| a.demerit.order(&b.demerit));
        bench.keep_best(&self.finalists[0].candidate);
        Ok(())
    }

    /// The judges and, if the run has learners, a new one who adapts to this candidate.
    fn jury_for(
        &self,
        candidate: &Candidate,
        name: &str,
        bench: &mut Bench<'_, '_>,
    ) -> Result<Jury, Halt> {
        let Some(adaptation) = &bench.design.adaptation else { return Ok(self.judges.clone()) };
        let (experiment, registry) = (bench.driver.experiment, &bench.driver.runtime.registry);
        let counts = experiment.player_counts().into_iter();
        let rules =
            counts.map(|it| experiment.rules(it, candidate.at(it))).collect::<Result<_, _>>()?;
        // The seeds below this one are those of the learners who confirm the result.
        let place = MOST_LEARNERS as usize + self.finalists.len();
        let model = adaptation.train(place, rules, format!("relearning {name}"), bench.driver)?;
        let label = bots::free_label(&format!("adapted to {name}"), &experiment.bots);
        Ok(self.judges.joined_by(league::bot(registry, &model, &label)?, bench.design, experiment))
    }

    /// Goes on from the best finalists that the search has not gone on from, until that gives a new
    /// candidate. There is none once some finalist is on target.
    pub(super) fn revise_the_best(
        &mut self,
        bench: &mut Bench<'_, '_>,
    ) -> Result<Option<Candidate>, Halt> {
        let design = bench.design;
        if design.is_on_target(&self.finalists[0].assessment) {
            return Ok(None);
        }
        for place in 0..self.finalists.len().min(3) {
            if std::mem::replace(&mut self.finalists[place].is_revised, true) {
                continue;
            }
            let revised = revise(&self.finalists[place], bench)?;
            bench.races_lead = false;
            if !self.has(&revised) {
                return Ok(Some(revised));
            }
        }
        Ok(None)
    }
}

/// Chooses a finalist's exceptions anew. If it has failed among its learner, its changes for all are first
/// adjusted for one round.
fn revise(finalist: &Finalist, bench: &mut Bench<'_, '_>) -> Result<Candidate, Halt> {
    let (Finalist { candidate, jury, .. }, design) = (finalist, bench.design);
    let mut general = candidate.keeping(|it| it.players.is_none(), design).unwrap_or_default();
    if design.printable.is_some() && has_failed(finalist, bench) {
        let changes = words::counted(general.len() as u64, "change");
        bench.driver.meter.name_stage(format!("searching on from {changes}"));
        let levers = Vec::from_iter(Lever::at(&design.levers, None));
        general =
            bench.explore(&general, Scope { players: None, levers: &levers }, jury, 1)?.remove(0);
    }
    bench.add_exceptions(general, jury)
}

/// Whether a finalist is surely less fair among its learner than among the judges.
fn has_failed(
    Finalist { candidate, jury, assessment, .. }: &Finalist,
    bench: &Bench<'_, '_>,
) -> bool {
    let judges = bench.assess(Deals::Finals, candidate, &jury.only(|it| it.part != Part::Learner));
    is_surely_worse(assessment.worst_seat(), judges.worst_seat())
}
