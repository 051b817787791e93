//! The verdict between two bots that took the same seat on the same deals.

use serde::{Deserialize, Serialize};

use super::result::{CellResult, interval, with_baselines};
use crate::column::tables;
use crate::measure::{Measure, Unit, WIN};
use crate::report::{Overview, Report};
use crate::stats::{ALPHA, Estimate, confidence_sequence, games_for_margin};
use crate::table::{CellName, Field, ResultTable};
use crate::words;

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
pub enum DuelVerdict {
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
    pub fn name(self) -> &'static str {
        ["a_better", "b_better", "equal", "undecided", "not_worse", "worse"][self as usize]
    }

    fn in_words(self) -> &'static str {
        ["A is better", "B is better", "equal", "not settled", "A is not worse", "A is worse"]
            [self as usize]
    }
}

/// The comparison at one player count.
#[derive(Clone, Copy, Debug)]
pub struct Duel<'a> {
    a: CellResult<'a>,
    b: CellResult<'a>,
    /// Whether it comes from [`gate`].
    is_gate: bool,
    /// A's win rate minus B's.
    pub difference: Option<Estimate>,
    /// The verdict on that difference.
    pub verdict: DuelVerdict,
}

impl Duel<'_> {
    /// Of the two cells, the one with more unfinished games.
    fn least_finished(&self) -> CellResult<'_> {
        if self.a.finished() <= self.b.finished() { self.a } else { self.b }
    }

    fn why_undecided(&self, tolerance: f64) -> String {
        let Some(difference) = self.difference else { return "no game was played.".to_owned() };
        let (games, limit) = (self.a.games(), effective_tolerance(&self.a, &self.b, tolerance));
        if limit == 0.0 {
            return "no game finished, so the bots cannot be compared.".to_owned();
        }
        // The widest margin at which the measured gap would give a verdict.
        let deciding = match self.is_gate {
            true => (difference.value + limit).abs(),
            false => difference.value.abs().max(limit - difference.value.abs()),
        };
        // Twice the games for that margin, since the true gap may well be harder to decide.
        let needed = games_for_margin(2 * games, difference.margin(), deciding);
        let suggested =
            needed.clamp(2 * games, LONGEST_EXTRAPOLATION * games).max(FEWEST_SUGGESTED);
        format!("the games are too few to decide; try {}.", words::games_flag(suggested))
    }

    /// Whether both bots look alike only because neither gets a tenth of its share of the wins.
    pub fn is_outclassed(&self) -> bool {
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
pub fn judge<'a>(cells: &[CellResult<'a>], tolerance: f64) -> Vec<Duel<'a>> {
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
pub fn gate<'a>(cells: &[CellResult<'a>], tolerance: f64) -> Vec<Duel<'a>> {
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

/// Adds `compare`, and says what it shows.
pub fn add(report: &mut Report, duels: &[Duel<'_>], tolerance: f64) {
    let Some(first) = duels.first() else { return };
    let [a, field] = [0, 1].map(|side| first.a.cell.sides[side].as_str());
    let b = first.b.cell.sides[0].as_str();
    let mut table = ResultTable::new(
        tables::COMPARE,
        "A's win rate minus B's, in the same seat on the same deals. It is 95% sure to lie between \
         `ci_low` and `ci_high`, although the run stops as soon as it has a verdict.",
        "a,b,field,games,win_rate_a,win_rate_b,difference,ci_low,ci_high,verdict",
    );
    let header = [
        "players",
        "games each",
        "A wins",
        "B wins",
        "A - B, points",
        "95% sure within",
        "verdict",
    ];
    let mut overview =
        Overview::new(format!("A = {a}, B = {b}, each alone against {field}"), header);
    for duel in duels {
        let name = CellName { lineup: format!("{a} + {b} + {field}"), ..duel.a.name().clone() };
        let rates = [duel.a, duel.b].map(|played| played.value(Measure::HERO));
        let fields = [a.into(), b.into(), field.into(), duel.a.games().into()].into_iter();
        let fields = fields.chain(rates.map(|rate| rate.map(Field::Rate).into()));
        table.push(
            &name,
            fields.chain(interval(duel.difference, Unit::Rate)).chain([duel.verdict.name().into()]),
        );
        let mut row = vec![name.players.to_string(), words::count(duel.a.games())];
        row.extend(rates.map(|rate| rate.map_or("-".into(), words::percent)));
        row.extend(duel.difference.map_or(["-".into(), "-".into()], |it| {
            [words::points(it.value), words::points_range(it)]
        }));
        row.push(duel.least_finished().marked(duel.verdict.in_words().to_owned()));
        overview.rows.push(row);
    }
    report.tables.push(table);
    report.overviews.push(overview);
    let margin = words::tolerance(tolerance);
    let gate_failed = duels.iter().any(|duel| duel.verdict == DuelVerdict::Worse);
    let sentence = |duel: &Duel<'_>| match duel.verdict {
        DuelVerdict::ABetter => format!("{a} is better than {b}."),
        DuelVerdict::BBetter => format!("{b} is better than {a}."),
        DuelVerdict::Equal => format!("{a} and {b} are equal to within {margin}."),
        DuelVerdict::NotWorse => format!("{a} is surely no more than {margin} behind {b}."),
        DuelVerdict::Worse => format!("{a} is more than {margin} behind {b}."),
        DuelVerdict::Undecided if gate_failed => {
            "the comparison stopped, since it had already failed.".to_owned()
        }
        DuelVerdict::Undecided => duel.why_undecided(tolerance),
    };
    report
        .findings
        .extend(words::by_players(duels.iter().map(|duel| (duel.a.players(), sentence(duel)))));
    let advice =
        format!("both hardly ever win against {field}; a weaker `--field` would show more.");
    let outclassed = duels.iter().filter(|duel| duel.is_outclassed());
    report
        .findings
        .extend(words::by_players(outclassed.map(|duel| (duel.a.players(), advice.clone()))));
    report.headline = report.findings.join(" ");
    report.notes.push(format!(
        "A gap of up to {margin} counts as none, where a point is one win in a hundred games. Each \
         player count stops once its verdict is known, which can overstate the gap; the range \
         allows for that."
    ));
    if !gate_failed && duels.iter().any(|duel| duel.verdict == DuelVerdict::Undecided) {
        report.notes.push(
            "A close comparison can need far more games than are suggested. `--games` is only an \
             upper limit, so a high one wastes none."
                .to_owned(),
        );
    }
}
