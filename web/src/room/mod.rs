//! All games of the served folder. Each has a folder of its own, with its record.

pub(crate) mod game;
pub(crate) mod roster;
pub(crate) mod setup;
pub(crate) mod table;
pub(crate) mod thinking;

use std::collections::HashMap;
use std::fmt;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use serde::Deserialize;

use self::game::Game;
use self::table::Table;
use crate::access::keys;
use crate::library::Library;
use crate::limits;
use crate::refusal::{Refusal, Result};
use crate::sync::lock;

/// The folder of the games, within the served one.
pub const GAMES: &str = "games";

/// The name of a game's folder: when it began, and some random digits, so that the links of a deleted
/// game never open another.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct GameId(String);

impl GameId {
    fn new() -> Self {
        let now = jiff::ZonedDateTime::now().strftime("%Y%m%d-%H%M%S").to_string();
        Self(format!("{now}-{}", hex::encode(keys::random::<3>())))
    }

    pub(crate) fn folder(&self) -> PathBuf {
        Path::new(GAMES).join(&self.0)
    }
}

impl TryFrom<String> for GameId {
    type Error = Refusal;

    /// No name that passes can lead out of the folder.
    fn try_from(name: String) -> Result<Self> {
        let is_plain = name.chars().all(|it| it.is_ascii_alphanumeric() || "-_".contains(it));
        if is_plain && !name.is_empty() { Ok(Self(name)) } else { Err(Refusal::NotFound) }
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The games on disk, and the tables of those that are open or being looked at.
pub(crate) struct Room {
    served: PathBuf,
    library: Arc<dyn Library>,
    tables: Mutex<HashMap<GameId, Arc<Table>>>,
    /// Held while a game is added, so that two at once cannot pass the limit.
    adding: Mutex<()>,
}

impl Room {
    /// Sets up a table for each unfinished game, so that its bots go on.
    pub(crate) fn open(served: PathBuf, library: Arc<dyn Library>) -> Self {
        let room = Self { served, library, tables: Mutex::default(), adding: Mutex::default() };
        for id in room.ids() {
            // A damaged game is left as it is, and the host's page names it.
            if let Some(game) = room.read(&id).ok().filter(|game| !game.is_over()) {
                room.set_up(&mut lock(&room.tables), &id, game);
            }
        }
        room
    }

    /// Every game, the newest first.
    pub(crate) fn ids(&self) -> Vec<GameId> {
        let entries = fs::read_dir(self.served.join(GAMES)).into_iter().flatten().flatten();
        let folders = entries.filter(|it| it.file_type().is_ok_and(|it| it.is_dir()));
        let mut ids = Vec::from_iter(
            folders.filter_map(|it| it.file_name().into_string().ok()?.try_into().ok()),
        );
        ids.sort_by(|a: &GameId, b| b.cmp(a));
        ids
    }

    /// The games that are not over.
    pub(crate) fn open_ids(&self) -> Vec<GameId> {
        let tables = lock(&self.tables);
        Vec::from_iter(tables.iter().filter(|it| !it.1.game().is_over()).map(|it| it.0.clone()))
    }

    /// A game as it stands on disk.
    pub(crate) fn read(&self, id: &GameId) -> Result<Game> {
        // A link to a folder elsewhere is no game of this one.
        if !fs::symlink_metadata(self.served.join(id.folder())).is_ok_and(|it| it.is_dir()) {
            return Err(Refusal::NotFound);
        }
        let record = self.library.read_record(&id.folder()).map_err(Refusal::failed)?;
        Game::resume(record)
            .map_err(|why| Refusal::Failed(format!("{}: {why}", id.folder().display())))
    }

    /// The table of a game.
    pub(crate) fn table(&self, id: &GameId) -> Result<Arc<Table>> {
        let mut tables = lock(&self.tables);
        if let Some(table) = tables.get(id) {
            return Ok(Arc::clone(table));
        }
        let game = self.read(id)?;
        Ok(self.set_up(&mut tables, id, game))
    }

    /// Saves a new game, and sets up its table.
    pub(crate) fn add(&self, game: Game) -> Result<GameId> {
        let _alone = lock(&self.adding);
        if self.open_ids().len() >= limits::OPEN_GAMES {
            return Err(Refusal::Full(format!(
                "{} games are open, which is the limit. End one of them first.",
                limits::OPEN_GAMES
            )));
        }
        let id = GameId::new();
        let folder = self.served.join(id.folder());
        fs::create_dir_all(&folder).map_err(|cause| {
            Refusal::Failed(format!("cannot make {}: {cause}", folder.display()))
        })?;
        self.library.write_record(&id.folder(), game.record()).inspect_err(|_| {
            let _ = fs::remove_dir(&folder);
        })?;
        let mut tables = lock(&self.tables);
        if !tables.contains_key(&id) {
            self.set_up(&mut tables, &id, game);
        }
        Ok(id)
    }

    fn set_up(
        &self,
        tables: &mut HashMap<GameId, Arc<Table>>,
        id: &GameId,
        game: Game,
    ) -> Arc<Table> {
        // The task of its bots holds an open table, so only finished ones are cleared away.
        tables.retain(|_, table| Arc::strong_count(table) > 1);
        let table = Table::open(id.folder(), game, Arc::clone(&self.library));
        tables.insert(id.clone(), Arc::clone(&table));
        table
    }
}
