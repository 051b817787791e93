//! The page that steps through a game.
//!
//! Each distinct look of a part of the table is drawn once, as a template, and a step lists the
//! templates that it shows. So the page stays small, and its script only swaps them.

use std::collections::HashMap;

use capone_engine::record::{Record, RecordError};
use capone_engine::{Event, Hand, Observer, Position, PublicMove};
use maud::{Markup, PreEscaped, html};

use super::{ABANDONED, Narrator, Passage, Weighed, introduction, scene};
use crate::html::document;

/// A whole game as one HTML file. `weighed` is as for [`text`](super::text).
pub fn page(record: &Record, weighed: Vec<Vec<Weighed>>) -> Result<String, RecordError> {
    let narrator = Narrator::new(&record.bots, None).explaining(weighed);
    let mut film = Film { narrator, bots: &record.bots, looks: HashMap::new(), scenes: Vec::new() };
    record.replay(&mut film)?;
    let mut passages = film.narrator.take();
    if record.abandoned {
        passages.push(Passage::Ending(ABANDONED.to_owned()));
        film.scenes.extend(film.scenes.last().cloned());
    }
    let mut looks: Vec<(String, usize)> = film.looks.into_iter().collect();
    looks.sort_by_key(|look| look.1);
    let title = format!("A game of {} families", record.players);
    let body = html! {
        header {
            p.brand { "Capone" }
            h1 { (title) }
            p.small { @for sentence in introduction(record) { (sentence) " " } }
        }
        noscript { p { "Without JavaScript this page only tells the story." } }
        main #player hidden {
            div #bar { (controls(passages.len())) div #caption aria-live="polite" {} }
            div #table {
                @for (id, name) in [("families", "Families"), ("board", "Board"), ("elsewhere", "Off the board")] {
                    section id=(id) aria-label=(name) {}
                }
            }
            p.small.keys { "Keys: ← and → step, Page Up and Page Down go by years, Home and End jump." }
        }
        details #story open {
            summary { "The whole story" }
            ol {
                @for (passage, scene) in passages.iter().zip(&film.scenes) {
                    li.year[matches!(passage, Passage::Deal { .. })] data-scene=(scene) { (told(passage)) }
                }
            }
        }
        @for (look, _) in looks { template { (PreEscaped(look)) } }
    };
    Ok(document(&title, include_str!("replay.css"), include_str!("replay.js"), body))
}

/// Whether a file that starts with `text` is such a page.
pub fn is_page(text: &str) -> bool {
    text.contains("<title>Capone: A game of ")
}

fn controls(steps: usize) -> Markup {
    let button =
        |id, name, sign| html! { button id=(id) title=(name) aria-label=(name) { (sign) } };
    html! {
        div.controls {
            (button("year-back", "Back a year", "«"))
            (button("back", "Back", "‹"))
            (button("next", "Next", "›"))
            (button("year-on", "On a year", "»"))
            input #slider type="range" min="0" max=(steps - 1) value="0" aria-label="Step";
            output #place {}
        }
    }
}

fn told(passage: &Passage) -> Markup {
    html! {
        @match passage {
            Passage::Remark(text) => p { (text) },
            Passage::Deal { heading, hands } => { p { b { (heading) "." } } p.hands { (hands.join(" ")) } }
            Passage::Move { text, alternatives } => {
                p { (text) }
                @for line in alternatives { p.small { (line) } }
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

/// Takes a picture of the table after each passage.
struct Film<'a> {
    narrator: Narrator,
    bots: &'a [String],
    /// Each part as drawn, with its number.
    looks: HashMap<String, usize>,
    /// By passage, the numbers of its parts, with commas between the sections.
    scenes: Vec<String>,
}

impl Film<'_> {
    fn picture(&mut self, position: &Position<'_>, hands: &[Hand; 6]) -> String {
        let sections = scene::parts(position, hands, self.bots).map(|parts| {
            let number = |part: Markup| {
                let next = self.looks.len();
                self.looks.entry(part.0).or_insert(next).to_string()
            };
            parts.into_iter().map(number).collect::<Vec<_>>().join(" ")
        });
        sections.join(",")
    }
}

impl Observer for Film<'_> {
    fn see(&mut self, event: Event, position: &Position<'_>) {
        self.narrator.see(event, position);
        let (told, hands) = (self.narrator.passages.len(), self.narrator.hands);
        let mut shown = *position;
        match event {
            Event::Chose { mv, .. } => shown.apply_public(PublicMove::Open(mv), &mut ()),
            // The move's picture is of the year's end already, so it serves the income instead.
            Event::PlayEnded => {
                let before_income = self.picture(position, &hands);
                return self.scenes.insert(told - 2, before_income);
            }
            Event::Dealt { .. } | Event::Exchanged { .. } => self.scenes.truncate(told - 1),
            Event::YearBegan | Event::YearEnded => {}
            _ => return,
        }
        let picture = self.picture(&shown, &hands);
        self.scenes.resize(told, picture);
    }
}
