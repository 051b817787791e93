//! Changes for one player count. A printable edition has a few, and any other consists of them.

use capone_engine::PlayerCount;

use super::bench::{Bench, Deals};
use super::jury::Jury;
use super::neighbours::{MOST_CHANGES_AT_A_COUNT, Scope};
use crate::halt::Halt;
use crate::study::rebalance::candidate::Candidate;
use crate::study::rebalance::levers::Lever;

/// The best of many noisy trials is partly luck, so this many of them get a full trial.
const LAST_CONTENDERS: usize = 4;

impl Bench<'_, '_> {
    /// Mends one player count after another, for as long as there is room and something to gain.
    pub(super) fn add_exceptions(
        &mut self,
        start: Candidate,
        jury: &Jury,
    ) -> Result<Candidate, Halt> {
        let (mut best, mut open) = (start, self.driver.experiment.player_counts());
        while let Some(players) = self.next_to_mend(&best, &open, jury)? {
            self.driver.meter.name_stage(format!("searching with {players} players"));
            let mended = self.mend(&best, players, &jury.for_race(Some(players)))?;
            if mended == best || self.design.printable.is_none() {
                open.retain(|&it| it != players);
            }
            best = mended;
            if self.races_lead {
                self.keep_best(&best);
            }
        }
        Ok(best)
    }

    /// A rulebook's few exceptions go where they are needed most.
    fn next_to_mend(
        &mut self,
        best: &Candidate,
        open: &[PlayerCount],
        jury: &Jury,
    ) -> Result<Option<PlayerCount>, Halt> {
        let first = open.first().copied().filter(|&it| self.has_room(best, Some(it)));
        if first.is_none() || self.design.printable.is_none() {
            return Ok(first);
        }
        self.play_full_trial(std::slice::from_ref(best), &jury.for_race(None))?;
        let demerit = |&players: &PlayerCount| {
            self.design
                .demerit(best, &self.assess(Deals::Heats, best, &jury.for_race(Some(players))))
        };
        Ok(open.iter().copied().max_by(|a, b| demerit(a).order(&demerit(b))))
    }

    /// The smallest change to `start` that puts one player count on target, or else the best one.
    fn mend(
        &mut self,
        start: &Candidate,
        players: PlayerCount,
        jury: &Jury,
    ) -> Result<Candidate, Halt> {
        let design = self.design;
        // Where one player count is played, a printable edition's changes for all are all that it has.
        let is_alone =
            design.printable.is_some() && self.driver.experiment.player_counts().len() == 1;
        let levers =
            Lever::at(&design.levers, Some(players)).filter(|it| !is_alone || it.players.is_some());
        let (cash, rules): (Vec<_>, Vec<_>) = levers.partition(|it| it.by_seat);
        let mut tiers =
            vec![Vec::from_iter(rules.iter().copied().filter(|it| !it.is_spare)), rules];
        tiers.dedup();

        let mut found = Vec::new();
        for levers in &tiers {
            let rounds = if design.printable.is_some() { 1 } else { MOST_CHANGES_AT_A_COUNT };
            let raced =
                self.explore(start, Scope { players: Some(players), levers }, jury, rounds)?;
            let is_on_target =
                |it: &Candidate| design.is_on_target(&self.assess(Deals::Heats, it, jury));
            let mut smallest = Some(raced[0].clone()).filter(is_on_target);
            for (from, lever) in self
                .steering_starts(&raced, jury)
                .iter()
                .flat_map(|it| cash.iter().map(move |lever| (it, lever)))
            {
                let size_to_beat = smallest.as_ref().map_or(f64::MAX, |it| it.size);
                let Some(steered) = self.steer(from, players, lever, jury, size_to_beat)? else {
                    continue;
                };
                self.note_survivors(std::slice::from_ref(&steered), jury);
                if design.is_on_target(&self.assess(Deals::Heats, &steered, jury)) {
                    smallest = Some(steered.clone());
                }
                found.push(steered);
            }
            if let Some(smallest) = smallest {
                return Ok(smallest);
            }
            found.extend(raced);
        }
        self.best_of(start, found, jury)
    }

    /// Among the candidates that keep the limits and are nearest to the wanted length: the smallest, and
    /// the best.
    fn steering_starts(&self, raced: &[Candidate], jury: &Jury) -> Vec<Candidate> {
        let missed = |it: &Candidate| {
            self.assess(Deals::Heats, it, jury).years_missed(self.design.wanted_length())
        };
        let is_flawed =
            |it: &Candidate| self.design.flaws(&self.assess(Deals::Heats, it, jury)) > 0.0;
        let fit = Vec::from_iter(raced.iter().filter(|it| is_flawed(&raced[0]) || !is_flawed(it)));
        let least_missed = fit.iter().map(|it| missed(it)).fold(f64::MAX, f64::min);
        let mut nearest = fit.into_iter().filter(|it| missed(it) <= least_missed * 1.05);
        let smallest = nearest.clone().min_by(|a, b| a.size.total_cmp(&b.size));
        let mut starts = Vec::from_iter(smallest.into_iter().chain(nearest.next()).cloned());
        starts.dedup();
        starts
    }

    /// The best of `found` and `start`, once the first few have had more games.
    fn best_of(
        &mut self,
        start: &Candidate,
        mut found: Vec<Candidate>,
        jury: &Jury,
    ) -> Result<Candidate, Halt> {
        self.sort_by_demerit(&mut found, jury);
        found.dedup();
        found.truncate(LAST_CONTENDERS);
        found.insert(0, start.clone());
        self.play_full_trial(&found, jury)?;
        self.sort_by_demerit(&mut found, jury);
        Ok(found.swap_remove(0))
    }

    /// Gives some candidates a full trial at the quick tables, and half of one at the slow.
    fn play_full_trial(&mut self, field: &[Candidate], jury: &Jury) -> Result<(), Halt> {
        let full = self.design.search_games;
        self.play(Deals::Heats, field, jury, |it| if it.is_slow { full.div_ceil(2) } else { full })
    }
}
