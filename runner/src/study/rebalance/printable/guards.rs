//! Whether an edition is still the game. The easiest way to be fair is to stop being one: a lottery
//! has no seat advantage.

use capone_engine::PlayerCount;
use capone_reports::analysis::MOST_UNFINISHED;
use capone_reports::analysis::proposal::Flaw;

use super::evidence::Evidence;
use crate::study::rebalance::length::WantedLength;

/// Unless a length is asked for, games last between these multiples of the user's own.
const SHORTEST: f64 = 0.5;
const LONGEST: f64 = 1.5;
/// Nor do they become shorter than this many years, in which there is no time to hit back.
const FEWEST_YEARS: f64 = 2.0;
/// The share of the best player's edge over beginners that an edition must keep.
const LEAST_SKILL: f64 = 2.0 / 3.0;
const EDGE_WORTH_KEEPING: f64 = 0.05;

/// A guard that an edition does not pass.
pub(super) struct Breach {
    /// How far it is past the limit: in years, or in what counts as much as a year.
    pub(super) size: f64,
    pub(super) flaw: Flaw,
}

/// The breaches of an edition beside the user's `own` rules, which must have played the same tables.
pub(super) fn breaches(
    edition: &Evidence,
    own: &Evidence,
    wanted: Option<WantedLength>,
) -> Vec<Breach> {
    let unfinished = edition.many_unfinished().map(|share| Breach {
        size: 100.0 * (share - MOST_UNFINISHED),
        flaw: Flaw::Unfinished(share),
    });
    let tied = edition.is_tied().then_some(Breach { size: 100.0, flaw: Flaw::Tied });
    // Where skill hardly pays, there is no edge to keep.
    let own_gain = own.skill_gain().filter(|gain| gain.low > EDGE_WORTH_KEEPING);
    let skill = edition.skill_gain().zip(own_gain).map(|(gain, own)| Breach {
        size: 10.0 * (LEAST_SKILL * own.low - gain.high),
        flaw: Flaw::LessSkill,
    });
    // Rules whose games do not end have no length to keep to.
    let keeps_length = wanted.is_none() && own.many_unfinished().is_none();
    let lengths = edition.player_counts().filter_map(|players| {
        let own_years = own.average_game_with(players).map(|it| it.years).filter(|_| keeps_length);
        let (least, most) = match own_years {
            Some(own) => ((SHORTEST * own).max(FEWEST_YEARS.min(0.9 * own)), LONGEST * own),
            None if wanted.is_none() => (FEWEST_YEARS, f64::MAX),
            None => return None,
        };
        let years = edition.average_game_with(players)?.years;

        Some(Breach { size: (least - years).max(years - most), flaw: Flaw::Length(players, years) })
    });
    let all = unfinished.into_iter().chain(tied).chain(skill).chain(lengths);
    all.filter(|breach| breach.size > 0.0).collect()
}

/// The player counts at which the mean length is outside the wanted one, each with the years by
/// which it is.
pub(super) fn missed_lengths(
    edition: &Evidence,
    wanted: Option<WantedLength>,
) -> Vec<(PlayerCount, f64)> {
    let miss = |players| {
        let (wanted, game) = wanted.zip(edition.average_game_with(players))?;
        Some((players, wanted.years_outside(wanted.of_game(game.years, game.turns))))
    };
    edition.player_counts().filter_map(miss).filter(|(_, years)| *years > 0.0).collect()
}
