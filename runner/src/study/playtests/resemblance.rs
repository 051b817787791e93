//! Which bot's moves the people's resemble most, and how sure that is. A game is the unit, since its moves
//! hang together.

use capone_reports::cell::CellName;
use capone_reports::measure::Score;
use capone_reports::report::Overview;
use capone_reports::stats::{self, ALPHA, Estimate};
use capone_reports::table::ResultTable;
use capone_reports::tally::Moments;
use capone_reports::words;

use super::comparison::RuleSet;
use crate::input::sheet::{Choices, Playtest};

/// How often one bot decides as the people did.
pub(super) struct Match<'a> {
    pub(super) bot: &'a str,
    pub(super) share: f64,
    /// It takes two games.
    interval: Option<Estimate>,
    /// Whether the first bot surely agrees more often.
    pub(super) is_behind: bool,
}

/// The people's moves in some games against every bot's.
pub(super) struct Resemblance<'a> {
    games: u64,
    decisions: u64,
    /// The nearest first, and not empty.
    pub(super) bots: Vec<Match<'a>>,
}

impl<'a> Resemblance<'a> {
    /// `None` unless the games were recorded.
    pub(super) fn of(games: impl Iterator<Item = &'a Playtest>) -> Option<Self> {
        let all = Vec::from_iter(
            games.filter_map(|it| it.choices.as_ref()).filter(|it| it.decisions > 0),
        );
        let games = all.len() as u64;
        let sums = |count: &dyn Fn(&Choices) -> i64| {
            let mut sums = Moments::default();
            all.iter().for_each(|it| sums.add(Score { x: count(it), y: it.decisions.into() }));
            sums
        };
        let alike =
            |game: &Choices, bot: &str| i64::from(game.alike.get(bot).copied().unwrap_or_default());
        let mut labels = Vec::from_iter(all.first()?.alike.keys().map(String::as_str));
        labels.sort_by_key(|bot| -sums(&|game| alike(game, bot)).x());
        let nearest = *labels.first()?;
        // The truly nearest bot is ruled out only if one of its rivals seems to lead it. So the tests are
        // one-sided, and the rivals share the level.
        let level = 2.0 * ALPHA / (labels.len() - 1).max(1) as f64;
        let agreement = |&bot: &&'a str| {
            let own = sums(&|game| alike(game, bot));
            let lead = sums(&|game| alike(game, nearest) - alike(game, bot));
            Match {
                bot,
                share: own.ratio().unwrap_or_default(),
                interval: (games > 1).then(|| stats::clustered_rate(&own, games, ALPHA)).flatten(),
                is_behind: bot != nearest && is_sure(&lead, games, level),
            }
        };
        let decisions = all.iter().map(|it| u64::from(it.decisions)).sum();
        Some(Self { games, decisions, bots: labels.iter().map(agreement).collect() })
    }

    /// The bots that may be the nearest.
    pub(super) fn contenders(&self) -> Vec<&'a str> {
        self.bots.iter().filter(|it| !it.is_behind).map(|it| it.bot).collect()
    }

    /// The verdict, for a headline.
    pub(super) fn in_short(&self) -> String {
        match &self.contenders()[..] {
            all if all.len() > 3 => {
                "Their moves do not yet show which bot the people resemble.".to_owned()
            }
            [nearest] => format!(
                "The people's moves are most like those of {}.",
                words::kind_of_player(nearest)
            ),
            few => format!(
                "The people's moves are most like those of {} players.",
                words::joined(few.iter().map(|it| words::kind(it)), "or")
            ),
        }
    }

    /// The figures behind that.
    pub(super) fn in_words(&self) -> String {
        let Match { bot, share, .. } = self.bots[0];
        let mut text = format!(
            "{} would have made {} of the people's {} alike",
            words::capitalised(&words::kind_of_player(bot)),
            words::whole_percent(share),
            words::counted(self.decisions, "decision")
        );
        if let Some(random) = self.bots[1..].iter().find(|it| it.bot == "random") {
            text += &format!(", and random play {}", words::whole_percent(random.share));
        }
        match &self.contenders()[1..] {
            [] => text + ". That is clearly more than any other bot.",
            _ if self.games == 1 => {
                text + ". One game cannot tell the bots apart, and a dozen usually do."
            }
            close => format!(
                "{text}. These games do not tell them apart from {}.",
                words::kinds_of_player(close.iter().copied())
            ),
        }
    }

    pub(super) fn overview(&self) -> Overview {
        let title = "The people's decisions that each bot would have made alike. A * marks one that is surely not the nearest";
        let mut overview = Overview::new(title, ["bot", "alike"]);
        overview.rows.extend(self.bots.iter().map(|it| {
            let share =
                it.interval.map_or_else(|| words::percent(it.share), |it| words::rate(it, 1.0));
            vec![words::kind(it.bot), share + if it.is_behind { "*" } else { "" }]
        }));
        overview
    }
}

/// Whether a lead in the share of decisions is more than chance, by Student's test.
fn is_sure(lead: &Moments, games: u64, level: f64) -> bool {
    /// A few games may show the same lead by luck, so an imaginary one that is this far off joins their spread.
    const IMAGINED: f64 = 0.05;
    let variance = lead.variance().unwrap_or_default();
    let error = IMAGINED * stats::standard_error(variance / IMAGINED.powi(2), games);
    games > 1 && lead.ratio().is_some_and(|lead| lead > stats::quantile(level, games) * error)
}

/// `resemblance.csv`, if any game was recorded.
pub(super) fn table(sets: &[RuleSet<'_>]) -> Option<ResultTable> {
    let mut rows = Vec::new();
    for set in sets {
        for (players, games) in words::groups(set.games, |game| game.players) {
            let Some(Resemblance { games, decisions, bots }) = Resemblance::of(games.into_iter())
            else {
                continue;
            };
            let name = |bot: &str| CellName {
                variant: set.variant.to_owned(),
                players,
                lineup: bot.to_owned(),
            };
            rows.extend(bots.into_iter().map(|it| (name(it.bot), games, decisions, it)));
        }
    }
    let about =
        "How many of the people's decisions each bot would have made alike, the nearest first.";
    (!rows.is_empty()).then(|| {
        ResultTable::of("resemblance", about, rows)
            .cell(|it| &it.0)
            .column("playtests", |it| it.1)
            .column("decisions", |it| it.2)
            .rate("alike", |it| Some(it.3.share))
            .rate("ci_low", |it| Some(it.3.interval?.low))
            .rate("ci_high", |it| Some(it.3.interval?.high))
            .table()
    })
}
