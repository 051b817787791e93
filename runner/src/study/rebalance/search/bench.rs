//! The bench plays candidates, and remembers what their games showed.
//!
//! What happens at a player count depends on the rules at that count alone. So games are remembered by
//! those rules, and a candidate with an exception needs new ones at only one player count.

use std::collections::HashMap;

use capone_engine::{PlayerCount, Stage};
use capone_executor::Lineups;
use capone_reports::cell::Cell;
use capone_reports::words;

use super::jury::{Jury, Table};
use crate::driver::Driver;
use crate::halt::Halt;
use crate::study::common::panel;
use crate::study::rebalance::candidate::Candidate;
use crate::study::rebalance::design::{Changes, RebalanceDesign};
use crate::study::rebalance::evidence::{Assessment, Digest, Part, Standing, Witness};

/// A round holds the rules and the bots of all its tables in memory.
const MOST_TABLES_A_ROUND: usize = 512;
/// A test of skill looks for a wide gap, which this many steps show well enough.
const MOST_STEPS_FOR_SKILL: u64 = 16_000;
/// Fewer games than this tell nothing, and cost next to nothing.
const FEWEST_GAMES: u64 = 50;

/// The finals have deals of their own, since the winner of many heats has had luck in those.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Deals {
    Heats,
    Finals,
}

/// One table's games so far.
#[derive(Default)]
struct Entry {
    steps: u64,
    digest: Digest,
}

pub(super) struct Bench<'a, 'd> {
    pub(super) driver: &'a mut Driver<'d>,
    pub(super) design: &'a RebalanceDesign,
    /// By the rules at a player count, and then by line-up.
    ledger: HashMap<(Deals, PlayerCount, Changes), HashMap<String, Entry>>,
    /// How many sets of deals the heats have used.
    stages: u32,
    /// The label of the learner who has adapted to the user's rules.
    pub(super) own_learner: Option<String>,
    /// Every candidate that came through a race, with what was known of it then.
    pub(super) survivors: Vec<(Candidate, Assessment)>,
    /// Whether a race's leader is the best edition so far. Later on only the finals can tell.
    pub(super) races_lead: bool,
}

impl<'a, 'd> Bench<'a, 'd> {
    pub(super) fn new(design: &'a RebalanceDesign, driver: &'a mut Driver<'d>) -> Self {
        let (ledger, survivors) = Default::default();
        Self { driver, design, ledger, stages: 0, own_learner: None, survivors, races_lead: true }
    }

    /// So many games of a full trial: one `part` of it.
    pub(super) fn games(&self, part: u64) -> u64 {
        let full = self.design.search_games;
        (full / part).max(full.min(FEWEST_GAMES))
    }

    /// Has each candidate played at each of a jury's tables, until it has `games` there in all.
    pub(super) fn play(
        &mut self,
        deals: Deals,
        field: &[Candidate],
        jury: &Jury,
        games: impl Fn(&Table) -> u64,
    ) -> Result<(), Halt> {
        let mut due: Vec<(u64, Cell)> = Vec::new();
        for candidate in field {
            for table in &jury.tables {
                let most = if table.part == Part::Skill { MOST_STEPS_FOR_SKILL } else { u64::MAX };
                let changes = candidate.at(table.cell.name.players);
                let cell =
                    table.cell.varied(&serde_json::json!(changes).to_string(), changes.clone());
                let entry = self.entry(deals, &cell);
                let missing = games(table).min(most).saturating_sub(entry.steps);
                entry.steps += missing;
                due.extend((missing > 0).then_some((missing, cell)));
            }
        }
        self.stages += 1;
        let stage = Stage::Search(if deals == Deals::Finals { 0 } else { self.stages });
        self.driver.meter.expect(due.iter().map(|(steps, cell)| cell.games_in(&(0..*steps))).sum());
        for (steps, cells) in words::groups(due, |(steps, _)| *steps) {
            let cells = Vec::from_iter(cells.into_iter().map(|(_, cell)| cell));
            for cells in cells.chunks(MOST_TABLES_A_ROUND) {
                for (cell, digest) in cells.iter().zip(self.round(cells, jury, stage, steps)?) {
                    self.entry(deals, cell).digest.add(digest);
                }
            }
        }
        Ok(())
    }

    fn entry(&mut self, deals: Deals, cell: &Cell) -> &mut Entry {
        let tables =
            self.ledger.entry((deals, cell.name.players, cell.changes.clone())).or_default();
        tables.entry(cell.name.lineup.clone()).or_default()
    }

    /// Plays some tables beside the auditions that they call for, and gives a digest of each.
    fn round(
        &mut self,
        tables: &[Cell],
        jury: &Jury,
        stage: Stage,
        steps: u64,
    ) -> Result<Vec<Digest>, Halt> {
        let (design, experiment) = (self.design, self.driver.experiment);
        let auditions = panel::auditions_among(
            tables,
            &design.searched,
            design.audition_field.as_deref(),
            experiment,
        )?;
        let cells = &[tables, &auditions].concat();
        let bots = &Vec::from_iter(experiment.bots.iter().chain(&jury.learner).cloned());
        self.driver.round(Lineups { bots, cells, stage }, steps, |played| {
            let watched = design.watched();
            played[..tables.len()].iter().map(|it| Digest::of(it, &watched)).collect()
        })
    }

    /// What a jury's tables have shown about a candidate, beside the user's rules in the finals.
    pub(super) fn assess(&self, deals: Deals, candidate: &Candidate, jury: &Jury) -> Assessment {
        let standing = |(players, tables): (PlayerCount, Vec<&Table>)| {
            let changes = candidate.at(players);
            let after = self.ledger.get(&(deals, players, changes.clone()));
            let before = self.ledger.get(&(Deals::Finals, players, Changes::new()));
            let witnesses = tables.into_iter().filter_map(|Table { cell, part, .. }| {
                let own_learner = self.own_learner.as_ref().filter(|_| *part == Part::Learner);
                Some(Witness {
                    lineup: own_learner.map_or(&*cell.name.lineup, |_| Cell::ADAPTED).to_owned(),
                    part: *part,
                    after: after?.get(&cell.name.lineup)?.digest.clone(),
                    before: before?.get(own_learner.unwrap_or(&cell.name.lineup))?.digest.clone(),
                })
            });
            Standing::new(players, changes.is_empty(), witnesses.collect(), self.design.watched())
        };
        let counts = words::groups(&jury.tables, |table| table.cell.name.players);
        Assessment { counts: counts.into_iter().map(standing).collect() }
    }

    /// Keeps the best edition so far, for a run that is stopped.
    pub(super) fn keep_best(&mut self, best: &Candidate) {
        self.driver.keep_best(best.by_count());
    }
}
