//! Games and views that own their rules, for callers that cannot hold a borrow, such as Python.

mod game;
mod known;
mod saved;
mod stacked;
mod view;

pub use game::OwnedGame;
pub use known::{Impossible, Known, PublicYear};
pub use view::OwnedView;
