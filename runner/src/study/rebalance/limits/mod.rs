//! Limits: what an edition must keep of the game, or must change about it, before its fairness counts.
//!
//! The easiest way to be fair is to stop being the game: a lottery has no seat advantage.

mod contradictions;
mod limit;
mod read;

use capone_engine::PlayerCount;
use capone_reports::analysis::statistic::Statistic;
use capone_reports::length::WantedLength;
use capone_reports::measure::metrics::{self, Metric};

pub(super) use self::limit::{Bound, Limit, RACE, Relation, TURNS, VIOLENCE, YEARS};
use crate::error::{Error, Result};

static OF_LENGTH: [&Metric; 4] =
    [&metrics::YEARS, &metrics::TURNS, &metrics::TURNS_PER_PLAYER, &metrics::DECISIONS];

/// The length is limited in years and in turns, since an edition may change the turns of a year.
static DEFAULTS: [Limit; 7] = [
    Limit::relative(RACE, Relation::AtLeast, 0.6),
    Limit::relative(VIOLENCE, Relation::AtLeast, 0.7),
    Limit::relative(Statistic::SkillGain, Relation::AtLeast, 2.0 / 3.0),
    Limit::relative(YEARS, Relation::AtLeast, 0.75),
    Limit::relative(YEARS, Relation::AtMost, 1.25),
    Limit::relative(TURNS, Relation::AtLeast, 0.75),
    Limit::relative(TURNS, Relation::AtMost, 1.25),
];

/// The default limits that keep a trait of the character, each as the least multiple of the user's rules.
pub(crate) fn usual_limits() -> Vec<(Statistic, f64)> {
    let least = |limit: &Limit| match limit.bound {
        Bound::Times(factor) if !limit.is_of_length() => Some((limit.metric, factor)),
        _ => None,
    };
    DEFAULTS.iter().filter_map(least).collect()
}

impl Limit {
    const fn relative(metric: Statistic, relation: Relation, factor: f64) -> Self {
        Self { metric, relation, bound: Bound::Times(factor) }
    }

    /// The limits of `--keep`, and then the default ones that those leave in force.
    pub(super) fn read_all(
        flags: &[String],
        wanted: Option<WantedLength>,
        counts: &[PlayerCount],
    ) -> Result<Vec<Self>> {
        let (nones, flags): (Vec<_>, Vec<_>) =
            flags.iter().partition(|flag| flag.trim().eq_ignore_ascii_case("none"));
        let read = |flag: &String| {
            let place = format!("--keep {}", capone_engine::names::excerpt(flag));
            read::limit(flag, counts).map_err(|why| Error::BadInput(format!("{place}: {why}")))
        };
        let mut limits = flags.into_iter().map(read).collect::<Result<Vec<_>>>()?;
        if let Some(contradiction) = contradictions::first(&limits, wanted) {
            return Err(Error::BadInput(format!("--keep: {contradiction}")));
        }
        let sets_length = wanted.is_some() || limits.iter().any(Self::is_of_length);
        let stays = |default: &&Self| match default.is_of_length() {
            true => !sets_length,
            false => limits.iter().all(|given| given.metric != default.metric),
        };
        let defaults = Vec::from_iter(DEFAULTS.iter().filter(|_| nones.is_empty()).filter(stays));
        limits.extend(defaults);
        Ok(limits)
    }

    /// Whether it is one of the default limits that keep the length near that of the user's rules.
    pub(super) fn is_default_of_length(&self) -> bool {
        self.is_of_length() && DEFAULTS.contains(self)
    }

    pub(super) fn is_default_of_most_years(&self) -> bool {
        self.is_default_of_length() && (self.metric, self.relation) == (YEARS, Relation::AtMost)
    }

    fn is_of_length(&self) -> bool {
        OF_LENGTH.iter().any(|metric| self.metric.is(metric))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn limits(flags: &[&str], wanted: Option<WantedLength>) -> String {
        let flags = Vec::from_iter(flags.iter().map(|&flag| flag.to_owned()));
        let limits = Limit::read_all(&flags, wanted, &PlayerCount::ALL).unwrap();
        Vec::from_iter(limits.iter().map(Limit::to_string)).join(" ")
    }

    const CHARACTER: &str = "outright_share>=0.6x killings>=0.7x skill_gain>=0.6667x";
    const LENGTH: &str = "mean_years>=0.75x mean_years<=1.25x mean_turns>=0.75x mean_turns<=1.25x";

    #[test]
    fn a_limit_replaces_the_defaults_of_its_metric_and_none_drops_them_all() {
        assert_eq!(limits(&[], None), format!("{CHARACTER} {LENGTH}"));
        assert_eq!(
            limits(&["killings<=12"], None),
            format!("killings<=12 outright_share>=0.6x skill_gain>=0.6667x {LENGTH}")
        );
        assert_eq!(limits(&["None", "killings>=12"], None), "killings>=12");
    }

    #[test]
    fn a_length_that_is_asked_for_in_any_way_replaces_the_default_one() {
        let wanted = WantedLength { least: 4.0, most: 6.0, pace: None };
        assert_eq!(limits(&[], Some(wanted)), CHARACTER);
        assert_eq!(limits(&["mean_years>=2x"], None), format!("mean_years>=2x {CHARACTER}"));
    }
}
