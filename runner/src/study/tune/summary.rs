//! The findings of `tune` for a reader, and its `bot.toml`.

use capone_bots::BotSpec;
use capone_reports::analysis::games;
use capone_reports::cell::CellName;
use capone_reports::chart::{Across, BARS, Figure, Mark, Reference, Scale, Span, Style};
use capone_reports::measure::Measure;
use capone_reports::report::{Overview, Report};
use capone_reports::stats::{ALPHA, Estimate};
use capone_reports::table::ResultTable;
use capone_reports::words;
use serde_json::{Value as Json, json};

use super::design::TuneDesign;
use super::findings::{StartAndTuned, TuneFindings, TuneVerdict};
use super::search::CurvePoint;
use crate::input::bots::free_label;
use crate::study::{Findings, OwnFile, Played};

const BOT_FILE: &str = "bot.toml";

impl Findings for TuneFindings<'_> {
    fn headline(&self) -> String {
        let (experiment, file) =
            (self.played.run.experiment(), self.played.measured_file(BOT_FILE));
        let (Some(gain), Some(start)) = (self.gain, experiment.bots.first()) else {
            return match self.best.as_ref().filter(|_| !self.played.run.is_done()) {
                Some(bot) if experiment.bot(&bot.label).is_some() => format!(
                    "Tuning is not finished, and has found nothing yet. {file} holds the starting \
                     bot, unchanged."
                ),
                Some(_) => format!(
                    "Tuning is not finished. {file} holds the best bot so far, which is not yet \
                     confirmed."
                ),
                None => "Tuning has no result yet.".to_owned(),
            };
        };
        let start = &start.label;
        let figure = format!(
            "on fresh deals its win rate differs by {}% of an even share (95% sure within {})",
            words::points(gain.value),
            words::points_range(gain)
        );
        match self.verdict {
            TuneVerdict::Unconfirmed => {
                format!("The tuned bot is not yet confirmed: so far, {figure}.")
            }
            TuneVerdict::NoGameFinished => {
                format!("Tuning found nothing better than {start}, since no game finished.")
            }
            TuneVerdict::Better => format!("The tuned bot is better than {start}: {figure}."),
            TuneVerdict::Worse => format!(
                "Tuning found nothing better than {start}, and its result is worse: {figure}."
            ),
            TuneVerdict::NoBetter => format!("Tuning found nothing better than {start}: {figure}."),
            TuneVerdict::TooFewGames(games) => format!(
                "The games are too few to tell whether the tuned bot is better than {start}: \
                 {figure}. {} should do.",
                words::games_flag(games)
            ),
        }
    }

    fn verdict(&self) -> Json {
        json!({"tuned": self.verdict})
    }

    fn report(&self) -> Report {
        let (design, Played { run, cells, .. }) = (self.design, self.played);
        let is_no_gain = !matches!(self.verdict, TuneVerdict::Better | TuneVerdict::Unconfirmed);
        let advice = is_no_gain.then(|| {
            format!(
                "{} holds what the search ended on, which is not shown to be better. Keep your \
                 starting bot, or search again with more `--trial-games`.",
                self.played.measured_file(BOT_FILE)
            )
        });
        let scope = self.gain.map(|_| {
            "The verdict rests on the mean over all these tables, as a percentage of an even share. \
             The table gives each by itself, in points: wins in a hundred games.".to_owned()
        });
        let tuned = self.best.as_ref().filter(|_| !run.is_searching());
        let measured =
            [comparison(&self.pairs), games::summary(cells, None), games::bot_win_rates(cells)];
        Report {
            title: "Tuning a bot",
            findings: advice.into_iter().chain(scope).chain(games::unfinished(cells)).collect(),
            main_chart: Some(gains_chart(&self.pairs)),
            main_table: tuned.map(|_| overview(&self.pairs)),
            overviews: Vec::from_iter(
                tuned.map(|it| weights(design, &run.experiment().bots[0], it)),
            ),
            charts: vec![curve_chart(&self.curve)],
            notes: vec![format!(
                "The search has {} (rounds). Each tries {} sets of weights, with {} at each of \
                 three tables for every player count.",
                words::counted(design.generations.into(), "generation"),
                design.candidates,
                words::counted(design.trial_games, "game")
            )],
            tables: [curve_table(&self.curve, &run.experiment().bots)]
                .into_iter()
                .chain(measured.into_iter().filter(|_| tuned.is_some()))
                .collect(),
            ..Report::default()
        }
    }

    fn own_files(&self) -> Vec<OwnFile> {
        let Some(tuned) = &self.best else { return Vec::new() };
        let verdict = self.headline();
        let mut text =
            format!("# Written by `capone tune`; give this file to --bot.\n# {verdict}\n");
        let seed = (tuned.seed != 0).then(|| Json::from(tuned.seed));
        let name = Json::from(tuned.name.as_str());
        let own = [("name", &name)].into_iter().chain(seed.as_ref().map(|seed| ("seed", seed)));
        for (key, value) in own.chain(tuned.params.iter()) {
            // A whole number beyond TOML's range is read from text as well.
            let value = toml::Value::try_from(value).unwrap_or_else(|_| value.to_string().into());
            text += &format!("{key} = {value}\n");
        }
        vec![OwnFile { name: BOT_FILE, text }]
    }
}

fn win_rate(point: &CurvePoint) -> Option<Estimate> {
    point.win_rate.map(|[value, low, high]| Estimate { value, low, high })
}

fn curve_table(curve: &[CurvePoint], bots: &[BotSpec]) -> ResultTable {
    let about = "The best bot of each generation, alone at a table of the starting bot. Each rate \
                 is 95% sure to lie between `ci_low` and `ci_high`.";
    let start = bots.first().map_or("", |bot| &bot.label);
    let lineup = format!("{} + {start}", free_label("champion", bots));
    let name =
        |players| CellName { variant: CellName::BASE.to_owned(), players, lineup: lineup.clone() };
    ResultTable::of("learning_curve", about, curve.iter().map(|point| (name(point.players), point)))
        .cell(|(name, _)| name)
        .column("generation", |(_, it)| u64::from(it.generation))
        .column("games", |(_, it)| it.games)
        .rate_with_interval("win_rate", |(_, it)| win_rate(it))
        .rate("fair_share", |(_, it)| it.fair_share)
        .number("strength", |(_, it)| Some(win_rate(it)?.value * it.players.get() as f64))
        .number("step_size", |(_, it)| Some(it.step))
        .table()
}

fn curve_chart(curve: &[CurvePoint]) -> Figure {
    let marks = curve.iter().filter_map(|point| {
        let mark = Mark::new(point.generation.into(), win_rate(point)?).with_players(point.players);
        Some(mark.against(Reference::at(point.fair_share?)))
    });
    let caption = "How often the best bot of each round of the search wins, alone at a table of \
                   the starting bot. The dashed line is the fair share.";
    Figure::new("Learning curve", caption).saying([BARS]).plots(
        marks,
        Style::Lines,
        Across::Whole("generation"),
        Span::Values(Scale::Percent),
    )
}

fn gains_chart(pairs: &[StartAndTuned<'_>]) -> Figure {
    let marks = pairs.iter().filter_map(|StartAndTuned { tuned, gain, .. }| {
        let mark = Mark::new(words::kind_of_player(&tuned.cell.sides[1]), (*gain)?.estimate(ALPHA));
        Some(
            mark.in_series(format_args!("{} players", tuned.players())).against(Reference::at(0.0)),
        )
    });
    Figure::new("What tuning gained at each table", "Right of the line, the tuned bot wins more.")
        .saying([BARS])
        .forests(marks, Scale::Points, "percentage points")
}

fn comparison(pairs: &[StartAndTuned<'_>]) -> ResultTable {
    let about = "The tuned and the starting bot, each alone against a field on the same fresh \
                 deals. Each difference is 95% sure to lie between `ci_low` and `ci_high`.";
    ResultTable::of("tune", about, pairs)
        .cell(|it| it.tuned.name())
        .column("field", |it| it.tuned.cell.sides[1].clone())
        .column("games", |it| it.tuned.games())
        .rate("win_rate_tuned", |it| it.tuned.value(Measure::HERO))
        .rate("win_rate_start", |it| it.start.value(Measure::HERO))
        .rate_with_interval("difference", |it| Some(it.gain?.estimate(ALPHA)))
        .table()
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
        let field = words::kind_of_player(&tuned.cell.sides[1]);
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
