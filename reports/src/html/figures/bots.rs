//! Figures that compare bots.

use super::figure::{Figure, MOST_NAMES, Names, Panel};
use super::games::band;
use super::line::{Line, base, distinct, lines};
use crate::html::charts::{Axis, Guide, Heat, Marks, Scale, Shades};
use crate::report::Report;
use crate::words;

/// A forest plot of one column, with a row for each bot.
fn by_bot(
    figure: Figure,
    lines: &[Line<'_>],
    (column, scale, name): (&str, Scale, &str),
) -> Vec<Figure> {
    let mut ranked = lines.to_vec();
    let strength = |line: &Line<'_>| line.number(column).unwrap_or(f64::MIN);
    ranked.sort_by(|a, b| a.players().cmp(&b.players()).then(strength(b).total_cmp(&strength(a))));
    let bots = Names::first(MOST_NAMES, distinct(&ranked, |line| line.text("bot")));
    let panels = Panel::by_players(
        lines,
        |line| line.point(0, bots.place(line.text("bot"))? as f64, column),
        |line| line.number("fair_share").map(Guide::at),
    );
    vec![figure.showing(&bots, "bots").forests(panels, &bots.owned(), scale, name)]
}

pub(super) fn win_rates(report: &Report) -> Vec<Figure> {
    let mut lines = base(lines(report, "bot_win_rates"));
    // A bot that fills its table wins its fair share, which tells nothing.
    lines.retain(|line| line.text("bot") != line.lineup());
    // A bot that sat in several line-ups has no one win rate.
    if words::groups(&lines, |line| (line.players(), line.text("bot"))).len() < lines.len() {
        return Vec::new();
    }
    let caption = "Per seat held, with 95% intervals. The dashed line is the fair share.";
    by_bot(
        Figure::new("Win rate by bot", caption),
        &lines,
        ("win_rate", Scale::Percent, "win rate"),
    )
}

pub(super) fn ratings(report: &Report) -> Vec<Figure> {
    let figure = Figure::new("Ratings", "With 95% intervals. Further right is stronger.");
    by_bot(figure, &base(lines(report, "ratings")), ("rating", Scale::Plain, "rating"))
}

pub(super) fn matchups(report: &Report) -> Vec<Figure> {
    let lines = base(lines(report, "matchups"));
    let mut bots = distinct(&lines, |line| line.text("hero"));
    let fields = distinct(&lines, |line| line.text("field"));
    bots.extend(fields.into_iter().filter(|field| !bots.contains(field)).collect::<Vec<_>>());
    let bots = Names::first(12, bots);
    let letters: Vec<String> = ('A'..).take(bots.shown.len()).map(String::from).collect();
    let rows = bots.shown.iter().zip(&letters).map(|(bot, letter)| format!("{bot}  {letter}"));
    let rows: Vec<String> = rows.collect();
    let groups = words::groups(lines.iter().copied(), |line| line.players());
    let panels = groups.into_iter().filter_map(|(players, lines)| {
        let rates: Vec<f64> = lines.iter().filter_map(|line| line.number("win_rate")).collect();
        rates.first()?;
        let shades = Shades::over(rates, Some(lines[0].even_share()), Scale::Percent);
        let value = |hero: usize, field: usize| {
            let pair = (bots.shown[hero], bots.shown[field]);
            let line = lines.iter().find(|line| (line.text("hero"), line.text("field")) == pair);
            line?.number("win_rate")
        };
        let names = ["one of", "against a table of"];
        let heat = Heat { rows: &rows, columns: &letters, names, value: &value, shades };
        Some((format!("{players} players"), heat.svg()))
    });
    let caption = "The win rate of the row's bot, alone against a table of the column's. Blue is \
                   above an even share, and orange below it.";
    vec![Figure::new("Matchups", caption).showing(&bots, "bots").panels(panels)]
}

pub(super) fn comparison(report: &Report) -> Vec<Figure> {
    let lines = lines(report, "compare");
    let Some(first) = lines.first() else { return Vec::new() };
    let name = |line: &Line<'_>| format!("{} players", line.players());
    let points =
        lines.iter().zip(0..).filter_map(|(line, at)| line.point(0, at.into(), "difference"));
    let guide = Some(Guide::around(0.0, report.tolerance));
    let panel = Panel { title: String::new(), points: points.collect(), guide };
    let (a, b) = (first.text("a"), first.text("b"));
    let caption = format!("The win rate of {a} less that of {b}: right of the line, {a} is ahead.");
    let panels = if panel.points.is_empty() { Vec::new() } else { vec![panel] };
    let names: Vec<String> = lines.iter().map(name).collect();
    let figure = Figure::new("The difference between the two", caption).saying(band(report));
    vec![figure.forests(panels, &names, Scale::Points, "percentage points")]
}

pub(super) fn learning_curve(report: &Report) -> Vec<Figure> {
    let panels = Panel::by_players(
        &lines(report, "learning_curve"),
        |line| line.point(0, line.number("generation")?, "win_rate"),
        |line| line.number("fair_share").map(Guide::at),
    );
    let x = Axis::whole(panels.iter().flat_map(Panel::places));
    let y = Axis::over(panels.iter().flat_map(Panel::extent), Scale::Percent);
    let caption = "The win rate of each generation's champion, alone at a table of the starting \
                   bot, with 95% intervals. The dashed line is the fair share.";
    vec![Figure::new("Learning curve", caption).plots(&panels, Marks::Lines, (x, "generation"), y)]
}
