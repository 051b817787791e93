//! How well each way of playing fits the real games, and which fits best.

use super::check::{self, Check, Levels, Subject, Verdict};
use super::timing;
use crate::input::sheet::{Playtest, with_players};
use capone_reports::analysis::CellResult;
use capone_reports::length::Pace;
use capone_reports::measure::Measure;
use capone_reports::stats::ALPHA;
use capone_reports::words;

/// The real games against one bot's tables.
#[derive(Clone, Debug)]
pub(super) struct Fit<'a> {
    /// The bot's label.
    pub(super) lineup: &'a str,
    /// Its table at each player count.
    pub(super) tables: Vec<CellResult<'a>>,
    /// Every comparison with those tables.
    pub(super) checks: Vec<Check<'a>>,
    /// The log-likelihood of the noted winners.
    of_winners: f64,
    /// The log-likelihood of the noted years.
    of_years: f64,
}

impl<'a> Fit<'a> {
    /// The fit of each line-up among `cells`. The one under which the games are likeliest is first,
    /// and any that cannot play the rules is last.
    pub(super) fn ranked(games: &[Playtest], cells: &[CellResult<'a>], assumed: Pace) -> Vec<Self> {
        let levels = Levels::of(games);
        let lineups = words::groups(cells.iter().copied(), |played| played.name().lineup.as_str());
        let mut fits = Vec::new();
        for (lineup, tables) in lineups {
            let (mut checks, mut of_winners, mut of_years) = (Vec::new(), 0.0, 0.0);
            for &played in &tables {
                checks.extend(check::seats_and_years(games, played, levels));
                checks.extend(timing::minutes_and_pace(games, played, assumed));
                let (winners, years) = log_likelihoods(games, &played);
                (of_winners, of_years) = (of_winners + winners, of_years + years);
            }
            fits.push(Self { lineup, tables, checks, of_winners, of_years });
        }
        fits.sort_by(|a, b| (b.of_winners + b.of_years).total_cmp(&(a.of_winners + a.of_years)));
        fits.sort_by_key(|fit| fit.tables.iter().all(|played| played.is_outplayed));
        fits
    }

    /// The verdict on all checks of some subjects; `None` if the games have noted none of them.
    /// A bot has no say at a table whose rules it cannot play.
    pub(super) fn verdict_on(&self, is_wanted: fn(Subject) -> bool) -> Option<Verdict> {
        self.checks
            .iter()
            .filter(|check| is_wanted(check.subject) && !check.played.is_outplayed)
            .map(Check::verdict)
            .max()
    }

    /// The verdict on the seats and the years together. If the people play as this bot does, it is
    /// `Differs` for at most one sheet in twenty.
    pub(super) fn verdict(&self) -> Option<Verdict> {
        self.verdict_on(Subject::is_of_play)
    }

    /// Whether the games surely favour this fit over `other`, which is one of so many `rivals`.
    ///
    /// If `other` is the truth, each likelihood ratio has a mean of at most 1. So has the average
    /// of the two, however the winner depends on the length. By Markov's inequality it then reaches
    /// 20 in at most one sheet of 20, however few its games.
    pub(super) fn surely_beats(&self, other: &Self, rivals: usize) -> bool {
        let mut tables = self.tables.iter().chain(&other.tables);
        let ratios = libm::exp(self.of_winners - other.of_winners)
            + libm::exp(self.of_years - other.of_years);
        tables.all(check::is_usable) && ratios / 2.0 >= rivals as f64 / ALPHA
    }
}

/// The log-likelihoods of the winners and of the years of the games at a table's player count.
fn log_likelihoods(games: &[Playtest], played: &CellResult<'_>) -> (f64, f64) {
    // Half a game is added to each count, since what was never simulated is not impossible.
    let log_chance = |count: f64| libm::log((count + 0.5) / (played.finished() as f64 + 1.0));
    let games = with_players(games, played.players());
    let of_seat = |seat| {
        let wins: f64 = games.clone().filter_map(|game| game.win_of(seat)).sum();
        wins * log_chance(played.wins(Measure::SeatShare(seat)).0)
    };
    let of_length =
        |years| log_chance(played.tally.lengths.get(&years).map_or(0.0, |&it| it as f64));
    let of_winners: f64 = played.players().seats().map(of_seat).sum();
    let of_years: f64 = games.clone().filter_map(|game| game.years).map(of_length).sum();
    // A long sheet would otherwise tell two like bots apart by the luck of their simulated games.
    let discount = check::added_variance(played, games.count() as u64);
    (of_winners / discount, of_years / discount)
}
