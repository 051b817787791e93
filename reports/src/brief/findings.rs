//! The problem and the result, in words that need no knowledge of the simulator or of statistics.

use capone_engine::{PlayerCount, Seat};

use super::edition::{Brief, Edition, Effect};
use crate::analysis::NoContest;
use crate::analysis::fairness::Fairness;
use crate::analysis::setbacks::Setback;
use crate::words;

/// A gap between a seat's share of the wins and an even one, as wins in 100 games.
pub(super) fn wins(gap: f64) -> String {
    format!("{:.1}", gap * 100.0)
}

fn with_players(counts: impl IntoIterator<Item = PlayerCount>) -> String {
    format!("with {} players", words::list(counts))
}

/// The player counts at which some table is surely unfair.
fn unfair_counts(brief: &Brief<'_>, edition: &Edition<'_>) -> Vec<PlayerCount> {
    let is_unfair = |&players: &_| edition.at(players).any(|it| it.verdict == Fairness::Unfair);
    brief.counts().filter(is_unfair).collect()
}

/// Whether the rules as they stand are surely unfair at some table.
pub(super) fn has_problem(brief: &Brief<'_>) -> bool {
    !unfair_counts(brief, &brief.before).is_empty()
}

impl Brief<'_> {
    /// The finding in short. It names the player counts, unless all of them were played.
    pub fn headline(&self) -> String {
        if self.partial {
            return "Draft: the simulation is unfinished, so nothing here is confirmed.".to_owned();
        }
        let untried = PlayerCount::ALL.into_iter().filter(|&it| self.counts().all(|at| at != it));
        let setbacks = if self.recommends() { self.setbacks() } else { Vec::new() };
        let is_set_back = |at| setbacks.iter().any(|it| it.players == at && it.lineup.is_none());
        let claimed: Vec<_> = self.counts().filter(|&at| !is_set_back(at)).collect();
        let (counts, untried) = match words::list(untried) {
            untried if untried.is_empty() => (String::new(), untried),
            untried => (
                format!(" {}", with_players(claimed)),
                format!(" Games with {untried} players were never tried."),
            ),
        };
        let length = self.missed_length().map_or("", |_| " The wanted length is not reached.");
        format!("{}{counts}{}.{length}{untried}", self.claim(), Setback::exception(&setbacks))
    }

    /// What a complete run shows, without a full stop.
    fn claim(&self) -> String {
        let numerals = ["Two", "Three", "Four", "Five", "Six", "Seven", "Eight"];
        let changes = match self.changes().len() {
            1 => "One change to the rules makes".to_owned(),
            count @ 2..=8 => format!("{} changes to the rules make", numerals[count - 2]),
            count => format!("{count} changes to the rules make"),
        };
        let is_fair_after = self.changed().is_some_and(Edition::is_fair);
        match self.effect() {
            Some(Effect::Fairer) if is_fair_after => {
                format!("{changes} the game fair for every seat")
            }
            Some(Effect::Fairer) => format!("{changes} the game fairer"),
            Some(Effect::Fair) => "Under the changed rules every seat has a fair chance".into(),
            Some(Effect::LessFair) => "The change that was tried makes the game less fair".into(),
            Some(Effect::Endless) => "Under the change that was tried, many games never end".into(),
            Some(Effect::Tied) => "Under the change that was tried, hardly anybody loses".into(),
            Some(Effect::Unproven) => {
                "It is not confirmed that the change makes the game fairer".into()
            }
            None if self.before.no_contests().next().is_some() => {
                "Too many games are unfinished or tied to judge the seats".into()
            }
            None if has_problem(self) => "Where you sit changes your chance of winning".into(),
            None if self.before.is_fair() => "Every seat has a fair chance of winning".into(),
            None => "These games do not settle whether every seat has a fair chance".into(),
        }
    }
}

/// What is wrong with the rules as they stand, or that nothing is known to be.
pub(super) fn problem(brief: &Brief<'_>) -> String {
    let before = &brief.before;
    let unfair = unfair_counts(brief, before);
    let mut sentences = vec![
        "In a fair game it does not matter where you sit: among equally good players, every seat \
         wins equally often."
            .to_owned(),
    ];
    if !unfair.is_empty() {
        let rules = if brief.draft().is_empty() { "printed game" } else { "designer's draft" };
        sentences.push(format!("The {rules} falls short of that {}.", with_players(unfair)));
        sentences.extend([1.0, -1.0].into_iter().filter_map(|sign| extreme(brief, sign)));
    } else if before.is_fair() {
        sentences.push(format!("That holds {}: {}.", with_players(brief.counts()), within(brief)));
    } else {
        sentences.push("The games that were played do not settle whether that holds.".to_owned());
    }
    sentences.extend(no_contest(before));
    sentences.join(" ")
}

fn within(brief: &Brief<'_>) -> String {
    let wins = tolerated_wins(brief.tolerance);
    format!("no seat is more than {wins} wins in 100 games from its fair share")
}

/// Like [`wins`], but never rounded: a lower limit would claim more than the games show.
fn tolerated_wins(tolerance: f64) -> String {
    let exact = words::exact_points(tolerance);
    if exact.fract() == 0.0 { wins(tolerance) } else { exact.to_string() }
}

/// The seat with the largest sure gain (`sign` 1) or loss (`sign` -1) at any table.
fn extreme(brief: &Brief<'_>, sign: f64) -> Option<String> {
    let seats = brief.before.tables.iter().flat_map(|table| {
        let sure = table.deviations.iter().filter(|(_, it)| it.abs().low > 0.0);
        sure.map(|&(seat, deviation)| (table.played.players(), seat, deviation.value))
    });
    let (players, seat, deviation): (PlayerCount, Seat, f64) = seats
        .filter(|it| it.2 * sign > 0.0)
        .max_by(|a, b| (a.2 * sign).total_cmp(&(b.2 * sign)))?;
    let even = 1.0 / players.get() as f64;
    let who = match brief.counts().count() {
        1 => format!("Seat {seat}"),
        _ => format!("With {players} players, seat {seat}"),
    };
    Some(format!(
        "{who} wins as {} as {} of the games, where {} would be fair.",
        if sign < 0.0 { "little" } else { "much" },
        words::percent(even + deviation),
        words::percent(even)
    ))
}

fn no_contest(edition: &Edition<'_>) -> Option<String> {
    let reason = NoContest::reason(edition.no_contests())?;
    Some(format!("At some tables {reason}, and such games say nothing about the seats."))
}

/// What the change does, and what it leaves undone.
pub(super) fn result(brief: &Brief<'_>) -> Option<String> {
    let (before, after) = (&brief.before, brief.changed()?);
    let gaps = before.gap().zip(after.gap()).map(|(before, after)| {
        format!(
            "Before the change, the least fair seat is {} wins in 100 games away from its fair \
             share. After it, the least fair seat is {} away.",
            wins(before.value),
            wins(after.value)
        )
    });
    let unfair = unfair_counts(brief, after);
    let verdict = match brief.effect()? {
        Effect::Unproven if brief.partial => "These figures may still change.".to_owned(),
        Effect::Unproven if after.is_unjudged() => {
            "The computer players cannot play the changed rules well enough to judge them."
                .to_owned()
        }
        Effect::Unproven => "Luck alone could account for that difference.".to_owned(),
        Effect::LessFair | Effect::Endless | Effect::Tied => {
            "The change cannot be recommended.".to_owned()
        }
        _ if after.is_fair() => format!("That counts as fair: {}.", within(brief)),
        _ if unfair.is_empty() => "More games would show whether any advantage remains.".to_owned(),
        _ => format!("Some advantage remains {}.", with_players(unfair)),
    };
    let price = Setback::sentence(&brief.setbacks(), kind_of_player).filter(|_| brief.recommends());
    let sentences = [gaps, no_contest(after), Some(verdict), price];
    Some(sentences.into_iter().flatten().collect::<Vec<_>>().join(" "))
}

/// A line-up for a reader who knows no bot by its label.
fn kind_of_player(lineup: &str) -> String {
    Some(words::style(lineup)).filter(|it| it != lineup).unwrap_or("one kind of player".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tolerance_is_not_rounded() {
        let shown = [0.01, 0.005, 0.0025, 0.0004].map(tolerated_wins);
        assert_eq!(shown, ["1.0", "0.5", "0.25", "0.04"]);
    }
}
