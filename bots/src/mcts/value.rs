//! The value function: a seat's chance of winning from the end of a year.

use capone_engine::{Feuds, Money, Phase, Position, Rules, Seat, StartPlayer, Trigger};

use super::reserve;
use crate::heuristic::{Policy, Style, fewest_years_to_goal, points, yearly_earnings};

pub(super) const FEATURES: usize = 14;
/// The index of the feature for the cards that a family has the cash to play.
const CASH_FOR_CARDS: usize = 13;

/// What a family takes in during a year, as a share of what it would with all its pieces staked.
const USUAL_INCOME: f32 = 0.6;
/// What cash that cannot be invested still counts, for tie-breaks and for a lean year.
const WORTH_OF_IDLE_CASH: f32 = 0.2;

/// What one bodyguard adds to his features, so that they are about as large as the others.
const BODYGUARD: f32 = 0.05;

/// One family's feature vector between two years.
pub(super) type Features = [f32; FEATURES];

/// A conditional logit: a seat's odds are the exponential of its weighted features.
#[derive(Clone, Copy, Debug)]
pub(super) struct ValueFunction {
    pub(super) coefficients: Features,
    /// Turns thousands of dollars into years of a whole family's earnings, the unit of the features.
    scale: f32,
    goal: f32,
}

impl ValueFunction {
    /// The valuation before any fit: wealth and earning power are good, and prisoners a little.
    pub(super) fn unfitted(rules: &Rules) -> Self {
        Self {
            coefficients: [4.0, 0.0, 2.0, 2.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0],
            scale: 1.0 / yearly_earnings(rules),
            goal: points(rules.invest_price() * rules.goal()),
        }
    }

    /// The same valuation, but to it cash is wealth and no more.
    pub(super) fn ignoring_cash_for_cards(mut self) -> Self {
        self.coefficients[CASH_FOR_CARDS] = 0.0;
        self
    }

    /// Hands `visit` each seat's features, between two years.
    #[inline]
    pub(super) fn describe(
        &self,
        position: &Position<'_>,
        enemies: [f32; 6],
        mut visit: impl FnMut(Seat, Features),
    ) {
        let (rules, players) = (position.rules(), position.rules().players());
        // Under a start by lot nobody knows the coming year's order.
        let ordered = rules.start_player() != StartPlayer::Random;
        // What the coming deal pays counts already, since the fit sees a year just after its deal.
        let mut bonus = [Money::ZERO; 6];
        if ordered && position.phase() == Phase::Deal {
            let due = rules.order_bonus().iter().zip(position.order());
            due.for_each(|(&amount, seat)| bonus[seat.index()] = amount);
        }
        let mut cash = Seat::ALL.map(|seat| position.family(seat).cash() + bonus[seat.index()]);
        if rules.has_house_rules() && position.phase() == Phase::Deal {
            for (cash, status) in cash.iter_mut().zip(position.statuses()) {
                let deal = rules.tariff(Trigger::Deal, 1, status);
                *cash = (*cash + deal.gain).saturating_sub(deal.cost);
            }
        }
        let wealth = |seat: Seat| {
            let levels = rules.invest_price() * position.family(seat).level();
            (points(cash[seat.index()] + levels) - self.idle_cash(position, seat)) * self.scale
        };
        let most = players.seats().map(wealth).fold(0.0, f32::max);
        let mean = players.seats().map(wealth).sum::<f32>() / players.get() as f32;
        // The standard deviation of the outcome grows with the square root of the years to come, so the features are
        // divided by it: a lead counts for more as the end comes near.
        let years = within_limits(self.goal * self.scale - most, position);
        let near = 1.0 / libm::sqrtf(1.0 + years);
        let (last, closer) = (players.get() - 1, position.last_to_play());
        let near_if_ordered = if ordered { near } else { 0.0 };
        for (order, seat) in position.order().enumerate() {
            let family = position.family(seat);
            let lead = wealth(seat) - mean;
            let guards = rules.bodyguard_value() * family.bodyguards();
            let power = points(rules.members_value(family.home()) + guards) * self.scale;
            let jailed = points(rules.members_value(family.prisoners())) * self.scale;
            // A bodyguard is worth far more than his share of the power: he opens the legal businesses,
            // joins any stake, and comes back when he is ousted.
            let bodyguards = BODYGUARD * f32::from(family.bodyguards());
            let affordable_cards = reserve::affordable_cards(rules, cash[seat.index()]);
            let features = [
                lead * near,
                lead * near * near * near,
                power * near,
                power * years * near,
                jailed * years * near,
                lead * lead / (1.0 + lead.abs()) * near,
                order as f32 / last as f32 * near * near_if_ordered,
                f32::from(order == 0) * near * near_if_ordered,
                f32::from(seat == closer) * near * near_if_ordered,
                enemies[seat.index()] * near,
                enemies[seat.index()] * near * near * near,
                bodyguards * near,
                bodyguards * years * near,
                affordable_cards * near,
            ];
            visit(seat, features);
        }
    }

    /// The part of a family's cash that does not count, because `invest.max_steps` will never let it
    /// become levels. The income of the years to come fills the same allowance.
    #[inline]
    fn idle_cash(&self, position: &Position<'_>, seat: Seat) -> f32 {
        let rules = position.rules();
        if rules.max_steps() >= rules.goal() {
            return 0.0;
        }
        let yearly_room =
            points(rules.invest_price() * rules.max_steps()) - USUAL_INCOME / self.scale;
        let years = within_limits(0.0, position) + 1.0;
        let years = rules
            .after_years()
            .map_or(years, |last| years.min((last - years_played(position)).into()));
        let beyond = points(position.family(seat).cash()) - (yearly_room * years).max(0.0);
        (1.0 - WORTH_OF_IDLE_CASH) * beyond.max(0.0)
    }

    /// The value, from 0 to 1, of a position between two years or at the game's end.
    pub(super) fn value(&self, position: &Position<'_>, enemies: [f32; 6], seat: Seat) -> f32 {
        if let Some(ending) = position.ending() {
            return f32::from(ending.winners.contains(seat)) / ending.winners.len().max(1) as f32;
        }
        let mut logits = [0.0; 6];
        self.describe(position, enemies, |seat, features| {
            logits[seat.index()] = self.logit(&features)
        });
        let rivals = position.rules().players().rivals_of(seat);
        let against = rivals.map(|rival| odds(logits[rival.index()] - logits[seat.index()]));
        1.0 / (1.0 + against.sum::<f32>())
    }

    #[inline]
    pub(super) fn logit(&self, features: &Features) -> f32 {
        features.iter().zip(&self.coefficients).map(|(feature, weight)| feature * weight).sum()
    }
}

/// The fit sees a year just after its deal, and the search just before.
fn years_played(position: &Position<'_>) -> u8 {
    position.year() - u8::from(position.phase() != Phase::Deal)
}

/// A guess at the years to come, held to what `invest.max_steps` and `end.after_years` allow.
fn within_limits(years: f32, position: &Position<'_>) -> f32 {
    let played = years_played(position);
    let most = position.rules().after_years().map_or(8, |last| (last - played).min(8));
    years.max(f32::from(fewest_years_to_goal(position) - 1)).min(most.into())
}

/// By seat, how much the vengeful rivals resent it.
pub(super) fn enemies(
    policy: &Policy,
    position: &Position<'_>,
    feuds: &Feuds,
    styles: [Style; 6],
) -> [f32; 6] {
    let seats = position.rules().players().seats();
    let mut enemies = [0.0; 6];
    for victim in seats.clone().filter(|seat| styles[seat.index()] == Style::Vengeful) {
        seats
            .clone()
            .for_each(|seat| enemies[seat.index()] += policy.resentment(feuds, victim, seat));
    }
    enemies
}

/// Odds go no further than this logit, so that sums of `f32` cannot overflow.
pub(super) const LARGEST_LOGIT: f32 = 30.0;

/// `exp`, within the [`LARGEST_LOGIT`].
#[inline]
pub(super) fn odds(logit: f32) -> f32 {
    libm::expf(logit.clamp(-LARGEST_LOGIT, LARGEST_LOGIT))
}
