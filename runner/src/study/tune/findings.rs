//! What a tuning run has to say: its learning curve, its result against its start, and `bot.toml`.

use capone_bots::BotSpec;
use capone_reports::analysis::{CellResult, games, interval, with_baselines};
use capone_reports::column::tables;
use capone_reports::measure::{Measure, Unit};
use capone_reports::report::{Overview, Report};
use capone_reports::stats::{ALPHA, Difference, Estimate, games_for_margin, quantile};
use capone_reports::table::{CellName, Field, ResultTable};
use capone_reports::words;
use serde::Deserialize;
use serde_json::Value as Json;

use super::design::TuneDesign;
use super::search::CurvePoint;
use crate::input::bots::free_label;
use crate::store::Run;

/// The smallest gain, in fair shares, that is worth more games to confirm.
const NOTABLE_GAIN: f64 = 0.05;

/// The start and the result, each alone against one field on the same deals.
struct StartAndTuned<'a> {
    start: CellResult<'a>,
    tuned: CellResult<'a>,
    gain: Option<Difference>,
}

fn pairs<'a>(cells: &[CellResult<'a>]) -> Vec<StartAndTuned<'a>> {
    let pair = |&[start, tuned]: &[CellResult<'a>; 2]| {
        let gain = Difference::paired(
            &tuned.tally.of(Measure::HERO),
            &start.tally.of(Measure::HERO),
            tuned.tally.deals,
        );
        StartAndTuned { start, tuned, gain }
    };
    with_baselines(cells).iter().map(pair).collect()
}

/// The mean gain over all tables, in fair shares (multiples of 1 / players).
///
/// The tables of one player count share their deals, so their standard errors are added, as if they
/// were perfectly correlated. That can only widen the interval.
fn overall(pairs: &[StartAndTuned<'_>]) -> Option<Estimate> {
    let (mut value, mut variance) = (0.0, 0.0);
    for tables in pairs.chunk_by(|a, b| a.tuned.players() == b.tuned.players()) {
        let weight = tables[0].tuned.players().get() as f64 / pairs.len() as f64;
        let gains = tables.iter().map(|pair| pair.gain).collect::<Option<Vec<_>>>()?;
        let error = weight * gains.iter().map(|gain| gain.error).sum::<f64>();
        value += weight * gains.iter().map(|gain| gain.value).sum::<f64>();
        variance += error * error;
    }
    let deals = pairs.iter().map(|pair| pair.tuned.tally.deals).min()?;
    let margin = quantile(ALPHA, deals) * variance.sqrt();
    Some(Estimate { value, low: value - margin, high: value + margin })
}

fn verdict(run: &Run, pairs: &[StartAndTuned<'_>]) -> String {
    let (Some(gain), Some(start)) = (overall(pairs), run.experiment().bots.first()) else {
        let is_start = |bot: &BotSpec| run.experiment().bot(&bot.label).is_some();
        return match best(run).filter(|_| !run.is_done()) {
            Some(bot) if is_start(&bot) => {
                "Tuning is not finished, and has found nothing yet. bot.toml holds the starting \
                 bot, unchanged."
            }
            Some(_) => {
                "Tuning is not finished. bot.toml holds the best bot so far, which is not yet \
                 confirmed."
            }
            None => "Tuning has no result yet.",
        }
        .to_owned();
    };
    let start = &start.label;
    if pairs.iter().all(|pair| pair.start.finished() + pair.tuned.finished() == 0) {
        return format!("Tuning found nothing better than {start}, since no game finished.");
    }
    let figure = format!(
        "on fresh deals its win rate differs by {}% of an even share (95% sure within {})",
        words::points(gain.value),
        words::points_range(gain)
    );
    match gain {
        _ if !run.is_done() => format!("The tuned bot is not yet confirmed: so far, {figure}."),
        Estimate { low, .. } if low > 0.0 => {
            format!("The tuned bot is better than {start}: {figure}.")
        }
        Estimate { high, .. } if high < 0.0 => {
            format!("Tuning found nothing better than {start}, and its result is worse: {figure}.")
        }
        Estimate { high, .. } if high < NOTABLE_GAIN => {
            format!("Tuning found nothing better than {start}: {figure}.")
        }
        _ => {
            let games = games_for_margin(run.experiment().games, gain.margin(), NOTABLE_GAIN / 2.0);
            format!(
                "The games are too few to tell whether the tuned bot is better than {start}: {figure}. {} should do.",
                words::games_flag(games.max(2 * run.experiment().games))
            )
        }
    }
}

pub(super) fn describe(
    design: &TuneDesign,
    run: &Run,
    cells: &[CellResult<'_>],
    report: &mut Report,
) {
    let pairs = pairs(cells);
    report.headline = verdict(run, &pairs);
    report.findings.push(report.headline.clone());
    if run.is_done() && overall(&pairs).is_some_and(|gain| gain.low <= 0.0) {
        report.findings.push(
            "bot.toml holds what the search ended on, which is not shown to be better. Keep your \
             starting bot, or search again with more `--trial-games`."
                .to_owned(),
        );
    }
    report.findings.extend(games::unfinished(cells));
    report.tables.push(learning_curve(run));
    if let Some(tuned) = result(run) {
        report.tables.extend([
            comparison(&pairs),
            games::summary(cells),
            games::bot_win_rates(cells),
        ]);
        report
            .overviews
            .extend([overview(&pairs), weights(design, &run.experiment().bots[0], tuned)]);
    }
    report.notes.push(format!(
        "The search has {} (rounds). Each tries {} sets of weights, with {} at each of three \
         tables for every player count.",
        words::counted(design.generations.into(), "generation"),
        design.candidates,
        words::counted(design.trial_games, "game")
    ));
}

fn result(run: &Run) -> Option<&BotSpec> {
    run.checkpoint.found.as_ref()?.bots.last()
}

/// The search's result or, if it was stopped, its best bot so far.
fn best(run: &Run) -> Option<BotSpec> {
    result(run).cloned().or_else(|| BotSpec::deserialize(&run.checkpoint.best_so_far).ok())
}

fn learning_curve(run: &Run) -> ResultTable {
    let mut table = ResultTable::new(
        tables::LEARNING_CURVE,
        "The best bot of each generation, alone at a table of the starting bot. Each rate is 95% sure \
         to lie between `ci_low` and `ci_high`.",
        "generation,games,win_rate,ci_low,ci_high,fair_share,strength,step_size",
    );
    let bots = &run.experiment().bots;
    let start = bots.first().map_or("", |bot| &bot.label);
    let lineup = format!("{} + {start}", free_label("champion", bots));
    // Only every second round holds points of the curve. The others rank candidates, and fail to
    // parse as points.
    let rounds = run.checkpoint.rounds.iter().map(Vec::<CurvePoint>::deserialize);
    let mut points: Vec<CurvePoint> = rounds.flatten().flatten().collect();
    points.sort_by_key(|point| point.players);
    for CurvePoint { generation, players, games, win_rate, fair_share, step } in points {
        let cell = CellName { variant: CellName::BASE.to_owned(), players, lineup: lineup.clone() };
        let win_rate = win_rate.map(|[value, low, high]| Estimate { value, low, high });
        let fields = [u64::from(generation).into(), games.into()].into_iter();
        let strength = win_rate.map(|it| Field::Number(it.value * players.get() as f64));
        let rest = [fair_share.map(Field::Rate).into(), strength.into(), Field::Number(step)];
        table.push(&cell, fields.chain(interval(win_rate, Unit::Rate)).chain(rest));
    }
    table
}

fn comparison(pairs: &[StartAndTuned<'_>]) -> ResultTable {
    let mut table = ResultTable::new(
        "tune",
        "The tuned and the starting bot, each alone against a field on the same fresh deals. Each \
         difference is 95% sure to lie between `ci_low` and `ci_high`.",
        "field,games,win_rate_tuned,win_rate_start,difference,ci_low,ci_high",
    );
    for StartAndTuned { start, tuned, gain } in pairs {
        let rates =
            [tuned, start].map(|played| played.value(Measure::HERO).map(Field::Rate).into());
        let fields = [tuned.cell.sides[1].as_str().into(), tuned.games().into()].into_iter();
        let gain = interval(gain.map(|gain| gain.estimate(ALPHA)), Unit::Rate);
        table.push(tuned.name(), fields.chain(rates).chain(gain));
    }
    table
}

fn overview(pairs: &[StartAndTuned<'_>]) -> Overview {
    let header = ["players", "against", "start", "tuned", "gain in points"];
    let mut overview = Overview::new("Win rates, alone against a table", header);
    for StartAndTuned { start, tuned, gain } in pairs {
        let [before, after] = [start, tuned]
            .map(|it| it.marked(it.value(Measure::HERO).map_or("-".into(), words::percent)));
        let gain = gain.map(|gain| gain.estimate(ALPHA)).map_or("-".into(), |gain| {
            format!("{} ±{}", words::points(gain.value), words::margin(gain.margin()))
        });
        let field = tuned.cell.sides[1].clone();
        overview.rows.push(vec![tuned.players().to_string(), field, before, after, gain]);
    }
    overview
}

/// The few weights that moved furthest within their range.
fn weights(design: &TuneDesign, start: &BotSpec, tuned: &BotSpec) -> Overview {
    let (before, after) = (design.space.point(start), design.space.point(tuned));
    let moves = before.iter().zip(after).map(|(before, after)| (after - before).abs());
    let mut moves: Vec<_> = moves.zip(&design.space.0).collect();
    moves.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut overview = Overview::new("The weights that moved most", ["weight", "start", "tuned"]);
    for (_, axis) in moves.into_iter().take(6) {
        let [before, after] = [start, tuned].map(|bot| bot.params.number(&axis.name).to_string());
        overview.rows.push(vec![axis.name.clone(), before, after]);
    }
    overview
}

/// The text of `bot.toml`.
pub(super) fn bot_file(run: &Run) -> Option<String> {
    let tuned = best(run)?;
    let verdict = verdict(run, &pairs(&run.played()));
    let mut text = format!("# Written by `capone tune`; give this file to --bot.\n# {verdict}\n");
    let seed = (tuned.seed != 0).then(|| Json::from(tuned.seed));
    let name = Json::from(tuned.name.as_str());
    let own = [("name", &name)].into_iter().chain(seed.as_ref().map(|seed| ("seed", seed)));
    for (key, value) in own.chain(tuned.params.iter()) {
        // A whole number beyond TOML's range is read from text as well.
        let value = toml::Value::try_from(value).unwrap_or_else(|_| value.to_string().into());
        text += &format!("{key} = {value}\n");
    }
    Some(text)
}
