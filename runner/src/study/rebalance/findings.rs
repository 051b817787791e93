//! Before and after, as measured on fresh deals.

use capone_engine::{Change, PlayerCount};
use capone_reports::analysis::CellResult;
use capone_reports::analysis::fairness::{self, Fairness, Judgement, worst};
use capone_reports::analysis::setbacks::Setback;
use capone_reports::report::{Overview, Report};
use capone_reports::words;

use super::design::RebalanceDesign;
use super::levers::Changes;
use crate::study::adaptation;

/// One bot's table under the user's rules, and under those that were found.
#[derive(Clone, Copy)]
pub(super) struct BeforeAfter<'a> {
    pub(super) before: &'a Judgement<'a>,
    pub(super) after: &'a Judgement<'a>,
}

/// What the fresh deals show about the target, from best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Attainment {
    Reached,
    Unconfirmed,
    Missed,
}

/// The main cells of a run alternate: a table under the user's rules, then under the new ones.
/// Those of the printed game may follow.
pub(super) fn pairs<'a>(judgements: &'a [Judgement<'a>]) -> Vec<BeforeAfter<'a>> {
    let pairs =
        judgements.as_chunks().0.iter().map(|[before, after]| BeforeAfter { before, after });
    pairs.filter(|pair| pair.after.played.cell.baseline.is_some()).collect()
}

/// Leaves out a bot that cannot play one of the two sets of rules, unless its player count has no
/// other.
pub(super) fn competent(pairs: Vec<BeforeAfter<'_>>) -> Vec<BeforeAfter<'_>> {
    let can_play =
        |it: &BeforeAfter<'_>| !it.before.played.is_outplayed && !it.after.played.is_outplayed;
    let mut counts = words::groups(pairs, |pair| pair.after.played.players());
    for (_, pairs) in counts.iter_mut().filter(|(_, pairs)| pairs.iter().any(can_play)) {
        pairs.retain(can_play);
    }
    counts.into_iter().flat_map(|(_, pairs)| pairs).collect()
}

/// Both tables of each pair.
pub(super) fn judgements<'a>(pairs: &[BeforeAfter<'a>]) -> Vec<Judgement<'a>> {
    pairs.iter().flat_map(|pair| [pair.before, pair.after]).cloned().collect()
}

/// The findings of a search at each player count by itself.
pub(super) fn describe(design: &RebalanceDesign, pairs: &[BeforeAfter<'_>], report: &mut Report) {
    let judges = adaptation::with_learners(&design.searched, design.adaptation.as_ref());
    let is_searched = |pair: &BeforeAfter<'_>| judges.contains(&pair.after.played.name().lineup);

    let (mut missed, mut overall) = (Vec::<PlayerCount>::new(), Attainment::Reached);
    for (players, pairs) in words::groups(pairs.iter().copied(), |pair| pair.after.played.players())
    {
        let (searched, others): (Vec<_>, Vec<_>) = pairs.into_iter().partition(is_searched);
        if searched.is_empty() {
            overall = overall.max(Attainment::Unconfirmed);
            continue;
        }
        let (attainment, verdict) = attainment(design, &searched);
        missed.extend((attainment == Attainment::Missed).then_some(players));
        overall = overall.max(attainment);
        let sentences = [recommendation(&searched)]
            .into_iter()
            .chain(verdict)
            .chain(setbacks(&searched, design.tolerance))
            .chain(length_cap(design, &searched[0].after.played))
            .chain(under_other_styles(&others));
        report
            .findings
            .push(format!("With {players} players {}", Vec::from_iter(sentences).join(" ")));
    }
    let length = design.wanted_length().map_or(String::new(), |it| format!(" and games of {it}"));
    let target = format!(
        "every seat within {} of an even share{length}",
        words::tolerance(design.tolerance)
    );
    report.headline = match overall {
        _ if pairs.is_empty() => "The search is not finished.".to_owned(),
        Attainment::Reached => format!(
            "rules.toml reaches the target, {target}, among {}.",
            words::styles(judges.iter().map(String::as_str).filter(|judge| {
                pairs.iter().any(|pair| pair.after.played.name().lineup == *judge)
            }))
        ),
        Attainment::Unconfirmed => format!(
            "These games are too few to confirm that rules.toml reaches the target, {target}."
        ),
        Attainment::Missed => format!(
            "The target, {target}, was not reached with {} players. rules.toml has the best that was \
             found; letting the search change other rules with `--vary` may do better.",
            words::list(&missed)
        ),
    };
    report.findings.insert(0, report.headline.clone());
    adaptation::describe(design.adaptation.as_ref(), &judgements(pairs), design.tolerance, report);
    report.check = design.require_fair.then_some(overall == Attainment::Reached);
}

/// Each table before and after.
pub(super) fn overview(pairs: &[BeforeAfter<'_>]) -> Overview {
    let title = "The worst seat, in points from an even share, and the years in a game; measured on \
                 deals that the search did not see";
    let mut overview =
        Overview::new(title, ["players", "bot", "before", "after", "years before", "after"]);
    for BeforeAfter { before, after } in pairs {
        let name = after.played.name();
        let seats = [before, after].map(|it| match it.played.no_contest() {
            Some(_) => it.played.marked(it.worst_in_words()),
            None => format!("{} ({})", it.worst_in_words(), it.verdict_in_words()),
        });
        let years = [before, after].map(|it| it.played.years_in_words());
        let row = [name.players.to_string(), words::style(&name.lineup)].into_iter();
        overview.rows.push(row.chain(seats).chain(years).collect());
    }
    overview
}

/// Names the kinds of player among whom the new rules are less fair.
fn setbacks(pairs: &[BeforeAfter<'_>], tolerance: f64) -> Option<String> {
    let (before, after): (Vec<_>, Vec<_>) =
        pairs.iter().map(|pair| (pair.before.clone(), pair.after.clone())).unzip();
    let mut setbacks = Setback::all(&before, &after, tolerance);
    // The recommendation already has the figures of the player count as a whole.
    setbacks.retain(|it| it.lineup.is_some());
    Setback::sentence(&setbacks, words::style)
}

/// What to change, and what that does to the worst seat.
fn recommendation(searched: &[BeforeAfter<'_>]) -> String {
    let changes = in_words(&searched[0].after.played.cell.changes);
    let before = worst(searched.iter().map(|pair| pair.before));
    let after = worst(searched.iter().map(|pair| pair.after));
    let effect = match (before, after) {
        (_, None) => String::new(),
        (Some(before), Some(after)) if !changes.is_empty() => format!(
            ": the worst seat goes from {:.1} to {:.1} points from an even share",
            before.value * 100.0,
            after.value * 100.0
        ),
        (_, Some(after)) => {
            format!(": the worst seat is {:.1} points from an even share", after.value * 100.0)
        }
    };
    let is_less_fair = before.zip(after).is_some_and(|(before, after)| after.low > before.high)
        && searched.iter().any(|pair| pair.after.verdict == Fairness::Unfair);
    if changes.is_empty() {
        format!("change nothing{effect}.")
    } else if is_less_fair {
        format!("keep your own rules. The search ended on {changes}, which is less fair{effect}.")
    } else {
        format!("set {changes}{effect}.")
    }
}

/// Whether the searched bots reach the target under the new rules, and if not, a sentence on why.
fn attainment(
    design: &RebalanceDesign,
    searched: &[BeforeAfter<'_>],
) -> (Attainment, Option<String>) {
    let unfinished = fairness::no_contest_reason(searched.iter().map(|pair| pair.after.played));
    let (mut misses, mut doubts) = (Vec::from_iter(unfinished), Vec::new());
    for BeforeAfter { after, .. } in searched {
        match (after.verdict, after.played.no_contest(), after.worst()) {
            (Fairness::Unfair, _, Some((seat, it))) => {
                let among = match searched.len() {
                    1 => String::new(),
                    _ => format!(" among {}", words::style(&after.played.name().lineup)),
                };
                misses.push(format!("seat {seat} is at {} points{among}", words::points(it.value)));
            }
            (_, Some(_), _) => {}
            _ => doubts.extend(after.reason.clone()),
        }
        if let Some(wanted) = design.wanted_length()
            && let Some(length) = wanted.measured(&after.played)
        {
            if length.high < wanted.least || length.low > wanted.most {
                let length = after.played.marked(wanted.amount(length.value));
                misses.push(format!("games last {length}"));
            } else if length.low < wanted.least || length.high > wanted.most {
                doubts.push("the length is too near the end of its range to tell".to_owned());
            }
        }
    }
    doubts.dedup();
    if !misses.is_empty() {
        (
            Attainment::Missed,
            Some(format!("That misses the target, since {}.", words::some(misses, 3))),
        )
    } else if !doubts.is_empty() {
        (
            Attainment::Unconfirmed,
            Some(format!(
                "It is not confirmed that this reaches the target: {}.",
                words::list(doubts)
            )),
        )
    } else {
        (Attainment::Reached, None)
    }
}

/// Names `end.after_years` if, under the rules found, it keeps the games from being long enough.
fn length_cap(design: &RebalanceDesign, after: &CellResult<'_>) -> Option<String> {
    const KEY: &str = "end.after_years";
    let wanted = design.wanted_length()?;
    let (least, _) = wanted.in_years(after.turns_a_year()?);
    let rules = design.settings(after.players(), &after.cell.changes)?.to_json();
    let cap = rules.get(KEY)?.as_u64().filter(|&cap| cap > 0)?;
    let is_too_short = wanted.measured(after)?.value < wanted.least;
    (is_too_short && cap as f64 <= least).then(|| {
        format!(
            "`{KEY}` caps the length at {}; raise it, or let the search do so with `--vary`.",
            words::counted(cap, "year")
        )
    })
}

/// Whether the new rules are fair under the styles that the search did not use.
fn under_other_styles(others: &[BeforeAfter<'_>]) -> Option<String> {
    let with =
        |verdict| others.iter().map(|pair| pair.after).filter(move |it| it.verdict == verdict);
    let styles = |verdict| words::styles(with(verdict).map(|it| it.played.name().lineup.as_str()));
    if let Some(worst) = worst(with(Fairness::Unfair)) {
        Some(format!(
            "It is unfair, by up to {:.1} points, among {}, which the search did not use.",
            worst.value * 100.0,
            styles(Fairness::Unfair)
        ))
    } else if with(Fairness::Undecided).next().is_some() {
        Some(format!(
            "These games do not settle whether it is fair among {}.",
            styles(Fairness::Undecided)
        ))
    } else {
        others.first().map(|_| "It is fair under the other styles too.".to_owned())
    }
}

fn in_words(changes: &Changes) -> String {
    let changes = changes.iter().filter_map(|(key, value)| Change::read(key, value, "").ok());
    words::list(changes.map(|change| format!("`{} = {}`", change.key, change.value.to_toml())))
}
