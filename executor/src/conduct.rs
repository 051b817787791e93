//! Each bot's faults and thinking time over a whole run, and which bots are no longer started.
//!
//! Appearances are noted in the order of the games, so a bot is dismissed at the same game with any
//! number of threads.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::forfeit::{Appearance, Fault, Thinking};

/// A bot is dismissed after so many faults in a row, since each may cost a whole time limit.
pub const FAULTS_IN_A_ROW: u32 = 12;
/// It is also dismissed once half of so many of its latest appearances have ended in a fault.
pub const RECENT_APPEARANCES: u32 = 50;
/// The faults of one bot that are kept with their messages. More would only fill the checkpoint.
pub const MOST_LISTED_FAULTS: usize = 200;

/// A point in the order in which a run's deals are played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Slot {
    /// The step.
    pub step: u64,
    /// The index of the cell.
    pub cell: usize,
}

impl Slot {
    /// After every deal.
    pub const LAST: Self = Self { step: u64::MAX, cell: 0 };
}

/// How the bots of a run with forfeits have behaved, by label.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Conduct(BTreeMap<String, BotConduct>);

/// How one bot has behaved.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct BotConduct {
    /// The games for which it was started, once for each of its seats.
    pub appearances: u64,
    /// The number of its faults.
    pub faults: u64,
    /// The first of them.
    pub listed: Vec<Fault>,
    /// A bit for each of its latest appearances, which is set for a fault.
    recent: u64,
    /// From where on it is no longer started, and so forfeits every game.
    pub dismissed: Option<Slot>,
    /// The time that its moves took.
    pub thinking: Thinking,
}

impl Conduct {
    /// Whether nothing has been noted.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// That of the bot with this label, if it has played.
    pub fn of(&self, label: &str) -> Option<&BotConduct> {
        self.0.get(label)
    }

    /// The labels of the bots that are no longer started at `slot`.
    pub fn dismissed_at(&self, slot: Slot) -> Vec<String> {
        let bots = self.0.iter().filter(|(_, bot)| bot.dismissed.is_some_and(|from| from <= slot));
        bots.map(|(label, _)| label.clone()).collect()
    }

    /// Notes the appearances of the games just before `next`, and says whether that dismisses a bot.
    pub fn note(&mut self, appearances: Vec<Appearance>, next: Slot) -> bool {
        let mut dismisses = false;
        for Appearance { bot, fault, thinking } in appearances {
            let bot = self.0.entry(bot).or_default();
            bot.thinking.add(thinking);
            bot.appearances += 1;
            bot.faults += u64::from(fault.is_some());
            bot.recent = (bot.recent << 1 | u64::from(fault.is_some())) % (1 << RECENT_APPEARANCES);
            bot.listed.extend(fault.filter(|_| bot.listed.len() < MOST_LISTED_FAULTS));
            let keeps_failing = bot.recent.trailing_ones() >= FAULTS_IN_A_ROW
                || 2 * bot.recent.count_ones() >= RECENT_APPEARANCES;
            if keeps_failing && bot.dismissed.is_none() {
                (bot.dismissed, dismisses) = (Some(next), true);
            }
        }
        dismisses
    }
}

#[cfg(test)]
mod tests {
    use capone_bots::FaultKind;
    use capone_engine::PlayerCount;
    use capone_reports::cell::Cell;

    use super::*;

    /// The appearances after which a bot that fails in these is dismissed.
    fn dismissed_after(fails: impl Fn(u64) -> bool) -> Option<u64> {
        let (mut conduct, cell) = (Conduct::default(), Cell::pool(PlayerCount::FOUR, &["a"]).name);
        (1..10_000).find(|&game| {
            let fault =
                Fault { cell: cell.clone(), game, kind: FaultKind::Crash, message: String::new() };
            let (fault, thinking) = (fails(game).then_some(fault), Thinking::default());
            conduct.note(vec![Appearance { bot: "a".into(), fault, thinking }], Slot::default())
        })
    }

    #[test]
    fn a_bot_is_dismissed_for_a_streak_or_for_failing_half_of_the_time() {
        assert_eq!(dismissed_after(|game| game > 100), Some(112));
        assert_eq!(dismissed_after(|game| game % 2 == 0), Some(50));
        assert_eq!(dismissed_after(|game| game % 25 < 11), None);
    }
}
