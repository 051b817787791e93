//! The page of a history: its findings, and a chart of each figure over time.

use std::path::Path;

use capone_reports::markup::{document, link_to, prose};
use capone_reports::stats::changepoint::Shape;
use capone_reports::words;
use maud::{Markup, html};

use super::findings::HistoryFindings;
use super::nights::Night;
use super::series::{Point, Series};
use crate::store::{INDEX, PAGE};

/// More charts would make the page too heavy for a browser. Those of figures that moved come first.
const MOST_CHARTS: usize = 150;
/// A list shows so many lines at first, and folds the rest away.
const LINES_SHOWN: usize = 12;
/// The size of a chart in its own units. It is stretched to the width that it gets.
const WIDTH: f64 = 600.0;
const HEIGHT: f64 = 200.0;

/// `dir` is the folder that the page will lie in.
pub(super) fn page(
    nights: &[Night],
    all: &[Series<'_>],
    findings: &HistoryFindings,
    dir: &Path,
) -> String {
    let links = Vec::from_iter(nights.iter().map(|night| link(night, dir)));
    let mut charted: Vec<&Series<'_>> = all.iter().collect();
    charted.sort_by_key(|series| series.movements.is_empty());
    charted.truncate(MOST_CHARTS);
    let section = |series: &&Series<'_>| match series.movements[..] {
        [] => format!("Job {}", series.job()),
        _ => "Figures that moved".to_owned(),
    };
    let body = html! {
        p.brand { "Capone" }
        h1 { "History" }
        p #verdict { (prose(&findings.headline)) }
        @if let Some(first) = charted.first() { div.charts { (chart(first, nights, &links)) } }
        (list(&findings.findings))
        @if !findings.notes.is_empty() {
            h2 { "Changes, and nights that are not like the others" }
            (list(&Vec::from_iter(findings.notes.iter().rev().cloned())))
        }
        p.small {
            "In each chart the line is the figure, and the band is its 95% interval. A red line marks \
             a shift or a drift. A dashed line marks a night on which the rules, the bots, the \
             version, the pool or the anchor changed. A gap is a night without this figure."
        }
        @for (heading, group) in words::groups(charted, section) {
            h2 { (heading) }
            div.charts { @for series in group { (chart(series, nights, &links)) } }
        }
        @if all.len() > MOST_CHARTS {
            @let more = words::counted((all.len() - MOST_CHARTS) as u64, "more figure");
            p.small { "history.csv has " (more) "." }
        }
        h2 { "The nights" }
        ul.links { @for link in links.iter().rev() { li { (link) } } }
    };
    document("History", include_str!("page.css"), "", body)
}

/// A night's name, as a link from the folder `dir` to that night's own page.
fn link(night: &Night, dir: &Path) -> Markup {
    let page = night.dir.join(if night.is_batch { INDEX } else { PAGE });
    let ends = dunce::canonicalize(page).ok().zip(dunce::canonicalize(dir).ok());
    match ends.and_then(|(page, dir)| pathdiff::diff_paths(page, dir)) {
        Some(path) => html! { a href=(link_to(&path)) { (night.name) } },
        None => html! { (night.name) },
    }
}

fn list(lines: &[String]) -> Markup {
    let (shown, folded) = lines.split_at(lines.len().min(LINES_SHOWN));
    let items = |lines: &[String]| html! { ul { @for line in lines { li { (prose(line)) } } } };
    html! {
        (items(shown))
        @if !folded.is_empty() { details { summary { (folded.len()) " more" } (items(folded)) } }
    }
}

fn chart(series: &Series<'_>, nights: &[Night], links: &[Markup]) -> Markup {
    let estimates = series.points.iter().map(|point| point.reading.estimate);
    let (low, high) = estimates
        .fold((f64::MAX, f64::MIN), |(low, high), it| (low.min(it.low), high.max(it.high)));
    let x = |night: f64| (night + 0.5) / nights.len() as f64 * WIDTH;
    let y = |value: f64| (high - value) / (high - low).max(1e-9) * HEIGHT;
    // Each night is a level step of its own width, so that a night between two gaps still shows.
    let step = |point: &Point<'_>, value: f64| {
        [-0.5, 0.5].map(|side| format!("{:.1},{:.0}", x(point.night as f64 + side), y(value)))
    };
    let (mut line, mut band) = (String::new(), String::new());
    for run in series.points.chunk_by(|one, next| next.night == one.night + 1) {
        let middle = run.iter().flat_map(|it| step(it, it.reading.estimate.value));
        let upper = run.iter().flat_map(|it| step(it, it.reading.estimate.high));
        let lower = run.iter().flat_map(|it| step(it, it.reading.estimate.low)).rev();
        line += &format!("M{}", Vec::from_iter(middle).join(" "));
        band += &format!("M{}Z", Vec::from_iter(upper.chain(lower)).join(" "));
    }
    let upright = |night: usize| format!("M{:.1},0V{HEIGHT}", x(night as f64 - 0.5));
    let changed = series.points.iter().filter(|point| !point.changed.is_empty());
    let moved = series.movements.iter().map(|it| match &it.shape {
        Shape::Shift(night) => upright(*night),
        Shape::Drift(over) => format!(
            "M{:.1},{:.0} {:.1},{:.0}",
            x(over.start as f64),
            y(it.from),
            x(over.end as f64 - 1.0),
            y(it.to)
        ),
    });
    let labels = series.movements.iter().map(|it| match &it.shape {
        Shape::Shift(night) => html! { "Shift on " (links[*night]) ". " },
        Shape::Drift(over) => {
            html! { "Drift from " (links[over.start]) " to " (links[over.end - 1]) ". " }
        }
    });
    let title = format!("{}: {}", series.job(), series.title());
    html! {
        figure {
            figcaption { (title) }
            div.values { span { (series.in_words(high)) } span { (series.in_words(low)) } }
            svg viewBox={ "0 0 " (WIDTH) " " (HEIGHT) } preserveAspectRatio="none" role="img" aria-label=(title) {
                path.band d=(band) {}
                path.changed d=(String::from_iter(changed.map(|point| upright(point.night)))) {}
                path.value d=(line) {}
                path.moved d=(String::from_iter(moved)) {}
            }
            div.nights { span { (links[0]) } span { (links[links.len() - 1]) } }
            @if !series.movements.is_empty() { div.movements { @for label in labels { (label) } } }
        }
    }
}
