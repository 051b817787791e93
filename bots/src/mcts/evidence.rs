//! The likelihood of one rival's moves, as a function of its hidden cards.
//!
//! The opponent model is a softmax over the heuristic's scores, mixed with uniform noise.
//! No hand has likelihood 0, so a player of another kind cannot mislead the search far.

use capone_engine::{Card, Feuds, Hand, Move, Position, PublicMove};

use super::value::odds;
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
    /// How many cards it has discarded face down.
    pub(super) face_down: usize,
}

impl Evidence {
    pub(super) fn clear(&mut self) {
        (self.exchanged, self.kept, self.turns_taken, self.face_down) = (0, 0, 0, 0);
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
            PublicMove::FaceDown => {
                self.face_down += 1;
                self.note_turn(policy, position, feuds, None);
            }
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
        for business_cards in 0..=held.min(MOST_BUSINESS_CARDS) {
            let opinion = policy.opinion(position, feuds, business_cards as u8, turn.shown);
            let level = turn.shown.map_or(0.0, |card| opinion.best[card.index()]);
            let play_odds = |score: f32| odds((score - level) / (TEMPERATURE * policy.unit()));
            turn.play_odds[business_cards] = opinion.best.map(play_odds);
            turn.match_odds[business_cards] = match open {
                None | Some(Move::Discard(_)) => opinion.discard.map(play_odds),
                Some(_) if open == opinion.use_of_shown => [1.0; 32],
                Some(_) => [USE_NOISE; 32],
            };
        }
    }

    /// The likelihood of its having exchanged `card`.
    #[inline]
    pub(super) fn likelihood_of_giving(&self, card: Card) -> f32 {
        1.0 - self.keeps[card.index()]
    }

    /// The likelihood of all its moves, if it discarded `face_down` in that order and holds `held`.
    #[inline]
    pub(super) fn likelihood_of_holding(&self, face_down: &[Card], held: &[Card]) -> f32 {
        let mut hand = [Card::OFFER; Hand::CAPACITY];
        let (mut len, mut business_cards) = (0, 0);
        // `ways[n]` is the chance of having kept n + 1 of the cards, summed over all choices of them.
        let mut ways = [0.0; Hand::CAPACITY];
        let mut take_back = |card: Card, hand: &mut [Card; Hand::CAPACITY]| {
            hand[len % Hand::CAPACITY] = card;
            len += 1;
            business_cards += (ILLEGAL >> card.index() & 1) as usize;
            let fewer = [1.0, ways[0], ways[1], ways[2], ways[3], ways[4], ways[5], ways[6]];
            ways = std::array::from_fn(|at| ways[at] + fewer[at] * self.keeps[card.index()]);
            (len, business_cards.min(MOST_BUSINESS_CARDS))
        };
        held.iter().for_each(|&card| _ = take_back(card, &mut hand));
        let (mut face_down, mut likelihood) = (face_down.iter().rev().copied(), 1.0);
        for turn in self.turns[..self.turns_taken].iter().rev() {
            let card = turn.shown.or_else(|| face_down.next()).expect("each turn had a card");
            let (len, business_cards) = take_back(card, &mut hand);
            let play_odds = &turn.play_odds[business_cards];
            let all: f32 = hand[..len].iter().map(|card| play_odds[card.index()]).sum();
            likelihood *= CARD_NOISE / 4.0 + turn.match_odds[business_cards][card.index()] / all;
        }
        self.kept.checked_sub(1).map_or(likelihood, |kept| likelihood * ways[kept])
    }
}
