//! That a fault favours no rival, with bots whose strengths are known to be equal.

use capone::engine::{Move, View};
use capone::{Bot, BotError, Context, Factory, Params, Registry, Request, Runtime};
use serde_json::{Value as Json, json};

use crate::support::Scratch;

/// `greedy`, except that it gives up in the games that its kind picks.
struct Quitter(&'static str, fn(&View<'_>, &mut Context<'_>) -> bool);

struct Quitting(Box<dyn Bot>, fn(&View<'_>, &mut Context<'_>) -> bool);

impl Factory for Quitter {
    fn name(&self) -> &str {
        self.0
    }

    fn about(&self) -> &str {
        "It gives up."
    }

    fn create(&self, params: &Params) -> Result<Box<dyn Bot>, BotError> {
        let greedy = Registry::default().factory("greedy").unwrap().create(params)?;
        Ok(Box::new(Quitting(greedy, self.1)))
    }
}

impl Bot for Quitting {
    fn choose(&mut self, view: &View<'_>, context: &mut Context<'_>) -> Result<Move, BotError> {
        if self.1(view, context) {
            Err(BotError::new("no more"))
        } else {
            self.0.choose(view, context)
        }
    }
}

fn is_first_exchange(view: &View<'_>) -> bool {
    view.position().year() == 1 && view.position().phase().name() == "exchange"
}

/// The rating, the ends of its interval, the win rate and the faults of each bot.
fn ratings(quitter: &str, games: u64) -> Vec<[f64; 5]> {
    let registry = Registry::default()
        .with(Quitter("steady", |_, _| false))
        .with(Quitter("always", |_, _| true))
        .with(Quitter("sometimes", |view, it| {
            is_first_exchange(view) && it.stream().below(20) == 0
        }));
    let scratch = Scratch::new();
    let pool =
        [quitter, "greedy:seed=1", "greedy:seed=2", "greedy:seed=3", "greedy:seed=4", "random"];
    let keywords = [
        ("bot", json!(pool)),
        ("players", json!(3)),
        ("games", json!(games)),
        ("anchor", json!("greedy:seed=1")),
        ("no_matchups", json!(true)),
        ("on_fault", json!("forfeit")),
        ("set.invest.goal", json!(3)),
    ];
    let request = Request::from_keywords("tournament", keywords).unwrap();
    let report =
        capone::run(&request, &Runtime::new(registry).base_folder(scratch.path(""))).unwrap();
    let figures = |row: &Json| {
        ["rating", "ci_low", "ci_high", "win_rate", "faults"].map(|it| row[it].as_f64().unwrap())
    };
    report.to_json()["tables"]["ratings"].as_array().unwrap().iter().map(figures).collect()
}

#[test]
fn a_fault_lowers_its_bot_and_moves_no_other() {
    let [steady, sometimes, always] =
        ["steady", "sometimes", "always"].map(|it| ratings(it, 45_000));
    for with_faults in [&sometimes, &always] {
        let is_even = |it: &[f64; 5]| it[0].abs() < 8.0 && it[2] - it[1] < 12.0 && it[4] == 0.0;
        assert!(with_faults[2..5].iter().all(is_even), "{with_faults:?}");
        assert!(
            (steady[5][1]..steady[5][2]).contains(&with_faults[5][0]),
            "{with_faults:?} {steady:?}"
        );
    }
    // It loses a twentieth of its wins, which at its win rate is worth about 15 points.
    let [rating, _, _, win_rate, faults] = sometimes[0];
    assert!((0.043..0.057).contains(&(faults / 22_500.0)), "{faults}");
    assert!((0.93..0.97).contains(&(win_rate / steady[0][3])), "{win_rate}");
    assert!((9.0..21.0).contains(&(steady[0][0] - rating)), "{rating} against {:?}", steady[0]);
    assert!(always[0][2] < always[5][1] && always[0][3] == 0.0, "{always:?}");
}
