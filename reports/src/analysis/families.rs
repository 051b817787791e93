//! Whether every named family has the same chance. The lot seats them anew in each game, so a family's
//! figures do not depend on any seat's.

use super::contender::Contender;
use super::edition::Edition;
use super::fairness::{self, Bias, Fairness, Judgement};
use super::result::CellResult;
use crate::chart::{BARS, Figure, Mark, Reference, Scale};
use crate::measure::{FamilyName, Measure};
use crate::report::Overview;
use crate::stats::ALPHA;
use crate::table::ResultTable;
use crate::words;

/// The fairness of one cell's families.
pub type FamilyJudgement<'a> = Judgement<'a, FamilyName>;

/// Judges the families of each cell that has named ones.
pub fn judge<'a>(cells: &[CellResult<'a>], tolerance: f64) -> Vec<FamilyJudgement<'a>> {
    let with_families = cells.iter().filter(|played| played.tally.families().next().is_some());
    fairness::judge_each(&Vec::from_iter(with_families.copied()), tolerance)
}

/// The verdicts on the tables of one edition. `cells` are all the main cells of its run, over which the
/// intervals hold together.
pub fn of_edition<'a>(
    edition: &Edition<'_>,
    cells: &[CellResult<'a>],
    tolerance: f64,
) -> Vec<FamilyJudgement<'a>> {
    let mut tables = judge(cells, tolerance);
    tables.retain(|it| edition.cells().any(|played| played.name() == it.played.name()));
    tables
}

/// The table `families`, if any cell has named ones.
pub fn table(cells: &[CellResult<'_>]) -> Option<ResultTable> {
    let about = "How often each family wins, over the `games` in which the lot drew it. Each plain \
                 family at a table counts as a game of its own. Each rate is 95% sure to lie \
                 between `ci_low` and `ci_high`.";
    let rows = cells.iter().flat_map(|played| {
        played.tally.families().map(move |family| (played, family, Measure::FamilyWins(family)))
    });
    let rows = Some(Vec::from_iter(rows)).filter(|rows| !rows.is_empty())?;
    let table = ResultTable::of("families", about, rows)
        .cell(|(played, ..)| played.name())
        .column("family", |(_, family, _)| family.0)
        .column("games", |&(played, _, wins)| played.wins(wins).1)
        .rate_with_interval("win_rate", |&(played, _, wins)| played.estimate(wins, ALPHA))
        .rate("fair_share", |(played, ..)| played.fair_share());
    Some(table.table())
}

/// What some tables show together: unfair if any is, and fair if all are.
pub fn verdict(tables: &[FamilyJudgement<'_>]) -> Fairness {
    let is_anywhere = |verdict| tables.iter().any(|it| it.verdict == verdict);
    [Fairness::Unfair, Fairness::Undecided]
        .into_iter()
        .find(|&verdict| is_anywhere(verdict))
        .unwrap_or(Fairness::Fair)
}

/// The strongest and the weakest family under one set of rules, or why none is named.
pub fn finding(tables: &[FamilyJudgement<'_>], tolerance: f64) -> Option<String> {
    let tolerance = words::tolerance(tolerance);
    let sentences = match verdict(tables) {
        _ if tables.is_empty() => return None,
        Fairness::Unfair => Bias::ALL.into_iter().filter_map(|it| extreme(tables, it)).collect(),
        Fairness::Fair => vec![format!("Every family is within {tolerance} of an even share.")],
        Fairness::Undecided => {
            let doubts = tables.iter().filter_map(|it| Some(it.doubt?.to_string()));
            let doubts = words::groups(doubts, String::clone).into_iter().map(|it| it.0);
            vec![format!(
                "No family is shown to be more than {tolerance} from an even share, nor are all \
                 shown to be within it ({}).",
                words::some(doubts, 2)
            )]
        }
    };
    Some(sentences.join(" "))
}

/// The largest gain, or the largest loss, of any family at any table.
fn extreme(tables: &[FamilyJudgement<'_>], bias: Bias) -> Option<String> {
    let (table, family, deviation) = fairness::most_biased(tables, bias)?;
    Some(format!(
        "{} {} {}{} points, with {} players among {}.",
        words::capitalised(&family.in_words()),
        if bias == Bias::Favoured { "gains" } else { "loses" },
        if tables.len() > 1 { "as much as " } else { "" },
        words::gap(deviation),
        table.played.players(),
        table.played.kind_of_player()
    ))
}

/// A row for each family of one set of rules, and a column for each player count.
pub fn by_player_count(tables: &[FamilyJudgement<'_>]) -> Overview {
    let counts = words::groups(tables, |it| it.played.players());
    let mut overview = Overview::new(
        "How many more (+) or fewer (-) games in 100 each family wins than an even share",
        ["family".to_owned()]
            .into_iter()
            .chain(counts.iter().map(|it| format!("{} players", it.0))),
    );
    for family in all_among(tables.iter().map(|it| &it.played)) {
        let figures = counts.iter().map(|(_, tables)| {
            let deviations = Vec::from_iter(tables.iter().filter_map(|it| it.deviation_of(family)));
            words::range(deviations.into_iter(), words::points)
        });
        overview.rows.push([family.label()].into_iter().chain(figures).collect());
    }
    overview
}

/// A row for each table of one set of rules, and a column for each family.
pub fn overview(tables: &[FamilyJudgement<'_>]) -> Option<Overview> {
    let families = all_among(tables.iter().map(|it| &it.played));
    let title = "The points that each family gains (+) or loses (-) among each kind of player";
    (!tables.is_empty()).then(|| fairness::overview(title, tables, &families))
}

/// The families of any of these cells, with the plain ones last.
pub fn all_among<'a>(cells: impl IntoIterator<Item = &'a CellResult<'a>>) -> Vec<FamilyName> {
    let mut all = Vec::from_iter(cells.into_iter().flat_map(|played| played.tally.families()));
    all.sort_by_key(|&family| (family == FamilyName::PLAIN, family.0));
    all.dedup();
    all
}

/// Each family's win rate under one set of rules, with the band of the tolerance if they are judged.
/// It is empty without named families.
pub fn chart<'a>(
    cells: impl IntoIterator<Item = &'a CellResult<'a>>,
    tolerance: Option<f64>,
) -> Figure {
    let marks = cells.into_iter().flat_map(|played| {
        played.tally.families().filter_map(move |family| {
            let rate = played.estimate(Measure::FamilyWins(family), ALPHA)?;
            let mark = Mark::new(family.label(), rate).in_series(played.kind_of_player());
            let fair = Reference::around(played.fair_share()?, tolerance);
            Some(mark.with_players(played.players()).against(fair))
        })
    });
    Figure::new("Win rate by family", "The dashed line is the fair share.")
        .saying([BARS])
        .saying(tolerance.map(words::tolerance_band))
        .forests(marks, Scale::Percent, "of the games in which it plays")
}
