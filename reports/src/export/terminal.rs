//! A report as text for a terminal.

use comfy_table::presets::NOTHING;
use comfy_table::{CellAlignment, Table};

use crate::report::{NextStep, Overview, Report};
use crate::words;

const WIDTH: usize = 100;

/// The lines of a summary that is not verbose.
pub const SCREEN_LINES: usize = 40;
/// The most of those that its table takes, and that a failed bot's last output takes.
const TABLE_LINES: usize = 17;
const FAILURE_LINES: usize = 12;

/// The answer on one screen: the verdict, as many findings as fit, and the main table. `footer`
/// says where the rest is.
pub fn summary(report: &Report, footer: &str) -> String {
    let (opening, ending) = (opening(report, FAILURE_LINES), ending(report, footer));
    // A blank line follows each of the three blocks before the ending.
    let room = SCREEN_LINES.saturating_sub(height(&opening) + height(&ending) + 3);
    let findings = Vec::from_iter(report.findings.iter().map(|it| wrapped(it, "- ")));
    let beside_findings = room.saturating_sub(height(&findings.concat()));
    let table = report.main_table.as_ref().and_then(|table| {
        let lines = beside_findings.max(TABLE_LINES).min(room);
        let rows = (1..=table.rows.len().min(lines)).rev();
        rows.map(|rows| first_rows(table, rows)).find(|text| height(text) <= lines)
    });
    let table = table.unwrap_or_default();
    blocks([opening, fitted(&findings, room - height(&table), "finding"), table, ending])
}

/// The same answer, followed by every further finding, table and note.
pub fn verbose(report: &Report, footer: &str) -> String {
    let paragraphs =
        |all: &[String], bullet| all.iter().map(|it| wrapped(it, bullet)).collect::<String>();

    let answer = [opening(report, usize::MAX), paragraphs(&report.findings, "- ")].into_iter();
    let command = (!report.command.is_empty())
        .then(|| format!("The run was made by:\n  {}\n", words::printable(&report.command)));
    blocks(
        (answer.chain(report.main_table.iter().map(overview)))
            .chain([paragraphs(&report.details, "- ")])
            .chain(report.overviews.iter().map(overview))
            .chain([paragraphs(&report.introduction, ""), paragraphs(&report.notes, "")])
            .chain(command)
            .chain([ending(report, footer)]),
    )
}

/// As many of the first `paragraphs` as fit into `lines`, and then how many are left out.
pub fn fitted(paragraphs: &[String], lines: usize, noun: &str) -> String {
    let (mut text, all) = (String::new(), paragraphs.len());
    for (shown, paragraph) in paragraphs.iter().enumerate() {
        let line_for_the_rest = usize::from(shown + 1 < all);
        if height(&text) + height(paragraph) + line_for_the_rest > lines {
            let rest = words::counted((all - shown) as u64, &format!("more {noun}"));
            return format!("{text}  ... and {rest}, with --verbose\n");
        }
        text += paragraph;
    }
    text
}

fn height(text: &str) -> usize {
    text.lines().count()
}

fn blocks(blocks: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(blocks.into_iter().filter(|block| !block.is_empty())).join("\n")
}

/// The headline and the cautions. Of a long failure it has the first and the last lines.
fn opening(report: &Report, failure_lines: usize) -> String {
    let paragraphs = [&report.headline].into_iter().chain(&report.cautions);
    let mut text: String = paragraphs.map(|paragraph| wrapped(paragraph, "")).collect();
    let mut failure: Vec<&str> = report.failure.iter().flat_map(|it| it.lines()).collect();
    if failure.len() > failure_lines {
        failure.splice(2..failure.len() + 3 - failure_lines, ["..."]);
    }
    text.extend(failure.into_iter().map(|line| format!("  {}\n", words::printable(line))));
    text
}

/// The footer and the next step, whose command is never wrapped, so that it can be pasted.
fn ending(report: &Report, footer: &str) -> String {
    let next = report.next.iter().map(|NextStep { purpose, command }| {
        format!("{}  {}\n", wrapped(&format!("Next, {purpose}:"), ""), words::printable(command))
    });
    blocks((!footer.is_empty()).then(|| wrapped(footer, "")).into_iter().chain(next))
}

/// Wraps a paragraph to the terminal's width. It starts with `bullet`, and later lines are indented
/// to match.
pub fn wrapped(text: &str, bullet: &str) -> String {
    let indent = " ".repeat(bullet.len());
    let options = textwrap::Options::new(WIDTH).initial_indent(bullet).subsequent_indent(&indent);
    let whole_words =
        options.break_words(false).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, whole_words) + "\n"
}

/// One table under its title, with columns of numbers set flush right.
pub fn overview(overview: &Overview) -> String {
    first_rows(overview, overview.rows.len())
}

fn first_rows(overview: &Overview, rows: usize) -> String {
    let mut table = Table::new();
    table.load_style(NOTHING).set_header(&overview.header).add_rows(&overview.rows[..rows]);
    for (place, column) in table.column_iter_mut().enumerate() {
        if overview.is_numeric(place) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    let rest = match (overview.rows.len() - rows) as u64 {
        0 => String::new(),
        rows => format!(" ... and {}, with --verbose\n", words::counted(rows, "more row")),
    };
    format!("{}{}\n{rest}", wrapped(&overview.title, ""), table.trim_fmt())
}
