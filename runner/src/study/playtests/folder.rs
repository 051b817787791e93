//! The games that people played here, read from their folder and sorted by their rules.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use capone_engine::record::{Mover, Record, Sitting, WrittenMove};
use capone_engine::{Change, Layer, PlayerCount, Settings};
use capone_reports::cell::CellName;
use capone_reports::words;
use serde_json::{Map, Value as Json};
use walkdir::WalkDir;

use super::likeness::Likener;
use crate::error::{Error, Result};
use crate::input::rules::Rulebook;
use crate::input::sheet::{MOST_VERSIONS, Playtest, Sheet, Version};
use crate::replay::each_record;
use crate::store::Run;

/// As many as a sheet may have.
const MOST_GAMES: usize = 10_000;

/// A decision that took longer was a break, and counts as this long.
const LONGEST_DECISION_MS: u64 = 5 * 60_000;

/// Fewer whole games than this, at one player count, would give a verdict on seats and length by luck.
const FEWEST_WHOLE: usize = 5;

/// Of the damaged records, so many are named.
const MOST_NAMED: usize = 10;

/// Why a record is no playtest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum LeftOut {
    Helped,
    Open,
    NoTurn,
    NoPeople,
    Damaged,
}

impl LeftOut {
    fn in_words(self) -> &'static str {
        match self {
            Self::Helped => "with a hint or a move taken back",
            Self::Open => "still open",
            Self::NoTurn => "in which no person played a card",
            Self::NoPeople => "without people's times",
            Self::Damaged => "with a damaged record",
        }
    }
}

/// The games of one name whose rules agree. A rules file may have been edited between games.
struct Group {
    name: String,
    rules: BTreeMap<PlayerCount, Map<String, Json>>,
    games: Vec<Playtest>,
}

/// Reads the games in `folder`, as if they were a sheet.
pub(super) fn read(folder: &Path, likener: &Likener<'_>) -> Result<Sheet> {
    let (mut groups, mut left_out) = (Vec::<Group>::new(), BTreeMap::<LeftOut, u64>::new());
    let (mut games, mut damaged) = (0, Vec::new());
    for file in record_files(folder) {
        for read in checked_records(&file) {
            match read.map(|record| (playtest(&record), record)) {
                Ok((Ok(game), record)) => {
                    add(
                        &mut groups,
                        &record,
                        Playtest { choices: Some(likener.choices(&record)?), ..game },
                    );
                }
                Ok((Err(why), _)) => *left_out.entry(why).or_default() += 1,
                Err(why) => {
                    damaged.push(why.to_string());
                    *left_out.entry(LeftOut::Damaged).or_default() += 1;
                    break;
                }
            }
            games += 1;
            if games > MOST_GAMES || groups.len() > MOST_VERSIONS {
                let (games, folder) = (words::count(MOST_GAMES as u64), folder.display());
                return Err(Error::BadInput(format!(
                    "{folder} has more than {games} games or {MOST_VERSIONS} sets of rules; split it"
                )));
            }
        }
    }
    let reasons = left_out
        .iter()
        .map(|(why, &count)| format!("{} {}", words::counted(count, "game"), why.in_words()));
    let left_out = (!left_out.is_empty()).then(|| format!("left out: {}", words::list(reasons)));
    damaged.truncate(MOST_NAMED);
    let warnings = Vec::from_iter(left_out.into_iter().chain(damaged));
    if groups.is_empty() {
        let advice = "`capone web` keeps its games in the folder `games`";
        let why = if warnings.is_empty() { advice.to_owned() } else { warnings.join("\n") };
        return Err(Error::BadInput(format!("{} holds no playtest; {why}", folder.display())));
    }
    let names = Vec::from_iter(groups.iter().map(|it| it.name.clone()));
    let version = |(place, group): (usize, Group)| {
        let earlier = names[..place].iter().filter(|&name| *name == group.name).count();
        group.into_version(earlier, folder)
    };
    let versions = groups.into_iter().enumerate().map(version).collect::<Result<_>>()?;
    Ok(Sheet { versions, warnings })
}

/// Each record of a file, once it has been checked against its rules.
fn checked_records(file: &Path) -> impl Iterator<Item = Result<Record>> {
    let (records, unreadable) = match each_record(file) {
        Ok(records) => (Some(records), None),
        Err(why) => (None, Some(Err(why))),
    };
    records.into_iter().flatten().chain(unreadable).map(|read| {
        let (place, record) = read?;
        record.replay(&mut ()).map_err(|why| Error::BadInput(format!("{place}: {why}")))?;
        Ok(record)
    })
}

/// The records in a folder, in its folders and in theirs, by name. A run's are those of bots.
fn record_files(folder: &Path) -> Vec<PathBuf> {
    let walk = WalkDir::new(folder).max_depth(3).sort_by_file_name().into_iter();
    let entries =
        walk.filter_entry(|it| !(it.file_type().is_dir() && Run::is_in(it.path()))).flatten();
    let is_records =
        |path: &PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("jsonl"));
    entries.map(|it| it.into_path()).filter(is_records).collect()
}

/// What a record shows of its people. Its winner and its years count only if they played all of it: against
/// bots, a seat wins by who sits in it.
fn playtest(record: &Record) -> Result<Playtest, LeftOut> {
    let sitting: &Sitting = record.sitting.as_ref().ok_or(LeftOut::NoPeople)?;
    if sitting.had_help() {
        return Err(LeftOut::Helped);
    } else if record.abandoned && !sitting.called_off {
        return Err(LeftOut::Open);
    }
    let (mut milliseconds, mut turns) = (0, 0);
    for (made, time) in record.moves().zip(&sitting.times) {
        if let Mover::Person { took_ms } = time.by {
            milliseconds += took_ms.min(LONGEST_DECISION_MS);
        }
        use WrittenMove::{Action, Discard, Legal, Stake};
        let is_a_turn =
            matches!(made.mv, Discard { .. } | Legal { .. } | Stake { .. } | Action { .. });
        turns += u32::from(is_a_turn && time.by != Mover::Bot);
    }
    if turns == 0 {
        return Err(LeftOut::NoTurn);
    }
    let is_whole =
        sitting.times.iter().all(|time| time.by != Mover::Bot) && !record.winners.is_empty();
    Ok(Playtest {
        winners: record.winners.iter().filter(|_| is_whole).collect(),
        years: is_whole.then_some(record.years.len() as u8),
        seconds: Some(((milliseconds + 500) / 1000) as u32),
        turns: Some(turns),
        fun: sitting.seats.iter().filter_map(|it| it.fun.map(f64::from)).collect(),
        ..Playtest::of(record.players)
    })
}

fn add(groups: &mut Vec<Group>, record: &Record, game: Playtest) {
    // `capone play` has no name for its rules.
    let name = match &*record.variant {
        CellName::BASE if record.rules.is_empty() => CellName::STANDARD,
        CellName::BASE => "changed",
        name => name,
    };
    let agrees = |group: &Group| {
        group.name == name
            && group.rules.get(&record.players).is_none_or(|rules| *rules == record.rules)
    };
    let place = groups.iter().rposition(agrees).unwrap_or_else(|| {
        groups.push(Group { name: name.to_owned(), rules: BTreeMap::new(), games: Vec::new() });
        groups.len() - 1
    });
    groups[place].rules.insert(record.players, record.rules.clone());
    groups[place].games.push(game);
}

impl Group {
    /// `earlier` groups have had the same name, under other rules.
    fn into_version(mut self, earlier: usize, folder: &Path) -> Result<Version> {
        for players in PlayerCount::ALL {
            let whole =
                self.games.iter_mut().filter(|it| it.players == players && it.years.is_some());
            match Vec::from_iter(whole) {
                few if few.len() < FEWEST_WHOLE => {
                    few.into_iter().for_each(|it| (it.winners, it.years) = Default::default())
                }
                // Their time is that of the whole game.
                enough => enough.into_iter().for_each(|it| it.turns = None),
            }
        }
        let mut changes = Vec::new();
        for (players, rules) in &self.rules {
            let read =
                |(key, value)| Change::read(&format!("players.{players}.{key}"), value, &self.name);
            changes.extend(rules.iter().map(read));
        }
        let changes = changes.into_iter().collect::<Result<_, _>>().map_err(Error::bad_input)?;
        let name = if earlier == 0 {
            self.name.clone()
        } else {
            format!("{} ({})", self.name, earlier + 1)
        };
        Ok(Version {
            name,
            file: self.file(folder),
            changes: Some(Layer { changes }),
            games: self.games,
        })
    }

    /// The rules file of its name, from `folder`, if that still has these rules.
    fn file(&self, folder: &Path) -> Option<String> {
        let has_these_rules = |file: &String| {
            let Ok(book) = Rulebook::read(&[folder.join(file)], &[]) else { return false };
            let changes =
                |&players| book.settings(players).differences(&Settings::standard(players));
            self.rules.iter().all(|(players, rules)| changes(players) == *rules)
        };
        // The folder is the served one, or that of its games.
        ["", "../"].into_iter().map(|up| format!("{up}{}.toml", self.name)).find(has_these_rules)
    }
}
