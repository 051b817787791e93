//! The length of a game in minutes. Bots take no time to think, so it rests on an assumed pace.

use super::result::CellResult;
use crate::length::Pace;
use crate::report::Overview;
use crate::words;

/// The playing time that reviews give for the printed game.
pub const REVIEWED_LENGTH: &str = "60 to 80 minutes";

/// A page shows this many rows of minutes, and folds the rest away.
const ROWS_SHOWN: usize = 16;

/// States the assumption behind all minutes.
pub fn note(pace: Pace) -> String {
    format!(
        "The simulated minutes rest on an assumption: {}, where a turn is one card played or \
         discarded. Reviews give {REVIEWED_LENGTH} for the printed game. `capone playtests` measures \
         your table's pace, and `--seconds-per-turn` sets it.",
        pace.in_words()
    )
}

/// The minutes, with a column for each player count. There is a row for each variant or, if there
/// is only one, for each line-up.
pub fn overview(cells: &[CellResult<'_>], pace: Pace) -> Option<Overview> {
    let counts = words::groups(cells, |played| played.players());
    let has_variants = words::groups(cells, |played| &played.name().variant).len() > 1;
    let rows = words::groups(cells, |played| match has_variants {
        true => words::compact(&played.name().variant),
        false => played.kind_of_player(),
    });
    let first = if has_variants { "variant" } else { "among" }.to_owned();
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
    (!cells.is_empty()).then_some(overview)
}

/// `57 (75)` or, for several tables, `48 to 67 (105)`.
fn means_and_bound(tables: &[&CellResult<'_>], pace: Pace) -> Option<String> {
    let means = tables.iter().filter_map(|played| Some(pace.mean_minutes(played)?.value));
    let bound =
        tables.iter().filter_map(|played| pace.nine_in_ten(played)).reduce(f64::max)?.ceil();
    let means = words::range(means, |mean| format!("{mean:.0}"));
    Some(CellResult::marked_by_any(tables.iter().copied(), format!("{means} ({bound:.0})")))
}
