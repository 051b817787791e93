//! The findings of `run` for a reader.

use capone_engine::{Key, Settings, TieBreak, Value};
use capone_reports::analysis::{CellResult, Contender, families, games, games_charts};
use capone_reports::measure::Measure;
use capone_reports::measure::metrics::{self, Metric};
use capone_reports::report::{Overview, Report};
use capone_reports::stats::{ALPHA, Estimate, games_for_margin};
use capone_reports::words;
use serde_json::{Map, Value as Json, json};

use super::findings::{Answer, BestBots, Gap, Gaps, RunFindings};
use crate::study::Findings;

impl Findings for RunFindings<'_> {
    fn headline(&self) -> String {
        let sentences = match &self.answer {
            Answer::Bots(all) => {
                words::by_players(all.iter().map(|it| (it.played.players(), it.verdict())))
            }
            Answer::Seats(Gaps::Widest(gap)) => vec![format!(
                "The seats are not equal: {}. That is among {} alone; `capone balance` tries several \
                 kinds of player.",
                gap.in_words(),
                gap.played.kind_of_player()
            )],
            Answer::Seats(Gaps::NoneShown(rates)) if rates.is_empty() => Vec::new(),
            Answer::Seats(Gaps::NoneShown(rates)) => vec![format!(
                "These games do not show whether the seats differ. {}",
                what_could_hide(self.cells[0].games(), rates.iter().copied())
            )],
        };
        match sentences.is_empty() {
            true => games::unfinished(self.cells).unwrap_or("No game was played.".into()),
            false => sentences.join(" "),
        }
    }

    fn verdict(&self) -> Json {
        match &self.answer {
            Answer::Bots(all) => {
                let best = |it: &BestBots<'_>| {
                    (it.played.players().to_string(), it.bots.iter().map(|bot| bot.0).collect())
                };
                json!({"best_bots": Map::from_iter(all.iter().map(best))})
            }
            Answer::Seats(seats) => json!({"seats_differ": matches!(seats, Gaps::Widest(_))}),
        }
    }

    fn report(&self) -> Report {
        let cells = self.cells;
        let seats =
            cells.iter().map(CellResult::players).max().into_iter().flat_map(|it| it.seats());
        let seats = seats.map(|seat| (format!("seat {seat}"), Measure::SeatWins(seat)));
        let by_seat = win_overview("Win rate by seat", cells, &Vec::from_iter(seats));
        let mut report = Report {
            title: "Win rates and game lengths",
            overviews: vec![ending_overview(cells, &self.rules)],
            charts: Vec::from_iter(games_charts::lengths(cells)),
            notes: Vec::from_iter(precision(cells)),
            tables: games::tables(cells, None),
            ..Report::default()
        };
        if let Answer::Bots(all) = &self.answer {
            let bots = cells[0].cell.sides.iter().map(|label| words::bot(label));
            let bots = Vec::from_iter(bots.zip((0..).map(Measure::SideWins)));
            report.findings.extend(all.iter().map(BestBots::figures));
            report.main_table =
                Some(win_overview("Win rate by bot, for each seat that it holds", cells, &bots));
            report.main_chart = Some(games_charts::bots(cells));
            report.overviews.insert(0, by_seat);
            report.charts.splice(0..0, games_charts::seats(cells, None));
        } else {
            report.main_table = Some(by_seat);
            report.main_chart = games_charts::compact_seats(cells);
        }
        let named = families::all_among(cells).into_iter();
        let named = Vec::from_iter(named.map(|it| (it.label(), Measure::FamilyWins(it))));
        if !named.is_empty() {
            report.findings.push(self.families_in_words());
            report.overviews.insert(0, win_overview("Win rate by family", cells, &named));
            report.charts.insert(0, families::chart(cells, None));
        }
        report
            .findings
            .extend(games::unfinished(cells).into_iter().chain(games::shared_wins(cells)));
        report.findings.extend(lengths(cells));
        report
    }
}

impl RunFindings<'_> {
    fn families_in_words(&self) -> String {
        match &self.families {
            Gaps::Widest(gap) => format!("The families are not equal: {}.", gap.in_words()),
            Gaps::NoneShown(rates) => format!(
                "These games do not show whether the families differ. {}",
                what_could_hide(self.cells[0].games(), rates.iter().copied())
            ),
        }
    }
}

impl<T: Contender> Gap<'_, T> {
    fn in_words(&self) -> String {
        let Self { played, best, worst } = self;
        format!(
            "with {} players {} wins {} and {} wins {}",
            played.players(),
            best.0.in_words(),
            words::percent(best.1.value),
            worst.0.in_words(),
            played.marked(words::percent(worst.1.value)),
        )
    }
}

impl BestBots<'_> {
    /// It follows "With 4 players".
    fn verdict(&self) -> String {
        match &self.bots[..] {
            [(label, _)] => format!("{} wins most.", words::bot(label)),
            all => format!(
                "these games do not show which of {} wins most.",
                words::list(all.iter().map(|(label, _)| words::bot(label)))
            ),
        }
    }

    fn figures(&self) -> String {
        let (players, (label, best)) = (self.played.players(), self.bots[0]);
        let mut text = format!(
            "With {players} players {} wins {}, or {:.2} times the fair share.",
            words::bot(label),
            self.played.marked(words::percent(best.value)),
            best.value / self.fair_share
        );
        if self.bots.len() > 1 {
            let rates = self.bots.iter().map(|(_, rate)| *rate);
            text += &format!(" {}", what_could_hide(self.played.games(), rates));
        }
        text
    }
}

fn lengths(cells: &[CellResult<'_>]) -> Option<String> {
    let ended = cells.iter().filter(|played| played.finished() > 0);
    let years = words::list(
        ended.map(|it| format!("{} years with {} players", it.years_in_words(), it.players())),
    );
    (!years.is_empty()).then(|| format!("An average game lasts {years}."))
}

fn win_overview(title: &str, cells: &[CellResult<'_>], columns: &[(String, Measure)]) -> Overview {
    let header =
        ["players", "fair share"].into_iter().chain(columns.iter().map(|(name, _)| name.as_str()));
    let mut overview = Overview::new(format!("{title} (± is what chance may account for)"), header);
    for played in cells {
        let mut row = vec![
            played.players().to_string(),
            played.fair_share().map_or("-".into(), words::percent),
        ];
        row.extend(columns.iter().map(|&(_, measure)| {
            let rate = played.estimate(measure, ALPHA);
            rate.map_or(String::new(), |rate| words::rate(rate, played.highest_rate(measure)))
        }));
        overview.rows.push(row);
    }
    overview
}

/// The headings for the ways in which these rules can settle a tie, each with its metric.
fn tie_columns(rules: &[Settings]) -> Vec<(String, &'static Metric)> {
    let key = Key::find("end.tie_breaks").expect("it is a key");
    let in_force = rules.iter().flat_map(|settings| match settings.get(key) {
        Value::TieBreaks(all) => all.clone(),
        _ => Vec::new(),
    });
    let (cash, others): (Vec<_>, Vec<_>) = in_force.partition(|&it| it == TieBreak::Cash);
    let heading = |tie_breaks: Vec<TieBreak>| {
        let names = words::groups(tie_breaks, |tie_break| match tie_break {
            TieBreak::First | TieBreak::Last => format!("coming {tie_break}"),
            _ => tie_break.to_string(),
        });
        let names: Vec<String> = names.into_iter().map(|(name, _)| name).collect();
        (!names.is_empty()).then(|| format!("on {}", names.join(" or ")))
    };
    // The outcome `family` stands for every tie-break but cash.
    let headings = [heading(cash), heading(others), Some("shared".to_owned())];
    let columns = headings.into_iter().zip(&metrics::TIEBREAK_KINDS);
    columns.filter_map(|(heading, metric)| Some((heading?, metric))).collect()
}

fn ending_overview(cells: &[CellResult<'_>], rules: &[Settings]) -> Overview {
    let ties = tie_columns(rules);
    let header = ["players", "games", "unfinished", "years", "turns", "outright"];
    let mut overview = Overview::new(
        "Length, and how the finished games were decided",
        header.into_iter().chain(ties.iter().map(|(heading, _)| heading.as_str())),
    );
    for played in cells {
        let shown = |metric: &'static Metric, show: fn(f64) -> String| {
            played.value(Measure::Metric(metric)).map_or("-".to_owned(), show)
        };
        let mut row = vec![
            played.players().to_string(),
            words::count(played.games()),
            words::count(played.games() - played.finished()),
            played.years_in_words(),
            shown(&metrics::TURNS, |turns| format!("{turns:.1}")),
            shown(&metrics::TIEBREAKS, |share| words::percent(1.0 - share)),
        ];
        row.extend(ties.iter().map(|&(_, kind)| shown(kind, words::percent)));
        overview.rows.push(row);
    }
    overview
}

/// Says how large a gap between two of these rates the games could have missed, and how many games
/// would show a gap of one point, or half of what they show now.
fn what_could_hide(games: u64, rates: impl Iterator<Item = Estimate>) -> String {
    let gap = 2.0 * rates.map(Estimate::margin).fold(0.0, f64::max).min(0.5);
    let wanted = if gap > 0.02 { 0.01 } else { gap / 2.0 };
    format!(
        "A gap of {} points could go unseen; {} would show one of {}.",
        words::margin(gap),
        words::games_flag(games_for_margin(games, gap, wanted)),
        words::margin(wanted)
    )
}

/// Says how precise the win rates are, from the widest interval of a seat.
fn precision(cells: &[CellResult<'_>]) -> Option<String> {
    let rates = cells.iter().flat_map(|played| {
        let sides = (0..played.cell.sides.len() as u8).map(Measure::SideWins);
        let measures = played.players().seats().map(Measure::SeatWins).chain(sides);
        measures.filter_map(|measure| played.estimate(measure, ALPHA))
    });
    let widest = rates.map(Estimate::margin).max_by(f64::total_cmp)?;
    Some(format!(
        "Chance may have moved a win rate by up to {} points, where a point is one win in a \
         hundred games. Four times the `--games` halves that.",
        words::margin(widest)
    ))
}
