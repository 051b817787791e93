//! What the server asks of the rest of capone.

use std::path::{Path, PathBuf};

use capone_bots::{Cancel, Registry};
use capone_engine::record::Record;
use capone_engine::{Change, Item, Layer, PlayerCount, Rules};
use capone_reports::analysis::glance::Glance;
use capone_reports::analysis::statistic::Statistic;
use capone_reports::story::Commentary;
use serde::{Deserialize, Serialize};

use crate::refusal::Result;

/// The calls that the command line makes too. Every path starts from the served folder. Any call may
/// block. `words` are a command line without the program's name.
pub trait Library: Send + Sync + 'static {
    /// The kinds of bot.
    fn registry(&self) -> &Registry;

    /// Tells whoever started the server of a fault.
    fn warn(&self, message: &str);

    /// The standard rules as a rules file changes them.
    fn read_rules(&self, file: &Path, players: PlayerCount) -> Result<Rules>;

    /// A rules file as it is now, or an empty one, with some edits. Nothing is written.
    fn edit_rules(&self, file: Option<&Path>, edits: &Edits) -> Result<RulesText>;

    /// Writes a file atomically.
    fn write(&self, file: &Path, text: &str) -> Result<()>;

    /// Whether a file describes a bot.
    fn is_bot_file(&self, file: &Path) -> bool;

    /// The headings of a playtest sheet.
    fn sheet_columns(&self) -> Vec<&'static str>;

    /// The game in a folder's records file.
    fn read_record(&self, folder: &Path) -> Result<Record>;

    /// Replaces a folder's records file by one with this game, atomically. It is on disk when the call
    /// returns.
    fn write_record(&self, folder: &Path, record: &Record) -> Result<()>;

    /// The chances of winning throughout a game.
    fn commentary(&self, record: &Record) -> Result<Commentary>;

    /// Makes or finishes, in the folder `out`, the review of one player's moves in a folder's game.
    fn review(&self, folder: &Path, player: &str, out: &Path) -> Result<()>;

    /// Plays ever more games under the printed rules and under those of this text, and shows each step.
    fn look(
        &self,
        rules: &str,
        players: PlayerCount,
        cancel: &Cancel,
        show: &dyn Fn(Glance),
    ) -> Result<()>;

    /// The traits that an edition keeps by default, each with its least multiple of the designer's rules.
    fn usual_limits(&self) -> Vec<(Statistic, f64)>;

    /// A study's command line and the seconds that it will take, or why it would be refused.
    fn forecast(&self, words: &[String]) -> Result<(String, f64)>;

    /// Stores a study as a run that has played nothing, unless that very run is there. It gives the run's
    /// folder, whose name has the `topic`.
    fn prepare(&self, words: &[String], topic: &str) -> Result<PathBuf>;

    /// Refuses a run with an outside bot that none of these bot files describes.
    fn check_bots(&self, run: &Path, bot_files: &[PathBuf]) -> Result<()>;

    /// Plays what is left of a run, or extends it to so many `games`. It has less claim on the processor than
    /// the tables have.
    fn resume(
        &self,
        run: &Path,
        games: Option<u64>,
        cancel: &Cancel,
        tell: Box<dyn Fn(Progress) + Send + Sync>,
    ) -> Result<()>;

    /// Writes a run's brief.
    fn brief(&self, run: &Path, title: Option<&str>) -> Result<()>;

    /// What a run's summary says after its headline.
    fn findings(&self, run: &Path) -> Result<Vec<String>>;

    /// The page of a run as far as it has come.
    fn page(&self, run: &Path) -> Result<String>;

    /// All runs, batches and histories, the latest first, and each batch before its jobs. With `quickly`, those
    /// that it has no time for are [`State::Unread`].
    fn results(&self, quickly: bool) -> Vec<Stored>;

    /// The one in this folder, if there is any.
    fn result(&self, folder: &Path) -> Option<Stored>;
}

/// What is to be done to a rules file, in this order.
#[derive(Default)]
pub struct Edits {
    /// Each item whose section is to have another's heading, and so keep its place and its comments.
    pub renamed: Vec<(Item, Item)>,
    /// A change to [`Unset`](capone_engine::Value::Unset) takes its key out.
    pub changes: Vec<Change>,
}

/// The text of a rules file, and what it says.
pub struct RulesText {
    /// With the line ends that the file has.
    pub text: String,
    /// Its changes to the standard rules.
    pub layer: Layer,
}

/// How far a running study has come.
#[derive(Clone, Debug)]
pub struct Progress {
    /// What is being done.
    pub stage: String,
    /// The games of this stage that are played.
    pub done: u64,
    /// All games of this stage.
    pub total: u64,
    /// The seconds until the study ends, once its last stage has begun.
    pub seconds_left: Option<f64>,
}

/// A folder of results.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Stored {
    /// From the served folder.
    pub folder: PathBuf,
    /// The name of its study, `batch` or `history`.
    pub kind: String,
    /// How far it has come.
    pub state: State,
    /// Its headline, or why it has none.
    pub verdict: String,
    /// The command line that gives the same results.
    pub command: String,
    /// The command line that goes on with it.
    pub resume_command: String,
    /// Its `--games`.
    pub games: u64,
    /// When it began, in RFC 3339.
    pub started: Option<String>,
    /// Whether it is a job of a batch.
    pub is_job: bool,
}

/// How far a folder of results has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum State {
    /// It is not known yet.
    #[default]
    Unread,
    /// Some process is working in it.
    Running,
    /// It is unfinished, and nobody is working in it.
    Stopped,
    /// All its games are played.
    Complete,
    /// So they are, but its `--require` does not hold.
    CheckFailed,
    /// It could not go on.
    Failed,
    /// It cannot be read.
    Damaged,
}
