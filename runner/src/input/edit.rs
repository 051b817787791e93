//! Changing values in a rules file's text. Every comment stays, and so does the form of all else.
//!
//! `toml_edit` cannot do this, since it refuses the values without quotes that rules files may have.

use std::ops::Range;

use capone_engine::{Change, Item, ItemKind, Kind, Value};

use super::syntax::{self, Pair, Statement};

/// The text with one change. [`Value::Unset`] takes its key out. Text that does not parse stays as it is.
pub(crate) fn apply(text: &str, change: &Change) -> String {
    let Ok(statements) = syntax::statements(text) else { return text.to_owned() };
    let (tables, name) = (Table::all(&statements), change.name());
    let found = tables.iter().find_map(|table| Some((table, table.pair_named(&name)?)));
    match (&change.value, found) {
        (Value::Unset, Some((table, pair))) => {
            let without = remove(text, table, pair);
            if leaves_nothing(change, table) {
                remove_table(&without, &table.path)
            } else {
                without
            }
        }
        (Value::Unset, None) => remove_table(text, &name),
        // An empty section declares a family.
        _ if change.key.kind == Kind::Switch => match tables.iter().any(|it| it.mentions(&name)) {
            true => text.to_owned(),
            false => appended(text, &format!("[{name}]\n")),
        },
        (value, Some((_, pair))) => {
            replace(text, pair.extent.value..pair.extent.end, &value.to_toml())
        }
        (value, None) => add(text, &tables, &name, &value.to_toml()),
    }
}

/// The text in which each section of the first item of a pair has the heading of the second.
pub(crate) fn rename(text: &str, pairs: &[(Item, Item)]) -> String {
    let name = |item: Item| format!("{}.{}", item.kind.section(), item.name);
    let mut renamed = text.to_owned();
    for statement in syntax::statements(text).unwrap_or_default().iter().rev() {
        let Statement::Section { key, span, .. } = statement else { continue };
        // What comes before the item is nothing, or a player count.
        let new_key = |&(old, new): &(Item, Item)| {
            Some(key.strip_suffix(&name(old))?.to_owned() + &name(new))
        };
        if let Some(new_key) = pairs.iter().find_map(new_key) {
            renamed.replace_range(span.clone(), &format!("[{new_key}]"));
        }
    }
    renamed
}

/// Whether the change empties a section that must not stand empty. Only that of a family may.
fn leaves_nothing(change: &Change, table: &Table<'_>) -> bool {
    let is_last = table.pairs.len() == 1 && !table.pairs[0].key.contains('.');
    let must_go = |kind| kind != ItemKind::Family || change.players.is_some();
    is_last && change.key.kind != Kind::Switch && change.key.item.is_some_and(|it| must_go(it.kind))
}

/// The text without the empty section or inline table of this name, if it has one.
fn remove_table(text: &str, name: &str) -> String {
    let statements = syntax::statements(text).unwrap_or_default();
    let tables = Table::all(&statements);
    let inline = tables.iter().find_map(|table| Some((table, table.pair_named(name)?)));
    match (inline, tables.iter().find(|it| it.path == name && it.pairs.is_empty())) {
        (Some((table, pair)), _) => remove(text, table, pair),
        (_, Some(Table { form: Form::Section(heading), .. })) => replace(text, heading.clone(), ""),
        _ => text.to_owned(),
    }
}

/// The pairs under one name.
struct Table<'a> {
    /// Dotted, and empty for the top of the file.
    path: String,
    form: Form,
    pairs: Vec<&'a Pair>,
}

enum Form {
    Top,
    /// With the place of its heading.
    Section(Range<usize>),
    /// With the place of its opening brace.
    Inline(usize),
}

impl<'a> Table<'a> {
    fn all(statements: &'a [Statement]) -> Vec<Self> {
        let mut tables = vec![Self { path: String::new(), form: Form::Top, pairs: Vec::new() }];
        for statement in statements {
            match statement {
                Statement::Section { key, span, .. } => {
                    tables.push(Self {
                        path: key.clone(),
                        form: Form::Section(span.clone()),
                        pairs: Vec::new(),
                    });
                }
                Statement::Pair(pair) => {
                    tables.last_mut().expect("the top is there").pairs.push(pair)
                }
                // No rules file has one.
                Statement::ListSection { .. } => {}
            }
        }
        let mut searched = 0;
        while let Some(table) = tables.get(searched) {
            let inline = |pair: &&'a Pair| {
                let syntax::Value::Table { pairs, .. } = &pair.value else { return None };
                Some(Self {
                    path: table.name_of(pair),
                    form: Form::Inline(pair.extent.value),
                    pairs: pairs.iter().collect(),
                })
            };
            let inner = Vec::from_iter(table.pairs.iter().filter_map(inline));
            tables.extend(inner);
            searched += 1;
        }
        tables
    }

    fn name_of(&self, pair: &Pair) -> String {
        if self.path.is_empty() { pair.key.clone() } else { format!("{}.{}", self.path, pair.key) }
    }

    fn pair_named(&self, name: &str) -> Option<&'a Pair> {
        self.pairs.iter().copied().find(|pair| self.name_of(pair) == name)
    }

    /// Whether it is the table of this name, or has that name or a key below it.
    fn mentions(&self, name: &str) -> bool {
        let is_below = |pair: &&Pair| (self.name_of(pair) + ".").starts_with(&format!("{name}."));
        self.path == name || self.pairs.iter().any(is_below)
    }

    /// The key that it would need for this name, if that lies below it.
    fn key_for<'n>(&self, name: &'n str) -> Option<&'n str> {
        if self.path.is_empty() {
            Some(name)
        } else {
            name.strip_prefix(&self.path)?.strip_prefix('.')
        }
    }
}

/// Adds a pair to the nearest table that TOML lets it join, or else under a new heading at the end.
fn add(text: &str, tables: &[Table<'_>], name: &str, value: &str) -> String {
    let (section, last) = name.rsplit_once('.').expect("every key has a section");
    let takes_it = |table: &&Table<'_>| {
        table.key_for(name).is_some()
            && (matches!(table.form, Form::Inline(_)) || table.mentions(section))
    };
    let Some(table) = tables.iter().filter(takes_it).max_by_key(|it| it.path.len()) else {
        return appended(text, &format!("[{section}]\n{last} = {value}\n"));
    };
    let pair = format!("{} = {value}", table.key_for(name).unwrap_or(name));
    let line_end = |from: usize| text[from..].find('\n').map_or(text.len(), |more| from + more);
    let (at, new) = match (&table.form, table.pairs.last()) {
        (Form::Inline(_), Some(last)) => (last.extent.end, format!(", {pair}")),
        (Form::Inline(brace), None) => (brace + 1, format!(" {pair} ")),
        (_, Some(last)) => (line_end(last.extent.end), format!("\n{pair}")),
        (Form::Section(heading), None) => (line_end(heading.end), format!("\n{pair}")),
        (Form::Top, None) => (0, pair + "\n"),
    };
    [&text[..at], &new, &text[at..]].concat()
}

fn appended(text: &str, section: &str) -> String {
    match text.trim_end() {
        "" => section.to_owned(),
        text => format!("{text}\n\n{section}"),
    }
}

/// Takes a pair out, and in an inline table one of the commas beside it.
fn remove(text: &str, table: &Table<'_>, pair: &Pair) -> String {
    let mut span = pair.extent.key..pair.extent.end;
    if let Form::Inline(brace) = table.form {
        let before = table.pairs.iter().rfind(|it| it.extent.key < span.start);
        let after = table.pairs.iter().find(|it| it.extent.key > span.start);
        span = match (before, after) {
            (Some(before), _) => before.extent.end..span.end,
            (None, Some(after)) => span.start..after.extent.key,
            (None, None) => {
                let comma = text[span.end..].trim_start().strip_prefix(',');
                brace + 1..comma.map_or(span.end, |rest| text.len() - rest.len())
            }
        };
    }
    replace(text, span, "")
}

/// Replaces part of the text. Comments within that part move above its line, and a line that it empties goes.
fn replace(text: &str, span: Range<usize>, new: &str) -> String {
    let line_start = text[..span.start].rfind('\n').map_or(0, |at| at + 1);
    let line_end = text[span.end..].find('\n').map_or(text.len(), |more| span.end + more + 1);
    let comments: String =
        syntax::comments(&text[span.clone()]).flat_map(|it| [it, "\n"]).collect();
    let (before, after) = (&text[line_start..span.start], &text[span.end..line_end]);
    let is_emptied = before.trim().is_empty() && new.is_empty();
    let line =
        if is_emptied { after.trim_start().to_owned() } else { [before, new, after].concat() };
    [&text[..line_start], &comments, &line, &text[line_end..]].concat()
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use capone_engine::Layer;

    use super::*;
    use crate::input::rules::read_text;
    use capone_engine::fuzz;

    /// `KEY=VALUE`, or a bare key to take it out.
    fn change(typed: &str) -> Change {
        match typed.split_once('=') {
            Some((key, value)) => Change::read(key, &value.into(), "").unwrap(),
            None => {
                let (players, key) = Change::find(typed).unwrap();
                Change { players, key, value: Value::Unset, place: String::new() }
            }
        }
    }

    #[test]
    fn a_change_touches_its_own_place_alone() {
        for (before, typed, after) in [
            ("", "invest.goal=8", "[invest]\ngoal = 8\n"),
            ("[Invest] # a\nGOAL  =  9 # b\n", "invest.goal=8", "[Invest] # a\nGOAL  =  8 # b\n"),
            (
                "[invest]\nprice = $90,000 # a\n\n# b\n",
                "invest.goal=8",
                "[invest]\nprice = $90,000 # a\ngoal = 8\n\n# b\n",
            ),
            ("[invest]\n# goal = 10\n", "invest.goal=8", "[invest]\ngoal = 8\n# goal = 10\n"),
            ("invest.price = 90k", "invest.goal=8", "invest.price = 90k\ninvest.goal = 8"),
            ("invest = { price = 90k }", "invest.goal=8", "invest = { price = 90k, goal = 8 }"),
            ("# a", "players.6.invest.goal=8", "# a\n\n[players.6.invest]\ngoal = 8\n"),
            (
                "legal.income = [\n 1k, # a\n 2k,\n] # b\n",
                "legal.income=3k",
                "# a\nlegal.income = [3_000] # b\n",
            ),
            (
                "[invest]\ngoal = 9 # a\nprice = 90k\n",
                "invest.goal",
                "[invest]\n# a\nprice = 90k\n",
            ),
            ("[invest]\ngoal = 9\n", "invest.goal", "[invest]\n"),
            ("invest = { goal = 9, price = 90k }", "invest.goal", "invest = { price = 90k }"),
            ("[cards.raid] # a\ncount = 2\n", "cards.raid.count", "# a\n"),
            ("[families.rossi]\ncash = 1k\n", "families.rossi.cash", "[families.rossi]\n"),
            ("[families.rossi]\n", "families.rossi", ""),
            ("", "families.rossi=true", "[families.rossi]\n"),
        ] {
            assert_eq!(apply(before, &change(typed)), after, "{typed} in {before}");
        }
    }

    #[test]
    fn any_changes_keep_every_comment_and_give_plain_toml_with_just_those_values() {
        const FILE: &str = "# 1\nsetup.hand_size = 4 # 2\nactions = { fbi = { cards = 2, }, reach = \"anywhere\" } # 3\n\
            [cards]\ngift = { gain = 1000 } # 4\n[legal] # 5\nincome = [\n 1000, # 6\n]\n[players.6]\ninvest.goal = 7\n# 7";
        const KEYS: [&str; 10] = [
            "setup.hand_size=2",
            "setup.start_cash=3k",
            "actions.fbi.cards=4",
            "actions.offer.cards=5",
            "actions.reach=board",
            "cards.gift.gain=6k",
            "cards.new.cost=7k",
            "legal.income=8k,9k",
            "players.6.invest.goal=9",
            "players.6.cards.gift.count=3",
        ];
        let values = |Layer { changes }| {
            std::collections::BTreeMap::from_iter(
                changes.into_iter().map(|it: Change| (it.name(), it.value)),
            )
        };
        let read = |text: &str| {
            values(read_text(Path::new("f"), text).unwrap_or_else(|why| panic!("{why}: {text}")))
        };
        fuzz::check(500, |fuzzer| {
            let (mut text, mut expected) = (FILE.to_owned(), read(FILE));
            for _ in 0..12 {
                let typed = fuzzer.pick(&KEYS);
                let change = change(fuzzer.pick(&[typed, typed.split('=').next().unwrap()]));
                text = apply(&text, &change);
                expected.insert(change.name(), change.value);
                expected.retain(|_, value| *value != Value::Unset);
                assert_eq!(read(&text), expected, "{text}");
                assert!(text.parse::<toml::Table>().is_ok(), "{text}");
                assert_eq!(syntax::comments(&text).count(), 7, "{text}");
            }
        });
    }
}
