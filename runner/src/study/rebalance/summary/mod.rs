//! The findings of `rebalance` for a reader.

mod advice;
mod choice;
mod details;
mod tables;

use capone_engine::names;
use capone_reports::analysis::proposal::Outcome;
use capone_reports::analysis::{audition, fairness, games, games_charts, minutes};
use capone_reports::brief::{Brief, Choice, Subject};
use capone_reports::report::{NextStep, Report};
use capone_reports::words;
use serde_json::{Value as Json, json};

use super::findings::{Attainment, RebalanceFindings};
use super::rules_file::State;
use super::shortlist::Shortlist;
use super::{early_stop, rules_file};
use crate::error::Result;
use crate::shell::{command_line, path_word};
use crate::study::common::{brief, next_step};
use crate::study::{Findings, OwnFile, Played};

impl Findings for RebalanceFindings<'_> {
    fn headline(&self) -> String {
        advice::headline(self)
    }

    fn verdict(&self) -> Json {
        let has_proposal = self.has_changes() && !self.played.run.is_searching();
        let broken = words::groups(&self.first.breaches, |it| it.limit.to_string());
        json!({
            "outcome": has_proposal.then_some(self.first.proposal.outcome),
            "recommended": self.is_recommended(),
            "has_wanted_length": self.has_wanted_length(),
            "broken_limits": Vec::from_iter(broken.into_iter().map(|(limit, _)| limit)),
            "counts": self.counts,
        })
    }

    fn check(&self) -> Option<bool> {
        let holds =
            self.attainment() == Some(Attainment::Reached) && self.first.proposal.flaws.is_empty();
        self.design.require_fair.then_some(holds)
    }

    fn report(&self) -> Report {
        let (design, Played { run, cells, main, .. }) = (self.design, self.played);
        let (tolerance, pace, first) = (design.tolerance, design.seconds_per_turn, &self.first);
        // The choice is the answer where there is one. Otherwise the one edition is.
        let mut charts = Vec::from_iter(choice::chart(self));
        charts.insert(
            usize::from(!self.others.is_empty()),
            tables::chart(&first.proposal, tolerance),
        );
        let by_count = (!run.is_searching()).then(|| tables::by_count(&first.proposal, pace));
        let mut overviews = choice::overview(self).into_iter().chain(by_count);
        let (findings, details) = details::all(self);
        Report {
            title: "The search for fairer rules",
            findings,
            main_chart: Some(charts.remove(0)),
            main_table: overviews.next(),
            details,
            overviews: overviews
                .chain(tables::limits(&first.assessment, design))
                .chain(tables::by_table(&first.pairs))
                .chain(choice::finalists(self))
                .chain(minutes::overview(main, pace))
                .chain(self.learners.overview())
                .collect(),
            charts: (charts.into_iter())
                .chain(games_charts::seats(main, Some(tolerance)))
                .chain(games_charts::lengths(main))
                .collect(),
            notes: [
                fairness::note(&self.tables, tolerance),
                minutes::note(pace),
                self.learners.note(),
            ]
            .into_iter()
            .chain(details::note_on_learners(self))
            .chain(early_stop::note(main).filter(|_| run.is_done()))
            .collect(),
            tables: [
                Shortlist::table(self.shortlist.as_ref(), self.is_recommended(), design),
                fairness::table(&self.tables),
            ]
            .into_iter()
            .chain(games::tables(main, Some(pace)))
            .chain(audition::table(cells))
            .collect(),
            next: next_step::learn_first(self.played, design.adaptation.is_some())
                .or_else(|| self.what_next()),
            tolerance: Some(tolerance),
            ..Report::default()
        }
    }

    fn brief(&self) -> Result<Option<Brief<'_>>> {
        let wanted = self.played.run.manifest.brief.as_ref().and_then(|it| it.edition.as_deref());
        let chosen =
            self.kinds().find(|(kind, _)| wanted.is_some_and(|it| names::fold(it) == kind.name()));
        let offer = chosen.map_or(&self.first, |(_, offer)| offer);
        let subject = match self.for_publisher(offer) {
            Some(proposal) => Subject::Change(proposal, Choice::Searched),
            None => Subject::Rules(self.printed.as_ref().unwrap_or(&offer.proposal.before).clone()),
        };
        brief::of(self.played.run, subject, self.terms, self.design.seconds_per_turn)
    }

    fn editions(&self) -> Vec<&'static str> {
        self.kinds().map(|(kind, _)| kind.name()).collect()
    }

    fn own_files(&self) -> Vec<OwnFile> {
        let first = self.found.clone().map(|found| (rules_file::NAME, found, &self.first));
        let others =
            self.kinds().map(|(kind, offer)| (kind.file(), offer.candidate.by_count(), offer));
        let files = first.into_iter().chain(others).filter_map(|(name, found, offer)| {
            let state = if !self.played.run.is_done() {
                State::Unfinished
            } else if self.has_changes() && !offer.proposal.flaws.is_empty() {
                State::Rejected
            } else {
                State::Measured
            };
            Some(OwnFile { name, text: rules_file::text(self.design, &found, state)? })
        });
        files.collect()
    }
}

impl RebalanceFindings<'_> {
    /// Only rules that are recommended go on to a playtest or a publisher.
    fn what_next(&self) -> Option<NextStep> {
        let run = self.played.run;
        if self.has_changes() && self.first.proposal.outcome == Outcome::Unproven {
            let games = words::round_games(4 * run.experiment().games);
            let words = ["resume", &path_word(&run.dir), "--games", &games];
            let purpose = "play more games, to tell whether it is fairer";
            Some(next_step::suggest(purpose, &words, run, &[]))
        } else {
            let is_advised = match self.has_changes() {
                true => self.is_recommended(),
                false => self.attainment() != Some(Attainment::Missed),
            };
            (is_advised && self.first.breaches.is_empty()).then(|| self.towards_print())
        }
    }

    fn towards_print(&self) -> NextStep {
        let run = self.played.run;
        let brief = command_line(["report", "--brief", &path_word(&run.dir)]);
        let good = self.others.iter().find(|it| it.proposal.is_recommended());
        let another = match good.and_then(|it| it.kinds.first()) {
            Some(kind) => format!(", or with `--edition {}` added", kind.name()),
            None => String::new(),
        };
        let purpose = format!(
            "print a page for a publisher with `{brief}`{another}. Or first play these rules, note the \
             games in a sheet, and hold them against the simulation"
        );
        let file = path_word(&run.dir.join(self.played.measured_file(rules_file::NAME)));
        let words = ["playtests", "playtests.csv", "--rules", &file];
        next_step::suggest(&purpose, &words, run, &["seconds-per-turn"])
    }
}
