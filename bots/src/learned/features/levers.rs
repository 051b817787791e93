//! The features of house rules, heirs and other ends of the game. All are 0 under the printed rules,
//! where they are not even worked out.

use capone_engine::{Rank, Seat};

use super::appraisal::Appraisal;
use super::house::HouseTerms;
use super::numbers::{flag, larger, padded, softsign};

/// How many of a family's features these are, and of the table's.
pub(super) const OF_FAMILY: usize = 8;
pub(super) const OF_TABLE: usize = 12;

/// What a family usually gains in a year, in a whole family's yearly earnings.
const USUAL_YIELD: f32 = 0.6;

#[inline(never)]
pub(super) fn of_families(known: &Appraisal<'_>) -> [[f32; OF_FAMILY]; 6] {
    let (scales, position, rules) = (known.scales, known.position, known.position.rules());
    let statuses = position.statuses();
    // The level that a family's cash and the limit on steps allow it at this year's end.
    let within_reach =
        |seat: Seat| (position.family(seat).level() + rules.max_steps()).min(rules.goal());
    let levels = Seat::ALL.map(|seat| {
        let wealth = position.wealth(seat) + position.income(seat);
        f32::from(wealth.buys(rules.invest_price(), within_reach(seat)))
    });
    let mut features = [[0.0; OF_FAMILY]; 6];
    for seat in rules.players().seats() {
        let best_rival =
            rules.players().rivals_of(seat).map(|it| levels[it.index()]).fold(0.0, larger);
        let spare =
            known.standing(seat).secured - scales.amount(rules.invest_price() * within_reach(seat));
        let rank = statuses[seat.index()].rank;
        let terms = known.house_terms(seat).copied().unwrap_or_default();
        let heirs_at_risk = position.family(seat).on_sites() & rules.heirs();
        features[seat.index()] = padded([
            flag(scales.has_other_end) * 2.0 * softsign(levels[seat.index()] - best_rival),
            flag(scales.has_other_end) * 2.0 * softsign(spare),
            flag(scales.has_ranks) * (flag(rank == Rank::Richest) - flag(rank == Rank::Poorest)),
            payment(terms.loss.usual()),
            payment(terms.stake.usual()),
            payment(terms.outbid.usual()),
            payment(terms.yearly),
            3.0 * scales.value(heirs_at_risk),
        ]);
    }
    features
}

#[inline(never)]
pub(super) fn of_table(known: &Appraisal<'_>) -> [f32; OF_TABLE] {
    let HouseTerms { stake, outbid, discard, loss, standing, later_stake, later_discard, .. } =
        known.house_terms(known.seat()).copied().unwrap_or_default();
    let [years_left, steps_bind] = horizon(known);
    padded([
        years_left,
        steps_bind,
        flag(known.scales.has_other_end && years_left == 0.0),
        2.0 * softsign(2.0 * stake.share),
        2.0 * softsign(standing),
        2.0 * softsign(2.0 * (stake.share + standing - later_stake.share)),
        payment(stake.fixed - later_stake.fixed),
        payment(outbid.usual()),
        payment(discard),
        payment(later_stake.fixed - later_discard),
        2.0 * softsign(2.0 * loss.share),
        payment(loss.fixed),
    ])
}

/// Where a last year or the limit on steps can end the race: the years that will follow this one, and
/// by how many the limit outlasts the need for cash.
#[inline(always)]
pub(super) fn horizon(known: &Appraisal<'_>) -> [f32; 2] {
    if !known.scales.has_other_end {
        return [0.0; 2];
    }
    let (position, rules) = (known.position, known.position.rules());
    let richest = larger(known.own().prospect, known.best_rival_prospect);
    let for_cash = larger(known.scales.goal - richest, 0.0) / USUAL_YIELD;
    let highest = rules.players().seats().map(|seat| position.family(seat).level()).max();
    let levels_left = rules.goal() - highest.unwrap_or_default();
    let for_steps = f32::from(levels_left.saturating_sub(1) / rules.max_steps());
    let years = larger(for_cash, for_steps).min((rules.last_year() - position.year()).into());
    [3.0 * softsign(years / 3.0), 2.0 * softsign((for_steps - for_cash) / 2.0)]
}

/// A payment as a feature. A tenth of a year's earnings gives 1, and no amount more than 3.
#[inline(always)]
pub(crate) fn payment(amount: f32) -> f32 {
    3.0 * softsign(5.0 * amount)
}
