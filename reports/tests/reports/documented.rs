//! The documentation says what the code declares.

use capone_reports::measure::metrics;

#[test]
fn the_page_of_metrics_defines_each_as_it_is_declared() {
    let page = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/metrics.md"))
        .unwrap();
    for metric in metrics::all() {
        let row = page.lines().find(|row| row.starts_with(&format!("| `{}` |", metric.name)));
        assert!(
            row.is_some_and(|row| row.contains(metric.about)),
            "docs/metrics.md needs a row for `{}` with the words: {}",
            metric.name,
            metric.about
        );
    }
}
