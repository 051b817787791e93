//! `games.csv` and `records.jsonl`, which grow in game order and are cut back to the checkpoint.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use capone_reports::export::csv::Dialect;
use capone_reports::export::games_csv;

use super::{Checkpoint, Folder, Run, damaged, write_atomically};
use crate::error::{Error, Result};

pub(crate) const GAMES: &str = "games.csv";
pub(crate) const RECORDS: &str = "records.jsonl";

/// The streamed files of a run, open for appending.
pub(crate) struct Streams {
    games: Option<StreamedFile>,
    records: Option<StreamedFile>,
}

struct StreamedFile {
    path: PathBuf,
    file: File,
}

impl StreamedFile {
    /// Opens a file at the length that the checkpoint knows; what lies beyond is played again.
    fn open(path: PathBuf, bytes: u64) -> Result<Self> {
        let open = || {
            let mut file = File::options().create(true).write(true).truncate(false).open(&path)?;
            file.set_len(bytes)?;
            file.seek(SeekFrom::End(0)).map(|_| file)
        };
        Ok(Self { file: open().map_err(|cause| Error::unwritable(&path, cause))?, path })
    }

    fn append(&mut self, mut bytes: impl Read) -> Result<u64> {
        io::copy(&mut bytes, &mut self.file).map_err(|cause| Error::unwritable(&self.path, cause))
    }

    fn write(&mut self, bytes: &[u8]) -> Result<u64> {
        self.file.write_all(bytes).map_err(|cause| Error::unwritable(&self.path, cause))?;
        Ok(bytes.len() as u64)
    }
}

impl Streams {
    /// Refuses a run whose streamed files have lost something. It changes nothing.
    pub(crate) fn check(run: &Run) -> Result<()> {
        let files = [(GAMES, games_csv_state(run).1), (RECORDS, run.checkpoint.records_bytes)];
        for (path, expected) in files.map(|(name, bytes)| (run.dir.join(name), bytes)) {
            let found = path.metadata().map_or(0, |file| file.len());
            if found < expected {
                return Err(damaged(
                    &path,
                    format!("it has {found} bytes, and the run had written {expected}"),
                ));
            }
        }
        Ok(())
    }

    pub(crate) fn open(folder: &Folder, run: &mut Run) -> Result<Self> {
        Self::check(run)?;
        let dialect = run.manifest.csv_dialect;
        convert_games_csv(folder, run, dialect)?;
        let (experiment, checkpoint) = (&run.manifest.experiment, &mut run.checkpoint);
        let open = |wanted: bool, name, bytes| {
            wanted.then(|| StreamedFile::open(folder.path().join(name), bytes)).transpose()
        };
        let mut streams = Self {
            games: open(experiment.per_game, GAMES, checkpoint.games_csv_bytes)?,
            records: open(experiment.records, RECORDS, checkpoint.records_bytes)?,
        };
        if checkpoint.games_csv_bytes == 0 {
            checkpoint.games_csv_dialect = dialect;
            streams.append(&games_csv::header(dialect), &[], checkpoint)?;
        }
        Ok(streams)
    }

    /// Adds to both files. The checkpoint counts the bytes only if both writes succeed.
    pub(crate) fn append(
        &mut self,
        rows: &[u8],
        records: &[u8],
        checkpoint: &mut Checkpoint,
    ) -> Result<()> {
        let rows = self.games.as_mut().map_or(Ok(0), |stream| stream.write(rows))?;
        let records = self.records.as_mut().map_or(Ok(0), |stream| stream.write(records))?;
        checkpoint.games_csv_bytes += rows;
        checkpoint.records_bytes += records;
        Ok(())
    }

    /// Adds all that a shard has streamed.
    pub(crate) fn append_shard(&mut self, shard: &Run, checkpoint: &mut Checkpoint) -> Result<()> {
        let open = |name| {
            let path = shard.dir.join(name);
            File::open(&path).map_err(|cause| Error::unreadable(&path, cause))
        };
        if let Some(stream) = &mut self.games {
            let (dialect, bytes) = games_csv_state(shard);
            let (rows, to) = (open(GAMES)?.take(bytes), checkpoint.games_csv_dialect);
            let header = games_csv::header(to).len();
            let mut headless = Skipping { skip: header, to: &mut stream.file };
            let copied = dialect
                .convert(rows, to, &mut headless)
                .and_then(|()| stream.file.stream_position());
            checkpoint.games_csv_bytes =
                copied.map_err(|cause| Error::unwritable(&stream.path, cause))?;
        }
        if let Some(stream) = &mut self.records {
            checkpoint.records_bytes +=
                stream.append(open(RECORDS)?.take(shard.checkpoint.records_bytes))?;
        }
        Ok(())
    }

    /// Puts the files on the disk. A checkpoint must never count bytes that a power cut can lose.
    pub(crate) fn sync(&self) -> Result<()> {
        let mut open = self.games.iter().chain(&self.records);
        open.try_for_each(|it| {
            it.file.sync_data().map_err(|cause| Error::unwritable(&it.path, cause))
        })
    }

    /// Takes off what a failed write left behind, which also frees room on a full disk.
    pub(crate) fn cut_back(&self, checkpoint: &Checkpoint) {
        let files =
            [(&self.games, checkpoint.games_csv_bytes), (&self.records, checkpoint.records_bytes)];
        for (stream, bytes) in files {
            // Opening the run does the same, so nothing depends on it.
            let _ = stream.as_ref().map(|stream| stream.file.set_len(bytes));
        }
    }
}

/// Passes on all but the first bytes.
struct Skipping<W> {
    skip: usize,
    to: W,
}

impl<W: Write> Write for Skipping<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let skipped = self.skip.min(bytes.len());
        self.skip -= skipped;
        self.to.write_all(&bytes[skipped..]).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.to.flush()
    }
}

/// The dialect of a run's `games.csv`, and the bytes of it that count.
fn games_csv_state(run: &Run) -> (Dialect, u64) {
    let (path, checkpoint) = (run.dir.join(GAMES), &run.checkpoint);
    match (dialect_of(&path), path.metadata()) {
        // A conversion was killed between the file and the checkpoint. It wrote only rows that count.
        (Some(dialect), Ok(file))
            if dialect != checkpoint.games_csv_dialect && checkpoint.converting =>
        {
            (dialect, file.len())
        }
        _ => (checkpoint.games_csv_dialect, checkpoint.games_csv_bytes),
    }
}

fn dialect_of(path: &Path) -> Option<Dialect> {
    let mut start = Vec::new();
    File::open(path).ok()?.take(1024).read_to_end(&mut start).ok()?;
    Dialect::ALL.into_iter().find(|&dialect| start.starts_with(&games_csv::header(dialect)))
}

/// Rewrites `games.csv` in another dialect, if the run has the file and it is not in that one.
pub(crate) fn convert_games_csv(folder: &Folder, run: &mut Run, to: Dialect) -> Result<()> {
    let (path, (from, bytes)) = (run.dir.join(GAMES), games_csv_state(run));
    (run.checkpoint.games_csv_dialect, run.checkpoint.games_csv_bytes) = (from, bytes);
    if from == to || bytes == 0 || !path.exists() {
        return Ok(());
    }
    Streams::check(run)?;
    run.checkpoint.converting = true;
    run.checkpoint.save(folder)?;
    write_atomically(&path, |file| from.convert(File::open(&path)?.take(bytes), to, file))?;
    (run.checkpoint.games_csv_dialect, run.checkpoint.games_csv_bytes) = games_csv_state(run);
    run.checkpoint.converting = false;
    run.checkpoint.save(folder)
}
