//! The flags of `capone rebalance`, and how they become its design.

use capone_bots::BotSpec;
use capone_engine::{PlayerCount, Settings};
use capone_reports::cell::Cell;
use clap::Command;

use super::design::{Printable, RebalanceDesign};
use super::levers::LeverFlags;
use super::limits::Limit;
use super::{length, search};
use crate::error::{Error, Result};
use crate::experiment::Experiment;
use crate::input::numbers;
use crate::study::common::adaptation::{self, LearnFlags};
use crate::study::common::mixed::MixedFlag;
use crate::study::common::panel::{self, STYLES};
use crate::study::common::printed;
use crate::study::flags::{PaceFlag, RequireFair, ToleranceFlag};
use crate::study::{Budget, Planner, Study};

const MAX_CHANGES: u8 = 4;
const EXCEPTIONS: u8 = 2;
const LEARNERS_OF_A_PRINTABLE: u32 = 3;
/// A search trains some twenty learners, so each gets fewer games than in other studies.
const TRAIN_GAMES: u64 = 150_000;

/// A table that costs more than this many times the cheapest is too slow to screen with.
const SLOW: u64 = 4;
/// The worst seat of a printable edition is some points off, which needs no more games than these.
const MOST_PRINTABLE_GAMES: u64 = 20_000;
const SEARCH_SECONDS: u64 = 3_000;
const CONFIRMATION_SECONDS: u64 = 400;

/// Search for a few changes to the rules that make the game fair, and keep it the same game
#[derive(clap::Args, Debug)]
#[command(
    after_help = "--games is for the measurement on fresh deals that follows the search.\n\n\
                  Example: capone rebalance --printable --keep \"tiebreak_share<=60%\"\n\
                  Or, for each player count by itself: capone rebalance --rules mine.toml --years 4..6"
)]
pub(crate) struct Rebalance {
    /// Allow only what a rulebook could carry: a few changes for all player counts and a few
    /// exceptions, in round amounts, with no table by seat
    #[arg(long)]
    printable: bool,
    /// Let it change at most this many rules for all player counts, from 1 to 8 [default: 4]
    #[arg(long, value_name = "N", requires = "printable", allow_negative_numbers = true,
        value_parser = clap::value_parser!(u8).range(1..=8))]
    max_changes: Option<u8>,
    /// Let it also make this many changes for one player count each, from 0 to 8 [default: 2]
    #[arg(long, value_name = "N", requires = "printable", allow_negative_numbers = true,
        value_parser = clap::value_parser!(u8).range(0..=8))]
    exceptions: Option<u8>,
    /// Keep a metric within a limit at each player count, as "killings>=12", "tiebreak_share<=50%" or, as
    /// a multiple of your rules, "outright_share>=0.8x"; repeatable. It replaces the default on its
    /// metric, and "none" drops them all [default: outright_share 0.6x, killings 0.7x and skill_gain two
    /// thirds at least, and the length 0.75x to 1.25x]
    #[arg(long, value_name = "LIMIT")]
    keep: Vec<String>,
    #[command(flatten)]
    levers: LeverFlags,
    /// Also aim for a mean length within these years, as 4..6
    #[arg(long, value_name = "FROM..TO", value_parser = length::years)]
    years: Option<(f64, f64)>,
    /// Or within these minutes, as 45..75, at the pace of --seconds-per-turn
    #[arg(long, value_name = "FROM..TO", value_parser = length::minutes, conflicts_with = "years")]
    minutes: Option<(f64, f64)>,
    /// Make it fair for a table of this bot; repeatable [default: the panel, which is the four
    /// styles of heuristic, and learned]
    #[arg(long, value_name = "SPEC")]
    bot: Vec<String>,
    #[command(flatten)]
    mixed: MixedFlag,
    /// Play this many games to check one candidate [default: by the tolerance and the cost of the bots]
    #[arg(long, value_name = "N", value_parser = numbers::games, allow_negative_numbers = true)]
    search_games: Option<u64>,
    #[command(flatten)]
    learn: LearnFlags,
    #[command(flatten)]
    tolerance: ToleranceFlag,
    #[command(flatten)]
    pace: PaceFlag,
    #[command(flatten)]
    require: RequireFair,
}

impl Study for Rebalance {
    const NAME: &str = "rebalance";
    const CAN_SHARD: bool = false;
    const SEARCH_REVISION: u64 = 3;
    const OLDEST_MEASUREMENT: u64 = 2;
    type Design = RebalanceDesign;

    fn adjust_flags(command: Command) -> Command {
        let learn = "Have learned players adapt to the finalists, N to each of the best, and N new ones \
                     confirm the result; 0 for none [default: 3 with --printable, and otherwise none; without N: 1]";
        let train_games = "Let each of them learn from this many games [default: 150k]";
        command
            .mut_arg("learn", |it| it.help(learn))
            .mut_arg("train_games", |it| it.help(train_games))
    }

    fn plan(&self, mut planner: Planner<'_>) -> Result<Experiment> {
        let labels = panel::judges(&mut planner, &self.bot)?;
        let mixed = self.mixed.plan(&labels)?;
        let searched = mixed.lineups(&labels);
        let others = other_styles(&mut planner)?;
        let learners = if self.printable { LEARNERS_OF_A_PRINTABLE } else { 0 };
        let adaptation =
            self.learn.plan_with_defaults(learners, Some(TRAIN_GAMES), &mut planner)?;
        let is_learned = |bot: &BotSpec| labels.contains(&bot.label) && bot.name == "learned";
        let audition_field = (planner.bots.iter().any(is_learned))
            .then(|| planner.built_in(panel::AUDITION_FIELD))
            .transpose()?;
        let printable = self.printable.then(|| Printable {
            max_changes: self.max_changes.unwrap_or(MAX_CHANGES).into(),
            exceptions: self.exceptions.unwrap_or(EXCEPTIONS).into(),
        });
        let length_matters = self.years.or(self.minutes).is_some();
        let skill = panel::skill_players(&mut planner)?;
        let own = |players| planner.rulebook.settings(players);
        let mut design = RebalanceDesign {
            tolerance: self.tolerance.tolerance,
            require_fair: self.require.is_given(),
            limits: Vec::new(),
            years: self.years,
            minutes: self.minutes,
            seconds_per_turn: self.pace.pace(),
            levers: self.levers.read(
                printable.map(|it| it.exceptions),
                length_matters,
                &planner,
            )?,
            printable,
            own_rules: PlayerCount::ALL
                .map(|it| own(it).differences(&Settings::standard(it)))
                .into(),
            measures_printed: planner
                .counts
                .iter()
                .any(|&it| !printed::changes(&own(it)).is_empty()),
            search_games: 0,
            shown: adaptation::with_learners(
                &[&searched[..], &others].concat(),
                adaptation.as_ref(),
            ),
            searched,
            skill,
            slow: Vec::new(),
            mixed,
            adaptation,
            audition_field,
        };
        let limits = Limit::read_all(&self.keep, design.wanted_length(), &planner.counts);
        design.limits = limits.map_err(|error| error.about("--keep"))?;
        let games = size(&mut design, self.search_games, &mut planner)?;
        Ok(planner.experiment(design, games))
    }
}

/// Adds the styles that are not yet among the bots, and returns their labels.
fn other_styles(planner: &mut Planner<'_>) -> Result<Vec<String>> {
    let mut labels = Vec::new();
    for &style in STYLES {
        let bot = planner.runtime.registry.parse(style).map_err(Error::bad_input)?;
        if !planner.bots.iter().any(|it| (&it.name, &it.params) == (&bot.name, &bot.params)) {
            labels.push(planner.built_in(style)?);
        }
    }
    Ok(labels)
}

/// Sizes the search by the cost of its bots, and returns the default games of the fresh deals.
fn size(
    design: &mut RebalanceDesign,
    search_games: Option<u64>,
    planner: &mut Planner<'_>,
) -> Result<u64> {
    // Where `--bot` has left the learned player out, it still has a test of skill.
    let learned = Some(planner.built_in("learned")?).filter(|it| !design.searched.contains(it));
    let step_nanos = |lineups: &[String]| {
        planner.step_nanos(&Vec::<Cell>::from_iter(design.tables(&planner.counts, lineups)))
    };
    let costs = design.searched.chunks(1).map(step_nanos).collect::<Result<Vec<u64>>>()?;
    let cheapest = costs.iter().copied().min().unwrap_or_default();
    let slow = design.searched.iter().zip(costs).filter(|(_, cost)| *cost > SLOW * cheapest);
    let slow = Vec::from_iter(slow.map(|(label, _)| label.clone()));
    let slow_nanos = step_nanos(&slow)?;
    let search_nanos =
        search::nanos_per_search_game(step_nanos(&design.searched)? - slow_nanos, slow_nanos);

    // So many games bring a seat's standard error down to an eighth of the tolerance.
    let errors = 8.0 / design.tolerance;
    let enough = (0.2 * errors * errors).clamp(1.0, 1e9) as u64;
    let (most_searched, most_fresh) = match design.printable {
        Some(_) => (enough.min(MOST_PRINTABLE_GAMES), MOST_PRINTABLE_GAMES),
        None => (enough, 2 * enough),
    };
    let fresh = Budget { seconds: CONFIRMATION_SECONDS, most_games: most_fresh };
    let games = fresh.games(2 * step_nanos(&design.shown)?);
    let affordable =
        Budget { seconds: SEARCH_SECONDS, most_games: most_searched }.games(search_nanos);
    design.search_games = search_games.unwrap_or(affordable);
    design.slow = slow.into_iter().chain(learned).collect();
    Ok(games)
}
