//! What the server asks of the rest of capone.

use std::path::Path;

use capone_bots::Registry;
use capone_engine::record::Record;
use capone_engine::{PlayerCount, Rules};
use capone_reports::story::Commentary;

use crate::refusal::Result;

/// The calls that the command line makes too. Every path starts from the served folder. Any call may
/// block.
pub trait Library: Send + Sync + 'static {
    /// The kinds of bot.
    fn registry(&self) -> &Registry;

    /// The standard rules as a rules file changes them.
    fn read_rules(&self, file: &Path, players: PlayerCount) -> Result<Rules>;

    /// The game in a folder's records file.
    fn read_record(&self, folder: &Path) -> Result<Record>;

    /// Replaces a folder's records file by one with this game, atomically. It is on disk when the call
    /// returns.
    fn write_record(&self, folder: &Path, record: &Record) -> Result<()>;

    /// The chances of winning throughout a game.
    fn commentary(&self, record: &Record) -> Result<Commentary>;

    /// Makes or finishes, in the folder `out`, the review of one player's moves in a folder's game.
    fn review(&self, folder: &Path, player: &str, out: &Path) -> Result<()>;

    /// Tells whoever started the server of a fault.
    fn warn(&self, message: &str);
}
