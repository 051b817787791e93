//! Move pruning: the candidates that the search tries, of the thousands that a turn can have.

use capone_engine::{Move, Phase, Position, Stream};

use super::guide::Candidate;
use super::reserve;
use crate::heuristic::{Knowledge, Policy};

/// What a stake's prior loses, in a family's yearly earnings, for being a variation of the best one
/// on its site. Other cards and sites then get their turn first.
const VARIATION: f32 = 0.2;

/// Fills `list`, which has room for `width` moves, with the most promising ones first. A prior is
/// the heuristic's score, in a family's yearly earnings.
pub(super) fn list(
    policy: &Policy,
    position: &Position<'_>,
    knows: &Knowledge<'_>,
    width: usize,
    stream: &mut Stream,
    list: &mut Vec<Candidate>,
) {
    list.clear();
    let mut offer = |mv: Move, prior: f32| {
        if list.iter().any(|listed| alike(position, listed.mv, mv)) {
            return;
        }
        Candidate { mv, prior, tie_breaker: stream.bits() as u32 }.enter(list, width);
    };
    policy.each_scored(position, knows, |mv, score| offer(mv, score / policy.unit()));
    match position.phase() {
        Phase::Play => policy.each_variation(position, knows, |mv, score| {
            offer(mv, score / policy.unit() - VARIATION);
        }),
        Phase::Invest => {
            let (least, most) = position.investments().into_inner();
            let usual = [most, most - 1, 0, -1].into_iter().filter(|&steps| steps >= least);
            for steps in usual.chain(reserve::investments(position)) {
                offer(Move::Invest(steps), f32::from(steps - most));
            }
        }
        _ => {}
    }
}

/// Whether two moves are equivalent, so that one can stand for both.
fn alike(position: &Position<'_>, a: Move, b: Move) -> bool {
    let lone = |card| position.rules().deck()[card] == 1;
    match (a, b) {
        (Move::Legal(a), Move::Legal(b)) => a == b || lone(a) && lone(b),
        (Move::Discard(a), Move::Discard(b)) => {
            a == b || a.legal_number().is_some() && a.kind() == b.kind() && lone(a) && lone(b)
        }
        _ => a == b,
    }
}
