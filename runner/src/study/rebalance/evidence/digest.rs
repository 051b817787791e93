//! The figures of one table. They are what a checkpoint keeps of a round.

use capone_reports::analysis::statistic::Statistic;
use capone_reports::analysis::{CellResult, MOST_UNFINISHED, NoContest};
use capone_reports::measure::Measure;
use capone_reports::role::Role;
use serde::{Deserialize, Serialize};

/// A mean, and its standard error.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Mean(pub f64, pub f64);

impl Mean {
    /// Five decimals are enough, and keep a checkpoint small.
    fn rounded(value: f64, error: f64) -> Self {
        let [value, error] = [value, error].map(|it| (it * 1e5).round() / 1e5);
        Self(value, error)
    }

    /// The mean of some independent means, unless there is none.
    pub(super) fn of_all(all: &[Self]) -> Option<Self> {
        let (sum, variance) =
            all.iter().fold((0.0, 0.0), |(sum, variance), it| (sum + it.0, variance + it.1 * it.1));
        (!all.is_empty())
            .then(|| Self(sum / all.len() as f64, f64::sqrt(variance) / all.len() as f64))
    }

    /// The mean of what several players found. Its error is that of their games, or else their spread.
    fn of_opinions(all: &[Self]) -> Option<Self> {
        let (Self(mean, error), count) = (Self::of_all(all)?, all.len() as f64);
        let squares: f64 = all.iter().map(|it| (it.0 - mean) * (it.0 - mean)).sum();
        Some(Self(mean, error.max(f64::sqrt(squares / (count - 1.0).max(1.0) / count))))
    }

    /// The mean of these games and `more` together. `share` is the part of all that `more` are.
    fn pooled(self, more: Self, share: f64) -> Self {
        let rest = 1.0 - share;
        Self(rest * self.0 + share * more.0, libm::hypot(rest * self.1, share * more.1))
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Digest {
    pub(super) games: u64,
    /// By how much each seat's share of the wins exceeds an even one. In a test of skill it is the good
    /// player's alone. There is none until a game has ended.
    pub(super) seats: Vec<Mean>,
    /// The design's watched metrics, in their order.
    pub(super) metrics: Vec<Option<Mean>>,
    /// The share of the games that nobody won. If most of the table shares the wins, those count too.
    pub(super) void: f64,
    /// Whether its bot failed an audition under these rules.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) is_outplayed: bool,
}

impl Digest {
    pub(crate) fn of(played: &CellResult<'_>, watched: &[Statistic]) -> Self {
        let (finished, fair) = (played.finished() as f64, 1.0 / played.players().get() as f64);
        let (winners, watched) = match played.role {
            Role::Skill => (vec![Measure::HERO], &[][..]),
            _ => (played.players().seats().map(Measure::SeatShare).collect(), watched),
        };
        let seat = |measure: Measure| {
            // The games of a mixed table share deals, and so vary more than independent ones would.
            let measured = played.tally.of(measure).variance().unwrap_or_default();
            let variance = measured.max(fair * (1.0 - fair) / finished);
            Mean::rounded(played.wins(measure).0 / finished - fair, variance.sqrt())
        };
        let metric = |statistic: &Statistic| {
            let measure = statistic.measure();
            let error = played.sums(measure)?.variance().unwrap_or_default().sqrt();
            let error = error * measure.widening() * measure.unit().scale();
            Some(Mean::rounded(played.value(measure)?, error))
        };
        Self {
            games: played.games(),
            seats: winners.into_iter().filter(|_| finished > 0.0).map(seat).collect(),
            metrics: watched.iter().map(metric).collect(),
            void: match played.no_contest() {
                Some(NoContest::SharedWins(share)) => share,
                _ => 1.0 - played.finished_share(),
            },
            is_outplayed: played.is_outplayed,
        }
    }

    /// The mean of several learners' tables, unless there is none. Each counts the same, whatever its games.
    pub(crate) fn of_learners(tables: &[&Self]) -> Option<Self> {
        let mean = |figure: &dyn Fn(&Self) -> Option<Mean>| {
            Mean::of_opinions(&Vec::from_iter(tables.iter().filter_map(|it| figure(it))))
        };
        let metrics = 0..tables.first()?.metrics.len();
        Some(Self {
            games: tables.iter().map(|it| it.games).sum(),
            seats: (0..).map_while(|seat| mean(&|it| it.seats.get(seat).copied())).collect(),
            metrics: metrics.map(|place| mean(&|it| *it.metrics.get(place)?)).collect(),
            void: tables.iter().map(|it| it.void).sum::<f64>() / tables.len() as f64,
            is_outplayed: false,
        })
    }

    /// Adds further games of the same table.
    pub(crate) fn add(&mut self, more: Self) {
        let share = more.games as f64 / (self.games + more.games) as f64;
        if self.seats.is_empty() {
            (self.seats, self.metrics) = (more.seats, more.metrics);
        } else {
            self.seats
                .iter_mut()
                .zip(more.seats)
                .for_each(|(it, more)| *it = it.pooled(more, share));
            for (known, more) in self.metrics.iter_mut().zip(more.metrics) {
                let both = known.zip(more).map(|(known, more)| known.pooled(more, share));
                *known = both.or(more).or(*known);
            }
        }
        self.games += more.games;
        self.void += share * (more.void - self.void);
        self.is_outplayed |= more.is_outplayed;
    }

    /// By what share of its games it misses being a contest; 0 if it is one.
    pub(super) fn beyond_a_contest(&self) -> f64 {
        (self.void - MOST_UNFINISHED).max(0.0)
    }

    /// The distance of the worst seat from an even share.
    pub(super) fn worst_seat(&self) -> Mean {
        let distances = self.seats.iter().map(|&Mean(value, error)| Mean(value.abs(), error));
        distances.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default()
    }

    /// That distance, shrunk by the share of the seats' spread that chance alone would give. Otherwise the
    /// table with the fewest games would always look the worst.
    pub(super) fn worst_beyond_chance(&self) -> f64 {
        let squares: f64 = self.seats.iter().map(|it| it.0 * it.0).sum();
        let by_chance: f64 = self.seats.iter().map(|it| it.1 * it.1).sum();
        // Half is left in, so that the tables at which chance explains it all still differ.
        let chance_share = by_chance / squares.max(by_chance).max(f64::MIN_POSITIVE);
        self.worst_seat().0 * (1.0 - 0.5 * chance_share).sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mean_of(tables: [(u64, f64); 3]) -> Mean {
        let table =
            |(games, gap)| Digest { games, seats: vec![Mean(gap, 0.01)], ..Digest::default() };
        Digest::of_learners(&tables.map(table).each_ref()).unwrap().seats[0]
    }

    #[test]
    fn learners_count_the_same_and_their_spread_counts_as_chance() {
        let is_near = |ours: f64, right: f64| (ours - right).abs() < 1e-12;
        let Mean(gap, error) = mean_of([(9000, 0.07), (500, 0.01), (500, -0.05)]);
        assert!(is_near(gap, 0.01) && is_near(error, 0.06 / f64::sqrt(3.0)), "{gap} {error}");
        let Mean(gap, error) = mean_of([(500, 0.02); 3]);
        assert!(is_near(gap, 0.02) && is_near(error, 0.01 / f64::sqrt(3.0)), "{gap} {error}");
    }
}
