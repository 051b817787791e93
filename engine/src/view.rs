//! What one seat may see.

use crate::history::{FaceDown, History};
use crate::{
    CardCounts, CashFlow, Feuds, Hand, Illegal, Money, Move, Pile, Position, PublicMove, Rules,
    Seat, State, Stream,
};

/// All that the seat to move knows: its own cards, and what is public.
///
/// A view holds no reference to another hand, the stock or a seed, so a bot cannot peek.
///
/// ```
/// # use capone_engine::{Deal, Game, PlayerCount, Rules};
/// # let rules = Rules::standard(PlayerCount::FOUR);
/// let game = Game::new(&rules, Deal::new(1, rules.players(), 0));
/// let view = game.view();
/// assert_eq!((view.seat().number(), view.hand().len()), (1, 5));
/// assert_eq!(view.unseen().total(), 51);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct View<'g> {
    pub(crate) position: &'g Position<'g>,
    pub(crate) history: &'g History<'g>,
    pub(crate) hand: Hand,
    pub(crate) face_down: &'g FaceDown,
}

impl<'g> View<'g> {
    /// The rules in force.
    #[inline]
    pub fn rules(&self) -> &'g Rules {
        self.position.rules()
    }

    /// The board and the families. It offers a turn's moves in stages.
    #[inline]
    pub fn position(&self) -> &'g Position<'g> {
        self.position
    }

    /// Whose view this is.
    #[inline]
    pub fn seat(&self) -> Seat {
        self.position.to_move()
    }

    /// The seat's cards.
    #[inline]
    pub fn hand(&self) -> Hand {
        self.hand
    }

    /// The cards that the seat gave up in this year's exchange.
    #[inline]
    pub fn exchanged(&self) -> Hand {
        self.face_down.exchanged
    }

    /// The cards that the seat has discarded face down this year.
    #[inline]
    pub fn discarded(&self) -> Hand {
        self.face_down.discarded
    }

    /// [`Self::exchanged`] and [`Self::discarded`] together.
    #[doc(hidden)]
    #[inline]
    pub fn laid_aside(&self) -> &'g CardCounts {
        &self.face_down.counts
    }

    /// The cards that the seat has not seen this year: in rivals' hands, face down or in the stock.
    #[inline]
    pub fn unseen(&self) -> CardCounts {
        let unshown = self.rules().deck().without(self.position.shown());
        unshown.without(self.laid_aside()).without(&self.hand.counts())
    }

    /// This year's moves, in order.
    #[doc(hidden)]
    #[inline]
    pub fn public_moves(&self) -> &'g [PublicMove] {
        self.history.moves()
    }

    /// Hands each of this year's moves to `visit` in order, with the position in which it was made.
    #[inline]
    pub fn retrace(&self, mut visit: impl FnMut(&Position<'g>, PublicMove)) {
        self.retrace_feuds(|position, _, mv| visit(position, mv));
    }

    /// Like [`Self::retrace`], and also gives the feuds as they stood at each move.
    #[doc(hidden)]
    #[inline]
    pub fn retrace_feuds(&self, mut visit: impl FnMut(&Position<'g>, &Feuds, PublicMove)) {
        let (mut position, mut feuds) = (self.history.year_start, self.history.feuds_at_year_start);
        for &mv in self.history.moves() {
            visit(&position, &feuds, mv);
            position.apply_public(mv, &mut feuds);
        }
    }

    #[doc(hidden)]
    #[inline]
    pub fn feuds(&self) -> &'g Feuds {
        &self.history.feuds
    }

    /// The value of all of `victim`'s pieces that `by` has hit in this game.
    #[inline]
    pub fn harm(&self, victim: Seat, by: Seat) -> Money {
        self.feuds().harm(victim, by)
    }

    /// Who last hit a piece of `victim`'s in this game.
    #[inline]
    pub fn last_hit_by(&self, victim: Seat) -> Option<Seat> {
        self.feuds().last_hit_by(victim)
    }

    /// Says whether the seat may make this move, and why not.
    #[inline]
    pub fn check(&self, mv: Move) -> Result<(), Illegal> {
        self.position.check(self.hand, mv)
    }

    /// What a move would pay or cost each family at once, or why the seat may not make it.
    pub fn cash_flow(&self, mv: Move) -> Result<CashFlow, Illegal> {
        self.check(mv).map(|()| self.position.cash_flow(mv))
    }

    /// Every legal move, in the order of [`Position::each_move`]. There can be thousands.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        self.position.each_move(self.hand, |mv| moves.push(mv));
        moves
    }

    /// The state in which each rival holds what `hand_of` says, asked clockwise from this seat.
    ///
    /// # Panics
    /// If a hand has not as many cards as that rival holds.
    ///
    /// ```
    /// # use capone_engine::{Deal, Game, PlayerCount, Rules};
    /// use capone_engine::{Card, Seat};
    ///
    /// # let rules = Rules::standard(PlayerCount::FOUR);
    /// let game = Game::new(&rules, Deal::new(1, rules.players(), 0));
    /// // What if every rival held nothing but offers?
    /// let state = game.view().suppose(|_| [Card::OFFER; 5].into_iter().collect());
    /// assert!(state.hand(Seat::ALL[3]).contains(Card::OFFER));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn suppose(&self, mut hand_of: impl FnMut(Seat) -> Hand) -> State<'g> {
        let mut hands = [Hand::EMPTY; 6];
        hands[self.seat().index()] = self.hand;
        for rival in self.rules().players().rivals_of(self.seat()) {
            let hand = hand_of(rival);
            let held = usize::from(self.position.family(rival).cards());
            assert!(hand.len() == held, "seat {rival} holds {held} cards");
            hands[rival.index()] = hand;
        }
        State { position: *self.position, hands }
    }

    /// A state with the rivals' hands drawn uniformly from the unseen cards, and the cards left over.
    ///
    /// ```
    /// # use capone_engine::{Deal, Game, PlayerCount, Rules};
    /// use capone_engine::Stream;
    ///
    /// # let rules = Rules::standard(PlayerCount::FOUR);
    /// let game = Game::new(&rules, Deal::new(1, rules.players(), 0));
    /// let (state, rest) = game.view().redeal(&mut Stream::new(7));
    /// assert_eq!(state.hand(game.view().seat()), game.view().hand());
    /// assert_eq!(rest.cards().len(), 36);
    /// ```
    pub fn redeal(&self, stream: &mut Stream) -> (State<'g>, Pile) {
        let mut pile = Pile::new(&self.unseen());
        let state =
            self.suppose(|rival| pile.draw_hand(self.position.family(rival).cards(), stream));
        (state, pile)
    }
}
