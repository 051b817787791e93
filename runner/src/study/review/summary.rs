//! The findings of a review for a reader.

use capone_engine::Phase;
use capone_reports::chart::{BARS, Figure, Mark, Reference, Scale};
use capone_reports::report::{Overview, Report};
use capone_reports::stats::Estimate;
use capone_reports::story::Commentary;
use capone_reports::words;
use serde_json::{Value as Json, json};

use super::findings::{Comparison, Game, Mistake, Neglect, Part, ReviewFindings};
use super::habits::{Habit, cards_in_words};
use crate::replay::{PERSON, stand_ins};
use crate::study::{Findings, ReplayPage};

/// The mistakes that get a sentence, and those that a page shows at first.
const TOLD_MISTAKES: usize = 3;
const SHOWN_MISTAKES: usize = 10;
/// The most parts, and the most habits, that a sentence names.
const MOST_NAMED: usize = 3;

impl Findings for ReviewFindings<'_> {
    fn headline(&self) -> String {
        let Some(total) = self.total_loss() else {
            return "No game has been reviewed yet.".to_owned();
        };
        let (player, games) = (self.player(), words::counted(self.games.len() as u64, "game"));
        let neglect = self.neglected.first().map(|it| self.neglect_in_words(it));
        let subject = if neglect.is_some() { "it".to_owned() } else { player };
        let overall = match self.mistakes.first() {
            None => format!("In {games} no move of {} was shown to be a mistake.", self.player()),
            Some(worst) => {
                let mistakes = words::counted(self.mistakes.len() as u64, "clear mistake");
                let sum = match total.low > 0.0 {
                    true => {
                        format!(" All its moves together lose {} points in a game.", points(total))
                    }
                    false => String::new(),
                };
                format!(
                    "In {games} {subject} made {mistakes}, and the worst cost {} points of its chance to win.{sum}",
                    whole_points(worst.loss.value)
                )
            }
        };
        Vec::from_iter(neglect.into_iter().chain([overall])).join(" ")
    }

    fn verdict(&self) -> Json {
        json!({
            "bot": self.design.player,
            "games": self.games.len(),
            "loss": self.total_loss().map(|it| it.value),
            "mistakes": self.mistakes.len(),
            "never_uses": Vec::from_iter(self.neglected.iter().map(|it| it.card)),
        })
    }

    fn report(&self) -> Report {
        let worst = self.mistakes.iter().take(TOLD_MISTAKES).map(|it| self.mistake_in_words(it));
        Report {
            title: "Where was the game lost?",
            findings: (self.neglected.iter().skip(1).map(|it| self.neglect_in_words(it)))
                .chain(self.losses_in_words())
                .chain(self.habits_in_words())
                .chain(worst)
                .collect(),
            main_chart: Some(self.chart()),
            main_table: self.habits_overview(),
            overviews: [self.mistakes_overview(), self.losses_overview()].into_iter().flatten().collect(),
            introduction: vec![self.method()],
            notes: vec![
                "A loss counts only against the best alternative that was found, so a stronger judge may find \
                 more. Losses are summed over a game's moves, and can add up to more than the player's chance."
                    .to_owned(),
            ],
            tables: self.tables(),
            ..Report::default()
        }
    }

    fn replay_pages(&self) -> Vec<ReplayPage> {
        let page = |game: &Game| {
            let mistakes = game.review.moves.iter().filter_map(|mv| {
                let comment = format!(
                    "A mistake of {} points. Better: {}.",
                    whole_points(mv.mistake()?.value),
                    mv.better
                );
                Some((mv.step, comment))
            });
            let chances =
                game.review.chances.iter().map(|step| step.map(|it| f32::from(it) / 1000.0));
            let basis = stand_ins::basis(
                game.record.bots.iter().filter(|it| !self.design.own_bots.contains_key(*it)),
            );
            let commentary =
                Commentary { chances: chances.collect(), basis, mistakes: mistakes.collect() };
            (!commentary.mistakes.is_empty()).then(|| ReplayPage {
                name: game.page(),
                record: game.record.clone(),
                commentary,
            })
        };
        self.games.iter().filter_map(page).collect()
    }
}

fn whole_points(fraction: f64) -> String {
    if fraction < 0.01 { words::gap(fraction) } else { format!("{:.0}", fraction * 100.0) }
}

/// `12.4 ±1.3`.
fn points(loss: Estimate) -> String {
    format!("{:.1} ±{}", (loss.value * 1000.0).round() / 10.0 + 0.0, words::margin(loss.margin()))
}

impl Part {
    /// Its name, to follow "in" for a phase and "with" for cards.
    fn in_words(&self) -> &str {
        match self {
            Self::All => "all moves",
            Self::Phase(Phase::Exchange) => "the exchange",
            Self::Phase(Phase::Bail) => "paying bail",
            Self::Phase(Phase::Rehire) => "rehiring",
            Self::Phase(Phase::Invest) => "investing",
            Self::Phase(_) => "the turns",
            Self::Cards(cards) => cards,
        }
    }
}

impl Comparison {
    fn figure(&self, estimate: Estimate) -> String {
        words::figure(self.habit.unit(), estimate.value)
    }

    /// The gap as a share of the larger value, to tell the most striking first.
    fn relative_gap(&self) -> f64 {
        let rivals = self.rivals.map_or(self.own.value, |it| it.value);
        (self.own.value - rivals).abs() / self.own.value.max(rivals).max(0.25)
    }
}

impl ReviewFindings<'_> {
    fn player(&self) -> String {
        match self.design.player.as_str() {
            PERSON => "the person".to_owned(),
            label => format!("`{}`", words::printable(label)),
        }
    }

    fn neglect_in_words(&self, Neglect { card, held, loss }: &Neglect) -> String {
        let rivals =
            self.habits.iter().find(|it| it.habit == Habit::Uses(card)).and_then(|it| it.rivals);
        let rivals =
            rivals.map(|it| format!(", where its rivals use {}", words::whole_percent(it.value)));
        format!(
            "{} never plays its {}: it used none of {held}{}. That loses {} points of its chance in a game.",
            words::capitalised(&self.player()),
            cards_in_words(card),
            rivals.unwrap_or_default(),
            points(*loss)
        )
    }

    fn phases(&self) -> impl Iterator<Item = &(Part, Estimate)> {
        self.losses.iter().filter(|it| matches!(it.0, Part::Phase(_)))
    }

    fn cards(&self) -> impl Iterator<Item = &(Part, Estimate)> {
        self.losses.iter().filter(|it| matches!(it.0, Part::Cards(_)))
    }

    fn losses_in_words(&self) -> Option<String> {
        let sentence = |opening: &str,
                        preposition: &str,
                        parts: &mut dyn Iterator<Item = &(Part, Estimate)>| {
            let sure = parts.filter(|it| it.1.low > 0.0).take(MOST_NAMED);
            let each = words::list(sure.map(|(part, loss)| {
                format!("{} {preposition} {}", words::gap(loss.value), part.in_words())
            }));
            (!each.is_empty()).then(|| format!("{opening} {each}."))
        };
        let sentences = [
            sentence("The points that it loses in a game are, by phase,", "in", &mut self.phases()),
            sentence("By card they are", "with", &mut self.cards()),
        ];
        sentences[0].is_some().then(|| Vec::from_iter(sentences.into_iter().flatten()).join(" "))
    }

    fn habits_in_words(&self) -> Option<String> {
        let mut striking = Vec::from_iter(self.habits.iter().filter(|it| it.differs));
        striking.sort_by(|a, b| b.relative_gap().total_cmp(&a.relative_gap()));
        let each = striking.iter().take(MOST_NAMED).filter_map(|it| {
            Some(format!(
                "{} ({} against {})",
                it.habit.label(),
                it.figure(it.own),
                it.figure(it.rivals?)
            ))
        });
        (!striking.is_empty())
            .then(|| format!("It differs most from its rivals in {}.", words::list(each)))
    }

    fn mistake_in_words(&self, Mistake { game, mv, loss }: &Mistake) -> String {
        format!(
            "In year {}, seat {} chose to {}. Better by {} points: {}. See {}",
            mv.year,
            mv.seat,
            mv.played,
            points(*loss),
            mv.better,
            self.games[*game].address_of(mv)
        )
    }

    fn chart(&self) -> Figure {
        let phases = self.phases().map(|it| (it, "By phase"));
        let marks = phases.chain(self.cards().take(5).map(|it| (it, "By card"))).map(
            |((part, loss), panel)| {
                Mark::new(part.in_words().to_owned(), *loss)
                    .in_panel(panel)
                    .against(Reference::at(0.0))
            },
        );
        Figure::new("The chance that its moves lose", "Summed over the moves of a game.")
            .saying([BARS])
            .forests(marks, Scale::Gap, "points in a game")
    }

    fn habits_overview(&self) -> Option<Overview> {
        let has_rivals = self.habits.iter().any(|it| it.rivals.is_some());
        let (title, columns) = if has_rivals {
            ("Its habits beside its rivals'; * marks a sure difference", 3)
        } else {
            ("Its habits", 2)
        };
        let mut overview = Overview::new(title, &["", "its own", "its rivals'"][..columns]);
        for it in &self.habits {
            let own = it.figure(it.own) + if it.differs { " *" } else { "" };
            let row = [
                it.habit.label(),
                own,
                it.rivals.map_or(String::new(), |rivals| it.figure(rivals)),
            ];
            overview.rows.push(row[..columns].to_vec());
        }
        Some(overview).filter(|it| !it.rows.is_empty())
    }

    fn mistakes_overview(&self) -> Option<Overview> {
        let header = ["points lost", "year", "it chose to", "better", "replay"];
        let mut overview = Overview::new("The worst moves", header);
        for Mistake { game, mv, loss } in &self.mistakes {
            let address = self.games[*game].address_of(mv);
            overview.rows.push(vec![
                points(*loss),
                mv.year.to_string(),
                mv.played.clone(),
                mv.better.clone(),
                address,
            ]);
        }
        (!self.mistakes.is_empty()).then_some(Overview {
            fold_after: Some(SHOWN_MISTAKES),
            ends_in_links: true,
            ..overview
        })
    }

    fn losses_overview(&self) -> Option<Overview> {
        let mut overview = Overview::new(
            "The points that it loses in a game, by phase and by card",
            ["", "points"],
        );
        overview.rows.extend(
            self.phases()
                .chain(self.cards())
                .map(|(part, loss)| vec![part.in_words().to_owned(), points(*loss)]),
        );
        Some(overview).filter(|it| !it.rows.is_empty())
    }

    fn method(&self) -> String {
        let design = self.design;
        let labels = self.games.iter().flat_map(|game| &game.record.bots);
        let replaced =
            labels.filter(|&it| *it != design.player && !design.own_bots.contains_key(it));
        let replaced =
            words::groups(replaced, |label| *label).into_iter().map(|it| format!("`{}`", it.0));
        let exception = match words::some(replaced, 5) {
            replaced if replaced.is_empty() => replaced,
            replaced => format!(", with `{}` in place of {replaced}", design.substitute),
        };
        format!(
            "Each move was tried beside those that `{}` proposes, over many guesses at the cards that the \
             player could not see. Then `{}` played on in its seat, against its real rivals{exception}.",
            design.judge, design.successor
        )
    }
}
