//! The findings of a review for a reader.

use capone_engine::Phase;
use capone_reports::chart::{BARS, Figure, Mark, Reference, Scale};
use capone_reports::report::{Overview, Report};
use capone_reports::stats::Estimate;
use capone_reports::story::Commentary;
use capone_reports::words;
use serde_json::{Value as Json, json};

use super::design::ReviewDesign;
use super::findings::{Comparison, Game, LossInAGame, Mistake, Neglect, Part, ReviewFindings};
use super::habits::cards_in_words;
use crate::replay::{PERSON, stand_ins};
use crate::store::PAGE;
use crate::study::{Findings, ReplayPage};

/// The mistakes that get a sentence, and those that a page shows at first.
const TOLD_MISTAKES: usize = 3;
const SHOWN_MISTAKES: usize = 10;
/// The most parts, and the most habits, that a sentence names.
const MOST_NAMED: usize = 3;
/// A part of the moves that loses less than this in a game is not named.
const LEAST_NAMED_LOSS: f64 = 0.005;

impl Findings for ReviewFindings<'_> {
    fn headline(&self) -> String {
        let Some(total) = self.total_loss() else {
            return "No game has been reviewed yet.".to_owned();
        };
        let games = match (self.games.len() as u64, self.seats() as u64) {
            (games, seats) if seats == games => words::counted(games, "game"),
            (games, seats) => {
                format!("{} of {}", words::counted(seats, "seat"), words::counted(games, "game"))
            }
        };
        let overall = match self.mistakes.first() {
            None => format!("In {games} no move of {} was shown to be a mistake.", self.player()),
            Some(worst) => format!(
                "In {games} {} made {}, and the worst cost {} points of the chance to win. All moves of a seat together lost {} points in a game.",
                self.player(),
                words::counted(self.mistakes.len() as u64, "clear mistake"),
                whole_points(worst.loss.value),
                total.in_points()
            ),
        };
        let neglect = self.neglected.first().map(|it| self.neglect_in_words(it));
        Vec::from_iter(neglect.into_iter().chain([overall])).join(" ")
    }

    fn verdict(&self) -> Json {
        json!({
            "bot": self.design.player,
            "games": self.games.len(),
            "loss": self.total_loss().map(|it| it.mean),
            "mistakes": self.mistakes.len(),
            "never_uses": Vec::from_iter(self.neglected.iter().map(|it| it.card)),
        })
    }

    fn report(&self) -> Report {
        let worst = self.mistakes.iter().take(TOLD_MISTAKES).map(|it| self.mistake_in_words(it));
        Report {
            title: "Where was the game lost?",
            cautions: Vec::from_iter(self.caution()),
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
                "Only the six worst moves of a seat in a game can count as clear mistakes. A loss counts against the best \
 alternative that was found, and a game's losses can add up to more than the player's chance. A \
 stronger player also has more chance to lose, so only `capone compare` says which of two is better.".to_owned(),
            ],
            tables: self.tables(),
            ..Report::default()
        }
    }

    fn replay_pages(&self) -> Vec<ReplayPage> {
        let page = |game: &Game| {
            let mistakes = game.review.moves.iter().filter_map(|mv| {
                let comment = format!(
                    "By what the player could know, this loses {} points on average. Better: {}.",
                    whole_points(mv.mistake()?.value),
                    mv.better
                );
                Some((mv.step, comment))
            });
            let chances =
                game.review.chances.iter().map(|step| step.map(|it| f32::from(it) / 1000.0));
            let basis = stand_ins::basis(
                &self.design.substitute,
                game.record.bots.iter().filter(|it| !self.design.own_bots.contains_key(*it)),
            );
            let commentary = Commentary {
                chances: chances.collect(),
                basis,
                mistakes: mistakes.collect(),
                review: Some(PAGE),
            };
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
    format!("{} ±{:.1}", tenths(loss.value), loss.margin() * 100.0)
}

/// Adding 0 turns −0 into 0.
fn tenths(fraction: f64) -> String {
    format!("{:.1}", (fraction * 1000.0).round() / 10.0 + 0.0)
}

impl LossInAGame {
    fn in_points(self) -> String {
        self.estimate.map_or_else(|| tenths(self.mean), points)
    }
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

    fn neglect_in_words(&self, &Neglect { card, held, loss, rivals_use }: &Neglect) -> String {
        let rivals =
            rivals_use.map(|it| format!(", where the rivals used {}", words::whole_percent(it)));
        let cost = match loss.estimate.filter(|it| it.low > 0.0) {
            Some(loss) => {
                format!("That lost {} points of the chance to win in a game.", points(loss))
            }
            None => "The games are too few to tell how much that loses.".to_owned(),
        };
        format!(
            "{} never played {}: none of {held} was used{}. {cost}",
            words::capitalised(&self.player()),
            cards_in_words(card),
            rivals.unwrap_or_default(),
        )
    }

    fn phases(&self) -> impl Iterator<Item = &(Part, LossInAGame)> {
        self.losses.iter().filter(|it| matches!(it.0, Part::Phase(_)))
    }

    fn cards(&self) -> impl Iterator<Item = &(Part, LossInAGame)> {
        self.losses.iter().filter(|it| matches!(it.0, Part::Cards(_)))
    }

    fn losses_in_words(&self) -> Option<String> {
        let largest = |preposition: &str, parts: &mut dyn Iterator<Item = &(Part, LossInAGame)>| {
            let notable = parts.filter(|it| it.1.mean >= LEAST_NAMED_LOSS).take(MOST_NAMED);
            let each = words::list(notable.map(|(part, loss)| {
                format!("{} {preposition} {}", tenths(loss.mean), part.in_words())
            }));
            Some(each).filter(|it| !it.is_empty())
        };
        let by_card = largest("with", &mut self.cards()).map(|it| format!(" By card: {it}."));
        Some(format!(
            "Points lost in a game, by phase: {}.{}",
            largest("in", &mut self.phases())?,
            by_card.unwrap_or_default()
        ))
    }

    fn caution(&self) -> Option<String> {
        let ReviewDesign { judge, is_judge_lost, substitute, network, .. } = self.design;
        if *is_judge_lost {
            return Some(format!(
                "`{judge}` cannot play these rules, so do not trust this review. Leave out --judge."
            ));
        }
        (judge == substitute && substitute != network).then(|| format!(
        "`{network}` cannot play these rules, so `{judge}` is the judge. `capone train` makes a stronger one for --judge."
    ))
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
        (!striking.is_empty()).then(|| {
            format!("The habits that differ most from the rivals': {}.", words::list(each))
        })
    }

    fn mistake_in_words(&self, Mistake { game, mv, loss }: &Mistake) -> String {
        format!(
            "In year {} of game {}, as seat {}, the player chose to {}. Better by {} points: {}. It is shown in {}",
            mv.year,
            self.games[*game].record.game,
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
                let name = part.in_words().to_owned();
                let mark = loss
                    .estimate
                    .map_or(Mark::plain(name.clone(), loss.mean), |it| Mark::new(name, it));
                mark.in_panel(panel).against(Reference::at(0.0))
            },
        );
        Figure::new("The chance that the moves lose", "Summed over the moves of a game.")
            .saying([BARS])
            .forests(marks, Scale::Gap, "points in a game")
    }

    fn habits_overview(&self) -> Option<Overview> {
        let has_rivals = self.habits.iter().any(|it| it.rivals.is_some());
        let (title, columns) =
            if has_rivals { ("Habits; * marks a sure difference", 3) } else { ("Habits", 2) };
        let mut overview = Overview::new(title, &["", "the player", "the rivals"][..columns]);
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
        let header = ["points lost", "year", "played", "better", "replay"];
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
        let mut overview =
            Overview::new("Points lost in a game, by phase and by card", ["", "points"]);
        overview.rows.extend(
            self.phases()
                .chain(self.cards())
                .map(|(part, loss)| vec![part.in_words().to_owned(), loss.in_points()]),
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
             player could not see. Then `{}` played on in that seat, against the real rivals{exception}.",
            design.judge, design.successor
        )
    }
}
