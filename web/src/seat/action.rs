//! What a seat's browser can ask to have done.

use capone_bots::Registry;
use capone_engine::record::WrittenMove;
use capone_engine::{Seat, Seats};
use serde::{Deserialize, Serialize};

use super::draft::Draft;
use crate::refusal::{Refusal, Result};
use crate::room::game::{Game, Turn};
use crate::room::roster::Rival;
use crate::room::table::Table;
use crate::room::thinking;

const NOT_YOURS: Refusal = Refusal::Forbidden("This link does not play that seat.");

/// The body of a request. Each but the rating names the decision that its sender was looking at.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Action {
    Move {
        turn: Turn,
        #[serde(flatten)]
        written: WrittenMove,
    },
    Hint {
        turn: Turn,
    },
    TakeBack {
        turn: Turn,
    },
    Rate {
        seat: Seat,
        fun: u8,
    },
}

impl Action {
    /// Does it for the link of these `seats`. A hint comes back as a draft.
    pub(super) fn carry_out(
        self,
        table: &Table,
        seats: Seats,
        registry: &Registry,
    ) -> Result<Option<Draft>> {
        let check_is_due = |game: &Game, turn| {
            game.check_turn(turn)?;
            game.due_person().filter(|&seat| seats.contains(seat)).map(drop).ok_or(NOT_YOURS)
        };
        match self {
            Self::Move { turn, written } => table.change(|game| {
                check_is_due(game, turn)?;
                let mv = written.to_legal_move(&game.view()).map_err(Refusal::bad_input)?;
                game.make(mv, table.person_deciding(turn))
            })?,
            Self::TakeBack { turn } => {
                table.change(|game| check_is_due(game, turn).and_then(|()| game.take_back()))?;
            }
            Self::Rate { seat, .. } if !seats.contains(seat) => return Err(NOT_YOURS),
            Self::Rate { seat, fun } => table.change(|game| game.rate(seat, fun))?,
            Self::Hint { turn } => {
                table.change(|game| check_is_due(game, turn).and_then(|()| game.note_hint()))?;
                // A second tab may have moved meanwhile, and then the view would be a rival's.
                let game = table.game();
                check_is_due(&game, turn)?;
                let (mv, view) =
                    (thinking::choose(Rival::strongest(), &game, registry)?, game.view());
                let hint = Some(WrittenMove::new(mv, view.hand(), view.rules()));
                return Ok(Some(Draft { hint, ..Draft::uncovered(turn) }));
            }
        }
        Ok(None)
    }
}
