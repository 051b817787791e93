//! The invariants of a position. Debug builds assert them after every move of a game.

use super::{Holding, Position};
use crate::{Members, Seat, Seats, Sites};

/// An invariant that does not hold, which is a bug in the engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BrokenInvariant(&'static str);

impl Position<'_> {
    /// Names the first invariant that does not hold.
    #[doc(hidden)]
    pub fn audit(&self) -> Result<(), BrokenInvariant> {
        let mut held = Sites::NONE;
        for seat in self.rules.players().seats() {
            self.audit_family(seat)?;
            held |= self.family(seat).sites;
        }
        ensure(held == self.held, "the held sites are not those of the families")?;
        ensure((held - self.rules.sites()).is_empty(), "a site out of play is held")?;
        ensure((self.shielded - held).is_empty(), "an empty site has a shield")?;
        ensure(
            self.order().collect::<Seats>() == self.rules.players().all(),
            "the order lacks a seat",
        )?;
        let clear = |site| self.holding(site) == Holding::EMPTY;
        ensure((self.rules.sites() - held).iter().all(clear), "pieces stand on an empty site")
    }

    fn audit_family(&self, seat: Seat) -> Result<(), BrokenInvariant> {
        let family = self.family(seat);
        let (mut on_sites, mut bodyguards) = (Members::NONE, 0);
        for holding in family.sites.iter().map(|site| self.holding(site)) {
            ensure(holding.is_held_by(seat), "a family lists a site that is not its own")?;
            ensure(holding.members.may_share_a_site(), "members share a site against the rules")?;
            ensure(!holding.members.is_empty() || holding.bodyguards > 0, "a held site is bare")?;
            ensure((on_sites & holding.members).is_empty(), "a member is on two sites")?;
            on_sites |= holding.members;
            bodyguards += holding.bodyguards;
        }
        let listed = (family.on_sites, family.bodyguards_on_sites);
        ensure((on_sites, bodyguards) == listed, "a family and the board disagree")?;
        let mut placed = Members::NONE;
        for place in [family.home, on_sites, family.away, family.harbour, family.left_out]
            .into_iter()
            .chain(family.jail)
        {
            ensure((placed & place).is_empty(), "a member is in two places")?;
            placed |= place;
        }
        ensure(placed == Members::ALL, "a member is nowhere")?;
        ensure(
            family.bodyguards() <= self.rules.start_bodyguards(seat),
            "a family has gained bodyguards",
        )?;
        ensure(family.level <= self.rules.goal(), "a level is past the goal")
    }
}

#[inline]
fn ensure(holds: bool, otherwise: &'static str) -> Result<(), BrokenInvariant> {
    if holds { Ok(()) } else { Err(BrokenInvariant(otherwise)) }
}
