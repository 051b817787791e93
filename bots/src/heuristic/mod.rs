//! The bot that scores its moves by named weights. The search plays its rollouts with the same
//! [`Policy`].

mod cards;
mod exchange;
mod opinion;
mod outlook;
mod parties;
mod policy;
mod sketch;
mod stakes;
mod style;
mod turn;
mod weights;
mod year_end;

use capone_engine::{Move, Rules, View};

pub(crate) use cards::ILLEGAL;
pub(crate) use policy::{Knowledge, Policy, points};
pub(crate) use weights::Weights;

use crate::{Bot, BotError, Cancel, Context, Factory, Parameter, Params, Prepared, Worth};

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
        let style = Parameter::word("style", style::STYLES, "Sets the weights that are not given.");
        let weights = Weights::parameters().into_iter().map(Parameter::without_default);
        [style].into_iter().chain(weights).collect()
    }

    fn complete(&self, params: &mut Params) -> Result<(), BotError> {
        for weight in Weights::parameters() {
            let balanced = weight.default_value().and_then(|value| value.as_f64());
            if let (false, Some(balanced), Some(range)) =
                (params.has(weight.name()), balanced, weight.number_range())
            {
                let styled = style::default(params.text("style"), weight.name(), balanced);
                params.set_number(weight.name(), styled.clamp(*range.start(), *range.end()));
            }
        }
        Ok(())
    }

    fn prepare(&self, params: &Params, rules: &Rules, _: &Cancel) -> Result<Prepared, BotError> {
        Ok(Prepared::new(Policy::new(rules, Weights::read(params))))
    }

    fn create(&self, _: &Params) -> Result<Box<dyn Bot>, BotError> {
        Ok(Box::new(Heuristic))
    }

    fn nanos_per_decision(&self, _: &Params) -> u64 {
        250
    }

    fn signature(&self, _: &Params) -> Result<Option<String>, BotError> {
        Ok(Some("66db926169eb1657".to_owned()))
    }
}

struct Heuristic;

impl Bot for Heuristic {
    fn vouches_for_its_moves(&self) -> bool {
        // The tests check its moves under random rules, and with its weights at their limits.
        true
    }

    #[inline(always)]
    fn choose(&mut self, view: &View<'_>, context: &mut Context<'_>) -> Result<Move, BotError> {
        let policy: &Policy = context.prepared().ok_or_else(BotError::unprepared)?;
        let knowledge = policy.knowledge(view, context.stream().bits());
        let chosen = policy.choose(view.position(), &knowledge);
        if context.wants_explanation() {
            policy.each_scored(view.position(), &knowledge, |mv, score| {
                context.explain(mv, Worth::Score(score.into()));
            });
        }
        Ok(chosen)
    }
}
