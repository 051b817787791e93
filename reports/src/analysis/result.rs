//! The results of one cell, and the estimates that follow from them.

use std::collections::HashMap;
use std::ops::Range;

use capone_engine::PlayerCount;

use super::calibration::{Calibration, Doubt};
use super::no_contest::NoContest;
use crate::cell::{Cell, CellName, Seating};
use crate::measure::{Measure, Unit, WIN, metrics};
use crate::role::Role;
use crate::stats::{self, ALPHA, Estimate};
use crate::tally::{Moments, Tally};
use crate::words;

/// With a larger share of unfinished games than this, the finished ones may not speak for the game.
pub const MOST_UNFINISHED: f64 = 0.01;

/// The least [decisiveness](CellResult::decisiveness) of a contest. It is that of a game in which
/// everybody wins half of the time, and one family otherwise.
const LEAST_DECISIVENESS: f64 = 0.5;

/// A cell together with the tally of its games.
#[derive(Clone, Copy, Debug)]
pub struct CellResult<'a> {
    /// The cell.
    pub cell: &'a Cell,
    /// What the cell is for.
    pub role: Role,
    /// The sums over the deals played so far.
    pub tally: &'a Tally,
    /// How many games the run plans for this cell.
    pub planned: u64,
    /// Whether its bot failed its [audition](super::audition) under this cell's rules.
    pub is_outplayed: bool,
}

impl<'a> CellResult<'a> {
    /// Each cell of a run with its tally and its role. The run is to play `steps`.
    pub fn all(cells: &'a [Cell], tallies: &'a [Tally], steps: &Range<u64>) -> Vec<Self> {
        let result = |((cell, tally), role): ((&'a Cell, _), _)| Self {
            cell,
            role,
            tally,
            planned: cell.games_in(steps),
            is_outplayed: false,
        };
        let mut all: Vec<Self> =
            cells.iter().zip(tallies).zip(Role::of_all(cells)).map(result).collect();
        let key = |it: &Self| (&it.cell.name.variant, it.players(), &it.cell.sides[0]);
        let auditions = all.iter().filter(|it| it.role == Role::Audition);
        let failed: HashMap<_, bool> =
            auditions.map(|it| (key(it), it.is_surely_below_fair_share())).collect();
        for result in &mut all {
            let is_its_own = result.cell.seating == Seating::Alike || result.role == Role::Audition;
            result.is_outplayed = is_its_own && failed.get(&key(result)) == Some(&true);
        }
        all
    }

    /// Whether the bot that sits alone surely wins less than its fair share.
    fn is_surely_below_fair_share(&self) -> bool {
        let rates = self.estimate(Measure::HERO, ALPHA).zip(self.fair_share());
        rates.is_some_and(|(rate, fair)| rate.high < fair)
    }

    /// The cell's name.
    pub fn name(&self) -> &'a CellName {
        &self.cell.name
    }

    /// Its line-up in plain words: `cautious players`.
    pub fn kind_of_player(&self) -> String {
        words::kind_of_player(&self.cell.name.lineup)
    }

    /// The cell's player count.
    pub fn players(&self) -> PlayerCount {
        self.cell.name.players
    }

    /// The games played, finished or not.
    pub fn games(&self) -> u64 {
        self.tally.deals * self.cell.games_a_deal()
    }

    /// The games that somebody won.
    pub fn finished(&self) -> u64 {
        self.tally.lengths.values().sum()
    }

    /// The share of the games that somebody won; 0 if none was played.
    pub fn finished_share(&self) -> f64 {
        self.finished() as f64 / self.games().max(1) as f64
    }

    /// Whether it plays the user's own rules.
    pub fn is_base(&self) -> bool {
        self.cell.name.variant == CellName::BASE
    }

    /// The share of unfinished games, if it is above [`MOST_UNFINISHED`].
    pub fn many_unfinished(&self) -> Option<f64> {
        let share = (self.games() - self.finished()) as f64 / self.games().max(1) as f64;
        (share > MOST_UNFINISHED).then_some(share)
    }

    /// Why this table's games say nothing about its seats, if they do not.
    pub fn no_contest(&self) -> Option<NoContest> {
        let shared_wins = || {
            self.decisiveness().filter(|&it| it < LEAST_DECISIVENESS)?;
            let [.., shared] = &metrics::TIEBREAK_KINDS;
            self.value(Measure::Metric(shared)).map(NoContest::SharedWins)
        };
        self.many_unfinished().map(NoContest::Unfinished).or_else(shared_wins)
    }

    /// Why the metrics that rest on the chances are empty at this table, if they are.
    pub fn doubt_about_chances(&self) -> Option<Doubt> {
        if !self.cell.follows_chances {
            return Some(Doubt::NotFollowed);
        }
        self.no_contest().map(|_| Doubt::NoContest).or_else(|| Calibration::of(self.tally).doubt())
    }

    /// The sums of a measure, unless it rests on chances that are in doubt.
    pub fn sums(&self, measure: Measure) -> Option<Moments> {
        let is_in_doubt = measure.rests_on_chances() && self.doubt_about_chances().is_some();
        (!is_in_doubt).then(|| self.tally.of(measure))
    }

    /// The deals on which a measure rests. A metric may count only some, such as those in which a Don
    /// dies early.
    pub fn deals_of(&self, measure: Measure) -> u64 {
        match measure {
            Measure::Metric(metric) if metric.is_sparse => {
                (self.tally.of(measure).effective_deals().round() as u64).max(1)
            }
            _ => self.tally.deals,
        }
    }

    /// From 0, if all families share every win, to 1, if every game has one winner.
    ///
    /// In a game with k winners, the squares of the seats' shares add up to 1 / k. The tally has
    /// those squares only where a deal is one game.
    fn decisiveness(&self) -> Option<f64> {
        let seats = self.players().seats().map(|seat| self.tally.of(Measure::SeatWins(seat)));
        let squares = seats.map(|sums| sums.xx()).sum::<i128>() as f64 / (WIN * WIN) as f64;
        let (mean, even) = (squares / self.finished() as f64, 1.0 / self.players().get() as f64);
        (self.cell.seating == Seating::Alike && self.finished() > 0)
            .then(|| (mean - even) / (1.0 - even))
    }

    /// A figure of this cell, with a warning if its games are no contest: `4.07 (68.0% unfinished)`.
    /// Every figure that is shown to a person should pass through here.
    pub fn marked(&self, figure: String) -> String {
        match self.no_contest() {
            Some(mark) => format!("{figure} ({mark})"),
            None => figure,
        }
    }

    /// A figure of several cells, [marked](Self::marked) if any of them is no contest.
    pub fn marked_by_any(cells: impl IntoIterator<Item = &'a Self>, figure: String) -> String {
        match cells.into_iter().find(|cell| cell.no_contest().is_some()) {
            Some(cell) => cell.marked(figure),
            None => figure,
        }
    }

    /// The mean length of the finished games, for a person to read.
    pub fn years_in_words(&self) -> String {
        let years = self.value(Measure::Metric(&metrics::YEARS));
        self.marked(years.map_or("-".into(), |years| format!("{years:.2}")))
    }

    /// A percentile of the length: the fewest years within which `percent`% of the finished games end.
    pub fn years_quantile(&self, percent: u64) -> Option<u64> {
        let (finished, mut ended) = (self.finished(), 0);
        self.tally.lengths.iter().find_map(|(&years, games)| {
            ended += games;
            (ended * 100 >= finished * percent).then_some(years.into())
        })
    }

    /// The turns of one year. Every year has as many, since all the cards in hand are played.
    pub fn turns_a_year(&self) -> Option<f64> {
        let sum = |metric| self.tally.of(Measure::Metric(metric)).x();
        sum(&metrics::TURNS).checked_div(sum(&metrics::YEARS)).map(|turns| turns as f64)
    }

    /// The highest value that a rate can have. A bot that holds three seats wins at most one game
    /// in three appearances.
    pub fn highest_rate(&self, measure: Measure) -> f64 {
        match measure {
            Measure::SideWins(_) => (self.games() as f64 / self.wins(measure).1 as f64).min(1.0),
            _ => 1.0,
        }
    }

    /// The value of a measure, in dollars if it is money; `None` if nothing was counted.
    pub fn value(&self, measure: Measure) -> Option<f64> {
        self.sums(measure)?.ratio().map(|ratio| ratio * measure.unit().scale())
    }

    /// The win rate that every seat would have if no seat had an advantage. Unfinished games lower
    /// it, since nobody wins them.
    pub fn fair_share(&self) -> Option<f64> {
        let unfinished = self.value(Measure::Metric(&metrics::UNFINISHED))?;
        Some((1.0 - unfinished) / self.players().get() as f64)
    }

    /// The wins of the bot that sits alone, as a multiple of its fair share.
    pub fn fair_shares(&self) -> Option<Estimate> {
        let fair = self.fair_share().filter(|&fair| fair > 0.0)?;
        Some(self.estimate(Measure::HERO, ALPHA)?.map(|rate| rate / fair))
    }

    /// For a measure that counts wins: the wins, and the appearances (one seat in one game).
    pub fn wins(&self, measure: Measure) -> (f64, u64) {
        let sums = self.tally.of(measure);
        (sums.x() as f64 / WIN as f64, (sums.y() / i128::from(WIN)) as u64)
    }

    /// The value of a measure with a confidence interval at the level `1 - alpha`.
    pub fn estimate(&self, measure: Measure, alpha: f64) -> Option<Estimate> {
        let (sums, deals) = (self.sums(measure)?, self.deals_of(measure));
        let alike = self.cell.seating == Seating::Alike;
        match (measure, measure.unit()) {
            (Measure::SeatWins(_) | Measure::SeatShare(_), _) if alike => {
                Some(stats::wilson(sums.ratio()?, self.wins(measure).1 as f64, alpha))
            }
            (_, Unit::Rate) => {
                let rate = stats::clustered_rate(&sums, deals, alpha)?.widened(measure.widening());
                let high = rate.high.min(self.highest_rate(measure)).max(rate.value);
                Some(Estimate { low: rate.low.max(0.0), high, ..rate })
            }
            (_, unit) => {
                let mean = stats::mean(&sums, deals, alpha)?;
                let signed = matches!(measure, Measure::Metric(it) if *it == metrics::MARGIN);
                Some(mean.map(|it| if signed { it } else { it.max(0.0) } * unit.scale()))
            }
        }
    }
}

/// The cells that the main tables list.
pub fn main_cells<'a>(cells: &[CellResult<'a>]) -> Vec<CellResult<'a>> {
    cells.iter().filter(|played| played.role.is_main()).copied().collect()
}

/// Each variant among all the cells of a run, after its baseline.
pub fn with_baselines<'a>(cells: &[CellResult<'a>]) -> Vec<[CellResult<'a>; 2]> {
    let pair = |&variant: &CellResult<'a>| match variant.role {
        Role::Variant { baseline } => Some([cells[baseline], variant]),
        _ => None,
    };
    cells.iter().filter_map(pair).collect()
}
