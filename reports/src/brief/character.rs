//! What a brief's game feels like, and what its change does to that.

use maud::{Markup, html};

use super::subject::Brief;
use crate::analysis::character::{Character, Trait};
use crate::analysis::character_change;

/// The heading of a trait's row.
fn heading(one: Trait) -> &'static str {
    match one {
        Trait::Race => "Games in 100 in which only one family reaches the goal",
        Trait::Violence => "Killings in a game",
        Trait::Waiting => "Turns in 100 in which a card is just discarded",
        Trait::Hopeless => "Turns in 100 of a family that has next to no chance",
        Trait::Skill => "Extra wins in 100 games for a strong player among beginners",
    }
}

/// The section, unless the run measured no trait.
pub(super) fn section(brief: &Brief<'_>) -> Option<Markup> {
    let figures = |one: Trait| {
        let show: fn(f64) -> String = match one.statistic().is_rate() {
            true => |rate| format!("{:.0}", (rate * 100.0).round() + 0.0),
            false => |count| format!("{count:.0}"),
        };
        let each = brief.characters.iter().map(|it| it.range(one.statistic(), show));
        Some((heading(one), each.collect::<Option<Vec<_>>>()?))
    };
    let rows = Vec::from_iter(Trait::ALL.into_iter().filter_map(figures));
    (!rows.is_empty()).then(|| html! {
        section #character {
            h2 { "What the game feels like" }
            @if let [before, after] = &brief.characters[..] { p { (change(before, after)) } }
            table {
                @if brief.proposal().is_some() {
                    thead { tr { td {} @for (name, _) in brief.editions() { th scope="col" { (name) } } } }
                }
                tbody { @for (heading, figures) in rows {
                    tr { th scope="row" { (heading) } @for figure in figures { td { (figure) } } }
                } }
            }
            @if brief.counts().count() > 1 { p.small { "A range covers the player counts." } }
        }
    })
}

fn change(before: &Character<'_>, after: &Character<'_>) -> String {
    match character_change::in_words(before, after) {
        Some(clauses) => format!("After the change {clauses}."),
        None => "The games show no marked change in these figures.".to_owned(),
    }
}
