//! What one seat sees.

use capone::engine::owned::OwnedView;
use capone::engine::staged::{Draft, Mask, Rows, StagedAction};
use capone::engine::{self, Hand, Member, Members, PublicMove, Seat};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::arrays::{Flags, Floats, into_arrays};
use crate::errors::{bad_input, illegal};
use crate::game::Game;
use crate::moves::{self, Move};

/// What `capone.View` wraps. Tuples have the order of the fields of the Python classes.
#[pyclass(frozen, module = "capone._native")]
pub(crate) struct View(pub(crate) OwnedView);

/// The year, the seat, the kind of move, its number of cards, and the move unless it hides any.
type Seen = (u8, u8, &'static str, u8, Option<Move>);

impl View {
    /// The view that a move is chosen by.
    pub(crate) fn deciding(&self) -> PyResult<engine::View<'_>> {
        self.0.deciding().ok_or_else(|| match self.0.position().ending() {
            Some(_) => illegal("the game is over"),
            None => illegal(format!("it is not the turn of seat {}", self.0.seat())),
        })
    }

    /// Where these actions lead: to a draft, or to a whole move.
    fn take_actions(&self, actions: &[i64]) -> PyResult<(Draft, Option<engine::Move>)> {
        let (mut draft, mut complete) = (Draft::default(), None);
        for &index in actions {
            if complete.is_some() {
                return Err(illegal(format!("the move is complete before action {index}")));
            }
            let view = self.deciding()?;
            complete = draft.take(&view, draft.mask(&view).check(index).map_err(illegal)?);
        }
        Ok((draft, complete))
    }

    fn cards<'py>(&self, py: Python<'py>, cards: Hand) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, Vec::from_iter(cards.iter().map(|card| self.0.rules().card_name(card))))
    }
}

fn names(py: Python<'_>, members: Members) -> PyResult<Bound<'_, PyTuple>> {
    PyTuple::new(py, Vec::from_iter(members.iter().map(Member::name)))
}

fn numbers(seats: impl Iterator<Item = Seat>) -> Vec<usize> {
    seats.map(|seat| seat.number().into()).collect()
}

#[pymethods]
impl View {
    /// The view of a seat; by default of the one to move.
    #[new]
    fn new(game: &Game, seat: Option<u8>) -> PyResult<Self> {
        let Game(game) = game;
        let numbered = |number| game.rules().players().seats().find(|it| it.number() == number);
        let seat = seat.map_or(Some(game.get().position().to_move()), numbered);
        let seat = seat.ok_or_else(|| bad_input("there is no such seat"))?;
        Ok(Self(OwnedView::new(game.clone(), seat)))
    }

    #[getter]
    fn seat(&self) -> u8 {
        self.0.seat().number()
    }

    #[getter]
    fn players(&self) -> usize {
        self.0.rules().players().get()
    }

    #[getter]
    fn year(&self) -> u8 {
        self.0.position().year()
    }

    #[getter]
    fn phase(&self) -> &'static str {
        self.0.position().phase().name()
    }

    #[getter]
    fn stock(&self) -> u8 {
        self.0.position().stock()
    }

    #[getter]
    fn order(&self) -> Vec<usize> {
        numbers(self.0.position().order())
    }

    #[getter]
    fn turns(&self) -> Vec<usize> {
        numbers(self.0.position().turns())
    }

    #[getter]
    fn hand<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        self.cards(py, self.0.hand())
    }

    #[getter]
    fn exchanged<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        self.cards(py, self.0.exchanged())
    }

    #[getter]
    fn discarded<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        self.cards(py, self.0.discarded())
    }

    fn unseen(&self) -> Vec<(&'static str, u8)> {
        let (rules, unseen) = (self.0.rules(), self.0.unseen());
        let cards = rules.cards().filter(|&card| unseen[card] > 0);
        cards.map(|card| (rules.card_name(card), unseen[card])).collect()
    }

    fn rules(&self) -> String {
        serde_json::Value::from(self.0.rules().settings().to_json()).to_string()
    }

    fn families<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyTuple>>> {
        let position = self.0.position();
        let fields = |seat: Seat| {
            let (family, jail) = (position.family(seat), PyDict::new(py));
            for member in family.prisoners().iter() {
                jail.set_item(member.name(), family.block(member))?;
            }
            let bodyguards = (
                family.bodyguards_home(),
                family.bodyguards_on_sites(),
                family.bodyguards_legal(),
                family.bodyguards_parked(),
            );
            let fields = (
                seat.number(),
                family.cash().dollars(),
                family.level(),
                position.wealth(seat).dollars(),
                position.income(seat).dollars(),
                family.cards(),
                names(py, family.home())?,
                names(py, family.on_sites())?,
                names(py, family.away())?,
                jail,
                names(py, family.harbour())?,
                bodyguards,
            );
            fields.into_pyobject(py)
        };
        self.0.rules().players().seats().map(fields).collect()
    }

    fn family_names(&self) -> Vec<&'static str> {
        let seats = self.0.rules().players().seats();
        seats.map(|seat| self.0.position().family_name(seat)).collect()
    }

    fn cash_flow(&self, r#move: &Move) -> PyResult<Vec<i64>> {
        let view = self.deciding()?;
        let flow = view.cash_flow(r#move.checked(&view)?).expect("the move has been checked");
        Ok(view.rules().players().seats().map(|seat| flow.dollars(seat)).collect())
    }

    fn sites<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyTuple>>> {
        let position = self.0.position();
        let fields = |site: engine::Site| {
            let holding = position.holding(site);
            let fields = (
                site.to_string(),
                holding.owner().map(Seat::number),
                names(py, holding.members())?,
                holding.bodyguards(),
                position.site_value(site).dollars(),
                position.shielded_sites().contains(site),
            );
            fields.into_pyobject(py)
        };
        position.held_sites().iter().map(fields).collect()
    }

    fn harm(&self) -> Vec<Vec<u64>> {
        let seats = self.0.rules().players().seats();
        let to = |victim| seats.clone().map(|by| self.0.harm(victim, by).dollars()).collect();
        seats.clone().map(to).collect()
    }

    fn history(&self) -> Vec<Seen> {
        let seen = |(year, seat, mv): (u8, Seat, PublicMove)| match mv {
            PublicMove::Exchanged(cards) => (year, seat.number(), "exchange", cards, None),
            PublicMove::Open(mv) => {
                let written = Move::written(mv, Hand::EMPTY, self.0.rules());
                (year, seat.number(), written.kind(), mv.card().is_some().into(), Some(written))
            }
            _ => (year, seat.number(), "discard", 1, None),
        };
        self.0.public_moves().map(seen).collect()
    }

    /// A text that is the same for two views under one set of rules if the seat knows the same.
    fn knowledge(&self) -> String {
        format!("{:?}", self.0.known())
    }

    fn legal_moves(&self) -> Vec<Move> {
        self.0.deciding().map(|view| moves::legal_moves(&view)).unwrap_or_default()
    }

    fn redeal(&self, seed: u64) -> Game {
        Game(self.0.redeal(seed))
    }

    fn observe<'py>(
        &self,
        py: Python<'py>,
        actions: Vec<i64>,
    ) -> PyResult<(Floats<'py>, Flags<'py>)> {
        let (draft, complete) = self.take_actions(&actions)?;
        if complete.is_some() {
            return Err(illegal(
                "these actions complete a move; play it, and observe the new view",
            ));
        }
        let mask = self.0.deciding().map_or(Mask::NONE, |view| draft.mask(&view));
        let mut row = Rows::with_capacity(1);
        row.push(&mask, |row| self.0.observe(&draft, row));
        Ok(into_arrays(row, py))
    }

    fn move_of(&self, actions: Vec<i64>) -> PyResult<Option<Move>> {
        let complete = self.take_actions(&actions)?.1;
        Ok(complete.map(|mv| Move::written(mv, self.0.hand(), self.0.rules())))
    }

    fn actions_of(&self, r#move: &Move) -> PyResult<Vec<usize>> {
        let view = self.deciding()?;
        let actions = Draft::actions_of(&view, r#move.checked(&view)?);
        Ok(actions.into_iter().map(StagedAction::index).collect())
    }
}
