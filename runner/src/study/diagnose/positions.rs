//! Which place in a year's order wins.

use capone_engine::{PlayerCount, Rules, Seat, Settings, StartPlayer, TurnOrder};
use capone_reports::analysis::fairness::Judgement;
use capone_reports::measure::{CourseMeasure, Measure, Year};
use capone_reports::report::Overview;
use capone_reports::stats::{self, ALPHA, Estimate};
use capone_reports::table::{Field, ResultTable};
use capone_reports::words::{self, PLACES};
use serde::Serialize;

use super::case::{Case, kinds_of_player, rough_range};

/// The interval of a mean income rests on the spread between games, which fewer games than this
/// do not show.
const FEWEST_GAMES: u64 = 30;

pub(super) fn places(players: PlayerCount) -> std::ops::RangeInclusive<u8> {
    1..=players.into()
}

/// The games that reached a year, and how often the family at one place of its order won them.
pub(super) fn win_rate(case: &Case<'_>, year: Year, place: u8) -> Option<(u64, Estimate)> {
    let (wins, games) = case.base.wins(Measure::Course(CourseMeasure::PlaceWins(year, place)));
    (games > 0).then(|| (games, stats::wilson(wins / games as f64, games as f64, ALPHA)))
}

pub(super) fn income(case: &Case<'_>, year: Year, place: u8) -> Option<f64> {
    case.base.value(Measure::Course(CourseMeasure::PlaceIncome(year, place)))
}

pub(super) fn table<'a>(cases: impl Iterator<Item = &'a Case<'a>>) -> ResultTable {
    let about = "Of the games that reach a year, how many are won by the family at each place in \
                 that year's order, and what it earns in that year. `last` is each game's last \
                 year.";
    let years = cases.flat_map(|case| Year::all().map(move |year| (case, year)));
    let rows = years.flat_map(|(case, year)| {
        places(case.players())
            .filter_map(move |place| Some((case, year, place, win_rate(case, year, place)?)))
    });
    ResultTable::of("positions", about, rows)
        .cell(|(case, ..)| case.base.name())
        .column("year", |&(_, year, ..)| match year {
            Year::Number(number) => Field::Count(number.into()),
            Year::Last => Field::Text(year.to_string()),
        })
        .column("position", |&(_, _, place, _)| u64::from(place))
        .column("games", |&(.., (games, _))| games)
        .rate_with_interval("win_rate", |&(.., (_, rate))| Some(rate))
        .number("mean_income", |&(case, year, place, _)| income(case, year, place))
        .table()
}

/// The step from the places to the seats: a seat wins or loses by the place that it has in the year
/// in which most games end.
#[derive(Clone, Copy, Serialize)]
pub(super) struct SeatByPlace {
    seat: Seat,
    year: u8,
    /// Its place in that year's order, from 1.
    place: u8,
    /// The share of the games that end in that year.
    ending: f64,
    /// How often that place of the last year wins.
    win_rate: f64,
}

impl SeatByPlace {
    /// For the worst seat of an unfair table, if the rules fix its place and that place surely errs
    /// on the same side.
    pub(super) fn of(case: &Case<'_>, table: &Judgement<'_>, settings: &Settings) -> Option<Self> {
        let (seat, deviation) = table.worst().filter(|_| !table.biased.is_empty())?;
        let (&year, &games) = case.base.tally.lengths.iter().max_by_key(|(_, games)| **games)?;
        let (rules, players) = (Rules::new(settings.clone()).ok()?, case.players().get());
        let opener = match (rules.start_player(), rules.turn_order()) {
            (StartPlayer::Rotate, TurnOrder::Clockwise) => usize::from(year - 1) % players,
            (StartPlayer::Fixed, TurnOrder::Clockwise) => 0,
            _ => return None,
        };
        let place = ((seat.index() + players - opener) % players + 1) as u8;
        let (_, rate) = win_rate(case, Year::Last, place)?;
        let even = 1.0 / players as f64;
        let explains = if deviation.value > 0.0 { rate.low > even } else { rate.high < even };
        let ending = games as f64 / case.base.finished() as f64;
        explains.then_some(Self { seat, year, place, ending, win_rate: rate.value })
    }

    /// `case` is the one that it was found in.
    pub(super) fn in_words(self, case: &Case<'_>) -> String {
        let Self { seat, year, place, ending, win_rate } = self;
        let even = 1.0 / case.players().get() as f64;
        format!(
            "With {} players seat {seat} wins too {} because {} of the games end in year {year}, when it \
             moves {}: that place of the last year wins {}, and an even share is {}. That is among {}.",
            case.players(),
            if win_rate > even { "often" } else { "seldom" },
            words::whole_percent(ending),
            PLACES[usize::from(place) - 1],
            words::whole_percent(win_rate),
            words::whole_percent(even),
            kinds_of_player([case])
        )
    }
}

/// Whether whoever moves last in the last year surely wins less than an even share.
pub(super) fn last_place_loses(case: &Case<'_>) -> bool {
    let rate = win_rate(case, Year::Last, case.players().into());
    rate.is_some_and(|(_, rate)| rate.high < 1.0 / case.players().get() as f64)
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

pub(super) fn overview(cases: &[Case<'_>]) -> Overview {
    let counts = words::groups(cases, |case| case.players());
    let most = counts.iter().map(|(players, _)| players.get()).max().unwrap_or_default();
    let mut overview = Overview::new(
        "The games won from each place in the last year's order, over all kinds of player",
        ["players"].iter().chain(&PLACES[..most]),
    );

    for (players, cases) in &counts {
        let range = |place: u8| {
            let seated = cases.iter().filter(|_| places(*players).contains(&place));
            rough_range(seated.filter_map(|case| Some(win_rate(case, Year::Last, place)?.1.value)))
        };
        let ranges = (1..=most as u8).map(range);
        overview.rows.push([players.to_string()].into_iter().chain(ranges).collect());
    }
    overview
}

pub(super) fn finding(cases: &[Case<'_>], rules: &[Settings]) -> String {
    let mut sentences = vec!["Which place in the order wins?".to_owned()];
    for (players, cases) in words::groups(cases, |case| case.players()) {
        sentences.push(format!("With {players} players {}.", best_in_words(players, &cases)));
    }
    if rules.iter().filter_map(|it| Rules::new(it.clone()).ok()).any(|it| follows_wealth(&it)) {
        sentences.push(
            "Under these rules a family's place follows from its wealth, so a place may win only \
             because the leader holds it."
                .to_owned(),
        );
    }
    sentences.join(" ")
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
        words::whole_percent(1.0 / players.get() as f64)
    )
}

fn follows_wealth(rules: &Rules) -> bool {
    matches!(rules.start_player(), StartPlayer::Leader | StartPlayer::Trailer)
        || matches!(rules.turn_order(), TurnOrder::RichestFirst | TurnOrder::PoorestFirst)
}
