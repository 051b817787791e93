//! The flags of `capone review`, and how they become its games and its bots.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use capone_bots::BotSpec;
use capone_engine::record::Record;
use capone_reports::words;
use clap::Command;

use super::design::{ReviewDesign, moves_of};
use crate::error::{Error, Result};
use crate::experiment::Experiment;
use crate::input::bots::free_label;
use crate::replay::{Choice, GamesOf, Wanted, stand_ins};
use crate::study::common::panel::AUDITION_FIELD;
use crate::study::{Planner, Study};

/// About a minute on two cores.
const USUAL_GAMES: u64 = 40;
/// Each game is stored with the review, and gets a page.
const MOST_GAMES: u64 = 1_000;

/// The shared flags that mean nothing here.
const UNFIT_FLAGS: [&str; 4] = ["rules", "set", "per_game", "records"];

/// Find a bot's or a person's worst moves in a run or in records, and compare its habits with its rivals'
#[derive(clap::Args, Debug)]
#[command(after_help = "Example: capone compare mine.toml heuristic --out duel\n\
    Then:    capone review duel --bot mine")]
pub(crate) struct Review {
    /// The folder of a run, a file of game records, or a folder of such files
    dir: PathBuf,
    /// Review the player with this label [default: the only one, or the person]
    #[arg(long, value_name = "LABEL", allow_hyphen_values = true)]
    bot: Option<String>,
    /// Have this bot propose better moves, and play on after them [default: learned, or heuristic under
    /// rules that learned cannot play]
    #[arg(long, value_name = "SPEC")]
    judge: Option<String>,
    /// Take games of this variant, as the CSV files name it [default: the first]
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    variant: Option<String>,
    /// Take games of this line-up, as the CSV files name it [default: all that seat the player]
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    lineup: Option<String>,
}

impl Study for Review {
    const NAME: &str = "review";
    const CAN_SHARD: bool = false;
    const PLAYS_NO_CELLS: bool = true;
    type Design = ReviewDesign;

    fn adjust_flags(command: Command) -> Command {
        let hidden = UNFIT_FLAGS
            .iter()
            .fold(command, |command, name| command.mut_arg(name, |it| it.hide(true)));
        hidden
            .mut_arg("games", |it| {
                it.help(format!("Review this many games [default: {USUAL_GAMES}]"))
            })
            .mut_arg("players", |it| it.help("Take games of these player counts: 4, 3,5 or 3-6"))
    }

    fn plan(&self, mut planner: Planner<'_>) -> Result<Experiment> {
        let (runtime, games) = (planner.runtime, planner.experiment((), USUAL_GAMES).games);
        check_flags(&planner.given, games)?;
        let given_judge =
            self.judge.as_ref().map(|spec| planner.bot("--judge", spec)).transpose()?;
        if planner.bots.iter().any(capone_outside::is_outside) {
            let why = "--judge: an outside program or a policy cannot take over a seat in the middle of a game; name a built-in bot";
            return Err(Error::bad_input(why).about("--judge"));
        }
        let choice = Choice {
            game: None,
            players: None,
            variant: self.variant.clone(),
            lineup: self.lineup.clone(),
        };
        let wanted = Wanted {
            label: self.bot.as_deref(),
            counts: &planner.counts,
            choice,
            games: games as usize,
        };
        let GamesOf { label: player, records, bots } =
            wanted.find(&runtime.path(&self.dir), runtime)?;
        if records.iter().all(|record| moves_of(&player, record) == 0) {
            return Err(Error::BadInput(format!(
                "{}: `{player}` has made no move there",
                self.dir.display()
            )));
        }

        let network = planner.built_in(stand_ins::SUBSTITUTE)?;
        let is_learned_lost = is_outplayed(&network, &records, &planner)?;
        let substitute =
            if is_learned_lost { planner.built_in(AUDITION_FIELD)? } else { network.clone() };
        let judge = given_judge.unwrap_or(substitute.clone());
        let is_quick = planner
            .bots
            .iter()
            .any(|it| it.label == judge && stand_ins::can_stand_in(it, &runtime.registry));
        let successor = if is_quick { judge.clone() } else { substitute.clone() };
        let is_judge_lost =
            successor != substitute && is_outplayed(&successor, &records, &planner)?;

        let (mut own_bots, mut rules) = (BTreeMap::new(), BTreeMap::new());
        for label in BTreeSet::from_iter(records.iter().flat_map(|record| &record.bots)) {
            let Some(bot) = stand_ins::own_bot(label, &bots, &runtime.registry) else { continue };
            let known = planner.bots.iter().find(|&it| *it == bot).map(|it| it.label.clone());
            let enlisted = known.unwrap_or_else(|| {
                // The judge may have the same label, and another network.
                let label = free_label(label, &planner.bots);
                planner.bots.push(BotSpec { label: label.clone(), ..bot });
                label
            });
            own_bots.insert(label.clone(), enlisted);
        }
        for record in &records {
            let settings = record.compile_rules().map_err(Error::bad_input)?.settings().to_json();
            rules.entry(record.players.to_string()).or_insert(settings);
        }
        let games = records.len() as u64;
        let records =
            records.iter().map(|it| serde_json::to_string(it).expect("a record is plain data"));
        let design = ReviewDesign {
            player,
            judge,
            successor,
            is_judge_lost,
            substitute,
            network,
            own_bots,
            records: records.collect(),
        };
        Ok(Experiment { games, rules, ..planner.experiment(design, games) })
    }
}

/// Refuses the [`UNFIT_FLAGS`], and too many games.
fn check_flags(given: &[&str], games: u64) -> Result<()> {
    if let Some(name) = UNFIT_FLAGS.iter().find(|it| given.contains(it)) {
        let flag = format!("--{}", name.replace('_', "-"));
        let why = format!(
            "{flag}: a review plays no games of its own, and takes its rules from those that it reviews; leave it out"
        );
        return Err(Error::BadInput(why).about(&flag));
    } else if games > MOST_GAMES {
        let why = format!("--games: a review takes at most {} games", words::count(MOST_GAMES));
        return Err(Error::BadInput(why).about("--games"));
    }
    Ok(())
}

/// Whether the bot with this label fails its audition under the changed rules of any of these games.
fn is_outplayed(label: &str, records: &[Record], planner: &Planner<'_>) -> Result<bool> {
    let (registry, cancel) = (&planner.runtime.registry, &planner.runtime.cancel);
    let Some(bot) = planner.bots.iter().find(|it| it.label == label && it.name == "learned") else {
        return Ok(false);
    };
    let field = registry.parse(AUDITION_FIELD).map_err(Error::failed)?;
    let changed = records.iter().filter(|record| !record.rules.is_empty());
    for (_, alike) in
        words::groups(changed, |it| (it.players, serde_json::json!(it.rules).to_string()))
    {
        let rules = alike[0].compile_rules().map_err(Error::bad_input)?;
        if stand_ins::is_outplayed(bot, &field, &rules, registry, cancel).map_err(Error::failed)? {
            return Ok(true);
        }
    }
    Ok(false)
}
