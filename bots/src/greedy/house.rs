//! A greedy turn under house rules, where any move may pay or cost, and the engine is asked how much.

use capone_engine::{Card, CardKind, Hand, Move, Position, Target};

use crate::best::Best;
use crate::heuristic::points;

/// Of a use and a discard that bring the same, the use comes first. Amounts are whole thousands.
const RELUCTANCE_TO_DISCARD: f32 = 0.5;

/// The move that brings most.
#[inline(never)]
pub(super) fn turn(position: &Position<'_>, hand: Hand, random_bits: u64) -> Move {
    let mut best = Best::new(Move::Discard(Card::OFFER), random_bits);
    each_move(position, hand, |mv, money| best.offer(money, mv));
    best.get()
}

/// Hands `visit` each discard and the richest move at each target, with the thousands that it brings.
pub(super) fn each_move(position: &Position<'_>, hand: Hand, mut visit: impl FnMut(Move, f32)) {
    let at_once = |mv| position.cash_flow(mv).dollars(position.to_move()) as f32 / 1000.0;
    for card in hand.distinct() {
        visit(Move::Discard(card), at_once(Move::Discard(card)) - RELUCTANCE_TO_DISCARD);
        for target in position.targets(card).iter() {
            let mv = match (card.kind(), target) {
                (CardKind::Illegal(_) | CardKind::Takeover, Target::Site(site)) => {
                    Move::Stake { card, site, stake: position.stakes(site).largest() }
                }
                (CardKind::Legal, _) => Move::Legal(card),
                _ => Move::Action { card, target },
            };
            visit(mv, at_once(mv) + added_income(position, mv));
        }
    }
}

/// What a move adds to the income of the mover's sites. Leaving a site lowers it.
fn added_income(position: &Position<'_>, mv: Move) -> f32 {
    let rules = position.rules();
    match mv {
        Move::Stake { stake, .. } => points(rules.earnings(stake.members, stake.bodyguards)),
        Move::Action { card, target: Target::Site(site) } => {
            let holding = position.holding(site);
            let is_left = holding.is_held_by(position.to_move())
                && rules.action(card).is_some_and(|action| action.send.is_some());
            -points(rules.earnings(holding.members(), holding.bodyguards())) * f32::from(is_left)
        }
        _ => 0.0,
    }
}
