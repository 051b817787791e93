//! The page that steps through a game.
//!
//! Each distinct state of a part of the table (a family, a business) is rendered once, as a
//! `<template>`, and each step lists the templates that it shows. That keeps the page small, and
//! its script only swaps templates.

use std::collections::HashMap;

use capone_engine::record::{Record, RecordError};
use capone_engine::{Event, Hand, Observer, Phase, Position, PublicMove};
use maud::{Markup, PreEscaped, html};

use super::commentary::Commentary;
use super::losses::Losses;
use super::narrator::{Narrator, Reasons};
use super::passage::Passage;
use super::text::{ABANDONED, STANDARD_RULES, which_game};
use super::{chart, scene};
use crate::markup::document;
use crate::{rulebook, words};

/// A whole game as one HTML file. `reasons` may be empty.
pub fn page(
    record: &Record,
    reasons: impl Into<Reasons>,
    commentary: &Commentary,
) -> Result<String, RecordError> {
    let narrator = Narrator::new(&record.bots, None).explaining(reasons);
    let mut recorder = SceneRecorder {
        narrator,
        bots: &record.bots,
        templates: HashMap::new(),
        scenes: Vec::new(),
        losses: Vec::new(),
    };
    record.replay(&mut recorder)?;
    let mut passages = recorder.narrator.take();
    if record.abandoned {
        passages.push(Passage::Ending(ABANDONED.to_owned()));
        recorder.scenes.extend(recorder.scenes.last().cloned());
    }
    let mut templates: Vec<(String, usize)> = recorder.templates.into_iter().collect();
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
                @for (id, name) in [("families", "Families"), ("board", "Board"), ("elsewhere", "Off the board")] {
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
                @for (step, (passage, scene)) in passages.iter().zip(&recorder.scenes).enumerate() {
                    @let chances = commentary.chances.get(step).map(|it| chart::percentages(it, record.players));
                    @let around = step.checked_sub(1).and_then(|before| commentary.chances.get(before..=step));
                    li.year[years.contains(&step)] data-scene=(scene) data-chances=[chances] {
                        (told(passage))
                        @if let Some(text) = recorder.losses.get(step).and_then(|it| it.in_words(around)) { p.losses { (text) } }
                        @if let Some(text) = commentary.mistakes.get(&step) { p.review { (text) } }
                    }
                }
            }
        }
        @for (look, _) in templates { template { (PreEscaped(look)) } }
    };
    Ok(document(&title, include_str!("replay.css"), include_str!("replay.js"), body))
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

fn told(passage: &Passage) -> Markup {
    html! {
        @match passage {
            Passage::Remark(text) => p { (text) },
            Passage::Rules(rules) => ul { @for rule in rules { li { (rule) } } },
            Passage::Deal { heading, hands } => { p { b { (heading) "." } } p.hands { (hands.join(" ")) } }
            Passage::Move { text, alternatives } => {
                p { (text) }
                @for line in alternatives { p.small.reason { (line) } }
            }
            Passage::Income(sentences) => p { (sentences.join(" ")) },
            Passage::Standings(standings) => p {
                b { (standings.title) ". " }
                @for row in &standings.rows {
                    @if let [seat, _, level, cash, ..] = &row[..] { "Seat " (seat) ": level " (level) ", " (cash) ". " }
                }
            },
            Passage::Ending(text) => p { b { (text) } },
        }
    }
}

/// An observer that narrates a game, and renders the table after each passage.
struct SceneRecorder<'a> {
    narrator: Narrator,
    bots: &'a [String],
    /// The HTML of each distinct part, with the number of its template.
    templates: HashMap<String, usize>,
    /// For each passage, the numbers of its templates: spaces between them, commas between the
    /// sections.
    scenes: Vec<String>,
    /// By passage, what its move cost anybody.
    losses: Vec<Losses>,
}

impl SceneRecorder<'_> {
    fn picture(&mut self, position: &Position<'_>, hands: &[Hand; 6]) -> String {
        let sections = scene::parts(position, hands, self.bots).map(|parts| {
            let number = |part: Markup| {
                let next = self.templates.len();
                self.templates.entry(part.0).or_insert(next).to_string()
            };
            parts.into_iter().map(number).collect::<Vec<_>>().join(" ")
        });
        sections.join(",")
    }
}

impl Observer for SceneRecorder<'_> {
    fn see(&mut self, event: Event, position: &Position<'_>) {
        self.narrator.see(event, position);
        let (told, hands) = (self.narrator.passages.len(), self.narrator.hands);
        self.losses.resize(told, Losses::default());
        self.losses[told - 1].note(event, position);
        let mut shown = *position;
        match event {
            Event::Chose { mv, .. } => shown.apply_public(PublicMove::Open(mv), &mut ()),
            // The scene of the last move already shows the year's end, so it becomes the income's
            // scene, and the move gets the table as it was before the income.
            Event::PlayEnded => {
                let before_income = self.picture(position, &hands);
                return self.scenes.insert(told - 2, before_income);
            }
            Event::Dealt { .. } | Event::Exchanged { .. } => self.scenes.truncate(told - 1),
            // The deal's scene shows what is paid at the deal.
            Event::Paid { .. } | Event::Charged { .. } if position.phase() == Phase::Exchange => {
                self.scenes.truncate(told - 1);
            }
            Event::YearBegan | Event::YearEnded => {}
            _ => return,
        }
        let picture = self.picture(&shown, &hands);
        self.scenes.resize(told, picture);
    }
}
