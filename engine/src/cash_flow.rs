//! What a move pays or costs at once.

use crate::Seat;

/// How a move changes each family's cash at once: its price, what its card pays or takes, and all
/// house rules that it sets off. What follows at the end of the round or the year is left out.
///
/// ```
/// use capone_engine::{Deal, Game, Move, Phase, Picks, PlayerCount, Rules};
///
/// let fine = [("house.fine.when", "discard"), ("house.fine.cost", "10k")];
/// let rules = Rules::with(PlayerCount::FOUR, &fine)?;
/// let mut game = Game::new(&rules, Deal::new(1, rules.players(), 0));
/// while game.position().phase() == Phase::Exchange {
///     game.play(Move::Exchange(Picks::NONE))?;
/// }
/// let view = game.view();
/// let discard = Move::Discard(view.hand().get(0).expect("the hand is full"));
/// assert_eq!(view.cash_flow(discard)?.dollars(view.seat()), -10_000);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CashFlow(pub(crate) [i64; 6]);

impl CashFlow {
    /// The dollars that a seat gains; below 0, that it pays.
    #[inline]
    pub fn dollars(&self, seat: Seat) -> i64 {
        self.0[seat.index()]
    }
}
