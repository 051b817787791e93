//! The suspects under some rules, and how each is switched off.

use super::suspect::Suspect;
use capone_engine::{ItemKind, Key, Rules, Settings};
use serde_json::{Map, Value as Json, json};

use crate::study::common::printed;

/// The rules without one suspect.
pub(super) struct Variant {
    pub(super) suspect: Suspect,
    pub(super) changes: Map<String, Json>,
}

impl Variant {
    /// Its change as `--set` takes it, as a sweep names its variants.
    pub(super) fn name(&self) -> String {
        match self.suspect {
            Suspect::AllChanges => return "standard".to_owned(),
            Suspect::NamedFamilies => return "plain_families".to_owned(),
            _ => {}
        }
        let settings = self.changes.iter().map(|(key, value)| format!("{key}={value}"));
        Vec::from_iter(settings).join(" ").replace('"', "")
    }
}

/// A variant for each suspect that is in force. Some may not be playable, such as one that leaves
/// too few cards for the deal.
pub(super) fn variants(rules: &Rules) -> Vec<Variant> {
    let settings = rules.settings();
    let setting = |suspect: Suspect, key: &str, value: Json| Variant {
        suspect,
        changes: Map::from_iter([(key.to_owned(), value)]),
    };
    let mut variants = vec![
        setting(Suspect::Order, "setup.start_player", json!("random")),
        setting(Suspect::LastCardLimit, "illegal.last_card_limit", json!(false)),
        setting(Suspect::TieBreak, "end.tie_breaks", json!([])),
        setting(Suspect::LegalCards, "legal.businesses", json!(0)),
    ];
    for card in rules.cards().filter(|card| card.is_action()) {
        let name = rules.card_name(card);
        let key = match settings.names_of(ItemKind::Card).any(|own| own == name) {
            true => format!("cards.{name}.count"),
            false => format!("actions.{name}.cards"),
        };
        variants.push(setting(Suspect::Card(name.to_owned()), &key, json!(0)));
    }

    let left_out =
        |kind: ItemKind, name: &str| (format!("{}.{name}", kind.section()), json!(false));
    for rule in rules.house_rules() {
        let changes = Map::from_iter([left_out(ItemKind::HouseRule, rule.name)]);
        variants.push(Variant { suspect: Suspect::HouseRule(rule.name.to_owned()), changes });
    }
    // The lot seats each family anywhere, so no single one can favour a seat. Their powers go with them.
    let families = rules.named_families().iter().map(|it| left_out(ItemKind::Family, it.name));
    variants.push(Variant { suspect: Suspect::NamedFamilies, changes: families.collect() });

    let undone = printed::to_standard(settings);
    // Each card, house rule and family is a suspect already.
    let is_plain_key = |key: &str| Key::find(key).is_ok_and(|key| key.item.is_none());
    for (key, standard) in undone.iter().filter(|(key, _)| is_plain_key(key)) {
        variants.push(setting(Suspect::Change(key.clone()), key, standard.clone()));
    }
    if undone.len() > 1 {
        variants.push(Variant { suspect: Suspect::AllChanges, changes: undone });
    }
    variants.retain(|it| it.changes.iter().any(|(key, value)| differs(settings, key, value)));
    variants
}

fn differs(settings: &Settings, key: &str, value: &Json) -> bool {
    Key::find(key).is_ok_and(|key| settings.get(key).to_json() != *value)
}
