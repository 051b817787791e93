//! A report as text for a terminal.

use comfy_table::presets::NOTHING;
use comfy_table::{CellAlignment, Table};

use crate::report::{NextStep, Overview, Report};
use crate::words;

const WIDTH: usize = 100;

/// The overviews, then the findings and the notes, so that the conclusions stay on the screen.
pub fn summary(report: &Report) -> String {
    let mut blocks =
        Vec::from_iter(report.leads_with_headline.then(|| wrapped(&report.headline, "")));
    blocks.push(report.introduction.iter().map(|line| wrapped(line, "")).collect());
    blocks.extend(report.overviews.iter().map(overview));
    blocks.push(report.findings.iter().map(|finding| wrapped(finding, "- ")).collect());
    blocks.push(report.notes.iter().map(|note| wrapped(note, "")).collect());
    blocks.extend(report.failure.iter().map(|failure| {
        let lines = failure.lines().map(|line| format!("  {}\n", words::printable(line)));
        format!("This run failed:\n{}", lines.collect::<String>())
    }));
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n")
}

/// The last lines of a summary. The command is never wrapped, so that it can be pasted.
pub fn next_step(next: &NextStep) -> String {
    let purpose = wrapped(&format!("Next, {}:", next.purpose), "");
    format!("\n{purpose}  {}\n", words::printable(&next.command))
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
    let mut table = Table::new();
    let (shown, folded) = overview.split_rows();
    table.load_style(NOTHING).set_header(&overview.header).add_rows(shown);
    for (place, column) in table.column_iter_mut().enumerate() {
        if overview.is_numeric(place) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    let rest = match folded.len() as u64 {
        0 => String::new(),
        rows => format!(" ... and {} more in report.html\n", words::count(rows)),
    };
    format!("{}{}\n{rest}", wrapped(&overview.title, ""), table.trim_fmt())
}
