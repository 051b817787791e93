//! What a form calls the rule keys and their choices, and the chapters in which a rulebook would have them.

use capone_engine::{ItemKind, KEYS, Key, TieBreak, Value};

use super::wording;
use crate::nouns;
use crate::words::{self, capitalised};

/// Each chapter, with the beginnings of its keys. A key belongs to the first that fits, or else to the last.
const CHAPTERS: [(&str, &[&str]); 7] = [
    ("Setting up", &["setup.start_cash", "setup.seat_"]),
    ("The family", &["family.", "bodyguards."]),
    (
        "A year",
        &[
            "setup.hand",
            "setup.max_exchange",
            "setup.start_player",
            "setup.turn",
            "setup.order",
            "setup.discard",
        ],
    ),
    ("Illegal businesses", &["illegal."]),
    ("Legal businesses", &["legal."]),
    ("Action cards", &["actions."]),
    ("Investing, catching up and winning", &[]),
];

/// The keys whose own last word would not do as a label.
const LABELS: [(&str, &str); 56] = [
    ("setup.seat_bonus", "Extra start cash, by seat"),
    ("setup.seat_level", "Start level, by seat"),
    ("setup.seat_bodyguards", "Extra bodyguards, by seat"),
    ("setup.seat_without", "Members left out, by seat"),
    ("setup.hand_size", "Cards in a hand"),
    ("setup.max_exchange", "Most cards to exchange"),
    ("setup.start_player", "Who opens a year"),
    ("setup.turn_order", "Order of play"),
    ("setup.order_bonus", "Payment by place in the order"),
    ("setup.discard_face_up", "Discards"),
    ("setup.max_years", "Years until a game is given up"),
    ("family.without", "Members left out"),
    ("family.heirs", "Members who have heirs"),
    ("bodyguards.count", "Bodyguards"),
    ("bodyguards.value", "A bodyguard's worth"),
    ("bodyguards.rehire_price", "Price of rehiring"),
    ("bodyguards.earn", "Bodyguards' earnings"),
    ("illegal.closed", "Businesses left out"),
    ("illegal.cards_per_business", "Cards of each illegal business"),
    ("illegal.sites_per_business", "Sites of each business"),
    ("illegal.takeover_margin", "Margin for outbidding"),
    ("illegal.last_card_limit", "The year's last card"),
    ("illegal.max_members", "Most members in a stake"),
    ("legal.businesses", "Legal businesses"),
    ("legal.cards_per_business", "Cards of each legal business"),
    ("legal.income", "Income, by level"),
    ("invest.price", "Price of a level"),
    ("invest.refund", "Refund for a level"),
    ("invest.goal", "Level that wins"),
    ("invest.max_steps", "Most levels in a year"),
    ("end.after_years", "Last year"),
    ("end.tie_breaks", "Tie-breaks"),
    ("catch_up.grant", "Grant for the poorest"),
    ("catch_up.tax", "Tax on the richest"),
    ("actions.reach", "Reach of action cards"),
    ("actions.distraction.cards", "Distraction cards"),
    ("actions.fbi.cards", "FBI cards"),
    ("actions.fbi.sentence", "A prisoner's first block"),
    ("actions.fbi.bail_per_block", "Bail for each block"),
    ("actions.protection.cards", "Protection cards"),
    ("actions.protection.payers", "Who pays protection"),
    ("actions.protection.per_site", "Protection money for each site"),
    ("actions.protection.flat", "Flat protection money"),
    ("actions.takeover.cards", "Takeover cards"),
    ("actions.takeover.victims", "A takeover's victims"),
    ("actions.offer.cards", "Offer cards"),
    ("actions.offer.victims", "An offer's victims"),
    ("count", "Copies"),
    ("aim", "Aimed at"),
    ("take", "Takes from the victim"),
    ("take_per_site", "Takes for each site"),
    ("demote", "Levels that the victim loses"),
    ("send", "Sends members"),
    ("only", "Holds for"),
    ("gain", "The bank pays"),
    ("percent", "The bank pays, in per cent"),
];

/// The choices of an item's keys, where the word alone would not do.
const CHOICES: [(&str, &str, &str); 20] = [
    ("aim", "none", "nobody"),
    ("aim", "all_rivals", "every rival"),
    ("aim", "rival", "one rival"),
    ("aim", "richest_rival", "the richest rival"),
    ("aim", "rival_member", "a rival's member"),
    ("aim", "rival_site", "a rival's site"),
    ("aim", "own_site", "a site of your own"),
    ("aim", "own_prisoner", "a prisoner of your own"),
    ("aim", "own_dead", "one of your dead"),
    ("send", "none", "nowhere"),
    ("send", "jail", "to jail"),
    ("send", "harbour", "to the harbour"),
    ("shield", "true", "yes"),
    ("shield", "false", "no"),
    ("when", "stake", "a family makes a stake"),
    ("when", "outbid", "a family outbids a rival"),
    ("when", "discard", "a family discards a card"),
    ("when", "loss", "a family's members are killed"),
    ("when", "round_end", "a round of cards ends"),
    ("when", "deal", "the cards are dealt"),
];

/// The keys of the printed game and its levers, by chapter.
pub fn chapters() -> Vec<(&'static str, Vec<&'static Key>)> {
    let chapter_of = |key: &Key| {
        let fits = |(_, starts): &(&str, &[&str])| starts.iter().any(|it| key.name.starts_with(it));
        CHAPTERS.iter().position(fits).unwrap_or(CHAPTERS.len() - 1)
    };
    let keys_of = |place| KEYS.iter().filter(|key| chapter_of(key) == place).collect();
    CHAPTERS.iter().enumerate().map(|(place, chapter)| (chapter.0, keys_of(place))).collect()
}

fn last_word(key: &Key) -> &'static str {
    key.name.rsplit('.').next().unwrap_or(key.name)
}

/// A few words for a key. It may be one of [`ItemKind::keys`], or that of one item.
pub fn label(key: &Key) -> String {
    let name = if key.item.is_some() { last_word(key) } else { key.name };
    let plain = last_word(key).replace('_', " ");
    match LABELS.iter().find(|it| it.0 == name) {
        Some((_, label)) => (*label).to_owned(),
        None if name.starts_with("illegal.card_value.") => format!("Card value: {plain}"),
        None => match (name.strip_prefix("family.").map(str::parse), name) {
            (Some(Ok(member)), _) => format!("The {}'s worth", nouns::member(member)),
            (_, "cash" | "level" | "bodyguards") => format!("Extra {plain}"),
            _ => capitalised(&plain),
        },
    }
}

/// One of the few values that a key can have, for a menu.
pub fn choice(key: &Key, value: &Value) -> String {
    let word = value.to_string();
    let of_item =
        CHOICES.iter().find(|it| (it.0, it.1) == (key.name, &word)).map(|it| it.2.to_owned());
    of_item.or_else(|| wording::rule(key, value)).unwrap_or_else(|| word.replace('_', " "))
}

/// Whom a tie-break favours.
pub fn tie_break(one: TieBreak) -> &'static str {
    wording::tie_break(one).unwrap_or(one.name())
}

/// A message about rules, with labels in place of the keys that it names.
pub fn reworded(message: &str) -> String {
    let of_items = ItemKind::ALL.into_iter().flat_map(ItemKind::keys);
    let part = |(place, text): (usize, &str)| {
        if place % 2 == 0 {
            // The words of the aims and the triggers stand bare, and are plain enough without their `_`.
            return text.replace('_', " ");
        }
        let key = of_items.clone().find(|key| key.name == text).or_else(|| Key::find(text).ok());
        key.map_or_else(|| nouns::title(text), |key| format!("“{}”", label(key)))
    };
    words::capitalised(&String::from_iter(message.split('`').enumerate().map(part))) + "."
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_has_one_chapter_and_a_label_of_its_own() {
        let keys = Vec::from_iter(chapters().into_iter().flat_map(|it| it.1));
        assert_eq!(keys.len(), KEYS.len());
        assert_eq!(words::groups(keys, |key| label(key)).len(), KEYS.len());
        let all = KEYS.iter().chain(ItemKind::ALL.into_iter().flat_map(ItemKind::keys));
        assert!(LABELS.iter().all(|(name, _)| all.clone().any(|key| key.name == *name)));
    }

    #[test]
    fn a_message_names_no_key() {
        assert_eq!(
            reworded("the card `big_raid` has `take`; lower `invest.price`, or use own_site"),
            "The card “Big raid” has “Takes from the victim”; lower “Price of a level”, or use own site."
        );
    }
}
