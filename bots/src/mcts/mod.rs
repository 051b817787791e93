//! Information-set Monte Carlo tree search.
//!
//! Each iteration takes a redeal of the hidden cards from the [`belief`], descends the [`tree`] of
//! the seat's own information sets, lets the heuristic play the rest of the year in the [`styles`]
//! that the rivals have shown, and asks the fitted [`value`] what the year's end is worth.

mod belief;
mod candidates;
mod evidence;
mod fit;
mod search;
mod styles;
mod tree;
mod value;

use capone_engine::{Move, Rules, Seat, View};

use self::search::Search;
use self::value::Valuation;
use crate::heuristic::{Policy, Style};
use crate::{Bot, BotError, Cancel, Context, Factory, Parameter, Params, Prepared};

pub(crate) struct MctsFactory;

/// What the search knows of one set of rules.
struct Model {
    /// By style.
    policies: [Policy; Style::ALL.len()],
    valuation: Valuation,
}

impl Model {
    fn policy(&self, style: Style) -> &Policy {
        &self.policies[style as usize]
    }

    /// How the search itself plays beyond its tree.
    fn own_policy(&self) -> &Policy {
        self.policy(Style::Balanced)
    }
}

impl Factory for MctsFactory {
    fn name(&self) -> &str {
        "mcts"
    }

    fn about(&self) -> &str {
        "Information-set Monte Carlo tree search. It infers the hidden hands from the rivals' moves, \
         and plays each candidate out to the year's end."
    }

    fn parameters(&self) -> Vec<Parameter> {
        vec![
            Parameter::whole(
                "iterations",
                2000,
                1..=100_000_000,
                "The most lines of play that it tries for one decision.",
            ),
            Parameter::flag(
                "infer",
                true,
                "Infer the hidden hands from the rivals' moves; otherwise redeal them uniformly.",
            ),
        ]
    }

    fn prepare(&self, _: &Params, rules: &Rules, cancel: &Cancel) -> Result<Prepared, BotError> {
        let policies = Style::ALL.map(|style| Policy::new(rules, style.weights()));
        let valuation = fit::by_self_play(rules, &policies, cancel)?;
        Ok(Prepared::new(Model { policies, valuation }))
    }

    fn create(&self, params: &Params) -> Result<Box<dyn Bot>, BotError> {
        Ok(Box::new(Search::new(params.whole("iterations") as u32, params.flag("infer"))))
    }

    fn nanos_per_decision(&self, params: &Params) -> u64 {
        20_000 + 4_000 * params.whole("iterations")
    }

    fn signature(&self, _: &Params) -> Result<Option<String>, BotError> {
        Ok(Some("d582d358ea568037".to_owned()))
    }
}

impl Bot for Search {
    fn start_game(&mut self, _: &Rules, _: Seat, _: &mut Context<'_>) -> Result<(), BotError> {
        self.forget();
        Ok(())
    }

    fn choose(&mut self, view: &View<'_>, context: &mut Context<'_>) -> Result<Move, BotError> {
        let model = context.prepared().ok_or_else(BotError::unprepared)?;
        self.decide(model, view, context)
    }
}
