//! Many games, each moved on by one action a call.

use std::sync::Arc;

use capone::Cancel;
use capone::bots::Prepared;
use capone::engine::owned::OwnedGame;
use capone::engine::staged::{self, Draft, Mask, StagedAction};
use capone::engine::{self, Deal, Seat, Stream};
use numpy::{IntoPyArray, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::arrays::{Flags, Floats, Integers, Rows};
use crate::bot::{Equipment, Instance, Kind, SLOW_NANOS};
use crate::errors::{bad_input, failed, illegal};
use crate::interrupt;
use crate::rules::Rules;
use crate::view::allowed;

/// The observations, masks, seats, rewards and ends of one step, each flat.
type Arrays<'py> = (Floats<'py>, Flags<'py>, Integers<'py>, Floats<'py>, Flags<'py>);

/// What all tables share.
struct Setup {
    rules: Arc<engine::Rules>,
    /// The seed of the deals; see [`training_seed`].
    seed: u64,
    tables: u64,
    /// Clockwise from the learner; none in self-play.
    opponents: Vec<Arc<(Kind, Prepared)>>,
}

/// A study deals by the user's seed itself. With the same, a learner would be rated on the very deals
/// that it was trained on.
fn training_seed(seed: u64) -> u64 {
    Stream::new(seed).bits()
}

/// One of the games that run side by side.
struct Table {
    game: OwnedGame,
    draft: Draft,
    mask: Mask,
    index: u64,
    games_begun: u64,
    /// The seat that the caller plays, unless it plays all.
    learner: Option<Seat>,
    /// As in [`Setup::opponents`].
    opponents: Vec<Instance>,
}

/// What one call gives back.
struct Step {
    rows: Rows,
    seats: Vec<i64>,
    rewards: Vec<f32>,
    done: Vec<bool>,
}

/// What `capone.VectorEnv` wraps.
#[pyclass(module = "capone._native")]
pub(crate) struct VectorEnv {
    setup: Setup,
    tables: Vec<Table>,
    is_slow: bool,
    /// Whether every table awaits an action, and the caller has been given its mask.
    is_ready: bool,
}

#[pymethods]
impl VectorEnv {
    #[new]
    fn new(
        py: Python<'_>,
        count: u64,
        rules: &Rules,
        seed: u64,
        opponents: Vec<String>,
    ) -> PyResult<Self> {
        let (rules, seed) = (Arc::clone(&rules.compiled), training_seed(seed));
        interrupt::released(py, !opponents.is_empty(), |cancel| {
            let mut setup = Setup { rules, seed, tables: count, opponents: Vec::new() };
            for spec in &opponents {
                // Preparing can take seconds, so equal opponents share it.
                let same = opponents.iter().zip(&setup.opponents).find(|(other, _)| *other == spec);
                let opponent = match same {
                    Some((_, same)) => Arc::clone(same),
                    None => {
                        let kind = Kind::read("opponents", spec)?;
                        let prepared = kind.prepare(&setup.rules, cancel)?;
                        Arc::new((kind, prepared))
                    }
                };
                setup.opponents.push(opponent);
            }
            let tables =
                (0..count).map(|index| Table::new(&setup, index)).collect::<PyResult<_>>()?;
            let round: u64 = setup.opponents.iter().map(|it| it.0.nanos_per_decision()).sum();
            let is_slow = round.saturating_mul(count) > SLOW_NANOS;
            Ok(Self { setup, tables, is_slow, is_ready: false })
        })
    }

    /// Deals the games that begin from now on by another seed.
    fn reseed(&mut self, seed: u64) {
        self.setup.seed = training_seed(seed);
    }

    fn reset<'py>(&mut self, py: Python<'py>, seed: Option<u64>) -> PyResult<Arrays<'py>> {
        if let Some(seed) = seed {
            self.reseed(seed);
            self.tables.iter_mut().for_each(|table| table.games_begun = 0);
        }
        self.advance(py, None)
    }

    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<'py, i64>,
    ) -> PyResult<Arrays<'py>> {
        if !self.is_ready {
            return Err(bad_input("call reset() first, and again after a step was interrupted"));
        } else if actions.as_array().len() != self.tables.len() {
            return Err(bad_input("there must be one action for each game"));
        }
        // All are checked before any is taken, so that a mistake leaves every game as it was.
        let check = |(table, &action): (&Table, &i64)| {
            allowed(&table.mask, action)
                .map_err(|why| illegal(format!("actions[{}]: {why}", table.index)))
        };
        let actions = self.tables.iter().zip(actions.as_array()).map(check);
        let actions = actions.collect::<PyResult<Vec<_>>>()?;
        self.advance(py, Some(&actions))
    }

    fn game(&self, index: usize) -> PyResult<crate::game::Game> {
        let table = self.tables.get(index).ok_or_else(|| bad_input("there is no such game"))?;
        Ok(crate::game::Game(table.game.clone()))
    }
}

impl VectorEnv {
    /// Takes an action at each table or, without any, begins a new game there.
    fn advance<'py>(
        &mut self,
        py: Python<'py>,
        actions: Option<&[StagedAction]>,
    ) -> PyResult<Arrays<'py>> {
        self.is_ready = false;
        let (setup, tables) = (&self.setup, &mut self.tables);
        let step = interrupt::released(py, self.is_slow, |cancel| {
            let (count, players) = (tables.len(), setup.rules.players());
            let mut step = Step {
                rows: Rows::with_capacity(count),
                seats: Vec::with_capacity(count),
                rewards: vec![0.0; count * players.get()],
                done: vec![false; count],
            };
            for (index, table) in tables.iter_mut().enumerate() {
                if let Some(actions) = actions {
                    table.take(actions[index], setup, cancel)?;
                    step.done[index] = table.game.get().ending().is_some();
                }
                if step.done[index] {
                    for seat in players.seats() {
                        step.rewards[index * players.get() + seat.index()] =
                            staged::win_share(table.game.get().position(), seat) as f32;
                    }
                }
                if step.done[index] || actions.is_none() {
                    table.begin(setup, cancel)?;
                }
                let (game, view) = (table.game.get(), table.game.get().view());
                table.mask = table.draft.mask(&view);
                step.rows
                    .push(&table.mask, |row| staged::observe(game, view.seat(), &table.draft, row));
                step.seats.push(view.seat().number().into());
            }
            Ok(step)
        })?;
        self.is_ready = true;
        let Step { rows, seats, rewards, done } = step;
        let (observations, masks) = rows.into_arrays(py);
        Ok((
            observations,
            masks,
            seats.into_pyarray(py),
            rewards.into_pyarray(py),
            done.into_pyarray(py),
        ))
    }
}

impl Setup {
    fn equipment<'a>(&'a self, opponent: usize, cancel: &'a Cancel) -> Equipment<'a> {
        let (kind, prepared) = &*self.opponents[opponent];
        Equipment { kind, prepared, cancel }
    }
}

impl Table {
    fn new(setup: &Setup, index: u64) -> PyResult<Self> {
        Ok(Self {
            game: OwnedGame::new(Arc::clone(&setup.rules), setup.seed, index),
            draft: Draft::default(),
            mask: Mask::NONE,
            index,
            games_begun: 0,
            learner: None,
            opponents: setup.opponents.iter().map(|it| it.0.instance()).collect::<PyResult<_>>()?,
        })
    }

    /// Begins the next game. No two tables share a deal, and the learner moves on by one seat.
    fn begin(&mut self, setup: &Setup, cancel: &Cancel) -> PyResult<()> {
        let (rules, players) = (&setup.rules, setup.rules.players());
        let number = self.index + self.games_begun * setup.tables;
        let seat = Seat::ALL[(self.index + self.games_begun) as usize % players.get()];
        self.games_begun += 1;
        self.game = OwnedGame::new(Arc::clone(rules), setup.seed, number);
        self.draft = Draft::default();
        self.learner = (!self.opponents.is_empty()).then_some(seat);
        let deal = Deal::new(setup.seed, players, number);
        let seated = self.opponents.iter_mut().zip(players.rivals_of(seat));
        for (place, (opponent, seat)) in seated.enumerate() {
            opponent.start_game(setup.equipment(place, cancel), rules, deal, seat)?;
        }
        self.let_opponents_move(setup, cancel)
    }

    fn take(&mut self, action: StagedAction, setup: &Setup, cancel: &Cancel) -> PyResult<()> {
        let Some(mv) = self.draft.take(&self.game.get().view(), action) else { return Ok(()) };
        self.game.play(mv).map_err(failed)?;
        self.let_opponents_move(setup, cancel)
    }

    /// Plays on until it is the learner's turn, or the game is over.
    fn let_opponents_move(&mut self, setup: &Setup, cancel: &Cancel) -> PyResult<()> {
        let Some(learner) = self.learner else { return Ok(()) };
        while self.game.get().ending().is_none() {
            let view = self.game.get().view();
            let mut rivals = setup.rules.players().rivals_of(learner);
            let Some(place) = rivals.position(|seat| seat == view.seat()) else { break };
            if cancel.is_cancelled() {
                return Err(failed("it was asked to stop"));
            }
            let mv = self.opponents[place].choose(setup.equipment(place, cancel), &view)?;
            self.game.play(mv).map_err(failed)?;
        }
        Ok(())
    }
}
