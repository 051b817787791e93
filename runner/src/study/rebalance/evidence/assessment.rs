//! How an edition stands over several player counts.

use capone_reports::analysis::fairness;
use capone_reports::analysis::statistic::Statistic;
use capone_reports::length::WantedLength;
use capone_reports::stats::{ALPHA, Estimate, normal_quantile};

use super::breach::{Breach, Burden};
use super::digest::Mean;
use super::standing::Standing;
use crate::study::rebalance::limits::{Limit, RACE, TURNS, VIOLENCE, YEARS};

#[derive(Clone, Debug, Default)]
pub(crate) struct Assessment {
    pub(crate) counts: Vec<Standing>,
}

impl Assessment {
    /// Every limit that it breaks at any player count, the furthest first.
    pub(crate) fn breaches(&self, limits: &[Limit], burden: Burden) -> Vec<Breach> {
        let at = |standing| limits.iter().filter_map(move |&it| Breach::of(it, standing, burden));
        let mut breaches = Vec::from_iter(self.counts.iter().flat_map(at));
        breaches.sort_by(|a, b| b.size.total_cmp(&a.size));
        breaches
    }

    pub(crate) fn is_a_contest(&self) -> bool {
        self.counts.iter().all(|it| it.beyond_a_contest() == 0.0)
    }

    /// The distance of the worst seat at any table from an even share.
    pub(crate) fn worst_seat(&self) -> Mean {
        let worst = self.counts.iter().map(Standing::worst_seat);
        worst.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default()
    }

    /// The same with an interval that holds whichever seat is truly the worst, and with that seat's
    /// player count and line-up.
    pub(crate) fn worst_table(&self) -> Option<(Estimate, &Standing, &str)> {
        let tables = self.counts.iter().flat_map(|at| at.tables().map(move |it| (at, it)));
        let seats = tables.clone().flat_map(|(_, it)| &it.after.seats);
        // Bonferroni's correction, as in `fairness::judge`.
        let errors = normal_quantile(ALPHA / seats.clone().count().max(1) as f64);
        let distance =
            fairness::largest(seats.map(|it| Estimate::around(it.0, errors * it.1).abs()))?;
        let (standing, table) =
            tables.max_by(|a, b| a.1.after.worst_seat().0.total_cmp(&b.1.after.worst_seat().0))?;
        Some((distance, standing, &table.lineup))
    }

    /// A metric's mean over the player counts that have it.
    pub(crate) fn mean(&self, metric: Statistic) -> Option<f64> {
        let known = Vec::from_iter(self.counts.iter().filter_map(|it| it.metric(metric)[0]));
        Mean::of_all(&known).map(|it| it.0)
    }

    /// A metric as a multiple of what the user's rules have, at the player count where that is least.
    pub(crate) fn least_ratio(&self, metric: Statistic) -> Option<f64> {
        self.counts.iter().filter_map(|it| it.ratio(metric)).reduce(f64::min)
    }

    /// What is lost of the user's game: the mean share by which the race, the violence and the skill fall
    /// and the length moves.
    pub(crate) fn loss(&self) -> f64 {
        let losses = |standing: &Standing| {
            let fall = |metric| standing.ratio(metric).map_or(0.0, |ratio| (1.0 - ratio).max(0.0));
            let length = standing.ratio(TURNS).map_or(0.0, |ratio| (1.0 - ratio).abs());
            (fall(RACE) + fall(VIOLENCE) + fall(Statistic::SkillGain) + length) / 4.0
        };
        self.counts.iter().map(losses).sum::<f64>() / self.counts.len().max(1) as f64
    }

    /// The years by which it misses the wanted length, at the player count where it does most. It must be
    /// a little inside the range, to stay there on other deals.
    pub(crate) fn years_missed(&self, wanted: Option<WantedLength>) -> f64 {
        let missed = |standing: &Standing| {
            let (wanted, years, turns) =
                (wanted?, standing.metric(YEARS)[0]?, standing.metric(TURNS)[0]?);
            let length = wanted.of_game(years.0, turns.0);
            let margin =
                (2.0 * wanted.of_game(years.1, turns.1)).min((wanted.most - wanted.least) / 4.0);
            Some(wanted.years_outside(length - margin).max(wanted.years_outside(length + margin)))
        };
        self.counts.iter().filter_map(missed).fold(0.0, f64::max)
    }
}
