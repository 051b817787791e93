//! The problem and the result, in words that need no knowledge of the simulator or of statistics.

use capone_engine::PlayerCount;

use super::subject::Brief;
use crate::analysis::edition::Edition;
use crate::analysis::fairness::{self, Bias, Fairness, Judgement};
use crate::analysis::proposal::{Flaw, Outcome, Proposal};
use crate::analysis::setbacks::Setback;
use crate::analysis::{Contender, NoContest, families};
use crate::words;

fn with_players(counts: impl IntoIterator<Item = PlayerCount>) -> String {
    format!("with {} players", words::list(counts))
}

impl Brief<'_> {
    /// The finding in short. It names the player counts, unless all of them were played.
    pub fn headline(&self) -> String {
        if self.terms.is_partial {
            return "Draft: the simulation is unfinished, so nothing here is confirmed.".to_owned();
        }
        let untried = PlayerCount::ALL.into_iter().filter(|&it| self.counts().all(|at| at != it));
        let setbacks = self.recommended().map_or(&[][..], |proposal| &proposal.setbacks);
        let claims_fairness = self
            .proposal()
            .is_some_and(|it| matches!(it.outcome, Outcome::Fairer | Outcome::NowFair));
        let is_set_back = |at| {
            claims_fairness && setbacks.iter().any(|it| it.players == at && it.lineup.is_none())
        };
        let claimed: Vec<_> = self.counts().filter(|&at| !is_set_back(at)).collect();
        let (counts, untried) = match words::list(untried) {
            untried if untried.is_empty() => (String::new(), untried),
            untried => (
                format!(" {}", with_players(claimed)),
                format!(" Games with {untried} players were never tried."),
            ),
        };
        let misses = |wanted| !self.last_edition().missed_lengths(wanted).is_empty();
        let length = if self.wanted_length().is_some_and(misses) {
            " The wanted length is not reached."
        } else {
            ""
        };
        let claim = self
            .proposal()
            .map_or_else(|| claim_on_rules(self.before()).to_owned(), claim_on_change);
        let exception = match claims_fairness || setbacks.is_empty() {
            true => Setback::exception(setbacks),
            false => ", but some tables get less fair".to_owned(),
        };
        let families = match families::verdict(&self.families) {
            Fairness::Unfair => " The families do not have equal chances.",
            Fairness::Undecided => " It is not settled whether the families have equal chances.",
            Fairness::Fair => "",
        };
        format!("{claim}{counts}{exception}.{families}{length}{untried}")
    }
}

/// What a complete run shows about rules that it did not change, without a full stop.
fn claim_on_rules(rules: &Edition<'_>) -> &'static str {
    if rules.no_contests().next().is_some() {
        "Too many games are unfinished or tied to judge the seats"
    } else if !rules.unfair_counts().is_empty() {
        "Where you sit changes your chance of winning"
    } else if rules.is_fair() {
        "Every seat has a fair chance of winning"
    } else {
        "These games do not settle whether every seat has a fair chance"
    }
}

/// The same about a change.
fn claim_on_change(proposal: &Proposal<'_>) -> String {
    let numerals = ["Two", "Three", "Four", "Five", "Six", "Seven", "Eight"];
    let changes = match proposal.changes().len() {
        1 => "One change to the rules makes".to_owned(),
        count @ 2..=8 => format!("{} changes to the rules make", numerals[count - 2]),
        count => format!("{count} changes to the rules make"),
    };
    match proposal.outcome {
        Outcome::Fairer if proposal.after.is_fair() => {
            format!("{changes} the game fair for every seat")
        }
        Outcome::Fairer => format!("{changes} the game fairer"),
        Outcome::NowAContest => format!("{changes} the game end with a winner"),
        Outcome::MendsLength => format!("{changes} the game's length nearer to what is wanted"),
        Outcome::MeetsLimits => format!("{changes} the game play as the designer wants"),
        Outcome::NowFair | Outcome::StillFair => {
            "Under the changed rules every seat has a fair chance".into()
        }
        Outcome::LessFair => "The change that was tried makes the game less fair".into(),
        Outcome::Endless => "Under the change that was tried, many games never end".into(),
        Outcome::Tied => "Under the change that was tried, hardly anybody loses".into(),
        Outcome::Flawed => "The change that was tried cannot be recommended".into(),
        Outcome::Unproven | Outcome::Unjudged | Outcome::Partial => {
            "It is not confirmed that the change makes the game fairer".into()
        }
    }
}

/// What is wrong with the rules as they stand, or that nothing is known to be.
pub(super) fn problem(brief: &Brief<'_>) -> String {
    let before = brief.before();
    let unfair = before.unfair_counts();
    let mut sentences = vec![
        "In a fair game it does not matter where you sit: among equally good players, every seat \
         wins equally often."
            .to_owned(),
    ];
    if !unfair.is_empty() {
        let rules = if brief.draft().is_empty() { "printed game" } else { "designer's draft" };
        sentences.push(format!("The {rules} falls short of that {}.", with_players(unfair)));
        sentences
            .extend(Bias::ALL.into_iter().filter_map(|bias| extreme(brief, &before.tables, bias)));
    } else if before.is_fair() {
        sentences.push(format!(
            "That holds {}: {}.",
            with_players(brief.counts()),
            within(brief, "seat")
        ));
    } else {
        sentences.push("The games that were played do not settle whether that holds.".to_owned());
    }
    sentences.extend(no_contest(before));
    sentences.join(" ")
}

/// What the games show about the named families, if the rules have any.
pub(super) fn on_families(brief: &Brief<'_>) -> Option<String> {
    let tables = &brief.families;
    let rules = if brief.proposal().is_some() { "Under the changed rules the" } else { "The" };
    let lot =
        format!("{rules} families were drawn by lot for each game, so no seat helps any of them.");
    let findings = match families::verdict(tables) {
        _ if tables.is_empty() => return None,
        Fairness::Unfair => {
            Bias::ALL.into_iter().filter_map(|it| extreme(brief, tables, it)).collect()
        }
        Fairness::Fair => vec![format!("They are equally strong: {}.", within(brief, "family"))],
        Fairness::Undecided => {
            vec!["The games do not settle whether they are equally strong.".to_owned()]
        }
    };
    Some([vec![lot], findings].concat().join(" "))
}

fn within(brief: &Brief<'_>, noun: &str) -> String {
    let wins = tolerated_wins(brief.terms.tolerance);
    format!("no {noun} is more than {wins} wins in 100 games from its fair share")
}

/// Like [`words::gap`], but never rounded: a lower limit would claim more than the games show.
fn tolerated_wins(tolerance: f64) -> String {
    let exact = words::exact_points(tolerance);
    if exact.fract() == 0.0 { words::gap(tolerance) } else { exact.to_string() }
}

/// The seat or the family that is favoured most, or hurt most, at any of these tables.
fn extreme<T: Contender>(
    brief: &Brief<'_>,
    tables: &[Judgement<'_, T>],
    bias: Bias,
) -> Option<String> {
    let (table, contender, deviation) = fairness::most_biased(tables, bias)?;
    let players = table.played.players();
    let even = 1.0 / players.get() as f64;
    let who = match brief.counts().count() {
        1 => words::capitalised(&contender.in_words()),
        _ => format!("With {players} players, {}", contender.in_words()),
    };
    Some(format!(
        "{who} wins as {} as {} of the games, where {} would be fair.",
        if bias == Bias::Hurt { "little" } else { "much" },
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
    let Proposal { before, after, outcome, flaws, .. } = brief.proposal()?;
    let gaps = before.gap().zip(after.gap()).map(|(before, after)| {
        format!(
            "Before the change, the least fair seat is {} wins in 100 games away from its fair \
             share. After it, the least fair seat is {} away.",
            words::gap(before.value),
            words::gap(after.value)
        )
    });
    let unfair = after.unfair_counts();
    let verdict = match outcome {
        Outcome::Partial => "These figures may still change.".to_owned(),
        Outcome::Unjudged => {
            "The computer players cannot play these rules well enough to judge them.".to_owned()
        }
        Outcome::Unproven if brief.proposal().is_some_and(|it| it.looks_less_fair()) => {
            "The change may make the game less fair. More games would settle that.".to_owned()
        }
        Outcome::Unproven => "Luck alone could account for that difference.".to_owned(),
        Outcome::LessFair | Outcome::Endless | Outcome::Tied => {
            "The change cannot be recommended.".to_owned()
        }
        Outcome::Flawed => {
            let plain = words::groups(flaws, |flaw| match flaw {
                Flaw::BrokenLimit(_) => "it does not play as the designer wants".to_owned(),
                Flaw::LessFair(_) => flaw.to_string(),
            });
            let reasons = words::list(plain.into_iter().map(|(reason, _)| reason));
            format!("The change cannot be recommended, since {reasons}.")
        }
        _ if after.is_fair() => format!("That counts as fair: {}.", within(brief, "seat")),
        _ if unfair.is_empty() => "More games would show whether any advantage remains.".to_owned(),
        _ => format!("Some advantage remains {}.", with_players(unfair)),
    };
    let price = brief.recommended().and_then(|it| Setback::sentence(&it.setbacks, kind_of_player));
    let sentences = [gaps, no_contest(after), Some(verdict), price];
    Some(sentences.into_iter().flatten().collect::<Vec<_>>().join(" "))
}

/// A line-up for a reader who knows no bot by its label.
fn kind_of_player(lineup: &str) -> String {
    let plain = Some(words::kind_of_player(lineup)).filter(|it| *it != words::bot(lineup));
    plain.unwrap_or("one kind of player".to_owned())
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
