//! The bots that stand in for a game's players, to show what chances such players have.

use capone_bots::table::{Player, Table};
use capone_bots::{Bot, BotError, BotSpec, Cancel, Prepared, Registry};
use capone_engine::record::Record;
use capone_engine::{Deal, Observer, Rules, Seats, Stage};
use capone_reports::chances::{Chances, Oddsmaker, Sampler};
use capone_reports::stats::{ALPHA, wilson};
use capone_reports::story::{self, Commentary};
use capone_reports::words;

use crate::error::{Error, Result};

/// The bot that stands in for a person, an outside program, or a bot that searches.
pub(crate) const SUBSTITUTE: &str = "learned";

/// The moves of the games to which an oddsmaker is fitted: about 600 games as printed.
const FITTED_DECISIONS: u32 = 90_000;

/// Those of an audition in one seat.
const AUDITION_DECISIONS: u32 = 20_000;

/// Whether a bot is quick enough for thousands of games, and can take over a seat in the middle of one.
pub(crate) fn can_stand_in(bot: &BotSpec, registry: &Registry) -> bool {
    let has_its_model = registry.model_of(bot).is_none_or(|it| registry.models().get(it).is_some());
    ["random", "greedy", "heuristic", "learned"].contains(&bot.name.as_str()) && has_its_model
}

/// The bot behind a label, if it can stand in for itself. A record names only labels, so without its
/// run's `bots` a label is read as a spec.
pub(crate) fn own_bot(label: &str, bots: &[BotSpec], registry: &Registry) -> Option<BotSpec> {
    let of_run = bots.iter().find(|bot| bot.label == label).cloned();
    of_run.or_else(|| registry.parse(label).ok()).filter(|bot| can_stand_in(bot, registry))
}

/// A sentence that says for which players the chances hold.
pub(crate) fn basis<'a>(
    substitute: &str,
    replaced: impl IntoIterator<Item = &'a String>,
) -> String {
    let replaced =
        words::groups(replaced, |label| *label).into_iter().map(|it| words::printable(it.0));
    let exception = match words::list(replaced) {
        replaced if replaced.is_empty() => replaced,
        replaced => format!(", with the bot {substitute} in place of {replaced}"),
    };
    format!(
        "The chances are an onlooker's who sees no hand. They are fitted to games among these players{exception}."
    )
}

/// The chances in a game of a run with these `bots`, or of a records file, which has none.
pub(crate) fn commentary(
    record: &Record,
    bots: &[BotSpec],
    registry: &Registry,
    cancel: &Cancel,
) -> Result<Commentary> {
    let substitute = registry.parse(SUBSTITUTE).map_err(Error::failed)?;
    let own = Vec::from_iter(record.bots.iter().map(|label| own_bot(label, bots, registry)));
    let seated = Vec::from_iter(own.iter().map(|bot| bot.as_ref().unwrap_or(&substitute)));
    let chances = chances(record, &seated, registry, cancel)?;
    let replaced = record.bots.iter().zip(&own).filter(|(_, bot)| bot.is_none()).map(|it| it.0);
    let basis = match chances.is_empty() {
        true => "No chances are shown, since games among these players do not end.".to_owned(),
        false => basis(SUBSTITUTE, replaced),
    };
    Ok(Commentary { chances, basis, ..Commentary::default() })
}

/// The chances after each step of a game, if these bots were in its seats. There are none if their
/// games do not end.
pub(crate) fn chances(
    record: &Record,
    seated: &[&BotSpec],
    registry: &Registry,
    cancel: &Cancel,
) -> Result<Vec<Chances>> {
    let rules = record.compile_rules().map_err(Error::bad_input)?;
    let oddsmaker =
        StandIns::new(seated, &rules, registry, cancel).and_then(|mut it| it.oddsmaker());
    let by_step = oddsmaker.map_err(Error::failed)?.map(|it| story::chances_by_step(record, &it));
    Ok(by_step.transpose().map_err(Error::bad_input)?.unwrap_or_default())
}

/// Some bots, by seat, ready to play under one set of rules.
pub(crate) struct StandIns<'a> {
    bots: Vec<(Box<dyn Bot>, Prepared)>,
    rules: &'a Rules,
    cancel: &'a Cancel,
}

impl<'a> StandIns<'a> {
    pub(crate) fn new(
        specs: &[&BotSpec],
        rules: &'a Rules,
        registry: &Registry,
        cancel: &'a Cancel,
    ) -> Result<Self, BotError> {
        let ready = |spec: &&BotSpec| {
            let factory = registry.factory(&spec.name).map_err(BotError::new)?;
            Ok((factory.create(&spec.params)?, factory.prepare(&spec.params, rules, cancel)?))
        };
        Ok(Self { bots: specs.iter().map(ready).collect::<Result<_, BotError>>()?, rules, cancel })
    }

    pub(crate) fn players(&mut self) -> Vec<Player<'_>> {
        let players = self.bots.iter_mut().map(|(bot, prepared)| Player {
            bot: bot.as_mut(),
            prepared,
            salt: 0,
        });
        players.collect()
    }

    /// An oddsmaker for these bots in these seats, unless none of their games has a winner.
    pub(crate) fn oddsmaker(&mut self) -> Result<Option<Oddsmaker>, BotError> {
        let mut sampler = Sampler::default();
        self.play(FITTED_DECISIONS, &mut sampler, |_| ())?;
        Ok((!sampler.samples.is_empty()).then(|| Oddsmaker::fitted_to(&sampler.samples)))
    }

    /// Plays games until they have so many moves together, and hands `visit` the winners of each.
    fn play(
        &mut self,
        decisions: u32,
        observer: &mut impl Observer,
        mut visit: impl FnMut(Seats),
    ) -> Result<(), BotError> {
        let Self { rules, cancel, .. } = *self;
        let (mut made, mut number) = (0, 0);
        while made < decisions {
            let deal = Deal::staged(0, Stage::Preparation, rules.players(), number);
            let played =
                Table { rules, deal, cancel, explanations: None }.play(self.players(), observer);
            let played = played.map_err(|failure| failure.cause)?;
            visit(played.end.ending().map_or(Seats::NONE, |ending| ending.winners));
            (made, number) = (made + played.decisions, number + 1);
        }
        Ok(())
    }
}

/// Whether `bot` surely wins less than its fair share, alone among `field` in each seat in turn.
pub(crate) fn is_outplayed(
    bot: &BotSpec,
    field: &BotSpec,
    rules: &Rules,
    registry: &Registry,
    cancel: &Cancel,
) -> Result<bool, BotError> {
    let (players, mut wins, mut games) = (rules.players(), 0.0, 0.0);
    for seat in players.seats() {
        let seated = Vec::from_iter(players.seats().map(|it| if it == seat { bot } else { field }));
        StandIns::new(&seated, rules, registry, cancel)?.play(
            AUDITION_DECISIONS,
            &mut (),
            |winners| {
                wins += f64::from(winners.contains(seat)) / winners.len().max(1) as f64;
                games += f64::from(!winners.is_empty());
            },
        )?;
    }
    Ok(games > 0.0 && wilson(wins / games, games, ALPHA).high < 1.0 / players.get() as f64)
}
