//! The sentences after the headline: what the edition says, and at what price it comes.

use capone_engine::Key;
use capone_reports::analysis::character::{Character, SkillTests};
use capone_reports::analysis::edition::Edition;
use capone_reports::analysis::fairness::{self, Fairness};
use capone_reports::analysis::setbacks::Setback;
use capone_reports::analysis::{audition, character_change};
use capone_reports::words;

use super::choice;
use crate::study::rebalance::evidence::Burden;
use crate::study::rebalance::findings::{Attainment, BeforeAfter, Offer, RebalanceFindings};
use crate::study::rebalance::levers::BY_SEAT;
use crate::study::rebalance::limits::Limit;

/// Those that bear on the decision, the most important first, and the others.
pub(super) fn all(findings: &RebalanceFindings<'_>) -> (Vec<String>, Vec<String>) {
    let (design, first) = (findings.design, &findings.first);
    if first.proposal.after.tables.is_empty() {
        return Default::default();
    }
    let (after, has_changes) = (&first.proposal.after, findings.has_changes());
    let rules = first.candidate.sentences(design).join(" ");
    // Where learners have played, they have the last word on the seats.
    let (failed_auditions, has_learners) =
        (audition::findings(&findings.played.cells), design.adaptation.is_some());
    let (late, early) =
        if has_learners { (failed_auditions, Vec::new()) } else { (Vec::new(), failed_auditions) };
    let main = [
        has_changes.then(|| format!("The rulebook would say: {rules}")),
        no_contest(after).filter(|_| !has_changes),
        Setback::sentence(&first.proposal.setbacks, words::kind_of_player),
        wishes(first).filter(|_| has_changes),
        price(findings).filter(|_| has_changes),
        near_misses(findings).filter(|_| findings.is_recommended()),
        design.wanted_length().map(|wanted| after.length_in_words(wanted)),
        length_cap(findings),
        choice::remarks(findings),
        obstacle(findings),
        worst_seat(after, design.tolerance),
        under_other_styles(&first.unsearched),
        kept_tables(after).filter(|_| design.printable.is_some()),
    ];
    let further = (choice::sentences(findings).into_iter())
        .chain(missed_targets(findings))
        .chain(findings.learners.finding())
        .chain(late);
    (early.into_iter().chain(main.into_iter().flatten()).collect(), further.collect())
}

/// Why the seats of these rules cannot be judged, if they cannot.
fn no_contest(edition: &Edition<'_>) -> Option<String> {
    let reason = fairness::no_contest_reason(edition.cells().copied())?;
    Some(format!("Your rules are no contest: {reason}."))
}

/// What has become of each metric that a limit asks to change.
fn wishes(offer: &Offer<'_>) -> Option<String> {
    let clause = |&Limit { metric, .. }: &Limit| {
        let figures = offer.assessment.counts.iter().map(|it| it.metric(metric));
        let [after, before] = [0, 1].map(|side| {
            let values = figures.clone().filter_map(|it| Some(it[side]?.0));
            words::range(values, |value| metric.in_words(value))
        });
        format!("{}: {after} instead of {before}", metric.label())
    };
    let clauses = Vec::from_iter(offer.wishes.iter().map(clause)).join("; ");
    (!clauses.is_empty()).then(|| format!("What you asked to change, the {clauses}."))
}

/// The limits that a recommended edition kept in the search, and just misses on the fresh deals.
fn near_misses(findings: &RebalanceFindings<'_>) -> Option<String> {
    let misses = findings.first.assessment.breaches(&findings.design.limits, Burden::None);
    let miss = misses.first()?;
    Some(format!("On fresh deals, {miss}. That is within chance; more `--games` can tell."))
}

/// The lengths, the tie-breaks and the character, as the brief gives them too.
fn price(findings: &RebalanceFindings<'_>) -> Option<String> {
    let (pace, first) = (findings.design.seconds_per_turn, &findings.first);
    let editions = [&first.proposal.before, &first.proposal.after];
    let [minutes, tie_breaks] = [
        editions.map(|it| {
            it.range(|game| pace.minutes(game.turns), |it| format!("{it:.0}")) + " minutes"
        }),
        editions
            .map(|it| it.range(|game| game.tiebreak_share, words::whole_percent) + " of the games"),
    ]
    .map(|[before, after]| match before == after {
        true => format!("{after}, as before"),
        false => format!("{after} instead of {before}"),
    });
    let skill = SkillTests::among(&findings.played.cells);
    let [before, after] = editions.map(|it| Character::new(it.cells().copied(), &skill));
    let character = character_change::in_words(&before, &after);
    let character = character.map_or(String::new(), |it| format!(" {}.", words::capitalised(&it)));
    first.proposal.after.gap()?;
    Some(format!(
        "With it an average game lasts {minutes}. A tie-break decides {tie_breaks}.{character}"
    ))
}

/// The limit that rules out a fairer edition, if one does.
fn obstacle(findings: &RebalanceFindings<'_>) -> Option<String> {
    let obstacle = findings.shortlist.as_ref()?.obstacle.as_ref()?;
    let is_of_all = obstacle.counts.len() == findings.counts.len();
    let counts = if is_of_all {
        String::new()
    } else {
        format!(" with {} players", words::list(&obstacle.counts))
    };
    Some(format!(
        "A limit is in the way of a fairer edition, whose worst seat{counts} was {} points off in the \
         search: {}. `--keep` sets another limit. That edition would say: {}",
        words::gap(obstacle.worst_seat),
        obstacle.breach,
        obstacle.candidate.sentences(findings.design).join(" ")
    ))
}

/// Where the worst seat now is, and how that compares with the tolerance.
fn worst_seat(edition: &Edition<'_>, tolerance: f64) -> Option<String> {
    let distance = edition.contested_gap()?;
    let seats = edition.tables.iter().filter_map(|it| Some((it.played, it.worst()?)));
    let (table, (seat, deviation)) =
        seats.max_by(|a, b| a.1.1.value.abs().total_cmp(&b.1.1.value.abs()))?;
    let (even, tolerance) = (1.0 / table.players().get() as f64, words::tolerance(tolerance));
    let has = |verdict| edition.tables.iter().any(|it| it.verdict == verdict);
    let verdict = if has(Fairness::Unfair) {
        format!("Some seat is surely outside the `--tolerance` of {tolerance}.")
    } else if has(Fairness::Undecided) {
        format!("Whether all are within the `--tolerance` of {tolerance} is not settled.")
    } else {
        format!("All are within the `--tolerance` of {tolerance}.")
    };
    Some(format!(
        "The worst seat is seat {seat} of {}, among {}: it wins {} of the games, where an even share is \
         {}. Even allowing for chance, no seat is more than {} points off. {verdict}",
        table.players(),
        table.kind_of_player(),
        words::percent(even + deviation.value),
        words::percent(even),
        words::gap(distance.high),
    ))
}

/// Why each player count does not reach the target, or is not shown to.
fn missed_targets(findings: &RebalanceFindings<'_>) -> Vec<String> {
    let sentences = findings.counts.iter().filter_map(|count| {
        let (players, reasons) = (count.players, words::some(&count.reasons, 3));
        match count.target {
            Attainment::Reached => None,
            Attainment::Missed => {
                Some(format!("With {players} players the target is missed, since {reasons}."))
            }
            Attainment::Unconfirmed => {
                Some(format!("With {players} players the target is not confirmed: {reasons}."))
            }
        }
    });
    sentences.collect()
}

/// Names `end.after_years` if, under the rules found, it keeps the games from being long enough.
fn length_cap(findings: &RebalanceFindings<'_>) -> Option<String> {
    const KEY: &str = "end.after_years";
    let (wanted, after) = (findings.design.wanted_length()?, &findings.first.proposal.after);
    let cap = after.rules.iter().find_map(|rules| {
        let cap = rules.to_json().get(KEY)?.as_u64().filter(|&cap| cap > 0)?;
        let game = after.average_game(rules.players())?;
        let (least, _) = wanted.in_years(game.turns / game.years);
        (game.years < least && cap as f64 <= least).then_some(cap)
    })?;
    Some(format!(
        "`{KEY}` caps the length at {}; raise it, or let the search do so with `--vary`.",
        words::counted(cap, "year")
    ))
}

/// Whether the new rules are fair under the styles that the search did not use.
fn under_other_styles(others: &[BeforeAfter<'_>]) -> Option<String> {
    let with =
        |verdict| others.iter().map(|pair| &pair.after).filter(move |it| it.verdict == verdict);
    let styles =
        |verdict| words::kinds_of_player(with(verdict).map(|it| it.played.name().lineup.as_str()));
    if let Some(worst) = fairness::worst(with(Fairness::Unfair)) {
        Some(format!(
            "It is unfair, by up to {} points, among {}, which the search did not use.",
            words::gap(worst.value),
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

/// Says so if a printable edition still has a table by seat, which can only be the user's own.
fn kept_tables(edition: &Edition<'_>) -> Option<String> {
    let is_set = |name: &&str| {
        Key::find(name).is_ok_and(|key| edition.rules.iter().any(|it| it.has_changed(key)))
    };
    let kept = words::list(BY_SEAT.into_iter().filter(is_set).map(|key| format!("`{key}`")));
    (!kept.is_empty())
        .then(|| format!("Your own rules treat the seats differently, by {kept}, and that stays."))
}

/// How the learners' tables count.
pub(super) fn note_on_learners(findings: &RebalanceFindings<'_>) -> Option<String> {
    findings.design.adaptation.as_ref()?;
    Some(
        "The adapted players count by their mean, and in place of the learned player who has not practised \
         the rules. Those of the first edition had no part in the search."
            .to_owned(),
    )
}
