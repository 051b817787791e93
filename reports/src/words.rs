//! Numbers and lists as they stand in a sentence.

use std::fmt::Display;

use capone_engine::PlayerCount;

use crate::stats::Estimate;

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

/// A difference of fractions in percentage points, with its sign: `+1.2`.
pub fn points(fraction: f64) -> String {
    format!("{:+.1}", fraction * 100.0).replace("-0.0", "+0.0")
}

/// A tolerance as `1 point` or `0.5 points`.
pub fn tolerance(fraction: f64) -> String {
    let points = (fraction * 1e8).round() / 1e6;
    format!("{points} point{}", if points == 1.0 { "" } else { "s" })
}

/// A rate with the larger half of its interval: `25.3% ±0.2`.
pub fn rate(estimate: Option<Estimate>) -> String {
    estimate.map_or("-".into(), |it| format!("{} ±{}", percent(it.value), margin(it.margin())))
}

/// Half an interval in percentage points, never shown as nothing.
pub fn margin(fraction: f64) -> String {
    let points = fraction * 100.0;
    let decimals = (-points.max(1e-6).log10().floor()).max(1.0) as usize;
    format!("{points:.decimals$}")
}

/// A bot's label in a sentence, where a style of the heuristic goes by its own name.
pub fn style(label: &str) -> String {
    match label.strip_prefix("heuristic:style=").filter(|style| !style.contains(',')) {
        Some(style) => format!("{style} players"),
        None => label.to_owned(),
    }
}

/// `a`, `a and b`, `a, b and c`.
pub fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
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

/// Each sentence once, after all the player counts that it holds for: `With 3 and 4 players …`.
pub fn by_players(sentences: impl IntoIterator<Item = (PlayerCount, String)>) -> Vec<String> {
    let each = groups(sentences, |(_, sentence)| sentence.clone()).into_iter();
    each.map(|(sentence, all)| {
        format!("With {} players {sentence}", list(all.iter().map(|it| it.0)))
    })
    .collect()
}

/// Items in groups by a key, in the order in which the keys first come.
pub fn groups<T, K: Clone + Eq + std::hash::Hash>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Vec<(K, Vec<T>)> {
    let mut places = std::collections::HashMap::new();
    let mut groups: Vec<(K, Vec<T>)> = Vec::new();
    for item in items {
        let place = *places.entry(key(&item)).or_insert_with_key(|key| {
            groups.push((key.clone(), Vec::new()));
            groups.len() - 1
        });
        groups[place].1.push(item);
    }
    groups
}
