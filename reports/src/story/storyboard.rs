//! A story with a picture of the table for each of its passages.

use capone_engine::{Event, Hand, Observer, Phase, Position, PublicMove, Seat};

use super::narrator::Narrator;
use super::passage::Passage;

/// The table at one moment of a story.
pub struct Scene<'a> {
    /// The number of the passage that it belongs to, from 0. The scene of a year's income is drawn with
    /// that year's last card, and so has a number that is one too low.
    pub passage: usize,
    /// All that is public.
    pub position: &'a Position<'a>,
    /// By seat, the hands that the listener sees.
    pub hands: [Option<Hand>; 6],
}

/// An observer that narrates a game, and has `draw` make a picture of the table after each passage.
pub struct Storyboard<P, D> {
    narrator: Narrator,
    draw: D,
    pictures: Vec<P>,
}

impl<P: Clone, D: FnMut(&Scene<'_>) -> P> Storyboard<P, D> {
    /// A storyboard before the first deal.
    pub fn new(narrator: Narrator, draw: D) -> Self {
        Self { narrator, draw, pictures: Vec::new() }
    }

    /// How many passages there are so far.
    pub fn passages(&self) -> usize {
        self.narrator.passages.len()
    }

    /// The passages, and the picture of each.
    pub fn finish(mut self) -> (Vec<Passage>, Vec<P>) {
        (self.narrator.take(), self.pictures)
    }

    fn picture(&mut self, passage: usize, position: &Position<'_>) -> P {
        let hands = Seat::ALL.map(|seat| self.narrator.hand(seat));
        (self.draw)(&Scene { passage, position, hands })
    }
}

impl<P: Clone, D: FnMut(&Scene<'_>) -> P> Observer for Storyboard<P, D> {
    fn see(&mut self, event: Event, position: &Position<'_>) {
        self.narrator.see(event, position);
        let (told, mut shown) = (self.passages(), *position);
        match event {
            Event::Chose { mv, .. } => shown.apply_public(PublicMove::Open(mv), &mut ()),
            // The picture of the last move already shows the year's end, so it becomes the income's
            // picture, and the move gets the table as it was before the income.
            Event::PlayEnded => {
                let before_income = self.picture(told - 2, position);
                return self.pictures.insert(told - 2, before_income);
            }
            Event::Dealt { .. } | Event::Exchanged { .. } => self.pictures.truncate(told - 1),
            // The deal's picture shows what is paid at the deal.
            Event::Paid { .. } | Event::Charged { .. } if position.phase() == Phase::Exchange => {
                self.pictures.truncate(told - 1);
            }
            Event::YearBegan | Event::YearEnded => {}
            _ => return,
        }
        let picture = self.picture(self.pictures.len(), &shown);
        self.pictures.resize(told, picture);
    }
}
