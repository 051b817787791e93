//! `report.html`: one file that opens offline. Its first screen has the verdict and the main chart.

mod rules;
mod tables;

use maud::{Markup, Render, html};

use crate::chart::Figure;
use crate::markup::{document, prose};
use crate::report::Report;

/// The page of a report.
pub fn page(report: &Report) -> String {
    let charts = Vec::from_iter(report.charts.iter().filter(|chart| !chart.is_empty()));
    let sections = [
        ("evidence", "Evidence", evidence(report)),
        ("charts", "Charts", side_by_side(&charts)),
        ("notes", "Notes", notes(report)),
        ("tables", "Tables", html! { @for table in &report.tables { (tables::table(table)) } }),
        ("rules", "Rules", rules::in_force(report)),
        ("command", "Command", command(report)),
    ];
    let sections = sections.iter().filter(|(_, _, body)| !body.0.is_empty());
    let body = html! {
        header {
            p.brand { "Capone" }
            h1 { (report.title) }
        }
        main {
            (answer(report))
            nav {
                @if let Some(index) = &report.batch_index { a href=(index) { "← All jobs of this batch" } }
                @for (id, name, _) in sections.clone() { a href={ "#" (id) } { (name) } }
            }
            @for (id, name, body) in sections { section id=(id) { h2 { (name) } (body) } }
        }
    };
    let style = concat!(include_str!("../chart/chart.css"), include_str!("report.css"));
    document(report.title, style, "", body)
}

fn answer(report: &Report) -> Markup {
    let chart: Option<&Figure> = report.main_chart.as_ref().filter(|chart| !chart.is_empty());
    html! {
        section #answer {
            p #verdict { (prose(&report.headline)) }
            @for caution in &report.cautions { p.alert { (prose(caution)) } }
            @if let Some(failure) = &report.failure { pre.alert { (failure) } }
            @if report.check == Some(false) { p.alert { "The requested check did not hold." } }
            div.columns {
                @if let Some(chart) = chart { (chart) }
                div {
                    (sentences(&report.findings))
                    @if let Some(table) = &report.main_table { (tables::overview(table)) }
                }
            }
        }
    }
}

fn evidence(report: &Report) -> Markup {
    let overviews = Vec::from_iter(report.overviews.iter().map(tables::overview));
    html! { (sentences(&report.details)) (side_by_side(&overviews)) }
}

fn notes(report: &Report) -> Markup {
    html! {
        @if !report.introduction.is_empty() {
            ul.introduction { @for line in &report.introduction { li { (prose(line)) } } }
        }
        @for note in &report.notes { p { (prose(note)) } }
    }
}

fn sentences(all: &[String]) -> Markup {
    html! { @if !all.is_empty() { ul.findings { @for one in all { li { (prose(one)) } } } } }
}

fn side_by_side(blocks: &[impl Render]) -> Markup {
    html! { @if !blocks.is_empty() { div.blocks { @for block in blocks { (block) } } } }
}

fn command(report: &Report) -> Markup {
    html! {
        @if !report.command.is_empty() {
            p {
                "This command made the run. It plays the same games again only while every file that \
                it names is unchanged; " code { "run.json" } " has the rules and the bots as they were."
            }
            pre { code { (report.command) } }
        }
    }
}
