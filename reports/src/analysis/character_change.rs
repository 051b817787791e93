//! What a change of the rules does to a game's character.

use super::character::{Character, Trait};
use crate::stats::Estimate;
use crate::words;

/// A trait has changed only if it moves by this share of its larger value.
const NOTABLE: f64 = 0.1;

/// The traits that surely and notably move, as clauses: `more turns are hopeless (21% → 35%)`.
pub fn in_words(before: &Character<'_>, after: &Character<'_>) -> Option<String> {
    let clauses = Trait::ALL.into_iter().flat_map(|one| clauses(one, before, after));
    Some(words::list(clauses)).filter(|it| !it.is_empty())
}

/// A trait that does not move on average may still move at some player counts, and then those are named.
fn clauses(one: Trait, before: &Character<'_>, after: &Character<'_>) -> Vec<String> {
    let statistic = one.statistic();
    if let Some(shift) = Shift::between(before.overall(statistic), after.overall(statistic)) {
        return vec![shift.in_words(one, "")];
    }
    let at = |players| {
        let shift = Shift::between(before.at(players, statistic), after.at(players, statistic))?;
        Some((players, shift))
    };
    let by_direction = words::groups(after.counts().into_iter().filter_map(at), |it| it.1.rises());
    let clause = |(_, shifts): (bool, Vec<(_, Shift)>)| {
        let mean = |side: fn(&Shift) -> f64| {
            shifts.iter().map(|it| side(&it.1)).sum::<f64>() / shifts.len() as f64
        };
        let counts = format!(" with {} players", words::list(shifts.iter().map(|it| it.0)));
        Shift { before: mean(|it| it.before), after: mean(|it| it.after) }.in_words(one, &counts)
    };
    by_direction.into_iter().map(clause).collect()
}

/// A move of one trait.
struct Shift {
    before: f64,
    after: f64,
}

impl Shift {
    /// There is none unless it is both sure and notable.
    fn between(before: Option<Estimate>, after: Option<Estimate>) -> Option<Self> {
        let (before, after) = (before?, after?);
        let is_sure = after.low > before.high || after.high < before.low;
        let (before, after) = (before.value, after.value);
        let is_notable = (after - before).abs() > NOTABLE * before.abs().max(after.abs());
        (is_sure && is_notable).then_some(Self { before, after })
    }

    fn rises(&self) -> bool {
        self.after > self.before
    }

    fn in_words(&self, one: Trait, counts: &str) -> String {
        let [falls, rises] = match one {
            Trait::Race => ["fewer games are won outright", "more games are won outright"],
            Trait::Violence => ["fewer members are killed", "more members are killed"],
            Trait::Waiting => ["players discard less often", "players discard more often"],
            Trait::Hopeless => ["fewer turns are hopeless", "more turns are hopeless"],
            Trait::Skill => ["skill counts for less", "skill counts for more"],
        };
        let figures = words::arrow(one.in_short(self.before), one.in_short(self.after));
        format!("{}{counts} ({figures})", if self.rises() { rises } else { falls })
    }
}
