//! The house rules of random games against a second, plain reading of the manual.

use capone_engine::{
    Event, Expense, Game, HouseRule, Income, Money, Move, Observer, Only, Phase, Position, Seat,
    Shuffled, Trigger,
};

use crate::random::{each_setup, random_move};
use crate::script::k;

/// The name of a rule, a seat, and the thousands that it got or paid.
type Payment = (&'static str, Seat, i64);

/// What one move has led to.
#[derive(Default)]
struct Log {
    payments: Vec<Payment>,
    has_play_ended: bool,
}

impl Observer for Log {
    fn see(&mut self, event: Event, position: &Position<'_>) {
        let (id, seat, amount) = match event {
            Event::Paid { seat, amount, source: Income::HouseRule(id) } => {
                (id, seat, i64::from(amount.thousands()))
            }
            Event::Charged { seat, amount, reason: Expense::HouseRule(id) } => {
                (id, seat, -i64::from(amount.thousands()))
            }
            Event::PlayEnded => return self.has_play_ended = true,
            _ => return,
        };
        self.payments.push((position.rules().house_rules()[id.index()].name, seat, amount));
    }
}

fn cash(position: &Position<'_>) -> Vec<Money> {
    position.rules().players().seats().map(|seat| position.family(seat).cash()).collect()
}

/// Applies every rule to `cash`, for each seat to which `value` says that its trigger has happened.
fn settle(
    after: &Position<'_>,
    round: u8,
    cash: &mut [Money],
    value: impl Fn(Trigger, Seat) -> Option<Money>,
) -> Vec<Payment> {
    let (rules, mut payments) = (after.rules(), Vec::new());
    let wealth =
        |seat: Seat| cash[seat.index()] + rules.invest_price() * after.family(seat).level();
    let wealth = Vec::from_iter(rules.players().seats().map(wealth));
    let (least, most) = (wealth.iter().min().unwrap(), wealth.iter().max().unwrap());
    let holds = |rule: &HouseRule, seat: Seat| match rule.only {
        Only::Anyone => true,
        Only::Richest => least < most && wealth[seat.index()] == *most,
        Only::Poorest => least < most && wealth[seat.index()] == *least,
        Only::Family(id) => rules.named_families()[id.index()].name == after.family_name(seat),
    };
    assert!(rules.house_rules().is_sorted_by_key(|rule| rule.name));
    let in_round =
        |rule: &&HouseRule| rule.rounds.is_empty() || rule.rounds.iter().any(|it| it == round);
    for rule in rules.house_rules().iter().filter(in_round) {
        for seat in after.order().filter(|&seat| holds(rule, seat)) {
            let Some(value) = value(rule.when, seat) else { continue };
            let gain = rule.gain + k(value.thousands() * u32::from(rule.percent) / 100);
            let cost = rule.cost.min(cash[seat.index()] + gain);
            cash[seat.index()] = cash[seat.index()] + gain - cost;
            let amounts = [i64::from(gain.thousands()), -i64::from(cost.thousands())];
            payments
                .extend(amounts.into_iter().filter(|&it| it != 0).map(|it| (rule.name, seat, it)));
        }
    }
    payments
}

#[test]
fn each_card_sets_off_exactly_its_rules_and_the_cash_flow_foretells_them() {
    let mut paid = [0; Trigger::ALL.len()];
    each_setup(21, 400, |rules, deal, stream| {
        let mut game = Game::observed(rules, Shuffled::new(deal), &mut ());
        while game.ending().is_none() && game.position().year() <= 4 {
            let (before, mv) = (*game.position(), random_move(&game.view(), stream));
            let (flow, mut log) = (game.view().cash_flow(mv).unwrap(), Log::default());
            game.play_observed(mv, &mut log).unwrap();
            // The year's last card also clears the board, which the worked examples cover.
            if before.phase() != Phase::Play || log.has_play_ended {
                continue;
            }
            let (after, mover) = (game.position(), before.to_move());
            let round = rules.hand_size() + 1 - before.family(mover).cards();
            let mut cash_now = cash(after);
            for &(_, seat, amount) in log.payments.iter().rev() {
                let thousands = i64::from(cash_now[seat.index()].thousands()) - amount;
                cash_now[seat.index()] = k(thousands as u32);
            }

            let mut expected = settle(after, round, &mut cash_now, |trigger, seat| {
                let killed = after.family(seat).harbour() - before.family(seat).harbour();
                match (trigger, mv) {
                    (Trigger::Loss, _) if !killed.is_empty() => Some(rules.members_value(killed)),
                    _ if seat != mover => None,
                    (Trigger::Stake, Move::Stake { stake, .. }) => Some(rules.stake_value(stake)),
                    (Trigger::Outbid, Move::Stake { site, stake, .. }) => {
                        let owner = before.holding(site).owner().filter(|&owner| owner != mover);
                        owner.map(|_| rules.stake_value(stake))
                    }
                    (Trigger::Discard, Move::Discard(_)) => Some(Money::ZERO),
                    _ => None,
                }
            });
            for (seat, (now, was)) in
                rules.players().seats().zip(cash_now.iter().zip(cash(&before)))
            {
                assert_eq!(flow.dollars(seat), now.dollars() as i64 - was.dollars() as i64);
            }
            let left = Vec::from_iter(rules.players().seats().map(|it| after.family(it).cards()));
            if left.iter().all(|&cards| cards == left[0]) {
                let at_the_end =
                    |trigger, seat| (trigger == Trigger::RoundEnd).then(|| after.income(seat));
                expected.extend(settle(after, round, &mut cash_now, at_the_end));
            }
            assert_eq!(log.payments, expected, "{mv:?} under {rules:?}");
            for (name, ..) in expected {
                paid[rules
                    .house_rules()
                    .iter()
                    .find(|it| it.name == name)
                    .unwrap()
                    .when
                    .index()] += 1;
            }
        }
    });
    assert!(paid[..Trigger::Deal.index()].iter().all(|&times| times > 30), "{paid:?}");
}
