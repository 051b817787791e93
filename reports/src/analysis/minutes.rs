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

/// Adds an overview of the minutes, with a row for each variant and line-up and a column for each
/// player count.
pub fn add_overview(report: &mut Report, cells: &[CellResult<'_>], pace: Pace) {
    let counts = words::groups(cells, |played| played.players());
    let rows = words::groups(cells, |played| (&played.name().variant, &played.name().lineup));
    let has_variants = words::groups(cells, |played| &played.name().variant).len() > 1;
    let names = has_variants.then_some("variant").into_iter().chain(["bot"]).map(String::from);
    let mut overview = Overview::new(
        format!(
            "Minutes in a game, assuming {}: the average, and in brackets the time within which 9 \
             games in 10 end",
            pace.in_words()
        ),
        names.chain(counts.iter().map(|(players, _)| format!("{players} players"))),
    );
    for ((variant, lineup), tables) in rows {
        let mut row = Vec::from_iter(has_variants.then(|| words::compact(variant)));
        row.push(words::style(lineup));
        row.extend(counts.iter().map(|(players, _)| {
            let played = tables.iter().find(|played| played.players() == *players);
            played.and_then(|played| mean_and_bound(played, pace)).unwrap_or_default()
        }));
        overview.rows.push(row);
    }
    overview.fold_after = Some(ROWS_SHOWN);
    report.overviews.extend((!cells.is_empty()).then_some(overview));
}

/// `57 (75)`.
fn mean_and_bound(played: &CellResult<'_>, pace: Pace) -> Option<String> {
    let (mean, bound) = (pace.mean_minutes(played)?.value, pace.time_to_allow(played)?);
    Some(played.marked(format!("{mean:.0} ({bound:.0})")))
}
