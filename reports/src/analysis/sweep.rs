//! What each variant changes: paired differences from the baseline.

use super::fairness::Judgement;
use super::figures::Statistic;
use super::result::{CellResult, interval};
use crate::column::tables;
use crate::measure::{Measure, Unit, metrics};
use crate::report::{Overview, Report};
use crate::stats::{ALPHA, Difference, Estimate, holm};
use crate::table::{Field, ResultTable};
use crate::words;

/// The variants that a summary tells of. The tables have them all.
const MOST_TOLD: usize = 16;

/// One figure of one variant's cell, set against the baseline's.
#[derive(Clone, Copy, Debug)]
pub struct Shift<'a> {
    /// The variant's cell.
    pub played: CellResult<'a>,
    /// The figure.
    pub figure: Statistic,
    /// Its value in the baseline.
    pub before: f64,
    /// The variant's less the baseline's.
    pub difference: Estimate,
    /// Whether that is more than noise, after Holm's correction.
    pub significant: bool,
}

impl Shift<'_> {
    /// How large it is: in points for a rate, and else as a share of the larger value.
    fn size(&self) -> f64 {
        let larger = self.before.abs().max((self.before + self.difference.value).abs());
        let rate = self.figure.measure.unit() == Unit::Rate;
        self.difference.value.abs()
            / if rate { 0.25 } else { larger.max(self.figure.measure.unit().scale()) }
    }

    /// `takeovers from 1.20 to 2.31 with 4 players`.
    pub fn in_words(&self) -> String {
        let [before, after] =
            [0.0, self.difference.value].map(|shift| self.figure.in_words(self.before + shift));
        format!(
            "{} from {before} to {after} with {} players",
            self.figure.spoken_name(),
            self.played.players()
        )
    }
}

/// Adds `sweep`, and returns its comparisons.
pub fn add_table<'a>(report: &mut Report, cells: &[CellResult<'a>]) -> Vec<Shift<'a>> {
    let figures = cells
        .iter()
        .flat_map(|played| Statistic::all(played).into_iter().map(move |figure| (played, figure)));
    let against_base = |played: &CellResult<'a>, figure: Statistic| {
        let base = &cells[played.cell.baseline?];
        let (ours, theirs) = (played.tally.of(figure.measure), base.tally.of(figure.measure));
        Some((
            Difference::paired(&ours, &theirs, played.tally.deals)?,
            figure.estimate(base)?.value,
        ))
    };
    let rows: Vec<_> =
        figures.map(|(played, figure)| (played, figure, against_base(played, figure))).collect();
    let p_values: Vec<f64> = rows.iter().filter_map(|row| Some(row.2?.0.p_value())).collect();
    let alpha = ALPHA / p_values.len().max(1) as f64;
    let mut adjusted = holm(&p_values).into_iter();
    let mut table = ResultTable::new(
        tables::SWEEP,
        "Each metric, and its difference from the baseline's on the same deals. A value's interval is a \
         95% one on its own. The differences' intervals hold all together, and the p-values have Holm's correction.",
        "metric,value,ci_low,ci_high,difference,diff_low,diff_high,p_adjusted,significant",
    );
    let mut shifts = Vec::new();
    for (&played, figure, comparison) in rows {
        let (unit, p_value) = (figure.measure.unit(), comparison.and_then(|_| adjusted.next()));
        let significant = p_value.is_some_and(|p| p < ALPHA);
        let shift = comparison.map(|(difference, before)| {
            let difference = difference.estimate(alpha).map(|it| it * unit.scale());
            Shift { played, figure, before, difference, significant }
        });
        let fields = [Field::Text(figure.name())]
            .into_iter()
            .chain(interval(figure.estimate(&played), unit));
        let test = [p_value.map(Field::PValue), p_value.map(|_| Field::Flag(significant))]
            .map(Field::from);
        table.push(
            played.name(),
            fields.chain(interval(shift.map(|it| it.difference), unit)).chain(test),
        );
        shifts.extend(shift);
    }
    report.tables.push(table);
    shifts
}

/// Shows the variants side by side.
pub fn add_overview(report: &mut Report, judgements: &[Judgement<'_>]) {
    type Show = fn(&Judgement<'_>) -> String;
    let fairness: Show = |it| match it.worst() {
        Some((_, gap)) => format!("{} {:.1}", it.verdict.name(), gap.value.abs() * 100.0),
        None => it.verdict.name().to_owned(),
    };
    let length: Show = |it| {
        let years = it.played.value(Measure::Metric(&metrics::YEARS));
        years.map_or("-".into(), |years| format!("{years:.2}"))
    };
    let mut counts: Vec<_> = judgements.iter().map(|it| it.played.players()).collect();
    counts.dedup();
    for (lineup, judgements) in words::groups(judgements, |it| &it.played.name().lineup) {
        let variants = words::groups(judgements, |it| &it.played.name().variant);
        for (title, show) in
            [("Verdict, and the worst seat's points from fair", fairness), ("Years", length)]
        {
            let header = counts.iter().map(|it| format!("{it} players"));
            let title = format!("{title}, among {}", words::style(lineup));
            let mut overview =
                Overview::new(title, ["variant".to_owned()].into_iter().chain(header));
            for (variant, judgements) in variants.iter().take(MOST_TOLD + 1) {
                let cells = judgements.iter().map(|it| show(it));
                overview.rows.push([shortened(variant)].into_iter().chain(cells).collect());
            }
            report.overviews.push(overview);
        }
    }
}

fn shortened(variant: &str) -> String {
    const WIDEST: usize = 44;
    match variant.char_indices().nth(WIDEST) {
        Some((end, _)) => format!("{}...", &variant[..end]),
        None => variant.to_owned(),
    }
}

/// Says of each variant what it moves most.
pub fn describe(report: &mut Report, shifts: &[Shift<'_>]) {
    let variants = words::groups(shifts, |shift| &shift.played.name().variant);
    let moving =
        variants.iter().filter(|(_, shifts)| shifts.iter().any(|it| it.significant)).count();
    report.headline = match (moving, variants.len()) {
        (0, _) => "No variant moves the game by more than noise.".to_owned(),
        (_, 1) => "The variant moves the game by more than noise.".to_owned(),
        (_, all) => format!("Variants that move the game by more than noise: {moving} of {all}."),
    };
    report.findings.push(report.headline.clone());
    for (variant, shifts) in variants.iter().take(MOST_TOLD) {
        let mut moved: Vec<_> = shifts.iter().filter(|shift| shift.significant).collect();
        moved.sort_by(|a, b| b.size().total_cmp(&a.size()));
        let telling = moved.iter().filter(|shift| !follows_from_another(shift.figure.measure));
        let largest = words::groups(telling, |shift| shift.figure.name());
        let largest = words::list(largest.iter().take(3).map(|(_, shifts)| shifts[0].in_words()));
        report.findings.push(match moved.len() {
            0 => format!("{variant} moves nothing by more than noise."),
            count if largest.is_empty() => {
                format!("{variant} moves {count} of {} figures.", shifts.len())
            }
            count => format!(
                "{variant} moves {count} of {} figures, most of all {largest}.",
                shifts.len()
            ),
        });
    }
    if variants.len() > MOST_TOLD {
        report
            .notes
            .push(format!("This summary has the first {MOST_TOLD} variants; sweep.csv has all."));
    }
}

/// Whether a measure mostly repeats what the length or the share of tie-breaks says.
fn follows_from_another(measure: Measure) -> bool {
    let lengths = [&metrics::TURNS, &metrics::TURNS_PER_PLAYER, &metrics::DECISIONS];
    match measure {
        Measure::Metric(metric) => {
            lengths.into_iter().chain(&metrics::TIEBREAK_KINDS).any(|it| it.name == metric.name)
        }
        other => matches!(other, Measure::Opened(_)),
    }
}
