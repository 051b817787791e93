//! The length of a game in minutes. Bots take no time to think, so it rests on an assumed pace.

use super::result::CellResult;
use crate::column::tables;
use crate::length::Pace;
use crate::report::{Overview, Report};
use crate::table::Field;
use crate::words;

/// The playing time that reviews give for the printed game.
pub const REVIEWED_LENGTH: &str = "60 to 80 minutes";

/// A terminal shows this many rows of minutes, and the page has the rest.
const ROWS_SHOWN: usize = 16;

/// Adds the minutes to `summary`, which must have been made from these cells, and a note on the
/// assumption behind them.
pub fn add_columns(report: &mut Report, cells: &[CellResult<'_>], pace: Pace) {
    let summary = report.tables.iter_mut().find(|table| table.name == tables::SUMMARY);
    let summary = summary.expect("the summary is added before its minutes");
    assert_eq!(summary.rows.len(), cells.len(), "the summary has a row for each cell");
    summary.about += " `p90_minutes` is the time within which 9 games in 10 end.";
    summary.columns.extend(["seconds_per_turn", "mean_minutes", "p90_minutes"].map(String::from));
    for (row, played) in summary.rows.iter_mut().zip(cells) {
        let mean = pace.mean_minutes(played).map(|mean| mean.value);
        let figures = [Some(pace.seconds()), mean, pace.nine_in_ten(played)];
        row.fields.extend(figures.map(|figure| Field::from(figure.map(Field::Number))));
    }
    let advice = match report.table(tables::PLAYTESTS) {
        Some(_) => "`--seconds-per-turn` sets another pace",
        None => "`capone playtests` measures your table's pace, and `--seconds-per-turn` sets it",
    };
    report.notes.push(format!(
        "The simulated minutes rest on an assumption: {}, where a turn is one card played or \
         discarded. Reviews give {REVIEWED_LENGTH} for the printed game. {advice}.",
        pace.in_words()
    ));
}

/// Adds an overview of the minutes, with a column for each player count. It has a row for each
/// variant or, if there is only one, for each line-up.
pub fn add_overview(report: &mut Report, cells: &[CellResult<'_>], pace: Pace) {
    let counts = words::groups(cells, |played| played.players());
    let has_variants = words::groups(cells, |played| &played.name().variant).len() > 1;
    let rows = words::groups(cells, |played| match has_variants {
        true => words::compact(&played.name().variant),
        false => words::style(&played.name().lineup),
    });
    let first = if has_variants { "variant" } else { "bot" }.to_owned();
    let mut overview = Overview::new(
        format!(
            "Minutes in a game, assuming {}: the average, and in brackets the time within which 9 \
             games in 10 end",
            pace.in_words()
        ),
        [first].into_iter().chain(counts.iter().map(|(players, _)| format!("{players} players"))),
    );
    for (name, tables) in rows {
        let figures = counts.iter().map(|(players, _)| {
            let tables = tables.iter().copied().filter(|played| played.players() == *players);
            means_and_bound(&Vec::from_iter(tables), pace).unwrap_or_default()
        });
        overview.rows.push([name].into_iter().chain(figures).collect());
    }
    overview.fold_after = Some(ROWS_SHOWN);
    report.overviews.extend((!cells.is_empty()).then_some(overview));
}

/// `57 (75)` or, for several tables, `48 to 67 (105)`.
fn means_and_bound(tables: &[&CellResult<'_>], pace: Pace) -> Option<String> {
    let means = tables.iter().filter_map(|played| Some(pace.mean_minutes(played)?.value));
    let bound = tables.iter().filter_map(|played| pace.time_to_allow(played)).reduce(f64::max)?;
    let means = words::range(means, |mean| format!("{mean:.0}"));
    Some(CellResult::marked_by_any(tables.iter().copied(), format!("{means} ({bound:.0})")))
}
