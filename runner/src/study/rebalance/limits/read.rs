//! Reading one `--keep`.

use capone_engine::PlayerCount;
use capone_engine::names::{self, UnknownName};
use capone_reports::analysis::statistic::Statistic;
use capone_reports::measure::Unit;

use super::limit::{Bound, Limit, Relation};

/// What is wrong with a limit.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(super) enum LimitError {
    #[error(
        "write a metric, <= or >=, and a value, as \"killings>=12\" or \"outright_share>=0.8x\". \
         A shell needs the quotes"
    )]
    NoRelation,
    #[error("give each limit a --keep of its own")]
    Several,
    #[error(
        "{0} (the race is outright_share, the violence killings, the waiting discard_share, the hopeless \
         turns hopeless_share and the skill skill_gain; docs/metrics.md has all metrics, and --minutes \
         sets the playing time)"
    )]
    Metric(#[from] UnknownName),
    #[error("no table of --players has that seat")]
    NoSuchSeat,
    #[error(
        "write its value as a number from 0 up, as 12, 50% or 150k, or as a multiple of your own rules, as 0.8x"
    )]
    Value,
    #[error("`{0}` is a share; write one from 0 to 100%, as 50% or 0.5")]
    NoShare(Statistic),
    #[error("`{0}` is no share; write a plain number, or a multiple of your own rules, as 0.8x")]
    Percent(Statistic),
}

const SIGNS: [(&str, Relation); 4] = [
    (">=", Relation::AtLeast),
    ("≥", Relation::AtLeast),
    ("<=", Relation::AtMost),
    ("≤", Relation::AtMost),
];

pub(super) fn limit(text: &str, counts: &[PlayerCount]) -> Result<Limit, LimitError> {
    let split = |&(sign, relation): &(&str, Relation)| Some((text.split_once(sign)?, relation));
    let ((name, value), relation) = SIGNS.iter().find_map(split).ok_or(LimitError::NoRelation)?;
    if SIGNS.iter().any(|(sign, _)| name.contains(sign) || value.contains(sign)) {
        return Err(LimitError::Several);
    }
    let metric = Statistic::named(name.trim())?;
    let limit = Limit { metric, relation, bound: bound(&value.trim().to_lowercase(), metric)? };
    counts.iter().any(|&it| limit.applies_at(it)).then_some(limit).ok_or(LimitError::NoSuchSeat)
}

fn bound(text: &str, metric: Statistic) -> Result<Bound, LimitError> {
    if let Some(factor) = text.strip_suffix(['x', '×']) {
        return decimal(factor).map(Bound::Times);
    }
    let value = match (text.strip_suffix('%'), metric.measure().unit()) {
        (Some(percent), Unit::Rate) => decimal(percent)? / 100.0,
        (Some(_), _) => return Err(LimitError::Percent(metric)),
        (None, Unit::Dollars) => {
            names::count(text.trim_start_matches('$')).ok_or(LimitError::Value)? as f64
        }
        (None, _) => decimal(text)?,
    };
    if metric.is_rate() && value > 1.0 {
        return Err(LimitError::NoShare(metric));
    }
    Ok(Bound::Value(value))
}

/// A number with a decimal point or a decimal comma.
fn decimal(text: &str) -> Result<f64, LimitError> {
    let number = text.trim().replace(',', ".").parse().ok();
    number.filter(|number| (0.0..1e9).contains(number)).ok_or(LimitError::Value)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn limit(text: &str) -> Result<Limit, LimitError> {
        super::limit(text, &[PlayerCount::FOUR])
    }

    #[test]
    fn a_limit_is_read_as_people_type_it_and_reads_back_as_it_is_shown() {
        for (typed, shown) in [
            ("tiebreak_share<=50%", "tiebreak_share<=50%"),
            (" Tiebreak-Share ≤ 0,5 ", "tiebreak_share<=50%"),
            ("killings >= 12.5", "killings>=12.5"),
            ("outright_share≥0.8 X", "outright_share>=0.8x"),
            ("mean_stake<=$150k", "mean_stake<=150000"),
            ("skill_gain>=40 %", "skill_gain>=40%"),
            ("seat_1_win_rate>=1×", "seat_1_win_rate>=1x"),
        ] {
            assert_eq!(limit(typed).unwrap().to_string(), shown);
            assert_eq!(limit(shown), limit(typed));
        }
    }

    #[test]
    fn what_is_no_limit_is_refused_with_its_cause() {
        for (typed, cause) in [
            ("killings", "quotes"),
            ("killings>12", ">="),
            ("kilings>=12", "did you mean `killings`"),
            (">=12", "unknown metric"),
            ("waiting<=20%", "the waiting discard_share"),
            ("killings>=12,tiebreak_share<=50%", "of its own"),
            ("seat_5_win_rate<=20%", "no table"),
            ("killings>=", "a number"),
            ("killings>=nan", "a number"),
            ("killings>=-1", "from 0"),
            ("killings>=70%", "0.8x"),
            ("tiebreak_share<=50", "50%"),
        ] {
            let message = limit(typed).unwrap_err().to_string();
            assert!(message.contains(cause), "{typed}: {message}");
        }
    }
}
