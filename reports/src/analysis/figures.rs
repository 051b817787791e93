//! How the game plays: its metrics, the weight of skill, and wealth by year.

use super::result::{CellResult, interval, main_cells};
use super::statistic::Statistic;
use super::{audition, cards, skill};
use crate::cell::Detail;
use crate::column::tables;
use crate::measure::{Measure, WealthGroup, YEARS_FOLLOWED, metrics};
use crate::report::{Overview, Report};
use crate::table::{Field, ResultTable};
use crate::words;

/// The metrics that the summary shows.
const SHOWN: [&str; 8] = [
    "mean_years",
    "tiebreak_share",
    "winner_margin",
    "early_leader_win_rate",
    "early_last_win_rate",
    "lead_changes",
    "takeovers",
    "members_lost",
];

/// Adds the table `metrics`, and `cards` and `wealth_by_year` for the cells that measured them.
pub fn add_tables(report: &mut Report, cells: &[CellResult<'_>]) {
    let mut table = ResultTable::new(
        tables::METRICS,
        "Length, tension, violence, money and skill. Each figure is 95% sure to lie between \
         `ci_low` and `ci_high`.",
        "metric,value,ci_low,ci_high",
    );
    for result in &skill::with_best_only(cells) {
        for statistic in Statistic::all(result) {
            let estimate = interval(statistic.estimate(result), statistic.measure().unit());
            table.push(result.name(), [Field::Text(statistic.name())].into_iter().chain(estimate));
        }
    }
    let detailed: Vec<&CellResult<'_>> =
        cells.iter().filter(|it| it.cell.detail == Detail::Everything).collect();
    report.tables.extend([table, cards::table(&detailed), wealth(&detailed)]);
}

fn wealth(cells: &[&CellResult<'_>]) -> ResultTable {
    let mut table = ResultTable::new(
        tables::WEALTH_BY_YEAR,
        "A family's cash plus the price of its investments at each year's end, in the games that lasted so long.",
        "year,games,mean_wealth,winner_wealth,others_wealth",
    );
    for played in cells {
        for year in 1..=YEARS_FOLLOWED as u8 {
            let games = played.tally.of(Measure::Wealth(year, WealthGroup::Everyone)).y() as u64
                / played.players().get() as u64;
            let means = WealthGroup::ALL
                .map(|group| played.value(Measure::Wealth(year, group)).map(Field::Number).into());
            if games > 0 {
                table.push(
                    played.name(),
                    [Field::Count(year.into()), games.into()].into_iter().chain(means),
                );
            }
        }
    }
    table
}

/// Shows the main metrics of the first line-up, and says what skill and the cards are worth.
pub fn describe(report: &mut Report, cells: &[CellResult<'_>]) {
    let judges = audition::competent(&main_cells(cells));
    let Some(lineup) = judges.first().map(|result| &result.name().lineup) else { return };
    let first: Vec<_> = judges.iter().filter(|result| result.name().lineup == *lineup).collect();
    let counts = first.iter().map(|result| result.marked(format!("{} players", result.players())));
    let title = format!("An average game among {}", words::style(lineup));
    let mut overview = Overview::new(title, [String::new()].into_iter().chain(counts));
    for name in SHOWN {
        let metric = metrics::named(name).expect("it is the name of a metric");
        let statistic = Statistic::Tallied(Measure::Metric(metric));
        let values = first.iter().map(|result| {
            statistic.estimate(result).map_or("-".into(), |it| statistic.in_words(it.value))
        });
        overview.rows.push([metric.label.to_owned()].into_iter().chain(values).collect());
    }
    report.overviews.push(overview);
    report.findings.extend(skill::sentences(cells));
    report.findings.extend(cards::findings(&Vec::from_iter(&judges), &first));
}
