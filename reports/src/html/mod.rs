//! `report.html`: one file that opens offline, with findings, charts, tables and rules.

mod charts;
mod figures;
mod markup;
mod rules;
mod tables;

use maud::{Markup, Render, html};

pub use markup::{document, prose};

use crate::report::Report;

/// The page of a report.
pub fn page(report: &Report) -> String {
    let figures = figures::all(report);
    let sections = [
        ("findings", "Findings", findings(report)),
        ("charts", "Charts", side_by_side(&figures)),
        ("notes", "Notes", html! { @for note in &report.notes { p { (prose(note)) } } }),
        ("tables", "Tables", html! { @for table in &report.tables { (tables::table(table)) } }),
        ("rules", "Rules", rules::in_force(report)),
        ("command", "Command", command(report)),
    ];
    let sections = sections.iter().filter(|(_, _, body)| !body.0.is_empty());
    let body = html! {
        header {
            p.brand { "Capone" }
            h1 { (title(report)) }
            nav {
                @if let Some(index) = &report.batch_index { a href=(index) { "← All jobs of this batch" } }
                @for (id, name, _) in sections.clone() { a href={ "#" (id) } { (name) } }
            }
        }
        main {
            @if let Some(failure) = &report.failure {
                div.alert { "This run failed." pre { (failure) } }
            } @else if report.partial {
                p.alert { "This run stopped early. Its figures cover only the games played so far." }
            }
            @if report.check == Some(false) { p.alert { "The requested check did not hold." } }
            @for (id, name, body) in sections { section id=(id) { h2 { (name) } (body) } }
        }
    };
    document(title(report), include_str!("report.css"), "", body)
}

fn title(report: &Report) -> &str {
    match report.kind.as_str() {
        "run" => "Win rates and game lengths",
        "balance" => "Is the game fair?",
        "diagnose" => "Why does the game play as it does?",
        "sweep" => "What do the rule changes do?",
        "rebalance" => "The search for fairer rules",
        "playtests" => "Do your games fit the simulation?",
        "tournament" => "A tournament of bots",
        "compare" => "Which bot is stronger?",
        "tune" => "Tuning a bot",
        "train" => "Training a bot",
        other => other,
    }
}

fn findings(report: &Report) -> Markup {
    html! {
        @if !report.headline.is_empty() && !report.findings.iter().any(|it| report.headline.contains(it)) {
            p { b { (prose(&report.headline)) } }
        }
        @if !report.introduction.is_empty() {
            ul.introduction.small { @for line in &report.introduction { li { (line) } } }
        }
        @if !report.findings.is_empty() {
            ul.findings { @for finding in &report.findings { li { (prose(finding)) } } }
        }
        (side_by_side(&Vec::from_iter(report.overviews.iter().map(tables::overview))))
    }
}

fn side_by_side(blocks: &[impl Render]) -> Markup {
    html! { @if !blocks.is_empty() { div.blocks { @for block in blocks { (block) } } } }
}

fn command(report: &Report) -> Markup {
    html! {
        @if !report.command.is_empty() {
            p { "This command plays the same games again:" }
            pre { code { (report.command) } }
        }
    }
}
