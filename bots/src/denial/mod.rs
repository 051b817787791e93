//! `never=WHAT`: a bot that is denied some mechanisms or action cards.
//!
//! The registry wraps each factory in a [`Deniable`], so no kind of bot has to know of it.

mod bot;
mod list;

use capone_engine::Rules;

use self::bot::Denied;
pub(crate) use self::list::{Denial, DenialError};
use crate::batched::BatchedPolicy;
use crate::{Bot, BotError, Cancel, Factory, Parameter, Params, Prepared};

/// The name of the parameter.
pub(crate) const NEVER: &str = "never";

/// It must change whenever a denied bot would play differently.
const SIGNATURE: &str = "never1";

pub(crate) fn parameter() -> Parameter {
    let help = "Denies it exchange, outbid, reinforce, legal, bail, rehire, sell or an action card \
                by name; join several with +. Not for an outside program.";
    Parameter::text(NEVER, "", help).without_default()
}

/// Whether `never` is a denial on this kind of bot. A bot that declares a parameter of that name
/// keeps its own meaning.
pub(crate) fn applies_to(factory: &dyn Factory) -> bool {
    !factory.is_outside() && factory.parameters().iter().all(|own| own.name() != NEVER)
}

/// A factory whose bots obey `never`. Without that parameter it makes the very same bots.
pub(crate) struct Deniable<F>(pub(crate) F);

#[deny(clippy::missing_trait_methods, reason = "every method must reach the wrapped factory")]
impl<F: Factory> Factory for Deniable<F> {
    fn name(&self) -> &str {
        self.0.name()
    }

    fn about(&self) -> &str {
        self.0.about()
    }

    fn create(&self, params: &Params) -> Result<Box<dyn Bot>, BotError> {
        let bot = self.0.create(params)?;
        if !params.has(NEVER) {
            return Ok(bot);
        }
        let denial = Denial::read(params.text(NEVER)).map_err(BotError::new)?;
        Ok(Box::new(Denied { bot, denial }))
    }

    fn parameters(&self) -> Vec<Parameter> {
        self.0.parameters()
    }

    fn complete(&self, params: &mut Params) -> Result<(), BotError> {
        self.0.complete(params)
    }

    fn prepare(
        &self,
        params: &Params,
        rules: &Rules,
        cancel: &Cancel,
    ) -> Result<Prepared, BotError> {
        self.0.prepare(params, rules, cancel)
    }

    fn nanos_per_decision(&self, params: &Params) -> u64 {
        self.0.nanos_per_decision(params)
    }

    fn signature(&self, params: &Params) -> Result<Option<String>, BotError> {
        let with_denial =
            |own: String| if params.has(NEVER) { format!("{own}+{SIGNATURE}") } else { own };
        Ok(self.0.signature(params)?.map(with_denial))
    }

    fn own_cards_signature(&self, params: &Params) -> Option<&'static str> {
        self.0.own_cards_signature(params)
    }

    fn is_outside(&self) -> bool {
        self.0.is_outside()
    }

    fn batched(&self, params: &Params) -> Option<&dyn BatchedPolicy> {
        // A denied bot must be asked for each move, to replace the forbidden ones.
        self.0.batched(params).filter(|_| !params.has(NEVER))
    }
}
