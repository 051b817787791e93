//! The chart of the chances, which stands above a replay's slider.

use std::fmt::Write;

use capone_engine::{PlayerCount, Seat};
use maud::{Markup, html};

use super::commentary::Commentary;
use crate::chances::Chances;

/// The height of the drawing, in its own units. Across, each step has one.
const HEIGHT: f32 = 1000.0;

/// A band for each seat, as thick as its chance, with seat 1 on top. So the bands can be told apart by
/// their order, without their colours. `years` are the steps at which a year begins.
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
            @for step in commentary.turning_points() {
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

/// The chances of one step in whole percent, for the page's script.
pub(super) fn percentages(chances: &Chances, players: PlayerCount) -> String {
    Vec::from_iter(chances[..players.get()].iter().map(|it| format!("{:.0}", it * 100.0))).join(" ")
}
