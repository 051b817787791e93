//! The board game Capone: its rules, positions, legal moves, what a seat may see, and records.
//!
//! The crate touches no file, thread or clock, and allocates nothing while a game is played.
//!
//! ```
//! use capone_engine::{Deal, Game, PlayerCount, Rules};
//!
//! let rules = Rules::standard(PlayerCount::FOUR);
//! let mut game = Game::new(&rules, Deal::new(1, rules.players(), 0));
//! while game.ending().is_none() {
//!     // The last move in the list invests all it can.
//!     let mv = *game.view().legal_moves().last().expect("there is always a move");
//!     game.play(mv)?;
//! }
//! # Ok::<(), capone_engine::Illegal>(())
//! ```

mod action;
mod bits;
mod business;
mod card;
mod cash_flow;
mod cast;
mod company;
mod dealer;
mod ending;
mod event;
mod feuds;
mod game;
mod hand;
mod history;
mod house;
mod illegal;
mod mechanism;
mod member;
mod money;
mod moves;
mod named_family;
mod order;
mod phase;
mod pile;
mod position;
mod rules;
mod seat;
mod state;
mod stock;
mod stream;
mod tariff;
mod view;

#[doc(hidden)]
pub mod fuzz;
#[doc(hidden)]
pub mod linear;
#[doc(hidden)]
pub mod names;
#[doc(hidden)]
pub mod owned;
#[doc(hidden)]
pub mod record;
#[doc(hidden)]
pub mod staged;
#[doc(hidden)]
pub mod testing;

pub use action::{Action, Aim, Fate};
pub use business::{Business, Site, Sites};
pub use card::{Card, CardCounts, CardKind};
pub use cash_flow::CashFlow;
pub use ending::{Ending, Outcome, TieBreak};
pub use game::Game;
pub use hand::{Hand, Picks};
pub use illegal::Illegal;
pub use member::{Member, Members};
pub use money::Money;
pub use moves::{Move, PublicMove, Stake, Target};
pub use names::UnknownName;
pub use order::{StartPlayer, TurnOrder};
pub use phase::Phase;
pub use pile::Pile;
pub use position::{Family, Holding, Position, Stakes, Targets};
pub use rules::{Rules, RulesError};
pub use seat::{PlayerCount, Seat, Seats};
pub use state::State;
pub use stream::{Deal, Stream};
pub use view::View;

#[doc(hidden)]
pub use cast::{Cast, CastError};
#[doc(hidden)]
pub use dealer::{Dealer, Shuffled};
#[doc(hidden)]
pub use event::{Event, Expense, Income};
#[doc(hidden)]
pub use feuds::Feuds;
#[doc(hidden)]
pub use house::{HouseRule, HouseRuleId, Only, Rank, Rounds, Status, Trigger};
#[doc(hidden)]
pub use mechanism::Mechanism;
#[doc(hidden)]
pub use money::grouped;
#[doc(hidden)]
pub use named_family::{FamilyId, NamedFamily};
#[doc(hidden)]
pub use position::{NextCard, Observer};
#[doc(hidden)]
pub use rules::{
    Assumption, Change, Item, ItemKind, KEYS, Key, KeyError, Kind, Layer, Settings, Source, Value,
    ValueError, assumptions, lever_probes,
};
#[doc(hidden)]
pub use stream::Stage;
#[doc(hidden)]
pub use tariff::Tariff;
