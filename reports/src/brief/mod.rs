//! `brief.html`: a finding on a sheet or two of A4, for a publisher.
//!
//! Its reader knows board games, and neither the simulator nor statistics. So it names no rule key,
//! bot label or method. It praises a change only where the intervals show that it helps.

mod basis;
mod chart;
mod edition;
mod findings;
mod length;

use maud::{Markup, html};

pub use edition::{Brief, Choice, Edition};

use crate::html::document;

/// The page of a brief.
pub fn page(brief: &Brief<'_>) -> String {
    let title = brief.title.unwrap_or(match brief.changed() {
        Some(_) if brief.recommends() => "A fairer edition",
        Some(_) => "A change of rules on trial",
        None => "Is the game fair?",
    });
    let (draft, changes) = (brief.draft(), brief.changes());
    let body = html! {
        header {
            p.brand { "Capone · A brief for the publisher" }
            h1 { (title) }
            p.lead.draft[brief.partial] { (brief.headline()) }
            @if brief.recommends() { (key_figures(brief)) }
        }
        main {
            @if !draft.is_empty() {
                section #draft {
                    h2 { "The designer's draft" }
                    p { "It differs from the printed game in these rules." }
                    (rule_list(&draft))
                }
            }
            section #problem {
                h2 { @if findings::has_problem(brief) { "The problem" } @else { "The question" } }
                p { (findings::problem(brief)) }
            }
            @if !changes.is_empty() {
                section #change {
                    h2 { @if brief.recommends() { "The change" } @else { "The change that was tried" } }
                    (rule_list(&changes))
                }
            }
            section #seats {
                h2 { @if brief.changed().is_some() { "Before and after" } @else { "Seat by seat" } }
                @if let Some(result) = findings::result(brief) { p { (result) } }
                (chart::figure(brief))
            }
            section #length {
                h2 { "The length and the ending" }
                @if let Some(missed) = brief.missed_length() { p { (missed) } }
                (length::table(brief))
            }
            section #basis {
                h2 { "What this rests on" }
                ul { @for (lead, text) in basis::points(brief) { li { b { (lead) } " " (text) } } }
            }
        }
    };
    document(title, include_str!("brief.css"), "", body)
}

/// No rule is ever left out, so a long list is set smaller, in two columns.
fn rule_list(sentences: &[String]) -> Markup {
    html! { ol.rules.long[sentences.len() > 8] { @for sentence in sentences { li { (sentence) } } } }
}

/// What a reader in a hurry takes away: the gain and its two prices, each before and after.
fn key_figures(brief: &Brief<'_>) -> Markup {
    let tile = |caption: &str, figure: &dyn Fn(&Edition<'_>) -> String| {
        html! {
            div {
                p { (figure(&brief.before)) " → " b { (brief.changed().map(figure).unwrap_or_default()) } }
                span.small { (caption) }
            }
        }
    };
    let gap = |it: &Edition<'_>| it.gap().map_or("–".into(), |gap| findings::wins(gap.value));
    let minutes =
        |it: &Edition<'_>| length::range(it.tables.iter(), |it| length::mean_minutes(brief, it));
    let tie_breaks = |it: &Edition<'_>| length::range(it.tables.iter(), length::tie_breaks);
    html! {
        div.tiles {
            (tile("wins in 100 games that the least fair seat gains or loses", &gap))
            (tile("minutes in an average game", &minutes))
            (tile("games in 100 that go to a tie-break", &tie_breaks))
        }
    }
}
