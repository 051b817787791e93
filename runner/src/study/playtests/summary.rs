//! The findings of `playtests` for a reader.

use std::path::Path;

use capone_reports::analysis::{audition, games, games_charts, minutes};
use capone_reports::cell::CellName;
use capone_reports::length::Pace;
use capone_reports::report::{NextStep, Report};
use capone_reports::table::ResultTable;
use serde_json::{Map, Value as Json, json};

use super::check::{Check, Subject};
use super::comparison::Comparison;
use super::design::Named;
use super::findings::PlaytestsFindings;
use super::pace::TablePace;
use super::resemblance::{self, Resemblance};
use super::{charts, fun, overview, power, sentences};
use crate::shell::path_word;
use crate::store::Run;
use crate::study::common::next_step;
use crate::study::{Findings, Played};

impl Findings for PlaytestsFindings<'_> {
    fn headline(&self) -> String {
        match &self.comparisons[..] {
            [] => "No game has been simulated yet.".to_owned(),
            all => {
                let resemblance = self.resemblance.as_ref().map(Resemblance::in_short);
                Vec::from_iter([sentences::headline(all)].into_iter().chain(resemblance)).join(" ")
            }
        }
    }

    fn verdict(&self) -> Json {
        let rules =
            self.comparisons.iter().map(|it| (it.variant.to_owned(), json!(it.agreement())));
        let pace = self.pace.as_ref().and_then(TablePace::settled);
        let fun = self.fun.iter().map(|(set, fun)| (set.variant.to_owned(), json!(fun.mean)));
        json!({
            "rules": Map::from_iter(rules),
            "seconds_per_turn": pace,
            "resembles": self.resemblance.as_ref().map(Resemblance::contenders),
            "fun": Map::from_iter(fun),
        })
    }

    fn report(&self) -> Report {
        let Played { cells, main, .. } = self.played;
        let (all, assumed) = (&self.comparisons[..], self.design.seconds_per_turn);
        let pace = match &self.pace {
            Some(pace) => pace.in_words(all),
            None => all.first().map(|_| {
                "The sheet has nothing under `minutes`, so the pace is not measured.".into()
            }),
        };
        let fits = all.iter().flat_map(|it| self.about(it, sentences::details(it)));
        let power =
            self.fullest().map(|it| self.about(it, power::sentences(it.games, &it.fits[0])));
        let rules = match all.iter().all(|comparison| comparison.variant == CellName::BASE) {
            true => {
                "The simulation has the rules of this command: if you played by others, give them \
                 with `--rules`, or in a column `rules`."
            }
            false if self.resemblance.is_some() => {
                "Each game is held against a simulation of its own rules. Its winner and its length count \
                 only if people played all of it. The pace is the time from seeing a decision to making \
                 it, so a table with a real board may be slower."
            }
            false => "Each game is held against a simulation of the rules that its row names.",
        };
        let meaning = format!(
            "Games fit a way of playing if chance can explain the gap. That does not prove that your \
             table plays so. {rules}"
        );
        let has_results =
            self.resemblance.is_none() || all.iter().any(|it| it.has_noted(Subject::is_of_play));
        let results = all.first().filter(|_| has_results).map(|_| overview::of(all, assumed));
        let mut overviews =
            results.into_iter().chain(self.resemblance.as_ref().map(Resemblance::overview));
        Report {
            title: "Do your games fit the simulation?",
            findings: sentences::unusable(main)
                .into_iter()
                .chain(audition::findings(cells))
                .chain(self.resemblance.as_ref().map(Resemblance::in_words))
                .chain(fits)
                .chain(pace)
                .chain(fun::sentence(&self.fun, all.len() > 1))
                .chain(power.into_iter().flatten())
                .collect(),
            main_chart: self.fullest().and_then(charts::clearest),
            main_table: overviews.next(),
            overviews: overviews.chain(minutes::overview(main, assumed)).collect(),
            charts: all
                .iter()
                .flat_map(charts::all)
                .chain(games_charts::seats(main, None))
                .chain(games_charts::lengths(main))
                .collect(),
            notes: vec![meaning, minutes::note(assumed)],
            tables: [table(all)]
                .into_iter()
                .chain(resemblance::table(&self.sets))
                .chain(fun::table(&self.sets))
                .chain(games::tables(main, Some(assumed)))
                .chain(audition::table(cells))
                .collect(),
            next: next_step::learn_first(self.played, self.design.adaptation.is_some())
                .or_else(|| self.what_next()),
            ..Report::default()
        }
    }
}

impl PlaytestsFindings<'_> {
    /// Sentences about one set of rules, which name it if the sheet has several.
    fn about(&self, comparison: &Comparison<'_>, sentences: Vec<String>) -> Vec<String> {
        match self.comparisons.len() == 1 || sentences.is_empty() {
            true => sentences,
            false => vec![format!("Under {}: {}", comparison.rules(), sentences.join(" "))],
        }
    }

    /// Rules that a search found are ready for their brief. Any others have that search before them.
    /// The rules to go on with are the command's, or else the sheet's newest version.
    fn what_next(&self) -> Option<NextStep> {
        let (run, design) = (self.played.run, self.design);
        let (files, changes) = match design.versions.last().filter(|_| design.playtests.is_empty())
        {
            // Its file has since been changed or deleted, so no command can name those rules.
            Some(Named { file: None, name, .. }) if name != CellName::STANDARD => return None,
            Some(newest) => (Vec::from_iter(newest.file.as_deref()), Vec::new()),
            None => ["rules", "set"].map(|flag| run.manifest.request.values(flag)).into(),
        };
        let pace =
            self.pace.as_ref().and_then(TablePace::settled).unwrap_or(design.seconds_per_turn);
        let seconds =
            pace.seconds().clamp(*Pace::SECONDS.start(), *Pace::SECONDS.end()).to_string();
        let pace_flag = if pace.is_default() { &[][..] } else { &["--seconds-per-turn", &seconds] };
        if let ([file], []) = (&files[..], &changes[..])
            && let Some(folder) = searched_folder(Path::new(file))
        {
            let words = [&["report", "--brief", &folder], pace_flag].concat();
            return Some(next_step::suggest("print the page for a publisher", &words, run, &[]));
        }
        let mut words = [&["rebalance", "--printable"], pace_flag].concat();
        words.extend(files.into_iter().flat_map(|file| ["--rules", file]));
        words.extend(changes.into_iter().flat_map(|change| ["--set", change]));
        Some(next_step::suggest(
            "search for fairer rules that a rulebook could carry",
            &words,
            run,
            &[],
        ))
    }
}

/// The folder of the `rebalance` run whose `rules.toml` this is, if it is one.
fn searched_folder(file: &Path) -> Option<String> {
    let folder = file.parent().filter(|_| file.ends_with("rules.toml"))?;
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    Run::is_in(folder).then(|| path_word(folder))
}

fn table(comparisons: &[Comparison<'_>]) -> ResultTable {
    let about = "Your games against each bot's, the best fit first. For seats and years, `ci_low` to \
    `ci_high` is where so many games would fall if you played as that bot does. For \
    minutes and seconds it is where your table's true figure lies.";
    let figure = |read: fn(&Check<'_>) -> Option<f64>| {
        move |it: &&Check<'_>| read(it).map(it.subject.field())
    };
    ResultTable::of("playtests", about, comparisons.iter().flat_map(Comparison::checks))
        .cell(|it| it.played.name())
        .column("figure", |it| it.subject.name())
        .column("playtests", |it| it.playtests)
        .column("observed", figure(|it| Some(it.observed)))
        .column("simulated", figure(|it| it.simulated))
        .column("ci_low", figure(|it| Some(it.range?.0)))
        .column("ci_high", figure(|it| Some(it.range?.1)))
        .column("verdict", |it| it.verdict().name())
        .table()
}
