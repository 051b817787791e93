//! What every run has: win rates by seat and by bot, and the length and ending of games.

use super::families;
use super::no_contest::NoContest;
use super::result::CellResult;
use crate::cell::CellName;
use crate::length::Pace;
use crate::measure::{Measure, metrics};
use crate::stats::ALPHA;
use crate::table::{Columns, Field, ResultTable};
use crate::words;

/// The tables `summary`, `seat_win_rates`, `bot_win_rates` and `game_lengths`, and under named
/// families `families`.
pub fn tables(cells: &[CellResult<'_>], pace: Option<Pace>) -> Vec<ResultTable> {
    let always =
        [summary(cells, pace), seat_win_rates(cells), bot_win_rates(cells), lengths(cells)];
    always.into_iter().chain(families::table(cells)).collect()
}

/// The table `summary`: how many games each cell played, and how long they lasted. With a pace it
/// also has their minutes.
pub fn summary(cells: &[CellResult<'_>], pace: Option<Pace>) -> ResultTable {
    let about = format!(
        "How many games were played. Lengths and tie-breaks are those of the finished games. \
         `family_tiebreak_share` counts every tie-break but cash.{}",
        pace.map_or("", |_| " `p90_minutes` is the time within which 9 games in 10 end.")
    );
    let of = |metric| move |it: &&CellResult<'_>| it.value(Measure::Metric(metric));
    let mut table = ResultTable::of("summary", about, cells)
        .cell(|it| it.name())
        .column("games", |it| it.games())
        .column("games_planned", |it| it.planned)
        .column("unfinished", |it| it.games() - it.finished())
        .number(metrics::YEARS.name, of(&metrics::YEARS))
        .number("sd_years", |it| years_deviation(it))
        .column("median_years", |it| it.years_quantile(50))
        .column("p95_years", |it| it.years_quantile(95))
        .number(metrics::TURNS.name, of(&metrics::TURNS))
        .number(metrics::DECISIONS.name, of(&metrics::DECISIONS));
    for metric in [&metrics::TIEBREAKS].into_iter().chain(&metrics::TIEBREAK_KINDS) {
        table = table.rate(metric.name, of(metric));
    }
    let Some(pace) = pace else { return table.table() };
    table
        .number("seconds_per_turn", |_| Some(pace.seconds()))
        .number("mean_minutes", |it| Some(pace.mean_minutes(it)?.value))
        .number("p90_minutes", |it| pace.nine_in_ten(it))
        .table()
}

fn years_deviation(played: &CellResult<'_>) -> Option<f64> {
    let mean = played.value(Measure::Metric(&metrics::YEARS))?;
    let (lengths, square) = (played.tally.lengths.iter(), |x: f64| x * x);
    let squares: f64 =
        lengths.map(|(&years, &games)| square(f64::from(years) - mean) * games as f64).sum();
    (played.finished() > 1).then(|| (squares / (played.finished() - 1) as f64).sqrt())
}

/// The wins of a seat or a side in a cell, with what names it.
type Wins<'a> = (&'a CellResult<'a>, Field, Measure);

/// The columns that the two tables of wins share. `names` are those of the first two.
fn win_columns(table: Columns<Wins<'_>>, names: [&'static str; 2]) -> ResultTable {
    table
        .cell(|(played, ..)| played.name())
        .column(names[0], |(_, winner, _)| winner.clone())
        .column(names[1], |&(played, _, wins)| played.wins(wins).1)
        .number("wins", |&(played, _, wins)| Some(played.wins(wins).0))
        .rate_with_interval("win_rate", |&(played, _, wins)| played.estimate(wins, ALPHA))
        .rate("fair_share", |(played, ..)| played.fair_share())
        .table()
}

fn seat_win_rates(cells: &[CellResult<'_>]) -> ResultTable {
    let about = "How often each seat wins, over all games. Each rate is 95% sure to lie between \
                 `ci_low` and `ci_high`.";
    let seats = cells.iter().flat_map(|played| {
        played.players().seats().map(move |seat| (played, seat.into(), Measure::SeatWins(seat)))
    });
    win_columns(ResultTable::of("seat_win_rates", about, seats), ["seat", "games"])
}

/// The table `bot_win_rates`.
pub fn bot_win_rates(cells: &[CellResult<'_>]) -> ResultTable {
    let about = "How often each bot wins, for each seat that it holds. Each rate is 95% sure to \
                 lie between `ci_low` and `ci_high`.";
    let sides = cells.iter().flat_map(|played| {
        let sides = played.cell.sides.iter().zip(0..);
        sides.map(move |(label, side)| (played, label.as_str().into(), Measure::SideWins(side)))
    });
    win_columns(ResultTable::of("bot_win_rates", about, sides), ["bot", "appearances"])
}

fn lengths(cells: &[CellResult<'_>]) -> ResultTable {
    let about = "How many of the finished games lasted each number of years.";
    let lengths = cells.iter().flat_map(|played| {
        played.tally.lengths.iter().map(move |(&years, &games)| (played, years, games))
    });
    ResultTable::of("game_lengths", about, lengths)
        .cell(|(played, ..)| played.name())
        .column("years", |&(_, years, _)| u64::from(years))
        .column("games", |&(.., games)| games)
        .rate("share", |&(played, _, games)| Some(games as f64 / played.finished() as f64))
        .table()
}

/// Warns of unfinished games, where they are more than one in a hundred.
pub fn unfinished(cells: &[CellResult<'_>]) -> Option<String> {
    let shares = cells.iter().filter_map(|played| Some((played.name(), played.many_unfinished()?)));
    let (name, most) = shares.max_by(|a, b| a.1.total_cmp(&b.1))?;
    let share = if most < 1.0 { words::percent(most) } else { "all".to_owned() };
    Some(format!(
        "{}, {share} of the games are unfinished: no family reached \
         `invest.goal` within `setup.max_years`. Nobody wins such a game, and the lengths leave it out.",
        place_in_words(name)
    ))
}

/// Warns of rules under which most of the table shares the win.
pub fn shared_wins(cells: &[CellResult<'_>]) -> Option<String> {
    let shares = cells.iter().filter_map(|played| match played.no_contest()? {
        NoContest::SharedWins(share) => Some((played.name(), share)),
        NoContest::Unfinished(_) => None,
    });
    let (name, most) = shares.max_by(|a, b| a.1.total_cmp(&b.1))?;
    Some(format!(
        "{}, {} of the games end in a shared win. Where hardly anybody loses, all seats fare alike, \
         so such rules get no verdict and no rank.",
        place_in_words(name),
        words::percent(most)
    ))
}

/// ``With 4 players under `invest.goal=1` ``.
fn place_in_words(name: &CellName) -> String {
    match name.variant.as_str() {
        CellName::BASE => format!("With {} players", name.players),
        variant => format!("With {} players under `{}`", name.players, words::compact(variant)),
    }
}
