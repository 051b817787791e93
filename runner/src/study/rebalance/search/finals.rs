//! The finals: the best candidates play on deals of their own, among players who have relearned the game
//! under each. Where one fails there, the search goes on with what its learners know.

use capone_engine::PlayerCount;
use capone_reports::cell::Cell;
use capone_reports::words;

use super::bench::{Bench, Deals};
use super::jury::{Jury, Table};
use super::merit::{Demerit, is_surely_worse};
use super::neighbours::Scope;
use crate::halt::Halt;
use crate::study::rebalance::candidate::Candidate;
use crate::study::rebalance::design::RebalanceDesign;
use crate::study::rebalance::evidence::{Assessment, Part};
use crate::study::rebalance::levers::Lever;

pub(super) struct Finalist {
    pub(super) candidate: Candidate,
    /// What the progress bar calls it.
    name: String,
    /// The judges, and the learners who have adapted to it.
    pub(super) jury: Jury,
    pub(super) assessment: Assessment,
    pub(super) demerit: Demerit,
    /// Whether the search has gone on from it.
    is_revised: bool,
}

impl Finalist {
    /// Whether another edition loses nothing against it, at any player count, but what chance may account for.
    pub(super) fn is_matched_by(
        &self,
        other: &Candidate,
        theirs: &Assessment,
        design: &RebalanceDesign,
    ) -> bool {
        let ours = &self.assessment;
        let is_as_fair = theirs.counts.iter().zip(&ours.counts).all(|(theirs, ours)| {
            other.at(ours.players) == self.candidate.at(ours.players)
                || design.is_fair(theirs)
                || !is_surely_worse(theirs.worst_seat(), ours.worst_seat())
        });
        let missed = |it: &Assessment| it.years_missed(design.wanted_length());
        is_as_fair
            && design.flaws(theirs) <= 1.1 * design.flaws(ours)
            && missed(theirs) <= 1.1 * missed(ours)
    }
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

    pub(super) fn get(&self, candidate: &Candidate) -> &Finalist {
        self.finalists.iter().find(|it| it.candidate == *candidate).expect("it is a finalist")
    }

    /// The best finalist or, if some with fewer changes do as well, the one of those with the fewest.
    pub(super) fn fairest(&self, design: &RebalanceDesign) -> &Finalist {
        let best = &self.finalists[0];
        let rank = |it: &Finalist| (it.demerit.is_flawed, it.demerit.is_less_fair);
        let equals = self.finalists.iter().filter(|it| rank(it) == rank(best));
        let equals = equals.filter(|it| best.is_matched_by(&it.candidate, &it.assessment, design));
        equals.min_by_key(|it| it.candidate.len()).unwrap_or(best)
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
        bench.train_learner(&candidate, &name)?;
        let finalist = self.measure(candidate, name, bench)?;
        self.finalists.push(finalist);
        self.rank(bench)
    }

    /// Has a finalist judged by as many learners as will confirm the result, unless it breaks a limit.
    pub(super) fn complete_jury(
        &mut self,
        candidate: &Candidate,
        bench: &mut Bench<'_, '_>,
    ) -> Result<(), Halt> {
        while !self.get(candidate).demerit.is_flawed && bench.lacks_learners(candidate) {
            self.add_learner(candidate, bench)?;
        }
        Ok(())
    }

    /// Adds learners until the best and the fairest finalist have all theirs. A lead among one learner
    /// is often that learner's quirk.
    pub(super) fn test_the_leaders(&mut self, bench: &mut Bench<'_, '_>) -> Result<(), Halt> {
        loop {
            let leaders = [&self.finalists[0], self.fairest(bench.design)].map(|it| &it.candidate);
            let Some(leader) = leaders.into_iter().find(|it| bench.lacks_learners(it)) else {
                return Ok(());
            };
            self.add_learner(&leader.clone(), bench)?;
        }
    }

    fn add_learner(
        &mut self,
        candidate: &Candidate,
        bench: &mut Bench<'_, '_>,
    ) -> Result<(), Halt> {
        bench.train_learner(candidate, &self.get(candidate).name)?;
        self.rank(bench)
    }

    /// Measures all finalists anew, since a new learner may know the rules of several, and sorts them.
    fn rank(&mut self, bench: &mut Bench<'_, '_>) -> Result<(), Halt> {
        for Finalist { candidate, name, is_revised, .. } in std::mem::take(&mut self.finalists) {
            let finalist = Finalist { is_revised, ..self.measure(candidate, name, bench)? };
            self.finalists.push(finalist);
        }
        self.finalists.sort_by(|a, b| a.demerit.order(&b.demerit));
        bench.keep_best(&self.finalists[0].candidate);
        Ok(())
    }

    /// Plays those of a finalist's games that it still lacks.
    fn measure(
        &self,
        candidate: Candidate,
        name: String,
        bench: &mut Bench<'_, '_>,
    ) -> Result<Finalist, Halt> {
        let jury = self.jury_for(&candidate, bench);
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
        Ok(Finalist { candidate, name, jury, assessment, demerit, is_revised: false })
    }

    /// The judges and, if the run has learners, those who have practised this candidate's rules.
    fn jury_for(&self, candidate: &Candidate, bench: &Bench<'_, '_>) -> Jury {
        if bench.design.adaptation.is_none() {
            return self.judges.clone();
        }
        let experiment = bench.driver.experiment;
        let tables = experiment.player_counts().into_iter().flat_map(|players| {
            let learners = bench.learners_of(candidate, players).into_iter();
            learners.map(move |it| Cell::lineup(players, &[&it.label]))
        });
        self.judges.joined_by(tables.collect(), bench.design, experiment)
    }

    /// A finalist without the exceptions that did no good in the finals, if it has been played without any.
    /// The learners who chose them had not practised them.
    pub(super) fn with_proven_exceptions(
        &self,
        candidate: &Candidate,
        design: &RebalanceDesign,
    ) -> Option<Candidate> {
        let general = candidate.keeping(|it| it.players.is_none(), design)?;
        let demerit = |candidate: &Candidate, players: PlayerCount| {
            let mut assessment = self.get(candidate).assessment.clone();
            assessment.counts.retain(|it| it.players == players);
            design.final_demerit(&assessment)
        };
        let has_helped = |players| demerit(candidate, players) < demerit(&general, players);
        self.has(&general)
            .then(|| candidate.keeping(|it| it.players.is_none_or(has_helped), design))?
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
        let mut places = Vec::from_iter(0..self.finalists.len());
        if self.finalists[0].candidate.is_empty() {
            // No edition has passed yet. One that just misses a limit promises more than the user's rules.
            let cost = |place: usize| self.finalists[place].demerit.cost;
            places.sort_by(|&a, &b| cost(a).total_cmp(&cost(b)));
        }
        for place in places.into_iter().take(3) {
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

/// Chooses a finalist's exceptions anew. If it has failed among its learners, its changes for all are first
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

/// Whether a finalist does worse among its learners than among the judges: it is surely less fair, or
/// only they take it past a limit.
fn has_failed(
    Finalist { candidate, jury, assessment, .. }: &Finalist,
    bench: &Bench<'_, '_>,
) -> bool {
    let judges = bench.assess(Deals::Finals, candidate, &jury.only(|it| it.part != Part::Learner));
    is_surely_worse(assessment.worst_seat(), judges.worst_seat())
        || bench.design.flaws(assessment) > bench.design.flaws(&judges)
}
