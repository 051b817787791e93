//! Auditions: whether a learned player can play changed rules, which it may never have met.
//!
//! It sits alone among `heuristic`. If it surely wins less than its fair share there, what happens
//! at its own table shows its weakness and not the rules, so that table carries no verdict.

use super::result::{CellResult, interval};
use crate::measure::{Measure, Unit};
use crate::report::Report;
use crate::role::Role;
use crate::stats::ALPHA;
use crate::table::{CellName, Field, ResultTable};
use crate::words;

/// Why the table of a bot that failed has no verdict.
pub(super) const REASON: &str = "this bot cannot play these rules; `--learn` lets it adapt";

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

/// Adds the table `auditions` if the run has any, and a finding on each bot that failed.
pub fn describe(report: &mut Report, cells: &[CellResult<'_>]) {
    let auditions: Vec<_> = cells.iter().filter(|it| it.role == Role::Audition).collect();
    if auditions.is_empty() {
        return;
    }
    report.tables.push(table(&auditions));
    let failed = auditions.into_iter().filter(|it| it.is_outplayed);
    let bots = words::groups(failed, |it| &it.cell.sides[0]);
    report.findings.extend(bots.iter().map(|(_, failed)| failure_in_words(failed)));
}

fn table(auditions: &[&CellResult<'_>]) -> ResultTable {
    let mut table = ResultTable::new(
        "auditions",
        "How often a learned player wins alone among hand-written ones, under changed rules. If \
         that is surely less than `fair_share`, its own table carries no verdict.",
        "bot,games,win_rate,ci_low,ci_high,fair_share,carries_verdict",
    );
    for played in auditions {
        let bot = [played.cell.sides[0].as_str().into(), played.games().into()];
        let rate = interval(played.estimate(Measure::HERO, ALPHA), Unit::Rate);
        let rest = [played.fair_share().map(Field::Rate).into(), Field::Flag(!played.is_outplayed)];
        table.push(played.name(), bot.into_iter().chain(rate).chain(rest));
    }
    table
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
    let shares = failed.iter().filter_map(|it| Some(it.value(Measure::HERO)? / it.fair_share()?));
    let [bot, field] = [0, 1].map(|side| &failed[0].cell.sides[side]);
    format!(
        "`{bot}` cannot play {}: alone among `{field}` it wins {}{:.2} times its fair share. So it \
         carries no verdict there. `--learn` lets it adapt first.",
        words::some(places, 3),
        if failed.len() > 1 { "at most " } else { "" },
        shares.fold(0.0, f64::max),
    )
}
