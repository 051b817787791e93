//! How much fun the people had. A game is the unit, since those at one table sway each other.

use capone_reports::cell::CellName;
use capone_reports::measure::Score;
use capone_reports::stats::{self, ALPHA, Estimate};
use capone_reports::table::ResultTable;
use capone_reports::tally::Moments;
use capone_reports::words;

use super::comparison::RuleSet;
use crate::input::sheet::Playtest;

/// Fewer rated games say too little about how much ratings vary.
const FEWEST_RATED: u64 = 5;

/// The ratings of some games.
pub(super) struct Fun {
    games: u64,
    ratings: u64,
    pub(super) mean: f64,
    interval: Option<Estimate>,
}

impl Fun {
    /// `None` if nobody gave one.
    pub(super) fn of<'a>(games: impl IntoIterator<Item = &'a Playtest>) -> Option<Self> {
        let (mut sums, mut rated, mut ratings) = (Moments::default(), 0, 0);
        for Playtest { fun, .. } in games.into_iter().filter(|game| !game.fun.is_empty()) {
            // The sums hold whole numbers, so they count in hundredths.
            sums.add(Score {
                x: (fun.iter().sum::<f64>() * 100.0).round() as i64,
                y: fun.len() as i64 * 100,
            });
            (rated, ratings) = (rated + 1, ratings + fun.len() as u64);
        }
        let mean = sums.ratio()?;
        // A few games may all get one rating, so an imaginary one that is a point off joins their spread.
        let error = stats::standard_error(sums.variance()?, rated);
        let interval = Estimate::around(mean, stats::quantile(ALPHA, rated) * error)
            .map(|it| it.clamp(1.0, 5.0));
        Some(Self {
            games: rated,
            ratings,
            mean,
            interval: Some(interval).filter(|_| rated >= FEWEST_RATED),
        })
    }

    fn in_words(&self) -> String {
        let spread = match self.interval {
            Some(Estimate { low, high, .. }) => format!("likely {low:.1} to {high:.1}"),
            None => "too few games to rely on".to_owned(),
        };
        format!("{:.1} ({}, {spread})", self.mean, words::counted(self.ratings, "rating"))
    }
}

/// The mean rating under each set of rules that has any.
pub(super) fn sentence(rated: &[(RuleSet<'_>, Fun)], names_rules: bool) -> Option<String> {
    let each = rated.iter().map(|(set, fun)| match names_rules {
        true => format!("{} under {}", fun.in_words(), set.in_words()),
        false => fun.in_words(),
    });
    (!rated.is_empty())
        .then(|| format!("From 1 to 5, the people rated the fun {}.", words::some(each, 5)))
}

/// `fun.csv`, if anybody gave a rating.
pub(super) fn table(sets: &[RuleSet<'_>]) -> Option<ResultTable> {
    let mut rows = Vec::new();
    for set in sets {
        for (players, games) in words::groups(set.games, |game| game.players) {
            let name =
                CellName { variant: set.variant.to_owned(), players, lineup: "people".to_owned() };
            rows.extend(Fun::of(games).map(|fun| (name, fun)));
        }
    }
    (!rows.is_empty()).then(|| {
        ResultTable::of("fun", "The people's mean rating, from 1 to 5.", rows)
            .cell(|it| &it.0)
            .column("playtests", |it| it.1.games)
            .column("ratings", |it| it.1.ratings)
            .number("fun", |it| Some(it.1.mean))
            .number("ci_low", |it| Some(it.1.interval?.low))
            .number("ci_high", |it| Some(it.1.interval?.high))
            .table()
    })
}
