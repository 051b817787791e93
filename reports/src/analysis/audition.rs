//! Auditions: whether a learned player can play changed rules, which it may never have met.
//!
//! It sits alone among `heuristic`. If it surely wins less than its fair share there, what happens
//! at its own table shows its weakness and not the rules, so that table carries no verdict.

use super::result::CellResult;
use crate::cell::CellName;
use crate::measure::Measure;
use crate::role::Role;
use crate::stats::ALPHA;
use crate::table::ResultTable;
use crate::words;

/// The cells whose bots can play their rules. If there is none, it is all of them, so that a
/// summary can still say why it has no verdict.
pub fn competent<'a>(cells: &[CellResult<'a>]) -> Vec<CellResult<'a>> {
    let tables = words::groups(cells, |it| (&it.name().variant, it.players(), it.role.is_main()));
    let all_failed = tables.into_iter().filter(|(_, all)| all.iter().all(|it| it.is_outplayed));
    let all_failed: Vec<_> = all_failed.map(|(key, _)| key).collect();
    let is_kept = |it: &&CellResult<'a>| {
        !it.is_outplayed
            || all_failed.contains(&(&it.name().variant, it.players(), it.role.is_main()))
    };
    cells.iter().filter(is_kept).copied().collect()
}

/// Whether any bot has failed its audition.
pub fn any_failed(cells: &[CellResult<'_>]) -> bool {
    cells.iter().any(|it| it.is_outplayed)
}

/// A finding on each bot that failed.
pub fn findings(cells: &[CellResult<'_>]) -> Vec<String> {
    let failed = cells.iter().filter(|it| it.role == Role::Audition && it.is_outplayed);
    let bots = words::groups(failed, |it| &it.cell.sides[0]);
    bots.iter().map(|(_, failed)| failure_in_words(failed)).collect()
}

/// The table `auditions`, if the run has any.
pub fn table(cells: &[CellResult<'_>]) -> Option<ResultTable> {
    let about = "How often a learned player wins alone among hand-written ones, under changed \
                 rules. If that is surely less than `fair_share`, its own table carries no \
                 verdict.";
    let table =
        ResultTable::of("auditions", about, cells.iter().filter(|it| it.role == Role::Audition))
            .cell(|it| it.name())
            .column("bot", |it| it.cell.sides[0].clone())
            .column("games", |it| it.games())
            .rate_with_interval("win_rate", |it| it.estimate(Measure::HERO, ALPHA))
            .rate("fair_share", |it| it.fair_share())
            .column("carries_verdict", |it| !it.is_outplayed)
            .table();
    (table.row_count() > 0).then_some(table)
}

/// `failed` holds auditions of one bot.
fn failure_in_words(failed: &[&CellResult<'_>]) -> String {
    let variants = words::groups(failed, |it| it.name().variant.as_str());
    let places = variants.iter().map(|(variant, all)| {
        let counts = words::list(all.iter().map(|it| it.players()));
        match *variant {
            CellName::BASE => format!("your rules with {counts} players"),
            variant => format!("`{}` with {counts} players", words::compact(variant)),
        }
    });
    let shares = failed.iter().filter_map(|it| Some(it.fair_shares()?.value));
    let [bot, field] = [0, 1].map(|side| &failed[0].cell.sides[side]);
    format!(
        "`{bot}` cannot play {}: alone among `{field}` it wins {}{:.2} times its fair share. So it \
         carries no verdict there. `--learn` lets it adapt first.",
        words::some(places, 3),
        if failed.len() > 1 { "at most " } else { "" },
        shares.fold(0.0, f64::max),
    )
}
