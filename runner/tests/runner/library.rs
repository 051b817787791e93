//! Bots of another crate, run through the library, with results that are known beforehand.

use std::process::ExitCode;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::support::Scratch;
use capone::engine::{Move, Phase, Picks, PlayerCount, View};
use capone::{Bot, BotError, Context, Error, Factory, Params, Registry, Simulation};

type Choice = fn(&View<'_>, &mut Context<'_>) -> Result<Move, BotError>;

#[derive(Clone, Copy)]
struct Simple(&'static str, Choice);

static COUNTED: AtomicUsize = AtomicUsize::new(0);

impl Bot for Simple {
    fn choose(&mut self, view: &View<'_>, context: &mut Context<'_>) -> Result<Move, BotError> {
        self.1(view, context)
    }
}

impl Factory for Simple {
    fn name(&self) -> &str {
        self.0
    }

    fn about(&self) -> &str {
        "A bot for tests."
    }

    fn create(&self, _: &Params) -> Result<Box<dyn Bot>, BotError> {
        COUNTED.fetch_add((self.0 == "counted").into(), Ordering::Relaxed);
        Ok(Box::new(*self))
    }
}

/// Discards every card, and invests at most `steps`.
fn idle(view: &View<'_>, steps: i8) -> Result<Move, BotError> {
    Ok(match view.position().phase() {
        Phase::Exchange => Move::Exchange(Picks::NONE),
        Phase::Play => Move::Discard(view.hand().get(0).unwrap()),
        Phase::Invest => Move::Invest(steps.min(*view.position().investments().end())),
        _ => view.legal_moves()[0],
    })
}

fn registry() -> Registry {
    let bots = [
        Simple("miser", |view, _| idle(view, 0)),
        Simple("counted", |view, _| idle(view, 1)),
        Simple("investor", |view, _| idle(view, i8::MAX)),
        Simple("coin", |view, context| idle(view, context.stream().below(2) as i8)),
        Simple("cheat", |_, _| Ok(Move::Invest(10))),
        Simple("moody", |view, context| match context.stream().below(4000) {
            0 => Err(BotError::new("not in the mood")),
            _ => idle(view, 1),
        }),
        Simple("clumsy", |view, _| {
            if view.position().year() == 2 { panic!("as planned") } else { idle(view, 0) }
        }),
    ];
    bots.into_iter().fold(Registry::default(), Registry::with)
}

/// Games in which the start cash buys the one level that wins.
fn one_level(players: PlayerCount, games: u64) -> Simulation {
    Simulation::new(players, games).set("invest.goal=1")
}

fn cli(scratch: &Scratch, words: &str) -> ExitCode {
    let out = scratch.path("out").into_os_string().into_string().unwrap();
    capone::cli(
        registry(),
        format!("capone {words} --quiet --out").split(' ').chain([out.as_str()]),
    )
}

#[test]
fn a_lone_investor_gets_every_win_in_every_seat() {
    for players in PlayerCount::ALL {
        let results =
            one_level(players, 120).bot("investor").bot("miser").run(&registry()).unwrap();
        let [investor, miser] =
            ["investor", "miser"].map(|label| results.bot_win_rate(label).unwrap());
        assert_eq!((investor.value, miser.value, results.games()), (1.0, 0.0, 120));
        assert!(investor.low < 1.0 && miser.high > 0.0, "an interval has no width");
        for seat in players.seats() {
            assert_eq!(results.seat_win_rate(seat).unwrap().value, 1.0 / players.get() as f64);
        }
    }
}

#[test]
fn a_table_where_nobody_invests_is_reported_as_unfinished() {
    let scratch = Scratch::new();
    assert_eq!(
        cli(&scratch, "run --bot miser --players 4 --games 30 --per-game"),
        ExitCode::SUCCESS
    );
    let summary = &scratch.rows("out/summary.csv")[0];
    assert_eq!(["games", "unfinished", "mean_years"].map(|it| summary.text(it)), ["30", "30", ""]);
    for seat in scratch.rows("out/seat_win_rates.csv") {
        assert_eq!(["wins", "win_rate", "fair_share"].map(|it| seat.number(it)), [0.0; 3]);
        assert!(seat.number("ci_high") > 0.0);
    }
    assert_eq!(scratch.rows("out/game_lengths.csv"), []);
    let game = &scratch.rows("out/games.csv")[0];
    assert_eq!(["years", "outcome", "winners"].map(|it| game.text(it)), ["50", "unfinished", ""]);
}

#[test]
fn a_shared_win_is_split_evenly() {
    let results = one_level(PlayerCount::FIVE, 10).bot("investor").run(&registry()).unwrap();
    assert!(
        PlayerCount::FIVE.seats().all(|seat| results.seat_win_rate(seat).unwrap().value == 0.2)
    );
    assert_eq!((results.unfinished(), results.mean_years()), (0, Some(1.0)));
}

#[test]
fn intervals_of_real_games_cover_a_known_truth_at_plain_and_mixed_tables() {
    let seeds = 0..400;
    let short = |games, seed| {
        let simulation = Simulation::new(PlayerCount::THREE, games).seed(seed).threads(1);
        simulation.set("invest.goal=1").set("setup.max_years=1").set("setup.hand_size=1")
    };
    // Among three coins somebody invests in 7 games of 8, and the seats are alike.
    let plain = seeds.clone().filter(|&seed| {
        let results = short(300, seed).bot("coin").run(&registry()).unwrap();
        let rate = results.seat_win_rate(capone::engine::Seat::ALL[1]).unwrap();
        (rate.low..=rate.high).contains(&(7.0 / 24.0))
    });
    // A sure investor shares with none, one or both of two coins: 1/4 + 1/2 * 1/2 + 1/4 * 1/3.
    let mixed = seeds.filter(|&seed| {
        let results = short(300, seed).bot("investor").bot("coin").run(&registry()).unwrap();
        let rate = results.bot_win_rate("investor").unwrap();
        (rate.low..=rate.high).contains(&(7.0 / 12.0))
    });
    let (plain, mixed) = (plain.count(), mixed.count());
    // Wilson's interval is wider than it need be where wins are shared, as most of these are.
    assert!(plain >= 370 && (368..=392).contains(&mixed), "{plain} and {mixed} of 400");
}

#[test]
fn a_worker_keeps_its_instances_for_the_whole_run() {
    one_level(PlayerCount::FOUR, 20_000).bot("counted").threads(2).run(&registry()).unwrap();
    assert!((4..=8).contains(&COUNTED.load(Ordering::Relaxed)));
}

#[test]
fn an_illegal_move_or_a_panic_fails_the_run_and_is_no_result() {
    for (bot, cause) in [("cheat", "illegal move"), ("clumsy", "panicked")] {
        let failed = one_level(PlayerCount::FOUR, 8).bot(bot).run(&registry());
        assert!(
            matches!(&failed, Err(Error::Failed(why)) if why.contains(cause) && why.contains("game 0")),
            "{failed:?}"
        );
    }
    // A stored run first plays a few games for the bot's signature, which must not panic either.
    assert_eq!(cli(&Scratch::new(), "run --bot clumsy --players 4 --games 8"), ExitCode::FAILURE);
    assert!(matches!(one_level(PlayerCount::FOUR, 0).run(&registry()), Err(Error::BadInput(_))));
}

#[test]
fn a_failure_keeps_the_same_games_with_any_number_of_threads() {
    let kept = [1, 3].map(|threads| {
        let scratch = Scratch::new();
        let words = format!(
            "run --bot moody --set invest.goal=1 --games 5000 --per-game --threads {threads}"
        );
        assert_eq!(cli(&scratch, &words), ExitCode::from(1));
        assert_eq!(scratch.json("out/run.json")["status"], "partial");
        let games: f64 =
            scratch.rows("out/summary.csv").iter().map(|row| row.number("games")).sum();
        assert!(games > 0.0 && games == scratch.rows("out/games.csv").len() as f64);
        scratch.results("out")
    });
    assert_eq!(kept[0], kept[1]);
}

#[test]
fn bots_that_always_or_never_win_get_finite_ratings_and_a_note() {
    let scratch = Scratch::new();
    let words = "tournament --bot investor --bot miser --set invest.goal=1 --players 4 --games 200";
    assert_eq!(cli(&scratch, words), ExitCode::SUCCESS);
    let ratings = scratch.rows("out/ratings.csv");
    assert!(
        ratings[0].text("note").starts_with("always won")
            && ratings[1].text("note").starts_with("never won")
    );
    assert!((300.0..3000.0).contains(&ratings[0].number("rating")));
    assert!(ratings[0].number("ci_low") < ratings[0].number("rating"));
}

#[test]
fn a_simulation_plays_the_games_of_the_command() {
    let scratch = Scratch::new();
    scratch.ok("run --players 5 --games 500 --seed 9 --bot greedy --bot random --out out");
    let simulation = Simulation::new(PlayerCount::FIVE, 500).seed(9).bot("greedy").bot("random");
    let rate = simulation.run(&Registry::default()).unwrap().bot_win_rate("greedy").unwrap();
    let row = &scratch.rows("out/bot_win_rates.csv")[0];
    assert!(
        (row.number("win_rate") - rate.value).abs() < 1e-8
            && (row.number("ci_low") - rate.low).abs() < 1e-8
    );
}
