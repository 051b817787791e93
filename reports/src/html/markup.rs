//! What every page shares: the document around it, and the way sentences are set.

use maud::{DOCTYPE, Markup, PreEscaped, html};

/// A complete HTML document. Its content security policy forbids loading anything, so it looks the
/// same offline.
pub fn document(title: &str, style: &str, script: &str, body: Markup) -> String {
    let scripts = if script.is_empty() { "" } else { "; script-src 'unsafe-inline'" };
    let policy = format!("default-src 'none'; img-src data:; style-src 'unsafe-inline'{scripts}");
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(policy);
                link rel="icon" href="data:,";
                title { @if !title.starts_with("Capone") { "Capone: " } (title) }
                style { (PreEscaped(include_str!("page.css"))) (PreEscaped(style)) }
            }
            body { (body) @if !script.is_empty() { script { (PreEscaped(script)) } } }
        }
    };
    page.into_string()
}

/// Renders a sentence as HTML, with the parts between backticks set as code.
pub fn prose(text: &str) -> Markup {
    let parts: Vec<&str> = text.split('`').collect();
    html! {
        @if parts.len().is_multiple_of(2) { (text) } @else {
            @for (place, part) in parts.iter().enumerate() {
                @if place % 2 == 1 { code.flag[part.starts_with("--")] { (part) } } @else { (part) }
            }
        }
    }
}

/// A name such as `actions.offer.victims=member`, which may be broken after its punctuation.
pub(super) fn breakable(name: &str) -> Markup {
    let is_name =
        name.contains(char::is_alphabetic) && !name.starts_with(|it: char| it.is_ascii_digit());
    html! {
        @for (index, part) in name.split_inclusive(|it| is_name && ".,:=".contains(it)).enumerate() {
            @if index > 0 { wbr; }
            (part)
        }
    }
}
