//! What games have shown about an edition, in the same terms for the search and for the fresh deals.
//!
//! A [`Digest`] holds one table's figures. A [`Standing`] joins the tables of one player count, and holds
//! them against the limits. An [`Assessment`] joins the player counts.

mod assessment;
mod breach;
mod digest;
mod standing;

pub(super) use self::assessment::Assessment;
pub(super) use self::breach::{Breach, Burden};
pub(super) use self::digest::{Digest, Mean};
pub(super) use self::standing::{Part, Standing, Witness};
