//! The best editions of a search: their order, `candidates.csv`, and a finding for each.

use capone_engine::{Change, PlayerCount, Settings};
use capone_reports::table::{Field, ResultTable};
use capone_reports::{rulebook, words};
use serde::{Deserialize, Serialize};

use super::evidence::Evidence;
use super::guards;
use crate::study::rebalance::design::RebalanceDesign;
use crate::study::rebalance::length::{WantedLength, YEARS_PER_TOLERANCE};
use crate::study::rebalance::levers::Changes;

const LISTED: usize = 5;

/// A change is worth printing only if it brings the worst seat this much nearer to an even share.
pub(super) const PRICE_OF_A_CHANGE: f64 = 0.0015;

/// What the final of a search showed. The run stores it.
#[derive(Serialize, Deserialize)]
pub(super) struct Shortlist {
    /// The user's rules, on the same deals.
    pub(super) own: Evidence,
    /// The best first. It is never empty, since the user's rules compete too.
    pub(super) editions: Vec<Evidence>,
}

/// The years by which an edition misses the wanted length, at the player count where it does most.
pub(super) fn years_missed(edition: &Evidence, wanted: Option<WantedLength>) -> f64 {
    guards::missed_lengths(edition, wanted).iter().map(|it| it.1).fold(0.0, f64::max)
}

/// Orders the finalists that are still the game, and the user's own rules, by their worst seat.
pub(super) fn rank(
    own: Evidence,
    mut editions: Vec<Evidence>,
    design: &RebalanceDesign,
) -> Shortlist {
    let wanted = design.wanted_length();
    editions.retain(|it| guards::flaws(it, &own, wanted).is_empty());
    editions.insert(0, own.clone());
    // Rules whose games are no contest are as far from fair as can be.
    let worst = |it: &Evidence| {
        let worst = it.worst_seat().filter(|_| it.many_unfinished().is_none() && !it.is_tied());
        worst.map_or(1.0, |worst| worst.distance.value)
    };
    let price_of_a_year = design.tolerance / YEARS_PER_TOLERANCE;
    let cost = |it: &Evidence| worst(it) + price_of_a_year * years_missed(it, wanted);
    // A length is never bought with fairness.
    let is_less_fair = |it: &Evidence| worst(it) > worst(&own).max(design.tolerance);
    editions
        .sort_by(|a, b| is_less_fair(a).cmp(&is_less_fair(b)).then(cost(a).total_cmp(&cost(b))));

    let does_as_well = |smaller: &Evidence, larger: &Evidence| {
        let saved = larger.changes.len().saturating_sub(smaller.changes.len());
        let is_on_target =
            worst(smaller) <= design.tolerance && years_missed(smaller, wanted) == 0.0;
        let is_close = cost(smaller) <= cost(larger) + PRICE_OF_A_CHANGE * saved as f64;
        saved > 0 && !is_less_fair(smaller) && (is_on_target || is_close)
    };
    while editions.iter().any(|other| does_as_well(other, &editions[0])) {
        editions.remove(0);
    }
    editions.truncate(LISTED);
    Shortlist { own, editions }
}

/// An edition as a rulebook would word it, to follow the user's rules.
pub(super) fn in_rulebook_words(changes: &Changes, design: &RebalanceDesign) -> String {
    let under = |changes: &Changes| -> Vec<Settings> {
        PlayerCount::ALL.into_iter().filter_map(|it| design.settings(it, changes)).collect()
    };
    match rulebook::sentences(&under(&Changes::new()), &under(changes)) {
        sentences if sentences.is_empty() => "Change nothing.".to_owned(),
        sentences => sentences.join(" "),
    }
}

impl Shortlist {
    /// `candidates.csv`.
    pub(super) fn table(shortlist: Option<&Self>, design: &RebalanceDesign) -> ResultTable {
        let mut table = ResultTable::without_cells(
            "candidates",
            "The best editions, as they did in the search's final. `worst_deviation` is how far the \
             worst seat of any table is from an even share. Lengths and tie-breaks are means over \
             the tables.",
            "rank,changes,sentence,worst_deviation,ci_low,ci_high,worst_players,worst_lineup,\
             mean_years,tiebreak_share",
        );
        for (edition, rank) in shortlist.iter().flat_map(|it| it.editions.iter().zip(1..)) {
            let Some((worst, course)) = edition.worst_seat().zip(edition.course()) else {
                continue;
            };
            let changes = edition.changes.iter().filter_map(|(key, value)| {
                Some(format!("{key}={}", Change::read(key, value, "").ok()?.value))
            });
            table.push(
                worst.table,
                [
                    Field::Count(rank),
                    Field::Text(Vec::from_iter(changes).join(" ")),
                    Field::Text(in_rulebook_words(&edition.changes, design)),
                    Field::Rate(worst.distance.value),
                    Field::Rate(worst.distance.low),
                    Field::Rate(worst.distance.high),
                    Field::Count(worst.table.players.get() as u64),
                    Field::Text(worst.table.lineup.clone()),
                    Field::Number(course.years),
                    Field::Rate(course.tiebreak_share),
                ],
            );
        }
        table
    }

    /// One finding for each edition, with its worst seat and its price.
    pub(super) fn findings(&self, design: &RebalanceDesign) -> Vec<String> {
        let finding = |(edition, rank): (&Evidence, u32)| {
            let (worst, course) = edition.worst_seat().zip(edition.course())?;
            let fairness = match edition.many_unfinished() {
                Some(share) => format!("up to {} unfinished", words::percent(share)),
                None if edition.is_tied() => "most players share the win".to_owned(),
                None => format!("worst seat {:.1} points off", worst.distance.value * 100.0),
            };
            Some(format!(
                "Number {rank} of the search: {} On the search's own deals: {fairness}; {:.1} years, \
                 or about {:.0} minutes; a tie-break decides {:.0}% of the games.",
                in_rulebook_words(&edition.changes, design),
                course.years,
                design.seconds_per_turn.minutes(course.turns),
                course.tiebreak_share * 100.0,
            ))
        };
        self.editions.iter().zip(1..).filter_map(finding).collect()
    }

    /// How the editions' figures are to be read.
    pub(super) fn note(&self) -> Option<String> {
        let margin = self.editions[0].worst_seat()?.distance.margin();
        Some(format!(
            "The numbered editions met in a final before the fresh deals, so number 1 has two sets of \
             figures. Chance may have moved those of the final by up to {} points: among editions \
             that are closer than that, take the one that you like best.",
            words::margin(margin)
        ))
    }
}
