//! What the fresh deals show about an edition beside its fairness: whether it is still the game, and
//! at what price it comes.

use capone_engine::{Key, Settings};
use capone_reports::analysis::edition::Edition;
use capone_reports::analysis::fairness::Fairness;
use capone_reports::analysis::proposal::{Flaw, Proposal};
use capone_reports::analysis::setbacks::Setback;
use capone_reports::length::WantedLength;
use capone_reports::report::Report;
use capone_reports::role::Role;
use capone_reports::words;
use serde::Deserialize;

use super::evidence::Evidence;
use super::guards;
use super::levers::BY_SEAT;
use super::shortlist::{self, Shortlist};
use crate::study::Played;
use crate::study::rebalance::design::RebalanceDesign;

/// An edition that passed the guards in the final may be this far past one on other deals.
const FLAW_BY_CHANCE: f64 = 0.1;

/// The user's rules and the best edition on the same fresh deals, as the guards see them.
pub(in crate::study::rebalance) struct Confirmation {
    before: Evidence,
    after: Evidence,
    /// There is none while the run is searching.
    shortlist: Option<Shortlist>,
}

impl Confirmation {
    pub(in crate::study::rebalance) fn new(
        played: &Played<'_>,
        before: &Edition<'_>,
        after: &Edition<'_>,
    ) -> Self {
        let [before, after] = [(before, false), (after, true)].map(|(edition, is_new)| {
            let tests = played.cells.iter().filter(|it| it.role == Role::Skill);
            Evidence::of(
                edition.cells().chain(tests.filter(|it| it.cell.baseline.is_some() == is_new)),
            )
        });
        let shortlist = Shortlist::deserialize(&played.run.checkpoint.search_findings).ok();
        Self { before, after, shortlist }
    }

    pub(in crate::study::rebalance) fn flaws(&self, wanted: Option<WantedLength>) -> Vec<Flaw> {
        let breaches = guards::breaches(&self.after, &self.before, wanted).into_iter();
        breaches.filter(|it| it.size > FLAW_BY_CHANCE).map(|it| it.flaw).collect()
    }

    /// Adds the edition's findings and the search's candidates.
    pub(in crate::study::rebalance) fn add_to(
        &self,
        report: &mut Report,
        proposal: &Proposal<'_>,
        design: &RebalanceDesign,
    ) {
        report.tables.insert(0, Shortlist::table(self.shortlist.as_ref(), design));
        let Some(shortlist) = self.shortlist.as_ref().filter(|_| !proposal.after.tables.is_empty())
        else {
            return;
        };
        let has_changes = !self.after.changes.is_empty();
        let rules = shortlist::in_rulebook_words(&self.after.changes, design).join(" ");
        let findings = [
            has_changes.then(|| format!("The rulebook would say: {rules}")),
            Setback::sentence(&proposal.setbacks, words::kind_of_player),
            has_changes.then(|| price(proposal, design)),
            design.wanted_length().map(|wanted| proposal.after.length_in_words(wanted)),
            fairness(&proposal.after, design.tolerance),
            self.skill().filter(|_| has_changes),
            kept_tables(&proposal.after.rules),
        ];
        report.findings.extend(findings.into_iter().flatten());
        report.overviews.insert(0, shortlist.overview(design));
        report.notes.extend(shortlist.note());
    }

    fn skill(&self) -> Option<String> {
        let (before, after) = self.before.skill_gain().zip(self.after.skill_gain())?;
        let luck: Vec<f64> = self.after.player_counts().map(|it| 1.0 / it.get() as f64).collect();
        let luck = luck.iter().sum::<f64>() / luck.len() as f64;
        let [before, after] = [before, after].map(|gain| words::whole_percent(luck + gain.value));
        Some(format!(
            "Skill: the best player's share of the games against beginners {}. Luck alone gives {}.",
            words::goes(before, after),
            words::whole_percent(luck),
        ))
    }
}

/// Where the worst seat now is, and how that compares with the tolerance.
fn fairness(edition: &Edition<'_>, tolerance: f64) -> Option<String> {
    let distance = edition.contested_gap()?;
    let seats = edition.tables.iter().filter_map(|it| Some((it.played, it.worst()?)));
    let (table, (seat, deviation)) =
        seats.max_by(|a, b| a.1.1.value.abs().total_cmp(&b.1.1.value.abs()))?;
    let (even, tolerance) = (1.0 / table.players().get() as f64, words::tolerance(tolerance));
    let has = |verdict| edition.tables.iter().any(|it| it.verdict == verdict);
    let verdict = if has(Fairness::Unfair) {
        format!("Some seat is surely outside the `--tolerance` of {tolerance}.")
    } else if has(Fairness::Undecided) {
        format!("Whether all are within the `--tolerance` of {tolerance} is not settled.")
    } else {
        format!("All are within the `--tolerance` of {tolerance}.")
    };
    Some(format!(
        "The worst seat is seat {seat} of {}, among {}: it wins {} of the games, where an even share is \
         {}. Even allowing for chance, no seat at any table is more than {} points off. {verdict}",
        table.players(),
        table.kind_of_player(),
        words::percent(even + deviation.value),
        words::percent(even),
        words::gap(distance.high),
    ))
}

/// The lengths and the tie-breaks over the player counts, as the brief gives them too.
fn price(proposal: &Proposal<'_>, design: &RebalanceDesign) -> String {
    let pace = design.seconds_per_turn;
    let editions = [&proposal.before, &proposal.after];
    let [minutes, tie_breaks] = [
        editions.map(|it| {
            it.range(|game| pace.minutes(game.turns), |it| format!("{it:.0}")) + " minutes"
        }),
        editions
            .map(|it| it.range(|game| game.tiebreak_share, words::whole_percent) + " of the games"),
    ]
    .map(|[before, after]| match before == after {
        true => format!("{after}, as before"),
        false => format!("{after} instead of {before}"),
    });
    // A length that was asked for is no price.
    let opening = if design.wanted_length().is_some() { "With it" } else { "The price" };
    format!("{opening}: an average game lasts {minutes}. A tie-break decides {tie_breaks}.")
}

/// Says so if the edition still has a table by seat, which can only be the user's own.
fn kept_tables(settings: &[Settings]) -> Option<String> {
    let is_set = |name: &&str| {
        Key::find(name).is_ok_and(|key| settings.iter().any(|it| it.has_changed(key)))
    };
    let kept = words::list(BY_SEAT.into_iter().filter(is_set).map(|key| format!("`{key}`")));
    (!kept.is_empty())
        .then(|| format!("Your own rules treat the seats differently, by {kept}, and that stays."))
}
