//! Seating bots and playing them against each other.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock};

use capone_bots::table::{Played, Player, Table};
use capone_bots::{Alternative, Bot, BotSpec, Cancel, Context, Prepared, Registry};
use capone_engine::{
    Deal, Event, Game, Move, Observer, PlayerCount, Position, Rules, Seat, Stream, View,
};

/// One spec of each built-in bot, with a search short enough for a test.
pub const BUILT_IN: [&str; 6] = [
    "random",
    "greedy",
    "heuristic",
    "mcts:iterations=40",
    "learned",
    "mcts:guide=learned,iterations=12",
];

pub const STYLES: [&str; 4] = ["balanced", "cautious", "aggressive", "vengeful"];

/// Every option away from its standard value.
pub const OTHER_OPTIONS: &[(&str, &str)] = &[
    ("setup.start_player", "trailer"),
    ("setup.discard_face_up", "true"),
    ("setup.max_exchange", "2"),
    ("setup.max_years", "8"),
    ("bodyguards.earn", "false"),
    ("illegal.sites_per_business", "3"),
    ("illegal.last_card_limit", "false"),
    ("legal.cards_per_business", "2"),
    ("invest.goal", "7"),
    ("actions.reach", "anywhere"),
    ("actions.protection.payers", "one"),
    ("actions.protection.flat", "20000"),
    ("actions.takeover.victims", "home"),
    ("actions.offer.victims", "member"),
];

/// Some of every kind of lever beyond the printed game.
pub const LEVERS: &[(&str, &str)] = &[
    ("setup.start_player", "random"),
    ("setup.turn_order", "richest_first"),
    ("setup.order_bonus", "0,5k"),
    ("setup.seat_without", "[[],[don]]"),
    ("end.after_years", "3"),
    ("end.tie_breaks", "bodyguards,income"),
    ("catch_up.tax", "10k"),
    ("cards.raid.count", "3"),
    ("cards.raid.aim", "rival_site"),
    ("cards.raid.send", "jail"),
    ("cards.wall.count", "3"),
    ("cards.wall.aim", "own_site"),
    ("cards.wall.shield", "true"),
];

/// House rules with each trigger, heirs, a limit on stakes, and named families.
pub const HOUSE_LEVERS: &[(&str, &str)] = &[
    ("illegal.max_members", "2"),
    ("family.heirs", "don"),
    ("end.after_years", "3"),
    ("families.a.cash", "30k"),
    ("families.b.without", "don"),
    ("house.a.when", "stake"),
    ("house.a.rounds", "1,2"),
    ("house.a.percent", "60"),
    ("house.b.when", "outbid"),
    ("house.b.cost", "10k"),
    ("house.c.when", "discard"),
    ("house.c.only", "richest"),
    ("house.c.cost", "5k"),
    ("house.d.when", "loss"),
    ("house.d.only", "b"),
    ("house.d.percent", "50"),
    ("house.e.when", "round_end"),
    ("house.e.percent", "5"),
    ("house.f.when", "deal"),
    ("house.f.only", "poorest"),
    ("house.f.gain", "10k"),
];

pub fn four_players() -> Rules {
    Rules::standard(PlayerCount::FOUR)
}

/// What a bot's factory prepares. The search fits its value function to thousands of games, which
/// depend on the rules alone, so all tests share one fit for each set of rules.
fn prepared(registry: &Registry, spec: &BotSpec, rules: &Rules) -> Arc<Prepared> {
    type Fit = Arc<OnceLock<Arc<Prepared>>>;
    static FITS: Mutex<BTreeMap<String, Fit>> = Mutex::new(BTreeMap::new());
    let factory = registry.factory(&spec.name).unwrap();
    let prepare = || Arc::new(factory.prepare(&spec.params, rules, &Cancel::default()).unwrap());
    if spec.name != "mcts" || spec.params.text("guide") != "heuristic" {
        return prepare();
    }
    let fit = Arc::clone(FITS.lock().unwrap().entry(format!("{rules:?}")).or_default());
    Arc::clone(fit.get_or_init(prepare))
}

/// Enough copies of one bot to fill a table, prepared for one set of rules.
pub struct Side {
    copies: Vec<Box<dyn Bot>>,
    prepared: Arc<Prepared>,
    salt: u64,
}

impl Side {
    pub fn new(spec: &str, rules: &Rules) -> Self {
        let registry = Registry::default();
        let spec = registry.parse(spec).unwrap();
        let factory = registry.factory(&spec.name).unwrap();
        Self {
            copies: rules
                .players()
                .seats()
                .map(|_| factory.create(&spec.params).unwrap())
                .collect(),
            prepared: prepared(&registry, &spec, rules),
            salt: spec.seed,
        }
    }

    pub fn players(&mut self) -> impl Iterator<Item = Player<'_>> {
        let (prepared, salt) = (&*self.prepared, self.salt);
        self.copies.iter_mut().map(move |bot| Player { bot: bot.as_mut(), prepared, salt })
    }

    /// One decision, with the stream of `seed`.
    pub fn choose(&mut self, view: &View<'_>, seed: u64) -> Move {
        self.try_choosing(view, seed, &Cancel::default(), None).unwrap()
    }

    /// One decision, and the alternatives that the bot weighed.
    pub fn explain(&mut self, view: &View<'_>, seed: u64) -> (Move, Vec<Alternative>) {
        let alternatives = std::cell::RefCell::new(Vec::new());
        let sink = |alternative| alternatives.borrow_mut().push(alternative);
        let mv = self.try_choosing(view, seed, &Cancel::default(), Some(&sink)).unwrap();
        (mv, alternatives.into_inner())
    }

    pub fn try_choosing(
        &mut self,
        view: &View<'_>,
        seed: u64,
        cancel: &Cancel,
        sink: Option<&dyn Fn(Alternative)>,
    ) -> Result<Move, capone_bots::BotError> {
        let context = Context::new(Stream::new(seed), &self.prepared, cancel);
        self.copies[0].choose(view, &mut context.explaining(sink))
    }

    /// The events of a game among its own copies.
    pub fn events(&mut self, rules: &Rules, number: u64) -> Vec<Event> {
        let mut events = Vec::new();
        play(
            rules,
            number,
            self.players(),
            &mut Watch(|event, _: &Position<'_>| events.push(event)),
        );
        events
    }

    /// Hands `visit` each decision of a game among its own copies.
    pub fn each_decision(&mut self, rules: &Rules, number: u64, mut visit: impl FnMut(&Game<'_>)) {
        let mut game = Game::new(rules, Deal::new(SEED, rules.players(), number));
        let mut seeds = Stream::new(number);
        while game.ending().is_none() {
            visit(&game);
            game.play(self.choose(&game.view(), seeds.bits())).unwrap();
        }
    }
}

/// No weight or constant was tuned on the deals of this seed.
pub const SEED: u64 = 20_240;

/// An observer made of a closure.
pub struct Watch<F>(pub F);

impl<F: FnMut(Event, &Position<'_>)> Observer for Watch<F> {
    fn see(&mut self, event: Event, position: &Position<'_>) {
        self.0(event, position);
    }
}

/// Plays one deal. The table refuses any illegal move, and so fails the test.
pub fn play<'r, 'p>(
    rules: &'r Rules,
    number: u64,
    players: impl IntoIterator<Item = Player<'p>>,
    observer: &mut impl Observer,
) -> Played<'r> {
    thread_local!(static NEVER: Cancel = Cancel::default());
    let deal = Deal::new(SEED, rules.players(), number);
    let played = NEVER
        .with(|cancel| Table { rules, deal, cancel, explanations: None }.play(players, observer));
    played.unwrap_or_else(|failure| panic!("{failure}, in deal {number} under {rules:?}"))
}

/// The win rate of `hero`, alone at a table of `field` in every seat, over the fair share, for
/// comparing with `bar`.
///
/// It is a sequential test: play stops before `games` once the side of `bar` is settled, and the
/// figure is then that of the games so far.
pub fn fair_shares(hero: &str, field: &str, rules: &Rules, games: u64, bar: f64) -> f64 {
    fair_shares_of(Side::new(hero, rules), Side::new(field, rules), rules, games, bar)
}

/// As [`fair_shares`], for bots that are already prepared.
pub fn fair_shares_of(mut hero: Side, mut field: Side, rules: &Rules, games: u64, bar: f64) -> f64 {
    let players = rules.players().get() as f64;
    let (deals, mut wins) = (games.div_ceil(rules.players().get() as u64), 0.0);
    for played in 1..=deals {
        wins += wins_in_every_seat(&mut hero, &mut field, rules, played - 1);
        // Even if it lost all the games that are left, it would pass the bar.
        let is_certain = wins > bar * deals as f64;
        if is_certain || is_beyond_doubt(wins, players * played as f64, bar / players) {
            return wins / played as f64;
        }
    }
    wins / deals as f64
}

/// Whether a bot whose true win rate is `rate` would stray as far as `wins` with a probability below
/// e^-8, by the Chernoff bound. A test of fixed length errs half the time at that rate, so stopping
/// here takes next to nothing from its power.
fn is_beyond_doubt(wins: f64, games: f64, rate: f64) -> bool {
    let term = |seen: f64, due: f64| if seen > 0.0 { seen * (seen / due).ln() } else { 0.0 };
    term(wins, games * rate) + term(games - wins, games * (1.0 - rate)) > 8.0
}

#[test]
fn the_sequential_test_hardly_ever_passes_a_bot_early_that_is_just_at_its_bar() {
    let mut stream = Stream::new(1);
    let mut passes_early = |rate: f64| {
        let mut wins = 0.0;
        (1..=400).any(|games| {
            wins += f64::from(stream.unit() < rate);
            wins > 0.3 * f64::from(games) && is_beyond_doubt(wins, games.into(), 0.3)
        })
    };
    let [at_bar, above] = [0.3, 0.5].map(|rate| (0..2000).filter(|_| passes_early(rate)).count());
    assert!(at_bar <= 6 && above >= 1990, "{at_bar} and {above} of 2000");
}

/// The wins of `hero` on one deal, alone at a table of `field` in each seat in turn.
fn wins_in_every_seat(hero: &mut Side, field: &mut Side, rules: &Rules, number: u64) -> f64 {
    let wins = rules.players().seats().map(|seat| {
        let players = hero.players().zip(field.players()).zip(Seat::ALL);
        let players = players.map(|((hero, field), at)| if at == seat { hero } else { field });
        let winners = play(rules, number, players, &mut ()).end.ending().unwrap().winners;
        f64::from(winners.contains(seat)) / winners.len().max(1) as f64
    });
    wins.sum()
}
