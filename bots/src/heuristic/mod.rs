//! The bot that scores its moves by named weights. The search plays its rollouts with the same
//! [`Policy`].
//!
//! It reads every lever. It scores a card of one's own by its effects less its cost, and weighs what house
//! rules pay for a stake now against what they would pay in a later round. It mourns no member who has an
//! heir, knows how many turns each rival has left, and counts the years to come by the rules' end. It
//! values lives or bodyguards more if a tie-break does. No house rule is known to it by name: the engine
//! tells it what a move pays.

mod actions;
mod bounds;
mod cards;
mod choice;
mod exchange;
mod families;
mod harm;
mod house;
mod keeping;
mod knowledge;
mod opinion;
mod outlook;
mod own_cards;
mod own_turn;
mod parties;
mod places;
mod policy;
mod stakes;
mod staking;
mod style;
mod turn;
mod units;
mod weights;
mod year_end;

use capone_engine::{Move, Rules, View};

pub(crate) use families::Families;
pub(crate) use knowledge::Knowledge;
pub(crate) use policy::{Policy, fewest_years_to_goal};
pub(crate) use style::Style;
pub(crate) use units::{points, yearly_earnings};
use weights::Weights;

use crate::reflex::Reflex;
use crate::{Bot, BotError, Cancel, Context, Factory, Parameter, Params, Prepared, Worth};

/// It must change whenever a card of one's own would be played differently.
pub(crate) const OWN_CARDS_SIGNATURE: &str = "+cards2";

pub(crate) struct HeuristicFactory;

impl Factory for HeuristicFactory {
    fn name(&self) -> &str {
        "heuristic"
    }

    fn about(&self) -> &str {
        "Counts cards, weighs the risk of being outbid or hit, times its stakes and action cards, \
         and goes after the leader. Its style sets the defaults of its weights."
    }

    fn parameters(&self) -> Vec<Parameter> {
        let style = Parameter::word("style", Style::NAMES, "Sets the weights that are not given.");
        let weights = Weights::parameters().into_iter().map(Parameter::without_default);
        [style].into_iter().chain(weights).collect()
    }

    fn complete(&self, params: &mut Params) -> Result<(), BotError> {
        for weight in Weights::parameters() {
            let balanced = weight.default_value().and_then(|value| value.as_f64());
            if let (false, Some(balanced), Some(range)) =
                (params.has(weight.name()), balanced, weight.number_range())
            {
                let styled = Style::named(params.text("style")).default(weight.name(), balanced);
                params.set_number(weight.name(), styled.clamp(*range.start(), *range.end()));
            }
        }
        Ok(())
    }

    fn prepare(&self, params: &Params, rules: &Rules, _: &Cancel) -> Result<Prepared, BotError> {
        Ok(Prepared::new(Policy::new(rules, Weights::from_fn(|weight, _| params.number(weight)))))
    }

    fn create(&self, _: &Params) -> Result<Box<dyn Bot>, BotError> {
        Ok(Box::new(Heuristic))
    }

    fn nanos_per_decision(&self, _: &Params) -> u64 {
        250
    }

    fn signature(&self, _: &Params) -> Result<Option<String>, BotError> {
        Ok(Some("6a1f18f0c490cc9c".to_owned()))
    }

    fn own_cards_signature(&self, _: &Params) -> Option<&'static str> {
        Some(OWN_CARDS_SIGNATURE)
    }
}

struct Heuristic;

impl Bot for Heuristic {
    fn choose(&mut self, view: &View<'_>, context: &mut Context<'_>) -> Result<Move, BotError> {
        let policy = Policy::of(context)?;
        let knowledge = Knowledge::whole(view, context.stream().bits());
        let chosen = policy.choose(view.position(), &knowledge);
        if context.wants_explanation() {
            policy.each_scored(view.position(), &knowledge, |mv, score| {
                context.explain(mv, Worth::Score(score.into()));
            });
        }
        Ok(chosen)
    }

    fn reflex(&self) -> Option<Reflex> {
        Some(Reflex::Heuristic)
    }
}

impl Policy {
    /// The one that the factory prepared.
    #[inline]
    pub(crate) fn of<'a>(context: &Context<'a>) -> Result<&'a Self, BotError> {
        context.prepared().ok_or_else(BotError::unprepared)
    }
}
