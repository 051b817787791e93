//! A candidate: an edition as the search handles it, which is a few amendments to the user's rules.

use capone_engine::{Change, Key, PlayerCount, Rules, Settings};
use capone_reports::{rulebook, words};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::design::{Changes, RebalanceDesign};
use super::levers::{self, SEAT_BONUS};

/// One lever, set to one value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Amendment {
    /// The player count, if it is an exception. That overrides an amendment for all.
    pub(super) players: Option<PlayerCount>,
    pub(super) key: String,
    /// `null` keeps the user's own value, in an exception.
    pub(super) value: Json,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Candidate {
    pub(super) amendments: Vec<Amendment>,
    /// What they come to with 3 to 6 players.
    changes: [Changes; 4],
    /// 1 for each amendment, plus how far it moves a number.
    pub(super) size: f64,
}

/// Two candidates are the same if they make the same rules.
impl PartialEq for Candidate {
    fn eq(&self, other: &Self) -> bool {
        self.changes == other.changes
    }
}

impl Candidate {
    /// The candidate with these amendments, unless they spoil valid rules at some player count. That may
    /// be one that the run leaves out, since a rulebook is printed for all.
    pub(super) fn new(amendments: Vec<Amendment>, design: &RebalanceDesign) -> Option<Self> {
        let mut candidate = Self { amendments, ..Self::default() };
        for (place, players) in PlayerCount::ALL.into_iter().enumerate() {
            let own = design.settings(players, &Changes::new())?;
            let settings = design.settings(players, &candidate.values(Some(players)))?;
            let changes = settings.differences(&own);
            if !changes.is_empty() && Rules::new(settings).is_err() && Rules::new(own).is_ok() {
                return None;
            }
            candidate.changes[place] = changes;
        }
        let sizes = candidate.amendments.iter().map(|it| 1.0 + it.distance(design).unwrap_or(0.0));
        Some(Self { size: sizes.sum(), ..candidate })
    }

    /// The same with only some of its amendments.
    pub(super) fn keeping(
        &self,
        keep: impl Fn(&Amendment) -> bool,
        design: &RebalanceDesign,
    ) -> Option<Self> {
        Self::new(self.amendments.iter().filter(|it| keep(it)).cloned().collect(), design)
    }

    /// The same with one more amendment, in place of any that it has for that key and player count.
    pub(super) fn with(&self, new: Amendment, design: &RebalanceDesign) -> Option<Self> {
        let others =
            self.amendments.iter().filter(|it| (it.players, &it.key) != (new.players, &new.key));
        Self::new(others.cloned().chain([new.clone()]).collect(), design)
    }

    /// Its amendment of a key at one player count or, without one, at all.
    pub(super) fn amendment(&self, players: Option<PlayerCount>, key: &str) -> Option<&Amendment> {
        self.amendments.iter().find(|it| it.players == players && it.key == key)
    }

    /// How the rules at a player count differ from the user's.
    pub(super) fn at(&self, players: PlayerCount) -> &Changes {
        &self.changes[players.get() - PlayerCount::ALL[0].get()]
    }

    pub(super) fn by_count(&self) -> Vec<(PlayerCount, Changes)> {
        PlayerCount::ALL.into_iter().zip(self.changes.clone()).collect()
    }

    pub(super) fn len(&self) -> usize {
        self.amendments.len()
    }

    /// Its changes as a reader counts them. Where each player count has its own, those that several
    /// share are one.
    pub(super) fn changes_in_print(&self) -> usize {
        match self.exceptions() == self.len() {
            true => words::groups(&self.amendments, |it| (&it.key, it.value.to_string())).len(),
            false => self.len(),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.amendments.is_empty()
    }

    pub(super) fn exceptions(&self) -> usize {
        self.amendments.iter().filter(|it| it.players.is_some()).count()
    }

    /// Whether the two change the same rules in the same way, and differ at most in amounts.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        let is_matched = |ours: &Amendment| {
            let theirs = other.amendment(ours.players, &ours.key);
            theirs.is_some_and(|theirs| theirs.value.as_str() == ours.value.as_str())
        };
        self.len() == other.len() && self.amendments.iter().all(is_matched)
    }

    /// The values that it sets at one player count or, without one, for all.
    fn values(&self, players: Option<PlayerCount>) -> Changes {
        let holds = |it: &&Amendment| {
            it.players == players
                || it.players.is_none() && self.amendment(players, &it.key).is_none()
        };
        let mut values = Changes::new();
        for Amendment { key, value, .. } in self.amendments.iter().filter(holds) {
            match value {
                Json::Null => {}
                Json::Object(rule) => {
                    values
                        .extend(rule.iter().map(|(own, it)| (format!("{key}.{own}"), it.clone())));
                }
                _ => _ = values.insert(key.clone(), value.clone()),
            }
        }
        values
    }

    /// What a rulebook would say, to follow the user's rules.
    pub(super) fn sentences(&self, design: &RebalanceDesign) -> Vec<String> {
        let under = |candidate: &Self| -> Vec<Settings> {
            let counts = PlayerCount::ALL.into_iter();
            counts.filter_map(|players| design.settings(players, candidate.at(players))).collect()
        };
        match rulebook::sentences(&under(&Self::default()), &under(self)) {
            sentences if sentences.is_empty() => vec!["Change nothing.".to_owned()],
            sentences => sentences,
        }
    }

    /// Its changes as `--set` would take them, with spaces between.
    pub(super) fn as_keys(&self, design: &RebalanceDesign) -> String {
        let general = self.values(None);
        let exceptions = PlayerCount::ALL.into_iter().filter_map(|players| {
            let [ours, usual] = [self.at(players), &general].map(|it| design.settings(players, it));
            let changes = ours?.differences(&usual?).into_iter();
            Some(changes.map(move |(key, value)| (format!("players.{players}.{key}"), value)))
        });
        let all = general.clone().into_iter().chain(exceptions.flatten());
        let shown = all.filter_map(|(key, value)| {
            Some(format!("{key}={}", Change::read(&key, &value, "").ok()?.value))
        });
        Vec::from_iter(shown).join(" ")
    }
}

impl Amendment {
    /// A bonus counts by the levels that it would buy, and any other number by twice its relative change.
    fn distance(&self, design: &RebalanceDesign) -> Option<f64> {
        let players = self.players.unwrap_or(PlayerCount::FOUR);
        let own = design.settings(players, &Changes::new())?;
        let old = |key| Some(own.get(Key::find(key).ok()?).to_json());
        if self.key == SEAT_BONUS {
            let [new, before] =
                [&self.value, &old(SEAT_BONUS)?].map(|it| levers::bonuses(it, players));
            let gaps = new.into_iter().zip(before).map(|(new, before)| (new - before).abs());
            return Some(gaps.fold(0.0, f64::max) / old("invest.price")?.as_f64()?);
        }
        let (new, before) = (self.value.as_f64()?, old(&self.key)?.as_f64()?);
        Some(2.0 * (new - before).abs() / new.max(before).max(1.0))
    }
}
