use serde_json::json;

use super::*;
use capone_engine::fuzz::{self, Fuzzer};

fn read(text: &str) -> Result<Vec<Entry>, String> {
    let document = Document::from_text(Path::new("f.toml"), text);
    document.map(|document| document.entries).map_err(|error| error.to_string())
}

/// Every value under its dotted key, with the tables of a list numbered.
fn values(entries: &[Entry]) -> Json {
    let mut found = serde_json::Map::new();
    for entry in entries {
        if entry.tables.is_empty() {
            found.insert(entry.key.clone(), entry.parsed.clone());
        }
        for (_, table) in &entry.tables {
            let list = found.entry(&entry.key).or_insert(json!([]));
            list.as_array_mut().unwrap().push(values(table));
        }
    }
    found.into()
}

/// The same for what the `toml` crate reads.
fn toml_values(prefix: &str, table: &toml::Table, found: &mut serde_json::Map<String, Json>) {
    for (key, value) in table {
        let key = format!("{prefix}{key}");
        let own = |item: &toml::Value| {
            let mut own = serde_json::Map::new();
            toml_values("", item.as_table()?, &mut own);
            Some(Json::from(own))
        };
        match value {
            toml::Value::Table(inner) if !inner.is_empty() => {
                toml_values(&format!("{key}."), inner, found);
            }
            toml::Value::Array(items) if items.iter().any(toml::Value::is_table) => {
                found.insert(key, items.iter().filter_map(own).collect());
            }
            value => drop(found.insert(key, json!(value))),
        }
    }
}

#[test]
fn valid_toml_means_what_it_means_to_the_toml_crate() {
    let text = r##"
a = 1#comment
"quoted key" . 'b' = [ 1, -2.5e3, 0x1f, 1_000, true, # comment
  "x, #]", 'C:\y', [[], ["novice"]], ]
escaped = "\u00e9\"\\"
long = """
one line"""
inline = { x = 1, y.z = { w = [2] }, empty = {} }
listed = [{ name = "a" }, { name = "b", set = { g = 1 } }]
[actions.fbi]
cards = 2
[actions]
[nothing]
[[job]]
name = "first"
[cards.raid]
count = 2
[job.set]
invest.goal = 3
[[ job ]] # comment
[job.vary.invest]
goal = [8, 9]"##;
    let mut expected = serde_json::Map::new();
    toml_values("", &toml::from_str(text).unwrap(), &mut expected);
    assert_eq!(expected.len(), 12);
    assert_eq!(values(&read(text).unwrap()), Json::from(expected));
}

#[test]
fn a_value_without_quotes_is_kept_as_typed() {
    for typed in [
        "2026_01",
        "2.50",
        "1e6",
        "007",
        "TRUE",
        "2026-01-31",
        "Joe’s bot",
        "Joe's \"best\" bot",
        "$100,000",
        "results/{date}",
        r"py C:\bots\new.py --depth=3",
        "mcts:iterations=5,label=x",
    ] {
        for line in [format!("label={typed}"), format!("label = {typed}  # comment\n")] {
            assert_eq!(read(&line).unwrap()[0].value, typed, "{line}");
        }
    }
    for (typed, value) in [
        ("“Joe’s bot”", json!("Joe’s bot")),
        ("[bar, 'bank', „casino“ ,\n 5k,]", json!(["bar", "bank", "casino", "5k"])),
        ("[[], [novice, mama]]", json!([[], ["novice", "mama"]])),
        ("[0 0 7000]", json!(["0 0 7000"])),
    ] {
        assert_eq!(read(&format!("key = {typed}")).unwrap()[0].value, value);
    }
}

#[test]
fn what_is_unclear_is_refused_with_its_line() {
    for (text, expected) in [
        ("label = Joe’s bot#2", "begin a comment"),
        ("label = bot #2", "begin a comment"),
        ("label = 'Joe's bot'", "one pair of quotes"),
        ("label = “open", "not closed"),
        ("label = \"open", "close each quotation mark"),
        ("label = x seed = 2", "second `=`"),
        ("goal == 2", "second `=`"),
        ("list = [1,, 2]", "a value is missing"),
        ("list = [1\n2]", "a comma"),
        ("list = [\"a\" \"b\"]", "a comma"),
        ("list = [1, 2,\n\n", "a bracket is opened"),
        ("[setup", "`]` is missing"),
        ("[[job]", "`]` is missing"),
        ("[setup] goal = 1", "something follows"),
        ("start cash = 5", "no `=` follows `start`"),
        ("= 5", "a name is missing"),
    ] {
        let error = read(&format!("first = '''\n\nline'''\n{text}")).unwrap_err();
        assert!(error.starts_with("f.toml:4: ") && error.contains(expected), "{text}: {error}");
    }
}

#[test]
fn there_is_no_limit_on_values_without_quotes() {
    let entries = read(&"[[job]]\ngames = 5k\n".repeat(20_000)).unwrap();
    let (line, last) = &entries[19_999].tables[0];
    assert_eq!((*line, last[0].line, &last[0].value), (39_999, 40_000, &json!("5k")));
}

#[test]
fn no_text_makes_it_panic() {
    let pieces =
        ["a", "=", "[", "]", "{", "}", ",", ".", "\n", " ", "#", "\"", "'", "“", "\\", "é"];
    let mut stream = capone_engine::Stream::new(1);
    let mut accepted = 0;
    for _ in 0..50_000 {
        let mut piece = || pieces[stream.below(pieces.len() as u32) as usize];
        let value: String = (0..6).map(|_| piece()).collect();
        loose_value(&value);
        accepted += [read(&value), read(&format!("a={value}"))].iter().flatten().count();
    }
    assert!((5_000..95_000).contains(&accepted), "{accepted}");
}

/// A random value with its text, in which a word may lack its quotes.
fn printed_value(fuzzer: &mut Fuzzer, depth: u32) -> (Json, String) {
    match fuzzer.0.below(if depth < 3 { 6 } else { 5 }) {
        0 => {
            let whole = fuzzer.number(0, i64::MAX as u64) as i64 * fuzzer.pick(&[1, -1]);
            (whole.into(), whole.to_string())
        }
        1 => {
            let real = fuzzer.0.unit() * fuzzer.pick(&[1e-9, -1.0, 1e20]);
            (real.into(), format!("{real:?}"))
        }
        2 => fuzzer.pick(&[true, false].map(|flag| (flag.into(), flag.to_string()))),
        3 => {
            let text = fuzzer.text().replace(char::is_control, "");
            (text.clone().into(), toml::Value::from(text).to_string())
        }
        4 => {
            let word = fuzzer.pick(&["trailer", "5k", "Joe’s bot", r"bots\a.py", "mcts:seed=2"]);
            (word.into(), fuzzer.pick(&[word.to_owned(), format!("“{word}”")]))
        }
        _ => {
            let items = fuzzer.list(3, |fuzzer| printed_value(fuzzer, depth + 1));
            let (items, texts): (Vec<_>, Vec<_>) = items.into_iter().unzip();
            (items.into(), format!("[{}]", texts.join(fuzzer.pick(&[",", " , ", ", # c\n"]))))
        }
    }
}

#[test]
fn a_printed_document_parses_to_its_values_and_a_mutated_one_never_panics() {
    fuzz::check(3000, |fuzzer| {
        let (mut expected, mut text, mut section) =
            (serde_json::Map::new(), String::new(), String::new());
        for number in 0..fuzzer.number(1, 6) {
            if fuzzer.0.below(3) == 0 {
                text += &format!("[Part-{number}.a]\n");
                section = format!("part_{number}.a.");
            }
            let (value, printed) = printed_value(fuzzer, 0);
            assert_eq!(loose_value(&printed), value, "{printed}");
            let (equals, end) = (fuzzer.pick(&["=", " = "]), fuzzer.pick(&["\n", "  # c\n\n"]));
            text += &format!("key_{number}{equals}{printed}{end}");
            expected.insert(format!("{section}key_{number}"), value);
        }
        assert_eq!(read(&text).map(|entries| values(&entries)), Ok(expected.into()), "{text}");
        if let Err(message) = read(&fuzzer.mutated(&text)) {
            assert!(message.starts_with("f.toml:"), "{message}");
        }
    });
}
