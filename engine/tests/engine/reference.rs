//! The key table of `docs/rules.md` follows from the declared keys.

use capone_engine::{KEYS, Key, Kind, Source, Value, assumptions, grouped};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/rules.md");
const BEGIN: &str =
    "<!-- keys: `UPDATE_DOCS=1 cargo test -p capone-engine reference` writes them -->\n";
const END: &str = "<!-- end of keys -->";

fn shown(value: &Value) -> String {
    let amount = |amount: &capone_engine::Money| grouped(amount.dollars(), ',');
    match value {
        Value::Money(one) => amount(one),
        Value::MoneyList(all) if !all.is_empty() => {
            Vec::from_iter(all.iter().map(amount)).join(", ")
        }
        other => format!("`{other}`"),
    }
}

fn row(key: &Key) -> String {
    let mut standard = shown(&key.plain_standard());
    if let Some((players, value)) = key.exception() {
        standard += &format!("; {} with {players} players", shown(&value));
    }
    let range = match key.kind {
        Kind::Money { least } => format!("money from {}", grouped(least.into(), ',')),
        Kind::Count { least, most } => format!("{least} to {most}"),
        Kind::Word(words) => format!("`{}`", words.join("`, `")),
        Kind::MoneyList { fewest, most } => format!("{fewest} to {most} amounts"),
        other => other.to_string(),
    };
    let source =
        if key.source == Source::Assumed { "**assumed**".into() } else { key.source.to_string() };
    let changes = assumptions().into_iter().flat_map(|assumption| assumption.changes);
    let tried: Vec<_> =
        changes.filter(|change| change.0 == key).map(|change| shown(&change.1)).collect();
    format!("| `{key}` | {standard} | {range} | {source} | {} | {} |\n", tried.join("; "), key.help)
}

#[test]
fn the_documented_keys_are_current() {
    let header =
        "| key | standard | range | source | also tried | meaning |\n|---|---|---|---|---|---|\n";
    let table = format!("\n{header}{}\n", KEYS.iter().map(row).collect::<String>());
    let page = std::fs::read_to_string(PAGE).unwrap().replace("\r\n", "\n");
    let (before, rest) = page.split_once(BEGIN).unwrap();
    let (documented, after) = rest.split_once(END).unwrap();
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(PAGE, [before, BEGIN, &table, END, after].concat()).unwrap();
    } else {
        assert!(documented == table, "docs/rules.md is stale; run this test with UPDATE_DOCS=1");
    }
}
