//! The belief: determinizations (redeals) of the hidden cards, sampled from their posterior given the
//! rivals' moves.
//!
//! The unseen cards lie in a row: each rival's face-down discards and hand, then the cards that
//! each gave up, then the stock. A Metropolis chain swaps two of them at a time.

use std::ops::Range;

use capone_engine::{Card, Phase, Pile, Seat, State, Stream, View};

use super::evidence::Evidence;
use crate::heuristic::Policy;

/// The burn-in of the chain from its uniform start, in sweeps.
const BURN_IN: usize = 40;

/// Where an unseen card is.
#[derive(Clone, Copy)]
enum Location {
    /// In a rival's hand, or discarded by it.
    With(Seat),
    /// Given up in a rival's exchange.
    GivenBy(Seat),
    Stock,
}

#[derive(Clone, Default)]
struct Rival {
    evidence: Evidence,
    /// Where its discards and its hand lie in the row.
    face_down: Range<usize>,
    held: Range<usize>,
    /// The likelihood of its moves, given the cards that the row now assigns to it.
    likelihood: f32,
}

pub(super) struct Belief {
    infers: bool,
    rivals: [Rival; 6],
    row: Vec<Card>,
    locations: Vec<Location>,
    /// How many cards at the row's start are [`Location::With`] a rival.
    with_rivals: usize,
    stock: usize,
}

impl Belief {
    pub(super) fn new(infers: bool) -> Self {
        let most = usize::from(u8::MAX);
        Self {
            infers,
            rivals: Default::default(),
            row: Vec::with_capacity(most),
            locations: Vec::with_capacity(most),
            with_rivals: 0,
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

        let seats = view.rules().players().rivals_of(view.seat());
        self.locations.clear();
        for seat in seats.clone() {
            let (rival, start) = (&mut self.rivals[seat.index()], self.locations.len());
            let held = usize::from(view.position().family(seat).cards());
            rival.face_down = start..start + rival.evidence.face_down;
            rival.held = rival.face_down.end..rival.face_down.end + held;
            self.locations.resize(rival.held.end, Location::With(seat));
            self.rivals[seat.index()].likelihood = self.likelihood(seat);
        }
        self.with_rivals = self.locations.len();
        for seat in seats {
            let given = self.rivals[seat.index()].evidence.exchanged;
            self.locations.resize(self.locations.len() + given, Location::GivenBy(seat));
        }
        self.stock = self.locations.len();
        self.locations.resize(self.row.len(), Location::Stock);
        (0..BURN_IN).for_each(|_| self.sweep(stream));
    }

    /// The next sample of the chain, thinned by `sweeps`. The exchanges still to come draw from [`Self::stock`].
    pub(super) fn redeal<'g>(
        &mut self,
        view: &View<'g>,
        sweeps: usize,
        stream: &mut Stream,
    ) -> State<'g> {
        (0..sweeps).for_each(|_| self.sweep(stream));
        if view.position().phase() == Phase::Exchange {
            stream.shuffle(&mut self.row[self.stock..]);
        }
        view.suppose(|seat| {
            self.row[self.rivals[seat.index()].held.clone()].iter().copied().collect()
        })
    }

    /// The stock of the last redeal.
    pub(super) fn stock(&self) -> &[Card] {
        &self.row[self.stock..]
    }

    /// Proposes one swap for each card that a rival has had.
    fn sweep(&mut self, stream: &mut Stream) {
        let cards = self.row.len() as u32;
        for from in 0..self.with_rivals {
            self.try_swap(from, stream.below(cards) as usize, stream);
        }
        // The cards given up matter only by not being elsewhere.
        for from in self.with_rivals..self.stock {
            let beyond = stream.below(cards - self.with_rivals as u32) as usize;
            self.try_swap(from, self.with_rivals + beyond, stream);
        }
    }

    /// One Metropolis step.
    #[inline(always)]
    fn try_swap(&mut self, a: usize, b: usize, stream: &mut Stream) {
        self.row.swap(a, b);
        let (mut before, mut after) = (1.0, 1.0);
        let mut changed = [None; 2];
        for (side, (here, there)) in [(a, b), (b, a)].into_iter().enumerate() {
            match self.locations[here] {
                Location::With(seat) if changed[0].is_none_or(|(first, _)| first != seat) => {
                    let likelihood = self.likelihood(seat);
                    before *= f64::from(self.rivals[seat.index()].likelihood);
                    after *= f64::from(likelihood);
                    changed[side] = Some((seat, likelihood));
                }
                Location::GivenBy(seat) => {
                    let evidence = &self.rivals[seat.index()].evidence;
                    before *= f64::from(evidence.likelihood_of_giving(self.row[there]));
                    after *= f64::from(evidence.likelihood_of_giving(self.row[here]));
                }
                Location::With(_) | Location::Stock => {}
            }
        }
        if before * stream.unit() <= after {
            for (seat, likelihood) in changed.into_iter().flatten() {
                self.rivals[seat.index()].likelihood = likelihood;
            }
        } else {
            self.row.swap(a, b);
        }
    }

    #[inline]
    fn likelihood(&self, seat: Seat) -> f32 {
        let Rival { evidence, face_down, held, .. } = &self.rivals[seat.index()];
        evidence.likelihood_of_holding(&self.row[face_down.clone()], &self.row[held.clone()])
    }
}
