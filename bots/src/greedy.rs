//! The bot that takes the most money now.

use capone_engine::{Card, CardKind, Members, Money, Move, Phase, Picks, Position, Target, View};

use crate::best::Best;
use crate::{Bot, BotError, Context, Factory, Params, Worth};

pub(crate) struct GreedyFactory;

impl Factory for GreedyFactory {
    fn name(&self) -> &str {
        "greedy"
    }

    fn about(&self) -> &str {
        "Takes the most money now, with no thought of risk or later turns. It rehires and invests \
         all it can."
    }

    fn create(&self, _: &Params) -> Result<Box<dyn Bot>, BotError> {
        Ok(Box::new(Greedy))
    }

    fn nanos_per_decision(&self, _: &Params) -> u64 {
        150
    }

    fn signature(&self, _: &Params) -> Result<Option<String>, BotError> {
        Ok(Some("c73c0b2f1c1a0e16".to_owned()))
    }
}

struct Greedy;

impl Bot for Greedy {
    #[inline(always)]
    fn choose(&mut self, view: &View<'_>, context: &mut Context<'_>) -> Result<Move, BotError> {
        let position = view.position();
        Ok(match position.phase() {
            Phase::Play => turn(view, context),
            Phase::Exchange => {
                let idle =
                    view.hand().iter().enumerate().filter(|(_, card)| !pays(position, *card));
                let idle = idle.take(position.exchange_limit().into());
                Move::Exchange(idle.fold(Picks::NONE, |picks, (place, _)| picks.with(place)))
            }
            Phase::Bail => Move::Bail(Members::NONE),
            Phase::Rehire => Move::Rehire(position.rehire_limit()),
            _ => Move::Invest(*position.investments().end()),
        })
    }
}

/// Whether a card can bring the seat to move any money this year.
fn pays(position: &Position<'_>, card: Card) -> bool {
    match card.kind() {
        CardKind::Illegal(_) | CardKind::Takeover | CardKind::Protection => true,
        CardKind::Legal => !position.targets(card).is_empty(),
        _ => false,
    }
}

fn turn(view: &View<'_>, context: &mut Context<'_>) -> Move {
    let position = view.position();
    let mut best = Best::new(None, context.stream().bits());
    for card in view.hand().distinct() {
        let targets = position.targets(card);
        if targets.is_empty() {
            // A card is discarded only if none has a use.
            best.offer(-1.0, Some(Move::Discard(card)));
        }
        for target in targets.iter() {
            let (mv, money) = richest_use(position, card, target);
            context.explain(mv, Worth::Score(money.thousands().into()));
            best.offer(money.thousands() as f32, Some(mv));
        }
    }
    best.get().expect("a turn has a card")
}

#[inline]
fn richest_use(position: &Position<'_>, card: Card, target: Target) -> (Move, Money) {
    let (rules, seat) = (position.rules(), position.to_move());
    let action = Move::Action { card, target };
    match (card.kind(), target) {
        (CardKind::Illegal(_) | CardKind::Takeover, Target::Site(site)) => {
            let stake = position.stakes(site).largest();
            (Move::Stake { card, site, stake }, rules.earnings(stake.members, stake.bodyguards))
        }
        (CardKind::Legal, _) => {
            (Move::Legal(card), rules.legal_income(position.family(seat).level()))
        }
        (CardKind::Protection, Target::Payer(payer)) => (action, position.protection_due(payer)),
        (CardKind::Protection, _) => {
            let rivals = rules.players().rivals_of(seat);
            (action, rivals.map(|payer| position.protection_due(payer)).sum())
        }
        _ => (action, Money::ZERO),
    }
}
