//! What the fresh deals say about the best edition: whether to print it, and at what price.

use capone_engine::{Key, PlayerCount, Settings};
use capone_reports::analysis::fairness::{self, Fairness, Judgement, worst};
use capone_reports::analysis::setbacks::Setback;
use capone_reports::analysis::{CellResult, main_cells};
use capone_reports::length::Pace;
use capone_reports::report::{Overview, Report};
use capone_reports::role::Role;
use capone_reports::stats::Estimate;
use capone_reports::words;
use serde::Deserialize;

use super::evidence::{Course, Evidence};
use super::guards;
use super::levers::BY_SEAT;
use super::shortlist::{self, Shortlist};
use crate::printed;
use crate::store::Run;
use crate::study::adaptation;
use crate::study::rebalance::design::RebalanceDesign;
use crate::study::rebalance::findings::{BeforeAfter, judgements};

/// An edition that passed the guards in the final may be this far past one on other deals.
const FLAW_BY_CHANCE: f64 = 0.1;

/// The user's rules and the best edition, on the same fresh deals.
struct Confirmation<'a> {
    design: &'a RebalanceDesign,
    before: Evidence,
    after: Evidence,
    /// The verdicts before and after. Every figure about a seat comes from these, as in
    /// `balance.csv` and the brief: the same figure from the evidence could round the other way.
    judged: [Vec<Judgement<'a>>; 2],
}

/// Adds the findings to a report that has the usual tables.
pub(in crate::study::rebalance) fn describe(
    design: &RebalanceDesign,
    run: &Run,
    cells: &[CellResult<'_>],
    pairs: &[BeforeAfter<'_>],
    report: &mut Report,
) {
    let shortlist = Shortlist::deserialize(&run.checkpoint.search_findings).ok();
    report.tables.insert(0, Shortlist::table(shortlist.as_ref(), design));
    let Some(shortlist) = shortlist.filter(|_| !cells.is_empty()) else {
        report.headline = "The search is not finished.".to_owned();
        report.findings.push(report.headline.clone());
        report.check = design.require_fair.then_some(false);
        return;
    };
    let (before, after): (Vec<_>, Vec<_>) =
        pairs.iter().map(|pair| (pair.before.clone(), pair.after.clone())).unzip();
    let judged = [before, after];
    let [before, after] = [(&judged[0], false), (&judged[1], true)].map(|(tables, is_new)| {
        let tests = cells.iter().filter(|it| it.role == Role::Skill);
        let tests = tests.filter(|it| it.cell.baseline.is_some() == is_new);
        Evidence::of(tables.iter().map(|it| &it.played).chain(tests))
    });
    let confirmation = Confirmation { design, before, after, judged };
    let changes = &confirmation.after.changes;
    let verdicts: Vec<Fairness> = confirmation.judged[1].iter().map(|it| it.verdict).collect();

    report.headline = confirmation.headline();
    report.headline.extend(confirmation.against_printed(cells));
    if !confirmation.has_wanted_length() {
        report.headline += " The wanted length is not reached.";
    }
    let counts = run.experiment().player_counts();
    let untried = words::list(PlayerCount::ALL.into_iter().filter(|it| !counts.contains(it)));
    if !untried.is_empty() && !changes.is_empty() {
        report.headline += &format!(" Games with {untried} players were never tried.");
    }
    let rulebook = shortlist::in_rulebook_words(changes, design);
    let findings = [
        Some(report.headline.clone()),
        (!changes.is_empty()).then(|| format!("The rulebook would say: {rulebook}")),
        Setback::sentence(&confirmation.setbacks(), words::style),
        confirmation.fairness(&verdicts),
        confirmation.price(),
        confirmation.length(),
        confirmation.skill(),
        kept_tables(design, &confirmation.after),
    ];
    report.findings.extend(findings.into_iter().flatten().chain(shortlist.findings(design)));
    report.overviews.push(confirmation.overview());
    report.notes.extend(shortlist.note());
    match &design.adaptation {
        Some(it) => adaptation::describe(Some(it), &judgements(pairs), design.tolerance, report),
        None => report.notes.push(
            "No bot had practised under the new rules. `--learn` also confirms the edition among \
             players who have first adapted to it."
                .to_owned(),
        ),
    }
    let is_fair = verdicts.iter().all(|&it| it == Fairness::Fair);
    let is_met = is_fair && confirmation.flaws().is_empty() && confirmation.has_wanted_length();
    report.check = design.require_fair.then_some(is_met);
}

fn points(fraction: f64) -> String {
    format!("{:.1}", fraction * 100.0)
}

fn whole_percent(fraction: f64) -> String {
    format!("{:.0}%", fraction * 100.0)
}

impl Confirmation<'_> {
    fn flaws(&self) -> Vec<String> {
        let flaws = guards::flaws(&self.after, &self.before, self.design.wanted_length());
        flaws.into_iter().filter(|it| it.size > FLAW_BY_CHANCE).map(|it| it.reason).collect()
    }

    fn setbacks(&self) -> Vec<Setback<'_>> {
        Setback::all(&self.judged[0], &self.judged[1], self.design.tolerance)
    }

    fn missed_length(&self) -> Option<String> {
        self.design.wanted_length()?.missed_in_words(self.judged[1].iter().map(|it| &it.played))
    }

    fn has_wanted_length(&self) -> bool {
        self.missed_length().is_none()
    }

    /// Whether the edition is recommended. It is only if the fresh deals show that it helps.
    fn headline(&self) -> String {
        let (changes, flaws) = (self.after.changes.len() as u64, self.flaws());
        let [before, after] = self.judged.each_ref().map(|tables| worst(tables.iter()));
        if changes == 0 {
            let is_fair = after.is_some_and(|it| it.value <= self.design.tolerance);
            return match is_fair && self.has_wanted_length() {
                true => "Change nothing: no edition improves on your own rules by enough to matter.",
                false => {
                    "Change nothing: no edition that was tried does better than your own rules and is \
                     still the same game. Other levers, given with `--vary`, may."
                }
            }
            .to_owned();
        } else if !flaws.is_empty() {
            return format!(
                "The edition in rules.toml is not recommended: on fresh deals {}.",
                words::some(flaws, 3)
            );
        }
        let edition =
            format!("the edition in rules.toml, with {}", words::counted(changes, "change"));
        let Some(after) = after else {
            return format!("Too few games have ended to confirm {edition}.");
        };
        let Some(before) = before else {
            return format!(
                "Recommended: {edition}. Its games are a contest, where many of yours are not, and its worst \
                 seat is {} points from an even share.",
                points(after.value)
            );
        };
        let effect = format!(
            "On fresh deals the worst seat goes from {} to {} points from an even share.",
            points(before.value),
            points(after.value)
        );
        let missed = |it| shortlist::years_missed(it, self.design.wanted_length());
        let mends_length = missed(&self.after) < missed(&self.before)
            && after.value <= before.value.max(self.design.tolerance);
        let exception = Setback::exception(&self.setbacks());
        if self.judged.iter().flatten().any(|it| it.played.is_outplayed) {
            format!("Not confirmed: {edition}. The bots cannot play the rules well enough to tell.")
        } else if after.high < before.low && !exception.is_empty() {
            format!("Recommended: {edition}. {effect} So it is fairer on the whole{exception}.")
        } else if after.high < before.low || mends_length {
            format!("Recommended: {edition}. {effect}")
        } else if after.low > before.high {
            format!("Keep your own rules, and not {edition}. {effect}")
        } else {
            format!(
                "Not confirmed: {edition}. {effect} That may be chance; more `--games` can tell."
            )
        }
    }

    /// Says so if the printed game is surely fairer than the edition, which the brief will show.
    fn against_printed(&self, cells: &[CellResult<'_>]) -> Option<String> {
        let mut tables = main_cells(cells);
        tables.retain(|it| it.name().variant == printed::VARIANT);
        let printed = worst(&fairness::judge(&tables, self.design.tolerance))?;
        (printed.high < worst(&self.judged[1])?.low).then(|| {
            format!(
                " But the printed game is fairer than that: its worst seat is {} points off.",
                points(printed.value)
            )
        })
    }

    /// Where the worst seat now is, and how that compares with the tolerance.
    fn fairness(&self, verdicts: &[Fairness]) -> Option<String> {
        let distance = worst(self.judged[1].iter())?;
        let seats = self.judged[1].iter().filter_map(|it| Some((it.played.name(), it.worst()?)));
        let (table, (seat, deviation)) =
            seats.max_by(|a, b| a.1.1.value.abs().total_cmp(&b.1.1.value.abs()))?;
        let even = 1.0 / table.players.get() as f64;
        let tolerance = words::tolerance(self.design.tolerance);
        let verdict = if verdicts.contains(&Fairness::Unfair) {
            format!("Some seat is surely outside the `--tolerance` of {tolerance}.")
        } else if verdicts.contains(&Fairness::Undecided) {
            format!("Whether all are within the `--tolerance` of {tolerance} is not settled.")
        } else {
            format!("All are within the `--tolerance` of {tolerance}.")
        };
        Some(format!(
            "The worst seat is seat {seat} of {}, among {}: it wins {} of the games, where an even \
             share is {}. Even allowing for chance, no seat at any table is more than {} points off. \
             {verdict}",
            table.players,
            words::style(&table.lineup),
            words::percent(even + deviation.value),
            words::percent(even),
            points(distance.high),
        ))
    }

    fn price(&self) -> Option<String> {
        let (before, after) = self.before.course().zip(self.after.course())?;
        let minutes = |course: Course| self.design.seconds_per_turn.minutes(course.turns);
        let at = |players| {
            Some((players, self.before.course_with(players)?, self.after.course_with(players)?))
        };
        let counts: Vec<_> = self.after.player_counts().filter_map(at).collect();
        // An average over the player counts can hide that one of them pays most of it.
        let shift = |it: &&(_, Course, Course)| (it.2.turns - it.1.turns).abs();
        let most = counts.iter().max_by(|a, b| shift(a).total_cmp(&shift(b)));
        let most =
            most.filter(|_| counts.len() > 1).map_or(String::new(), |&(players, old, new)| {
                let (old, new) = (minutes(old), minutes(new));
                format!(
                    " It changes most with {players} players, from {old:.0} to {new:.0} minutes."
                )
            });
        // A length that was asked for is no price.
        let opening = if self.design.wanted_length().is_some() { "With it" } else { "The price" };
        (!self.after.changes.is_empty()).then(|| {
            format!(
                "{opening}: an average game lasts {:.1} years instead of {:.1}, or about {:.0} minutes \
                 instead of {:.0}.{most} A tie-break decides {} of the games instead of {}.",
                after.years,
                before.years,
                minutes(after),
                minutes(before),
                whole_percent(after.tiebreak_share),
                whole_percent(before.tiebreak_share),
            )
        })
    }

    /// Whether the games have the length that was asked for.
    fn length(&self) -> Option<String> {
        let wanted = self.design.wanted_length()?;
        self.after.course()?;
        let reached = format!("At every player count an average game lasts the wanted {wanted}.");
        Some(self.missed_length().unwrap_or(reached))
    }

    fn skill(&self) -> Option<String> {
        let (before, after) = self.before.skill_gain().zip(self.after.skill_gain())?;
        let luck: Vec<f64> = self.after.player_counts().map(|it| 1.0 / it.get() as f64).collect();
        let luck = luck.iter().sum::<f64>() / luck.len() as f64;
        (!self.after.changes.is_empty()).then(|| {
            format!(
                "Skill: the best player wins {} of the games against beginners, and {} under your rules. \
                 Luck alone gives {}.",
                whole_percent(luck + after.value),
                whole_percent(luck + before.value),
                whole_percent(luck),
            )
        })
    }

    fn overview(&self) -> Overview {
        let pace = self.design.seconds_per_turn;
        let title = format!(
            "Your rules → the edition, over all tables; on fresh deals, and assuming {}",
            pace.in_words()
        );
        let header = ["players", "worst seat, in points", "years", "minutes", "tie-breaks"];
        let mut overview = Overview::new(title, header);
        for players in self.after.player_counts() {
            let sides = [(&self.before, &self.judged[0]), (&self.after, &self.judged[1])];
            let [before, after] = sides.map(|(evidence, tables)| {
                let worst = worst(tables.iter().filter(|it| it.played.players() == players));
                figures(worst.zip(evidence.course_with(players)), pace)
            });
            let changes = before.into_iter().zip(after).map(|(old, new)| format!("{old} → {new}"));
            overview.rows.push([players.to_string()].into_iter().chain(changes).collect());
        }
        overview
    }
}

/// The worst seat, the years, the minutes and the tie-breaks of some tables.
fn figures(measured: Option<(Estimate, Course)>, pace: Pace) -> [String; 4] {
    match measured {
        Some((worst, course)) => [
            points(worst.value),
            format!("{:.1}", course.years),
            format!("{:.0}", pace.minutes(course.turns)),
            whole_percent(course.tiebreak_share),
        ],
        None => ["no contest"; 4].map(String::from),
    }
}

/// Says so if the edition still has a table by seat, which can only be the user's own.
fn kept_tables(design: &RebalanceDesign, edition: &Evidence) -> Option<String> {
    let settings = edition.player_counts().filter_map(|it| design.settings(it, &edition.changes));
    let settings: Vec<Settings> = settings.collect();
    let is_set = |name: &&str| {
        Key::find(name).is_ok_and(|key| settings.iter().any(|it| it.has_changed(key)))
    };
    let kept = words::list(BY_SEAT.into_iter().filter(is_set).map(|key| format!("`{key}`")));
    (!kept.is_empty())
        .then(|| format!("Your own rules treat the seats differently, by {kept}, and that stays."))
}
