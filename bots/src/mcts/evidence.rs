//! The likelihood of one rival's moves, as a function of its hidden cards.
//!
//! The opponent model is a softmax over the heuristic's scores, mixed with uniform noise.
//! No hand has likelihood 0, so a player of another kind cannot mislead the search far.

use capone_engine::{Card, Feuds, Hand, Move, Position, PublicMove};

use super::value::{LARGEST_LOGIT, odds};
use crate::card_sets::ILLEGAL;
use crate::heuristic::Policy;

/// The temperature of the softmax over a rival's cards, in a family's yearly earnings: a score that
/// is higher by this much makes a card e times likelier.
const TEMPERATURE: f32 = 0.015;
/// The probability that a rival picks its card at random.
const CARD_NOISE: f32 = 0.05;
/// The likelihood of a use of a card that the heuristic would have used otherwise.
const USE_NOISE: f32 = 0.3;
/// The probability that a rival keeps a card that the heuristic would exchange, or the other way round.
const EXCHANGE_NOISE: f32 = 0.05;

/// The scores depend on the rest of a hand only through its business cards, and no further than this.
const MOST_BUSINESS_CARDS: usize = 4;

/// One turn that a rival took.
#[derive(Clone, Copy, Default)]
struct ObservedTurn {
    /// The card, unless it went face down.
    shown: Option<Card>,
    /// By the business cards in the hand and by card, the odds of its being played.
    play_odds: [[f32; 32]; MOST_BUSINESS_CARDS + 1],
    /// Indexed likewise, the odds of its being played in the way that was seen.
    match_odds: [[f32; 32]; MOST_BUSINESS_CARDS + 1],
}

/// All that one rival has done this year.
#[derive(Clone, Default)]
pub(super) struct Evidence {
    /// How many cards it exchanged.
    pub(super) exchanged: usize,
    /// How many it kept, if it had a choice.
    kept: usize,
    /// By card, the chance that it would keep one.
    keeps: [f32; 32],
    turns: [ObservedTurn; Hand::CAPACITY],
    turns_taken: usize,
}

impl Evidence {
    pub(super) fn clear(&mut self) {
        (self.exchanged, self.kept, self.turns_taken) = (0, 0, 0);
    }

    /// Records a move that the rival made in `position`.
    pub(super) fn note(
        &mut self,
        policy: &Policy,
        position: &Position<'_>,
        feuds: &Feuds,
        mv: PublicMove,
    ) {
        match mv {
            PublicMove::Exchanged(count) => self.note_exchange(policy, position, count),
            PublicMove::FaceDown => self.note_turn(policy, position, feuds, None),
            PublicMove::Open(mv) if mv.card().is_some() => {
                self.note_turn(policy, position, feuds, Some(mv));
            }
            _ => {}
        }
    }

    fn note_exchange(&mut self, policy: &Policy, position: &Position<'_>, count: u8) {
        let hand_size = position.rules().hand_size();
        self.exchanged = count.into();
        // A rival at the limit may have kept cards that it did not want.
        let free = count < position.exchange_limit() || count == hand_size;
        self.kept = if free { (hand_size - count).into() } else { 0 };
        for card in Card::every() {
            let chance = policy.chance_of_keeping(position, card);
            self.keeps[card.index()] = EXCHANGE_NOISE + (1.0 - 2.0 * EXCHANGE_NOISE) * chance;
        }
    }

    fn note_turn(
        &mut self,
        policy: &Policy,
        position: &Position<'_>,
        feuds: &Feuds,
        open: Option<Move>,
    ) {
        let turn = &mut self.turns[self.turns_taken];
        self.turns_taken += 1;
        turn.shown = open.and_then(Move::card);
        let held = usize::from(position.family(position.to_move()).cards());
        // Most cards have these, so it pays to work them out only once.
        let least_odds = odds(-LARGEST_LOGIT);
        for business_cards in 0..=held.min(MOST_BUSINESS_CARDS) {
            let opinion = policy.opinion(position, feuds, business_cards as u8, turn.shown);
            let level = turn.shown.map_or(0.0, |card| opinion.best[card.index()]);
            let play_odds = |score: f32| match (score - level) / (TEMPERATURE * policy.unit()) {
                logit if logit <= -LARGEST_LOGIT => least_odds,
                logit => odds(logit),
            };
            turn.play_odds[business_cards] = opinion.best.map(play_odds);
            turn.match_odds[business_cards] = match open {
                None | Some(Move::Discard(_)) => opinion.discard.map(play_odds),
                Some(_) if open == opinion.use_of_shown => [1.0; 32],
                Some(_) => [USE_NOISE; 32],
            };
        }
    }

    /// By card, the likelihood of its having exchanged one.
    pub(super) fn likelihoods_of_giving(&self) -> [f32; 32] {
        self.keeps.map(|keeps| 1.0 - keeps)
    }

    /// The card of each of its turns, unless that went face down. The latest turn comes first.
    pub(super) fn shown_backwards(
        &self,
    ) -> impl DoubleEndedIterator<Item = Option<Card>> + ExactSizeIterator {
        self.turns[..self.turns_taken].iter().rev().map(|turn| turn.shown)
    }

    /// The likelihood of all its moves, if the guess is right.
    #[inline(always)]
    pub(super) fn likelihood_of_having(&self, guess: &GuessedHand) -> f32 {
        // The usual sizes get a copy whose loops the compiler unrolls.
        match guess.held + self.turns_taken {
            4 => self.likelihood_in_hand_of(4, guess),
            5 => self.likelihood_in_hand_of(5, guess),
            cards => self.likelihood_in_hand_of(cards, guess),
        }
    }

    /// The same, given that a hand has so many cards.
    #[inline(always)]
    fn likelihood_in_hand_of(&self, cards: usize, guess: &GuessedHand) -> f32 {
        let (mut likelihood, mut business_cards) = (1.0, 0);
        for place in 0..cards {
            let card = guess.cards[place].index();
            business_cards += (ILLEGAL >> card & 1) as usize;
            if place >= guess.held {
                let turn = &self.turns[cards - 1 - place];
                let business_cards = business_cards.min(MOST_BUSINESS_CARDS);
                let (play_odds, hand) = (&turn.play_odds[business_cards], &guess.cards[..=place]);
                let all: f32 = hand.iter().map(|card| play_odds[card.index()]).sum();
                likelihood *= CARD_NOISE / 4.0 + turn.match_odds[business_cards][card] / all;
            }
        }
        likelihood * self.likelihood_of_keeping(&guess.cards[..cards])
    }

    /// The chance of its having kept as many of `cards` as it did, summed over all choices of them.
    #[inline(always)]
    fn likelihood_of_keeping(&self, cards: &[Card]) -> f32 {
        match self.kept {
            0 => 1.0,
            kept @ ..=4 => self.ways_to_keep::<4>(cards)[kept - 1],
            kept => self.ways_to_keep::<{ Hand::CAPACITY }>(cards)[kept - 1],
        }
    }

    /// The chances of its keeping one of `cards`, two, and so on. Four of them fit in one register.
    #[inline(always)]
    fn ways_to_keep<const MOST: usize>(&self, cards: &[Card]) -> [f32; MOST] {
        cards.iter().fold([0.0; MOST], |ways, card| {
            let with_one_fewer = |at: usize| if at == 0 { 1.0 } else { ways[at - 1] };
            std::array::from_fn(|at| ways[at] + with_one_fewer(at) * self.keeps[card.index()])
        })
    }
}

/// The cards that a rival may have had after the exchange: those that it still holds, and then those of
/// its turns, from the latest back. So its hand at any turn is the cards up to that turn's.
#[derive(Clone, Copy)]
pub(super) struct GuessedHand {
    pub(super) cards: [Card; Hand::CAPACITY],
    pub(super) held: usize,
}
