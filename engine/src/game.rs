//! A whole game: the state, the dealer and what the table remembers.

use crate::history::{FaceDown, History, Memory};
use crate::{
    Deal, Dealer, Ending, Hand, Illegal, Move, Observer, Phase, Position, Rules, Shuffled, State,
    View,
};

/// A game in progress. It deals each year by itself, so it always awaits a move or is over.
#[derive(Clone, Debug)]
pub struct Game<'r, D = Shuffled> {
    pub(crate) state: State<'r>,
    pub(crate) dealer: D,
    history: History<'r>,
    pub(crate) face_down: [FaceDown; 6],
}

impl<'r> Game<'r> {
    /// A game with its first hands dealt.
    pub fn new(rules: &'r Rules, deal: Deal) -> Self {
        Self::observed(rules, Shuffled::new(rules, deal), &mut ())
    }
}

impl<'r, D: Dealer> Game<'r, D> {
    #[doc(hidden)]
    #[inline]
    pub fn observed(rules: &'r Rules, dealer: D, observer: &mut impl Observer) -> Self {
        let position = Position::new(rules);
        let mut game = Self {
            state: State { position, hands: [Hand::EMPTY; 6] },
            dealer,
            history: History::new(position),
            face_down: Default::default(),
        };
        game.deal(observer);
        game
    }

    #[inline(never)]
    fn deal(&mut self, observer: &mut impl Observer) {
        let position = &self.state.position;
        self.dealer.shuffle(position.rules(), position.year() + 1);
        self.state.deal_observed(|count| self.dealer.draw_hand(count), observer);
        self.history.begin_year(&self.state.position);
        self.face_down = Default::default();
    }

    /// All that is public.
    #[inline]
    pub fn position(&self) -> &Position<'r> {
        &self.state.position
    }

    /// The whole state, for tests and tools.
    #[doc(hidden)]
    pub fn state(&self) -> &State<'r> {
        &self.state
    }

    /// The result, once the game is over.
    #[inline]
    pub fn ending(&self) -> Option<Ending> {
        self.state.position.ending()
    }

    /// What the seat to move may see.
    #[inline]
    pub fn view(&self) -> View<'_> {
        let seat = self.state.position.to_move();
        View {
            position: &self.state.position,
            history: &self.history,
            hand: self.state.hand(seat),
            face_down: &self.face_down[seat.index()],
        }
    }

    /// Makes a move, or says why not and leaves the game as it was.
    pub fn play(&mut self, mv: Move) -> Result<(), Illegal> {
        self.play_observed(mv, &mut ())
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn play_observed(&mut self, mv: Move, observer: &mut impl Observer) -> Result<(), Illegal> {
        self.dispatch::<true, _>(mv, observer)
    }

    /// Has the contract of [`State::play_trusted`].
    #[doc(hidden)]
    #[inline(always)]
    pub fn play_trusted(&mut self, mv: Move, observer: &mut impl Observer) {
        let _unchecked = self.dispatch::<false, _>(mv, observer);
    }

    /// Checking, remembering and applying each ask what kind of move it is. In a copy of them for
    /// each common kind the compiler knows the answer. `COPY` keeps it from merging the copies.
    #[inline(always)]
    fn dispatch<const CHECK: bool, O: Observer>(
        &mut self,
        mv: Move,
        to: &mut O,
    ) -> Result<(), Illegal> {
        if const { !O::BLIND } {
            // Copies for every observer would cost more in building than they save in play.
            return self.make::<CHECK, 4>(mv, to);
        }
        match mv {
            Move::Stake { card, site, stake } => {
                self.make::<CHECK, 0>(Move::Stake { card, site, stake }, to)
            }
            Move::Discard(card) => self.make::<CHECK, 1>(Move::Discard(card), to),
            Move::Exchange(picks) => self.make::<CHECK, 2>(Move::Exchange(picks), to),
            Move::Invest(steps) => self.make::<CHECK, 3>(Move::Invest(steps), to),
            _ => self.make::<CHECK, 4>(mv, to),
        }
    }

    #[inline(always)]
    fn make<const CHECK: bool, const COPY: u8>(
        &mut self,
        mv: Move,
        to: &mut impl Observer,
    ) -> Result<(), Illegal> {
        let position = &self.state.position;
        if CHECK {
            position.check(self.state.hand(position.to_move()), mv)?;
        }
        let memory = Memory { history: &mut self.history, face_down: &mut self.face_down };
        self.state.apply(mv, |count| self.dealer.draw_hand(count), &mut (memory, &mut *to));
        if self.state.position.phase() == Phase::Deal {
            self.deal(to);
        }
        debug_assert_eq!(self.state.position.audit(), Ok(()));
        Ok(())
    }
}
