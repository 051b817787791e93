//! `capone._native`, the compiled part of the Python package. It is private: the classes and
//! functions in `python/capone` check and convert what users give, and document it.
#![cfg(feature = "extension")]

mod arrays;
mod bot;
mod decisions;
mod errors;
mod game;
mod interrupt;
mod moves;
mod policy;
mod rules;
mod serving;
mod study;
mod termination;
mod vector;
mod view;

#[pyo3::pymodule(name = "_native")]
mod native {
    use capone::engine::staged::{self, StagedAction};
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        bot::Bot,
        decisions::{RecordsFile, actions_taken, decision_rows},
        game::Game,
        moves::Move,
        rules::Rules,
        serving::Follower,
        study::{Report, command_line, load, resume, run, studies},
        termination::forget_studies,
        vector::VectorEnv,
        view::View,
    };

    #[pymodule_init]
    fn add_constants(module: &Bound<'_, PyModule>) -> PyResult<()> {
        let actions = (0..).map_while(StagedAction::from_index).map(|action| action.to_string());
        module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
        module.add("ACTIONS", Vec::from_iter(actions))?;
        module.add("BLOCKS", staged::BLOCKS)?;
        module.add("OBSERVATION_VERSION", staged::VERSION)
    }
}
