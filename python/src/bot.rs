//! The built-in bots, asked for one move at a time.

use std::cell::RefCell;
use std::sync::{Arc, Mutex, PoisonError};

use capone::bots::learned::{self, RuleTables};
use capone::bots::{Alternative, BotSpec, Prepared, Worth};
use capone::engine::owned::OwnedView;
use capone::engine::{self, Deal, PublicMove, Rules, Seat, Stream};
use capone::{BotError, Cancel, Context, Factory, Registry, inputs};
use pyo3::prelude::*;

use crate::errors::{bad_input, failed, raised};
use crate::interrupt;
use crate::moves::{self, Move};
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

    /// Its move, and each move that it weighed on the way.
    fn weigh(
        &mut self,
        with: Equipment<'_>,
        view: &engine::View<'_>,
    ) -> PyResult<(engine::Move, Vec<Alternative>)> {
        let weighed = RefCell::new(Vec::new());
        let sink = |alternative| weighed.borrow_mut().push(alternative);
        let context = Context::new(self.stream.clone(), with.prepared, with.cancel);
        let bot = self.bot.get_mut().unwrap_or_else(PoisonError::into_inner);
        let mv = bot.choose(view, &mut context.explaining(Some(&sink)).in_full());
        Ok((mv.map_err(|why| with.kind.failure(why))?, weighed.into_inner()))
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
        let mv = self.under(py, rules, |bot, cancel| bot.follow(view, &deciding, cancel))?;
        Ok(Move::written(mv, deciding.hand(), rules))
    }

    /// Each move with its worth. A new instance is asked, so that no later move changes.
    fn weigh(&mut self, py: Python<'_>, view: &View) -> PyResult<Vec<(Move, f64)>> {
        let (deciding, rules) = (view.deciding()?, view.0.rules());
        let (chosen, weighed) = self.under(py, rules, |bot, cancel| {
            let with = Equipment { kind: &bot.kind, prepared: latest(&bot.prepared), cancel };
            let mut instance = bot.kind.instance()?;
            instance.start_game(
                with,
                rules,
                Deal::new(bot.seed, rules.players(), 0),
                view.0.seat(),
            )?;
            instance.catch_up(with, &view.0, 0)?;
            instance.weigh(with, &deciding)
        })?;
        let written = |mv| Move::written(mv, deciding.hand(), rules);
        if weighed.is_empty() && self.kind.spec.name == "random" {
            return Ok(moves::legal_moves(&deciding).into_iter().map(|mv| (mv, 0.0)).collect());
        } else if weighed.is_empty() {
            return Ok(vec![(written(chosen), 1.0)]);
        }
        // A search soon drops a poor move, whose estimate then stays noise. Its visits tell more.
        let visits = |it: &Alternative| match it.worth {
            Worth::Searched { visits, .. } => f64::from(visits),
            _ => 0.0,
        };
        let all_visits: f64 = weighed.iter().map(visits).sum();
        // An exchange is one move, whichever copies of its cards the bot picks.
        let mut worths: Vec<(Move, f64)> = Vec::new();
        for Alternative { mv, worth, .. } in weighed {
            let mv = written(mv);
            let place = (mv.kind() == "exchange")
                .then(|| worths.iter().position(|it| it.0 == mv))
                .flatten();
            match (worth, place) {
                (Worth::Searched { visits, .. }, _) => {
                    worths.push((mv, f64::from(visits) / all_visits))
                }
                (Worth::Chance(chance), Some(place)) => worths[place].1 += chance,
                (Worth::Chance(it) | Worth::Score(it), None) => worths.push((mv, it)),
                _ => {}
            }
        }
        Ok(worths)
    }

    fn chances(&mut self, py: Python<'_>, view: &View) -> PyResult<Vec<f64>> {
        let Kind { registry, spec } = &self.kind;
        let model = registry.model_of(spec).and_then(|name| registry.models().get(name));
        let model = model.ok_or_else(|| {
            let label = &spec.label;
            bad_input(format!(
                "`{label}` has no network to judge chances; ask capone.Bot(\"learned\")"
            ))
        })?;
        self.under(py, view.0.rules(), |bot, cancel| {
            let context = Context::new(Stream::new(0), latest(&bot.prepared), cancel);
            let tables: &RuleTables = context.prepared().expect("a network plays by them");
            Ok(learned::chances(&model.network, tables, &view.0))
        })
    }
}

fn latest(prepared: &[(Arc<Rules>, Prepared)]) -> &Prepared {
    &prepared.last().expect("it was just prepared").1
}

impl Bot {
    /// Does `work` without the GIL, once what the bot has prepared for `rules` is its [`latest`].
    fn under<T: Send>(
        &mut self,
        py: Python<'_>,
        rules: &Arc<Rules>,
        work: impl FnOnce(&mut Self, &Cancel) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        let known = self.prepared.iter().position(|(known, _)| known == rules);
        interrupt::released(py, self.is_slow || known.is_none(), |cancel| {
            let prepared = match known {
                Some(place) => self.prepared.remove(place).1,
                None => self.kind.prepare(rules, cancel)?,
            };
            self.prepared.drain(..self.prepared.len().saturating_sub(PREPARED_RULES - 1));
            self.prepared.push((Arc::clone(rules), prepared));
            work(self, cancel)
        })
    }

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
        let with = Equipment { kind: &self.kind, prepared: latest(&self.prepared), cancel };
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
