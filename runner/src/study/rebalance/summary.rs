//! The findings of `rebalance` for a reader.

use capone_engine::PlayerCount;
use capone_reports::analysis::edition::Edition;
use capone_reports::analysis::fairness;
use capone_reports::analysis::proposal::{Outcome, Proposal};
use capone_reports::analysis::setbacks::Setback;
use capone_reports::analysis::{audition, families, games, games_charts, minutes};
use capone_reports::brief::{Brief, Choice, Subject};
use capone_reports::chart::{Figure, Mark};
use capone_reports::length::Pace;
use capone_reports::report::{NextStep, Overview, Report};
use capone_reports::words;
use serde_json::{Value as Json, json};

use super::each_count::{self, Attainment};
use super::findings::{Detail, RebalanceFindings};
use super::{early_stop, rules_file};
use crate::error::Result;
use crate::shell::{command_line, path_word};
use crate::study::common::{brief, next_step};
use crate::study::{Findings, OwnFile, Played};

impl Findings for RebalanceFindings<'_> {
    fn headline(&self) -> String {
        let file = self.played.measured_file(rules_file::NAME);
        if self.played.run.is_searching() {
            return "The search is not finished.".to_owned()
                + &match self.found {
                    None => String::new(),
                    Some(_) if self.has_changes() => {
                        format!(" {file} holds the best rules so far, which are not yet confirmed.")
                    }
                    Some(_) => {
                        format!(" It has found no better rules yet, so {file} holds your own.")
                    }
                };
        }
        let of_seats = self.learners.qualify(match &self.detail {
            Detail::EachCount(counts) => {
                let advice = self.has_changes().then(|| self.advice(&file));
                let target = each_count::target_in_words(self.design, counts, &file);
                Vec::from_iter(advice.into_iter().chain([target]).chain(self.against_printed()))
                    .join(" ")
            }
            Detail::Printable(_) => {
                let sentences = [
                    Some(self.advice(&file)),
                    self.against_printed(),
                    self.missed_length(),
                    self.untried(),
                ];
                Vec::from_iter(sentences.into_iter().flatten()).join(" ")
            }
        });
        of_seats + &self.on_families().unwrap_or_default()
    }

    fn verdict(&self) -> Json {
        let has_proposal = self.has_changes() && !self.played.run.is_searching();
        let mut verdict = json!({
            "outcome": has_proposal.then_some(self.proposal.outcome),
            "recommended": has_proposal && self.proposal.is_recommended(),
            "has_wanted_length": self.has_wanted_length(),
        });
        if let Detail::EachCount(counts) = &self.detail {
            verdict["counts"] = json!(counts);
        }
        verdict
    }

    fn check(&self) -> Option<bool> {
        self.design.require_fair.then(|| match &self.detail {
            Detail::EachCount(counts) => each_count::overall(counts) == Some(Attainment::Reached),
            Detail::Printable(_) => {
                self.proposal.after.is_fair()
                    && self.proposal.flaws.is_empty()
                    && self.has_wanted_length()
            }
        })
    }

    fn report(&self) -> Report {
        let (design, Played { run, cells, main, .. }) = (self.design, self.played);
        let (tolerance, pace) = (design.tolerance, design.seconds_per_turn);
        let is_measured = !run.is_searching();
        let mut report = Report {
            title: "The search for fairer rules",
            findings: self
                .learners
                .finding()
                .into_iter()
                .chain(audition::findings(cells))
                .collect(),
            main_chart: Some(chart(&self.proposal, tolerance)),
            main_table: is_measured.then(|| overview(&self.proposal, pace)),
            overviews: is_measured
                .then(|| each_count::overview(&self.pairs))
                .into_iter()
                .chain(minutes::overview(main, pace))
                .chain(self.learners.overview())
                .collect(),
            charts: games_charts::seats(main, Some(tolerance))
                .into_iter()
                .chain(games_charts::lengths(main))
                .collect(),
            notes: vec![
                fairness::note(&self.tables, tolerance),
                minutes::note(pace),
                self.learners.note(),
            ],
            tables: [fairness::table(&self.tables)]
                .into_iter()
                .chain(games::tables(main, Some(pace)))
                .chain(audition::table(cells))
                .collect(),
            next: next_step::learn_first(self.played, design.adaptation.is_some())
                .or_else(|| self.what_next()),
            tolerance: Some(tolerance),
            ..Report::default()
        };
        match &self.detail {
            Detail::EachCount(counts) => {
                report.findings.extend(counts.iter().filter_map(|count| count.in_words(design)));
                report.notes.extend(early_stop::note(main).filter(|_| run.is_done()));
            }
            Detail::Printable(confirmation) => {
                confirmation.add_to(&mut report, &self.proposal, design)
            }
        }
        report
    }

    fn brief(&self) -> Result<Option<Brief<'_>>> {
        let subject = match self.for_publisher() {
            Some(proposal) => Subject::Change(proposal, Choice::Searched),
            None => Subject::Rules(self.printed.as_ref().unwrap_or(&self.proposal.before).clone()),
        };
        brief::of(self.played.run, subject, self.terms, self.design.seconds_per_turn)
    }

    fn own_file(&self) -> Option<OwnFile> {
        let text = rules_file::text(self.design, self.found.as_ref()?, self.played.run.is_done())?;
        Some(OwnFile { name: rules_file::NAME, text })
    }
}

impl RebalanceFindings<'_> {
    /// What follows the verdict on the seats, if the rules that were found have named families.
    fn on_families(&self) -> Option<String> {
        let tables =
            families::of_edition(&self.proposal.after, &self.played.main, self.design.tolerance);
        let finding = families::finding(&tables, self.design.tolerance)?;
        Some(format!(
            " The search judges the seats alone, and `capone sweep` also the families. {finding}"
        ))
    }

    /// Whether to print the edition in `file`.
    fn advice(&self, file: &str) -> String {
        let proposal = &self.proposal;
        let changes = self.found.iter().flatten().map(|(_, it)| it.len()).max().unwrap_or_default();
        if changes == 0 {
            let is_fair =
                proposal.after.contested_gap().is_some_and(|it| it.value <= self.terms.tolerance);
            return match is_fair && self.has_wanted_length() {
                true => {
                    "Change nothing: no edition improves on your own rules by enough to matter."
                }
                false => {
                    "Change nothing: no edition that was tried does better than your own rules and \
                     is still the same game. Other levers, given with `--vary`, may."
                }
            }
            .to_owned();
        }
        let edition = match self.detail {
            Detail::EachCount(_) => format!("the edition in {file}"),
            Detail::Printable(_) => {
                format!("the edition in {file}, with {}", words::counted(changes as u64, "change"))
            }
        };
        let effect =
            proposal.gaps_in_words().map_or(String::new(), |it| format!(" On fresh deals {it}."));
        let exception = Setback::exception(&proposal.setbacks);
        match proposal.outcome {
            Outcome::Fairer if !exception.is_empty() => {
                format!("Recommended: {edition}.{effect} So it is fairer on the whole{exception}.")
            }
            Outcome::Fairer | Outcome::NowFair => format!("Recommended: {edition}.{effect}"),
            Outcome::MendsLength => format!("Recommended for its length: {edition}.{effect}"),
            Outcome::NowAContest => format!(
                "Recommended: {edition}. Its games are a contest, where many of yours are not."
            ),
            Outcome::LessFair | Outcome::StillFair => {
                format!("Keep your own rules, and not {edition}.{effect}")
            }
            Outcome::Flawed => format!(
                "The edition in {file} is not recommended: on fresh deals {}.",
                words::some(&proposal.flaws, 3)
            ),
            Outcome::Endless | Outcome::Tied => format!(
                "The edition in {file} is not recommended: on fresh deals {}.",
                fairness::no_contest_reason(proposal.after.cells().copied()).unwrap_or_default()
            ),
            Outcome::Unjudged => format!(
                "Not confirmed: {edition}. The bots cannot play the rules well enough to tell."
            ),
            Outcome::Partial => format!("Not yet confirmed: {edition}.{effect}"),
            Outcome::Unproven => format!(
                "Not confirmed: {edition}.{effect} That may be chance; more `--games` can tell."
            ),
        }
    }

    /// From a draft: how the advised rules compare with the printed game, unless they are surely
    /// fairer. The brief is about that comparison, and must be no surprise.
    fn against_printed(&self) -> Option<String> {
        let printed = words::gap(self.printed.as_ref()?.contested_gap()?.value);
        let verdict = match self.for_publisher()?.outcome {
            Outcome::LessFair => "But the printed game is fairer than that:",
            Outcome::Unproven | Outcome::MendsLength => "The printed game may be as fair as that:",
            _ => return None,
        };
        Some(format!("{verdict} its worst seat is {printed} points off."))
    }

    fn missed_length(&self) -> Option<String> {
        (!self.has_wanted_length()).then(|| "The wanted length is not reached.".to_owned())
    }

    fn untried(&self) -> Option<String> {
        let tried = self.played.run.experiment().player_counts();
        let untried = words::list(PlayerCount::ALL.into_iter().filter(|it| !tried.contains(it)));
        (!untried.is_empty() && self.has_changes())
            .then(|| format!("Games with {untried} players were never tried."))
    }

    /// Only rules that are recommended go on to a playtest or a publisher.
    fn what_next(&self) -> Option<NextStep> {
        let run = self.played.run;
        if self.has_changes() && self.proposal.outcome == Outcome::Unproven {
            let games = words::round_games(4 * run.experiment().games);
            let words = ["resume", &path_word(&run.dir), "--games", &games];
            Some(next_step::suggest(
                "play more games, to tell whether it is fairer",
                &words,
                run,
                &[],
            ))
        } else {
            let is_rejected = self.has_changes() && !self.proposal.is_recommended();
            (!is_rejected).then(|| self.towards_print())
        }
    }

    fn towards_print(&self) -> NextStep {
        let run = self.played.run;
        let brief = command_line(["report", "--brief", &path_word(&run.dir)]);
        let purpose = format!(
            "print a page for a publisher with `{brief}`. Or first play these rules, note the \
             games in a sheet, and hold them against the simulation"
        );
        let file = path_word(&run.dir.join(self.played.measured_file(rules_file::NAME)));
        next_step::suggest(
            &purpose,
            &["playtests", "playtests.csv", "--rules", &file],
            run,
            &["seconds-per-turn"],
        )
    }
}

/// The players that a proposal's figures are about. A few are named.
fn whom(proposal: &Proposal<'_>) -> String {
    let lineups = words::groups(proposal.after.cells(), |it| it.name().lineup.as_str());
    match lineups.len() {
        1..=3 => format!("among {}", words::kinds_of_player(lineups.iter().map(|it| it.0))),
        _ => "over all kinds of player".to_owned(),
    }
}

fn chart(proposal: &Proposal<'_>, tolerance: f64) -> Figure {
    let editions = [("your rules", &proposal.before), ("what was found", &proposal.after)];
    let gaps = editions.into_iter().flat_map(|(name, edition)| {
        edition.counts().filter_map(move |players| {
            let gap = fairness::worst(edition.at(players))?;
            Some(Mark::new(format!("{players} players"), gap).in_series(name))
        })
    });
    fairness::gap_chart(&format!("The least fair seat, {}", whom(proposal)), gaps, tolerance)
}

fn overview(proposal: &Proposal<'_>, pace: Pace) -> Overview {
    let title = format!("Your rules → what was found, {}, at {}", whom(proposal), pace.in_words());
    let header = ["players", "worst seat, in points", "years", "minutes", "tie-breaks"];
    let mut overview = Overview::new(title, header);
    for players in proposal.after.counts() {
        let figures = |edition: &Edition<'_>| match fairness::worst(edition.at(players))
            .zip(edition.average_game(players))
        {
            Some((worst, game)) => [
                words::gap(worst.value),
                format!("{:.1}", game.years),
                format!("{:.0}", pace.minutes(game.turns)),
                words::whole_percent(game.tiebreak_share),
            ],
            None => ["no contest"; 4].map(String::from),
        };
        let changes = figures(&proposal.before).into_iter().zip(figures(&proposal.after));
        let changes = changes.map(|(before, after)| words::arrow(before, after));
        overview.rows.push([players.to_string()].into_iter().chain(changes).collect());
    }
    overview
}
