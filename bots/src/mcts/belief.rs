//! The belief: determinizations (redeals) of the hidden cards, sampled from their posterior given the
//! rivals' moves.
//!
//! The unseen cards lie in a row: each rival's face-down discards and hand, then the cards that
//! each gave up, then the stock. A Metropolis chain swaps two of them at a time.

use std::hint::select_unpredictable;

use capone_engine::{Card, Hand, Phase, Pile, Seat, State, Stream, View};
use fearless_simd::Level;

use super::evidence::{Evidence, GuessedHand};
use crate::heuristic::Policy;
use crate::vectors::vectorised;

/// The burn-in of the chain from its uniform start, in sweeps.
const BURN_IN: usize = 40;

/// Stands for the stock among the seats that gave cards up.
const STOCK: usize = Seat::ALL.len();

/// Where a card is that a rival holds or has discarded.
#[derive(Clone, Copy)]
struct Slot {
    rival: Seat,
    /// Its place in the rival's [`GuessedHand`].
    place: u8,
}

#[derive(Clone)]
struct Rival {
    evidence: Evidence,
    /// The cards that the row now assigns to it, with those that it has shown.
    guess: GuessedHand,
    /// The likelihood of its moves, given those cards.
    likelihood: f32,
}

impl Rival {
    fn new() -> Self {
        let guess = GuessedHand { cards: [Card::OFFER; Hand::CAPACITY], held: 0 };
        Self { evidence: Evidence::default(), guess, likelihood: 1.0 }
    }

    /// Its likelihood as it is kept, and that of a guess which has changed since.
    #[inline(always)]
    fn likelihood_before_and_now(&self) -> (f32, f32) {
        (self.likelihood, self.evidence.likelihood_of_having(&self.guess))
    }
}

pub(super) struct Belief {
    infers: bool,
    rivals: [Rival; 6],
    row: Vec<Card>,
    /// For each card at the row's start, which is with a rival.
    slots: Vec<Slot>,
    /// For each of the others: the index of the seat that gave it up, or [`STOCK`].
    givers: Vec<usize>,
    /// By giver and by card, the likelihood of the card's being there.
    giving: [[f32; 32]; STOCK + 1],
    /// Where the stock begins in the row.
    stock: usize,
}

impl Belief {
    pub(super) fn new(infers: bool) -> Self {
        let most = usize::from(u8::MAX);
        Self {
            infers,
            rivals: Seat::ALL.map(|_| Rival::new()),
            row: Vec::with_capacity(most),
            slots: Vec::with_capacity(most),
            givers: Vec::with_capacity(most),
            giving: [[1.0; 32]; _],
            stock: 0,
        }
    }

    /// Conditions on what `view` shows, and burns in a new chain.
    pub(super) fn observe<'p>(
        &mut self,
        policy_of: impl Fn(Seat) -> &'p Policy,
        view: &View<'_>,
        stream: &mut Stream,
    ) {
        self.rivals.iter_mut().for_each(|rival| rival.evidence.clear());
        if self.infers {
            view.retrace_feuds(|position, feuds, mv| {
                let seat = position.to_move();
                if seat != view.seat() {
                    self.rivals[seat.index()].evidence.note(policy_of(seat), position, feuds, mv);
                }
            });
        }
        self.row.clear();
        self.row.extend_from_slice(Pile::new(&view.unseen()).cards());
        stream.shuffle(&mut self.row);

        self.slots.clear();
        self.givers.clear();
        for seat in view.rules().players().rivals_of(view.seat()) {
            self.deal_to(seat, view.position().family(seat).cards().into());
            let evidence = &self.rivals[seat.index()].evidence;
            self.giving[seat.index()] = evidence.likelihoods_of_giving();
            self.givers.resize(self.givers.len() + evidence.exchanged, seat.index());
        }
        self.stock = self.slots.len() + self.givers.len();
        self.givers.resize(self.row.len() - self.slots.len(), STOCK);
        self.advance(BURN_IN, stream);
    }

    /// Gives a rival the next cards of the row: its discards, from the first on, and then its hand.
    fn deal_to(&mut self, seat: Seat, held: usize) {
        let rival = &mut self.rivals[seat.index()];
        rival.guess.held = held;
        let turns = rival.evidence.shown_backwards().enumerate().rev();
        let played = turns.map(|(turns_ago, shown)| (held + turns_ago, shown));
        for (place, shown) in played.chain((0..held).map(|place| (place, None))) {
            rival.guess.cards[place] = shown.unwrap_or_else(|| {
                self.slots.push(Slot { rival: seat, place: place as u8 });
                self.row[self.slots.len() - 1]
            });
        }
        rival.likelihood = rival.evidence.likelihood_of_having(&rival.guess);
    }

    /// The next sample of the chain, thinned by `sweeps`. The exchanges still to come draw from [`Self::stock`].
    pub(super) fn redeal<'g>(
        &mut self,
        view: &View<'g>,
        sweeps: usize,
        stream: &mut Stream,
    ) -> State<'g> {
        self.advance(sweeps, stream);
        if view.position().phase() == Phase::Exchange {
            stream.shuffle(&mut self.row[self.stock..]);
        }
        view.suppose(|seat| {
            let GuessedHand { cards, held } = self.rivals[seat.index()].guess;
            cards[..held].iter().copied().collect()
        })
    }

    /// The stock of the last redeal.
    pub(super) fn stock(&self) -> &[Card] {
        &self.row[self.stock..]
    }

    /// Moves the chain on by some sweeps.
    #[inline(never)]
    fn advance(&mut self, sweeps: usize, stream: &mut Stream) {
        vectorised!(Level::new(), _simd => {
            // A copy can stay in registers.
            let mut copy = stream.clone();
            for _ in 0..sweeps {
                self.sweep(&mut copy);
            }
            *stream = copy;
        })
    }

    /// Proposes one swap for each card that a rival has had. Each is a Metropolis step.
    #[inline(always)]
    fn sweep(&mut self, stream: &mut Stream) {
        let (cards, with_rivals) = (self.row.len() as u32, self.slots.len());
        for from in 0..with_rivals {
            match stream.below(cards) as usize {
                to if to < with_rivals => self.try_swap_among_rivals(from, to, stream.unit()),
                to => self.try_swap_with_rival(from, to, stream.unit()),
            }
        }
        // The cards given up matter only by not being elsewhere.
        for from in with_rivals..self.stock {
            let to = with_rivals + stream.below(cards - with_rivals as u32) as usize;
            self.try_swap_beyond_rivals(from, to, stream.unit());
        }
    }

    /// Both cards are with rivals, perhaps with the same. Here and below, `luck` is uniform from 0 to 1.
    #[inline(always)]
    fn try_swap_among_rivals(&mut self, from: usize, to: usize, luck: f64) {
        self.guess(from, self.row[to]);
        self.guess(to, self.row[from]);
        let [one, other] = [from, to].map(|at| self.slots[at].rival.index());
        let (mut before, mut after) = ([1.0; 2], [1.0; 2]);
        (before[0], after[0]) = self.rivals[one].likelihood_before_and_now();
        if other != one {
            (before[1], after[1]) = self.rivals[other].likelihood_before_and_now();
        }
        if is_accepted(before, after, luck) {
            self.rivals[other].likelihood = after[1];
            self.rivals[one].likelihood = after[0];
            self.row.swap(from, to);
        } else {
            self.guess(from, self.row[from]);
            self.guess(to, self.row[to]);
        }
    }

    /// Only the card at `from` is with a rival.
    #[inline(always)]
    fn try_swap_with_rival(&mut self, from: usize, to: usize, luck: f64) {
        let (leaving, coming, rival) =
            (self.row[from], self.row[to], self.slots[from].rival.index());
        self.guess(from, coming);
        let (before, after) = self.rivals[rival].likelihood_before_and_now();
        let (giving_before, giving_after) =
            (self.giving_at(to, coming), self.giving_at(to, leaving));
        let is_accepted = is_accepted([before, giving_before], [after, giving_after], luck);
        self.rivals[rival].likelihood = select_unpredictable(is_accepted, after, before);
        self.swap_if(is_accepted, from, to);
        self.guess(from, self.row[from]);
    }

    /// Neither card is with a rival.
    #[inline(always)]
    fn try_swap_beyond_rivals(&mut self, from: usize, to: usize, luck: f64) {
        let (leaving, coming) = (self.row[from], self.row[to]);
        let before = [self.giving_at(from, leaving), self.giving_at(to, coming)];
        let after = [self.giving_at(from, coming), self.giving_at(to, leaving)];
        self.swap_if(is_accepted(before, after, luck), from, to);
    }

    /// It takes no branch, since the processor could not predict one.
    #[inline(always)]
    fn swap_if(&mut self, is_accepted: bool, from: usize, to: usize) {
        let (leaving, coming) = (self.row[from], self.row[to]);
        self.row[from] = select_unpredictable(is_accepted, coming, leaving);
        self.row[to] = select_unpredictable(is_accepted, leaving, coming);
    }

    /// Puts `card` into a rival's guessed hand, for a place of the row.
    #[inline(always)]
    fn guess(&mut self, at: usize, card: Card) {
        let Slot { rival, place } = self.slots[at];
        self.rivals[rival.index()].guess.cards[usize::from(place) % Hand::CAPACITY] = card;
    }

    /// The likelihood of `card` at a place of the row that is with no rival.
    #[inline(always)]
    fn giving_at(&self, at: usize, card: Card) -> f32 {
        self.giving[self.givers[at - self.slots.len()]][card.index()]
    }
}

/// Metropolis's rule, given the two likelihoods that a swap changes.
#[inline(always)]
fn is_accepted(before: [f32; 2], after: [f32; 2], luck: f64) -> bool {
    let product = |[one, other]: [f32; 2]| f64::from(one) * f64::from(other);
    product(before) * luck <= product(after)
}
