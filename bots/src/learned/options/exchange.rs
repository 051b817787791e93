//! The exchange, card by card: keep it or give it up.

use capone_engine::{CardKind, Move, Picks};

use super::stage::{Next, Options, PartialMove};
use crate::learned::features::{Appraisal, CARD_TRAITS, flag};

#[inline(always)]
pub(super) fn list(known: &Appraisal<'_>, place: u8, picks: Picks, options: &mut Options) {
    let (hand, at) = (known.hand, usize::from(place));
    let next = |picks: Picks| match at + 1 == hand.len() {
        true => Next::Move(Move::Exchange(picks)),
        false => Next::Partial(PartialMove::Exchange { place: place + 1, picks }),
    };
    let card = hand.get(at).expect("the place is within the hand");

    // The rest of the hand: what is kept for sure, and what is still to be decided.
    let (mut kept, mut undecided) = ([0u8; 3], [0u8; 3]);
    let (mut copy_kept, mut copy_undecided, mut copy_given) = (false, false, false);
    for (other_at, other) in hand.iter().enumerate().filter(|&(other_at, _)| other_at != at) {
        let class = match other.kind() {
            CardKind::Illegal(_) => 0,
            CardKind::Legal => 1,
            _ => 2,
        };
        if picks.contains(other_at) {
            copy_given |= other == card;
        } else if other_at < at {
            kept[class] += 1;
            copy_kept |= other == card;
        } else {
            undecided[class] += 1;
            copy_undecided |= other == card;
        }
    }
    let (card_value, legal_income) = match card.kind() {
        CardKind::Illegal(business) => (known.position.rules().card_value(business), 0.0),
        CardKind::Legal => (Default::default(), known.legal_income()),
        _ => Default::default(),
    };
    let circumstances = [
        flag(kept[0] >= 1),
        flag(kept[0] >= 2),
        flag(kept[0] >= 3),
        f32::from(kept[1]) / 2.0,
        f32::from(kept[2]) / 2.0,
        f32::from(undecided[0]) / 2.0,
        f32::from(undecided[1]) / 2.0,
        f32::from(undecided[2]) / 2.0,
        f32::from(picks.count()) / 3.0,
        flag(copy_kept),
        flag(copy_undecided),
        flag(copy_given),
        f32::from(known.unseen[card]) / 3.0,
        10.0 * known.scales.amount(card_value),
        10.0 * legal_income,
    ];
    // Only the difference between the two scores counts, so keeping the card needs no features.
    options.add(next(picks), []);
    if picks.count() < known.position.exchange_limit() {
        let giving_up = options.add(next(picks.with(at)), circumstances);
        giving_up.features[circumstances.len()..][..CARD_TRAITS]
            .copy_from_slice(known.scales.traits(card));
    }
}
