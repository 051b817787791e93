//! The features that an oddsmaker makes of the families' prospects.

use super::prospects::{Family, Prospects, flag};

/// The features of the question whether this year is the last.
pub(super) const ENDING_FEATURES: usize = 5;
/// The features of one family: those of its prospects, and then one for each handicap.
pub(super) const FAMILY_FEATURES: usize = OF_PROSPECTS + 6;
const OF_PROSPECTS: usize = 15;

/// What a family usually gains in a year, in a whole family's yearly earnings.
const USUAL_YIELD: f32 = 0.6;
/// The spread of a family's wealth after one year, and after the year's last card.
const YEARS_SPREAD: f32 = 0.3;
const LEAST_SPREAD: f32 = 0.015;

/// Whether a game ends with the present year.
pub(super) enum Ending {
    Certain,
    Impossible,
    /// It depends on these features.
    Open([f32; ENDING_FEATURES]),
}

impl Prospects {
    fn families(&self) -> &[Family] {
        &self.families[..self.players]
    }

    fn highest(&self, figure: impl Fn(&Family) -> f32) -> f32 {
        self.families().iter().map(figure).fold(f32::MIN, f32::max)
    }

    /// The spread of a family's wealth at the end of this year.
    fn spread(&self) -> f32 {
        LEAST_SPREAD + YEARS_SPREAD * self.turns_left.sqrt()
    }

    /// Each family's wealth, as the only feature of the logit that an oddsmaker has to beat.
    pub(super) fn wealth(&self) -> [[f32; 1]; 6] {
        self.families.map(|family| [family.wealth])
    }

    pub(super) fn ending(&self) -> Ending {
        let may_reach_goal = |family: &Family| flag(family.ceiling >= self.goal);
        if self.years_allowed == Some(0) {
            return Ending::Certain;
        } else if self.highest(may_reach_goal) == 0.0 {
            return Ending::Impossible;
        }
        let past_goal = |wealth: f32| clipped((wealth - self.goal) / self.spread());
        let total: f32 = self.families().iter().map(|it| it.expected).sum();
        Ending::Open([
            1.0,
            past_goal(self.highest(|it| it.expected * may_reach_goal(it))),
            past_goal(self.highest(|it| it.secured * may_reach_goal(it))),
            past_goal(total / self.players as f32),
            self.turns_left,
        ])
    }

    /// The features for who wins, if the game ends with this year.
    pub(super) fn if_it_ends_now(&self) -> [[f32; FAMILY_FEATURES]; 6] {
        let invested = |family: &Family| family.expected.min(family.ceiling);
        let needed = match self.years_allowed {
            // The highest level wins then. The slack makes up for rounding.
            Some(0) => {
                (self.highest(invested) / self.level_price + 1e-3).floor() * self.level_price
            }
            _ => self.goal,
        };
        self.features(self.spread(), 0.0, |family| needed - invested(family))
    }

    /// The features for who wins, if the game goes on.
    pub(super) fn if_it_goes_on(&self) -> [[f32; FAMILY_FEATURES]; 6] {
        let for_cash = (self.goal - self.highest(|it| it.expected)).max(0.0) / USUAL_YIELD + 0.2;
        let for_steps =
            ((self.goal - self.highest(|it| it.ceiling)) / self.yearly_limit - 1e-3).ceil();
        let years =
            for_cash.max(for_steps).min(self.years_allowed.unwrap_or(8).into()).clamp(1.0, 8.0);
        let ceiling = |family: &Family| family.ceiling + self.yearly_limit * years.ceil();
        let needed = self.highest(ceiling).min(self.goal);
        // Independent years add up their variances.
        let spread = YEARS_SPREAD * (years + self.turns_left).sqrt();
        self.features(spread, years, |family| needed - ceiling(family))
    }

    /// The features for a game that lasts about so many more `years`. Each advantage is divided by the
    /// `spread` of the outcome, so that it counts for more as the end comes near. `shortfall` is by how
    /// much a family misses the level that wins.
    fn features(
        &self,
        spread: f32,
        years: f32,
        shortfall: impl Fn(&Family) -> f32,
    ) -> [[f32; FAMILY_FEATURES]; 6] {
        let richest = self.highest(|it| it.expected);
        let is_alone = self.families().iter().filter(|it| it.expected == richest).count() == 1;
        let runner_up =
            self.highest(|it| if is_alone && it.expected == richest { 0.0 } else { it.expected });
        let best_tie_break = self.highest(|it| it.tie_break);
        let (weight, by_cash) = (1.0 / spread, flag(self.cash_breaks_ties));
        // What counts during this year's turns, and what counts only in the years after it.
        let (this_year, later) = (weight * self.turns_left.sqrt(), weight * flag(years > 0.0));
        // As printed, the start player moves on by one seat a year.
        let place_in = |family: &Family, years: usize| {
            (family.place + 8 * self.players - years) % self.players
        };
        let lateness = |place: usize| YEARS_SPREAD * place as f32 / (self.players - 1) as f32;
        let next_year = later / (years * years).max(1.0);
        let mut all = [[0.0; FAMILY_FEATURES]; 6];
        for (features, family) in all.iter_mut().zip(self.families()) {
            let behind = clipped(weight * (family.expected - richest));
            let best_rival = if family.expected == richest { runner_up } else { richest };
            let lead = weight * (family.expected - best_rival);
            features[..OF_PROSPECTS].copy_from_slice(&[
                // The race.
                by_cash * behind,
                by_cash * lead / (1.0 + lead.abs()),
                (1.0 - by_cash) * behind,
                clipped(-weight * shortfall(family).max(0.0)),
                clipped(weight * (family.tie_break - best_tie_break)),
                // The rest of this year.
                weight * family.to_come,
                this_year * family.party,
                this_year * family.largest_site,
                this_year * YEARS_SPREAD * family.lateness,
                weight * YEARS_SPREAD * family.has_last_word,
                // The years to come.
                later * YEARS_SPREAD * family.power * (years + 0.5),
                later * family.bodyguards,
                next_year * lateness(place_in(family, 1)),
                next_year * YEARS_SPREAD * flag(place_in(family, 1) == self.players - 1),
                later * lateness(place_in(family, years.round() as usize)),
            ]);
            features[OF_PROSPECTS + family.handicap] = (years + self.turns_left).sqrt();
        }
        all
    }
}

/// Beyond so many spreads an outcome is certain, and more would only upset the fit.
fn clipped(spreads: f32) -> f32 {
    spreads.clamp(-8.0, 8.0)
}
