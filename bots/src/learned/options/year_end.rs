//! Bail, rehiring and investing. They share their layers, and each has features of its own.

use capone_engine::{Member, Members, Money, Move};

use super::stage::{Next, Options, PartialMove, StageOption};
use crate::learned::features::{Appraisal, flag, softsign};

/// The prior of investing all that the family can, against any other number of steps.
const INVEST_ALL: f32 = 4.0;

/// What the year's end can buy, each with the place of its features behind the shared ones.
#[derive(Clone, Copy)]
enum Purchase {
    Bail = 8,
    Rehire = 16,
    Invest = 24,
}

/// Adds an option that costs the family `cost` of its wealth, described by `own` features beside that.
#[inline(always)]
fn add<'a, const N: usize>(
    options: &'a mut Options,
    known: &Appraisal<'_>,
    next: Next,
    cost: Money,
    purchase: Purchase,
    own: [f32; N],
) -> &'a mut StageOption {
    let (scales, rules) = (known.scales, known.position.rules());
    let (before, spent) = (known.position.wealth(known.seat()), scales.amount(cost));
    let levels = |wealth: Money| wealth.buys(rules.invest_price(), rules.goal());
    let lead = known.own().secured - known.best_rival_prospect;
    let choice = options.add(
        next,
        [
            softsign(10.0 * spent),
            flag(levels(before - cost) < levels(before)),
            flag(levels(before - cost) < levels(before) && levels(before) == rules.goal()),
            flag(lead >= 0.0 && lead < spent),
        ],
    );
    choice.features[purchase as usize..][..N].copy_from_slice(&own);
    choice
}

#[inline(always)]
pub(super) fn list_bail(
    known: &Appraisal<'_>,
    undecided: Members,
    freed: Members,
    options: &mut Options,
) {
    let (position, family) = (known.position, known.own_family());
    let prisoner = undecided.iter().next().expect("a prisoner is undecided");
    let alone = Members::only(prisoner);
    let next = |freed: Members| match undecided - alone {
        Members::NONE => Next::Move(Move::Bail(freed)),
        undecided => Next::Partial(PartialMove::Bail { undecided, freed }),
    };
    add(options, known, next(freed), position.bail(freed), Purchase::Bail, [1.0]);
    let bail = position.bail(freed | alone);
    if bail <= family.cash() {
        let (value, block) = (known.scales.value(alone), family.block(prisoner).unwrap_or(0));
        let features = [
            0.0,
            1.0,
            4.0 * value,
            f32::from(block) / 2.0,
            softsign(10.0 * (value - known.scales.amount(position.bail(alone)))),
            flag(prisoner == Member::Don),
        ];
        add(options, known, next(freed | alone), bail, Purchase::Bail, features);
    }
}

#[inline(always)]
pub(super) fn list_rehiring(known: &Appraisal<'_>, options: &mut Options) {
    let (position, family) = (known.position, known.own_family());
    let (price, limit) = (position.rules().rehire_price(), position.rehire_limit());
    for count in (0..=limit).filter(|&count| count <= 2 || count == limit || count == limit / 2) {
        let employed = family.bodyguards_home() + count;
        let features = [
            1.0,
            flag(count == 0),
            flag(count == limit),
            10.0 * known.scales.guard_value * f32::from(count),
            10.0 * known.scales.guard_wage * f32::from(count),
            f32::from(employed.min(2)) / 2.0,
        ];
        let next = Next::Move(Move::Rehire(count));
        add(options, known, next, price * count, Purchase::Rehire, features);
    }
}

#[inline(always)]
pub(super) fn list_investments(known: &Appraisal<'_>, options: &mut Options) {
    let (rules, family) = (known.position.rules(), known.own_family());
    let (least, most) = known.position.investments().into_inner();
    let steps_worth_a_thought = |&steps: &i8| steps >= most - 1 || steps == 0 || steps == -1;
    for steps in (least..=most).filter(steps_worth_a_thought) {
        let (bought, sold) = (steps.max(0) as u8, (-steps).max(0) as u8);
        let level = family.level() + bought - sold;
        let cash = family.cash() + rules.invest_refund() * sold - rules.invest_price() * bought;
        let ends_game = level == rules.goal();
        let features = [
            1.0,
            flag(steps == most),
            flag(steps < 0),
            flag(level == 0),
            softsign(4.0 * known.scales.amount(cash)),
            10.0 * known.scales.amount(rules.legal_income(level)),
            flag(ends_game),
            flag(ends_game && known.own().secured >= known.best_rival_prospect),
        ];
        let loss = (rules.invest_price() - rules.invest_refund()) * sold;
        let next = Next::Move(Move::Invest(steps));
        add(options, known, next, loss, Purchase::Invest, features).prior =
            INVEST_ALL * flag(steps == most);
    }
}
