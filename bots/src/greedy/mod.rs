//! The bot that takes the most money now.

mod house;

use capone_engine::{
    Action, Aim, Business, Card, Hand, Members, Move, Phase, Picks, Position, Sites, Stake, Stream,
    Target, View,
};

use crate::best::Best;
use crate::card_sets::{ILLEGAL, LEGAL, OWN, bit};
use crate::heuristic::points;
use crate::packed::PackedMove;
use crate::reflex::Reflex;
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
        let position = view.position();
        if position.phase() == Phase::Play && context.wants_explanation() {
            let explain = |mv, money: f32| context.explain(mv, Worth::Score(money.into()));
            if view.rules().has_house_rules() {
                house::each_move(position, view.hand(), explain);
            } else {
                each_use(position, view.hand(), |mv, money| {
                    money.into_iter().for_each(|money| explain(complete(position, mv), money));
                });
            }
        }
        Ok(match position.phase() {
            Phase::Play if view.rules().has_house_rules() => {
                house::turn(position, view.hand(), context.stream().bits())
            }
            phase => choose(phase, view, context.stream()),
        })
    }

    fn reflex(&self) -> Option<Reflex> {
        Some(Reflex::Greedy)
    }
}

/// The move of `greedy`, for a view that is in `phase`. It takes no account of house rules.
#[inline(always)]
pub(crate) fn choose(phase: Phase, view: &View<'_>, stream: &mut Stream) -> Move {
    let position = view.position();
    match phase {
        Phase::Play => complete(position, turn(position, view.hand(), stream.bits())),
        Phase::Exchange => Move::Exchange(exchange(position, view.hand())),
        Phase::Bail => Move::Bail(Members::NONE),
        Phase::Rehire => Move::Rehire(position.rehire_limit()),
        _ => Move::Invest(*position.investments().end()),
    }
}

/// Gives up the first cards that are unlikely to bring any money this year.
#[inline(always)]
fn exchange(position: &Position<'_>, hand: Hand) -> Picks {
    let family = position.family(position.to_move());
    // A set of cards and no branch on each: the processor could not predict their kinds.
    let mut paying = ILLEGAL | bit(Card::TAKEOVER) | bit(Card::PROTECTION);
    paying |= LEGAL * u32::from((family.level() > 0) & (family.bodyguards_home() > 0));
    let mut picks = 0;
    for (place, card) in hand.iter().enumerate() {
        let pays = if OWN & bit(card) != 0 {
            own_card_pays(position, card)
        } else {
            paying & bit(card) != 0
        };
        let has_room = Picks::from_bits(picks).count() < position.exchange_limit();
        picks |= u8::from(!pays & has_room) << place;
    }
    Picks::from_bits(picks)
}

#[inline(never)]
fn own_card_pays(position: &Position<'_>, card: Card) -> bool {
    position.rules().action(card).is_some_and(|action| {
        let affordable = action.cost <= position.family(position.to_move()).cash();
        let victims =
            if action.aim == Aim::AllRivals { position.rules().players().get() - 1 } else { 1 };
        affordable
            && action.gain + (action.take + action.take_per_site * 2) * victims as u8 > action.cost
    })
}

#[inline(always)]
fn turn(position: &Position<'_>, hand: Hand, random_bits: u64) -> PackedMove {
    let mut best = Best::new(PackedMove::discard(Card::OFFER), random_bits);
    // A card is discarded only if none has a use.
    each_use(
        position,
        hand,
        #[inline(always)]
        |mv, money| best.offer(money.unwrap_or(-1.0), mv),
    );
    best.get()
}

/// The move that a packed one stands for. Its stakes are always the largest.
#[inline(always)]
fn complete(position: &Position<'_>, packed: PackedMove) -> Move {
    packed.complete(
        #[inline(always)]
        |site| position.stakes(site).largest(),
    )
}

/// Hands `visit` the richest move at each target with the thousands that it brings, unless it loses
/// money, and the discard of each card that has no such move.
#[inline(always)]
fn each_use(position: &Position<'_>, hand: Hand, mut visit: impl FnMut(PackedMove, Option<f32>)) {
    let (rules, fresh) = (position.rules(), position.largest_fresh_stake());
    let (strength, earnings) =
        (rules.stake_value(fresh), rules.earnings(fresh.members, fresh.bodyguards));
    let special =
        if position.last_card_limit_applies() { rules.sites() } else { position.held_sites() };
    // The cards that have one plain move. They share a branch, since their kinds cannot be predicted.
    let too_weak =
        Some(strength) < rules.lowest_card_value() && !position.last_card_limit_applies();
    let plain = LEGAL | ((ILLEGAL | bit(Card::TAKEOVER)) * u32::from(too_weak));
    let legal_income = points(rules.legal_income(position.family(position.to_move()).level()));
    for card in hand.distinct() {
        if plain & bit(card) != 0 {
            let opens = (LEGAL & bit(card) != 0) & position.can_open(card);
            visit(PackedMove::legal(card, opens), opens.then_some(legal_income));
            continue;
        }
        let mut idle = true;
        let mut offer = |mv, money| {
            idle = false;
            visit(mv, Some(money));
        };
        match Business::ALL.get(card.index()) {
            // The usual case needs no look at the board.
            Some(&business) if (rules.sites_of(business) & special).is_empty() => {
                if strength >= rules.card_value(business) {
                    for site in rules.sites_of(business).iter() {
                        offer(PackedMove::stake(card, site, 0), points(earnings));
                    }
                }
            }
            Some(&business) => each_stake(position, card, rules.sites_of(business), offer),
            None if card == Card::TAKEOVER => {
                each_stake(position, card, position.rival_sites(), offer)
            }
            None => each_action(position, card, offer),
        }
        if idle {
            visit(PackedMove::discard(card), None);
        }
    }
}

/// Hands `visit` each use of an action card that loses no money.
#[inline(always)]
fn each_action(position: &Position<'_>, card: Card, mut visit: impl FnMut(PackedMove, f32)) {
    let Some(action) = position.rules().action(card) else { return };
    for target in position.targets(card).iter() {
        let money = profit(position, action, target);
        if money >= 0.0 {
            visit(PackedMove::action(card, target), money);
        }
    }
}

/// Hands `visit` the largest stake on each of `sites` that allows one, with what it earns.
#[inline(always)]
fn each_stake(
    position: &Position<'_>,
    card: Card,
    sites: Sites,
    mut visit: impl FnMut(PackedMove, f32),
) {
    for site in sites.iter() {
        let stakes = position.stakes(site);
        if !stakes.is_empty() {
            let Stake { members, bodyguards } = stakes.largest();
            visit(
                PackedMove::stake(card, site, 0),
                points(position.rules().earnings(members, bodyguards)),
            );
        }
    }
}

/// What an action card brings this year, less its cost and the income of a site that it gives up.
#[inline(always)]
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
