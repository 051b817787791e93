//! A button of the table. It carries all that the page's script needs: the draft that it leads to, or the
//! action that it sends.

use maud::{Markup, Render, html};

use crate::seat::action::Action;
use crate::seat::draft::Draft;

/// A button before it has its label.
#[derive(Default)]
pub(super) struct Button {
    /// By it, the focus and a quick second click find the button again in the next frame.
    id: String,
    class: &'static str,
    draft: Option<String>,
    action: Option<String>,
    /// The step of the story that it goes to.
    step: Option<usize>,
    /// As a browser names it, in lower case.
    key: Option<String>,
    is_pressed: Option<bool>,
}

impl Button {
    /// One that only goes on to the next frame.
    pub(super) fn named(id: &str) -> Self {
        Self { id: id.to_owned(), ..Self::default() }
    }

    pub(super) fn skipping(step: usize) -> Self {
        Self { step: Some(step), ..Self::named("skip") }
    }

    pub(super) fn drafting(id: &str, draft: &Draft) -> Self {
        Self { draft: serde_json::to_string(draft).ok(), ..Self::named(id) }
    }

    pub(super) fn acting(id: &str, action: &Action) -> Self {
        Self { action: serde_json::to_string(action).ok(), ..Self::named(id) }
    }

    pub(super) fn key(self, key: &str) -> Self {
        Self { key: Some(key.to_owned()), ..self }
    }

    /// Gives the first nine buttons of a list the keys 1 to 9.
    pub(super) fn numbered(self, place: usize) -> Self {
        Self { key: (place < 9).then(|| (place + 1).to_string()), ..self }
    }

    pub(super) fn pressed(self, is_pressed: bool) -> Self {
        Self { is_pressed: Some(is_pressed), ..self }
    }

    pub(super) fn class(self, class: &'static str) -> Self {
        Self { class, ..self }
    }

    pub(super) fn main(self) -> Self {
        self.class("main")
    }

    pub(super) fn quiet(self) -> Self {
        self.class("quiet")
    }

    pub(super) fn with(self, label: impl Render) -> Markup {
        let sign = self.key.as_deref().map(|key| match key {
            "enter" => "↵".to_owned(),
            "escape" => "Esc".to_owned(),
            key => key.to_uppercase(),
        });
        html! {
            button id=(self.id) class=(self.class) data-draft=[self.draft] data-action=[self.action] data-step=[self.step] data-key=[self.key]
                aria-pressed=[self.is_pressed.map(|it| it.to_string())] {
                (label)
                @if let Some(sign) = sign { kbd aria-hidden="true" { (sign) } }
            }
        }
    }
}
