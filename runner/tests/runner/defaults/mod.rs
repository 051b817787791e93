//! What the default settings must get right: they lose nothing, and claim only what the panel shows.

mod briefs;
mod edits;
mod panel;

use serde_json::Value as Json;

/// The one finding that has this text.
#[track_caller]
fn finding<'a>(summary: &'a Json, text: &str) -> &'a str {
    let findings = summary["findings"].as_array().unwrap().iter().map(|it| it.as_str().unwrap());
    match Vec::from_iter(findings.filter(|finding| finding.contains(text)))[..] {
        [finding] => finding,
        _ => panic!("not one finding has `{text}`: {:#}", summary["findings"]),
    }
}
