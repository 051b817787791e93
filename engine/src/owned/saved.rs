//! An owned game as a record, and back.

use std::sync::Arc;

use super::game::OwnedGame;
use super::known::Impossible;
use super::stacked::StackedYear;
use crate::record::{CardName, Record, Recorder};
use crate::{Card, CardCounts, Cast, Dealer, Event, Game, Move, Observer, Position, Stream};

impl OwnedGame {
    /// The game so far. `player` names whoever sits in a seat, unless the game came from a record.
    pub fn record(&self, player: &str) -> Record {
        let rules = self.rules();
        let blank = self.heading.as_deref().cloned().unwrap_or_else(|| {
            let players = vec![player.to_owned(); rules.players().get()];
            let blank = Record::blank(rules, self.seed, player.to_owned(), players);
            Record { game: self.deal, deal: self.deal, ..blank }
        });
        let mut recorder = Recorder(blank);
        let mut again = Game::observed(rules, self.first_dealer(), &mut recorder);
        for (_, mv) in self.moves() {
            again.play_observed(mv, &mut recorder).expect("it was legal the first time");
        }
        recorder.0
    }

    /// The stock from its top, which a record does not hold.
    pub fn stock(&self) -> Vec<CardName> {
        let mut dealer = self.get().dealer.clone();
        let cards = (0..self.get().position().stock()).flat_map(|_| dealer.draw_hand(1).iter());
        CardName::each(cards, self.rules())
    }

    /// The game where its record stops. Later years are dealt from the record's seed, which also
    /// shuffles the present year's stock unless that is given.
    pub fn from_record(record: &Record, stock: Option<&[CardName]>) -> Result<Self, Impossible> {
        let rules = Arc::new(record.compile_rules()?);
        let mut script = Script::default();
        record.replay(&mut script)?;
        let seed = record.seed.parse().map_err(|_| Impossible::Seed)?;

        let present = script.years.last_mut().expect("a record that replays has a year");
        let left = rules.deck().without(&present.cards.iter().copied().collect());
        let mut cards: Vec<Card> = left.cards().collect();
        match stock {
            None => Stream::new(seed).shuffle(&mut cards),
            Some(names) => {
                let named = names.iter().map(|name| name.card(&rules));
                cards = named.collect::<Result<_, _>>()?;
                if cards.iter().copied().collect::<CardCounts>() != left {
                    return Err(Impossible::Stock);
                }
            }
        }
        present.cards.extend(cards);

        let mut game =
            Self::stacked(Arc::clone(&rules), script.cast, script.years.into(), seed, record.deal);
        for mv in script.moves {
            game.play(mv).expect("the replay has checked it");
        }
        game.heading = Some(Arc::new(Record {
            years: Vec::new(),
            winners: Default::default(),
            abandoned: true,
            // Its times would not cover any further move.
            sitting: None,
            ..record.clone()
        }));
        Ok(game)
    }
}

/// The cast, cards and moves of a replay.
#[derive(Default)]
struct Script {
    cast: Cast,
    years: Vec<StackedYear>,
    moves: Vec<Move>,
}

impl Observer for Script {
    fn see(&mut self, event: Event, position: &Position<'_>) {
        match (event, self.years.last_mut()) {
            (Event::YearBegan, _) => {
                self.cast = position.cast();
                self.years.push(StackedYear { start: position.start_player(), cards: Vec::new() });
            }
            (Event::Dealt { hand, .. } | Event::Exchanged { drew: hand, .. }, Some(year)) => {
                year.cards.extend(hand.iter());
            }
            (Event::Chose { mv, .. }, _) => self.moves.push(mv),
            _ => {}
        }
    }
}
