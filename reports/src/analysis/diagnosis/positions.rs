//! Which place in a year's order wins.

use capone_engine::{PlayerCount, Rules, StartPlayer, TurnOrder};

use super::case::{Case, kinds_of_player, rough, rough_range};
use crate::analysis::interval;
use crate::column::tables;
use crate::measure::{CourseMeasure, Measure, Unit, Year};
use crate::report::{Overview, Report};
use crate::stats::{self, ALPHA, Estimate};
use crate::table::{Field, ResultTable};
use crate::words::{self, PLACES};

/// The interval of a mean income rests on the spread between games, which fewer games than this
/// do not show.
const FEWEST_GAMES: u64 = 30;

fn places(players: PlayerCount) -> std::ops::RangeInclusive<u8> {
    1..=players.into()
}

/// The games that reached a year, and how often the family at one place of its order won them.
fn win_rate(case: &Case<'_>, year: Year, place: u8) -> Option<(u64, Estimate)> {
    let (wins, games) = case.base.wins(Measure::Course(CourseMeasure::PlaceWins(year, place)));
    (games > 0).then(|| (games, stats::wilson(wins / games as f64, games as f64, ALPHA)))
}

pub(super) fn table(cases: &[Case<'_>]) -> ResultTable {
    let mut table = ResultTable::new(
        tables::POSITIONS,
        "Of the games that reach a year, how many are won by the family at each place in that \
         year's order, and what it earns in that year. `last` is each game's last year.",
        "year,position,games,win_rate,ci_low,ci_high,mean_income",
    );
    for case in cases {
        for year in Year::all() {
            for place in places(case.players()) {
                let Some((games, rate)) = win_rate(case, year, place) else { continue };
                let income =
                    case.base.value(Measure::Course(CourseMeasure::PlaceIncome(year, place)));
                let year = match year {
                    Year::Number(number) => Field::Count(number.into()),
                    Year::Last => Field::Text(year.to_string()),
                };
                let fields = [year, Field::Count(place.into()), games.into()].into_iter();
                let fields = fields.chain(interval(Some(rate), Unit::Rate));
                table.push(case.base.name(), fields.chain([income.map(Field::Number).into()]));
            }
        }
    }
    table
}

/// The place in the last year's order that surely wins more than any other, with its win rate.
fn best_place(case: &Case<'_>) -> Option<(u8, f64)> {
    let rate = |place| Some((place, win_rate(case, Year::Last, place)?.1));
    let rates: Vec<(u8, Estimate)> = places(case.players()).filter_map(rate).collect();
    let beats_all = |&&(place, rate): &&(u8, Estimate)| {
        rates.iter().all(|&(other, rival)| other == place || rate.low > rival.high)
    };
    rates.iter().find(beats_all).map(|&(place, rate)| (place, rate.value))
}

/// How much more than the start player the best-paid later place earns in year 1, as a share of the
/// start player's income, if it surely earns more. Nobody has a lead yet that could explain it.
pub(super) fn reward_for_moving_late(case: &Case<'_>) -> Option<f64> {
    let alpha = ALPHA / case.players().get() as f64;
    let income = |place| {
        let measure = CourseMeasure::PlaceIncome(Year::Number(1), place);
        case.base.estimate(Measure::Course(measure), alpha)
    };
    let (first, later) = (income(1)?, places(case.players()).skip(1).filter_map(income));
    let best = later.max_by(|a, b| a.value.total_cmp(&b.value))?;
    let is_sure = case.base.games() >= FEWEST_GAMES && best.low > first.high;
    (is_sure && first.value > 0.0).then(|| best.value / first.value - 1.0)
}

pub(super) fn describe(report: &mut Report, cases: &[Case<'_>]) {
    let counts = words::groups(cases, |case| case.players());
    let most = counts.iter().map(|(players, _)| players.get()).max().unwrap_or_default();
    let mut overview = Overview::new(
        "The games won from each place in the last year's order, over all kinds of player",
        ["players"].iter().chain(&PLACES[..most]),
    );
    let mut sentences = vec!["Which place in the order wins?".to_owned()];
    for (players, cases) in &counts {
        let range = |place: u8| {
            let seated = cases.iter().filter(|_| places(*players).contains(&place));
            rough_range(seated.filter_map(|case| Some(win_rate(case, Year::Last, place)?.1.value)))
        };
        let ranges = (1..=most as u8).map(range);
        overview.rows.push([players.to_string()].into_iter().chain(ranges).collect());
        sentences.push(format!("With {players} players {}.", best_in_words(*players, cases)));
    }
    if report
        .rules
        .iter()
        .filter_map(|it| Rules::new(it.clone()).ok())
        .any(|it| follows_wealth(&it))
    {
        sentences.push(
            "Under these rules a family's place follows from its wealth, so a place may win only \
             because the leader holds it."
                .to_owned(),
        );
    }
    report.overviews.push(overview);
    report.findings.push(sentences.join(" "));
}

fn best_in_words(players: PlayerCount, cases: &[&Case<'_>]) -> String {
    let is_contest = |case: &&Case<'_>| case.base.no_contest().is_none();
    let contests = Vec::from_iter(cases.iter().copied().filter(is_contest));
    if contests.is_empty() {
        return "too few games have a winner and a loser to tell".to_owned();
    }
    let with_a_best = contests.iter().filter_map(|&case| Some((case, best_place(case)?)));
    let groups = words::groups(with_a_best, |(_, (place, _))| *place);
    if groups.is_empty() {
        return "no place is shown to be the best".to_owned();
    }
    let parts = groups.iter().map(|(place, those)| {
        let among = match those.len() == cases.len() {
            true => String::new(),
            false => format!(" among {}", kinds_of_player(those.iter().map(|(case, _)| *case))),
        };
        let rates = rough_range(those.iter().map(|(_, (_, rate))| *rate));
        format!("{}{among} (it wins {rates})", PLACES[usize::from(*place) - 1])
    });
    format!(
        "the best place in the last year is the {}, where an even share is {}",
        Vec::from_iter(parts).join(", and the "),
        rough(1.0 / players.get() as f64)
    )
}

fn follows_wealth(rules: &Rules) -> bool {
    matches!(rules.start_player(), StartPlayer::Leader | StartPlayer::Trailer)
        || matches!(rules.turn_order(), TurnOrder::RichestFirst | TurnOrder::PoorestFirst)
}
