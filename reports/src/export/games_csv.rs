//! `games.csv`, which is written a game at a time.

use std::io::{self, Read, Write};

use capone_engine::{Seat, TieBreak};
use serde::{Deserialize, Serialize};

use super::csv::{BYTE_ORDER_MARK, Dialect, cell_fields, defused};
use crate::cell::Cell;
use crate::measure::FinishedGame;

/// Which columns the file has. A run keeps the layout that it began with, since its rows are only
/// ever appended. Each layout adds columns at the end of the one before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Layout {
    /// Up to `level_6`. It is the default because the runs that have it do not name a layout.
    #[default]
    First,
    /// Also `win_1` to `win_6`, and `decided_by`.
    Second,
}

impl Layout {
    /// The layout of a new run.
    pub const LATEST: Self = Self::Second;

    /// The columns after `variant,players,lineup`.
    fn columns(self) -> Vec<String> {
        let by_seat = |name| Seat::ALL.map(|seat| format!("{name}_{seat}"));
        let fixed = "game,deal,years,turns,decisions,outcome,winners".split(',').map(str::to_owned);
        let mut columns: Vec<String> =
            fixed.chain(["bot", "cash", "level"].into_iter().flat_map(by_seat)).collect();
        if self >= Self::Second {
            columns.extend(by_seat("win"));
            columns.push("decided_by".to_owned());
        }
        columns
    }
}

/// All that decides the file's bytes, beside its games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    /// Its separators.
    pub dialect: Dialect,
    /// Its columns.
    pub layout: Layout,
}

/// The file's first line.
pub fn header(format: Format) -> Vec<u8> {
    format.dialect.header(&format.layout.columns())
}

/// Copies a file from one dialect into another format. Columns that `to` lacks are dropped, so its
/// layout must be no later than the file's.
pub fn convert(file: impl Read, from: Dialect, to: Format, mut into: impl Write) -> io::Result<()> {
    if to.dialect != Dialect::Plain {
        into.write_all(BYTE_ORDER_MARK)?;
    }
    let columns = to.layout.columns();
    let has_decimals = columns.iter().map(|name| name.starts_with("win_"));
    let has_decimals: Vec<bool> = [false; 3].into_iter().chain(has_decimals).collect();
    // The reader skips a byte-order mark by itself.
    let mut reader = ::csv::ReaderBuilder::new()
        .delimiter(from.delimiter())
        .has_headers(false)
        .from_reader(file);
    let mut writer =
        ::csv::WriterBuilder::new().delimiter(to.dialect.delimiter()).from_writer(into);
    let mut row = ::csv::StringRecord::new();
    while reader.read_record(&mut row)? {
        for (field, &has_decimals) in row.iter().zip(&has_decimals) {
            if has_decimals {
                writer.write_field(to.dialect.with_decimal_mark(field.replace(',', ".")))?;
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
    labels: Vec<Vec<u8>>,
    layout: Layout,
    win_shares: [String; 7],
}

impl GameRows {
    /// A writer for one cell.
    pub fn new(cell: &Cell, format: Format) -> Self {
        let Format { dialect, layout } = format;
        let quoted = |fields: &[String]| {
            let mut line = dialect.lines([fields]);
            line.pop();
            line
        };
        Self {
            delimiter: dialect.delimiter(),
            layout,
            win_shares: WIN_SHARES.map(|share| dialect.with_decimal_mark(share.to_owned())),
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
        if self.layout >= Layout::Second {
            for (seat, family) in Seat::ALL.into_iter().zip(families) {
                let winners = if facts.winners.contains(seat) { facts.winners.len() } else { 0 };
                field(family.map_or("", |_| &self.win_shares[winners]).as_bytes());
            }
            let decided_by = facts.end.ending().and_then(|ending| ending.decided_by);
            field(decided_by.map_or("", TieBreak::name).as_bytes());
        }
        to.push(b'\n');
    }
}
