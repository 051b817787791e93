//! Domain randomisation: random changes to the rules, of the kinds that a designer would try.
//!
//! A network that has trained under many of them plays sensibly under rules that it never met.

use capone_bots::learned::features::Scales;
use capone_engine::{KEYS, Kind, PlayerCount, Rules, Settings, Stream, Value};
use serde_json::{Map, Value as Json};

/// The most changes that one set of rules gets.
const MOST_CHANGES: u32 = 7;

/// Keys with the values to draw from. A key that is listed twice comes up twice as often.
#[rustfmt::skip]
const CHANGES: &[(&str, &[&str])] = &[
    ("setup.start_cash", &["0", "50000", "200000", "300000"]),
    ("setup.seat_bonus", &["[0,20000,40000]", "[100000]", "[0,0,50000,0,50000]"]),
    ("setup.seat_level", &["[1]", "[0,1,1]", "[0,0,2]"]),
    ("setup.seat_without", &["[[don]]", "[[],[novice],[lawyer]]"]),
    ("setup.seat_bodyguards", &["[0,2,4]", "[4]"]),
    ("setup.hand_size", &["2", "3", "3", "4", "4", "5", "6", "6", "7"]),
    ("setup.max_exchange", &["0", "1", "2", "3"]),
    ("setup.start_player", &["fixed", "leader", "trailer", "random"]),
    ("setup.start_player", &["leader", "leader", "trailer", "random"]),
    ("setup.turn_order", &["alternating", "richest_first", "poorest_first", "snake", "shifting"]),
    ("setup.turn_order", &["richest_first", "poorest_first", "snake", "shifting"]),
    ("setup.order_bonus", &["[20000]", "[40000,20000]", "[60000,40000,20000]", "[0,0,0,30000]"]),
    ("setup.discard_face_up", &["true"]),
    ("family.don", &["60000", "80000", "150000"]),
    ("family.mama", &["40000", "80000"]),
    ("family.right_hand", &["30000", "40000", "70000"]),
    ("family.without", &["[novice]", "[don]", "[lawyer,secretary]", "[mama]"]),
    ("family.heirs", &["[don]", "[don]", "[don,mama]", "[novice,secretary]", "[don,mama,right_hand,collector,lawyer,accountant,secretary,novice]"]),
    ("illegal.max_members", &["1", "2", "2", "3", "4"]),
    ("illegal.max_members", &["2", "3"]),
    ("bodyguards.count", &["0", "3", "5", "12", "15"]),
    ("bodyguards.value", &["2000", "10000", "15000"]),
    ("bodyguards.rehire_price", &["0", "10000", "20000"]),
    ("bodyguards.earn", &["false"]),
    ("illegal.closed", &["[bank,bar]", "[pawnshop,bar,currency_exchange]", "[casino,jeweller,bank,bar,pawnshop]"]),
    ("illegal.cards_per_business", &["2", "3", "5", "6"]),
    ("illegal.sites_per_business", &["1", "1", "3"]),
    ("illegal.takeover_margin", &["0", "10000", "20000", "50000"]),
    ("illegal.last_card_limit", &["false"]),
    ("illegal.last_card_limit", &["false"]),
    ("illegal.card_value.casino", &["5000", "50000", "100000"]),
    ("legal.businesses", &["0", "4", "12"]),
    ("legal.cards_per_business", &["2"]),
    ("legal.income", &["[10000,20000,30000,40000,50000,60000,70000,80000,90000]", "[20000]", "[50000]"]),
    ("invest.price", &["50000", "70000", "150000"]),
    ("invest.goal", &["4", "6", "8", "12", "14", "16", "20"]),
    ("invest.goal", &["5", "7", "8", "12", "14", "15"]),
    ("invest.max_steps", &["1", "2", "2", "3", "3", "4"]),
    ("end.after_years", &["2", "3", "4", "5", "6"]),
    ("end.tie_breaks", &["[family,cash]", "[members,cash]", "[bodyguards]", "[income]", "[first]", "[last]", "[]"]),
    ("catch_up.grant", &["20000", "50000", "100000"]),
    ("catch_up.tax", &["20000", "50000", "100000"]),
    ("actions.reach", &["anywhere"]),
    ("actions.distraction.cards", &["0", "1", "6"]),
    ("actions.fbi.cards", &["0", "2", "4"]),
    ("actions.fbi.sentence", &["1", "2", "5"]),
    ("actions.fbi.bail_per_block", &["5000", "10000", "50000"]),
    ("actions.protection.cards", &["0", "3"]),
    ("actions.protection.payers", &["one"]),
    ("actions.protection.per_site", &["0", "20000", "30000"]),
    ("actions.protection.flat", &["20000", "50000"]),
    ("actions.takeover.cards", &["0", "2", "4"]),
    ("actions.takeover.victims", &["home"]),
    ("actions.offer.cards", &["0", "1", "1", "3", "4"]),
    ("actions.offer.victims", &["member"]),
    ("actions.offer.victims", &["member"]),
];

/// The shares of the changes that add a card of one's own, a house rule and named families, and that
/// take any key far from its standard value. The other changes are among [`CHANGES`].
const NEW_CARD: f64 = 0.11;
const HOUSE_RULE: f64 = 0.16;
const FAMILIES: f64 = 0.03;
const FAR_OFF: f64 = 0.17;

/// Rules under which a family that loses nothing needs more years for the goal get a last year.
/// Games that never end teach nothing.
const MOST_YEARS_FOR_THE_GOAL: f32 = 8.0;

/// The trigger and the effect of a house rule.
#[rustfmt::skip]
const HOUSE_RULES: &[(&[&str], &str, &[&str])] = &[
    (&["stake"], "percent", &["10", "20", "40", "60", "80", "120", "200"]),
    (&["stake"], "percent", &["20", "40", "60", "100"]),
    (&["outbid", "loss", "loss"], "percent", &["20", "50", "100", "200"]),
    (&["round_end"], "percent", &["5", "10", "20", "50"]),
    (&["stake", "outbid", "discard", "loss", "round_end", "deal"], "gain", &["5000", "10000", "20000", "50000", "100000"]),
    (&["stake", "outbid", "discard", "discard", "loss", "round_end", "deal"], "cost", &["5000", "10000", "20000", "50000"]),
];

/// The aim and the main effect of a new card.
#[rustfmt::skip]
const CARDS: &[(&[&str], &str, &[&str])] = &[
    (&["none"], "gain", &["1000", "10000", "30000", "60000", "100000"]),
    (&["all_rivals", "rival", "richest_rival"], "take", &["10000", "30000", "60000"]),
    (&["all_rivals", "rival", "rival_site"], "take_per_site", &["10000", "25000"]),
    (&["rival", "richest_rival", "all_rivals"], "demote", &["1", "1", "2"]),
    (&["rival_member"], "send", &["home", "away", "jail", "harbour"]),
    (&["rival_site"], "send", &["home", "away", "jail", "harbour"]),
    (&["own_site"], "shield", &["true"]),
    (&["own_site", "own_prisoner", "own_dead", "own_dead"], "send", &["home"]),
];

/// Changes by dotted key.
type Changes = Map<String, Json>;

/// `rules` with one or more random changes.
pub(crate) fn vary(rules: &Rules, stream: &mut Stream) -> Rules {
    let players = rules.players();
    let compiled = |changes: &Changes| Rules::new(Settings::from_json(players, changes).ok()?).ok();
    // Changes that do not go together are drawn again. Rules that leave no room stay as they are.
    let mut tries = (0..20).filter_map(|_| {
        let mut changes = rules.settings().differences(&Settings::standard(players));
        for number in 0..=stream.below(MOST_CHANGES) {
            let name = format!("varied_{number}");
            changes.extend(match stream.unit() {
                draw if draw < NEW_CARD => card(&name, stream),
                draw if draw < NEW_CARD + HOUSE_RULE => house_rule(&name, stream),
                draw if draw < NEW_CARD + HOUSE_RULE + FAMILIES => family(&name, stream),
                draw if draw < NEW_CARD + HOUSE_RULE + FAMILIES + FAR_OFF => {
                    far_off(players, stream)
                }
                _ => {
                    let (key, options) = pick(CHANGES, stream);
                    Map::from_iter([(key.to_owned(), pick(options, stream).into())])
                }
            });
        }
        let varied = compiled(&changes)?;
        if varied.after_years().is_some()
            || Scales::years_for_the_goal(&varied) <= MOST_YEARS_FOR_THE_GOAL
        {
            return Some(varied);
        }
        changes.insert("end.after_years".to_owned(), (2 + stream.below(7)).into());
        compiled(&changes)
    });
    tries.next().unwrap_or_else(|| rules.clone())
}

/// The keys of one item.
fn item<const N: usize>(section: &str, name: &str, fields: [(&str, &str); N]) -> Changes {
    fields
        .map(|(field, value)| (format!("{section}.{name}.{field}"), value.into()))
        .into_iter()
        .collect()
}

fn card(name: &str, stream: &mut Stream) -> Changes {
    let (aims, effect, amounts) = pick(CARDS, stream);
    item(
        "cards",
        name,
        [
            ("aim", pick(aims, stream)),
            (effect, pick(amounts, stream)),
            ("count", pick(&["1", "2", "2", "3", "4"], stream)),
            ("cost", pick(&["0", "0", "0", "10000", "20000", "45000", "80000"], stream)),
        ],
    )
}

fn house_rule(name: &str, stream: &mut Stream) -> Changes {
    let (triggers, effect, amounts) = pick(HOUSE_RULES, stream);
    let (when, rounds) = (
        pick(triggers, stream),
        pick(&["", "", "", "1", "1", "1,2", "2", "1,2,3", "3,4", "4,5"], stream),
    );
    item(
        "house",
        name,
        [
            ("when", when),
            (effect, pick(amounts, stream)),
            ("rounds", if when == "deal" { "" } else { rounds }),
            ("only", pick(&["anyone", "anyone", "anyone", "anyone", "richest", "poorest"], stream)),
        ],
    )
}

/// A named family, with a start of its own and a house rule as its power.
fn family(name: &str, stream: &mut Stream) -> Changes {
    let start = pick(
        &[
            ("cash", "60000"),
            ("level", "1"),
            ("bodyguards", "4"),
            ("without", "novice"),
            ("without", "don"),
        ],
        stream,
    );
    let mut changes = house_rule(name, stream);
    changes.extend(item("house", name, [("only", name)]).into_iter().chain(item(
        "families",
        name,
        [start],
    )));
    changes
}

/// Any amount at a tenth to ten times its standard value, or any count anywhere in its range.
fn far_off(players: PlayerCount, stream: &mut Stream) -> Changes {
    loop {
        let key = &KEYS[stream.below(KEYS.len() as u32) as usize];
        let value = match (key.kind, key.standard(players)) {
            _ if key.name == "setup.max_years" => continue,
            (_, Value::Money(standard)) => {
                let usual = if standard.thousands() == 0 { 30 } else { standard.thousands() };
                let tenths = pick(&[1, 2, 3, 5, 20, 30, 50, 100], stream);
                1000 * (usual * tenths).div_ceil(10)
            }
            (Kind::Count { least, most }, _) => {
                u32::from(least) + stream.below((most.min(30) - least + 1).into())
            }
            _ => continue,
        };
        return Map::from_iter([(key.to_string(), value.into())]);
    }
}

fn pick<T: Copy>(items: &[T], stream: &mut Stream) -> T {
    items[stream.below(items.len() as u32) as usize]
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use capone_engine::ItemKind;

    use super::*;

    /// It refuses no value, which [`vary`] would pass over in silence.
    #[test]
    fn every_listed_value_fits_its_key() {
        let listed = CHANGES.iter().map(|&(key, values)| (key.to_owned(), values));
        let of_cards =
            CARDS.iter().map(|&(_, effect, values)| (format!("cards.a.{effect}"), values));
        let of_rules =
            HOUSE_RULES.iter().map(|&(_, effect, values)| (format!("house.a.{effect}"), values));
        for (key, values) in listed.chain(of_cards).chain(of_rules) {
            let key = capone_engine::Key::find(&key).unwrap();
            values.iter().for_each(|&value| _ = key.read(&value.into()).unwrap());
        }
    }

    #[test]
    fn nearly_every_key_and_every_kind_of_item_comes_up_and_the_games_can_end() {
        let (standard, stream) = (Rules::standard(PlayerCount::FOUR), &mut Stream::new(1));
        let (mut keys, mut kinds) = (BTreeSet::new(), BTreeSet::new());
        for _ in 0..2000 {
            let rules = vary(&standard, stream);
            keys.extend(
                rules.settings().differences(standard.settings()).into_iter().map(|it| it.0),
            );
            kinds.extend(rules.settings().items().map(|item| item.kind));
            assert!(rules.after_years().is_some() || Scales::years_for_the_goal(&rules) <= 8.0);
        }
        let never = KEYS.iter().map(|key| key.name).filter(|&key| !keys.contains(key));
        assert_eq!(Vec::from_iter(never), ["setup.max_years"]);
        assert!(kinds.into_iter().eq(ItemKind::ALL));
    }
}
