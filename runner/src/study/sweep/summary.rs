//! The findings of a sweep for a reader.

use capone_reports::analysis::fairness;
use capone_reports::analysis::proposal::Outcome;
use capone_reports::analysis::setbacks::Setback;
use capone_reports::analysis::{
    audition, chances, families, gameplay, games, games_charts, minutes,
};
use capone_reports::brief::{Brief, Choice, Subject};
use capone_reports::cell::CellName;
use capone_reports::report::Report;
use capone_reports::words;
use serde_json::{Map, Value as Json, json};

use super::design::SweepDesign;
use super::findings::{Impact, MOST_TOLD, SweepFindings, Told};
use super::shifts::{Absence, what_matters};
use super::{by_family, charts, main_chart, movements, tables};
use crate::error::Result;
use crate::study::common::{brief, next_step};
use crate::study::{Findings, Played};

/// The variants whose sentences come before the table that compares them all.
const TOLD_FIRST: usize = 3;

impl Findings for SweepFindings<'_> {
    fn headline(&self) -> String {
        let of_variants = self.has_own_variants().then(|| impacts_in_words(&self.impacts));
        let of_readings = self.robustness.as_ref().map(|it| it.headline());
        let of_families = by_family::in_words(&self.by_family, by_name);
        let sentences = [of_families, self.proposal_in_words(), of_variants, of_readings];
        let sentences = sentences.into_iter().flatten();
        self.learners.qualify(Vec::from_iter(sentences).join(" "))
    }

    fn verdict(&self) -> Json {
        let (fairest, outcome) =
            self.proposal.as_ref().map(|(name, it)| (name, it.outcome)).unzip();
        let impacts = self.impacts.iter().map(|(name, impact)| ((*name).to_owned(), json!(impact)));
        let mut verdict = json!({
            "fairest": fairest,
            "outcome": outcome,
            "impacts": Map::from_iter(impacts),
            "look_up": self.robustness.as_ref().map(|it| it.to_look_up(self.design.tolerance)),
        });
        if let Some(fairest) = self.by_family.first() {
            verdict["fairest_families"] = fairest.name.into();
        }
        verdict
    }

    fn report(&self) -> Report {
        let Played { cells, main, .. } = self.played;
        let SweepDesign { tolerance, seconds_per_turn: pace, .. } = *self.design;
        let of_readings = self.robustness.iter().flat_map(|it| it.findings(tolerance));
        let told = self.impacts.iter().zip(&self.told);
        let told = told.map(|(impact, told)| self.told_in_words(*impact, told));
        let findings = (self.learners.finding().into_iter())
            .chain(games::unfinished(main).into_iter().chain(games::shared_wins(main)))
            .chain(audition::findings(cells))
            .chain(self.doubt_about_the_fairest().into_iter().chain(self.setbacks()))
            .chain(told.clone().take(TOLD_FIRST))
            .chain(of_readings)
            .chain(chances::doubts(main).filter(|_| self.has_own_variants()));
        let ranking = self.has_own_variants().then(|| tables::ranking_overview(&self.ranking));
        let by_family =
            by_family::overview(&self.by_family, tables::a_setting_a_line, MOST_TOLD + 1);
        let mut rankings = [ranking.flatten(), by_family];
        if self.is_about_families() {
            rankings.reverse();
        }
        let mut overviews = rankings.into_iter().flatten().chain(tables::side_by_side(self));
        let base =
            Vec::from_iter(self.competent.iter().map(|it| it.played).filter(|it| it.is_base()));
        Report {
            title: "What do the rule changes do?",
            findings: findings.collect(),
            main_chart: Some(main_chart::figure(self)),
            main_table: overviews.next(),
            details: told.skip(TOLD_FIRST).collect(),
            overviews: overviews
                .chain(minutes::overview(&audition::competent(main), pace))
                .chain(self.learners.overview())
                .collect(),
            charts: (charts::by_figure(self).into_iter())
                .chain(self.ranking.iter().filter(|it| it.is_base()).map(|it| it.character.chart()))
                .chain([families::chart(&base, Some(tolerance))])
                .chain(games_charts::seats(main, Some(tolerance)))
                .chain(games_charts::lengths(main))
                .chain(gameplay::charts(&base))
                .collect(),
            notes: self.notes(),
            tables: [tables::sweep(&self.readings), fairness::table(&self.tables)]
                .into_iter()
                .chain(games::tables(main, Some(pace)))
                .chain(gameplay::tables(cells))
                .chain(self.has_own_variants().then(|| tables::ranking(&self.ranking)))
                .chain(self.robustness.as_ref().map(|it| it.table()))
                .chain(audition::table(cells))
                .collect(),
            varied_keys: self.design.grid.axes.iter().map(|(key, _)| key.clone()).collect(),
            next: next_step::learn_first(self.played, self.design.adaptation.is_some()),
            tolerance: Some(tolerance),
            ..Report::default()
        }
    }

    fn brief(&self) -> Result<Option<Brief<'_>>> {
        let subject = match &self.proposal {
            Some((_, it)) => Subject::Change(it.clone(), Choice::FairestOf(self.ranking.len() - 1)),
            None => {
                let base = self.competent.iter().filter(|it| it.played.is_base());
                Subject::Rules(self.played.edition(base.cloned().collect())?)
            }
        };
        let terms = self.played.terms(self.design.tolerance, None);
        brief::of(self.played.run, subject, terms, self.design.seconds_per_turn)
    }
}

/// A variant by the name that the designer gave it.
fn by_name(variant: &str) -> String {
    match variant {
        CellName::BASE => "the base game".to_owned(),
        _ => format!("`{}`", words::compact(variant)),
    }
}

/// A variant in a rulebook's words and by its name, or by its name alone if those words are many.
fn in_rulebook_words(variant: &str, rules: &[String]) -> String {
    const LONGEST: usize = 200;
    match rules.join(" ") {
        text if text.is_empty() || text.len() > LONGEST => by_name(variant),
        text => format!("“{}” ({})", text.trim_end_matches('.'), by_name(variant)),
    }
}

impl SweepFindings<'_> {
    /// Whether the fairest variant is any gain.
    fn proposal_in_words(&self) -> Option<String> {
        let (name, proposal) = self.proposal.as_ref().filter(|_| !self.impacts.is_empty())?;
        let variant = in_rulebook_words(name, &proposal.changes());
        let gaps = proposal.gaps_in_words().map_or(String::new(), |gaps| format!(": {gaps}"));
        let is_alone = self.ranking.iter().filter(|it| it.is_changed()).count() == 1;
        // The outcome is about the seats, which beside named families are not the whole game.
        let (game, for_seats) = if self.by_family.is_empty() {
            ("the game", "")
        } else {
            ("the seats", " for the seats")
        };
        let subject =
            if is_alone { variant } else { format!("The fairest variant{for_seats}, {variant},") };
        Some(match proposal.outcome {
            Outcome::Fairer => format!(
                "{subject} makes {game} fairer{}{gaps}.",
                Setback::exception(&proposal.setbacks)
            ),
            Outcome::NowFair => format!("{subject} makes {game} fair{gaps}."),
            Outcome::StillFair => format!("{subject} keeps {game} fair{gaps}."),
            Outcome::NowAContest => {
                format!("{subject} gives games a winner, which many of yours lack.")
            }
            Outcome::LessFair => {
                format!("{subject} is less fair{for_seats} than the base game{gaps}.")
            }
            Outcome::Unproven if proposal.looks_less_fair() => {
                format!("{subject} may be less fair{for_seats} than the base game{gaps}.")
            }
            Outcome::Endless | Outcome::Tied | Outcome::Unjudged => {
                "No variant can be recommended.".to_owned()
            }
            _ => {
                format!("{subject} is not shown to be fairer{for_seats} than the base game{gaps}.")
            }
        })
    }

    fn doubt_about_the_fairest(&self) -> Option<String> {
        let (fairest, rivals) = self.rivals_of_the_fairest()?;
        let rivals = match rivals[..] {
            [] => return None,
            [rival] => by_name(rival.name),
            _ => format!("{} others", words::count(rivals.len() as u64)),
        };
        let short = self.competent.iter().filter(|it| it.played.games() < it.games_needed);
        let fairest = by_name(fairest.name);
        Some(match short.map(|it| it.games_needed).max() {
            Some(games) => format!(
                "The games are too few to tell whether {fairest} is fairer than {rivals}; {} \
                 should do.",
                words::games_flag(games)
            ),
            None => format!("In fairness, {fairest} is too close to {rivals} to tell them apart."),
        })
    }

    /// Says where the fairest variant is less fair than the base game, if it is anywhere.
    fn setbacks(&self) -> Option<String> {
        let (name, proposal) =
            self.proposal.as_ref().filter(|(name, _)| *name == self.ranking[0].name)?;
        let sentence = Setback::sentence(&proposal.setbacks, words::kind_of_player)?;
        let is =
            if proposal.setbacks.iter().any(Setback::is_sure) { "is not" } else { "may not be" };
        Some(format!("{} {is} fairer everywhere. {sentence}", by_name(name)))
    }

    /// What a variant changes most, or what the games prove if it changes nothing.
    fn told_in_words(&self, (name, impact): (&str, Impact), told: &Told<'_>) -> String {
        let (tolerance, is_proposed) =
            (self.design.tolerance, self.proposal.as_ref().is_some_and(|it| it.0 == name));
        let variant =
            if is_proposed { by_name(name) } else { in_rulebook_words(name, &told.rules) };
        let matters = what_matters(tolerance);
        match impact {
            Impact::SameRules => {
                format!("{variant} is the same as the base game, which already has these rules.")
            }
            Impact::Clear | Impact::ForSome => format!(
                "{variant} changes {}",
                movements::in_words(&Vec::from_iter(&told.shifts), tolerance)
            ),
            Impact::Unseen(Absence::Proven) => format!("{variant} surely does not move {matters}."),
            Impact::Unseen(Absence::TooFewGames(games)) => format!(
                "The games are too few to tell whether {variant} moves {matters}; {} should do.",
                words::games_flag(games)
            ),
            Impact::Unseen(Absence::NoContest) => {
                format!("Too many games are unfinished or tied to tell what {variant} does.")
            }
        }
    }

    fn notes(&self) -> Vec<String> {
        let has_several_kinds =
            words::groups(&self.competent, |it| &it.played.name().lineup).len() > 1;
        let notes = [
            Some(fairness::note(&self.tables, self.design.tolerance)),
            chances::note(&self.played.main),
            Some(minutes::note(self.design.seconds_per_turn)),
            (self.told.len() < self.impacts.len()).then(|| {
                format!(
                    "Only the {} fairest variants get a sentence; sweep.csv has what each one \
                     changes.",
                    self.told.len()
                )
            }),
            has_several_kinds.then(|| {
                "A change that names no kind of player shows among all of them, and its figures \
                 are their means."
                    .to_owned()
            }),
            Some(self.learners.note()),
        ];
        notes.into_iter().flatten().collect()
    }
}

fn impacts_in_words(impacts: &[(&str, Impact)]) -> String {
    if impacts.is_empty() {
        return "No game was played, so nothing is known about the variants.".to_owned();
    }
    let kinds = impacts.iter().map(|(_, impact)| match impact {
        Impact::SameRules => ["is the same as the base game", "are the same as the base game"],
        Impact::Clear => ["clearly changes the game", "clearly change the game"],
        Impact::ForSome => [
            "changes the game among some kinds of player",
            "change the game among some kinds of player",
        ],
        Impact::Unseen(Absence::Proven) => {
            ["makes no difference that matters", "make no difference that matters"]
        }
        Impact::Unseen(Absence::TooFewGames(_)) => {
            ["needs more games to tell", "need more games to tell"]
        }
        Impact::Unseen(Absence::NoContest) => [
            "has too many unfinished or tied games to tell",
            "have too many unfinished or tied games to tell",
        ],
    });
    match &words::groups(kinds, |verbs| *verbs)[..] {
        [([one, _], _)] if impacts.len() == 1 => format!("The variant {one}."),
        [([_, many], _)] => {
            format!("{} {many}.", words::capitalised(&words::all(impacts.len(), "variant")))
        }
        groups => {
            let parts = groups.iter().map(|(verbs, those)| {
                format!(
                    "{} {}",
                    words::count(those.len() as u64),
                    verbs[usize::from(those.len() > 1)]
                )
            });
            format!("Of {} variants, {}.", words::count(impacts.len() as u64), words::list(parts))
        }
    }
}
