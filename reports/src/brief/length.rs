//! How long a brief's games last, and how they end.

use capone_engine::PlayerCount;
use maud::{Markup, html};

use super::subject::Brief;
use crate::analysis::edition::Edition;

/// The minutes and the tie-breaks of each edition, with a column for each player count.
pub(super) fn table(brief: &Brief<'_>) -> Markup {
    let (editions, pace) = (brief.editions(), brief.pace);
    let rows = |heading: &str, figure: &dyn Fn(&Edition<'_>, PlayerCount) -> Option<f64>| {
        html! {
            tbody { @for (place, (name, edition)) in editions.iter().enumerate() {
                tr class=(name) {
                    @if place == 0 { th scope="rowgroup" rowspan=(editions.len()) { (heading) } }
                    td.small { (name) }
                    @for players in brief.counts() {
                        td { (figure(edition, players).map_or("–".to_owned(), |it| format!("{it:.0}"))) }
                    }
                }
            } }
        }
    };
    let minutes = |it: &Edition<'_>, players| Some(pace.minutes(it.average_game(players)?.turns));
    let nine_in_ten = |it: &Edition<'_>, players| {
        let each = it.at(players).filter_map(|table| pace.nine_in_ten(&table.played));
        each.reduce(f64::max).map(f64::ceil)
    };
    let tie_breaks =
        |it: &Edition<'_>, players| Some(it.average_game(players)?.tiebreak_share * 100.0);
    html! {
        table {
            thead { tr {
                th scope="col" colspan="2" { "Players" }
                @for players in brief.counts() { th scope="col" { (players) } }
            } }
            (rows("Minutes in an average game", &minutes))
            (rows("Minutes within which 9 games in 10 end", &nine_in_ten))
            (rows("Games in 100 that go to a tie-break", &tie_breaks))
        }
        @if brief.has_several_kinds() {
            p.small { "The time for 9 games in 10 is that of the slowest kind of player. The rest are averages over all." }
        }
    }
}
