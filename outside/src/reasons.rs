//! The reasons that a program may add to its move, for `capone replay --explain`.

use std::sync::{Arc, Mutex};

use capone_bots::{Context, Worth};
use capone_engine::{Move, View, names};
use serde_json::Value as Json;

use crate::answer::{AnswerError, legal_move};
use crate::process::lock;

/// Collects the reasons that programs give in words. A [`Context`] takes only weighed moves.
#[derive(Clone, Default)]
pub struct Remarks(Arc<Mutex<Vec<String>>>);

impl Remarks {
    /// Those given since the last call.
    pub fn take(&self) -> Vec<String> {
        std::mem::take(&mut lock(&self.0))
    }
}

/// Passes on the `reasons` of an answer: one reason, or a list of them.
///
/// One that cannot be read becomes a remark that says so. It is no fault, since the field was free
/// for any use when the protocol was released, and a replay must not fail where the run did not.
pub(crate) fn pass_on(reasons: &Json, view: &View<'_>, context: &Context<'_>, remarks: &Remarks) {
    let all = reasons.as_array().map_or(std::slice::from_ref(reasons), Vec::as_slice);
    for reason in all {
        match reason {
            Json::Null => {}
            Json::String(remark) => lock(&remarks.0).push(remark.clone()),
            _ => match weighed_move(reason, view) {
                Ok((mv, worth)) => context.explain(mv, worth),
                Err(why) => lock(&remarks.0)
                    .push(format!("(`{}` is no reason: {why})", names::excerpt(reason))),
            },
        }
    }
}

fn weighed_move(reason: &Json, view: &View<'_>) -> Result<(Move, Worth), AnswerError> {
    let mv = legal_move(reason, view)?;
    let chance = |field: &str| reason[field].as_f64().filter(|it| (0.0..=1.0).contains(it));
    let visits = reason["visits"].as_u64().and_then(|visits| visits.try_into().ok());
    let searched = chance("win_chance").zip(visits);
    let worth = (searched.map(|(win_chance, visits)| Worth::Searched { win_chance, visits }))
        .or(chance("chance").map(Worth::Chance))
        .or(reason["score"].as_f64().map(Worth::Score));
    Ok((mv, worth.ok_or(AnswerError::ReasonWithoutWorth)?))
}
