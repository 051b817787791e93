//! The limits of a workbook. A small file can be a decompression bomb, so it is measured before it
//! is opened.

use std::fmt::Display;
use std::io::{Cursor, Read};

use capone_engine::names::excerpt;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

/// The most that a workbook may have, packed or unpacked.
pub(super) const MOST_BYTES: u64 = 32 << 20;

/// The most cells, counting the empty ones before and between the others.
const MOST_CELLS: u64 = 2_000_000;

pub(super) const MOST_TABS: usize = 100;

const COPY_THE_GAMES: &str = "the limit for a workbook; copy the games alone into a new one";

/// Why a workbook is not read.
#[derive(Debug, thiserror::Error)]
pub(super) enum WorkbookError {
    #[error("it unpacks to over 32 MiB, {COPY_THE_GAMES}")]
    TooManyBytes,
    #[error("its tabs span over 2,000,000 cells, {COPY_THE_GAMES}")]
    TooManyCells,
    #[error("a workbook may have at most {MOST_TABS} tabs; save the games alone")]
    TooManyTabs,
    #[error(
        "it cannot be opened as a workbook ({0}); save it again as .xlsx, .ods or CSV, without a \
         password"
    )]
    Damaged(String),
}

pub(super) enum Format {
    Xlsx,
    Ods,
}

/// What a workbook has used up of its limits.
#[derive(Default)]
pub(super) struct Quota {
    cells: u64,
    bytes: u64,
}

impl Quota {
    pub(super) fn take(&mut self, cells: u64, bytes: u64) -> Result<(), WorkbookError> {
        self.cells = self.cells.saturating_add(cells);
        self.bytes = self.bytes.saturating_add(bytes);
        match (self.cells, self.bytes) {
            (..=MOST_CELLS, ..=MOST_BYTES) => Ok(()),
            (..=MOST_CELLS, _) => Err(WorkbookError::TooManyBytes),
            _ => Err(WorkbookError::TooManyCells),
        }
    }
}

pub(super) fn damaged(cause: impl Display) -> WorkbookError {
    WorkbookError::Damaged(excerpt(cause))
}

/// Refuses a workbook that is too large, and says of any other what kind it is.
pub(super) fn check(bytes: &[u8]) -> Result<Format, WorkbookError> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let content = archive.index_for_name("content.xml");
    let (mut quota, mut part) = (Quota::default(), Vec::new());
    for index in 0..archive.len() {
        // The size that an archive states may be false.
        part.clear();
        let packed = archive.by_index(index).map_err(damaged)?;
        packed.take(MOST_BYTES + 1).read_to_end(&mut part).map_err(damaged)?;
        quota.take(0, part.len() as u64)?;
        if content == Some(index) {
            check_repeats(&part)?;
        }
    }
    Ok(if content.is_some() { Format::Ods } else { Format::Xlsx })
}

/// An `.ods` file is run-length encoded: a cell, a row or a space can repeat a million times, and
/// the reader makes every copy.
fn check_repeats(content: &[u8]) -> Result<(), WorkbookError> {
    let mut xml = quick_xml::Reader::from_reader(content);
    xml.config_mut().expand_empty_elements = true;
    let (mut quota, mut table) = (Quota::default(), Extent::default());
    loop {
        let before = xml.buffer_position();
        let mut text = match xml.read_event().map_err(damaged)? {
            Event::Eof => return Ok(()),
            Event::Start(tag) => match tag.name().as_ref() {
                "text:s" => repeats(&tag, "text:c"),
                _ => {
                    quota.take(table.enter(&tag), 0)?;
                    0
                }
            },
            _ => 0,
        };
        text = text.saturating_add(xml.buffer_position() - before);
        quota.take(0, text.saturating_mul(table.copies))?;
    }
}

/// How far a table of an `.ods` file has been read.
#[derive(Default)]
struct Extent {
    rows: u64,
    row_repeats: u64,
    columns: u64,
    /// The columns up to the last filled one of any row.
    width: u64,
    /// The cells from the first one to the last filled row and column.
    area: u64,
    /// How many copies are made of the current cell; 0 if it is empty.
    copies: u64,
}

impl Extent {
    /// Moves on to an element, and returns the cells that it adds to the area.
    fn enter(&mut self, tag: &BytesStart<'_>) -> u64 {
        match tag.name().as_ref() {
            "table:table" => *self = Self::default(),
            "table:table-row" => {
                self.row_repeats = repeats(tag, "table:number-rows-repeated");
                self.rows = self.rows.saturating_add(self.row_repeats);
                (self.columns, self.copies) = (0, 0);
            }
            "table:table-cell" | "table:covered-table-cell" => {
                let repeats = repeats(tag, "table:number-columns-repeated");
                self.columns = self.columns.saturating_add(repeats);
                let is_filled = ["office:", "table:formula"].iter().any(|it| tag.contains(it));
                self.copies = if is_filled { repeats.saturating_mul(self.row_repeats) } else { 0 };
                if is_filled {
                    self.width = self.width.max(self.columns);
                    let area = self.rows.saturating_mul(self.width);
                    return area - std::mem::replace(&mut self.area, area);
                }
            }
            _ => {}
        }
        0
    }
}

fn repeats(tag: &BytesStart<'_>, attribute: &str) -> u64 {
    let Ok(Some(count)) = tag.try_get_attribute(attribute) else { return 1 };
    // What is no plain number may be a huge one in disguise.
    count.value.parse().unwrap_or(u64::MAX).max(1)
}
