//! Information-set Monte Carlo tree search.
//!
//! The [`search`] compares the moves at the root, and a [`guide`] does the rest. With the heuristic
//! as the guide, each iteration takes a redeal of the hidden cards from the [`belief`], lets the
//! heuristic play the rest of the year in the [`styles`] that the rivals have shown, and asks the
//! fitted [`value`] what the year's end is worth.

mod belief;
mod candidates;
mod descent;
mod evidence;
mod fit;
pub(crate) mod guide;
mod heuristic_guide;
pub(crate) mod search;
mod styles;
mod tree;
mod value;
mod visits;

use capone_engine::Rules;

use self::heuristic_guide::{HeuristicGuide, Strategy};
use self::search::Search;
use crate::{Bot, BotError, Cancel, Factory, Parameter, Params, Prepared};

pub(crate) struct MctsFactory;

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
        Strategy::new(rules, cancel).map(Prepared::new)
    }

    fn create(&self, params: &Params) -> Result<Box<dyn Bot>, BotError> {
        let iterations = params.whole("iterations") as u32;
        Ok(Box::new(Search::new(HeuristicGuide::new(iterations, params.flag("infer")), iterations)))
    }

    fn nanos_per_decision(&self, params: &Params) -> u64 {
        20_000 + 4_000 * params.whole("iterations")
    }

    fn signature(&self, _: &Params) -> Result<Option<String>, BotError> {
        Ok(Some("d582d358ea568037".to_owned()))
    }
}
