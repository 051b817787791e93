//! The bot that takes the most money now.

use capone_engine::{
    Action, Aim, Card, CardKind, Members, Move, Phase, Picks, Position, Stream, Target, View,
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
                    context.explain(mv, Worth::Score(money.into()));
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

/// Whether a card is likely to bring the seat to move any money this year.
fn pays(position: &Position<'_>, card: Card) -> bool {
    match card.kind() {
        CardKind::Illegal(_) | CardKind::Takeover | CardKind::Protection => true,
        CardKind::Legal => !position.targets(card).is_empty(),
        CardKind::Own => position.rules().action(card).is_some_and(|action| {
            let affordable = action.cost <= position.family(position.to_move()).cash();
            let victims =
                if action.aim == Aim::AllRivals { position.rules().players().get() - 1 } else { 1 };
            affordable
                && action.gain + (action.take + action.take_per_site * 2) * victims as u8
                    > action.cost
        }),
        _ => false,
    }
}

fn turn(view: &View<'_>, stream: &mut Stream) -> Move {
    let mut best = Best::new(None, stream.bits());
    // A card is discarded only if none has a use.
    each_use(view, |mv, money| best.offer(money.unwrap_or(-1.0), Some(mv)));
    best.get().expect("a turn has a card")
}

/// Hands `visit` the richest move at each target with the thousands that it brings, unless it loses
/// money, and the discard of each card that has no such move.
#[inline(always)]
fn each_use(view: &View<'_>, mut visit: impl FnMut(Move, Option<f32>)) {
    let position = view.position();
    for card in view.hand().distinct() {
        let mut idle = true;
        for target in position.targets(card).iter() {
            let (mv, money) = richest_use(position, card, target);
            if money >= 0.0 {
                idle = false;
                visit(mv, Some(money));
            }
        }
        if idle {
            visit(Move::Discard(card), None);
        }
    }
}

#[inline]
fn richest_use(position: &Position<'_>, card: Card, target: Target) -> (Move, f32) {
    let rules = position.rules();
    match (rules.action(card), target) {
        (Some(action), _) => (Move::Action { card, target }, profit(position, action, target)),
        (None, Target::Site(site)) => {
            let stake = position.stakes(site).largest();
            (
                Move::Stake { card, site, stake },
                points(rules.earnings(stake.members, stake.bodyguards)),
            )
        }
        (None, _) => {
            let level = position.family(position.to_move()).level();
            (Move::Legal(card), points(rules.legal_income(level)))
        }
    }
}

/// What an action card brings this year, less its cost and the income of a site that it gives up.
#[inline]
fn profit(position: &Position<'_>, action: &Action, target: Target) -> f32 {
    let (mut gain, mut loss) = (action.gain, action.cost);
    if action.collects() {
        gain += position.victims(action, target).iter().map(|it| position.due(action, it)).sum();
    }
    if let (Aim::OwnSite, Some(_), Target::Site(site)) = (action.aim, action.send, target) {
        let holding = position.holding(site);
        loss += position.rules().earnings(holding.members(), holding.bodyguards());
    }
    points(gain) - points(loss)
}
