//! The trait that describes a kind of bot and makes its instances.

use capone_engine::Rules;

use crate::batched::BatchedPolicy;
use crate::{Bot, BotError, Cancel, Parameter, Params, Prepared};

/// A kind of bot, as a [`Registry`](crate::Registry) knows it.
pub trait Factory: Send + Sync {
    /// The name in a spec: lower case, with `_` between words.
    fn name(&self) -> &str;

    /// One sentence for `capone bots`.
    fn about(&self) -> &str;

    /// Makes one instance.
    fn create(&self, params: &Params) -> Result<Box<dyn Bot>, BotError>;

    /// Its parameters, beside the `label` and `seed` that every bot takes.
    fn parameters(&self) -> Vec<Parameter> {
        Vec::new()
    }

    /// Fills in parameters whose default depends on others, and refuses those that do not go
    /// together. It is called once, before any game.
    fn complete(&self, _params: &mut Params) -> Result<(), BotError> {
        Ok(())
    }

    /// Makes data that all instances share under these rules. It may allocate and play games of its
    /// own, but the same arguments must give the same data.
    fn prepare(
        &self,
        _params: &Params,
        _rules: &Rules,
        _cancel: &Cancel,
    ) -> Result<Prepared, BotError> {
        Ok(Prepared::default())
    }

    /// A rough, fixed figure for the nanoseconds that a decision takes. It sets the default number
    /// of games, and never changes a game.
    fn nanos_per_decision(&self, _params: &Params) -> u64 {
        1_000
    }

    /// Text that changes whenever the bot would play differently, so that a stored run is never
    /// continued by another bot. Without it, a few of the bot's games stand in.
    fn signature(&self, _params: &Params) -> Result<Option<String>, BotError> {
        Ok(None)
    }

    /// Text that is added to the [signature](Self::signature) where the rules have cards of one's
    /// own. A change in how a bot plays those then stops only the runs that have some.
    #[doc(hidden)]
    fn own_cards_signature(&self, _params: &Params) -> Option<&'static str> {
        None
    }

    /// Whether its bots are outside programs. Those cannot be given `never`: the protocol has no way
    /// to tell a program that its move was replaced.
    #[doc(hidden)]
    fn is_outside(&self) -> bool {
        false
    }

    /// The policy by which its bots play, if that is best asked about many games at once.
    #[doc(hidden)]
    fn batched(&self, _params: &Params) -> Option<&dyn BatchedPolicy> {
        None
    }
}
