//! What every page shares: the document around it, and the way sentences are set.

use std::path::Path;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};

/// The style sheet that every page begins with.
pub const BASE_STYLE: &str = include_str!("page.css");

/// A complete HTML document. Its content security policy forbids loading anything, so it looks the
/// same offline.
pub fn document(title: &str, style: &str, script: &str, body: Markup) -> String {
    let scripts = if script.is_empty() { "" } else { "; script-src 'unsafe-inline'" };
    let policy = format!("default-src 'none'; img-src data:; style-src 'unsafe-inline'{scripts}");
    let head = html! {
        meta http-equiv="Content-Security-Policy" content=(policy);
        link rel="icon" href="data:,";
        title { @if !title.starts_with("Capone") { "Capone: " } (title) }
        style { (PreEscaped(BASE_STYLE)) (PreEscaped(style)) }
    };
    skeleton(head, html! { (body) @if !script.is_empty() { script { (PreEscaped(script)) } } })
}

/// What every HTML document has around its own head and body.
pub fn skeleton(head: Markup, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                (head)
            }
            body { (body) }
        }
    };
    page.into_string()
}

/// Renders a sentence as HTML, with the parts between backticks set as code.
pub fn prose(text: &str) -> Markup {
    with_code(text, |part| html! { (part) })
}

/// Like [`prose`], for a narrow column: a name such as `actions.offer.victims=member` may be broken
/// after its punctuation. A number is never broken.
pub(crate) fn breakable(text: &str) -> Markup {
    with_code(text, |part| {
        let pieces = Vec::from_iter(part.split_inclusive(['.', ',', ':', '=']));
        html! {
            @for (index, piece) in pieces.iter().enumerate() {
                @if index > 0 && may_break(pieces[index - 1], piece) { wbr; }
                (piece)
            }
        }
    })
}

/// A comma parts the numbers of a list, unless three digits follow it, as in `$1,250`.
fn may_break(before: &str, after: &str) -> bool {
    let digits = after.bytes().take_while(u8::is_ascii_digit).count();
    digits == 0 || (before.ends_with(',') && digits != 3)
}

fn with_code(text: &str, set: fn(&str) -> Markup) -> Markup {
    let parts: Vec<&str> = text.split('`').collect();
    html! {
        @if parts.len().is_multiple_of(2) { (set(text)) } @else {
            @for (place, part) in parts.iter().enumerate() {
                @if place % 2 == 1 { code.flag[part.starts_with("--")] { (set(part)) } } @else { (set(part)) }
            }
        }
    }
}

/// A relative path as the address of a link.
pub fn link_to(path: &Path) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');
    let parts =
        path.iter().map(|part| percent_encode(part.as_encoded_bytes(), ESCAPED).to_string());
    Vec::from_iter(parts).join("/")
}
