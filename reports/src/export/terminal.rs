//! A report as text for a terminal.

use comfy_table::presets::NOTHING;
use comfy_table::{CellAlignment, Table};

use crate::report::{Overview, Report};

const WIDTH: usize = 100;

/// The overviews, then the findings and the notes, so that the conclusions stay on the screen.
pub fn summary(report: &Report) -> String {
    let mut blocks: Vec<String> = report.overviews.iter().map(overview).collect();
    blocks.push(report.findings.iter().map(|finding| wrapped(finding, "- ")).collect());
    blocks.push(report.notes.iter().map(|note| wrapped(note, "")).collect());
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n")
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
    table.load_style(NOTHING).set_header(&overview.header).add_rows(&overview.rows);
    for (place, column) in table.column_iter_mut().enumerate() {
        if overview.is_numeric(place) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    format!("{}\n{}\n", overview.title, table.trim_fmt())
}
