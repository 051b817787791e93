//! Each bot's faults and thinking time over a whole run, and which bots are no longer started.
//!
//! Appearances are noted in the order of the games, so a bot is dismissed at the same game with any
//! number of threads.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::forfeit::{Appearance, Fault, Thinking};

/// A bot is dismissed once it has so many faults among its [`RECENT_APPEARANCES`]. Each fault may have
/// cost a whole time limit, and a bot that fails in one game of ten still stays for thousands.
pub const FAULTS_TO_DISMISSAL: u32 = 15;
/// See [`FAULTS_TO_DISMISSAL`].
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
            bot.faults += u64::from(fault.is_some());
            bot.recent = (bot.recent << 1 | u64::from(fault.is_some())) % (1 << RECENT_APPEARANCES);
            bot.listed.extend(fault.filter(|_| bot.listed.len() < MOST_LISTED_FAULTS));
            if bot.dismissed.is_none() && bot.recent.count_ones() >= FAULTS_TO_DISMISSAL {
                (bot.dismissed, dismisses) = (Some(next), true);
            }
        }
        dismisses
    }
}
