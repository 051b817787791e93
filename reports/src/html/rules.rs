//! The rules in force, with changed and assumed values marked.

use capone_engine::{Key, Settings, Source};
use maud::{Markup, html};

use crate::markup::prose;
use crate::report::Report;
use crate::{rulebook, words};

pub(super) fn in_force(report: &Report) -> Markup {
    let changed = |key: &&Key| report.rules.iter().any(|at| at.has_changed(key));
    let (changed, standard): (Vec<&Key>, Vec<&Key>) =
        Settings::keys_of(&report.rules).into_iter().partition(changed);
    let (assumed, known): (Vec<&Key>, Vec<&Key>) =
        standard.into_iter().partition(|key| key.source == Source::Assumed);
    let varied = report.varied_keys.iter();
    html! {
        @if !report.rules.is_empty() {
            p {
                @match changed.len() as u64 {
                    0 => "The base game has the standard rules.",
                    count => { "The base game differs from the standard rules in " (words::counted(count, "value")) "." }
                }
                @if varied.len() > 0 { " The variants change " (words::list(varied)) "." }
                @if !assumed.is_empty() {
                    " A value marked " span.tag { "assumed" } " is a guess at the printed game, since no \
                    source gives it. If you own the box, correct it in a rules file."
                }
            }
            @if !changed.is_empty() {
                ul { @for rule in rulebook::changes_to_standard(&report.rules) { li { (rule) } } }
            }
            (table(html! {
                @for key in &changed { (row(key, &report.rules, true)) }
                @for key in &assumed { (row(key, &report.rules, false)) }
            }))
            details.others {
                summary { "The other values, which are standard and have a source" }
                (table(html! { @for key in &known { (row(key, &report.rules, false)) } }))
            }
            p.small {
                "Sources: " i { "sheet" } " is the German short rules, " i { "published" } " a review or \
                translation (numbered as in docs/rules.md), and " i { "ours" } " a setting of the simulator, \
                whose standard value plays the printed game."
            }
        }
    }
}

fn table(rows: Markup) -> Markup {
    html! {
        table.rules {
            thead { tr { @for name in ["key", "value", "source", "meaning"] { th scope="col" { (name) } } } }
            tbody { (rows) }
        }
    }
}

fn row(key: &Key, rules: &[Settings], changed: bool) -> Markup {
    html! {
        tr class=[changed.then_some("changed")] {
            td { code { (key) } }
            td { (words::rule(rules, |at| at.get(key).clone())) }
            td {
                @if changed && key.item.is_some() {
                    span.tag { "new" }
                } @else if changed {
                    span.tag { "changed" } " from " (words::rule(rules, |at| key.standard(at.players())))
                } @else if key.source == Source::Assumed {
                    span.tag { "assumed" }
                } @else {
                    (key.source)
                }
            }
            td.small { (prose(key.help)) }
        }
    }
}
