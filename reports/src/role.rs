//! What a cell is for within its run.

use crate::cell::{Cell, Seating};

/// A cell's purpose. It is derived from the run's cells and never stored, because a new field in a
/// cell would change the hash by which a checkpoint knows its run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// A table that stands by itself.
    Plain,
    /// A table with which others are compared.
    Baseline,
    /// A table that is compared with a baseline, deal by deal.
    Variant {
        /// The index of the baseline among the run's cells.
        baseline: usize,
    },
    /// The mixed tables of a tournament.
    Pool,
    /// One bot of a tournament alone against another.
    Matchup,
    /// A stronger bot alone among weaker ones, which shows how much skill matters.
    Skill,
    /// A learned player alone among hand-written ones, which shows whether it can play the rules.
    Audition,
}

impl Role {
    /// The role of each cell of a run.
    pub fn of_all(cells: &[Cell]) -> Vec<Self> {
        let has_pool = cells.iter().any(|cell| cell.seating == Seating::Pool);
        let mut roles = Vec::with_capacity(cells.len());
        for cell in cells {
            roles.push(match cell.baseline {
                _ if cell.audition => Self::Audition,
                _ if cell.auxiliary && has_pool => Self::Matchup,
                _ if cell.auxiliary => Self::Skill,
                _ if cell.seating == Seating::Pool => Self::Pool,
                Some(baseline) => Self::Variant { baseline },
                None => Self::Plain,
            });
            // A baseline always comes before its variants.
            if let Some(role @ Self::Plain) = cell.baseline.and_then(|index| roles.get_mut(index)) {
                *role = Self::Baseline;
            }
        }
        roles
    }

    /// Whether the cell is in the main tables and the streamed files. The others serve one figure.
    pub fn is_main(self) -> bool {
        !matches!(self, Self::Matchup | Self::Skill | Self::Audition)
    }
}

#[cfg(test)]
mod tests {
    use capone_engine::PlayerCount;

    use super::*;

    #[test]
    fn roles_follow_from_the_cells() {
        let table = Cell::lineup(PlayerCount::FOUR, &["a"]);
        let alone = Cell { auxiliary: true, ..Cell::alone(PlayerCount::FOUR, "a", "b") };
        let varied = |cell: &Cell, index| Cell { baseline: Some(index), ..cell.clone() };
        let sweep = [table.clone(), varied(&table, 0), alone.clone(), varied(&alone, 2), table];
        let variant = Role::Variant { baseline: 0 };
        assert_eq!(
            Role::of_all(&sweep),
            [Role::Baseline, variant, Role::Skill, Role::Skill, Role::Plain]
        );
        let tournament = [Cell::pool(PlayerCount::FOUR, &["a", "b"]), alone];
        assert_eq!(Role::of_all(&tournament), [Role::Pool, Role::Matchup]);
    }
}
