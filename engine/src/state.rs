//! A position with everybody's hand.

use crate::{
    Card, Dealer, Event, Hand, Illegal, Move, NextCard, Observer, Phase, Position, Rules, Seat,
    Stream,
};

/// A position with a hand for every seat: small, `Copy`, and made for search.
///
/// A bot gets one only from [`View::suppose`](crate::View::suppose) or
/// [`View::redeal`](crate::View::redeal), with hidden cards of its own choosing.
/// It has no stock, so whoever plays an exchange or deals a year supplies the cards.
///
/// ```
/// # use capone_engine::{Deal, Game, PlayerCount, Rules};
/// use capone_engine::{Phase, Pile, Stream};
///
/// # let rules = Rules::standard(PlayerCount::FOUR);
/// let game = Game::new(&rules, Deal::new(1, rules.players(), 0));
/// // A rollout: guess the hidden cards, play the year out, and deal the next.
/// let stream = &mut Stream::new(7);
/// let (mut state, mut stock) = game.view().redeal(stream);
/// while state.position().phase() != Phase::Deal {
///     let (position, mut last) = (state.position(), None);
///     position.each_move(state.hand(position.to_move()), |mv| last = Some(mv));
///     state.play(last.expect("there is always a move"), || stock.draw(stream))?;
/// }
/// let mut deck = Pile::new(rules.deck());
/// state.draw_start_player(stream);
/// state.deal(|| deck.draw(stream));
/// assert_eq!(state.position().year(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct State<'r> {
    pub(crate) position: Position<'r>,
    pub(crate) hands: [Hand; 6],
}

impl<'r> State<'r> {
    /// A game's start, before the first [`Self::deal_from`].
    #[doc(hidden)]
    #[inline(always)]
    pub fn undealt(rules: &'r Rules, dealer: &impl Dealer) -> Self {
        let mut position = Position::new(rules);
        if !rules.named_families().is_empty() {
            position.seat_cast(dealer.draw_cast(rules));
        }
        Self { position, hands: [Hand::EMPTY; 6] }
    }

    /// All that is public.
    #[inline]
    pub fn position(&self) -> &Position<'r> {
        &self.position
    }

    /// A seat's cards.
    #[inline]
    pub fn hand(&self, seat: Seat) -> Hand {
        self.hands[seat.index()]
    }

    /// Makes a move, or says why not and leaves the state as it was.
    /// An exchange takes its new cards from `draw`.
    #[inline]
    pub fn play(&mut self, mv: Move, draw: impl FnMut() -> Card) -> Result<(), Illegal> {
        self.position.check(self.hand(self.position.to_move()), mv)?;
        self.play_trusted(mv, draw);
        Ok(())
    }

    /// Makes a move that the caller knows to be legal. Any other move gives a meaningless state or
    /// a panic; debug builds always panic.
    #[inline]
    pub fn play_trusted(&mut self, mv: Move, draw: impl FnMut() -> Card) {
        self.play_trusted_before(&mut (), mv, draw);
    }

    /// Like [`Self::play_trusted`], and reports events to `observer`.
    #[doc(hidden)]
    #[inline(always)]
    pub fn play_trusted_before(
        &mut self,
        observer: &mut impl Observer,
        mv: Move,
        draw: impl FnMut() -> Card,
    ) {
        self.apply::<true>(mv, hands_of(draw), observer);
    }

    /// Like [`Self::play_trusted_before`] for a hot loop, under rules that have no house rule. An
    /// exchange takes all its new cards from `draw` at once.
    #[doc(hidden)]
    #[inline(always)]
    pub fn play_quickly(&mut self, mv: Move, draw: impl FnMut(u8) -> Hand, to: &mut impl Observer) {
        // The hands, the observer and the position all branch on the kind of move. Each common kind
        // gets its own inlined copy of `apply`, in which those branches vanish.
        match mv {
            Move::Stake { card, site, stake } => {
                self.copy_of_apply::<1>(Move::Stake { card, site, stake }, draw, to);
            }
            Move::Discard(card) => self.copy_of_apply::<2>(Move::Discard(card), draw, to),
            _ => self.copy_of_apply::<0>(mv, draw, to),
        }
        debug_assert_eq!(self.position.audit(), Ok(()));
    }

    /// Makes the move that [`Position::sample_turn`] would draw, under rules that have no house rule.
    /// `next` is of the mover's hand and of `stream`.
    #[doc(hidden)]
    #[inline(always)]
    pub fn play_sampled_turn(&mut self, next: NextCard, stream: &mut Stream) {
        let hand = &mut self.hands[self.position.to_move().index()];
        *hand = hand.without(next.card());
        self.position.play_sampled_turn(next, stream);
        debug_assert_eq!(self.position.audit(), Ok(()));
    }

    /// Distinct values of `COPY` keep the compiler from merging the copies again.
    #[inline(always)]
    fn copy_of_apply<const COPY: u8>(
        &mut self,
        mv: Move,
        draw: impl FnMut(u8) -> Hand,
        to: &mut impl Observer,
    ) {
        self.apply::<false>(mv, draw, to);
    }

    /// Draws the coming year's start player, if the rules ask for a lot. Otherwise it does nothing,
    /// and takes nothing from `stream`.
    ///
    /// # Panics
    /// Unless the phase is [`Phase::Deal`].
    #[inline]
    pub fn draw_start_player(&mut self, stream: &mut Stream) {
        assert!(self.position.phase() == Phase::Deal, "lots are drawn only between years");
        if self.position.awaits_lot() {
            self.position.open_with(stream.seat(self.position.rules().players()));
        }
    }

    /// Deals the next year from `draw`. Call [`Self::draw_start_player`] first, or a start by lot
    /// falls to the next seat.
    ///
    /// # Panics
    /// Unless the phase is [`Phase::Deal`].
    #[inline]
    pub fn deal(&mut self, draw: impl FnMut() -> Card) {
        self.deal_observed(hands_of(draw), &mut ());
    }

    /// Has `dealer` draw any lot for the next year, shuffle and deal.
    #[doc(hidden)]
    #[inline(always)]
    pub fn deal_from(&mut self, dealer: &mut impl Dealer, to: &mut impl Observer) {
        let (rules, year) = (self.position.rules(), self.position.year() + 1);
        if self.position.awaits_lot() {
            self.position.open_with(dealer.draw_start_player(rules, year));
        }
        dealer.shuffle(rules, year);
        self.deal_observed(
            #[inline(always)]
            |count| dealer.draw_hand(count),
            to,
        );
    }

    #[inline(always)]
    fn deal_observed(&mut self, mut draw: impl FnMut(u8) -> Hand, to: &mut impl Observer) {
        assert!(self.position.phase() == Phase::Deal, "cards are dealt only between years");
        self.position.begin_year();
        to.see(Event::YearBegan, &self.position);
        let rules = self.position.rules();
        for seat in rules.players().seats() {
            let hand = draw(rules.hand_size());
            self.hands[seat.index()] = hand;
            to.see(Event::Dealt { seat, hand }, &self.position);
        }
        self.position.pay_for_the_deal(to);
    }

    #[inline(always)]
    pub(crate) fn apply<const HOUSE_RULES: bool>(
        &mut self,
        mv: Move,
        mut draw: impl FnMut(u8) -> Hand,
        to: &mut impl Observer,
    ) {
        let seat = self.position.to_move();
        let hand = &mut self.hands[seat.index()];
        debug_assert_eq!(self.position.check(*hand, mv), Ok(()), "{mv:?}");
        to.see(Event::Chose { seat, mv }, &self.position);
        if let Some(card) = mv.card() {
            *hand = hand.without(card);
        } else if let Move::Exchange(picks) = mv {
            let (gave, kept) = hand.split(picks);
            let drew = draw(picks.count());
            *hand = kept.joined(drew);
            to.see(Event::Exchanged { seat, gave, drew }, &self.position);
        }
        self.position.apply::<HOUSE_RULES>(mv, to);
    }
}

/// Draws whole hands from a source of single cards.
#[inline]
fn hands_of(mut draw: impl FnMut() -> Card) -> impl FnMut(u8) -> Hand {
    move |count| (0..count).map(|_| draw()).collect()
}
