//! The metrics: statistics of whole games, each declared here and nowhere else.
//!
//! To add one, put its entry into `DESIGNERS`. `metrics.csv`, sweeps and `diff` follow, and by its
//! `Prominence` the charts and the overview. Its score is a sum over a count: `per_game`, `per_family` or
//! `if_finished`, with dollars in thousands. What the last position does not show needs a counter in
//! `observer.rs`. A test asks for its row in docs/metrics.md.
//!
//! A run that had played games before a metric existed has no value for it, since that would cover only
//! some of its deals.

use capone_engine::{Member, Outcome, Seats};

use self::Prominence::{Chart, Overview, Redundant};
use super::game::FinishedGame;
use super::observer::CardEvent;
use super::score::{Score, Unit, WIN};
use super::suspense::Suspense;
use crate::cell::Detail;

/// A statistic of whole games, such as their mean length.
#[derive(Debug)]
pub struct Metric {
    /// Its name in tallies and tables.
    pub name: &'static str,
    /// What sentences and charts call it.
    pub label: &'static str,
    /// Its unit.
    pub unit: Unit,
    /// The lowest level of detail at which a cell measures it.
    pub detail: Detail,
    /// Its definition, for the documentation.
    pub about: &'static str,
    /// Where people meet it.
    pub prominence: Prominence,
    /// Whether it counts only a small part of the games.
    pub is_sparse: bool,
    /// By how much its standard error is multiplied. The variance between deals does not show the luck
    /// of an oddsmaker's fit, which many deals share; docs/statistics.md says how this was measured.
    pub widening: f64,
    pub(super) score: fn(&FinishedGame<'_>) -> Score,
}

/// How much a metric says about how a game feels. Each level is shown wherever those before it are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Prominence {
    /// It mostly repeats another metric, so only the CSV files have it.
    Redundant,
    /// A sentence names it when a change of the rules moves it.
    Usual,
    /// It has a chart.
    Chart,
    /// It has a row in the overview of an average game.
    Overview,
}

impl Metric {
    const fn with(self, prominence: Prominence) -> Self {
        Self { prominence, ..self }
    }

    const fn sparse(self) -> Self {
        Self { is_sparse: true, ..self }
    }

    const fn widened(self, widening: f64) -> Self {
        Self { widening, ..self }
    }
}

/// Metrics are the same if their names are.
impl PartialEq for Metric {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

const fn result(
    name: &'static str,
    label: &'static str,
    unit: Unit,
    about: &'static str,
    score: fn(&FinishedGame<'_>) -> Score,
) -> Metric {
    Metric {
        name,
        label,
        unit,
        detail: Detail::Results,
        about,
        prominence: Prominence::Usual,
        is_sparse: false,
        widening: 1.0,
        score,
    }
}

const fn metric(
    name: &'static str,
    label: &'static str,
    unit: Unit,
    about: &'static str,
    score: fn(&FinishedGame<'_>) -> Score,
) -> Metric {
    Metric {
        name,
        label,
        unit,
        detail: Detail::Metrics,
        about,
        prominence: Prominence::Usual,
        is_sparse: false,
        widening: 1.0,
        score,
    }
}

/// The mean length.
pub static YEARS: Metric =
    result("mean_years", "years in a game", Unit::Plain, "Years of a finished game.", |game| {
        game.if_finished(game.end.year().into(), 1)
    })
    .with(Overview);
/// The mean number of turns.
pub static TURNS: Metric = result(
    "mean_turns",
    "turns in a game",
    Unit::Plain,
    "Cards played or discarded in a finished game.",
    |game| game.if_finished(game.turns(), 1),
)
.with(Redundant);
/// The mean number of decisions.
pub static DECISIONS: Metric = result(
    "mean_decisions",
    "decisions in a game",
    Unit::Plain,
    "Moves of all kinds in a finished game.",
    |game| game.if_finished(game.decisions.into(), 1),
)
.with(Redundant);
/// The share of games that nobody won.
pub static UNFINISHED: Metric = result(
    "unfinished_share",
    "games that never ended",
    Unit::Rate,
    "Games that reached `setup.max_years` with no winner.",
    |game| per_game(i64::from(game.outcome == Outcome::Unfinished)),
);
/// The share of tie-breaks.
pub static TIEBREAKS: Metric = result(
    "tiebreak_share",
    "games decided by a tie-break",
    Unit::Rate,
    "Finished games that ended with several families at the highest level.",
    |game| game.if_finished((game.outcome != Outcome::Outright).into(), 1),
)
.with(Overview);
/// The share of each kind of tie-break: cash, family, shared.
pub static TIEBREAK_KINDS: [Metric; 3] = [
    result(
        "cash_tiebreak_share",
        "games decided by cash",
        Unit::Rate,
        "Finished games decided by cash.",
        |game| game.if_finished((game.outcome == Outcome::Cash).into(), 1),
    ).with(Redundant),
    result(
        "family_tiebreak_share",
        "games decided by a tie-break other than cash",
        Unit::Rate,
        "Finished games decided by another tie-break than cash; as printed, the value of living members.",
        |game| game.if_finished((game.outcome == Outcome::Family).into(), 1),
    ).with(Redundant),
    result(
        "shared_win_share",
        "games with a shared win",
        Unit::Rate,
        "Finished games with more than one winner.",
        |game| game.if_finished((game.outcome == Outcome::Shared).into(), 1),
    ).with(Redundant),
];

/// The mean number of turns of one seat.
pub static TURNS_PER_PLAYER: Metric = metric(
    "turns_per_player",
    "turns of each player",
    Unit::Plain,
    "Turns of one seat in a finished game.",
    |game| game.if_finished(game.turns(), game.players()),
)
.with(Redundant);
/// The winner's lead in wealth. It is the only metric that can be negative, since a richer rival
/// may not have invested.
pub static MARGIN: Metric = metric(
    "winner_margin",
    "the winner's lead in wealth",
    Unit::Dollars,
    "The winner's wealth less that of the wealthiest rival, at the end of a finished game.",
    margin,
)
.with(Overview);

/// The race.
#[rustfmt::skip]
pub static OUTRIGHT: Metric = metric("outright_share", "games won outright", Unit::Rate,
    "Finished games in which one family alone reached `invest.goal`.",
    |game| {
        let at_goal = game.families().filter(|family| family.level() == game.end.rules().goal());
        game.if_finished((at_goal.count() == 1).into(), 1)
    }).with(Chart);
/// The violence.
#[rustfmt::skip]
pub static KILLINGS: Metric = metric("killings", "killings in a game", Unit::Plain,
    "Members sent to the harbour in a game, whether or not an heir replaces them.",
    |game| per_game(game.observed.killings)).with(Chart);
/// How few families wait at the start of a year.
#[rustfmt::skip]
pub static FIRST_ROUND_STAKES: Metric = metric("first_round_stake_share", "stakes among a year's first cards", Unit::Rate,
    "Of all first cards of a year, those that are stakes.",
    |game| Score { x: game.observed.first_round_stakes, y: i64::from(game.end.year()) * game.players() });
/// The waiting.
#[rustfmt::skip]
pub static DISCARDS: Metric = metric("discard_share", "turns that are discards", Unit::Rate,
    "Of all turns, those that are discards.",
    |game| Score { x: game.observed.cards[CardEvent::Discarded as usize].total(), y: game.turns() }).with(Chart);
/// How far one early blow decides a family's game.
#[rustfmt::skip]
static EARLY_DON_LOSS: Metric = metric("early_don_loss_win_rate", "wins after losing the Don in year 1", Unit::Rate,
    "How often a family whose Don was killed in year 1 wins a finished game.",
    |game| {
        let families = game.observed.early_don_losses;
        game.if_finished(families.iter().map(|seat| game.wins(seat)).sum(), WIN * families.len() as i64)
    }).sparse();

/// How early a game is decided.
#[rustfmt::skip]
pub static SETTLED: Metric = metric("settled_share", "turns after the game is decided", Unit::Rate,
    "Of all turns, those played after the winner's chance has passed 80% for good.",
    |game| game.by_chances(Suspense::settled)).sparse().widened(2.4);
/// How long families sit through a game without a chance.
#[rustfmt::skip]
pub static HOPELESS: Metric = metric("hopeless_share", "hopeless turns", Unit::Rate,
    "Of all turns, those of a family whose chance is under a fifth of its fair share.",
    |game| game.by_chances(Suspense::hopeless)).sparse().widened(3.6).with(Chart);
/// How often a family wins from far behind.
#[rustfmt::skip]
pub static COMEBACKS: Metric = metric("comeback_share", "games won from far behind", Unit::Rate,
    "Games whose winner once had a chance of less than half its fair share.",
    |game| game.by_chances(Suspense::comeback)).sparse().widened(2.8);
/// How often a family that cannot win decides who does.
#[rustfmt::skip]
pub static KINGMAKERS: Metric = metric("kingmaker_share", "games with a kingmaker", Unit::Rate,
    "Games in which one move of a hopeless family raises a rival's chance by 25 points or more.",
    |game| game.by_chances(Suspense::kingmaker)).sparse().widened(1.8);

/// The metrics of a game's character that need no chances.
pub static OF_CHARACTER: [&Metric; 5] =
    [&OUTRIGHT, &KILLINGS, &FIRST_ROUND_STAKES, &DISCARDS, &EARLY_DON_LOSS];
/// The metrics that rest on the chances. Only a cell that follows those has them.
pub static OF_CHANCES: [&Metric; 4] = [&SETTLED, &HOPELESS, &COMEBACKS, &KINGMAKERS];

/// The metrics that no code needs by name. An entry here is all that a new one takes.
#[rustfmt::skip]
static DESIGNERS: &[Metric] = &[
    metric("early_leader_win_rate", "wins of the richest after year 1", Unit::Rate,
        "How often the wealthiest family after year 1 wins a finished game; equals count evenly.",
        |game| win_rate(game, game.observed.first_leaders)).with(Overview),
    metric("early_last_win_rate", "wins of the poorest after year 1", Unit::Rate,
        "How often the poorest family after year 1 wins a finished game; equals count evenly.",
        |game| win_rate(game, game.observed.first_trailers)).with(Overview),
    metric("lead_changes", "swaps of the lead in a game", Unit::Plain,
        "Years in a game that end with none of the year before's wealthiest families still in the lead.",
        |game| per_game(game.observed.lead_changes)).with(Overview),
    metric("mean_stake", "the value of a stake", Unit::Dollars, "The value of a stake.",
        |game| Score { x: game.observed.staked, y: game.observed.stakes }).with(Chart),
    metric("takeovers", "takeovers in a game", Unit::Plain, "Stakes on a rival's site in a game, with any card.",
        |game| per_game(game.observed.takeovers)).with(Overview),
    metric("members_lost", "members lost for good in a game", Unit::Plain, "Members of all families in the harbour at a game's end.",
        |game| per_game(game.families().map(|family| family.harbour().len() as i64).sum())).with(Redundant),
    metric("dons_lost", "Dons lost for good in a game", Unit::Plain, "Dons in the harbour at a game's end.",
        |game| per_game(game.families().filter(|family| family.harbour().contains(Member::Don)).count() as i64)).with(Chart),
    metric("families_stranded", "families left too weak to stake", Unit::Plain,
        "Families in a game that end some year with too little at home to stake on the cheapest business.",
        |game| per_game(game.observed.stranded.len() as i64)),
    metric("income_sites", "a family's income from sites", Unit::Dollars, "A family's income from sites in a game.",
        |game| per_family(game, game.observed.from_sites)).with(Chart),
    metric("income_legal", "a family's legal income", Unit::Dollars, "A family's income from legal businesses in a game.",
        |game| per_family(game, game.observed.from_legal)).with(Chart),
    metric("income_protection", "a family's protection money", Unit::Dollars, "The protection money that a family collects in a game.",
        |game| per_family(game, game.observed.from_protection)),
    metric("income_sales", "a family's income from selling levels", Unit::Dollars, "A family's refunds for sold investments in a game.",
        |game| per_family(game, game.observed.from_sales)),
    metric("bail_paid", "the bail that a family pays", Unit::Dollars, "The bail that a family pays in a game.",
        |game| per_family(game, game.observed.bail)),
    metric("bodyguards_rehired", "bodyguards that a family rehires", Unit::Plain, "Bodyguards that a family rehires in a game.",
        |game| per_family(game, game.observed.rehired)),
    metric("investments_sold", "levels that a family sells", Unit::Plain, "Levels that a family sells in a game.",
        |game| per_family(game, game.observed.levels_sold)),
];

/// Every metric, in the order of the tables.
pub fn all() -> impl Iterator<Item = &'static Metric> {
    of_games().chain(OF_CHANCES)
}

/// The metrics that need no chances.
pub(super) fn of_games() -> impl Iterator<Item = &'static Metric> {
    [&YEARS, &TURNS, &DECISIONS, &UNFINISHED, &TIEBREAKS]
        .into_iter()
        .chain(&TIEBREAK_KINDS)
        .chain([&TURNS_PER_PLAYER, &MARGIN])
        .chain(DESIGNERS)
        .chain(OF_CHARACTER)
}

fn per_game(x: i64) -> Score {
    Score { x, y: 1 }
}

fn per_family(game: &FinishedGame<'_>, x: i64) -> Score {
    Score { x, y: game.players() }
}

fn win_rate(game: &FinishedGame<'_>, seats: Seats) -> Score {
    let wins: i64 = seats.iter().map(|seat| game.wins(seat)).sum();
    game.if_finished(wins * WIN / seats.len().max(1) as i64, WIN * WIN)
}

fn margin(game: &FinishedGame<'_>) -> Score {
    let wealth = |seat| i64::from(game.end.wealth(seat).thousands());
    let Some(winner) = game.winners.iter().next() else { return Score::default() };
    let rivals = game.end.rules().players().rivals_of(winner);
    per_game(wealth(winner) - rivals.map(wealth).max().unwrap_or_default())
}
