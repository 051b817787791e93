//! Writing a game down as it is played.

use super::{Record, SeatMove, WrittenMove, Year, standings};
use crate::{Event, Hand, Move, Observer, Position};

/// An observer that fills in a [`Record::blank`].
#[derive(Debug)]
pub struct Recorder(pub Record);

impl Observer for Recorder {
    fn see(&mut self, event: Event, position: &Position<'_>) {
        let record = &mut self.0;
        if event == Event::YearBegan {
            record.years.push(Year::default());
        }
        let Some(year) = record.years.last_mut() else { return };
        match event {
            Event::Dealt { hand, .. } => year.hands.push(hand.iter().collect()),
            // An exchange is written once its cards are known.
            Event::Chose { mv: Move::Exchange(_), .. } => {}
            Event::Chose { seat, mv } => {
                year.moves.push(SeatMove { seat, mv: WrittenMove::new(mv, Hand::EMPTY) });
            }
            Event::Exchanged { seat, gave, drew } => {
                let (give, draw) = (gave.iter().collect(), Some(drew.iter().collect()));
                year.moves.push(SeatMove { seat, mv: WrittenMove::Exchange { give, draw } });
            }
            Event::YearEnded => {
                year.standings = standings(position);
                if let Some(ending) = position.ending() {
                    record.winners = ending.winners;
                    record.abandoned = false;
                }
            }
            _ => {}
        }
    }
}
