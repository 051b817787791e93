//! Redealing the hidden cards by the network's guesses at them.

use capone_engine::{Card, CardCounts, Hand, Seat, Stream, View};

use super::features::Appraisal;
use super::sampler::{Actor, Sampler, sample_index};

/// Additive smoothing of the guesses, so that a rival of another kind cannot mislead them far.
const SMOOTHING: f32 = 1e-3;

/// By seat and by card, how likely one unseen copy is to be in that rival's hand.
#[derive(Clone, Copy)]
pub(crate) struct Guesses([[f32; 32]; 6]);

impl Guesses {
    /// Every unseen card is as likely as any other.
    pub(crate) const UNIFORM: Self = Self([[1.0; _]; 6]);

    /// Takes the network's guesses for the seat that knows `known`, during a year's turns.
    pub(crate) fn infer(&mut self, sampler: &mut Sampler, actor: Actor<'_>, known: &Appraisal<'_>) {
        sampler.each_guess(Actor { temperature: 1.0, ..actor }, known, |rival, card, chance| {
            self.0[rival.index()][card.index()] =
                chance / f32::from(known.unseen[card]) + SMOOTHING;
        });
    }

    /// A hand for each rival, by seat, and the unseen cards that are left over.
    pub(crate) fn deal(&self, view: &View<'_>, stream: &mut Stream) -> ([Hand; 6], CardCounts) {
        let (mut unseen, mut hands) = (view.unseen(), [Hand::EMPTY; 6]);
        // A card at a time round the table, so that no rival has the pick of the scarce cards.
        let players = view.rules().players();
        let first = Seat::ALL[stream.below(players.get() as u32) as usize];
        for dealt in 0..view.rules().hand_size() {
            let lacks =
                |&seat: &Seat| seat != view.seat() && dealt < view.position().family(seat).cards();
            for rival in players.round_from(first).filter(lacks) {
                let mut weights = self.0[rival.index()];
                Card::every().for_each(|card| weights[card.index()] *= f32::from(unseen[card]));
                let card = Card::from_index(sample_index(&weights, weights.iter().sum(), stream))
                    .expect("there is a weight for each card");
                unseen[card] -= 1;
                hands[rival.index()] = hands[rival.index()].with(card);
            }
        }
        (hands, unseen)
    }
}
