//! An edition: one set of rules, with the games that were played under it.

use capone_engine::{PlayerCount, Settings};

use super::fairness::{self, Fairness, Judgement};
use super::no_contest::NoContest;
use super::result::CellResult;
use crate::length::WantedLength;
use crate::measure::Measure;
use crate::measure::metrics::{self, Metric};
use crate::stats::Estimate;
use crate::words;

/// One set of rules, with the verdicts on its tables.
#[derive(Clone, Debug, Default)]
pub struct Edition<'a> {
    /// The rules at each player count.
    pub rules: Vec<Settings>,
    /// The verdict on each player count and line-up.
    pub tables: Vec<Judgement<'a>>,
}

/// What an average game is like. Each table counts alike, however many games it has played.
#[derive(Clone, Copy, Debug)]
pub struct AverageGame {
    /// Its years.
    pub years: f64,
    /// Its turns.
    pub turns: f64,
    /// The share of games that a tie-break decides.
    pub tiebreak_share: f64,
}

impl<'a> Edition<'a> {
    /// The player counts that were played.
    pub fn counts(&self) -> impl Iterator<Item = PlayerCount> + Clone {
        self.rules.iter().map(Settings::players)
    }

    /// Its tables at one player count.
    pub fn at(&self, players: PlayerCount) -> impl Iterator<Item = &Judgement<'a>> + Clone {
        self.tables.iter().filter(move |table| table.played.players() == players)
    }

    /// Its tables, without their verdicts.
    pub fn cells(&self) -> impl Iterator<Item = &CellResult<'a>> + Clone {
        self.tables.iter().map(|table| &table.played)
    }

    /// How far the least fair seat of any table is from an even share.
    pub fn gap(&self) -> Option<Estimate> {
        fairness::largest(self.tables.iter().filter_map(Judgement::distance))
    }

    /// The same, unless some table is no contest or has no bot that can play it.
    pub fn contested_gap(&self) -> Option<Estimate> {
        fairness::worst(&self.tables).filter(|_| !self.is_unjudged())
    }

    /// Whether every table is fair.
    pub fn is_fair(&self) -> bool {
        self.tables.iter().all(|table| table.verdict == Fairness::Fair)
    }

    /// The player counts at which some table is unfair.
    pub fn unfair_counts(&self) -> Vec<PlayerCount> {
        let is_unfair = |&players: &_| self.at(players).any(|it| it.verdict == Fairness::Unfair);
        self.counts().filter(is_unfair).collect()
    }

    /// Whether some player count has only bots that cannot play these rules.
    pub fn is_unjudged(&self) -> bool {
        self.cells().any(|played| played.is_outplayed)
    }

    /// Why some of its tables are no contest.
    pub fn no_contests(&self) -> impl Iterator<Item = NoContest> {
        self.cells().filter_map(CellResult::no_contest)
    }

    /// The mean over all kinds of player at one player count. Every length and share of tie-breaks
    /// that is given for an edition, in a summary or a brief, is this one.
    pub fn average_game(&self, players: PlayerCount) -> Option<AverageGame> {
        let mean = |metric: &'static Metric| {
            let values = self.at(players).filter_map(|it| it.played.value(Measure::Metric(metric)));
            let values = Vec::from_iter(values);
            (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
        };
        Some(AverageGame {
            years: mean(&metrics::YEARS)?,
            turns: mean(&metrics::TURNS)?,
            tiebreak_share: mean(&metrics::TIEBREAKS)?,
        })
    }

    /// A figure of the average game, from the lowest to the highest over the player counts.
    pub fn range(&self, figure: impl Fn(AverageGame) -> f64, show: fn(f64) -> String) -> String {
        let games = self.counts().filter_map(|players| self.average_game(players));
        words::range(Vec::from_iter(games.map(figure)).into_iter(), show)
    }

    /// The player counts at which the average game is outside the wanted length, with its length.
    pub fn missed_lengths(&self, wanted: WantedLength) -> Vec<(PlayerCount, f64)> {
        let length = |players| {
            let game = self.average_game(players)?;
            Some((players, wanted.of_game(game.years, game.turns)))
        };
        self.counts().filter_map(length).filter(|it| wanted.years_outside(it.1) > 0.0).collect()
    }

    /// Says whether the average game has the wanted length.
    pub fn length_in_words(&self, wanted: WantedLength) -> String {
        let misses = self.missed_lengths(wanted).into_iter();
        let misses = misses
            .map(|(players, length)| format!("{} with {players} players", wanted.amount(length)));
        match words::list(misses) {
            misses if misses.is_empty() => {
                format!("At every player count an average game lasts the wanted {wanted}.")
            }
            misses => format!("The wanted {wanted} are missed: an average game lasts {misses}."),
        }
    }
}
