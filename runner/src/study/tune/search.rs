//! The generations of a tuning run.
//!
//! A bot that trains only against its latest self drifts, and can end in a truce. So at each player
//! count a candidate sits alone at three tables: of the present champion, of an earlier one, and of
//! one of the population.

use capone_bots::BotSpec;
use capone_engine::{PlayerCount, Stage, Stream};
use capone_executor::Lineups;
use capone_reports::analysis::CellResult;
use capone_reports::cell::Cell;
use capone_reports::measure::Measure;
use capone_reports::stats::ALPHA;
use serde::{Deserialize, Serialize};

use super::cmaes::CmaEs;
use super::design::TuneDesign;
use crate::driver::Driver;
use crate::error::Error;
use crate::halt::Halt;
use crate::input::bots::free_label;
use crate::store::SearchResult;

/// The first generation's spread, as a share of each weight's range.
const FIRST_STEP: f64 = 0.1;
/// The tables at which a candidate sits, at each player count.
const FIELDS: usize = 3;
/// A point of the learning curve has the games of so many trials.
const CURVE_TRIALS: u64 = 8;

/// A champion's result at a table of the start, on deals that had no part in choosing it.
#[derive(Serialize, Deserialize)]
pub(super) struct CurvePoint {
    pub(super) generation: u32,
    pub(super) players: PlayerCount,
    pub(super) games: u64,
    /// The rate, and the low and the high end of its interval.
    pub(super) win_rate: Option<[f64; 3]>,
    pub(super) fair_share: Option<f64>,
    pub(super) step: f64,
}

impl TuneDesign {
    /// What a generation plays at each player count, in multiples of `trial_games`.
    pub(super) fn trials_a_generation(&self) -> u64 {
        u64::from(self.candidates) * FIELDS as u64 + CURVE_TRIALS
    }
}

pub(super) fn run(design: &TuneDesign, driver: &mut Driver<'_>) -> Result<SearchResult, Halt> {
    let (experiment, registry) = (driver.experiment, &driver.runtime.registry);
    let (population, counts) = (&experiment.bots, experiment.player_counts());
    let start = population.first().ok_or_else(|| Error::bad_input("the run has no bot"))?;
    let bot_at = |point: &[f64], label: &str| {
        design.space.bot(point, start, &free_label(label, population), registry)
    };
    let trials = u64::from(design.generations) * design.trials_a_generation();
    driver.meter.expect(design.trial_games.saturating_mul(trials * counts.len() as u64));

    let mut stream = Stream::new(experiment.seed);
    let (point, candidates) = (design.space.point(start), design.candidates as usize);
    let mut strategy = CmaEs::new(point, FIRST_STEP, candidates, Stream::new(stream.bits()));
    let mut champions = vec![strategy.mean.clone()];
    driver.keep_best(start);
    for generation in 1..=design.generations {
        driver.meter.name_stage(format!("generation {generation}/{}", design.generations));
        let earlier = &champions[stream.below(champions.len() as u32) as usize];
        let mut bots =
            vec![bot_at(&strategy.mean, "champion")?, bot_at(earlier, "earlier champion")?];
        let mut cells = Vec::new();
        for (number, point) in strategy.ask().iter().enumerate() {
            let candidate = bot_at(point, &format!("candidate {}", number + 1))?;
            for (turn, &players) in (generation as usize..).zip(&counts) {
                let fields: [_; FIELDS] =
                    [&bots[0], &bots[1], &population[turn % population.len()]];
                cells.extend(
                    fields.map(|field| Cell::alone(players, &candidate.label, &field.label)),
                );
            }
            bots.push(candidate);
        }
        bots.extend_from_slice(population);
        let lineups = Lineups { bots: &bots, cells: &cells, stage: Stage::Search(2 * generation) };
        let fitness: Vec<f64> = driver.round(lineups, design.trial_games, |played| {
            played.chunks(FIELDS * counts.len()).map(fair_shares).collect()
        })?;
        strategy.tell(&fitness);
        champions.push(strategy.mean.clone());
        driver.keep_best(bot_at(&recent_mean(&champions), "tuned")?);
        let champion = bot_at(&strategy.mean, "champion")?;
        chart(design, driver, [champion, start.clone()], generation, strategy.step)?;
    }

    Ok(confirmation(bot_at(&recent_mean(&champions), "tuned")?, population, &counts))
}

/// The mean of the last quarter of the champions. They scatter around the best weights, so their
/// mean is better than any one of them. The first of the list is the start.
fn recent_mean(champions: &[Vec<f64>]) -> Vec<f64> {
    let generations = champions.len() - 1;
    let last = &champions[champions.len() - generations.div_ceil(4)..];
    let mean = |axis: usize| last.iter().map(|it| it[axis]).sum::<f64>() / last.len() as f64;
    (0..last[0].len()).map(mean).collect()
}

/// A candidate's wins at its tables, each in fair shares so that all player counts weigh alike.
fn fair_shares(tables: &[CellResult<'_>]) -> f64 {
    tables
        .iter()
        .map(|it| it.value(Measure::HERO).unwrap_or_default() * it.players().get() as f64)
        .sum()
}

/// Plays the round behind one generation's points of the learning curve. The driver stores them
/// with the round, and the findings read them from there.
fn chart(
    design: &TuneDesign,
    driver: &mut Driver<'_>,
    bots: [BotSpec; 2],
    generation: u32,
    step: f64,
) -> Result<Vec<CurvePoint>, Halt> {
    let alone = |players| Cell::alone(players, &bots[0].label, &bots[1].label);
    let cells: Vec<Cell> = driver.experiment.player_counts().into_iter().map(alone).collect();
    let point = |played: &CellResult<'_>| CurvePoint {
        generation,
        players: played.players(),
        games: played.games(),
        win_rate: played.estimate(Measure::HERO, ALPHA).map(|it| [it.value, it.low, it.high]),
        fair_share: played.fair_share(),
        step,
    };
    let lineups = Lineups { bots: &bots, cells: &cells, stage: Stage::Search(2 * generation + 1) };
    driver.round(lineups, design.trial_games * CURVE_TRIALS, |all| all.iter().map(point).collect())
}

/// Pairs of cells: the start, and then the result, alone against each of the population.
fn confirmation(tuned: BotSpec, population: &[BotSpec], counts: &[PlayerCount]) -> SearchResult {
    let mut cells = Vec::new();
    for &players in counts {
        for field in population {
            let baseline = Some(cells.len());
            cells.push(Cell::alone(players, &population[0].label, &field.label));
            cells.push(Cell { baseline, ..Cell::alone(players, &tuned.label, &field.label) });
        }
    }
    SearchResult { bots: [population, &[tuned]].concat(), cells }
}
