//! A bot of your own, run through the `capone` library.
//!
//! `cargo run --release --example custom_bot` plays it against `greedy`. With arguments it is the
//! whole command line with one more bot: `... --example custom_bot -- compare timid greedy`.

use std::process::ExitCode;

use capone::bots::Parameter;
use capone::engine::{Money, Move, Phase, Picks, PlayerCount, View};
use capone::{Bot, BotError, Context, Factory, Params, Registry, Simulation};

/// Stakes as much as it can, but no more than its limit on one site.
struct Timid {
    limit: Money,
}

impl Bot for Timid {
    fn choose(&mut self, view: &View<'_>, context: &mut Context<'_>) -> Result<Move, BotError> {
        if view.position().phase() == Phase::Exchange {
            return Ok(Move::Exchange(Picks::NONE));
        }
        let mut moves = view.legal_moves();
        // Equal moves must be chosen by chance, or the bot would pick on the seats listed last.
        context.stream().shuffle(&mut moves);
        let best = moves.into_iter().max_by_key(|&mv| self.score(view, mv));
        best.ok_or_else(|| BotError::new("there is no legal move"))
    }
}

impl Timid {
    fn score(&self, view: &View<'_>, mv: Move) -> i64 {
        match mv {
            Move::Stake { stake, .. } => match view.rules().stake_value(stake) {
                value if value <= self.limit => value.thousands().into(),
                _ => -1,
            },
            Move::Legal(_) | Move::Action { .. } => 10,
            Move::Rehire(bodyguards) => bodyguards.into(),
            Move::Invest(steps) => steps.into(),
            _ => 0,
        }
    }
}

struct TimidFactory;

impl Factory for TimidFactory {
    fn name(&self) -> &str {
        "timid"
    }

    fn about(&self) -> &str {
        "Spreads its family over many sites."
    }

    fn parameters(&self) -> Vec<Parameter> {
        vec![Parameter::whole(
            "limit",
            110,
            1..=1000,
            "The most that it stakes at once, in thousands.",
        )]
    }

    fn create(&self, params: &Params) -> Result<Box<dyn Bot>, BotError> {
        Ok(Box::new(Timid { limit: Money::from_thousands(params.whole("limit") as u32) }))
    }

    fn nanos_per_decision(&self, _: &Params) -> u64 {
        15_000
    }
}

fn main() -> Result<ExitCode, capone::Error> {
    let registry = Registry::default().with(TimidFactory);
    if std::env::args_os().len() > 1 {
        return Ok(capone::cli(registry, std::env::args_os()));
    }
    let results =
        Simulation::new(PlayerCount::FOUR, 2000).bot("timid").bot("greedy").run(&registry)?;
    if let Some(rate) = results.bot_win_rate("timid") {
        let [value, low, high] = [rate.value, rate.low, rate.high].map(|share| share * 100.0);
        println!(
            "timid wins {value:.1}% against three greedy ({low:.1} to {high:.1}); 25% is fair"
        );
    }
    Ok(ExitCode::SUCCESS)
}
