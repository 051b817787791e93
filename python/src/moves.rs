//! `capone.Move`. A turn can have thousands of moves, so this class has no Python wrapper.

use capone::engine::record::{CardName, WrittenMove};
use capone::engine::{self, Hand, Member, Rules, View, names};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use serde_json::{Map, Value as Json};

use crate::errors::{bad_input, illegal};

/// One decision, in the words of game records.
///
/// Take moves from `legal_moves()`, or write one, as in
/// `Move("stake", card="bank", site="bank_1", members=["lawyer"], bodyguards=0)`.
/// Moves are immutable and hashable. A field that a kind of move lacks is None or empty.
#[pyclass(frozen, eq, hash, module = "capone")]
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Move(WrittenMove);

impl Move {
    pub(crate) fn written(mv: engine::Move, hand: Hand, rules: &Rules) -> Self {
        Self::canonical(WrittenMove::new(mv, hand, rules))
    }

    /// The order in which an exchange names its cards makes no difference.
    fn canonical(mut written: WrittenMove) -> Self {
        if let WrittenMove::Exchange { give, draw } = &mut written {
            give.sort_unstable();
            *draw = None;
        }
        Self(written)
    }

    /// The engine's move, if it is legal in `view`.
    pub(crate) fn checked(&self, view: &View<'_>) -> PyResult<engine::Move> {
        self.0.to_legal_move(view).map_err(|why| {
            illegal(format!("seat {} cannot play {}: {why}", view.seat(), self.__repr__()))
        })
    }

    fn fields(&self) -> Map<String, Json> {
        match serde_json::to_value(&self.0) {
            Ok(Json::Object(fields)) => fields,
            _ => unreachable!("a move is written as an object"),
        }
    }
}

#[pymethods]
impl Move {
    #[new]
    #[pyo3(signature = (kind, /, **fields))]
    fn new(py: Python<'_>, kind: &str, fields: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        let mut given = Map::new();
        if let Some(fields) = fields {
            let text = py.import("capone._inputs")?.call_method1("move_fields", (fields,))?;
            given = serde_json::from_str(text.extract()?).map_err(bad_input)?;
        }
        let names = Vec::from_iter(given.keys().cloned());
        given.insert("move".into(), kind.into());
        let written = serde_json::from_value(given.into());
        let mv =
            Self::canonical(written.map_err(|why| illegal(format!("that is no move: {why}")))?);
        let known = mv.fields();
        match names.iter().find(|&name| name == "move" || !known.contains_key(name)) {
            Some(name) => Err(illegal(format!("`{kind}` has no field `{}`", names::excerpt(name)))),
            None => Ok(mv),
        }
    }

    /// `exchange`, `discard`, `legal`, `stake`, `action`, `bail`, `rehire` or `invest`.
    #[getter]
    pub(crate) fn kind(&self) -> &'static str {
        match self.0 {
            WrittenMove::Exchange { .. } => "exchange",
            WrittenMove::Discard { .. } => "discard",
            WrittenMove::Legal { .. } => "legal",
            WrittenMove::Stake { .. } => "stake",
            WrittenMove::Action { .. } => "action",
            WrittenMove::Bail { .. } => "bail",
            WrittenMove::Rehire { .. } => "rehire",
            WrittenMove::Invest { .. } => "invest",
        }
    }

    /// The card that is used or discarded.
    #[getter]
    fn card(&self) -> Option<&str> {
        match &self.0 {
            WrittenMove::Discard { card }
            | WrittenMove::Legal { card }
            | WrittenMove::Stake { card, .. }
            | WrittenMove::Action { card, .. } => Some(card.as_str()),
            _ => None,
        }
    }

    /// The cards that an exchange gives up.
    #[getter]
    fn give<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        match &self.0 {
            WrittenMove::Exchange { give, .. } => {
                PyTuple::new(py, give.iter().map(CardName::as_str))
            }
            _ => Ok(PyTuple::empty(py)),
        }
    }

    /// The site that is staked on or aimed at.
    #[getter]
    fn site(&self) -> Option<String> {
        match self.0 {
            WrittenMove::Stake { site, .. } | WrittenMove::Action { site: Some(site), .. } => {
                Some(site.to_string())
            }
            _ => None,
        }
    }

    /// The members who are staked or bailed out.
    #[getter]
    fn members<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        match self.0 {
            WrittenMove::Stake { members, .. } | WrittenMove::Bail { members } => {
                PyTuple::new(py, Vec::from_iter(members.iter().map(Member::name)))
            }
            _ => Ok(PyTuple::empty(py)),
        }
    }

    /// The bodyguards who are staked or rehired.
    #[getter]
    fn bodyguards(&self) -> Option<u8> {
        match self.0 {
            WrittenMove::Stake { bodyguards, .. } | WrittenMove::Rehire { bodyguards } => {
                Some(bodyguards)
            }
            _ => None,
        }
    }

    /// The seat that an action card is aimed at.
    #[getter]
    fn victim(&self) -> Option<u8> {
        let WrittenMove::Action { victim, .. } = self.0 else { return None };
        victim.map(u8::from)
    }

    /// The victim's member that an action card is aimed at.
    #[getter]
    fn member(&self) -> Option<&'static str> {
        let WrittenMove::Action { member, .. } = self.0 else { return None };
        member.map(Member::name)
    }

    /// The levels that are bought, or below zero sold.
    #[getter]
    fn steps(&self) -> Option<i8> {
        let WrittenMove::Invest { steps } = self.0 else { return None };
        Some(steps)
    }

    /// The move as the protocol for outside bots writes it.
    fn to_json(&self) -> String {
        Json::from(self.fields()).to_string()
    }

    fn __repr__(&self) -> String {
        let fields = self.fields().into_iter().filter(|(name, _)| name != "move");
        let fields =
            fields.map(|(name, value)| format!(", {name}={value}").replace("\",\"", "\", \""));
        format!("Move(\"{}\"{})", self.kind(), String::from_iter(fields))
    }

    fn __getnewargs_ex__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<((&'static str,), Bound<'py, PyAny>)> {
        let fields = py.import("json")?.call_method1("loads", (self.to_json(),))?;
        fields.del_item("move")?;
        Ok(((self.kind(),), fields))
    }
}

/// Every legal move. Giving up either of two equal cards is one move.
pub(crate) fn legal_moves(view: &View<'_>) -> Vec<Move> {
    let (hand, mut moves) = (view.hand(), Vec::new());
    view.position().each_move(hand, |mv| {
        if !WrittenMove::repeats(mv, hand) {
            moves.push(Move::written(mv, hand, view.rules()));
        }
    });
    moves
}
