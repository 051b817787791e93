//! What both benchmarks need: games of one bot against itself, as `capone run` plays them.

use std::cell::Cell;

use capone_bots::table::{Player, Table};
use capone_bots::{Alternative, Bot, Cancel, Prepared, Registry, Worth};
use capone_engine::{Deal, PlayerCount, Rules};

/// The seed of every benchmark's deals.
pub const SEED: u64 = 1;

/// A table under the standard rules with one bot in every seat.
pub struct SelfPlay {
    rules: Rules,
    bots: Vec<Box<dyn Bot>>,
    prepared: Prepared,
    cancel: Cancel,
}

/// The work in some games.
#[derive(Clone, Copy, Debug, Default)]
pub struct Work {
    /// Those of the finished games.
    pub decisions: u64,
    /// Search iterations. A forced move has none.
    pub iterations: u64,
}

impl SelfPlay {
    pub fn new(spec: &str, players: PlayerCount) -> Self {
        let registry = Registry::default();
        let spec = registry.parse(spec).expect("the bot is built in");
        let factory = registry.factory(&spec.name).expect("the bot is built in");
        let (rules, cancel) = (Rules::standard(players), Cancel::default());
        let prepared = factory.prepare(&spec.params, &rules, &cancel).expect("nothing cancels it");
        let create = |_| factory.create(&spec.params).expect("the parameters are checked");
        Self { bots: players.seats().map(create).collect(), rules, prepared, cancel }
    }

    /// Plays one deal, and returns its number of decisions; 0 if it stays unfinished.
    pub fn play(&mut self, deal: u64, explanations: Option<&dyn Fn(Alternative)>) -> u32 {
        let Self { rules, bots, prepared, cancel } = self;
        let deal = Deal::new(SEED, rules.players(), deal);
        let players = bots.iter_mut().map(|bot| Player { bot: bot.as_mut(), prepared, salt: 0 });
        let table = Table { rules, deal, cancel, explanations };
        let played = table.play(players, &mut ()).expect("built-in bots do not fail");
        let won = played.end.ending().is_some_and(|ending| !ending.winners.is_empty());
        if won { played.decisions } else { 0 }
    }

    /// Counts the work in the first deals.
    pub fn count(&mut self, deals: u64) -> Work {
        let iterations = Cell::new(0);
        let add = |alternative: Alternative| {
            if let Worth::Searched { visits, .. } = alternative.worth {
                iterations.set(iterations.get() + u64::from(visits));
            }
        };
        let decisions = (0..deals).map(|deal| u64::from(self.play(deal, Some(&add)))).sum();
        Work { decisions, iterations: iterations.get() }
    }
}
