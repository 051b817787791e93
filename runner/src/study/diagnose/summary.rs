//! The findings of a diagnosis for a reader.

use capone_reports::analysis::{audition, fairness, games};
use capone_reports::report::Report;
use capone_reports::words;
use serde_json::{Map, Value as Json, json};

use super::case::kinds_of_player;
use super::findings::DiagnoseFindings;
use super::{causes, charts, mechanisms, positions, rounds};
use crate::study::common::introduction;
use crate::study::common::next_step::{self, SAME_GAME};
use crate::study::{Findings, Played};

impl Findings for DiagnoseFindings<'_> {
    fn headline(&self) -> String {
        if self.counts.is_empty() {
            let failure = audition::findings(&self.played.cells).into_iter().next();
            return failure.unwrap_or_else(|| "No game has been played yet.".to_owned());
        }
        let answers = self.counts.iter().map(|it| (it.players, self.answer_in_words(it)));
        let waiting = rounds::verdict(&self.heard, &self.waiting).map(|verdict| verdict + ".");
        Vec::from_iter(words::by_players(answers).into_iter().chain(waiting)).join(" ")
    }

    fn verdict(&self) -> Json {
        let mechanisms =
            self.mechanisms.iter().map(|it| (it.denied.to_owned(), it.by_kind().collect()));
        json!({
            "seats": self.counts,
            "rewards_waiting": !self.waiting.is_empty(),
            "mechanisms": Map::from_iter(mechanisms),
        })
    }

    fn report(&self) -> Report {
        let Played { run, cells, main, .. } = self.played;
        let cases = || self.inquiries.iter().map(|inquiry| &inquiry.case);
        let has_own_table = |label: &str| cells.iter().any(|it| it.name().lineup == label);
        let purpose = "search for a fairer edition that a rulebook could print";
        let search = || next_step::suggest(purpose, &["rebalance", "--printable"], run, &SAME_GAME);
        let mut report = Report {
            title: "Why does the game play as it does?",
            findings: audition::findings(cells),
            main_chart: charts::clearest(self),
            charts: charts::all(self),
            introduction: introduction::sentences(
                run.experiment().bots.iter().filter(|bot| has_own_table(&bot.label)),
            ),
            notes: self.notes(),
            tables: [
                positions::table(cases()),
                rounds::table(cases()),
                causes::table(&self.inquiries),
                mechanisms::table(cases()),
                games::summary(main, None),
            ]
            .into_iter()
            .chain(audition::table(cells))
            .collect(),
            next: next_step::learn_first(self.played, self.design.training.is_some())
                .or_else(|| Some(search())),
            tolerance: Some(self.design.tolerance),
            ..Report::default()
        };
        if !self.heard.is_empty() {
            self.add_answers(&mut report);
        }
        report
    }
}

impl DiagnoseFindings<'_> {
    fn add_answers(&self, report: &mut Report) {
        let (heard, unfair) = (&self.heard[..], self.unfair());
        let limits =
            self.counts.iter().filter_map(|it| Some((it.players, it.limits_of_the_cause()?)));
        let by_place =
            self.counts.iter().rev().filter_map(|it| Some(it.by_place?.in_words(&it.focus.case)));
        let has_contest = heard.iter().any(|case| case.base.no_contest().is_none());
        let mechanisms = (has_contest && !self.mechanisms.is_empty()).then(|| {
            format!("Which mechanisms matter? {}", mechanisms::verdicts_in_words(&self.mechanisms))
        });
        report.findings.extend(by_place.chain(words::by_players(limits)).chain(mechanisms));
        report.details.extend(self.causes_in_words());
        report.details.extend([
            positions::finding(heard, &self.rules),
            rounds::finding(heard, &self.waiting),
        ]);
        report.details.extend(rounds::moving_late(heard));
        let causes = (!unfair.is_empty()).then(|| causes::overview(&unfair));
        let mut overviews = causes
            .into_iter()
            .chain([positions::overview(heard), rounds::overview(heard)])
            .chain(mechanisms::overview(&self.mechanisms));
        if has_contest {
            report.main_table = overviews.next();
        }
        report.overviews.extend(overviews);
    }

    fn notes(&self) -> Vec<String> {
        let sizes = words::groups(&self.heard, |case| case.base.games()).into_iter();
        let sizes = sizes.map(|(games, cases)| {
            format!("{} among {}", words::counted(games, "game"), kinds_of_player(cases))
        });
        let suspects = "Without the order of play, each later year's start player is drawn by \
                        lot; seat 1 still opens year 1. Without the tie-break, all who reach the \
                        goal share the win. Suspects act together, so their shares do not add up \
                        to 100%.";
        let learners = match self.design.training {
            Some(_) => {
                "The adapted players learned your rules as they are. They did not adapt again to a \
                 missing suspect or mechanism, and each is only one opinion."
            }
            None => {
                "Players who learn the game can judge it differently. `--learn` adds one who first \
                 adapts to these rules."
            }
        };
        let notes = [
            (!self.unfair().is_empty()).then(|| suspects.to_owned()),
            (!self.mechanisms.is_empty()).then(mechanisms::note),
            (!self.heard.is_empty()).then(|| {
                format!(
                    "At each player count, each trial took {}. Four times the `--games` halves the \
                     part that chance plays. A point is one win in a hundred games.",
                    Vec::from_iter(sizes).join(", and ")
                )
            }),
            self.unfinished_note(),
        ];
        notes
            .into_iter()
            .flatten()
            .chain(self.design.omissions.clone())
            .chain([learners.to_owned()])
            .collect()
    }

    /// Says where many games found no winner. That is a finding about the suspect too.
    fn unfinished_note(&self) -> Option<String> {
        let trials = self.heard.iter().flat_map(|case| {
            let variants =
                case.variants.iter().map(|(it, played)| (format!("without {it}"), *played));
            let denials =
                case.denials.iter().map(|it| (format!("with never={}", it.denied), it.played));
            [("under your rules".to_owned(), case.base)].into_iter().chain(variants).chain(denials)
        });
        let stalled =
            Vec::from_iter(trials.filter(|(_, played)| played.many_unfinished().is_some()));
        let reason = fairness::no_contest_reason(stalled.iter().map(|&(_, played)| played))?;
        let names = words::groups(&stalled, |(name, _)| name).into_iter().map(|(name, _)| name);
        Some(format!(
            "At some tables games stall {}: {reason}. Those trials name no cause and give no verdict.",
            words::some(names, 3)
        ))
    }
}
