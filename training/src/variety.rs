//! Domain randomisation: random changes to the rules, of the kinds that a designer would try.
//!
//! A network that has trained under many of them plays sensibly under rules that it never met.

use capone_engine::{Rules, Settings, Stream};

/// The most changes that one set of rules gets.
const MOST_CHANGES: u32 = 7;

/// Keys with the values to draw from. A key that is listed twice comes up twice as often.
#[rustfmt::skip]
const CHANGES: &[(&str, &[&str])] = &[
    ("setup.start_cash", &["0", "50000", "200000", "300000"]),
    ("setup.seat_bonus", &["[0,20000,40000]", "[100000]", "[0,0,50000,0,50000]"]),
    ("setup.seat_level", &["[1]", "[0,1,1]", "[0,0,2]"]),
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
    ("invest.max_steps", &["2", "3", "4"]),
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

/// The share of the changes that add a card of one's own.
const NEW_CARD: f64 = 0.14;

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

/// `rules` with one or more random changes.
pub(crate) fn vary(rules: &Rules, stream: &mut Stream) -> Rules {
    // Changes that do not go together are drawn again. Rules that leave no room stay as they are.
    let mut tries = (0..20).filter_map(|_| {
        let mut values = rules.settings().differences(&Settings::standard(rules.players()));
        for number in 0..=stream.below(MOST_CHANGES) {
            let mut set = |key: String, value: &str| values.insert(key, value.into());
            if stream.unit() < NEW_CARD {
                let key = |field: &str| format!("cards.varied_{number}.{field}");
                let (aims, effect, amounts) = pick(CARDS, stream);
                set(key("aim"), pick(aims, stream));
                set(key(effect), pick(amounts, stream));
                set(key("count"), pick(&["1", "2", "2", "3", "4"], stream));
                set(
                    key("cost"),
                    pick(&["0", "0", "0", "10000", "20000", "45000", "80000"], stream),
                );
            } else {
                let (key, options) = pick(CHANGES, stream);
                set(key.to_owned(), pick(options, stream));
            }
        }
        let settings = Settings::from_json(rules.players(), &values);
        Rules::new(settings.expect("each value fits its key")).ok()
    });
    tries.next().unwrap_or_else(|| rules.clone())
}

fn pick<T: Copy>(items: &[T], stream: &mut Stream) -> T {
    items[stream.below(items.len() as u32) as usize]
}
