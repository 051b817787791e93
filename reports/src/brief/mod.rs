//! `brief.html`: a finding on a sheet or two of A4, for a publisher.
//!
//! Its reader knows board games, and neither the simulator nor statistics. So it names no rule key,
//! bot label or method. It praises a change only where the intervals show that it helps.

mod basis;
mod character;
mod chart;
mod findings;
mod length;
mod subject;

use maud::{Markup, html};

pub use subject::{Brief, Choice, Subject};

use crate::analysis::edition::Edition;
use crate::analysis::proposal::{Outcome, Proposal};
use crate::markup::document;
use crate::words;

/// The page of a brief.
pub fn page(brief: &Brief<'_>) -> String {
    let title = brief.title.unwrap_or(match brief.proposal() {
        Some(it) if it.outcome == Outcome::MendsLength => "An edition of another length",
        Some(it) if it.outcome == Outcome::MeetsLimits => "An edition that plays differently",
        Some(it) if it.is_recommended() => "A fairer edition",
        Some(_) => "A change of rules on trial",
        None => "Is the game fair?",
    });
    let (draft, changes) =
        (brief.draft(), brief.proposal().map(Proposal::changes).unwrap_or_default());
    let has_problem = !brief.before().unfair_counts().is_empty();
    let body = html! {
        header {
            p.brand { "Capone · A brief for the publisher" }
            h1 { (title) }
            p.lead.draft[brief.terms.is_partial] { (brief.headline()) }
            @if let Some(proposal) = brief.recommended() { (key_figures(proposal, brief)) }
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
                h2 { @if has_problem { "The problem" } @else { "The question" } }
                p { (findings::problem(brief)) }
            }
            @if !changes.is_empty() {
                section #change {
                    h2 { @if brief.recommended().is_some() { "The change" } @else { "The change that was tried" } }
                    (rule_list(&changes))
                }
            }
            section #seats {
                h2 { @if brief.proposal().is_some() { "Before and after" } @else { "Seat by seat" } }
                @if let Some(result) = findings::result(brief) { p { (result) } }
                (chart::figure(brief))
            }
            @if let Some(text) = findings::on_families(brief) {
                section #families { h2 { "Family by family" } p { (text) } }
            }
            @if let Some(section) = character::section(brief) { (section) }
            section #length {
                h2 { "The length and the ending" }
                @if let Some(wanted) = brief.wanted_length() { p { (brief.last_edition().length_in_words(wanted)) } }
                (length::table(brief))
            }
            section #basis {
                h2 { "What this rests on" }
                ul { @for (lead, text) in basis::points(brief) { li { b { (lead) } " " (text) } } }
            }
        }
    };
    document(
        title,
        concat!(include_str!("../chart/chart.css"), include_str!("brief.css")),
        "",
        body,
    )
}

/// No rule is ever left out, so a long list is set smaller, in two columns.
fn rule_list(sentences: &[String]) -> Markup {
    html! { ol.rules.long[sentences.len() > 8] { @for sentence in sentences { li { (sentence) } } } }
}

/// What a reader in a hurry takes away: the gain and its two prices, each before and after.
fn key_figures(proposal: &Proposal<'_>, brief: &Brief<'_>) -> Markup {
    let tile = |caption: &str, figure: &dyn Fn(&Edition<'_>) -> String| {
        html! {
            div {
                p { (figure(&proposal.before)) " → " b { (figure(&proposal.after)) } }
                span.small { (caption) }
            }
        }
    };
    let whole = |figure: f64| format!("{figure:.0}");
    let gap =
        |it: &Edition<'_>| it.contested_gap().map_or("–".into(), |gap| words::gap(gap.value));
    let minutes = |it: &Edition<'_>| it.range(|game| brief.pace.minutes(game.turns), whole);
    let tie_breaks = |it: &Edition<'_>| it.range(|game| game.tiebreak_share * 100.0, whole);
    html! {
        div.tiles {
            (tile("wins in 100 games that the least fair seat gains or loses", &gap))
            (tile("minutes in an average game", &minutes))
            (tile("games in 100 that go to a tie-break", &tie_breaks))
        }
    }
}
