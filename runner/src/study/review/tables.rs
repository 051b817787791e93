//! The tables of a review, as CSV.

use std::collections::BTreeSet;

use capone_reports::measure::Unit;
use capone_reports::table::ResultTable;
use capone_reports::words;

use super::findings::{self, Game, Mistake, Part, ReviewFindings};

impl ReviewFindings<'_> {
    pub(super) fn tables(&self) -> Vec<ResultTable> {
        let by_cell = Vec::from_iter(
            words::groups(&self.games, |game| &game.cell).into_iter().map(|it| it.1),
        );
        vec![self.mistakes_table(), self.losses_table(&by_cell), habits_table(&by_cell)]
    }

    fn mistakes_table(&self) -> ResultTable {
        let about = "The worst moves of each game, the worst first. `loss` is the chance of winning that \
                     `better` would have added, by what the player could know. `step` is the move's in the replay.";
        let game = |it: &Mistake| &self.games[it.game];
        ResultTable::of("mistakes", about, self.mistakes.iter().map(|it| (game(it), it)))
            .cell(|(game, _)| &game.cell)
            .column("game", |(game, _)| game.record.game)
            .column("step", |(_, it)| it.mv.step as u64 + 1)
            .column("year", |(_, it)| u64::from(it.mv.year))
            .column("phase", |(_, it)| it.mv.phase.name())
            .column("card", |(_, it)| it.mv.card.clone())
            .column("played", |(_, it)| it.mv.played.clone())
            .column("better", |(_, it)| it.mv.better.clone())
            .rate_with_interval("loss", |(_, it)| Some(it.loss))
            .column("seat", |(_, it)| it.mv.seat)
            .column("replay", |(game, it)| game.address_of(&it.mv))
            .table()
    }

    fn losses_table(&self, by_cell: &[Vec<&Game>]) -> ResultTable {
        let about = "The chance of winning that the player's moves lose in a game: all of them, those of \
                     each phase, and those with each kind of card.";
        let rows = by_cell.iter().flat_map(|games| {
            findings::losses(games, &self.design.player)
                .into_iter()
                .map(move |(part, loss)| (games, part, loss))
        });
        ResultTable::of("losses", about, rows)
            .cell(|(games, ..)| &games[0].cell)
            .column("games", |(games, ..)| games.len() as u64)
            .column(
                "phase",
                |(_, part, _)| {
                    if let Part::Phase(phase) = part { Some(phase.name()) } else { None }
                },
            )
            .column(
                "cards",
                |(_, part, _)| {
                    if let Part::Cards(cards) = part { Some(cards.clone()) } else { None }
                },
            )
            .rate_with_interval("loss", |&(.., loss)| Some(loss))
            .table()
    }
}

fn habits_table(by_cell: &[Vec<&Game>]) -> ResultTable {
    let about =
        "How each player exchanges, stakes and attacks in the reviewed games, and whom it hits.";
    let mut rows = Vec::new();
    for games in by_cell {
        for label in BTreeSet::from_iter(games.iter().flat_map(|game| &game.record.bots)) {
            let seated =
                games.iter().filter(|game| game.record.bots.contains(label)).count() as u64;
            for (habit, sums) in findings::habits(games, |it| it == label) {
                rows.push((
                    &games[0].cell,
                    label,
                    findings::estimate(&habit, &sums, seated),
                    habit,
                ));
            }
        }
    }
    ResultTable::of("habits", about, rows)
        .cell(|it| it.0)
        .column("bot", |it| it.1.clone())
        .column("habit", |it| it.3.name())
        .estimate(["value", "ci_low", "ci_high"], |it| it.3.unit() == Unit::Rate, |it| it.2)
        .table()
}
