//! The page that steps through a game.
//!
//! Each distinct state of a part of the table (a family, a business) is rendered once, as a
//! `<template>`, and each step lists the templates that it shows. That keeps the page small, and
//! its script only swaps templates.

use std::collections::HashMap;

use capone_engine::record::{Record, RecordError};
use capone_engine::{Event, Observer, Position};
use maud::{Markup, PreEscaped, html};

use super::chart;
use super::commentary::Commentary;
use super::losses::Losses;
use super::names::Names;
use super::narrator::{Narrator, Reasons};
use super::passage::{Passage, told};
use super::storyboard::{Scene, Storyboard};
use super::text::{ABANDONED, STANDARD_RULES, which_game};
use crate::board::{self, Board};
use crate::markup::document;
use crate::{rulebook, words};

/// A whole game as one HTML file. `reasons` may be empty.
pub fn page(
    record: &Record,
    reasons: impl Into<Reasons>,
    commentary: &Commentary,
) -> Result<String, RecordError> {
    let mut templates: HashMap<String, usize> = HashMap::new();
    let names = Names::of(record);
    let players =
        Vec::from_iter(record.players.seats().zip(&record.bots).map(|(seat, label)| {
            names.given(seat).map_or_else(|| words::kind(label), str::to_owned)
        }));
    // A picture is the numbers of its templates: spaces between them, commas between the sections.
    let draw = |scene: &Scene<'_>| {
        let board = Board { hands: scene.hands, ..Board::new(scene.position, &players) };
        let sections = board.parts().map(|parts| {
            let number = |part: Markup| {
                let next = templates.len();
                templates.entry(part.0).or_insert(next).to_string()
            };
            parts.into_iter().map(number).collect::<Vec<_>>().join(" ")
        });
        sections.join(",")
    };
    let storyboard = Storyboard::new(Narrator::of(record).explaining(reasons), draw);
    let mut recorder = LossRecorder { storyboard, losses: Vec::new() };
    record.replay(&mut recorder)?;
    let LossRecorder { storyboard, losses } = recorder;
    let (mut passages, mut scenes) = storyboard.finish();
    if record.abandoned {
        passages.push(Passage::Ending(ABANDONED.to_owned()));
        scenes.extend(scenes.last().cloned());
    }
    let mut templates: Vec<(String, usize)> = templates.into_iter().collect();
    templates.sort_by_key(|look| look.1);
    let title = format!("A game of {} families", record.players);
    let (game, rules) = (
        which_game(record),
        rulebook::changes_to_standard(&[record.compile_rules()?.settings().clone()]),
    );
    let years = passages.iter().enumerate().filter(|(_, it)| matches!(it, Passage::Deal { .. }));
    let years = Vec::from_iter(years.map(|(step, _)| step));
    let has_reasons = passages
        .iter()
        .any(|it| matches!(it, Passage::Move { alternatives, .. } if !alternatives.is_empty()));
    let has_chart = !commentary.chances.is_empty();
    let body = html! {
        header {
            h1 { span.brand { "Capone" } " " (title) }
            @if let Some(review) = commentary.review { a.small href=(review) { "← The review" } }
            @if rules.is_empty() {
                p.small { (game) " " (STANDARD_RULES) }
            } @else {
                p.small { (game) }
                // A long list would push the controls off a phone's screen.
                details.small {
                    summary { (words::counted(rules.len() as u64, "changed rule")) }
                    ul { @for rule in &rules { li { (rule) } } }
                }
            }
        }
        noscript { p { "Without JavaScript this page only tells the story." } }
        main #player.explained[has_reasons] hidden {
            div #bar {
                @if has_chart { (chart::figure(commentary, record.players, &years)) }
                (controls(passages.len(), commentary, &years))
                div #caption aria-live="polite" {}
            }
            div #table {
                @for (id, name) in board::SECTIONS {
                    section id=(id) aria-label=(name) {}
                }
            }
            div #reasons hidden[!has_reasons] {}
        }
        p.small.keys {
            "Keys: ← and → go a step, or with Shift a year. Home and End go to the start and the end."
            @if has_chart { " T goes to the next turning point, or with Shift to the one before." }
            @if !commentary.mistakes.is_empty() { " M does the same for the mistakes." }
        }
        p.small {
            @if has_chart { "In the chart, ▼ marks a turning point" @if commentary.mistakes.is_empty() { ". " } @else { ", and ? a mistake. " } }
            (commentary.basis)
        }
        details #story open {
            summary { "The whole story" }
            ol {
                @for (step, (passage, scene)) in passages.iter().zip(&scenes).enumerate() {
                    @let chances = commentary.chances.get(step).map(|it| chart::percentages(it, record.players));
                    @let around = step.checked_sub(1).and_then(|before| commentary.chances.get(before..=step));
                    li.year[years.contains(&step)] data-scene=(scene) data-chances=[chances] {
                        (told(passage))
                        @if let Some(text) = losses.get(step).and_then(|it| it.in_words(around, &names)) { p.losses { (text) } }
                        @if let Some(text) = commentary.mistakes.get(&step) { p.review { (text) } }
                    }
                }
            }
        }
        @for (look, _) in templates { template { (PreEscaped(look)) } }
    };
    let style = board::style() + include_str!("replay.css");
    Ok(document(&title, &style, include_str!("replay.js"), body))
}

fn controls(steps: usize, commentary: &Commentary, years: &[usize]) -> Markup {
    let button =
        |id, name, sign| html! { button id=(id) title=(name) aria-label=(name) { (sign) } };
    html! {
        input #slider type="range" min="0" max=(steps - 1) value="0" aria-label="Step";
        div.controls {
            (button("year-back", "Back a year", "«"))
            (button("back", "Back", "‹"))
            (button("next", "Next", "›"))
            (button("year-on", "Forward a year", "»"))
            @if !commentary.turning_points(years).is_empty() { (button("turning", "Next turning point", "▼")) }
            @if !commentary.mistakes.is_empty() { (button("mistake", "Next mistake", "?")) }
            output #place {}
        }
    }
}

/// An observer that fills a storyboard, and notes what each passage's move cost anybody.
struct LossRecorder<D> {
    storyboard: Storyboard<String, D>,
    losses: Vec<Losses>,
}

impl<D: FnMut(&Scene<'_>) -> String> Observer for LossRecorder<D> {
    fn see(&mut self, event: Event, position: &Position<'_>) {
        self.storyboard.see(event, position);
        let told = self.storyboard.passages();
        self.losses.resize(told, Losses::default());
        self.losses[told - 1].note(event, position);
    }
}
