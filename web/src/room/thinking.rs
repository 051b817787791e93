//! A bot's move. No bot is kept between moves: each follows the game again from its seat, so a restart, a
//! takeback and a change of seats need no care.

use capone_bots::learned::Model;
use capone_bots::table::Player;
use capone_bots::what_if::Analyst;
use capone_bots::{BotError, Cancel, Registry};
use capone_engine::{Move, Stream};

use super::game::Game;
use super::roster::Rival;
use crate::access::keys;
use crate::refusal::{Refusal, Result};

/// What a bot would do in the seat to move, knowing only what that seat does.
pub(crate) fn choose(rival: &Rival, game: &Game, registry: &Registry) -> Result<Move> {
    think(rival, game, registry)
        .map_err(|cause| Refusal::Failed(format!("the bot {} failed: {cause}", rival.spec)))
}

fn think(rival: &Rival, game: &Game, registry: &Registry) -> Result<Move, BotError> {
    let (view, cancel) = (game.view(), Cancel::default());
    let spec = registry.parse(rival.spec).map_err(BotError::new)?;
    let factory = registry.factory(&spec.name).map_err(BotError::new)?;
    let prepared = factory.prepare(&spec.params, view.rules(), &cancel)?;
    let mut bot = factory.create(&spec.params)?;

    let mut analyst = Analyst::new(Model::shipped(), view.rules(), &cancel);
    let (mut again, moves) = game.history();
    for (seat, mv) in moves {
        if seat == view.seat() {
            analyst.follow(&again.get().view());
        }
        again.play(mv).expect("it was legal the first time");
    }
    let player = &mut Player { bot: bot.as_mut(), prepared: &prepared, salt: 0 };
    // The stream has nothing to do with the deal's seed, so no move can tell anything about that.
    let stream = Stream::new(u64::from_le_bytes(keys::random()));
    Ok(analyst.opinion_of(player, &view, stream)?[0])
}
