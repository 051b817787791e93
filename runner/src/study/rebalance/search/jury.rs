//! A jury: the tables at which candidates are played.

use capone_bots::BotSpec;
use capone_engine::PlayerCount;
use capone_reports::cell::{Cell, Detail};

use crate::experiment::Experiment;
use crate::study::common::panel;
use crate::study::rebalance::design::RebalanceDesign;
use crate::study::rebalance::evidence::Part;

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
    /// A player who has adapted to an edition. It can judge that edition's neighbours too.
    pub(super) learner: Option<BotSpec>,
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
        Self { tables: judges.chain(tests).collect(), learner: None }
    }

    /// The same with a learner's tables.
    pub(super) fn joined_by(
        &self,
        learner: BotSpec,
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
        tables.extend(experiment.player_counts().into_iter().map(|players| Table {
            cell: Cell::lineup(players, &[&learner.label]),
            part: Part::Learner,
            is_slow,
        }));
        Self { tables, learner: Some(learner) }
    }

    /// The same with only some of its tables.
    pub(super) fn only(&self, keep: impl Fn(&Table) -> bool) -> Self {
        let tables = self.tables.iter().filter(|it| keep(it)).cloned().collect();
        Self { tables, learner: self.learner.clone() }
    }

    /// The tables of a race at one player count or, without one, at all.
    pub(super) fn for_race(&self, players: Option<PlayerCount>) -> Self {
        self.only(|it| {
            it.part != Part::Unpractised && players.is_none_or(|at| it.cell.name.players == at)
        })
    }
}
