//! The bench plays candidates, and remembers what their games showed.
//!
//! What happens at a player count depends on the rules at that count alone. So games are remembered by
//! those rules, and a candidate with an exception needs new ones at only one player count.

use std::collections::HashMap;

use capone_bots::BotSpec;
use capone_engine::{PlayerCount, Stage};
use capone_executor::Lineups;
use capone_reports::cell::Cell;
use capone_reports::words;

use super::jury::{Jury, Learner, Table};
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
    pub(super) learners: Vec<Learner>,
    /// Every candidate that came through a race, with what was known of it then.
    pub(super) survivors: Vec<(Candidate, Assessment)>,
    /// Whether a race's leader is the best edition so far. Later on only the finals can tell.
    pub(super) races_lead: bool,
}

impl<'a, 'd> Bench<'a, 'd> {
    pub(super) fn new(design: &'a RebalanceDesign, driver: &'a mut Driver<'d>) -> Self {
        let (ledger, learners, survivors) = Default::default();
        Self { driver, design, ledger, stages: 0, learners, survivors, races_lead: true }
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
                let wanted = games(table).min(most).div_ceil(jury.sharing(table));
                let missing = wanted.saturating_sub(entry.steps);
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
                for (cell, digest) in cells.iter().zip(self.round(cells, stage, steps)?) {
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
    fn round(&mut self, tables: &[Cell], stage: Stage, steps: u64) -> Result<Vec<Digest>, Halt> {
        let (design, experiment) = (self.design, self.driver.experiment);
        let auditions = panel::auditions_among(
            tables,
            &design.searched,
            design.audition_field.as_deref(),
            experiment,
        )?;
        let cells = &[tables, &auditions].concat();
        let is_seated = |bot: &&BotSpec| tables.iter().any(|it| it.sides.contains(&bot.label));
        let learners = self.learners.iter().map(|it| &it.bot).filter(is_seated);
        let bots = &Vec::from_iter(experiment.bots.iter().chain(learners).cloned());
        self.driver.round(Lineups { bots, cells, stage }, steps, |played| {
            let watched = design.watched();
            played[..tables.len()].iter().map(|it| Digest::of(it, &watched)).collect()
        })
    }

    /// What a jury's tables have shown about a candidate, beside the user's rules in the finals.
    pub(super) fn assess(&self, deals: Deals, candidate: &Candidate, jury: &Jury) -> Assessment {
        let counts = words::groups(&jury.tables, |table| table.cell.name.players).into_iter();
        let standing = |(players, tables): (PlayerCount, Vec<&Table>)| {
            self.standing(deals, candidate, players, &tables)
        };
        Assessment { counts: counts.map(standing).collect() }
    }

    fn standing(
        &self,
        deals: Deals,
        candidate: &Candidate,
        players: PlayerCount,
        tables: &[&Table],
    ) -> Standing {
        let changes = candidate.at(players);
        let [after, before] =
            [(deals, changes.clone()), (Deals::Finals, Changes::new())].map(|(deals, changes)| {
                let entries = self.ledger.get(&(deals, players, changes));
                move |lineup: &String| Some(&entries?.get(lineup)?.digest)
            });
        let (learners, judges): (Vec<&Table>, _) =
            tables.iter().partition(|it| it.part == Part::Learner);
        let judges = judges.into_iter().filter_map(|Table { cell, part, .. }| {
            let lineup = &cell.name.lineup;
            let (after, before) = (after(lineup)?.clone(), before(lineup)?.clone());
            Some(Witness { lineup: lineup.clone(), part: *part, after, before })
        });
        let learners_together = || {
            let own_learners = self.learners_of(&Candidate::default(), players).into_iter();
            let after =
                Vec::from_iter(learners.iter().filter_map(|it| after(&it.cell.name.lineup)));
            let before = Vec::from_iter(own_learners.filter_map(|it| before(&it.label)));
            let (after, before) = (Digest::of_learners(&after)?, Digest::of_learners(&before)?);
            Some(Witness { lineup: Cell::ADAPTED.to_owned(), part: Part::Learner, after, before })
        };
        let witnesses = judges.chain(learners_together()).collect();
        Standing::new(players, changes.is_empty(), witnesses, self.design.watched())
    }

    /// Keeps the best edition so far, for a run that is stopped.
    pub(super) fn keep_best(&mut self, best: &Candidate) {
        self.driver.keep_best(best.by_count());
    }
}
