//! The tables of a tournament, for people and as CSV.

use capone_reports::analysis::CellResult;
use capone_reports::measure::Measure;
use capone_reports::report::Overview;
use capone_reports::stats::ALPHA;
use capone_reports::table::ResultTable;
use capone_reports::words;

use super::faults::Faults;
use super::ratings::{Caveat, Leaderboard};

impl Caveat {
    fn in_short(self) -> &'static str {
        match self {
            Self::DidNotPlay => "did not play",
            Self::NoGameFinished => "no game finished",
            Self::AlwaysForfeited => "forfeited all",
            Self::MostlyForfeited => "forfeited most",
            Self::NeverWon => "never won",
            Self::AlwaysWon => "always won",
        }
    }

    fn in_full(self) -> String {
        let side = match self {
            Self::NeverWon | Self::AlwaysForfeited => "lower",
            Self::AlwaysWon => "higher",
            Self::DidNotPlay | Self::NoGameFinished | Self::MostlyForfeited => {
                return self.in_short().to_owned();
            }
        };
        format!("{}: the rating is a bound, and the true one may be far {side}", self.in_short())
    }
}

/// The index of each bot of the pool, in the order of its mean rating over the player counts.
pub(super) fn by_strength(boards: &[Leaderboard]) -> Vec<usize> {
    let mean = |side: usize| {
        let ratings =
            Vec::from_iter(boards.iter().filter_map(|it| Some(it.bots[side].rating?.value)));
        if ratings.is_empty() {
            f64::MIN
        } else {
            ratings.iter().sum::<f64>() / ratings.len() as f64
        }
    };
    let mut sides = Vec::from_iter(0..boards.first().map_or(0, |board| board.bots.len()));
    sides.sort_by(|&a, &b| mean(b).total_cmp(&mean(a)));
    sides
}

/// A row for each bot, and a column for each player count.
pub(super) fn overview(
    boards: &[Leaderboard],
    ranked: &[usize],
    faults: Option<&Faults<'_>>,
) -> Overview {
    let counts = boards.iter().map(|board| format!("{} players", board.pool.players));
    let mut overview = Overview::new(
        "Ratings: 400 more is ten times the chance to win (± is what chance may account for)",
        ["bot".to_owned()]
            .into_iter()
            .chain(counts)
            .chain(faults.iter().flat_map(|_| Faults::COLUMNS.map(str::to_owned))),
    );
    for &side in ranked {
        let ratings =
            boards.iter().map(|board| match (board.bots[side].caveat, board.bots[side].rating) {
                (Some(caveat), _) => caveat.in_short().to_owned(),
                (None, Some(it)) => format!("{} ±{:.0}", words::signed(it.value), it.margin()),
                (None, None) => "-".to_owned(),
            });
        let (label, faults) =
            (words::bot(&boards[0].bots[side].label), faults.map(|it| it.columns(side)));
        overview
            .rows
            .push([label].into_iter().chain(ratings).chain(faults.into_iter().flatten()).collect());
    }
    overview
}

/// The leaderboard of one player count, if it has rated any bot.
pub(super) fn leaderboard((pool, board): (&CellResult<'_>, &Leaderboard)) -> Option<Overview> {
    let title = format!("{} players, {}", pool.players(), words::counted(pool.games(), "game"));
    let header = ["rank", "bot", "rating", "95% sure within", "win rate", ""];
    let mut overview = Overview::new(pool.marked(title), header);
    for (&(side, is_ahead), rank) in board.order.iter().zip(1u32..) {
        let bot = &board.bots[side];
        let rating = bot.rating?;
        let remarks = (!is_ahead).then_some("not told apart from the next").into_iter();
        overview.rows.push(vec![
            rank.to_string(),
            words::bot(&bot.label),
            words::signed(rating.value),
            format!("{} to {}", words::signed(rating.low), words::signed(rating.high)),
            words::percent(bot.win_rate()?),
            Vec::from_iter(remarks.chain(bot.caveat.map(Caveat::in_short))).join("; "),
        ]);
    }
    (board.order.len() > 1).then_some(overview)
}

pub(super) fn ratings(boards: &[Leaderboard], anchor: Option<&str>) -> ResultTable {
    let zero = anchor.map_or("the mean".to_owned(), |label| format!("`{label}`"));
    let about = format!(
        "The strength of each bot: 400 more is ten times the chance to win at the same table, and \
         {zero} is 0. Each rating is 95% sure to lie between `ci_low` and `ci_high`. \
         `faults` counts the games that it forfeited."
    );
    let rows = boards.iter().flat_map(|board| board.bots.iter().map(|bot| (&board.pool, bot)));
    ResultTable::of("ratings", about, rows)
        .cell(|(pool, _)| pool)
        .column("bot", |(_, bot)| bot.label.clone())
        .column("appearances", |(_, bot)| bot.appearances)
        .number("wins", |(_, bot)| Some(bot.wins))
        .rate("win_rate", |(_, bot)| bot.win_rate())
        .estimate(["rating", "ci_low", "ci_high"], |_| false, |(_, bot)| bot.rating)
        .column("note", |(_, bot)| bot.caveat.map(Caveat::in_full))
        .column("faults", |(_, bot)| bot.forfeits)
        .table()
}

pub(super) fn matchups(cells: &[CellResult<'_>]) -> ResultTable {
    let about = "How often the bot `hero` wins alone against a table filled with the bot `field`. \
                 Each rate is 95% sure to lie between `ci_low` and `ci_high`.";
    ResultTable::of("matchups", about, cells)
        .cell(|it| it.name())
        .column("hero", |it| it.cell.sides[0].clone())
        .column("field", |it| it.cell.sides[1].clone())
        .column("games", |it| it.games())
        .rate_with_interval("win_rate", |it| it.estimate(Measure::HERO, ALPHA))
        .table()
}
