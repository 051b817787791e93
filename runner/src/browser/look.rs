//! The quick look: a sweep with one variant, which is extended again and again and then thrown away.

use std::fs;

use capone_engine::PlayerCount;
use capone_reports::analysis::glance::Glance;
use capone_web::STATE;

use crate::error::{Error, Result};
use crate::library::{self, Request};
use crate::runtime::Runtime;
use crate::store::Run;

/// Four times the games halve the error bars. The last step leaves a seat's at under a point.
const GAMES: [u64; 6] = [200, 800, 2_000, 4_000, 8_000, 16_000];

/// Shows the figures after each step, until the last or until the runtime is cancelled. Only one look may
/// run at a time, since they share a folder.
pub(super) fn take(
    rules: &str,
    players: PlayerCount,
    runtime: &Runtime,
    show: &dyn Fn(Glance),
) -> Result<()> {
    let folder = runtime.path(STATE).join("look");
    // There is one only after a killed server.
    let _ = fs::remove_dir_all(&folder);
    let written =
        fs::create_dir(&folder).and_then(|()| fs::write(folder.join("yours.toml"), rules));
    written.map_err(|cause| Error::unwritable(&folder, cause))?;
    let taken = play(players, &runtime.clone().base_folder(&folder), show);
    let _ = fs::remove_dir_all(&folder);
    taken
}

fn play(players: PlayerCount, runtime: &Runtime, show: &dyn Fn(Glance)) -> Result<()> {
    let (players, first) = (players.to_string(), GAMES[0].to_string());
    let keywords =
        [("variant", "yours.toml"), ("players", &players), ("games", &first), ("out", "run")];
    library::run(&Request::from_keywords("sweep", keywords)?, runtime)?;
    for games in GAMES {
        if runtime.must_stop() || !library::resume("run", Some(games), runtime)?.is_complete() {
            break;
        }
        Glance::of(&Run::load(&runtime.path("run"))?.played()).into_iter().for_each(show);
    }
    Ok(())
}
