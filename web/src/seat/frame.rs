//! One frame: the table at one step of the story, as one link sees it.
//!
//! A browser asks for the frames in turn, and so shows the others' moves one by one. The last is live: it
//! has the open decision, or says who is waited for.

use capone_engine::{Seat, Seats};
use capone_reports::board::{self, Board};
use capone_reports::story::{self, Names, Passage};
use maud::{Markup, html};
use serde::Serialize;

use super::desk::{self, Desk, Panel};
use super::draft::Draft;
use super::timeline::{self, Timeline};
use crate::refusal::Result;
use crate::room::game::{Game, Turn};
use crate::room::table::Shown;

/// The log has so many of the latest steps, which is about six years.
const LOGGED: usize = 250;

/// What the page's script gets.
#[derive(Serialize)]
pub(super) struct Frame {
    /// The step to ask for next.
    next: usize,
    /// The milliseconds for which to show this one first.
    dwell: u32,
    /// Only a live frame has it.
    revision: Option<u32>,
    pub(super) turn: Turn,
    /// Whether it asks this link for a decision.
    pub(super) asks: bool,
    heading: String,
    html: String,
}

impl Frame {
    /// The frame of a step for the link of `seats`, or without a step the live one.
    pub(super) fn draw(
        shown: &Shown,
        seats: Seats,
        step: Option<usize>,
        draft: Option<Draft>,
    ) -> Result<Self> {
        let game = &*shown.game;
        let last = Timeline::steps(game)? - 1;
        let new_step = step.filter(|&step| step <= last);
        let step = new_step.unwrap_or(last);
        // A shared screen is everybody's, so its story has no hidden card.
        let listener = seats.iter().next().filter(|_| seats.len() == 1);
        let players = players(game, listener);
        let timeline = Timeline::around(step, game, listener, &players)?;
        let (passage, now, before) = (
            &timeline.passages[step],
            timeline.picture(step),
            timeline.picture(step.saturating_sub(1)),
        );
        let shows_income = new_step.is_some() && matches!(passage, Passage::Income(_));
        let is_live = step == last && !shows_income;

        let names = Names::of(game.record()).told_to(listener);
        let mover = game.due_person().filter(|&seat| is_live && seats.contains(seat));
        let draft = draft.filter(|it| it.turn == game.turn());
        let desk = mover.and_then(|_| Desk::open(game, &names, draft, listener.is_some()));
        let panel = match (&desk, mover) {
            (Some(desk), _) => desk.panel(),
            (None, Some(mover)) => desk::aside::cover(game, mover),
            _ if shows_income => desk::aside::income(),
            _ if !is_live => desk::aside::catching_up(timeline.next_stop(step)),
            _ if game.is_over() => desk::aside::ending(game, seats),
            _ => desk::aside::waiting(shown, seats),
        };

        let parts = match &desk {
            Some(desk) => Board {
                overlay: &|target| desk.overlay(target),
                ..Board::new(game.position(), &players)
            }
            .parts(),
            // The pieces stay on their sites while their income is told.
            None if shows_income => before.parts.clone(),
            None => now.parts.clone(),
        };
        let is_changed = |section: usize, place: usize| {
            let [now, before] =
                [&now, &before].map(|it| it.parts[section].get(place).map(|it| &it.0));
            matches!(passage, Passage::Move { .. }) && now != before
        };
        let to_move = (is_live && !game.is_over()).then(|| game.position().to_move().index());
        let Panel { kind, body, hand } = panel;
        let html = html! {
            div #scene {
                div #table {
                    @for (section, (id, name)) in board::SECTIONS.into_iter().enumerate() {
                        section id=(id) aria-label=(name) {
                            @for (place, part) in parts[section].iter().enumerate() {
                                div.slot.changed[is_changed(section, place)].to-move[section == 0 && to_move == Some(place)] { (part) }
                            }
                        }
                    }
                }
                section #log aria-label="What has happened, the latest first" tabindex="0" { (log(game, &timeline.passages[..=step])) }
            }
            section #desk class=(kind) aria-label="Your cards and your move" {
                div #panel {
                    @if shows_income || !matches!(passage, Passage::Income(_)) { div #caption { (story::told(passage)) } }
                    (body)
                }
                div #hand { (hand.as_ref().unwrap_or(&now.hand)) }
            }
        };
        Ok(Self {
            next: step + 1,
            dwell: if new_step.is_some() { dwell(passage) } else { 0 },
            revision: is_live.then_some(shown.revision),
            turn: game.turn(),
            asks: mover.is_some(),
            heading: if is_live { timeline::heading(game.position()) } else { now.heading.clone() },
            html: html.into_string(),
        })
    }
}

/// The heading of each family.
fn players(game: &Game, listener: Option<Seat>) -> Vec<String> {
    let name = |seat| match game.bot_in(seat) {
        Some(_) if game.sitting().seats[seat.index()].person => {
            format!("{} (bot)", game.name(seat))
        }
        _ if listener == Some(seat) => format!("You ({})", game.name(seat)),
        _ => game.name(seat),
    };
    game.record().players.seats().map(name).collect()
}

/// The milliseconds that it takes to read a step, and to find it on the table.
fn dwell(passage: &Passage) -> u32 {
    match passage {
        Passage::Move { text, .. } => (300 + 17 * text.len() as u32).min(2_800),
        // It has a button to go on.
        Passage::Income(_) => 30_000,
        Passage::Standings { .. } => 2_500,
        _ => 1_500,
    }
}

fn log(game: &Game, passages: &[Passage]) -> Markup {
    html! {
        @if game.sitting().had_help() { p.mark { "Somebody had help, so this game is no playtest." } }
        ol reversed {
            @for passage in passages.iter().rev().take(LOGGED) {
                li.year[!matches!(passage, Passage::Move { .. })] { (story::told(passage)) }
            }
        }
    }
}
