//! What every run has: win rates by seat and by bot, and the length and ending of games.

use capone_engine::{Key, Settings, TieBreak, Value};

use super::no_contest::NoContest;
use super::result::{CellResult, interval};
use crate::column::tables;
use crate::measure::metrics::{self, Metric};
use crate::measure::{Measure, Unit};
use crate::report::{Overview, Report};
use crate::stats::{ALPHA, Estimate, games_for_margin};
use crate::table::{CellName, Field, ResultTable};
use crate::words;

/// Adds `summary`, `seat_win_rates`, `bot_win_rates` and `game_lengths`.
pub fn add_tables(report: &mut Report, cells: &[CellResult<'_>]) {
    report.tables.extend([
        summary(cells),
        seat_win_rates(cells),
        bot_win_rates(cells),
        lengths(cells),
    ]);
}

/// The table `summary`: how many games each cell played, and how long they lasted.
pub fn summary(cells: &[CellResult<'_>]) -> ResultTable {
    let mut table = ResultTable::new(
        tables::SUMMARY,
        "How many games were played. Lengths and tie-breaks are those of the finished games. \
         `family_tiebreak_share` counts every tie-break but cash.",
        "games,games_planned,unfinished,mean_years,sd_years,median_years,p95_years,mean_turns,\
         mean_decisions,tiebreak_share,cash_tiebreak_share,family_tiebreak_share,shared_win_share",
    );
    for played in cells {
        let mean = |metric| played.value(Measure::Metric(metric)).map(Field::Number).into();
        let share = |metric| Field::from(played.value(Measure::Metric(metric)).map(Field::Rate));
        let fields = [
            played.games().into(),
            played.planned.into(),
            (played.games() - played.finished()).into(),
            mean(&metrics::YEARS),
            years_deviation(played).map(Field::Number).into(),
            played.years_quantile(50).into(),
            played.years_quantile(95).into(),
            mean(&metrics::TURNS),
            mean(&metrics::DECISIONS),
            share(&metrics::TIEBREAKS),
        ];
        table.push(
            played.name(),
            fields.into_iter().chain(metrics::TIEBREAK_KINDS.iter().map(share)),
        );
    }
    table
}

fn years_deviation(played: &CellResult<'_>) -> Option<f64> {
    let mean = played.value(Measure::Metric(&metrics::YEARS))?;
    let (lengths, square) = (played.tally.lengths.iter(), |x: f64| x * x);
    let squares: f64 =
        lengths.map(|(&years, &games)| square(f64::from(years) - mean) * games as f64).sum();
    (played.finished() > 1).then(|| (squares / (played.finished() - 1) as f64).sqrt())
}

/// The columns from `games` or `appearances` to `fair_share`.
fn win_fields(
    played: &CellResult<'_>,
    first: Field,
    measure: Measure,
) -> impl Iterator<Item = Field> {
    let (wins, games) = played.wins(measure);
    ([first, games.into(), Field::Number(wins)].into_iter())
        .chain(interval(played.estimate(measure, ALPHA), Unit::Rate))
        .chain([played.fair_share().map(Field::Rate).into()])
}

fn seat_win_rates(cells: &[CellResult<'_>]) -> ResultTable {
    let mut table = ResultTable::new(
        tables::SEAT_WIN_RATES,
        "How often each seat wins, over all games. Each rate is 95% sure to lie between `ci_low` and `ci_high`.",
        "seat,games,wins,win_rate,ci_low,ci_high,fair_share",
    );
    for played in cells {
        for seat in played.players().seats() {
            let number = Field::Count(seat.number().into());
            table.push(played.name(), win_fields(played, number, Measure::SeatWins(seat)));
        }
    }
    table
}

/// The table `bot_win_rates`.
pub fn bot_win_rates(cells: &[CellResult<'_>]) -> ResultTable {
    let mut table = ResultTable::new(
        tables::BOT_WIN_RATES,
        "How often each bot wins, for each seat that it holds. Each rate is 95% sure to lie between `ci_low` and `ci_high`.",
        "bot,appearances,wins,win_rate,ci_low,ci_high,fair_share",
    );
    for played in cells {
        for (label, side) in played.cell.sides.iter().zip(0..) {
            table.push(
                played.name(),
                win_fields(played, label.as_str().into(), Measure::SideWins(side)),
            );
        }
    }
    table
}

fn lengths(cells: &[CellResult<'_>]) -> ResultTable {
    let mut table = ResultTable::new(
        tables::GAME_LENGTHS,
        "How many of the finished games lasted each number of years.",
        "years,games,share",
    );
    for played in cells {
        for (&years, &games) in &played.tally.lengths {
            let share = Field::Rate(games as f64 / played.finished() as f64);
            table.push(played.name(), [Field::Count(years.into()), games.into(), share]);
        }
    }
    table
}

/// Adds the overviews and findings of `capone run`, whose cells differ only in their player count.
pub fn describe(report: &mut Report, cells: &[CellResult<'_>]) {
    let Some(first) = cells.first() else { return };
    let mixed = first.cell.sides.len() > 1;
    let seats = cells.iter().map(CellResult::players).max().unwrap_or(first.players()).seats();
    let seats: Vec<_> =
        seats.map(|seat| (format!("seat {seat}"), Measure::SeatWins(seat))).collect();
    let sides: Vec<_> =
        first.cell.sides.iter().cloned().zip((0..).map(Measure::SideWins)).collect();
    if mixed {
        report.overviews.push(win_overview(
            "Win rate by bot, for each seat that it holds (± is what chance may account for)",
            cells,
            &sides,
        ));
        report.findings.extend(cells.iter().filter_map(best_bot));
    }
    report.overviews.push(win_overview(
        "Win rate by seat (± is what chance may account for)",
        cells,
        &seats,
    ));
    report.overviews.push(ending_overview(cells, &report.rules));
    if !mixed {
        report.findings.extend(seat_spread(cells));
    }
    report.findings.extend(unfinished(cells).into_iter().chain(shared_wins(cells)));
    report.headline =
        report.findings.first().cloned().unwrap_or_else(|| "No game was played.".into());
}

fn win_overview(title: &str, cells: &[CellResult<'_>], columns: &[(String, Measure)]) -> Overview {
    let header =
        ["players", "fair share"].into_iter().chain(columns.iter().map(|(name, _)| name.as_str()));
    let mut overview = Overview::new(title, header);
    for played in cells {
        let mut row = vec![
            played.players().to_string(),
            played.fair_share().map_or("-".into(), words::percent),
        ];
        row.extend(columns.iter().map(|&(_, measure)| {
            let rate = played.estimate(measure, ALPHA);
            rate.map_or(String::new(), |rate| words::rate(rate, played.highest_rate(measure)))
        }));
        overview.rows.push(row);
    }
    overview
}

/// The headings for the ways in which these rules can settle a tie, each with its metric.
fn tie_columns(rules: &[Settings]) -> Vec<(String, &'static Metric)> {
    let key = Key::find("end.tie_breaks").expect("it is a key");
    let in_force = rules.iter().flat_map(|settings| match settings.get(key) {
        Value::TieBreaks(all) => all.clone(),
        _ => Vec::new(),
    });
    let (cash, others): (Vec<_>, Vec<_>) = in_force.partition(|&it| it == TieBreak::Cash);
    let heading = |tie_breaks: Vec<TieBreak>| {
        let names = words::groups(tie_breaks, |tie_break| match tie_break {
            TieBreak::First | TieBreak::Last => format!("coming {tie_break}"),
            _ => tie_break.to_string(),
        });
        let names: Vec<String> = names.into_iter().map(|(name, _)| name).collect();
        (!names.is_empty()).then(|| format!("on {}", names.join(" or ")))
    };
    // The outcome `family` stands for every tie-break but cash.
    let headings = [heading(cash), heading(others), Some("shared".to_owned())];
    let columns = headings.into_iter().zip(&metrics::TIEBREAK_KINDS);
    columns.filter_map(|(heading, metric)| Some((heading?, metric))).collect()
}

fn ending_overview(cells: &[CellResult<'_>], rules: &[Settings]) -> Overview {
    let ties = tie_columns(rules);
    let header = ["players", "games", "unfinished", "years", "turns", "outright"];
    let mut overview = Overview::new(
        "Length, and how the finished games were decided",
        header.into_iter().chain(ties.iter().map(|(heading, _)| heading.as_str())),
    );
    for played in cells {
        let shown = |metric: &'static Metric, show: fn(f64) -> String| {
            played.value(Measure::Metric(metric)).map_or("-".to_owned(), show)
        };
        let mut row = vec![
            played.players().to_string(),
            words::count(played.games()),
            words::count(played.games() - played.finished()),
            played.years_in_words(),
            shown(&metrics::TURNS, |turns| format!("{turns:.1}")),
            shown(&metrics::TIEBREAKS, |share| words::percent(1.0 - share)),
        ];
        row.extend(ties.iter().map(|&(_, kind)| shown(kind, words::percent)));
        overview.rows.push(row);
    }
    overview
}

/// The best and the worst of some rivals, if their intervals do not overlap.
fn extremes<T: Copy>(rivals: &[(T, Estimate)]) -> Option<[(T, Estimate); 2]> {
    let best = *rivals.iter().max_by(|a, b| a.1.value.total_cmp(&b.1.value))?;
    let worst = *rivals.iter().min_by(|a, b| a.1.value.total_cmp(&b.1.value))?;
    (best.1.low > worst.1.high).then_some([best, worst])
}

/// Says how large a gap between two of these rates the games could have missed, and how many games
/// would show a gap of one point, or half of what they show now.
fn what_could_hide(games: u64, rates: impl Iterator<Item = Estimate>) -> String {
    let gap = 2.0 * rates.map(Estimate::margin).fold(0.0, f64::max).min(0.5);
    let wanted = if gap > 0.02 { 0.01 } else { gap / 2.0 };
    format!(
        "A gap of {} points could go unseen; {} would show one of {}.",
        words::margin(gap),
        words::games_flag(games_for_margin(games, gap, wanted)),
        words::margin(wanted)
    )
}

/// Names the bot that wins most, if the games show that it wins more than every other.
fn best_bot(played: &CellResult<'_>) -> Option<String> {
    let alpha = ALPHA / played.cell.sides.len() as f64;
    let sides = played.cell.sides.iter().zip(0..);
    let rates =
        sides.map(|(label, side)| Some((label, played.estimate(Measure::SideWins(side), alpha)?)));
    let mut rates = rates.collect::<Option<Vec<_>>>()?;
    rates.sort_by(|a, b| b.1.value.total_cmp(&a.1.value));
    let (players, fair) = (played.players(), played.fair_share().filter(|&fair| fair > 0.0)?);
    let (label, best) = rates[0];
    rates.retain(|(_, rate)| rate.high >= best.low);
    Some(match rates.len() {
        1 => format!(
            "With {players} players {label} wins most: {}, or {:.2} times the fair share.",
            played.marked(words::percent(best.value)),
            best.value / fair
        ),
        _ => format!(
            "With {players} players these games do not show which of {} wins most. {}",
            words::list(rates.iter().map(|(label, _)| label)),
            what_could_hide(played.games(), rates.iter().map(|(_, rate)| *rate))
        ),
    })
}

/// Names the widest gap between two seats that the games show.
fn seat_spread(cells: &[CellResult<'_>]) -> Option<String> {
    let alpha = ALPHA / cells.iter().map(|played| played.players().get()).sum::<usize>() as f64;
    let rates = cells.iter().filter(|played| played.finished() > 0).filter_map(|played| {
        let seats = played.players().seats();
        let rates =
            seats.map(|seat| Some((seat, played.estimate(Measure::SeatWins(seat), alpha)?)));
        Some((played, rates.collect::<Option<Vec<_>>>()?))
    });
    let rates: Vec<_> = rates.collect();
    let spreads = rates.iter().filter_map(|(played, rates)| Some((played, extremes(rates)?)));
    let gap = |[best, worst]: &[(_, Estimate); 2]| best.1.value - worst.1.value;
    Some(match spreads.max_by(|a, b| gap(&a.1).total_cmp(&gap(&b.1))) {
        Some((played, [best, worst])) => format!(
            "The seats are not equal: with {} players seat {} wins {} and seat {} wins {}. That is \
             among {} alone; `capone balance` tries several kinds of player.",
            played.players(),
            best.0,
            words::percent(best.1.value),
            worst.0,
            played.marked(words::percent(worst.1.value)),
            words::style(&played.name().lineup)
        ),
        None => {
            let all = rates.iter().flat_map(|(_, rates)| rates).map(|(_, rate)| *rate);
            let hidden = what_could_hide(rates.first()?.0.games(), all);
            format!("These games do not show whether the seats differ. {hidden}")
        }
    })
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

/// Says how precise the win rates are, from the widest interval of a seat.
pub fn precision(cells: &[CellResult<'_>]) -> Option<String> {
    let rates = cells.iter().flat_map(|played| {
        let sides = (0..played.cell.sides.len() as u8).map(Measure::SideWins);
        let measures = played.players().seats().map(Measure::SeatWins).chain(sides);
        measures.filter_map(|measure| played.estimate(measure, ALPHA))
    });
    let widest = rates.map(Estimate::margin).max_by(f64::total_cmp)?;
    Some(format!(
        "Chance may have moved a win rate by up to {} points, where a point is one win in a \
         hundred games. Four times the `--games` halves that.",
        words::margin(widest)
    ))
}
