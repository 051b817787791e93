//! The real games and the simulated ones at a glance.

use super::check::{Check, Subject, Verdict};
use super::comparison::Comparison;
use capone_reports::cell::CellName;
use capone_reports::length::Pace;
use capone_reports::report::Overview;
use capone_reports::words;

/// For each set of rules and player count: a row of the real games, and below it one for each bot.
pub(super) fn of(comparisons: &[Comparison<'_>], assumed: Pace) -> Overview {
    let all = || comparisons.iter().flat_map(Comparison::checks);
    let has_rules = comparisons.iter().any(|it| it.variant != CellName::BASE);
    let most_players = all().map(|check| check.played.players()).max();
    let seats = most_players.into_iter().flat_map(|players| players.seats());
    let mut columns: Vec<_> = seats.map(|it| (format!("seat {it}"), Subject::Seat(it))).collect();
    columns.extend([("years".into(), Subject::Years), ("minutes".into(), Subject::Minutes)]);
    columns.retain(|(_, subject)| all().any(|check| check.subject == *subject));
    let mut overview = Overview::new(
        format!(
            "Your games, and each way of playing from the best fit down: the wins of each seat, and \
             the average length (for bots, at {}). A * marks a gap that chance does not explain",
            assumed.in_words()
        ),
        has_rules
            .then_some("rules")
            .into_iter()
            .chain(["players", "who"])
            .chain(columns.iter().map(|(name, _)| name.as_str())),
    );
    let tables =
        words::groups(all(), |check| (&check.played.name().variant, check.played.players()));
    // Games with bots in them show only the pace, which has no column.
    let has_figures = |checks: &[&Check<'_>]| checks.iter().any(|it| it.subject != Subject::Pace);
    for ((variant, players), checks) in tables.into_iter().filter(|it| has_figures(&it.1)) {
        let row = |who: String, checks: &[&Check<'_>], text: fn(&Check<'_>) -> String| {
            let figures = columns.iter().map(|(_, subject)| {
                let check = checks.iter().find(|check| check.subject == *subject);
                check.map_or(String::new(), |check| text(check))
            });
            let rules = has_rules.then(|| words::printable(variant));
            rules.into_iter().chain([players.to_string(), who]).chain(figures).collect::<Vec<_>>()
        };
        let noted = checks.iter().map(|check| check.playtests).max().unwrap_or_default();
        let yours = format!("your {}", words::counted(noted, "game"));
        overview.rows.push(row(yours, &checks, |check| check.subject.in_words(check.observed)));
        for (lineup, checks) in words::groups(checks, |check| &check.played.name().lineup) {
            overview.rows.push(row(words::kind_of_player(lineup), &checks, simulated_in_words));
        }
    }
    overview
}

fn simulated_in_words(check: &Check<'_>) -> String {
    let mark = if check.verdict() == Verdict::Differs { "*" } else { "" };
    let simulated = check.simulated.filter(|_| !check.played.is_outplayed);
    simulated.map_or("-".to_owned(), |value| check.subject.in_words(value) + mark)
}
