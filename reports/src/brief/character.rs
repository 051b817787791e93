//! What a brief's game feels like, and what its change does to that.

use maud::{Markup, html};

use super::subject::Brief;
use crate::analysis::character::{Character, Trait};
use crate::words;

/// A trait has changed only if it moves by this share of its larger value.
const NOTABLE: f64 = 0.1;

/// The heading of a trait's row, and what a sentence says when it falls and when it rises.
fn wording(one: Trait) -> [&'static str; 3] {
    match one {
        Trait::Race => [
            "Games in 100 in which only one family reaches the goal",
            "fewer games are won outright",
            "more games are won outright",
        ],
        Trait::Violence => {
            ["Killings in a game", "fewer members are killed", "more members are killed"]
        }
        Trait::Waiting => [
            "Turns in 100 in which a card is just discarded",
            "players discard less often",
            "players discard more often",
        ],
        Trait::Hopeless => [
            "Turns in 100 of a family that has next to no chance",
            "fewer turns are hopeless",
            "more turns are hopeless",
        ],
        Trait::Skill => [
            "Extra wins in 100 games for a strong player among beginners",
            "skill counts for less",
            "skill counts for more",
        ],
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
        Some((wording(one)[0], each.collect::<Option<Vec<_>>>()?))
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

/// The traits that surely and notably differ, on average over the player counts.
fn change(before: &Character<'_>, after: &Character<'_>) -> String {
    let clause = |one: Trait| {
        let (before, after) = (before.overall(one.statistic())?, after.overall(one.statistic())?);
        let is_sure = after.low > before.high || after.high < before.low;
        let is_notable = (after.value - before.value).abs()
            > NOTABLE * before.value.abs().max(after.value.abs());
        (is_sure && is_notable)
            .then(|| wording(one)[if after.value < before.value { 1 } else { 2 }])
    };
    match words::list(Trait::ALL.into_iter().filter_map(clause)) {
        clauses if clauses.is_empty() => {
            "The games show no marked change in how it feels.".to_owned()
        }
        clauses => format!("After the change {clauses}."),
    }
}
