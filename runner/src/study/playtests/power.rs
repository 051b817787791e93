//! How little a few games can show, and how many would show more.

use capone_engine::PlayerCount;

use super::check::{self, Check, Levels, Subject};
use super::fit::Fit;
use super::sentences;
use crate::input::sheet::Playtest;
use capone_reports::stats::Distribution;
use capone_reports::words;

/// The chance with which the games that are advised show a gap that is really there.
const POWER: f64 = 0.8;

/// The fewest games, as a round number below 10,000, in which the exact test at the level `alpha`
/// tells games that are drawn from `higher` from the `usual` ones.
fn games_to_show(usual: &Distribution, higher: &Distribution, alpha: f64) -> Option<u64> {
    let round = |scale: u64| [10, 12, 15, 20, 25, 30, 35, 40, 50, 60, 70, 80].map(|it| it * scale);
    [1, 10, 100].into_iter().flat_map(round).find(|&games| {
        let (_, most) = usual.total_of(games).central_range(alpha);
        higher.total_of(games).chance_above(most) >= POWER
    })
}

/// The games of one player count that would show a seat to win `gap` more than an even share, on a
/// sheet with the same player counts and columns as `games`.
pub(super) fn games_for_a_seat(games: &[Playtest], players: PlayerCount, gap: f64) -> Option<u64> {
    let even = 1.0 / players.get() as f64;
    let [fair, favoured] = [even, even + gap].map(Distribution::bernoulli);
    games_to_show(&fair, &favoured, Levels::of(games).seat)
}

/// What the games can show about seats and about length, at the player count that has most of them.
pub(super) fn sentences(games: &[Playtest], best: &Fit<'_>) -> Vec<String> {
    let fullest = |is_wanted: fn(Subject) -> bool| {
        let checks = best.checks.iter().filter(|check| is_wanted(check.subject));
        checks.max_by_key(|check| check.playtests)
    };
    let seats = fullest(Subject::is_seat).and_then(|check| about_seats(games, check));
    let years =
        fullest(|it| it == Subject::Years).and_then(|check| about_years(games, best, check));
    seats.into_iter().chain(years).collect()
}

fn about_seats(games: &[Playtest], check: &Check<'_>) -> Option<String> {
    let (players, noted) = (check.played.players(), check.playtests);
    let even = 1.0 / players.get() as f64;
    let wins = Distribution::bernoulli(even).total_of(noted);
    let (fewest, most) = wins.central_range(Levels::of(games).seat);
    let needed = |gap| games_for_a_seat(games, players, gap);
    let (large, small) = (needed(0.1)?, needed(0.05)?);
    let sheet = format!("{} with {players} players", words::counted(noted, "game"));
    let opening = match noted < small {
        true => format!("{sheet} can show little about the seats"),
        false => format!("{sheet} are enough to show a large seat advantage"),
    };
    Some(format!(
        "{opening}: even in a perfectly fair game, a seat could win anything from {} to {} of them. \
         It takes about {} games to notice a seat that wins 10 more games in 100 than it should, \
         and {} to notice 5 more.",
        words::count(fewest),
        words::count(most),
        words::count(large),
        words::count(small)
    ))
}

fn about_years(games: &[Playtest], best: &Fit<'_>, check: &Check<'_>) -> Option<String> {
    let (low, high) = check.range?;
    let usual = check::years_of_a_game(&check.played)?;
    let half_a_year_longer = usual.plus(&Distribution::bernoulli(0.5));
    let needed = games_to_show(&usual, &half_a_year_longer, Levels::of(games).years)?;
    Some(format!(
        "Among {}, the average length of {} with {} players could be anything from {low:.1} to \
         {high:.1} years by chance alone. It takes about {} to notice a gap of half a year.",
        sentences::lineups([best]),
        words::counted(check.playtests, "game"),
        check.played.players(),
        words::counted(needed, "game")
    ))
}
