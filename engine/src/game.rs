//! A whole game: the state, the dealer and what the table remembers.

use crate::history::{FaceDown, History, Memory};
use crate::{
    Deal, Dealer, Ending, Hand, Illegal, Move, Observer, Phase, Position, Rules, Seat, Shuffled,
    State, View,
};

/// A game in progress. It deals each year by itself, so it always awaits a move or is over.
///
/// ```
/// use capone_engine::{Deal, Game, Phase, PlayerCount, Rules};
///
/// let rules = Rules::standard(PlayerCount::FOUR);
/// let game = Game::new(&rules, Deal::new(1, rules.players(), 0));
/// assert_eq!((game.position().year(), game.position().phase()), (1, Phase::Exchange));
/// assert_eq!(game.view().hand().len(), 5);
/// ```
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Game<'r, D = Shuffled> {
    pub(crate) state: State<'r>,
    pub(crate) dealer: D,
    history: History<'r>,
    pub(crate) face_down: [FaceDown; 6],
}

impl<'r> Game<'r> {
    /// A game with its first hands dealt.
    pub fn new(rules: &'r Rules, deal: Deal) -> Self {
        Self::observed(rules, Shuffled::new(deal), &mut ())
    }
}

impl<'r, D: Dealer> Game<'r, D> {
    /// Like [`Game::new`] with any dealer, and reports the first deal to `observer`.
    #[doc(hidden)]
    #[inline]
    pub fn observed(rules: &'r Rules, dealer: D, observer: &mut impl Observer) -> Self {
        let mut game = Self::undealt(rules, dealer);
        game.deal(observer);
        game
    }

    /// A game before its first [`Self::deal`]. A caller can move it into place first, which saves
    /// copying the dealt game.
    #[doc(hidden)]
    #[inline(always)]
    pub fn undealt(rules: &'r Rules, dealer: D) -> Self {
        let state = State::undealt(rules, &dealer);
        Self { state, dealer, history: History::new(state.position), face_down: Default::default() }
    }

    /// The game that [`View::suppose`] describes, with all further cards from `dealer`. The rivals have
    /// forgotten what they laid face down, since the view does not show it.
    #[doc(hidden)]
    pub fn supposed(view: &View<'r>, hand_of: impl FnMut(Seat) -> Hand, dealer: D) -> Self {
        let mut face_down: [FaceDown; 6] = Default::default();
        face_down[view.seat().index()] = *view.face_down;
        Self { state: view.suppose(hand_of), dealer, history: view.history.clone(), face_down }
    }

    /// Deals the next year.
    #[doc(hidden)]
    #[inline(always)]
    pub fn deal(&mut self, observer: &mut impl Observer) {
        self.state.deal_from(&mut self.dealer, observer);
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
    ///
    /// ```
    /// # use capone_engine::{Deal, Game, PlayerCount, Rules};
    /// use capone_engine::{Move, Picks};
    ///
    /// # let rules = Rules::standard(PlayerCount::FOUR);
    /// let mut game = Game::new(&rules, Deal::new(1, rules.players(), 0));
    /// game.play(Move::Exchange(Picks::NONE))?;
    /// assert_eq!(game.position().to_move().number(), 2);
    /// assert!(game.play(Move::Invest(1)).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn play(&mut self, mv: Move) -> Result<(), Illegal> {
        self.play_observed(mv, &mut ())
    }

    /// Like [`Self::play`], and reports events to `observer`.
    #[doc(hidden)]
    #[inline(always)]
    pub fn play_observed(&mut self, mv: Move, observer: &mut impl Observer) -> Result<(), Illegal> {
        self.view().check(mv)?;
        self.play_trusted(mv, observer);
        if self.state.position.phase() == Phase::Deal {
            self.deal(observer);
        }
        Ok(())
    }

    /// Makes a move without checking it, as [`State::play_trusted`] does, and leaves the next
    /// [`Self::deal`] to the caller.
    #[doc(hidden)]
    #[inline(always)]
    pub fn play_trusted(&mut self, mv: Move, to: &mut impl Observer) {
        let memory = Memory { history: &mut self.history, face_down: &mut self.face_down };
        self.state.apply::<true>(mv, hands_from(&mut self.dealer), &mut (memory, to));
        debug_assert_eq!(self.state.position.audit(), Ok(()));
    }

    /// The same as [`State::play_quickly`] does it.
    #[doc(hidden)]
    #[inline(always)]
    pub fn play_quickly(&mut self, mv: Move, to: &mut impl Observer) {
        let memory = Memory { history: &mut self.history, face_down: &mut self.face_down };
        self.state.play_quickly(mv, hands_from(&mut self.dealer), &mut (memory, to));
    }
}

#[inline(always)]
fn hands_from(dealer: &mut impl Dealer) -> impl FnMut(u8) -> Hand {
    #[inline(always)]
    move |count| dealer.draw_hand(count)
}
