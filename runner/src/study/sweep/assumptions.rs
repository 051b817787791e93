//! Which verdicts rest on rule values that nobody has checked against the box.

use std::collections::HashMap;

use capone_reports::analysis::fairness::{Fairness, Judgement};
use capone_reports::table::ResultTable;
use capone_reports::words;

use super::design::SweepDesign;
use super::shifts::{Absence, Shift, what_matters};

/// What becomes of a verdict under another reading of the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fate {
    Survives,
    Reverses,
    BecomesUndecided,
    BecomesDecided,
    /// There was no verdict, so none survives.
    StaysUndecided,
}

impl Fate {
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

/// How the verdicts on the base game fare under the other readings of the uncertain values.
pub(super) struct Robustness<'a> {
    /// Each table of the base game, with its tables under the other readings.
    tables: Vec<(Judgement<'a>, Vec<Judgement<'a>>)>,
    topics: Vec<Topic<'a>>,
}

impl<'a> Robustness<'a> {
    /// `None` without `--assumptions`. `shifts` are by variant, and `rule_of` words a shift's reading.
    pub(super) fn of(
        design: &'a SweepDesign,
        judgements: &[Judgement<'a>],
        shifts: &HashMap<&str, Vec<&Shift<'a>>>,
        rule_of: impl Fn(&Shift<'a>) -> Option<String>,
    ) -> Option<Self> {
        design.assumptions.first()?;
        let topic = |it: &Judgement<'a>| design.topic_of(&it.played.name().variant);
        let lineups =
            words::groups(judgements, |it| (it.played.players(), &it.played.name().lineup));
        let tables = Vec::from_iter(lineups.into_iter().filter_map(|(_, all)| {
            let readings = all.iter().copied().filter(|it| topic(it).is_some()).cloned();
            all[0].played.is_base().then(|| (all[0].clone(), Vec::from_iter(readings)))
        }));
        let mut robustness = Self { tables, topics: Vec::new() };
        let reversing = robustness.fates().filter(|&(.., fate)| fate == Fate::Reverses);
        let reversing = Vec::from_iter(reversing.filter_map(|(_, reading, _)| topic(reading)));
        for (name, variants) in words::groups(&design.assumptions, |(_, topic)| topic.as_str()) {
            let shifts = variants.iter().filter_map(|(variant, _)| shifts.get(variant.as_str()));
            let shifts = Vec::from_iter(shifts.flatten().map(|&&shift| shift));
            let mut topic = Topic { name, shifts, reverses: reversing.contains(&name), rule: None };
            topic.rule = topic.largest(design.tolerance).and_then(|(_, shift)| rule_of(shift));
            robustness.topics.extend(Some(topic).filter(|topic| !topic.shifts.is_empty()));
        }
        Some(robustness)
    }

    /// Each table under another reading, after its table of the base game.
    fn fates(&self) -> impl Iterator<Item = (&Judgement<'a>, &Judgement<'a>, Fate)> {
        self.tables.iter().flat_map(|(base, readings)| {
            readings.iter().map(move |it| (base, it, Fate::of(base.verdict, it.verdict)))
        })
    }

    /// The uncertain values that a designer should look up in the box.
    pub(super) fn to_look_up(&self, tolerance: f64) -> Vec<&'a str> {
        self.topics.iter().filter(|it| it.matters(tolerance)).map(|it| it.name).collect()
    }

    pub(super) fn headline(&self) -> String {
        if self.tables.iter().all(|(base, _)| base.verdict == Fairness::Undecided) {
            return "These games settle no verdict on fairness, so none could be tested."
                .to_owned();
        }
        let holds = |(base, readings): &&(Judgement<'a>, Vec<Judgement<'a>>)| {
            readings.iter().all(|it| Fate::of(base.verdict, it.verdict) == Fate::Survives)
        };
        let surviving = words::groups(self.tables.iter().filter(holds), |(base, _)| base.verdict);
        let parts = surviving.iter().map(|(verdict, those)| {
            format!("{} at {} of {} tables", verdict.in_words(), those.len(), self.tables.len())
        });
        match words::list(parts) {
            parts if parts.is_empty() => {
                "No verdict on fairness is shown to hold under every reading of the uncertain rules.".to_owned()
            }
            parts => format!("Under every reading of the uncertain rules, the game is {parts}."),
        }
    }

    /// What to look up in the box, and then each verdict with the readings that change it.
    pub(super) fn findings(&self, tolerance: f64) -> Vec<String> {
        let lineup = |base: &Judgement<'a>| base.played.name().lineup.as_str();
        let has_several = words::groups(&self.tables, |(base, _)| lineup(base)).len() > 1;
        let alike = words::groups(&self.tables, |(base, readings)| {
            (base.played.players(), verdicts_in_words(base, &Vec::from_iter(readings)))
        });
        let verdicts = alike.into_iter().map(|((players, verdict), those)| {
            let lineups = words::kinds_of_player(those.iter().map(|(base, _)| lineup(base)));
            let among = if has_several { format!(" among {lineups}") } else { String::new() };
            format!("With {players} players{among} {verdict}")
        });
        advice(self.topics.iter().collect(), tolerance, has_several)
            .into_iter()
            .chain(verdicts)
            .collect()
    }

    pub(super) fn table(&self) -> ResultTable {
        let about =
            "What each other reading of an uncertain rule does to the verdict on the base game.";
        ResultTable::of("assumptions", about, self.fates())
            .cell(|(_, reading, _)| reading.played.name())
            .column("base_verdict", |(base, ..)| base.verdict.name())
            .column("verdict", |(_, reading, _)| reading.verdict.name())
            .column("effect", |(.., fate)| fate.name())
            .table()
    }
}

/// The verdict on the base game, and the readings under which it is another.
fn verdicts_in_words(base: &Judgement<'_>, readings: &[&Judgement<'_>]) -> String {
    let differing = readings.iter().filter(|it| it.verdict != base.verdict);
    let others = words::groups(differing, |it| it.verdict).into_iter().map(|(verdict, those)| {
        let names =
            those.iter().map(|it| format!("`{}`", words::compact(&it.played.name().variant)));
        let reason = those[0].doubt.filter(|&doubt| those.iter().all(|it| it.doubt == Some(doubt)));
        let reason = reason.map_or(String::new(), |reason| format!(" ({reason})"));
        format!(" It is {} under {}{reason}.", verdict.in_words(), words::some(names, 4))
    });
    let (others, verdict) = (others.collect::<String>(), base.verdict.in_words());
    match base.doubt {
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
    shifts: Vec<Shift<'a>>,
    reverses: bool,
    /// The reading with the largest shift, in a rulebook's words.
    rule: Option<String>,
}

impl<'a> Topic<'a> {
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

    /// Whether another reading surely changes a verdict, a seat or the length enough to act on.
    fn matters(&self, tolerance: f64) -> bool {
        self.reverses || self.largest(tolerance).is_some_and(|(size, _)| size >= 1.0)
    }

    /// Its largest significant shift in a seat or the length, as a multiple of the size that matters.
    fn largest(&self, tolerance: f64) -> Option<(f64, &Shift<'a>)> {
        let significant = self.shifts.iter().filter(|shift| shift.is_significant());
        let sized = significant
            .filter_map(|it| Some((it.difference.value.abs() / it.threshold(tolerance)?, it)));
        sized.max_by(|a, b| a.0.total_cmp(&b.0))
    }
}

/// Sorts the topics into those that matter, those that surely do not, and those still open.
fn advice(mut topics: Vec<&Topic<'_>>, tolerance: f64, names_lineup: bool) -> Vec<String> {
    let size = |topic: &Topic<'_>| topic.largest(tolerance).map_or(0.0, |(size, _)| size);
    topics.sort_by(|a, b| size(b).total_cmp(&size(a)));
    let (mut findings, mut harmless, mut open, mut unfinished) = (vec![], vec![], vec![], vec![]);
    let mut games_needed = 0;
    for topic in &topics {
        if topic.matters(tolerance) {
            let moves = topic
                .largest(tolerance)
                .map(|(_, shift)| format!("changes {}", shift.in_words(names_lineup)));
            let effects =
                topic.reverses.then(|| "reverses a verdict".to_owned()).into_iter().chain(moves);
            findings.push(format!(
                "Look up {} in the box: another reading{} {}.",
                topic.keys(),
                topic.rule.as_ref().map_or(String::new(), |rule| format!(", “{rule}”,")),
                words::list(effects)
            ));
            continue;
        }
        match Absence::of(&Vec::from_iter(&topic.shifts), tolerance) {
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
