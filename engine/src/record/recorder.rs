//! Writing a game down as it is played.

use super::{CardName, Record, SeatMove, WrittenMove, Year, standings};
use crate::{Event, Hand, Move, Observer, Position, StartPlayer};

/// An observer that fills in a [`Record::blank`].
#[derive(Debug)]
pub struct Recorder(pub Record);

impl Observer for Recorder {
    fn see(&mut self, event: Event, position: &Position<'_>) {
        let (record, rules) = (&mut self.0, position.rules());
        if event == Event::YearBegan {
            if record.years.is_empty() {
                record.families = position.cast().names(rules);
            }
            let by_lot = rules.start_player() == StartPlayer::Random;
            let start = by_lot.then(|| position.start_player());
            record.years.push(Year { start, ..Year::default() });
        }
        let Some(year) = record.years.last_mut() else { return };
        match event {
            Event::Dealt { hand, .. } => year.hands.push(CardName::each(hand.iter(), rules)),
            // An exchange is written once its cards are known.
            Event::Chose { mv: Move::Exchange(_), .. } => {}
            Event::Chose { seat, mv } => {
                year.moves.push(SeatMove { seat, mv: WrittenMove::new(mv, Hand::EMPTY, rules) });
            }
            Event::Exchanged { seat, gave, drew } => {
                let give = CardName::each(gave.iter(), rules);
                let draw = Some(CardName::each(drew.iter(), rules));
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
