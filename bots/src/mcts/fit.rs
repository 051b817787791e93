//! Fitting the value function to the heuristic's self-play under the rules in force: a conditional
//! logit with a ridge penalty, by Newton's method.

use capone_engine::linear::solve;
use capone_engine::{Deal, Game, Move, Phase, Position, Rules, Seats, Stage, Stream};

use super::reserve;
use super::value::{self, FEATURES, Features, ValueFunction, odds};
use crate::heuristic::{Knowledge, Policy, Style};
use crate::{BotError, Cancel};

/// The self-play's length. Counting decisions bounds its time under any rules.
const DECISIONS: u32 = 600_000;
/// The L2 penalty, which pulls each coefficient towards its unfitted value where the games say little.
const RIDGE: f64 = 0.3;
/// The share of the decisions at a year's end that [`explore`] takes from the heuristic.
const EXPLORATION: f64 = 0.4;
/// Cash for cards counts only if it lowers the loss by more than this. Otherwise the luck of the
/// self-play could make the search give up levels for a card that is of no use.
const CLEAR_GAIN: f64 = 20.0;

/// The most iterations of Newton's method. Cash for a card can outweigh all else, and the fit then
/// starts far from its optimum and overshoots.
const MOST_NEWTON_STEPS: usize = 20;
/// The step lengths that the backtracking line search tries, each half of the one before.
const LINE_SEARCH_STEPS: u8 = 12;
/// The fit has converged once a step lowers the loss by less than this.
const TOLERANCE: f64 = 0.1;

/// One year's end, and who won that game.
struct Sample {
    seats: [Features; 6],
    winners: Seats,
}

/// The same rules and policies always give the same valuation.
pub(super) fn by_self_play(
    rules: &Rules,
    policies: &[Policy],
    cancel: &Cancel,
) -> Result<ValueFunction, BotError> {
    let unfitted = ValueFunction::unfitted(rules);
    let mut samples = Vec::new();
    let (mut number, mut decisions) = (0, 0);
    while decisions < DECISIONS {
        if cancel.is_cancelled() {
            return Err(BotError::cancelled());
        }
        let deal = Deal::staged(0, Stage::Preparation, rules.players(), number);
        let (mut stream, first) = (deal.seating(), samples.len());
        let styles = [Style::ALL[number as usize % Style::ALL.len()]; 6];
        let policy = &policies[styles[0] as usize];
        let (mut game, mut year) = (Game::new(rules, deal), 1);
        let winners = loop {
            if let Some(ending) = game.ending() {
                break ending.winners;
            }
            let (view, position) = (game.view(), game.position());
            if position.year() > year {
                year = position.year();
                let mut seats = [[0.0; FEATURES]; 6];
                let enemies = value::enemies(policy, position, view.feuds(), styles);
                unfitted
                    .describe(position, enemies, |seat, features| seats[seat.index()] = features);
                samples.push(Sample { seats, winners: Seats::NONE });
            }
            let knows = Knowledge::whole(&view, stream.bits());
            let explored = explore(position, &mut stream);
            let mv = explored.unwrap_or_else(|| policy.choose(position, &knows));
            game.play(mv).expect("the self-play's moves are legal");
            decisions += 1;
        };
        samples[first..].iter_mut().for_each(|sample| sample.winners = winners);
        number += 1;
    }
    samples.retain(|sample| !sample.winners.is_empty());
    let fitted = newtons_method(&unfitted, &samples, rules);
    let ignoring_cash = fitted.ignoring_cash_for_cards();
    let [with, without] = [fitted, ignoring_cash].map(|it| loss(&it, &unfitted, &samples, rules));
    Ok(if without - with > CLEAR_GAIN { fitted } else { ignoring_cash })
}

/// ε-greedy exploration: a random number of bodyguards to rehire, or an investment that keeps cash for a
/// card. The heuristic rehires and invests all it can, so its own games cannot show what less is worth.
fn explore(position: &Position<'_>, stream: &mut Stream) -> Option<Move> {
    match position.phase() {
        Phase::Rehire if stream.unit() < EXPLORATION => {
            Some(Move::Rehire(stream.below(u32::from(position.rehire_limit()) + 1) as u8))
        }
        Phase::Invest if stream.unit() < EXPLORATION && !can_buy_the_goal(position) => {
            let choices = reserve::investments(position).count() as u32;
            let chosen = (choices > 0).then(|| stream.below(choices))?;
            reserve::investments(position).nth(chosen as usize).map(Move::Invest)
        }
        _ => None,
    }
}

fn can_buy_the_goal(position: &Position<'_>) -> bool {
    let rules = position.rules();
    position.wealth(position.to_move()) >= rules.invest_price() * rules.goal()
}

/// Minimises the [`loss`] from `prior`, with a backtracking line search.
fn newtons_method(prior: &ValueFunction, samples: &[Sample], rules: &Rules) -> ValueFunction {
    let (mut fitted, mut least_loss) = (*prior, loss(prior, prior, samples, rules));
    for _ in 0..MOST_NEWTON_STEPS {
        let step = newton_step(&fitted, prior, samples, rules);
        let shortened = |halvings: u8| {
            let mut next = fitted;
            for (coefficient, step) in next.coefficients.iter_mut().zip(step) {
                *coefficient += step as f32 / f32::from(1u16 << halvings);
            }
            (next, loss(&next, prior, samples, rules))
        };
        let better = (0..LINE_SEARCH_STEPS).map(shortened).find(|&(_, loss)| loss <= least_loss);
        let Some((next, next_loss)) = better else { break };
        let gain = least_loss - next_loss;
        (fitted, least_loss) = (next, next_loss);
        if gain < TOLERANCE {
            break;
        }
    }
    fitted
}

/// The Newton step at `now`: the inverse Hessian of the loss times its negative gradient.
fn newton_step(
    now: &ValueFunction,
    prior: &ValueFunction,
    samples: &[Sample],
    rules: &Rules,
) -> [f64; FEATURES] {
    let mut gradient = [0.0; FEATURES];
    let mut hessian = [[0.0; FEATURES]; FEATURES];
    for row in 0..FEATURES {
        gradient[row] = RIDGE * f64::from(prior.coefficients[row] - now.coefficients[row]);
        hessian[row][row] = RIDGE;
    }
    for sample in samples {
        let chances = chances(now, sample, rules);
        let mean: Features = std::array::from_fn(|feature| {
            sample.seats.iter().zip(chances).map(|(seat, chance)| seat[feature] * chance).sum()
        });
        for seat in rules.players().seats() {
            let centred: [f64; FEATURES] =
                std::array::from_fn(|at| (sample.seats[seat.index()][at] - mean[at]).into());
            let won = f64::from(sample.winners.contains(seat)) / sample.winners.len() as f64;
            for row in 0..FEATURES {
                gradient[row] += won * centred[row];
                let weighted = f64::from(chances[seat.index()]) * centred[row];
                hessian[row].iter_mut().zip(centred).for_each(|(cell, by)| *cell += weighted * by);
            }
        }
    }
    // The ridge makes the matrix positive definite.
    let mut step = gradient;
    solve(&mut hessian, &mut step);
    step
}

/// Each seat's chance of winning, by the softmax of the logits.
fn chances(valuation: &ValueFunction, sample: &Sample, rules: &Rules) -> [f32; 6] {
    let seats = &sample.seats[..rules.players().get()];
    let mut chances = [0.0; 6];
    for (chance, seat) in chances.iter_mut().zip(seats) {
        *chance = odds(valuation.logit(seat) - valuation.logit(&seats[0]));
    }
    let total: f32 = chances.iter().sum();
    chances.map(|chance| chance / total)
}

/// The negative log-likelihood of the winners, plus the penalty.
fn loss(
    valuation: &ValueFunction,
    prior: &ValueFunction,
    samples: &[Sample],
    rules: &Rules,
) -> f64 {
    let log_loss = |sample: &Sample| {
        let chances = chances(valuation, sample, rules);
        let logs = sample.winners.iter().map(|seat| f64::from(libm::logf(chances[seat.index()])));
        -logs.sum::<f64>() / sample.winners.len() as f64
    };
    let departures =
        valuation.coefficients.iter().zip(prior.coefficients).map(|(now, was)| now - was);
    let penalty: f32 = departures.map(|departure| departure * departure).sum();
    samples.iter().map(log_loss).sum::<f64>() + RIDGE / 2.0 * f64::from(penalty)
}
