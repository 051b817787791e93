//! What `tune` finds: its best bot, and whether that is better than the start.

use capone_bots::BotSpec;
use capone_reports::analysis::{CellResult, with_baselines};
use capone_reports::measure::Measure;
use capone_reports::stats::{ALPHA, Difference, Estimate, games_for_margin, quantile};
use serde::{Deserialize, Serialize};

use super::design::TuneDesign;
use super::search::CurvePoint;
use crate::study::Played;

/// The smallest gain, in fair shares, that is worth more games to confirm.
const NOTABLE_GAIN: f64 = 0.05;

pub(super) struct TuneFindings<'a> {
    pub(super) design: &'a TuneDesign,
    pub(super) played: &'a Played<'a>,
    /// The search's result or, if it was stopped, its best bot so far.
    pub(super) best: Option<BotSpec>,
    pub(super) curve: Vec<CurvePoint>,
    pub(super) pairs: Vec<StartAndTuned<'a>>,
    /// The mean gain over all tables, in fair shares.
    pub(super) gain: Option<Estimate>,
    pub(super) verdict: TuneVerdict,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum TuneVerdict {
    /// The run is not finished.
    Unconfirmed,
    NoGameFinished,
    Better,
    Worse,
    /// Any gain is surely too small to matter.
    NoBetter,
    /// So many games should tell.
    TooFewGames(u64),
}

impl<'a> TuneFindings<'a> {
    pub(super) fn new(design: &'a TuneDesign, played: &'a Played<'a>) -> Self {
        let (run, pairs) = (played.run, pairs(&played.cells));
        let (gain, games) = (overall(&pairs), run.experiment().games);
        let has_finished =
            pairs.iter().any(|pair| pair.start.finished() + pair.tuned.finished() > 0);
        let verdict = match gain {
            None => TuneVerdict::Unconfirmed,
            _ if !has_finished => TuneVerdict::NoGameFinished,
            _ if !run.is_done() => TuneVerdict::Unconfirmed,
            Some(gain) if gain.low > 0.0 => TuneVerdict::Better,
            Some(gain) if gain.high < 0.0 => TuneVerdict::Worse,
            Some(gain) if gain.high < NOTABLE_GAIN => TuneVerdict::NoBetter,
            Some(gain) => TuneVerdict::TooFewGames(
                games_for_margin(games, gain.margin(), NOTABLE_GAIN / 2.0).max(2 * games),
            ),
        };
        let result = run.checkpoint.found.as_ref().and_then(|found| found.bots.last().cloned());
        let best = result.or_else(|| BotSpec::deserialize(&run.checkpoint.best_so_far).ok());
        // Only every second round holds points of the curve. The others rank candidates, and fail to
        // parse as points.
        let rounds = run.checkpoint.rounds.iter().map(|it| Vec::<CurvePoint>::deserialize(&**it));
        let mut curve: Vec<CurvePoint> = rounds.flatten().flatten().collect();
        curve.sort_by_key(|point| point.players);
        Self { design, played, best, curve, pairs, gain, verdict }
    }
}

/// The start and the result, each alone against one field on the same deals.
pub(super) struct StartAndTuned<'a> {
    pub(super) start: CellResult<'a>,
    pub(super) tuned: CellResult<'a>,
    pub(super) gain: Option<Difference>,
}

fn pairs<'a>(cells: &[CellResult<'a>]) -> Vec<StartAndTuned<'a>> {
    let pair = |&[start, tuned]: &[CellResult<'a>; 2]| {
        let gain = Difference::paired(
            &tuned.tally.of(Measure::HERO),
            &start.tally.of(Measure::HERO),
            tuned.tally.deals,
        );
        StartAndTuned { start, tuned, gain }
    };
    with_baselines(cells).iter().map(pair).collect()
}

/// The mean gain over all tables, in fair shares (multiples of 1 / players).
///
/// The tables of one player count share their deals, so their standard errors are added, as if they
/// were perfectly correlated. That can only widen the interval.
fn overall(pairs: &[StartAndTuned<'_>]) -> Option<Estimate> {
    let (mut value, mut variance) = (0.0, 0.0);
    for tables in pairs.chunk_by(|a, b| a.tuned.players() == b.tuned.players()) {
        let weight = tables[0].tuned.players().get() as f64 / pairs.len() as f64;
        let gains = tables.iter().map(|pair| pair.gain).collect::<Option<Vec<_>>>()?;
        let error = weight * gains.iter().map(|gain| gain.error).sum::<f64>();
        value += weight * gains.iter().map(|gain| gain.value).sum::<f64>();
        variance += error * error;
    }
    let deals = pairs.iter().map(|pair| pair.tuned.tally.deals).min()?;
    let margin = quantile(ALPHA, deals) * variance.sqrt();
    Some(Estimate { value, low: value - margin, high: value + margin })
}
