//! How an edition stands at one player count, beside the user's own rules.

use capone_engine::PlayerCount;
use capone_reports::analysis::statistic::Statistic;

use super::digest::{Digest, Mean};

/// What a table has a say in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    /// The seats and the limits.
    Judge,
    /// The limits alone, since a learner speaks for it about the seats.
    Unpractised,
    /// The seats alone, since the limits are defined by the judges.
    Learner,
    /// The skill.
    Skill,
}

impl Part {
    fn judges_seats(self) -> bool {
        matches!(self, Self::Judge | Self::Learner)
    }
}

/// One table under the edition, and under the user's rules.
#[derive(Clone, Debug)]
pub(crate) struct Witness {
    pub(crate) lineup: String,
    pub(crate) part: Part,
    pub(crate) after: Digest,
    pub(crate) before: Digest,
}

#[derive(Clone, Debug)]
pub(crate) struct Standing {
    pub(crate) players: PlayerCount,
    /// Whether the edition leaves the user's rules as they are, at this player count.
    pub(crate) is_unchanged: bool,
    witnesses: Vec<Witness>,
    watched: Vec<Statistic>,
}

impl Standing {
    /// A bot that cannot play one of the two sets of rules is left out, unless no other judges the seats.
    pub(crate) fn new(
        players: PlayerCount,
        is_unchanged: bool,
        mut witnesses: Vec<Witness>,
        watched: Vec<Statistic>,
    ) -> Self {
        let can_play = |it: &Witness| !it.after.is_outplayed && !it.before.is_outplayed;
        if witnesses.iter().any(|it| it.part == Part::Judge && can_play(it)) {
            witnesses.retain(can_play);
        }
        Self { players, is_unchanged, witnesses, watched }
    }

    /// The tables that judge the seats.
    pub(crate) fn tables(&self) -> impl Iterator<Item = &Witness> + Clone {
        self.witnesses.iter().filter(|it| it.part.judges_seats())
    }

    /// A metric under the edition and under the user's rules: the mean over the judges, or for the skill
    /// the best player's.
    pub(crate) fn metric(&self, metric: Statistic) -> [Option<Mean>; 2] {
        let of = |side: fn(&Witness) -> &Digest| {
            let with = |parts: &'static [Part]| {
                self.witnesses.iter().filter(move |it| parts.contains(&it.part)).map(side)
            };
            let Some(place) = self.watched.iter().position(|&it| it == metric) else {
                let gains = with(&[Part::Skill]).filter_map(|it| it.seats.first().copied());
                return gains.max_by(|a, b| a.0.total_cmp(&b.0));
            };
            let known =
                with(&[Part::Judge, Part::Unpractised]).filter_map(|it| *it.metrics.get(place)?);
            Mean::of_all(&Vec::from_iter(known))
        };
        let before = of(|it| &it.before);
        [if self.is_unchanged { before } else { of(|it| &it.after) }, before]
    }

    /// The same for each kind of player by itself, the learners among them.
    pub(super) fn metric_by_table(&self, metric: Statistic) -> impl Iterator<Item = [Mean; 2]> {
        let place = self.watched.iter().position(|&it| it == metric);
        let of = move |table: &Digest| *table.metrics.get(place?)?;
        self.witnesses.iter().filter_map(move |it| Some([of(&it.after)?, of(&it.before)?]))
    }

    /// A metric as a multiple of what the user's rules have, if those have something to keep.
    pub(crate) fn ratio(&self, metric: Statistic) -> Option<f64> {
        Some(self.metric(metric)[0]?.0 / self.yardstick(metric)?.0)
    }

    /// What a multiple of the user's rules refers to. Games that do not end have no character to keep,
    /// and where skill hardly pays there is no edge to keep.
    pub(super) fn yardstick(&self, metric: Statistic) -> Option<Mean> {
        const EDGE_WORTH_KEEPING: f64 = 0.05;
        let is_worth_keeping = |&Mean(value, error): &Mean| match metric {
            Statistic::SkillGain => value - 2.0 * error > EDGE_WORTH_KEEPING,
            _ => value != 0.0,
        };
        self.metric(metric)[1].filter(|it| self.was_a_contest() && is_worth_keeping(it))
    }

    pub(super) fn was_a_contest(&self) -> bool {
        self.tables().all(|it| it.before.beyond_a_contest() == 0.0)
    }

    /// By what share of the games its worst table misses being a contest; 0 if all are one.
    pub(crate) fn beyond_a_contest(&self) -> f64 {
        self.tables().map(|it| it.after.beyond_a_contest()).fold(0.0, f64::max)
    }

    /// The distance of the worst seat of any table from an even share.
    pub(crate) fn worst_seat(&self) -> Mean {
        self.worst_on(|it| &it.after)
    }

    /// The same under the user's rules, unless their games are no contest.
    pub(crate) fn worst_seat_before(&self) -> Option<Mean> {
        self.was_a_contest().then(|| self.worst_on(|it| &it.before))
    }

    fn worst_on(&self, side: fn(&Witness) -> &Digest) -> Mean {
        let worst = self.tables().map(|it| side(it).worst_seat());
        worst.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default()
    }

    /// A steadier guide than the worst seat: the mean fourth power of every table's worst. It follows the
    /// worst tables, but also credits a change that so far mends only the others.
    pub(crate) fn unfairness(&self) -> f64 {
        let square = |it: f64| it * it;
        let powers = self.tables().map(|it| square(square(it.after.worst_beyond_chance())));
        (powers.sum::<f64>() / self.tables().count().max(1) as f64).sqrt().sqrt()
    }

    /// Each seat's advantage: midway between the largest and the smallest at any table.
    pub(crate) fn advantages(&self) -> Vec<f64> {
        let of_seat = |seat: usize| {
            let all = self.tables().map(|it| it.after.seats.get(seat).map_or(0.0, |it| it.0));
            (all.clone().fold(f64::MAX, f64::min) + all.fold(f64::MIN, f64::max)) / 2.0
        };
        (0..self.players.get()).map(of_seat).collect()
    }

    /// The games of the table that has played the fewest.
    pub(crate) fn games(&self) -> u64 {
        self.tables().map(|it| it.after.games).min().unwrap_or_default()
    }
}
