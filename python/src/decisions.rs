//! Recorded games as training data.

use std::path::PathBuf;

use capone::engine::owned::OwnedGame;
use capone::engine::record::Record;
use capone::engine::staged::{self, Draft, Rows, StagedAction};
use capone::inputs;
use numpy::IntoPyArray;
use pyo3::prelude::*;

use crate::arrays::{Flags, Floats, Integers, into_arrays};
use crate::errors::{bad_input, raised};
use crate::game::Game;

type Placed = Result<(String, Record), capone::Error>;

/// Iterates over a records file. Each item is a game, and the label of each seat's player.
#[pyclass(module = "capone._native")]
pub(crate) struct RecordsFile(Box<dyn Iterator<Item = Placed> + Send + Sync>);

#[pymethods]
impl RecordsFile {
    #[new]
    fn new(path: PathBuf) -> PyResult<Self> {
        Ok(Self(Box::new(inputs::records(&path).map_err(raised)?)))
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self) -> PyResult<Option<(Game, Vec<String>)>> {
        let Some((place, record)) = self.0.next().transpose().map_err(raised)? else {
            return Ok(None);
        };
        let game = OwnedGame::from_record(&record, None);
        let game = game.map_err(|why| bad_input(format!("{place}: {why}")))?;
        Ok(Some((Game(game), record.bots)))
    }
}

/// Plays a game again, and shows `visit` the position before each action of these seats.
fn each_action(
    game: &Game,
    seats: &[usize],
    mut visit: impl FnMut(&OwnedGame, &Draft, StagedAction),
) {
    let mut again = game.0.rewound();
    for (seat, mv) in game.0.moves() {
        if seats.contains(&seat.number().into()) {
            let (view, mut draft) = (again.get().view(), Draft::default());
            for action in Draft::actions_of(&view, mv) {
                visit(&again, &draft, action);
                draft.take(&view, action);
            }
        }
        again.play(mv).expect("it was legal the first time");
    }
}

/// For each action that these seats took in a game: the seat, and the action.
#[pyfunction]
pub(crate) fn actions_taken<'py>(
    py: Python<'py>,
    game: &Game,
    seats: Vec<usize>,
) -> (Integers<'py>, Integers<'py>) {
    let (mut movers, mut actions) = (Vec::new(), Vec::new());
    each_action(game, &seats, |game, _, action| {
        movers.push(game.get().view().seat().number().into());
        actions.push(action.index() as i64);
    });
    (movers.into_pyarray(py), actions.into_pyarray(py))
}

/// For each action that these seats took in a game: the observation, the mask and the action.
#[pyfunction]
pub(crate) fn decision_rows<'py>(
    py: Python<'py>,
    game: &Game,
    seats: Vec<usize>,
) -> (Floats<'py>, Flags<'py>, Integers<'py>) {
    let (mut rows, mut actions) = (Rows::with_capacity(0), Vec::new());
    each_action(game, &seats, |game, draft, action| {
        let view = game.get().view();
        rows.push(&draft.mask(&view), |row| staged::observe(game.get(), view.seat(), draft, row));
        actions.push(action.index() as i64);
    });
    let (observations, masks) = into_arrays(rows, py);
    (observations, masks, actions.into_pyarray(py))
}
