//! What a tournament finds: a leaderboard at each player count, and who beats whom.

use capone_engine::PlayerCount;
use capone_reports::analysis::CellResult;
use capone_reports::cell::Cell;
use capone_reports::role::Role;
use capone_reports::tally::Tally;

use super::design::TournamentDesign;
use super::matchups::Matchups;
use super::ratings::Leaderboard;
use crate::store::Run;
use crate::study::Played;

pub(super) struct TournamentFindings<'a> {
    pub(super) design: &'a TournamentDesign,
    pub(super) run: &'a Run,
    /// The run's own cells and tallies, together with those that `--add-to` took over.
    whole: (Vec<Cell>, Vec<Tally>),
    pub(super) boards: Vec<Leaderboard>,
    pub(super) matchups: Vec<Matchups>,
}

impl<'a> TournamentFindings<'a> {
    pub(super) fn new(design: &'a TournamentDesign, played: &Played<'a>) -> Self {
        let whole = design.whole(&played.cells).into_iter().unzip();
        let cells =
            Self { design, run: played.run, whole, boards: Vec::new(), matchups: Vec::new() };
        let rate = |pool| Leaderboard::new(&pool, design.anchor.as_deref());
        let boards = cells.with_role(Role::Pool).into_iter().map(rate).collect();
        Self { boards, matchups: Matchups::all(&cells.with_role(Role::Matchup)), ..cells }
    }

    pub(super) fn with_role(&self, role: Role) -> Vec<CellResult<'_>> {
        let mut cells =
            CellResult::all(&self.whole.0, &self.whole.1, &self.run.experiment().steps());
        cells.retain(|played| played.role == role);
        cells
    }

    /// Each pair in which the first bot is surely rated higher, and yet loses their matchups.
    pub(super) fn upsets(&self) -> Vec<(PlayerCount, &str, &str)> {
        let mut upsets = Vec::new();
        for (board, matchups) in self.boards.iter().zip(&self.matchups) {
            for (winner, loser) in matchups.wins() {
                let ratings = board.rating_of(loser).zip(board.rating_of(winner));
                if ratings.is_some_and(|(loser, winner)| loser.low > winner.high) {
                    upsets.push((matchups.players, loser, winner));
                }
            }
        }
        upsets
    }
}
