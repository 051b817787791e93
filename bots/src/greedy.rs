//! The bot that takes the most money now.

use capone_engine::{
    Card, CardKind, Members, Money, Move, Phase, Picks, Position, Stream, Target, View,
};
use fearless_simd::Simd;

use crate::best::Best;
use crate::heuristic::points;
use crate::reflex::{Reflex, Shortcut};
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
        Ok(Some("edd0213564795195".to_owned()))
    }
}

struct Greedy;

impl Bot for Greedy {
    fn choose(&mut self, view: &View<'_>, context: &mut Context<'_>) -> Result<Move, BotError> {
        if view.position().phase() == Phase::Play && context.wants_explanation() {
            each_use(view, |mv, money| {
                if let Some(money) = money {
                    context.explain(mv, Worth::Score(money.thousands().into()));
                }
            });
        }
        Ok(richest(view, context.stream()))
    }

    fn shortcut(&self) -> Option<Shortcut> {
        Some(Shortcut::of::<Self>())
    }
}

impl Reflex for Greedy {
    const LOOKS_BACK: bool = false;

    fn of<'a>(_: &Context<'a>) -> Result<&'a Self, BotError> {
        Ok(&Self)
    }

    #[inline(always)]
    fn react(&self, _: impl Simd, view: &View<'_>, stream: &mut Stream) -> Move {
        richest(view, stream)
    }
}

#[inline(always)]
fn richest(view: &View<'_>, stream: &mut Stream) -> Move {
    let position = view.position();
    match position.phase() {
        Phase::Play => turn(view, stream),
        Phase::Exchange => {
            let idle = view.hand().iter().enumerate().filter(|(_, card)| !pays(position, *card));
            let idle = idle.take(position.exchange_limit().into());
            Move::Exchange(idle.fold(Picks::NONE, |picks, (place, _)| picks.with(place)))
        }
        Phase::Bail => Move::Bail(Members::NONE),
        Phase::Rehire => Move::Rehire(position.rehire_limit()),
        _ => Move::Invest(*position.investments().end()),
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

fn turn(view: &View<'_>, stream: &mut Stream) -> Move {
    let mut best = Best::new(None, stream.bits());
    // A card is discarded only if none has a use.
    each_use(view, |mv, money| best.offer(money.map_or(-1.0, points), Some(mv)));
    best.get().expect("a turn has a card")
}

/// Hands `visit` the richest move at each target with its money, and the discard of each idle card.
#[inline(always)]
fn each_use(view: &View<'_>, mut visit: impl FnMut(Move, Option<Money>)) {
    let position = view.position();
    for card in view.hand().distinct() {
        let targets = position.targets(card);
        if targets.is_empty() {
            visit(Move::Discard(card), None);
        }
        for target in targets.iter() {
            let (mv, money) = richest_use(position, card, target);
            visit(mv, Some(money));
        }
    }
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
