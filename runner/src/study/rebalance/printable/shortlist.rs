//! The best editions of a search: their order, `candidates.csv`, and their overview.

use capone_engine::{Change, PlayerCount, Settings};
use capone_reports::analysis::edition::AverageGame;
use capone_reports::report::Overview;
use capone_reports::table::ResultTable;
use capone_reports::{rulebook, words};
use serde::{Deserialize, Serialize};

use super::evidence::{Evidence, WorstSeat};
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
    editions.retain(|it| guards::breaches(it, &own, wanted).is_empty());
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
pub(super) fn in_rulebook_words(changes: &Changes, design: &RebalanceDesign) -> Vec<String> {
    let under = |changes: &Changes| -> Vec<Settings> {
        PlayerCount::ALL.into_iter().filter_map(|it| design.settings(it, changes)).collect()
    };
    match rulebook::sentences(&under(&Changes::new()), &under(changes)) {
        sentences if sentences.is_empty() => vec!["Change nothing.".to_owned()],
        sentences => sentences,
    }
}

/// One edition as it did in the final.
struct Candidate<'a> {
    rank: u64,
    edition: &'a Evidence,
    worst: WorstSeat<'a>,
    game: AverageGame,
}

impl Shortlist {
    fn candidates(&self) -> impl Iterator<Item = Candidate<'_>> {
        self.editions.iter().zip(1..).filter_map(|(edition, rank)| {
            Some(Candidate {
                rank,
                edition,
                worst: edition.worst_seat()?,
                game: edition.average_game()?,
            })
        })
    }

    /// `candidates.csv`.
    pub(super) fn table(shortlist: Option<&Self>, design: &RebalanceDesign) -> ResultTable {
        let about = "The best editions, as they did in the search's final. `worst_deviation` is \
                     how far the worst seat of any table is from an even share. Lengths and \
                     tie-breaks are means over the tables.";
        let settings = |changes: &Changes| {
            let settings = changes.iter().filter_map(|(key, value)| {
                Some(format!("{key}={}", Change::read(key, value, "").ok()?.value))
            });
            Vec::from_iter(settings).join(" ")
        };
        ResultTable::of("candidates", about, shortlist.into_iter().flat_map(Self::candidates))
            .column("rank", |it| it.rank)
            .column("changes", |it| settings(&it.edition.changes))
            .column("sentence", |it| in_rulebook_words(&it.edition.changes, design).join(" "))
            .rate_with_interval("worst_deviation", |it| Some(it.worst.distance))
            .column("worst_players", |it| it.worst.table.players)
            .column("worst_lineup", |it| it.worst.table.lineup.clone())
            .number("mean_years", |it| Some(it.game.years))
            .rate("tiebreak_share", |it| Some(it.game.tiebreak_share))
            .table()
    }

    /// The same for people.
    pub(super) fn overview(&self, design: &RebalanceDesign) -> Overview {
        let header = ["rank", "worst seat", "minutes", "tie-breaks", "the rulebook would say"];
        let mut overview = Overview::new("The best editions, on the search's own deals", header);
        for Candidate { rank, edition, worst, game } in self.candidates() {
            overview.rows.push(vec![
                rank.to_string(),
                match edition.many_unfinished().is_some() || edition.is_tied() {
                    true => "no contest".to_owned(),
                    false => words::gap(worst.distance.value),
                },
                format!("{:.0}", design.seconds_per_turn.minutes(game.turns)),
                words::whole_percent(game.tiebreak_share),
                in_rulebook_words(&edition.changes, design).join("\n"),
            ]);
        }
        overview
    }

    /// How the editions' figures are to be read.
    pub(super) fn note(&self) -> Option<String> {
        let margin = self.editions[0].worst_seat()?.distance.margin();
        Some(format!(
            "The best editions met in a final before the fresh deals, so the first has two sets of \
             figures. Chance may have moved those of the final by up to {} points: among editions \
             that are closer than that, take the one that you like best.",
            words::margin(margin)
        ))
    }
}
