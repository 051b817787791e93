//! The kind of bot behind `capone.Policy`: a function that the calling program lends to a study.

use std::collections::HashMap;
use std::sync::Arc;

use capone_bots::batched::{self, BatchedPolicy};
use capone_bots::{Bot, BotError, BotSpec, Context, Factory, Parameter, Params};
use capone_engine::staged::{self, Draft, Rows};
use capone_engine::{Move, View};

/// A spec names a policy as `policy:LABEL`.
pub const NAME: &str = "policy";

/// Whether a bot is a `capone.Policy`.
pub fn is_policy(bot: &BotSpec) -> bool {
    bot.name == NAME
}

/// Why a run cannot go on without the policy of this label.
pub fn is_missing(label: &str) -> String {
    format!(
        "`{label}` is a `capone.Policy`, which only a Python program can supply: give it to \
         `capone.resume` or `capone.review` as `policies=[policy]`. A study with `records=True` keeps \
         its games for a replay"
    )
}

/// The policies of one call, by label.
pub struct Policies(pub HashMap<String, Arc<dyn BatchedPolicy>>);

impl Policies {
    fn find(&self, params: &Params) -> Result<&Arc<dyn BatchedPolicy>, BotError> {
        let label = params.text("policy");
        self.0.get(label).ok_or_else(|| BotError::not_its_fault(is_missing(label)))
    }
}

impl Factory for Policies {
    fn name(&self) -> &str {
        NAME
    }

    fn about(&self) -> &str {
        "A function from observations and masks to actions."
    }

    fn parameters(&self) -> Vec<Parameter> {
        vec![Parameter::text("policy", "", "The label of the function.")]
    }

    fn create(&self, params: &Params) -> Result<Box<dyn Bot>, BotError> {
        Ok(Box::new(RowByRow(Arc::clone(self.find(params)?))))
    }

    /// That of a small network.
    fn nanos_per_decision(&self, _: &Params) -> u64 {
        10_000
    }

    /// Nothing tells one function from another, so a run's sample games have to.
    fn signature(&self, params: &Params) -> Result<Option<String>, BotError> {
        self.find(params).map(|_| Some(format!("observation {}", staged::VERSION)))
    }

    fn is_outside(&self) -> bool {
        true
    }

    fn batched(&self, params: &Params) -> Option<&dyn BatchedPolicy> {
        self.find(params).ok().map(Arc::as_ref)
    }
}

/// A policy in a game that is played by itself, and so asks for one action at a time.
struct RowByRow(Arc<dyn BatchedPolicy>);

impl Bot for RowByRow {
    fn choose(&mut self, view: &View<'_>, _: &mut Context<'_>) -> Result<Move, BotError> {
        let mut draft = Draft::default();
        loop {
            let (mask, mut rows) = (draft.mask(view), Rows::with_capacity(1));
            rows.push(&mask, |row| staged::observe_view(view, &draft, row));
            let action = batched::allowed(&mask, self.0.act(rows)?[0])?;
            if let Some(mv) = draft.take(view, action) {
                return Ok(mv);
            }
        }
    }
}
