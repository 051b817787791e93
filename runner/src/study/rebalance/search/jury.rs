//! A jury: the tables at which candidates are played.

use capone_bots::BotSpec;
use capone_engine::PlayerCount;
use capone_reports::cell::{Cell, Detail};

use crate::experiment::Experiment;
use crate::study::common::panel;
use crate::study::rebalance::candidate::Candidate;
use crate::study::rebalance::design::RebalanceDesign;
use crate::study::rebalance::evidence::Part;

/// A player who has adapted to an edition.
pub(super) struct Learner {
    pub(super) bot: BotSpec,
    pub(super) edition: Candidate,
}

#[derive(Clone, Debug)]
pub(super) struct Table {
    /// Its cell under the user's rules.
    pub(super) cell: Cell,
    pub(super) part: Part,
    /// Whether it costs too much to screen with.
    pub(super) is_slow: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Jury {
    pub(super) tables: Vec<Table>,
}

impl Jury {
    /// The judges' tables and the tests of skill.
    pub(super) fn of_judges(design: &RebalanceDesign, counts: &[PlayerCount]) -> Self {
        let follows_chances = design.limits.iter().any(|it| it.metric.measure().rests_on_chances());
        let judges = design.tables(counts, &design.searched).map(|cell| Table {
            is_slow: design.slow.contains(&cell.name.lineup),
            cell: Cell { detail: Detail::Metrics, follows_chances, ..cell },
            part: Part::Judge,
        });
        let tests = counts.iter().flat_map(|&players| panel::skill_cells(players, &design.skill));
        let tests = tests.map(|cell| Table {
            is_slow: design.slow.contains(&cell.sides[0]),
            cell,
            part: Part::Skill,
        });
        Self { tables: judges.chain(tests).collect() }
    }

    /// The same with the tables of an edition's learners. They can judge its neighbours too.
    pub(super) fn joined_by(
        &self,
        learners: Vec<Cell>,
        design: &RebalanceDesign,
        experiment: &Experiment,
    ) -> Self {
        let mut tables = self.tables.clone();
        for table in &mut tables {
            if design.is_unpractised(&table.cell.name.lineup, experiment) {
                table.part = Part::Unpractised;
            }
        }
        let is_slow = tables.iter().any(|it| it.part == Part::Judge && !it.is_slow);
        let part = Part::Learner;
        tables.extend(learners.into_iter().map(|cell| Table { cell, part, is_slow }));
        Self { tables }
    }

    pub(super) fn has_learners(&self) -> bool {
        self.tables.iter().any(|it| it.part == Part::Learner)
    }

    /// How many tables share this one's games. The learners at a player count are one judge together.
    pub(super) fn sharing(&self, table: &Table) -> u64 {
        let is_alike = |it: &&Table| {
            it.part == Part::Learner && it.cell.name.players == table.cell.name.players
        };
        match table.part {
            Part::Learner => self.tables.iter().filter(is_alike).count() as u64,
            _ => 1,
        }
    }

    /// The same with only some of its tables.
    pub(super) fn only(&self, keep: impl Fn(&Table) -> bool) -> Self {
        Self { tables: self.tables.iter().filter(|it| keep(it)).cloned().collect() }
    }

    /// The tables of a race at one player count or, without one, at all.
    pub(super) fn for_race(&self, players: Option<PlayerCount>) -> Self {
        self.only(|it| {
            it.part != Part::Unpractised && players.is_none_or(|at| it.cell.name.players == at)
        })
    }
}
