//! The observer that follows the course of a game: each year's order, and each round of cards.

use capone_engine::{Event, Hand, Income, Mechanism, Move, Observer, Position, Seat};

use super::observer::YEARS_FOLLOWED;

/// What a turn does with its card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TurnKind {
    /// It stakes pieces, with a business card or the takeover.
    Stake,
    /// It uses a legal business.
    Legal,
    /// It uses any other action card.
    Action,
    /// It discards the card.
    Discard,
}

impl TurnKind {
    /// All of them, with their names.
    pub const ALL: [(Self, &str); 4] = [
        (Self::Stake, "stake"),
        (Self::Legal, "legal"),
        (Self::Action, "action"),
        (Self::Discard, "discard"),
    ];
}

/// One year's order and income.
#[derive(Clone, Copy, Debug)]
pub(super) struct YearRecord {
    /// The seat at each place.
    pub(super) order: [Seat; 6],
    /// By seat.
    pub(super) income: [i64; 6],
}

/// One round of cards, summed over all years.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RoundRecord {
    /// By [`TurnKind`].
    pub(super) turns: [i64; 4],
    pub(super) staked: i64,
}

/// Counts over one game. Money is in thousands.
#[derive(Clone, Debug, Default)]
pub struct CourseObserver {
    pub(super) years: [Option<YearRecord>; YEARS_FOLLOWED],
    pub(super) this_year: Option<YearRecord>,
    pub(super) rounds: [RoundRecord; Hand::CAPACITY],
    /// By [`Mechanism::index`].
    pub(super) uses: [i64; Mechanism::ALL.len()],
}

impl Observer for CourseObserver {
    #[inline]
    fn see(&mut self, event: Event, position: &Position<'_>) {
        match event {
            Event::YearBegan => {
                let mut order = Seat::ALL;
                order.iter_mut().zip(position.order()).for_each(|(slot, seat)| *slot = seat);
                self.this_year = Some(YearRecord { order, income: [0; 6] });
            }
            Event::Paid { seat, amount, source } if source != Income::Sale => {
                if let Some(year) = &mut self.this_year {
                    year.income[seat.index()] += i64::from(amount.thousands());
                }
            }
            Event::Chose { mv, .. } => self.chose(mv, position),
            Event::YearEnded => {
                if let Some(year) = self.years.get_mut(usize::from(position.year()) - 1) {
                    *year = self.this_year;
                }
            }
            _ => {}
        }
    }
}

impl CourseObserver {
    fn chose(&mut self, mv: Move, position: &Position<'_>) {
        if let Some(mechanism) = Mechanism::of(position, mv) {
            self.uses[mechanism.index()] += 1;
        }
        let rules = position.rules();
        let (kind, staked) = match mv {
            Move::Stake { stake, .. } => (TurnKind::Stake, rules.stake_value(stake).thousands()),
            Move::Legal(_) => (TurnKind::Legal, 0),
            Move::Action { .. } => (TurnKind::Action, 0),
            Move::Discard(_) => (TurnKind::Discard, 0),
            _ => return,
        };
        let turns_played = usize::from(rules.turns_a_year() - position.turns_left());
        let round = &mut self.rounds[turns_played / rules.players().get()];
        round.turns[kind as usize] += 1;
        round.staked += i64::from(staked);
    }
}
