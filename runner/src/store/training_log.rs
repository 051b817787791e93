//! What a checkpoint holds of a training. The learner itself is in a binary file beside it.

use capone_engine::PlayerCount;
use serde::{Deserialize, Serialize};

/// How far one training has come, and how it went.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct TrainingLog {
    /// The games that it has learned from.
    pub(crate) games: u64,
    /// The games that it is to learn from in all.
    pub(crate) planned: u64,
    pub(crate) curve: Vec<LearningPoint>,
    /// The name of the trained model, once the training is over.
    pub(crate) model: Option<String>,
}

impl TrainingLog {
    /// The share of the games that it won alone among any opponent, in the latest bin of its curve.
    pub(crate) fn latest_win_rate(&self) -> Option<f64> {
        let latest = self.curve.last()?.trained;
        let points = self.curve.iter().filter(|point| point.trained == latest);
        let games: u64 = points.clone().map(|point| point.games).sum();
        Some(points.map(|point| point.wins).sum::<f64>() / games as f64)
    }
}

/// The learner's results alone among one opponent, over one bin of its training games.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LearningPoint {
    /// The training games that are played by the bin's end.
    pub(crate) trained: u64,
    pub(crate) players: PlayerCount,
    /// The opponent's label.
    pub(crate) field: String,
    pub(crate) games: u64,
    /// A shared win counts in part.
    pub(crate) wins: f64,
}
