//! What a person is offered in a turn, in the words that the terminal and the browser share.

use capone_engine::{Card, CardKind, Money, Move, Position, Seat, Target, View};

use super::names::Names;
use super::phrase;
use crate::{rulebook, words};

/// What a card would do for a seat, in a few words: `stake $30,000 or more`.
pub fn effect(position: &Position<'_>, seat: Seat, card: Card) -> String {
    let rules = position.rules();
    match card.kind() {
        CardKind::Illegal(business) => format!("stake {} or more", rules.card_value(business)),
        CardKind::Legal => match position.family(seat).level() {
            0 => "pays from level 1 on".to_owned(),
            level => format!("a bodyguard earns {} at once", rules.legal_income(level)),
        },
        CardKind::Distraction => "a rival's member is away for the year".to_owned(),
        CardKind::Fbi => "a rival's member goes to jail".to_owned(),
        CardKind::Takeover => "stake on any rival's site".to_owned(),
        CardKind::Offer if rules.offer_clears_site() => "clear a rival's site".to_owned(),
        CardKind::Offer => "a rival's member goes to the harbour".to_owned(),
        CardKind::Own => rulebook::text_of_card(card, rules),
        _ if rules.all_pay_protection() => "every rival pays you".to_owned(),
        _ => "one rival pays you".to_owned(),
    }
}

/// What the house rules would pay or charge for a stake or a discard, which are free otherwise. It
/// goes on with a sentence: `, and get $12,000 at once`.
pub fn at_once(view: &View<'_>, mv: Move) -> String {
    match view.cash_flow(mv).map_or(0, |flow| flow.dollars(view.seat())) {
        0 => String::new(),
        gain @ 1.. => format!(", and get ${} at once", words::count(gain.unsigned_abs())),
        loss => format!(", and pay ${}", words::count(loss.unsigned_abs())),
    }
}

/// One target of a card, with what it is worth or what it takes.
pub fn aimed(view: &View<'_>, card: Card, target: Target, names: &Names) -> String {
    let (position, deed) = (view.position(), |mv| phrase::own_deed(view, mv, names));
    let worth = match (card.kind(), target) {
        (CardKind::Legal, _) => return deed(Move::Legal(card)),
        (CardKind::Illegal(_) | CardKind::Takeover, Target::Site(site)) => {
            let (name, least) = (phrase::site(site), position.minimum_stake(site));
            return match position.holding(site).owner() {
                None => format!("stake {least} or more on {name}, which is empty"),
                Some(owner) if owner == view.seat() => {
                    format!("add {least} or more to your {name}")
                }
                Some(owner) => {
                    format!("take {name} from {}, for {least} or more", names.called(owner))
                }
            };
        }
        (_, Target::Site(site)) => position.site_value(site),
        (_, Target::Member(_, member)) => view.rules().member_value(member),
        _ => match view.rules().action(card).filter(|action| action.collects()) {
            Some(action) => {
                let victims = position.victims(action, target);
                victims.iter().map(|it| position.due(action, it)).sum::<Money>()
            }
            None => return deed(Move::Action { card, target }),
        },
    };
    format!("{} ({worth})", deed(Move::Action { card, target }))
}
