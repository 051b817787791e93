//! A designer's real games, compared with simulated ones. docs/statistics.md has the methods.

mod check;
mod findings;
mod fit;
mod playtest;
mod power;
mod timing;

pub use check::{Check, Subject, Verdict};
pub use fit::Fit;
pub use playtest::Playtest;
pub use power::games_for_a_seat;
pub use timing::Timing;

use super::CellResult;
use crate::column::tables;
use crate::length::Pace;
use crate::report::{Overview, Report};
use crate::table::{Field, ResultTable};
use crate::words;

/// Adds the table `playtests`, an overview and the findings. Returns the pace of the real games, to
/// the second, if enough of them were timed.
pub fn describe(
    report: &mut Report,
    games: &[Playtest],
    cells: &[CellResult<'_>],
    assumed: Pace,
) -> Option<Pace> {
    let fits = Fit::ranked(games, cells, assumed);
    report.tables.push(table(&fits));
    let best = fits.first()?;
    report.overviews.push(overview(&fits, assumed));
    report.headline = findings::headline(games, &fits);
    let [seats, lengths] = findings::seats_and_lengths(&fits);
    let sentences = [
        Some(report.headline.clone()),
        findings::unusable(cells),
        seats,
        lengths,
        findings::best_style(&fits),
        findings::pace(games, &fits, assumed),
    ];
    report.findings.extend(sentences.into_iter().flatten().chain(power::sentences(games, best)));
    report.notes.push(
        "Games fit a way of playing if chance can explain the gap. That does not prove that your \
         table plays so. The simulation has the rules of this command: if you played by others, \
         give them with `--rules`."
            .to_owned(),
    );
    let measured = Timing::pace(games, &best.tables).estimate()?;
    Some(Pace::from_seconds(measured.value.round()))
}

fn table(fits: &[Fit<'_>]) -> ResultTable {
    let mut table = ResultTable::new(
        tables::PLAYTESTS,
        "Your games against each bot's, the best fit first. For seats and years, `ci_low` to \
         `ci_high` is where so many games would fall if you played as that bot does. For minutes \
         and seconds it is where your table's true figure lies.",
        "figure,playtests,observed,simulated,ci_low,ci_high,verdict",
    );
    for check in fits.iter().flat_map(|fit| &fit.checks) {
        let field = if check.subject.is_seat() { Field::Rate } else { Field::Number };
        let (low, high) = check.range.unzip();
        let figures = [Some(check.observed), check.simulated, low, high];
        let fields = [Field::Text(check.subject.name()), check.playtests.into()]
            .into_iter()
            .chain(figures.map(|figure| Field::from(figure.map(field))))
            .chain([check.verdict().name().into()]);
        table.push(check.played.name(), fields);
    }
    table
}

/// For each player count: a row of the real games, and below it one for each bot.
fn overview(fits: &[Fit<'_>], assumed: Pace) -> Overview {
    let all = || fits.iter().flat_map(|fit| &fit.checks);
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
        ["players", "who"].into_iter().chain(columns.iter().map(|(name, _)| name.as_str())),
    );
    for (players, checks) in words::groups(all(), |check| check.played.players()) {
        let row = |who: String, checks: &[&Check<'_>], text: fn(&Check<'_>) -> String| {
            let figures = columns.iter().map(|(_, subject)| {
                let check = checks.iter().find(|check| check.subject == *subject);
                check.map_or(String::new(), |check| text(check))
            });
            [players.to_string(), who].into_iter().chain(figures).collect::<Vec<_>>()
        };
        let noted = checks.iter().map(|check| check.playtests).max().unwrap_or_default();
        let yours = format!("your {}", words::counted(noted, "game"));
        overview.rows.push(row(yours, &checks, |check| in_words(check.subject, check.observed)));
        for (lineup, checks) in words::groups(checks, |check| &check.played.name().lineup) {
            overview.rows.push(row(words::style(lineup), &checks, simulated_in_words));
        }
    }
    overview
}

fn simulated_in_words(check: &Check<'_>) -> String {
    let mark = if check.verdict() == Verdict::Differs { "*" } else { "" };
    check.simulated.map_or("-".to_owned(), |value| in_words(check.subject, value) + mark)
}

fn in_words(subject: Subject, value: f64) -> String {
    match subject {
        Subject::Seat(_) => format!("{:.0}%", value * 100.0),
        Subject::Years => format!("{value:.1}"),
        Subject::Minutes | Subject::Pace => format!("{value:.0}"),
    }
}
