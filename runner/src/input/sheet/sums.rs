//! Rows that sum up the games above them, and must not pass for one more game.

use std::collections::HashSet;

use crate::input::sheet::playtest::Playtest;
use capone_engine::names::excerpt;

use super::columns::Column;
use super::layout::Layout;
use super::row::{Row, words_of};

/// Why a row may be either a game or a summary of other rows.
#[derive(Debug, thiserror::Error)]
pub(super) enum AmbiguousRow {
    #[error(
        "its figures are the sums of the games above. If it is a row of totals, delete it or begin \
         it with `Total`; if it is a game, move it up"
    )]
    Sums,
    #[error(
        "its figures are the averages of the games above. If it is a row of averages, delete it or \
         begin it with `Average`; if it is a game, move it up"
    )]
    Averages,
    #[error(
        "`{0}` may mark a row that sums up the others. If so, delete the row; if it is a game, \
         change that word"
    )]
    Label(String),
}

/// What a row of sums holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Statistic {
    Sum,
    Mean,
    Minimum,
    Maximum,
    Other,
}

impl Statistic {
    fn named(word: &str) -> Option<Self> {
        match word {
            "total" | "totals" | "subtotal" | "sum" | "sums" | "overall" | "summe" | "gesamt"
            | "insgesamt" | "zwischensumme" | "gesamtsumme" | "gesamtergebnis" | "σ" => {
                Some(Self::Sum)
            }
            "average" | "averages" | "avg" | "mean" | "mittel" | "mittelwert" | "durchschnitt"
            | "schnitt" | "ø" => Some(Self::Mean),
            "min" | "minimum" | "shortest" => Some(Self::Minimum),
            "max" | "maximum" | "longest" => Some(Self::Maximum),
            "median" | "count" | "anzahl" | "stdev" => Some(Self::Other),
            _ => None,
        }
    }
}

/// A cell with a word such as `Total`.
struct Label<'a> {
    cell: &'a str,
    statistic: Statistic,
    /// Whether it begins its row.
    leads: bool,
    /// Whether it can hardly be anything else, as `total chaos` or the name `Max` can.
    is_plain: bool,
}

impl<'a> Label<'a> {
    fn of(layout: &Layout, row: &'a Row) -> Option<Self> {
        // The unit of `75 min` is no label.
        let minutes = layout.typed(row, Column::Minutes);
        let mut cells = row.filled().enumerate().filter(|&(_, cell)| cell != minutes);
        cells.find_map(|(place, cell)| {
            let words = words_of(&cell.replace('∑', "sum").replace(['⌀', '∅'], "mean"));
            let statistic = words.iter().find_map(|word| Statistic::named(word))?;
            let belongs = |word: &String| {
                Statistic::named(word).is_some()
                    || word.chars().all(char::is_numeric)
                    || ["grand", "of", "all", "per", "game", "games", "spiele"].contains(&&**word)
            };
            let is_plain = words.iter().all(belongs)
                && !matches!(statistic, Statistic::Minimum | Statistic::Maximum);
            Some(Self { cell, statistic, leads: place == 0, is_plain })
        })
    }
}

/// The running statistics of one column.
#[derive(Clone, Copy, Default)]
struct RunningStats {
    count: u32,
    sum: f64,
    least: f64,
    most: f64,
}

impl RunningStats {
    fn add(&mut self, value: f64) {
        self.least = if self.count == 0 { value } else { self.least.min(value) };
        self.most = self.most.max(value);
        self.sum += value;
        self.count += 1;
    }

    /// Whether `value` is this statistic of them, give or take its rounding.
    fn give(&self, statistic: Statistic, value: f64) -> bool {
        let expected = match statistic {
            Statistic::Sum => self.sum,
            Statistic::Mean => self.sum / f64::from(self.count),
            Statistic::Minimum => self.least,
            Statistic::Maximum => self.most,
            Statistic::Other => return false,
        };
        self.count >= 2 && (expected - value).abs() <= 0.5
    }
}

/// The winner, the years and the minutes of a game, as a spreadsheet would sum them up.
fn figures(game: &Playtest) -> [Option<f64>; 3] {
    [
        game.winners.first().map(|seat| seat.number().into()),
        game.years.map(f64::from),
        game.seconds.map(|seconds| f64::from(seconds) / 60.0),
    ]
}

/// The games above a row: all of them, and those since the last row that was no game.
#[derive(Default)]
pub(super) struct Above {
    all: [RunningStats; 3],
    block: [RunningStats; 3],
    /// The cells of those games that look like labels, but have proved to be names or notes.
    harmless: HashSet<String>,
}

impl Above {
    pub(super) fn add(&mut self, game: &Playtest) {
        for columns in [&mut self.all, &mut self.block] {
            for (values, figure) in columns.iter_mut().zip(figures(game)) {
                figure.into_iter().for_each(|figure| values.add(figure));
            }
        }
    }

    pub(super) fn end_block(&mut self) {
        self.block = Default::default();
    }

    /// Whether each figure of `game` is this statistic of the games above.
    fn give(&self, statistic: Statistic, game: &Playtest) -> bool {
        [&self.all, &self.block].into_iter().any(|columns| {
            let noted = columns.iter().zip(figures(game));
            let noted = Vec::from_iter(noted.filter_map(|(values, it)| Some((values, it?))));
            match noted[..] {
                [] => false,
                // A single figure is too often the sum of two others by chance.
                [(values, _)] if values.count < 3 => false,
                _ => noted.iter().all(|(values, figure)| values.give(statistic, *figure)),
            }
        })
    }

    /// Whether `game` has the mean years and minutes of the games above, and lacks the plain winner
    /// that each of them has. A mean winner of `2,3` reads like a shared win.
    fn are_averaged_in(&self, game: &Playtest) -> bool {
        let [winners, years, minutes] = &self.all;
        let has_no_plain_winner =
            match game.winners.iter().map(|it| f64::from(it.number())).collect::<Vec<_>>()[..] {
                [] => true,
                [one, other] => [(one, other), (other, one)].iter().any(|(whole, tenths)| {
                    (whole + tenths / 10.0 - winners.sum / f64::from(winners.count)).abs() <= 0.051
                }),
                _ => false,
            };
        let is_mean = |values: &RunningStats, figure: Option<f64>| {
            figure.is_some_and(|it| values.give(Statistic::Mean, it))
        };
        let [_, its_years, its_minutes] = figures(game);
        winners.count >= years.count.max(3)
            && has_no_plain_winner
            && is_mean(years, its_years)
            && is_mean(minutes, its_minutes)
    }

    /// Whether a row sums up other rows, or why that cannot be told. `game` is what the row would be
    /// as a game, if it can be one.
    pub(super) fn are_summed_in(
        &mut self,
        layout: &Layout,
        row: &Row,
        game: Option<&Playtest>,
    ) -> Result<bool, AmbiguousRow> {
        let has_winner = game.is_some_and(|game| !game.winners.is_empty());
        let is_given = |statistic| game.is_some_and(|game| self.give(statistic, game));
        let Some(Label { cell, statistic, leads, is_plain }) = Label::of(layout, row) else {
            return match !has_winner && is_given(Statistic::Sum) {
                true => Err(AmbiguousRow::Sums),
                false if game.is_some_and(|game| self.are_averaged_in(game)) => {
                    Err(AmbiguousRow::Averages)
                }
                false => Ok(false),
            };
        };
        let is_bare = !layout.has_players(row) && layout.cell(row, Column::Winner).is_none();
        let is_sure =
            leads && (is_plain || is_bare) || statistic == Statistic::Sum && is_given(statistic);
        if is_sure && !has_winner {
            return Ok(true);
        }
        let is_likely = is_given(statistic) && (leads || !has_winner);
        if is_sure || is_likely && !self.harmless.contains(cell) {
            return Err(AmbiguousRow::Label(excerpt(cell)));
        }
        self.harmless.insert(cell.to_owned());
        Ok(false)
    }
}
