//! A game's story as one link may know it. Every hidden card that reaches a browser comes through here,
//! or from the view of the link's own seat.

use std::rc::Rc;

use capone_engine::{Phase, Position, Seat};
use capone_reports::board::Board;
use capone_reports::story::{Narrator, Passage, Scene, Storyboard};
use maud::Markup;

use super::desk::cards;
use crate::refusal::{Refusal, Result};
use crate::room::game::Game;

/// The table after one step of the story.
#[derive(Default)]
pub(super) struct Picture {
    pub(super) parts: [Vec<Markup>; 3],
    /// The listener's cards, if there is a listener.
    pub(super) hand: Markup,
    pub(super) heading: String,
}

/// The story so far, with the pictures around one of its steps.
pub(super) struct Timeline {
    pub(super) passages: Vec<Passage>,
    pictures: Vec<Option<Rc<Picture>>>,
}

impl Timeline {
    /// The story as `listener` knows it or, without one, as everybody does. The pictures of `step` and of
    /// the one before it are drawn.
    pub(super) fn around(
        step: usize,
        game: &Game,
        listener: Option<Seat>,
        players: &[String],
    ) -> Result<Self> {
        let draw = |scene: &Scene<'_>| {
            (scene.passage.abs_diff(step) <= 2).then(|| Rc::new(picture(scene, listener, players)))
        };
        let mut storyboard =
            Storyboard::new(Narrator::of(game.record()).at_the_table(listener), draw);
        game.record().replay(&mut storyboard).map_err(Refusal::failed)?;
        let (passages, pictures) = storyboard.finish();
        Ok(Self { passages, pictures })
    }

    /// How many steps a game's story has.
    pub(super) fn steps(game: &Game) -> Result<usize> {
        let mut narrator = Narrator::of(game.record());
        game.record().replay(&mut narrator).map_err(Refusal::failed)?;
        Ok(narrator.take().len())
    }

    /// Where skipping from `step` stops: at the next income, which nobody should miss, or else at the end.
    pub(super) fn next_stop(&self, step: usize) -> usize {
        let is_income = |at: &usize| matches!(self.passages[*at], Passage::Income(_));
        (step + 1..self.passages.len()).find(is_income).unwrap_or(self.passages.len())
    }

    pub(super) fn picture(&self, step: usize) -> Rc<Picture> {
        self.pictures[step].clone().unwrap_or_default()
    }
}

fn picture(scene: &Scene<'_>, listener: Option<Seat>, players: &[String]) -> Picture {
    let position = scene.position;
    let hand =
        listener.and_then(|seat| Some(cards::at_rest(position, seat, scene.hands[seat.index()]?)));
    Picture {
        parts: Board::new(position, players).parts(),
        hand: hand.unwrap_or_default(),
        heading: heading(position),
    }
}

/// `Year 2 · card 3 of 5`.
pub(super) fn heading(position: &Position<'_>) -> String {
    let rules = position.rules();
    let of_years = rules.after_years().map(|last| format!(" of {last}")).unwrap_or_default();
    let phase = match position.phase() {
        Phase::Exchange => "the exchange".to_owned(),
        Phase::Play => format!("card {} of {}", position.round(), rules.hand_size()),
        Phase::Over => "the end".to_owned(),
        _ => "the year's end".to_owned(),
    };
    format!("Year {}{of_years} · {phase}", position.year())
}
