//! The auxiliary task of predicting a rival's hand. Each kind of unseen card is an option, whose
//! probability is that of a card drawn at random from that hand. The task teaches the trunk to read the
//! rivals' moves, and a guided search samples its determinizations by it.

use capone_engine::{Card, CardKind, Hand, Move, Seat};

use super::stage::{Next, Options};
use crate::learned::features::{Appraisal, CARD_TRAITS, flag, padded};

/// The cards that a rival may hold, in the order of their options.
pub(crate) fn candidates(known: &Appraisal<'_>) -> impl Iterator<Item = Card> {
    known.position.rules().cards().filter(|&card| known.unseen[card] > 0)
}

pub(super) fn list(known: &Appraisal<'_>, rival: Seat, options: &mut Options) {
    let (position, rules, family) =
        (known.position, known.position.rules(), known.position.family(rival));
    for card in candidates(known) {
        let circumstances: [f32; 8] = match card.kind() {
            CardKind::Illegal(business) => {
                let sites = rules.sites_of(business) & position.held_sites();
                // A stake that it could have outbid with this card, and has not.
                let holding_it = Hand::EMPTY.with(card);
                let spared = (sites - family.sites()).iter().map(|site| {
                    let value = known.site_value(site);
                    value * flag(known.can_outbid(rival, holding_it, site, value))
                });
                padded([
                    f32::from(known.unseen[card]) / 3.0,
                    flag(!(sites & family.sites()).is_empty()),
                    flag(!(sites - family.sites()).is_empty()),
                    2.0 * spared.fold(0.0, f32::max),
                    10.0 * known.scales.amount(rules.card_value(business)),
                ])
            }
            _ => [0.0; _],
        };
        // No move follows from a guess. The discard only says which card the option stands for.
        let choice = options.add(Next::Move(Move::Discard(card)), *known.scales.traits(card));
        choice.features[CARD_TRAITS..][..circumstances.len()].copy_from_slice(&circumstances);
        choice.victim = Some(known.distance_to(rival));
        choice.prior = libm::logf(known.unseen[card].into());
    }
}
