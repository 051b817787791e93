//! The headline: which rules to print.

use capone_engine::PlayerCount;
use capone_reports::analysis::proposal::Outcome;
use capone_reports::analysis::setbacks::Setback;
use capone_reports::analysis::{fairness, families};
use capone_reports::words;

use crate::study::rebalance::candidate::Candidate;
use crate::study::rebalance::findings::{Attainment, RebalanceFindings};
use crate::study::rebalance::rules_file;

pub(super) fn headline(findings: &RebalanceFindings<'_>) -> String {
    let file = &findings.played.measured_file(rules_file::NAME);
    let sentences = if findings.played.run.is_searching() {
        let so_far = findings.found.as_ref().map(|_| match findings.has_changes() {
            true => format!("{file} holds the best rules so far, which are not yet confirmed."),
            false => format!("It has found no better rules yet, so {file} holds your own."),
        });
        vec![Some("The search is not finished.".to_owned()), so_far]
    } else {
        vec![
            Some(if findings.has_changes() {
                on_edition(findings, file)
            } else {
                on_own_rules(findings)
            }),
            against_printed(findings),
            on_target(findings, file),
            on_families(findings),
            untried(findings),
            unpractised(findings),
        ]
    };
    Vec::from_iter(sentences.into_iter().flatten()).join(" ")
}

/// Why the search has ended on the user's own rules.
fn on_own_rules(findings: &RebalanceFindings<'_>) -> String {
    let first = &findings.first;
    let is_fair =
        first.proposal.after.contested_gap().is_some_and(|it| it.value <= findings.terms.tolerance);
    if !first.breaches.is_empty() {
        format!(
            "No edition that was tried meets all limits, and none comes nearer than your own game: {}. \
             Other levers, given with `--vary`, may.",
            words::some(&first.proposal.flaws, 3)
        )
    } else if is_fair && findings.has_wanted_length() {
        "Change nothing: no edition improves on your own rules by enough to matter.".to_owned()
    } else {
        "Change nothing: no edition that was tried surely does better than your own rules and is still the \
         same game. Other levers, given with `--vary`, may."
            .to_owned()
    }
}

/// `4 changes and 2 exceptions`. Where nothing holds for all player counts, nothing is an exception.
pub(super) fn extent(candidate: &Candidate) -> String {
    let (all, exceptions) = (candidate.len() as u64, candidate.exceptions() as u64);
    if exceptions == 0 || exceptions == all {
        return words::counted(candidate.changes_in_print() as u64, "change");
    }
    format!(
        "{} and {}",
        words::counted(all - exceptions, "change"),
        words::counted(exceptions, "exception")
    )
}

/// Whether to print the edition in `file`.
fn on_edition(findings: &RebalanceFindings<'_>, file: &str) -> String {
    let (first, proposal) = (&findings.first, &findings.first.proposal);
    let edition = format!("the edition in {file}, with {}", extent(&first.candidate));
    let effect =
        proposal.gaps_in_words().map_or(String::new(), |it| format!(" On fresh deals {it}."));
    let exception = Setback::exception(&proposal.setbacks);
    let rejected =
        |why: String| format!("The edition in {file} is not recommended: on fresh deals {why}.");
    match proposal.outcome {
        Outcome::Fairer if !exception.is_empty() => {
            format!("Recommended: {edition}.{effect} So it is fairer on the whole{exception}.")
        }
        Outcome::Fairer | Outcome::NowFair => format!("Recommended: {edition}.{effect}"),
        Outcome::MendsLength => format!("Recommended for its length: {edition}.{effect}"),
        Outcome::MeetsLimits => {
            format!("Recommended since it meets your limits: {edition}.{effect}")
        }
        Outcome::NowAContest => {
            format!("Recommended: {edition}. Its games are a contest, where many of yours are not.")
        }
        Outcome::LessFair | Outcome::StillFair => {
            format!("Keep your own rules, and not {edition}.{effect}")
        }
        Outcome::Flawed if !first.wishes.is_empty() && !first.breaches.is_empty() => format!(
            "No edition that was tried meets all limits. The nearest is {edition}, and it is not \
             recommended: {}.",
            words::some(&proposal.flaws, 3)
        ),
        Outcome::Flawed => rejected(words::some(&proposal.flaws, 3)),
        Outcome::Endless | Outcome::Tied => rejected(
            fairness::no_contest_reason(proposal.after.cells().copied()).unwrap_or_default(),
        ),
        Outcome::Unjudged => {
            format!("Not confirmed: {edition}. The bots cannot play the rules well enough to tell.")
        }
        Outcome::Partial => format!("Not yet confirmed: {edition}.{effect}"),
        Outcome::Unproven => {
            format!(
                "Not confirmed: {edition}.{effect} That may be chance; more `--games` can tell."
            )
        }
    }
}

/// From a draft: how the advised rules compare with the printed game, unless they are surely fairer. The
/// brief is about that comparison, and must be no surprise.
fn against_printed(findings: &RebalanceFindings<'_>) -> Option<String> {
    findings.printed.as_ref()?;
    let proposal = findings.for_publisher(&findings.first)?;
    let verdict = match proposal.outcome {
        Outcome::LessFair => "But the printed game is fairer than that: its",
        Outcome::Unproven | Outcome::MendsLength => {
            "These rules are not shown to be fairer than the printed game, whose"
        }
        _ => return None,
    };
    Some(format!(
        "{verdict} worst seat is {} points off.",
        words::gap(proposal.before.contested_gap()?.value)
    ))
}

/// Whether the rules in `file` reach the target. No printable edition is expected to be within the
/// tolerance, so of that only a missed length is news.
fn on_target(findings: &RebalanceFindings<'_>, file: &str) -> Option<String> {
    let design = findings.design;
    if design.printable.is_some() {
        return (!findings.has_wanted_length())
            .then(|| "The wanted length is not reached.".to_owned());
    }
    let length = design.wanted_length().map_or(String::new(), |it| format!(" and games of {it}"));
    let target = format!(
        "every seat within {} of an even share{length}",
        words::tolerance(design.tolerance)
    );
    Some(match findings.attainment()? {
        Attainment::Reached => {
            let lineups = findings.first.proposal.after.cells().map(|it| it.name().lineup.as_str());
            format!(
                "{file} reaches the target, {target}, among {}.",
                words::kinds_of_player(lineups)
            )
        }
        Attainment::Missed => {
            let missed = findings.counts.iter().filter(|it| it.target == Attainment::Missed);
            format!(
                "The target, {target}, was not reached with {} players.",
                words::list(missed.map(|it| it.players))
            )
        }
        Attainment::Unconfirmed => {
            format!("These games are too few to confirm that {file} reaches the target, {target}.")
        }
    })
}

/// What follows the verdict on the seats, if the rules have named families.
fn on_families(findings: &RebalanceFindings<'_>) -> Option<String> {
    let tolerance = findings.design.tolerance;
    let tables =
        families::of_edition(&findings.first.proposal.after, &findings.played.main, tolerance);
    let finding = families::finding(&tables, tolerance)?;
    Some(format!(
        "The search judges the seats alone, and `capone sweep` also the families. {finding}"
    ))
}

/// The player counts that the edition changes without having played them.
fn untried(findings: &RebalanceFindings<'_>) -> Option<String> {
    let tried = findings.played.run.experiment().player_counts();
    let untried = PlayerCount::ALL.into_iter().filter(|it| !tried.contains(it));
    let untried = words::list(untried.filter(|&it| !findings.first.candidate.at(it).is_empty()));
    (!untried.is_empty()).then(|| format!("Games with {untried} players were never tried."))
}

/// Players who know an edition can find it quite another game, so none is ready to print without them.
fn unpractised(findings: &RebalanceFindings<'_>) -> Option<String> {
    let design = findings.design;
    (design.printable.is_some() && design.adaptation.is_none() && findings.is_recommended()).then(
        || "No player has practised it yet; check it with `--learn` before you print.".to_owned(),
    )
}
