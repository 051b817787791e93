//! The oddsmaker: from a position to each family's chance of winning.

use capone_engine::Position;

use super::features::{ENDING_FEATURES, Ending, FAMILY_FEATURES};
use super::logit::{Logit, Observed};
use super::prospects::{Handicaps, Prospects};
use super::sample::Sample;

/// The ridge penalty of the fits.
const RIDGE: f64 = 20.0;
/// A branch of the game with a lower probability than this is not worked out.
const NEGLIGIBLE: f32 = 1e-3;

/// By seat, the chance of winning. Those of a table add up to 1.
pub type Chances = [f32; 6];

/// A nested logit. One logit says whether the game ends with this year, and one for each answer says
/// who wins then.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Oddsmaker {
    ends_now: Logit<ENDING_FEATURES>,
    winner_now: Logit<FAMILY_FEATURES>,
    winner_later: Logit<FAMILY_FEATURES>,
    /// The baseline, which knows nothing but each family's wealth.
    by_wealth: Logit<1>,
}

impl Oddsmaker {
    /// Where every fit starts from. The coefficients are about the mean of those for 32 tables of
    /// different bots and rules, in the order of the features.
    #[rustfmt::skip]
    const PRIOR: Self = Self {
        ends_now: Logit([2.0, 1.85, -0.1, 0.4, -0.8]),
        winner_now: Logit([
            0.85, 0.15, 0.2, 1.35, 0.2,
            -0.2, 1.1, -0.3, 0.7, 0.15,
            0.0, 0.0, 0.0, 0.0, 0.0,
            0.0, 0.0, 0.0, 0.0, 0.0, 0.0,
        ]),
        winner_later: Logit([
            1.4, -0.5, 0.4, 0.3, 0.1,
            -0.7, 0.9, -0.55, 0.3, 0.2,
            1.15, 2.05, 0.75, -0.5, -0.05,
            0.0, 0.0, 0.0, 0.0, 0.0, 0.0,
        ]),
        by_wealth: Logit([3.0]),
    };

    /// The oddsmaker for the table at which these samples were taken.
    pub fn fitted_to(samples: &[Sample]) -> Self {
        let (mut endings, mut now, mut later, mut wealth) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for sample @ Sample { prospects, was_last_year, .. } in samples {
            if let Ending::Open(features) = prospects.ending() {
                let mut observed =
                    Observed { features: [[0.0; _]; _], alternatives: 2, shares: [0.0; _] };
                observed.features[0] = features;
                observed.shares[usize::from(!was_last_year)] = 1.0;
                endings.push(observed);
            }
            if *was_last_year {
                now.push(sample.with(prospects.if_it_ends_now()));
            } else {
                later.push(sample.with(prospects.if_it_goes_on()));
            }
            wealth.push(sample.with(prospects.wealth()));
        }
        Self {
            ends_now: Self::PRIOR.ends_now.fitted_to(&endings, RIDGE),
            winner_now: Self::PRIOR.winner_now.scaled_to(&now, RIDGE).fitted_to(&now, RIDGE),
            winner_later: Self::PRIOR
                .winner_later
                .scaled_to(&later, RIDGE)
                .fitted_to(&later, RIDGE),
            by_wealth: Self::PRIOR.by_wealth.fitted_to(&wealth, RIDGE),
        }
    }

    /// The chances during a year's exchange or turns, or just after its last card. They suppose that
    /// somebody wins the game.
    pub fn chances(&self, position: &Position<'_>, handicaps: Handicaps) -> Chances {
        let prospects = Prospects::of(position, handicaps);
        let ends_now = match prospects.ending() {
            Ending::Certain => 1.0,
            Ending::Impossible => 0.0,
            Ending::Open(features) => self.ends_now.probabilities(&[features, [0.0; _]])[0],
        };
        let now =
            || self.winner_now.probabilities(&prospects.if_it_ends_now()[..prospects.players]);
        let later =
            || self.winner_later.probabilities(&prospects.if_it_goes_on()[..prospects.players]);
        if ends_now < NEGLIGIBLE {
            later()
        } else if ends_now > 1.0 - NEGLIGIBLE {
            now()
        } else {
            let (now, later) = (now(), later());
            std::array::from_fn(|seat| ends_now * now[seat] + (1.0 - ends_now) * later[seat])
        }
    }

    /// The chances that wealth alone would give.
    pub fn baseline(&self, position: &Position<'_>) -> Chances {
        let prospects = Prospects::of(position, Handicaps::BY_SEAT);
        self.by_wealth.probabilities(&prospects.wealth()[..prospects.players])
    }
}
