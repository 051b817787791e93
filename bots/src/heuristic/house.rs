//! What the house rules mean for a turn: what each kind of move pays now, and what it would pay in a
//! later round. All of it comes from the engine's tariffs, and none from a single rule.

use std::array::from_fn;

use capone_engine::{Position, Rounds, Rules, Seat, Status, Trigger};

use super::units::{USUAL_YIELD, points};
use crate::payment::Payment;

/// Where all rivals stake with every card, a round's bonus counts this many times. No stake is then a
/// lone target, and whoever waits loses the race.
const IN_A_RUSH: f32 = 10.0;

/// Here a payment is in points.
impl Payment {
    fn of(rules: &Rules, trigger: Trigger, round: u8, status: Status) -> Self {
        Self::new(rules.tariff(trigger, round, status), points)
    }

    /// What a stake brings beside its income: at once, and at the end of the rounds that it stands.
    fn of_stake(rules: &Rules, round: u8, status: Status) -> Self {
        let at_once = Self::of(rules, Trigger::Stake, round, status);
        let at_end = |round| Self::of(rules, Trigger::RoundEnd, round, status).share;
        let at_ends: f32 = (round..=rules.hand_size()).map(at_end).sum();
        Self { share: at_once.share + at_ends, ..at_once }
    }

    /// The payment to a family that has only so much cash to lose.
    #[inline(always)]
    fn within(self, cash: f32) -> Self {
        // A share of the value may well cover the charge, which is then paid in full.
        if self.share > 0.0 { self } else { Self { fixed: self.fixed.max(-cash), ..self } }
    }
}

/// What a family's moves pay in one round.
#[derive(Clone, Copy, Default)]
pub(super) struct RoundTerms {
    /// For a stake. Its share is the [`premium`] of this round.
    pub(super) stake: Payment,
    /// The share of a stake that this round pays beyond the worst round.
    bonus: f32,
    /// On top, for a stake on a rival's site.
    pub(super) outbid: Payment,
    pub(super) discard: Payment,
    /// For its members who are sent to the harbour.
    pub(super) loss: Payment,
    /// What a stake and a discard pay, as a mean over the later rounds.
    pub(super) later_stake: Payment,
    pub(super) later_discard: Payment,
}

impl RoundTerms {
    fn new(rules: &Rules, round: u8, status: Status) -> Self {
        let last = rules.hand_size();
        let payment = |trigger, round| Payment::of(rules, trigger, round, status);
        let shares = (1..=last).map(|round| Payment::of_stake(rules, round, status).share);
        let least_share = shares.fold(f32::MAX, f32::min);
        // What every round pays only scales all earnings, and is no reason to stake sooner.
        let bonus = |round| {
            (Payment::of_stake(rules, round, status).share - least_share) / (1.0 + least_share)
        };
        let stake = |round| Payment {
            share: premium(bonus(round)),
            ..Payment::of_stake(rules, round, status)
        };
        let later = |of: &dyn Fn(u8) -> Payment| {
            let rounds = (round + 1..=last).map(of);
            let count = rounds.len().max(1) as f32;
            let mean = |part: fn(Payment) -> f32| rounds.clone().map(part).sum::<f32>() / count;
            Payment { fixed: mean(|it| it.fixed), share: mean(|it| it.share) }
        };
        Self {
            stake: stake(round),
            bonus: bonus(round),
            outbid: payment(Trigger::Outbid, round),
            discard: payment(Trigger::Discard, round),
            loss: payment(Trigger::Loss, round),
            later_stake: later(&stake),
            later_discard: later(&|round| payment(Trigger::Discard, round)),
        }
    }

    /// Whether a stake scores so much more now than later that the spare bodyguards should go along.
    #[inline(always)]
    pub(super) fn is_urgent(&self) -> bool {
        self.stake.share - self.later_stake.share > 1.0
    }

    #[inline(always)]
    fn within(&self, cash: f32) -> Self {
        Self {
            stake: self.stake.within(cash),
            bonus: self.bonus,
            outbid: self.outbid.within(cash),
            discard: self.discard.within(cash),
            loss: self.loss.within(cash),
            later_stake: self.later_stake.within(cash),
            later_discard: self.later_discard.within(cash),
        }
    }
}

/// What a round's bonus scores for each point staked, among rivals who wait.
///
/// It counts by its cube. The weights were tuned for waiting, so they overrate both a late stake and
/// the safety of an early one: in matches a bonus of 60% is worth less than its face value, and one of
/// 120% about three times as much.
fn premium(bonus: f32) -> f32 {
    2.0 * bonus * bonus * bonus
}

/// From 0, where the rivals wait, to 1, where each card that they have played this year has won a
/// site. The cube keeps it near 0 for the ordinary stakes of a year's later rounds.
#[inline(always)]
fn rush(position: &Position<'_>) -> f32 {
    let rules = position.rules();
    let rivals = rules.players().rivals_of(position.to_move());
    let played: u8 = rivals.map(|rival| rules.hand_size() - position.family(rival).cards()).sum();
    let share = position.rival_sites().len() as f32 / f32::from(played.max(1));
    share * share * share
}

/// A guess at what the house rules pay a family in a year, if a whole family earns `unit`.
pub(super) fn usual_income(rules: &Rules, unit: f32) -> f32 {
    let (anyone, rounds) = (Status::default(), 1..=rules.hand_size());
    let fixed = |trigger, round| Payment::of(rules, trigger, round, anyone).fixed;
    let shares = rounds.clone().map(|round| Payment::of_stake(rules, round, anyone).share);
    // About half of a family's cards are staked with, and a third are discarded.
    let in_rounds = rounds.map(|round| {
        fixed(Trigger::RoundEnd, round)
            + fixed(Trigger::Stake, round) / 2.0
            + fixed(Trigger::Discard, round) / 3.0
    });
    fixed(Trigger::Deal, 1)
        + in_rounds.sum::<f32>()
        + shares.fold(0.0, f32::max) * USUAL_YIELD * unit
}

/// The terms under one set of rules, by [`Status::index`] and by round.
pub(super) struct HouseTable(Vec<[RoundTerms; Rounds::LAST as usize]>);

impl HouseTable {
    /// `None` if there is no house rule.
    pub(super) fn new(rules: &Rules) -> Option<Self> {
        let by_round = |status| from_fn(|round| RoundTerms::new(rules, round as u8 + 1, status));
        rules
            .has_house_rules()
            .then(|| Self(Status::all(rules.named_families().len()).map(by_round).collect()))
    }

    /// The terms of the turn that is due in `position`.
    #[inline(always)]
    pub(super) fn terms(&self, position: &Position<'_>) -> HouseTerms {
        let (statuses, round) = (position.statuses(), usize::from(position.round() - 1));
        let of = |seat: Seat| &self.0[statuses[seat.index()].index()][round];
        let cash = |seat| points(position.family(seat).cash());
        let mut own = of(position.to_move()).within(cash(position.to_move()));
        own.stake.share += rush(position) * (IN_A_RUSH * own.bonus - own.stake.share).max(0.0);
        HouseTerms { own, losses: Seat::ALL.map(|seat| of(seat).loss.within(cash(seat))) }
    }
}

/// The terms of one turn.
#[derive(Clone, Copy)]
pub(super) struct HouseTerms {
    /// Those of the seat to move.
    pub(super) own: RoundTerms,
    /// By seat, what its family gets for members who are sent to the harbour.
    pub(super) losses: [Payment; 6],
}
