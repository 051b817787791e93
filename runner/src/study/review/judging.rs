//! Judging the moves of one game, each by what its maker could know.
//!
//! A move's value is its mean over redeals of the hidden cards, and all moves of a decision get the same
//! redeals. One set of redeals picks the best alternative, and a fresh one measures it, since the best of
//! several noisy values is too high.

use std::sync::Arc;

use capone_bots::learned::Model;
use capone_bots::table::Player;
use capone_bots::what_if::Analyst;
use capone_bots::{BotError, BotSpec, Cancel, Registry};
use capone_engine::record::{Record, WrittenMove};
use capone_engine::{Card, Deal, Move, Picks, Position, Seat, Stage, Stream, View};
use capone_reports::chances::{Handicaps, Oddsmaker};
use capone_reports::story::{self, phrase};

use super::design::ReviewDesign;
use super::verdicts::{JudgedMove, Loss, ReviewedGame};
use crate::error::{Error, Result};
use crate::experiment::Experiment;
use crate::replay::stand_ins::{self, StandIns};

/// The alternatives that the judge names, and those that the network adds.
const FROM_EACH: usize = 4;
/// The rounds that pick the best alternative: their redeals, and how many alternatives each leaves.
const ROUNDS: [(f64, usize); 2] = [(96.0, 3), (192.0, 1)];
/// The redeals that measure its gain.
const MEASURING_REDEALS: f64 = 384.0;
/// A game with more moves to judge than this gets fewer of those redeals for each, down to this share.
const USUAL_MOVES: f64 = 36.0;
const LEAST_EFFORT: f64 = 0.125;

/// So many of a game's worst moves are measured again, on so many redeals, if they lost this much.
const CONFIRMED_MOVES: usize = 6;
const CONFIRMING_REDEALS: usize = 2_000;
const LEAST_LOSS: f64 = 0.02;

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
    let moves = record.years.iter().flat_map(|year| &year.moves);
    let own_moves = moves.filter(|it| record.bots[it.seat.index()] == design.player).count();
    let effort = (USUAL_MOVES / own_moves as f64).clamp(LEAST_EFFORT, 1.0);
    let (judge, successor) = (bot(&design.judge)?, bot(&design.successor)?);
    // A judge with a network of its own reads the hidden hands better under the rules that it knows.
    let model = registry.model_of(judge).or(registry.model_of(bot(&design.substitute)?));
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
        let worst = worst.min((CONFIRMED_MOVES as f64 * self.effort.max(0.4)).round() as usize);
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

    /// Hands `visit` each of the seat's moves, with its step and an analyst who has seen what the seat has.
    fn each_move(
        &self,
        mut visit: impl FnMut(usize, &mut Analyst<'_>, &View<'_>, Move) -> Result<(), BotError>,
    ) -> Result<()> {
        let rules = self.record.compile_rules().map_err(Error::bad_input)?;
        let mut steps = story::steps_of_moves(self.record).map_err(Error::bad_input)?.into_iter();
        let (mut analyst, mut outcome) =
            (Analyst::new(self.model.clone(), &rules, self.cancel), Ok(()));
        let retraced = self.record.retrace(&mut (), |view, played| {
            let step = steps.next().expect("every move has a step");
            if view.seat() == self.seat && outcome.is_ok() {
                analyst.follow(view);
                outcome = visit(step, &mut analyst, view, played);
            }
        });
        retraced.map_err(Error::bad_input)?;
        outcome.map_err(Error::failed)
    }
}

/// The other moves that are worth a try: the judge's, the network's, and each change of one card in an
/// exchange.
fn alternatives(
    analyst: &mut Analyst<'_>,
    judge: &mut Player<'_>,
    view: &View<'_>,
    played: Move,
    stream: &mut Stream,
) -> Result<Vec<Move>, BotError> {
    let judges = analyst.opinion_of(judge, view, Stream::new(stream.bits()))?;
    let networks = analyst.likely_moves(view);
    let changes = (0..view.hand().len()).filter_map(|place| with_card_changed(played, place));
    let proposed = judges.into_iter().take(FROM_EACH).chain(networks.into_iter().take(FROM_EACH));
    // With two copies of a card, two exchanges can be the same move.
    let written = |mv| WrittenMove::new(mv, view.hand(), view.rules());
    let mut moves = vec![played];
    for mv in proposed.chain(changes).filter(|&mv| view.check(mv).is_ok()) {
        if moves.iter().all(|&known| written(known) != written(mv)) {
            moves.push(mv);
        }
    }
    Ok(moves.split_off(1))
}

/// An exchange that keeps the card at a place if `mv` gives it up, and the other way round.
fn with_card_changed(mv: Move, place: usize) -> Option<Move> {
    let Move::Exchange(picks) = mv else { return None };
    Some(Move::Exchange(Picks::from_bits(picks.bits() ^ 1 << place)))
}

/// The trials of moves at one decision.
struct Trials<'a, 'p> {
    analyst: &'a Analyst<'a>,
    view: &'a View<'a>,
    players: &'a mut [Player<'p>],
    oddsmaker: &'a Oddsmaker,
    stream: &'a mut Stream,
}

impl Trials<'_, '_> {
    /// The verdict on the move that was played, and the better move; unless none looks better.
    fn judge(
        &mut self,
        step: usize,
        played: Move,
        alternatives: Vec<Move>,
        effort: f64,
    ) -> Result<Option<(JudgedMove, Move)>, BotError> {
        // Each with the sum of its gains over the played move.
        let mut leading = Vec::from_iter(alternatives.into_iter().map(|mv| (mv, 0.0)));
        let mut first_ranking = Vec::new();
        for (redeals, kept) in ROUNDS {
            let moves = Vec::from_iter(leading.iter().map(|it| it.0));
            for _ in 0..(redeals * effort) as usize {
                let gains = self.gains(played, &moves)?;
                leading.iter_mut().zip(gains).for_each(|(it, gain)| it.1 += gain);
            }
            leading.sort_by(|a, b| b.1.total_cmp(&a.1));
            if first_ranking.is_empty() {
                first_ranking.extend(leading.iter().map(|it| it.0));
            }
            leading.truncate(kept);
        }
        let Some(&(better, _)) = leading.first().filter(|it| it.1 > 0.0) else { return Ok(None) };
        let loss = self.loss(played, better, (MEASURING_REDEALS * effort) as usize)?.mean;

        let (view, position) = (self.view, self.view.position());
        let in_words = |mv| {
            let (verb, rest) = phrase::deed(position, Some(view.hand()), mv);
            format!("{verb} {rest}")
        };
        let card = played.card().or_else(|| most_missed(view, [played, better], &first_ranking));
        let judged = JudgedMove {
            step,
            seat: view.seat(),
            year: position.year(),
            phase: position.phase(),
            card: card.map(|card| view.rules().card_name(card).to_owned()),
            played: in_words(played),
            better: in_words(better),
            loss,
            confirmation: None,
        };
        Ok(Some((judged, better)))
    }

    /// What `better` gains over `played`, on so many fresh redeals.
    fn loss(&mut self, played: Move, better: Move, redeals: usize) -> Result<Loss, BotError> {
        let gains = (0..redeals).map(|_| Ok(self.gains(played, &[better])?[0]));
        let (gains, count) = (gains.collect::<Result<Vec<f64>, BotError>>()?, redeals as f64);
        let mean = gains.iter().sum::<f64>() / count;
        let squares: f64 = gains.iter().map(|gain| (gain - mean) * (gain - mean)).sum();
        Ok(Loss { mean, standard_error: (squares / (count - 1.0) / count).sqrt() })
    }

    /// What each of `moves` gains over `played` in one fresh redeal.
    fn gains(&mut self, played: Move, moves: &[Move]) -> Result<Vec<f64>, BotError> {
        if moves.is_empty() {
            return Ok(Vec::new());
        }
        let redeal = self.analyst.redeal(self.view, self.stream);
        let mut chance_after = |mv| {
            let reached = self.analyst.play_on(self.view, mv, &redeal, self.players)?;
            Ok(chance_at(&reached, self.view.seat(), self.oddsmaker))
        };
        let as_played = chance_after(played)?;
        moves.iter().map(|&mv| Ok(chance_after(mv)? - as_played)).collect()
    }
}

/// A seat's chance at a year's deal, or its share of the win at the game's end.
fn chance_at(position: &Position<'_>, seat: Seat, oddsmaker: &Oddsmaker) -> f64 {
    match position.ending() {
        Some(ending) => {
            f64::from(ending.winners.contains(seat)) / ending.winners.len().max(1) as f64
        }
        None => oddsmaker.chances(position, Handicaps::BY_SEAT)[seat.index()].into(),
    }
}

/// Of the cards that the played exchange gave up and the better one keeps, the one that was best to keep
/// by itself. `ranking` has the alternatives, the best first.
fn most_missed(view: &View<'_>, exchanges: [Move; 2], ranking: &[Move]) -> Option<Card> {
    let [played @ Move::Exchange(given), Move::Exchange(instead)] = exchanges else { return None };
    let missed = (0..view.hand().len()).filter(|&at| given.contains(at) && !instead.contains(at));
    let rank = |&place: &usize| {
        ranking.iter().position(|&mv| Some(mv) == with_card_changed(played, place))
    };
    view.hand().get(missed.min_by_key(|place| rank(place).unwrap_or(usize::MAX))?)
}
