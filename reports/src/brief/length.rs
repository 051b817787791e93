//! How long a brief's games last, and how they end.

use maud::{Markup, html};

use super::edition::{Brief, ends};
use crate::analysis::CellResult;
use crate::analysis::fairness::Judgement;
use crate::measure::{Measure, metrics};

/// A figure from the lowest to the highest of some tables: `55–70`, or `55` if they read alike.
pub(super) fn range<'a>(
    tables: impl Iterator<Item = &'a Judgement<'a>>,
    figure: impl Fn(&CellResult<'_>) -> Option<f64>,
) -> String {
    match ends(tables.filter_map(|table| figure(&table.played)).map(f64::round)) {
        Some((low, high)) if low < high => format!("{low}–{high}"),
        Some((only, _)) => only.to_string(),
        None => "–".to_owned(),
    }
}

pub(super) fn mean_minutes(brief: &Brief<'_>, played: &CellResult<'_>) -> Option<f64> {
    brief.pace.mean_minutes(played).map(|mean| mean.value)
}

/// The games in 100 that a tie-break decides.
pub(super) fn tie_breaks(played: &CellResult<'_>) -> Option<f64> {
    played.value(Measure::Metric(&metrics::TIEBREAKS)).map(|share| share * 100.0)
}

/// The minutes and the tie-breaks of each edition, with a column for each player count.
pub(super) fn table(brief: &Brief<'_>) -> Markup {
    let editions = brief.editions();
    let rows = |heading: &str, figure: &dyn Fn(&CellResult<'_>) -> Option<f64>| {
        html! {
            tbody { @for (place, (name, edition)) in editions.iter().enumerate() {
                tr class=(name) {
                    @if place == 0 { th scope="rowgroup" rowspan=(editions.len()) { (heading) } }
                    td.small { (name) }
                    @for players in brief.counts() { td { (range(edition.at(players), figure)) } }
                }
            } }
        }
    };
    html! {
        table {
            thead { tr {
                th scope="col" colspan="2" { "Players" }
                @for players in brief.counts() { th scope="col" { (players) } }
            } }
            (rows("Minutes in an average game", &|it| mean_minutes(brief, it)))
            (rows("Minutes within which 9 games in 10 end", &|it| brief.pace.time_to_allow(it)))
            (rows("Games in 100 that go to a tie-break", &tie_breaks))
        }
        @if brief.has_ranges() {
            p.small { "A range covers the different kinds of player." }
        }
    }
}
