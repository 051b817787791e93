//! A move that is being put together from actions.

use super::action::{Mask, StagedAction, distance};
use crate::{Card, CardKind, Hand, Members, Move, Phase, Seat, Site, Stake, Target, View};

/// The actions taken so far towards one move.
///
/// Cards to give up and members are taken in the order of the action list, so each legal move is
/// exactly one sequence of actions. Every allowed action leads on to a legal move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Draft {
    pub(super) given: Hand,
    pub(super) card: Option<Card>,
    pub(super) site: Option<Site>,
    pub(super) victim: Option<Seat>,
    pub(super) members: Members,
    pub(super) steps: i8,
}

impl Draft {
    /// The actions that may come next.
    pub fn mask(&self, view: &View<'_>) -> Mask {
        let (position, mut mask) = (view.position(), Mask::NONE);
        match position.phase() {
            Phase::Deal | Phase::Over => {}
            Phase::Exchange => {
                mask.allow(StagedAction::Done);
                if self.given.len() < position.exchange_limit().into() {
                    let kept = self.given.iter().fold(view.hand(), Hand::without);
                    let last = self.given.iter().last();
                    let later = kept.iter().filter(|&card| Some(card) >= last);
                    later.for_each(|card| mask.allow(StagedAction::Give(card)));
                }
            }
            Phase::Play => self.allow_turn(view, &mut mask),
            Phase::Bail => {
                mask.allow(StagedAction::Done);
                let last = self.members.iter().last();
                for member in position.family(view.seat()).prisoners().iter() {
                    let bail = Move::Bail(self.members | Members::only(member));
                    if Some(member) > last && view.check(bail).is_ok() {
                        mask.allow(StagedAction::Member(member));
                    }
                }
            }
            Phase::Rehire => (0..=position.rehire_limit())
                .for_each(|count| mask.allow(StagedAction::Bodyguards(count))),
            Phase::Invest => {
                mask.allow(StagedAction::Done);
                let range = position.investments();
                if (0..*range.end()).contains(&self.steps) {
                    mask.allow(StagedAction::Buy);
                }
                if (*range.start() + 1..=0).contains(&self.steps) {
                    mask.allow(StagedAction::Sell);
                }
            }
        }
        mask
    }

    fn allow_turn(&self, view: &View<'_>, mask: &mut Mask) {
        let position = view.position();
        let Some(card) = self.card else {
            for card in view.hand().distinct() {
                mask.allow(StagedAction::Discard(card));
                if !position.targets(card).is_empty() {
                    mask.allow(StagedAction::Use(card));
                }
            }
            return;
        };
        if let Some(site) = self.site {
            return self.allow_pieces(view, site, mask);
        }
        for target in position.targets(card).iter() {
            match (target, self.victim) {
                (Target::Site(site), _) => mask.allow(StagedAction::Site(site)),
                (Target::Payer(seat) | Target::Member(seat, _), None) => {
                    mask.allow(family(view, seat));
                }
                (Target::Member(seat, member), Some(victim)) if seat == victim => {
                    mask.allow(StagedAction::Member(member));
                }
                _ => {}
            }
        }
    }

    fn allow_pieces(&self, view: &View<'_>, site: Site, mask: &mut Mask) {
        let stakes = view.position().stakes(site);
        // Members are taken in order, so all up to the last one taken are either in or out for good.
        let decided =
            Members::from_bits(u8::MAX.unbounded_shr(self.members.bits().leading_zeros()));
        for &party in stakes.parties().iter().filter(|&&party| party & decided == self.members) {
            let Some(fewest) = stakes.bodyguards_needed(party) else { continue };
            match (party - decided).iter().next() {
                Some(next) => mask.allow(StagedAction::Member(next)),
                None => (fewest..=stakes.most_bodyguards())
                    .for_each(|count| mask.allow(StagedAction::Bodyguards(count))),
            }
        }
    }

    /// Takes an action that [`Self::mask`] allows. If that completes the move, it returns the move
    /// and starts afresh.
    pub fn take(&mut self, view: &View<'_>, action: StagedAction) -> Option<Move> {
        let position = view.position();
        let first_target = |card| position.targets(card).iter().next();
        let mut complete = None;
        match (action, self.card) {
            (StagedAction::Done, _) => {
                complete = Some(match position.phase() {
                    Phase::Exchange => Move::Exchange(view.hand().pick(self.given.iter()).ok()?),
                    Phase::Bail => Move::Bail(self.members),
                    _ => Move::Invest(self.steps),
                });
            }
            (StagedAction::Buy, _) => self.steps += 1,
            (StagedAction::Sell, _) => self.steps -= 1,
            (StagedAction::Give(card), _) => self.given = self.given.with(card),
            (StagedAction::Discard(card), _) => complete = Some(Move::Discard(card)),
            (StagedAction::Use(card), _) => match card.kind() {
                CardKind::Legal => complete = Some(Move::Legal(card)),
                _ if !is_for_staking(card) && first_target(card) == Some(Target::Implied) => {
                    complete = Some(Move::Action { card, target: Target::Implied });
                }
                _ => self.card = Some(card),
            },
            (StagedAction::Site(site), Some(card)) if !is_for_staking(card) => {
                complete = Some(Move::Action { card, target: Target::Site(site) });
            }
            (StagedAction::Site(site), _) => self.site = Some(site),
            (StagedAction::Family(distance), card) => {
                let card = card?;
                let seat = view.rules().players().round_from(view.seat()).nth(distance.into())?;
                match first_target(card) {
                    Some(Target::Payer(_)) => {
                        complete = Some(Move::Action { card, target: Target::Payer(seat) });
                    }
                    _ => self.victim = Some(seat),
                }
            }
            (StagedAction::Member(member), card) => match card.zip(self.victim) {
                Some((card, victim)) => {
                    complete = Some(Move::Action { card, target: Target::Member(victim, member) });
                }
                None => self.members |= Members::only(member),
            },
            (StagedAction::Bodyguards(bodyguards), card) => {
                let stake = Stake { members: self.members, bodyguards };
                complete = Some(match card.zip(self.site) {
                    Some((card, site)) => Move::Stake { card, site, stake },
                    None => Move::Rehire(bodyguards),
                });
            }
        }
        complete.inspect(|_| *self = Self::default())
    }

    /// The actions that make up a legal move.
    pub fn actions_of(view: &View<'_>, mv: Move) -> Vec<StagedAction> {
        use StagedAction::{Bodyguards, Buy, Discard, Done, Give, Member, Sell, Site, Use};
        match mv {
            Move::Exchange(picks) => {
                let mut given: Vec<Card> = view.hand().split(picks).0.iter().collect();
                given.sort_unstable();
                given.into_iter().map(Give).chain([Done]).collect()
            }
            Move::Discard(card) => vec![Discard(card)],
            Move::Legal(card) => vec![Use(card)],
            Move::Stake { card, site, stake } => {
                let pieces = stake.members.iter().map(Member).chain([Bodyguards(stake.bodyguards)]);
                [Use(card), Site(site)].into_iter().chain(pieces).collect()
            }
            Move::Action { card, target } => match target {
                Target::Implied => vec![Use(card)],
                Target::Site(site) => vec![Use(card), Site(site)],
                Target::Payer(seat) => vec![Use(card), family(view, seat)],
                Target::Member(seat, member) => vec![Use(card), family(view, seat), Member(member)],
            },
            Move::Bail(members) => members.iter().map(Member).chain([Done]).collect(),
            Move::Rehire(count) => vec![Bodyguards(count)],
            Move::Invest(steps) => {
                let step = if steps < 0 { Sell } else { Buy };
                std::iter::repeat_n(step, steps.unsigned_abs().into()).chain([Done]).collect()
            }
        }
    }
}

/// Whether using this card stakes pieces.
fn is_for_staking(card: Card) -> bool {
    matches!(card.kind(), CardKind::Illegal(_) | CardKind::Takeover)
}

/// The action that aims at the family in `seat`.
fn family(view: &View<'_>, seat: Seat) -> StagedAction {
    StagedAction::Family(distance(view.seat(), seat, view.rules().players()))
}
