//! The verdict between two bots that took the same seat on the same deals.

use capone_reports::analysis::{CellResult, with_baselines};
use capone_reports::measure::{Measure, WIN};
use capone_reports::stats::{ALPHA, Estimate, confidence_sequence, games_for_margin};
use serde::{Deserialize, Serialize};

/// With fewer games than this, even an average bot may happen never to win.
const TELLING_GAMES: u64 = 60;
/// An undecided comparison suggests at most this many times its games. Its measured gap may be
/// mostly noise, so a longer extrapolation can be wrong a hundredfold.
const LONGEST_EXTRAPOLATION: u64 = 10;
/// It never suggests fewer games than this, since those decide only the widest gaps.
const FEWEST_SUGGESTED: u64 = 600;

/// The verdict of a comparison, from the interval of A's win rate minus B's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum DuelVerdict {
    /// The whole interval is above zero.
    ABetter,
    /// The whole interval is below zero.
    BBetter,
    /// The whole interval is within the tolerance. This outranks the other two.
    Equal,
    /// The interval allows no verdict yet.
    Undecided,
    /// Of a [`gate`]: A is surely no more than the tolerance behind.
    NotWorse,
    /// Of a [`gate`]: A is surely more than the tolerance behind.
    Worse,
}

impl DuelVerdict {
    /// Its name in tables and flags.
    pub(super) fn name(self) -> &'static str {
        ["a_better", "b_better", "equal", "undecided", "not_worse", "worse"][self as usize]
    }

    pub(super) fn in_words(self) -> &'static str {
        ["A is better", "B is better", "equal", "not settled", "A is not worse", "A is worse"]
            [self as usize]
    }
}

/// What `compare` finds.
pub(super) struct CompareFindings<'a> {
    pub(super) cells: &'a [CellResult<'a>],
    pub(super) tolerance: f64,
    /// The verdict that `--require` asks for.
    pub(super) required: Option<DuelVerdict>,
    pub(super) duels: Vec<Duel<'a>>,
}

impl<'a> CompareFindings<'a> {
    pub(super) fn new(
        cells: &'a [CellResult<'a>],
        tolerance: f64,
        required: Option<DuelVerdict>,
    ) -> Self {
        let decide = if required == Some(DuelVerdict::NotWorse) { gate } else { judge };
        Self { cells, tolerance, required, duels: decide(cells, tolerance) }
    }

    /// Once the gate has failed at one player count, the others cannot save it.
    pub(super) fn has_gate_failed(&self) -> bool {
        self.duels.iter().any(|duel| duel.verdict == DuelVerdict::Worse)
    }

    /// Two bots that never win are alike at any strength, so their passing the gate shows nothing.
    pub(super) fn is_gate_blind(&self) -> bool {
        self.required == Some(DuelVerdict::NotWorse) && self.duels.iter().any(Duel::is_outclassed)
    }
}

/// The comparison at one player count.
#[derive(Clone, Copy, Debug)]
pub(super) struct Duel<'a> {
    pub(super) a: CellResult<'a>,
    pub(super) b: CellResult<'a>,
    /// Whether it comes from [`gate`].
    is_gate: bool,
    /// A's win rate minus B's.
    pub(super) difference: Option<Estimate>,
    /// The verdict on that difference.
    pub(super) verdict: DuelVerdict,
}

impl Duel<'_> {
    /// Of the two cells, the one with more unfinished games.
    pub(super) fn least_finished(&self) -> CellResult<'_> {
        if self.a.finished() <= self.b.finished() { self.a } else { self.b }
    }

    /// The games that might decide it; `None` if no game has finished.
    pub(super) fn games_to_decide(&self, tolerance: f64) -> Option<u64> {
        let difference = self.difference?;
        let (games, limit) = (self.a.games(), effective_tolerance(&self.a, &self.b, tolerance));
        if limit == 0.0 {
            return None;
        }
        // The widest margin at which the measured gap would give a verdict.
        let deciding = match self.is_gate {
            true => (difference.value + limit).abs(),
            false => difference.value.abs().max(limit - difference.value.abs()),
        };
        // Twice the games for that margin, since the true gap may well be harder to decide.
        let needed = games_for_margin(2 * games, difference.margin(), deciding);
        Some(needed.clamp(2 * games, LONGEST_EXTRAPOLATION * games).max(FEWEST_SUGGESTED))
    }

    /// Whether both bots look alike only because neither gets a tenth of its share of the wins.
    pub(super) fn is_outclassed(&self) -> bool {
        let hardly_wins = |played: CellResult<'_>| {
            let rates = played.value(Measure::HERO).zip(played.fair_share());
            played.games() >= TELLING_GAMES && rates.is_some_and(|(rate, fair)| rate < fair / 10.0)
        };
        matches!(self.verdict, DuelVerdict::Equal | DuelVerdict::NotWorse | DuelVerdict::Undecided)
            && [self.a, self.b].into_iter().all(hardly_wins)
    }
}

/// A confidence sequence for A's win rate minus B's, at the level `1 - alpha`.
fn difference(a: &CellResult<'_>, b: &CellResult<'_>, alpha: f64) -> Option<Estimate> {
    let (ours, theirs, deals) =
        (a.tally.of(Measure::HERO), b.tally.of(Measure::HERO), a.tally.deals);
    let whole = (WIN as u64 * a.cell.games_a_deal()) as f64;
    let sum = (ours.x() - theirs.x()) as f64 / whole;
    let squares = (ours.xx() + theirs.xx() - 2 * theirs.x_with_baseline()) as f64 / (whole * whole);
    (deals > 0).then(|| confidence_sequence(deals, sum, squares, alpha))
}

/// The tolerance, scaled down where many games are unfinished. Nobody wins those, so they make any
/// two bots look alike; if no game finishes, no two bots are ever equal.
fn effective_tolerance(a: &CellResult<'_>, b: &CellResult<'_>, tolerance: f64) -> f64 {
    match a.many_unfinished().or(b.many_unfinished()) {
        Some(_) => tolerance * a.finished_share().min(b.finished_share()),
        None => tolerance,
    }
}

/// Decides which bot is better. Each of A's cells is the baseline of one of B's.
fn judge<'a>(cells: &[CellResult<'a>], tolerance: f64) -> Vec<Duel<'a>> {
    let pairs = with_baselines(cells);
    let duel = |&[a, b]: &[CellResult<'a>; 2]| {
        let difference = difference(&a, &b, ALPHA / pairs.len() as f64);
        let verdict = match difference {
            Some(it) if it.is_within(effective_tolerance(&a, &b, tolerance)) => DuelVerdict::Equal,
            Some(it) if it.low > 0.0 => DuelVerdict::ABetter,
            Some(it) if it.high < 0.0 => DuelVerdict::BBetter,
            _ => DuelVerdict::Undecided,
        };
        Duel { a, b, is_gate: false, difference, verdict }
    };
    pairs.iter().map(duel).collect()
}

/// Decides only whether A is more than the tolerance behind B, which takes fewer games than [`judge`].
///
/// The interval's ends are one-sided bounds. A passes only if it passes at every player count, so
/// the lower bound may spend the whole 5% at each of them. Failing at any one count fails the gate,
/// so the upper bounds share their 5%.
fn gate<'a>(cells: &[CellResult<'a>], tolerance: f64) -> Vec<Duel<'a>> {
    let pairs = with_baselines(cells);
    let duel = |&[a, b]: &[CellResult<'a>; 2]| {
        let [lower, upper] =
            [1, pairs.len()].map(|shares| difference(&a, &b, 2.0 * ALPHA / shares as f64));
        let difference =
            lower.zip(upper).map(|(lower, upper)| Estimate { high: upper.high, ..lower });
        let limit = -effective_tolerance(&a, &b, tolerance);
        let verdict = match difference {
            Some(it) if it.low >= limit => DuelVerdict::NotWorse,
            Some(it) if it.high < limit => DuelVerdict::Worse,
            _ => DuelVerdict::Undecided,
        };
        Duel { a, b, is_gate: true, difference, verdict }
    };
    pairs.iter().map(duel).collect()
}
