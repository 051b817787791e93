//! The length that `--years` or `--minutes` asks for.

use crate::input::numbers;

/// Reads `--years`.
pub(super) fn years(text: &str) -> Result<(f64, f64), String> {
    range(text, 200.0)
        .ok_or_else(|| "write a range of years from the lower end up, as 4..6 or 3.5-4".to_owned())
}

/// Reads `--minutes`.
pub(super) fn minutes(text: &str) -> Result<(f64, f64), String> {
    range(text, 10_000.0).ok_or_else(|| {
        "write a range of minutes from the lower end up to at most 10000, as 45..75".to_owned()
    })
}

fn range(text: &str, longest: f64) -> Option<(f64, f64)> {
    let (from, to) = numbers::range(text)?;
    let (from, to): (f64, f64) = (from.parse().ok()?, to.parse().ok()?);
    ((0.0..to).contains(&from) && (1.0..=longest).contains(&to)).then_some((from, to))
}
