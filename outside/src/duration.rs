//! Lengths of time as people type them.

use std::time::Duration;

use capone_engine::names::excerpt;

const SHORTEST: Duration = Duration::from_millis(1);
const LONGEST: Duration = Duration::from_secs(3650 * 24 * 3600);

/// Why some text is no duration.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum DurationError {
    /// It is too short or too long.
    #[error("`{0}` is not between a millisecond and ten years")]
    OutOfRange(String),
    /// It has none of the known forms.
    #[error("`{0}` is not a length of time; write it as 500ms, 10s, 90m, 6h, 1h30m or 2d")]
    Unreadable(String),
}

/// Reads `500ms`, `10s`, `90m`, `1.5h`, `1h30m`, `2d`, `1 hour` or a bare number of seconds.
pub fn parse(typed: &str) -> Result<Duration, DurationError> {
    // To `humantime` a capital `M` is a month, and "milliseconds" is no unit.
    let text = typed.trim().to_lowercase().replace("milliseconds", "ms").replace('_', "");
    let duration = match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(&text).ok(),
    };
    let typed = excerpt(typed);
    match duration {
        Some(duration) if (SHORTEST..=LONGEST).contains(&duration) => Ok(duration),
        Some(_) => Err(DurationError::OutOfRange(typed)),
        None => Err(DurationError::Unreadable(typed)),
    }
}

#[cfg(test)]
mod tests {
    use capone_engine::fuzz;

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
            ("90M", 5_400_000),
            ("250 milliseconds", 250),
            ("0.5d", 43_200_000),
            ("2d", 172_800_000),
        ] {
            assert_eq!(parse(typed), Ok(Duration::from_millis(millis)), "{typed}");
        }
    }

    #[test]
    fn what_is_written_is_read_back() {
        fuzz::check(5000, |fuzzer| {
            let millis = fuzzer.number(1, 3650 * 24 * 3_600_000);
            let (seconds, time) = (millis / 1000, Duration::from_millis(millis));
            let (hours, minutes) = (seconds / 3600, seconds / 60 % 60);
            let text = fuzzer.pick(&[
                format!("{millis}ms"),
                format!("{millis} Milliseconds"),
                format!("{hours}h{minutes}M {}s {}ms", seconds % 60, millis % 1000),
            ]);
            assert_eq!(parse(&text), Ok(time), "{text}");
            assert_eq!(parse(&(seconds + 1).to_string()).is_ok(), hours < 3650 * 24);
            if let Ok(time) = parse(&fuzzer.mutated(&text)) {
                assert!(time >= Duration::from_millis(1) && time.as_secs() <= 3650 * 24 * 3600);
            }
        });
    }

    #[test]
    fn refuses_the_rest() {
        let huge = "9".repeat(400);
        for typed in ["", "0", "0s", "-1s", "h", "1h30", "1:30", "1,5h", "nan", "6 moons", &huge] {
            assert!(parse(typed).is_err(), "{typed}");
        }
    }
}
