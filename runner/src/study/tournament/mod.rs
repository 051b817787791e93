//! `capone tournament`: a pool at mixed tables, and each bot alone against each other.

mod charts;
mod design;
mod earlier;
mod faults;
mod findings;
mod funding;
mod matchups;
mod ratings;
mod summary;
mod tables;

use std::num::NonZeroU32;
use std::path::PathBuf;

use capone_engine::names;

use capone_reports::cell::Cell;

use capone_reports::words;

use crate::error::{Error, Result};
use crate::experiment::Experiment;
use crate::input::{bot_folder, bots};
use crate::runtime::Runtime;
use crate::store::Argument;
use crate::study::{Design, Planner, Study, flags};
use crate::study::{Findings, Played};
use design::TournamentDesign;
use earlier::EarlierTournament;
use findings::TournamentFindings;
use funding::Funding;

/// The default pool. With `mcts` at its usual iterations, the budget would pay for only some ten
/// games a cell.
const POOL: [&str; 5] = ["random", "greedy", "heuristic", "mcts:iterations=40", "learned"];

/// Rate a pool of bots, at mixed tables and each alone against each other
#[derive(clap::Args, Debug)]
#[command(
    after_help = "Example: capone tournament --bot heuristic --bot greedy --bot \"exec:python3 my_bot.py\""
)]
pub(crate) struct Tournament {
    /// Add a bot to the pool, 2 to 32 in all; a folder adds every bot file in it [default: random, greedy, heuristic,
    /// mcts:iterations=40 and learned]
    #[arg(long, value_name = "SPEC")]
    bot: Vec<String>,
    /// Play only the mixed tables, and not each bot alone against each other
    #[arg(long)]
    no_matchups: bool,
    /// Play one game of each matchup for every N at the mixed tables [default: 1 with --games, and
    /// else by the time that the ratings leave]
    #[arg(long, value_name = "N", conflicts_with = "no_matchups", allow_negative_numbers = true,
        value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    matchup_stride: Option<u32>,
    /// Give this bot of the pool the rating 0, so that a change of one bot does not shift every rating
    /// [default: the pool's mean is 0]
    #[arg(long, value_name = "BOT", allow_hyphen_values = true)]
    anchor: Option<String>,
    /// Add the given bots to the pool of this finished tournament, and play only their games; its
    /// rules, players, games, seed, anchor and --on-fault are the defaults
    #[arg(long, value_name = "DIR")]
    add_to: Option<PathBuf>,
    /// What follows a bot's crash, timeout or illegal move: stop ends the run; with forfeit the bot loses
    /// that game, and a stand-in plays its seat to the end [default: stop]
    #[arg(long, value_name = "WHAT", value_parser = OnFault::read)]
    on_fault: Option<OnFault>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum OnFault {
    Stop,
    Forfeit,
}

impl OnFault {
    fn read(text: &str) -> Result<Self, String> {
        let name = |it| if it == Self::Stop { "stop" } else { "forfeit" };
        flags::word("choice", text, &[Self::Stop, Self::Forfeit], name)
    }
}

impl Study for Tournament {
    const NAME: &str = "tournament";
    const CAN_SHARD: bool = true;
    type Design = TournamentDesign;

    fn plan(&self, mut planner: Planner<'_>) -> Result<Experiment> {
        let (specs, mut forfeits) = (self.specs(&planner)?, false);
        let mut experiment = match &self.add_to {
            None => {
                check_size(if specs.is_empty() { POOL.len() } else { specs.len() })?;
                enlist(&specs, &POOL, &mut planner)?;
                let design =
                    TournamentDesign { anchor: self.anchor(&planner)?, ..Default::default() };
                let mut cells = cells(&planner, None, !self.no_matchups);
                let funding = self.or_as_given(Funding::by_cost(&cells, &planner)?, &planner);
                funding.apply(&mut cells);
                Experiment { cells, ..planner.experiment(design, funding.games) }
            }
            Some(dir) => {
                let earlier = EarlierTournament::load(dir, &planner);
                let earlier = earlier.map_err(|error| error.about("--add-to"))?;
                forfeits = earlier.experiment.has_forfeits();
                self.join(earlier, &specs, planner)?
            }
        };
        let forfeits = self.on_fault.map_or(forfeits, |it| it == OnFault::Forfeit);
        experiment.cells.iter_mut().for_each(|cell| cell.forfeits = forfeits);
        // The ratings are fitted to these games, so anyone must be able to fit them again.
        Ok(Experiment { per_game: true, ..experiment })
    }
}

impl Tournament {
    /// Those of `--bot`, with each folder's bot files in its place.
    fn specs(&self, planner: &Planner<'_>) -> Result<Vec<String>> {
        let Runtime { registry, base, .. } = planner.runtime;
        let expanded =
            bot_folder::expand(registry, base, &self.bot).map_err(|it| it.about("--bot"))?;
        expanded.warnings.iter().for_each(|warning| planner.runtime.warn(warning));
        Ok(expanded.specs)
    }

    /// `default`, unless a flag sizes the matchups. `--games` by itself holds for them too.
    fn or_as_given(&self, default: Funding, planner: &Planner<'_>) -> Funding {
        let given = self.matchup_stride.or(planner.given.contains(&"games").then_some(1));
        Funding { matchup_stride: given.map_or(default.matchup_stride, NonZeroU32::new), ..default }
    }

    /// Plans only the games of the given bots, with and against those of an earlier pool.
    fn join(
        &self,
        earlier: EarlierTournament,
        specs: &[String],
        mut planner: Planner<'_>,
    ) -> Result<Experiment> {
        let with_matchups = !self.no_matchups && earlier.has_matchups();
        let EarlierTournament { experiment: old, design } = earlier;
        enlist(specs, &[], &mut planner)?;
        let given = std::mem::replace(&mut planner.bots, old.bots.clone());
        for bot in given {
            let label = bot.label.clone();
            let changed = format!(
                "--bot: the pool already has a bot `{label}`, which differs from this one; give the \
                 new version a `label` of its own"
            );
            bots::enlist(&mut planner.bots, bot)
                .map_err(|_| Error::BadInput(changed).about("--bot"))?;
        }
        if planner.bots.len() == old.bots.len() {
            let pool = words::list(old.bots.iter().map(|bot| &bot.label));
            let why = format!("--add-to: name a new bot with --bot; the pool already has {pool}");
            return Err(Error::BadInput(why).about("--add-to"));
        }
        check_size(planner.bots.len())?;
        planner.counts = old.player_counts();
        let design =
            TournamentDesign { anchor: self.anchor(&planner)?.or(design.anchor), ..design };
        let mut cells = cells(&planner, Some(old.bots.len() as u8), with_matchups);
        // The pool has grown, so its games may have to; a matchup gets as many as the earlier ones.
        let games = old.games.max(funding::least_games(&planner));
        let earlier_stride = old.cells.iter().map(Cell::steps_a_game).max().unwrap_or(1);
        let matchup_stride = NonZeroU32::new((earlier_stride * games / old.games.max(1)) as u32);
        self.or_as_given(Funding { games, matchup_stride }, &planner).apply(&mut cells);
        let planned = planner.experiment(design, games);
        let seed = if planner.given.contains(&"seed") { planned.seed } else { old.seed };
        Ok(Experiment { seed, rules: old.rules, cells, ..planned })
    }

    /// The label of the bot that `--anchor` names.
    fn anchor(&self, planner: &Planner<'_>) -> Result<Option<String>> {
        let Some(name) = &self.anchor else { return Ok(None) };
        let labels: Vec<&String> = planner.bots.iter().map(|bot| &bot.label).collect();
        // Labels that differ only in letter case are different bots, so an exact match comes first.
        let exact = labels.iter().copied().find(|label| *label == name);
        let found = exact.or_else(|| names::find("bot", name, labels.iter().copied()).ok());
        let unknown = || {
            let labels = words::list(labels.iter().map(|label| format!("`{label}`")));
            let why = format!("--anchor: no bot is labelled `{name}`; the pool has {labels}");
            Error::BadInput(why).about("--anchor")
        };
        found.map(|label| Some(label.clone())).ok_or_else(unknown)
    }
}

/// Adds the bots of `specs`, or else `defaults`. If several cannot be read, the error names them all.
fn enlist(specs: &[String], defaults: &[&str], planner: &mut Planner<'_>) -> Result<()> {
    let Err(first) = planner.distinct_bots(specs, defaults) else { return Ok(()) };
    let Runtime { registry, base, .. } = planner.runtime;
    let errors =
        bots::read_each(registry, base, "--bot", specs).into_iter().filter_map(Result::err);
    match &Vec::from_iter(errors.map(|error| error.to_string()))[..] {
        [] => Err(first),
        [one] => Err(Error::bad_input(one).about("--bot")),
        all => {
            let why = format!("{} bots cannot be read:\n{}", all.len(), all.join("\n"));
            Err(Error::BadInput(why).about("--bot"))
        }
    }
}

fn check_size(bots: usize) -> Result<()> {
    let wrong = || Error::BadInput(format!("--bot: a pool has 2 to 32 bots, not {bots}"));
    (2..=32).contains(&bots).then_some(()).ok_or_else(|| wrong().about("--bot"))
}

/// At each player count the pool and the matchups, without those among the first `veterans` bots.
fn cells(planner: &Planner<'_>, veterans: Option<u8>, with_matchups: bool) -> Vec<Cell> {
    let labels: Vec<&str> = planner.bots.iter().map(|bot| bot.label.as_str()).collect();
    let pairs =
        (0..labels.len()).flat_map(|hero| (0..labels.len()).map(move |field| (hero, field)));
    let is_new = |&(hero, field): &(usize, usize)| {
        hero != field && hero.max(field) >= veterans.unwrap_or(0).into()
    };
    let pairs: Vec<_> = pairs.filter(|pair| with_matchups && is_new(pair)).collect();
    let mut cells = Vec::new();
    for &players in &planner.counts {
        cells.push(Cell { veterans, ..Cell::pool(players, &labels) });
        let alone =
            |&(hero, field): &(usize, usize)| Cell::alone(players, labels[hero], labels[field]);
        cells.extend(pairs.iter().map(|pair| Cell { auxiliary: true, ..alone(pair) }));
    }
    cells
}

impl Design for TournamentDesign {
    fn chosen_flag(&self, experiment: &Experiment) -> Option<Argument> {
        match experiment.cells.iter().find(|cell| cell.auxiliary) {
            None => Some(Argument::switch("no-matchups")),
            Some(matchup) => Some(Argument::flag("matchup-stride", matchup.stride?)),
        }
    }

    fn findings<'a>(&'a self, played: &'a Played<'a>) -> Result<Box<dyn Findings + 'a>> {
        Ok(Box::new(TournamentFindings::new(self, played)))
    }
}
