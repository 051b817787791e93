//! The verdict between two bots that took the same seat on the same deals.

use serde::{Deserialize, Serialize};

use super::result::{CellResult, interval};
use crate::column::tables;
use crate::measure::{Measure, Unit, WIN};
use crate::report::{Overview, Report};
use crate::stats::{ALPHA, Estimate, confidence_sequence};
use crate::table::{CellName, Field, ResultTable};
use crate::words;

/// In fewer games even an average bot may never win.
const TELLING_GAMES: u64 = 60;

/// What a comparison comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DuelVerdict {
    /// The whole interval is above zero.
    ABetter,
    /// The whole interval is below zero.
    BBetter,
    /// The whole interval is within the tolerance. This outranks the other two.
    Equal,
    /// None of these.
    Undecided,
}

impl DuelVerdict {
    /// Its name in tables and flags.
    pub fn name(self) -> &'static str {
        ["a_better", "b_better", "equal", "undecided"][self as usize]
    }
}

/// The comparison at one player count.
#[derive(Clone, Copy, Debug)]
pub struct Duel<'a> {
    a: CellResult<'a>,
    b: CellResult<'a>,
    /// A's win rate less B's.
    pub difference: Option<Estimate>,
    /// What that comes to.
    pub verdict: DuelVerdict,
}

impl Duel<'_> {
    /// Whether both bots look alike only because neither gets a tenth of its share of the wins.
    fn is_outclassed(&self) -> bool {
        let hardly_wins = |played: CellResult<'_>| {
            let rates = played.value(Measure::HERO).zip(played.fair_share());
            played.games() >= TELLING_GAMES && rates.is_some_and(|(rate, fair)| rate < fair / 10.0)
        };
        matches!(self.verdict, DuelVerdict::Equal | DuelVerdict::Undecided)
            && [self.a, self.b].into_iter().all(hardly_wins)
    }
}

/// Judges cells that come in pairs: A's, then B's with A's as its baseline.
pub fn judge<'a>(cells: &[CellResult<'a>], tolerance: f64) -> Vec<Duel<'a>> {
    let (pairs, _) = cells.as_chunks();
    let alpha = ALPHA / pairs.len() as f64;
    let duel = |&[a, b]: &[CellResult<'a>; 2]| {
        let (ours, theirs, deals) =
            (a.tally.of(Measure::HERO), b.tally.of(Measure::HERO), a.tally.deals);
        let whole = (WIN as u64 * a.cell.games_a_deal()) as f64;
        let sum = (ours.x() - theirs.x()) as f64 / whole;
        let squares =
            (ours.xx() + theirs.xx() - 2 * theirs.x_with_baseline()) as f64 / (whole * whole);
        let difference = (deals > 0).then(|| confidence_sequence(deals, sum, squares, alpha));
        let verdict = match difference {
            Some(it) if it.low >= -tolerance && it.high <= tolerance => DuelVerdict::Equal,
            Some(it) if it.low > 0.0 => DuelVerdict::ABetter,
            Some(it) if it.high < 0.0 => DuelVerdict::BBetter,
            _ => DuelVerdict::Undecided,
        };
        Duel { a, b, difference, verdict }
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
        "A's win rate less B's, in the same seat on the same deals. The intervals hold together for \
         all player counts, and under repeated looks, with 95%.",
        "a,b,field,games,win_rate_a,win_rate_b,difference,ci_low,ci_high,verdict",
    );
    let header =
        ["players", "games each", "A wins", "B wins", "A - B, points", "95% interval", "verdict"];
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
            [
                words::points(it.value),
                format!("{} to {}", words::points(it.low), words::points(it.high)),
            ]
        }));
        row.push(duel.verdict.name().to_owned());
        overview.rows.push(row);
    }
    report.tables.push(table);
    report.overviews.push(overview);
    let margin = words::tolerance(tolerance);
    let sentence = |duel: &Duel<'_>| match duel.verdict {
        DuelVerdict::ABetter => format!("{a} is better than {b}."),
        DuelVerdict::BBetter => format!("{b} is better than {a}."),
        DuelVerdict::Equal => format!("{a} and {b} are equal to within {margin}."),
        DuelVerdict::Undecided => "the games do not decide; more `--games` would.".to_owned(),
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
        "The tolerance is {margin}. Each player count stops once its verdict is known, so its \
         difference can overstate the gap; the interval allows for that."
    ));
}

pub use DuelVerdict as Verdict;
