//! Trying the moves of one decision, by what the player could know.
//!
//! A move's value is its mean over redeals of the hidden cards, and all moves of a decision get the same
//! redeals. One set of redeals picks the best alternative, and a fresh one measures it, since the best of
//! several noisy values is too high.

use capone_bots::BotError;
use capone_bots::table::Player;
use capone_bots::what_if::Analyst;
use capone_engine::record::WrittenMove;
use capone_engine::{Card, Move, Picks, Position, Seat, Stream, View};
use capone_reports::chances::{Handicaps, Oddsmaker};
use capone_reports::story::{Names, phrase};

use super::verdicts::{JudgedMove, Loss};

/// The alternatives that the judge names, and those that the network adds.
const FROM_EACH: usize = 4;
/// The rounds that pick the best alternative: their redeals, and how many alternatives each leaves.
const ROUNDS: [(f64, usize); 2] = [(96.0, 3), (192.0, 1)];
/// The redeals that measure its gain.
const MEASURING_REDEALS: f64 = 384.0;

/// The other moves that are worth a try: the judge's, the network's, and each change of one card in an
/// exchange.
pub(super) fn alternatives(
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
pub(super) struct Trials<'a, 'p> {
    pub(super) analyst: &'a Analyst<'a>,
    pub(super) view: &'a View<'a>,
    pub(super) players: &'a mut [Player<'p>],
    pub(super) oddsmaker: &'a Oddsmaker,
    pub(super) stream: &'a mut Stream,
}

impl Trials<'_, '_> {
    /// The verdict on the move that was played, and the better move; unless none looks better.
    pub(super) fn judge(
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
        let in_words = |mv| phrase::own_deed(view, mv, &Names::default());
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
    pub(super) fn loss(
        &mut self,
        played: Move,
        better: Move,
        redeals: usize,
    ) -> Result<Loss, BotError> {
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
