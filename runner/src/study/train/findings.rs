//! What a training run has to say: its learning curve, its results on fresh deals, and `bot.toml`.

use capone_reports::analysis::{CellResult, games, interval};
use capone_reports::column::tables;
use capone_reports::measure::{Measure, Unit};
use capone_reports::report::{Overview, Report};
use capone_reports::stats::{ALPHA, Estimate, wilson};
use capone_reports::table::{CellName, Field, ResultTable};
use capone_reports::words;

use super::design::TrainDesign;
use crate::input::bots::free_label;
use crate::input::models::TRAINED;
use crate::shell::path_word;
use crate::store::{LearningPoint, Run};

/// The trained bot's win rate at one table, in fair shares.
fn fair_shares(cell: &CellResult<'_>) -> Option<Estimate> {
    let fair = cell.fair_share().filter(|&fair| fair > 0.0)?;
    Some(cell.estimate(Measure::HERO, ALPHA)?.map(|rate| rate / fair))
}

fn field<'a>(cell: &CellResult<'a>) -> &'a str {
    &cell.cell.sides[1]
}

/// How the trained bot does alone among one bot, over all player counts.
fn result_among(label: &str, cells: &[CellResult<'_>]) -> Option<String> {
    let among = cells.iter().filter(|cell| field(cell) == label);
    let shares = among.map(|cell| Some((cell.players(), fair_shares(cell)?)));
    let shares: Vec<_> = shares.collect::<Option<_>>()?;
    let values = || shares.iter().map(|(_, share)| share.value);
    let (least, most) = (values().reduce(f64::min)?, values().reduce(f64::max)?);
    let wins = match (format!("{least:.2}"), format!("{most:.2}")) {
        _ if most == 0.0 => "no game".to_owned(),
        (_, most) if most == "0.00" => "hardly a game".to_owned(),
        (least, most) if least == most => format!("{least} times its fair share"),
        (least, most) => format!("{least} to {most} times its fair share"),
    };
    let counts = |holds: fn(&Estimate) -> bool| -> Vec<_> {
        shares.iter().filter(|(_, share)| holds(share)).map(|(players, _)| players).collect()
    };
    let (above, below) = (counts(|share| share.low > 1.0), counts(|share| share.high < 1.0));
    let verdict = match (above.len(), below.len()) {
        (all, _) if all == shares.len() => "so it is the stronger player there".to_owned(),
        (_, all) if all == shares.len() => "so it is the weaker player there".to_owned(),
        (0, 0) if most == 0.0 => "but these games are too few to show that it is weaker".to_owned(),
        (0, 0) => "which these games cannot tell from an equal match".to_owned(),
        (_, 0) => {
            format!("which is surely more than its share only with {} players", words::list(above))
        }
        _ => format!("which is surely less than its share with {} players", words::list(below)),
    };
    Some(format!("Alone at a table of `{label}`, the trained bot wins {wins}, {verdict}."))
}

fn headline(design: &TrainDesign, run: &Run, cells: &[CellResult<'_>]) -> String {
    if run.is_searching() {
        let (games, planned) = run
            .checkpoint
            .trainings
            .first()
            .map_or((0, design.train_games), |log| (log.games, log.planned));
        let (games, planned) = (words::count(games), words::count(planned));
        return format!(
            "Training stopped after {games} of {planned} games, so its network is not yet confirmed."
        );
    }
    match cells.first().and_then(|first| result_among(field(first), cells)) {
        Some(result) if run.is_done() => result,
        Some(result) => format!("Not yet confirmed by all its games: {result}"),
        None => {
            "The trained bot has no result yet, since too few of its games have ended.".to_owned()
        }
    }
}

pub(super) fn describe(
    design: &TrainDesign,
    run: &Run,
    cells: &[CellResult<'_>],
    report: &mut Report,
) {
    report.headline = headline(design, run, cells);
    report.findings.push(report.headline.clone());
    let is_stronger = |cell: &&CellResult<'_>| fair_shares(cell).is_some_and(|it| it.low > 1.0);
    let others = words::groups(cells, |cell| field(cell)).into_iter().skip(1);
    let (beaten, rest): (Vec<_>, Vec<_>) = others.partition(|it| it.1.iter().all(is_stronger));
    report.findings.extend(rest.iter().filter_map(|(label, _)| result_among(label, cells)));
    if !beaten.is_empty() {
        let beaten = words::list(beaten.iter().map(|(label, _)| label));
        report.findings.push(format!("It surely wins more than its share at a table of {beaten}."));
    }
    if design.exploits && cells.iter().any(|cell| fair_shares(cell).is_some()) {
        let meaning = if cells.iter().any(|cell| is_stronger(&cell)) {
            "What it wins beyond its share is how far this learner could exploit the bot. A better \
             one may find more, so the figure is a lower bound."
        } else {
            "These games show no exploit, which does not mean that the bot has no weakness. More \
             `--train-games`, or a better learner, may find one."
        };
        report.findings.push(meaning.to_owned());
    }
    report.findings.extend(games::unfinished(cells));
    report.tables.push(learning_curve(run));
    if !cells.is_empty() {
        report.tables.extend([
            measurement(cells),
            games::summary(cells),
            games::bot_win_rates(cells),
        ]);
        report.overviews.push(overview(cells));
    }
    if let Some(log) = run.checkpoint.trainings.first() {
        let bot = path_word(&run.dir.join("bot.toml"));
        let games = words::counted(log.games, "game");
        report.notes.push(format!(
            "It has learned from {games}, and its network is in {TRAINED}. To seat it, give any command \
             `--bot {bot}` and the same rules."
        ));
    }
}

fn learning_curve(run: &Run) -> ResultTable {
    let mut table = ResultTable::new(
        tables::LEARNING_CURVE,
        "The learner alone among each opponent, in the training games since the row before. It varies \
         its moves more there than in play. Each interval holds singly.",
        "train_games,field,games,win_rate,ci_low,ci_high,fair_share",
    );
    let learner = free_label("trained", &run.experiment().bots);
    let mut points: Vec<_> = run.checkpoint.trainings.iter().flat_map(|log| &log.curve).collect();
    points.sort_by_key(|point| (point.players, &point.field, point.trained));
    for LearningPoint { trained, players, field, games, wins } in points {
        let lineup = format!("{learner} + {field}");
        let cell = CellName { variant: CellName::BASE.to_owned(), players: *players, lineup };
        let win_rate = wilson(wins / *games as f64, *games as f64, ALPHA);
        let fields = [(*trained).into(), field.as_str().into(), (*games).into()].into_iter();
        let fair_share = Field::Rate(1.0 / players.get() as f64);
        table.push(&cell, fields.chain(interval(Some(win_rate), Unit::Rate)).chain([fair_share]));
    }
    table
}

fn measurement(cells: &[CellResult<'_>]) -> ResultTable {
    let mut table = ResultTable::new(
        "train",
        "The trained bot alone among each field, on fresh deals. Each interval holds singly.",
        "field,games,win_rate,ci_low,ci_high,fair_share",
    );
    for cell in cells {
        let fields = [field(cell).into(), cell.games().into()].into_iter();
        let win_rate = interval(cell.estimate(Measure::HERO, ALPHA), Unit::Rate);
        table.push(
            cell.name(),
            fields.chain(win_rate).chain([cell.fair_share().map(Field::Rate).into()]),
        );
    }
    table
}

fn overview(cells: &[CellResult<'_>]) -> Overview {
    let by_players = words::groups(cells, |cell| cell.players());
    let counts = by_players.iter().map(|(players, _)| format!("{players} players"));
    let header = ["alone at a table of".to_owned()].into_iter().chain(counts);
    let mut overview = Overview::new(
        "The trained bot's wins, where 1 is its fair share (± is what chance may account for)",
        header,
    );
    for (label, cells) in words::groups(cells, |cell| field(cell)) {
        let shares = cells.into_iter().map(|cell| with_interval(cell).unwrap_or("-".into()));
        overview.rows.push([label.to_owned()].into_iter().chain(shares).collect());
    }
    overview
}

/// `1.17 ±0.02`, or the ends of the interval where a `±` would reach past what is possible.
fn with_interval(cell: &CellResult<'_>) -> Option<String> {
    let shares = fair_shares(cell)?;
    let (Estimate { value, low, high }, margin) = (shares, shares.margin());
    Some(if value < margin || value + margin > cell.players().get() as f64 {
        format!("{value:.2} ({low:.2} to {high:.2})")
    } else {
        format!("{value:.2} ±{margin:.2}")
    })
}

/// The text of `bot.toml`, as soon as there is a network.
pub(super) fn bot_file(design: &TrainDesign, run: &Run) -> Option<String> {
    run.checkpoint.trainings.first()?;
    let headline = headline(design, run, &run.played());
    Some(format!(
        "# Written by `capone train`; give this file to --bot.\n# {headline}\nname = \"learned\"\nmodel = \"{TRAINED}\"\n"
    ))
}
