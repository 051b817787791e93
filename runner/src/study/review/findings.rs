//! What a review finds: the worst moves, the losses by phase and card, and the habits that stand out.

use std::collections::BTreeMap;

use capone_engine::record::Record;
use capone_engine::{CardKind, Phase, Rules};
use capone_reports::cell::CellName;
use capone_reports::measure::{Score, Unit};
use capone_reports::stats::{self, ALPHA, Estimate};
use capone_reports::tally::Moments;
use capone_reports::words;
use serde::Deserialize;

use super::design::ReviewDesign;
use super::habits::{Habit, HabitsObserver, cards_in_words};
use super::verdicts::{JudgedMove, ReviewedGame};
use crate::error::{Error, Result};
use crate::replay::cell_of;
use crate::store::Run;

/// Losses are summed in this part of a whole chance.
const PARTS: f64 = 100_000.0;
/// A player who has used none of at least so many copies of a card never uses it.
const FEWEST_UNUSED: i128 = 5;

/// A game that has been reviewed.
pub(super) struct Game {
    /// Its place among the review's games.
    pub(super) number: usize,
    pub(super) cell: CellName,
    pub(super) record: Record,
    pub(super) review: ReviewedGame,
    rules: Rules,
    /// By seat.
    habits: [BTreeMap<Habit, Score>; 6],
}

/// A move that surely lost some of its maker's chance.
pub(super) struct Mistake {
    /// The number of its game in the review.
    pub(super) game: usize,
    pub(super) mv: JudgedMove,
    pub(super) loss: Estimate,
}

/// A part of the moves, over which losses are summed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Part {
    All,
    Phase(Phase),
    /// All cards of one kind, in words: `offers`.
    Cards(String),
}

/// The chance that one seat loses in an average game.
#[derive(Clone, Copy)]
pub(super) struct LossInAGame {
    pub(super) mean: f64,
    /// It rests on how the games differ, so a single game has none.
    pub(super) estimate: Option<Estimate>,
}

/// A habit of the reviewed player beside its rivals'.
pub(super) struct Comparison {
    pub(super) habit: Habit,
    pub(super) own: Estimate,
    pub(super) rivals: Option<Estimate>,
    /// Whether the two surely differ, which is if their intervals do not overlap.
    pub(super) differs: bool,
}

/// An action card that the player never uses, and has made a mistake with.
pub(super) struct Neglect {
    pub(super) card: &'static str,
    pub(super) held: u64,
    pub(super) loss: LossInAGame,
    /// The share of theirs that the rivals used, if they used any.
    pub(super) rivals_use: Option<f64>,
}

pub(super) struct ReviewFindings<'a> {
    pub(super) design: &'a ReviewDesign,
    pub(super) games: Vec<Game>,
    /// The worst first.
    pub(super) mistakes: Vec<Mistake>,
    /// What one seat loses in a game, the largest first.
    pub(super) losses: Vec<(Part, LossInAGame)>,
    pub(super) habits: Vec<Comparison>,
    /// The costliest first.
    pub(super) neglected: Vec<Neglect>,
}

impl<'a> ReviewFindings<'a> {
    pub(super) fn new(design: &'a ReviewDesign, run: &Run) -> Result<Self> {
        let game = |(number, stored)| {
            let record = design.record(number)?;
            let mut observer = HabitsObserver::of(&record);
            record.replay(&mut observer).map_err(Error::bad_input)?;
            Ok(Game {
                number,
                cell: cell_of(&record),
                review: ReviewedGame::deserialize(stored).map_err(Error::bad_input)?,
                rules: record.compile_rules().map_err(Error::bad_input)?,
                habits: observer.scores,
                record,
            })
        };
        let games: Vec<Game> = (0..design.records.len())
            .zip(run.checkpoint.rounds.iter().map(Box::as_ref))
            .map(game)
            .collect::<Result<_>>()?;
        let moves =
            games.iter().flat_map(|game| game.review.moves.iter().map(|mv| (game.number, mv)));
        let mistakes = moves
            .filter_map(|(game, mv)| Some(Mistake { game, loss: mv.mistake()?, mv: mv.clone() }));
        let mut mistakes = Vec::from_iter(mistakes);
        mistakes.sort_by(|a, b| b.loss.value.total_cmp(&a.loss.value));

        let all = Vec::from_iter(&games);
        let (losses, own) =
            (losses(&all, &design.player), habits(&all, |label| label == design.player));
        let habits =
            compared(&own, &habits(&all, |label| label != design.player), games.len() as u64);
        let rivals_use = |card| {
            let rivals = habits.iter().find(|it| it.habit == Habit::Uses(card))?.rivals?;
            Some(rivals.value).filter(|&share| share > 0.0)
        };
        let neglected = losses.iter().filter(|it| it.1.mean > 0.0).filter_map(|(part, loss)| {
            own.iter().find_map(|(habit, sums)| {
                let &Habit::Uses(card) = habit else { return None };
                let is_neglected = sums.x() == 0
                    && sums.y() >= FEWEST_UNUSED
                    && mistakes.iter().any(|it| it.mv.card.as_deref() == Some(card));
                (is_neglected && *part == Part::Cards(cards_in_words(card))).then_some(Neglect {
                    card,
                    held: sums.y() as u64,
                    loss: *loss,
                    rivals_use: rivals_use(card),
                })
            })
        });
        let mut neglected = Vec::from_iter(neglected);
        // What sets the player apart from its rivals is told first.
        neglected.sort_by_key(|it| it.rivals_use.is_none());
        Ok(Self { design, games, mistakes, losses, habits, neglected })
    }

    /// The seats that were reviewed, over all games.
    pub(super) fn seats(&self) -> usize {
        self.games
            .iter()
            .flat_map(|game| &game.record.bots)
            .filter(|&it| *it == self.design.player)
            .count()
    }

    /// What one seat loses in a game with all its moves.
    pub(super) fn total_loss(&self) -> Option<LossInAGame> {
        self.losses.iter().find(|it| it.0 == Part::All).map(|it| it.1)
    }
}

impl Game {
    /// The name of its replay page.
    pub(super) fn page(&self) -> String {
        format!("replay-{}.html", self.number + 1)
    }

    /// The address of a move on that page.
    pub(super) fn address_of(&self, mv: &JudgedMove) -> String {
        format!("{}#{}", self.page(), mv.step + 1)
    }

    fn parts_of(&self, mv: &JudgedMove) -> impl Iterator<Item = Part> {
        let card = mv.card.as_ref().and_then(|name| self.rules.card_named(name).ok());
        let cards = card.map(|card| match card.kind() {
            CardKind::Illegal(_) => "illegal businesses".to_owned(),
            CardKind::Legal => "legal businesses".to_owned(),
            _ => cards_in_words(self.rules.card_name(card)),
        });
        [Part::All, Part::Phase(mv.phase)].into_iter().chain(cards.map(Part::Cards))
    }
}

/// By part, what one seat of `player` loses in one of these games, the largest first.
pub(super) fn losses(games: &[&Game], player: &str) -> Vec<(Part, LossInAGame)> {
    let parts =
        games.iter().flat_map(|game| game.review.moves.iter().flat_map(|mv| game.parts_of(mv)));
    let parts = words::groups([Part::All].into_iter().chain(parts), Part::clone);
    let loss = |(part, _): (Part, _)| {
        let mut sums = Moments::default();
        for game in games {
            let moves =
                game.review.moves.iter().filter(|mv| game.parts_of(mv).any(|it| it == part));
            let lost: f64 = moves.map(|mv| mv.loss).sum();
            let seats = game.record.bots.iter().filter(|&label| label == player).count();
            sums.add(Score { x: (lost * PARTS).round() as i64, y: seats as i64 });
        }
        let estimate = stats::mean(&sums, games.len() as u64, ALPHA)?.map(|it| it / PARTS);
        Some((
            part,
            LossInAGame { mean: estimate.value, estimate: (games.len() > 1).then_some(estimate) },
        ))
    };
    let mut losses = Vec::from_iter(parts.into_iter().filter_map(loss));
    losses.sort_by(|a, b| b.1.mean.total_cmp(&a.1.mean));
    losses
}

/// The habits of the players with some labels. Each game is one observation.
pub(super) fn habits(games: &[&Game], is_meant: impl Fn(&str) -> bool) -> BTreeMap<Habit, Moments> {
    let mut all = BTreeMap::<Habit, Moments>::new();
    for game in games {
        let mut together = BTreeMap::<&Habit, Score>::new();
        let seats = game.record.bots.iter().zip(&game.habits).filter(|(label, _)| is_meant(label));
        for (habit, score) in seats.flat_map(|(_, habits)| habits) {
            let sum = together.entry(habit).or_default();
            *sum = Score { x: sum.x + score.x, y: sum.y + score.y };
        }
        together
            .into_iter()
            .for_each(|(habit, score)| all.entry(habit.clone()).or_default().add(score));
    }
    all
}

/// A habit's value with its interval, from its sums over so many games.
pub(super) fn estimate(habit: &Habit, sums: &Moments, games: u64) -> Option<Estimate> {
    match habit.unit() {
        Unit::Rate => stats::clustered_rate(sums, games, ALPHA),
        unit => Some(stats::mean(sums, games, ALPHA)?.map(|it| it.max(0.0) * unit.scale())),
    }
}

fn compared(
    own: &BTreeMap<Habit, Moments>,
    rivals: &BTreeMap<Habit, Moments>,
    games: u64,
) -> Vec<Comparison> {
    let compare = |(habit, sums): (&Habit, &Moments)| {
        let own = estimate(habit, sums, games)?;
        let rivals = rivals.get(habit).and_then(|theirs| estimate(habit, theirs, games));
        let differs = games > 1 && rivals.is_some_and(|it| it.high < own.low || own.high < it.low);
        Some(Comparison { habit: habit.clone(), own, rivals, differs })
    };
    own.iter().filter_map(compare).collect()
}
