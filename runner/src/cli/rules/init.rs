//! A rules file to edit.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::Path;

use capone_engine::{ItemKind, KEYS, Key, Source, Value};
use capone_reports::export::terminal;
use capone_reports::words;

use crate::cli::console;
use crate::error::{Error, Result};
use crate::shell::{path_word, quoted};
use crate::store::write_atomically;

const OPENING: &str = "\
## Rules for capone. As it stands this file changes nothing: every line shows the standard value.
## To change one, take the # off its line and edit the value.
## Money is in dollars, as 100000, 100_000, \"100k\" or \"$100,000\".
";

const OWN_CARDS: &str = "
## You can add up to five kinds of action card of your own, each under a heading with its name, in
## lower case, digits and _. To start one, copy these lines without their ##:
##
##     [cards.raid]
##     count = 2
##     aim = \"rival_site\"
##     cost = 20_000
##     send = \"jail\"
##
## A card has these keys. Its effects apply in this order.
";

const HOUSE_RULES: &str = "
## You can add up to eight house rules, each named in the same way. When something happens to a
## family, the bank pays it or charges it. To start one, copy these lines without their ##:
##
##     [house.early_bird]
##     when = \"stake\"
##     rounds = [1]
##     percent = 60
##
## A house rule has these keys.
";

const FAMILIES: &str = "
## You can add up to eight named families, which each game draws by lot. A house rule with `only`
## gives one a power. To start one, copy these lines without their ##:
##
##     [families.vinorosso]
##     bodyguards = 4
##     without = [\"novice\"]
##
## A family has these keys, and needs none of them.
";

const BY_COUNT: &str = "
## Any key can be set for one player count alone, and then wins over the plain key in this file.
## The standard rules have the two such exceptions below. If you set one of these keys above, your
## value holds at every player count; to keep the exception, take the # off its line here too.
";

pub(super) fn write(path: &Path) -> Result<()> {
    let name = quoted(path_word(path));
    // The empty file reserves the name, and is then replaced by the whole text or removed.
    File::create_new(path).map_err(|cause| match cause.kind() {
        ErrorKind::AlreadyExists => Error::BadInput(format!(
            "{name} exists, and nothing is ever overwritten; name a new file"
        )),
        _ => Error::BadInput(format!("cannot make {name}: {cause}")),
    })?;
    write_atomically(path, |file| file.write_all(template().as_bytes()))
        .inspect_err(|_| drop(fs::remove_file(path)))?;
    console::print(format_args!(
        "Wrote {name}. Edit it, then try:\n  capone rules check {name}\n  capone balance --rules {name}\n"
    ))
}

fn section_and_name(key: &Key) -> (&str, &str) {
    key.name.rsplit_once('.').unwrap_or(("", key.name))
}

/// Some text as wrapped lines of comment.
fn comment(text: &str) -> String {
    terminal::wrapped(text, "   ").lines().map(|line| format!("## {}\n", line.trim())).collect()
}

fn template() -> String {
    let mut text = OPENING.to_owned();
    for (section, keys) in words::groups(KEYS, |key| section_and_name(key).0) {
        text += &format!("\n[{section}]\n");
        for key in keys {
            let source = match key.source {
                Source::Sheet => "the short rules",
                Source::Published(_) => "a published review or translation",
                Source::Assumed => "ASSUMED, so check it against the box",
                Source::Ours => "the simulator's own",
            };
            let about = format!("{}\nIt takes {}. Source: {source}.", key.help, key.kind);
            text += "\n";
            text += &comment(&about);
            text +=
                &format!("# {} = {}\n", section_and_name(key).1, key.plain_standard().to_toml());
        }
    }
    for (kind, opening) in ItemKind::ALL.into_iter().zip([OWN_CARDS, HOUSE_RULES, FAMILIES]) {
        text += opening;
        for key in kind.keys() {
            let standard = match key.plain_standard() {
                Value::Unset => "(required)".to_owned(),
                value => format!("= {}", value.to_toml()),
            };
            text += "##\n";
            text += &comment(&format!("{key} {standard}\n{}\nIt takes {}.", key.help, key.kind));
        }
    }
    text += BY_COUNT;
    for key in KEYS {
        if let (Some((players, value)), (section, name)) = (key.exception(), section_and_name(key))
        {
            text += &format!("\n[players.{players}.{section}]\n# {name} = {}\n", value.to_toml());
        }
    }
    text
}
