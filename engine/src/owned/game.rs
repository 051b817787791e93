//! A game together with its rules and every move so far.

use std::sync::Arc;

use yoke::{Yoke, Yokeable};

use super::stacked::{Stacked, StackedYear};
use crate::record::Record;
use crate::{Cast, Deal, Dealer, Game, Illegal, Move, Rules, Seat, Shuffled};

#[derive(Clone, Yokeable)]
struct Borrowing<'r>(Game<'r, Stacked>);

/// A move that was made.
#[derive(Clone, Copy)]
pub(super) struct Logged {
    pub(super) year: u8,
    pub(super) seat: Seat,
    pub(super) mv: Move,
}

/// A [`Game`] that keeps its rules alive, and remembers its moves. Clones share the rules.
#[derive(Clone)]
pub struct OwnedGame {
    game: Yoke<Borrowing<'static>, Arc<Rules>>,
    /// The first years, if their cards are fixed. Later years are shuffled from the seed.
    stacked: Arc<[StackedYear]>,
    pub(super) seed: u64,
    /// The number of its deal among those of the seed.
    pub(super) deal: u64,
    pub(super) log: Vec<Logged>,
    /// The names of the run and the players, if the game was read from a record.
    pub(super) heading: Option<Arc<Record>>,
}

impl OwnedGame {
    /// The game that a run with this seed plays on the deal with this number.
    pub fn new(rules: Arc<Rules>, seed: u64, deal: u64) -> Self {
        let cast = Shuffled::new(Deal::new(seed, rules.players(), deal)).draw_cast(&rules);
        Self::stacked(rules, cast, Arc::default(), seed, deal)
    }

    /// Like [`Self::new`], but with this cast, and the first years have the cards of `stacked`.
    pub(super) fn stacked(
        rules: Arc<Rules>,
        cast: Cast,
        stacked: Arc<[StackedYear]>,
        seed: u64,
        deal: u64,
    ) -> Self {
        let dealer =
            Stacked::new(cast, Arc::clone(&stacked), Deal::new(seed, rules.players(), deal));
        let game =
            Yoke::attach_to_cart(rules, |rules| Borrowing(Game::observed(rules, dealer, &mut ())));
        Self { game, stacked, seed, deal, log: Vec::new(), heading: None }
    }

    /// The dealer as it was before the first deal.
    pub(super) fn first_dealer(&self) -> Stacked {
        let later = Deal::new(self.seed, self.rules().players(), self.deal);
        Stacked::new(self.get().position().cast(), Arc::clone(&self.stacked), later)
    }

    /// The rules in force.
    #[inline]
    pub fn rules(&self) -> &Arc<Rules> {
        self.game.backing_cart()
    }

    /// The game as it stands.
    #[inline]
    pub fn get(&self) -> &Game<'_, Stacked> {
        &self.game.get().0
    }

    /// Who made each move so far, and the move.
    pub fn moves(&self) -> impl Iterator<Item = (Seat, Move)> {
        self.log.iter().map(|logged| (logged.seat, logged.mv))
    }

    /// The same deals, before any move.
    #[must_use]
    pub fn rewound(&self) -> Self {
        let (rules, cast) = (Arc::clone(self.rules()), self.get().position().cast());
        Self::stacked(rules, cast, Arc::clone(&self.stacked), self.seed, self.deal)
    }

    /// Makes a move, or says why not and leaves the game as it was.
    pub fn play(&mut self, mv: Move) -> Result<(), Illegal> {
        let position = self.get().position();
        let logged = Logged { year: position.year(), seat: position.to_move(), mv };
        self.game.with_mut_return(move |game| game.0.play(mv))?;
        self.log.push(logged);
        Ok(())
    }
}
