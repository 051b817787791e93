//! The built-in bots, asked for one move at a time.

use std::sync::{Arc, Mutex, PoisonError};

use capone::bots::{BotSpec, Prepared};
use capone::engine::owned::OwnedView;
use capone::engine::{self, Deal, PublicMove, Rules, Seat, Stream};
use capone::{BotError, Cancel, Context, Factory, Registry, inputs};
use pyo3::prelude::*;

use crate::errors::{bad_input, failed, raised};
use crate::interrupt;
use crate::moves::Move;
use crate::view::View;

/// Work that is estimated to take longer than this can be stopped by Ctrl-C.
pub(crate) const SLOW_NANOS: u64 = 20_000_000;
/// For how many sets of rules a bot keeps what it has prepared.
const PREPARED_RULES: usize = 8;

/// A kind of bot with all its parameters.
pub(crate) struct Kind {
    registry: Registry,
    spec: BotSpec,
}

impl Kind {
    /// Reads a spec that the user gave as `argument`.
    pub(crate) fn read(argument: &str, spec: &str) -> PyResult<Self> {
        let registry = Registry::default();
        let spec = inputs::read_bot(&registry, argument, spec).map_err(raised)?;
        Ok(Self { registry, spec })
    }

    fn factory(&self) -> &dyn Factory {
        self.registry.factory(&self.spec.name).expect("the spec was read from this registry")
    }

    fn failure(&self, why: BotError) -> PyErr {
        failed(format!("the bot `{}` failed: {why}", self.spec.label))
    }

    pub(crate) fn nanos_per_decision(&self) -> u64 {
        self.factory().nanos_per_decision(&self.spec.params)
    }

    pub(crate) fn prepare(&self, rules: &Rules, cancel: &Cancel) -> PyResult<Prepared> {
        self.registry.check_denial(&self.spec, std::slice::from_ref(rules)).map_err(bad_input)?;
        self.factory().prepare(&self.spec.params, rules, cancel).map_err(|why| self.failure(why))
    }

    pub(crate) fn instance(&self) -> PyResult<Instance> {
        let bot = self.factory().create(&self.spec.params).map_err(bad_input)?;
        Ok(Instance { bot: Mutex::new(bot), stream: Stream::new(0) })
    }
}

/// A bot in a seat, with the seat's random stream.
pub(crate) struct Instance {
    /// Never locked. A Python class must be `Sync`, and a bot is only `Send`.
    bot: Mutex<Box<dyn capone::Bot>>,
    stream: Stream,
}

/// What an [`Instance`] plays with.
#[derive(Clone, Copy)]
pub(crate) struct Equipment<'a> {
    pub(crate) kind: &'a Kind,
    pub(crate) prepared: &'a Prepared,
    pub(crate) cancel: &'a Cancel,
}

impl Instance {
    pub(crate) fn start_game(
        &mut self,
        with: Equipment<'_>,
        rules: &Rules,
        deal: Deal,
        seat: Seat,
    ) -> PyResult<()> {
        self.stream = deal.seat(seat, with.kind.spec.seed);
        self.call(with, |bot, context| bot.start_game(rules, seat, context))
    }

    pub(crate) fn choose(
        &mut self,
        with: Equipment<'_>,
        view: &engine::View<'_>,
    ) -> PyResult<engine::Move> {
        self.call(with, |bot, context| bot.choose(view, context))
    }

    /// Shows the bot each year that has ended since move number `first` of the view's game. A bot
    /// sees only the present year's moves, and takes in a whole year when it invests.
    fn catch_up(&mut self, with: Equipment<'_>, view: &OwnedView, first: usize) -> PyResult<()> {
        // The quick bots remember nothing.
        if self.bot.get_mut().unwrap_or_else(PoisonError::into_inner).reflex().is_some() {
            return Ok(());
        }
        let stream = self.stream.clone();
        for earlier in view.investments_since(first) {
            self.choose(with, &earlier.deciding().expect("the seat is about to invest"))?;
        }
        // Its random choices do not depend on how much it had missed.
        self.stream = stream;
        Ok(())
    }

    fn call<T>(
        &mut self,
        with: Equipment<'_>,
        call: impl FnOnce(&mut dyn capone::Bot, &mut Context<'_>) -> Result<T, BotError>,
    ) -> PyResult<T> {
        let bot = self.bot.get_mut().unwrap_or_else(PoisonError::into_inner);
        let mut context = Context::new(self.stream.clone(), with.prepared, with.cancel);
        let answer = call(bot.as_mut(), &mut context);
        self.stream = context.stream().clone();
        answer.map_err(|why| with.kind.failure(why))
    }
}

/// An instance, and the game that it remembers.
struct Following {
    instance: Instance,
    rules: Option<Arc<Rules>>,
    seen: Vec<(u8, Seat, PublicMove)>,
    games: u64,
}

/// What `capone.Bot` wraps.
#[pyclass(module = "capone._native")]
pub(crate) struct Bot {
    kind: Kind,
    seed: u64,
    /// Whether one decision may be long enough for a user to press Ctrl-C.
    is_slow: bool,
    /// What it has prepared for each set of rules, with the most recently used last.
    prepared: Vec<(Arc<Rules>, Prepared)>,
    /// By seat.
    seats: [Option<Following>; 6],
}

#[pymethods]
impl Bot {
    #[new]
    fn new(spec: &str, seed: u64) -> PyResult<Self> {
        let kind = Kind::read("Bot", spec)?;
        let is_slow = kind.nanos_per_decision() > SLOW_NANOS;
        Ok(Self { kind, seed, is_slow, prepared: Vec::new(), seats: Default::default() })
    }

    #[getter]
    fn label(&self) -> &str {
        &self.kind.spec.label
    }

    /// Starts afresh with another seed.
    fn reseed(&mut self, seed: u64) {
        (self.seed, self.seats) = (seed, Default::default());
    }

    fn choose(&mut self, py: Python<'_>, view: &View) -> PyResult<Move> {
        let (deciding, rules) = (view.deciding()?, view.0.rules());
        let known = self.prepared.iter().position(|(known, _)| known == rules);
        let mv = interrupt::released(py, self.is_slow || known.is_none(), |cancel| {
            let latest = match known {
                Some(place) => self.prepared.remove(place).1,
                None => self.kind.prepare(rules, cancel)?,
            };
            self.prepared.drain(..self.prepared.len().saturating_sub(PREPARED_RULES - 1));
            self.prepared.push((Arc::clone(rules), latest));
            self.follow(view, &deciding, cancel)
        })?;
        Ok(Move::written(mv, deciding.hand(), rules))
    }
}

impl Bot {
    /// Some bots learn their rivals' habits during a game. So a seat's instance keeps its memory
    /// while each view continues the one before, and otherwise starts a new game. Either way it is
    /// first shown the years that it has missed.
    fn follow(
        &mut self,
        View(view): &View,
        deciding: &engine::View<'_>,
        cancel: &Cancel,
    ) -> PyResult<engine::Move> {
        let (rules, seat) = (view.rules(), view.seat());
        let prepared = &self.prepared.last().expect("it was just prepared").1;
        let with = Equipment { kind: &self.kind, prepared, cancel };
        let Following { instance, rules: last_rules, seen, games } =
            match &mut self.seats[seat.index()] {
                Some(following) => following,
                empty => {
                    let instance = self.kind.instance()?;
                    empty.insert(Following { instance, rules: None, seen: Vec::new(), games: 0 })
                }
            };
        let continues = last_rules.take().as_ref() == Some(rules)
            && view.public_moves().take(seen.len()).eq(seen.iter().copied());
        if !continues {
            instance.start_game(
                with,
                rules,
                Deal::new(self.seed, rules.players(), *games),
                seat,
            )?;
            *games += 1;
            seen.clear();
        }
        // The move after those that it has seen is the one that it was asked for.
        instance.catch_up(with, view, seen.len() + usize::from(continues))?;
        seen.extend(view.public_moves().skip(seen.len()));
        let mv = instance.choose(with, deciding)?;
        // Only now, so that a bot that was interrupted starts afresh.
        *last_rules = Some(Arc::clone(rules));
        Ok(mv)
    }
}
