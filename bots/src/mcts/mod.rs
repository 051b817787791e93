//! Monte Carlo search over determinizations of the hidden cards, which are called redeals.
//!
//! The [`search`] compares the moves at the root, and a [`guide`] does the rest. With the heuristic
//! as the guide, each iteration takes a redeal of the hidden cards from the [`belief`], lets the
//! heuristic play a [`rollout`] in the [`styles`] that the rivals have shown, and evaluates the
//! year's end by the fitted [`value`] function. There is no tree below the root, since the same
//! information set hardly ever comes up twice.

mod belief;
mod candidates;
mod evidence;
mod fit;
mod guide;
mod heuristic_guide;
mod network_guide;
mod reserve;
mod rollout;
mod search;
mod styles;
mod transpositions;
mod value;

use capone_engine::Rules;

use self::heuristic_guide::{HeuristicGuide, Strategy};
use self::network_guide::NetworkGuide;
use self::search::Search;
use crate::heuristic::OWN_CARDS_SIGNATURE;
use crate::learned::{self, LoadedModels, RuleTables};
use crate::{Bot, BotError, Cancel, Factory, Parameter, Params, Prepared};

/// A hash of some of its games with the heuristic as the guide. A golden test holds it to them.
const SIGNATURE: &str = "a62e8a579821fdeb";

/// The revision that this build plays. Stored runs and bot files name theirs.
const REVISION: u64 = 2;

pub(crate) struct MctsFactory(pub(crate) LoadedModels);

fn is_guided_by_a_network(params: &Params) -> bool {
    params.text("guide") == "learned"
}

impl Factory for MctsFactory {
    fn name(&self) -> &str {
        "mcts"
    }

    fn about(&self) -> &str {
        "Monte Carlo search. It infers the hidden hands from the rivals' moves, and plays each \
         candidate out to the year's end."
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
            Parameter::word(
                "guide",
                &["heuristic", "learned"],
                "What proposes the moves, guesses the hidden hands, plays the rollouts and judges them.",
            ),
            Parameter::model("With guide=learned, a model file; by default the shipped network."),
            Parameter::revision(REVISION, "0.2.0"),
        ]
    }

    fn complete(&self, params: &mut Params) -> Result<(), BotError> {
        if is_guided_by_a_network(params) {
            LoadedModels::complete(params);
        } else if params.has("model") {
            return Err(BotError::new("only a network reads `model`; add guide=learned"));
        }
        Ok(())
    }

    fn prepare(
        &self,
        params: &Params,
        rules: &Rules,
        cancel: &Cancel,
    ) -> Result<Prepared, BotError> {
        if is_guided_by_a_network(params) {
            return Ok(Prepared::new(RuleTables::new(rules)));
        }
        Strategy::new(rules, cancel).map(Prepared::new)
    }

    fn create(&self, params: &Params) -> Result<Box<dyn Bot>, BotError> {
        let iterations = params.whole("iterations") as u32;
        if is_guided_by_a_network(params) {
            let guide = NetworkGuide::new(self.0.model_of(params)?, params.flag("infer"));
            return Ok(Box::new(Search::new(guide, iterations)));
        }
        let guide = HeuristicGuide::new(params.flag("infer"));
        Ok(Box::new(Search::new(guide, iterations)))
    }

    fn nanos_per_decision(&self, params: &Params) -> u64 {
        let per_iteration = if is_guided_by_a_network(params) { 20_000 } else { 4_000 };
        20_000 + per_iteration * params.whole("iterations")
    }

    fn signature(&self, params: &Params) -> Result<Option<String>, BotError> {
        if is_guided_by_a_network(params) {
            return Ok(Some(learned::SIGNATURE.to_owned()));
        }
        // A stored run can name an earlier revision. It then matches no signature, and is refused.
        let is_current = params.whole("revision") == REVISION;
        Ok(Some(if is_current { SIGNATURE } else { "retired" }.to_owned()))
    }

    fn own_cards_signature(&self, params: &Params) -> Option<&'static str> {
        (!is_guided_by_a_network(params)).then_some(OWN_CARDS_SIGNATURE)
    }
}
