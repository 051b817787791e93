//! The panel, which judges rules wherever no `--bot` is given, and the tables that test the judges
//! themselves.

use std::num::NonZeroU32;

use capone_bots::BotSpec;
use capone_engine::{PlayerCount, Settings};
use capone_reports::cell::{Cell, Detail};

use crate::error::Result;
use crate::experiment::Experiment;
use crate::study::planner::Planner;

/// The four styles of the hand-written player, and the learned one.
pub(in crate::study) const PANEL: [&str; 5] = [
    "heuristic:style=balanced",
    "heuristic:style=cautious",
    "heuristic:style=aggressive",
    "heuristic:style=vengeful",
    "learned",
];

/// The hand-written members.
pub(in crate::study) const STYLES: &[&str] = PANEL.split_at(4).0;

/// Tests of skill and auditions look for wide gaps, so a quarter of the games is enough for them.
const STRIDE: Option<NonZeroU32> = NonZeroU32::new(4);

/// Adds the bots of `--bot`, or else the panel, and returns their labels.
pub(in crate::study) fn judges(planner: &mut Planner<'_>, given: &[String]) -> Result<Vec<String>> {
    planner.distinct_bots(given, &PANEL)
}

/// Adds the players who show what skill is worth, and returns their labels: each member of the
/// panel, and last the beginner among whom they sit.
pub(in crate::study) fn skill_players(planner: &mut Planner<'_>) -> Result<Vec<String>> {
    // The balanced style is `heuristic` itself, and goes by that name in these line-ups.
    let specs = ["heuristic"].iter().chain(&PANEL[1..]).chain(&["greedy"]);
    specs.map(|spec| planner.built_in(spec)).collect()
}

/// The same table with every metric.
pub(in crate::study) fn detailed(table: Cell) -> Cell {
    Cell { detail: Detail::Everything, follows_chances: true, ..table }
}

/// The tests of skill: each of `skill_players` alone among the last of them.
pub(in crate::study) fn skill_cells(players: PlayerCount, skill_players: &[String]) -> Vec<Cell> {
    let Some((beginner, heroes)) = skill_players.split_last() else { return Vec::new() };
    let alone = |hero: &String| Cell {
        auxiliary: true,
        stride: STRIDE,
        ..Cell::alone(players, hero, beginner)
    };
    heroes.iter().map(alone).collect()
}

/// The [auditions](capone_reports::analysis::audition) that `tables` call for. Only the bots with
/// the labels `judges` audition, since players who adapt first need none.
pub(in crate::study) fn auditions<'a>(
    planner: &mut Planner<'_>,
    tables: impl IntoIterator<Item = &'a Cell>,
    judges: &[String],
) -> Result<Vec<Cell>> {
    let mut auditions = Vec::new();
    for table in tables.into_iter().filter(|table| judges.contains(&table.name.lineup)) {
        let own = planner.rulebook.settings(table.name.players);
        if needs_audition(table, &own, &planner.bots) {
            auditions.push(audition(table, &planner.built_in(AUDITION_FIELD)?));
        }
    }
    Ok(auditions)
}

/// The same for the tables of a run that is under way. `field` is the label that its plan gave
/// [`AUDITION_FIELD`], if a judge may need one.
pub(in crate::study) fn auditions_among(
    tables: &[Cell],
    judges: &[String],
    field: Option<&str>,
    experiment: &Experiment,
) -> Result<Vec<Cell>> {
    let Some(field) = field else { return Ok(Vec::new()) };
    let own_rules = experiment.own_rules()?;
    let is_needed = |table: &&Cell| {
        let mut own = own_rules.iter().filter(|it| it.players() == table.name.players);
        judges.contains(&table.name.lineup)
            && own.any(|own| needs_audition(table, own, &experiment.bots))
    };
    Ok(tables.iter().filter(is_needed).map(|table| audition(table, field)).collect())
}

/// The bot among whom a learned player auditions.
pub(in crate::study) const AUDITION_FIELD: &str = "heuristic";

/// Whether a learned player fills `table`, under other rules than the standard ones. `own` are the
/// user's rules, which the table may change further.
fn needs_audition(table: &Cell, own: &Settings, bots: &[BotSpec]) -> bool {
    let is_learned = |bot: &BotSpec| table.sides == [&*bot.label] && bot.name == "learned";
    bots.iter().any(is_learned)
        && (!table.changes.is_empty() || *own != Settings::standard(own.players()))
}

/// The audition of the bot that fills `table`, under that table's rules.
fn audition(table: &Cell, field: &str) -> Cell {
    let alone = Cell::alone(table.name.players, &table.sides[0], field);
    Cell {
        auxiliary: true,
        audition: true,
        stride: table.stride.or(STRIDE),
        ..alone.varied(&table.name.variant, table.changes.clone())
    }
}
