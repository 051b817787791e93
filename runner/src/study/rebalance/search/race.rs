//! A best-first search whose candidates race each other.
//!
//! Each round takes the best candidates so far, and tries everything that is one change away from them.
//! Those play short heats, and after each heat most drop out. The slow tables join in the later heats.

use super::bench::{Bench, Deals};
use super::jury::Jury;
use super::neighbours::Scope;
use crate::halt::Halt;
use crate::study::rebalance::candidate::Candidate;
use crate::study::rebalance::evidence::{Assessment, Mean, Part};

/// The candidates from which a round starts.
const STARTS: usize = 3;
/// The candidates that get a full trial after a round, if they may be on target.
const MOST_PROMISING: usize = 5;

/// A trial in stages looks at its results after these parts of its games.
const EARLY_STAGES: [u64; 4] = [16, 8, 4, 2];
/// Fewer games than this cost too little to be worth a look.
const SHORTEST_STAGE: u64 = 3000;

/// The most candidates in a heat, and the part of a full trial that each has played by its end: at the
/// quick tables, and at the slow ones.
#[derive(Clone, Copy)]
struct Heat {
    places: usize,
    quick: u64,
    slow: Option<u64>,
}

impl Heat {
    /// The tables of a jury that play in it. The first heat is too short to show the skill.
    fn part_of(self, jury: &Jury) -> Jury {
        let is_first = self.places == usize::MAX;
        jury.only(|it| {
            (self.slow.is_some() || !it.is_slow) && !(is_first && it.part == Part::Skill)
        })
    }
}

const HEATS: [Heat; 4] = [
    Heat { places: usize::MAX, quick: 100, slow: None },
    Heat { places: 60, quick: 16, slow: None },
    Heat { places: 16, quick: 5, slow: Some(30) },
    Heat { places: 6, quick: 2, slow: Some(8) },
];
/// A learner is there because it sees what the quick tables miss, so it joins sooner.
const HEATS_WITH_A_LEARNER: [Heat; 4] = [
    Heat { places: usize::MAX, quick: 100, slow: None },
    Heat { places: 32, quick: 16, slow: Some(30) },
    Heat { places: 10, quick: 5, slow: Some(8) },
    Heat { places: 4, quick: 2, slow: Some(3) },
];

/// Roughly what a search costs for each of its `--search-games`, if one game at all the quick and at all
/// the slow tables costs this much.
pub(crate) fn nanos_per_search_game(quick: u64, slow: u64) -> u64 {
    const FULL_ROUNDS: u64 = 6;
    const USUAL_FIELD: usize = 300;
    let cost = |Heat { places, quick: part, slow: slow_part }| {
        places.min(USUAL_FIELD) as u64 * (quick / part + slow_part.map_or(0, |part| slow / part))
    };
    FULL_ROUNDS * HEATS.map(cost).iter().sum::<u64>()
}

/// The first few candidates. With `skips_alike`, none differs from an earlier one in amounts alone.
pub(super) fn unlike(
    all: impl Iterator<Item = Candidate>,
    most: usize,
    skips_alike: bool,
) -> Vec<Candidate> {
    let mut first: Vec<Candidate> = Vec::new();
    for candidate in all {
        if first.len() < most && !(skips_alike && first.iter().any(|it| it.is_like(&candidate))) {
            first.push(candidate);
        }
    }
    first
}

impl Bench<'_, '_> {
    /// Searches from `start` for up to so many rounds. It returns `start` and the survivors of all rounds,
    /// the best first; or as soon as one is on target, that one first.
    pub(super) fn explore(
        &mut self,
        start: &Candidate,
        scope: Scope<'_>,
        jury: &Jury,
        rounds: usize,
    ) -> Result<Vec<Candidate>, Halt> {
        let jury = &jury.for_race(scope.players);
        let mut contenders = self.race(vec![start.clone()], scope, jury)?;
        let (mut tried, mut started_from) = (contenders.clone(), Vec::new());
        let mut on_target = self.smallest_on_target(&contenders, jury)?;
        for round in 1..=rounds {
            if on_target.is_some() {
                break;
            } else if scope.players.is_none() && !jury.has_learners() {
                self.driver.meter.name_stage(format!("searching, round {round} of {rounds}"));
            }
            self.sort_by_cost(&mut contenders, scope, jury);
            let open = contenders.iter().filter(|it| !started_from.contains(*it)).cloned();
            let starts = unlike(open, STARTS, true);
            let entrants = self.entrants(&starts, &mut tried, scope, jury)?;
            started_from.extend(starts);
            contenders.extend(self.race(entrants, scope, jury)?);
            on_target = self.smallest_on_target(&contenders, jury)?;
            self.sort_by_demerit(&mut contenders, jury);
            if self.races_lead {
                self.keep_best(on_target.as_ref().unwrap_or(&contenders[0]));
            }
        }
        contenders.sort_by_key(|it| Some(it) != on_target.as_ref());
        self.note_survivors(&contenders, jury);
        Ok(contenders)
    }

    /// The neighbours of `starts` that are not yet `tried`, and those again with a goal that fits them.
    fn entrants(
        &mut self,
        starts: &[Candidate],
        tried: &mut Vec<Candidate>,
        scope: Scope<'_>,
        jury: &Jury,
    ) -> Result<Vec<Candidate>, Halt> {
        let mut is_new = |candidate: &Candidate| {
            let is_new = !tried.contains(candidate);
            tried.extend(is_new.then(|| candidate.clone()));
            is_new
        };
        let neighbours = starts.iter().flat_map(|start| self.neighbours(start, scope));
        let neighbours = Vec::from_iter(neighbours.filter(&mut is_new));
        let jury = &HEATS[0].part_of(jury);
        self.play_heat(&neighbours, jury, HEATS[0])?;
        let fitted = neighbours.iter().filter_map(|it| {
            self.with_fitting_goal(it, &self.assess(Deals::Heats, it, jury), scope)
        });
        let fitted = Vec::from_iter(fitted.filter(is_new));
        Ok([neighbours, fitted].concat())
    }

    /// Plays the heats, and returns the survivors.
    fn race(
        &mut self,
        mut entrants: Vec<Candidate>,
        scope: Scope<'_>,
        jury: &Jury,
    ) -> Result<Vec<Candidate>, Halt> {
        let heats = if jury.has_learners() { HEATS_WITH_A_LEARNER } else { HEATS };
        for (number, heat) in heats.into_iter().enumerate() {
            let places_next = heats.get(number + 1).map(|next| next.places);
            if places_next.is_none_or(|places| entrants.len() > places) {
                let jury = &heat.part_of(jury);
                self.play_heat(&entrants, jury, heat)?;
                self.sort_by_cost(&mut entrants, scope, jury);
                entrants.truncate(places_next.unwrap_or(usize::MAX));
            }
        }
        Ok(entrants)
    }

    fn play_heat(&mut self, entrants: &[Candidate], jury: &Jury, heat: Heat) -> Result<(), Halt> {
        let [quick, slow] =
            [heat.quick, heat.slow.unwrap_or(heat.quick)].map(|part| self.games(part));
        self.play(Deals::Heats, entrants, jury, |table| if table.is_slow { slow } else { quick })
    }

    /// Gives some candidates as many games as the survivors of a race have.
    pub(super) fn play_last_heat(
        &mut self,
        entrants: &[Candidate],
        jury: &Jury,
    ) -> Result<(), Halt> {
        self.play_heat(entrants, jury, HEATS[HEATS.len() - 1])
    }

    /// Gives full trials to the candidates that may be on target, the smallest first, until one is.
    fn smallest_on_target(
        &mut self,
        candidates: &[Candidate],
        jury: &Jury,
    ) -> Result<Option<Candidate>, Halt> {
        let (design, furthest) = (self.design, self.design.furthest_seat());
        let is_within = |assessment: &Assessment, errors: f64| {
            let Mean(worst, error) = assessment.worst_seat();
            design.is_sound(assessment) && worst <= furthest + errors * error
        };
        let promising =
            candidates.iter().filter(|it| is_within(&self.assess(Deals::Heats, it, jury), 2.0));
        let mut promising = Vec::from_iter(promising);
        promising.sort_by(|a, b| a.size.total_cmp(&b.size));
        for candidate in promising.into_iter().take(MOST_PROMISING) {
            // One that is inside the limit, but not surely, gets a second, longer trial.
            for games in [design.search_games, design.search_games.saturating_mul(4)] {
                let is_over = |it: &Assessment| design.is_on_target(it) || !is_within(it, 2.0);
                let trial = self.try_in_stages(candidate, jury, games, is_over)?;
                if design.is_on_target(&trial) {
                    return Ok(Some(candidate.clone()));
                } else if !is_within(&trial, 0.0) {
                    break;
                }
            }
        }
        Ok(None)
    }

    /// Plays a candidate in stages that double, up to `games` or until its trial `is_over`.
    pub(super) fn try_in_stages(
        &mut self,
        candidate: &Candidate,
        jury: &Jury,
        games: u64,
        is_over: impl Fn(&Assessment) -> bool,
    ) -> Result<Assessment, Halt> {
        let early = EARLY_STAGES.map(|part| games / part).into_iter();
        let mut trial = Assessment::default();
        for games in early.filter(|&games| games >= SHORTEST_STAGE).chain([games]) {
            self.play(Deals::Heats, std::slice::from_ref(candidate), jury, |_| games)?;
            trial = self.assess(Deals::Heats, candidate, jury);
            if is_over(&trial) {
                break;
            }
        }
        Ok(trial)
    }

    /// Puts the most promising first. A flaw costs, but does not yet exclude.
    fn sort_by_cost(&self, candidates: &mut Vec<Candidate>, scope: Scope<'_>, jury: &Jury) {
        let cost = |it: &Candidate| {
            let is_last_step = self.design.printable.is_some() && scope.players.is_some();
            let has_room = !is_last_step && self.has_room(it, scope.players);
            self.design.cost(it, &self.assess(Deals::Heats, it, jury), has_room)
        };
        let mut costed = Vec::from_iter(candidates.drain(..).map(|it| (cost(&it), it)));
        costed.sort_by(|a, b| a.0.total_cmp(&b.0));
        candidates.extend(costed.into_iter().map(|(_, it)| it));
    }

    /// Puts the best first.
    pub(super) fn sort_by_demerit(&self, candidates: &mut Vec<Candidate>, jury: &Jury) {
        let demerit =
            |it: &Candidate| self.design.demerit(it, &self.assess(Deals::Heats, it, jury));
        let mut ranked = Vec::from_iter(candidates.drain(..).map(|it| (demerit(&it), it)));
        ranked.sort_by(|a, b| a.0.order(&b.0));
        candidates.extend(ranked.into_iter().map(|(_, it)| it));
    }

    pub(super) fn note_survivors(&mut self, candidates: &[Candidate], jury: &Jury) {
        for candidate in candidates {
            self.survivors.push((candidate.clone(), self.assess(Deals::Heats, candidate, jury)));
        }
    }
}
