//! The desk: the part of the page in which a person decides. There is a file for each kind of decision.

pub(super) mod aside;
mod button;
pub(super) mod cards;
mod exchange;
mod stake;
mod turn;
mod year_end;

use capone_engine::record::WrittenMove;
use capone_engine::{Move, Phase, Target, View};
use capone_reports::story::{Names, choice, phrase};
use capone_reports::words::capitalised;
use maud::{Markup, html};

use self::button::Button;
use super::action::Action;
use super::draft::Draft;
use crate::room::game::Game;

/// What the desk holds.
pub(super) struct Panel {
    /// Its class, for the style sheet.
    pub(super) kind: &'static str,
    pub(super) body: Markup,
    /// The cards, if they are more than a sight.
    pub(super) hand: Option<Markup>,
}

/// A decision of one of the link's own seats, and how far it has come.
pub(super) struct Desk<'a> {
    game: &'a Game,
    view: View<'a>,
    names: &'a Names,
    draft: Draft,
    /// Whether the screen is this person's alone.
    is_private: bool,
}

impl<'a> Desk<'a> {
    /// The desk of the seat to move. At a shared screen its cards stay covered until there is a draft.
    pub(super) fn open(
        game: &'a Game,
        names: &'a Names,
        draft: Option<Draft>,
        is_private: bool,
    ) -> Option<Self> {
        let needs_no_cover = is_private || game.view().hand().is_empty();
        let draft = draft.or(needs_no_cover.then(|| Draft::uncovered(game.turn())))?;
        Some(Self { game, view: game.view(), names, draft, is_private })
    }

    pub(super) fn panel(&self) -> Panel {
        let panel = match self.view.position().phase() {
            Phase::Exchange => exchange::panel(self),
            Phase::Play => turn::panel(self),
            Phase::Bail => year_end::bail(self),
            Phase::Rehire => year_end::rehire(self),
            _ => year_end::invest(self),
        };
        Panel { body: html! { (panel.body) (self.hint()) }, ..panel }
    }

    /// The button that lies on a site, a member or a family, if the chosen card can be aimed at it.
    pub(super) fn overlay(&self, target: Target) -> Markup {
        turn::overlay(self, target).unwrap_or_default()
    }

    /// The heading of the decision, with the buttons for help. A shared screen says whose it is.
    fn prompt(&self, question: &str) -> Markup {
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

    fn hint(&self) -> Markup {
        let hinted = self.draft.hint.as_ref().and_then(|it| it.to_legal_move(&self.view).ok());
        html! {
            @if let Some(mv) = hinted {
                p.hint { span { "Hint: " (self.deed(mv)) "." } (self.making("take-hint", mv).key("h").with("Do that")) }
            }
        }
    }

    /// A legal move in words, with what the house rules pay for it.
    fn deed(&self, mv: Move) -> String {
        let is_free = matches!(mv, Move::Stake { .. } | Move::Discard(_));
        let payment = if is_free { choice::at_once(&self.view, mv) } else { String::new() };
        phrase::own_deed(&self.view, mv, self.names) + &payment
    }

    /// A button that makes a move.
    fn making(&self, id: &str, mv: Move) -> Button {
        let written = WrittenMove::new(mv, self.view.hand(), self.view.rules());
        Button::acting(id, &Action::Move { turn: self.draft.turn, written })
    }

    /// The main button, which makes the move. If that is not allowed, the reason stands in its place.
    fn confirm(&self, mv: Move, label: impl FnOnce() -> String) -> Markup {
        match self.view.check(mv) {
            Ok(()) => self.making("confirm", mv).key("enter").main().with(capitalised(&label())),
            Err(why) => {
                html! { p.why role="status" { (capitalised(&why.explain(self.view.rules()))) "." } }
            }
        }
    }
}
