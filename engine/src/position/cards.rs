//! What the card of a turn does.

use super::{Holding, Position};
use crate::{Card, Fate, Income, Move, Observer, Site, Sites, Stake};

impl Position<'_> {
    /// Uses or discards a card, without any house rule.
    #[inline(always)]
    pub(super) fn play_card(&mut self, mv: Move, to: &mut impl Observer) {
        match mv {
            Move::Stake { card, site, stake } => {
                self.shown[card] += 1;
                self.stake(card, site, stake, to);
            }
            Move::Discard(card) if self.rules.discard_face_up() => self.shown[card] += 1,
            Move::Discard(_) => {}
            Move::Legal(card) => {
                self.shown[card] += 1;
                self.open_legal_business(card, to);
            }
            Move::Action { card, target } => {
                self.shown[card] += 1;
                self.act(card, target, to);
            }
            Move::Exchange(_) | Move::Bail(_) | Move::Rehire(_) | Move::Invest(_) => {}
        }
    }

    #[inline]
    fn open_legal_business(&mut self, card: Card, to: &mut impl Observer) {
        self.legal_used |= 1 << card.index();
        let family = self.mover_mut();
        family.bodyguards_home -= 1;
        family.bodyguards_legal += 1;
        self.pay(self.to_move, self.rules.legal_income(self.mover().level), Income::Legal, to);
    }

    #[inline(always)]
    fn stake(&mut self, card: Card, site: Site, stake: Stake, to: &mut impl Observer) {
        let seat = self.to_move;
        if self.holding(site).is_held_against(seat) {
            let spared = card == Card::TAKEOVER && self.rules.takeover_sends_home();
            self.clear(site, if spared { Fate::Home } else { Fate::Harbour }, to);
        }
        let holding = self.holding(site);
        self.board[site.index()] = Holding {
            owner: seat.index() as u8,
            members: holding.members | stake.members,
            bodyguards: holding.bodyguards + stake.bodyguards,
            spare: 0,
        };
        self.held |= Sites::only(site);
        let family = self.mover_mut();
        family.sites |= Sites::only(site);
        family.home -= stake.members;
        family.on_sites |= stake.members;
        family.bodyguards_home -= stake.bodyguards;
        family.bodyguards_on_sites += stake.bodyguards;
    }
}
