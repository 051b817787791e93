//! Amounts of money as people type them: any whole number, with or without a currency sign.

use crate::names::number::{Readings, readings};

/// The dollars in `100000`, `100k`, `1.5M`, `$100,000`, `100.000 $` or `100,000.00`.
pub(super) fn dollars(typed: &str) -> Option<f64> {
    let text = typed.to_lowercase();
    let is_sign = |letter: char| letter == '$' || letter.is_whitespace();
    let number = text.trim_matches(is_sign).trim_start_matches("usd").trim_end_matches("usd");
    let amount = match readings(number.trim_matches(is_sign)) {
        Readings::Clear(amount) => amount,
        // Amounts are whole thousands up to ten million, which mostly rules one reading out.
        Readings::Ambiguous { as_group, as_decimals } => {
            let is_amount = |dollars: &u64| dollars.is_multiple_of(1000) && *dollars <= 10_000_000;
            as_group.filter(is_amount).xor(as_decimals.filter(is_amount))
        }
    };
    amount.map(|dollars| dollars as f64)
}

#[cfg(test)]
mod tests {
    use super::dollars;
    use crate::names::count;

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
        for typed in [
            "", "k", "-5000", "1,00,000", "ten", "5000€", "1..000", "5kk", "inf", "1.000k",
            "0 0 7000", "$0 $7000",
        ] {
            assert_eq!(dollars(typed), None, "{typed}");
        }
    }

    #[test]
    fn text_that_is_a_count_is_the_same_amount() {
        let pieces = ["", "0", "2", "50", "500", "000", ",", ".", " "];
        let mut counts = 0;
        for code in 0..pieces.len().pow(5) {
            let piece = |place| pieces[code / pieces.len().pow(place) % pieces.len()];
            for suffix in ["", "k", "M"] {
                let typed = (0..5).map(piece).collect::<String>() + suffix;
                if let Some(number) = count(&typed) {
                    assert_eq!(dollars(&typed), Some(number as f64), "{typed}");
                    counts += 1;
                }
            }
        }
        assert!(counts > 10_000, "{counts}");
    }
}
