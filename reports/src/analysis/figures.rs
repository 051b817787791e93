//! The designer's figures: metrics, cards and wealth by year.

use capone_engine::Card;

use super::result::{CellResult, interval};
use crate::cell::Detail;
use crate::column::tables;
use crate::measure::{CardEvent, Measure, Unit, WealthGroup, YEARS_FOLLOWED, metrics};
use crate::report::{Overview, Report};
use crate::stats::{ALPHA, Estimate};
use crate::table::{Field, ResultTable};
use crate::words;

/// The metric of an auxiliary cell in which a stronger bot is alone among weaker ones.
pub const SKILL_GAIN: &str = "skill_gain";

/// A measure as `metrics` and `sweep` list it.
#[derive(Clone, Copy, Debug)]
pub struct Statistic {
    /// What was tallied.
    pub measure: Measure,
    /// Whether it is [`SKILL_GAIN`]: a win rate less one seat's share.
    skill: bool,
}

impl Statistic {
    /// The figures of a cell.
    pub fn all(played: &CellResult<'_>) -> Vec<Self> {
        if played.cell.auxiliary {
            return vec![Self { measure: Measure::HERO, skill: true }];
        }
        let seats = played.players().seats();
        let measures = metrics::all().map(Measure::Metric);
        let measures =
            measures.chain(seats.clone().map(Measure::SeatWins)).chain(seats.map(Measure::Opened));
        measures.map(|measure| Self { measure, skill: false }).collect()
    }

    /// Its name in tables.
    pub fn name(self) -> String {
        if self.skill { SKILL_GAIN.to_owned() } else { self.measure.to_string() }
    }

    /// Its name in a sentence.
    pub fn spoken_name(self) -> String {
        match self.measure {
            Measure::SeatWins(seat) => format!("seat {seat}'s win rate"),
            _ => self.name().replace('_', " ").replace("tiebreak", "tie-break"),
        }
    }

    /// Its value in a cell, with a 95% interval.
    pub fn estimate(self, played: &CellResult<'_>) -> Option<Estimate> {
        let share = if self.skill { 1.0 / played.players().get() as f64 } else { 0.0 };
        Some(played.estimate(self.measure, ALPHA)?.map(|value| value - share))
    }

    /// A value of it, or a difference of two, as it stands in a sentence.
    pub fn in_words(self, value: f64) -> String {
        match self.measure.unit() {
            Unit::Rate if self.skill => format!("{} points", words::points(value)),
            Unit::Rate => words::percent(value),
            Unit::Plain => format!("{value:.2}"),
            Unit::Dollars => {
                let sign = if value <= -50.0 { "-" } else { "" };
                format!("{sign}${}", words::count((value.abs() / 100.0).round() as u64 * 100))
            }
        }
    }
}

/// Adds `metrics`, and for the cells that followed them `cards` and `wealth_by_year`.
pub fn add_tables(report: &mut Report, cells: &[CellResult<'_>]) {
    let mut table = ResultTable::new(
        tables::METRICS,
        "Length, tension, violence, economy and skill. Each interval is a 95% one on its own.",
        "metric,value,ci_low,ci_high",
    );
    for played in cells {
        for figure in Statistic::all(played) {
            let estimate = interval(figure.estimate(played), figure.measure.unit());
            table.push(played.name(), [Field::Text(figure.name())].into_iter().chain(estimate));
        }
    }
    let detailed: Vec<&CellResult<'_>> =
        cells.iter().filter(|it| it.cell.detail == Detail::Everything).collect();
    report.tables.extend([table, cards(&detailed), wealth(&detailed)]);
}

fn cards(cells: &[&CellResult<'_>]) -> ResultTable {
    let mut table = ResultTable::new(
        tables::CARDS,
        "How many of each card were dealt, exchanged, used, discarded and drawn in an exchange, and how \
         often a seat that was dealt one won the game. Each interval is a 95% one on its own.",
        "card,dealt,exchanged,used,discarded,win_rate,ci_low,ci_high,drawn",
    );
    for played in cells {
        for card in Card::ALL {
            let [dealt, drawn, exchanged, used, discarded] = CardEvent::ALL
                .map(|(event, _)| played.tally.of(Measure::Card(card, event)).x() as u64);
            if dealt + drawn > 0 {
                let counts = [dealt, exchanged, used, discarded].map(Field::Count);
                let rate = interval(played.estimate(Measure::CardWins(card), ALPHA), Unit::Rate);
                let fields = [Field::Text(card.to_string())].into_iter().chain(counts).chain(rate);
                table.push(played.name(), fields.chain([drawn.into()]));
            }
        }
    }
    table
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

/// Shows the main figures of the first line-up, and names the card that is worth most.
pub fn describe(report: &mut Report, cells: &[CellResult<'_>]) {
    const SHOWN: [(&str, &str); 9] = [
        ("mean_years", "years"),
        ("tiebreak_share", "games decided by a tie-break"),
        ("winner_margin", "the winner's margin"),
        ("early_leader_win_rate", "the leader after year 1 wins"),
        ("early_last_win_rate", "the last after year 1 wins"),
        ("lead_changes", "lead changes"),
        ("takeovers", "takeovers"),
        ("members_lost", "members lost"),
        (SKILL_GAIN, "heuristic gains among greedy"),
    ];
    let Some(lineup) = cells.first().map(|played| &played.name().lineup) else { return };
    let cells =
        cells.iter().filter(|played| played.cell.auxiliary || played.name().lineup == *lineup);
    let counts = words::groups(cells, |played| played.players());
    let header = [String::new()]
        .into_iter()
        .chain(counts.iter().map(|(players, _)| format!("{players} players")));
    let mut overview = Overview::new(format!("A game among {}", words::style(lineup)), header);
    for (name, heading) in SHOWN {
        let value = |cells: &[&CellResult<'_>]| {
            cells.iter().find_map(|played| {
                let figure =
                    Statistic::all(played).into_iter().find(|figure| figure.name() == name)?;
                Some(figure.in_words(figure.estimate(played)?.value))
            })
        };
        let values = counts.iter().map(|(_, cells)| value(cells).unwrap_or_else(|| "-".into()));
        overview.rows.push([heading.to_owned()].into_iter().chain(values).collect());
    }
    report.overviews.push(overview);
    report.findings.extend(best_card(counts.iter().map(|(_, cells)| cells[0])));
}

fn best_card<'a>(cells: impl Iterator<Item = &'a CellResult<'a>>) -> Option<String> {
    let alpha = ALPHA / (4 * Card::ALL.len()) as f64;
    let gains = cells.flat_map(|played| {
        Card::ALL.into_iter().filter_map(move |card| {
            let (rate, fair) =
                (played.estimate(Measure::CardWins(card), alpha)?, played.fair_share()?);
            (rate.low > fair).then_some((rate.value - fair, card, played))
        })
    });
    let (gain, card, played) = gains.max_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(format!(
        "The card that is worth most is `{card}`: among {} at a table of {}, being dealt one adds {:.1} \
         points to a seat's chance.",
        words::style(&played.name().lineup),
        played.players(),
        gain * 100.0
    ))
}
