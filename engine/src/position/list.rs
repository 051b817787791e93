//! The full list of legal moves, built from each card's targets and each site's stakes.

use super::Position;
use crate::{Card, CardKind, Hand, Move, Phase, Picks, Target};

impl Position<'_> {
    /// Hands `visit` every legal move of the seat to move, which holds `hand`.
    ///
    /// The order is fixed. In a turn it goes by card, with the discard before the card's uses;
    /// amounts go from the least up.
    ///
    /// ```
    /// # use capone_engine::{Deal, Game, PlayerCount, Rules};
    /// # let rules = Rules::standard(PlayerCount::FOUR);
    /// let game = Game::new(&rules, Deal::new(1, rules.players(), 0));
    /// let mut exchanges = 0;
    /// game.position().each_move(game.view().hand(), |_| exchanges += 1);
    /// assert_eq!(exchanges, 32, "any subset of five cards");
    /// ```
    pub fn each_move(&self, hand: Hand, mut visit: impl FnMut(Move)) {
        match self.phase {
            Phase::Deal | Phase::Over => {}
            Phase::Exchange => (0..1u16 << hand.len())
                .map(|bits| Picks::from_bits(bits as u8))
                .filter(|picks| picks.count() <= self.exchange_limit())
                .for_each(|picks| visit(Move::Exchange(picks))),
            Phase::Play => hand.distinct().for_each(|card| {
                visit(Move::Discard(card));
                self.each_use(card, &mut visit);
            }),
            Phase::Bail => (self.mover().prisoners().subsets())
                .filter(|&members| self.bail(members) <= self.mover().cash)
                .for_each(|members| visit(Move::Bail(members))),
            Phase::Rehire => (0..=self.rehire_limit()).map(Move::Rehire).for_each(visit),
            Phase::Invest => self.investments().map(Move::Invest).for_each(visit),
        }
    }

    /// Hands `visit` every move that uses `card`.
    pub fn each_use(&self, card: Card, mut visit: impl FnMut(Move)) {
        for target in self.targets(card).iter() {
            match (card.kind(), target) {
                (CardKind::Illegal(_) | CardKind::Takeover, Target::Site(site)) => {
                    self.stakes(site)
                        .iter()
                        .for_each(|stake| visit(Move::Stake { card, site, stake }));
                }
                (CardKind::Legal, _) => visit(Move::Legal(card)),
                _ => visit(Move::Action { card, target }),
            }
        }
    }
}
