//! The kinds of bot that a program knows, and the specs that name them.
//!
//! A new built-in bot is a module with a `Factory`, and a line in `Registry::default`. A new parameter is
//! a line in its factory's `parameters`, and its default must play as before. A new method of `Factory`
//! must be forwarded in `denial`, whose wrapper gives every bot `never`.

use std::sync::Arc;

use capone_engine::{Rules, UnknownName, names};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::denial::{self, Deniable, Denial, DenialError, NEVER};
use crate::learned::{LearnedFactory, LoadedModels};
use crate::parameter::ParameterError;
use crate::{BotError, Factory, Parameter, Params};

/// The kinds of bot that a spec can name. The default has the built-in ones.
#[derive(Clone)]
pub struct Registry {
    factories: Vec<Arc<dyn Factory>>,
    models: LoadedModels,
}

impl Default for Registry {
    fn default() -> Self {
        let models = LoadedModels::default();
        Self { factories: Vec::new(), models: models.clone() }
            .with(crate::random::RandomFactory)
            .with(crate::greedy::GreedyFactory)
            .with(crate::heuristic::HeuristicFactory)
            .with(crate::mcts::MctsFactory(models.clone()))
            .with(LearnedFactory(models))
    }
}

/// A parameter's name and value, as a user wrote them.
type Given = (String, Json);

/// A bot with every parameter settled.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BotSpec {
    /// Its name in results.
    pub label: String,
    /// Its kind.
    pub name: String,
    /// The salt of its random stream.
    pub seed: u64,
    /// The parameters of its kind.
    pub params: Params,
}

/// What is wrong with a spec.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{fault}")]
pub struct SpecError {
    /// The parameter at fault, as it was typed.
    pub key: Option<String>,
    fault: Box<SpecFault>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum SpecFault {
    #[error("`{0}` is not of the form key=value")]
    NoPair(String),
    #[error(transparent)]
    UnknownBot(UnknownName),
    #[error("{0} (`capone bots` lists them)")]
    UnknownParameter(UnknownName),
    #[error(transparent)]
    Value(#[from] ParameterError),
    #[error("`{0}` is given twice; keep one")]
    Twice(&'static str),
    #[error("a label must be some text on one line")]
    Label,
    #[error(transparent)]
    Denial(#[from] DenialError),
    #[error("bot `{label}`: {error}")]
    DenialUnderRules { label: String, error: DenialError },
    #[error(
        "an outside program cannot be given `never`; let the program itself leave those moves out"
    )]
    DeniedOutside,
    /// The factory refuses the parameters as a whole.
    #[error(transparent)]
    Refused(BotError),
}

impl SpecError {
    fn new(key: Option<&str>, fault: impl Into<SpecFault>) -> Self {
        Self { key: key.map(str::to_owned), fault: Box::new(fault.into()) }
    }
}

impl Registry {
    /// This registry with one more kind of bot, which replaces any of the same name.
    #[must_use]
    pub fn with(mut self, factory: impl Factory + 'static) -> Self {
        self.factories.retain(|known| known.name() != factory.name());
        if denial::applies_to(&factory) {
            self.factories.push(Arc::new(Deniable(factory)));
        } else {
            self.factories.push(Arc::new(factory));
        }
        self
    }

    /// The networks that its bots' `model` parameters can name.
    #[doc(hidden)]
    pub fn models(&self) -> &LoadedModels {
        &self.models
    }

    /// The value of a bot's `model` parameter, if it plays by a network.
    #[doc(hidden)]
    pub fn model_of<'a>(&self, bot: &'a BotSpec) -> Option<&'a str> {
        let parameters = self.factory(&bot.name).ok()?.parameters();
        let has_model = parameters.iter().any(Parameter::is_model) && bot.params.has("model");
        has_model.then(|| bot.params.text("model"))
    }

    #[doc(hidden)]
    pub fn factories(&self) -> impl Iterator<Item = &dyn Factory> + Clone {
        self.factories.iter().map(Arc::as_ref)
    }

    #[doc(hidden)]
    pub fn factory(&self, name: &str) -> Result<&dyn Factory, UnknownName> {
        let found = self.factories().find(|known| names::fold(known.name()) == names::fold(name));
        found.ok_or_else(|| UnknownName::new("bot", name, self.factories().map(Factory::name)))
    }

    /// What a bot is denied by `never`, if anything.
    #[doc(hidden)]
    pub fn denial_of<'a>(&self, bot: &'a BotSpec) -> Option<&'a str> {
        let is_denied = bot.params.has(NEVER) && denial::applies_to(self.factory(&bot.name).ok()?);
        is_denied.then(|| bot.params.text(NEVER))
    }

    /// Refuses a bot whose `never` names a card that none of these rule sets has.
    #[doc(hidden)]
    pub fn check_denial(&self, bot: &BotSpec, rule_sets: &[Rules]) -> Result<(), SpecError> {
        let Some(text) = self.denial_of(bot) else { return Ok(()) };
        let checked = Denial::read(text).and_then(|denial| denial.check(rule_sets));
        let fault = |error| SpecFault::DenialUnderRules { label: bot.label.clone(), error };
        checked.map_err(|error| SpecError::new(Some(NEVER), fault(error)))
    }

    /// A bot under another label, and denied `what` too. `None` if its kind takes no denial, or if
    /// it is denied that already.
    #[doc(hidden)]
    pub fn denied(&self, bot: &BotSpec, what: &str, label: &str) -> Option<BotSpec> {
        self.factory(&bot.name).ok().filter(|&factory| denial::applies_to(factory))?;
        let all = Vec::from_iter(self.denial_of(bot).into_iter().chain([what])).join("+");
        let mut denied = BotSpec { label: label.to_owned(), ..bot.clone() };
        denied.params.set_text(NEVER, &Denial::read(&all).ok()?.to_string());
        Some(denied)
    }

    /// The parameters that every bot takes, except that an outside one has no `never`.
    #[doc(hidden)]
    pub fn common_parameters() -> [Parameter; 3] {
        [
            Parameter::text("label", "", "The bot's name in results; by default its spec.")
                .without_default(),
            Parameter::whole("seed", 0, 0..=u64::MAX, "Salts the bot's random stream."),
            denial::parameter(),
        ]
    }

    /// Splits `name` or `name:key=value,key=value` into its parts.
    #[doc(hidden)]
    pub fn split(spec: &str) -> Result<(&str, Vec<Given>), SpecError> {
        let (name, rest) = spec.split_once(':').unwrap_or((spec, ""));
        let pairs = rest.trim().split_terminator(',').map(|pair| match pair.split_once('=') {
            Some((key, value)) => Ok((key.trim().to_owned(), value.trim().into())),
            None => Err(SpecError::new(None, SpecFault::NoPair(pair.to_owned()))),
        });
        Ok((name.trim(), pairs.collect::<Result<_, _>>()?))
    }

    /// Settles `name` or `name:key=value,key=value`.
    #[doc(hidden)]
    pub fn parse(&self, spec: &str) -> Result<BotSpec, SpecError> {
        let (name, given) = Self::split(spec)?;
        self.resolve(name, &given, spec.trim())
    }

    /// Checks the given parameters of a kind of bot, and fills in the rest.
    #[doc(hidden)]
    pub fn resolve(&self, name: &str, given: &[Given], label: &str) -> Result<BotSpec, SpecError> {
        let factory = self
            .factory(name)
            .map_err(|error| SpecError::new(None, SpecFault::UnknownBot(error)))?;
        let declared = [factory.parameters(), Self::common_parameters().to_vec()].concat();
        let mut params = Params::default();
        for (key, value) in given {
            let fail = |fault: SpecFault| SpecError::new(Some(key), fault);
            let what = format!("{} parameter", factory.name());
            let parameter = names::find(&what, key, &declared)
                .map_err(|error| fail(SpecFault::UnknownParameter(error)))?;
            let mut value = parameter.read(value).map_err(|error| fail(error.into()))?;
            if parameter.name() == NEVER && factory.is_outside() {
                return Err(fail(SpecFault::DeniedOutside));
            } else if parameter.name() == NEVER && denial::applies_to(factory) {
                let denial = Denial::read(value.as_str().unwrap_or_default());
                value = denial.map_err(|error| fail(error.into()))?.to_string().into();
            }
            if params.0.insert(parameter.name().to_owned(), value).is_some() {
                return Err(fail(SpecFault::Twice(parameter.name())));
            }
        }
        for parameter in &declared {
            if let Some(default) = parameter.default_value() {
                params.0.entry(parameter.name().to_owned()).or_insert_with(|| default.clone());
            }
        }
        let label = if params.has("label") { params.text("label") } else { label }.to_owned();
        if label.trim().is_empty() || label.contains(char::is_control) {
            return Err(SpecError::new(Some("label"), SpecFault::Label));
        }
        let seed = params.whole("seed");
        params.0.retain(|name, _| name != "label" && name != "seed");
        factory
            .complete(&mut params)
            .map_err(|error| SpecError::new(None, SpecFault::Refused(error)))?;
        Ok(BotSpec { label, name: factory.name().to_owned(), seed, params })
    }
}
