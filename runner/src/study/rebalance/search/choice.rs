//! The choice among the finalists: the fairest, the closest to the user's game, and the simplest.

use super::bench::{Bench, Deals};
use super::finals::{Finalist, Finals};
use super::merit::is_surely_worse;
use crate::halt::Halt;
use crate::study::rebalance::candidate::Candidate;
use crate::study::rebalance::design::RebalanceDesign;
use crate::study::rebalance::evidence::{Assessment, Burden};
use crate::study::rebalance::shortlist::{Figures, Kind, Listed, Obstacle, Shortlist};

/// `candidates.csv` is filled up to so many rows.
const ROWS: usize = 5;
/// The most candidates that enter the finals for one purpose, one after another fails.
const ATTEMPTS: usize = 2;
/// An edition is closer to the user's game only if it loses this much less of it.
const NOTICEABLE_LOSS: f64 = 0.02;

pub(super) fn shortlist(
    mut finals: Finals<'_>,
    bench: &mut Bench<'_, '_>,
) -> Result<Shortlist, Halt> {
    let design = bench.design;
    bench.driver.meter.name_stage("seeing which changes are needed");
    for _ in 0..ATTEMPTS {
        let Some(smaller) = without_a_needless_change(&finals, bench)? else { break };
        finals.enter(smaller, bench)?;
        finals.test_the_leaders(bench)?;
    }
    let first = finals.fairest(design);
    let (best, bar) = (first.candidate.clone(), Bar::set_by(first, design));
    if let Some(bar) = &bar {
        bench.driver.meter.name_stage("looking for simpler editions");
        let nominees = nominees(&best, bar, &finals, bench)?;
        for kind in [Kind::Simplest, Kind::Closest] {
            for _ in 0..ATTEMPTS {
                let holder = holder_of(kind, &best, bar, &finals);
                let open = nominees.iter().filter(|it| !finals.has(&it.0));
                let better = open.filter(|it| beats(kind, (&it.0, &it.1), holder));
                let Some((next, _)) = better
                    .min_by(|a, b| measure(kind, &a.0, &a.1).total_cmp(&measure(kind, &b.0, &b.1)))
                else {
                    break;
                };
                finals.enter(next.clone(), bench)?;
            }
        }
    }
    // One that came in as the closest or the simplest may prove as fair as any.
    finals.test_the_leaders(bench)?;
    let first = finals.fairest(design);
    Ok(list(&first.candidate, Bar::set_by(first, design).as_ref(), &finals, bench))
}

/// The fairest edition less one change, if it seems to do as well without it.
fn without_a_needless_change(
    finals: &Finals<'_>,
    bench: &mut Bench<'_, '_>,
) -> Result<Option<Candidate>, Halt> {
    let design = bench.design;
    let (Finalist { candidate, jury, .. }, best) = (finals.fairest(design), &finals.finalists[0]);
    let mut smaller = one_change_less(candidate, design);
    smaller.retain(|it| !finals.has(it));
    let jury = jury.for_race(None);
    for (jury, part) in [(&jury.only(|it| !it.is_slow), 4), (&jury, 4), (&jury, 1)] {
        let games = bench.games(part);
        bench.play(Deals::Heats, &smaller, jury, |_| games)?;
        smaller.retain(|it| best.is_matched_by(it, &bench.assess(Deals::Heats, it, jury), design));
    }
    bench.sort_by_demerit(&mut smaller, &jury);
    Ok(smaller.into_iter().next())
}

fn one_change_less(candidate: &Candidate, design: &RebalanceDesign) -> Vec<Candidate> {
    let without = |dropped| candidate.keeping(|it| it != dropped, design);
    candidate.amendments.iter().filter_map(without).collect()
}

/// What an edition must reach to be offered beside the fairest.
struct Bar<'a> {
    design: &'a RebalanceDesign,
    /// Halfway from the user's worst seat to the fairest edition's.
    worst_seat: f64,
    years_missed: f64,
}

impl<'a> Bar<'a> {
    /// There is no choice unless the fairest edition is a change that can be taken.
    fn set_by(fairest: &Finalist, design: &'a RebalanceDesign) -> Option<Self> {
        let Finalist { candidate, assessment, demerit, .. } = fairest;
        let before = assessment.counts.iter().filter_map(|it| it.worst_seat_before());
        let (after, before) =
            (assessment.worst_seat().0, before.map(|it| it.0).fold(0.0, f64::max));
        (!candidate.is_empty() && !demerit.is_flawed && !demerit.is_less_fair).then(|| Self {
            design,
            worst_seat: after + ((before - after) / 2.0).max(0.0),
            years_missed: assessment.years_missed(design.wanted_length()),
        })
    }

    fn is_cleared_by(&self, candidate: &Candidate, assessment: &Assessment) -> bool {
        let demerit = self.design.final_demerit(assessment);
        !(candidate.is_empty() || demerit.is_flawed || demerit.is_less_fair)
            && assessment.worst_seat().0 <= self.worst_seat.max(self.design.tolerance)
            && assessment.years_missed(self.design.wanted_length()) <= self.years_missed
    }
}

/// The candidates that clear the bar among the judges: survivors of the races, and what is left of the
/// fairest edition as one change after another is taken from it.
fn nominees(
    fairest: &Candidate,
    bar: &Bar<'_>,
    finals: &Finals<'_>,
    bench: &mut Bench<'_, '_>,
) -> Result<Vec<(Candidate, Assessment)>, Halt> {
    let (mut left, judges) = (vec![fairest.clone()], finals.judges);
    while let Some(least_harmed) = left.first() {
        left = one_change_less(least_harmed, bench.design);
        bench.play_last_heat(&left, judges)?;
        left.retain(|it| bar.is_cleared_by(it, &bench.assess(Deals::Heats, it, judges)));
        bench.sort_by_demerit(&mut left, judges);
        bench.note_survivors(&left, judges);
    }
    let counts = bench.driver.experiment.player_counts().len();
    let whole = bench.survivors.iter().filter(|(_, assessment)| assessment.counts.len() == counts);
    Ok(whole
        .filter(|(candidate, assessment)| bar.is_cleared_by(candidate, assessment))
        .cloned()
        .collect())
}

/// What an edition of this kind has least of. Of equally simple ones the fairer is the better.
fn measure(kind: Kind, candidate: &Candidate, assessment: &Assessment) -> f64 {
    match kind {
        Kind::Fairest => assessment.worst_seat().0,
        Kind::Closest => assessment.loss(),
        Kind::Simplest => candidate.len() as f64 + assessment.worst_seat().0,
    }
}

/// Whether a candidate is of this kind noticeably more than the `holder` is.
fn beats(
    kind: Kind,
    (candidate, assessment): (&Candidate, &Assessment),
    holder: &Finalist,
) -> bool {
    match kind {
        Kind::Fairest => false,
        Kind::Closest => assessment.loss() + NOTICEABLE_LOSS < holder.assessment.loss(),
        Kind::Simplest => candidate.len() < holder.candidate.len(),
    }
}

/// The finalist of this kind. It is the fairest, unless another beats it.
fn holder_of<'f>(
    kind: Kind,
    fairest: &Candidate,
    bar: &Bar<'_>,
    finals: &'f Finals<'_>,
) -> &'f Finalist {
    let fairest = finals.get(fairest);
    let rivals = finals.finalists.iter().filter(|Finalist { candidate, assessment, .. }| {
        bar.is_cleared_by(candidate, assessment) && beats(kind, (candidate, assessment), fairest)
    });
    let of = |it: &Finalist| measure(kind, &it.candidate, &it.assessment);
    rivals.min_by(|a, b| of(a).total_cmp(&of(b))).unwrap_or(fairest)
}

/// The fairest edition, and after it the others that keep the limits.
fn list(
    fairest: &Candidate,
    bar: Option<&Bar<'_>>,
    finals: &Finals<'_>,
    bench: &Bench<'_, '_>,
) -> Shortlist {
    let kinds = |finalist: &Finalist| {
        let holds = |&kind: &Kind| {
            bar.is_some_and(|bar| {
                holder_of(kind, fairest, bar, finals).candidate == finalist.candidate
            })
        };
        Vec::from_iter(Kind::ALL.into_iter().filter(holds))
    };
    let place = finals.finalists.iter().position(|it| it.candidate == *fairest).unwrap_or_default();
    let first = &finals.finalists[place];
    // Those before it have more changes, whose gain is within chance.
    let others = finals.finalists.iter().enumerate().filter(|&(at, it)| {
        at != place && (!kinds(it).is_empty() || at > place && !it.demerit.is_flawed)
    });
    let mut others = Vec::from_iter(others.map(|(_, it)| it));
    let rows = |it: &&Finalist| kinds(it).len().max(1);
    while rows(&first) + others.iter().map(rows).sum::<usize>() > ROWS {
        let last_plain = others.iter().rposition(|it| kinds(it).is_empty());
        others.remove(last_plain.expect("there are only three kinds"));
    }
    let learner_of = |candidate: &Candidate| {
        bench.learners.iter().find(|it| it.edition == *candidate).map(|it| it.bot.clone())
    };
    let listed = [first].into_iter().chain(others).map(|it| Listed {
        candidate: it.candidate.clone(),
        kinds: kinds(it),
        is_flawed: it.demerit.is_flawed,
        figures: Figures::of(&it.assessment),
        learner: learner_of(&it.candidate),
    });
    // Where even the first breaks a limit, the headline says which.
    let obstacle = obstacle(first, finals, bench).filter(|_| !first.demerit.is_flawed);
    Shortlist { listed: listed.collect(), obstacle }
}

/// Of the editions that are surely fairer than the `first` but break a limit, the one that does so least.
fn obstacle(first: &Finalist, finals: &Finals<'_>, bench: &Bench<'_, '_>) -> Option<Obstacle> {
    let design = bench.design;
    let finalists = finals.finalists.iter().map(|it| (&it.candidate, &it.assessment));
    let all = finalists.chain(bench.survivors.iter().map(|it| (&it.0, &it.1)));
    let is_blocked = |&(_, theirs): &(&Candidate, &Assessment)| {
        let mut ours = first.assessment.clone();
        ours.counts.retain(|ours| theirs.counts.iter().any(|it| it.players == ours.players));
        theirs.is_a_contest()
            && design.flaws(theirs) > 0.0
            && !design.has_fair_seats(&ours)
            && is_surely_worse(ours.worst_seat(), theirs.worst_seat())
    };
    let (candidate, assessment) =
        all.filter(is_blocked).min_by(|a, b| design.flaws(a.1).total_cmp(&design.flaws(b.1)))?;
    Some(Obstacle {
        candidate: candidate.clone(),
        counts: assessment.counts.iter().map(|it| it.players).collect(),
        worst_seat: assessment.worst_seat().0,
        breach: *assessment.breaches(&design.limits, Burden::Search).first()?,
    })
}
