//! The one grammar for whole numbers as people type them, whether they count games or dollars.
//!
//! A number is digits, then optional decimals, then an optional `k`, `M` or exponent. The digits may
//! be grouped in threes by a comma, a point, a space or an apostrophe, and anywhere by `_`. The
//! decimals follow a point or a comma.

/// A whole number written as `100000`, `100_000`, `100,000`, `100 000`, `100k`, `1.5M`, `2,5k` or
/// `1e6`. Text that can mean two numbers, such as `100.000`, gives `None`.
///
/// ```
/// use capone_engine::names::count;
///
/// assert_eq!(count("2,50k"), Some(2500));
/// assert_eq!(count("100.000"), None);
/// ```
pub fn count(typed: &str) -> Option<u64> {
    match readings(typed) {
        Readings::Clear(number) => number,
        Readings::Ambiguous { .. } => None,
    }
}

/// What some text can mean. Each reading is `None` unless it is a whole number.
pub(crate) enum Readings {
    Clear(Option<u64>),
    /// Its one mark comes before three digits, and groups them for some people but not for others.
    Ambiguous {
        as_group: Option<u64>,
        as_decimals: Option<u64>,
    },
}

pub(crate) fn readings(typed: &str) -> Readings {
    let text = typed.trim().to_lowercase().replace('_', "");
    let text = text.strip_prefix('+').unwrap_or(&text);
    // TOML allows these too, and seeds are often written so.
    for (prefix, radix) in [("0x", 16), ("0o", 8), ("0b", 2)] {
        if let Some(digits) = text.strip_prefix(prefix) {
            return Readings::Clear(u64::from_str_radix(digits, radix).ok());
        }
    }
    let Some((number, exponent)) = split_exponent(text) else { return Readings::Clear(None) };
    let as_group = scaled(number, "", exponent);
    let Some(at) = number.rfind([',', '.']) else { return Readings::Clear(as_group) };
    let (whole, mark, tail) = (&number[..at], char::from(number.as_bytes()[at]), &number[at + 1..]);
    let as_decimals = scaled(whole, tail, exponent).filter(|_| !tail.is_empty());
    let is_zero = whole == "0";
    Readings::Clear(match (mark, exponent) {
        _ if whole.contains(mark) => as_group,
        _ if is_zero || !is_digits(whole) => as_decimals,
        // `10,00` is more likely a digit too few than ten.
        (',', 0) if tail.len() != 3 && whole.len() <= 3 => None,
        _ if tail.len() != 3 => as_decimals,
        // The English forms `100,000`, `1,500k` and `1.250M`.
        (',', 0 | 3) => as_group,
        ('.', _) if !matches!(exponent, 0 | 3) || text.contains('e') => as_decimals,
        _ => return Readings::Ambiguous { as_group, as_decimals },
    })
}

/// The number before a `k`, an `M` or an exponent, and the power of ten that this stands for.
fn split_exponent(text: &str) -> Option<(&str, u32)> {
    match (text.strip_suffix('k'), text.strip_suffix('m'), text.split_once('e')) {
        (Some(number), ..) => Some((number.trim_end(), 3)),
        (_, Some(number), _) => Some((number.trim_end(), 6)),
        (.., Some((number, exponent))) => Some((number, exponent.parse().ok()?)),
        _ => Some((text, 0)),
    }
}

/// `whole.decimals` times ten to the `exponent`, if that is a whole number.
fn scaled(whole: &str, decimals: &str, exponent: u32) -> Option<u64> {
    let decimals = Some(decimals.trim_end_matches('0')).filter(|digits| is_digits(digits))?;
    let scale = 10u64.checked_pow(exponent.checked_sub(decimals.len().try_into().ok()?)?)?;
    format!("{}{decimals}", ungrouped(whole)?).parse::<u64>().ok()?.checked_mul(scale)
}

/// The digits of `1,500,000`, provided that one kind of mark groups them in threes.
fn ungrouped(text: &str) -> Option<String> {
    let Some(mark) = text.chars().find(|letter| !letter.is_ascii_digit()) else {
        return (!text.is_empty()).then(|| text.to_owned());
    };
    let groups: Vec<&str> = text.split(mark).collect();
    let begins_well = match mark {
        _ if groups[0].is_empty() || groups[0].starts_with('0') => false,
        ',' | '.' | '\'' | '’' => true,
        // `5000 000` is two numbers in a list that lacks its comma.
        _ => mark.is_whitespace() && groups[0].len() <= 3,
    };
    let in_threes = groups[1..].iter().all(|group| group.len() == 3 && is_digits(group));
    (begins_well && in_threes).then(|| groups.concat())
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::count;

    #[test]
    fn reads_every_usual_spelling() {
        for (spellings, number) in [
            (&["20000", "20_000", "20,000", "20 000", "20\u{a0}000", "20'000"][..], 20_000),
            (&["20k", " 20 K ", "0.02M", "0,020m", "2e4", "2.0E+4", "+20000", "0x4E20"], 20_000),
            (&["20000.0", "20,000.00", "20.000,00", "20 000,00", "20000,00"], 20_000),
            (&["2,50k", "2.50k", "2,5k", "2.500e3"], 2500),
            (&["1,500k", "1.500M", "1,5M", "1.500.000", "1,500,000", "1 500k"], 1_500_000),
            (&["0", "0k", "0.0", "0,000"], 0),
            (&["18446744073709551615"], u64::MAX),
        ] {
            for typed in spellings {
                assert_eq!(count(typed), Some(number), "{typed}");
            }
        }
    }

    #[test]
    fn refuses_what_is_ambiguous_or_no_whole_number() {
        let ambiguous = ["100.000", "1.500k", "1,500M", "10,00", "0 100", "5000 000", "0 0 7000"];
        let malformed = ["", "k", "-5", "1.5", "1,00,000", "1,000 000", "1..000", "5.", ".5k"];
        let others = ["5kk", "5k 5k", "1e400", "1e-3", "inf", "ten", "18446744073709551616", "1é"];
        for typed in ambiguous.iter().chain(&malformed).chain(&others) {
            assert_eq!(count(typed), None, "{typed}");
        }
    }
}
