//! The first edition against the user's rules, by player count.

use capone_reports::analysis::edition::Edition;
use capone_reports::analysis::fairness;
use capone_reports::analysis::proposal::Proposal;
use capone_reports::chart::{Figure, Mark};
use capone_reports::length::Pace;
use capone_reports::report::Overview;
use capone_reports::words;

use crate::study::rebalance::design::RebalanceDesign;
use crate::study::rebalance::evidence::Assessment;
use crate::study::rebalance::findings::BeforeAfter;

/// The players that a proposal's figures are about. A few are named.
fn whom(proposal: &Proposal<'_>) -> String {
    let lineups = words::groups(proposal.after.cells(), |it| it.name().lineup.as_str());
    match lineups.len() {
        1..=3 => format!("among {}", words::kinds_of_player(lineups.iter().map(|it| it.0))),
        _ => "over all kinds of player".to_owned(),
    }
}

pub(super) fn chart(proposal: &Proposal<'_>, tolerance: f64) -> Figure {
    let editions = [("your rules", &proposal.before), ("what was found", &proposal.after)];
    let gaps = editions.into_iter().flat_map(|(name, edition)| {
        edition.counts().filter_map(move |players| {
            let gap = fairness::worst(edition.at(players))?;
            Some(Mark::new(format!("{players} players"), gap).in_series(name))
        })
    });
    fairness::gap_chart(&format!("The least fair seat, {}", whom(proposal)), gaps, tolerance)
}

pub(super) fn by_count(proposal: &Proposal<'_>, pace: Pace) -> Overview {
    let title = format!("Your rules → what was found, {}, at {}", whom(proposal), pace.in_words());
    let header = ["players", "worst seat, in points", "years", "minutes", "tie-breaks"];
    let mut overview = Overview::new(title, header);
    for players in proposal.after.counts() {
        let figures = |edition: &Edition<'_>| match fairness::worst(edition.at(players))
            .zip(edition.average_game(players))
        {
            Some((worst, game)) => [
                words::gap(worst.value),
                format!("{:.1}", game.years),
                format!("{:.0}", pace.minutes(game.turns)),
                words::whole_percent(game.tiebreak_share),
            ],
            None => ["no contest"; 4].map(String::from),
        };
        let changes = figures(&proposal.before).into_iter().zip(figures(&proposal.after));
        let changes = changes.map(|(before, after)| words::arrow(before, after));
        overview.rows.push([players.to_string()].into_iter().chain(changes).collect());
    }
    overview
}

/// Each metric that has a limit, before and after.
pub(super) fn limits(assessment: &Assessment, design: &RebalanceDesign) -> Option<Overview> {
    assessment.counts.first().and(design.limits.first())?;
    let counts = assessment.counts.iter().map(|it| format!("{} players", it.players));
    let title = "The limits, with your rules → what was found, as means over the judges";
    let mut overview = Overview::new(title, ["limit".to_owned()].into_iter().chain(counts));
    for (_, limits) in words::groups(&design.limits, |it| it.metric.name()) {
        let metric = limits[0].metric;
        let figures = assessment.counts.iter().map(|standing| {
            let [after, before] =
                standing.metric(metric).map(|it| it.map_or("-".into(), |it| metric.in_words(it.0)));
            words::arrow(before.replace(" points", ""), after.replace(" points", ""))
        });
        let name = Vec::from_iter(limits.iter().map(|it| it.to_string())).join("\n");
        overview.rows.push([name].into_iter().chain(figures).collect());
    }
    Some(overview)
}

/// Each table before and after.
pub(super) fn by_table(pairs: &[BeforeAfter<'_>]) -> Option<Overview> {
    pairs.first()?;
    let title = "The worst seat, in points from an even share, and the years in a game; measured on \
                 deals that the search did not see";
    let mut overview =
        Overview::new(title, ["players", "among", "before", "after", "years before", "after"]);
    for (players, pairs) in words::groups(pairs, |it| it.after.played.players()) {
        for pair @ BeforeAfter { before, after } in pairs {
            let seats = [before, after].map(|it| it.worst_and_verdict());
            let years = [before, after].map(|it| it.played.years_in_words());
            let row = [players.to_string(), words::kind_of_player(pair.lineup())].into_iter();
            overview.rows.push(row.chain(seats).chain(years).collect());
        }
    }
    Some(overview)
}
