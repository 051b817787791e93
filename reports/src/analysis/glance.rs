//! One variant beside the base game at one player count: the seats, the length and the character.

use super::character::{Character, SkillTests, Trait};
use super::no_contest::NoContest;
use super::result::{CellResult, main_cells};
use super::statistic::Statistic;
use crate::measure::{Measure, metrics};
use crate::stats::Estimate;

/// The figures of a sweep with one variant and one player count, however few its games.
#[derive(Clone, Debug)]
pub struct Glance {
    /// The games of each kind of player under each set of rules.
    pub games: u64,
    /// The kinds of player whose mean each figure is: those who can play both sets of rules.
    pub kinds: usize,
    /// A seat's share of the wins if all were alike.
    pub fair_share: f64,
    /// Why the variant's games say nothing about its seats, if they do not. Those are then left out.
    pub no_contest: Option<String>,
    /// Each seat's wins, and then each named family's. In the base game any family wins a fair share.
    pub seats: Vec<Pair>,
    /// The length, and then the character.
    pub play: Vec<Pair>,
}

/// One figure under both sets of rules.
#[derive(Clone, Copy, Debug)]
pub struct Pair {
    /// What it is.
    pub statistic: Statistic,
    /// In the base game.
    pub base: Estimate,
    /// Under the variant.
    pub variant: Estimate,
}

impl Glance {
    /// Whether a figure is surely higher under the variant, or surely lower. The intervals must not even
    /// overlap, since a reader looks at a dozen of them, and again as they narrow. Where games are no contest
    /// nothing is claimed: the length of the finished ones, for one, would hide that the others never end.
    pub fn surely_rises(&self, Pair { base, variant, .. }: &Pair) -> Option<bool> {
        let (rises, falls) = (variant.low > base.high, variant.high < base.low);
        (self.no_contest.is_none() && (rises || falls)).then_some(rises)
    }

    /// `None` until there are games.
    pub fn of(cells: &[CellResult<'_>]) -> Option<Self> {
        let (main, skill) = (main_cells(cells), SkillTests::among(cells));
        let is_lost = |table: &CellResult<'_>| {
            main.iter().any(|it| it.is_outplayed && it.name().lineup == table.name().lineup)
        };
        let (base, variant): (Vec<_>, Vec<_>) =
            main.iter().copied().filter(|it| !is_lost(it)).partition(CellResult::is_base);
        let (players, games, kinds) = (base.first()?.players(), base[0].games(), base.len());
        let no_contest = NoContest::reason(variant.iter().filter_map(CellResult::no_contest));
        let families = Vec::from_iter(variant.first()?.tally.families());
        let [base, variant] = [base, variant].map(|tables| Character::new(tables, &skill));
        let pair = |statistic| {
            Some(Pair {
                statistic,
                base: base.at(players, statistic)?,
                variant: variant.at(players, statistic)?,
            })
        };
        let fair_share = 1.0 / players.get() as f64;
        let seats =
            players.seats().filter_map(|seat| pair(Statistic::Tallied(Measure::SeatWins(seat))));
        let families = families.into_iter().filter_map(|family| {
            let statistic = Statistic::Tallied(Measure::FamilyWins(family));
            let base = Estimate::around(fair_share, 0.0);
            Some(Pair { statistic, base, variant: variant.at(players, statistic)? })
        });
        let play =
            [Statistic::of(&metrics::YEARS)].into_iter().chain(Trait::ALL.map(Trait::statistic));
        Some(Self {
            games,
            kinds,
            fair_share,
            seats: seats.chain(families).filter(|_| no_contest.is_none()).collect(),
            play: play.filter_map(pair).collect(),
            no_contest,
        })
    }
}
