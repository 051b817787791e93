//! Holding a standing against a limit.

use std::fmt;

use capone_engine::PlayerCount;
use serde::{Deserialize, Serialize};

use super::digest::Mean;
use super::standing::Standing;
use crate::study::rebalance::limits::{Bound, Limit};

/// The share of a bound by which the search stays inside it at most, so that it holds on other deals too.
const SAFETY_MARGIN: f64 = 0.02;
/// Under the default length, no kind of player's games may last more than so many times as long. Good
/// players can turn a brisk game into a siege, which the mean over the panel would hide.
const LONGEST_STRETCH: f64 = 1.5;
/// The same on fresh deals, whose learners never play just like those of the search.
const LONGEST_CONFIRMED_STRETCH: f64 = 1.65;

/// What must be shown before a limit counts as kept or as broken.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Burden {
    /// Many games must show that it is kept. Few games, which can show nothing, need only leave that open.
    Search,
    /// The games must show that it is broken, since the search has already shown it kept.
    Confirmation,
    /// Nothing: the figures count as they were measured.
    None,
}

/// A limit that an edition breaks at one player count.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Breach {
    pub(crate) limit: Limit,
    players: PlayerCount,
    /// The metric under the edition, unless it could not be measured.
    value: Option<f64>,
    /// What the limit comes to at this player count.
    bound: f64,
    /// How far the two are apart, as a share of the larger; 0 without a value.
    pub(crate) size: f64,
    /// Whether the figures are those of one kind of player, whose games last far too long.
    #[serde(default)]
    is_of_one_table: bool,
}

impl Breach {
    pub(super) fn of(limit: Limit, standing: &Standing, burden: Burden) -> Option<Self> {
        Self::of_the_mean(limit, standing, burden)
            .or_else(|| Self::of_one_table(limit, standing, burden))
    }

    fn of_one_table(limit: Limit, standing: &Standing, burden: Burden) -> Option<Self> {
        if !limit.is_default_of_most_years() || standing.is_unchanged || !standing.was_a_contest() {
            return None;
        }
        let most =
            if burden == Burden::Search { LONGEST_STRETCH } else { LONGEST_CONFIRMED_STRETCH };
        let breaches =
            standing.metric_by_table(limit.metric).map(|[Mean(years, _), Mean(own, _)]| Self {
                limit,
                players: standing.players,
                value: Some(years),
                bound: most * own,
                size: 1.0 - most * own / years,
                is_of_one_table: true,
            });
        breaches.filter(|it| it.size > 0.0).max_by(|a, b| a.size.total_cmp(&b.size))
    }

    fn of_the_mean(limit: Limit, standing: &Standing, burden: Burden) -> Option<Self> {
        let players = standing.players;
        if !limit.applies_at(players) {
            return None;
        }
        let unmeasured =
            Self { limit, players, value: None, bound: 0.0, size: 0.0, is_of_one_table: false };
        let [after, before] = standing.metric(limit.metric);
        let Mean(bound, bound_error) = match limit.bound {
            Bound::Value(value) => Mean(value, 0.0),
            Bound::Times(_) if before.is_none() && standing.was_a_contest() => {
                return Some(unmeasured);
            }
            Bound::Times(factor) => {
                standing.yardstick(limit.metric).map(|own| Mean(factor * own.0, factor * own.1))?
            }
        };
        let Some(Mean(value, error)) = after else { return Some(unmeasured) };
        let is_exact = standing.is_unchanged && matches!(limit.bound, Bound::Times(_));
        let chance = if is_exact { 0.0 } else { 2.0 * libm::hypot(error, bound_error) };
        let leeway = match burden {
            Burden::Search => chance - 2.0 * chance.min(SAFETY_MARGIN * bound.abs()),
            Burden::Confirmation => chance,
            Burden::None => 0.0,
        };
        let excess = limit.relation.excess(value, bound) - leeway;
        let size = excess / value.abs().max(bound.abs());
        (excess > 0.0).then_some(Self { value: Some(value), bound, size, ..unmeasured })
    }
}

/// A clause: `with 6 players it has 9.10 killings in a game, where … asks for at least 13.30`.
impl fmt::Display for Breach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { limit: limit @ Limit { metric, relation, .. }, players, .. } = self;
        let Some(value) = self.value else {
            return write!(f, "with {players} players the games are too few to check `{limit}`");
        };
        // The search wants room to spare, so its breach may lie just inside the bound.
        let verb = if relation.excess(value, self.bound) > 0.0 { "misses" } else { "barely keeps" };
        let [value, bound] = [value, self.bound].map(|it| metric.in_words(it));
        let among = if self.is_of_one_table { " by far among one kind of player" } else { "" };
        write!(
            f,
            "with {players} players it {verb} `{limit}`{among} ({}: {value}, where it should be {} {bound})",
            metric.label(),
            relation.in_words()
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::study::rebalance::evidence::{Digest, Part, Witness};
    use crate::study::rebalance::limits::YEARS;

    /// Four judges still take 4 years, as everybody did. The learners take `years`.
    fn breach(years: f64, keep: &[String], burden: Burden) -> Option<String> {
        let table = |years| Digest { metrics: vec![Some(Mean(years, 0.0))], ..Digest::default() };
        let witness = |part, years| Witness {
            lineup: String::new(),
            part,
            after: table(years),
            before: table(4.0),
        };
        let mut witnesses = vec![witness(Part::Judge, 4.0); 4];
        witnesses.push(witness(Part::Learner, years));
        let standing = Standing::new(PlayerCount::ALL[0], false, witnesses, vec![YEARS]);
        let limits = Limit::read_all(keep, None, &PlayerCount::ALL).unwrap();
        let mut of_years = limits.into_iter().filter(|it| it.metric == YEARS);
        of_years.find_map(|it| Breach::of(it, &standing, burden)).map(|it| it.to_string())
    }

    #[test]
    fn a_value_just_inside_its_bound_is_not_said_to_miss_it() {
        let limits = Limit::read_all(&["mean_years<=4".to_owned()], None, &PlayerCount::ALL);
        let limit = limits.unwrap().into_iter().find(|it| it.bound == Bound::Value(4.0)).unwrap();
        let players = PlayerCount::ALL[0];
        let clause = |years| {
            let value = Some(years);
            Breach { limit, players, value, bound: 4.0, size: 0.01, is_of_one_table: false }
                .to_string()
        };
        assert!(clause(3.99).contains("barely keeps `mean_years<=4`"), "{}", clause(3.99));
        assert!(clause(4.01).contains("misses `mean_years<=4`"), "{}", clause(4.01));
    }

    #[test]
    fn a_siege_among_one_kind_of_player_breaks_the_default_length_only() {
        assert_eq!(breach(5.9, &[], Burden::Search), None);
        assert_eq!(breach(6.1, &[], Burden::Confirmation), None);
        assert_eq!(breach(10.0, &["mean_years<=1.3x".to_owned()], Burden::Search), None);
        assert!(breach(10.0, &[], Burden::Confirmation).is_some());
        let clause = breach(6.1, &[], Burden::Search).unwrap();
        assert!(
            clause.contains("among one kind of player") && clause.contains("at most 6"),
            "{clause}"
        );
    }
}
