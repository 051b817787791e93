//! The weight of skill: what the panel's best player gains alone among beginners.
//!
//! Each member of the panel is tried, since any one of them may misplay unusual rules.

use super::result::CellResult;
use super::statistic::Statistic;
use crate::role::Role;
use crate::words;

/// The cells that have figures of their own, in the run's order: the main ones and, of the tests of
/// skill under each variant and player count, that of the best player.
pub fn with_best_only<'a>(cells: &[CellResult<'a>]) -> Vec<CellResult<'a>> {
    let tests = cells.iter().enumerate().filter(|(_, it)| it.role == Role::Skill);
    let gain = |it: &CellResult<'_>| Statistic::SkillGain.estimate(it).map_or(-1.0, |it| it.value);
    let mut is_kept: Vec<bool> = cells.iter().map(|it| it.role.is_main()).collect();
    for (_, rivals) in words::groups(tests, |(_, it)| (&it.name().variant, it.players())) {
        // Of equals, the first is taken.
        let best = rivals.into_iter().rev().max_by(|a, b| gain(a.1).total_cmp(&gain(b.1)));
        best.into_iter().for_each(|(place, _)| is_kept[place] = true);
    }
    cells.iter().zip(is_kept).filter(|(_, is_kept)| *is_kept).map(|(it, _)| *it).collect()
}

/// Whether skill matters, with the player counts grouped by what their games show.
pub fn sentences(cells: &[CellResult<'_>]) -> Vec<String> {
    let best = with_best_only(cells);
    let tests = best.iter().filter(|it| it.role == Role::Skill);
    let gains = tests.filter_map(|it| Some((it, Statistic::SkillGain.estimate(it)?)));
    let groups = words::groups(gains, |(_, gain)| (gain.low > 0.0, gain.high < 0.0));
    let sentences = groups.into_iter().map(|(sides, gains)| {
        let rates = gains.iter().map(|(result, gain)| {
            let (players, luck) = (result.players(), 1.0 / result.players().get() as f64);
            let wins = result.marked(format!("{:.0}%", (gain.value + luck) * 100.0));
            format!("{wins} with {players} players (luck alone gives {:.0}%)", luck * 100.0)
        });
        let (verdict, advice) = match sides {
            (true, _) => ("Skill matters", ""),
            (_, true) => ("Skill does not pay under these rules", ""),
            _ => (
                "These games do not show whether skill matters",
                " `--games 40k` gives these rates to within 1 point.",
            ),
        };
        format!(
            "{verdict}: of the games against beginners, the best player wins {}.{advice}",
            words::list(rates)
        )
    });
    sentences.collect()
}
