//! The chart of a brief: each seat's lead or lag, before and after, at each player count.

use capone_engine::PlayerCount;
use maud::{Markup, html};

use super::edition::Brief;

const WIDTH: f64 = 170.0;
const HEIGHT: f64 = 168.0;
/// Where the bars begin, to the right of the axis's labels.
const LEFT: f64 = 30.0;
/// The height of the line of the fair share, and how far the axis reaches above and below it.
const MIDDLE: f64 = 72.0;
const REACH: f64 = 64.0;

pub(super) fn figure(brief: &Brief<'_>) -> Markup {
    let editions = brief.editions();
    let widest = editions.iter().filter_map(|(_, it)| it.gap()).fold(0.0, |a, b| b.value.max(a));
    // An even number, so that the lines at half of it have whole labels too.
    let scales = [4, 6, 8, 10, 12, 16, 20, 30, 40, 60, 80];
    let scale = scales.into_iter().find(|&wins| f64::from(wins) >= widest * 100.0).unwrap_or(100);
    html! {
        figure {
            @if editions.len() > 1 {
                ul.legend { @for (name, _) in &editions { li { span class=(name) {} (name) } } }
            }
            div.panels { @for players in brief.counts() { (panel(brief, players, scale)) } }
            figcaption.small {
                "How many more (+) or fewer (−) games in 100 each seat wins than its fair share. "
                "Shorter bars are fairer. Seat 1 starts the game."
                @if brief.has_ranges() { " A bar covers that seat's results with every kind of player." }
            }
        }
    }
}

/// One player count, on an axis that reaches `scale` wins in 100 to each side.
fn panel(brief: &Brief<'_>, players: PlayerCount, scale: i32) -> Markup {
    let editions = brief.editions();
    let y = |wins: f64| MIDDLE - wins / f64::from(scale) * REACH;
    let slot = (WIDTH - LEFT) / players.get() as f64;
    let bar = (slot * 0.76 / editions.len() as f64).min(16.0);
    let tenths = |value: f64| format!("{value:.1}");
    let label = |wins: i32| match wins {
        0 => "fair".to_owned(),
        _ => format!("{wins:+}").replace('-', "−"),
    };
    html! {
        div.panel {
            h3 { (players) " players" }
            svg viewBox={ "0 0 " (WIDTH) " " (HEIGHT) } role="img"
                aria-label={ "The wins of each seat with " (players) " players" } {
                @for wins in (-2..=2).map(|step| step * scale / 2) {
                    @let level = y(wins.into());
                    line.grid x1=(LEFT) x2=(WIDTH) y1=(level) y2=(level) {}
                    text x=(LEFT - 4.0) y=(level + 4.0) text-anchor="end" { (label(wins)) }
                }
                @for seat in players.seats() {
                    @let centre = LEFT + slot * (seat.index() as f64 + 0.5);
                    @for (place, (name, edition)) in editions.iter().enumerate() {
                        @if let Some((low, high)) = edition.span(players, seat) {
                            @let (top, bottom) = (y(high.max(0.0) * 100.0), y(low.min(0.0) * 100.0));
                            @let left = centre + bar * (place as f64 - editions.len() as f64 / 2.0);
                            rect class=(name) x=(tenths(left)) y=(tenths(top)) width=(tenths(bar))
                                height=(tenths(bottom - top)) {}
                        }
                    }
                    text x=(tenths(centre)) y=(MIDDLE + REACH + 14.0) text-anchor="middle" { (seat) }
                }
                line.fair x1=(LEFT) x2=(WIDTH) y1=(MIDDLE) y2=(MIDDLE) {}
                text x=((LEFT + WIDTH) / 2.0) y=(HEIGHT - 4.0) text-anchor="middle" { "seat" }
            }
        }
    }
}
