//! Judging the moves of one game: each is tried beside others, and the worst are measured again.

use std::sync::Arc;

use capone_bots::learned::Model;
use capone_bots::what_if::Analyst;
use capone_bots::{BotError, BotSpec, Cancel, Registry};
use capone_engine::record::Record;
use capone_engine::{Deal, Move, Seat, Stage, Stream, View};
use capone_reports::story;

use super::design::{ReviewDesign, moves_of};
use super::trials::{Trials, alternatives};
use super::verdicts::{JudgedMove, LEAST_LOSS, ReviewedGame};
use crate::error::{Error, Result};
use crate::experiment::Experiment;
use crate::replay::stand_ins::{self, StandIns};

/// A game with more moves to judge than this gets fewer redeals for each, down to this share.
const USUAL_MOVES: f64 = 36.0;
const LEAST_EFFORT: f64 = 0.125;

/// So many of a game's worst moves are measured again, on so many redeals, if they lost enough.
const CONFIRMED_MOVES: f64 = 6.0;
const CONFIRMING_REDEALS: usize = 2_000;

/// Reviews the game with this number among the design's.
pub(super) fn review_game(
    design: &ReviewDesign,
    number: usize,
    experiment: &Experiment,
    registry: &Registry,
    cancel: &Cancel,
) -> Result<ReviewedGame> {
    let record = design.record(number)?;
    let bot = |label: &str| {
        experiment
            .bot(label)
            .ok_or_else(|| Error::bad_input(format!("the review has no bot `{label}`")))
    };
    let seated =
        record.bots.iter().map(|label| bot(design.stand_in(label))).collect::<Result<Vec<_>>>()?;
    let chances = stand_ins::chances(&record, &seated, registry, cancel)?;

    let own = record.players.seats().filter(|seat| record.bots[seat.index()] == design.player);
    let effort = (USUAL_MOVES / moves_of(&design.player, &record) as f64).clamp(LEAST_EFFORT, 1.0);
    let (judge, successor) = (bot(&design.judge)?, bot(&design.successor)?);
    // A judge with a network of its own reads the hidden hands better under the rules that it knows.
    let model = registry.model_of(judge).or(registry.model_of(bot(&design.network)?));
    let model = model
        .and_then(|name| registry.models().get(name))
        .ok_or_else(|| Error::bad_input("the review has no network"))?;
    let deal = Deal::staged(experiment.seed, Stage::Confirmation, record.players, number as u64);

    let mut moves = Vec::new();
    for seat in own {
        let mut seated = seated.clone();
        seated[seat.index()] = successor;
        let setting = Setting {
            record: &record,
            seat,
            seated,
            judge,
            model: &model,
            effort,
            registry,
            cancel,
        };
        moves.extend(setting.review(&mut deal.seat(seat, 0))?);
    }
    moves.sort_by_key(|it| it.step);
    let in_thousandths = chances.iter().map(|step| step.map(|it| (it * 1000.0).round() as u16));
    Ok(ReviewedGame { chances: in_thousandths.collect(), moves })
}

/// All that the review of one seat in one game needs.
struct Setting<'a> {
    record: &'a Record,
    seat: Seat,
    /// By seat, the bots that play on after a move.
    seated: Vec<&'a BotSpec>,
    judge: &'a BotSpec,
    model: &'a Arc<Model>,
    /// The share of the usual redeals that its moves get.
    effort: f64,
    registry: &'a Registry,
    cancel: &'a Cancel,
}

impl Setting<'_> {
    fn review(&self, stream: &mut Stream) -> Result<Vec<JudgedMove>> {
        let rules = self.record.compile_rules().map_err(Error::bad_input)?;
        let ready = |specs: &[&BotSpec]| {
            StandIns::new(specs, &rules, self.registry, self.cancel).map_err(Error::failed)
        };
        let (mut table, mut judge) = (ready(&self.seated)?, ready(&[self.judge])?);
        let Some(oddsmaker) = table.oddsmaker().map_err(Error::failed)? else {
            return Err(Error::failed(
                "games under these rules do not end, so no move can be shown to lose one",
            ));
        };
        let (players, judge) = (&mut table.players(), &mut judge.players()[0]);

        let mut judged = Vec::new();
        self.each_move(|step, analyst, view, played| {
            let alternatives = alternatives(analyst, judge, view, played, stream)?;
            let mut trials = Trials { analyst, view, players, oddsmaker: &oddsmaker, stream };
            judged.extend(trials.judge(step, played, alternatives, self.effort)?);
            Ok(())
        })?;

        judged.sort_by(|a, b| b.0.loss.total_cmp(&a.0.loss));
        let worst = judged.iter().take_while(|it| it.0.loss >= LEAST_LOSS).count();
        let worst = worst.min((CONFIRMED_MOVES * self.effort).round().max(2.0) as usize);
        self.each_move(|step, analyst, view, played| {
            if let Some((judged, better)) = judged[..worst].iter_mut().find(|it| it.0.step == step)
            {
                let mut trials = Trials { analyst, view, players, oddsmaker: &oddsmaker, stream };
                judged.confirmation = Some(trials.loss(played, *better, CONFIRMING_REDEALS)?);
            }
            Ok(())
        })?;
        Ok(judged.into_iter().map(|(judged, _)| judged).collect())
    }

    /// Hands `visit` each move that the seat's own player made, with its step and an analyst who has seen what the seat has.
    fn each_move(
        &self,
        mut visit: impl FnMut(usize, &mut Analyst<'_>, &View<'_>, Move) -> Result<(), BotError>,
    ) -> Result<()> {
        let rules = self.record.compile_rules().map_err(Error::bad_input)?;
        let mut steps = story::steps_of_moves(self.record).map_err(Error::bad_input)?.into_iter();
        let mut stand_ins = self.record.made_by_stand_ins().into_iter();
        let (mut analyst, mut outcome) =
            (Analyst::new(self.model.clone(), &rules, self.cancel), Ok(()));
        let retraced = self.record.retrace(&mut (), |view, played| {
            let step = steps.next().expect("every move has a step");
            let is_stand_in = stand_ins.next().unwrap_or_default();
            if view.seat() == self.seat && outcome.is_ok() {
                analyst.follow(view);
                if !is_stand_in {
                    outcome = visit(step, &mut analyst, view, played);
                }
            }
        });
        retraced.map_err(Error::bad_input)?;
        outcome.map_err(Error::failed)
    }
}
