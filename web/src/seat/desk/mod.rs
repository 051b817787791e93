//! The desk: the part of the page in which a person decides. There is a file for each kind of decision.

pub(super) mod aside;
mod button;
pub(super) mod cards;
mod decision;
mod exchange;
mod stake;
mod turn;
mod year_end;

use capone_engine::{Phase, Target};
use maud::{Markup, html};

pub(super) use self::decision::{Desk, Panel};

impl Desk<'_> {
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
}
