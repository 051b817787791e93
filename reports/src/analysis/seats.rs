//! The summary of `balance`: which seats gain or lose, and whether every kind of player agrees.

use capone_engine::Seat;

use super::fairness::{self, Fairness, Judgement};
use crate::report::{Overview, Report};
use crate::stats::Estimate;
use crate::words;

/// Sets the headline, and adds the seats' overview and a finding for each player count.
pub fn describe(report: &mut Report, judgements: &[Judgement<'_>]) {
    report.overviews.push(overview(judgements));
    let competent = fairness::competent(judgements);
    let counts = words::groups(&competent, |it| it.played.players());
    for (players, all) in &counts {
        let heard: Vec<_> = all.iter().copied().filter(|it| !it.played.is_outplayed).collect();
        let sentences =
            [verdicts(all)].into_iter().chain(extremes(&heard)).chain(agreement(&heard));
        report
            .findings
            .push(format!("With {players} players {}", Vec::from_iter(sentences).join(" ")));
    }
    let overall = words::groups(&counts, |(_, all)| overall(all));
    let parts = overall.iter().map(|(verdict, counts)| {
        format!("{verdict} with {} players", words::list(counts.iter().map(|it| it.0)))
    });
    report.headline = format!("The game is {}.", parts.collect::<Vec<_>>().join("; "));
    if let Some(reason) = fairness::no_contest_reason(competent.iter().map(|it| it.played)) {
        report.headline = format!("At some tables {reason}. {}", report.headline);
    }
}

fn overview(judgements: &[Judgement<'_>]) -> Overview {
    let most = judgements.iter().map(|it| it.played.players().get()).max().unwrap_or_default();
    let seats = Seat::ALL[..most].iter().map(|seat| format!("seat {seat}"));
    let header = ["players", "bot", "verdict"].map(String::from).into_iter().chain(seats);
    let mut overview = Overview::new(
        "How many more (+) or fewer (-) games in 100 each seat wins than an even share",
        header,
    );
    for it in judgements {
        let mut row = vec![
            it.played.players().to_string(),
            it.played.name().lineup.clone(),
            it.played.marked(it.verdict_in_words().into()),
        ];
        row.extend((0..most).map(|seat| {
            it.deviations.get(seat).map_or(String::new(), |it| words::points(it.1.value))
        }));
        overview.rows.push(row);
    }
    overview
}

fn overall(all: &[&Judgement<'_>]) -> &'static str {
    let with = |verdict| all.iter().filter(|it| it.verdict == verdict).count();
    match with(Fairness::Unfair) {
        0 if with(Fairness::Fair) == all.len() => "fair",
        0 => "not shown to be fair or unfair",
        unfair if unfair == all.len() => "unfair",
        _ => "unfair among some kinds of player",
    }
}

fn lineups<'a>(tables: impl IntoIterator<Item = &'a Judgement<'a>>) -> String {
    words::styles(tables.into_iter().map(|it| it.played.name().lineup.as_str()))
}

/// The verdicts at one player count, and why some are open.
fn verdicts(all: &[&Judgement<'_>]) -> String {
    let groups = words::groups(all.iter().copied(), |it| it.verdict);
    let everywhere = match all.len() {
        1 => String::new(),
        kinds => format!(" among {} of player", words::all(kinds, "kind")),
    };
    let text = match &groups[..] {
        [(Fairness::Undecided, _)] => "it is not settled whether the game is fair".to_owned(),
        [(verdict, _)] => format!("the game is {}{everywhere}", verdict.in_words()),
        _ => {
            let parts = groups.iter().map(|(verdict, those)| {
                let those = lineups(those.iter().copied());
                match verdict {
                    Fairness::Undecided => format!("it is not settled among {those}"),
                    _ => format!("the game is {} among {those}", verdict.in_words()),
                }
            });
            parts.collect::<Vec<_>>().join("; ")
        }
    };
    let no_contest = fairness::no_contest_reason(all.iter().map(|it| it.played));
    let contests = all.iter().filter(|it| it.played.no_contest().is_none());
    let reasons = no_contest.iter().chain(contests.filter_map(|it| it.reason.as_ref()));
    match words::list(words::groups(reasons, |reason| *reason).iter().map(|it| it.0)) {
        reasons if reasons.is_empty() => format!("{text}."),
        reasons => format!("{text} ({reasons})."),
    }
}

/// Whether a deviation is surely a gain (`sign` 1) or surely a loss (`sign` -1).
fn is_surely(deviation: &Estimate, sign: f64) -> bool {
    deviation.low * sign > 0.0 && deviation.high * sign > 0.0
}

/// The largest sure gain and the largest sure loss of any seat at any table.
fn extremes(all: &[&Judgement<'_>]) -> impl Iterator<Item = String> {
    [(1.0, "gains"), (-1.0, "loses")].into_iter().filter_map(move |(sign, verb)| {
        let seats = all.iter().flat_map(|it| it.deviations.iter().map(move |seat| (it, seat)));
        let sure = seats.filter(|(_, (_, deviation))| is_surely(deviation, sign));
        let (judgement, (seat, deviation)) =
            sure.max_by(|a, b| (a.1.1.value * sign).total_cmp(&(b.1.1.value * sign)))?;
        let points =
            judgement.played.marked(format!("{:.1} points", deviation.value.abs() * 100.0));
        Some(match all.len() {
            1 => format!("Seat {seat} {verb} {points}."),
            _ => {
                format!("Seat {seat} {verb} as much as {points}, among {}.", lineups([*judgement]))
            }
        })
    })
}

/// The seats about which all kinds of player surely agree, and who splits on the others.
fn agreement(all: &[&Judgement<'_>]) -> Vec<String> {
    let tables_with = |seat: Seat, sign: f64| -> Vec<&Judgement<'_>> {
        let has_it = |it: &&Judgement<'_>| {
            it.deviations.get(seat.index()).is_some_and(|(_, it)| is_surely(it, sign))
        };
        all.iter().copied().filter(has_it).collect()
    };
    let agreed = [(1.0, "favours"), (-1.0, "hurts")].map(|(sign, verb)| {
        let is_agreed = |&seat: &Seat| all.len() > 1 && tables_with(seat, sign).len() == all.len();
        match Vec::from_iter(Seat::ALL.into_iter().filter(is_agreed))[..] {
            [] => None,
            [seat] => Some(format!("{verb} seat {seat}")),
            ref seats => Some(format!("{verb} seats {}", words::list(seats))),
        }
    });
    let agreed = agreed.into_iter().flatten().reduce(|gain, loss| format!("{gain}, and {loss}"));
    let split = |seat: Seat| {
        let (favoured, hurt) = (tables_with(seat, 1.0), tables_with(seat, -1.0));
        (!favoured.is_empty() && !hurt.is_empty()).then(|| {
            format!(
                "They split on seat {seat}, which is favoured among {} and hurt among {}.",
                lineups(favoured),
                lineups(hurt)
            )
        })
    };
    let agreed = agreed.map(|effects| format!("Among every kind of player the game {effects}."));
    agreed.into_iter().chain(Seat::ALL.into_iter().filter_map(split)).collect()
}
