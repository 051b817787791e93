//! What a bot gets beside its view.

use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use capone_engine::{Move, Stream};

use crate::Prepared;

/// A flag that asks work to stop. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Raises the flag.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether the flag is raised.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// A handle on a flag that something else raises, such as a signal handler.
impl From<Arc<AtomicBool>> for Cancel {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self(flag)
    }
}

/// A move that a bot weighed, for `capone replay --explain`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Alternative {
    /// The move.
    pub mv: Move,
    /// What the bot made of it.
    pub worth: Worth,
}

/// A bot's opinion of a move.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Worth {
    /// Points on the bot's own scale; more is better.
    Score(f64),
    /// The result of a search.
    Searched {
        /// The estimated chance of winning, from 0 to 1.
        win_chance: f64,
        /// The iterations that tried the move.
        visits: u32,
    },
    /// The chance, from 0 to 1, with which the bot makes the move.
    Chance(f64),
}

/// What a seat has for one game: its random stream, its prepared data, and the flag that stops it.
pub struct Context<'a> {
    stream: Stream,
    cancel: &'a Cancel,
    prepared: &'a Prepared,
    explanations: Option<&'a dyn Fn(Alternative)>,
    explains_all: bool,
}

impl<'a> Context<'a> {
    /// A context for calling a bot directly, as in a test.
    #[inline]
    pub fn new(stream: Stream, prepared: &'a Prepared, cancel: &'a Cancel) -> Self {
        Self { stream, cancel, prepared, explanations: None, explains_all: false }
    }

    /// The same context, with `sink` taking what the bot [explains](Self::explain).
    #[inline]
    #[must_use]
    pub fn explaining(self, sink: Option<&'a dyn Fn(Alternative)>) -> Self {
        Self { explanations: sink, ..self }
    }

    /// The same context, in which a bot also explains the moves that it hardly ever makes.
    #[doc(hidden)]
    #[must_use]
    pub fn in_full(self) -> Self {
        Self { explains_all: true, ..self }
    }

    /// The least probability of a move that is worth explaining.
    pub(crate) fn least_chance_to_explain(&self) -> f32 {
        if self.explains_all { f32::MIN_POSITIVE } else { 0.005 }
    }

    /// Where [`Self::explain`] goes, if anybody reads it.
    pub(crate) fn explanations(&self) -> Option<&'a dyn Fn(Alternative)> {
        self.explanations
    }

    /// Runs `work` with this context, but with `sink` in place of its own reader of explanations.
    pub(crate) fn with_explanations_to<T>(
        &mut self,
        sink: &dyn Fn(Alternative),
        work: impl FnOnce(&mut Context<'_>) -> T,
    ) -> T {
        let mut lent = Context { stream: self.stream.clone(), explanations: Some(sink), ..*self };
        let result = work(&mut lent);
        self.stream = lent.stream;
        result
    }

    /// The seat's random stream, the one source of chance that keeps a run reproducible.
    #[inline]
    pub fn stream(&mut self) -> &mut Stream {
        &mut self.stream
    }

    /// What [`Factory::prepare`](crate::Factory::prepare) made for these rules, if it is a `T`.
    #[inline]
    pub fn prepared<T: Any>(&self) -> Option<&'a T> {
        self.prepared.get()
    }

    /// Whether the run is stopping. A slow bot checks it, and returns
    /// [`BotError::cancelled`](crate::BotError::cancelled).
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.cancel.is_cancelled()
    }

    /// Whether anybody reads [`Self::explain`]. The answer must not change the move.
    #[inline]
    pub fn wants_explanation(&self) -> bool {
        self.explanations.is_some()
    }

    /// Reports one move that was weighed for this decision, in any order.
    #[inline]
    pub fn explain(&self, mv: Move, worth: Worth) {
        if let Some(sink) = self.explanations {
            sink(Alternative { mv, worth });
        }
    }
}
