//! Many games, each moved on by one action a call.

mod step;
mod table;

use std::collections::HashMap;
use std::sync::Arc;

use capone::engine::Stream;
use numpy::{IntoPyArray, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::arrays::{Flags, Floats, Integers, into_arrays};
use crate::bot::{Kind, SLOW_NANOS};
use crate::errors::{bad_input, failed, illegal};
use crate::rules::Rules;
use crate::{interrupt, policy};
use step::{Order, Question, Step};
use table::{Opponent, Setup, Table};

/// The fields of a [`Step`], in their order.
type Arrays<'py> =
    (Floats<'py>, Flags<'py>, Integers<'py>, Floats<'py>, Flags<'py>, Integers<'py>, Floats<'py>);

/// An opponent as Python names it.
#[derive(FromPyObject)]
enum Named {
    Spec(String),
    /// The index of a policy.
    Policy(usize),
}

/// A study deals by the user's seed itself. With the same, a learner would be rated on the very deals
/// that it was trained on.
fn training_seed(seed: u64) -> u64 {
    Stream::new(seed).bits()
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
        opponents: Vec<Named>,
    ) -> PyResult<Self> {
        let (rules, seed) = (Arc::clone(&rules.compiled), training_seed(seed));
        interrupt::released(py, !opponents.is_empty(), |cancel| {
            let mut setup = Setup { rules, seed, tables: count, opponents: Vec::new() };
            // Preparing can take seconds, so equal opponents share it.
            let (mut prepared, mut nanos_a_round) = (HashMap::new(), 0u64);
            for named in opponents {
                let spec = match named {
                    Named::Spec(spec) => spec,
                    Named::Policy(index) => {
                        setup.opponents.push(Opponent::Policy(index));
                        continue;
                    }
                };
                if !prepared.contains_key(&spec) {
                    let kind = Kind::read("opponents", &spec)?;
                    let tables = kind.prepare(&setup.rules, cancel)?;
                    prepared.insert(spec.clone(), Arc::new((kind, tables)));
                }
                nanos_a_round += prepared[&spec].0.nanos_per_decision();
                setup.opponents.push(Opponent::BuiltIn(Arc::clone(&prepared[&spec])));
            }
            let tables =
                (0..count).map(|index| Table::new(&setup, index)).collect::<PyResult<_>>()?;
            let is_slow = nanos_a_round.saturating_mul(count) > SLOW_NANOS;
            Ok(Self { setup, tables, is_slow, is_ready: false })
        })
    }

    /// Deals the games that begin from now on by another seed.
    fn reseed(&mut self, seed: u64) {
        self.setup.seed = training_seed(seed);
    }

    fn reset<'py>(
        &mut self,
        py: Python<'py>,
        seed: Option<u64>,
        policies: Vec<Bound<'py, PyAny>>,
    ) -> PyResult<Arrays<'py>> {
        if let Some(seed) = seed {
            self.reseed(seed);
            self.tables.iter_mut().for_each(|table| table.games_begun = 0);
        }
        self.advance(py, (0..self.tables.len()).map(|index| (index, None)).collect(), &policies)
    }

    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<'py, i64>,
        policies: Vec<Bound<'py, PyAny>>,
    ) -> PyResult<Arrays<'py>> {
        if !self.is_ready {
            return Err(bad_input("call reset() first, and again after a step was interrupted"));
        } else if actions.as_array().len() != self.tables.len() {
            return Err(bad_input("there must be one action for each game"));
        }
        // All are checked before any is taken, so that a mistake leaves every game as it was.
        let order = |(index, &action): (usize, &i64)| match self.tables[index].mask.check(action) {
            Ok(action) => Ok((index, Some(action))),
            Err(why) => Err(illegal(format!("actions[{index}]: {why}"))),
        };
        let orders =
            actions.as_array().into_iter().enumerate().map(order).collect::<PyResult<_>>()?;
        self.advance(py, orders, &policies)
    }

    fn game(&self, index: usize) -> PyResult<crate::game::Game> {
        let table = self.tables.get(index).ok_or_else(|| bad_input("there is no such game"))?;
        Ok(crate::game::Game(table.game.clone()))
    }
}

impl VectorEnv {
    /// Carries out the caller's orders, and then those of the opposing policies until none is awaited.
    fn advance<'py>(
        &mut self,
        py: Python<'py>,
        mut orders: Vec<Order>,
        policies: &[Bound<'py, PyAny>],
    ) -> PyResult<Arrays<'py>> {
        self.is_ready = false;
        let (mut step, shared) = (Step::new(&self.setup), (&self.setup, policies.len()));
        while !orders.is_empty() {
            let tables = &mut self.tables;
            let questions = interrupt::released(py, self.is_slow, |cancel| {
                step.advance(&orders, tables, shared, cancel)
            })?;
            orders.clear();
            for (question, policy) in questions.into_iter().zip(policies) {
                orders.extend(self.ask(policy, question)?);
            }
        }
        self.is_ready = true;
        let Step { rows, seats, rewards, done, ended, final_observations, .. } = step;
        let (observations, masks) = into_arrays(rows, py);
        Ok((
            observations,
            masks,
            seats.into_pyarray(py),
            rewards.into_pyarray(py),
            done.into_pyarray(py),
            ended.into_pyarray(py),
            final_observations.into_pyarray(py),
        ))
    }

    fn ask(
        &self,
        policy: &Bound<'_, PyAny>,
        Question { tables, rows }: Question,
    ) -> PyResult<Vec<Order>> {
        if tables.is_empty() {
            return Ok(Vec::new());
        }
        let order = |(index, action): (usize, i64)| match self.tables[index].mask.check(action) {
            Ok(action) => Ok((index, Some(action))),
            Err(why) => {
                let label = policy.getattr("label")?;
                Err(failed(format!("the opponent `{label}` failed in game {index}: {why}")))
            }
        };
        tables.into_iter().zip(policy::act(policy, rows)?).map(order).collect()
    }
}
