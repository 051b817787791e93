//! Amounts of money as people type them.

/// The dollars in `100000`, `100k`, `1.5M`, `$100,000`, `100.000 $` or `100,000.00`.
pub(super) fn dollars(typed: &str) -> Option<f64> {
    let text: String = (typed.to_lowercase().replace("usd", "").chars())
        .filter(|c| !c.is_whitespace() && !matches!(c, '$' | '_' | '\'' | '’'))
        .collect();
    let (number, exponent) = match (text.strip_suffix('k'), text.strip_suffix('m')) {
        (Some(number), _) => (number, 3),
        (_, Some(number)) => (number, 6),
        _ => (text.as_str(), 0),
    };
    // Three digits after the last mark are a group, since no amount has a part of a thousand.
    // Before `M` they are decimals, since no amount reaches a thousand million.
    let (whole, decimals) = match number.rsplit_once([',', '.']) {
        Some((whole, decimals)) if decimals.len() != 3 || exponent == 6 => (whole, decimals),
        _ => (number, "0"),
    };
    let digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let groups: Vec<&str> = whole.split([',', '.']).collect();
    let in_threes = groups[1..].iter().all(|group| group.len() == 3);
    if !(in_threes && groups.iter().copied().all(digits) && digits(decimals)) {
        return None;
    }
    format!("{}.{decimals}e{exponent}", groups.concat()).parse().ok()
}

#[cfg(test)]
mod tests {
    use super::dollars;

    #[test]
    fn reads_every_usual_spelling() {
        for typed in [
            "100000",
            "100_000",
            "100k",
            "100 K",
            "$100,000",
            "100.000 $",
            "100\u{a0}000",
            "0.1M",
            "0,1m",
            "100,000.00",
            "100.000,00",
            "100'000",
            "USD 100000",
        ] {
            assert_eq!(dollars(typed), Some(100_000.0), "{typed}");
        }
        assert_eq!(dollars("1,500k"), Some(1_500_000.0));
        assert_eq!(dollars("1.005M"), Some(1_005_000.0));
    }

    #[test]
    fn refuses_what_is_no_amount() {
        for typed in ["", "k", "-5000", "1,00,000", "ten", "5000€", "1..000", "5kk", "inf"] {
            assert_eq!(dollars(typed), None, "{typed}");
        }
    }
}
