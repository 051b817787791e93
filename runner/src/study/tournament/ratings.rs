//! The ratings of one pool, and who leads them.

use capone_reports::analysis::CellResult;
use capone_reports::cell::CellName;
use capone_reports::measure::Measure;
use capone_reports::stats::{ALPHA, Estimate, Ratings, games_for_margin, holm};

/// With fewer finished deals than this for each bot, the order of a leaderboard is mostly luck.
const DEALS_A_BOT: u64 = 3;

/// The gap in rating that a run should be able to show. It is an eighth more wins.
pub(super) const NOTABLE_GAP: f64 = 20.0;

/// The bots of a pool at one player count.
pub(super) struct Leaderboard {
    pub(super) pool: CellName,
    /// In the order of the pool.
    pub(super) bots: Vec<RatedBot>,
    /// The index of each bot that has a rating, the strongest first, and whether it is shown to be
    /// stronger than the next.
    pub(super) order: Vec<(usize, bool)>,
    pub(super) lead: Lead,
}

pub(super) struct RatedBot {
    pub(super) label: String,
    pub(super) wins: f64,
    pub(super) appearances: u64,
    /// Those of them that it lost by a fault.
    pub(super) forfeits: u64,
    pub(super) rating: Option<Estimate>,
    pub(super) caveat: Option<Caveat>,
}

/// Why a bot has no rating, or one that is only a bound.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Caveat {
    DidNotPlay,
    NoGameFinished,
    AlwaysForfeited,
    MostlyForfeited,
    NeverWon,
    AlwaysWon,
}

/// What the ratings say about the strongest bot. Bots are given by their index in the pool.
#[derive(Clone, Copy)]
pub(super) enum Lead {
    NoGames,
    NoGameFinished,
    /// It takes so many games to rate the bots.
    TooFewGames(u64),
    /// This bot is surely stronger than every other.
    Clear(usize),
    /// So many games would show a [notable gap](NOTABLE_GAP) between these two.
    Open {
        leader: usize,
        rival: usize,
        games: u64,
    },
}

impl Leaderboard {
    /// The bot with the label `anchor` has the rating 0; without one, the mean of the pool has.
    pub(super) fn new(pool: &CellResult<'_>, anchor: Option<&str>) -> Self {
        let (labels, ratings) = (&pool.cell.sides, Ratings::fit(pool.cell.sides.len(), pool.tally));
        let anchor = labels.iter().position(|label| Some(label.as_str()) == anchor);
        let bots = Vec::from_iter(
            (0..labels.len()).map(|side| RatedBot::new(pool, &ratings, side, anchor)),
        );
        let rated =
            bots.iter().enumerate().filter_map(|(side, bot)| Some((side, bot.rating?.value)));
        let mut rated = Vec::from_iter(rated);
        rated.sort_by(|a, b| b.1.total_cmp(&a.1));
        let gaps = rated.windows(2).map(|two| ratings.difference(two[0].0, two[1].0).p_value());
        let is_ahead = holm(&Vec::from_iter(gaps)).into_iter().map(|p| p < ALPHA).chain([true]);
        let order = Vec::from_iter(rated.iter().map(|&(side, _)| side).zip(is_ahead));
        Self { pool: pool.name().clone(), lead: lead(pool, &order, &ratings), bots, order }
    }

    pub(super) fn rating_of(&self, label: &str) -> Option<Estimate> {
        self.bots.iter().find(|bot| bot.label == label)?.rating
    }
}

impl RatedBot {
    fn new(pool: &CellResult<'_>, ratings: &Ratings, side: usize, anchor: Option<usize>) -> Self {
        let (wins, appearances) = pool.wins(Measure::SideWins(side as u8));
        let its_tables =
            pool.tally.tables.values().filter(|table| table.sides.contains(&(side as u8)));
        let mut places = its_tables.flat_map(|table| table.sides.iter().zip(table.wins));
        let any_finished = places.clone().any(|(_, wins)| wins > 0);
        let forfeits = pool.tally.forfeits_of(side);
        let caveat = match appearances {
            0 => Some(Caveat::DidNotPlay),
            _ if !any_finished => Some(Caveat::NoGameFinished),
            _ if forfeits == appearances => Some(Caveat::AlwaysForfeited),
            _ if ratings.has_forfeited_most(side) => Some(Caveat::MostlyForfeited),
            _ if wins == 0.0 => Some(Caveat::NeverWon),
            _ if forfeits == 0
                && places.all(|(&other, wins)| usize::from(other) == side || wins == 0) =>
            {
                Some(Caveat::AlwaysWon)
            }
            _ => None,
        };
        let rating = match anchor {
            Some(anchor) => ratings.rating_above(side, anchor, ALPHA),
            None => ratings.rating(side, ALPHA),
        };
        let (label, rating) = (pool.cell.sides[side].clone(), rating.filter(|_| any_finished));
        Self { label, wins, appearances, forfeits, rating, caveat }
    }

    pub(super) fn has_forfeited_most(&self) -> bool {
        matches!(self.caveat, Some(Caveat::AlwaysForfeited | Caveat::MostlyForfeited))
    }

    pub(super) fn win_rate(&self) -> Option<f64> {
        (self.appearances > 0).then(|| self.wins / self.appearances as f64)
    }
}

fn lead(pool: &CellResult<'_>, order: &[(usize, bool)], ratings: &Ratings) -> Lead {
    let &[(leader, is_ahead), _, ..] = order else {
        return if pool.games() > 0 { Lead::NoGameFinished } else { Lead::NoGames };
    };
    let least = DEALS_A_BOT * (order.len() * pool.players().get()) as u64;
    if pool.finished() < least {
        return Lead::TooFewGames(((least as f64 / pool.finished_share()) as u64).max(600));
    }
    // The leader must be ahead of every rival: one far down may have a very wide interval.
    let gap = |rival| ratings.difference(leader, rival).estimate(ALPHA / (order.len() - 1) as f64);
    match order[1..].iter().find(|&&(rival, _)| !is_ahead || gap(rival).low <= 0.0) {
        None => Lead::Clear(leader),
        Some(&(rival, _)) => {
            let needed = games_for_margin(pool.games(), gap(rival).margin(), NOTABLE_GAP);
            Lead::Open { leader, rival, games: needed.max(2 * pool.games()) }
        }
    }
}
