//! A whole game.

use std::sync::Arc;

use capone::engine::owned::OwnedGame;
use capone::engine::record::{CardName, Record};
use capone::engine::staged;
use pyo3::prelude::*;

use crate::errors::{bad_input, illegal};
use crate::moves::{self, Move};
use crate::rules::Rules;

/// What a record calls the players of a game that was played from Python.
const PLAYER: &str = "python";

/// What `capone.Game` wraps.
#[pyclass(module = "capone._native")]
pub(crate) struct Game(pub(crate) OwnedGame);

#[pymethods]
impl Game {
    #[new]
    fn new(rules: &Rules, seed: u64) -> Self {
        Self(OwnedGame::new(Arc::clone(&rules.compiled), seed, 0))
    }

    #[staticmethod]
    fn from_record(record: &str, stock: Option<&str>) -> PyResult<Self> {
        let record = Record::parse(record).map_err(bad_input)?;
        let stock =
            stock.map(serde_json::from_str::<Vec<CardName>>).transpose().map_err(bad_input)?;
        OwnedGame::from_record(&record, stock.as_deref()).map(Self).map_err(bad_input)
    }

    fn record(&self) -> PyResult<String> {
        serde_json::to_string(&self.0.record(PLAYER)).map_err(bad_input)
    }

    fn stock(&self) -> PyResult<String> {
        serde_json::to_string(&self.0.stock()).map_err(bad_input)
    }

    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    /// A new game under the same rules.
    fn with_seed(&self, seed: u64) -> Self {
        Self(OwnedGame::new(Arc::clone(self.0.rules()), seed, 0))
    }

    #[getter]
    fn players(&self) -> usize {
        self.0.rules().players().get()
    }

    #[getter]
    fn year(&self) -> u8 {
        self.0.get().position().year()
    }

    #[getter]
    fn phase(&self) -> &'static str {
        self.0.get().position().phase().name()
    }

    #[getter]
    fn is_over(&self) -> bool {
        self.0.get().ending().is_some()
    }

    #[getter]
    fn seat(&self) -> Option<u8> {
        (!self.is_over()).then(|| self.0.get().position().to_move().number())
    }

    #[getter]
    fn outcome(&self) -> Option<&'static str> {
        self.0.get().ending().map(|ending| ending.outcome.name())
    }

    #[getter]
    fn win_shares(&self) -> Vec<f64> {
        let seats = self.0.rules().players().seats();
        seats.map(|seat| staged::win_share(self.0.get().position(), seat)).collect()
    }

    fn legal_moves(&self) -> Vec<Move> {
        moves::legal_moves(&self.0.get().view())
    }

    fn play(&mut self, r#move: &Move) -> PyResult<()> {
        if self.is_over() {
            return Err(illegal("the game is over"));
        }
        self.0.play(r#move.checked(&self.0.get().view())?).map_err(illegal)
    }
}
