//! Reading what users type and save. All of it is checked before any game is played.

pub(crate) mod bot_folder;
pub(crate) mod bots;
pub(crate) mod document;
pub(crate) mod edit;
pub(crate) mod models;
pub(crate) mod numbers;
pub(crate) mod paths;
#[cfg(test)]
mod round_trips;
pub(crate) mod rules;
pub(crate) mod sheet;
mod syntax;
pub(crate) mod text;
pub(crate) mod vary;
