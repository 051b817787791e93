//! Finding one game in a records file, which may be far larger than memory.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use capone_engine::names::normalised;
use capone_engine::record::{Heading, Record};
use capone_reports::cell::CellName;
use capone_reports::story::Reasons;
use encoding_rs::{Encoding, UTF_8};
use serde_json::Value as Json;

use super::{Choice, FoundGame};
use crate::error::{Error, Result};
use crate::input::text;

/// Far more than the longest game takes.
const LONGEST_LINE: u64 = 16 << 20;

pub(super) fn find(path: &Path, choice: &Choice) -> Result<FoundGame> {
    let mut lines = Lines::open(path).map_err(|cause| Error::unreadable(path, cause))?;
    let (mut cells, mut games) = (HashSet::new(), None);
    while let Some((number, line)) =
        lines.record().map_err(|cause| Error::unreadable(path, cause))?
    {
        let place = format!("{}:{number}", path.display());
        // Whatever has no heading goes to the full parser too, which says what is wrong with it.
        if let Some(Heading { game, variant, players, lineup }) = Heading::of(&line) {
            let cell = CellName { variant, players, lineup };
            if !choice.fits(&cell) {
                cells.insert(cell);
                continue;
            } else if choice.game.is_some_and(|wanted| wanted != game) {
                games =
                    Some(games.map_or((game, game), |(low, high)| (game.min(low), game.max(high))));
                continue;
            }
        }
        let record = parse(&line, &place)?;
        return Ok(FoundGame {
            record,
            place,
            reasons: Reasons::default(),
            bots: Vec::new(),
            failure: None,
        });
    }
    let mut cells: Vec<&CellName> = cells.iter().collect();
    cells.sort_by_key(|cell| (cell.players, &cell.variant, &cell.lineup));
    Err(match (choice.game, games) {
        (Some(game), Some((low, high))) => Error::BadInput(format!(
            "--game {game}: {} does not have it; its games there run from {low} to {high}",
            path.display()
        )),
        _ if cells.is_empty() => {
            Error::BadInput(format!("{} holds no game record", path.display()))
        }
        _ => choice.no_cell(path, &cells),
    })
}

/// Each record of a file in turn, with its place for messages.
pub(crate) fn each_record(
    path: &Path,
) -> Result<impl Iterator<Item = Result<(String, Record)>> + use<>> {
    let mut lines = Lines::open(path).map_err(|cause| Error::unreadable(path, cause))?;
    let path = path.to_owned();
    Ok(std::iter::from_fn(move || {
        lines.record().transpose().map(|read| {
            let (number, line) = read.map_err(|cause| Error::unreadable(&path, cause))?;
            let place = format!("{}:{number}", path.display());
            parse(&line, &place).map(|record| (place, record))
        })
    }))
}

fn parse(line: &str, place: &str) -> Result<Record> {
    Record::parse(line).map_err(|error| {
        let whole = serde_json::from_str::<Json>(line).is_ok_and(|json| json.is_object());
        let advice = if whole { "" } else { "; a records file has one JSON object on each line" };
        Error::BadInput(format!("{place}: {error}{advice}"))
    })
}

struct Lines {
    file: Box<dyn BufRead + Send + Sync>,
    /// Detected once, since the detector is far slower than the search for a game.
    encoding: &'static Encoding,
    read: usize,
}

impl Lines {
    fn open(path: &Path) -> io::Result<Self> {
        let mut file = BufReader::with_capacity(1 << 16, File::open(path)?);
        // UTF-16, as Windows PowerShell saves a few lines, cannot be split before it is decoded.
        if file.fill_buf()?.iter().take(4).any(|&byte| byte == 0) {
            let mut bytes = Vec::new();
            file.take(16 * LONGEST_LINE).read_to_end(&mut bytes)?;
            let file = Box::new(Cursor::new(text::decode(&bytes)));
            return Ok(Self { file, encoding: UTF_8, read: 0 });
        }
        let encoding = text::encoding(file.fill_buf()?, false);
        Ok(Self { file: Box::new(file), encoding, read: 0 })
    }

    fn line(&mut self) -> io::Result<Option<String>> {
        let mut bytes = Vec::new();
        self.file.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)?;
        self.read += 1;
        Ok((!bytes.is_empty()).then(|| normalised(&self.encoding.decode(&bytes).0)))
    }

    /// The next record's line number and text. One that an editor has indented spans many lines.
    fn record(&mut self) -> io::Result<Option<(usize, String)>> {
        while let Some(mut record) = self.line()? {
            let number = self.read;
            if record.trim() == "{" {
                while let Some(line) = self.line()? {
                    record += &line;
                    if line.starts_with('}') {
                        break;
                    }
                }
            }
            if !record.trim().is_empty() {
                return Ok(Some((number, record)));
            }
        }
        Ok(None)
    }
}
