//! What the house rules pay each family, from the engine's tariffs. Amounts are in a whole family's
//! yearly earnings.

use std::array::from_fn;

use capone_engine::{Money, Position, Rounds, Rules, Seat, Status, Trigger};

use crate::payment::Payment;

/// A typical stake, by which a payment's two parts become one figure.
const USUAL_STAKE: f32 = 0.3;

impl Payment {
    #[inline(always)]
    pub(super) fn usual(self) -> f32 {
        self.at(USUAL_STAKE)
    }
}

/// What one family is paid in one round.
#[derive(Clone, Copy, Debug, Default)]
pub struct HouseTerms {
    /// For a stake, at once.
    pub stake: Payment,
    /// On top, for a stake on a rival's site.
    pub outbid: Payment,
    /// For a discard.
    pub discard: f32,
    /// For its members who are sent to the harbour.
    pub loss: Payment,
    /// The share of a stake that the ends of this round and the later ones pay, if it stands.
    pub standing: f32,
    /// For a stake in the best of the later rounds, at once and for standing.
    pub later_stake: Payment,
    /// For a discard, as a mean over the later rounds.
    pub later_discard: f32,
    /// What it gets in a year whatever it does.
    pub yearly: f32,
}

/// The terms under one set of rules, by [`Status::index`] and by round.
#[derive(Clone, Debug)]
pub(super) struct HouseTable(Vec<[HouseTerms; Rounds::LAST as usize]>);

impl HouseTerms {
    /// `amount` turns money into yearly earnings.
    pub(super) fn new(
        rules: &Rules,
        round: u8,
        status: Status,
        amount: impl Fn(Money) -> f32,
    ) -> Self {
        let last = rules.hand_size();
        let payment = |trigger, round| Payment::new(rules.tariff(trigger, round, status), &amount);
        let standing =
            |from: u8| (from..=last).map(|at| payment(Trigger::RoundEnd, at).share).sum();
        let later_stakes = (round + 1..=last).map(|later| {
            let at_once = payment(Trigger::Stake, later);
            Payment { share: at_once.share + standing(later), ..at_once }
        });
        let later_discards = (round + 1..=last).map(|later| payment(Trigger::Discard, later).fixed);
        let at_ends: f32 = (1..=last).map(|at| payment(Trigger::RoundEnd, at).fixed).sum();
        Self {
            stake: payment(Trigger::Stake, round),
            outbid: payment(Trigger::Outbid, round),
            discard: payment(Trigger::Discard, round).fixed,
            loss: payment(Trigger::Loss, round),
            standing: standing(round),
            later_stake: later_stakes
                .max_by(|a, b| a.usual().total_cmp(&b.usual()))
                .unwrap_or_default(),
            later_discard: later_discards.clone().sum::<f32>() / later_discards.len().max(1) as f32,
            yearly: payment(Trigger::Deal, 1).fixed + at_ends,
        }
    }
}

impl HouseTable {
    /// `None` if there is no house rule.
    pub(super) fn new(rules: &Rules, amount: impl Fn(Money) -> f32 + Copy) -> Option<Self> {
        let by_round = |status| from_fn(|at| HouseTerms::new(rules, at as u8 + 1, status, amount));
        let statuses = Status::all(rules.named_families().len());
        rules.has_house_rules().then(|| Self(statuses.map(by_round).collect()))
    }

    /// By seat, the terms of its next turn, or of its last if it has none left.
    #[inline(never)]
    pub(super) fn by_seat(&self, position: &Position<'_>) -> [&HouseTerms; 6] {
        let (statuses, rounds) = (position.statuses(), position.rules().hand_size());
        Seat::ALL.map(|seat| {
            let played = rounds - position.family(seat).cards().max(1);
            &self.0[statuses[seat.index()].index()][usize::from(played)]
        })
    }
}
