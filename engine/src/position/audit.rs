//! The invariants of a position. Debug builds assert them after every move of a game.

use super::{Holding, Position};
use crate::{Members, Seat, Seats, Sites};

/// An invariant that does not hold, which is a bug in the engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BrokenInvariant(&'static str);

/// What the board shows of one family.
#[derive(Clone, Copy, Default, PartialEq)]
struct OnBoard {
    sites: Sites,
    members: Members,
    bodyguards: u8,
}

// The tests audit millions of positions, so this has few loops of varying length.
impl Position<'_> {
    /// Names the first invariant that does not hold.
    #[doc(hidden)]
    pub fn audit(&self) -> Result<(), BrokenInvariant> {
        let on_board = self.audit_board()?;
        for seat in self.rules.players().seats() {
            self.audit_family(seat, on_board[seat.index()])?;
        }
        ensure((self.shielded - self.held).is_empty(), "an empty site has a shield")?;
        let ordered: Seats = self.order().collect();
        ensure(ordered == self.rules.players().all(), "the order lacks a seat")
    }

    /// Checks each site, and returns what stands on the board by seat.
    fn audit_board(&self) -> Result<[OnBoard; 6], BrokenInvariant> {
        ensure((self.held - self.rules.sites()).is_empty(), "a site out of play is held")?;
        let mut on_board = [OnBoard::default(); 6];
        for site in self.held.iter() {
            let Holding { owner, members, bodyguards, .. } = self.holding(site);
            ensure(usize::from(owner) < self.rules.players().get(), "a held site has no owner")?;
            ensure(members.may_share_a_site(), "members share a site against the rules")?;
            ensure(!members.is_empty() | (bodyguards > 0), "a held site is bare")?;
            let family = &mut on_board[usize::from(owner)];
            ensure((family.members & members).is_empty(), "a member is on two sites")?;
            family.sites |= Sites::only(site);
            family.members |= members;
            family.bodyguards += bodyguards;
        }
        // Every held site has pieces, so equal counts mean that no other site has any.
        let occupied = self.board.iter().filter(|holding| !holding.is_empty()).count();
        ensure(occupied == self.held.len(), "pieces stand on an empty site")?;
        Ok(on_board)
    }

    fn audit_family(&self, seat: Seat, on_board: OnBoard) -> Result<(), BrokenInvariant> {
        let family = self.family(seat);
        let listed = OnBoard {
            sites: family.sites,
            members: family.on_sites,
            bodyguards: family.bodyguards_on_sites,
        };
        ensure(on_board == listed, "a family and the board disagree")?;
        let (mut placed, mut twice) = (Members::NONE, Members::NONE);
        let places = [family.home, family.on_sites, family.away, family.harbour, family.left_out];
        for place in [places, family.jail].as_flattened() {
            twice |= placed & *place;
            placed |= *place;
        }
        ensure(twice.is_empty(), "a member is in two places")?;
        ensure(placed == Members::ALL, "a member is nowhere")?;
        let extra = self.named_family(seat).map_or(0, |named| named.bodyguards);
        ensure(
            family.bodyguards() <= self.rules.start_bodyguards(seat) + extra,
            "a family has gained bodyguards",
        )?;
        ensure(family.level <= self.rules.goal(), "a level is past the goal")
    }
}

#[inline]
fn ensure(holds: bool, otherwise: &'static str) -> Result<(), BrokenInvariant> {
    if holds { Ok(()) } else { Err(BrokenInvariant(otherwise)) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Member, PlayerCount, Rules};

    #[test]
    fn each_kind_of_damage_is_named() {
        let rules = Rules::standard(PlayerCount::FOUR);
        let site = rules.sites().iter().next().unwrap();
        let mut sound = Position::new(&rules);
        let don = Members::only(Member::Don);
        sound.board[site.index()] = Holding { owner: 0, members: don, ..Holding::EMPTY };
        sound.held = Sites::only(site);
        let family = &mut sound.families[0];
        (family.sites, family.on_sites, family.home) = (sound.held, don, family.home - don);
        assert_eq!(sound.audit(), Ok(()));

        let damaged = |damage: &dyn Fn(&mut Position<'_>)| {
            let mut position = sound;
            damage(&mut position);
            position.audit().unwrap_err().0
        };
        let at = site.index();
        assert_eq!(damaged(&|it| it.held = Sites::NONE), "pieces stand on an empty site");
        assert_eq!(damaged(&|it| it.board[at].owner = 4), "a held site has no owner");
        assert_eq!(damaged(&|it| it.board[at].owner = 1), "a family and the board disagree");
        assert_eq!(damaged(&|it| it.board[at].members = Members::NONE), "a held site is bare");
        assert_eq!(damaged(&|it| it.families[0].jail[4] = don), "a member is in two places");
        assert_eq!(damaged(&|it| it.families[3].home -= don), "a member is nowhere");
    }
}
