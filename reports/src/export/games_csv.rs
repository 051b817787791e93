//! `games.csv`, which is written a game at a time.

use std::io::{self, Read, Write};

use capone_engine::{Seat, TieBreak};

use super::csv::{Dialect, cell_fields, defused};
use crate::cell::Cell;
use crate::measure::FinishedGame;

/// The columns after `variant,players,lineup`.
fn columns() -> Vec<String> {
    let by_seat = |name| Seat::ALL.map(|seat| format!("{name}_{seat}"));
    let fixed = "game,deal,years,turns,decisions,outcome,winners".split(',').map(str::to_owned);
    let seats = ["bot", "cash", "level", "win"].into_iter().flat_map(by_seat);
    fixed.chain(seats).chain(["decided_by".to_owned()]).collect()
}

/// The file's first line.
pub fn header(dialect: Dialect) -> Vec<u8> {
    dialect.header(&columns())
}

/// Copies the rows of a file, without its header, from one dialect into another.
pub fn convert_rows(
    file: impl Read,
    from: Dialect,
    to: Dialect,
    into: impl Write,
) -> io::Result<()> {
    let mut reader = ::csv::ReaderBuilder::new().delimiter(from.delimiter()).from_reader(file);
    let has_decimals = Vec::from_iter(reader.headers()?.iter().map(|it| it.starts_with("win_")));
    let mut writer = ::csv::WriterBuilder::new().delimiter(to.delimiter()).from_writer(into);
    let mut row = ::csv::StringRecord::new();
    while reader.read_record(&mut row)? {
        for (field, &has_decimals) in row.iter().zip(&has_decimals) {
            if has_decimals {
                writer.write_field(to.with_decimal_mark(field.replace(',', ".")))?;
            } else {
                writer.write_field(field)?;
            }
        }
        writer.write_record(None::<&[u8]>)?;
    }
    writer.flush()
}

/// A seat's share of the win by the number of winners, after that of a seat that lost. Each has a
/// decimal mark, so that a reader such as pandas gives the column one type in every file.
const WIN_SHARES: [&str; 7] = ["0.0", "1.0", "0.5", "0.33333333", "0.25", "0.2", "0.16666667"];

/// Writes the rows of one cell. All that needs quoting is done once, beforehand.
#[derive(Clone, Debug)]
pub struct GameRows {
    delimiter: u8,
    cell: Vec<u8>,
    /// For each side: its label, and that of its stand-in.
    labels: Vec<[Vec<u8>; 2]>,
    win_shares: [String; 7],
}

impl GameRows {
    /// A writer for one cell.
    pub fn new(cell: &Cell, dialect: Dialect) -> Self {
        let quoted = |fields: &[String]| {
            let mut line = dialect.lines([fields]);
            line.pop();
            line
        };
        let labels = |label: &String| {
            [defused(label).into_owned(), Cell::stand_in_for(label)].map(|it| quoted(&[it]))
        };
        Self {
            delimiter: dialect.delimiter(),
            win_shares: WIN_SHARES.map(|share| dialect.with_decimal_mark(share.to_owned())),
            cell: quoted(&cell_fields(&cell.name)),
            labels: cell.sides.iter().map(labels).collect(),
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
            let labels = facts.sides.get(seat.index()).map(|&side| &self.labels[usize::from(side)]);
            field(labels.map_or(&[], |it| &it[usize::from(facts.forfeited.contains(seat))]));
        }
        let families = Seat::ALL
            .map(|seat| (seat.index() < facts.sides.len()).then(|| facts.end.family(seat)));
        let cash = families.map(|family| Some(family?.cash().dollars()));
        let levels = families.map(|family| Some(family?.level().into()));
        for number in cash.into_iter().chain(levels) {
            field(number.map_or("", |number| digits.format(number)).as_bytes());
        }
        for (seat, family) in Seat::ALL.into_iter().zip(families) {
            let winners = if facts.winners.contains(seat) { facts.winners.len() } else { 0 };
            field(family.map_or("", |_| &self.win_shares[winners]).as_bytes());
        }
        let decided_by = facts.end.ending().and_then(|ending| ending.decided_by);
        field(decided_by.map_or("", TieBreak::name).as_bytes());
        to.push(b'\n');
    }
}
