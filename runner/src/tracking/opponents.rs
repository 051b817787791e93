//! Whom a bot played against. Its win rates against different opponents say nothing about a change
//! of the bot itself.

use capone_reports::cell::{Cell, Seating};

/// Who meets at the mixed tables of a tournament, whatever the order in which they were given.
#[derive(PartialEq, serde::Serialize)]
pub(crate) struct Pool<'a> {
    /// The bots of the tournament that was added to. They play only at a newcomer's table.
    veterans: Vec<&'a str>,
    newcomers: Vec<&'a str>,
}

impl<'a> Pool<'a> {
    /// `None` unless the cell is a tournament's mixed tables, or the table of `--mixed`.
    pub(crate) fn of(cell: &'a Cell) -> Option<Self> {
        let (veterans, newcomers) =
            cell.sides.split_at_checked(cell.veterans.unwrap_or(0).into())?;
        matches!(cell.seating, Seating::Pool | Seating::Mixed)
            .then(|| Self { veterans: sorted(veterans), newcomers: sorted(newcomers) })
    }
}

/// The label in each seat that `side` does not hold. A pool has no fixed seats, and so gives none.
pub(crate) fn of_side(cell: &Cell, side: u8) -> Vec<&str> {
    let Seating::Rotated(seats) = &cell.seating else { return Vec::new() };
    let others = seats.iter().filter(|&&other| other != side);
    sorted(others.map(|&other| &cell.sides[usize::from(other)]))
}

fn sorted<'a>(labels: impl IntoIterator<Item = &'a String>) -> Vec<&'a str> {
    let mut labels: Vec<&str> = labels.into_iter().map(String::as_str).collect();
    labels.sort_unstable();
    labels
}
