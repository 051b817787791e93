//! Which verdicts rest on rule values that nobody has checked against the box.

use super::fairness::{Fairness, Judgement};
use super::shifts::{Absence, Shift, have_several_lineups, what_matters};
use crate::column::tables;
use crate::report::Report;
use crate::table::{CellName, ResultTable};
use crate::words;

/// What another reading of the rules does to a verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Effect {
    Survives,
    Reverses,
    BecomesUndecided,
    BecomesDecided,
    /// There was no verdict, so none survives.
    StaysUndecided,
}

impl Effect {
    fn of(base: Fairness, other: Fairness) -> Self {
        match (base, other) {
            (Fairness::Undecided, Fairness::Undecided) => Self::StaysUndecided,
            (_, Fairness::Undecided) => Self::BecomesUndecided,
            (Fairness::Undecided, _) => Self::BecomesDecided,
            _ if base == other => Self::Survives,
            _ => Self::Reverses,
        }
    }

    fn name(self) -> &'static str {
        ["survives", "reverses", "becomes_undecided", "becomes_decided", "stays_undecided"]
            [self as usize]
    }
}

/// Adds the table `assumptions`, and advice on what to look up. `tried` has the name of each
/// variant that is another reading, with its topic: the key or group of keys that it changes.
pub fn add(
    report: &mut Report,
    judgements: &[Judgement<'_>],
    shifts: &[Shift<'_>],
    tried: &[(String, String)],
    tolerance: f64,
) {
    let mut table = ResultTable::new(
        tables::ASSUMPTIONS,
        "What each other reading of an uncertain rule does to the verdict on the base game.",
        "base_verdict,verdict,effect",
    );
    let topic =
        |name: &CellName| tried.iter().find(|it| it.0 == name.variant).map(|it| it.1.as_str());
    let baselines = words::groups(judgements, |it| (it.played.players(), &it.played.name().lineup));
    let several = words::groups(&baselines, |it| it.0.1).len() > 1;
    let (mut verdicts, mut reversing, mut surviving, mut open) = (Vec::new(), Vec::new(), 0, 0);
    for ((players, lineup), judgements) in &baselines {
        let base = judgements[0];
        let mut readings = judgements.clone();
        readings.retain(|it| topic(it.played.name()).is_some());
        for reading in &readings {
            let effect = Effect::of(base.verdict, reading.verdict);
            let fields = [base.verdict.name(), reading.verdict.name(), effect.name()];
            table.push(reading.played.name(), fields.map(Into::into));
            reversing.extend(topic(reading.played.name()).filter(|_| effect == Effect::Reverses));
        }
        open += usize::from(base.verdict == Fairness::Undecided);
        surviving += usize::from(
            readings.iter().all(|it| Effect::of(base.verdict, it.verdict) == Effect::Survives),
        );
        verdicts.push((*players, robustness(base, &readings), lineup.as_str()));
    }
    let alike = words::groups(verdicts, |(players, verdict, _)| (*players, verdict.clone()));
    let mut findings = Vec::from_iter(alike.into_iter().map(|((players, verdict), those)| {
        let lineups = words::styles(those.iter().map(|(.., lineup)| *lineup));
        let among = if several { format!(" among {lineups}") } else { String::new() };
        format!("With {players} players{among} {verdict}")
    }));
    report.tables.push(table);
    report.headline = match baselines.len() {
        all if open == all => {
            "These games settle no verdict on fairness, so none could be tested.".to_owned()
        }
        all => format!(
            "Verdicts on fairness that are shown to hold under every reading of the uncertain rules: {surviving} of {all}."
        ),
    };
    let of_topics = shifts.iter().filter_map(|shift| Some((topic(shift.played.name())?, shift)));
    let topics =
        words::groups(of_topics, |(topic, _)| *topic).into_iter().map(|(name, shifts)| Topic {
            shifts: shifts.into_iter().map(|(_, shift)| shift).collect(),
            reverses: reversing.contains(&name),
            name,
        });
    findings.extend(advice(topics.collect(), tolerance, have_several_lineups(shifts)));
    report.findings.splice(0..0, findings);
}

/// The verdict on the base game, and the readings under which it is another.
fn robustness(base: &Judgement<'_>, readings: &[&Judgement<'_>]) -> String {
    let differing = readings.iter().filter(|it| it.verdict != base.verdict);
    let others = words::groups(differing, |it| it.verdict).into_iter().map(|(verdict, those)| {
        let names =
            those.iter().map(|it| format!("`{}`", words::compact(&it.played.name().variant)));
        let reason = those[0]
            .reason
            .as_ref()
            .filter(|&reason| those.iter().all(|it| it.reason.as_ref() == Some(reason)));
        let reason = reason.map_or(String::new(), |reason| format!(" ({reason})"));
        format!(" It is {} under {}{reason}.", verdict.in_words(), words::some(names, 4))
    });
    let (others, verdict) = (others.collect::<String>(), base.verdict.in_words());
    match &base.reason {
        Some(reason) => format!("it is not settled whether the game is fair ({reason}).{others}"),
        None if others.is_empty() => {
            format!(
                "the game is {verdict}, and stays so under {} of the uncertain rules.",
                words::all(readings.len(), "other reading")
            )
        }
        None => format!("the game is {verdict}.{others}"),
    }
}

/// An uncertain value, with all that its other readings change.
struct Topic<'a> {
    name: &'a str,
    shifts: Vec<&'a Shift<'a>>,
    reverses: bool,
}

impl Topic<'_> {
    /// The rule keys to look up. The topic's own name may be that of a group, and no key.
    fn keys(&self) -> String {
        let keys = self.shifts.iter().flat_map(|shift| shift.played.cell.changes.keys());
        match &Vec::from_iter(words::groups(keys, |key| *key).into_iter().map(|(key, _)| key))[..] {
            [] => format!("`{}`", self.name),
            [key] => format!("`{key}`"),
            [key, other] => format!("`{key}` (with `{other}`)"),
            [key, others @ ..] => format!("`{key}` (with {} more like it)", others.len()),
        }
    }

    /// Its largest significant shift in a seat or the length, as a multiple of the size that matters.
    fn largest(&self, tolerance: f64) -> Option<(f64, &Shift<'_>)> {
        let significant = self.shifts.iter().filter(|shift| shift.significant);
        let sized = significant
            .filter_map(|&it| Some((it.difference.value.abs() / it.threshold(tolerance)?, it)));
        sized.max_by(|a, b| a.0.total_cmp(&b.0))
    }
}

/// Sorts the topics into those that matter, those that surely do not, and those still open.
fn advice(mut topics: Vec<Topic<'_>>, tolerance: f64, names_lineup: bool) -> Vec<String> {
    let size = |topic: &Topic<'_>| topic.largest(tolerance).map_or(0.0, |(size, _)| size);
    topics.sort_by(|a, b| size(b).total_cmp(&size(a)));
    let (mut findings, mut harmless, mut open, mut unfinished) = (vec![], vec![], vec![], vec![]);
    let mut games_needed = 0;
    for topic in &topics {
        if topic.reverses || size(topic) >= 1.0 {
            let moves = topic
                .largest(tolerance)
                .map(|(_, shift)| format!("changes {}", shift.in_words(names_lineup)));
            let effects =
                topic.reverses.then(|| "reverses a verdict".to_owned()).into_iter().chain(moves);
            findings.push(format!(
                "Look up {} in the box: another reading {}.",
                topic.keys(),
                words::list(effects)
            ));
            continue;
        }
        match Absence::of(&topic.shifts, tolerance) {
            Absence::Proven => harmless.push(topic.keys()),
            Absence::NoContest => unfinished.push(topic.keys()),
            Absence::TooFewGames(games) => {
                games_needed = games_needed.max(games);
                open.push(topic.keys());
            }
        }
    }
    let (matters, more) = (what_matters(tolerance), words::games_flag(games_needed));
    let groups = [
        (
            open,
            format!(
                "The games are too few to tell whether these move {matters} ({more} should do)"
            ),
        ),
        (unfinished, "Too many games are unfinished or tied to tell what these do".to_owned()),
        (harmless, format!("Less worth looking up, since they surely do not move {matters}")),
    ];
    let named = groups.into_iter().filter(|(keys, _)| !keys.is_empty());
    findings.extend(named.map(|(keys, verdict)| format!("{verdict}: {}.", words::list(keys))));
    findings
}
