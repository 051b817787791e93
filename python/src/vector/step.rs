//! One step of all tables: from the caller's actions until each table awaits the caller again.

use capone::Cancel;
use capone::engine::staged::{self, Draft, Rows, StagedAction};
use pyo3::prelude::*;

use super::table::{Pause, Setup, Table};

/// What a table is to do next: take an action or, without one, begin a new game.
pub(super) type Order = (usize, Option<StagedAction>);

/// The tables that await one policy, with a row for each.
pub(super) struct Question {
    pub(super) tables: Vec<usize>,
    pub(super) rows: Rows,
}

/// What one call gives back, each flat.
pub(super) struct Step {
    /// For the first tables, so far as all before them are ready too.
    pub(super) rows: Rows,
    pub(super) seats: Vec<i64>,
    pub(super) rewards: Vec<f32>,
    pub(super) done: Vec<bool>,
    /// The tables whose game has ended, and the learner's last observation at each.
    pub(super) ended: Vec<i64>,
    pub(super) final_observations: Vec<f32>,
    is_ready: Vec<bool>,
}

impl Step {
    pub(super) fn new(setup: &Setup) -> Self {
        let count = setup.tables as usize;
        Self {
            rows: Rows::with_capacity(count),
            seats: Vec::with_capacity(count),
            rewards: vec![0.0; count * setup.rules.players().get()],
            done: vec![false; count],
            ended: Vec::new(),
            final_observations: Vec::new(),
            is_ready: vec![false; count],
        }
    }

    /// Carries out these orders, and plays their tables on. It gives a question for each of so many
    /// policies.
    pub(super) fn advance(
        &mut self,
        orders: &[Order],
        tables: &mut [Table],
        (setup, policies): (&Setup, usize),
        cancel: &Cancel,
    ) -> PyResult<Vec<Question>> {
        let unasked = |_| Question { tables: Vec::new(), rows: Rows::with_capacity(orders.len()) };
        let mut questions = Vec::from_iter((0..policies).map(unasked));
        for &(index, action) in orders {
            let table = &mut tables[index];
            match action {
                Some(action) => table.take(action)?,
                None => table.begin(setup, cancel)?,
            }
            loop {
                match table.play_on(setup, cancel)? {
                    Pause::Learner => break self.is_ready[index] = true,
                    Pause::Policy(policy) => {
                        table.observe(&mut questions[policy].rows);
                        break questions[policy].tables.push(index);
                    }
                    Pause::Over => {
                        self.note_end(index, table);
                        table.begin(setup, cancel)?;
                    }
                }
            }
            // A row is written as soon as it can be, while its game is still in the cache.
            while self.is_ready.get(self.seats.len()) == Some(&true) {
                let table = &mut tables[self.seats.len()];
                table.observe(&mut self.rows);
                self.seats.push(table.learner.number().into());
            }
        }
        Ok(questions)
    }

    fn note_end(&mut self, index: usize, table: &Table) {
        let (game, players) = (table.game.get(), table.game.rules().players());
        self.done[index] = true;
        for seat in players.seats() {
            self.rewards[index * players.get() + seat.index()] =
                staged::win_share(game.position(), seat) as f32;
        }
        self.ended.push(index as i64);
        staged::observe(game, table.learner, &Draft::default(), &mut self.final_observations);
    }
}
