//! The tables of a review, as CSV.

use std::collections::BTreeSet;

use capone_reports::cell::CellName;
use capone_reports::measure::Unit;
use capone_reports::stats::Estimate;
use capone_reports::table::{Field, ResultTable};
use capone_reports::words;

use super::findings::{self, Game, Mistake, Part, ReviewFindings};
use super::habits::Habit;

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
        let about = "The chance of winning that the player's moves lose in a game, for one seat: all of them, those of \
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
            .rate("loss", |(.., loss)| Some(loss.mean))
            .rate("ci_low", |(.., loss)| Some(loss.estimate?.low))
            .rate("ci_high", |(.., loss)| Some(loss.estimate?.high))
            .table()
    }
}

/// One habit of one player at one table.
struct HabitRow<'a> {
    cell: &'a CellName,
    label: &'a str,
    habit: Habit,
    estimate: Option<Estimate>,
    /// An interval rests on how the games differ, so a single game has none.
    has_interval: bool,
}

impl HabitRow<'_> {
    fn field(&self, figure: fn(Estimate) -> f64) -> Option<Field> {
        let kind = if self.habit.unit() == Unit::Rate { Field::Rate } else { Field::Number };
        self.estimate.map(figure).map(kind)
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
                let estimate = findings::estimate(&habit, &sums, seated);
                rows.push(HabitRow {
                    cell: &games[0].cell,
                    label,
                    habit,
                    estimate,
                    has_interval: seated > 1,
                });
            }
        }
    }
    ResultTable::of("habits", about, rows)
        .cell(|it| it.cell)
        .column("bot", |it| it.label.to_owned())
        .column("habit", |it| it.habit.name())
        .column("value", |it| it.field(|estimate| estimate.value))
        .column("ci_low", |it| it.field(|estimate| estimate.low).filter(|_| it.has_interval))
        .column("ci_high", |it| it.field(|estimate| estimate.high).filter(|_| it.has_interval))
        .table()
}
