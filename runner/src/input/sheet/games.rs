//! The rows below a sheet's header: which of them are games, and what is wrong with the others.

use capone_reports::words;

use super::delimited::Shape;
use super::entry::Entry;
use super::layout::Layout;
use super::outliers::Outliers;
use super::row::Row;
use super::sums::Above;

/// Nobody plays more, and the exact tests stay quick up to here.
pub(super) const MOST_GAMES: usize = 10_000;

/// The games of some rows and the warnings about them, or else every fault. Only the rows of a CSV
/// file have a `shape` to keep.
pub(super) fn read<'a>(
    layout: &Layout,
    rows: &'a [Row],
    shape: Option<&Shape<'_>>,
) -> Result<(Vec<Entry<'a>>, Vec<String>), Vec<String>> {
    let (mut entries, mut left_out, mut faults) = (Vec::new(), Vec::new(), Vec::new());
    let mut above = Above::default();
    for row in rows {
        if let Some(Err(why)) = shape.map(|shape| shape.check(row)) {
            faults.push(row.says(why));
            continue;
        }
        if layout.is_idle(row) {
            above.end_block();
            continue;
        }
        match game_in(layout, row, &mut above) {
            Ok(Some(entry)) => {
                above.add(&entry.game);
                entries.push(entry);
            }
            Ok(None) => {
                above.end_block();
                left_out.push(row.number);
            }
            Err(messages) => faults.extend(messages),
        }
        if entries.len() > MOST_GAMES {
            let most = words::count(MOST_GAMES as u64);
            faults.push(row.says(format!("a sheet may have at most {most} games; split it")));
            break;
        }
    }
    let outliers = Outliers::among(layout, &entries);
    faults.extend(outliers.faults);
    if !faults.is_empty() {
        return Err(faults);
    }
    if entries.is_empty() {
        return Err(vec!["no row below the header has a winner, years or minutes".to_owned()]);
    }
    let left_out = (!left_out.is_empty()).then(|| {
        let rows = if left_out.len() == 1 { "row" } else { "rows" };
        format!("left out, as no result of a game: {rows} {}", words::some(&left_out, 10))
    });
    Ok((entries, left_out.into_iter().chain(outliers.warnings).collect()))
}

/// The game of a row; `None` for a remark, a row of sums or a game without a result.
fn game_in<'a>(
    layout: &Layout,
    row: &'a Row,
    above: &mut Above,
) -> Result<Option<Entry<'a>>, Vec<String>> {
    if is_remark(layout, row) {
        return Ok(None);
    }
    let entry = Entry::read(layout, row);
    let game = entry.as_ref().ok().and_then(Option::as_ref).map(|entry| &entry.game);
    match above.are_summed_in(layout, row, game) {
        Ok(true) => Ok(None),
        Ok(false) => entry,
        Err(why) => Err(vec![row.says(why)]),
    }
}

/// Whether a row is a line of text, such as `Second evening`, or is commented out.
fn is_remark(layout: &Layout, row: &Row) -> bool {
    let mut filled = row.filled();
    let first = filled.next().unwrap_or_default();
    let is_text = !first.starts_with(|letter: char| letter.is_ascii_digit());
    first.starts_with('#') && !layout.has_players(row) || is_text && filled.next().is_none()
}
