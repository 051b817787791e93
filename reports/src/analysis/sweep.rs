//! The summary of a sweep: its variants side by side, the fairest one, and what each changes.

use std::collections::{HashMap, HashSet};

use super::effects;
use super::fairness::{self, Fairness, Judgement};
use super::ranking::{MOST_TOLD, Ranked, a_setting_a_line, by_fairness};
use super::result::CellResult;
use super::setbacks::Setback;
use super::shifts::{Absence, Shift, have_several_lineups, what_matters};
use crate::measure::{Measure, metrics};
use crate::report::{Overview, Report};
use crate::table::CellName;
use crate::words;

/// If there are more than [`MOST_TOLD`] variants, only this many get a sentence.
const TOLD_OF_MANY: usize = 5;

/// Puts groups that are keyed by variant into the order of `ranked`, with the unranked ones last.
fn sort_by_rank<T>(variants: &mut [(&str, T)], ranked: &[Ranked<'_>]) {
    let ranks: HashMap<&str, usize> = ranked.iter().map(|(name, _)| *name).zip(0..).collect();
    variants.sort_by_key(|(name, _)| ranks.get(name).copied().unwrap_or(usize::MAX));
}

/// Shows the variants side by side, each over all its line-ups. If they are many, the fairest come
/// first.
pub fn add_overview(report: &mut Report, judgements: &[Judgement<'_>]) {
    type Show = fn(&[&Judgement<'_>]) -> String;
    let figures: [(&str, Show); 2] = [
        ("How many points the worst seat is from an even share", worst_in_words),
        ("Years in a game", years_in_words),
    ];
    let mut variants = words::groups(judgements, |it| it.played.name().variant.as_str());
    let is_long = variants.len() > MOST_TOLD + 1;
    if is_long {
        sort_by_rank(&mut variants[1..], &by_fairness(judgements));
    }
    let lineups = words::groups(judgements, |it| it.played.name().lineup.as_str());
    let among = words::styles(lineups.iter().map(|(lineup, _)| *lineup));
    let labels = Labels::new(&Vec::from_iter(variants.iter().map(|(name, _)| *name)));
    let counts = words::groups(judgements, |it| it.played.players());
    let counts = counts.iter().map(|(players, _)| format!("{players} players"));
    for (title, show) in figures.into_iter().filter(|_| !judgements.is_empty()) {
        let order = if is_long { ", the fairest variants first" } else { "" };
        let title = format!("{title}, among {among}{order}");
        let mut overview =
            Overview::new(title, labels.header.iter().cloned().chain(counts.clone()));
        for (label, (_, tables)) in labels.rows.iter().zip(&variants) {
            let by_count = words::groups(tables.iter().copied(), |it| it.played.players());
            let figures = by_count.iter().map(|(_, tables)| show(tables));
            overview.rows.push(label.iter().cloned().chain(figures).collect());
        }
        report.overviews.push(Overview { fold_after: Some(MOST_TOLD + 1), ..overview });
    }
}

/// The worst seat at some tables, with their verdict: `4.2 (unfair)`.
fn worst_in_words(tables: &[&Judgement<'_>]) -> String {
    let gap = fairness::largest(tables.iter().filter_map(|it| it.distance()));
    let figure = gap.map_or("-".into(), |gap| format!("{:.1}", gap.value * 100.0));
    let with = |verdict| tables.iter().find(|it| it.verdict == verdict);
    let deciding = with(Fairness::Unfair).or(with(Fairness::Undecided)).unwrap_or(&tables[0]);
    match tables.iter().find(|it| it.played.no_contest().is_some()) {
        Some(table) => table.played.marked(figure),
        None if gap.is_none() => figure,
        None => format!("{figure} ({})", deciding.verdict_in_words()),
    }
}

/// The mean lengths at some tables: `3.10 to 3.85`.
fn years_in_words(tables: &[&Judgement<'_>]) -> String {
    let years = tables.iter().filter_map(|it| it.played.value(Measure::Metric(&metrics::YEARS)));
    let years = Some(words::range(years, |it| format!("{it:.2}"))).filter(|it| !it.is_empty());
    CellResult::marked_by_any(tables.iter().map(|it| &it.played), years.unwrap_or("-".into()))
}

/// The first columns of an overview, which name the variants. Nothing that tells two apart is cut.
struct Labels {
    header: Vec<String>,
    rows: Vec<Vec<String>>,
}

impl Labels {
    /// If all variants but the base game set the same keys, as in a grid, each key gets a column.
    /// Otherwise there is one column, with a line for each setting.
    fn new(variants: &[&str]) -> Self {
        let settings: Vec<Option<(Vec<&str>, Vec<&str>)>> = (variants.iter().skip(1))
            .map(|name| name.split(' ').map(|setting| setting.split_once('=')).collect())
            .collect();
        let keys = settings.first().and_then(|first| Some(&first.as_ref()?.0));
        let is_shared = |keys: &&Vec<&str>| {
            settings.iter().all(|it| it.as_ref().is_some_and(|it| it.0 == **keys))
        };
        let Some(keys) = keys.filter(|keys| keys.len() > 1).filter(is_shared) else {
            let rows = variants.iter().map(|name| vec![a_setting_a_line(name)]);
            return Self { header: vec!["variant".to_owned()], rows: rows.collect() };
        };
        let values = settings
            .iter()
            .flatten()
            .map(|(_, values)| values.iter().map(|it| words::compact_value(it)).collect());
        // A key is broken after its dots, so that its column stays narrow.
        let header = keys.iter().map(|key| key.replace('.', ".\n")).collect();
        Self {
            header,
            rows: [vec![format!("({})", variants[0]); keys.len()]]
                .into_iter()
                .chain(values)
                .collect(),
        }
    }
}

/// Names the fairest variant, and says whether the games show that it is the fairest.
fn fairest(ranked: &[Ranked<'_>], judgements: &[Judgement<'_>]) -> Option<String> {
    let [(name, best), others @ ..] = ranked else { return None };
    others.first()?;
    let spoken = |name: &str| match name {
        CellName::BASE => "the base game".to_owned(),
        _ => format!("`{}`", words::compact(name)),
    };
    let base = others.iter().find(|(name, _)| *name == CellName::BASE);
    let figure = format!(
        "its worst seat is {:.1} points from an even share{}",
        best.value * 100.0,
        base.map_or(String::new(), |(_, base)| format!(
            ", against {:.1} in the base game",
            base.value * 100.0
        ))
    );
    let rivals: Vec<&Ranked<'_>> =
        others.iter().filter(|(_, other)| other.low <= best.high).collect();
    let rivals = match rivals[..] {
        [] => return Some(format!("The fairest is {}: {figure}.", spoken(name))),
        [(rival, _)] => spoken(rival),
        _ => format!("{} others", words::count(rivals.len() as u64)),
    };
    let needed = judgements
        .iter()
        .filter(|it| it.played.games() < it.games_needed)
        .map(|it| it.games_needed)
        .max();
    let rest = match needed {
        Some(games) => format!(
            "The games are too few to tell it from {rivals}; {} should do.",
            words::games_flag(games)
        ),
        None => format!("It is too close to {rivals} to tell them apart."),
    };
    Some(format!("The fairest in these games was {}: {figure}. {rest}", spoken(name)))
}

/// Says where the fairest variant is less fair than the base game, if it is anywhere.
fn setbacks(ranked: &[Ranked<'_>], judgements: &[Judgement<'_>], tolerance: f64) -> Option<String> {
    let (fairest, _) = ranked.first()?;
    let [before, after] = [CellName::BASE, fairest].map(|variant| {
        Vec::from_iter(judgements.iter().filter(|it| it.played.name().variant == variant).cloned())
    });
    let sentence = Setback::sentence(&Setback::all(&before, &after, tolerance), words::style)?;
    Some(format!("`{}` is not fairer everywhere. {sentence}", words::compact(fairest)))
}

/// Names the fairest variant, and says of each what it changes most, or what the games prove if it
/// changes nothing.
pub fn describe(
    report: &mut Report,
    shifts: &[Shift<'_>],
    judgements: &[Judgement<'_>],
    tolerance: f64,
) {
    let changed = judgements.iter().filter(|it| !it.played.cell.changes.is_empty());
    let changed: HashSet<&str> = changed.map(|it| it.played.name().variant.as_str()).collect();
    let mut ranked = by_fairness(judgements);
    // A copy of the base game is no rival to it.
    ranked.retain(|(name, _)| *name == CellName::BASE || changed.contains(name));
    let mut variants = words::groups(shifts, |shift| shift.played.name().variant.as_str());
    let mut told = variants.len();
    if told > MOST_TOLD {
        sort_by_rank(&mut variants, &ranked);
        told = TOLD_OF_MANY;
        report.notes.push(format!(
            "Only the {told} fairest variants get a sentence; sweep.csv has what each one changes."
        ));
    }
    let effect = |(variant, shifts): &(&str, Vec<&Shift<'_>>)| {
        if !changed.contains(variant) {
            Effect::SameRules
        } else if effects::is_any_agreed(shifts) {
            Effect::Clear
        } else if shifts.iter().any(|shift| shift.significant) {
            Effect::ForSome
        } else {
            Effect::Unseen(Absence::of(shifts, tolerance))
        }
    };
    let effects: Vec<Effect> = variants.iter().map(effect).collect();
    report.headline = headline(&effects);
    report.findings.push(report.headline.clone());
    report.findings.extend(fairest(&ranked, judgements));
    report.findings.extend(setbacks(&ranked, judgements, tolerance));
    if have_several_lineups(shifts) {
        report.notes.push(
            "A change that names no kind of player shows among all of them, and its figures are \
             their means."
                .to_owned(),
        );
    }
    let matters = what_matters(tolerance);
    for ((variant, shifts), effect) in variants.iter().zip(effects).take(told) {
        let variant = words::compact(variant);
        report.findings.push(match effect {
            Effect::SameRules => {
                format!("`{variant}` is the same as the base game, which already has these rules.")
            }
            Effect::Clear | Effect::ForSome => {
                format!("`{variant}` changes {}", effects::in_words(shifts, tolerance))
            }
            Effect::Unseen(Absence::Proven) => {
                format!("`{variant}` surely does not move {matters}.")
            }
            Effect::Unseen(Absence::TooFewGames(games)) => format!(
                "The games are too few to tell whether `{variant}` moves {matters}; {} should do.",
                words::games_flag(games)
            ),
            Effect::Unseen(Absence::NoContest) => {
                format!("Too many games are unfinished or tied to tell what `{variant}` does.")
            }
        });
    }
}

/// What a variant does to the game.
#[derive(Clone, Copy)]
enum Effect {
    /// Nothing, since it only sets values that the base game has at every player count.
    SameRules,
    /// It surely changes some figure, in the same direction among every kind of player.
    Clear,
    /// It surely changes some figure, but only among some kinds of player.
    ForSome,
    /// No change was seen.
    Unseen(Absence),
}

fn headline(effects: &[Effect]) -> String {
    if effects.is_empty() {
        return "No game was played, so nothing is known about the variants.".to_owned();
    }
    let kinds = effects.iter().map(|effect| match effect {
        Effect::SameRules => ["is the same as the base game", "are the same as the base game"],
        Effect::Clear => ["clearly changes the game", "clearly change the game"],
        Effect::ForSome => [
            "changes the game among some kinds of player",
            "change the game among some kinds of player",
        ],
        Effect::Unseen(Absence::Proven) => {
            ["makes no difference that matters", "make no difference that matters"]
        }
        Effect::Unseen(Absence::TooFewGames(_)) => {
            ["needs more games to tell", "need more games to tell"]
        }
        Effect::Unseen(Absence::NoContest) => [
            "has too many unfinished or tied games to tell",
            "have too many unfinished or tied games to tell",
        ],
    });
    match &words::groups(kinds, |verbs| *verbs)[..] {
        [([one, _], _)] if effects.len() == 1 => format!("The variant {one}."),
        [([_, many], _)] => {
            format!("{} {many}.", words::capitalised(&words::all(effects.len(), "variant")))
        }
        groups => {
            let parts = groups.iter().map(|(verbs, those)| {
                format!(
                    "{} {}",
                    words::count(those.len() as u64),
                    verbs[usize::from(those.len() > 1)]
                )
            });
            format!("Of {} variants, {}.", words::count(effects.len() as u64), words::list(parts))
        }
    }
}
