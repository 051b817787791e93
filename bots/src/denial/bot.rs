//! How a denied bot plays: as it would anyway, with the nearest allowed move in place of a forbidden
//! one. A careless substitute would make every mechanism look important.

use std::any::Any;
use std::cell::Cell;

use capone_engine::{
    Card, CardKind, Members, Move, Phase, Picks, Position, Rules, Seat, Stake, View,
};

use super::Denial;
use crate::best::Best;
use crate::{Alternative, Bot, BotError, Context, Worth};

/// A bot under a denial. It is no [`Bot::reflex`], or the game loop would go round the denial.
pub(super) struct Denied {
    pub(super) bot: Box<dyn Bot>,
    pub(super) denial: Denial,
}

impl Bot for Denied {
    fn start_game(
        &mut self,
        rules: &Rules,
        seat: Seat,
        context: &mut Context<'_>,
    ) -> Result<(), BotError> {
        self.bot.start_game(rules, seat, context)
    }

    fn catch_up(&mut self, memory: &dyn Any) {
        self.bot.catch_up(memory);
    }

    fn choose(&mut self, view: &View<'_>, context: &mut Context<'_>) -> Result<Move, BotError> {
        let (wish, best_allowed) = self.ask(view, context)?;
        if view.check(wish).is_err() {
            // The table reports the bot's fault, which no substitute should hide.
            return Ok(wish);
        }
        let mv = match wish {
            _ if self.denial.allows(view.position(), wish) => wish,
            Move::Stake { card, stake, .. } if !self.denial.is_dead(view.rules(), card) => {
                let elsewhere = || self.stake_elsewhere(view, card, stake);
                best_allowed.or_else(elsewhere).unwrap_or(Move::Discard(card))
            }
            Move::Stake { card, .. } | Move::Legal(card) | Move::Action { card, .. } => {
                Move::Discard(card)
            }
            Move::Exchange(_) => return Ok(Move::Exchange(Picks::NONE)),
            Move::Bail(_) => Move::Bail(Members::NONE),
            Move::Rehire(_) => Move::Rehire(0),
            _ => Move::Invest(0),
        };
        Ok(self.shedding_dead_cards(view, mv))
    }

    fn end_game(&mut self, end: &Position<'_>, context: &mut Context<'_>) -> Result<(), BotError> {
        self.bot.end_game(end, context)
    }
}

impl Denied {
    /// The bot's move and, if it may be needed, the best allowed one of those that it explains.
    /// The bot is asked only once, so its random stream stays in step with an undenied copy's.
    fn ask(
        &mut self,
        view: &View<'_>,
        context: &mut Context<'_>,
    ) -> Result<(Move, Option<Move>), BotError> {
        if !context.wants_explanation() && !self.has_forbidden_site(view) {
            return Ok((self.bot.choose(view, context)?, None));
        }
        let Self { bot, denial } = self;
        let best = Cell::new(Best::new(None, context.stream().clone().bits()));
        let reader = context.explanations();
        let listen = |alternative: Alternative| {
            let Alternative { mv, worth } = alternative;
            if denial.allows(view.position(), mv) && view.check(mv).is_ok() {
                let mut so_far = best.get();
                so_far.offer(rank(worth), Some(mv));
                best.set(so_far);
                reader.inspect(|reader| reader(alternative));
            }
        };
        let wish = context.with_explanations_to(&listen, |context| bot.choose(view, context))?;
        Ok((wish, best.get().get()))
    }

    /// Whether a business card of the hand could be staked on a site that the denial forbids.
    fn has_forbidden_site(&self, view: &View<'_>) -> bool {
        let position = view.position();
        let forbidden = |card: Card| {
            let CardKind::Illegal(business) = card.kind() else { return false };
            let held = view.rules().sites_of(business) & position.held_sites();
            let stake_on = |site| Move::Stake { card, site, stake: Stake::default() };
            held.iter().any(|site| !self.denial.allows(position, stake_on(site)))
        };
        position.phase() == Phase::Play && view.hand().iter().any(forbidden)
    }

    /// The same card and pieces on another site, for a bot that names no allowed alternative.
    fn stake_elsewhere(&self, view: &View<'_>, card: Card, stake: Stake) -> Option<Move> {
        let sites = view.position().targets(card).sites().iter();
        let mut moves = sites.map(|site| Move::Stake { card, site, stake });
        moves.find(|&mv| self.denial.allows(view.position(), mv) && view.check(mv).is_ok())
    }

    /// The bot does not know which cards are useless to it, and would cling to them. So they go
    /// first in an exchange, and take the place of any other card that it would discard.
    fn shedding_dead_cards(&self, view: &View<'_>, mv: Move) -> Move {
        let is_dead = |card: Card| self.denial.is_dead(view.rules(), card);
        match mv {
            Move::Discard(card) if !is_dead(card) => {
                Move::Discard(view.hand().iter().find(|&held| is_dead(held)).unwrap_or(card))
            }
            Move::Exchange(picks) => {
                let places = view.hand().iter().enumerate();
                let dead = places.clone().filter(|&(_, card)| is_dead(card));
                let picked = places.filter(|&(at, card)| picks.contains(at) && !is_dead(card));
                let given = dead.chain(picked).take(view.position().exchange_limit().into());
                let shed = Move::Exchange(given.fold(Picks::NONE, |all, (at, _)| all.with(at)));
                if self.denial.allows(view.position(), shed) { shed } else { mv }
            }
            _ => mv,
        }
    }
}

/// Orders one bot's opinions of its moves. A search gives the most visits to the moves that it
/// trusts most.
fn rank(worth: Worth) -> f32 {
    match worth {
        Worth::Score(value) | Worth::Chance(value) => value as f32,
        Worth::Searched { win_chance, visits } => visits as f32 + win_chance as f32,
    }
}
