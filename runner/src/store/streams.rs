//! Appending to `games.csv` and `records.jsonl`. They grow in game order, and what a killed process
//! wrote after its last checkpoint is truncated and played again.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;

use capone_reports::export::csv::Dialect;
use capone_reports::export::games_csv;
use same_file::Handle;

use super::streamed::{Extent, GAMES, LAYOUT, Streamed, changed, note_conversion};
use super::{Checkpoint, Folder, Run, disk};
use crate::error::{Error, Result};

/// The streamed files of a run, open for appending.
pub(crate) struct Streams(Vec<OpenFile>);

struct OpenFile {
    kind: Streamed,
    path: PathBuf,
    file: Handle,
    /// All that has been written, which after a failed write is more than is committed.
    written: Extent,
}

impl OpenFile {
    /// Opens a file for appending, truncated to its committed prefix.
    fn new(kind: Streamed, folder: &Folder, written: Extent) -> Result<Self> {
        let path = folder.path().join(kind.name());
        let open = || {
            let mut file = File::options().create(true).write(true).truncate(false).open(&path)?;
            file.set_len(written.bytes)?;
            file.seek(SeekFrom::End(0))?;
            Handle::from_file(file)
        };
        Ok(Self {
            file: open().map_err(|cause| Error::unwritable(&path, cause))?,
            kind,
            path,
            written,
        })
    }

    fn has_its_length(&self) -> bool {
        self.file.as_file().metadata().is_ok_and(|file| file.len() == self.written.bytes)
    }

    fn refusal(&self) -> Error {
        Error::Failed(changed(
            &self.path,
            "another program wrote to it, or moved it, during the run",
        ))
    }
}

impl Write for OpenFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.as_file().write(bytes).inspect(|&count| self.written.add(&bytes[..count]))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Streams {
    /// Refuses a run whose streamed files have a format that is no longer written.
    pub(crate) fn check_format(run: &Run) -> Result<()> {
        Streamed::of(run).try_for_each(|kind| kind.check_format(run))
    }

    /// Refuses a run whose streamed files are not as it wrote them. It changes nothing on disk.
    pub(crate) fn verify(run: &mut Run) -> Result<Vec<(Streamed, Extent)>> {
        note_conversion(run)?;
        Streamed::of(run).map(|kind| Ok((kind, kind.verify(run)?))).collect()
    }

    /// Opens the files that [`Self::verify`] has read, and saves that they are open.
    pub(crate) fn open(
        folder: &Folder,
        checkpoint: &mut Checkpoint,
        verified: Vec<(Streamed, Extent)>,
    ) -> Result<Self> {
        verified.iter().for_each(|&(kind, extent)| kind.commit(extent, checkpoint));
        folder.check_in_place()?;
        let open = |(kind, extent)| OpenFile::new(kind, folder, extent);
        let mut streams = Self(verified.into_iter().map(open).collect::<Result<_>>()?);
        if checkpoint.games_csv_bytes == 0 {
            checkpoint.games_csv_layout = Some(LAYOUT.to_owned());
            streams.append(&games_csv::header(checkpoint.games_csv_dialect), &[], checkpoint)?;
            streams.sync()?;
        }
        checkpoint.streams_closed = false;
        checkpoint.save(folder).map(|()| streams)
    }

    /// Appends to both files. The bytes are committed only if both writes succeed.
    pub(crate) fn append(
        &mut self,
        rows: &[u8],
        records: &[u8],
        checkpoint: &mut Checkpoint,
    ) -> Result<()> {
        self.write_each(checkpoint, |file| match file.kind {
            Streamed::Games => file.write_all(rows),
            Streamed::Records => file.write_all(records),
        })
    }

    /// Adds all that a shard has streamed.
    pub(crate) fn append_shard(&mut self, shard: &Run, checkpoint: &mut Checkpoint) -> Result<()> {
        let (from, to) = (shard.checkpoint.games_csv_dialect, checkpoint.games_csv_dialect);
        self.write_each(checkpoint, |file| {
            let (bytes, _) = file.kind.committed(&shard.checkpoint);
            let mut part = File::open(shard.dir.join(file.kind.name()))?.take(bytes);
            match file.kind {
                Streamed::Records => io::copy(&mut part, file).map(drop),
                Streamed::Games => games_csv::convert_rows(part, from, to, file),
            }
        })
    }

    fn write_each(
        &mut self,
        checkpoint: &mut Checkpoint,
        mut write: impl FnMut(&mut OpenFile) -> io::Result<()>,
    ) -> Result<()> {
        for file in &mut self.0 {
            if !file.has_its_length() {
                return Err(file.refusal());
            }
            write(file).map_err(|cause| Error::unwritable(&file.path, cause))?;
        }
        self.0.iter().for_each(|file| file.kind.commit(file.written, checkpoint));
        Ok(())
    }

    /// Fails if another program has replaced, moved or written to one of the files.
    pub(crate) fn check_untouched(&self) -> Result<()> {
        let is_ours = |it: &&OpenFile| {
            it.has_its_length() && Handle::from_path(&it.path).is_ok_and(|now| now == it.file)
        };
        self.0.iter().find(|file| !is_ours(file)).map_or(Ok(()), |file| Err(file.refusal()))
    }

    /// Syncs the files. A checkpoint must never commit bytes that a power cut can lose.
    pub(crate) fn sync(&self) -> Result<()> {
        self.0.iter().try_for_each(|it| {
            disk::sync(it.file.as_file()).map_err(|cause| Error::unwritable(&it.path, cause))
        })
    }

    /// Truncates the files to their committed lengths. That takes off what a failed write left
    /// behind, and so frees room on a full disk. A file that another program has changed is left
    /// alone.
    pub(crate) fn close(self, checkpoint: &mut Checkpoint) -> Result<()> {
        let mut ours = self.0.iter().filter(|file| file.has_its_length());
        let cut =
            |it: &OpenFile| it.file.as_file().set_len(it.kind.committed(checkpoint).0).is_ok();
        checkpoint.streams_closed = ours.all(cut);
        self.sync()
    }
}

/// Makes `to` the dialect of a run's CSV files from now on, and rewrites `games.csv` in it.
pub(crate) fn convert_games_csv(folder: &Folder, run: &mut Run, to: Dialect) -> Result<()> {
    note_conversion(run)?;
    let (path, from) = (run.dir.join(GAMES), run.checkpoint.games_csv_dialect);
    if from == to {
        return Ok(());
    }
    let bytes = Streamed::Games.verify(run)?.bytes;
    // The rows of a step that is begun are in the old dialect, so that step is played again.
    run.checkpoint.progress.begun = Default::default();
    if bytes > 0 {
        // If the process is killed after the new file is in place, this tells the next one.
        run.checkpoint.converting = true;
        run.checkpoint.save(folder)?;
        folder.write_with(GAMES, |new| {
            new.write_all(&games_csv::header(to))?;
            games_csv::convert_rows(File::open(&path)?.take(bytes), from, to, new)
        })?;
        note_conversion(run)?;
    }
    run.checkpoint.games_csv_dialect = to;
    run.checkpoint.save(folder)
}
