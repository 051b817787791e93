//! Which verdicts rest on values that nobody has checked against the box.

use super::fairness::{Fairness, Judgement};
use super::sweep::Shift;
use crate::measure::{Measure, metrics};
use crate::report::Report;
use crate::table::{CellName, ResultTable};
use crate::words;

/// A change in mean length that a designer would notice.
const NOTABLE_YEARS: f64 = 0.25;

/// What another reading of the rules does to a verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Effect {
    Survives,
    Reverses,
    BecomesUndecided,
    BecomesDecided,
}

impl Effect {
    fn of(base: Fairness, other: Fairness) -> Self {
        match (base, other) {
            _ if base == other => Self::Survives,
            (_, Fairness::Undecided) => Self::BecomesUndecided,
            (Fairness::Undecided, _) => Self::BecomesDecided,
            _ => Self::Reverses,
        }
    }

    fn name(self) -> &'static str {
        ["survives", "reverses", "becomes_undecided", "becomes_decided"][self as usize]
    }
}

/// Adds `assumptions`. Each of `tried` is a variant's name and the key or keys that it is about.
pub fn add(
    report: &mut Report,
    judgements: &[Judgement<'_>],
    shifts: &[Shift<'_>],
    tried: &[(String, String)],
    tolerance: f64,
) {
    let mut table = ResultTable::new(
        "assumptions",
        "What each other reading of an uncertain value does to the baseline's verdict.",
        "base_verdict,verdict,effect",
    );
    let topic =
        |name: &CellName| tried.iter().find(|it| it.0 == name.variant).map(|it| it.1.as_str());
    let tables = words::groups(judgements, |it| (it.played.players(), &it.played.name().lineup));
    let several = words::groups(&tables, |it| it.0.1).len() > 1;
    let (mut findings, mut reversing, mut surviving) = (Vec::new(), Vec::new(), 0);
    for ((players, lineup), judgements) in &tables {
        let base = judgements[0].verdict;
        let others = judgements.iter().filter(|it| topic(it.played.name()).is_some());
        let effects: Vec<_> = others.map(|it| (it, Effect::of(base, it.verdict))).collect();
        for (it, effect) in &effects {
            table.push(
                it.played.name(),
                [base.name(), it.verdict.name(), effect.name()].map(Into::into),
            );
            reversing.extend(topic(it.played.name()).filter(|_| *effect == Effect::Reverses));
        }
        let under = |wanted: Effect, verb: &str| {
            let variants =
                effects.iter().filter(|it| it.1 == wanted).map(|it| &it.0.played.name().variant);
            Some(words::some(variants, 4))
                .filter(|list| !list.is_empty())
                .map(|list| format!("{verb} under {list}"))
        };
        let changes = [
            under(Effect::Reverses, "reverses"),
            under(Effect::BecomesUndecided, "becomes undecided"),
            under(Effect::BecomesDecided, "becomes decided"),
        ];
        let mut changes: Vec<String> = changes.into_iter().flatten().collect();
        if changes.is_empty() {
            surviving += usize::from(base != Fairness::Undecided);
            let verb = if base == Fairness::Undecided { "stays so under" } else { "survives" };
            changes.push(format!("{verb} all {} alternatives", effects.len()));
        }
        let among = if several { format!(" among {lineup}") } else { String::new() };
        findings.push(format!(
            "With {players} players{among} the verdict `{}` {}.",
            base.name(),
            changes.join("; it ")
        ));
    }
    report.tables.push(table);
    report.headline =
        format!("{surviving} of {} verdicts survive every alternative.", tables.len());
    findings.extend(worth_looking_up(shifts, &reversing, &topic, tolerance));
    report.findings.splice(0..0, findings);
}

/// The topics that reverse a verdict, move a seat by the tolerance, or change the length notably.
fn worth_looking_up<'a>(
    shifts: &[Shift<'_>],
    reversing: &[&str],
    topic: &impl Fn(&CellName) -> Option<&'a str>,
    tolerance: f64,
) -> Vec<String> {
    let weight = |shift: &Shift<'_>| {
        let notable = match shift.figure.measure {
            Measure::SeatWins(_) => tolerance,
            Measure::Metric(metric) if metric.name == metrics::YEARS.name => NOTABLE_YEARS,
            _ => f64::INFINITY,
        };
        f64::from(shift.significant) * shift.difference.value.abs() / notable
    };
    let topics =
        words::groups(shifts.iter().filter_map(|it| Some((topic(it.played.name())?, it))), |it| {
            it.0
        });
    let heaviest = topics
        .iter()
        .filter_map(|(_, all)| all.iter().max_by(|a, b| weight(a.1).total_cmp(&weight(b.1))));
    let (mut worth, idle): (Vec<(&str, &Shift<'_>)>, Vec<_>) =
        heaviest.partition(|it| weight(it.1) >= 1.0 || reversing.contains(&it.0));
    worth.sort_by(|a, b| weight(b.1).total_cmp(&weight(a.1)));
    let mut findings: Vec<String> = (worth.iter())
        .map(|(topic, shift)| {
            let reverses = if reversing.contains(topic) { "reverses a verdict, and " } else { "" };
            format!(
                "Look up `{topic}` in the box: another value {reverses}moves {}.",
                shift.in_words()
            )
        })
        .collect();
    if !idle.is_empty() {
        findings.push(format!(
            "Less worth looking up, since no seat was seen to move by {} nor the length by {NOTABLE_YEARS} years: {}.",
            words::tolerance(tolerance),
            words::list(idle.iter().map(|it| it.0))
        ));
    }
    findings
}
