//! What every kind of decision shares: its heading, the hint, and the button that makes the move.

use capone_engine::record::WrittenMove;
use capone_engine::{Move, View};
use capone_reports::story::{Names, choice, phrase};
use capone_reports::words::capitalised;
use maud::{Markup, html};

use super::button::Button;
use crate::room::game::Game;
use crate::seat::action::Action;
use crate::seat::draft::Draft;

/// What the desk holds.
pub(in crate::seat) struct Panel {
    /// Its class, for the style sheet.
    pub(in crate::seat) kind: &'static str,
    pub(in crate::seat) body: Markup,
    /// The cards, if they are more than a sight.
    pub(in crate::seat) hand: Option<Markup>,
}

/// A decision of one of the link's own seats, and how far it has come.
pub(in crate::seat) struct Desk<'a> {
    pub(super) game: &'a Game,
    pub(super) view: View<'a>,
    pub(super) names: &'a Names,
    pub(super) draft: Draft,
    /// Whether the screen is this person's alone.
    pub(super) is_private: bool,
}

impl<'a> Desk<'a> {
    /// The desk of the seat to move. At a shared screen its cards stay covered until there is a draft.
    pub(in crate::seat) fn open(
        game: &'a Game,
        names: &'a Names,
        draft: Option<Draft>,
        is_private: bool,
    ) -> Option<Self> {
        let needs_no_cover = is_private || game.view().hand().is_empty();
        let draft = draft.or(needs_no_cover.then(|| Draft::uncovered(game.turn())))?;
        Some(Self { game, view: game.view(), names, draft, is_private })
    }

    /// The heading of the decision, with the buttons for help. A shared screen says whose it is.
    pub(super) fn prompt(&self, question: &str) -> Markup {
        let (turn, seat) = (self.draft.turn, self.view.seat());
        html! {
            div.prompt {
                h2 #prompt tabindex="-1" {
                    @if self.is_private { (capitalised(question)) } @else { (self.game.name(seat)) ", " (question) }
                }
                @if self.game.sitting().help_allowed && self.draft.hint.is_none() {
                    (Button::acting("hint", &Action::Hint { turn }).key("h").quiet().with("Hint"))
                }
                @if self.game.moves_after_a_takeback().is_some() {
                    (Button::acting("take-back", &Action::TakeBack { turn }).key("u").quiet().with("Take back"))
                }
            }
        }
    }

    pub(super) fn hint(&self) -> Markup {
        let hinted = self.draft.hint.as_ref().and_then(|it| it.to_legal_move(&self.view).ok());
        html! {
            @if let Some(mv) = hinted {
                p.hint { span { "The Master bot would " (self.deed(mv)) "." } (self.making("take-hint", mv).key("h").with("Do that")) }
            }
        }
    }

    /// A legal move in words, with what the house rules pay for it.
    pub(super) fn deed(&self, mv: Move) -> String {
        let is_free = matches!(mv, Move::Stake { .. } | Move::Discard(_));
        let payment = if is_free { choice::at_once(&self.view, mv) } else { String::new() };
        phrase::own_deed(&self.view, mv, self.names) + &payment
    }

    /// A button that makes a move.
    pub(super) fn making(&self, id: &str, mv: Move) -> Button {
        let written = WrittenMove::new(mv, self.view.hand(), self.view.rules());
        Button::acting(id, &Action::Move { turn: self.draft.turn, written })
    }

    /// The main button, which makes the move. If that is not allowed, the reason stands in its place.
    pub(super) fn confirm(&self, mv: Move, label: impl FnOnce() -> String) -> Markup {
        match self.view.check(mv) {
            Ok(()) => self.making("confirm", mv).key("enter").main().with(capitalised(&label())),
            Err(why) => {
                html! { p.why role="status" { (capitalised(&why.explain(self.view.rules()))) "." } }
            }
        }
    }
}
