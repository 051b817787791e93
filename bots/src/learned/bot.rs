//! The bot `learned`, which plays by a network's policy.

use std::any::Any;
use std::sync::Arc;

use capone_engine::{Move, Rules, Seat, View};

use super::loaded::{LoadedModels, Model, SIGNATURE};
use super::sampler::{Actor, RuleTables, Sampler};
use crate::learned::features::Habits;
use crate::{Bot, BotError, Cancel, Context, Factory, Parameter, Params, Prepared, Worth};

pub(crate) struct LearnedFactory(pub(crate) LoadedModels);

impl Factory for LearnedFactory {
    fn name(&self) -> &str {
        "learned"
    }

    fn about(&self) -> &str {
        "A small neural network that learned the game by self-play, under many rules. `capone train` \
         adapts it to yours."
    }

    fn parameters(&self) -> Vec<Parameter> {
        vec![
            Parameter::model(
                "A model file that `capone train` wrote; by default the shipped network.",
            ),
            Parameter::number(
                "temperature",
                0.3,
                0.0..=10.0,
                "How much it varies its moves: 0 always takes its favourite, and 1 varies as in training.",
            ),
        ]
    }

    fn complete(&self, params: &mut Params) -> Result<(), BotError> {
        LoadedModels::complete(params);
        Ok(())
    }

    fn prepare(&self, _: &Params, rules: &Rules, _: &Cancel) -> Result<Prepared, BotError> {
        Ok(Prepared::new(RuleTables::new(rules)))
    }

    fn create(&self, params: &Params) -> Result<Box<dyn Bot>, BotError> {
        Ok(Box::new(Learned {
            model: self.0.model_of(params)?,
            temperature: params.number("temperature") as f32,
            habits: Habits::default(),
            sampler: Sampler::default(),
        }))
    }

    fn nanos_per_decision(&self, _: &Params) -> u64 {
        4_000
    }

    fn signature(&self, _: &Params) -> Result<Option<String>, BotError> {
        Ok(Some(SIGNATURE.to_owned()))
    }
}

struct Learned {
    model: Arc<Model>,
    temperature: f32,
    habits: Habits,
    sampler: Sampler,
}

impl Bot for Learned {
    fn start_game(&mut self, _: &Rules, _: Seat, _: &mut Context<'_>) -> Result<(), BotError> {
        self.habits = Habits::default();
        Ok(())
    }

    fn catch_up(&mut self, memory: &dyn Any) {
        self.habits = *memory.downcast_ref().unwrap_or(&self.habits);
    }

    fn choose(&mut self, view: &View<'_>, context: &mut Context<'_>) -> Result<Move, BotError> {
        let tables: &RuleTables = context.prepared().ok_or_else(BotError::unprepared)?;
        let actor = Actor { network: &self.model.network, tables, temperature: self.temperature };
        let known = tables.appraise(view, &mut self.habits);
        self.sampler.clear();
        let decision = self.sampler.decide(actor, &known, context.stream());
        if context.wants_explanation() {
            context.explain(decision.mv, Worth::Chance(self.sampler.probability(&decision).into()));
            self.sampler.clear();
            let explain_others = &mut |mv, chance: f32| {
                if mv != decision.mv {
                    context.explain(mv, Worth::Chance(chance.into()));
                }
            };
            self.sampler.each_likely_move(
                actor,
                &known,
                context.least_chance_to_explain(),
                explain_others,
            );
        }
        Ok(decision.mv)
    }
}
