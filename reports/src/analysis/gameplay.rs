//! How the game plays: its metrics, and wealth by year.

use super::character::Trait;
use super::games_charts::unfinished_warning;
use super::result::CellResult;
use super::statistic::Statistic;
use super::{cards, chances, skill};
use crate::cell::Detail;
use crate::chart::{Across, BARS, Figure, Mark, Scale, Span, Style};
use crate::measure::metrics::{self, Prominence};
use crate::measure::{Measure, WealthGroup, YEARS_FOLLOWED};
use crate::report::Overview;
use crate::stats::ALPHA;
use crate::table::ResultTable;
use crate::words;

/// The table `metrics`, and those of the chances, the cards and the wealth for the cells that measured them.
pub fn tables(cells: &[CellResult<'_>]) -> Vec<ResultTable> {
    let listed = skill::with_best_only(cells);
    let rows =
        listed.iter().flat_map(|it| Statistic::all(it).into_iter().map(move |one| (it, one)));
    let about = "Length, tension, violence, money and skill. Each figure is 95% sure to lie between \
                 `ci_low` and `ci_high`.";
    let metrics = ResultTable::of("metrics", about, rows)
        .cell(|(played, _)| played.name())
        .column("metric", |(_, statistic)| statistic.name())
        .estimate(["value", "ci_low", "ci_high"], |it| it.1.is_rate(), |it| it.1.estimate(it.0))
        .table();
    let detailed = Vec::from_iter(cells.iter().filter(|it| it.cell.detail == Detail::Everything));
    let [calibration, sharpness] = chances::tables(cells);
    vec![metrics, calibration, sharpness, cards::table(&detailed), wealth_table(&detailed)]
}

/// The years that some of a cell's games reached, each with the number of those games.
fn years(played: &CellResult<'_>) -> impl Iterator<Item = (u8, u64)> {
    let games = move |year| {
        let families = played.tally.of(Measure::Wealth(year, WealthGroup::Everyone)).y();
        (year, families as u64 / played.players().get() as u64)
    };
    (1..=YEARS_FOLLOWED as u8).map(games).filter(|&(_, games)| games > 0)
}

fn wealth_table(cells: &[&CellResult<'_>]) -> ResultTable {
    let about = "A family's cash plus the price of its investments at each year's end, in the games \
                 that lasted so long.";
    let rows = cells.iter().flat_map(|&it| years(it).map(move |(year, games)| (it, year, games)));
    let wealth = |group| {
        move |&(played, year, _): &(&CellResult<'_>, u8, u64)| {
            played.value(Measure::Wealth(year, group))
        }
    };
    ResultTable::of("wealth_by_year", about, rows)
        .cell(|(played, ..)| played.name())
        .column("year", |&(_, year, _)| u64::from(year))
        .column("games", |&(.., games)| games)
        .number("mean_wealth", wealth(WealthGroup::Everyone))
        .number("winner_wealth", wealth(WealthGroup::Winners))
        .number("others_wealth", wealth(WealthGroup::Others))
        .table()
}

/// The tables of the first line-up among some cells.
pub(super) fn of_first_lineup<'c, 'a>(cells: &'c [CellResult<'a>]) -> Vec<&'c CellResult<'a>> {
    cells.iter().filter(|it| it.name().lineup == cells[0].name().lineup).collect()
}

/// The main metrics of the first line-up among the tables of one set of rules.
pub fn overview(cells: &[CellResult<'_>]) -> Option<Overview> {
    let first = of_first_lineup(cells);
    let counts = first.iter().map(|result| result.marked(format!("{} players", result.players())));
    let title = format!("An average game among {}", first.first()?.kind_of_player());
    let mut overview = Overview::new(title, [String::new()].into_iter().chain(counts));
    for metric in metrics::all().filter(|it| it.prominence >= Prominence::Overview) {
        let statistic = Statistic::Tallied(Measure::Metric(metric));
        let values = first.iter().map(|result| {
            statistic.estimate(result).map_or("-".into(), |it| statistic.in_words(it.value))
        });
        overview.rows.push([metric.label.to_owned()].into_iter().chain(values).collect());
    }
    Some(overview)
}

/// The charts of wealth, metrics and cards at the tables of one set of rules.
pub fn charts(cells: &[CellResult<'_>]) -> Vec<Figure> {
    let first = of_first_lineup(cells);
    match first.first() {
        Some(_) => vec![wealth_chart(&first), metrics_chart(cells), cards::chart(&first)],
        None => Vec::new(),
    }
}

fn metrics_chart(cells: &[CellResult<'_>]) -> Figure {
    let caption = "Length, tension, violence and money under your rules; `metrics.csv` has more.";
    let mut figure =
        Figure::new("How the game plays", caption).saying([BARS]).saying(unfinished_warning(cells));
    // The traits of the game's character have a chart of their own.
    let is_a_trait = |metric| Trait::ALL.iter().any(|it| it.statistic().is(metric));
    for metric in metrics::all().filter(|it| it.prominence >= Prominence::Chart && !is_a_trait(it))
    {
        let marks = cells.iter().filter_map(|played| {
            let value = played.estimate(Measure::Metric(metric), ALPHA)?;
            let mark = Mark::new(played.players().get() as f64, value);
            Some(mark.in_panel(words::capitalised(metric.label)).in_series(played.kind_of_player()))
        });
        let span = Span::FromZero(metric.unit.into());
        figure = figure.plots(marks, Style::Lines, Across::Whole("players"), span);
    }
    figure
}

fn wealth_chart(cells: &[&CellResult<'_>]) -> Figure {
    let groups = [
        (WealthGroup::Winners, "the family that goes on to win"),
        (WealthGroup::Others, "the other families"),
    ];
    let marks = cells.iter().flat_map(|played| {
        let common = years(played).filter(|&(_, games)| games >= played.games() / 20);
        common.flat_map(move |(year, _)| {
            groups.into_iter().filter_map(move |(group, name)| {
                let mark = Mark::plain(year.into(), played.value(Measure::Wealth(year, group))?);
                Some(mark.with_players(played.players()).in_series(name))
            })
        })
    });
    let caption = format!(
        "Mean cash plus investments at each year's end under your rules, among {}. A year counts \
         only the games that reach it, and is left out if few do.",
        cells[0].kind_of_player()
    );
    let span = Span::FromZero(Scale::Dollars);
    Figure::new("Wealth by year", caption).plots(marks, Style::Lines, Across::Whole("year"), span)
}

/// What becomes of each card of one's own at these tables of one set of rules, and which card is
/// worth most to the first line-up.
pub fn card_findings(cells: &[CellResult<'_>]) -> cards::CardFindings {
    cards::findings(&Vec::from_iter(cells), &of_first_lineup(cells))
}
