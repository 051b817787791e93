//! Formatting of numbers, lists and rule values for sentences.

use std::fmt::Display;

use capone_engine::{PlayerCount, Settings, Value};

use crate::cell::Cell;
use crate::measure::Unit;
use crate::stats::Estimate;

/// The places in an order of play, and the rounds of a year.
pub const PLACES: [&str; 8] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];

/// `1,250,000`.
pub fn count(count: u64) -> String {
    capone_engine::grouped(count, ',')
}

/// `1 game`, `2,000 games`.
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

/// A fraction as `25.3%`.
pub fn percent(fraction: f64) -> String {
    format!("{:.1}%", fraction * 100.0)
}

/// A measure's value as it stands in a sentence: `25.3%`, `4.07` or `$146,000`.
pub fn figure(unit: Unit, value: f64) -> String {
    match unit {
        Unit::Rate => percent(value),
        Unit::Plain => format!("{value:.2}"),
        Unit::Dollars => {
            let sign = if value <= -50.0 { "-" } else { "" };
            format!("{sign}${}", count((value.abs() / 100.0).round() as u64 * 100))
        }
    }
}

/// The lowest and the highest of some fractions: `1.3% to 9.3%`, or `1.3%` if they read alike.
pub fn percent_range(fractions: impl Iterator<Item = f64> + Clone) -> String {
    range(fractions, percent)
}

/// The lowest and the highest of some numbers as `show` writes them, or one if they read alike.
pub fn range(numbers: impl Iterator<Item = f64> + Clone, show: impl Fn(f64) -> String) -> String {
    let ends = [numbers.clone().reduce(f64::min), numbers.reduce(f64::max)];
    let mut ends: Vec<String> = ends.into_iter().flatten().map(show).collect();
    ends.dedup();
    ends.join(" to ")
}

/// `the one style`, `both styles`, `all 3 styles`.
pub fn all(number: usize, noun: &str) -> String {
    match number {
        1 => format!("the one {noun}"),
        2 => format!("both {noun}s"),
        _ => format!("all {}", counted(number as u64, noun)),
    }
}

/// A difference of fractions in percentage points, with its sign: `+1.2`.
pub fn points(fraction: f64) -> String {
    format!("{:+.1}", fraction * 100.0).replace("-0.0", "+0.0")
}

/// The nearest whole number with its sign, and never `-0`.
pub fn signed(number: f64) -> String {
    format!("{:+}", number.round_ties_even() as i64)
}

/// A tolerance as `1 point` or `0.5 points`.
pub fn tolerance(fraction: f64) -> String {
    let points = exact_points(fraction);
    format!("{points} point{}", if points == 1.0 { "" } else { "s" })
}

/// A caption's sentence about the band that shows a tolerance.
pub fn tolerance_band(fraction: f64) -> String {
    format!(
        "The green band is the tolerance: a gap of up to {} counts as none.",
        tolerance(fraction)
    )
}

/// A fraction in percentage points as the user typed them, without floating-point error.
pub(crate) fn exact_points(fraction: f64) -> f64 {
    (fraction * 1e8).round() / 1e6
}

/// A rate with its interval: `25.3% ±0.2`. Where a `±` would reach below 0 or above `highest`, the
/// highest rate possible, the ends are given instead: `32.9% (27.7 to 33.3)`.
pub fn rate(rate: Estimate, highest: f64) -> String {
    if rate.value - rate.margin() < 0.0 || rate.value + rate.margin() > highest {
        format!("{} ({:.1} to {:.1})", percent(rate.value), rate.low * 100.0, rate.high * 100.0)
    } else {
        format!("{} ±{}", percent(rate.value), margin(rate.margin()))
    }
}

/// The interval of a difference of fractions, in percentage points: `-3.7 to -0.03`. Verdicts turn
/// on which side of zero an end lies, so none is rounded to zero.
pub fn points_range(difference: Estimate) -> String {
    let end = |fraction: f64| {
        format!("{}{}", if fraction < 0.0 { '-' } else { '+' }, margin(fraction.abs()))
    };
    format!("{} to {}", end(difference.low), end(difference.high))
}

/// The flag that asks for at least this many games, rounded up to two digits: `` `--games 210k` ``.
pub fn games_flag(games: u64) -> String {
    format!("`--games {}`", round_games(games))
}

/// The value of that flag: `210k` or `1.1M`.
pub fn round_games(games: u64) -> String {
    let games = games.clamp(10, 1_000_000_000_000);
    match games.next_multiple_of(10u64.pow(games.ilog10() - 1)) {
        games @ 1_000_000.. => format!("{}M", games as f64 / 1e6),
        games if games % 1000 == 0 => format!("{}k", games / 1000),
        games => games.to_string(),
    }
}

/// A variant's name, made shorter for a table or a chart without losing anything:
/// `50k` for 50000. A variant that sets every assumed key of a section shows them as `section.*`.
pub fn compact(name: &str) -> String {
    let name = name.replace(".assumed=", ".*=");
    let parts = name.split_inclusive(['=', ' ', ',', '[', ']']).map(|part| {
        let (word, mark) = part.split_at(part.trim_end_matches([' ', ',', ']']).len());
        match word.parse::<u64>() {
            Ok(dollars @ 1000..) if dollars % 1000 == 0 && name.contains('=') => {
                format!("{}k{mark}", dollars / 1000)
            }
            _ => part.to_owned(),
        }
    });
    parts.collect()
}

/// The value of a rule, as [`compact`] writes it.
pub fn compact_value(value: &str) -> String {
    compact(&format!("={value}"))[1..].to_owned()
}

/// Half an interval's width in percentage points, with enough decimals not to read as 0.
pub fn margin(fraction: f64) -> String {
    let points = fraction * 100.0;
    let decimals = (-libm::log10(points.max(1e-6)).floor()).max(1.0) as usize;
    format!("{points:.decimals$}")
}

/// The names of the built-in bots, which also serve as adjectives.
const BUILT_IN: [&str; 5] = ["random", "greedy", "heuristic", "mcts", "learned"];

/// Those who fill a table with this line-up, in plain words: `cautious players`. A label that the
/// user chose stays as it is.
pub fn kind_of_player(lineup: &str) -> String {
    match lineup.strip_prefix("heuristic:style=").filter(|style| !style.contains([',', ' '])) {
        Some(style) => format!("{style} players"),
        None if [Cell::MIXED, Cell::ADAPTED].contains(&lineup) || BUILT_IN.contains(&lineup) => {
            format!("{lineup} players")
        }
        None => bot(lineup),
    }
}

/// The same without the word "players", for a column or a list: `cautious`.
pub fn kind(lineup: &str) -> String {
    let players = kind_of_player(lineup);
    players.strip_suffix(" players").filter(|_| players != lineup).unwrap_or(&players).to_owned()
}

/// Several line-ups as [`kind_of_player`] writes them, each once: `cautious and vengeful players`.
pub fn kinds_of_player<'a>(lineups: impl IntoIterator<Item = &'a str>) -> String {
    let lineups = groups(lineups, |lineup| *lineup).into_iter().map(|(lineup, _)| lineup);
    let (plain, others): (Vec<_>, Vec<_>) = lineups.partition(|it| kind(it) != kind_of_player(it));
    let plain =
        (!plain.is_empty()).then(|| format!("{} players", list(plain.into_iter().map(kind))));
    list(plain.into_iter().chain(others.into_iter().map(bot)))
}

/// One bot in plain words, where its label is a spec: `heuristic (cautious)`, `mcts (40 iterations)`.
pub fn bot(label: &str) -> String {
    if label.contains(" + ") {
        return Vec::from_iter(label.split(" + ").map(bot)).join(" + ");
    }
    let spec = label.split_once(':').filter(|(name, _)| BUILT_IN.contains(name));
    let Some((name, parameters)) = spec else { return label.to_owned() };
    let parameters = parameters.split(',').map(|parameter| match parameter.split_once('=') {
        Some(("style", style)) => style.to_owned(),
        Some(("iterations", count)) => format!("{count} iterations"),
        Some((name, value)) => format!("{} {value}", name.replace('_', " ")),
        None => parameter.to_owned(),
    });
    format!("{name} ({})", Vec::from_iter(parameters).join(", "))
}

/// A time of less than some minutes, as `0.35 ms` or `2.1 s`.
pub fn short_time(time: std::time::Duration) -> String {
    match time.as_secs_f64() * 1e3 {
        millis @ ..10.0 => format!("{millis:.2} ms"),
        millis @ ..1e3 => format!("{millis:.0} ms"),
        millis => format!("{:.1} s", millis / 1e3),
    }
}

/// A change of a figure: `goes from 9.3 to 6.7`, or `stays at 47` if the two read alike.
pub fn goes(before: String, after: String) -> String {
    if before == after {
        format!("stays at {after}")
    } else {
        format!("goes from {before} to {after}")
    }
}

/// The same for a table: `9.3 → 6.7`, or `47`.
pub fn arrow(before: String, after: String) -> String {
    if before == after { after } else { format!("{before} → {after}") }
}

/// The size of a gap between two rates in percentage points, without a sign: `1.2`.
pub fn gap(fraction: f64) -> String {
    format!("{:.1}", fraction.abs() * 100.0)
}

/// A fraction in whole percent: `38%`.
pub fn whole_percent(fraction: f64) -> String {
    format!("{:.0}%", fraction * 100.0)
}

/// `a`, `a and b`, `a, b and c`.
pub fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    joined(items, "and")
}

/// A [`list`] with any conjunction: `a, b or c`.
pub fn joined(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => items.concat(),
    }
}

/// The first `most` items as a [`list`], then how many more there are.
pub fn some(items: impl IntoIterator<Item = impl Display>, most: usize) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    if items.len() > most {
        let more = items.split_off(most).len();
        items.push(format!("{} more", count(more as u64)));
    }
    list(items)
}

/// Merges equal sentences, and puts their player counts in front: `With 3 and 4 players …`.
pub fn by_players(sentences: impl IntoIterator<Item = (PlayerCount, String)>) -> Vec<String> {
    let each = groups(sentences, |(_, sentence)| sentence.clone()).into_iter();
    each.map(|(sentence, all)| {
        format!("With {} players {sentence}", list(all.iter().map(|it| it.0)))
    })
    .collect()
}

/// Groups items by a key. The groups are in the order in which their keys first appear.
pub fn groups<T, K: Eq + std::hash::Hash>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Vec<(K, Vec<T>)> {
    let mut groups = indexmap::IndexMap::<K, Vec<T>>::new();
    for item in items {
        groups.entry(key(&item)).or_default().push(item);
    }
    groups.into_iter().collect()
}

/// `text` with a capital first letter.
pub fn capitalised(text: &str) -> String {
    let mut rest = text.chars();
    rest.next().into_iter().flat_map(char::to_uppercase).chain(rest).collect()
}

/// Replaces control characters in a user's text, so that a terminal does not obey them.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

/// A rule's value: `$100,000`, `5k, 10k`, `none`.
pub fn rule_value(value: &Value) -> String {
    let all: Vec<String> = match value {
        Value::Money(amount) => vec![amount.to_string()],
        Value::MoneyList(all) => all.iter().map(|one| format!("{}k", one.thousands())).collect(),
        Value::Members(all) => all.iter().map(|one| one.to_string()).collect(),
        Value::TieBreaks(all) => all.iter().map(ToString::to_string).collect(),
        Value::CountsBySeat(all) => all.iter().map(ToString::to_string).collect(),
        Value::MembersBySeat(all) => {
            let lacking = all.iter().zip(1..).filter(|(members, _)| !members.is_empty());
            lacking
                .map(|(members, seat)| format!("{} in seat {seat}", list(members.iter())))
                .collect()
        }
        Value::Businesses(all) => all.iter().map(ToString::to_string).collect(),
        Value::Rounds(all) if all.is_empty() => vec!["all".to_owned()],
        Value::Rounds(all) => all.iter().map(|round| round.to_string()).collect(),
        Value::Unset => Vec::new(),
        other => vec![other.to_string()],
    };
    if all.is_empty() { "none".to_owned() } else { all.join(", ") }
}

/// The rule value that `of` reads. If it differs between player counts, each value is listed with
/// its counts.
pub fn rule(rules: &[Settings], of: impl Fn(&Settings) -> Value) -> String {
    let groups = groups(rules, |at| rule_value(&of(at)));
    if let [(only, _)] = &groups[..] {
        return only.clone();
    }
    let each = groups.iter().map(|(value, rules)| {
        format!("{value} with {} players", list(rules.iter().map(|at| at.players())))
    });
    each.collect::<Vec<_>>().join("; ")
}
