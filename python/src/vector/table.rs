//! One of the games of a `VectorEnv`, with its opponents.

use std::sync::Arc;

use capone::Cancel;
use capone::bots::Prepared;
use capone::engine::owned::OwnedGame;
use capone::engine::staged::{self, Draft, Mask, Rows, StagedAction};
use capone::engine::{Deal, Rules, Seat};
use pyo3::prelude::*;

use crate::bot::{Equipment, Instance, Kind};
use crate::errors::failed;

/// What all tables share.
pub(super) struct Setup {
    pub(super) rules: Arc<Rules>,
    /// The seed of the deals.
    pub(super) seed: u64,
    pub(super) tables: u64,
    /// Clockwise from the learner; none in self-play.
    pub(super) opponents: Vec<Opponent>,
}

#[derive(Clone)]
pub(super) enum Opponent {
    BuiltIn(Arc<(Kind, Prepared)>),
    /// The `capone.Policy` with this index.
    Policy(usize),
}

impl Opponent {
    fn equipment<'a>(&'a self, cancel: &'a Cancel) -> Option<Equipment<'a>> {
        let Self::BuiltIn(bot) = self else { return None };
        Some(Equipment { kind: &bot.0, prepared: &bot.1, cancel })
    }
}

/// Why a table plays no further by itself.
pub(super) enum Pause {
    Learner,
    /// It awaits the policy with this index.
    Policy(usize),
    Over,
}

pub(super) struct Table {
    pub(super) game: OwnedGame,
    draft: Draft,
    /// That of the last row that was given out.
    pub(super) mask: Mask,
    index: u64,
    pub(super) games_begun: u64,
    /// The seat that the caller plays or, if it plays all, that it played last.
    pub(super) learner: Seat,
    /// As in [`Setup::opponents`]. A policy needs no instance.
    opponents: Vec<Option<Instance>>,
}

impl Table {
    pub(super) fn new(setup: &Setup, index: u64) -> PyResult<Self> {
        let instance = |opponent: &Opponent| match opponent {
            Opponent::BuiltIn(bot) => bot.0.instance().map(Some),
            Opponent::Policy(_) => Ok(None),
        };
        Ok(Self {
            game: OwnedGame::new(Arc::clone(&setup.rules), setup.seed, index),
            draft: Draft::default(),
            mask: Mask::NONE,
            index,
            games_begun: 0,
            learner: Seat::ALL[0],
            opponents: setup.opponents.iter().map(instance).collect::<PyResult<_>>()?,
        })
    }

    /// Begins the next game. No two tables share a deal, and the learner moves on by one seat.
    pub(super) fn begin(&mut self, setup: &Setup, cancel: &Cancel) -> PyResult<()> {
        let (rules, players) = (&setup.rules, setup.rules.players());
        let number = self.index + self.games_begun * setup.tables;
        self.learner = Seat::ALL[(self.index + self.games_begun) as usize % players.get()];
        self.games_begun += 1;
        self.game = OwnedGame::new(Arc::clone(rules), setup.seed, number);
        self.draft = Draft::default();
        let deal = Deal::new(setup.seed, players, number);
        let seated =
            self.opponents.iter_mut().zip(&setup.opponents).zip(players.rivals_of(self.learner));
        for ((instance, opponent), seat) in seated {
            if let Some((instance, with)) = instance.as_mut().zip(opponent.equipment(cancel)) {
                instance.start_game(with, rules, deal, seat)?;
            }
        }
        Ok(())
    }

    /// Takes an action of the seat to move.
    #[inline]
    pub(super) fn take(&mut self, action: StagedAction) -> PyResult<()> {
        let whole = self.draft.take(&self.game.get().view(), action);
        whole.map_or(Ok(()), |mv| self.game.play(mv).map_err(failed))
    }

    /// Lets the built-in opponents move for as long as it is their turn.
    #[inline]
    pub(super) fn play_on(&mut self, setup: &Setup, cancel: &Cancel) -> PyResult<Pause> {
        while self.game.get().ending().is_none() {
            let view = self.game.get().view();
            if setup.opponents.is_empty() || view.seat() == self.learner {
                self.learner = view.seat();
                return Ok(Pause::Learner);
            } else if cancel.is_cancelled() {
                return Err(failed("it was asked to stop"));
            }
            let mut rivals = setup.rules.players().rivals_of(self.learner);
            let place = rivals.position(|seat| seat == view.seat()).expect("it is a rival's turn");
            let opponent = &setup.opponents[place];
            if let Opponent::Policy(policy) = *opponent {
                return Ok(Pause::Policy(policy));
            }
            let seated = self.opponents[place].as_mut().zip(opponent.equipment(cancel));
            let (instance, with) = seated.expect("a built-in bot has an instance");
            let mv = instance.choose(with, &view)?;
            self.game.play(mv).map_err(failed)?;
        }
        Ok(Pause::Over)
    }

    /// Adds the row of the seat to move.
    #[inline]
    pub(super) fn observe(&mut self, rows: &mut Rows) {
        let (game, view) = (self.game.get(), self.game.get().view());
        self.mask = self.draft.mask(&view);
        rows.push(&self.mask, |row| staged::observe(game, view.seat(), &self.draft, row));
    }
}
