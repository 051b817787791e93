//! Turning facts into features.

use capone_engine::{Members, Rules};

/// The unit of money, in thousands: what the best-staffed family earns if all of it is staked.
pub(super) fn yearly_earnings(rules: &Rules) -> f32 {
    let of =
        |seat| rules.earnings(Members::ALL - rules.left_out(seat), rules.start_bodyguards(seat));
    rules.players().seats().map(of).max().unwrap_or_default().thousands() as f32
}

/// An indicator feature: 1 for true and 0 for false.
#[inline(always)]
pub fn flag(holds: bool) -> f32 {
    f32::from(holds)
}

/// The larger of two numbers. `f32::max` takes three more instructions, to care for NaN.
#[inline(always)]
pub fn larger(one: f32, other: f32) -> f32 {
    if one > other { one } else { other }
}

/// The softsign function, x / (1 + |x|).
#[inline(always)]
pub fn softsign(number: f32) -> f32 {
    number / (1.0 + number.abs())
}

/// `features`, padded with zeros to `WIDTH`. They are clipped to ±6, which only extreme rules exceed.
#[inline(always)]
pub fn padded<const N: usize, const WIDTH: usize>(features: [f32; N]) -> [f32; WIDTH] {
    const { assert!(N <= WIDTH) };
    let mut all = [0.0; WIDTH];
    for (padded, feature) in all.iter_mut().zip(features) {
        let at_most = if feature < 6.0 { feature } else { 6.0 };
        *padded = if at_most > -6.0 { at_most } else { -6.0 };
    }
    all
}

/// A one-hot vector, or all zeros if `index` is out of range.
#[inline(always)]
pub(super) fn one_hot<const N: usize>(index: usize) -> [f32; N] {
    std::array::from_fn(|at| flag(at == index))
}

/// Copies `parts` into `features`, one behind the other.
#[inline(always)]
pub(super) fn concatenate(features: &mut [f32], parts: &[&[f32]]) {
    let mut start = 0;
    for part in parts {
        features[start..start + part.len()].copy_from_slice(part);
        start += part.len();
    }
}
