//! The two append-only files, which grow game by game, and their integrity check.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use capone_reports::export::csv::Dialect;
use capone_reports::export::games_csv;

use super::{Checkpoint, Run};
use crate::error::{Error, Result};
use crate::shell::resume_command;

pub(crate) const GAMES: &str = "games.csv";
pub(crate) const RECORDS: &str = "records.jsonl";

/// What a checkpoint calls the columns of `games.csv` that this release writes.
pub(super) const LAYOUT: &str = "second";

/// A file to which a run appends each game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Streamed {
    Games,
    Records,
}

/// The committed prefix of a streamed file: its length, and its CRC-32.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Extent {
    pub(super) bytes: u64,
    crc: u32,
}

impl Extent {
    pub(super) fn add(&mut self, bytes: &[u8]) {
        let mut crc = crc32fast::Hasher::new_with_initial(self.crc);
        crc.update(bytes);
        (self.bytes, self.crc) = (self.bytes + bytes.len() as u64, crc.finalize());
    }

    /// The extent of a file's first `bytes`.
    fn read(path: &Path, bytes: u64) -> io::Result<Self> {
        let mut file = BufReader::with_capacity(1 << 16, File::open(path)?.take(bytes));
        let mut extent = Self::default();
        while let block @ [_, ..] = file.fill_buf()? {
            extent.add(block);
            let length = block.len();
            file.consume(length);
        }
        Ok(extent)
    }
}

impl Streamed {
    /// The files that a run streams.
    pub(crate) fn of(run: &Run) -> impl Iterator<Item = Self> + use<> {
        let experiment = run.experiment();
        let files = [
            experiment.per_game.then_some(Self::Games),
            experiment.records.then_some(Self::Records),
        ];
        files.into_iter().flatten()
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Games => GAMES,
            Self::Records => RECORDS,
        }
    }

    /// The length and the checksum that a checkpoint holds for this file.
    pub(super) fn committed(self, checkpoint: &Checkpoint) -> (u64, Option<u32>) {
        match self {
            Self::Games => (checkpoint.games_csv_bytes, checkpoint.games_csv_crc),
            Self::Records => (checkpoint.records_bytes, checkpoint.records_crc),
        }
    }

    pub(super) fn commit(self, Extent { bytes, crc }: Extent, checkpoint: &mut Checkpoint) {
        match self {
            Self::Games => {
                (checkpoint.games_csv_bytes, checkpoint.games_csv_crc) = (bytes, Some(crc))
            }
            Self::Records => {
                (checkpoint.records_bytes, checkpoint.records_crc) = (bytes, Some(crc))
            }
        }
    }

    /// Refuses a file that release 0.1.0 began, which lacks a checksum or some of today's columns.
    pub(crate) fn check_format(self, run: &Run) -> Result<()> {
        let (bytes, crc) = self.committed(&run.checkpoint);
        let has_columns =
            self == Self::Records || run.checkpoint.games_csv_layout.as_deref() == Some(LAYOUT);
        if bytes == 0 || crc.is_some() && has_columns {
            return Ok(());
        }
        Err(Error::BadInput(format!(
            "{} has the format of capone 0.1.0, which is no longer written, so this run cannot go \
             on. Nothing was changed. capone 0.2.0 (commit f41b21b) can finish it, or extend, merge \
             or convert it; `capone report` still opens what is stored",
            run.dir.join(self.name()).display()
        )))
    }

    /// Reads the file, and refuses it unless it is as the run wrote it. It changes nothing.
    pub(crate) fn verify(self, run: &Run) -> Result<Extent> {
        self.check_format(run)?;
        let (path, (bytes, crc)) = (&run.dir.join(self.name()), self.committed(&run.checkpoint));
        if bytes == 0 {
            return Ok(Extent::default());
        }
        let length = match path.metadata() {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => {
                return Err(Error::BadInput(format!(
                    "{} is missing. Put it back, or have its games played again by `{} --rebuild`",
                    path.display(),
                    resume_command(&run.dir)
                )));
            }
            file => file.map_err(|cause| Error::unreadable(path, cause))?.len(),
        };
        let extent = Extent::read(path, bytes).map_err(|cause| Error::unreadable(path, cause))?;
        if length < bytes || length > bytes && run.checkpoint.streams_closed {
            let how = format!("it has {length} bytes, and the run wrote {bytes}");
            Err(Error::BadInput(changed(path, &how)))
        } else if crc != Some(extent.crc) {
            Err(Error::BadInput(changed(path, "it no longer holds what the run wrote")))
        } else {
            Ok(extent)
        }
    }
}

/// The message for a streamed file that somebody else has changed.
pub(super) fn changed(path: &Path, how: &str) -> String {
    format!(
        "{} has been changed or damaged: {how}. It is left as it is. To get a right one, put the \
         original back; or move this one out of the folder, and have its games played again by \
         `{} --rebuild`",
        path.display(),
        resume_command(path.parent().unwrap_or(path))
    )
}

/// Crash recovery: brings a run's checkpoint up to date if `games.csv` has been converted since it
/// was saved. The converted file replaces the old one atomically, and holds only committed rows.
pub(super) fn note_conversion(run: &mut Run) -> Result<()> {
    let (path, checkpoint) = (&run.dir.join(GAMES), &mut run.checkpoint);
    if !std::mem::take(&mut checkpoint.converting) {
        return Ok(());
    }
    let mut start = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(1024).read_to_end(&mut start));
    let now = Dialect::ALL.into_iter().find(|&it| start.starts_with(&games_csv::header(it)));
    if let Some(dialect) = now.filter(|&dialect| dialect != checkpoint.games_csv_dialect) {
        let extent =
            Extent::read(path, u64::MAX).map_err(|cause| Error::unreadable(path, cause))?;
        checkpoint.games_csv_dialect = dialect;
        Streamed::Games.commit(extent, checkpoint);
    }
    Ok(())
}
