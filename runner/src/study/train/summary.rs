//! The findings of `train` for a reader, and its `bot.toml`.

use capone_reports::analysis::{CellResult, games};
use capone_reports::cell::CellName;
use capone_reports::chart::{Across, BARS, Figure, Mark, Reference, Scale, Span, Style};
use capone_reports::measure::Measure;
use capone_reports::report::{Overview, Report};
use capone_reports::stats::{ALPHA, Estimate};
use capone_reports::table::ResultTable;
use capone_reports::words;
use serde_json::{Value as Json, json};

use super::findings::{AmongField, TrainFindings, Training};
use crate::input::bots::free_label;
use crate::input::models::TRAINED;
use crate::shell::path_word;
use crate::study::{Findings, OwnFile, Played};

const BOT_FILE: &str = "bot.toml";

impl Findings for TrainFindings<'_> {
    fn headline(&self) -> String {
        let result = self.result(words::kind_of_player);
        let verdict = match self.training() {
            _ if !self.played.run.is_done() => return result,
            Training::Helped => "Training helped.",
            Training::Harmed => "Training did harm: the bot was stronger before.",
            Training::NotShown => "These games do not show that training helped.",
        };
        format!("{verdict} {result}")
    }

    fn verdict(&self) -> Json {
        json!({"training": self.played.run.is_done().then(|| self.training())})
    }

    fn report(&self) -> Report {
        let Played { run, cells, .. } = self.played;
        let (beaten, rest): (Vec<_>, Vec<_>) =
            self.fields.iter().skip(1).partition(|it| it.is_beaten());
        let (lost, open): (Vec<_>, Vec<_>) = rest.into_iter().partition(|it| it.is_ever_stronger());
        let beaten = words::kinds_of_player(beaten.iter().map(|it| it.label));
        let beaten = (!beaten.is_empty())
            .then(|| format!("It surely wins more than its share at a table of {beaten}."));
        let usage = self.log.map(|log| {
            format!(
                "It has learned from {}, and its network is in {TRAINED}. To seat it, give any \
                 command `--bot {}` and the same rules.",
                words::counted(log.games, "game"),
                path_word(&run.dir.join(self.played.measured_file(BOT_FILE)))
            )
        });
        let measured =
            [measurement(cells), games::summary(cells, None), games::bot_win_rates(cells)];
        Report {
            title: "Training a bot",
            findings: games::unfinished(cells)
                .into_iter()
                .chain(self.meaning_of_an_exploit().map(str::to_owned))
                .chain(lost.into_iter().filter_map(|it| it.in_words(words::kind_of_player)))
                .chain(beaten)
                .chain(usage)
                .collect(),
            main_chart: Some(self.results_chart()),
            main_table: cells.first().map(|_| overview(cells)),
            details: open.iter().filter_map(|it| it.in_words(words::kind_of_player)).collect(),
            charts: vec![self.curve_chart()],
            tables: [self.curve_table()]
                .into_iter()
                .chain(measured.into_iter().filter(|_| !cells.is_empty()))
                .collect(),
            ..Report::default()
        }
    }

    fn own_files(&self) -> Vec<OwnFile> {
        if self.log.is_none() {
            return Vec::new();
        }
        let text = format!(
            "# Written by `capone train`; give this file to --bot.\n# {}\nname = \
             \"learned\"\nmodel = \"{TRAINED}\"\n",
            self.result(|label| format!("`{label}`"))
        );
        vec![OwnFile { name: BOT_FILE, text }]
    }

    fn trained_model(&self) -> Option<&str> {
        self.log?.model.as_deref()
    }
}

impl AmongField<'_> {
    /// `name` says who the field is.
    fn in_words(&self, name: fn(&str) -> String) -> Option<String> {
        let (field, shares) = (name(self.label), self.shares.as_ref()?);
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
            (0, 0) if most == 0.0 => {
                "but these games are too few to show that it is weaker".to_owned()
            }
            (0, 0) => "which these games cannot tell from an equal match".to_owned(),
            (_, 0) => {
                format!(
                    "which is surely more than its share only with {} players",
                    words::list(above)
                )
            }
            _ => format!("which is surely less than its share with {} players", words::list(below)),
        };
        Some(format!("Alone at a table of {field}, the trained bot wins {wins}, {verdict}."))
    }
}

impl TrainFindings<'_> {
    /// How it does among its first field, or how far the training has come.
    fn result(&self, name: fn(&str) -> String) -> String {
        let run = self.played.run;
        if run.is_searching() {
            let (games, planned) =
                self.log.map_or((0, self.design.train_games), |it| (it.games, it.planned));
            let (games, planned) = (words::count(games), words::count(planned));
            return format!(
                "Training stopped after {games} of {planned} games, so its network is not yet \
                 confirmed."
            );
        }
        match self.fields.first().and_then(|field| field.in_words(name)) {
            Some(result) if run.is_done() => result,
            Some(result) => format!("Not yet confirmed by all its games: {result}"),
            None => "The trained bot has no result yet, since too few of its games have ended."
                .to_owned(),
        }
    }

    fn meaning_of_an_exploit(&self) -> Option<&'static str> {
        let shares = self.fields.first()?.shares.as_ref().filter(|_| self.design.exploits)?;
        Some(if shares.iter().any(|(_, share)| share.low > 1.0) {
            "What it wins beyond its share is how far this learner could exploit the bot. A better \
             one may find more, so the figure is a lower bound."
        } else {
            "These games show no exploit, which does not mean that the bot has no weakness. More \
             `--train-games`, or a better learner, may find one."
        })
    }

    fn results_chart(&self) -> Figure {
        let marks = self.fields.iter().flat_map(|field| {
            field.shares.iter().flatten().map(|&(players, share)| {
                let mark = Mark::new(words::kind_of_player(field.label), share)
                    .against(Reference::at(1.0));
                mark.in_series(format_args!("{players} players"))
            })
        });
        Figure::new("The trained bot, alone at each table", "The dashed line is its fair share.")
            .saying([BARS])
            .forests(marks, Scale::Plain, "times its fair share")
    }

    fn curve_chart(&self) -> Figure {
        let marks = self.curve.iter().map(|&(point, rate)| {
            let mark = Mark::new(point.trained as f64 / 1000.0, rate).with_players(point.players);
            let fair_share = Reference::at(1.0 / point.players.get() as f64);
            mark.in_series(words::kind_of_player(&point.field)).against(fair_share)
        });
        let caption = "How often the learner wins its training games, alone at a table of each \
                       opponent. The dashed line is the fair share.";
        let across = Across::Scaled("thousands of training games", Scale::Plain);
        Figure::new("Learning curve", caption).saying([BARS]).plots(
            marks,
            Style::Lines,
            across,
            Span::Values(Scale::Percent),
        )
    }

    fn curve_table(&self) -> ResultTable {
        let about = "The learner alone among each opponent, in the training games since the row \
                     before. It varies its moves more there than in play. The intervals are \
                     pointwise.";
        let learner = free_label("trained", &self.played.run.experiment().bots);
        let rows = self.curve.iter().map(|&(point, rate)| {
            let (variant, lineup) =
                (CellName::BASE.to_owned(), format!("{learner} + {}", point.field));
            (CellName { variant, players: point.players, lineup }, point, rate)
        });
        ResultTable::of("learning_curve", about, rows)
            .cell(|(name, ..)| name)
            .column("train_games", |(_, point, _)| point.trained)
            .column("field", |(_, point, _)| point.field.clone())
            .column("games", |(_, point, _)| point.games)
            .rate_with_interval("win_rate", |&(.., rate)| Some(rate))
            .rate("fair_share", |(name, ..)| Some(1.0 / name.players.get() as f64))
            .table()
    }
}

fn measurement(cells: &[CellResult<'_>]) -> ResultTable {
    let about =
        "The trained bot alone among each field, on fresh deals. The intervals are pointwise.";
    ResultTable::of("train", about, cells)
        .cell(|it| it.name())
        .column("field", |it| it.cell.sides[1].clone())
        .column("games", |it| it.games())
        .rate_with_interval("win_rate", |it| it.estimate(Measure::HERO, ALPHA))
        .rate("fair_share", |it| it.fair_share())
        .table()
}

fn overview(cells: &[CellResult<'_>]) -> Overview {
    let by_players = words::groups(cells, |cell| cell.players());
    let counts = by_players.iter().map(|(players, _)| format!("{players} players"));
    let header = ["alone at a table of".to_owned()].into_iter().chain(counts);
    let mut overview = Overview::new(
        "The trained bot's wins, where 1 is its fair share (± is what chance may account for)",
        header,
    );
    for (label, cells) in words::groups(cells, |it| &it.cell.sides[1]) {
        let shares = cells.into_iter().map(|cell| with_interval(cell).unwrap_or("-".into()));
        overview.rows.push([words::kind_of_player(label)].into_iter().chain(shares).collect());
    }
    overview
}

/// `1.17 ±0.02`, or the ends of the interval where a `±` would reach past what is possible.
fn with_interval(cell: &CellResult<'_>) -> Option<String> {
    let shares = cell.fair_shares()?;
    let (Estimate { value, low, high }, margin) = (shares, shares.margin());
    Some(if value < margin || value + margin > cell.players().get() as f64 {
        format!("{value:.2} ({low:.2} to {high:.2})")
    } else {
        format!("{value:.2} ±{margin:.2}")
    })
}
