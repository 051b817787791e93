//! Lengths of time as people type them.

use std::time::Duration;

const HOUR: f64 = 3600.0;
const LONGEST: f64 = 3650.0 * 24.0 * HOUR;

/// Reads `500ms`, `10s`, `90m`, `1.5h`, `1h30m`, `2d`, `1 hour` or a bare number of seconds.
pub(crate) fn parse(typed: &str) -> Result<Duration, String> {
    match seconds(&typed.trim().to_lowercase()) {
        Some(seconds) if (0.001..=LONGEST).contains(&seconds) => {
            Ok(Duration::from_secs_f64(seconds))
        }
        Some(_) => Err(format!("`{typed}` is not between a millisecond and ten years")),
        None => Err(format!(
            "`{typed}` is not a length of time; write it as 500ms, 10s, 90m, 6h, 1h30m or 2d"
        )),
    }
}

fn seconds(text: &str) -> Option<f64> {
    let is_digit = |letter: char| letter.is_ascii_digit() || letter == '.';
    if text.chars().all(is_digit) {
        return text.parse().ok();
    }
    let (mut rest, mut total) = (text, 0.0);
    while !rest.is_empty() {
        // `1h30` is refused here: it could mean minutes or seconds.
        let (number, after) = rest.split_at(rest.find(|letter| !is_digit(letter))?);
        let (unit, after) = after.split_at(after.find(is_digit).unwrap_or(after.len()));
        total += number.parse::<f64>().ok()? * unit_in_seconds(unit.trim())?;
        rest = after;
    }
    Some(total)
}

fn unit_in_seconds(unit: &str) -> Option<f64> {
    Some(match unit {
        "ms" | "millisecond" | "milliseconds" => 0.001,
        "s" | "sec" | "secs" | "second" | "seconds" => 1.0,
        "m" | "min" | "mins" | "minute" | "minutes" => 60.0,
        "h" | "hr" | "hrs" | "hour" | "hours" => HOUR,
        "d" | "day" | "days" => 24.0 * HOUR,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_usual_forms() {
        for (typed, millis) in [
            ("500ms", 500),
            ("10", 10_000),
            ("0.25", 250),
            (" 10 S ", 10_000),
            ("90m", 5_400_000),
            ("1h30m", 5_400_000),
            ("1 hour 30 min", 5_400_000),
            ("1.5h", 5_400_000),
            ("2d", 172_800_000),
        ] {
            assert_eq!(parse(typed), Ok(Duration::from_millis(millis)), "{typed}");
        }
    }

    #[test]
    fn refuses_the_rest() {
        let huge = "9".repeat(400);
        for typed in ["", "0", "0s", "-1s", "h", "1h30", "1:30", "1,5h", "nan", "6 weeks", &huge] {
            assert!(parse(typed).is_err(), "{typed}");
        }
    }
}
