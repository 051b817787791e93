//! What `train` finds: whether the training helped, and how the trained bot does on fresh deals.

use capone_engine::PlayerCount;
use capone_reports::analysis::CellResult;
use capone_reports::stats::{ALPHA, Estimate, wilson};
use capone_reports::words;
use serde::Serialize;

use super::design::TrainDesign;
use crate::store::{LearningPoint, TrainingLog};
use crate::study::Played;

pub(super) struct TrainFindings<'a> {
    pub(super) design: &'a TrainDesign,
    pub(super) played: &'a Played<'a>,
    pub(super) log: Option<&'a TrainingLog>,
    /// The learning curve, by player count and opponent, with each point's win rate.
    pub(super) curve: Vec<(&'a LearningPoint, Estimate)>,
    /// Its results among each bot, first among the one that it started from, if it met that.
    pub(super) fields: Vec<AmongField<'a>>,
    /// The fair shares that training added; `None` while nothing can tell.
    pub(super) gain: Option<Estimate>,
}

/// The trained bot alone among one bot.
pub(super) struct AmongField<'a> {
    pub(super) label: &'a str,
    /// Its wins in fair shares at each player count, unless some count has no finished game.
    pub(super) shares: Option<Vec<(PlayerCount, Estimate)>>,
}

/// Whether the trained bot is stronger than it was at the start.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Training {
    Helped,
    Harmed,
    NotShown,
}

impl<'a> TrainFindings<'a> {
    pub(super) fn new(design: &'a TrainDesign, played: &'a Played<'a>) -> Self {
        let log = played.run.checkpoint.trainings.first();
        let mut points = Vec::from_iter(log.iter().flat_map(|log| &log.curve));
        points.sort_by_key(|point| (point.players, &point.field, point.trained));
        let rate = |it: &LearningPoint| wilson(it.wins / it.games as f64, it.games as f64, ALPHA);
        let curve = Vec::from_iter(points.into_iter().map(|point| (point, rate(point))));
        let fields = words::groups(&played.cells, |it| it.cell.sides[1].as_str()).into_iter();
        let shares = |it: &CellResult<'_>| Some((it.players(), it.fair_shares()?));
        let fields = Vec::from_iter(fields.map(|(label, cells)| AmongField {
            label,
            shares: cells.into_iter().map(shares).collect(),
        }));
        let gain = match fields.iter().find(|it| Some(it.label) == design.start.as_deref()) {
            // Among copies of itself, the bot that it started as wins exactly one fair share.
            Some(start) => start
                .shares
                .as_ref()
                .and_then(|all| mean(all.iter().map(|it| it.1.map(|it| it - 1.0)))),
            None => rise(&curve),
        };
        Self { design, played, log, curve, fields, gain }
    }

    pub(super) fn training(&self) -> Training {
        match self.gain {
            Some(gain) if gain.low > 0.0 => Training::Helped,
            Some(gain) if gain.high < 0.0 => Training::Harmed,
            _ => Training::NotShown,
        }
    }
}

impl AmongField<'_> {
    /// Whether the field is surely the stronger at some player count.
    pub(super) fn is_ever_stronger(&self) -> bool {
        self.shares.iter().flatten().any(|(_, share)| share.high < 1.0)
    }

    pub(super) fn is_beaten(&self) -> bool {
        self.shares.as_ref().is_some_and(|all| all.iter().all(|(_, share)| share.low > 1.0))
    }
}

/// The mean rise in fair shares from the first to the last point of each learning curve.
fn rise(curve: &[(&LearningPoint, Estimate)]) -> Option<Estimate> {
    let curves = curve.chunk_by(|a, b| (a.0.players, &a.0.field) == (b.0.players, &b.0.field));
    mean(curves.filter_map(|points| {
        let [(point, first), .., (_, last)] = points else { return None };
        let rise =
            Estimate::around(last.value - first.value, libm::hypot(first.margin(), last.margin()));
        Some(rise.map(|rate| rate * point.players.get() as f64))
    }))
}

/// The mean of independent estimates.
fn mean(estimates: impl Iterator<Item = Estimate>) -> Option<Estimate> {
    let (mut count, mut sum, mut squares) = (0.0, 0.0, 0.0);
    for estimate in estimates {
        (count, sum) = (count + 1.0, sum + estimate.value);
        squares += estimate.margin() * estimate.margin();
    }
    (count > 0.0).then(|| Estimate::around(sum / count, f64::sqrt(squares) / count))
}
