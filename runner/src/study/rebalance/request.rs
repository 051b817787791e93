//! The flags of `capone rebalance`, and how they become its design.

use capone_bots::BotSpec;
use capone_engine::{PlayerCount, Settings};
use capone_reports::cell::Cell;

use super::design::RebalanceDesign;
use super::levers::Lever;
use super::{length, printable, search};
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

/// Search for the smallest rule change that makes each player count fair, or for one edition to print
#[derive(clap::Args, Debug)]
#[command(
    after_help = "--games is for the measurement on fresh deals that follows the search.\n\n\
                  Example: capone rebalance --printable --minutes 45..75\n\
                  Or, for each player count by itself: capone rebalance --rules mine.toml --years 4..6"
)]
pub(crate) struct Rebalance {
    /// Search for one edition that a rulebook could carry: the same few changes at every player
    /// count, in round amounts, with no table by seat
    #[arg(long)]
    printable: bool,
    /// Let that edition change at most this many rules, from 1 to 8 [default: 4]
    #[arg(long, value_name = "N", requires = "printable", allow_negative_numbers = true,
        value_parser = clap::value_parser!(u8).range(1..=8))]
    max_changes: Option<u8>,
    /// Let the search change a rule within these values, as KEY=V1,V2 or KEY=FROM..TO:STEP; repeatable
    /// [default: setup.seat_bonus and setup.start_player, and invest.goal if a length is wanted; with
    /// --printable, rules of the order of play, the end, catching up and the action cards]
    #[arg(long, value_name = "KEY=VALUES")]
    vary: Vec<String>,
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
    const SEARCH_REVISION: u64 = 2;
    type Design = RebalanceDesign;

    fn plan(&self, mut planner: Planner<'_>) -> Result<Experiment> {
        let labels = panel::judges(&mut planner, &self.bot)?;
        let mixed = self.mixed.plan(&labels)?;
        let searched = mixed.lineups(&labels);
        let others = if self.printable { Vec::new() } else { other_styles(&mut planner)? };
        let adaptation = self.learn.plan(&mut planner)?;
        let is_learned = |bot: &BotSpec| labels.contains(&bot.label) && bot.name == "learned";
        let audition_field = (planner.bots.iter().any(is_learned))
            .then(|| planner.built_in(panel::AUDITION_FIELD))
            .transpose()?;
        let own =
            |players| planner.rulebook.settings(players).differences(&Settings::standard(players));
        let mut design = RebalanceDesign {
            tolerance: self.tolerance.tolerance,
            require_fair: self.require.is_given(),
            years: self.years,
            levers: self.levers(&planner).map_err(|error| error.about("--vary"))?,
            own_rules: PlayerCount::ALL.map(own).into(),
            search_games: 0,
            shown: adaptation::with_learners(
                &[&searched[..], &others].concat(),
                adaptation.as_ref(),
            ),
            searched,

            adaptation,
            minutes: self.minutes,
            seconds_per_turn: self.pace.pace(),
            mixed,
            printable: None,
            audition_field,
            measures_printed: planner
                .counts
                .iter()
                .any(|&it| !printed::changes(&planner.rulebook.settings(it)).is_empty()),
        };
        let games = if self.printable {
            let max_changes = self.max_changes.unwrap_or(MAX_CHANGES).into();
            printable::plan(&mut design, max_changes, self.search_games, &mut planner)?
        } else {
            plan_each_count(&mut design, self.search_games, &planner)?
        };
        Ok(planner.experiment(design, games))
    }
}

impl Rebalance {
    fn levers(&self, planner: &Planner<'_>) -> Result<Vec<Lever>> {
        let length_matters = self.years.or(self.minutes).is_some();
        if self.printable {
            printable::read_levers(&self.vary, length_matters, planner)
        } else {
            Lever::read_all(&self.vary, &planner.counts, length_matters)
        }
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

/// Sizes a search at each player count by itself, and returns the default games of the confirmation.
fn plan_each_count(
    design: &mut RebalanceDesign,
    search_games: Option<u64>,
    planner: &Planner<'_>,
) -> Result<u64> {
    let step_nanos = |lineups: &[String]| {
        planner.step_nanos(&Vec::<Cell>::from_iter(design.tables(&planner.counts, lineups)))
    };
    let enough = design.enough_games();
    let trials = search::FULL_TRIALS * step_nanos(&design.searched)?;
    let games =
        Budget { seconds: 180, most_games: 2 * enough }.games(2 * step_nanos(&design.shown)?);
    design.search_games =
        search_games.unwrap_or(Budget { seconds: 900, most_games: enough }.games(trials));
    Ok(games)
}
