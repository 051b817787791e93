//! The bot that chooses uniformly at each stage.

use capone_engine::{CardKind, Hand, Members, Move, Phase, Picks, Position, Stream, Target, View};

use crate::reflex::Reflex;
use crate::{Bot, BotError, Context, Factory, Parameter, Params};

pub(crate) struct RandomFactory;

impl Factory for RandomFactory {
    fn name(&self) -> &str {
        "random"
    }

    fn about(&self) -> &str {
        "Chooses uniformly at each stage: card, target, stake. It discards only a card that has no \
         use, and never sells an investment."
    }

    fn parameters(&self) -> Vec<Parameter> {
        vec![Parameter::flag(
            "all_moves",
            false,
            "Reach every legal move, discards and sales included.",
        )]
    }

    fn create(&self, params: &Params) -> Result<Box<dyn Bot>, BotError> {
        Ok(Box::new(Random { all_moves: params.flag("all_moves") }))
    }

    fn nanos_per_decision(&self, params: &Params) -> u64 {
        // Selling makes games several times as long, which counts the same.
        if params.flag("all_moves") { 600 } else { 100 }
    }

    fn signature(&self, _: &Params) -> Result<Option<String>, BotError> {
        Ok(Some("043448ca48e8550a".to_owned()))
    }
}

struct Random {
    all_moves: bool,
}

impl Bot for Random {
    fn choose(&mut self, view: &View<'_>, context: &mut Context<'_>) -> Result<Move, BotError> {
        let (position, stream) = (view.position(), context.stream());
        Ok(match position.phase() {
            Phase::Play if self.all_moves => any_turn(position, view.hand(), stream),
            Phase::Invest if self.all_moves => {
                invest(*position.investments().start(), position, stream)
            }
            phase => choose(phase, position, view.hand(), stream),
        })
    }

    fn reflex(&self) -> Option<Reflex> {
        (!self.all_moves).then_some(Reflex::Random)
    }
}

/// The move of `random` without `all_moves`, for a position that is in `phase`.
#[inline(always)]
pub(crate) fn choose(
    phase: Phase,
    position: &Position<'_>,
    hand: Hand,
    stream: &mut Stream,
) -> Move {
    match phase {
        Phase::Play => position.sample_turn(hand, stream),
        Phase::Exchange => {
            let places = (1u16 << hand.len()) - 1;
            let picks = |bits| Picks::from_bits(bits & places as u8);
            Move::Exchange(retry(stream, picks, |picks| picks.count() <= position.exchange_limit()))
        }
        Phase::Bail => {
            let family = position.family(position.to_move());
            let members = |bits| Members::from_bits(bits) & family.prisoners();
            Move::Bail(retry(stream, members, |members| position.bail(members) <= family.cash()))
        }
        Phase::Rehire => Move::Rehire(stream.below(u32::from(position.rehire_limit()) + 1) as u8),
        _ => invest(0, position, stream),
    }
}

/// Any number of steps from `least` up.
#[inline(always)]
fn invest(least: i8, position: &Position<'_>, stream: &mut Stream) -> Move {
    let most = *position.investments().end();
    Move::Invest(least + stream.below((most - least + 1) as u32) as i8)
}

/// A turn in which the discard counts as one more target of the card.
#[inline(never)]
fn any_turn(position: &Position<'_>, hand: Hand, stream: &mut Stream) -> Move {
    let card =
        hand.get(stream.below(hand.len() as u32) as usize).expect("the place is within the hand");
    let targets = position.targets(card);
    match (card.kind(), targets.iter().nth(stream.below(targets.len() as u32 + 1) as usize)) {
        (_, None) => Move::Discard(card),
        (CardKind::Illegal(_) | CardKind::Takeover, Some(Target::Site(site))) => {
            let stake = position.stakes(site).sample(stream);
            Move::Stake { card, site, stake: stake.expect("a target has a stake") }
        }
        (CardKind::Legal, _) => Move::Legal(card),
        (_, Some(target)) => Move::Action { card, target },
    }
}

/// Rejection sampling: uniform over the allowed subsets. The empty one always is allowed.
#[inline(always)]
fn retry<T: Copy>(stream: &mut Stream, subset: impl Fn(u8) -> T, allowed: impl Fn(T) -> bool) -> T {
    loop {
        let drawn = subset(stream.bits() as u8);
        if allowed(drawn) {
            return drawn;
        }
    }
}
