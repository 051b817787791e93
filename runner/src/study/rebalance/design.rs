//! The options of a `rebalance` run, as it stores them.

use capone_engine::{PlayerCount, Settings};
use capone_reports::analysis::statistic::Statistic;
use capone_reports::cell::Cell;
use capone_reports::length::{Pace, WantedLength};
use capone_reports::measure::metrics;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

use super::levers::Lever;
use super::limits::{Limit, RACE, TURNS, VIOLENCE, YEARS};
use crate::experiment::Experiment;
use crate::study::common::adaptation::Adaptation;
use crate::study::common::mixed::MixedTable;

/// Rule values by dotted key, where they differ from the user's rules.
pub(super) type Changes = Map<String, Json>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct RebalanceDesign {
    pub(super) tolerance: f64,
    pub(super) require_fair: bool,
    #[serde(default)]
    pub(super) limits: Vec<Limit>,
    /// The least and the most that the mean length may be.
    pub(super) years: Option<(f64, f64)>,
    /// Like `years`, which it excludes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) minutes: Option<(f64, f64)>,
    #[serde(default, skip_serializing_if = "Pace::is_default")]
    pub(super) seconds_per_turn: Pace,

    pub(super) levers: Vec<Lever>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) printable: Option<Printable>,
    /// The user's changes to the standard rules for 3 to 6 players, whether or not all are run.
    pub(super) own_rules: Vec<Changes>,
    /// Whether the user's rules are not the printed game, which is then measured too, for the brief.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) measures_printed: bool,

    /// The games of one table in a full trial of a candidate.
    pub(super) search_games: u64,
    /// The judges: the line-ups for which the rules are made fair.
    pub(super) searched: Vec<String>,
    /// The line-ups that are measured afterwards: the judges, any other styles, and the learners.
    pub(super) shown: Vec<String>,
    /// The labels of the players whose skill is tested, and last that of the beginner.
    #[serde(default)]
    pub(super) skill: Vec<String>,
    /// The judges and tested players who are so slow that they see only the best candidates.
    #[serde(default)]
    pub(super) slow: Vec<String>,
    #[serde(default, skip_serializing_if = "MixedTable::is_empty")]
    pub(super) mixed: MixedTable,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) adaptation: Option<Adaptation>,
    /// The label of the bot among whom a learned judge auditions under changed rules.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) audition_field: Option<String>,
}

/// How many changes a rulebook carries.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Printable {
    /// Those for all player counts.
    pub(super) max_changes: usize,
    /// Those for one player count each.
    #[serde(default)]
    pub(super) exceptions: usize,
}

impl RebalanceDesign {
    /// A printable edition is judged by the figure of its worst seat, which needs more games than a verdict.
    pub(super) fn stops_early(&self) -> bool {
        self.printable.is_none()
    }

    pub(super) fn wanted_length(&self) -> Option<WantedLength> {
        let (least, most) = self.years.or(self.minutes)?;
        Some(WantedLength { least, most, pace: self.minutes.map(|_| self.seconds_per_turn) })
    }

    /// The metrics of a table that a search keeps: those that describe an edition, and those with a limit.
    pub(super) fn watched(&self) -> Vec<Statistic> {
        let mut watched = vec![RACE, VIOLENCE, YEARS, TURNS, Statistic::of(&metrics::TIEBREAKS)];
        for Limit { metric, .. } in &self.limits {
            if !watched.contains(metric) && *metric != Statistic::SkillGain {
                watched.push(*metric);
            }
        }
        watched
    }

    pub(super) fn learners(&self) -> &[String] {
        self.adaptation.as_ref().map_or(&[], |it| &it.learners)
    }

    /// Whether this line-up is the network that the learners start from. It has not practised the rules,
    /// so where they have played, they speak for it about the seats.
    pub(super) fn is_unpractised(&self, lineup: &str, experiment: &Experiment) -> bool {
        let [bot, learner] = [Some(lineup), self.learners().first().map(String::as_str)]
            .map(|label| experiment.bot(label?).map(|bot| (&bot.name, &bot.params)));
        bot.is_some() && bot == learner
    }

    /// The table of each of these line-ups at each of these player counts, under the user's rules.
    pub(super) fn tables(
        &self,
        counts: &[PlayerCount],
        lineups: &[String],
    ) -> impl Iterator<Item = Cell> {
        let at = move |&players| lineups.iter().map(move |lineup| self.mixed.cell(players, lineup));
        counts.iter().flat_map(at)
    }

    /// The user's rules with `changes` on top, at any player count, even one that is not run.
    pub(super) fn settings(&self, players: PlayerCount, changes: &Changes) -> Option<Settings> {
        let (_, own) = PlayerCount::ALL.iter().zip(&self.own_rules).find(|it| *it.0 == players)?;
        Settings::from_json(players, &own.clone().into_iter().chain(changes.clone()).collect()).ok()
    }
}
