//! The chart of the chances, which stands above a replay's slider.

use std::fmt::Write;

use capone_engine::{PlayerCount, Seat};
use maud::{Markup, html};

use super::commentary::Commentary;
use crate::chances::Chances;

/// The height of the drawing, in its own units. Across, each step has one.
const HEIGHT: f32 = 1000.0;

/// A band for each seat, as thick as its chance, with seat 1 on top. Each has its number too, for
/// readers who cannot tell the colours apart. `years` are the steps at which a year begins.
pub(super) fn figure(commentary: &Commentary, players: PlayerCount, years: &[usize]) -> Markup {
    let (chances, last) = (&commentary.chances, commentary.chances.len().max(2) - 1);
    let at = |step: usize| format!("left:{:.2}%", 100.0 * step as f64 / last as f64);
    let label = "Each family's chance of winning, step by step";
    html! {
        div #chart title=(label) {
            svg viewBox={ "0 0 " (last) " " (HEIGHT) } preserveAspectRatio="none" role="img" aria-label=(label) {
                // Each band is drawn from the top down, and the next covers all but its own part.
                @for seat in Vec::from_iter(players.seats()).into_iter().rev() {
                    path class={ "seat" (seat) } d={ "M0 0" (lower_edge(chances, seat)) "V0Z" } {}
                }
                @for step in years.iter().skip(1) { line x1=(step) x2=(step) y1="0" y2=(HEIGHT) {} }
            }
            @for seat in players.seats() {
                @if let Some((step, depth)) = widest_place(chances, seat) {
                    span.band style={ (at(step)) ";top:" (format!("{:.0}%", depth * 100.0)) } aria-hidden="true" { (seat) }
                }
            }
            @for step in commentary.turning_points(years) {
                button.turning style=(at(step)) data-step=(step) tabindex="-1" aria-label={ "Turning point at step " (step + 1) } { "▼" }
            }
            @for &step in commentary.mistakes.keys() {
                button.mistake style=(at(step)) data-step=(step) tabindex="-1" aria-label={ "Mistake at step " (step + 1) } { "?" }
            }
            div #cursor {}
        }
        ul #chances aria-label="Chances of winning" {
            @for seat in players.seats() { li class={ "seat" (seat) } { span.badge { (seat) } " " span {} } }
        }
    }
}

/// The path along the lower edge of a seat's band.
fn lower_edge(chances: &[Chances], seat: Seat) -> String {
    let mut path = String::new();
    for (step, chances) in chances.iter().enumerate() {
        let depth: f32 = chances[..=seat.index()].iter().sum();
        write!(path, "L{step} {:.0}", depth * HEIGHT).expect("a string takes any text");
    }
    path
}

/// The step at which a seat's band is widest, with the depth of its middle; unless no number fits there.
fn widest_place(chances: &[Chances], seat: Seat) -> Option<(usize, f32)> {
    let (at, margin) = (seat.index(), 1 + chances.len() / 25);
    let inner = margin..chances.len().saturating_sub(margin);
    // The band must be wide on both sides of the number too.
    let width = |step: usize| {
        chances[step - margin / 2..=step + margin / 2].iter().map(|it| it[at]).fold(1.0, f32::min)
    };
    let step =
        inner.max_by(|&a, &b| width(a).total_cmp(&width(b))).filter(|&step| width(step) >= 0.18)?;
    Some((step, chances[step][..at].iter().sum::<f32>() + chances[step][at] / 2.0))
}

/// The chances of one step in whole percent, for the page's script.
pub(super) fn percentages(chances: &Chances, players: PlayerCount) -> String {
    Vec::from_iter(chances[..players.get()].iter().map(|it| format!("{:.0}", it * 100.0))).join(" ")
}
