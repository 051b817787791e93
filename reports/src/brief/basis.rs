//! What a brief's finding rests on: bots, a number of games, and assumed values.

use capone_engine::{KEYS, Key, Settings, Source};

use super::subject::{Brief, Choice, Subject};
use crate::analysis::minutes::REVIEWED_LENGTH;
use crate::{rulebook, words};

/// Each point, as a short lead and the sentences that follow it.
pub(super) fn points(brief: &Brief<'_>) -> Vec<(&'static str, String)> {
    let points = [
        ("Computer players, not people.", Some(bots(brief))),
        ("Simulated games.", Some(games(brief))),
        ("Assumed values.", assumed_values(&brief.before().rules)),
        ("Values that the designer supplied.", supplied_values(&brief.printed)),
        ("The pace of play.", Some(pace(brief))),
    ];
    points.into_iter().filter_map(|(lead, text)| Some((lead, text?))).collect()
}

fn bots(brief: &Brief<'_>) -> String {
    let tables = match brief.before().tables.iter().any(|it| it.played.cell.sides.len() > 1) {
        true => "each filled a table in turn, and they also sat together",
        false => "each filled a table in turn",
    };
    let who = match &brief.manners[..] {
        [manner] => format!("Every seat was taken by the same kind: {manner}"),
        manners => {
            format!("There were {} kinds, and {tables}: {}", manners.len(), manners.join("; "))
        }
    };
    format!("{who}. People may play otherwise, so the last word belongs to games at a real table.")
}

fn games(brief: &Brief<'_>) -> String {
    let editions = brief.editions();
    let tables = || editions.iter().flat_map(|(_, edition)| &edition.tables);
    let played: u64 = tables().map(|table| table.played.games()).sum();
    let margins = tables().flat_map(|table| &table.deviations).map(|(_, it)| it.margin());
    let mut text = format!("The figures come from {}.", words::counted(played, "game"));
    if let Some(margin) = margins.reduce(f64::max) {
        text += &format!(
            " Luck may have moved a seat's figure by up to {} wins in 100.",
            words::gap(margin)
        );
    }
    text + &match brief.subject {
        Subject::Change(_, Choice::Searched) => {
            " None of these games was used to find the change.".to_owned()
        }
        Subject::Change(_, Choice::FairestOf(tried @ 2..)) => format!(
            " The change was the fairest of {} that were tried in them, so it may look a little \
             better than it is. It has not been confirmed in new games.",
            words::count(tried as u64)
        ),
        _ => String::new(),
    }
}

/// The guesses at the printed game that the designer has not replaced.
fn assumed_values(rules: &[Settings]) -> Option<String> {
    let is_guess =
        |key: &&Key| key.source == Source::Assumed && rules.iter().any(|at| !at.has_changed(key));
    let guesses: Vec<&Key> = KEYS.iter().filter(is_guess).collect();
    let topics = words::groups(&guesses, |key| match key.name.split('.').next() {
        Some("illegal") => "the values of business cards",
        Some("legal") => "the income from legal businesses",
        Some("actions") => "details of the action cards",
        _ => "other details",
    });
    (!guesses.is_empty()).then(|| {
        format!(
            "The published rules leave out what is printed on the cards and the board, so the \
             simulation guesses {}: {}. They should be checked against a copy of the game.",
            words::counted(guesses.len() as u64, "value"),
            words::list(topics.iter().map(|(topic, _)| topic))
        )
    })
}

/// The values of the printed game that the designer has given in place of the guesses.
fn supplied_values(printed: &[Settings]) -> Option<String> {
    let sentences = rulebook::changes_to_standard(printed);
    (!sentences.is_empty()).then(|| format!("They replace some guesses. {}", sentences.join(" ")))
}

fn pace(brief: &Brief<'_>) -> String {
    format!(
        "All times assume {}, where a turn is one card played or discarded. Reviews give \
         {REVIEWED_LENGTH} for the printed game.",
        brief.pace.in_words()
    )
}
