//! `games.csv`, which is written a game at a time.

use capone_engine::Seat;

use super::csv::{Dialect, cell_fields, defused};
use crate::cell::Cell;
use crate::measure::FinishedGame;

/// The file's first line.
pub fn header(dialect: Dialect) -> Vec<u8> {
    let fixed = "game,deal,years,turns,decisions,outcome,winners".split(',').map(str::to_owned);
    let by_seat =
        ["bot", "cash", "level"].map(|name| Seat::ALL.map(|seat| format!("{name}_{seat}")));
    dialect.header(&fixed.chain(by_seat.into_iter().flatten()).collect::<Vec<_>>())
}

/// Writes the rows of one cell. All that needs quoting is done once, beforehand.
#[derive(Clone, Debug)]
pub struct GameRows {
    delimiter: u8,
    cell: Vec<u8>,
    labels: Vec<Vec<u8>>,
}

impl GameRows {
    /// A writer for one cell.
    pub fn new(cell: &Cell, dialect: Dialect) -> Self {
        let quoted = |fields: &[String]| {
            let mut line = dialect.lines([fields]);
            line.pop();
            line
        };
        Self {
            delimiter: dialect.delimiter(),
            cell: quoted(&cell_fields(&cell.name)),
            labels: cell.sides.iter().map(|label| quoted(&[defused(label).into_owned()])).collect(),
        }
    }

    /// Appends the row of one game.
    pub fn write(&self, to: &mut Vec<u8>, game: u64, deal: u64, facts: &FinishedGame<'_>) {
        let mut digits = itoa::Buffer::new();
        to.extend_from_slice(&self.cell);
        let mut field = |bytes: &[u8]| {
            to.push(self.delimiter);
            to.extend_from_slice(bytes);
        };
        for number in
            [game, deal, facts.end.year().into(), facts.turns() as u64, facts.decisions.into()]
        {
            field(digits.format(number).as_bytes());
        }
        field(facts.outcome.name().as_bytes());
        let mut winners = [b' '; 12];
        for (place, seat) in facts.winners.iter().enumerate() {
            winners[2 * place] = b'0' + seat.number();
        }
        field(winners.trim_ascii_end());
        for seat in Seat::ALL {
            field(
                facts.sides.get(seat.index()).map_or(&[], |&side| &self.labels[usize::from(side)]),
            );
        }
        let families = Seat::ALL
            .map(|seat| (seat.index() < facts.sides.len()).then(|| facts.end.family(seat)));
        let cash = families.map(|family| Some(family?.cash().dollars()));
        let levels = families.map(|family| Some(family?.level().into()));
        for number in cash.into_iter().chain(levels) {
            field(number.map_or("", |number| digits.format(number)).as_bytes());
        }
        to.push(b'\n');
    }
}
