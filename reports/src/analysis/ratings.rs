//! A tournament's ratings and leaderboards.

use super::result::{CellResult, interval};
use crate::column::tables;
use crate::measure::{Measure, Unit};
use crate::report::{Overview, Report};
use crate::stats::{ALPHA, Estimate, Ratings, games_for_margin, holm};
use crate::table::{Field, ResultTable};
use crate::words;

/// With fewer finished deals than this for each bot, the order of a leaderboard is mostly luck.
const DEALS_A_BOT: u64 = 3;

/// The gap in rating that a run should be able to show. It is an eighth more wins.
const NOTABLE_GAP: f64 = 20.0;

/// One bot's line of a leaderboard.
struct RatedBot<'a> {
    side: usize,
    label: &'a str,
    wins: f64,
    appearances: u64,
    rating: Option<Estimate>,
    note: Option<&'static str>,
}

/// Adds `ratings`, and a leaderboard for each pool. The bot with the label `anchor` has the rating 0;
/// without one, the mean of the pool has.
pub fn add(report: &mut Report, pools: &[CellResult<'_>], anchor: Option<&str>) {
    let zero = anchor.map_or("the mean".to_owned(), |label| format!("`{label}`"));
    let mut table = ResultTable::new(
        tables::RATINGS,
        &format!(
            "The strength of each bot: 400 more is ten times the chance to win at the same table, \
             and {zero} is 0. Each rating is 95% sure to lie between `ci_low` and `ci_high`."
        ),
        "bot,appearances,wins,win_rate,rating,ci_low,ci_high,note",
    );
    let (mut margins, mut leaders, mut bounded) = (Vec::new(), Vec::new(), false);
    for pool in pools {
        let ratings = Ratings::fit(pool.cell.sides.len(), pool.tally);
        let anchor = pool.cell.sides.iter().position(|label| Some(label.as_str()) == anchor);
        let mut standings: Vec<RatedBot<'_>> =
            (0..pool.cell.sides.len()).map(|side| standing(pool, &ratings, side, anchor)).collect();
        for it in &standings {
            let rate = (it.appearances > 0).then(|| Field::Rate(it.wins / it.appearances as f64));
            let wins =
                [it.label.into(), it.appearances.into(), Field::Number(it.wins), rate.into()];
            table.push(
                pool.name(),
                wins.into_iter().chain(interval(it.rating, Unit::Plain)).chain([it.note.into()]),
            );
        }
        standings.retain(|it| it.rating.is_some());
        let value = |it: &RatedBot<'_>| it.rating.map_or(0.0, |rating| rating.value);
        standings.sort_by(|a, b| value(b).total_cmp(&value(a)));
        margins.extend(standings.iter().filter_map(|it| it.rating).map(Estimate::margin));
        bounded |= standings.iter().any(|it| it.note.is_some());
        let leader = leaderboard(report, pool, &standings, &ratings);
        leaders.extend(leader.map(|sentence| (pool.players(), sentence)));
    }
    report.tables.push(table);
    report.findings.extend(words::by_players(leaders));
    report.headline = if report.findings.is_empty() {
        "No game was played.".into()
    } else {
        report.findings.join(" ")
    };
    if anchor.is_some() {
        report.notes.push(format!("The ratings are measured from {zero}, whose rating is 0."));
    }
    if bounded {
        let note = "The rating of a bot that never or always won is only a limit: the true one may \
                    lie far beyond it.";
        report.notes.push(note.to_owned());
    }
    if let Some(widest) = margins.into_iter().max_by(f64::total_cmp) {
        report.notes.push(format!(
            "A rating 400 higher means ten times the chance to win at the same table. Chance may have \
             moved a rating by up to {widest:.0}; four times the `--games` halves that."
        ));
    }
}

fn standing<'a>(
    pool: &CellResult<'a>,
    ratings: &Ratings,
    side: usize,
    anchor: Option<usize>,
) -> RatedBot<'a> {
    let (wins, appearances) = pool.wins(Measure::SideWins(side as u8));
    let its_tables = pool.tally.tables.values().filter(|table| table.sides.contains(&(side as u8)));
    let mut places = its_tables.flat_map(|table| table.sides.iter().zip(table.wins));
    let any_finished = places.clone().any(|(_, wins)| wins > 0);
    let note = match appearances {
        0 => Some("did not play"),
        _ if !any_finished => Some("no game finished"),
        _ if wins == 0.0 => {
            Some("never won: the rating is a bound, and the true one may be far lower")
        }
        _ if places.all(|(&other, wins)| usize::from(other) == side || wins == 0) => {
            Some("always won: the rating is a bound, and the true one may be far higher")
        }
        _ => None,
    };
    let rating = match anchor {
        Some(anchor) => ratings.rating_above(side, anchor, ALPHA),
        None => ratings.rating(side, ALPHA),
    };
    RatedBot {
        side,
        label: &pool.cell.sides[side],
        wins,
        appearances,
        rating: rating.filter(|_| any_finished),
        note,
    }
}

/// Adds the leaderboard, and says who leads it.
fn leaderboard(
    report: &mut Report,
    pool: &CellResult<'_>,
    standings: &[RatedBot<'_>],
    ratings: &Ratings,
) -> Option<String> {
    let [first, second, ..] = standings else {
        return (pool.games() > 0).then(|| "no game finished, so no bot can be rated.".to_owned());
    };
    let gaps: Vec<f64> = standings
        .windows(2)
        .map(|pair| ratings.difference(pair[0].side, pair[1].side).p_value())
        .collect();
    let close: Vec<bool> = holm(&gaps).into_iter().map(|p| p >= ALPHA).collect();
    let players = pool.players();
    let title = pool.marked(format!("{players} players, {}", words::counted(pool.games(), "game")));
    let mut board =
        Overview::new(title, ["rank", "bot", "rating", "95% sure within", "win rate", ""]);
    for (place, it) in standings.iter().enumerate() {
        let Some(rating) = it.rating else { continue };
        let mark = close.get(place).filter(|&&close| close).map(|_| "not told apart from the next");
        let remarks = mark.into_iter().chain(it.note.and_then(|note| note.split(':').next()));
        board.rows.push(vec![
            (place + 1).to_string(),
            it.label.to_owned(),
            words::signed(rating.value),
            format!("{} to {}", words::signed(rating.low), words::signed(rating.high)),
            words::percent(it.wins / it.appearances as f64),
            remarks.collect::<Vec<_>>().join("; "),
        ]);
    }
    report.overviews.push(board);
    let least = DEALS_A_BOT * standings.len() as u64 * players.get() as u64;
    if pool.finished() < least {
        let needed = (least as f64 / pool.finished_share()) as u64;
        let more = words::games_flag(needed.max(600));
        return Some(format!("the finished games are too few to rate the bots; try {more}."));
    }
    // The leader must be ahead of every rival: one far down may have a very wide interval.
    let lead = |rival: &RatedBot<'_>| {
        ratings.difference(first.side, rival.side).estimate(ALPHA / (standings.len() - 1) as f64)
    };
    let Some(rival) = standings[1..].iter().find(|rival| close[0] || lead(rival).low <= 0.0) else {
        let gap = lead(second).value;
        return Some(format!(
            "{} is the strongest, {gap:.0} rating points above {}.",
            first.label, second.label
        ));
    };
    let needed = games_for_margin(pool.games(), lead(rival).margin(), NOTABLE_GAP);
    Some(format!(
        "the mixed tables do not show whether {} or {} is the strongest; {} would show a gap of \
         {NOTABLE_GAP} rating points.",
        first.label,
        rival.label,
        words::games_flag(needed.max(2 * pool.games()))
    ))
}
