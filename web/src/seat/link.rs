//! The links with which people play.

use capone_engine::record::Sitting;
use capone_engine::{Seat, Seats};

use crate::access::keys::{Secret, WRONG_LINK};
use crate::refusal::Result;
use crate::room::GameId;

/// The right to play one seat of a game or, where people share a screen, all of theirs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Link {
    pub(crate) game: GameId,
    /// The first of its seats.
    seat: Seat,
}

impl Link {
    /// All links of a game.
    pub(crate) fn all(game: &GameId, sitting: &Sitting) -> Vec<Self> {
        let links = sitting.people().map(|seat| Self { game: game.clone(), seat });
        links.take(if sitting.one_screen { 1 } else { usize::MAX }).collect()
    }

    /// The link that a token stands for. It is checked before any game is looked for.
    pub(super) fn open(token: &str, secret: &Secret) -> Result<Self> {
        let (door, key) = token.rsplit_once('.').ok_or(WRONG_LINK)?;
        let (game, seat) = door.split_once('.').ok_or(WRONG_LINK)?;
        secret.check(door, key)?;
        let seat = seat.parse::<u8>().ok().and_then(|it| it.try_into().ok()).ok_or(WRONG_LINK)?;
        Ok(Self { game: game.to_owned().try_into()?, seat })
    }

    /// Its address, from the server's root.
    pub(crate) fn path(&self, secret: &Secret) -> String {
        let door = format!("{}.{}", self.game, self.seat);
        format!("play/{door}.{}/", secret.key(&door))
    }

    /// The seats that it plays.
    pub(crate) fn seats(&self, sitting: &Sitting) -> Seats {
        sitting.people().filter(|&seat| sitting.one_screen || seat == self.seat).collect()
    }
}
